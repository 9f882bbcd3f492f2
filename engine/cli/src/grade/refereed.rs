//! Judges a class by an adapter.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use anstream::adapter::strip_str;

use dicecup_games::catalog::{Catalog, SharedCatalog};
use dicecup_programs::class::{Judge, Judged, blame};
use dicecup_programs::process::{Running, Wiring};
use dicecup_programs::program::{ProgramCheck, RunError};
use dicecup_programs::referee::{Adapter, FaultKind, FaultTally, Referee, Summary};
use dicecup_rules::limits::SCRIPT_BYTES;
use dicecup_rules::text::read_file;
use dicecup_transcripts::check::{Cause, Kind, Points, Problem, Verdict};
use dicecup_transcripts::transcript::yaml::{self, Value};

use crate::CliError;
use crate::referee::{DEFAULT_GAMES, MOST_GAMES, adapter_error, human};

/// How long the end of a submission's time may go unnoticed.
const TICK: Duration = Duration::from_millis(20);

#[derive(clap::Args)]
#[command(next_help_heading = "With an adapter")]
pub struct RefereeOptions {
    /// How many games to play with each program [default: 200]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MOST_GAMES))]
    games: Option<u64>,

    /// Also type illegal moves and junk, after which a program must ask again
    #[arg(long)]
    probe: bool,

    /// The seed of the referee's moves [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl RefereeOptions {
    pub fn is_given(&self) -> bool {
        self.games.is_some() || self.probe || self.seed.is_some()
    }
}

/// Whether a file has a key that only adapters have.
pub fn is_adapter(path: &Path) -> bool {
    let root = read_file(path, SCRIPT_BYTES).ok().and_then(|text| yaml::parse(&text).ok());
    let is_its_key = |key: &Value| matches!(key, Value::Scalar(key) if key == "reads" || key == "prompts");
    root.is_some_and(
        |root| matches!(root.value, Value::Map(pairs) if pairs.iter().any(|(key, _)| is_its_key(&key.value))),
    )
}

pub struct ByAdapter<'a> {
    adapter: Adapter,
    /// All the games together are one test, worth one point.
    test: Verdict,
    options: &'a RefereeOptions,
    catalog: &'a SharedCatalog,
}

impl<'a> ByAdapter<'a> {
    pub fn load(paths: &[PathBuf], options: &'a RefereeOptions, catalog: &'a Catalog) -> Result<Self, CliError> {
        let [path] = paths else {
            let hint = "if the rest are submissions, put the pattern of `--each` in quotes";
            return Err(CliError::Usage(format!(
                "an adapter grades alone, with no other adapter or transcript; {hint}"
            )));
        };
        let adapter = Adapter::load(path, catalog).map_err(CliError::Usage)?;
        Ok(Self { adapter, test: Verdict::reach(path, |_| Ok(())), options, catalog })
    }

    fn games(&self) -> u64 {
        self.options.games.unwrap_or(DEFAULT_GAMES)
    }

    /// Also says whether the submission's time ran out.
    fn play(&self, program: &ProgramCheck) -> Result<(Summary, bool), String> {
        let (interrupted, (playing, ended)) = (&AtomicBool::new(false), mpsc::channel::<()>());
        let ProgramCheck { command, timeout, deadline, .. } = *program;
        let (adapter, seed, probes) = (&self.adapter, self.options.seed.unwrap_or(0), self.options.probe);
        let summary = std::thread::scope(|scope| {
            scope.spawn(move || {
                while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                    let is_late = deadline.is_some_and(|deadline| Instant::now() > deadline);
                    interrupted.store(is_late || program.interrupted.load(Relaxed), Relaxed);
                }
            });
            let _playing = playing;
            let referee = Referee { adapter, command, games: self.games(), seed, probes, timeout, interrupted };
            referee.run(self.catalog, &AtomicU64::new(0))
        })?;
        if program.interrupted.load(Relaxed) {
            return Err(RunError::Interrupted.to_string());
        }
        let is_late = interrupted.load(Relaxed) && summary.games < self.games();
        Ok((summary, is_late))
    }
}

fn problem(kind: Kind, message: &str, details: &str) -> Problem {
    Problem::caused_by(Cause::new(kind, "", message), strip_str(details).to_string())
}

impl Judge for ByAdapter<'_> {
    fn tests(&self) -> Vec<&Verdict> {
        vec![&self.test]
    }

    fn runs(&self) -> u32 {
        self.games() as u32
    }

    fn takes_all_threads(&self) -> bool {
        true
    }

    fn judge(&self, program: &ProgramCheck) -> Result<Judged, String> {
        // The referee does not say whose fault it is that a program does not start.
        if let Err(error) = Running::start(program.command, &[], Wiring::Pipes) {
            return blame(&RunError::NotStarted(error), program.command, Kind::NotStarted).map(Judged::Untried);
        }
        let (summary, is_late) = self.play(program)?;
        let fault = |tally: &FaultTally| {
            let (name, meaning) = tally.examples[0].fault.kind.words();
            problem(Kind::Refereed(name), meaning, &human::fault(tally))
        };
        let mut problems: Vec<Problem> = summary.faults.values().map(fault).collect();
        let misfit = adapter_error(&self.adapter, &summary, false).filter(|_| summary.games > 0);
        let mut report = human::report(&self.adapter, &summary, self.games(), misfit.is_none() && !is_late);
        let late = is_late.then(|| problem(Kind::OutOfTime, &RunError::OutOfTime.to_string(), ""));
        let unfit = misfit
            .as_ref()
            .map(|error| problem(Kind::NoVerdict, "the adapter does not fit the program", &format!("{error}\n")));
        for problem in late.into_iter().chain(unfit) {
            report.extend(["\nNot all could be judged, because ", &problem.message, "\n", &problem.details]);
            problems.push(problem);
        }
        let has_earned = misfit.is_none() && summary.count_of(FaultKind::UnfairDie) == 0;
        let games = if is_late { self.games() } else { summary.games.max(1) };
        Ok(Judged::Games(problems, Points::share(summary.faultless, games).if_earned(has_earned), report))
    }
}
