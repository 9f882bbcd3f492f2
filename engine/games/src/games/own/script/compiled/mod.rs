//! Runs steps, and the board, as compiled code. Whatever that gives up, Rhai runs.

mod actions;
mod fields;

use std::sync::Arc;

use dicecup_rules::game::Datum;
use dicecup_script::compiler::{Budget, Heap, Host, Interface, Machine, Memo, Object, Outcome, Stop, Value};
use dicecup_script::{Sandbox, Script};

use self::actions::{Actions, FUNCTIONS};
use self::fields::Fields;
use crate::games::own::blueprint::{Blueprint, SETUP};
use crate::games::own::effect::{Cue, Effect, Next, Run};

/// The classes of objects. `game` and a player have their seats after the mover as their index.
const GAME: u32 = 0;
const PLAYER: u32 = 1;
const RULES: u32 = 2;
const ACTION: u32 = 3;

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
        self.stage.call(heap, FUNCTIONS[function].2, arguments)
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
}

impl CompiledSteps {
    pub fn new(script: &Script, blueprint: &Arc<Blueprint>) -> Self {
        let (fields, names) = Fields::new(blueprint);
        let entries: Vec<(&str, usize)> = blueprint.functions.iter().map(|(name, count)| (&**name, *count)).collect();
        let functions = FUNCTIONS.map(|(name, parameters, _)| (name, parameters));
        let interface = Interface { properties: &names, functions: &functions, entries: &entries, binds_this: false };
        let (actions, words) = (Actions::new(blueprint), Memo::default());
        let stage = Stage { blueprint: Arc::clone(blueprint), fields, actions, words };
        Self { machine: Machine::new(script, interface), stage, setup: blueprint.function(SETUP, 1) }
    }

    /// Runs a step with a budget of its own.
    #[inline]
    pub fn run(&mut self, sandbox: &Sandbox, cue: Cue, slots: &[Datum]) -> Outcome<Run<'_>> {
        let value = self.call(sandbox, cue.step(), Some(cue), slots)?;
        let Self { machine, stage, setup } = self;
        let is_setup = Some(cue.step()) == *setup;
        let next = match value.as_object() {
            Some(Object { class: ACTION, index }) => stage.actions.made.swap_remove(index as usize),
            _ if value.is_unit() && is_setup => Next::FirstTurn,
            _ => return Err(Stop::Unusual),
        };
        let writes = stage.fields.writes(machine.heap(), slots, &mut stage.words)?;
        let is_reset = |(slot, first): (usize, &Datum)| writes.iter().any(|write| write.0 == slot && write.1 != *first);
        if is_setup
            && matches!(next, Next::FirstTurn | Next::EndTurn(_))
            && stage.blueprint.layout.turn_fields().any(is_reset)
        {
            return Err(Stop::Unusual);
        }
        let effect = Effect { writes, says: std::mem::take(&mut stage.actions.says), next };
        Ok(Run {
            reads: &stage.fields.reads,
            effect,
            operations: machine.operations(),
            is_compiled: true,
            has_printed: false,
        })
    }

    /// The text of the function `board`.
    pub fn board(&mut self, sandbox: &Sandbox, board: usize, slots: &[Datum]) -> Outcome<String> {
        let value = self.call(sandbox, board, None, slots)?;
        let text = self.machine.heap().text(value).filter(|_| self.stage.actions.says.is_empty());
        text.map(str::to_owned).ok_or(Stop::Unusual)
    }

    /// Notes that Rhai has made the last call again, and has succeeded.
    pub fn note_fallback(&self, stop: Stop) {
        self.machine.note_fallback(stop);
    }

    #[inline]
    fn call(&mut self, sandbox: &Sandbox, function: usize, cue: Option<Cue>, slots: &[Datum]) -> Outcome {
        let (stage, operations) = (&mut self.stage, sandbox.options.max_operations);
        self.machine.attempt(function, sandbox, |machine, sandbox| {
            sandbox.inspect(|sandbox| sandbox.refill());
            stage.fields.begin(slots.len());
            stage.actions.begin();
            let heap = machine.begin();
            let argument = match cue {
                Some(Cue::Call(call)) => {
                    call.argument.as_ref().map_or(Ok(Value::UNIT), |value| heap.copy_datum(value))?
                }
                Some(Cue::Landed(chance, settled)) => heap.array_of(settled.len(), |heap, at| {
                    chance.throw.with_face(at, settled[at], |face| heap.copy_datum(face))
                })?,
                None => Value::UNIT,
            };
            let host = &mut Running { stage, slots, is_board: cue.is_none() };
            machine.call(host, function, &[Value::object(GAME, 0), argument], Budget { operations, sandbox })
        })
    }
}
