//! What the keys do in a game, and the footer that says so.

use std::sync::Arc;
use std::time::Instant;

use ratatui::crossterm::event::KeyCode;

use dicecup_games::sketch::{Choice, Picture};
use dicecup_rules::text::joined;

use super::game::{GameView, Overlay, Pace};
use super::input::{Input, KeyHelp, edit, moved};
use super::{Preferences, Request};
use crate::board::frames::{Ask, Frame};
use crate::board::messages::Order;

/// More than a throw of a hundred dice takes.
const THROW_CHARS: usize = 2000;

/// What a key asks for that is more than one game can do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Quit,
    Menu,
    Rematch,
    /// To the next of a transcript's games.
    NextGame,
}

/// Whether a label of several items begins with the digits that were typed before, and then this one.
fn goes_on_with(label: &str, typed: &str, digit: char) -> bool {
    !typed.is_empty() && label.contains(' ') && label.replace(' ', "").starts_with(&format!("{typed}{digit}"))
}

impl GameView {
    /// Whether this input, pressed by mistake, could cost something.
    pub fn is_weighty(&self, input: Input) -> bool {
        let is_text = self.asks_person() && matches!(self.frame().ask, Ask::Throw);
        match input {
            _ if self.pace == Pace::Stepped => false,
            Input::Key(KeyCode::Char(' ' | 'b')) => !is_text,
            Input::Key(KeyCode::Enter) => true,
            _ => false,
        }
    }

    pub fn take(
        &mut self,
        input: Input,
        now: Instant,
        preferences: &mut Preferences,
        requests: &mut Vec<Request>,
    ) -> Option<Exit> {
        self.progress.notice = None;
        if let Some(overlay) = self.overlay.take() {
            self.take_in_overlay(&overlay, input, requests);
            return None;
        }
        let was_hurrying = std::mem::take(&mut self.was_hurrying);
        let (is_asked, is_replay) = (self.asks_person() && self.awaited.is_empty(), self.pace == Pace::Stepped);
        let key = match input {
            Input::Key(key) if is_asked && matches!(self.frame().ask, Ask::Throw) => {
                return self.type_throw(key, requests);
            }
            Input::Key(KeyCode::Char(letter)) => KeyCode::Char(letter.to_ascii_lowercase()),
            Input::Key(key) | Input::Turn(_, key) => key,
            Input::Undo => KeyCode::Char('u'),
            Input::Pick(choice) => {
                self.cursor = if choice < self.frame().choices.len() { choice } else { self.cursor };
                return None;
            }
        };
        match key {
            KeyCode::Char('q') => return Some(Exit::Quit),
            KeyCode::Char('m') if !is_replay => return Some(Exit::Menu),
            KeyCode::Char('n') if is_replay => return Some(Exit::NextGame),
            KeyCode::Char('?') => self.overlay = Some(Overlay::Rules(0)),
            KeyCode::Char('c') => preferences.has_coach = !preferences.has_coach,
            KeyCode::Char('h') | KeyCode::Esc if self.analysis.hint.is_some() => self.analysis.hint = None,
            KeyCode::Char('h') if self.has_hint() => {
                let moves = self.frame().moves;
                requests.push(Request::Question(self.analysis.ask_for_hint(&self.progress.history, moves)));
            }
            KeyCode::Char('u') if self.progress.can_undo => self.order(Order::Undo, requests),
            KeyCode::Char('r') if self.progress.can_redo && (is_asked || self.is_covered()) => {
                self.order(Order::Redo, requests);
            }
            KeyCode::Tab if self.is_over() => self.shows_last_position = !self.shows_last_position,
            _ if is_replay => self.step(key, now),
            KeyCode::Enter if self.is_covered() => self.show(self.shown + 1, now),
            _ if self.is_covered() => {}
            KeyCode::Enter if self.is_over() && self.awaited.is_empty() => return Some(Exit::Rematch),
            KeyCode::Char(' ') if is_asked && was_hurrying && self.frame().can_hold() => {
                self.progress.notice =
                    Some("It is your turn. Hold some dice, or press Space again to roll them all.".into());
            }
            _ if is_asked => self.choose(key, requests),
            KeyCode::Enter | KeyCode::Char(' ') if !self.is_over() => {
                (self.pace, self.was_hurrying) = (Pace::Hurried, true);
            }
            _ => {}
        }
        None
    }

    fn has_hint(&self) -> bool {
        let frame = self.frame();
        let has_choice = matches!(frame.ask, Ask::Move) && (frame.choices.len() > 1 || frame.can_hold());
        has_choice && (self.asks_person() || self.pace == Pace::Stepped)
    }

    fn take_in_overlay(&mut self, overlay: &Overlay, input: Input, requests: &mut Vec<Request>) {
        let Input::Key(key) = input else { return };
        match (overlay, key) {
            (Overlay::Caution(_), KeyCode::Char('y' | 'Y')) => {
                self.order(Order::Type(self.frame().choices[self.cursor].line.clone()), requests);
            }
            // The Enter that raised the question must neither answer it nor hide it.
            (Overlay::Caution(caution), KeyCode::Enter) => self.overlay = Some(Overlay::Caution(caution.clone())),
            (Overlay::Rules(0), KeyCode::Up) => self.overlay = Some(Overlay::Rules(0)),
            (Overlay::Rules(line), KeyCode::Up | KeyCode::Down | KeyCode::PageUp | KeyCode::PageDown) => {
                self.overlay = Some(Overlay::Rules(moved(*line, key, usize::MAX)));
            }
            _ => {}
        }
    }

    fn type_throw(&mut self, key: KeyCode, requests: &mut Vec<Request>) -> Option<Exit> {
        match key {
            KeyCode::Esc => return Some(Exit::Menu),
            KeyCode::Enter => {
                let line = std::mem::take(&mut self.typed);
                self.order(Order::Type(line), requests);
            }
            _ => edit(&mut self.typed, key, THROW_CHARS),
        }
        None
    }

    fn choose(&mut self, key: KeyCode, requests: &mut Vec<Request>) {
        let frame = Arc::clone(&self.frames[self.shown]);
        let direct = frame.choices.iter().find(|choice| choice.key.is_some_and(|own| key == KeyCode::Char(own)));
        let at_cursor =
            frame.choices.get(self.cursor).filter(|choice| choice.key.is_none_or(|_| frame.choices.len() == 1));
        match (key, direct, at_cursor) {
            (KeyCode::Enter, _, Some(Choice { caution: Some(caution), .. })) => {
                self.overlay = Some(Overlay::Caution(caution.clone()));
            }
            (_, Some(choice), _) | (KeyCode::Enter, _, Some(choice)) => {
                self.order(Order::Type(choice.line.clone()), requests);
            }
            (KeyCode::Char(' '), ..) if frame.can_hold() => {
                // Positions, since a line that names faces would keep the leftmost of equal dice.
                let rolled = self.held.iter().zip(1..).filter(|(is_held, _)| !**is_held).map(|(_, position)| position);
                match joined(rolled, " ") {
                    line if line.is_empty() => {
                        self.progress.notice = Some("Every die is held. Let one go, or score with Enter.".to_owned());
                    }
                    line => self.order(Order::Type(line), requests),
                }
            }
            (KeyCode::Char(digit @ '1'..='9'), ..) if matches!(frame.picture, Picture::Card(_)) => {
                if let Some(is_held) = self.held.get_mut(digit as usize - '1' as usize).filter(|_| frame.can_hold()) {
                    *is_held = !*is_held;
                }
            }
            (KeyCode::Char(digit @ '0'..='9'), ..)
                if let Some(at) =
                    frame.choices.iter().position(|choice| goes_on_with(&choice.label, &self.typed, digit)) =>
            {
                self.typed.push(digit);
                self.cursor = at;
            }
            (KeyCode::Char(digit @ '0'..='9'), ..) => {
                // `1` means the first choice that begins so, and only a second `1` goes on to `10`.
                let is_again = std::mem::replace(&mut self.typed, digit.into()) == digit.to_string();
                let (from, count) = (if is_again { self.cursor + 1 } else { 0 }, frame.choices.len());
                let later = (from..from + count).map(|at| at % count);
                let find = |fits: &dyn Fn(&str) -> bool| later.clone().find(|&at| fits(&frame.choices[at].label));
                let found = find(&|label| label.starts_with(digit)).or_else(|| find(&|label| label.contains(digit)));
                self.cursor = found.unwrap_or(self.cursor);
            }
            _ => self.cursor = moved(self.cursor, key, frame.choices.len()),
        }
    }

    fn step(&mut self, key: KeyCode, now: Instant) {
        let round = self.frame().round;
        let start_of = |round: u32| self.frames.iter().position(|frame| frame.round >= round).unwrap_or(usize::MAX);
        let frame = match key {
            KeyCode::Right | KeyCode::Enter | KeyCode::Char(' ') => self.shown + 1,
            KeyCode::Left | KeyCode::Backspace => self.shown.saturating_sub(1),
            KeyCode::Down | KeyCode::PageDown => start_of(round + 1),
            KeyCode::Up | KeyCode::PageUp => start_of(self.frames[self.shown.saturating_sub(1)].round),
            KeyCode::Home => 0,
            KeyCode::End => usize::MAX,
            _ => return,
        };
        self.show(frame, now);
    }

    /// The keys that work now: those that play, and the others.
    pub fn keys(&self, preferences: Preferences, has_other_games: bool) -> [Vec<KeyHelp>; 2] {
        let (frame, is_replay) = (self.frame(), self.pace == Pace::Stepped);
        let mut playing = match (&self.overlay, &frame.ask) {
            (Some(Overlay::Caution(_)), _) => {
                return [vec![KeyHelp::letter('y', "yes"), KeyHelp::letter('n', "no")], vec![]];
            }
            (Some(Overlay::Rules(_)), _) => {
                return [vec![], vec![KeyHelp::several("↑↓", "scroll"), KeyHelp::of(KeyCode::Esc, "back")]];
            }
            _ if is_replay => vec![
                KeyHelp::several("←→", "step"),
                KeyHelp::several("↑↓", "round"),
                KeyHelp::of(KeyCode::Home, "start"),
                KeyHelp::of(KeyCode::End, "end"),
            ],
            (_, Ask::Keyboard) => vec![KeyHelp::of(KeyCode::Enter, "when only you can see")],
            (_, Ask::Over { .. }) => vec![KeyHelp::of(KeyCode::Enter, "rematch")],
            (_, Ask::Throw) if self.asks_person() => {
                let undo = KeyHelp { input: Some(Input::Undo), ..KeyHelp::several("Ctrl-Z", "undo") };
                let others = [KeyHelp::of(KeyCode::Esc, "menu"), KeyHelp::several("Ctrl-C", "quit")];
                let others = self.progress.can_undo.then_some(undo).into_iter().chain(others).collect();
                return [vec![KeyHelp::of(KeyCode::Enter, "when the dice are typed")], others];
            }
            _ if self.asks_person() => move_keys(frame),
            _ => vec![KeyHelp::letter(' ', "hurry")],
        };
        let other_side = if self.shows_last_position { "result" } else { "last position" };
        playing.extend(self.is_over().then(|| KeyHelp::of(KeyCode::Tab, other_side)));
        let others = [
            (self.has_hint(), 'h', if self.analysis.hint.is_some() { "hide hint" } else { "hint" }),
            (true, 'c', if preferences.has_coach { "coach off" } else { "coach" }),
            (self.progress.can_undo, 'u', "undo"),
            (self.progress.can_redo && self.asks_person(), 'r', "redo"),
            (true, '?', "rules"),
            (!is_replay, 'm', "menu"),
            (has_other_games, 'n', "next game"),
            (true, 'q', "quit"),
        ];
        let working = others.into_iter().filter(|(works, ..)| *works);
        [playing, working.map(|(_, letter, effect)| KeyHelp::letter(letter, effect)).collect()]
    }
}

fn move_keys(frame: &Frame) -> Vec<KeyHelp> {
    let direct = frame.choices.iter().filter_map(|choice| Some(KeyHelp::letter(choice.key?, &choice.label)));
    let mut keys: Vec<KeyHelp> = direct.collect();
    if !keys.is_empty() {
        return keys;
    }
    if frame.can_hold() {
        keys.push(KeyHelp::several(&format!("1-{}", frame.dice.len()), "hold a die"));
        keys.push(KeyHelp::letter(' ', "roll the others"));
    }
    let (arrows, what, effect) = match frame.picture {
        Picture::Card(_) => ("↑↓", "pick a box", "score"),
        Picture::Tiles { .. } if frame.choices.iter().any(|choice| choice.target > 0) => ("←→", "pick", "cover"),
        Picture::Tiles { .. } => ("←→", "pick", "roll"),
        _ => ("↑↓", "pick", "choose"),
    };
    keys.extend((frame.choices.len() > 1).then(|| KeyHelp::several(arrows, what)));
    keys.push(KeyHelp::of(KeyCode::Enter, effect));
    keys
}
