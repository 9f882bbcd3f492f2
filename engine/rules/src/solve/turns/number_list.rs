//! The model of a game in Rust, whose whole state can be written as numbers. It plays by the game's own rules.

use std::convert::Infallible;

use super::model::{After, Cursor, Model, Point, PointId, Spent};
use super::policy::Lineup;
use super::solved::SolvedGame;
use crate::game::{Game, Need};
use crate::solve::{Effort, Objective, SolveError, Worth};

/// The slot of the round.
const ROUND: usize = 0;

const EXIT: PointId = 0;
const THROW: PointId = 1;
/// A choice is its number of options, times this, plus its seat.
const SEAT_LIMIT: PointId = 16;

/// A game whose states are lists of numbers, the first of which is the round.
pub trait NumberList: Game<Error = Infallible> {
    /// Whether the rules depend on the round.
    const COUNTS_ROUNDS: bool;

    /// The state in which seat 0 begins.
    fn first_state(&self, seats: usize) -> Self::State;
    /// Each side that stands for all like it, with their chance.
    fn distinct_sides(&self) -> Vec<(u32, f64)>;
    /// Adds a state's slots, leaving out whatever has no bearing on the future.
    fn flatten(&self, state: &Self::State, slots: &mut Vec<i64>);
    /// The state that has these slots.
    fn unflatten(&self, slots: &[i64]) -> Self::State;
    /// What to call a slot.
    fn slot_name(&self, slot: usize) -> &'static str;
    /// Whether a value should be stored for a state, which ends the solver's turn.
    fn is_between_turns(&self, before: &Self::State, state: &Self::State) -> bool;
    /// Whether the rules may depend on a slot after the round, until the solver's turn ends.
    fn is_in_play(&self, slots: &[i64], slot: usize) -> bool;
}

/// What a game is worth between these bots, from its start or else from a position.
pub fn worth_between<G: NumberList>(
    game: &G,
    objective: Objective,
    from: Option<&G::State>,
    lineup: &mut Lineup<G>,
    effort: &Effort,
) -> Result<Worth, SolveError> {
    Ok(SolvedGame::new(&mut FlatModel::new(game, objective, from), objective, lineup, effort)?
        .worth(objective, game.ranking()))
}

/// Values are for seat 0, whoever moves.
struct FlatModel<'a, G: NumberList> {
    game: &'a G,
    objective: Objective,
    first: G::State,
    sides: Vec<(u32, f64)>,
    keeps_round: bool,
    scratch: Vec<i64>,
}

impl<'a, G: NumberList> FlatModel<'a, G> {
    fn new(game: &'a G, objective: Objective, from: Option<&G::State>) -> Self {
        let first = from.cloned().unwrap_or_else(|| game.first_state(objective.seats));
        Self {
            game,
            objective,
            first,
            sides: game.distinct_sides(),
            keeps_round: G::COUNTS_ROUNDS,
            scratch: Vec::new(),
        }
    }

    fn point_of(&self, state: &G::State) -> PointId {
        match self.game.need(state) {
            Need::Over => EXIT,
            Need::Roll { .. } => THROW,
            Need::Move { seat } => self.game.move_count(state) as PointId * SEAT_LIMIT + seat as PointId,
        }
    }

    fn go_on(&mut self, cursor: &mut Cursor<i64>, change: impl FnOnce(&G, &mut G::State)) -> PointId {
        let before = self.game.unflatten(cursor.slots());
        let mut state = before.clone();
        change(self.game, &mut state);
        self.scratch.clear();
        self.game.flatten(&state, &mut self.scratch);
        for (slot, value) in self.scratch.iter().enumerate().skip(usize::from(!self.keeps_round)) {
            if *value != cursor.slots()[slot] {
                cursor.write(slot, value);
            }
        }
        if self.game.is_between_turns(&before, &state) { EXIT } else { self.point_of(&state) }
    }
}

impl<G: NumberList> Model for FlatModel<'_, G> {
    type Game = G;
    type Slot = i64;

    fn start(&self) -> Vec<i64> {
        let mut slots = Vec::new();
        self.game.flatten(&self.first, &mut slots);
        slots
    }

    fn name_of(&self, slot: usize) -> String {
        self.game.slot_name(slot).to_owned()
    }

    fn spent(&self) -> Spent {
        Spent::default()
    }

    fn keep(&mut self, slot: usize) -> bool {
        slot == ROUND && !std::mem::replace(&mut self.keeps_round, true)
    }

    fn open(&mut self, _is_game: bool, cursor: &mut Cursor<i64>) -> Result<PointId, SolveError> {
        let slots = cursor.slots();
        let is_in_play =
            |&slot: &usize| if slot == ROUND { self.keeps_round } else { self.game.is_in_play(slots, slot) };
        (0..slots.len()).filter(is_in_play).for_each(|slot| cursor.touch(slot));
        Ok(self.point_of(&self.game.unflatten(slots)))
    }

    fn point(&self, point: PointId) -> Point {
        match point {
            EXIT => Point::Exit,
            THROW => Point::Chance { outcomes: self.sides.len() },
            _ => Point::Choice { options: (point / SEAT_LIMIT) as usize, is_against: point % SEAT_LIMIT == 1 },
        }
    }

    fn land(
        &mut self,
        _point: PointId,
        outcome: usize,
        cursor: &mut Cursor<i64>,
    ) -> Result<(PointId, f64), SolveError> {
        let (side, chance) = self.sides[outcome];
        Ok((self.go_on(cursor, |game, state| game.roll(state, side, &mut ()).unwrap_or_default()), chance))
    }

    fn action(&self, _point: PointId, option: usize) -> u32 {
        option as u32
    }

    fn act(&mut self, action: u32, cursor: &mut Cursor<i64>) -> Result<PointId, SolveError> {
        Ok(self.go_on(cursor, |game, state| {
            game.play(state, game.nth_move(state, action as usize), &mut ()).unwrap_or_default();
        }))
    }

    fn close(&self, _exit: PointId, slots: &mut [i64]) -> After {
        let state = self.game.unflatten(slots);
        match self.game.need(&state) {
            Need::Over => After::over(self.game, &state, self.objective, 0),
            _ => After::Turn { flips: false },
        }
    }

    fn seat_at(&self, point: PointId, _cursor: &Cursor<i64>) -> usize {
        (point % SEAT_LIMIT) as usize
    }

    fn state_at(&self, _point: PointId, slots: &[i64]) -> G::State {
        self.game.unflatten(slots)
    }

    /// All other properties are in play anyway.
    fn touch_property(&self, property: Option<&str>, _point: PointId, cursor: &Cursor<i64>) -> bool {
        match property {
            Some("round") => cursor.touch(ROUND),
            None | Some("scores") => (ROUND + 1..cursor.slots().len()).for_each(|slot| cursor.touch(slot)),
            Some(_) => {}
        }
        true
    }
}
