//! Tiles, by backward induction: a cover leads to a smaller board, and a miss to a later turn.

mod apart;
mod board;
mod leads;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use dicecup_rules::game::{Game, PlayError};
use dicecup_rules::solve::turns::{Lineup, worth_between};
use dicecup_rules::solve::{Effort, Goal, Objective, Size, Solvable, SolveError, Worth};

use self::apart::Apart;
use self::board::Board;
use self::leads::Leads;
use crate::games::tiles::rules::{BoardKind, Move, State, TileSet, Tiles};

/// The objectives that are solved on one board.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Aim {
    /// A lone player's chance to clear a board.
    Clear,
    /// A lone player's points to come.
    Points,
    /// The mover's chance to beat one other player on the same board.
    Duel,
}

impl Aim {
    fn of(objective: Objective) -> Result<Self, SolveError> {
        let instead = match (objective.seats, objective.goal) {
            (1, Goal::Win) => return Ok(Self::Clear),
            (1, Goal::Score) => return Ok(Self::Points),
            (2, Goal::Win) => return Ok(Self::Duel),
            (2, Goal::Score) => "ask for the goal `win`, or measure scores with `dicecup sim`",
            _ => "for three or more, `dicecup sim` measures how other bots do",
        };
        let solved = "Tiles is solved for one seat, and for two with the goal `win`";
        Err(SolveError::Unsolved { solved, instead })
    }
}

/// A player about to pick dice.
#[derive(Debug, Clone, Copy)]
struct TurnState {
    /// Turns of all players so far.
    turn: usize,
    open: TileSet,
    lead: i32,
}

/// The value of every position to the player about to pick dice.
pub struct Tables {
    aim: Aim,
    turns: usize,
    boards: Vec<Board>,
    leads: Leads,
    values: Vec<f64>,
}

impl Tables {
    fn index(&self, at: TurnState) -> Option<usize> {
        Some(at.turn * self.leads.count() + self.leads.index(at.open, at.lead)?)
    }

    /// The value of a position, also of one in which the game is over or decided.
    fn at(&self, at: TurnState) -> f64 {
        match (self.index(at), self.aim) {
            (Some(index), _) if at.turn < self.turns && !at.open.is_empty() => self.values[index],
            (_, Aim::Clear) => at.open.is_empty().into(),
            (_, Aim::Points) => 0.0,
            (_, Aim::Duel) => f64::from(at.lead.signum() + 1) / 2.0,
        }
    }

    fn after_cover(&self, game: &Tiles, from: TurnState, cover: TileSet) -> f64 {
        let (open, points) = (from.open.without(cover), game.points(cover));
        match self.aim {
            Aim::Clear => self.at(TurnState { open, ..from }),
            Aim::Points => f64::from(points) + self.at(TurnState { open, ..from }),
            Aim::Duel => self.at(TurnState { open, lead: from.lead + points as i32, ..from }),
        }
    }

    fn after_miss(&self, game: &Tiles, from: TurnState) -> f64 {
        let open = if game.settings().board == BoardKind::Fresh { game.full_board() } else { from.open };
        let next = self.at(TurnState { turn: from.turn + 1, open, lead: -from.lead });
        if self.aim == Aim::Duel { 1.0 - next } else { next }
    }

    /// The value of each number of dice that may be rolled.
    fn throw_values<'a>(
        &'a self,
        game: &Tiles,
        from: TurnState,
        after_covers: &'a mut Vec<f64>,
    ) -> impl Iterator<Item = f64> + use<'a> {
        let board = &self.boards[from.open.index()];
        after_covers.clear();
        after_covers.extend(board.covers.iter().map(|&cover| self.after_cover(game, from, cover)));
        board.throw_values(after_covers, self.after_miss(game, from))
    }

    fn position(&self, game: &Tiles, state: &State) -> TurnState {
        let (seat, open, round) = (state.seat(), state.open(), game.round(state) as usize - 1);
        if self.aim == Aim::Duel {
            let lead = game.score(state, seat) as i32 - game.score(state, 1 - seat) as i32;
            TurnState { turn: 2 * round + usize::from(seat != game.starter(state)), open, lead }
        } else {
            TurnState { turn: round, open, lead: 0 }
        }
    }
}

/// The tables of either solver.
pub enum Solved {
    OneBoard(Tables),
    Apart(Apart),
}

impl Solved {
    /// The tables without their values, for the whole game or else for a given position.
    fn outline(game: &Tiles, objective: Objective, given: Option<&State>) -> Result<Self, SolveError> {
        if objective == (Objective { seats: 2, goal: Goal::Win }) && game.settings().board != BoardKind::Shared {
            return Ok(Self::Apart(Apart::outline(game, given)));
        }
        let aim = Aim::of(objective)?;
        let head_start = |state: &State| {
            (game.score(state, 0) - game.score(state, 1)) as i32
                - game.points(game.full_board().without(state.open())) as i32
        };
        let leads = if aim == Aim::Duel { Leads::duel(game, given.map_or(0, head_start)) } else { Leads::solo(game) };
        let turns = game.settings().rounds as usize * objective.seats;
        Ok(Self::OneBoard(Tables { aim, turns, boards: Board::all(game), leads, values: Vec::new() }))
    }

    fn size(&self) -> Size {
        let Tables { turns, boards, leads, .. } = match self {
            Self::OneBoard(tables) => tables,
            Self::Apart(apart) => return apart.size(),
        };
        let steps = boards
            .iter()
            .enumerate()
            .map(|(open, board)| board.steps() * (leads.of(TileSet::at(open)).len() * turns) as f64);
        let positions = *turns as u64 * leads.count() as u64;
        Size { positions, bytes: positions * size_of::<f64>() as u64, steps: steps.sum() }
    }

    fn filled(self, game: &Tiles, size: Size, effort: &Effort) -> Result<Self, SolveError> {
        let mut tables = match self {
            Self::OneBoard(tables) => tables,
            Self::Apart(apart) => return apart.solved(game, size, effort).map(Self::Apart),
        };
        tables.values = size.table(size.positions as usize, 0.0)?;
        let mut after_covers = Vec::new();
        for turn in (0..tables.turns).rev() {
            let mut index = turn * tables.leads.count();
            for open in (0..tables.boards.len()).map(TileSet::at) {
                for &lead in tables.leads.of(open) {
                    let throws = tables.throw_values(game, TurnState { turn, open, lead }, &mut after_covers);
                    tables.values[index] = throws.fold(0.0, f64::max);
                    index += 1;
                }
            }
            (effort.progress)(1.0 - turn as f64 / tables.turns as f64);
        }
        Ok(Self::OneBoard(tables))
    }
}

impl Solvable for Tiles {
    type Identity = Self;
    type Tables = Solved;
    type Memo = Vec<f64>;

    fn identity(self: &Arc<Self>) -> Arc<Self> {
        Arc::clone(self)
    }

    fn of_identity(identity: &Arc<Self>) -> Result<Arc<Self>, PlayError> {
        Ok(Arc::clone(identity))
    }

    fn objective_at(&self, seats: usize) -> Objective {
        let apart = seats > 1 && self.settings().board != BoardKind::Shared;
        if apart { Objective::SOLO_SCORE } else { Objective { seats, goal: Goal::Win } }
    }

    fn size(&self, objective: Objective) -> Result<Size, SolveError> {
        Ok(Solved::outline(self, objective, None)?.size())
    }

    fn tables(&self, objective: Objective, size: Size, effort: &Effort) -> Result<Solved, SolveError> {
        Solved::outline(self, objective, None)?.filled(self, size, effort)
    }

    fn tables_from(&self, objective: Objective, state: &State, effort: &Effort) -> Result<Option<Solved>, SolveError> {
        let outline = Solved::outline(self, objective, Some(state))?;
        let size = outline.size();
        effort.admit(size)?;
        outline.filled(self, size, effort).map(Some)
    }

    fn worth(&self, solved: &Solved) -> Worth {
        let (start, aim) = match solved {
            Solved::OneBoard(tables) => {
                (tables.at(TurnState { turn: 0, open: self.full_board(), lead: 0 }), tables.aim)
            }
            Solved::Apart(apart) => (apart.start(self), Aim::Duel),
        };
        let chance = start.min(1.0);
        match aim {
            Aim::Clear => Worth::WinChances(vec![chance]),
            Aim::Points => Worth::ExpectedScore(start),
            Aim::Duel => Worth::WinChances(vec![chance, 1.0 - chance]),
        }
    }

    fn worth_between(
        &self,
        objective: Objective,
        from: Option<&State>,
        lineup: &mut Lineup<Self>,
        effort: &Effort,
    ) -> Result<Worth, SolveError> {
        worth_between(self, objective, from, lineup, effort)
    }

    fn move_value(&self, solved: &Solved, memo: &mut Vec<f64>, state: &State, chosen: Move) -> f64 {
        let tables = match solved {
            Solved::OneBoard(tables) => tables,
            Solved::Apart(apart) => return apart.move_value(self, state, chosen),
        };
        let from = tables.position(self, state);
        let value = match chosen {
            Move::Cover(cover) => tables.after_cover(self, from, cover),
            Move::Roll(dice) => {
                let place = self.dice_counts(from.open).partition_point(|&fewer| fewer < dice);
                tables.throw_values(self, from, memo).nth(place).unwrap_or_default()
            }
        };
        if tables.aim == Aim::Points { value + self.score(state, state.seat()) as f64 } else { value }
    }
}
