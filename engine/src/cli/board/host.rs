//! Holds the session: types the board's lines, lets the bots move, and saves each move before it is shown.

use std::path::Path;
use std::sync::Arc;

use super::frames::{Follower, History};
use super::levels::{is_slow_to_solve, shown_names};
use super::messages::{Facts, Order, Progress, Reply};
use crate::catalog::Catalog;
use crate::cli::CliError;
use crate::cli::play::{Driver, GameOptions, fresh, in_words, resumed};
use crate::cli::scripts::ScriptOption;
use crate::dialogue::{Entrant, Role, table_names};
use crate::dice::fresh_seed;
use crate::live::{LiveGame, SaveNews, Shelf, name_of_game};
use crate::session::{Session, Waiting};
use crate::text::printable;
use crate::transcript::Transcript;

const NOT_BEGUN: &str = "no game has begun in it; `dicecup play --resume` goes on with its set-up";

pub struct Host<'c> {
    catalog: &'c Catalog,
    scripts: &'c ScriptOption,
    shelf: Option<Shelf>,
    hosted: Option<Hosted<'c>>,
}

struct Hosted<'c> {
    driver: Driver<'c>,
    facts: Facts,
    history: Arc<History>,
    follower: Follower,
    /// The lines that were taken back, the latest last.
    undone: Vec<String>,
    unsaved: Option<String>,
}

/// The facts and the history of one of a session's games.
fn describe(session: &Session, game: usize, transcript: &Transcript, name: String) -> (Facts, Arc<History>) {
    let (rules, players) = (session.game(), &session.logs()[game].players);
    // With real dice a player may have to type a name, as the session knows it.
    let names = if transcript.dice_are_typed { table_names(players) } else { shown_names(&**rules, players) };
    let origin = Arc::new(Transcript { steps: Vec::new(), ..transcript.clone() });
    let facts = Facts {
        game: name,
        rules: rules.explain(),
        is_bot: players.iter().map(|player| matches!(player, Entrant::Bot(_))).collect(),
        ranking: rules.ranking(),
        is_slow_to_solve: is_slow_to_solve(&**rules),
        settings: rules.listed_settings(),
    };
    (facts, Arc::new(History::of(session, game, &origin, &names)))
}

/// Every game of a transcript, whole.
pub fn replayed(path: &Path, catalog: &Catalog) -> Result<Vec<Progress>, CliError> {
    let transcript = Transcript::load(path)?;
    let game = transcript.load_game(catalog)?;
    let (replay, session) = transcript.replay_watched(&game, &transcript.setup(&*game)?, catalog, &mut |_, _, _| {})?;
    if session.logs().is_empty() {
        return Err(CliError::file(path, "no game begins in it; `dicecup replay` shows its set-up"));
    }
    let notice = |line: usize| format!("The step on line {line} fails; `dicecup check` says how.");
    let whole = |number: usize| {
        let (facts, history) = describe(&session, number, &transcript, name_of_game(&transcript));
        Ok(Progress {
            facts: Some(facts),
            is_whole: true,
            frames: Follower::new(&*game, &history)?.follow(&history)?,
            history,
            can_undo: false,
            can_redo: false,
            notice: replay.failures.first().map(|failure| notice(failure.line)),
            unsaved: None,
            farewell: None,
        })
    };
    (0..session.logs().len()).map(whole).collect()
}

impl<'c> Host<'c> {
    pub fn new(catalog: &'c Catalog, scripts: &'c ScriptOption, shelf: Option<Shelf>) -> Self {
        Self { catalog, scripts, shelf, hosted: None }
    }

    pub fn obey(&mut self, order: Order) -> Option<Reply> {
        let progress = match order {
            Order::Close => {
                self.hosted = None;
                return Some(Reply::Closed);
            }
            Order::Open(options) => {
                return Some(
                    self.open(&options).map_or_else(|error| Reply::Unopened(error.to_string()), Reply::Progress),
                );
            }
            Order::Rematch => {
                let Hosted { driver, facts, .. } = self.hosted.take()?;
                let game = driver.game.rematch(fresh_seed()).map_err(CliError::from);
                game.and_then(|game| self.seat(Driver::new(game, self.scripts), facts.game, None))
            }
            Order::Type(line) => self.hosted.as_mut()?.type_line(&line),
            Order::MoveBot => self.hosted.as_mut()?.move_bot(),
            Order::Undo => self.hosted.as_mut()?.undo(),
            Order::Redo => self.hosted.as_mut()?.redo(),
        };
        Some(progress.map_or_else(|error| Reply::Failed(error.to_string()), Reply::Progress))
    }

    fn open(&mut self, options: &GameOptions) -> Result<Box<Progress>, CliError> {
        self.hosted = None;
        let driver = match &options.resume {
            Some(path) => Some(resumed(path, options, self.catalog, self.scripts)?)
                .filter(|driver| !driver.game.session.logs().is_empty())
                .ok_or_else(|| CliError::file(path, NOT_BEGUN))?,
            None => fresh(options.game.as_deref().unwrap_or_default(), options, self.catalog, self.scripts)?,
        };
        options.check_record(|_| Ok(false))?;
        let name = name_of_game(&driver.game.so_far());
        self.seat(driver, name, options.record.as_deref())
    }

    fn seat(&mut self, mut driver: Driver<'c>, name: String, record: Option<&Path>) -> Result<Box<Progress>, CliError> {
        driver.history.clear();
        driver.step(LiveGame::open)?;
        record.map(|path| driver.record_in(path)).transpose()?;
        let unsaved = driver.put_on(self.shelf.as_ref()).err();
        let (session, transcript) = (&driver.game.session, driver.game.recording.transcript());
        let (facts, history) = describe(session, session.logs().len() - 1, transcript, name);
        let follower = Follower::new(&**session.game(), &history)?;
        let hosted = Hosted { driver, facts, history, follower, undone: Vec::new(), unsaved };
        let hosted = self.hosted.insert(hosted);
        let mut progress = hosted.progress(true, None)?;
        progress.facts = Some(hosted.facts.clone());
        Ok(progress)
    }
}

impl Hosted<'_> {
    fn type_line(&mut self, line: &str) -> Result<Box<Progress>, CliError> {
        self.driver.step(|game| game.type_line(line))?;
        let answer = self.driver.game.session.take_output();
        let refusal: String =
            answer.spans().filter(|(role, _)| *role == Some(&Role::Refusal)).map(|(_, text)| text).collect();
        // The same move again leaves the rest to be redone.
        if refusal.is_empty() && self.undone.pop().is_some_and(|undone| undone != line) {
            self.undone.clear();
        }
        self.progress(false, Some(refusal).filter(|refusal| !refusal.is_empty()))
    }

    fn move_bot(&mut self) -> Result<Box<Progress>, CliError> {
        if self.driver.game.session.waiting() == Waiting::Bot {
            self.driver.step(LiveGame::move_bot)?;
        }
        self.progress(false, None)
    }

    fn undo(&mut self) -> Result<Box<Progress>, CliError> {
        let Some((line, _)) = self.can_undo().then(|| self.driver.game.undo()).transpose()?.flatten() else {
            return self.progress(false, Some("There is nothing that can be undone.".to_owned()));
        };
        let session = &self.driver.game.session;
        let words = session.table().filter(|_| session.waiting() == Waiting::Person).and_then(|it| it.in_words(&line));
        let notice = format!("Took back your move: {}", printable(words.as_deref().unwrap_or(&line)));
        self.undone.push(line);
        self.follower = Follower::new(&**session.game(), &self.history)?;
        self.progress(true, Some(notice))
    }

    fn redo(&mut self) -> Result<Box<Progress>, CliError> {
        match self.undone.last().cloned().filter(|_| self.driver.game.session.waiting() != Waiting::Bot) {
            Some(line) => self.type_line(&line),
            None => self.progress(false, None),
        }
    }

    /// A resumed file may hold lines of set-up and of earlier games, which the board must leave alone.
    fn can_undo(&self) -> bool {
        let mut seats = self.facts.is_bot.iter().zip(&self.follower.has_moved);
        seats.any(|(is_bot, has_moved)| *has_moved && !is_bot) || self.driver.game.has_throws()
    }

    /// Saves the game, and only then tells how it has gone on.
    fn progress(&mut self, is_whole: bool, mut notice: Option<String>) -> Result<Box<Progress>, CliError> {
        if let Some(file) = &mut self.driver.file {
            match file.keep(&self.driver.game.recording) {
                Some(news @ SaveNews::Failing(_)) => self.unsaved = Some(in_words(&news, &file.path)),
                Some(news) => (self.unsaved, notice) = (None, Some(in_words(&news, &file.path))),
                None => {}
            }
        }
        let session = &mut self.driver.game.session;
        session.take_output();
        let history = History::of(session, session.logs().len() - 1, &self.history.origin, &self.history.names);
        let frames = self.follower.follow(&history)?;
        self.history = Arc::new(history);
        Ok(Box::new(Progress {
            facts: None,
            is_whole,
            frames,
            history: Arc::clone(&self.history),
            can_undo: self.can_undo(),
            can_redo: !self.undone.is_empty(),
            notice,
            unsaved: self.unsaved.clone(),
            farewell: self.driver.farewell("board"),
        }))
    }
}
