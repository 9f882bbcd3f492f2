//! `--game` and `--set`: another game, or other settings, for every transcript of a suite.

use std::path::Path;
use std::rc::Rc;

use dicecup_games::catalog::{Catalog, CatalogError};
use dicecup_games::definition::Instance;
use dicecup_rules::game::Override;
use dicecup_rules::text::shell_word;

use crate::transcript::{Cause, GameSource, Lined, Replay, Transcript, TranscriptError};

const OTHER_FAMILY: Cause =
    Cause::Ambiguous("this transcript is for another game than `--game` names; leave it out of the suite");

/// What a command line changes in each transcript.
#[derive(Debug, Clone, Default)]
pub struct GameChange {
    /// A bundled name, or a script's path from the working folder.
    pub game: Option<String>,
    /// Settings that win over a transcript's own.
    pub set: Vec<Override>,
}

impl GameChange {
    /// Whether it changes nothing.
    pub fn is_empty(&self) -> bool {
        self.game.is_none() && self.set.is_empty()
    }

    /// Loads the other game, so that a fault of its own is told once and not for each transcript.
    pub fn try_out(&self, catalog: &Catalog) -> Result<(), CatalogError> {
        self.game.iter().try_for_each(|game| catalog.game(game.trim(), Path::new("."), &self.set).map(drop))
    }

    /// Changes a transcript, and gives the game that it then plays.
    pub fn apply(&self, transcript: &mut Transcript, catalog: &Catalog) -> Result<Rc<dyn Instance>, TranscriptError> {
        let family = self.game.as_ref().and_then(|_| transcript.load_game(catalog).ok()).map(|own| own.family());
        self.set.iter().for_each(|change| transcript.change_setting(change));
        let Some(name) = &self.game else {
            return transcript.load_game(catalog);
        };
        let own = std::mem::replace(&mut transcript.game, Lined::unplaced(GameSource::Named(name.clone())));
        // The game's path starts from the working folder, while bots' paths still start from the transcript's.
        let set = transcript.set.clone();
        let moved =
            Transcript { label: transcript.label.clone(), set, ..Transcript::new(transcript.game.value.clone()) };
        transcript.script_indent = None;
        let game = moved.load_game(catalog)?;
        if family.is_some_and(|family| family != game.family()) {
            return Err(TranscriptError::new(&transcript.label, Some(own.line), OTHER_FAMILY));
        }
        Ok(game)
    }

    /// Changes a transcript, and replays it.
    pub fn replay(&self, transcript: &mut Transcript, catalog: &Catalog) -> Result<Replay, TranscriptError> {
        let game = self.apply(transcript, catalog)?;
        Ok(transcript.replay_watched(&game, &transcript.setup(&*game)?, catalog, &mut |_, _, _| {})?.0)
    }

    /// As options for a shell, each after a space.
    pub fn options(&self) -> String {
        let game = self.game.iter().map(|game| format!(" --game {}", shell_word(game)));
        game.chain(self.set.iter().map(|change| format!(" --set {}", shell_word(&change.to_string())))).collect()
    }
}
