//! What a pipe, a terminal and the board do alike with a game: save it, and say how to see a failure again.

use std::path::Path;

use dicecup_games::session::{SessionError, Waiting};
use dicecup_rules::text::shell_word;
use dicecup_transcripts::live::{LiveGame, RecordFile, SaveNews, SavedGames};
use dicecup_transcripts::transcript::{Exchange, label_of};

use crate::command_line::repeat_command;
use crate::scripts::ScriptOption;
use crate::{CliError, output};

pub struct Driver<'a> {
    pub game: LiveGame<'a>,
    pub file: Option<RecordFile>,
    /// The dialogue of a resumed game so far, until it has been shown.
    pub history: Vec<Exchange>,
    pub scripts: &'a ScriptOption,
    /// Whether the file is one that nobody asked for, so that failing to save in it is no error.
    is_shelved: bool,
}

impl<'a> Driver<'a> {
    pub fn new(game: LiveGame<'a>, scripts: &'a ScriptOption) -> Self {
        Self { game, file: None, history: Vec::new(), scripts, is_shelved: false }
    }

    /// From now on the game is saved in this file, whatever it holds.
    pub fn record_in(&mut self, path: &Path) -> Result<(), CliError> {
        let file = RecordFile::claim(path).and_then(|mut file| file.replace(&self.game.recording).map(|()| file));
        self.file = Some(file.map_err(|error| CliError::file(path, format_args!("cannot record the game: {error}")))?);
        Ok(())
    }

    /// Gives a game that has no file one among the saved games, and lists any other there. The error says why
    /// the game is not saved.
    pub fn put_on(&mut self, folder: Option<&SavedGames>) -> Result<(), String> {
        match (&self.file, folder) {
            // Without its link the game is still saved.
            (Some(file), _) => drop(folder.map(|folder| folder.link(&file.path, self.game.recording.transcript()))),
            (None, None) => return Err("this game is not being saved, since there is no home folder".to_owned()),
            (None, Some(folder)) => {
                let failed = |error| format!("this game is not being saved: {}: {error}", label_of(&folder.0));
                (self.file, self.is_shelved) = (Some(folder.add(&self.game.recording).map_err(failed)?), true);
            }
        }
        Ok(())
    }

    /// How to go on with the game or review it, with `command`, if it has a file.
    pub fn farewell(&self, command: &str) -> Option<String> {
        let file = self.file.as_ref()?;
        let path = shell_word(&file.path.to_string_lossy());
        Some(match self.game.session.waiting() {
            _ if !file.is_up_to_date() => format!("The last moves could not be saved in {path}."),
            Waiting::Ended => format!("Saved. To see your mistakes: dicecup review {path}"),
            _ => format!("Saved. To go on: dicecup {command} --resume {path}"),
        })
    }

    /// Takes one step of the game.
    pub fn step(&mut self, step: impl FnOnce(&mut LiveGame<'a>) -> Result<(), SessionError>) -> Result<(), CliError> {
        step(&mut self.game).map_err(|error| {
            let is_in_play = self.game.session.table().is_some();
            if matches!((&error, is_in_play), (SessionError::Play(_), _) | (SessionError::Bot { .. }, true)) {
                let command = repeat_command(&self.game.so_far(), self.scripts);
                return CliError::Repeatable { error: CliError::from(error).into(), command };
            }
            error.into()
        })
    }

    pub fn save(&mut self) {
        if let Some(file) = &mut self.file {
            tell(file.keep(&self.game.recording), &file.path);
        }
    }

    /// Saves for the last time, after a game that went as `played` says.
    pub fn finish(&mut self, played: Result<(), CliError>) -> Result<(), CliError> {
        self.save();
        let Some(file) = self.file.as_ref().filter(|file| !file.is_up_to_date() && !self.is_shelved) else {
            return played;
        };
        if let Err(error) = output::unless_closed(played) {
            output::error(error);
        }
        Err(CliError::file(&file.path, "the last moves could not be saved in it"))
    }
}

/// The user's own folder of games, if they have a home.
pub fn saved_games() -> Option<SavedGames> {
    Some(SavedGames(dirs::state_dir().or_else(dirs::data_local_dir)?.join("dicecup").join("games")))
}

/// Tells the player how saving to `path` goes, if that has changed.
pub fn tell(news: Option<SaveNews>, path: &Path) {
    match news {
        None => {}
        Some(news @ SaveNews::Recovered) => output::diagnostic(&(in_words(&news, path) + "\n")),
        Some(news) => output::warning(in_words(&news, path)),
    }
}

/// What the player is told of a change in how saving to `path` goes.
pub fn in_words(news: &SaveNews, path: &Path) -> String {
    let path = label_of(path);
    match news {
        SaveNews::Failing(error) => format!("cannot save {path}: {error}"),
        SaveNews::Recovered => format!("{path} is saved again, with every move."),
        SaveNews::Spared(old) => {
            format!("this game goes on in {path}, so that {} keeps its checks and comments", label_of(old))
        }
        SaveNews::Moved(old) => format!(
            "something else has changed {}, so it is left alone; this game is now saved in {path}",
            label_of(old)
        ),
    }
}
