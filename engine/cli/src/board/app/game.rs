//! One game on the screen: which frame is shown, and when the next one is due.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::analysis::Analysis;
use super::{Preferences, Request};
use crate::board::frames::{Ask, Frame, History};
use crate::board::messages::{Answer, Facts, Order, Progress};

/// How long dice tumble before they show their faces.
const TUMBLE: Duration = Duration::from_millis(240);
/// A key that comes sooner after another player's turn was meant to hurry that.
const REACTION: Duration = Duration::from_millis(300);

/// What takes the keys in place of the game.
pub enum Overlay {
    /// The move at the cursor waits for a yes.
    Caution(String),
    /// The rules, from this line on.
    Rules(usize),
}

/// How far the screen lets the game run ahead.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    /// Each frame gets its time.
    Steady,
    /// No frame does, until a person is asked.
    Hurried,
    /// A replay, which moves only when it is told to.
    Stepped,
}

pub struct GameView {
    pub facts: Facts,
    /// The last that the host has said, without its frames.
    pub progress: Progress,
    pub frames: Vec<Arc<Frame>>,
    pub shown: usize,
    pub pace: Pace,
    /// The choice that Enter makes.
    pub cursor: usize,
    /// By die.
    pub held: Vec<bool>,
    /// What has been typed of a throw of real dice, or the digits that last moved the cursor.
    pub typed: String,
    pub overlay: Option<Overlay>,
    /// Whether a finished game shows its last position in place of the result.
    pub shows_last_position: bool,
    pub analysis: Analysis,
    /// How far the dice have tumbled, while they do.
    pub tumble: Option<usize>,
    /// The orders that the host has not answered, oldest first. Each says whether a person gave it.
    pub awaited: Vec<bool>,
    shown_at: Instant,
    /// Before this, a key that would make a move is ignored.
    pub ready_at: Instant,
    /// Whether the last key was one that hurries the bots.
    pub was_hurrying: bool,
}

impl GameView {
    /// A resumed game opens where it stopped, and any other at its start.
    pub fn new(facts: Facts, mut progress: Progress, pace: Pace, now: Instant) -> Self {
        let frames = std::mem::take(&mut progress.frames);
        let is_resumed = pace != Pace::Stepped && !progress.history.moves.is_empty();
        let mut view = Self {
            facts,
            progress,
            frames,
            shown: 0,
            pace,
            cursor: 0,
            held: Vec::new(),
            typed: String::new(),
            overlay: None,
            shows_last_position: false,
            analysis: Analysis::default(),
            tumble: None,
            awaited: Vec::new(),
            shown_at: now,
            ready_at: now,
            was_hurrying: false,
        };
        view.analysis.go_back_to(0);
        view.show(if is_resumed { view.latest() } else { 0 }, now);
        view
    }

    pub fn frame(&self) -> &Frame {
        &self.frames[self.shown]
    }

    pub fn history(&self) -> &Arc<History> {
        &self.progress.history
    }

    pub fn is_at_last_frame(&self) -> bool {
        self.shown + 1 == self.frames.len()
    }

    /// The frame to come back to: the last, unless the keyboard must be passed first.
    fn latest(&self) -> usize {
        self.frames.iter().rposition(|frame| matches!(frame.ask, Ask::Keyboard)).unwrap_or(usize::MAX)
    }

    /// Whether the game waits for the next person to take the keyboard.
    pub fn is_covered(&self) -> bool {
        self.pace != Pace::Stepped && matches!(self.frame().ask, Ask::Keyboard)
    }

    fn is_for_person(&self, frame: &Frame) -> bool {
        matches!(frame.ask, Ask::Throw) || (matches!(frame.ask, Ask::Move) && !self.facts.is_bot[frame.seat])
    }

    /// Whether a person can now make a move, or type a throw.
    pub fn asks_person(&self) -> bool {
        self.pace != Pace::Stepped && self.is_at_last_frame() && self.is_for_person(self.frame())
    }

    pub fn is_over(&self) -> bool {
        matches!(self.frame().ask, Ask::Over { .. })
    }

    /// Whether time alone will change the screen.
    pub fn is_running(&self) -> bool {
        self.pace != Pace::Stepped
            && (self.tumble.is_some() || !(self.asks_person() || self.is_over() || self.is_covered()))
    }

    pub fn show(&mut self, frame: usize, now: Instant) {
        (self.shown, self.shown_at, self.tumble) = (frame.min(self.frames.len() - 1), now, None);
        let frame = &self.frames[self.shown];
        let places = frame.choices.iter().enumerate();
        let richest =
            places.min_by(|a, b| self.facts.ranking.best_first(a.1.points.unwrap_or(0), b.1.points.unwrap_or(0)));
        let all_have_points = frame.choices.iter().all(|choice| choice.points.is_some());
        self.cursor = richest.filter(|_| all_have_points).map_or(0, |(at, _)| at);
        self.held = frame.dice.iter().map(|die| die.is_held).collect();
        (self.analysis.hint, self.shows_last_position) = (None, false);
        self.typed.clear();
        self.overlay.take_if(|overlay| matches!(overlay, Overlay::Caution(_)));
    }

    pub fn order(&mut self, order: Order, requests: &mut Vec<Request>) {
        self.awaited.push(!matches!(order, Order::MoveBot));
        requests.push(Request::Order(order));
    }

    pub fn hear(&mut self, mut progress: Progress, now: Instant) {
        self.awaited.drain(..self.awaited.len().min(1));
        if progress.is_whole {
            self.frames.clear();
            self.analysis.go_back_to(progress.history.moves.len());
        }
        self.frames.append(&mut progress.frames);
        self.progress = progress;
        if self.progress.is_whole {
            self.show(self.latest(), now);
        }
    }

    /// A hint holds the dice that it says to keep, and an exact one takes the cursor to the best move. Otherwise
    /// the screen would look like advice against it.
    pub fn hear_answer(&mut self, version: u64, answer: Answer) {
        let is_news = self.analysis.hear(version, answer);
        let advice = self.analysis.hint.as_ref().and_then(|hint| hint.advice.as_ref()?.as_ref().ok());
        let Some(advice) = advice.filter(|_| is_news) else { return };
        let frame = &self.frames[self.shown];
        if let Some(kept) = &advice.best_kept {
            // Of equal dice, those that are held already stay so.
            let mut dice: Vec<usize> = (0..frame.dice.len()).collect();
            dice.sort_by_key(|&die| !self.held[die]);
            let mut wanted: Vec<String> = kept.items().iter().map(ToString::to_string).collect();
            for die in dice {
                let at = wanted.iter().position(|face| *face == frame.dice[die].face);
                self.held[die] = at.map(|at| wanted.swap_remove(at)).is_some();
            }
        } else if self.overlay.is_none() {
            let best = frame.choices.iter().position(|choice| choice.line == advice.best_line);
            self.cursor = best.unwrap_or(self.cursor);
        }
    }

    /// How long the shown frame stays before the next one.
    fn stay(&self, next: &Frame) -> Duration {
        let (frame, is_persons) = (self.frame(), !self.facts.is_bot[self.frame().seat]);
        Duration::from_millis(match (&frame.ask, frame.is_throw, next.turns > frame.turns) {
            _ if self.is_for_person(frame) => 0,
            // There is a log to read, such as what a hand has revealed.
            _ if frame.news > 2 => 900 * frame.news.min(6) as u64,
            (_, true, true) => 1300,
            (_, true, false) => 800,
            (_, false, true) if is_persons => 450,
            (_, false, true) => 750,
            _ if is_persons => 0,
            _ => 400,
        })
    }

    /// Shows the frames that are due, and asks for what is needed next.
    pub fn tick(&mut self, now: Instant, preferences: Preferences, requests: &mut Vec<Request>) {
        if self.pace != Pace::Stepped && !matches!(self.overlay, Some(Overlay::Rules(_))) {
            self.advance(now, preferences.is_fast || self.pace == Pace::Hurried);
            let is_bots = matches!(self.frame().ask, Ask::Move) && !self.asks_person();
            if self.is_at_last_frame() && is_bots && self.awaited.is_empty() {
                self.order(Order::MoveBot, requests);
            }
        }
        let is_cheap = !self.facts.is_slow_to_judge || self.analysis.is_ready;
        if preferences.has_coach || (self.is_over() && is_cheap) {
            requests.extend(self.analysis.ask_for_costs(&self.progress.history).map(Request::Question));
        }
    }

    fn advance(&mut self, now: Instant, is_hurried: bool) {
        if is_hurried && !self.is_at_last_frame() && !self.is_covered() {
            let cover = self.frames[self.shown..].iter().position(|frame| matches!(frame.ask, Ask::Keyboard));
            self.show(cover.map_or(usize::MAX, |later| self.shown + later), now);
        }
        while let Some(next) = self.frames.get(self.shown + 1).filter(|_| !self.is_covered())
            && now.duration_since(self.shown_at) >= self.stay(next)
        {
            let is_new_turn = next.turns != self.frame().turns || next.seat != self.frame().seat;
            self.show(self.shown + 1, now);
            // Real dice have tumbled already.
            self.tumble = (self.frame().is_throw && !self.history().origin.dice_are_typed).then_some(0);
            self.ready_at = now + if is_new_turn { REACTION } else { Duration::ZERO };
        }
        let tumbled = now.duration_since(self.shown_at);
        self.tumble = self.tumble.filter(|_| tumbled < TUMBLE).map(|_| tumbled.as_millis() as usize / 60);
        if self.pace == Pace::Hurried && (self.asks_person() || self.is_over() || self.is_covered()) {
            self.pace = Pace::Steady;
        }
    }
}
