//! A transcript that grows as a game is played.

use std::path::Path;

use super::splice::Splice;
use super::{Lined, Step, Transcript, TranscriptError};
use crate::dialogue::{Entrant, is_script_path};
use crate::session::GameResult;
use crate::text::joined;

/// The steps of a game so far, which can be saved, replayed and taken back.
#[derive(Debug, Clone)]
pub struct Recording {
    transcript: Transcript,
    /// The file that it goes on from, and how many of the steps stand in it.
    resumed: Option<(Splice, usize)>,
    /// How many finished games have their `expect` step.
    closed_games: usize,
}

impl Recording {
    /// A recording of a new game.
    pub fn new(transcript: Transcript) -> Self {
        Self { transcript, resumed: None, closed_games: 0 }
    }

    /// A recording that adds to a file's `text`, in which `finished_games` are already over.
    pub fn resume(text: &str, transcript: Transcript, finished_games: usize) -> Result<Self, TranscriptError> {
        let resumed = Some((Splice::find(text, &transcript)?, transcript.steps.len()));
        Ok(Self { transcript, resumed, closed_games: finished_games })
    }

    /// The transcript so far.
    pub fn transcript(&self) -> &Transcript {
        &self.transcript
    }

    /// Adds a step.
    pub fn push(&mut self, step: Step) {
        self.transcript.steps.push(Lined::unplaced(step));
    }

    /// Adds a line that a person typed. A refused script is left out, since a replay takes recorded
    /// scripts on trust and would seat it.
    pub fn push_typed(&mut self, line: &str, accepted: bool) {
        if accepted || !line.split(',').chain([line]).any(|name| script_of(name).is_some()) {
            self.push(Step::Type(line.to_owned()));
        }
    }

    /// Adds an `expect` for the result of each game that has ended since the last call.
    pub fn close_games(&mut self, results: &[GameResult]) {
        for result in results.iter().skip(self.closed_games) {
            self.push(Step::Expect(result.announcement.clone()));
        }
        self.closed_games = results.len();
    }

    /// The recording as it was before its last typed line, if there is one and it can be taken out.
    /// `finished_games` must follow, once it is known how many games that leaves.
    pub fn without_last_typed(&self) -> Option<Self> {
        let steps = &self.transcript.steps;
        let last = steps.iter().rposition(|step| matches!(step.value, Step::Type(_)))?;
        let mut shorter = self.clone();
        shorter.transcript.steps.truncate(last);
        if let Some((splice, given)) = shorter.resumed.as_mut().filter(|(_, given)| last < *given) {
            (*splice, *given) = (splice.cut(steps[last].line, &shorter.transcript)?, last);
        }
        Some(shorter)
    }

    /// Says how many games are over after steps were taken back.
    pub fn finished_games(&mut self, count: usize) {
        self.closed_games = count;
    }

    /// The transcript with the bots' moves of this run left out. Replaying it runs those bots again,
    /// which brings their memory and their generators back to where they were.
    pub fn with_live_bots(&self) -> Transcript {
        let mut transcript = self.transcript.clone();
        transcript.steps.retain(|step| step.line > 0 || !matches!(step.value, Step::Played(_)));
        transcript
    }

    /// The text of the file that it was resumed from, with the new steps added.
    pub fn resumed_text(&self) -> Option<String> {
        let (splice, given) = self.resumed.as_ref()?;
        Some(splice.with_steps(self.transcript.steps[*given..].iter().map(|step| &step.value)))
    }

    /// The text of a new file in `folder`, with bots' paths changed to start from there.
    pub fn text_in(&self, folder: &Path) -> String {
        let mut moved = self.transcript.clone();
        let rebase = |name: &str| rebased(name, &self.transcript.folder, folder);
        for name in moved.players.iter_mut().flat_map(|players| &mut players.value) {
            name.value = rebase(&name.value).unwrap_or_else(|| name.value.clone());
        }
        for step in &mut moved.steps {
            if let Step::Type(line) = &mut step.value {
                let names = line
                    .split(',')
                    .map(|name| rebase(name).filter(|new| !new.contains(',')).unwrap_or_else(|| name.to_owned()));
                *line = joined(names, ",");
            }
        }
        moved.to_yaml()
    }
}

fn script_of(name: &str) -> Option<String> {
    match Entrant::parse(name) {
        Ok(Entrant::Bot(path)) if is_script_path(&path) => Some(path),
        _ => None,
    }
}

/// A scripted bot's name as seen from another folder, if it is one and that changes it.
fn rebased(name: &str, from: &Path, to: &Path) -> Option<String> {
    let script = script_of(name).filter(|path| Path::new(path).is_relative())?;
    let (from, to) = (from.canonicalize().ok()?, to.canonicalize().ok()?);
    let path = pathdiff::diff_paths(from.join(script), &to).filter(|_| from != to)?;
    Some(Entrant::Bot(joined(path.iter().map(|part| part.to_string_lossy()), "/")).to_string())
}
