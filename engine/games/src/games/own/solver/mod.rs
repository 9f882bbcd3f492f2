//! Own games for the solver of turns.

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

use self::model::{Kept, OwnModel};
use self::numbering::Numbering;
use super::rules::{OwnGame, SharedRules};
use super::state::State;

/// A solve with less work, of about a tenth of a second, is not kept between runs.
const STEPS_WORTH_KEEPING: f64 = 1e8;

/// A solved own game.
#[derive(Serialize, Deserialize)]
pub struct Tables {
    objective: Objective,
    kept: Kept,
    table: SolvedGame<Datum>,
}

#[derive(Default)]
pub struct Memo {
    numbering: Numbering,
    advice: Advice<Datum>,
    /// By option of the question that was looked at, for the player whose turn it is.
    options: Vec<Value>,
}

impl OwnGame {
    fn solved(
        &self,
        objective: Objective,
        from: Option<&State>,
        lineup: &mut Lineup<Self>,
        effort: &Effort,
    ) -> Result<Tables, SolveError> {
        let mut numbering = Numbering::default();
        let mut model =
            OwnModel::new(self, &mut numbering, objective, Kept::least(self, objective, !lineup.is_empty()));
        model.origin = from;
        let table = with_large_stack(|| SolvedGame::new(&mut model, objective, lineup, effort))?;
        Ok(Tables { objective, kept: model.kept, table })
    }

    /// By seat, where the tables were made from this position.
    fn worth_by_seat(&self, tables: &Tables, from: Option<&State>) -> Worth {
        match tables.table.worth(tables.objective, self.ranking()) {
            // Between two, the tables speak of the player whose turn it is.
            Worth::WinChances(chances) if chances.len() == 2 => {
                Worth::of_seat(from.map_or(0, State::mover), chances[0], tables.objective)
            }
            worth => worth,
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
        Ok(Size { positions: 0, bytes: 0, steps: 0.0 })
    }

    fn tables(&self, objective: Objective, _size: Size, effort: &Effort) -> Result<Tables, SolveError> {
        self.solved(objective, None, &mut [], effort)
    }

    fn explored_bytes(tables: &Tables) -> u64 {
        tables.table.bytes() as u64
    }

    fn tables_from(&self, objective: Objective, state: &State, effort: &Effort) -> Result<Option<Tables>, SolveError> {
        self.solved(objective, Some(state), &mut [], effort).map(Some)
    }

    fn serves(&self, tables: &Tables, state: &State) -> bool {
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
        let mut model = OwnModel::new(self, &mut memo.numbering, tables.objective, tables.kept);
        let (point, slots) = model.locate(state)?;
        let mut turn_start = slots.clone();
        self.blueprint().layout.reset_turn(&mut turn_start);
        memo.options = memo.advice.options((&mut model, &tables.table), (point, &slots), &turn_start)?;
        Ok(())
    }

    fn move_value(&self, tables: &Tables, memo: &mut Memo, state: &State, chosen: usize) -> f64 {
        let Value { worth, .. } = memo.options[chosen].flipped(self.seat_to_move(state) != state.mover());
        if tables.objective.goal == Goal::Win {
            worth.clamp(0.0, 1.0)
        } else {
            Goal::Score.merit(self.ranking(), worth) + 0.0
        }
    }

    fn move_length(&self, memo: &Memo, chosen: usize) -> f64 {
        memo.options[chosen].length
    }

    fn plays_by_round(&self, tables: &Tables) -> bool {
        tables.kept.round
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
        (tables.table.steps > STEPS_WORTH_KEEPING).then(|| postcard::to_stdvec(tables).ok())?
    }

    fn unpack(bytes: &[u8]) -> Option<Tables> {
        postcard::from_bytes(bytes).ok()
    }
}
