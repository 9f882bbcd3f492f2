//! The inputs that prompts and help give as examples, chosen so that a game's own dice allow them.

use super::wording::KEEP;
use crate::rules::Game;
use crate::rules::yahtzee::Yahtzee;

const FACES: [&str; 10] = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

/// Two examples, each with what it does.
pub struct Examples {
    pub positions: &'static str,
    pub positions_mean: &'static str,
    pub keep: String,
    pub keep_means: String,
}

impl Examples {
    pub fn of(game: &Yahtzee) -> Self {
        let (dice, face) = (game.settings().dice, game.settings().sides);
        let (positions, positions_mean) = match dice {
            1 => ("1", "the die at position 1"),
            2 => ("2", "the die at position 2"),
            _ => ("1 3", "the dice at positions 1 and 3"),
        };
        let name = FACES[face as usize - 1];
        let (keep, keep_means) = match dice {
            1 | 2 => (format!("{KEEP} {face}"), format!("one {name}")),
            _ => (format!("{KEEP} {face} {face}"), format!("two {name}{}", if face == 6 { "es" } else { "s" })),
        };
        Self { positions, positions_mean, keep, keep_means }
    }
}
