//! Writes a game's test suite.
//!
//! The `search` finds a play for each `goal`, and `cover` chooses and shrinks a few that show them all. `catch`
//! then tries small `changes` to the script on those, and adds plays for the ones that they miss.

mod catch;
mod changes;
mod cover;
mod failure;
mod folder;
mod goal;
mod play;
mod search;
mod shrink;
mod style;
mod write;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use dicecup_games::catalog::{Catalog, CatalogError, script_of_game};
use dicecup_games::definition::Instance;
use dicecup_rules::game::Override;
use dicecup_rules::text::save_atomically;
use dicecup_script::coverage::Coverage;
use dicecup_script::with_large_stack;

pub use self::catch::Catches;
use self::catch::Trials;
use self::failure::Place;
use self::folder::Present;
use self::goal::Goal;
use self::play::{Play, Subject, names};
use self::write::{Body, free_path};
use crate::transcript::{Cause, Transcript, TranscriptError, label_of, snapshot};

/// The most seats that are tried, where a game allows any number.
const MOST_OF_ANY_NUMBER: usize = 6;

/// What a suite is wanted for.
pub struct Request<'a> {
    /// A bundled name, or a script's path from the working folder.
    pub game: &'a str,
    /// Its settings.
    pub set: &'a [Override],
    /// Where the transcripts go.
    pub folder: &'a Path,
    /// Each gives another suite.
    pub seed: u64,
}

/// What came of it.
pub enum Suite {
    /// The folder now shows all that was found.
    Written {
        /// The new transcripts.
        files: Vec<PathBuf>,
        /// How the changes to the script fared, if there is one.
        catches: Option<Catches>,
    },
    /// The game fails in these ways, each with a transcript in the folder, and so nothing else was written.
    Failing(Vec<(PathBuf, TranscriptError)>),
}

/// Why no suite could be written.
#[derive(Debug, thiserror::Error)]
pub enum SuiteError {
    /// The game does not load.
    #[error(transparent)]
    Catalog(#[from] CatalogError),
    /// A transcript that was made does not replay.
    #[error(transparent)]
    Transcript(#[from] TranscriptError),
    /// A file cannot be written.
    #[error("{}: cannot write it: {}", label_of(.0), .1)]
    Unwritten(PathBuf, io::Error),
}

/// Adds to a folder what it does not yet show of a game. It changes no file.
pub fn write_suite(request: &Request, catalog: &Catalog) -> Result<Suite, SuiteError> {
    // This load gives the script's warnings, and the others are silent.
    catalog.game(request.game, Path::new("."), request.set)?;
    std::fs::create_dir_all(request.folder).map_err(|error| SuiteError::Unwritten(request.folder.to_owned(), error))?;
    let catalog = catalog.with_options(dicecup_script::Options::silenced).for_thread();
    with_large_stack(|| Writer { request, catalog: &catalog }.write())
}

/// The fewest seats, the most that set-up offers, and one more than the fewest.
fn sizes_of(game: &dyn Instance) -> Vec<usize> {
    let (seats, lobby) = (game.seats(), game.lobby(false));
    let most = if *seats.end() == usize::MAX { MOST_OF_ANY_NUMBER } else { *seats.end() };
    let most = (*seats.start()..=most).rfind(|&count| lobby.lines_for(&names(count), 0).is_some()).unwrap_or(most);
    let mut sizes = vec![*seats.start(), most.min(seats.start() + 1), most];
    sizes.dedup();
    sizes
}

struct Writer<'a> {
    request: &'a Request<'a>,
    catalog: &'a Catalog,
}

impl Writer<'_> {
    fn write(&self) -> Result<Suite, SuiteError> {
        let (&Request { game, set, seed, .. }, coverage) = (self.request, Arc::new(Coverage::tracing()));
        let subject = Subject::new(
            self.catalog.counting(&coverage).game(game, Path::new("."), set)?,
            Some(Arc::clone(&coverage)),
        );
        let (work_of_load, scripts, sizes) =
            (coverage.take_trace(|_, _| {}), coverage.scripts(), sizes_of(&*subject.game));

        let is_seeded = subject.game.asks_for_seed();
        let mut found = if is_seeded {
            search::search_seeds(&subject, &sizes, seed)
        } else {
            search::search(&subject, &sizes, seed)
        };
        // The search also plays one size between, which only makes other goals easier.
        found.witnesses.retain(|goal, _| !matches!(goal, Goal::Seats(seats) if sizes.len() == 3 && *seats == sizes[1]));
        let present = folder::read(self.request, &subject, self.catalog);
        let failing = self.write_failures(&subject, &found.failures, &present, &sizes)?;
        if !failing.is_empty() {
            return Ok(Suite::Failing(failing));
        }

        let long_seed = sizes.last().and_then(|&most| found.witnesses.get(&Goal::Seats(most))?.1.seed).unwrap_or(0);
        let mut oddities =
            if subject.game.is_scripted() { Vec::new() } else { subject.game.lobby(false).oddities(long_seed) };
        oddities.retain(|oddity| !present.typed.iter().any(|typed| typed.starts_with(&oddity.lines)));
        let there = (&present.plays[..], present.files + oddities.len());
        let mut cases = cover::cover(&subject, &found, &scripts, there, seed);
        let source = script_of_game(game, Path::new("."))?;
        let script = scripts.iter().enumerate().find(|(_, script)| Some(&script.source) == source.as_ref());
        let trials = script.map(|script| Trials {
            subject: &subject,
            script,
            overrides: set,
            catalog: self.catalog,
            work_of_load,
        });
        let catches = trials.map(|trials| trials.add_cases(&mut cases, there, &found, seed));

        let plays = cases.into_iter().map(|case| (case.name, case.about, Body::of_play(&subject, &case.play)));
        let set_ups =
            oddities.iter().map(|it| (it.name.to_owned(), vec![it.about.to_owned()], Body::of_lines(&it.lines)));
        let files = plays.chain(set_ups).map(|(name, about, body)| self.write_with_snapshot(&name, &about, &body));
        Ok(Suite::Written { files: files.collect::<Result<_, _>>()?, catches })
    }

    /// The text of a transcript, and the screen of its replay.
    fn try_out(&self, path: &Path, about: &[String], body: &Body) -> (String, Result<String, TranscriptError>) {
        let yaml = body.to_yaml(self.request, about);
        let replayed =
            Transcript::parse(&yaml, &label_of(path), self.request.folder).and_then(|it| it.replay(self.catalog));
        (yaml, replayed.map(|replay| replay.screen()))
    }

    fn write_with_snapshot(&self, name: &str, about: &[String], body: &Body) -> Result<PathBuf, SuiteError> {
        let path = free_path(self.request.folder, name);
        let (yaml, screen) = self.try_out(&path, about, body);
        let (screen, stored_at) = (screen?, snapshot::path_for(&path));
        save_atomically(&path, &yaml).map_err(|error| SuiteError::Unwritten(path.clone(), error))?;
        snapshot::write(&stored_at, &screen).map_err(|error| SuiteError::Unwritten(stored_at, error))?;
        Ok(path)
    }

    fn write_failures<'p>(
        &self,
        subject: &Subject,
        failures: impl IntoIterator<Item = (&'p Place, &'p Play)>,
        present: &Present,
        sizes: &[usize],
    ) -> Result<Vec<(PathBuf, TranscriptError)>, SuiteError> {
        let shrunk = |(place, play)| Body::of_play(subject, &failure::shrunk(subject, place, play));
        let mut bodies: Vec<Body> = failures.into_iter().map(shrunk).collect();
        if bodies.is_empty() && subject.game.is_scripted() {
            let plain = Subject::new(self.catalog.game(self.request.game, Path::new("."), self.request.set)?, None);
            bodies.extend(
                failure::endless_game(&plain, sizes, self.catalog)
                    .map(|(seats, seed)| Body::of_random_bots(seats, seed)),
            );
        }
        let mut written = Vec::new();
        for body in bodies {
            let body = body.failing(&opening(&*subject.game));
            let (_, Err(error)) = self.try_out(self.request.folder, &[], &body) else { continue };
            let Cause::Session(cause) = &*error.cause else { return Err(error.into()) };
            let (message, place) = (failure::message_of(cause), failure::place_of(cause));
            if let Some((_, known)) = present.failing.iter().find(|(known, _)| *known == place) {
                written.push((PathBuf::from(&known.label), error));
                continue;
            }
            let name = message
                .split([';', ':'])
                .next()
                .unwrap_or_default()
                .replace("the invariant", "")
                .replace("is broken", "");
            let path = free_path(self.request.folder, &format!("fails {name}"));
            let yaml = body.to_yaml(self.request, &[format!("It must not fail with: {message}")]);
            save_atomically(&path, &yaml).map_err(|error| SuiteError::Unwritten(path.clone(), error))?;
            written.push((path, error));
        }
        Ok(written)
    }
}

/// A text that every game of this script prints first.
fn opening(game: &dyn Instance) -> String {
    let welcome = game.messages().into_iter().find(|message| message.key == "welcome");
    let words = welcome.and_then(|message| message.template_in(game.rewording()).split(['{', '}', '\n']).next());
    words.map(str::trim).filter(|words| !words.is_empty()).unwrap_or("1").to_owned()
}
