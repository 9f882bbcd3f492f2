//! All that the board knows and does, apart from drawing. It does no I/O but to look at the saved games and load a
//! game's rules: it takes keys, replies and the time, and leaves requests for the other threads.

mod analysis;
mod controls;
mod game;
mod input;
mod menu;
mod seating;

use std::cell::RefCell;
use std::collections::VecDeque;
use std::time::{Duration, Instant};

use ratatui::crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind};
use ratatui::layout::{Position, Rect};

pub use game::{GameView, Overlay, Pace};
pub use input::{Input, KeyHelp};
pub use menu::{Menu, Offer};
pub use seating::{Kind, Row, Seating};

use self::controls::Exit;
use self::input::Repeats;
use super::analyst::Analyst;
use super::frames::{Frame, History, Screen};
use super::messages::{Order, Progress, Question, Reply, Toil};
use crate::CliError;
use crate::play::GameOptions;
use dicecup_games::catalog::Catalog;
use dicecup_games::sketch::Line;
use dicecup_transcripts::live::SavedGames;

/// How often the screen is drawn while the game runs by itself, and while the solver works.
const RUNNING_TICK: Duration = Duration::from_millis(30);
const SOLVING_TICK: Duration = Duration::from_millis(250);
/// Keys that are kept while a move is being saved.
const TYPED_AHEAD: usize = 64;

pub enum Request {
    Order(Order),
    Question(Question),
}

#[derive(Clone, Copy, Default)]
pub struct Preferences {
    pub is_fast: bool,
    pub has_coach: bool,
}

/// What the screen shows and takes clicks on.
#[derive(Default)]
pub struct Targets {
    pub clicks: Vec<(Rect, Input)>,
    /// How far the rules can be scrolled.
    pub last_line: usize,
    /// Whether the terminal is too small, so that a key would act on a game that cannot be seen.
    pub is_hidden: bool,
}

pub enum View {
    /// The game that the command line names is being opened.
    Opening,
    Menu(Menu),
    Seating(Box<Seating>),
    Game(Box<GameView>),
}

pub struct App<'c> {
    pub view: View,
    pub preferences: Preferences,
    /// Why the game that was chosen did not open.
    pub complaint: Option<String>,
    pub targets: Targets,
    pub toil: Toil,
    pub has_ended: bool,
    /// What to print once the terminal has been given back.
    pub farewell: Option<String>,
    pub failure: Option<String>,
    /// The other games of a transcript that is being replayed, the next one first.
    pub other_games: VecDeque<GameView>,
    catalog: &'c Catalog,
    /// Draws a script's `screen`.
    artist: RefCell<Analyst>,
    saved_games: Option<SavedGames>,
    /// For the next game that is opened.
    options: GameOptions,
    /// Whether the host is opening or closing a game.
    is_opening: bool,
    requests: Vec<Request>,
    repeats: Repeats,
    typed_ahead: VecDeque<(Input, Instant)>,
}

impl<'c> App<'c> {
    fn blank(options: &GameOptions, catalog: &'c Catalog, saved_games: Option<SavedGames>) -> Self {
        Self {
            view: View::Opening,
            preferences: Preferences { is_fast: options.fast, has_coach: false },
            complaint: None,
            targets: Targets::default(),
            toil: None,
            has_ended: false,
            farewell: None,
            failure: None,
            other_games: VecDeque::new(),
            catalog,
            artist: RefCell::default(),
            saved_games,
            options: options.clone(),
            is_opening: false,
            requests: Vec::new(),
            repeats: Repeats::default(),
            typed_ahead: VecDeque::new(),
        }
    }

    /// Asks for whatever the options leave open.
    pub fn new(options: &GameOptions, catalog: &'c Catalog, saved_games: Option<SavedGames>) -> Result<Self, CliError> {
        options.check_record(|_| Ok(false))?;
        let mut app = Self::blank(options, catalog, saved_games);
        match (&options.resume, &options.game) {
            (Some(_), _) => app.open(Order::Open(options.clone().into())),
            (None, Some(game)) => app.begin(game)?,
            (None, None) => app.view = View::Menu(Menu::new(app.saved_games.as_ref(), catalog)),
        }
        Ok(app)
    }

    pub fn replaying(games: Vec<Progress>, catalog: &'c Catalog) -> Self {
        let mut app = Self::blank(&GameOptions::default(), catalog, None);
        let view = |mut game: Progress| Some(GameView::new(game.facts.take()?, game, Pace::Stepped, Instant::now()));
        app.other_games = games.into_iter().filter_map(view).collect();
        app.show_next_game();
        app
    }

    fn show_next_game(&mut self) {
        if let Some(next) = self.other_games.pop_front()
            && let View::Game(last) = std::mem::replace(&mut self.view, View::Game(next.into()))
        {
            self.other_games.push_back(*last);
        }
    }

    fn begin(&mut self, game: &str) -> Result<(), CliError> {
        if self.options.players.is_some() {
            let mut options = self.options.clone();
            options.game = Some(game.to_owned());
            self.open(Order::Open(options.into()));
        } else {
            self.view = View::Seating(Seating::new(game, &self.options, self.catalog)?.into());
        }
        Ok(())
    }

    fn open(&mut self, order: Order) {
        self.is_opening = true;
        self.requests.push(Request::Order(order));
    }

    /// What a script draws of a frame in so many columns and rows, if it has a picture in colour.
    pub fn screen_of(&self, frame: &Frame, history: &History, size: [usize; 2]) -> Option<Result<Vec<Line>, String>> {
        Some(match frame.screen.as_ref()? {
            Screen::Live(saved) => self.artist.borrow_mut().screen(history, (saved, frame.viewer), size, self.catalog),
            Screen::Drawn(lines) => Ok(lines.to_vec()),
        })
    }

    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    /// How long the screen may stay as it is if nothing happens.
    pub fn patience(&self) -> Option<Duration> {
        let View::Game(game) = &self.view else { return None };
        let is_solving = game.analysis.hint.is_some() || game.analysis.is_judging();
        game.is_running().then_some(RUNNING_TICK).or(is_solving.then_some(SOLVING_TICK))
    }

    pub fn tick(&mut self, now: Instant) {
        loop {
            if let View::Game(game) = &mut self.view
                && !self.is_opening
            {
                game.tick(now, self.preferences, &mut self.requests);
            }
            match (!self.is_busy()).then(|| self.typed_ahead.pop_front()).flatten() {
                Some((input, at)) => self.act(input, at),
                None => return,
            }
        }
    }

    /// Whether the host is at something quick that a person has asked for, so that the next key should wait for it.
    fn is_busy(&self) -> bool {
        self.is_opening || matches!(&self.view, View::Game(game) if game.awaited == [true])
    }

    pub fn hear(&mut self, reply: Reply, now: Instant) {
        match (reply, &mut self.view) {
            (Reply::Progress(mut progress), view) => {
                self.farewell.clone_from(&progress.farewell);
                if let Some(facts) = progress.facts.take() {
                    *view = View::Game(GameView::new(facts, *progress, Pace::Steady, now).into());
                    (self.options, self.is_opening) = (self.options.for_another_game(), false);
                } else if let View::Game(game) = view {
                    game.hear(*progress, now);
                }
            }
            (Reply::Unopened(error), View::Menu(_) | View::Seating(_)) => {
                (self.complaint, self.is_opening) = (Some(error), false);
                self.typed_ahead.clear();
            }
            (Reply::Unopened(error) | Reply::Failed(error), _) => (self.failure, self.has_ended) = (Some(error), true),
            (Reply::Answer(version, answer), View::Game(game)) => {
                for other in &mut self.other_games {
                    other.analysis.hear(version, answer.clone());
                }
                game.hear_answer(version, answer);
            }
            // Now that its file is free, the menu can offer the game that was left.
            (Reply::Closed, View::Game(_)) => {
                (self.view, self.is_opening) = (View::Menu(Menu::new(self.saved_games.as_ref(), self.catalog)), false);
            }
            (Reply::Closed, View::Menu(menu)) if !self.is_opening => {
                *menu = Menu::new(self.saved_games.as_ref(), self.catalog);
            }
            (Reply::Answer(..) | Reply::Closed, _) => {}
        }
    }

    pub fn take(&mut self, event: &Event, now: Instant) {
        let input = match *event {
            Event::Key(KeyEvent { kind: KeyEventKind::Release, .. }) => return,
            Event::Key(KeyEvent { code, modifiers, .. }) if modifiers == KeyModifiers::CONTROL => match code {
                KeyCode::Char('c' | 'd') => return self.has_ended = true,
                KeyCode::Char('z') => Input::Undo,
                KeyCode::Char('h') => Input::Key(KeyCode::Backspace),
                KeyCode::Char('j') => Input::Key(KeyCode::Enter),
                _ => return,
            },
            Event::Key(key) => Input::Key(key.code),
            Event::Mouse(mouse) => match mouse.kind {
                MouseEventKind::ScrollUp => Input::Key(KeyCode::Up),
                MouseEventKind::ScrollDown => Input::Key(KeyCode::Down),
                MouseEventKind::Down(MouseButton::Left) => {
                    let place = Position::new(mouse.column, mouse.row);
                    let Some(&(_, input)) = self.targets.clicks.iter().rfind(|(area, _)| area.contains(place)) else {
                        return;
                    };
                    input
                }
                _ => return,
            },
            _ => return,
        };
        // Opening may wait for a solve, and nobody should have to.
        if self.targets.is_hidden || (self.is_opening && input == Input::Key(KeyCode::Char('q'))) {
            self.has_ended |= input == Input::Key(KeyCode::Char('q'));
        } else if self.typed_ahead.len() < TYPED_AHEAD {
            self.typed_ahead.push_back((input, now));
        }
    }

    fn act(&mut self, input: Input, at: Instant) {
        self.complaint = None;
        match &mut self.view {
            View::Opening => {}
            View::Menu(_) if input == Input::Key(KeyCode::Char('q')) => self.has_ended = true,
            View::Menu(menu) => match menu.take(input) {
                Some(Offer::Begin(game)) => self.complaint = self.begin(game).err().map(|error| error.to_string()),
                Some(Offer::Continue(path)) => self.open(Order::Open(self.options.resuming(path).into())),
                None => {}
            },
            View::Seating(_) if input == Input::Key(KeyCode::Esc) => {
                self.view = View::Menu(Menu::new(self.saved_games.as_ref(), self.catalog));
            }
            View::Seating(seating) => {
                if seating.take(input, self.catalog) {
                    match (seating.fault(), seating.options()) {
                        (None, options) => self.open(Order::Open(options.into())),
                        (fault, _) => self.complaint = fault,
                    }
                }
            }
            View::Game(_) => return self.act_in_game(input, at),
        }
        // The Enter that starts a game must not carry into it.
        self.repeats.is_repeat(input, at, None);
    }

    fn act_in_game(&mut self, input: Input, at: Instant) {
        let View::Game(game) = &mut self.view else { return };
        let is_second_click = input == Input::Pick(game.cursor) && game.overlay.is_none();
        let meant = if is_second_click { Input::Key(KeyCode::Enter) } else { input };
        let turn = (game.asks_person() || game.is_over() || game.is_covered()).then_some(game.frame().turns);
        if (self.repeats.is_repeat(input, at, turn) || at < game.ready_at) && game.is_weighty(meant) {
            return;
        }
        if let Some(Overlay::Rules(line)) = &mut game.overlay {
            *line = self.targets.last_line.min(*line);
        }
        match game.take(meant, at, &mut self.preferences, &mut self.requests) {
            Some(Exit::Quit) => self.has_ended = true,
            Some(Exit::Rematch) => self.open(Order::Rematch),
            Some(Exit::NextGame) => self.show_next_game(),
            // A bot that is still thinking must not hold up the menu.
            Some(Exit::Menu) if !game.awaited.is_empty() => {
                self.requests.push(Request::Order(Order::Close));
                self.view = View::Menu(Menu::new(self.saved_games.as_ref(), self.catalog));
            }
            Some(Exit::Menu) => self.open(Order::Close),
            None => {}
        }
    }
}
