//! A scripted bot as the solver asks it: it must be a function of what it reads of `game`.

use std::sync::Arc;

use dicecup_rules::dice::ChaCha;
use dicecup_rules::solve::SolveError;
use dicecup_rules::solve::turns::{Decision, Policy, Reads};
use dicecup_rules::text::quoted;
use dicecup_script::{Fault, Options, STEPS_PER_OPERATION, Source};

use super::player::ScriptedBot;
use crate::bot::Bot;
use crate::fields::Described;

/// What it costs to call `choose`, in operations.
const CALL_OPERATIONS: u64 = 20;

/// Each decision is the first of a game, with the whole budget.
pub struct WatchedBot<G: Described> {
    bot: ScriptedBot<G>,
    game: Arc<G>,
    name: String,
    generator: ChaCha,
}

impl<G: Described> WatchedBot<G> {
    /// Compiles a bot and runs its top level.
    pub fn load(source: &Source, game: Arc<G>, options: &Options) -> Result<Self, Fault> {
        let bot = ScriptedBot::load(source, Arc::clone(&game), options)?;
        Ok(Self { bot, game, name: quoted(source.name()), generator: ChaCha::new(0) })
    }
}

impl<G: Described> Policy<G> for WatchedBot<G> {
    fn decide(&mut self, state: &G::State) -> Result<Decision, SolveError> {
        let Self { bot, game, name, generator } = self;
        bot.begin();
        let chosen = bot.call(state, generator).map_err(|error| SolveError::Failed(error.to_string()))?;
        let trace = bot.context.trace.borrow();
        let names = trace.reads.iter().map(|&property| &*bot.context.properties[property]);
        let names = names.chain(["round", "dice"].into_iter().filter(|_| trace.has_read_all));
        let reads = Reads {
            properties: names.map(str::to_owned).collect(),
            is_whole: trace.has_read_all || trace.has_looked_ahead,
        };
        let option = game.moves(state).position(|listed| listed == chosen);
        let reason = match () {
            () if trace.has_drawn => "it uses `rand`, `pick` or `playouts`",
            () if bot.remembers() => "it can remember things, in `this` or through a closure",
            () if option.is_none() => "it makes a move that is not in `game.moves`",
            () => {
                let steps = STEPS_PER_OPERATION * (CALL_OPERATIONS + bot.operations()) as f64;
                return Ok(Decision { option, reads, steps, ..Decision::default() });
            }
        };
        Err(SolveError::Inexact { bot: name.clone(), reason })
    }
}
