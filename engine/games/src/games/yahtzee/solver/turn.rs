//! The value of a whole turn, from the values of the positions that it can lead to.

use dicecup_rules::game::Multiset;

use super::lanes::{Kernel, LANES, Lanes, Path, Vectors};
use super::layout::{CardState, Layout};
use super::rolling::Rolling;
use super::scoring::{Run, Scoring, Workings};
use crate::games::yahtzee::rules::Yahtzee;

/// Steps of [`dicecup_rules::solve::Size`] for one position to read one cell.
const STEPS_PER_READ: f64 = 0.065;

/// Everything about a game that is the same in each turn.
pub struct Turn {
    pub layout: Layout,
    rolling: Rolling,
    scoring: Scoring,
    path: Path,
}

/// The memory that a turn is worked out in.
#[derive(Default)]
pub struct Scratch {
    table: Vec<Lanes>,
    workings: Workings,
}

impl Turn {
    pub fn new(game: &Yahtzee, layout: Layout, path: Path) -> Self {
        let rolling = Rolling::new(game);
        Self { scoring: Scoring::new(game, &layout, &rolling), layout, rolling, path }
    }

    /// The work for one position.
    pub fn steps(game: &Yahtzee) -> f64 {
        let settings = game.settings();
        let hands = game.handfuls().range(settings.dice as usize);
        let per_roll = 2 * hands.start * settings.sides as usize + hands.end;
        let scoring = (hands.len() + 50) * game.categories().len();
        (per_roll * (settings.rolls as usize - 1) + scoring) as f64 * STEPS_PER_READ
    }

    /// Works out the values of the positions from index `first`, which lie in one layer.
    pub fn fill(&self, game: &Yahtzee, known: &[f64], first: usize, values: &mut [f64]) {
        let mut scratch = Scratch::default();
        let mut rows = self.layout.rows_from(first);
        let mut pending = rows.next();
        let mut runs = Vec::with_capacity(LANES);
        for values in values.chunks_mut(LANES) {
            runs.clear();
            let mut lane = 0;
            while lane < values.len()
                && let Some((row, columns)) = &mut pending
            {
                let end = columns.end.min(columns.start + values.len() - lane);
                runs.push(Run { row: *row, columns: columns.start..end, first_lane: lane });
                lane += end - std::mem::replace(&mut columns.start, end);
                if end == columns.end {
                    pending = rows.next();
                }
            }
            let wanted = Wanted::Values(values);
            self.path.run(Pass { turn: self, game, known, runs: &runs, scratch: &mut scratch, wanted });
        }
    }

    /// Works out the points to come after every keep in the turn that starts from a position.
    pub fn value_keeps(
        &self,
        game: &Yahtzee,
        known: &[f64],
        from: CardState,
        scratch: &mut Scratch,
        keeps: &mut Vec<f64>,
    ) {
        let column = self.layout.column(from);
        let runs = [Run { row: from.row, columns: column..column + 1, first_lane: 0 }];
        keeps.clear();
        self.path.run(Pass { turn: self, game, known, runs: &runs, scratch, wanted: Wanted::Keeps(keeps) });
    }

    /// Where [`Turn::value_keeps`] puts a keep that is made with this many rolls left.
    #[inline]
    pub fn keep_index(&self, rolls_left: u32, kept: Multiset) -> usize {
        (rolls_left as usize - 1) * self.rolling.hands.start + self.rolling.cell(kept)
    }
}

enum Wanted<'a> {
    /// The value of each lane's position.
    Values(&'a mut [f64]),
    /// The first lane's keeps, from the last roll back.
    Keeps(&'a mut Vec<f64>),
}

/// One turn of up to eight positions.
struct Pass<'a> {
    turn: &'a Turn,
    game: &'a Yahtzee,
    known: &'a [f64],
    runs: &'a [Run],
    scratch: &'a mut Scratch,
    wanted: Wanted<'a>,
}

impl Kernel for Pass<'_> {
    #[inline(always)]
    fn run(mut self, vectors: impl Vectors) {
        let Turn { layout, rolling, scoring, .. } = self.turn;
        let Scratch { table, workings } = self.scratch;
        table.resize(rolling.hands.end, Lanes::NEVER);
        let open = scoring.look_ahead(self.game, layout, self.known, self.runs, workings);
        scoring.value_hands(vectors, open, workings, table);
        for run in self.runs {
            scoring.value_yahtzees(vectors, self.game, run, workings, table);
        }
        let rolls = self.game.settings().rolls;
        for roll in (1..rolls).rev() {
            rolling.value_keeps(vectors, table);
            if let Wanted::Keeps(keeps) = &mut self.wanted {
                keeps.extend(table[..rolling.hands.start].iter().map(|keep| layout.point * keep.0[0]));
            }
            if roll > 1 {
                rolling.choose_keeps(vectors, table);
            }
        }
        if let Wanted::Values(values) = self.wanted {
            let mean =
                if rolls > 1 { rolling.open_and_keep(vectors, table) } else { rolling.open_and_score(vectors, table) };
            values.copy_from_slice(&mean.0[..values.len()]);
        }
    }
}
