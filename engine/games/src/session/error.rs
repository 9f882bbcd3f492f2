//! What stops a session.

use std::ops::RangeInclusive;

use dicecup_rules::dice::{DiceError, ImpossibleRoll};
use dicecup_rules::game::PlayError;
use dicecup_rules::limits::{LINE_BYTES, REPLAY_OUTPUT_BYTES};
use dicecup_rules::text::{player_counts, printable, quoted, size};

use crate::bot::BotError;
use crate::catalog::CatalogError;
use crate::fields::PositionError;

/// A fault that a dialogue cannot go on from. A person's wrong input is not one.
#[derive(Debug, thiserror::Error)]
pub enum SessionError {
    /// The seed does not suit the generator.
    #[error(transparent)]
    Dice(#[from] DiceError),
    /// A forced roll does not suit its die.
    #[error(transparent)]
    ImpossibleRoll(#[from] ImpossibleRoll),
    /// The game does not end, or its script failed.
    #[error(transparent)]
    Play(#[from] PlayError),
    /// A typed line is past the limit.
    #[error("a typed line is longer than the limit of {}", size(LINE_BYTES))]
    LineTooLong,
    /// A replay printed more than the limit.
    #[error("the game printed more than the limit of {} for one replay", size(REPLAY_OUTPUT_BYTES))]
    TooMuchOutput,
    /// Most of that was printed by one game, with no line typed.
    #[error("the game does not end: it has printed the limit of {} for one replay", size(REPLAY_OUTPUT_BYTES))]
    EndlessOutput,
    /// The game is not for so many.
    #[error("this game is for {}, not {count}", player_counts(allowed))]
    SeatCount {
        /// How many were named.
        count: usize,
        /// How many may play.
        allowed: RangeInclusive<usize>,
    },
    /// A name among `players` cannot be used.
    #[error("{} cannot be a player: {reason}", quoted(name))]
    BadName {
        /// The seat.
        seat: usize,
        /// The name as it was given.
        name: String,
        /// What a name must be like.
        reason: &'static str,
    },
    /// A bot could not be found or read.
    #[error("{error}")]
    NoBot {
        /// The seat.
        seat: usize,
        /// Why not.
        error: Box<CatalogError>,
    },
    /// A recording's bot was another program, and must move.
    #[error("the bot {} is another program; start it with `--external {}=COMMAND`", quoted(name), printable(name))]
    NoProgram {
        /// The seat.
        seat: usize,
        /// Its name.
        name: String,
    },
    /// `expert` must choose in a test.
    #[error(
        "`expert` would have to choose here, and its play may improve in a later release. Record the game with \
         `dicecup play --record`, or name a .bot file from `dicecup train`"
    )]
    ExpertInTest {
        /// The seat.
        seat: usize,
    },
    /// The game cannot start from the position given.
    #[error(transparent)]
    Position(#[from] PositionError),
    /// A bot cannot play, or failed.
    #[error("the bot {} cannot play: {error}", quoted(name))]
    Bot {
        /// The seat.
        seat: usize,
        /// Its name at the table.
        name: String,
        /// What went wrong.
        error: Box<BotError>,
    },
    /// A bot's line is not a legal move.
    #[error("{} is not a legal move here: {refusal}", quoted(line))]
    IllegalLine {
        /// The line.
        line: String,
        /// What a person would have been told.
        refusal: String,
    },
    /// A bot's line was asked for or given when it is no bot's turn.
    #[error("it is not a bot's turn")]
    NoBotToMove,
    /// A roll was supplied when none is awaited.
    #[error("no die is to be rolled now")]
    NoRollAwaited,
    /// A step was given when the typed rolls have run out.
    #[error("the game waits for a roll here, and `rolls` has no more; add one, or remove `dice: typed`")]
    RollAwaited,
}

impl SessionError {
    /// The seat whose player is the cause, if there is one.
    pub fn seat(&self) -> Option<usize> {
        match self {
            Self::BadName { seat, .. }
            | Self::NoBot { seat, .. }
            | Self::NoProgram { seat, .. }
            | Self::ExpertInTest { seat }
            | Self::Bot { seat, .. } => Some(*seat),
            _ => None,
        }
    }
}
