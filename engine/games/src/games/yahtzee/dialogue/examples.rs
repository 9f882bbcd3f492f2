//! The inputs that prompts and help give as examples, chosen so that a game's own dice allow them.

use dicecup_rules::dialogue::{Narrated, Sentence};

use super::wording::{self, word_all, word_keep, word_skip};
use crate::games::yahtzee::rules::Yahtzee;

const FACES: [&str; 10] = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

/// Two examples, each with what it does.
pub struct Examples {
    pub positions: &'static str,
    positions_mean: Sentence,
    pub keep: String,
    keep_means: Sentence,
}

impl Examples {
    pub fn of(game: &Yahtzee) -> Self {
        let (dice, face) = (game.settings().dice, game.settings().sides);
        let (positions, positions_mean) = match dice {
            1 => ("1", wording::one_position(dice)),
            2 => ("2", wording::one_position(dice)),
            _ => ("1 3", wording::two_positions(1_u8, 3_u8)),
        };
        let name = FACES[face as usize - 1];
        let (keep, keep_means) = match dice {
            1 | 2 => (format!("{} {face}", word_keep().text(game.rewording())), wording::keep_one(name, face)),
            _ => (
                format!("{} {face} {face}", word_keep().text(game.rewording())),
                wording::keep_two(format!("{name}{}", if face == 6 { "es" } else { "s" }), face),
            ),
        };
        Self { positions, positions_mean, keep, keep_means }
    }

    /// All that can be typed after a roll.
    pub fn help(game: &Yahtzee) -> Sentence {
        let (Self { positions, positions_mean, keep, keep_means }, words) = (Self::of(game), game.rewording());
        let [positions, keep, all, skip] =
            [positions.to_owned(), keep, word_all().text(words), word_skip().text(words)]
                .map(|typed| format!("{typed:10}"));
        wording::reroll_help(positions, positions_mean, keep, keep_means, all, skip)
    }
}
