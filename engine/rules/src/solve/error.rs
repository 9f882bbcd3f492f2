//! Why a game was not solved.

use super::Size;
use super::size::{MOST_STEPS, work};

/// A refusal to solve.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum SolveError {
    /// The game cannot be played by that many.
    #[error("this game is for {allowed}, not {seats}")]
    Seats {
        /// How many were asked for.
        seats: usize,
        /// How many may play, in words.
        allowed: String,
    },
    /// No solver covers this table and goal.
    #[error("{solved}; {instead}")]
    Unsolved {
        /// What is solved in this family.
        solved: &'static str,
        /// The nearest thing that can be done.
        instead: &'static str,
    },
    /// Solving would pass the limit on memory or work.
    #[error("this game is too large to solve: it has {0}, where 4 GiB and 2 minutes are allowed")]
    TooLarge(Size),
    /// The system would not give the memory.
    #[error("there is not enough memory to solve this game: it has {0}")]
    OutOfMemory(Size),
    /// An iteration took far longer than its estimate.
    #[error("the values of this game have not settled after twice the {} that are allowed", work(MOST_STEPS))]
    Unsettled,
    /// Exploring has found a field with no end of values.
    #[error(
        "this game cannot be solved, since the field `{field}` keeps growing: it has had {values}. \
         Give it a bound, such as a target that wins at once, or measure the game with `dicecup sim`"
    )]
    Unbounded {
        /// Its name.
        field: String,
        /// How many values it has had, in words.
        values: String,
    },
    /// Something reads the round, and play can go on for any number of them.
    #[error(
        "this game cannot be solved, since `round` is read and can grow without end. To print it, write the hole \
         `{{round}}`, which the solver need not know; otherwise set `rules.rounds`, or measure the game with `dicecup sim`"
    )]
    EndlessRounds,
    /// Exploring has passed a limit.
    #[error(
        "this game is too large to solve: {limit}.{cause} \
         Try fewer values, as with a lower target or fewer dice, or measure the game with `dicecup sim`"
    )]
    TooWide {
        /// Which, in words.
        limit: String,
        /// A sentence about the field with the most values, if any varies.
        cause: String,
    },
    /// A hand with secrets may go on for ever.
    #[error(
        "this game cannot be solved, since a hand can go on without end while something stays secret; \
         give it a bound, or let the bot `expert` play it"
    )]
    EndlessHand,
    /// One throw has too many results.
    #[error(
        "this game is too large to solve: the dice that the step `{step}` gets can fall in too many ways. \
         Try fewer dice or sides, or measure the game with `dicecup sim`"
    )]
    TooManyOutcomes {
        /// The step that gets them.
        step: String,
    },
    /// No way of playing ends the game.
    #[error("this game never ends, however it is played, so it has no value")]
    NoEnd,
    /// Somebody does best by keeping the game going.
    #[error(
        "this game has no value, since best play may never end it; \
         look for a move with which a player can wait at no cost, or set `rules.rounds`"
    )]
    Endless,
    /// The given bots may keep the game going.
    #[error("these bots may never end the game, so it has no exact result")]
    EndlessBots,
    /// An iteration goes round in a circle.
    #[error("the values of this game do not settle; look for a loop that is hardly ever left, or set `rules.rounds`")]
    Restless,
    /// A bot is no function of the position.
    #[error("the bot {bot} has no exact result, since {reason}; `dicecup sim` measures any bot")]
    Inexact {
        /// Its script's name, quoted.
        bot: String,
        /// What it does.
        reason: &'static str,
    },
    /// A script failed in a position that can be reached.
    #[error("{0}")]
    Failed(String),
}

impl SolveError {
    /// The refusal of the goal `score` for several seats.
    pub const SCORE_OF_MANY: Self = Self::Unsolved {
        solved: "the goal `score` is solved for one seat",
        instead: "ask for the goal `win`, or measure scores with `dicecup sim`",
    };

    /// Whether [`super::Effort::force`] would have gone on.
    pub fn is_over_limit(&self) -> bool {
        matches!(self, Self::TooLarge(_) | Self::Unsettled | Self::TooWide { .. })
    }
}
