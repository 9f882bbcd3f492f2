//! Hands a transcript's dice to the program, in its environment.

use dicecup_rules::text::joined;

use super::model::Model;
use crate::process::CommandLine;

const SEED_VARIABLE: &str = "DICECUP_SEED";
pub const ROLLS_VARIABLE: &str = "DICECUP_ROLLS";
/// More rolls than this make a command too long to paste.
const ROLLS_SHOWN: usize = 200;

pub fn variables(model: &Model) -> [(&'static str, String); 2] {
    [(SEED_VARIABLE, model.seed.to_string()), (ROLLS_VARIABLE, joined(&model.rolls, " "))]
}

/// A shell's command that runs the program with the model's dice, unless they are too many.
pub fn shell_command(command: &CommandLine, model: &Model) -> Option<String> {
    let words = command.for_shell();
    if model.asks_for_seed {
        return Some(words);
    }
    (model.rolls.len() <= ROLLS_SHOWN).then(|| format!("{ROLLS_VARIABLE}='{}' {words}", joined(&model.rolls, " ")))
}
