//! Runs `choose` as compiled code. Whatever that gives up, Rhai runs.

use std::borrow::Cow;
use std::rc::Rc;

use rhai::{Dynamic, Map};

use dicecup_rules::dice::ChaCha;
use dicecup_rules::game::{Action, Datum};
use dicecup_script::Script;
use dicecup_script::compiler::{Budget, Heap, Host, Interface, Machine, Object, Outcome, Stop, Value};

use super::context::{BotContext, Function};
use super::moves::detail;
use super::seen::Seen;

/// The classes of objects. A move's index is its place in the position's list, or among those that the call has made.
const GAME: u32 = 0;
const RULES: u32 = 1;
const LISTED: u32 = 2;
const MADE: u32 = 3;

/// The functions that every bot has, before those of its family.
const COMMON: [(&str, usize); 3] = [("rand", 1), ("pick", 1), ("playouts", 3)];
/// A call that makes more moves is left to Rhai, which frees those that it drops.
const MOST_MOVES: usize = 100_000;
/// `this` is copied for each call, so a larger one is quicker in Rhai.
const MOST_MEMORY: usize = 2000;

/// What `choose` has returned.
pub enum Answer {
    Listed(usize),
    Made(Action),
}

#[derive(Clone, Copy)]
enum OfGame {
    Property(usize),
    Family,
    Rules,
}

#[derive(Clone, Copy)]
enum OfMove {
    Kind,
    Points,
    Merit,
    Detail(&'static str),
}

/// What one name means on each class.
struct Meanings {
    game: Option<OfGame>,
    rule: Option<Dynamic>,
    of_move: Option<OfMove>,
}

/// What is kept from one call to the next.
struct Desk {
    context: Rc<BotContext>,
    names: Vec<Meanings>,
    /// By property of `game`, its value, once this call has read it.
    values: Vec<Option<Value>>,
    made: Vec<Action>,
    /// The last kind that was asked for in this call.
    kind: Option<(&'static str, Value)>,
}

/// One call.
struct Choosing<'a> {
    desk: &'a mut Desk,
    position: &'a dyn Seen,
    generator: &'a ChaCha,
    is_in_sandbox: bool,
}

/// One bot's code.
pub struct CompiledBot {
    machine: Machine,
    desk: Desk,
    binds_this: bool,
    /// Whether `this` has grown too large in this game.
    pub is_overgrown: bool,
}

impl CompiledBot {
    /// `rules` has the properties of `game.rules`.
    pub fn new(script: &Script, context: &Rc<BotContext>, rules: &Map) -> Self {
        let mut names: Vec<&str> =
            ["family", "rules", "kind", "points", "merit"].into_iter().chain(context.details()).collect();
        names.extend(context.properties.iter().map(|name| &**name).chain(rules.keys().map(|key| &**key)));
        let meanings = |&name: &&str| Meanings {
            game: match (context.properties.iter().position(|known| **known == *name), name) {
                (Some(property), _) => Some(OfGame::Property(property)),
                (_, "family") => Some(OfGame::Family),
                _ => (name == "rules").then_some(OfGame::Rules),
            },
            rule: rules.get(name).cloned(),
            of_move: match name {
                "kind" => Some(OfMove::Kind),
                "points" => Some(OfMove::Points),
                "merit" => Some(OfMove::Merit),
                _ => context.details().find(|known| *known == name).map(OfMove::Detail),
            },
        };
        let own = context.functions.iter().map(|function| match *function {
            Function::Move(kind) => (kind.name, 0),
            Function::MoveOfNumber(kind) | Function::MoveOfValue(kind, _) => (kind.name, 1),
            Function::Method { name, parameters, .. } => (name, 1 + parameters),
        });
        let (functions, binds_this): (Vec<_>, _) = (COMMON.into_iter().chain(own).collect(), script.says_this());
        let interface = Interface { properties: &names, functions: &functions, entries: &[("choose", 1)], binds_this };
        let (context, values) = (Rc::clone(context), vec![None; context.properties.len()]);
        let desk = Desk { context, names: names.iter().map(meanings).collect(), values, made: Vec::new(), kind: None };
        Self { machine: Machine::new(script, interface), desk, binds_this, is_overgrown: false }
    }

    /// Gives the answer, what `this` is to become if the script has one, and the operations that are still to be charged.
    pub fn choose(
        &mut self,
        position: &dyn Seen,
        generator: &ChaCha,
        this: &Dynamic,
    ) -> Outcome<(Answer, Option<Dynamic>, u64)> {
        let Self { machine, desk, binds_this, is_overgrown } = self;
        let context = Rc::clone(&desk.context);
        machine.attempt(0, &context.sandbox, |machine, sandbox| {
            context.begin_call();
            desk.values.fill(None);
            desk.made.clear();
            desk.kind = None;
            let heap = machine.begin();
            let this = if *binds_this && !*is_overgrown { heap.copy_dynamic(this) } else { Ok(Value::UNIT) };
            *is_overgrown |= this.map_or(true, |this| this.weight() > MOST_MEMORY);
            let arguments = [this.ok().filter(|_| !*is_overgrown).ok_or(Stop::TooLarge)?, Value::object(GAME, 0)];
            let budget = Budget { operations: context.sandbox.operations_left(), sandbox };
            let host = &mut Choosing { desk, position, generator, is_in_sandbox: sandbox.is_some() };
            let answer = match machine.call(host, 0, &arguments[usize::from(!*binds_this)..], budget)?.as_object() {
                Some(Object { class: LISTED, index }) => Answer::Listed(index as usize),
                Some(Object { class: MADE, index }) => Answer::Made(desk.made.swap_remove(index as usize)),
                _ => return Err(Stop::Unusual),
            };
            let this = binds_this.then(|| machine.heap().to_dynamic(machine.this())).transpose()?;
            // Playouts have been charged as they ran.
            let operations = Some(machine.operations()).filter(|&count| count <= context.sandbox.operations_left());
            Ok((answer, this, operations.ok_or(Stop::Spent)?))
        })
    }

    /// Notes that Rhai has made the last call again, and has succeeded.
    pub fn note_fallback(&self, stop: Stop) {
        self.machine.note_fallback(stop);
    }
}

impl Choosing<'_> {
    /// A move as it is listed.
    fn action(&self, chosen: Option<Object>) -> Outcome<Cow<'_, Action>> {
        match self.desk.context.inspect(chosen) {
            Some(Object { class: LISTED, index }) => Ok(Cow::Owned(self.position.action(index as usize))),
            Some(Object { class: MADE, index }) => {
                let made = &self.desk.made[index as usize];
                Ok(self.position.listed_form(made).map_or(Cow::Borrowed(made), Cow::Owned))
            }
            _ => Err(Stop::Unusual),
        }
    }

    fn read(&mut self, heap: &mut Heap, property: usize) -> Outcome {
        let Desk { context, values, .. } = self.desk;
        context.depends_on(property);
        let value = if property == context.moves {
            heap.operations += self.position.move_count() as u64;
            heap.new_array((0..self.position.move_count() as u32).map(|listed| Value::object(LISTED, listed)))?
        } else {
            heap.copy_datum(&self.position.read(property))?
        };
        heap.pin();
        Ok(*values[property].insert(value))
    }

    fn of_move(&mut self, heap: &mut Heap, chosen: Object, property: OfMove) -> Outcome {
        let (Self { desk, position, .. }, index) = (&*self, chosen.index as usize);
        let is_listed = chosen.class == LISTED;
        let points = || if is_listed { position.points(index) } else { position.points_of(&desk.made[index]) };
        match property {
            OfMove::Kind => {
                let name = if is_listed { position.kind(index) } else { desk.made[index].kind.name };
                if let Some((_, text)) = desk.kind.filter(|(last, _)| std::ptr::eq(*last, name)) {
                    return Ok(text);
                }
                let text = heap.new_text(name)?;
                heap.pin();
                self.desk.kind = Some((name, text));
                Ok(text)
            }
            OfMove::Points => Ok(Value::number(desk.context.inspect(points()))),
            OfMove::Merit => Ok(Value::number(desk.context.merit(desk.context.inspect(points())))),
            OfMove::Detail(name) => {
                detail(&*self.action(Some(chosen))?, name).map_or(Ok(Value::UNIT), |it| heap.copy_datum(it))
            }
        }
    }

    /// The context, with a copy of the generator.
    fn drawing(&self) -> &BotContext {
        let context = &self.desk.context;
        if !context.trace.borrow().has_drawn {
            context.generator.borrow_mut().clone_from(self.generator);
        }
        context
    }

    fn call_common(&self, heap: &mut Heap, name: &str, arguments: &[Value]) -> Option<Outcome> {
        Some(match (name, arguments) {
            ("rand", [count]) => Ok(Value::number(self.drawing().rand(count.as_number()?).ok()?)),
            ("pick", &[items]) => {
                let count = heap.items(items)?.len();
                heap.operations += count as u64;
                Ok(heap.items(items)?[self.drawing().rand(count as i64).ok()? as usize])
            }
            _ if !self.is_in_sandbox => Err(Stop::NeedsSandbox),
            (_, [game, first, count]) if *game == Value::object(GAME, 0) => {
                let first = self.action(first.as_object()).ok()?;
                heap.copy_dynamic(&self.drawing().playouts(self.position, &first, count.as_number()?).ok()?)
            }
            _ => return None,
        })
    }
}

impl Host for Choosing<'_> {
    #[inline]
    fn get(&mut self, heap: &mut Heap, object: Object, property: usize) -> Outcome {
        let Meanings { game, ref rule, of_move } = self.desk.names[property];
        match (object.class, game, rule, of_move) {
            (GAME, Some(OfGame::Property(property)), ..) => {
                self.desk.values[property].map_or_else(|| self.read(heap, property), Ok)
            }
            (GAME, Some(OfGame::Family), ..) => heap.new_text(self.desk.context.family),
            (GAME, Some(OfGame::Rules), ..) => Ok(Value::object(RULES, 0)),
            (RULES, _, Some(rule), _) => heap.copy_dynamic(rule),
            (LISTED | MADE, .., Some(property)) => self.of_move(heap, object, property),
            _ => Err(Stop::Unusual),
        }
    }

    fn call(&mut self, heap: &mut Heap, function: usize, arguments: &[Value]) -> Outcome {
        if let Some((name, _)) = COMMON.get(function) {
            return self.call_common(heap, name, arguments).unwrap_or(Err(Stop::Unusual));
        }
        let Desk { context, made, .. } = self.desk;
        let (kind, argument) = match &context.functions[function - COMMON.len()] {
            Function::Move(kind) => (kind, None),
            Function::MoveOfNumber(kind) => (kind, Some(Datum::Number(arguments[0].as_number().ok_or(Stop::Unusual)?))),
            Function::MoveOfValue(kind, details) => {
                (kind, Some(details(&heap.to_dynamic(arguments[0])?).map_err(|_| Stop::Unusual)?))
            }
            Function::Method { reads, method, .. } if arguments[0] == Value::object(GAME, 0) => {
                let rest: Vec<Dynamic> =
                    arguments[1..].iter().map(|&it| heap.to_dynamic(it)).collect::<Outcome<_>>()?;
                return context
                    .call(self.position, *method, reads, &rest)
                    .map(Value::number)
                    .map_err(|_| Stop::Unusual);
            }
            Function::Method { .. } => return Err(Stop::Unusual),
        };
        made.push(Action { kind, argument });
        (made.len() <= MOST_MOVES).then(|| Value::object(MADE, made.len() as u32 - 1)).ok_or(Stop::TooLarge)
    }

    fn are_equal(&mut self, one: Object, other: Object) -> Outcome<bool> {
        Ok(self.action(Some(one))? == self.action(Some(other))?)
    }
}
