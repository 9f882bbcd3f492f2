//! What one seat sees of a position.

use std::sync::Arc;

use super::{Datum, Need};

/// A position as one seat sees it, in plain data that any thread may hold.
#[derive(Debug, Clone, PartialEq)]
pub struct View {
    /// Whose view it is.
    pub seat: usize,
    /// What must happen next.
    pub need: Need,
    /// Whose turn it is, also while dice are due.
    pub turn: usize,
    /// From 1.
    pub round: u32,
    /// By seat.
    pub scores: Vec<i64>,
    /// The seats that share the win, once the game is over.
    pub winners: Vec<usize>,
    /// All that a bot in this seat reads of `game`, but for its moves and the rules.
    pub properties: Vec<Reading>,
}

/// The value of one property.
#[derive(Debug, Clone, PartialEq)]
pub struct Reading {
    /// Its name after `game.`.
    pub name: Arc<str>,
    /// Its value.
    pub value: Datum,
    /// Whether it is one of this game's own fields, and not something that all games have.
    pub is_field: bool,
}

impl View {
    /// The value of a property.
    pub fn get(&self, name: &str) -> Option<&Datum> {
        self.properties.iter().find(|reading| *reading.name == *name).map(|reading| &reading.value)
    }

    /// The game's own fields.
    pub fn fields(&self) -> impl Iterator<Item = &Reading> {
        self.properties.iter().filter(|reading| reading.is_field)
    }
}
