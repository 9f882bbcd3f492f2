//! A position at Pigs as a list of numbers, for the exact results of bots.

use dicecup_rules::game::{Game, Multiset};
use dicecup_rules::solve::turns::NumberList;

use super::play::Phase;
use super::{MAX_SEATS, Pigs, State};

/// The slots before the scores.
const NAMES: [&str; 5] = ["round", "phase", "seat", "dice", "turn_points"];
const SEAT: usize = 2;
const PHASES: [Phase; 4] = [Phase::Rolling, Phase::Deciding, Phase::AboutToWin, Phase::Over];

impl NumberList for Pigs {
    const COUNTS_ROUNDS: bool = false;

    fn first_state(&self, seats: usize) -> State {
        let Ok(state) = self.start(seats, &mut ());
        state
    }

    fn distinct_sides(&self) -> Vec<(u32, f64)> {
        let mut last = 0;
        let last_side = |weight: u32| {
            last += weight;
            (last, f64::from(weight) / f64::from(self.sides()))
        };
        self.settings.faces.iter().map(|face| face.weight).filter(|&weight| weight > 0).map(last_side).collect()
    }

    fn flatten(&self, state: &State, slots: &mut Vec<i64>) {
        let roll = if state.phase == Phase::Over { 0 } else { state.roll.index() as i64 };
        slots.extend([state.round.into(), state.phase as i64, state.seat.into(), roll, state.turn_points.into()]);
        slots.extend(self.scores(state));
    }

    fn unflatten(&self, slots: &[i64]) -> State {
        let (&[round, phase, seat, roll, turn_points], given) = slots.split_first_chunk().expect("they are a state's");
        let mut scores = [0; MAX_SEATS];
        scores.iter_mut().zip(given).for_each(|(score, given)| *score = *given as u32);
        State {
            phase: PHASES[phase as usize],
            seats: given.len() as u8,
            seat: seat as u8,
            roll: Multiset::at(roll as usize),
            round: round as u32,
            turn_points: turn_points as u32,
            scores,
        }
    }

    fn slot_name(&self, slot: usize) -> &'static str {
        NAMES.get(slot).unwrap_or(&"score")
    }

    fn is_between_turns(&self, before: &State, state: &State) -> bool {
        state.seat != before.seat
    }

    fn is_in_play(&self, slots: &[i64], slot: usize) -> bool {
        slot < NAMES.len() || slot == NAMES.len() + slots[SEAT] as usize
    }
}
