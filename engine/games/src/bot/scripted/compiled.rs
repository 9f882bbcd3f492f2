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
use super::seen::{STAGES, Seen, Stage};

/// The classes of objects. A move's index is its place in the position's list, or among those that the call has made.
const GAME: u32 = 0;
const RULES: u32 = 1;
const LISTED: u32 = 2;
const MADE: u32 = 3;
/// A position that the call has looked ahead to, and a listed move of one.
const AHEAD: u32 = 4;
const LISTED_AHEAD: u32 = 5;

/// The functions that every bot has, before those of its family.
const COMMON: [(&str, usize); 5] = [("rand", 1), ("pick", 1), ("playouts", 3), ("after", 2), ("outcomes", 1)];
/// A call that makes more moves or positions is left to Rhai, which frees those that it drops.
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
    Stage(Stage),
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
    ahead: Vec<Rc<dyn Seen>>,
    /// Each by the place of its position among those, and its own in that.
    listed_ahead: Vec<(usize, usize)>,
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
        names.extend(STAGES.map(|(name, _)| name));
        names.extend(context.properties.iter().map(|name| &**name).chain(rules.keys().map(|key| &**key)));
        let meanings = |&name: &&str| Meanings {
            game: match (context.properties.iter().position(|known| **known == *name), name) {
                (Some(property), _) => Some(OfGame::Property(property)),
                (_, "family") => Some(OfGame::Family),
                (_, "rules") => Some(OfGame::Rules),
                _ => STAGES.iter().find(|(known, _)| *known == name).map(|&(_, stage)| OfGame::Stage(stage)),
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
        let (made, ahead, listed_ahead, kind) = Default::default();
        let desk =
            Desk { context, names: names.iter().map(meanings).collect(), values, made, ahead, listed_ahead, kind };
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
            desk.ahead.clear();
            desk.listed_ahead.clear();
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
    /// The position that a value is, if it is one.
    fn seen(&self, value: Value) -> Option<&dyn Seen> {
        match value.as_object()? {
            Object { class: GAME, .. } => Some(self.position),
            Object { class: AHEAD, index } => Some(&*self.desk.ahead[index as usize]),
            _ => None,
        }
    }

    /// The position that lists a move, with the move's place there, unless the script has made it.
    #[inline]
    fn listing(&self, Object { class, index }: Object) -> Option<(&dyn Seen, usize)> {
        match class {
            LISTED => Some((self.position, index as usize)),
            LISTED_AHEAD => {
                self.desk.listed_ahead.get(index as usize).map(|&(at, place)| (&*self.desk.ahead[at], place))
            }
            _ => None,
        }
    }

    /// A move as it is listed.
    fn action(&self, chosen: Option<Object>) -> Outcome<Cow<'_, Action>> {
        match self.desk.context.inspect(chosen).ok_or(Stop::Unusual)? {
            Object { class: MADE, index } => {
                let made = &self.desk.made[index as usize];
                Ok(self.position.listed_form(made).map_or(Cow::Borrowed(made), Cow::Owned))
            }
            listed => {
                self.listing(listed).map(|(position, place)| Cow::Owned(position.action(place))).ok_or(Stop::Unusual)
            }
        }
    }

    fn read_ahead(&mut self, heap: &mut Heap, at: usize, property: usize) -> Outcome {
        let Desk { context, ahead, listed_ahead, .. } = self.desk;
        context.depends_on(property);
        if property != context.moves {
            return heap.copy_datum(&ahead[at].read(property));
        }
        let first = listed_ahead.len();
        listed_ahead.extend((0..ahead[at].move_count()).map(|place| (at, place)));
        heap.operations += (listed_ahead.len() - first) as u64;
        let moves = (first..listed_ahead.len()).map(|index| Value::object(LISTED_AHEAD, index as u32));
        if listed_ahead.len() > MOST_MOVES { Err(Stop::TooLarge) } else { heap.new_array(moves) }
    }

    fn keep_ahead(&mut self, position: Rc<dyn Seen>) -> Outcome {
        let ahead = &mut self.desk.ahead;
        ahead.push(position);
        (ahead.len() <= MOST_MOVES).then(|| Value::object(AHEAD, ahead.len() as u32 - 1)).ok_or(Stop::TooLarge)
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
        let listing = self.listing(chosen);
        let points = || listing.map_or_else(|| position.points_of(&desk.made[index]), |(it, place)| it.points(place));
        match property {
            OfMove::Kind => {
                let name = listing.map_or_else(|| desk.made[index].kind.name, |(it, place)| it.kind(place));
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

    fn call_common(&mut self, heap: &mut Heap, name: &str, arguments: &[Value]) -> Option<Outcome> {
        Some(match (name, arguments) {
            ("rand", [count]) => Ok(Value::number(self.drawing().rand(count.as_number()?).ok()?)),
            ("pick", &[items]) => {
                let count = heap.items(items)?.len();
                heap.operations += count as u64;
                Ok(heap.items(items)?[self.drawing().rand(count as i64).ok()? as usize])
            }
            _ if !self.is_in_sandbox => Err(Stop::NeedsSandbox),
            ("playouts", &[game, first, count]) => {
                let first = self.action(first.as_object()).ok()?;
                heap.copy_dynamic(&self.drawing().playouts(self.seen(game)?, &first, count.as_number()?).ok()?)
            }
            ("after", &[game, chosen]) => {
                let after =
                    self.seen(game)?.after(&*self.action(chosen.as_object()).ok()?, self.desk.context.looking_ahead());
                self.keep_ahead(after.ok()?)
            }
            ("outcomes", &[game]) => {
                let outcomes = self.seen(game)?.outcomes(self.desk.context.looking_ahead()).ok()?;
                heap.array_of(outcomes.len(), |heap, at| {
                    let (after, chance) = &outcomes[at];
                    heap.new_map(&[("chance", Value::float(*chance)), ("game", self.keep_ahead(Rc::clone(after))?)])
                })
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
            (AHEAD, Some(OfGame::Property(property)), ..) => self.read_ahead(heap, object.index as usize, property),
            (GAME | AHEAD, Some(OfGame::Stage(stage)), ..) => {
                self.desk.context.looking_ahead();
                heap.copy_dynamic(
                    &self.seen(Value::object(object.class, object.index)).ok_or(Stop::Unusual)?.stage(stage),
                )
            }
            (GAME | AHEAD, Some(OfGame::Family), ..) => heap.new_text(self.desk.context.family),
            (GAME | AHEAD, Some(OfGame::Rules), ..) => Ok(Value::object(RULES, 0)),
            (RULES, _, Some(rule), _) => heap.copy_dynamic(rule),
            (LISTED | MADE | LISTED_AHEAD, .., Some(property)) => self.of_move(heap, object, property),
            _ => Err(Stop::Unusual),
        }
    }

    fn call(&mut self, heap: &mut Heap, function: usize, arguments: &[Value]) -> Outcome {
        if let Some((name, _)) = COMMON.get(function) {
            return self.call_common(heap, name, arguments).unwrap_or(Err(Stop::Unusual));
        }
        let context = &self.desk.context;
        let (kind, argument) = match &context.functions[function - COMMON.len()] {
            Function::Move(kind) => (kind, None),
            Function::MoveOfNumber(kind) => (kind, Some(Datum::Number(arguments[0].as_number().ok_or(Stop::Unusual)?))),
            Function::MoveOfValue(kind, details) => {
                (kind, Some(details(&heap.to_dynamic(arguments[0])?).map_err(|_| Stop::Unusual)?))
            }
            Function::Method { reads, method, .. } if let Some(position) = self.seen(arguments[0]) => {
                let rest: Vec<Dynamic> =
                    arguments[1..].iter().map(|&it| heap.to_dynamic(it)).collect::<Outcome<_>>()?;
                return context.call(position, *method, reads, &rest).map(Value::number).map_err(|_| Stop::Unusual);
            }
            Function::Method { .. } => return Err(Stop::Unusual),
        };
        let made = &mut self.desk.made;
        made.push(Action { kind, argument });
        (made.len() <= MOST_MOVES).then(|| Value::object(MADE, made.len() as u32 - 1)).ok_or(Stop::TooLarge)
    }

    fn are_equal(&mut self, one: Object, other: Object) -> Outcome<bool> {
        Ok(self.action(Some(one))? == self.action(Some(other))?)
    }
}
