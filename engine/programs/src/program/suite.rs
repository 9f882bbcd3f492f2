//! Replays the transcripts that a program is to be judged by.

use std::path::PathBuf;
use std::sync::OnceLock;

use rayon::prelude::*;

use dicecup_games::catalog::Catalog;
use dicecup_transcripts::check::{GameChange, Verdict};
use dicecup_transcripts::transcript::Transcript;

use super::model::Model;
use super::options::Match;
use super::vocabulary::Vocabulary;

/// Transcripts that have been replayed.
pub struct Suite {
    /// Each with its model, unless it is at fault itself.
    pub(super) cases: Vec<(Verdict, Option<Model>)>,
    pub(super) change: GameChange,
    /// Whether the `expect` and `reject` steps were set aside, as they are in the words of another game.
    pub(super) ignores_steps: bool,
    vocabulary: OnceLock<Vocabulary>,
}

impl Suite {
    /// Replays them all before any program starts, as a runaway script ends dicecup on the spot.
    pub fn replay(paths: &[PathBuf], change: &GameChange, catalog: &Catalog, mode: Match) -> Self {
        let ignores_steps = !change.is_empty() && mode != Match::Expect;
        let replay = |catalog: &mut Catalog, path: &PathBuf| {
            let mut model = None;
            let verdict = Verdict::reach(path, |verdict| {
                let mut transcript = Transcript::load(path)?;
                verdict.describe(&transcript);
                if ignores_steps {
                    transcript.drop_expectations();
                }
                model = Some(Model::of(&mut transcript, change, catalog, mode, verdict)?);
                Ok(())
            });
            (verdict, model)
        };
        let shared = catalog.shared();
        let cases = paths.par_iter().map_init(|| shared.for_thread(), replay).collect();
        Self { cases, change: change.clone(), ignores_steps, vocabulary: OnceLock::new() }
    }

    /// How each transcript fared on dicecup's own game.
    pub fn verdicts(&self) -> impl Iterator<Item = &Verdict> {
        self.cases.iter().map(|(verdict, _)| verdict)
    }

    /// Collected at the first failure, so that a program which passes does not wait for it.
    pub(super) fn vocabulary(&self) -> &Vocabulary {
        self.vocabulary.get_or_init(|| Vocabulary::of(self.cases.iter().filter_map(|(_, model)| model.as_ref())))
    }
}
