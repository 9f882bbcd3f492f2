//! A position at Tiles as a list of numbers, for the exact results of bots.

use dicecup_rules::game::{Game, Multiset};
use dicecup_rules::solve::turns::NumberList;

use super::play::Phase;
use super::{BoardKind, State, TileSet, Tiles};

/// The slots before each player's score and board.
const NAMES: [&str; 6] = ["round", "phase", "seat", "cleared", "dice", "open"];

/// A phase of rolling is its number of dice left.
const PICK_DICE: i64 = 0;
const COVER: i64 = -1;
const OVER: i64 = -2;

impl NumberList for Tiles {
    const COUNTS_ROUNDS: bool = true;

    fn first_state(&self, seats: usize) -> State {
        let Ok(state) = self.start(seats, &mut ());
        State { phase: Phase::PickDice, ..state }
    }

    fn distinct_sides(&self) -> Vec<(u32, f64)> {
        (1..=self.settings.sides).map(|side| (side, 1.0 / f64::from(self.settings.sides))).collect()
    }

    fn flatten(&self, state: &State, slots: &mut Vec<i64>) {
        let (phase, roll) = match state.phase {
            Phase::PickStarter | Phase::PickDice => (PICK_DICE, Multiset::EMPTY),
            Phase::Rolling { left } => (left.into(), state.roll),
            Phase::Cover => (COVER, state.roll),
            Phase::Over => (OVER, Multiset::EMPTY),
        };
        let (roll, open) = (roll.index() as i64, state.open.index() as i64);
        slots.extend([state.round.into(), phase, state.seat.into(), state.cleared.into(), roll, open]);
        for (seat, score) in self.scores(state).enumerate() {
            let is_waiting = self.settings.board == BoardKind::Own && seat != state.seat();
            slots.extend([score, if is_waiting { state.boards[seat].index() as i64 } else { 0 }]);
        }
    }

    fn unflatten(&self, slots: &[i64]) -> State {
        let (&[round, phase, seat, cleared, roll, open], players) =
            slots.split_first_chunk().expect("they are a state's");
        let phase = match phase {
            PICK_DICE => Phase::PickDice,
            COVER => Phase::Cover,
            OVER => Phase::Over,
            left => Phase::Rolling { left: left as u8 },
        };
        let (roll, open) = (Multiset::at(roll as usize), TileSet::at(open as usize));
        let first = self.first_state(players.len() / 2);
        let mut state =
            State { phase, seat: seat as u8, cleared: cleared == 1, round: round as u32, roll, open, ..first };
        for (seat, player) in players.chunks(2).enumerate() {
            (state.scores[seat], state.boards[seat]) = (player[0] as u32, TileSet::at(player[1] as usize));
        }
        state
    }

    fn slot_name(&self, slot: usize) -> &'static str {
        NAMES.get(slot).unwrap_or(&["score", "open"][slot % 2])
    }

    /// Before each roll, since one turn can pass through every board.
    fn is_between_turns(&self, _before: &State, state: &State) -> bool {
        state.phase == Phase::PickDice
    }

    fn is_in_play(&self, _slots: &[i64], _slot: usize) -> bool {
        true
    }
}
