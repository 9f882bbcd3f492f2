//! A position at Pigs, as a user gives it.

use dicecup_rules::game::{Game, Multiset};
use dicecup_rules::limits::ROLLS_PER_GAME;

use super::play::{MAX_TURN_POINTS, Phase};
use super::{Outcome, Pigs, State, Win};
use crate::fields::{PositionError, PositionReader};

impl Pigs {
    /// The roll that `dice` gives by its faces' values, and what it scores.
    fn given_roll(&self, given: &PositionReader) -> Result<Option<(Multiset, u16)>, PositionError> {
        let Some(mut values) = given.numbers("dice", i64::MIN..=i64::MAX)?.filter(|values| !values.is_empty()) else {
            return Ok(None);
        };
        values.sort_unstable();
        let is_it = |roll: &Multiset| {
            let mut shown: Vec<i64> = self.rolls().faces(*roll).iter().map(|&place| self.face(place).value).collect();
            shown.sort_unstable();
            shown == values
        };
        let rolls: Vec<Multiset> = self.rolls().of_length(self.settings.dice as usize).filter(is_it).collect();
        let scoring = |&roll: &Multiset| {
            if let Some(Outcome::Points(points)) = self.outcome(roll) { Some((roll, points)) } else { None }
        };
        let complaint =
            if rolls.is_empty() { "are no roll of this game" } else { "end the turn, so no decision follows them" };
        rolls.iter().find_map(scoring).map(Some).ok_or_else(|| PositionError::at("dice", complaint))
    }
}

impl Pigs {
    /// The state that a user has written.
    pub fn given_state(&self, given: &PositionReader) -> Result<State, PositionError> {
        let Ok(mut state) = self.start(given.seats, &mut ());
        let (seat, target) = (given.seat()?, self.settings.target);
        for (score, given) in state.scores.iter_mut().zip(given.scores(0..=i64::from(target) - 1)?) {
            *score = given.unwrap_or(0) as u32;
        }
        state.seat = seat as u8;
        state.round = given.number("round", 1..=ROLLS_PER_GAME.into())?.unwrap_or(1) as u32;
        let roll = self.given_roll(given)?;
        let least = roll.map_or(0, |(_, points)| i64::from(points));
        state.turn_points = given.number("turn_points", least..=MAX_TURN_POINTS.into())?.unwrap_or(least) as u32;
        let total = state.scores[seat] + state.turn_points;
        if total >= target && self.settings.win == Win::AtOnce {
            return Err(PositionError::at(
                "turn_points",
                &format!("make {total} with the score, which has already won"),
            ));
        }
        if self.settings.hold && (state.turn_points > 0 || roll.is_some()) {
            state.phase = if total >= target { Phase::AboutToWin } else { Phase::Deciding };
            state.roll = roll.map_or(Multiset::EMPTY, |(roll, _)| roll);
        }
        Ok(state)
    }
}
