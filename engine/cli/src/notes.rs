//! What a game's steps have noted, in a report.

use serde_json::{Value, json};

use dicecup_games::sim::NoteSummary;
use dicecup_rules::text::printable;

use super::layout::{percent, table};

pub fn notes_json(notes: &[NoteSummary]) -> Value {
    notes.iter().map(|note| (note.name.to_string(), json!({"rate": note.rate, "mean": note.mean}))).collect()
}

pub const NOTE_COLUMNS: [&str; 3] = ["Note", "Games with it", "Mean per game"];

pub fn note_cells(note: &NoteSummary) -> Vec<String> {
    vec![printable(&note.name).into_owned(), percent(note.rate), format!("{:.2}", note.mean)]
}

pub fn notes_table(notes: &[NoteSummary]) -> Option<String> {
    (!notes.is_empty()).then(|| table(&NOTE_COLUMNS, &[0], notes.iter().map(note_cells)))
}
