//! A board whose requests are answered at once.

use std::time::{Duration, Instant};

use clap::Parser;
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::{Event, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use unicode_width::UnicodeWidthStr;

use dicecup_games::catalog::Catalog;
use dicecup_rules::solve::Goal;
use dicecup_transcripts::live::SavedGames;

use crate::board::analyst::{Analyst, MOVES_SHOWN};
use crate::board::app::{App, GameView, Request, View};
use crate::board::draw::{self, Looks};
use crate::board::host::Host;
use crate::board::messages::{Advice, Answer, Order, Reply, Topic};
use crate::play::GameOptions;
use crate::scripts::ScriptOption;

#[derive(Parser)]
struct Line {
    #[command(flatten)]
    options: GameOptions,
}

/// What rigs borrow.
#[derive(Default)]
pub struct Fixtures {
    pub catalog: Catalog,
    scripts: ScriptOption,
    pub saved_games: Option<SavedGames>,
}

pub struct Rig<'w> {
    pub app: App<'w>,
    pub terminal: Terminal<TestBackend>,
    pub looks: Looks,
    pub now: Instant,
    /// Whether the solver is used, which only small games can afford.
    pub solves: bool,
    /// How many lines the board has typed, and how many of them the session has refused.
    pub typed: usize,
    pub refused: usize,
    /// The version of the last hint that was asked for in vain.
    unanswered: Option<u64>,
    analyst: Analyst,
    host: Host<'w>,
    catalog: &'w Catalog,
}

impl Fixtures {
    pub fn with_saved_games(folder: &std::path::Path) -> Self {
        Self { saved_games: Some(SavedGames(folder.to_owned())), ..Self::default() }
    }

    /// A board at 80 by 24, as these arguments open it.
    pub fn open(&self, args: &str) -> Rig<'_> {
        let words = ["board".to_owned()].into_iter().chain(shell_words::split(args).unwrap());
        self.rig(App::new(&Line::parse_from(words).options, &self.catalog, self.saved_games.clone()).unwrap())
    }

    pub fn rig<'w>(&'w self, app: App<'w>) -> Rig<'w> {
        let mut rig = Rig {
            app,
            terminal: Terminal::new(TestBackend::new(80, 24)).unwrap(),
            looks: Looks { has_color: true, is_unicode: true },
            now: Instant::now(),
            solves: false,
            typed: 0,
            refused: 0,
            unanswered: None,
            analyst: Analyst::default(),
            host: Host::new(&self.catalog, &self.scripts, self.saved_games.clone()),
            catalog: &self.catalog,
        };
        rig.wait(0);
        rig
    }
}

impl Rig<'_> {
    /// Lets so many milliseconds pass, and does all that is then due.
    pub fn wait(&mut self, milliseconds: u64) {
        self.now += Duration::from_millis(milliseconds);
        loop {
            self.app.tick(self.now);
            let requests = self.app.take_requests();
            if requests.is_empty() || self.app.has_ended {
                return;
            }
            for request in requests {
                if let Some(reply) = self.serve(request) {
                    self.app.hear(reply, self.now);
                }
            }
        }
    }

    fn serve(&mut self, request: Request) -> Option<Reply> {
        match request {
            Request::Order(order) => {
                let is_line = matches!(order, Order::Type(_));
                let mut reply = self.host.obey(order);
                if let Some(Reply::Progress(progress)) = &mut reply {
                    self.typed += usize::from(is_line);
                    self.refused += usize::from(is_line && progress.frames.is_empty());
                    // Most rigs have no saved games, and need no warning of that.
                    progress.unsaved.take_if(|why| why.contains("no home folder"));
                }
                reply
            }
            // A game that is not solved may first have to be learned.
            Request::Question(question) if !self.solves && matches!(question.topic, Topic::Hint(_)) => {
                self.unanswered = Some(question.version);
                None
            }
            Request::Question(question) if !self.solves => {
                Some(Reply::Answer(question.version, Answer::Costs(Err("this game is not judged here".to_owned()))))
            }
            Request::Question(question) => {
                Some(Reply::Answer(question.version, self.analyst.answer(&question, self.catalog)))
            }
        }
    }

    /// Answers that hint with the first moves, all as good.
    pub fn answer_hint(&mut self) -> &mut Self {
        let frame = self.game().frame();
        let moves = frame.choices.iter().take(MOVES_SHOWN).map(|choice| (choice.label.clone(), 0.5)).collect();
        let advice = Advice {
            goal: Goal::Win,
            precision: Some(0.01),
            best_line: String::new(),
            best_kept: None,
            mix: Vec::new(),
            moves,
        };
        self.app.hear(Reply::Answer(self.unanswered.unwrap(), Answer::Hint(frame.moves, Ok(advice))), self.now);
        self
    }

    pub fn send(&mut self, event: &Event, after: u64) {
        self.wait(after);
        self.app.take(event, self.now);
        self.wait(0);
    }

    /// Presses keys, a second apart. `\r` is Enter, and arrows stand for themselves.
    pub fn press(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            self.press_after(key, 1000);
        }
        self
    }

    pub fn press_after(&mut self, key: char, milliseconds: u64) {
        let code = match key {
            '\r' => KeyCode::Enter,
            '\t' => KeyCode::Tab,
            '\x1b' => KeyCode::Esc,
            '↑' => KeyCode::Up,
            '↓' => KeyCode::Down,
            '←' => KeyCode::Left,
            '→' => KeyCode::Right,
            '⇲' => KeyCode::End,
            other => KeyCode::Char(other),
        };
        self.send(&Event::Key(code.into()), milliseconds);
    }

    pub fn click_at(&mut self, column: u16, row: u16, after: u64) {
        let kind = MouseEventKind::Down(MouseButton::Left);
        self.send(&Event::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE }), after);
    }

    /// Clicks where the screen first shows a text.
    #[track_caller]
    pub fn click(&mut self, text: &str) -> &mut Self {
        let screen = self.screen();
        let place = screen.lines().zip(0..).find_map(|(line, row)| Some((line[..line.find(text)?].width(), row)));
        let (column, row) = place.unwrap_or_else(|| panic!("no {text:?} in:\n{screen}"));
        self.click_at(column as u16, row, 1000);
        self
    }

    /// Makes up to so many moves: rolls once where that is a choice, and else takes what is at the cursor.
    pub fn play(&mut self, moves: usize) -> &mut Self {
        for _ in 0..moves {
            let frame = self.game().frame();
            let has_key = |key: char| frame.choices.iter().any(|choice| choice.key == Some(key));
            let keys = match () {
                () if self.game().is_over() => break,
                () if frame.can_hold() => "12 ",
                () if has_key('b') && frame.moves % 3 == 2 => "b",
                () if has_key(' ') => " ",
                () => "\ry",
            };
            self.press(keys);
        }
        self
    }

    #[track_caller]
    pub fn game(&self) -> &GameView {
        let View::Game(game) = &self.app.view else {
            panic!("no game: {:?} {:?}", self.app.complaint, self.app.failure)
        };
        game
    }

    pub fn moves(&self) -> Vec<&str> {
        self.game().history().moves.iter().map(|made| made.line.as_str()).collect()
    }

    pub fn resize(&mut self, columns: u16, rows: u16) -> &mut Self {
        self.terminal = Terminal::new(TestBackend::new(columns, rows)).unwrap();
        self
    }

    pub fn draw(&mut self) {
        self.terminal.draw(|frame| self.app.targets = draw::screen(&self.app, frame.buffer_mut(), self.looks)).unwrap();
    }

    /// The screen as text, without spaces at the ends of its lines.
    pub fn screen(&mut self) -> String {
        self.draw();
        let buffer = self.terminal.backend().buffer();
        let mut text = String::new();
        for row in buffer.content.chunks(buffer.area.width.max(1).into()) {
            let mut line = String::new();
            let mut column = 0;
            while let Some(cell) = row.get(column) {
                line.push_str(cell.symbol());
                column += cell.symbol().width().max(1);
            }
            text.extend([line.trim_end(), "\n"]);
        }
        text
    }

    #[track_caller]
    pub fn shows(&mut self, text: &str) -> &mut Self {
        let screen = self.screen();
        assert!(screen.contains(text), "no {text:?} in:\n{screen}");
        self
    }

    #[track_caller]
    pub fn lacks(&mut self, text: &str) -> &mut Self {
        let screen = self.screen();
        assert!(!screen.contains(text), "{text:?} in:\n{screen}");
        self
    }
}

/// A bundled game.
pub fn game(name: &str) -> std::rc::Rc<dyn dicecup_games::definition::Instance> {
    Catalog::default().game(name, ".".as_ref(), &[]).unwrap()
}
