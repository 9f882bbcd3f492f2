//! Pigs: a [`race`] where nobody may hold, and a [`duel`] where two players may.

mod duel;
mod odds;
mod race;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use dicecup_rules::game::{Game, PlayError};
use dicecup_rules::solve::turns::{Lineup, worth_between};
use dicecup_rules::solve::{Effort, Goal, Objective, Size, Solution, Solvable, SolveError, Worth};

use self::duel::{Duel, Prospect, Scores};
use self::odds::Odds;
use self::race::Race;
use crate::games::pigs::rules::{Move, Pigs, State};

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

impl Pigs {
    /// Counted down from the target, since a given score need be no multiple of the unit.
    fn units(&self, duel: &Duel, points: i64) -> usize {
        let missing = u32::try_from(i64::from(self.settings().target) - points).unwrap_or(0);
        duel.odds.target - missing.div_ceil(duel.odds.unit) as usize
    }

    fn scores_in_units(&self, duel: &Duel, state: &State) -> Scores {
        let [mover, other] = [state.seat(), 1 - state.seat()].map(|seat| self.units(duel, self.score(state, seat)));
        Scores { mover, other }
    }
}

impl Solvable for Pigs {
    type Identity = Self;
    type Tables = Tables;
    type Memo = Memo;

    fn identity(self: &Arc<Self>) -> Arc<Self> {
        Arc::clone(self)
    }

    fn of_identity(identity: &Arc<Self>) -> Result<Arc<Self>, PlayError> {
        Ok(Arc::clone(identity))
    }

    fn size(&self, objective: Objective) -> Result<Size, SolveError> {
        let (solved, instead) = match (objective.goal, self.settings().hold) {
            (Goal::Win, false) => return Ok(Race::new(&Odds::new(self)).size()),
            (Goal::Win, true) if objective.seats == 2 => return Ok(Duel::size(&Odds::new(self))),
            (Goal::Win, true) => {
                ("Pigs with holding is solved for two seats", "for more, `dicecup sim` measures how other bots do")
            }
            (Goal::Score, _) => ("Pigs is solved for the goal `win`", "`dicecup sim` measures mean scores"),
        };
        Err(SolveError::Unsolved { solved, instead })
    }

    fn tables(&self, objective: Objective, size: Size, effort: &Effort) -> Result<Tables, SolveError> {
        let odds = Odds::new(self);
        if self.settings().hold {
            Duel::new(odds, size, effort).map(Tables::Duel)
        } else {
            Race::new(&odds).win_chances(objective.seats, effort).map(Tables::Race)
        }
    }

    fn worth(&self, tables: &Tables) -> Worth {
        Worth::WinChances(match tables {
            Tables::Race(chances) => chances.clone(),
            Tables::Duel(duel) => {
                let starter = duel.chance(Scores { mover: 0, other: 0 });
                vec![starter, 1.0 - starter]
            }
        })
    }

    fn tables_from(&self, objective: Objective, state: &State, effort: &Effort) -> Result<Option<Tables>, SolveError> {
        if self.settings().hold {
            return Ok(None);
        }
        match worth_between(self, objective, Some(state), &mut [], effort)? {
            Worth::WinChances(chances) => Ok(Some(Tables::Race(chances))),
            Worth::ExpectedScore(_) => Err(SolveError::SCORE_OF_MANY),
        }
    }

    fn serves(&self, tables: &Tables, _state: &State) -> bool {
        matches!(tables, Tables::Duel(_))
    }

    fn worth_at(&self, tables: &Tables, state: &State) -> Option<Worth> {
        let Tables::Duel(duel) = tables else { return Some(self.worth(tables)) };
        let chance = duel.chance(self.scores_in_units(duel, state));
        (self.move_count(state) == 0).then(|| Worth::of_seat(state.seat(), chance, self.objective_at(2)))
    }

    fn worth_between(
        &self,
        objective: Objective,
        from: Option<&State>,
        lineup: &mut Lineup<Self>,
        effort: &Effort,
    ) -> Result<Worth, SolveError> {
        if !self.settings().hold && from.is_none() {
            return Ok(Solution::new(self, objective, effort)?.worth());
        }
        worth_between(self, objective, from, lineup, effort)
    }

    fn move_value(&self, tables: &Tables, memo: &mut Memo, state: &State, chosen: Move) -> f64 {
        let duel = match tables {
            Tables::Duel(duel) => duel,
            Tables::Race(chances) => return chances[state.seat()],
        };
        let scores = self.scores_in_units(duel, state);
        let total = self.units(duel, self.score(state, state.seat()) + i64::from(state.turn_points()));
        // Holding wins here, so the tables are the same whether or not the target must be banked.
        if total >= duel.odds.target {
            return if chosen == Move::Hold { 1.0 } else { duel.after_needless_roll(scores) };
        }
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
