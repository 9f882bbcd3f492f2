//! Yahtzee for one player's mean score, by backward induction over the scorecard.
//!
//! [`layout`] numbers the positions between turns. Those with n open categories depend only on those
//! with n − 1, so each such layer is shared between threads, and [`turn`] values eight positions at
//! a time, one in each of the [`lanes`]: [`scoring`] gives what each final hand is worth, and
//! [`rolling`] works back through the rolls.

#![expect(clippy::inline_always, reason = "only what is inlined into a kernel gets its instruction set")]

#[cfg(test)]
mod lane_tests;
mod lanes;
mod last_round;
mod layout;
mod rolling;
mod scoring;
mod subtotals;
#[cfg(test)]
mod tests;
mod turn;

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use dicecup_rules::game::{Game, Multiset, PlayError};
use dicecup_rules::solve::{Effort, Goal, Objective, Size, Solvable, SolveError, Worth};

use self::lanes::{LANES, Path};
use self::last_round::LastRound;
use self::layout::{CardState, Layout};
use self::subtotals::Subtotals;
use self::turn::{Scratch, Turn};
use crate::games::yahtzee::rules::{Card, Move, State, Yahtzee};

/// Positions that a thread takes at once: a few hundred microseconds of the standard game.
const JOB: usize = 128 * LANES;

/// The points still to come from every position between turns, each worth [`Layout::point`].
pub struct Tables {
    turn: Turn,
    values: Vec<f64>,
}

/// The values of the keeps in the turn that starts from one position.
#[derive(Default)]
pub struct Memo {
    position: Option<CardState>,
    keeps: Vec<f64>,
    scratch: Scratch,
    last_round: LastRound,
}

impl Tables {
    fn size(game: &Yahtzee, subtotals: &Subtotals) -> Size {
        let positions = Layout::count(game, subtotals);
        let bytes = positions * size_of::<f64>() as u64 + Layout::bytes(game);
        Size { positions, bytes, steps: positions as f64 * Turn::steps(game) }
    }

    fn new(game: &Yahtzee, subtotals: Subtotals, size: Size, effort: &Effort, path: Path) -> Result<Self, SolveError> {
        let mut values = size.table(size.positions as usize, 0.0)?;
        let turn = Turn::new(game, Layout::new(game, subtotals, size)?, path);
        let finished = AtomicUsize::new(0);
        for layer in turn.layout.layers().skip(1) {
            let (known, rest) = values.split_at_mut(layer.start);
            effort.share(rest[..layer.len()].chunks_mut(JOB).enumerate(), |(job, values)| {
                turn.fill(game, known, layer.start + job * JOB, values);
                let before = finished.fetch_add(values.len(), Ordering::Relaxed);
                (effort.progress)(before as f64 / size.positions as f64);
            });
        }
        Ok(Self { turn, values })
    }

    fn to_come(&self, position: CardState) -> f64 {
        self.turn.layout.point * self.values[self.turn.layout.index(position)]
    }

    /// The mean final score from the start of a turn.
    fn before_rolling(&self, game: &Yahtzee, card: &Card) -> Worth {
        Worth::ExpectedScore(f64::from(card.total) + self.to_come(self.turn.layout.position(game, card)))
    }

    /// The mean final score after filling a category.
    fn after_scoring(&self, game: &Yahtzee, state: &State, category: usize) -> f64 {
        let (card, layout) = (state.card(), &self.turn.layout);
        let points = game.points(card.open, state.hand(), category);
        let (next, upper_bonus) = layout.after(layout.position(game, card), category, points);
        f64::from(card.total + game.move_points(state, Move::Score(category)) as u32 + upper_bonus) + self.to_come(next)
    }

    /// The mean final score after keeping some dice and rolling the others.
    fn after_keeping(&self, game: &Yahtzee, memo: &mut Memo, state: &State, kept: Multiset) -> f64 {
        let position = self.turn.layout.position(game, state.card());
        if memo.position.replace(position) != Some(position) {
            self.turn.value_keeps(game, &self.values, position, &mut memo.scratch, &mut memo.keeps);
        }
        f64::from(state.card().total) + memo.keeps[self.turn.keep_index(state.rolls_left(), kept)]
    }
}

impl Solvable for Yahtzee {
    type Identity = Self;
    type Tables = Tables;
    type Memo = Memo;

    fn identity(self: &Arc<Self>) -> Arc<Self> {
        Arc::clone(self)
    }

    fn of_identity(identity: &Arc<Self>) -> Result<Arc<Self>, PlayError> {
        Ok(Arc::clone(identity))
    }

    fn usual_goal(&self, _seats: usize) -> Goal {
        Goal::Score
    }

    fn objective_at(&self, _seats: usize) -> Objective {
        Objective::SOLO_SCORE
    }

    fn size(&self, objective: Objective) -> Result<Size, SolveError> {
        if objective != Objective::SOLO_SCORE {
            return Err(SolveError::Unsolved {
                solved: "Yahtzee is solved for one seat and the goal `score`",
                instead: "the bot `optimal` plays that way at any table, and `dicecup sim` measures how often it wins",
            });
        }
        Ok(Tables::size(self, &Subtotals::new(self, false)))
    }

    fn tables(&self, _problem: Objective, size: Size, effort: &Effort) -> Result<Tables, SolveError> {
        Tables::new(self, Subtotals::new(self, false), size, effort, Path::fastest())
    }

    fn tables_from(
        &self,
        _objective: Objective,
        _state: &State,
        effort: &Effort,
    ) -> Result<Option<Tables>, SolveError> {
        let subtotals = Subtotals::new(self, true);
        let size = Tables::size(self, &subtotals);
        effort.admit(size)?;
        Tables::new(self, subtotals, size, effort, Path::fastest()).map(Some)
    }

    fn endgame(&self, memo: &mut Memo, state: &State) -> Option<(Vec<f64>, Move)> {
        memo.last_round.value(self, state)
    }

    fn worth_at(&self, tables: &Tables, state: &State) -> Option<Worth> {
        (self.move_count(state) == 0).then(|| tables.before_rolling(self, state.card()))
    }

    fn worth(&self, tables: &Tables) -> Worth {
        let Ok(start) = self.start(1, &mut ());
        tables.before_rolling(self, start.card())
    }

    #[inline]
    fn move_value(&self, tables: &Tables, memo: &mut Memo, state: &State, chosen: Move) -> f64 {
        match chosen {
            Move::Score(category) => tables.after_scoring(self, state, category),
            Move::Keep(kept) if kept == state.hand() => {
                let allowed = self.allowed(state.card().open, kept).iter();
                let point = tables.turn.layout.point;
                let merits = allowed.map(|category| point * tables.after_scoring(self, state, category));
                point * merits.fold(f64::NEG_INFINITY, f64::max)
            }
            Move::Keep(kept) => tables.after_keeping(self, memo, state, kept),
        }
    }
}
