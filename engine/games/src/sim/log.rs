//! A row of CSV for each game of a run.

use std::io::Write;

use dicecup_rules::game::{Counts, Measure, Outcome};
use dicecup_rules::text::{csv_cell, defused};

/// How the rows of one run are worded.
pub struct RowFormat {
    /// What every row begins with.
    opening: String,
    /// By bot, as cells.
    names: Vec<String>,
    has_measures: bool,
}

impl RowFormat {
    /// The names of the columns that follow any of the caller's own.
    pub fn columns(seats: usize, measures: &[Measure]) -> Vec<String> {
        let of_seat = |seat: usize| {
            let columns =
                ["bot", "score", "win"].into_iter().chain(measures.iter().map(|measure| &*measure.game_column));
            columns.map(move |column| format!("seat_{seat}_{column}"))
        };
        let of_game = ["game", "seed", "starter", "rounds", "rolls", "decisions"].map(str::to_owned);
        of_game.into_iter().chain((0..seats).flat_map(of_seat)).collect()
    }

    /// A log for bots with these names, whose rows begin with the cells `first`.
    pub fn new(first: &[String], names: &[String], has_measures: bool) -> Self {
        Self {
            opening: first.iter().map(|cell| csv_cell(cell) + ",").collect(),
            names: names.iter().map(|name| csv_cell(&defused(name))).collect(),
            has_measures,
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
        let Outcome { scores, winners, starter, rounds, measures } = outcome;
        // Writing to memory cannot fail.
        let _ =
            write!(rows, "{}{number},{seed},{starter},{rounds},{},{}", self.opening, counts.rolls, counts.decisions);
        let each = if self.has_measures { measures.len() / scores.len() } else { 0 };
        for (seat, (score, &bot)) in scores.iter().zip(seating).enumerate() {
            let share = if winners.contains(&seat) { 1.0 / winners.len() as f64 } else { 0.0 };
            let _ = write!(rows, ",{},{score},{share}", self.names[bot]);
            for value in &measures[seat * each..][..each] {
                let _ = write!(rows, ",{value}");
            }
        }
        rows.push(b'\n');
    }
}
