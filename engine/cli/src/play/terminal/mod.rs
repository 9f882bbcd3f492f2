//! Play in a terminal: colour, pips, line editing, a pace to follow, and commands.

mod chooser;
mod commands;
mod editor;
mod hint;
mod keyboard;
mod painter;
mod pips;
mod synonyms;

use std::path::Path;
use std::time::{Duration, Instant};

pub use painter::has_color;
pub use pips::{is_dumb, is_unicode, pip_row};

use self::editor::Editor;
use self::keyboard::Modes;
use self::painter::Painter;
use super::driver::{Driver, saved_games};
use crate::command_line::play_command;
use crate::interrupt::{ending_on_interrupt, with_last_act};
use crate::{CliError, output};
use dicecup_games::session::Waiting;
use dicecup_rules::dialogue::Role;
use dicecup_rules::text::printable;
use dicecup_transcripts::live::{LiveGame, RecordFile};
use dicecup_transcripts::transcript::{Input, label_of};

const GREETING: &str = "At any prompt: /help /hint /undo /save FILE /quit. Tab completes.";
const AFTER_ZERO: &str = "That scored nothing. /undo takes it back.";

/// A line that comes sooner than this after its prompt was not an answer to it.
const TYPED_AHEAD: Duration = Duration::from_millis(200);

pub struct Terminal {
    painter: Painter,
    editor: Editor,
    /// The files that `/save` has written, which it may write again unasked while they stay as they are.
    saved: Vec<RecordFile>,
}

impl Terminal {
    /// Lends the terminal to `work`, and leaves it as it was even if a signal ends the program.
    pub fn lend<T>(paced: bool, work: impl FnOnce(&mut Self) -> Result<T, CliError>) -> Result<T, CliError> {
        let (modes, painter) = (Modes::now(), Painter::new(paced));
        let mut terminal = Self { editor: Editor::new(painter.has_color())?, painter, saved: Vec::new() };
        with_last_act(|| modes.restore(), || work(&mut terminal))
    }

    /// Asks whether a file may be written over.
    pub fn may_replace(&mut self, path: &Path) -> Result<bool, CliError> {
        let answer = self.editor.ask(&format!("{} exists. Replace it? (y/n): ", label_of(path)), Vec::new())?;
        Ok(answer.is_some_and(|answer| matches!(answer.trim().to_lowercase().as_str(), "y" | "yes")))
    }

    pub fn play(&mut self, driver: &mut Driver) -> Result<(), CliError> {
        self.painter.catch_interrupts();
        self.painter.say(Some(&Role::Faint), GREETING)?;
        let result = self.converse(driver);
        self.painter.end_line()?;
        driver.save();
        self.take_leave(driver)?;
        result
    }

    fn converse(&mut self, driver: &mut Driver) -> Result<(), CliError> {
        let history = std::mem::take(&mut driver.history);
        for exchange in &history {
            if let Input::Line(line) = &exchange.input.value {
                self.painter.say(None, &printable(line))?;
            }
            self.painter.show_at_once(&exchange.printed)?;
        }
        let mut result = driver.step(LiveGame::open);
        let (mut is_on_saved_games, mut scored_nothing) = (false, false);
        loop {
            // Whoever leaves during set-up has no game to come back to.
            if !is_on_saved_games && !driver.game.session.logs().is_empty() {
                is_on_saved_games = true;
                driver.put_on(saved_games().as_ref()).unwrap_or_else(output::warning);
            }
            driver.save();
            self.painter.show(&driver.game.session.take_output())?;
            result?;
            result = match driver.game.session.waiting() {
                _ if self.painter.is_interrupted() => return Ok(()),
                Waiting::Ended => return Ok(()),
                Waiting::Bot => self
                    .painter
                    .flush()
                    .and_then(|()| ending_on_interrupt(&self.painter.interrupted, || driver.step(LiveGame::move_bot))),
                Waiting::Person | Waiting::Roll { .. } => {
                    if scored_nothing {
                        self.painter.say_above_prompt(Some(&Role::Faint), AFTER_ZERO)?;
                    }
                    let Some(line) = self.read_move(driver)? else { return Ok(()) };
                    let scores_before = synonyms::scores_if_scoring(&driver.game.session, &line);
                    let result = driver.step(|game| game.type_line(&line));
                    let scores = driver.game.session.table().map(|table| table.position().view(None).scores);
                    scored_nothing = scores_before.is_some() && scores_before == scores;
                    result
                }
            };
        }
    }

    /// The next line that is meant for the game, or `None` if the player leaves.
    fn read_move(&mut self, driver: &mut Driver) -> Result<Option<String>, CliError> {
        let mut hurried = self.painter.take_hurried();
        loop {
            let mut words = driver.game.session.completions();
            if driver.game.session.wants_names() {
                words.extend(dicecup_games::catalog::bots().iter().map(|bot| format!("bot:{}", bot.name)));
            }
            words.extend(commands::names());
            let Some(prompt) = self.painter.await_line()? else { return Ok(None) };
            let asked = Instant::now();
            let Some(line) = self.editor.ask(&prompt, words)? else { return Ok(None) };
            // An Enter that only hurried a bot must not stop the rolling at Yahtzee.
            hurried &= asked.elapsed() < TYPED_AHEAD;
            if hurried && line.trim().is_empty() {
                continue;
            }
            match line.trim().strip_prefix('/') {
                None => match synonyms::command_for(&driver.game.session, &line) {
                    Some(command) => self.painter.say(Some(&Role::Refusal), &format!("To do that, type {command}."))?,
                    None => return Ok(Some(synonyms::known_line(&driver.game.session, &line).unwrap_or(line))),
                },
                Some(command) if self.run_command(command, driver)?.is_break() => return Ok(None),
                Some(_) => {}
            }
        }
    }

    fn take_leave(&mut self, driver: &Driver) -> Result<(), CliError> {
        if let Some(line) = driver.farewell("play") {
            self.painter.say(None, &line)?;
        }
        let Some(again) = driver.game.with_same_dice() else { return Ok(()) };
        let seed = driver.game.session.seed();
        let line = match play_command(&again, driver.scripts) {
            Some(command) => format!("Seed {seed}. The same dice again: {command}"),
            None => format!("Seed {seed}. For the same dice again, resume a copy of the file without its inputs."),
        };
        self.painter.say(None, &line)
    }
}
