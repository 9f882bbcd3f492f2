//! Compares a run with its model, and says what is wrong so that a beginner can act on it.

mod cause;
mod classify;
mod difference;
mod ending;
mod finding;
mod mismatch;
mod show;
mod trace;
mod unmet;

use self::difference::Difference;
use self::finding::Finding;
pub use self::show::output_line;
use self::trace::Trace;
use super::model::Model;
use super::options::{Match, ProgramCheck};
use super::run::{Ending, Mark, Run};
use super::suite::Suite;
use crate::process::Stream;
use dicecup_rules::text::joined;
use dicecup_transcripts::check::Problem;
use dicecup_transcripts::transcript::Input;

const INPUTS_SHOWN: usize = 12;

/// All that is wrong with a run, the likeliest cause first. The program has passed if there is nothing.
pub fn problems(model: &Model, run: &Run, program: &ProgramCheck, suite: &Suite) -> Vec<Problem> {
    let Run { tape, ending, .. } = run;
    let trace = Trace::find(&tape.output[Stream::Err], &model.output[Stream::Err]);
    let (mut in_output, is_cut_short) = if program.mode == Match::Expect {
        let unmet = unmet::finding(model, tape, trace.as_ref());
        let ran_its_course = model.finished
            && tape.marks.len() == model.cues.len()
            && matches!(ending, Ending::Exited(status) if status.success());
        let is_cut_short = !ran_its_course
            && unmet.as_ref().is_some_and(|(finding, is_missing)| *is_missing && finding.cue >= tape.cue());
        (Vec::from_iter(unmet.map(|(finding, _)| finding)), is_cut_short)
    } else {
        differences(model, run, program.mode, trace.as_ref(), suite)
    };
    let ending_counts = match ending {
        _ if !model.finished && (in_output.is_empty() || tape.flushed && !is_cut_short) => false,
        Ending::Stopped | Ending::TookTerminal => false,
        Ending::Exited(status) if status.code().is_none() => true,
        Ending::Exited(status) if status.success() || program.mode == Match::Expect => is_cut_short,
        Ending::Waiting if program.mode == Match::Expect => false,
        Ending::Waiting => model.finished || is_cut_short,
        _ => true,
    };
    // Lines typed on a guess, after the program had stopped answering, are not to blame.
    let last_cue = in_output.first().filter(|_| is_cut_short).map_or(tape.cue(), |finding| finding.cue.min(tape.cue()));
    let at_end = ending_counts.then(|| ending::finding(model, run, last_cue, program.timeout, trace.as_ref()));
    if let (None, Some(last), Some(trace)) = (&at_end, in_output.last_mut(), &trace) {
        last.problem.details.push_str(&trace.shown);
    }
    // A program that went wrong earlier often waits or gives up only because of that.
    let ending_is_an_effect = !is_cut_short && !ending::is_violent(*ending);
    let mut findings = in_output;
    if let Some(at_end) = at_end {
        findings.insert(if ending_is_an_effect { findings.len() } else { 0 }, at_end);
    }
    let mut told = None;
    for Finding { cue, problem } in &mut findings {
        if told.replace(*cue) != Some(*cue) {
            problem.details.insert_str(0, &typed_up_to(model, *cue));
        }
    }
    findings.into_iter().map(|finding| finding.problem).collect()
}

/// The findings on both streams, and whether the output is right until it stops.
fn differences(model: &Model, run: &Run, mode: Match, trace: Option<&Trace>, suite: &Suite) -> (Vec<Finding>, bool) {
    let mut tape = run.tape.clone();
    // The trace of a crash is told with the crash, and is no wrong message.
    let has_crashed = matches!(run.ending, Ending::Exited(status) if !status.success())
        && (model.finished || Difference::on(Stream::Out, model, &tape, mode).is_some());
    if let Some(trace) = trace.filter(|_| has_crashed) {
        tape.truncate(Stream::Err, trace.start);
    }
    let plain = tape.plain();
    let all = Difference::all(model, if mode == Match::Exact { &tape } else { &plain }, mode);
    let findings = all.iter().map(|difference| mismatch::finding(difference, &plain, suite.vocabulary())).collect();
    (findings, all.first().is_some_and(Difference::is_cut_short))
}

/// Whether stderr had an unfinished line when an input was typed, or has text that belongs on stdout.
pub fn prompts_on_stderr(model: &Model, run: &Run, mode: Match) -> bool {
    let tape = &run.tape.plain();
    let errors = &tape.output[Stream::Err];
    let is_mid_line = |mark: &Mark| errors[..mark.printed[Stream::Err]].last().is_some_and(|&byte| byte != b'\n');
    let is_misplaced = |difference: Difference| difference.went_to_other_stream();
    mode != Match::Expect
        && (tape.marks.iter().any(is_mid_line)
            || Difference::on(Stream::Out, model, tape, mode).is_some_and(is_misplaced))
}

/// Whether nothing is wrong but that the prompt at which the transcript ends has not appeared.
pub fn may_hold_prompt_back(model: &Model, run: &Run, mode: Match) -> bool {
    let lacks_prompt = |first: Difference| first.is_cut_short() && !first.wanted_rest().contains(&b'\n');
    let is_waiting = run.ending == Ending::Waiting && !model.finished && mode != Match::Expect;
    is_waiting && Difference::first(model, &run.tape.plain(), mode).is_some_and(lacks_prompt)
}

fn typed_up_to(model: &Model, cue: usize) -> String {
    let left_out = cue.saturating_sub(INPUTS_SHOWN);
    let typed = model.cues[1 + left_out..=cue].iter().map(|cue| match &cue.input.value {
        Input::Line(line) => format!("«{}»", show::plain(line.as_bytes())),
        Input::Start | Input::Eof => "(the end of the input)".to_owned(),
    });
    match (cue, left_out) {
        (0, _) => "Typed: nothing yet\n".to_owned(),
        (_, 0) => format!("Typed: {}\n", joined(typed, " ")),
        _ => format!("Typed: ({left_out} earlier) {}\n", joined(typed, " ")),
    }
}
