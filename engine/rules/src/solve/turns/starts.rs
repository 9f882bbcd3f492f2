//! The positions between turns, each with its turn's formula and where that turn's exits lead.

use super::formula::TurnFormula;

/// Where an exit leads: a position's or an ending's number, above two flags.
#[derive(Debug, Clone, Copy)]
pub struct Link(u32);

impl Link {
    pub fn to_position(position: usize, flips: bool) -> Self {
        Self((position as u32) << 2 | u32::from(flips))
    }

    pub fn to_ending(ending: usize) -> Self {
        Self((ending as u32) << 2 | 2)
    }

    /// The position's number or the ending's.
    #[inline]
    pub fn number(self) -> usize {
        (self.0 >> 2) as usize
    }

    #[inline]
    pub fn position(self) -> Option<usize> {
        (self.0 & 2 == 0).then_some(self.number())
    }

    #[inline]
    pub fn flips(self) -> bool {
        self.0 & 1 == 1
    }
}

/// Position 0 is the start of the game.
#[derive(Default)]
pub struct TurnStarts {
    pub formulas: Vec<TurnFormula>,
    /// By position, its formula and its first link.
    pub positions: Vec<(u32, usize)>,
    pub links: Vec<Link>,
    /// See [`super::After::Over`].
    pub endings: Vec<Vec<f64>>,
}

impl TurnStarts {
    #[inline]
    pub fn formula(&self, position: usize) -> &TurnFormula {
        &self.formulas[self.positions[position].0 as usize]
    }

    #[inline]
    pub fn links(&self, position: usize) -> &[Link] {
        &self.links[self.positions[position].1..][..self.formula(position).exits]
    }
}
