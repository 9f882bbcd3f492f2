//! Judges the engine's own replay by the transcript's `expect` steps and its snapshot.

use std::path::Path;

use dicecup_games::catalog::Catalog;
use dicecup_games::session::Setup;
use dicecup_rules::text::{ReadError, quoted, shell_word};

use super::{GameChange, Problem, Status, Verdict, diff};
use crate::transcript::snapshot::{self, Snapshot};
use crate::transcript::{Input, Replay, Transcript, TranscriptError, is_descriptor, label_of};

const UNCHECKED: &str = "it has no `expect` step and is held to no snapshot, so nothing is checked; add a step";
const GONE: &str = "The game was recorded with this file. If it has moved, correct its path here.\n";

/// What a check does with snapshots.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Snapshots {
    /// Each transcript must match its own.
    Compare,
    /// Those that are missing or stale are written, where every step holds.
    Update,
    /// Only the steps are judged.
    Ignore,
}

/// Replays a transcript with the files that it was recorded from, and adds to its verdict what did not hold. Gives the
/// replay if that is still to be held to a snapshot.
pub fn judge_steps(
    verdict: &mut Verdict,
    change: &GameChange,
    catalog: &Catalog,
    snapshots: Snapshots,
) -> Result<Option<Replay>, Problem> {
    let path = verdict.path.clone();
    if path.extension().is_some_and(|extension| extension == snapshot::EXTENSION) {
        return Err(Problem::new(None, "this is a snapshot; name its transcript, or their folder"));
    }
    let mut transcript = Transcript::load(&path)?;
    verdict.describe(&transcript);
    let is_recording = transcript.source.is_some() || transcript.runs_bots;
    let replay = replay_from_files(&mut transcript, change, catalog).map_err(|error| {
        let details = if is_recording && error.cause.is_missing_file() { GONE } else { "" };
        Problem { details: details.to_owned(), ..error.into() }
    })?;
    verdict.problems.extend(replay.slips.iter().map(Problem::from).chain(replay.failures.iter().map(Problem::from)));
    verdict.warnings.extend(replay.warnings.iter().map(Problem::from));

    // Nothing can lie beside a pipe.
    if transcript.has_snapshot && snapshots != Snapshots::Ignore && path.is_file() && !is_descriptor(&path) {
        return Ok(Some(replay));
    }
    if !transcript.has_snapshot && snapshot::path_for(&path).exists() {
        let message =
            format!("`snapshot: false` leaves {} unused; delete one of the two", label_of(&snapshot::path_for(&path)));
        verdict.warnings.push(Problem::new(None, message));
    }
    if verdict.problems.is_empty() && !transcript.has_expectations() {
        verdict.problems.push(Problem::new(None, UNCHECKED));
    }
    Ok(None)
}

fn replay_from_files(
    transcript: &mut Transcript,
    change: &GameChange,
    catalog: &Catalog,
) -> Result<Replay, TranscriptError> {
    transcript.use_source();
    let game = change.apply(transcript, catalog)?;
    let setup = Setup { checks_bots: transcript.runs_bots, refuses_expert: true, ..transcript.setup(&*game)? };
    Ok(transcript.replay_watched(&game, &setup, catalog, &mut |_, _, _| {})?.0)
}

/// Checks one transcript by its steps and its snapshot.
pub fn judge_by_snapshot(path: &Path, change: &GameChange, catalog: &Catalog, snapshots: Snapshots) -> Verdict {
    Verdict::reach(path, |verdict| {
        let Some(replay) = judge_steps(verdict, change, catalog, snapshots)? else { return Ok(()) };
        let (screen, stored_at, update) = (replay.screen(), snapshot::path_for(path), snapshots == Snapshots::Update);
        let cannot = |verb: &str, error: &dyn std::fmt::Display| {
            Problem::new(None, format!("{verb} {}: {error}", label_of(&stored_at)))
        };
        let stored = match snapshot::read(&stored_at) {
            Err(ReadError::Encoding { .. } | ReadError::ZeroByte { .. }) if update => None,
            other => other.map_err(|error| cannot("the snapshot", &error))?,
        };
        let accept = || format!("dicecup check --update {}{}", shell_word(&path.to_string_lossy()), change.options());
        match stored {
            Some(stored) if stored.matches(&screen) => {}
            _ if update && verdict.problems.is_empty() => {
                snapshot::write(&stored_at, &screen).map_err(|error| cannot("cannot write", &error))?;
                verdict.status = Status::Updated;
                verdict.warnings.extend(refused_lines(&replay));
            }
            Some(stored) => {
                let mut problem = compare_snapshot(&replay, &screen, &stored, &stored_at);
                if verdict.problems.is_empty() {
                    problem.details.extend(["If the new screen is right, accept it: ", &accept(), "\n"]);
                }
                verdict.problems.push(problem);
            }
            None if !verdict.problems.is_empty() => {}
            None if replay.exchanges.iter().all(|exchange| exchange.expectations.is_empty()) => {
                let message = "it has no `expect` step and no snapshot, so nothing is checked; run";
                verdict.problems.push(Problem::new(None, format!("{message}: {}", accept())));
            }
            None => verdict.problems.push(Problem {
                details: "To check only its steps, add `snapshot: false`.\n".to_owned(),
                ..Problem::new(
                    None,
                    format!("it has no snapshot {}; to write it, run: {}", label_of(&stored_at), accept()),
                )
            }),
        }
        if update && verdict.problems.is_empty() {
            snapshot::discard_pending(&stored_at).map_err(|error| cannot("cannot delete the stale copy of", &error))?;
        }
        Ok(())
    })
}

/// A mistyped line would make a snapshot of another game than was meant, or of none.
fn refused_lines(replay: &Replay) -> impl Iterator<Item = Problem> {
    replay.exchanges.iter().filter(|exchange| !exchange.accepted).filter_map(|exchange| {
        let Input::Line(line) = &exchange.input.value else { return None };
        let line = if line.is_empty() { "an empty line".to_owned() } else { quoted(line) };
        Some(Problem::new(Some(exchange.input.line), format!("the game refused {line}, and the snapshot holds that")))
    })
}

/// Shows how a replay's screen differs from a snapshot that it does not match.
pub fn compare_snapshot(replay: &Replay, screen: &str, stored: &Snapshot, stored_at: &Path) -> Problem {
    let (old, new) = (stored.screen(), snapshot::trimmed(screen));
    let input = replay.input_at(screen.trim_end().len() - new.len() + diff::first_difference(old, new));
    let after = input.map_or_else(String::new, ToString::to_string);
    Problem {
        line: input.map(|input| input.line).filter(|&line| line > 0),
        message: format!("the screen differs from the snapshot {}", label_of(stored_at)),
        details: format!(
            "{after}, they first differ (- snapshot, + now; {}):\n{}",
            diff::LEGEND,
            diff::unified(old, new, stored.header_lines())
        ),
        causes: Vec::new(),
    }
}
