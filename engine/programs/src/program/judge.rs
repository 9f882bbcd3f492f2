//! Reaches a verdict on a program for each transcript.

use std::path::Path;

use rayon::prelude::*;

use dicecup_rules::text::shell_word;
use dicecup_transcripts::check::{Problem, Verdict};

use super::drive::{RunError, drive};
use super::model::Model;
use super::options::{Match, ProgramCheck, shell_options};
use super::run::{Ending, Run};
use super::suite::Suite;
use super::{dice, explain};
use crate::process::{Strays, Wiring};

impl ProgramCheck<'_> {
    /// Runs it once for each transcript, in parallel. No process of it is left afterwards.
    pub fn judge(&self, suite: &Suite) -> Vec<Verdict> {
        let _strays = Strays::adopt();
        self.judge_with(suite, |error| Err(Problem::new(None, error.to_string())))
    }

    /// The same for a caller that ends the strays. `blame` says whether a run that could not be made
    /// fails the program or is an error.
    pub fn judge_with(
        &self,
        suite: &Suite,
        blame: impl Fn(RunError) -> Result<Problem, Problem> + Sync,
    ) -> Vec<Verdict> {
        let judge = |(replayed, model): &(Verdict, Option<Model>)| {
            let Some(model) = model else {
                return replayed.clone();
            };
            Verdict::reach(&replayed.path, |verdict| {
                verdict.clone_from(replayed);
                match self.problems(model, suite) {
                    Ok(mut problems) => {
                        if let Some(last) = problems.last_mut() {
                            last.details.push_str(&self.ways_to_repeat(&replayed.path, model, suite));
                        }
                        verdict.problems = problems;
                    }
                    Err(error) => verdict.problems.push(blame(error)?),
                }
                Ok(())
            })
        };
        // One at a time, so that slow runs do not queue behind each other on one thread.
        suite.cases.par_iter().with_max_len(1).map(judge).collect()
    }

    fn problems(&self, model: &Model, suite: &Suite) -> Result<Vec<Problem>, RunError> {
        let (problems, ending) = self.run(model, suite)?;
        // `expect` must know when text was printed, which a buffer hides. All the engine's words in order need no timing.
        let may_pass_loosely = self.mode == Match::Expect
            && model.steps_in_other_words.is_empty()
            && !matches!(ending, Ending::Spinning | Ending::Flooded);
        if !problems.is_empty()
            && may_pass_loosely
            && (Self { mode: Match::Loose, ..*self }).run(model, suite)?.0.is_empty()
        {
            return Ok(Vec::new());
        }
        Ok(problems)
    }

    /// Runs the program, on pipes too if the terminal did it no justice.
    fn run(&self, model: &Model, suite: &Suite) -> Result<(Vec<Problem>, Ending), RunError> {
        let explain = |run: &Run| (explain::problems(model, run, self, suite), run.ending);
        let first = drive(self, model, self.wiring)?;
        let (problems, ending) = explain(&first);
        if first.wiring == Wiring::Pipes {
            return Ok((problems, ending));
        }
        // On a terminal, Python's `input` prompts on stderr, and line editors echo. Neither is the author's fault.
        if ending == Ending::TookTerminal
            || !problems.is_empty() && explain::prompts_on_stderr(model, &first, self.mode)
        {
            return Ok(explain(&drive(self, model, Wiring::Pipes)?));
        }
        // Some C libraries hold a prompt back until the program ends, which the end of a pipe brings about.
        if explain::may_hold_prompt_back(model, &first, self.mode)
            && explain(&drive(self, model, Wiring::Pipes)?).0.is_empty()
        {
            return Ok((Vec::new(), ending));
        }
        Ok((problems, ending))
    }

    fn ways_to_repeat(&self, path: &Path, model: &Model, suite: &Suite) -> String {
        let path = shell_word(&path.to_string_lossy());
        let options = shell_options(self.mode, self.timeout, self.wiring == Wiring::Pipes);
        let (change, steps) = (suite.change.options(), if suite.ignores_steps { " --no-expect" } else { "" });
        let by_hand =
            dice::shell_command(self.command, model).map(|command| format!("To type it yourself:    {command}\n"));
        format!(
            "To see the whole game:  dicecup replay {path}{change}{steps}\n{}To check it again:      dicecup check {path}{change} --program {}{options}\n",
            by_hand.unwrap_or_default(),
            shell_word(self.command.text()),
        )
    }
}
