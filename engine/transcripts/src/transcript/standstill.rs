//! Tells when bots have brought a game to a standstill.
//!
//! A replay has no limit on rounds, since a stored game may be very long. But in such a game the scores move.

use dicecup_games::session::Session;
use dicecup_rules::game::{PlayError, View};
use dicecup_rules::limits::ROUNDS_PER_GAME;

/// The scores that were last seen, and the round in which they first were.
#[derive(Default)]
pub struct Standstill(Option<(Vec<i64>, u32)>);

impl Standstill {
    /// Refuses a game without a last round in which no score has changed for as many rounds as `sim` allows in all.
    pub fn check(&mut self, session: &Session) -> Result<(), PlayError> {
        let Some(table) = session.table().filter(|_| session.game().last_round().is_none()) else { return Ok(()) };
        let View { scores, round, .. } = table.position().view(None);
        let since = self.0.take().filter(|(seen, _)| *seen == scores).map_or(round, |(_, since)| since);
        self.0 = Some((scores, since));
        if round.saturating_sub(since) > ROUNDS_PER_GAME { Err(PlayError::Standstill) } else { Ok(()) }
    }
}
