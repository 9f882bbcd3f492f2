//! Puts a dialogue's output on the terminal, in colour and at a pace that a person can follow.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use dicecup_rules::dialogue::{Printed, Role, WIDTH};

use super::keyboard::{Muted, wait_for_line};
use super::pips::{self, Glyphs};
use crate::interrupt::catch_interrupt;
use crate::{CliError, output};

const TICK: Duration = Duration::from_millis(25);
const BEAT_TICKS: u32 = 14;
const BOT_TICKS: u32 = 28;

/// Only the terminal's own red, green and magenta, which its theme makes readable, light or dark.
fn style(role: &Role) -> Style {
    match role {
        Role::Player => AnsiColor::Magenta.on_default().bold(),
        Role::Choice => AnsiColor::Green.on_default().bold(),
        Role::Winner => AnsiColor::Green.on_default().bold().underline(),
        Role::Refusal | Role::Loss | Role::Stderr => AnsiColor::Red.on_default(),
        Role::Faint => Style::new().dimmed(),
        Role::Open | Role::Heading | Role::BotLine => Style::new().bold(),
        Role::Dice(_) | Role::Beat => Style::new(),
    }
}

/// Whether stdout gets colours.
pub fn has_color() -> bool {
    anstream::AutoStream::choice(&std::io::stdout()) != anstream::ColorChoice::Never
}

/// Text without and with its styles.
#[derive(Default, Clone)]
struct Line {
    plain: String,
    styled: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Pace {
    Fast,
    Pausing,
    /// Enter was pressed during a pause, which ends the pauses until the next prompt.
    Hurried,
}

pub struct Painter {
    color: bool,
    /// `None` on a terminal that gets the dice as text.
    glyphs: Option<Glyphs>,
    pace: Pace,
    pub interrupted: Arc<AtomicBool>,
    /// The start of a line, held back in case it is a prompt, which the line editor must draw.
    held: Line,
    last_prompt: Line,
    prompt_is_new: bool,
    /// Where the cursor would be if nothing were held back.
    column: usize,
}

impl Painter {
    pub fn new(paced: bool) -> Self {
        Self {
            color: has_color(),
            glyphs: Glyphs::for_this_terminal(),
            pace: if paced { Pace::Pausing } else { Pace::Fast },
            interrupted: Arc::default(),
            held: Line::default(),
            last_prompt: Line::default(),
            prompt_is_new: false,
            column: 0,
        }
    }

    pub fn has_color(&self) -> bool {
        self.color
    }

    /// From now on, Ctrl-C away from a prompt cuts the pauses short and lets the game take its leave.
    pub fn catch_interrupts(&self) {
        catch_interrupt(&self.interrupted);
    }

    pub fn is_interrupted(&self) -> bool {
        self.interrupted.load(Relaxed)
    }

    pub fn show(&mut self, printed: &Printed) -> Result<(), CliError> {
        self.paint(printed, self.pace != Pace::Fast)
    }

    pub fn show_at_once(&mut self, printed: &Printed) -> Result<(), CliError> {
        self.paint(printed, false)
    }

    /// Prints whole lines of our own.
    pub fn say(&mut self, role: Option<&Role>, text: &str) -> Result<(), CliError> {
        self.add(role, text)?;
        self.add(None, "\n")
    }

    /// The same while a prompt is held back.
    pub fn say_above_prompt(&mut self, role: Option<&Role>, text: &str) -> Result<(), CliError> {
        let (prompt, column) = (std::mem::take(&mut self.held), self.column);
        self.say(role, text)?;
        (self.held, self.column) = (prompt, column);
        Ok(())
    }

    /// The prompt, plain and styled. Where nothing new was asked, the last question still stands.
    fn take_prompt(&mut self) -> (String, String) {
        if self.prompt_is_new {
            self.last_prompt = std::mem::take(&mut self.held);
            self.prompt_is_new = false;
            self.column = 0;
        }
        (self.last_prompt.plain.clone(), self.last_prompt.styled.clone())
    }

    /// Whether the last pauses were hurried.
    pub fn take_hurried(&mut self) -> bool {
        let hurried = self.pace == Pace::Hurried;
        if hurried {
            self.pace = Pace::Pausing;
        }
        hurried
    }

    /// On a dumb terminal the line editor cannot see Ctrl-C, so the prompt is shown and waited at here.
    /// Gives the prompt that is left for the editor, or `None` after Ctrl-C.
    pub fn await_line(&mut self) -> Result<Option<(String, String)>, CliError> {
        let prompt = self.take_prompt();
        if self.glyphs.is_some() {
            return Ok(Some(prompt));
        }
        output::stream(&prompt.0)?;
        while !self.is_interrupted() && wait_for_line(TICK) == Some(false) {}
        Ok((!self.is_interrupted()).then(Default::default))
    }

    /// Prints what was held back.
    pub fn flush(&mut self) -> Result<(), CliError> {
        let line = std::mem::take(&mut self.held);
        if self.color { output::styled(&line.styled) } else { output::stream(&line.plain) }
    }

    /// Leaves the cursor at the start of a line, dropping a prompt that will not be answered.
    pub fn end_line(&mut self) -> Result<(), CliError> {
        self.column -= std::mem::take(&mut self.held).plain.width().min(self.column);
        if self.column > 0 || self.is_interrupted() { self.add(None, "\n") } else { Ok(()) }
    }

    fn paint(&mut self, printed: &Printed, paced: bool) -> Result<(), CliError> {
        let mut after_beat = false;
        for (role, text) in printed.spans() {
            self.prompt_is_new = true;
            match (role, self.glyphs) {
                (Some(Role::Beat), _) if paced => self.pause(BEAT_TICKS)?,
                (Some(Role::BotLine), _) if paced => self.pause(BOT_TICKS)?,
                (Some(Role::Stderr), _) => {
                    let style = style(&Role::Stderr);
                    self.flush()?;
                    output::diagnostic(&format!("{style}{}{style:#}\n", text.trim_end()));
                    continue;
                }
                (Some(Role::Dice(drawing)), Some(glyphs)) => {
                    self.add(None, &pips::draw(drawing, glyphs))?;
                    // Dice that stand for no text have no line of their own to end.
                    self.add(None, if text.is_empty() { "\n" } else { "" })?;
                    continue;
                }
                // A turn at Pigs is one long line, which the terminal would break inside a word.
                (Some(Role::Choice | Role::Loss), _)
                    if after_beat && self.column > 0 && self.column + text.width() >= WIDTH =>
                {
                    self.add(None, "\n    ")?;
                }
                _ => {}
            }
            after_beat = role == Some(&Role::Beat) || (after_beat && text == " ");
            if self.is_interrupted() {
                break;
            }
            self.add(role, text)?;
        }
        Ok(())
    }

    fn add(&mut self, role: Option<&Role>, text: &str) -> Result<(), CliError> {
        let style = role.map(style).unwrap_or_default();
        for part in text.split_inclusive('\n') {
            let (words, end) = part.split_at(part.trim_end_matches('\n').len());
            self.column = if end.is_empty() { self.column + words.width() } else { 0 };
            self.held.plain.push_str(part);
            self.held.styled.extend([&style.to_string(), words, &format!("{style:#}"), end]);
            if !end.is_empty() {
                self.flush()?;
            }
        }
        Ok(())
    }

    fn pause(&mut self, ticks: u32) -> Result<(), CliError> {
        self.flush()?;
        let _muted = Muted::new();
        for _ in 0..ticks {
            if self.pace == Pace::Hurried || self.is_interrupted() {
                break;
            }
            match wait_for_line(TICK) {
                Some(true) => self.pace = Pace::Hurried,
                Some(false) => {}
                None => std::thread::sleep(TICK),
            }
        }
        Ok(())
    }
}
