//! A game's steps on one thread: from the tree where it knows them, and else from the script.

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use dicecup_rules::game::{Datum, PlayError};
use dicecup_rules::text::{grouped, joined, shortened};
use dicecup_script::{Allowance, Fault, Trial, uncharged};

use super::blueprint::{Blueprint, SETUP, TURN};
use super::effect::{Call, Cue};
use super::script::Interpreter;
use super::slots::{Field, ROUND, SEAT, SEATS, number};
use super::tree::{Leaf, Tree};

/// Steps in a row without a die or a decision.
pub const MAX_CHAIN: usize = 100_000;
/// Names that one game may note.
pub const MAX_NOTES: usize = 100;
const NEVER_ENDS: &str = "some step must return `win()`, `lose()` or `end_game()`, or else set `rules.rounds`";
/// What it costs to start a step in Rhai, in operations.
const CALL_OPERATIONS: u64 = 50;
/// How many operations compiled code does in the time of one of Rhai's, at the least.
const COMPILED_SPEED: u64 = 10;
/// Characters of a value that a message repeats.
const VALUE_CHARS: usize = 200;

pub struct Steps {
    pub blueprint: Arc<Blueprint>,
    pub interpreter: Interpreter,
    /// The step `turn`.
    pub turn: Call,
    /// The step `setup`.
    pub setup: Option<Call>,
    /// The work of the steps that [`Self::run`] has really run, in operations of Rhai's.
    pub work: Cell<u64>,
    tree: RefCell<Tree>,
    /// By step. Play looks a step up until its trial fails. There are none if nothing may be remembered.
    trials: Vec<Trial>,
}

impl Steps {
    pub fn new(blueprint: Arc<Blueprint>, interpreter: Interpreter, allowance: Arc<Allowance>) -> Self {
        let call = |name: &str| blueprint.function(name, 1).map(|step| Call::new(step, None));
        let (turn, setup) = (call(TURN).expect("a script without `turn` does not load"), call(SETUP));
        let trials = vec![
            Trial::default();
            if allowance.limit() == 0 || interpreter.is_counted() { 0 } else { blueprint.functions.len() }
        ];
        Self { blueprint, interpreter, turn, setup, work: 0.into(), tree: Tree::new(allowance).into(), trials }
    }

    /// What a step does in a position. It is remembered only where that pays.
    #[inline(always)]
    #[allow(clippy::inline_always, reason = "each caller then has branches of its own to predict")]
    pub fn play(&self, cue: Cue, slots: &[Datum]) -> Result<Leaf, Fault> {
        let Some(trial) = self.trials.get(cue.step()).filter(|trial| !trial.has_failed()) else {
            return self.run_afresh(cue, slots);
        };
        let known = self.tree.borrow().find(cue, slots, |_| {}).cloned();
        known.inspect(|_| trial.count_hit()).map_or_else(|| self.learn(cue, slots, &mut |_| {}), Ok)
    }

    #[inline(never)]
    fn run_afresh(&self, cue: Cue, slots: &[Datum]) -> Result<Leaf, Fault> {
        let leaf = self.interpreter.run(cue, slots, |run| Leaf { effect: run.effect, operations: run.operations });
        leaf.map_err(|fault| self.in_step(fault, cue, slots))
    }

    /// What a step does in a position. `on_read` gets each slot that this depends on, some of them twice.
    #[inline(always)]
    #[allow(clippy::inline_always, reason = "each caller then has branches of its own to predict")]
    pub fn run(&self, cue: Cue, slots: &[Datum], mut on_read: impl FnMut(usize)) -> Result<Leaf, Fault> {
        let known = self.tree.borrow().find(cue, slots, &mut on_read).cloned();
        known.map_or_else(|| self.learn(cue, slots, &mut on_read), Ok)
    }

    #[cold]
    fn learn(&self, cue: Cue, slots: &[Datum], on_read: &mut dyn FnMut(usize)) -> Result<Leaf, Fault> {
        let remembered = self.interpreter.run(cue, slots, |run| {
            let speed = if run.is_compiled { COMPILED_SPEED } else { 1 };
            self.work.set(self.work.get() + CALL_OPERATIONS + run.operations / speed);
            // In Rhai, even a rare hit is worth its cost.
            self.trials.get(cue.step()).filter(|_| run.is_compiled).inspect(|trial| trial.count_miss(true));
            run.reads.iter().for_each(|&slot| on_read(slot));
            uncharged(|| self.tree.borrow_mut().add(cue, slots, run))
        });
        remembered.map_err(|fault| self.in_step(fault, cue, slots))
    }

    #[cold]
    fn in_step(&self, fault: Fault, cue: Cue, slots: &[Datum]) -> Fault {
        let given = cue
            .argument()
            .filter(|_| !self.blueprint.has_secrets)
            .map_or_else(String::new, |value| format!(", given {}", short(&value)));
        self.with_position(fault.note(format!("in the step `{}`{given}", self.blueprint.name_of(cue.step()))), slots)
    }

    /// The fault of steps that only ever lead to each other.
    #[cold]
    pub fn endless_chain(&self, step: usize, slots: &[Datum]) -> Fault {
        let message = format!(
            "the game does not end: it has run {} steps in a row without a roll or a decision",
            grouped(MAX_CHAIN as u64)
        );
        self.fault(step, slots, &message, "look for steps that lead to each other with `next` or `end_turn`")
    }

    #[cold]
    pub fn too_many_operations(&self, step: usize, slots: &[Datum], limit: u64) -> Fault {
        let message =
            format!("the game does not end: it has passed the limit of {} operations in all its steps", grouped(limit));
        self.fault(step, slots, &message, NEVER_ENDS)
    }

    #[cold]
    pub fn too_many_rolls(&self, step: usize, slots: &[Datum]) -> Fault {
        self.fault(step, slots, &PlayError::TooManyRolls.to_string(), NEVER_ENDS)
    }

    #[cold]
    pub fn too_many_occurrences(&self, slots: &[Datum]) -> Fault {
        let message = "the game does not end: it has passed the limit of about 1,000,000 rolls, choices and texts";
        self.fault(self.turn.step, slots, message, NEVER_ENDS)
    }

    #[cold]
    pub fn too_many_notes(&self, slots: &[Datum]) -> Fault {
        let help = "keep a number out of the name, and give it as `game.note(name, number)`";
        self.fault(
            self.turn.step,
            slots,
            &format!("the game has passed the limit of {MAX_NOTES} names for `note`"),
            help,
        )
    }

    /// A fault of the game as a whole, shown at the step that was to run next.
    #[cold]
    fn fault(&self, step: usize, slots: &[Datum], message: &str, help: &str) -> Fault {
        self.with_position(self.interpreter.fault_at(step, message), slots).help(Some(help))
    }

    /// Adds the fields to a fault.
    pub fn with_position(&self, fault: Fault, slots: &[Datum]) -> Fault {
        let fields = self.describe_fields(slots, true);
        fault.note(format!("the position: round {}, seat {}, {fields}", slots[ROUND], slots[SEAT]))
    }

    /// Each field that is in the open, with its value. A player's has one for each seat.
    pub fn describe_fields(&self, slots: &[Datum], with_score: bool) -> String {
        let (layout, seats, mover) =
            (&self.blueprint.layout, number(slots, SEATS) as usize, number(slots, SEAT) as usize);
        let describe = |(name, field): (&str, Field)| {
            let by_seat = (0..seats).map(|seat| short(&slots[layout.slot(field, (seat + seats - mover) % seats)]));
            match field {
                Field::Shared(slot) => format!("{name} {}", short(&slots[slot])),
                Field::Personal(0) => format!("scores [{}]", joined(by_seat, ", ")),
                Field::Personal(_) => format!("{name} by seat [{}]", joined(by_seat, ", ")),
            }
        };
        let is_shown =
            |&(_, field): &(&str, Field)| (with_score || field != Field::Personal(0)) && !layout.conceals(field);
        joined(layout.fields().filter(is_shown).map(describe), ", ")
    }
}

fn short(value: &Datum) -> String {
    shortened(&value.to_string(), VALUE_CHARS).into_owned()
}
