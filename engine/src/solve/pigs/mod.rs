//! Pigs: a [`race`] where nobody may hold, and a [`duel`] where two players may.

mod duel;
mod odds;
mod race;

use self::duel::{Duel, Prospect, Scores};
use self::odds::Odds;
use self::race::Race;
use super::{Effort, Goal, Problem, Size, Solvable, SolveError, Value};
use crate::rules::Game;
use crate::rules::pigs::{Move, Pigs, State};

/// The chances of winning.
pub enum Tables {
    /// Each seat's, in a game without moves.
    Race(Vec<f64>),
    /// The mover's, at every pair of scores.
    Duel(Duel),
}

/// The value of rolling at each total of the turn that starts from one pair of scores.
#[derive(Default)]
pub struct Memo {
    scores: Option<Scores>,
    rolls: Vec<f64>,
    prospects: Vec<Prospect>,
}

impl Solvable for Pigs {
    type Tables = Tables;
    type Memo = Memo;

    const USUAL_GOAL: Goal = Goal::Win;

    fn size(&self, problem: Problem) -> Result<Size, SolveError> {
        let (solved, instead) = match (problem.goal, self.settings().hold) {
            (Goal::Win, false) => return Ok(Race::new(&Odds::new(self)).size()),
            (Goal::Win, true) if problem.seats == 2 => return Ok(Duel::size(&Odds::new(self))),
            (Goal::Win, true) => {
                ("Pigs with holding is solved for two seats", "for more, `dicecup sim` measures how other bots do")
            }
            (Goal::Score, _) => ("Pigs is solved for the goal `win`", "`dicecup sim` measures mean scores"),
        };
        Err(SolveError::Unsolved { solved, instead })
    }

    fn tables(&self, problem: Problem, size: Size, effort: &Effort) -> Result<Tables, SolveError> {
        let odds = Odds::new(self);
        if self.settings().hold {
            Duel::new(odds, size, effort).map(Tables::Duel)
        } else {
            Race::new(&odds).win_chances(problem.seats, effort).map(Tables::Race)
        }
    }

    fn value(&self, tables: &Tables) -> Value {
        Value::WinChances(match tables {
            Tables::Race(chances) => chances.clone(),
            Tables::Duel(duel) => {
                let starter = duel.chance(Scores { mover: 0, other: 0 });
                vec![starter, 1.0 - starter]
            }
        })
    }

    fn move_value(&self, tables: &Tables, memo: &mut Memo, state: &State, chosen: Move) -> f64 {
        let duel = match tables {
            Tables::Duel(duel) => duel,
            Tables::Race(chances) => return chances[state.seat()],
        };
        let units = |points: u32| (points / duel.odds.unit) as usize;
        let score_of = |seat: usize| units(self.score(state, seat));
        let scores = Scores { mover: score_of(state.seat()), other: score_of(1 - state.seat()) };
        let total = scores.mover + units(state.turn_points());
        if chosen == Move::Hold {
            return duel.after_banking(total, scores.other);
        }
        if memo.scores.replace(scores) != Some(scores) {
            memo.rolls.resize(duel.odds.target, 0.0);
            let stuck = duel.after_banking(scores.mover, scores.other);
            duel.turn(scores, stuck, &mut memo.prospects, |total, value| memo.rolls[total] = value);
        }
        memo.rolls[total]
    }
}
