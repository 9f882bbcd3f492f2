//! Tells of the first `expect` or `reject` step that a program's output does not meet.

use dicecup_rules::text::joined;
use dicecup_transcripts::check::{Cause, Kind, Problem, Sign};
use dicecup_transcripts::transcript::{Expectation, FailureKind, Window, through_match};

use super::difference::Difference;
use super::finding::Finding;
use super::show;
use super::trace::Trace;
use crate::process::Stream;
use crate::program::Match;
use crate::program::matching::first_breach;
use crate::program::model::{Cue, Model};
use crate::program::run::Tape;
use crate::program::vocabulary::shapes;

const HEADING: &str = "Then the program printed";

/// The finding, and whether it is about text that is missing.
pub fn finding(model: &Model, tape: &Tape, trace: Option<&Trace>) -> Option<(Finding, bool)> {
    let plain = tape.plain();
    let breach = |cue: usize| {
        let is_late = tape.marks.get(cue).is_some_and(|mark| mark.guessed);
        let rejected = model.cues[cue].expectations.iter().filter(|step| !step.value.is_wanted);
        let rejected: Vec<_> = rejected.filter(|step| !(is_late && is_due_earlier(&step.value, model, cue))).collect();
        first_breach(&model.cues[cue].wanted(), tape.windows(cue), plain.windows(cue))
            .or_else(|| first_breach(&rejected, tape.arrivals(cue), plain.arrivals(cue)))
    };
    let (cue, (step, text)) = (0..model.cues.len()).find_map(|cue| Some((cue, breach(cue)?)))?;
    let window = String::from_utf8_lossy(&plain.windows(cue).concat()).into_owned();
    let mut details = if step.value.is_wanted {
        let mut shown = tape.clone();
        if let Some(trace) = trace {
            shown.truncate(Stream::Err, trace.start);
        }
        show::last_lines(HEADING, &shown.windows(cue).concat())
    } else {
        show::last_lines(HEADING, through_match(text, &window).as_bytes())
    };
    if model.steps_in_other_words.contains(&step.line) && Difference::first(model, &plain, Match::Loose).is_none() {
        details.push_str("The program prints what dicecup's own game does, where this step fails too.\n");
        details.push_str("Unless the assignment asks for other words, the transcript is at fault.\n");
    }
    let message = FailureKind::of_step(&step.value, text, &window).to_string();
    let cause = Cause::new(Kind::UnmetStep, joined(shapes(text.as_bytes()), " "), message);
    let cause = Cause { sign: Sign { place: step.line, words: None }, ..cause };
    let problem = Problem { line: Some(step.line), ..Problem::caused_by(cause, details) };
    Some((Finding { cue, problem }, step.value.is_wanted))
}

/// Whether rejected text belongs to an earlier answer, by the engine's output or by an `expect` step.
fn is_due_earlier(rejected: &Expectation, model: &Model, cue: usize) -> bool {
    let earlier = &model.cues[..cue];
    let printed = Stream::BOTH.map(|stream| &model.output[stream][..earlier.last().map_or(0, |cue| cue.ends[stream])]);
    let [out, err] = printed.map(String::from_utf8_lossy);
    let expected: String = earlier.iter().flat_map(Cue::wanted).flat_map(|step| [&*step.value.text, "\n"]).collect();
    rejected.breach(&mut [&*out, &err, &expected].map(|text| Window::new(text, &[]))).is_some()
}
