//! Why a set of rules cannot be played, and why a game cannot go on.

use std::convert::Infallible;
use std::sync::Arc;

use super::SettingError;
use crate::text::{counted, quoted};

/// Rules that contradict themselves or pass a limit.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum RulesError {
    /// A plain setting was refused.
    #[error(transparent)]
    Setting(#[from] SettingError),
    /// A name that could not be shown or typed.
    #[error("{} cannot be a name: {reason}", quoted(name))]
    BadName {
        /// The name.
        name: String,
        /// What a name must be like.
        reason: &'static str,
    },
    /// Two things that players must tell apart share a name.
    #[error("two {things} are named {}", quoted(name))]
    RepeatedName {
        /// What they are, in the plural.
        things: &'static str,
        /// The name.
        name: String,
    },
    /// A list that is too short or too long.
    #[error("a game has {least} to {most} {things}, and this one has {count}")]
    Count {
        /// What is counted, in the plural.
        things: &'static str,
        /// How many there are.
        count: u64,
        /// The fewest allowed.
        least: u64,
        /// The most allowed.
        most: u64,
    },
    /// A fault that only one family of games can have.
    #[error("{message}")]
    Unsound {
        /// What is wrong.
        message: String,
        /// The settings that may be the cause, likeliest first.
        suspects: &'static [&'static str],
    },
}

/// Why a game stopped before its end.
#[derive(Debug, Clone, thiserror::Error)]
pub enum PlayError {
    /// It went on past the limit on rolls.
    #[error("the game does not end: it has passed the limit of 1,000,000 rolls")]
    TooManyRolls,
    /// It went on past so many rounds.
    #[error("the game does not end: it has passed the limit of {}", counted((*.0).into(), "round"))]
    TooManyRounds(u32),
    /// In a replay, it went on for long without a change of score.
    #[error("the game does not end: no score has changed in 10,000 rounds")]
    Standstill,
    /// One of its rounds went on past the limit.
    #[error("the game does not end: round {round} has passed the limit of {}", counted((*limit).into(), "decision"))]
    TooManyDecisions {
        /// Which.
        round: u32,
        /// The most that a round may have.
        limit: u32,
    },
    /// A referee has been asked to follow a game with secrets.
    #[error("this game has secrets, so a referee cannot follow it from what a program prints")]
    Secrets,
    /// Its rules are a script, which failed.
    #[error("{0}")]
    Script(Arc<dyn std::error::Error + Send + Sync>),
}

impl From<Infallible> for PlayError {
    fn from(never: Infallible) -> Self {
        match never {}
    }
}
