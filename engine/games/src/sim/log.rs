//! A row of CSV for each game of a run.

use std::io::Write;

use dicecup_rules::game::{Counts, Measure, Outcome, winning_sides};
use dicecup_rules::text::{csv_cell, defused, joined};

/// How the rows of one run are worded.
pub struct RowFormat {
    /// What every row begins with.
    opening: String,
    /// By bot, as cells.
    names: Vec<String>,
    layout: RowLayout,
}

/// What the rows of one file have.
#[derive(Debug, Clone, Default)]
pub struct RowLayout {
    /// The most that any of its games has.
    pub seats: usize,
    /// The game's own, for each seat.
    pub measures: Vec<Measure>,
    /// The names that have a column each, if the game makes notes. Any others share one more.
    pub notes: Option<Vec<String>>,
}

impl RowLayout {
    /// The names of the columns that follow any of the caller's own.
    pub fn columns(&self) -> Vec<String> {
        let of_seat = |seat: usize| {
            let columns =
                ["bot", "score", "win"].into_iter().chain(self.measures.iter().map(|measure| &*measure.game_column));
            columns.map(move |column| format!("seat_{seat}_{column}"))
        };
        let of_game = ["game", "seed", "starter", "rounds", "rolls", "decisions"].map(str::to_owned);
        let notes = self
            .notes
            .iter()
            .flat_map(|names| names.iter().map(|name| format!("note_{name}")).chain(["other_notes".to_owned()]));
        of_game.into_iter().chain((0..self.seats).flat_map(of_seat)).chain(notes).collect()
    }
}

impl RowFormat {
    /// A log for bots with these names, whose rows begin with the cells `first`.
    pub fn new(first: &[String], names: &[String], layout: RowLayout) -> Self {
        Self {
            opening: first.iter().map(|cell| csv_cell(cell) + ",").collect(),
            names: names.iter().map(|name| csv_cell(&defused(name))).collect(),
            layout,
        }
    }

    /// Adds a game's row to a batch.
    pub(super) fn add_row(
        &self,
        rows: &mut Vec<u8>,
        [number, seed]: [u64; 2],
        outcome: &Outcome,
        counts: Counts,
        seating: &[usize],
    ) {
        let Outcome { scores, winners, starter, rounds, measures, teams, notes, .. } = outcome;
        // Writing to memory cannot fail.
        let _ =
            write!(rows, "{}{number},{seed},{starter},{rounds},{},{}", self.opening, counts.rolls, counts.decisions);
        let each = self.layout.measures.len();
        for (seat, (score, &bot)) in scores.iter().zip(seating).enumerate() {
            let share =
                if winners.contains(&seat) { 1.0 / winning_sides(winners.iter().copied(), *teams) as f64 } else { 0.0 };
            let _ = write!(rows, ",{},{score},{share}", self.names[bot]);
            for value in &measures[seat * each..][..each] {
                let _ = write!(rows, ",{value}");
            }
        }
        rows.extend(std::iter::repeat_n(b',', (3 + each) * (self.layout.seats - scores.len())));
        if let Some(names) = &self.layout.notes {
            for name in names {
                let _ = write!(rows, ",{}", notes.iter().find(|note| *note.0 == **name).map_or(0, |note| note.1));
            }
            let others = notes.iter().filter(|note| names.iter().all(|name| **name != *note.0));
            let _ = write!(
                rows,
                ",{}",
                csv_cell(&defused(&joined(others.map(|(name, sum)| format!("{name}={sum}")), "; ")))
            );
        }
        rows.push(b'\n');
    }
}
