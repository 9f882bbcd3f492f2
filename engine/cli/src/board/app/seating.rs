//! The second screen: who plays.

use std::rc::Rc;

use ratatui::crossterm::event::KeyCode;

use dicecup_games::catalog::Catalog;
use dicecup_games::definition::Instance;
use dicecup_rules::game::{ListedSetting, SettingValue};
use dicecup_rules::limits::NAME_CHARS;

use super::input::{Input, KeyHelp, edit, moved};
use crate::CliError;
use crate::board::levels::{Level, offered};
use crate::play::GameOptions;

/// Where a game has no limit of its own. `--players` can name more.
const MOST_SEATS: usize = 10;
const PATH_CHARS: usize = 1024;
const OWN_BOARD: &str = "board=own";

#[derive(Clone, PartialEq, Eq)]
pub enum Kind {
    Person,
    Bot(Level),
    Script,
}

#[derive(Clone)]
pub struct Seat {
    pub kind: Kind,
    pub name: String,
    pub path: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Row {
    Count,
    Seat(usize),
    /// Whether Tiles is played on one board.
    Board,
    Start,
}

pub struct Seating {
    pub name: String,
    pub seats: Vec<Seat>,
    pub cursor: usize,
    /// `None` where there is no such choice.
    pub has_own_boards: Option<bool>,
    pub game: Rc<dyn Instance>,
    pub rules: String,
    options: GameOptions,
    levels: Vec<Level>,
}

fn shares_a_board(game: &dyn Instance) -> bool {
    let is_shared = |setting: &ListedSetting| matches!(&setting.value, SettingValue::Word(word) if word == "shared");
    game.family() == "tiles" && game.listed_settings().iter().any(is_shared)
}

impl Seating {
    /// One person against Normal, where the game allows that.
    pub fn new(name: &str, options: &GameOptions, catalog: &Catalog) -> Result<Self, CliError> {
        let game = options.set.load(name, catalog)?;
        let mut seating = Self {
            name: name.to_owned(),
            seats: vec![Seat { kind: Kind::Person, name: String::new(), path: String::new() }],
            cursor: 0,
            has_own_boards: shares_a_board(&*game).then_some(false),
            options: GameOptions::clone(options),
            levels: Vec::new(),
            rules: game.explain(),
            game,
        };
        seating.resize(2, catalog);
        seating.cursor = seating.seats.len();
        Ok(seating)
    }

    pub fn rows(&self) -> Vec<Row> {
        let board = self.has_own_boards.filter(|_| self.seats.len() > 1).map(|_| Row::Board);
        [Row::Count].into_iter().chain((0..self.seats.len()).map(Row::Seat)).chain(board).chain([Row::Start]).collect()
    }

    pub fn row(&self) -> Row {
        self.rows().get(self.cursor).copied().unwrap_or(Row::Start)
    }

    /// The name of a person who has typed none.
    pub fn usual_name(&self, seat: usize) -> String {
        let is_alone = self.seats.iter().filter(|seat| seat.kind == Kind::Person).count() == 1;
        // A script speaks of players in the third person: "You banks 300".
        if is_alone && !self.game.is_scripted() { "You".to_owned() } else { format!("Player {}", seat + 1) }
    }

    fn resize(&mut self, count: usize, catalog: &Catalog) {
        let allowed = self.game.seats();
        let count = count.min(MOST_SEATS).clamp(*allowed.start(), *allowed.end());
        // Whether a bot can play may depend on the kind of board, too.
        let game = self.options().set.load(&self.name, catalog).unwrap_or_else(|_| Rc::clone(&self.game));
        self.levels = offered(&self.name, &*game, count, catalog);
        let usual = self.levels.get(1).or(self.levels.first()).cloned().map_or(Kind::Person, Kind::Bot);
        self.seats.resize(count, Seat { kind: usual.clone(), name: String::new(), path: String::new() });
        for seat in &mut self.seats {
            if matches!(&seat.kind, Kind::Bot(level) if !self.levels.contains(level)) {
                seat.kind = usual.clone();
            }
        }
    }

    fn turn(&mut self, key: KeyCode, catalog: &Catalog) {
        match self.row() {
            Row::Count if key == KeyCode::Left => self.resize(self.seats.len() - 1, catalog),
            Row::Count => self.resize(self.seats.len() + 1, catalog),
            Row::Seat(seat) => {
                let bots = self.levels.iter().cloned().map(Kind::Bot);
                let script = self.game.has_decisions().then_some(Kind::Script);
                let kinds: Vec<Kind> = [Kind::Person].into_iter().chain(bots).chain(script).collect();
                let now = kinds.iter().position(|kind| *kind == self.seats[seat].kind).unwrap_or(0);
                self.seats[seat].kind = kinds[moved(now, key, kinds.len())].clone();
            }
            Row::Board => {
                self.has_own_boards = self.has_own_boards.map(|own| !own);
                self.resize(self.seats.len(), catalog);
            }
            Row::Start => {}
        }
    }

    /// Says whether the game is to start.
    pub fn take(&mut self, input: Input, catalog: &Catalog) -> bool {
        match (input, self.row()) {
            (Input::Key(KeyCode::Enter), _) => return true,
            (Input::Pick(row), _) => {
                self.cursor = row;
                return self.row() == Row::Start;
            }
            (Input::Turn(row, key), _) => {
                self.cursor = row;
                self.turn(key, catalog);
            }
            (Input::Key(key @ (KeyCode::Left | KeyCode::Right)), _) => self.turn(key, catalog),
            (Input::Key(key @ (KeyCode::Char(_) | KeyCode::Backspace)), Row::Seat(seat)) => {
                let Seat { kind, name, path } = &mut self.seats[seat];
                match kind {
                    Kind::Person => edit(name, key, NAME_CHARS),
                    Kind::Script => edit(path, key, PATH_CHARS),
                    Kind::Bot(_) => {}
                }
            }
            (Input::Key(key), _) => self.cursor = moved(self.cursor, key, self.rows().len()),
            (Input::Undo, _) => {}
        }
        false
    }

    /// What to tell the players if some seat's bot must first solve or learn the game.
    pub fn slow_start(&self) -> Option<&'static str> {
        self.seats.iter().find_map(|seat| match &seat.kind {
            Kind::Bot(level) => level.slow_start(&self.name, &*self.game, self.seats.len()),
            _ => None,
        })
    }

    /// What must still be typed before the game can start.
    pub fn fault(&self) -> Option<String> {
        let seat = self.seats.iter().position(|seat| seat.kind == Kind::Script && seat.path.trim().is_empty())?;
        Some(format!("Type the path of a .rhai script or a .bot file for seat {}.", seat + 1))
    }

    /// The options that begin this game.
    pub fn options(&self) -> GameOptions {
        let player = |(at, seat): (usize, &Seat)| match &seat.kind {
            Kind::Person if seat.name.trim().is_empty() => self.usual_name(at),
            Kind::Person => seat.name.clone(),
            Kind::Bot(level) => format!("bot:{}", level.bot),
            Kind::Script => format!("bot:{}", seat.path),
        };
        let mut options = self.options.clone();
        (options.game, options.players) =
            (Some(self.name.clone()), Some(self.seats.iter().enumerate().map(player).collect()));
        if self.has_own_boards == Some(true) {
            options.set.overrides.retain(|change| !change.name.eq_ignore_ascii_case("board"));
            options.set.overrides.extend(OWN_BOARD.parse().ok());
        }
        options
    }

    pub fn keys(&self) -> Vec<KeyHelp> {
        let change = (self.row() != Row::Start).then(|| KeyHelp::several("←→", "change"));
        let rest = [KeyHelp::of(KeyCode::Enter, "start"), KeyHelp::of(KeyCode::Esc, "other games")];
        [KeyHelp::several("↑↓", "choose")].into_iter().chain(change).chain(rest).collect()
    }
}
