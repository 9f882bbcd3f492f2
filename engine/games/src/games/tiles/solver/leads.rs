//! Numbers the positions of one turn: by board, then by the mover's lead over the other player.

use crate::games::tiles::rules::{TileSet, Tiles};

pub struct Leads {
    /// By board, where its leads begin; one more marks the end.
    starts: Vec<usize>,
    leads: Vec<i32>,
}

impl Leads {
    /// For a lone player, whose lead is always 0.
    pub fn solo(game: &Tiles) -> Self {
        let boards = game.full_board().index() + 1;
        Self { starts: (0..=boards).collect(), leads: vec![0; boards] }
    }

    /// For two players: every way to split the covered tiles that the open ones can still undo.
    /// One of the two may have a head start.
    pub fn duel(game: &Tiles, head_start: i32) -> Self {
        let full = game.full_board().index();
        let mut by_covered = vec![if head_start == 0 { vec![0] } else { vec![-head_start.abs(), head_start.abs()] }];
        for covered in 1..=full {
            let rest = covered & (covered - 1);
            let points = game.points(TileSet::at(covered ^ rest)) as i32;
            let mut leads: Vec<i32> = by_covered[rest].iter().flat_map(|lead| [lead - points, lead + points]).collect();
            leads.sort_unstable();
            leads.dedup();
            by_covered.push(leads);
        }
        let mut all = Self { starts: vec![0], leads: Vec::new() };
        for open in 0..=full {
            let at_stake = game.points(TileSet::at(open));
            all.leads.extend(by_covered[full ^ open].iter().filter(|lead| lead.unsigned_abs() <= at_stake));
            all.starts.push(all.leads.len());
        }
        all
    }

    /// How many positions a turn has.
    pub fn count(&self) -> usize {
        self.leads.len()
    }

    /// The leads of a board, ascending.
    pub fn of(&self, open: TileSet) -> &[i32] {
        &self.leads[self.starts[open.index()]..self.starts[open.index() + 1]]
    }

    /// The number of a position, unless the lead has decided the game.
    pub fn index(&self, open: TileSet, lead: i32) -> Option<usize> {
        Some(self.starts[open.index()] + self.of(open).binary_search(&lead).ok()?)
    }
}
