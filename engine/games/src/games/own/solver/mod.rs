//! Own games for the solver of turns, or for that of secrets.

mod model;
mod numbering;
mod outcomes;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use dicecup_rules::game::{Datum, Game, PlayError};
use dicecup_rules::solve::turns::{Advice, Lineup, SolvedGame, Value};
use dicecup_rules::solve::{Effort, Goal, Objective, Size, Solvable, SolveError, Worth};
use dicecup_script::with_large_stack;

pub(super) use self::outcomes::{Outcomes, outcomes};

use self::model::{Kept, OwnModel};
use self::numbering::Numbering;
use super::equilibrium::{Equilibrium, Place, check_table};
use super::rules::{OwnGame, SharedRules};
use super::state::State;

/// A solve with less work, of about a tenth of a second, is not kept between runs.
const STEPS_WORTH_KEEPING: f64 = 1e8;

/// What is added to the worth of a game that nobody wins, to find how likely that is.
const TILT: f64 = 1e-6;

/// A solved own game.
#[derive(Serialize, Deserialize)]
pub enum Tables {
    Open(OpenTables),
    Secret(Equilibrium),
}

/// One without secrets.
#[derive(Serialize, Deserialize)]
pub struct OpenTables {
    objective: Objective,
    kept: Kept,
    table: SolvedGame<Datum>,
    /// The chance that neither of two sides wins, which the table counts as half a win for each.
    nobody: f64,
}

#[derive(Default)]
pub struct Memo {
    numbering: Numbering,
    advice: Advice<Datum>,
    /// By option of the question that was looked at, for the player whose turn it is.
    options: Vec<Value>,
    place: Place,
}

impl OwnGame {
    fn solved(
        &self,
        objective: Objective,
        from: Option<&State>,
        lineup: &mut Lineup<Self>,
        effort: &Effort,
    ) -> Result<Tables, SolveError> {
        if self.has_secrets() {
            return Equilibrium::new(self, objective, lineup, effort).map(Tables::Secret);
        }
        let has_bots = !lineup.is_empty();
        let by_sides = Objective { seats: self.sides(objective.seats), ..objective };
        let mut solve = |kept: Kept, tilt: f64| {
            let mut numbering = Numbering::default();
            let mut model = OwnModel::new(self, &mut numbering, objective, kept);
            (model.origin, model.tilt) = (from, tilt);
            let table = with_large_stack(|| SolvedGame::new(&mut model, by_sides, lineup, effort))?;
            Ok::<_, SolveError>((table, model.kept, model.has_met_nobody.get()))
        };
        let (table, kept, has_met_nobody) = solve(Kept::least(self, objective, has_bots), 0.0)?;
        let mut tables = OpenTables { objective, kept, table, nobody: 0.0 };
        if has_met_nobody {
            // The value moves with the worth of such an end by just its chance.
            let first = |table: &SolvedGame<Datum>| self.chances(table, by_sides)[from.map_or(0, State::mover) % 2];
            let tilted = solve(kept.with_seat(), TILT)?.0;
            tables.nobody = ((first(&tilted) - first(&tables.table)) / TILT).clamp(0.0, 1.0);
        }
        Ok(Tables::Open(tables))
    }

    /// How many values a position has at a table: one or two for as many teams of one size, and else one for each seat.
    fn sides(&self, seats: usize) -> usize {
        self.teams().filter(|&teams| teams <= 2 && seats.is_multiple_of(teams)).unwrap_or(seats)
    }

    /// By side. Of two, the first is that of the player whose turn it is.
    fn chances(&self, table: &SolvedGame<Datum>, by_sides: Objective) -> Vec<f64> {
        match table.worth(by_sides, self.ranking()) {
            Worth::WinChances(chances) => chances,
            Worth::ExpectedScore(score) => vec![score],
        }
    }

    /// By seat, where the tables were made from this position.
    fn worth_by_seat(&self, tables: &Tables, from: Option<&State>) -> Worth {
        let OpenTables { objective, table, nobody, .. } = match tables {
            Tables::Open(open) => open,
            Tables::Secret(equilibrium) => return equilibrium.worth(self),
        };
        let sides = self.sides(objective.seats);
        let (chances, first) = (
            self.chances(table, Objective { seats: sides, ..*objective }),
            from.filter(|_| sides == 2).map_or(0, State::mover),
        );
        match objective.goal {
            Goal::Score => Worth::ExpectedScore(chances[0]),
            Goal::Win => Worth::WinChances(
                (0..objective.seats).map(|seat| (chances[(seat + first) % sides] - nobody / 2.0).max(0.0)).collect(),
            ),
        }
    }
}

impl Solvable for OwnGame {
    type Identity = SharedRules;
    type Tables = Tables;
    type Memo = Memo;

    fn identity(self: &Arc<Self>) -> Arc<SharedRules> {
        Arc::clone(&self.rules)
    }

    fn of_identity(rules: &Arc<SharedRules>) -> Result<Arc<Self>, PlayError> {
        Self::on_this_thread(rules).map_err(|error| PlayError::Script(Arc::new(error)))
    }

    fn usual_goal(&self, seats: usize) -> Goal {
        if seats == 1 && !self.blueprint().names_winners { Goal::Score } else { Goal::Win }
    }

    /// The limits are applied while the game is explored.
    fn size(&self, objective: Objective) -> Result<Size, SolveError> {
        if objective.goal == Goal::Score && objective.seats > 1 {
            return Err(SolveError::SCORE_OF_MANY);
        }
        if self.has_secrets() {
            check_table(self, objective.seats)?;
        }
        Ok(Size { positions: 0, bytes: 0, steps: 0.0 })
    }

    fn tables(&self, objective: Objective, _size: Size, effort: &Effort) -> Result<Tables, SolveError> {
        self.solved(objective, None, &mut [], effort)
    }

    fn explored_bytes(tables: &Tables) -> u64 {
        (match tables {
            Tables::Open(open) => open.table.bytes(),
            Tables::Secret(equilibrium) => equilibrium.bytes(),
        }) as u64
    }

    fn tables_from(&self, objective: Objective, state: &State, effort: &Effort) -> Result<Option<Tables>, SolveError> {
        self.solved(objective, Some(state), &mut [], effort).map(Some)
    }

    fn serves(&self, tables: &Tables, state: &State) -> bool {
        let Tables::Open(tables) = tables else { return true };
        let mut numbering = Numbering::default();
        let mut model = OwnModel::new(self, &mut numbering, tables.objective, tables.kept);
        model.locate(state).is_ok_and(|(point, slots)| {
            with_large_stack(|| Advice::is_within(&mut model, &tables.table, (point, &slots)))
        })
    }

    fn worth_at(&self, tables: &Tables, state: &State) -> Option<Worth> {
        Some(self.worth_by_seat(tables, Some(state)))
    }

    fn worth(&self, tables: &Tables) -> Worth {
        self.worth_by_seat(tables, None)
    }

    fn look_at(&self, tables: &Tables, memo: &mut Memo, state: &State) -> Result<(), SolveError> {
        let tables = match tables {
            Tables::Open(open) => open,
            Tables::Secret(equilibrium) => return equilibrium.look_at(self, state, &mut memo.place),
        };
        let mut model = OwnModel::new(self, &mut memo.numbering, tables.objective, tables.kept);
        let (point, slots) = model.locate(state)?;
        let mut turn_start = slots.clone();
        self.blueprint().layout.reset_turn(&mut turn_start);
        memo.options = memo.advice.options((&mut model, &tables.table), (point, &slots), &turn_start)?;
        Ok(())
    }

    fn move_value(&self, tables: &Tables, memo: &mut Memo, state: &State, chosen: usize) -> f64 {
        let (seat, seats) = (self.seat_to_move(state), state.seats());
        let (worth, goal) = match tables {
            Tables::Open(open) => {
                let is_against = !(seat + state.mover()).is_multiple_of(self.sides(seats).min(2));
                (memo.options[chosen].flipped(is_against).worth, open.objective.goal)
            }
            Tables::Secret(equilibrium) => {
                let worth = equilibrium.value(&mut memo.place, chosen);
                (if seat == 0 { worth } else { 1.0 - worth }, equilibrium.objective.goal)
            }
        };
        if goal == Goal::Win { worth.clamp(0.0, 1.0) } else { Goal::Score.merit(self.ranking(), worth) + 0.0 }
    }

    fn mix<'a>(&self, tables: &'a Tables, memo: &Memo) -> Option<&'a [f64]> {
        if let Tables::Secret(equilibrium) = tables { Some(equilibrium.mix(&memo.place)) } else { None }
    }

    fn bound(tables: &Tables) -> f64 {
        if let Tables::Secret(equilibrium) = tables { equilibrium.bound } else { 0.0 }
    }

    fn move_length(&self, memo: &Memo, chosen: usize) -> f64 {
        memo.options.get(chosen).map_or(0.0, |option| option.length)
    }

    fn plays_by_round(&self, tables: &Tables) -> bool {
        matches!(tables, Tables::Open(open) if open.kept.round)
    }

    fn worth_between(
        &self,
        objective: Objective,
        from: Option<&State>,
        lineup: &mut Lineup<Self>,
        effort: &Effort,
    ) -> Result<Worth, SolveError> {
        Ok(self.worth_by_seat(&self.solved(objective, from, lineup, effort)?, from))
    }

    fn cache_key(&self) -> Option<String> {
        Some(format!("{:?}\n{}", self.blueprint(), self.rules.request.source.text()))
    }

    fn pack(tables: &Tables) -> Option<Vec<u8>> {
        let steps = match tables {
            Tables::Open(open) => open.table.steps,
            Tables::Secret(equilibrium) => equilibrium.steps,
        };
        (steps > STEPS_WORTH_KEEPING).then(|| postcard::to_stdvec(tables).ok())?
    }

    fn unpack(bytes: &[u8]) -> Option<Tables> {
        postcard::from_bytes(bytes).ok()
    }
}
