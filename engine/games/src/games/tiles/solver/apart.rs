//! Two players on boards of their own, or on fresh ones, playing for the win.

use dicecup_rules::game::Game;
use dicecup_rules::solve::{Effort, Size, SolveError};

use super::board::Board;
use crate::games::tiles::rules::{BoardKind, Move, State, TileSet, Tiles};

/// What a turn is played against.
#[derive(Clone, Copy)]
enum Rival {
    /// The other player's own board.
    Board(TileSet),
    /// On fresh boards: the mover's lead before the turn, and whether the other has just cleared one.
    Lead(i64, bool),
}

/// The mover's chance to win before picking dice, by turn, rival and board.
pub struct Apart {
    boards: Vec<Board>,
    turns: usize,
    is_fresh: bool,
    /// The points of a whole board.
    total: i64,
    /// On own boards, the starter's lead beyond what the boards show. On fresh ones, a lead that may be larger
    /// than play can give by this much.
    head_start: i64,
    values: Vec<Vec<f64>>,
}

fn share_of_win(lead: i64) -> f64 {
    (lead.signum() + 1) as f64 / 2.0
}

impl Apart {
    /// The tables without their values, for the whole game or else for a given position.
    pub fn outline(game: &Tiles, given: Option<&State>) -> Self {
        let (turns, is_fresh) = (2 * game.settings().rounds as usize, game.settings().board == BoardKind::Fresh);
        let total = i64::from(game.points(game.full_board()));
        let head_start = given.map_or(0, |state| {
            let board = |seat: usize| if seat == state.seat() { state.open() } else { state.board_of(seat) };
            let standing = |seat: usize| game.score(state, seat) + i64::from(game.points(board(seat)));
            let lead = standing(game.starter(state)) - standing(1 - game.starter(state));
            if is_fresh { lead.abs() + 2 * total } else { lead }
        });
        Self { boards: Board::all(game), turns, is_fresh, total, head_start, values: Vec::new() }
    }

    pub fn size(&self) -> Size {
        let rivals: u64 = (0..self.turns).map(|turn| self.rivals(turn) as u64).sum();
        let positions = rivals * self.boards.len() as u64;
        let steps = rivals as f64 * self.boards.iter().map(Board::steps).sum::<f64>();
        Size { positions, bytes: positions * size_of::<f64>() as u64, steps }
    }

    pub fn solved(mut self, game: &Tiles, size: Size, effort: &Effort) -> Result<Self, SolveError> {
        self.values = vec![Vec::new(); self.turns];
        for turn in (0..self.turns).rev() {
            let mut values = size.table(self.rivals(turn) * self.boards.len(), 0.0)?;
            effort.share(values.chunks_mut(self.boards.len()).enumerate(), |(number, values)| {
                let (rival, mut after_covers) = (self.rival(turn, number), Vec::new());
                values[0] = self.after_turn(game, turn, rival, TileSet::at(0));
                for (at, board) in self.boards.iter().enumerate().skip(1) {
                    let open = TileSet::at(at);
                    after_covers.clear();
                    after_covers.extend(board.covers.iter().map(|&cover| values[open.without(cover).index()]));
                    values[at] =
                        board.throw_values(&after_covers, self.after_turn(game, turn, rival, open)).fold(0.0, f64::max);
                }
            });
            self.values[turn] = values;
            (effort.progress)(1.0 - turn as f64 / self.turns as f64);
        }
        Ok(self)
    }

    /// The largest lead before a turn that can be reached and can still be lost.
    fn reach(&self, turn: usize) -> i64 {
        (self.total * turn.div_ceil(2) as i64 + self.head_start).min(self.total * (self.turns / 2 - turn / 2) as i64)
    }

    fn rivals(&self, turn: usize) -> usize {
        if self.is_fresh { 2 * (2 * self.reach(turn) as usize + 1) } else { self.boards.len() }
    }

    fn rival(&self, turn: usize, number: usize) -> Rival {
        if self.is_fresh {
            Rival::Lead(number as i64 / 2 - self.reach(turn), number % 2 == 1)
        } else {
            Rival::Board(TileSet::at(number))
        }
    }

    fn at(&self, turn: usize, rival: Rival, open: TileSet) -> f64 {
        let number = match rival {
            Rival::Board(other) => other.index(),
            Rival::Lead(lead, _) if lead.abs() > self.reach(turn) => return share_of_win(lead),
            Rival::Lead(lead, has_cleared) => 2 * (lead + self.reach(turn)) as usize + usize::from(has_cleared),
        };
        self.values[turn][number * self.boards.len() + open.index()]
    }

    /// The value of a turn that ends on this board.
    fn after_turn(&self, game: &Tiles, turn: usize, rival: Rival, open: TileSet) -> f64 {
        let left = i64::from(game.points(open));
        let (lead, has_cleared) = match rival {
            Rival::Board(other) => {
                let head_start = if turn % 2 == 1 { -self.head_start } else { self.head_start };
                (i64::from(game.points(other)) - left + head_start, other.is_empty())
            }
            Rival::Lead(lead, has_cleared) => (lead + self.total - left, has_cleared),
        };
        if turn % 2 == 1 && (has_cleared || open.is_empty() || turn + 1 == self.turns) {
            return share_of_win(lead);
        }
        1.0 - match rival {
            Rival::Board(other) => self.at(turn + 1, Rival::Board(open), other),
            Rival::Lead(..) => self.at(turn + 1, Rival::Lead(-lead, open.is_empty()), game.full_board()),
        }
    }

    /// The starter's chance.
    pub fn start(&self, game: &Tiles) -> f64 {
        let full = game.full_board();
        self.at(0, if self.is_fresh { Rival::Lead(0, false) } else { Rival::Board(full) }, full)
    }

    pub fn move_value(&self, game: &Tiles, state: &State, chosen: Move) -> f64 {
        let (seat, open) = (state.seat(), state.open());
        let turn = 2 * (game.round(state) as usize - 1) + usize::from(seat != game.starter(state));
        let lead = game.score(state, seat) - game.score(state, 1 - seat) - self.total + i64::from(game.points(open));
        let rival =
            if self.is_fresh { Rival::Lead(lead, state.is_cleared()) } else { Rival::Board(state.board_of(1 - seat)) };
        let after = |cover: TileSet| self.at(turn, rival, open.without(cover));
        match chosen {
            Move::Cover(cover) => after(cover),
            Move::Roll(dice) => {
                let board = &self.boards[open.index()];
                let after_covers: Vec<f64> = board.covers.iter().copied().map(after).collect();
                let place = game.dice_counts(open).partition_point(|&fewer| fewer < dice);
                board
                    .throw_values(&after_covers, self.after_turn(game, turn, rival, open))
                    .nth(place)
                    .unwrap_or_default()
            }
        }
    }
}
