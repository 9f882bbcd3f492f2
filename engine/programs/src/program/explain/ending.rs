//! Says what was wrong with the way in which a run ended.

use std::collections::BTreeMap;
use std::process::ExitStatus;
use std::time::Duration;

use dicecup_rules::text::size;
use dicecup_transcripts::check::{Cause, Kind};

use super::difference::Difference;
use super::finding::Finding;
use super::show;
use super::trace::Trace;
use crate::process::{Stream, Wiring, signal_name};
use crate::program::Match;
use crate::program::drive::output_cap;
use crate::program::model::Model;
use crate::program::run::{Ending, Run, Tape};

/// The end of a flood in which to look for the line that repeats.
const FLOOD_BYTES_READ: usize = 16 * 1024;

/// Whether it would be a fault whatever had been printed before.
pub fn is_violent(ending: Ending) -> bool {
    match ending {
        Ending::Exited(status) => status.code().is_none(),
        Ending::Flooded | Ending::Spinning | Ending::TimedOut | Ending::Lingering => true,
        Ending::Stopped | Ending::Waiting | Ending::TookTerminal => false,
    }
}

pub fn finding(model: &Model, run: &Run, cue: usize, timeout: Duration, trace: Option<&Trace>) -> Finding {
    let Run { tape, ending, wiring } = run;
    let timed_out = format!("timed out after {} s", timeout.as_secs_f64());
    let (message, mut details) = match *ending {
        Ending::Exited(status) => exit(status),
        Ending::Flooded => {
            (format!("the program loops: it was stopped after printing {}", size(output_cap(model))), flood(tape))
        }
        Ending::Spinning => (
            format!("the program loops: it {timed_out}, still computing"),
            "Look for a loop whose condition never turns false.\n".to_owned(),
        ),
        Ending::TimedOut => (
            format!("the program {timed_out}"),
            "It may be sleeping, or waiting for more input. If it is only slow, raise `--timeout`.\n".to_owned(),
        ),
        Ending::Lingering => (
            format!("the program {timed_out}: it ended, but a process that it started still holds its output open"),
            String::new(),
        ),
        Ending::Waiting | Ending::Stopped | Ending::TookTerminal => (
            "the program waits for more input, but all has been typed".to_owned(),
            why_it_reads(model, tape).to_owned(),
        ),
    };
    let errors = &tape.output[Stream::Err];
    if let Some(trace) = trace {
        details.push_str(&trace.shown);
    } else if matches!(ending, Ending::Exited(_)) && !model.output[Stream::Err].starts_with(errors) {
        details.push_str(&show::last_lines("On stderr it printed", errors));
    }
    if tape.released && matches!(ending, Ending::Exited(_)) {
        details.extend([
            "It ended once its input had, so it may have been waiting for more.\n",
            why_it_reads(model, tape),
        ]);
    }
    if *wiring == Wiring::Pipes && is_violent(*ending) && *ending != Ending::Flooded {
        details.push_str("It ran on pipes, where output that it had not flushed is lost.\n");
    }
    let cause = cause_of(*ending, &message, trace.is_some());
    Finding::new(model, cue, message, details, vec![cause])
}

fn cause_of(ending: Ending, message: &str, has_trace: bool) -> Cause {
    let kind = match ending {
        Ending::Exited(status) if status.code().is_none() => Kind::Crash,
        Ending::Exited(status) if status.success() => Kind::EarlyEnd,
        Ending::Exited(_) if has_trace => return Cause::new(Kind::Crash, "", "the program crashed with a stack trace"),
        Ending::Exited(_) => Kind::ExitCode,
        // Its message has the size of the cap, which differs between transcripts.
        Ending::Flooded => return Cause::new(Kind::Flood, "", message),
        Ending::Spinning => Kind::Loop,
        Ending::TimedOut | Ending::Lingering => Kind::Timeout,
        Ending::Waiting | Ending::Stopped | Ending::TookTerminal => Kind::Waits,
    };
    Cause::new(kind, message, message)
}

fn why_it_reads(model: &Model, tape: &Tape) -> &'static str {
    let plain = tape.plain();
    let answer_start = model.cues.iter().nth_back(1).map_or(0, |cue| cue.ends[Stream::Out]);
    let stops_at_prompt = |rest: Difference| {
        let answered = rest.wanted().get(answer_start..rest.at.wanted).unwrap_or_default();
        rest.got_rest().is_empty() && matches!(answered.trim_ascii_end(), [.., b':' | b'?'])
    };
    if model.finished && Difference::on(Stream::Out, model, &plain, Match::Loose).is_some_and(stops_at_prompt) {
        "It waits at a prompt that dicecup's game answers with the rest of the last line, as scanf does.\n\
         If the assignment lets a program read whole words or lines, leave this transcript out of the suite.\n"
    } else {
        "Look for a read too many, or white space at the end of a scanf format.\n"
    }
}

fn exit(status: ExitStatus) -> (String, String) {
    let message = match (signal_name(status), status.code()) {
        (Some(name), _) => return (format!("the program crashed with {name}"), signal_hint(&name).to_owned()),
        (None, Some(code)) if code != 0 => format!("the program ended with exit code {code}, not 0"),
        _ => "the program ended too early".to_owned(),
    };
    (message, String::new())
}

fn signal_hint(name: &str) -> &'static str {
    match name {
        "SIGSEGV" | "SIGBUS" => {
            "It used memory that is not its own. Check array indexes, pointers and each & in scanf.\n"
        }
        "SIGFPE" => "It divided by zero, or took a remainder by zero.\n",
        "SIGABRT" => "An assertion failed, an exception was not caught, or a buffer was overrun.\n",
        "SIGKILL" => "It may have run out of memory.\n",
        _ => "",
    }
}

fn flood(tape: &Tape) -> String {
    let flooded = tape.output.0.iter().max_by_key(|output| output.len()).map_or(&[][..], Vec::as_slice);
    let mut counts: BTreeMap<&[u8], usize> = BTreeMap::new();
    for line in flooded[flooded.len().saturating_sub(FLOOD_BYTES_READ)..].split(|&byte| byte == b'\n').skip(1) {
        *counts.entry(line).or_default() += usize::from(!line.is_empty());
    }
    let commonest = counts.into_iter().filter(|(_, count)| *count > 2).max_by_key(|(_, count)| *count);
    let repeats = commonest.map(|(line, _)| format!("It keeps printing {}\n", show::quotation(line)));
    repeats.unwrap_or_default()
        + "A read that fails leaves the bad input where it is, and at the end of the input every read fails.\n"
}
