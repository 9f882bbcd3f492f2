//! A position at Tiles, as a user gives it. Seat 0 is the starter.

use dicecup_rules::game::Game;
use dicecup_rules::text::{counted, or_list};

use super::play::Phase;
use super::{BoardKind, State, TileSet, Tiles};
use crate::fields::{PositionError, PositionReader};

/// More than a game can give, and little enough to add to.
const MAX_SCORE: i64 = 500_000_000;

impl Tiles {
    /// The state that a user has written.
    pub fn given_state(&self, given: &PositionReader) -> Result<State, PositionError> {
        let Ok(mut state) = self.start(given.seats, &mut ());
        let seat = given.seat()?;
        (state.seat, state.phase) = (seat as u8, Phase::PickDice);
        state.round = given.number("round", 1..=self.settings.rounds.into())?.unwrap_or(1) as u32;
        if let Some(tiles) = given.numbers("open", 1..=self.settings.tiles.into())? {
            state.open = TileSet::of(tiles).ok_or_else(|| PositionError::at("open", "has a tile twice"))?;
            state.boards[seat] = state.open;
        }
        if state.open.is_empty() {
            return Err(PositionError::at("open", "is empty, so the turn is over"));
        }
        let has_covered_all = match self.settings.board {
            BoardKind::Shared => given.seats == 1,
            BoardKind::Own => true,
            BoardKind::Fresh => state.round == 1,
        };
        let covered = if has_covered_all { self.points(self.full_board().without(state.open)) } else { 0 };
        for (at, score) in given.scores(0..=MAX_SCORE)?.into_iter().enumerate() {
            state.scores[at] = score.map_or(if at == seat { covered } else { 0 }, |score| score as u32);
        }
        let Some(faces) = given.dice(self.settings.sides)? else { return Ok(state) };
        let counts = self.dice_counts(state.open);
        let roll = self.rolls().find(&faces).filter(|_| counts.iter().any(|&count| usize::from(count) == faces.len()));
        state.roll = roll.ok_or_else(|| {
            let found = counted(faces.len() as u64, "face");
            PositionError::at("dice", &format!("has {found}, but a roll on this board has {}", or_list(counts)))
        })?;
        if self.covers(state.open, state.roll).is_empty() {
            return Err(PositionError::at("dice", "cover none of the open tiles, so the turn is over"));
        }
        state.phase = Phase::Cover;
        Ok(state)
    }
}
