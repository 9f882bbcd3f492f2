//! The folder in which games are saved when their player names no file.

use std::fs::{self, DirEntry, File};
use std::io;
use std::path::{Path, PathBuf};

use dicecup_rules::dialogue::Entrant;
use dicecup_script::Source;

use super::RecordFile;
use crate::transcript::{GameSource, Recording, Step, Transcript};

/// How many of the newest files are read in search of unfinished games.
const SEARCHED: usize = 30;
const EXTENSION: &str = "yaml";

/// A folder of recordings, each named by its game and a number.
#[derive(Debug, Clone)]
pub struct SavedGames(pub PathBuf);

/// A game that can be resumed.
#[derive(Debug, Clone)]
pub struct Unfinished {
    /// Its file.
    pub path: PathBuf,
    /// What that holds.
    pub transcript: Transcript,
    /// Empty if set-up asked for them.
    pub players: Vec<Entrant>,
    /// The lines that people and bots have typed.
    pub moves: usize,
}

impl SavedGames {
    /// Saves a recording in a new file, which no other game can have taken.
    pub fn add(&self, recording: &Recording) -> io::Result<RecordFile> {
        let path = self.create(recording.transcript(), |path| File::create_new(path).map(drop))?;
        let file = RecordFile::claim(&path).and_then(|mut file| file.replace(recording).map(|()| file));
        file.inspect_err(|_| drop(fs::remove_file(&path)))
    }

    /// Links to a game that is recorded elsewhere, so that it is offered like any other.
    #[cfg(unix)]
    pub fn link(&self, file: &Path, transcript: &Transcript) -> io::Result<()> {
        let file = file.canonicalize()?;
        if self.files().any(|entry| entry.path().canonicalize().is_ok_and(|known| known == file)) {
            return Ok(());
        }
        self.create(transcript, |path| std::os::unix::fs::symlink(&file, path)).map(drop)
    }

    /// Other systems let few users make links.
    #[cfg(not(unix))]
    pub fn link(&self, _file: &Path, _transcript: &Transcript) -> io::Result<()> {
        Ok(())
    }

    /// The latest games that are neither over nor being played, the newest first.
    pub fn unfinished(&self) -> impl Iterator<Item = Unfinished> {
        let dated = |entry: DirEntry| {
            let metadata = fs::metadata(entry.path()).ok().filter(fs::Metadata::is_file)?;
            Some((metadata.modified().ok()?, entry.path()))
        };
        let mut files: Vec<_> = self.files().filter_map(dated).collect();
        files.sort_unstable();
        files.into_iter().rev().take(SEARCHED).filter_map(|(_, path)| Unfinished::at(&path))
    }

    fn files(&self) -> impl Iterator<Item = DirEntry> {
        let entries = fs::read_dir(&self.0).into_iter().flatten().flatten();
        entries.filter(|entry| entry.path().extension().is_some_and(|extension| extension == EXTENSION))
    }

    /// Has `make` make the file with the next number. It must fail if another game was quicker.
    fn create(&self, transcript: &Transcript, make: impl Fn(&Path) -> io::Result<()>) -> io::Result<PathBuf> {
        fs::create_dir_all(&self.0)?;
        let game = name_of_game(transcript).replace(|c: char| !c.is_ascii_alphanumeric(), "-");
        let number_of = |entry: DirEntry| entry.path().file_stem()?.to_str()?.rsplit('-').next()?.parse::<u32>().ok();
        let mut number = u64::from(self.files().filter_map(number_of).max().unwrap_or(0));
        loop {
            number += 1;
            let path = self.0.join(format!("{game:.40}-{number}.{EXTENSION}"));
            match make(&path) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                result => return result.map(|()| path),
            }
        }
    }
}

/// A bundled game's name, or a script's bare name. A script that has no path goes by what its first comment calls it.
pub fn name_of_game(transcript: &Transcript) -> String {
    match (&transcript.game.value, transcript.source.as_ref().map(|path| &path.value)) {
        (GameSource::Named(name), _) | (_, Some(name)) => {
            Path::new(name.trim()).file_stem().unwrap_or_default().to_string_lossy().into_owned()
        }
        (GameSource::Script(script), None) => {
            name_in(&Source::new("", script).description()).unwrap_or("game").to_owned()
        }
    }
}

/// The words that a description opens with: `Doubles` or `doubles` in `Doubles: …` or `doubles.rhai: …`.
fn name_in(description: &str) -> Option<&str> {
    let name = description.split([':', ',', ';']).next()?.split(". ").next()?.trim_end_matches('.');
    Some(name.strip_suffix(".rhai").unwrap_or(name).trim()).filter(|name| !name.is_empty())
}

impl Unfinished {
    fn at(path: &Path) -> Option<Self> {
        let path = path.canonicalize().ok()?;
        let transcript = Transcript::load(&path).ok()?;
        // A game's result is an `expect`, and one more line may have left a menu.
        let result = transcript.steps.iter().rposition(|step| matches!(step.value, Step::Expect(_)));
        let is_recorded_result = result.is_some_and(|result| transcript.steps.len() - result <= 2);
        if is_recorded_result || RecordFile::claim(&path).is_err() {
            return None;
        }
        let names = transcript.players.iter().flat_map(|players| &players.value);
        Some(Self {
            players: names.filter_map(|name| Entrant::parse(&name.value).ok()).collect(),
            moves: transcript.steps.iter().filter(|step| matches!(step.value, Step::Type(_) | Step::Played(_))).count(),
            path,
            transcript,
        })
    }
}
