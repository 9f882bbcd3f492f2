//! Runs a command that builds a program, and keeps the compiler's words if it fails.

use std::process::ExitStatus;
use std::time::{Duration, Instant};

use dicecup_rules::limits::MIB;
use dicecup_rules::text::{quoted, size};
use dicecup_transcripts::check::{Cause, Kind, Problem};

use super::drive::RunError;
use super::explain::output_line;
use super::options::ProgramCheck;
use crate::process::{Output, Running, Stream, Wiring, signal_name};

const OUTPUT_BYTES: usize = 4 * MIB;
const LINES_SHOWN: usize = 40;
/// Lines kept above the first error, which name its function or the files that include it.
const LINES_ABOVE: usize = 3;
const SHORTEST_TICK: Duration = Duration::from_millis(1);
const LONGEST_TICK: Duration = Duration::from_millis(20);

/// Runs `step`'s command with no input, for at most its timeout. Gives the problem, if the build fails.
pub fn build(step: &ProgramCheck) -> Result<Option<Problem>, RunError> {
    step.may_run()?;
    let mut process = Running::start(step.command, &[], Wiring::Pipes).map_err(RunError::NotStarted)?;
    process.end_input();
    let (started, mut output) = (Instant::now(), Output::default());
    let outcome = loop {
        step.may_run()?;
        let had_exited = process.has_exited()?;
        let tick = if had_exited { LONGEST_TICK } else { (started.elapsed() / 50).clamp(SHORTEST_TICK, LONGEST_TICK) };
        // A compiler's daemon may hold the output open for good, so a silence after the exit also ends the wait.
        if process.is_over()? || !process.receive(tick, &mut output)? && had_exited {
            let stopped = process.excess()?.map(|excess| format!("was stopped: it {excess}"));
            match stopped.or(failure(process.end()?)) {
                Some(outcome) => break outcome,
                None => return Ok(None),
            }
        }
        if output.size() > OUTPUT_BYTES {
            break format!("was stopped after printing {}", size(OUTPUT_BYTES));
        }
        if started.elapsed() > step.timeout {
            break format!("timed out after {} s", step.timeout.as_secs_f64());
        }
    };
    let message = format!("the build failed: {} {outcome}", quoted(step.command.text()));
    Ok(Some(Problem::caused_by(Cause::new(Kind::Build, &message, &message), telling_lines(&output))))
}

fn failure(status: ExitStatus) -> Option<String> {
    let crash = signal_name(status).map(|name| format!("crashed with {name}"));
    crash.or_else(|| status.code().filter(|&code| code != 0).map(|code| format!("ended with exit code {code}")))
}

/// The first error is the one to mend, and pages of warnings may come before it.
fn telling_lines(output: &Output) -> String {
    let streams = [Stream::Err, Stream::Out].into_iter();
    let lines: Vec<&[u8]> = streams.flat_map(|stream| output[stream].split_inclusive(|&byte| byte == b'\n')).collect();
    let is_error = |line: &&[u8]| {
        let line = String::from_utf8_lossy(line).to_lowercase();
        ["error:", "error[", "error ", "undefined reference"].iter().any(|mark| line.contains(mark))
    };
    let first_error = lines.iter().position(is_error).unwrap_or(0);
    let start = first_error.saturating_sub(LINES_ABOVE).min(lines.len().saturating_sub(LINES_SHOWN));
    let earlier = (start > 0).then(|| "  (earlier lines are left out)\n".to_owned());
    let later = (start + LINES_SHOWN < lines.len()).then(|| "  (later lines are left out)\n".to_owned());
    earlier
        .into_iter()
        .chain(lines[start..].iter().take(LINES_SHOWN).map(|line| output_line(line)))
        .chain(later)
        .collect()
}
