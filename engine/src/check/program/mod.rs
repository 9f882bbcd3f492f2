//! Judges somebody's program by what the engine prints for the same inputs.
//!
//! A transcript is replayed into a [`Model`]. [`drive()`] types the model's inputs into a process
//! over a link, a pty or pipes, and gives a [`Recording`]. [`explain`] compares the two.

mod command;
mod drive;
mod explain;
mod link;
mod matching;
mod model;
mod process;
mod procfs;
mod recording;

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use rayon::prelude::*;

pub use command::CommandLine;
pub use link::Wiring;
pub use matching::Match;

use self::drive::{RunError, drive};
use self::model::Model;
use self::recording::{Ending, Recording};
use super::{Problem, Verdict};
use crate::catalog::Catalog;
use crate::text::shell_word;
use crate::transcript::Transcript;

/// How long a program may take over one transcript, unless the user says otherwise.
pub const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);

/// A program, and how to judge it.
pub struct Program<'a> {
    /// What to run.
    pub command: &'a CommandLine,
    /// How closely its output must match.
    pub mode: Match,
    /// How long it may take over one transcript.
    pub timeout: Duration,
    /// What to connect it to first.
    pub wiring: Wiring,
    /// Once this is set, the runs end at once and their verdicts mean nothing.
    pub interrupted: &'a AtomicBool,
}

/// Transcripts that have been replayed, each with its model unless it has failed already.
pub struct Suite(Vec<(Verdict, Option<Model>)>);

impl Suite {
    /// Replays them all before any program starts, as a runaway script ends dicecup on the spot.
    pub fn replay(paths: &[PathBuf], catalog: &Catalog, mode: Match) -> Self {
        let replay = |path: &PathBuf| {
            let mut model = None;
            let verdict = Verdict::reach(path, |verdict| {
                let transcript = Transcript::load(path)?;
                verdict.description.clone_from(&transcript.description);
                model = Model::of(&transcript, catalog, mode, verdict)?;
                Ok(())
            });
            (verdict, model)
        };
        Self(paths.par_iter().map(replay).collect())
    }
}

impl Program<'_> {
    /// Runs it once for each transcript, in parallel. No process of it is left afterwards.
    pub fn judge(&self, suite: Suite) -> Vec<Verdict> {
        let _strays = procfs::Strays::adopt();
        let judge = |(replayed, model): (Verdict, Option<Model>)| {
            let Some(model) = model else {
                return replayed;
            };
            Verdict::reach(&replayed.path, |verdict| {
                (verdict.description, verdict.warnings) = (replayed.description, replayed.warnings);
                verdict.problems = self.problems(&model).map_err(|error| Problem::new(None, error.to_string()))?;
                if let Some(last) = verdict.problems.last_mut() {
                    last.details.push_str(&self.ways_to_repeat(&replayed.path, &model));
                }
                Ok(())
            })
        };
        // One at a time, so that slow runs do not queue behind each other on one thread.
        suite.0.into_par_iter().with_max_len(1).map(judge).collect()
    }

    fn problems(&self, model: &Model) -> Result<Vec<Problem>, RunError> {
        let explain = |recording: &Recording| explain::problems(model, recording, self);
        let first = drive(self, model, self.wiring)?;
        let problems = explain(&first);
        if first.wiring == Wiring::Pipes {
            return Ok(problems);
        }
        // On a terminal, Python's `input` prompts on stderr, and line editors echo. Neither is the author's fault.
        if first.ending == Ending::TookTerminal
            || !problems.is_empty() && explain::prompts_on_stderr(model, &first, self.mode)
        {
            return Ok(explain(&drive(self, model, Wiring::Pipes)?));
        }
        // Some C libraries hold a prompt back until the program ends, which the end of a pipe brings about.
        if explain::may_hold_prompt_back(model, &first, self.mode)
            && explain(&drive(self, model, Wiring::Pipes)?).is_empty()
        {
            return Ok(Vec::new());
        }
        Ok(problems)
    }

    fn ways_to_repeat(&self, path: &Path, model: &Model) -> String {
        let path = shell_word(&path.to_string_lossy());
        let options = [
            (self.mode != Match::Exact).then(|| format!(" --match {}", self.mode.name())),
            (self.timeout != DEFAULT_TIMEOUT).then(|| format!(" --timeout {}", self.timeout.as_secs_f64())),
            (self.wiring == Wiring::Pipes).then(|| " --pipes".to_owned()),
        ];
        let options: String = options.into_iter().flatten().collect();
        let by_hand = self.command.with_dice(model).map(|command| format!("To type it yourself:    {command}\n"));
        format!(
            "To see the whole game:  dicecup replay {path}\n{}To check it again:      dicecup check {path} --program {}{options}\n",
            by_hand.unwrap_or_default(),
            shell_word(self.command.text()),
        )
    }
}
