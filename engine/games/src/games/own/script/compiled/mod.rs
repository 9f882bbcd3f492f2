//! Runs steps, and the board, as compiled code. Whatever that gives up, Rhai runs.

mod actions;
mod fields;

use std::rc::Rc;
use std::sync::Arc;

use dicecup_rules::game::Datum;
use dicecup_script::compiler::{Budget, Heap, Host, Interface, Machine, Memo, Object, Outcome, Stop, Value};
use dicecup_script::{BOARD, SCREEN, Sandbox, Script};

use self::actions::{Actions, FUNCTIONS};
use self::fields::Fields;
use crate::games::own::blueprint::{Blueprint, SETUP, TURN};
use crate::games::own::effect::{Chance, Cue, Effect, Next, Run};
use crate::games::own::throw::{Die, Throw};

/// The classes of objects. `game` and a player have their seats after the mover as their index.
const GAME: u32 = 0;
const PLAYER: u32 = 1;
const RULES: u32 = 2;
const ACTION: u32 = 3;
/// An action that `seen_by` has been called on.
const SECRET_ACTION: u32 = 4;

/// What a step has to work with, kept from one step to the next.
struct Stage {
    blueprint: Arc<Blueprint>,
    fields: Fields,
    actions: Actions,
    words: Memo<Arc<str>>,
}

/// One step in one position.
struct Running<'a> {
    stage: &'a mut Stage,
    slots: &'a [Datum],
    effect: &'a mut Effect,
    /// Whether it is `board` that runs, which may only look.
    is_board: bool,
}

impl Host for Running<'_> {
    #[inline]
    fn get(&mut self, heap: &mut Heap, object: Object, property: usize) -> Outcome {
        self.stage.fields.get(heap, self.slots, object, property)
    }

    #[inline]
    fn set(&mut self, heap: &mut Heap, object: Object, property: usize, value: Value) -> Outcome<()> {
        let Stage { fields, words, .. } = self.stage;
        if self.is_board { Err(Stop::Unusual) } else { fields.set(heap, words, object, property, value) }
    }

    fn call(&mut self, heap: &mut Heap, function: usize, arguments: &[Value]) -> Outcome {
        self.stage.call(heap, (self.slots, self.effect), FUNCTIONS[function].2, arguments)
    }

    fn are_equal(&mut self, one: Object, other: Object) -> Outcome<bool> {
        if one.class.max(other.class) <= PLAYER { Ok(one.index == other.index) } else { Err(Stop::Unusual) }
    }
}

/// A game's functions, compiled.
pub struct CompiledSteps {
    machine: Machine,
    stage: Stage,
    setup: Option<usize>,
    /// By function, the effects of its last runs, and the place of the very last. One that no position holds any more is used again.
    effects: Vec<([Rc<Effect>; 2], usize)>,
}

impl CompiledSteps {
    pub fn new(script: &Script, blueprint: &Arc<Blueprint>) -> Self {
        let (fields, names) = Fields::new(blueprint);
        // What is drawn from one seat is left to Rhai, so `turn` stands in its place.
        let pictures = if blueprint.has_secrets { &[SCREEN, BOARD][..] } else { &[SCREEN] };
        let in_rhai = script.drawing_functions(pictures);
        let entries: Vec<(&str, usize)> = blueprint
            .functions
            .iter()
            .map(|it| if in_rhai.contains(it) { (TURN, 1) } else { (&*it.0, it.1) })
            .collect();
        let functions = FUNCTIONS.map(|(name, parameters, _)| (name, parameters));
        let interface = Interface { properties: &names, functions: &functions, entries: &entries, binds_this: false };
        let (actions, words) = (Actions::new(blueprint, &entries), Memo::default());
        let stage = Stage { blueprint: Arc::clone(blueprint), fields, actions, words };
        let effects = entries.iter().map(|_| Default::default()).collect();
        Self { machine: Machine::new(script, interface), stage, setup: blueprint.function(SETUP, 1), effects }
    }

    /// Runs a step with a budget of its own.
    #[inline]
    pub fn run(&mut self, sandbox: &Sandbox, cue: Cue, slots: &[Datum]) -> Outcome<Run<'_>> {
        let Self { machine, stage, setup, effects } = self;
        let (is_setup, (effects, last)) = (Some(cue.step()) == *setup, &mut effects[cue.step()]);
        // A position still holds the arrays of the last run, so the other is taken.
        *last ^= 1;
        let kept = &mut effects[*last];
        if Rc::strong_count(kept) > 1 {
            *kept = Rc::default();
        }
        let effect = Rc::make_mut(kept);
        let value = Running { stage, slots, effect, is_board: false }.run(machine, sandbox, cue.step(), Some(cue))?;
        let (value, seen_by) = stage.actions.in_the_open(value);
        effect.seen_by = seen_by;
        match value.as_object() {
            Some(Object { class: ACTION, index: 0 }) => {}
            Some(Object { class: ACTION, index }) => effect.next = stage.actions.later.swap_remove(index as usize - 1),
            _ if value.is_unit() && is_setup => effect.next = Next::FirstTurn,
            _ => return Err(Stop::Unusual),
        }
        effect.says.truncate(stage.actions.says);
        if !(effect.notes.is_empty() && stage.actions.notes.is_empty()) {
            std::mem::swap(&mut effect.notes, &mut stage.actions.notes);
        }
        stage.fields.list_writes(machine.heap(), slots, &mut stage.words, &mut effect.writes)?;
        let is_reset =
            |(slot, first): (usize, &Datum)| effect.writes.iter().any(|write| write.0 == slot && write.1 != *first);
        if is_setup
            && matches!(effect.next, Next::FirstTurn | Next::EndTurn(_))
            && stage.blueprint.layout.turn_fields().any(is_reset)
        {
            return Err(Stop::Unusual);
        }
        let (effect, operations) = (Rc::clone(kept), machine.operations());
        Ok(Run { reads: &stage.fields.reads, effect, operations, is_compiled: true, has_printed: false })
    }

    /// The text of the function `board`.
    pub fn board(&mut self, sandbox: &Sandbox, board: usize, slots: &[Datum]) -> Outcome<String> {
        let (Self { machine, stage, .. }, effect) = (self, &mut Effect::default());
        let value = Running { stage, slots, effect, is_board: true }.run(machine, sandbox, board, None)?;
        machine
            .heap()
            .text(value)
            .filter(|_| stage.actions.says + stage.actions.notes.len() == 0)
            .map(str::to_owned)
            .ok_or(Stop::Unusual)
    }

    /// Notes that Rhai has made the last call again, and has succeeded.
    pub fn note_fallback(&self, stop: Stop) {
        self.machine.note_fallback(stop);
    }
}

impl Running<'_> {
    #[inline]
    fn run(&mut self, machine: &mut Machine, sandbox: &Sandbox, function: usize, cue: Option<Cue>) -> Outcome {
        let operations = sandbox.options.max_operations;
        machine.attempt(function, sandbox, |machine, sandbox| {
            sandbox.inspect(|sandbox| sandbox.refill());
            self.stage.fields.begin(self.slots.len());
            self.stage.actions.begin();
            let heap = machine.begin();
            let argument = match cue {
                Some(Cue::Call(call)) => {
                    call.argument.as_ref().map_or(Ok(Value::UNIT), |value| heap.copy_datum(value))?
                }
                Some(Cue::Landed(Chance { throw: Throw::Roll { dice, are_alike: true }, .. }, settled)) => {
                    match &dice[0] {
                        Die::Numbered(_) => {
                            heap.new_array(settled.iter().map(|&place| Value::number(i64::from(place) + 1)))?
                        }
                        Die::Named(die) => heap.copy_list(settled.iter().map(|&place| &die.faces[place as usize]))?,
                    }
                }
                Some(Cue::Landed(chance, settled)) => heap.array_of(settled.len(), |heap, at| {
                    chance.throw.with_face(at, settled[at], |face| heap.copy_datum(face))
                })?,
                None => Value::UNIT,
            };
            machine.call(self, function, &[Value::object(GAME, 0), argument], Budget { operations, sandbox })
        })
    }
}
