//! Tells a game that does not end from one that is only long.

use super::{Game, PlayError};
use crate::limits::DECISIONS_PER_ROUND;

/// Watches the rounds of one game, and the decisions in each.
#[derive(Debug, Clone, Copy)]
pub struct RoundWatch {
    most_rounds: u32,
    most_decisions: u32,
    first_round: u32,
    /// The latest round that was seen, and the decisions that had been made by then.
    seen: (u32, u32),
}

impl RoundWatch {
    /// Allows so many rounds from this position on, or as many as the rules state.
    #[inline]
    pub fn new<G: Game>(game: &G, state: &G::State, max_rounds: u32) -> Self {
        let first_round = game.round(state);
        Self {
            most_rounds: max_rounds.max(game.last_round().unwrap_or(0)),
            most_decisions: max_rounds.max(DECISIONS_PER_ROUND),
            first_round,
            seen: (first_round, 0),
        }
    }

    /// Takes the round, and the decisions in the whole game so far. It need not be told of every one.
    #[inline]
    pub fn check(&mut self, round: u32, decisions: u32) -> Result<(), PlayError> {
        if round != self.seen.0 {
            self.seen = (round, decisions);
        }
        if round.saturating_sub(self.first_round) >= self.most_rounds {
            Err(PlayError::TooManyRounds(self.most_rounds))
        } else if decisions - self.seen.1 > self.most_decisions {
            Err(PlayError::TooManyDecisions { round, limit: self.most_decisions })
        } else {
            Ok(())
        }
    }
}
