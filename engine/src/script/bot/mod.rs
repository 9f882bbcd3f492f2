//! Bots: a script whose `choose` is called at each decision.

mod moves;
mod pigs;
mod tiles;
mod view;
mod yahtzee;

use std::rc::Rc;
use std::sync::Arc;

use rhai::{Dynamic, Engine, Map, Position};

pub use moves::Move;

use super::explain::unit_help;
use super::program::{Caller, Program};
use super::properties::{Properties, handle};
use super::sandbox::Sandbox;
use super::values::describe;
use super::variant::Editable;
use super::{Fault, Options, Source};
use crate::dice::ChaCha;
use crate::rules::Game;
use crate::text::joined;
use moves::Action;
use view::{Table, View};

/// Legal moves that a message lists.
const LISTED_MOVES: usize = 100;

/// A game that scripts can play.
pub trait Playable: Game<Settings: Editable> + Sized {
    /// Adds the family's own properties to `game`.
    fn properties(common: Properties<View<Self>>) -> Properties<View<Self>>;

    /// Registers the family's moves and methods.
    fn register(engine: &mut Engine, table: &Rc<Table<Self>>);

    /// The dice on the table, ascending.
    fn dice(&self, state: &Self::State) -> Vec<i64>;

    /// A move as scripts know it.
    fn action(&self, chosen: Self::Move) -> Action;

    /// The move that a script means, unless no position of this game could have it.
    fn meaning(&self, action: &Action) -> Option<Self::Move>;

    /// Why a move is not legal, as the end of a sentence.
    fn reason(&self, refusal: Option<Self::Refusal>) -> String;

    /// The family's own properties in a position, for a message.
    fn situation(&self, state: &Self::State) -> String;
}

/// One seat's bot. It stays on the thread that loaded it.
pub struct ScriptedBot<G: Playable> {
    program: Program,
    table: Rc<Table<G>>,
    /// `this`.
    memory: Dynamic,
    caller: Caller,
    /// Where `choose` begins.
    start: Position,
    /// Whether the top level must run again before the next game.
    is_stale: bool,
    has_hidden_state: bool,
}

impl<G: Playable> ScriptedBot<G> {
    /// Compiles a bot and runs its top level. It is ready for its first game.
    pub fn load(source: &Source, game: Arc<G>, options: &Options) -> Result<Self, Fault> {
        let sandbox = Sandbox::new(source, options);
        let table = Rc::new(Table::new(game, sandbox.clone()));
        let (has_hidden_state, program, start) = sandbox.enter(|| {
            let program = Program::compile(source, &sandbox, |engine| view::register(engine, &table))?;
            let start = find_choose(&program)?;
            program.run()?;
            Ok::<_, Fault>((program.has_hidden_state(), program, start))
        })?;
        sandbox.refill();
        let (memory, caller) = (Map::new().into(), Caller::new(&program));
        Ok(Self { program, table, memory, caller, start, is_stale: false, has_hidden_state })
    }

    /// Starts a game: the bot forgets everything, and has its whole budget.
    pub fn begin(&mut self) {
        if self.is_stale || !self.memory.as_map_ref().is_ok_and(|map| map.is_empty()) {
            self.forget(self.has_hidden_state);
        }
        self.program.sandbox.refill();
    }

    /// Asks for a move where one is needed. `generator` is the seat's own.
    pub fn choose(&mut self, state: &G::State, generator: &mut ChaCha) -> Result<G::Move, Fault> {
        let Self { program, table, memory, caller, start, .. } = self;
        let chosen = program.sandbox.enter(|| {
            if self.has_hidden_state && !std::mem::replace(&mut self.is_stale, true) {
                // Whether or not it has run before, so that the budget does not depend on that.
                program.run()?;
            }
            let result = table.lend(state, generator, |view| caller.call(program, "choose", memory, handle(view)));
            let value: Dynamic = program.settle(result, *start)?;
            let Some(chosen) = value.read_lock::<Move>() else {
                let message = format!("`choose` must return a move, not {}", describe(&value));
                return Err(program.fault(*start, message).help(unit_help(&value)));
            };
            table.legal(state, &chosen).map_err(|message| program.fault(chosen.made_at.or_else(*start), message))
        });
        chosen.map_err(|fault| self.with_position(fault, state))
    }

    fn forget(&mut self, constants_too: bool) {
        // Dropping can take as much stack as running. Nothing is left to do if it fails.
        let _ = self.program.sandbox.enter(|| {
            self.memory = Map::new().into();
            self.caller.clear();
            if constants_too {
                self.program.forget();
            }
            Ok::<_, Fault>(())
        });
        self.is_stale = false;
    }

    #[cold]
    fn with_position(&self, fault: Fault, state: &G::State) -> Fault {
        let game = &*self.table.game;
        let more = (game.move_count(state) > LISTED_MOVES).then(|| "…".to_owned());
        let moves = game.moves(state).take(LISTED_MOVES).map(|listed| game.action(listed).to_string());
        fault
            .note(format!("the position: {}", view::summary(game, state)))
            .note(format!("the legal moves: {}", joined(moves.chain(more), ", ")))
    }
}

impl<G: Playable> Drop for ScriptedBot<G> {
    fn drop(&mut self) {
        self.forget(true);
    }
}

fn find_choose(program: &Program) -> Result<Position, Fault> {
    let help = Some("a bot has a function `fn choose(game) { … }` that returns a move");
    match program.functions_named("choose").min_by_key(|function| function.params.len().abs_diff(1)) {
        Some(function) if function.params.len() == 1 => Ok(function.body.start_position()),
        Some(function) => {
            Err(program.fault(function.body.start_position(), "`choose` must have one parameter").help(help))
        }
        None => {
            let names = program.ast.iter_functions().map(|function| function.name);
            let near = crate::text::nearest("choose", names).and_then(|name| program.functions_named(name).next());
            let position = near.map_or(Position::NONE, |function| function.body.start_position());
            Err(program.fault(position, "the script has no function `choose`").help(help))
        }
    }
}
