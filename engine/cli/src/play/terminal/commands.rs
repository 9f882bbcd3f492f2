//! What a player can type at any prompt. None of it enters the recording.

use std::ops::ControlFlow;
use std::path::PathBuf;

use dicecup_rules::dialogue::Role;
use dicecup_rules::text::{or_list, quoted, shell_word};
use dicecup_transcripts::live::RecordFile;
use dicecup_transcripts::transcript::label_of;

use super::{Terminal, hint};
use crate::CliError;
use crate::layout::{paragraphs, row};
use crate::play::driver::Driver;

const COMMANDS: [(&str, &str); 5] = [
    ("/help", "The rules, and what can be typed now"),
    ("/hint", "The best moves, with their values"),
    ("/undo", "Take back the last thing typed; the same dice follow"),
    ("/save FILE", "Save the game so far as a transcript"),
    ("/quit", "Leave, as Ctrl-C and Ctrl-D do"),
];

/// The commands as Tab completes them.
pub fn names() -> impl Iterator<Item = String> {
    COMMANDS.iter().map(|(usage, _)| usage.trim_end_matches("FILE").to_owned())
}

impl Terminal {
    /// Runs what was typed after a `/`, and says whether the player leaves.
    pub(super) fn run_command(&mut self, typed: &str, driver: &mut Driver) -> Result<ControlFlow<()>, CliError> {
        let (name, argument) = typed.split_once(char::is_whitespace).unwrap_or((typed, ""));
        match (name.to_lowercase().as_str(), argument.trim()) {
            ("quit" | "q" | "exit", "") => return Ok(ControlFlow::Break(())),
            ("help" | "?", "") => self.help(driver)?,
            ("hint", "") => self.painter.say(None, hint::text(&driver.game).trim_end())?,
            ("undo", "") => self.undo(driver)?,
            ("save", "") => self.painter.say(Some(&Role::Refusal), "Say where to save the game: /save game.yaml")?,
            ("save", path) => self.save(path, driver)?,
            _ => {
                let known = or_list(COMMANDS.map(|(usage, _)| usage));
                self.painter.say(Some(&Role::Refusal), &format!("That is no command. Try {known}."))?;
            }
        }
        Ok(if self.painter.is_interrupted() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    }

    fn help(&mut self, driver: &Driver) -> Result<(), CliError> {
        let commands: String = COMMANDS.iter().map(|(usage, effect)| row(usage, "/save FILE".len(), effect)).collect();
        let (rules, now) = (paragraphs(&driver.game.session.game().explain()), driver.game.session.help());
        self.painter.say(None, &format!("\n{rules}\n{commands}\n{now}"))
    }

    fn undo(&mut self, driver: &mut Driver) -> Result<(), CliError> {
        let Some((line, asked)) = driver.game.undo()? else {
            return self.painter.say(Some(&Role::Refusal), driver.game.why_no_undo());
        };
        driver.save();
        let line = if line.trim().is_empty() { "the empty line".to_owned() } else { quoted(line.trim()) };
        self.painter.say(Some(&Role::Heading), &format!("Took back {line}."))?;
        self.painter.show_at_once(&asked)
    }

    fn save(&mut self, typed: &str, driver: &mut Driver) -> Result<(), CliError> {
        // No shell has read this line, so quotes and `~` are still in it.
        let typed = typed.trim_matches(['"', '\'']);
        let in_home = typed.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
        let path = in_home.unwrap_or_else(|| PathBuf::from(typed));
        let is_ours = self.saved.iter().chain(&driver.file).any(|file| file.is_at(&path) && !file.has_changed());
        if !is_ours && path.symlink_metadata().is_ok() && !self.may_replace(&path)? {
            return self.painter.say(None, "Not saved.");
        }
        let written = match driver.file.as_mut().filter(|file| file.is_at(&path)) {
            Some(file) => file.replace(&driver.game.recording),
            None => RecordFile::claim(&path).and_then(|mut file| {
                file.replace(&driver.game.recording)?;
                self.saved.push(file.released());
                Ok(())
            }),
        };
        if let Err(error) = written {
            return self.painter.say(Some(&Role::Refusal), &format!("Cannot save {}: {error}.", label_of(&path)));
        }
        self.painter.say(
            None,
            &format!("Saved. To go on from here: dicecup play --resume {}", shell_word(&path.to_string_lossy())),
        )
    }
}
