//! Keys and clicks, and which of them are only a key that is held down.

use std::time::{Duration, Instant};

use ratatui::crossterm::event::KeyCode;

/// A held key repeats faster than this, and nobody taps so fast.
const REPEAT: Duration = Duration::from_millis(110);
/// The longest that a keyboard waits before its first repeat.
const FIRST_REPEAT: Duration = Duration::from_millis(700);

/// What a key or a click means to any screen.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Input {
    Key(KeyCode),
    /// A click on an item of the screen's list. A click on the one at the cursor chooses it.
    Pick(usize),
    /// A click on one of the arrows beside an item.
    Turn(usize, KeyCode),
    /// Ctrl-Z, which also works where letters are text.
    Undo,
}

/// A key as the footer shows it. A click on it presses it.
#[derive(Debug, Clone)]
pub struct KeyHelp {
    pub keys: String,
    pub effect: String,
    pub input: Option<Input>,
}

impl KeyHelp {
    pub fn of(key: KeyCode, effect: &str) -> Self {
        let keys = match key {
            KeyCode::Char(' ') => "Space".to_owned(),
            KeyCode::Char(letter) => letter.to_string(),
            KeyCode::Esc => "Esc".to_owned(),
            KeyCode::Enter => "Enter".to_owned(),
            other => format!("{other:?}"),
        };
        Self { keys, effect: effect.to_owned(), input: Some(Input::Key(key)) }
    }

    pub fn letter(letter: char, effect: &str) -> Self {
        Self::of(KeyCode::Char(letter), effect)
    }

    /// Several keys, so that a click means nothing.
    pub fn several(keys: &str, effect: &str) -> Self {
        Self { keys: keys.to_owned(), effect: effect.to_owned(), input: None }
    }
}

/// Terminals do not say when a key is let go, so a repeat is told by its timing.
#[derive(Default)]
pub struct Repeats {
    last: Option<Press>,
}

struct Press {
    input: Input,
    at: Instant,
    /// The turn in which this key last counted.
    turn: Option<usize>,
    has_counted: bool,
}

impl Repeats {
    /// Notes a press, and says whether it is a repeat. `turn` is `None` while no person is asked for anything.
    pub fn is_repeat(&mut self, input: Input, at: Instant, turn: Option<usize>) -> bool {
        let earlier = self.last.take().filter(|last| {
            let may_be_first_repeat = last.has_counted && last.turn != turn;
            last.input == input && at.duration_since(last.at) < if may_be_first_repeat { FIRST_REPEAT } else { REPEAT }
        });
        let (turn, has_counted) = earlier.map_or((turn, true), |earlier| (earlier.turn, false));
        self.last = Some(Press { input, at, turn, has_counted });
        !has_counted
    }
}

/// A cursor one step up or down a list, and round its ends.
pub fn moved(cursor: usize, key: KeyCode, items: usize) -> usize {
    let last = items.saturating_sub(1);
    match key {
        KeyCode::Up | KeyCode::Left | KeyCode::BackTab => cursor.checked_sub(1).unwrap_or(last),
        KeyCode::Down | KeyCode::Right | KeyCode::Tab if cursor < last => cursor + 1,
        KeyCode::Down | KeyCode::Right | KeyCode::Tab | KeyCode::Home => 0,
        KeyCode::End => last,
        KeyCode::PageUp => cursor.saturating_sub(10),
        KeyCode::PageDown => (cursor + 10).min(last),
        _ => cursor,
    }
}

/// Adds a character to a line of at most so many, or takes one away.
pub fn edit(line: &mut String, key: KeyCode, most: usize) {
    match key {
        KeyCode::Char(typed) if !typed.is_control() && line.chars().count() < most => line.push(typed),
        KeyCode::Backspace => drop(line.pop()),
        _ => {}
    }
}
