//! Whole games between bots, without any text.

use std::sync::Arc;

use dicecup_rules::dice::ChaCha;
use dicecup_rules::game::{Counts, Game, Outcome, PlayError, play_out};
use dicecup_rules::solve::SolveError;
use dicecup_rules::text::counted;

use crate::bot::{Bot, BotError, BotSource, Random};
use crate::position::Playable;

/// More decisions than a game that ends has as a rule.
const LONG_GAME: u64 = 10_000;

/// Why a game between bots did not end.
#[derive(Debug, thiserror::Error)]
pub enum RunError {
    /// A bot cannot play at this table.
    #[error("{error}")]
    Seating {
        /// Its place among the bot sources.
        bot: usize,
        /// Why not.
        error: Box<BotError>,
    },
    /// A bot gave no move.
    #[error("{error}")]
    Bot {
        /// Its place among the bot sources.
        bot: usize,
        /// Why not.
        error: Box<BotError>,
    },
    /// A bot's budget has run out in a game so long that the bot is not to blame.
    #[error("the game does not end: after {} it has outlasted a bot's budget: {error}", counted(*decisions, "decision"))]
    Outlasted {
        /// Those of all seats.
        decisions: u64,
        /// The limit that the bot has passed.
        error: Box<BotError>,
    },
    /// Its moves could not be valued.
    #[error(transparent)]
    Unvalued(Box<SolveError>),
    /// The game itself stopped.
    #[error(transparent)]
    Play(#[from] PlayError),
}

impl RunError {
    /// Whether more rounds might have let the game end.
    pub fn is_past_max_rounds(&self) -> bool {
        matches!(self, Self::Play(PlayError::TooManyRounds(_) | PlayError::TooManyDecisions { .. }))
    }
}

/// One thread's game and bots.
pub trait Runner {
    /// Plays the game of a seed into `outcome`. `seating` says which bot has each seat.
    fn play(
        &mut self,
        seed: u64,
        seating: &[usize],
        max_rounds: u32,
        outcome: &mut Outcome,
    ) -> Result<Counts, RunError>;
}

pub(super) struct GameRunner<G, B: ?Sized> {
    game: Arc<G>,
    /// In the order of the bot sources.
    bots: Vec<Box<B>>,
    /// By seat.
    generators: Vec<ChaCha>,
}

impl<G: Playable> GameRunner<G, dyn Bot<G>> {
    pub(super) fn boxed(game: &Arc<G>, bot_sources: &[BotSource], seats: usize) -> Result<Box<dyn Runner>, RunError> {
        let (game, generators) = (Arc::clone(game), Vec::new());
        if bot_sources.iter().all(|bot_source| matches!(bot_source, BotSource::Random)) {
            // A call through `dyn Bot` would cost more than this bot's whole decision.
            let bots = bot_sources.iter().map(|_| Box::new(Random)).collect();
            return Ok(Box::new(GameRunner::<G, Random> { game, bots, generators }));
        }
        let build = |(bot, bot_source): (usize, &BotSource)| {
            bot_source.build(&game, seats).map_err(|error| RunError::Seating { bot, error: error.into() })
        };
        let bots = bot_sources.iter().enumerate().map(build).collect::<Result<_, _>>()?;
        Ok(Box::new(Self { game, bots, generators }))
    }
}

impl<G: Game, B: Bot<G> + ?Sized> Runner for GameRunner<G, B> {
    fn play(
        &mut self,
        seed: u64,
        seating: &[usize],
        max_rounds: u32,
        outcome: &mut Outcome,
    ) -> Result<Counts, RunError> {
        let (game, bots, generators) = (&*self.game, &mut self.bots[..], &mut self.generators);
        generators.clear();
        generators.extend((0..seating.len()).map(|seat| ChaCha::for_seat(seed, seat)));
        for &bot in seating {
            bots[bot].begin();
        }
        let mut state = game.start(seating.len(), &mut ()).map_err(Into::into)?;
        let mut decisions = 0;
        let counts = play_out(game, &mut state, &mut ChaCha::new(seed), max_rounds, |_, state, seat, _| {
            let bot = seating[seat];
            decisions += 1;
            let chosen = bots[bot].choose(game, state, &mut generators[seat]);
            if let (Some(choices), Ok(chosen)) = (&mut outcome.choices, &chosen) {
                choices.push(game.moves(state).take_while(|listed| listed != chosen).count());
            }
            chosen.map_err(|error| {
                if decisions > LONG_GAME && bots[bot].is_spent() {
                    RunError::Outlasted { decisions, error: error.into() }
                } else {
                    RunError::Bot { bot, error: error.into() }
                }
            })
        })?;
        outcome.fill(game, &state);
        Ok(counts)
    }
}
