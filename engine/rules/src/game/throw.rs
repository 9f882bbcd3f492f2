//! The dice that a game is waiting for.

use std::rc::Rc;

use crate::text::same_name;

/// What a throw stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ThrowKind {
    /// Dice that are all alike.
    Alike,
    /// Dice that are not.
    Mixed,
    /// Items from one bag, which loses each as it is drawn.
    Draw,
    /// The choice of who begins, with a side for each seat.
    Starter,
}

/// What one or more sides of a die show.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Face {
    /// As it is typed.
    pub name: String,
    /// The lowest side that shows it.
    pub side: u32,
    /// How many sides do.
    pub weight: u32,
}

/// A die, or a bag as it is now.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Die {
    /// What tells it from the others of a mixed throw.
    pub name: String,
    /// How many sides it has.
    pub sides: u32,
    /// Empty if its faces are its sides' numbers.
    pub faces: Vec<Face>,
}

impl Die {
    /// A die with the faces 1 to `sides`.
    pub fn numbered(sides: u32) -> Self {
        Self { name: format!("d{sides}"), sides, faces: Vec::new() }
    }

    /// The lowest side that shows a named face.
    pub fn side_named(&self, name: &str) -> Option<u32> {
        self.faces.iter().find(|face| same_name(&face.name, name)).map(|face| face.side)
    }

    /// The same for a face that may be a number.
    pub fn side_showing(&self, face: &str) -> Option<u32> {
        if self.faces.is_empty() {
            face.parse().ok().filter(|side| (1..=self.sides).contains(side))
        } else {
            self.side_named(face)
        }
    }
}

/// The rest of one throw.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Throw {
    /// What it stands for.
    pub kind: ThrowKind,
    /// The dice that have yet to land, at least one, in the order in which the rules take them.
    pub dice: Vec<Rc<Die>>,
}

impl Throw {
    /// So many of one die.
    pub fn of(kind: ThrowKind, die: Die, count: usize) -> Self {
        Self { kind, dice: std::iter::repeat_n(Rc::new(die), count).collect() }
    }

    /// So many dice with the faces 1 to `sides`.
    pub fn numbered(sides: u32, count: usize) -> Self {
        Self::of(ThrowKind::Alike, Die::numbered(sides), count)
    }
}
