//! Holds the session: types the board's lines, lets the bots move, and saves each move before it is shown.

use std::path::Path;
use std::sync::Arc;

use dicecup_games::catalog::Catalog;
use dicecup_games::session::{Detail, Session, Setup, Waiting};
use dicecup_rules::dialogue::{Entrant, Role};
use dicecup_rules::dice::fresh_seed;
use dicecup_rules::text::printable;
use dicecup_transcripts::live::{LiveGame, SaveNews, SavedGames, name_of_game};
use dicecup_transcripts::transcript::Transcript;

use super::frames::Follower;
use super::levels::shown_names;
use super::messages::{Facts, Order, Progress, Reply};
use crate::CliError;
use crate::play::{Driver, GameOptions, fresh, in_words, resumed};
use crate::scripts::ScriptOption;

const NOT_BEGUN: &str = "no game has begun in it; `dicecup play --resume` goes on with its set-up";

const STEPS: Detail = Detail::Steps(shown_names);

pub struct Host<'c> {
    catalog: &'c Catalog,
    scripts: &'c ScriptOption,
    saved_games: Option<SavedGames>,
    hosted: Option<Hosted<'c>>,
}

struct Hosted<'c> {
    driver: Driver<'c>,
    facts: Facts,
    follower: Follower,
    /// The lines that were taken back, the latest last.
    undone: Vec<String>,
    unsaved: Option<String>,
}

/// The facts of one of a session's games, and a follower at its start.
fn describe(session: &Session, game: usize, transcript: &Transcript, name: String) -> (Facts, Follower) {
    let (rules, players) = (session.game(), &session.logs()[game].players);
    let origin = Arc::new(Transcript { steps: Vec::new(), ..transcript.clone() });
    let facts = Facts {
        game: name,
        rules: rules.explain(),
        is_bot: players.iter().map(|player| matches!(player, Entrant::Bot(_))).collect(),
        ranking: rules.ranking(),
        teams: rules.teams(),
        has_secrets: rules.has_secrets(),
        is_slow_to_judge: !rules.has_ready_expert(players.len()),
        settings: rules.listed_settings(),
    };
    let passes_keyboard = rules.has_secrets() && facts.is_bot.iter().filter(|is_bot| !**is_bot).count() > 1;
    (facts, Follower::new(origin, session.logs()[game].shown_names.clone(), passes_keyboard))
}

/// Every game of a transcript, whole.
pub fn replayed(path: &Path, catalog: &Catalog) -> Result<Vec<Progress>, CliError> {
    let transcript = Transcript::load(path)?;
    let game = transcript.load_game(catalog)?;
    let setup = Setup { detail: STEPS, ..transcript.setup(&*game)? };
    let (replay, mut session) = transcript.replay_watched(&game, &setup, catalog, &mut |_, _, _| {})?;
    if session.logs().is_empty() {
        return Err(CliError::file(path, "no game begins in it; `dicecup replay` shows its set-up"));
    }
    let notice = |line: usize| format!("The step on line {line} fails; `dicecup check` says how.");
    let games = 0..session.logs().len();
    let whole = |number: usize| {
        let (facts, mut follower) = describe(&session, number, &transcript, name_of_game(&transcript));
        Progress {
            facts: Some(facts),
            is_whole: true,
            frames: follower.follow(session.take_steps(number)),
            history: follower.history.into(),
            can_undo: false,
            can_redo: false,
            notice: replay.failures.first().map(|failure| notice(failure.line)),
            unsaved: None,
            farewell: None,
        }
    };
    Ok(games.map(whole).collect())
}

impl<'c> Host<'c> {
    pub fn new(catalog: &'c Catalog, scripts: &'c ScriptOption, saved_games: Option<SavedGames>) -> Self {
        Self { catalog, scripts, saved_games, hosted: None }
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
            Some(path) => Some(resumed(path, options, STEPS, self.catalog, self.scripts)?)
                .filter(|driver| !driver.game.session.logs().is_empty())
                .ok_or_else(|| CliError::file(path, NOT_BEGUN))?,
            None => fresh(options.game.as_deref().unwrap_or_default(), options, STEPS, self.catalog, self.scripts)?,
        };
        options.check_record(|_| Ok(false))?;
        let name = name_of_game(&driver.game.so_far());
        self.seat(driver, name, options.record.as_deref())
    }

    fn seat(&mut self, mut driver: Driver<'c>, name: String, record: Option<&Path>) -> Result<Box<Progress>, CliError> {
        driver.history.clear();
        driver.step(LiveGame::open)?;
        record.map(|path| driver.record_in(path)).transpose()?;
        let unsaved = driver.put_on(self.saved_games.as_ref()).err();
        let (session, transcript) = (&driver.game.session, driver.game.recording.transcript());
        let (facts, follower) = describe(session, session.logs().len() - 1, transcript, name);
        let hosted = Hosted { driver, facts, follower, undone: Vec::new(), unsaved };
        let hosted = self.hosted.insert(hosted);
        let mut progress = hosted.progress(true, None);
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
        Ok(self.progress(false, Some(refusal).filter(|refusal| !refusal.is_empty())))
    }

    fn move_bot(&mut self) -> Result<Box<Progress>, CliError> {
        if self.driver.game.session.waiting() == Waiting::Bot {
            self.driver.step(LiveGame::move_bot)?;
        }
        Ok(self.progress(false, None))
    }

    fn undo(&mut self) -> Result<Box<Progress>, CliError> {
        let Some((line, _)) = self.can_undo().then(|| self.driver.game.undo()).transpose()?.flatten() else {
            return Ok(self.progress(false, Some(self.driver.game.why_no_undo().to_owned())));
        };
        let session = &self.driver.game.session;
        let table = session.table().filter(|_| session.waiting() == Waiting::Person);
        let words = table.and_then(|table| Some(table.position().in_words(table.read(&line)?)));
        let notice = format!("Took back your move: {}", printable(words.as_deref().unwrap_or(&line)));
        self.undone.push(line);
        let history = &self.follower.history;
        self.follower =
            Follower::new(Arc::clone(&history.origin), history.names.clone(), self.follower.passes_keyboard);
        Ok(self.progress(true, Some(notice)))
    }

    fn redo(&mut self) -> Result<Box<Progress>, CliError> {
        match self.undone.last().cloned().filter(|_| self.driver.game.session.waiting() != Waiting::Bot) {
            Some(line) => self.type_line(&line),
            None => Ok(self.progress(false, None)),
        }
    }

    /// A resumed file may hold lines of set-up and of earlier games, which the board must leave alone.
    fn can_undo(&self) -> bool {
        let has_moved = self.follower.history.moves.iter().any(|made| !self.facts.is_bot[made.seat]);
        (has_moved || self.driver.game.has_throws()) && self.driver.game.may_undo()
    }

    /// Saves the game, and only then tells how it has gone on.
    fn progress(&mut self, is_whole: bool, mut notice: Option<String>) -> Box<Progress> {
        if let Some(file) = &mut self.driver.file {
            match file.keep(&self.driver.game.recording) {
                Some(news @ SaveNews::Failing(_)) => self.unsaved = Some(in_words(&news, &file.path)),
                Some(news) => (self.unsaved, notice) = (None, Some(in_words(&news, &file.path))),
                None => {}
            }
        }
        let session = &mut self.driver.game.session;
        session.take_output();
        let frames = self.follower.follow(session.take_steps(session.logs().len() - 1));
        Box::new(Progress {
            facts: None,
            is_whole,
            frames,
            history: self.follower.history.clone().into(),
            can_undo: self.can_undo(),
            can_redo: !self.undone.is_empty(),
            notice,
            unsaved: self.unsaved.clone(),
            farewell: self.driver.farewell("board"),
        })
    }
}
