//! Runs one step, or the board: as compiled code where that can, and else in Rhai.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use rhai::{Dynamic, FnPtr, Position};

use dicecup_rules::game::Datum;
use dicecup_rules::text::quoted;
use dicecup_script::values::describe;
use dicecup_script::variant::Function;
use dicecup_script::{BOARD, Caller, Fault, Plain, Script};

use super::actions::Action;
use super::compiled::CompiledSteps;
use super::running::{RunningStep, Stage};
use super::{handles, survey};
use crate::games::own::blueprint::{Blueprint, SETUP};
use crate::games::own::effect::{Cue, Effect, Next, Run};

const RETURNS: &str = "end every path through a step with `roll`, `draw`, `ask`, `next`, `end_turn`, `end_game`, `win` or `lose`; \
                       an `if` needs its `else`";

/// A script whose top level has run.
pub struct Interpreter {
    script: Rc<Script>,
    stage: Rc<Stage>,
    blueprint: Arc<Blueprint>,
    compiled: Option<RefCell<CompiledSteps>>,
    caller: RefCell<Caller>,
    /// Where each of the blueprint's functions begins.
    positions: Vec<Position>,
    invariants: RefCell<Vec<Invariant>>,
}

/// A position as one seat sees it in a picture.
pub struct Onlooker {
    /// Turned so that it is the first player.
    pub slots: Vec<Datum>,
    /// What else its `game` has.
    pub extras: Vec<(&'static str, Datum)>,
}

impl Onlooker {
    fn frame(self, picture: &'static str) -> RunningStep {
        let mut frame = RunningStep::new(&self.slots, Some(picture));
        frame.extras = Some(self.extras);
        frame
    }
}

/// What must always hold, with its name.
pub(super) type Invariant = (String, Function);

impl Interpreter {
    pub(super) fn new(
        script: Rc<Script>,
        stage: Rc<Stage>,
        blueprint: Arc<Blueprint>,
        invariants: Vec<Invariant>,
    ) -> Self {
        let positions =
            blueprint.functions.iter().map(|(name, count)| survey::position_of(&script, name, *count)).collect();
        let compiled = script.sandbox.options.compiles.then(|| CompiledSteps::new(&script, &blueprint).into());
        Self {
            compiled,
            caller: Caller::new(&script).into(),
            script,
            stage,
            blueprint,
            positions,
            invariants: invariants.into(),
        }
    }

    /// Runs a step with a budget of its own, and gives the run to `keep`.
    #[inline]
    pub fn run<T>(&self, cue: Cue, slots: &[Datum], keep: impl FnOnce(Run) -> T) -> Result<T, Fault> {
        let Some(mut compiled) = self.compiled.as_ref().map(RefCell::borrow_mut) else {
            return self.interpret(cue, slots, keep);
        };
        match compiled.run(&self.script.sandbox, cue, slots) {
            Ok(run) => Ok(keep(run)),
            Err(stop) => self.interpret(cue, slots, keep).inspect(|_| compiled.note_fallback(stop)),
        }
    }

    #[cold]
    fn interpret<T>(&self, cue: Cue, slots: &[Datum], keep: impl FnOnce(Run) -> T) -> Result<T, Fault> {
        let (step, name) = (cue.step(), self.blueprint.name_of(cue.step()));
        self.call(step, RunningStep::new(slots, None), cue.argument().as_slice(), |value, frame| {
            let (is_nothing, found) = (value.is_unit(), || describe(&value));
            let (next, seen_by) = match value.read_lock::<Action>() {
                Some(action) => (Next::clone(&action.next), action.seen_by.clone()),
                None if is_nothing && name == SETUP => (Next::FirstTurn, None),
                None => {
                    let found = if is_nothing { "nothing".to_owned() } else { found() };
                    return Err(self
                        .fault_at(step, &format!("the step `{name}` returned {found}, and not what happens next"))
                        .help(Some(RETURNS)));
                }
            };
            if name == SETUP && matches!(next, Next::FirstTurn | Next::EndTurn(_)) {
                self.refuse_turn_fields(&frame)?;
            }
            let (sandbox, writes) = (&self.script.sandbox, frame.writes());
            let effect = Rc::new(Effect { writes, says: frame.says, next, seen_by, notes: frame.notes });
            Ok(keep(Run {
                reads: &frame.reads,
                is_compiled: false,
                effect,
                operations: sandbox.operations(),
                has_printed: sandbox.take_printed(),
            }))
        })
    }

    /// The first turn resets what `setup` has left in them.
    fn refuse_turn_fields(&self, frame: &RunningStep) -> Result<(), Fault> {
        let layout = &self.blueprint.layout;
        layout.turn_fields().try_for_each(|(slot, first)| match frame.last_write(slot) {
            Some((position, value)) if value != first => {
                let message =
                    format!("`{}` is reset when the first turn begins, so this change is lost", layout.name_of(slot));
                let help = "move the field to `rules.table` or `rules.player`, or end `setup` with `next(turn)`";
                self.script.slip(position, &message, help)
            }
            _ => Ok(()),
        })
    }

    /// The text of `board`, which is empty if there is no such function. In a game with secrets it has an onlooker.
    pub fn board(&self, slots: &[Datum], onlooker: Option<Onlooker>) -> Result<String, Fault> {
        let Some(board) = self.blueprint.function(BOARD.0, BOARD.1) else { return Ok(String::new()) };
        let in_rhai = || self.draw(board, RunningStep::new(slots, Some("`board`")), &[]);
        match (onlooker, self.compiled.as_ref().map(RefCell::borrow_mut)) {
            (Some(onlooker), _) => self.draw(board, onlooker.frame("`board`"), &[]),
            (None, None) => in_rhai(),
            (None, Some(mut compiled)) => {
                let text = compiled.board(&self.script.sandbox, board, slots);
                text.or_else(|stop| in_rhai().inspect(|_| compiled.note_fallback(stop)))
            }
        }
    }

    /// The same of `screen`, for so many columns and rows.
    pub fn screen(&self, onlooker: Onlooker, size: [usize; 2]) -> Result<String, Fault> {
        let draw =
            |screen: usize| self.draw(screen, onlooker.frame("`screen`"), &size.map(|it| Datum::Number(it as i64)));
        self.blueprint.screen.map_or_else(|| Ok(String::new()), draw)
    }

    fn draw(&self, function: usize, frame: RunningStep, arguments: &[Datum]) -> Result<String, Fault> {
        self.call(function, frame, arguments, |value, _| {
            if let Ok(text) = value.as_immutable_string_ref() {
                Ok(text.to_string())
            } else {
                let name = self.blueprint.name_of(function);
                Err(self.fault_at(function, &format!("`{name}` must return a string, not {}", describe(&value))))
            }
        })
    }

    /// The script's text.
    pub fn text(&self) -> &str {
        self.script.source.text()
    }

    /// Whether anybody asks for its script's coverage.
    pub fn is_counted(&self) -> bool {
        self.script.probes().is_some()
    }

    /// Counts the steps that `run` runs toward that.
    pub fn counting<T>(&self, run: impl FnOnce() -> T) -> T {
        self.script.counting(run)
    }

    /// Refuses a position that breaks an invariant. Each may only look, and has a budget of its own.
    pub fn check_invariants(&self, slots: &[Datum]) -> Result<(), Fault> {
        let Self { script, stage, .. } = self;
        self.invariants.borrow_mut().iter_mut().try_for_each(|(name, function)| {
            script.sandbox.refill();
            script.sandbox.enter(|| {
                stage.frame.replace(RunningStep::new(slots, Some("an invariant")));
                let (place, read) = (function.place().clone(), |value: &Dynamic| {
                    value.as_bool().map_err(|_| "`true` or `false`".to_owned())
                });
                let holds = place.script.counting(|| function.run([handles::game(stage)], read));
                let holds = holds.map_err(|fault| fault.note(format!("in the invariant {}", quoted(name))))?;
                if holds { Ok(()) } else { Err(place.fault(format!("the invariant {} is broken", quoted(name)))) }
            })
        })
    }

    /// A fault where a function begins.
    pub fn fault_at(&self, function: usize, message: &str) -> Fault {
        self.script.fault(self.positions[function], message)
    }

    fn call<T>(
        &self,
        function: usize,
        frame: RunningStep,
        arguments: &[Datum],
        finish: impl FnOnce(Dynamic, RunningStep) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let Self { script, stage, .. } = self;
        script.sandbox.refill();
        script.sandbox.enter(|| {
            let mut caller = self.caller.borrow_mut();
            stage.frame.replace(frame);
            let arguments: Vec<Dynamic> =
                [handles::game(stage)].into_iter().chain(arguments.iter().map(Datum::to_dynamic)).collect();
            let result = FnPtr::new(self.blueprint.name_of(function))
                .and_then(|pointer| caller.call_pointer(script, &pointer, arguments));
            caller.clear();
            finish(script.settle(result, self.positions[function])?, stage.frame.take())
        })
    }
}
