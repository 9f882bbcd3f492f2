//! Grades one submission.

use std::io;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use dicecup_rules::text::quoted;
use dicecup_transcripts::check::{Cause, Kind, Points, Problem, Score, Status, Verdict};

use super::arrange::{arrange, list};
use super::copy::{CopyError, Intake, remove_old_binary};
use super::named::Named;
use super::reasons::{Reason, missing_file, missing_tool, nothing_to_build};
use super::submissions::Submission;
use crate::process::{CommandLine, Confinement, Stage, StartError, Strays, Workplace, check_disk};
use crate::program::{ProgramCheck, RunError, Suite, build};

/// By default a submission's runs together get this long, and more if there are many or each may take long.
const LEAST_TOTAL_TIMEOUT: Duration = Duration::from_mins(5);
const RUNS_PER_TIMEOUT: u32 = 5;

/// What built programs are judged by.
pub trait Judge: Sync {
    /// What a program gets a verdict on, as dicecup's own game fared there.
    fn tests(&self) -> Vec<&Verdict>;

    /// How often a program is run.
    fn runs(&self) -> u32;

    /// Whether it can judge only one program at a time.
    fn takes_all_threads(&self) -> bool {
        false
    }

    /// An error is nothing that the student did.
    fn judge(&self, program: &ProgramCheck) -> Result<Judged, String>;
}

/// What a judge has found.
pub enum Judged {
    /// One for each transcript.
    Transcripts(Vec<Verdict>),
    /// The referee's faults, the share of a point that they leave, and its report.
    Games(Vec<Problem>, Points, String),
    /// What kept the program from being tried.
    Untried(Problem),
}

impl Judge for Suite {
    fn tests(&self) -> Vec<&Verdict> {
        self.verdicts().collect()
    }

    fn runs(&self) -> u32 {
        self.verdicts().count() as u32
    }

    fn judge(&self, program: &ProgramCheck) -> Result<Judged, String> {
        let blame =
            |error| blame(&error, program.command, Kind::NotStarted).map_err(|reason| Problem::new(None, reason));
        let verdicts = program.judge_with(self, blame);
        match verdicts.iter().find(|verdict| verdict.status == Status::Error) {
            Some(verdict) => Err(verdict.problems.last().map(|problem| problem.message.clone()).unwrap_or_default()),
            None => Ok(Judged::Transcripts(verdicts)),
        }
    }
}

/// How every submission is built and judged.
pub struct Grader<'a> {
    /// What judges it.
    pub judge: &'a dyn Judge,
    /// The program, as it is named from a submission's folder.
    pub check: ProgramCheck<'a>,
    /// The commands that build it, in order.
    pub builds: &'a [CommandLine],
    /// The names in all those commands.
    pub named: &'a Named,
    /// How long each build may take.
    pub build_timeout: Duration,
    /// How long a whole submission may take, if the user has said.
    pub total_timeout: Option<Duration>,
    /// The folder for the copies, a path without links.
    pub scratch: &'a Path,
    /// What confines the commands, if anything does.
    pub confinement: Option<Arc<Confinement>>,
    /// What ends the processes that a submission leaves behind.
    pub strays: &'a Strays,
}

/// How a submission fared.
#[derive(Default)]
pub struct Graded {
    /// What kept every test from being tried. They have then all failed, with no problem of their own.
    pub obstacle: Option<Problem>,
    /// One for each of the judge's tests.
    pub verdicts: Vec<Verdict>,
    /// The referee's points and report, if it has played.
    pub refereed: Option<(Points, String)>,
    /// What was left out of the copy.
    pub notes: Vec<String>,
    /// The program that its build needs, and that this machine lacks.
    pub missing_tool: Option<String>,
}

impl Graded {
    /// Its points.
    pub fn score(&self) -> Score {
        let score = Score::of(&self.verdicts);
        self.refereed.as_ref().map_or(score, |&(points, _)| Score { points, ..score })
    }

    /// Why it lost points, each with the place of the transcript that shows it.
    pub(super) fn causes(&self) -> Vec<(Option<usize>, &Cause)> {
        let tried = self.verdicts.iter().enumerate().filter(|_| self.refereed.is_none());
        let in_games = self.verdicts.iter().filter(|_| self.refereed.is_some()).flat_map(|verdict| &verdict.problems);
        let placeless = self.obstacle.iter().chain(in_games).flat_map(|problem| &problem.causes);
        let placed = tried.flat_map(|(at, verdict)| verdict.causes().into_iter().map(move |cause| (Some(at), cause)));
        placeless.map(|cause| (None, cause)).chain(placed).collect()
    }
}

impl Grader<'_> {
    /// Grades a copy of a submission. An error is nothing that the student did, and no grade may rest on it.
    pub fn grade(&self, submission: &Submission) -> Result<Graded, String> {
        let workplace = Workplace::new(self.scratch, self.confinement.clone()).map_err(no_copy)?;
        let mut graded = Graded::default();
        let judged = self.try_out(submission, &workplace, &mut graded);
        self.strays.end_in(workplace.root());
        let tests = |status, problems: &[Problem]| {
            let tests = self.judge.tests().into_iter();
            tests.map(|test| Verdict { status, problems: problems.to_vec(), ..test.clone() }).collect()
        };
        match judged? {
            Judged::Transcripts(verdicts) => graded.verdicts = verdicts,
            Judged::Games(problems, points, report) => {
                graded.verdicts = tests(if problems.is_empty() { Status::Passed } else { Status::Failed }, &problems);
                graded.refereed = Some((points, workplace.without_rooms(&report)));
            }
            Judged::Untried(obstacle) => {
                (graded.verdicts, graded.obstacle) = (tests(Status::Failed, &[]), Some(obstacle));
            }
        }
        for problem in graded.verdicts.iter_mut().flat_map(|verdict| &mut verdict.problems).chain(&mut graded.obstacle)
        {
            problem.details = workplace.without_rooms(&problem.details);
        }
        Ok(graded)
    }

    fn try_out(
        &self,
        submission: &Submission,
        workplace: &Arc<Workplace>,
        graded: &mut Graded,
    ) -> Result<Judged, String> {
        let deadline = self.total_timeout.map(|time| Instant::now() + time);
        let obstacle = match self.copy(submission, &workplace.files(), graded)? {
            None => self.build(workplace, deadline, graded)?,
            obstacle => obstacle,
        };
        if let Some(obstacle) = obstacle {
            return Ok(Judged::Untried(obstacle));
        }
        let by_default = LEAST_TOTAL_TIMEOUT.max(self.check.timeout * self.judge.runs() / RUNS_PER_TIMEOUT);
        let deadline = deadline.or(Some(Instant::now() + by_default));
        let command = &self.check.command.in_workplace(workplace, Stage::Run);
        let judged = self.judge.judge(&ProgramCheck { command, deadline, ..self.check })?;
        // An interpreter misses a file only when it runs.
        let problems = match &judged {
            Judged::Transcripts(verdicts) if !verdicts.iter().any(Verdict::is_ok) => {
                verdicts.first().map(|it| &it.problems)
            }
            Judged::Games(problems, points, _) if *points == Points::default() => Some(problems),
            _ => None,
        };
        let printed: String =
            problems.into_iter().flatten().map(|problem| workplace.without_rooms(&problem.details)).collect();
        let reason = missing_file(&printed, self.named, &workplace.files());
        Ok(reason.map_or(judged, |reason| {
            Judged::Untried(Problem::caused_by(reason.cause(Kind::NotStarted), reason.details))
        }))
    }

    /// Gives the submission's problem, if that leaves nothing to build.
    fn copy(&self, submission: &Submission, copy: &Path, graded: &mut Graded) -> Result<Option<Problem>, String> {
        let mut intake = Intake::default();
        let arranged = arrange(submission, self.named, copy, &mut intake);
        graded.notes = intake.notes;
        let unbuilt = if self.builds.is_empty() { Kind::NotStarted } else { Kind::Build };
        let (kind, reason) = match arranged {
            Ok(()) => (unbuilt, nothing_to_build(&list(copy).map_err(no_copy)?, self.named)),
            Err(error @ CopyError::Write(_)) => return Err(error.to_string()),
            Err(error @ CopyError::BrokenZip(..)) => (unbuilt, Some(Reason::of_copy(&error))),
            Err(error) => (Kind::Unreadable, Some(Reason::of_copy(&error))),
        };
        Ok(reason.map(|reason| Problem::caused_by(reason.cause(kind), reason.details)))
    }

    /// Gives the submission's problem, if a build fails.
    fn build(
        &self,
        workplace: &Arc<Workplace>,
        deadline: Option<Instant>,
        graded: &mut Graded,
    ) -> Result<Option<Problem>, String> {
        let copy = workplace.files();
        if let Some(program) = self.check.command.relative_program().filter(|_| !self.builds.is_empty()) {
            remove_old_binary(&copy, program).map_err(no_copy)?;
        }
        for command in self.builds {
            let command = &command.in_workplace(workplace, Stage::Build);
            let failure = match build(&ProgramCheck { command, timeout: self.build_timeout, deadline, ..self.check }) {
                Ok(None) => continue,
                Ok(Some(failure)) => failure,
                Err(error) => return blame(&error, command, Kind::Build).map(Some),
            };
            let printed = workplace.without_rooms(&failure.details);
            graded.missing_tool = missing_tool(&printed, &copy);
            let lacking = graded.missing_tool.as_ref().map(|tool| Reason {
                headline: format!("it needs {}, which cannot be run here", quoted(tool)),
                details: String::new(),
            });
            return Ok(Some(match lacking.or_else(|| missing_file(&printed, self.named, &copy)) {
                Some(reason) => {
                    let cause = Reason { headline: format!("the build failed, as {}", reason.headline), ..reason };
                    Problem::caused_by(cause.cause(Kind::Build), cause.details + printed.as_str())
                }
                None => failure,
            }));
        }
        // Every run would need a copy of it.
        let excess = check_disk(&copy).err().map(|excess| format!("the build failed: it {excess}"));
        Ok(excess.map(|message| Problem::caused_by(Cause::new(Kind::Build, &message, &message), String::new())))
    }
}

fn no_copy(error: io::Error) -> String {
    StartError::NoRoom(error).to_string()
}

/// The submission's problem, if it is to blame. A missing `./pig` is its fault, and a missing `python3` is not.
pub fn blame(error: &RunError, command: &CommandLine, kind_if_unstarted: Kind) -> Result<Problem, String> {
    let message = error.to_string();
    let kind = match error {
        RunError::NotStarted(StartError::Refused { kind, .. })
            if command.relative_program().is_some()
                && !matches!(kind, io::ErrorKind::WouldBlock | io::ErrorKind::OutOfMemory) =>
        {
            kind_if_unstarted
        }
        RunError::OutOfTime => Kind::OutOfTime,
        RunError::Stopped(_) => Kind::OverLimit,
        _ => return Err(message),
    };
    Ok(Problem::caused_by(Cause::new(kind, &message, &message), String::new()))
}
