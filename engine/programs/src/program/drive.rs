//! Types a model's inputs into a running program, each when the program is ready for it.
//!
//! Typing everything at once fails a program that reads ahead, and waiting for silence is slow and
//! fails one that pauses. So a line is typed when the expected answer to the last one has arrived,
//! or when the program is seen to be reading. Only where neither happens does a deadline decide.

use std::io;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use dicecup_rules::limits::MIB;
use dicecup_transcripts::transcript::Input;

use super::dice::{self, ROLLS_VARIABLE};
use super::matching::{Cursor, char_at, first_breach};
use super::model::Model;
use super::options::{Match, ProgramCheck};
use super::run::{Ending, Mark, Run, Tape};
use crate::process::{Excess, LULL, PerStream, Running, StartError, Stream, Watch, Wiring, without_codes};

/// The time that a program gets to take in a line that it has read and will not answer.
const BREATH: Duration = Duration::from_millis(5);
/// The longest answer that is searched for its `expect` steps while it is still arriving.
const SEARCHED_BYTES: usize = 64 * 1024;

/// Why a run says nothing about the program.
#[derive(Debug, thiserror::Error)]
pub enum RunError {
    /// The program did not start.
    #[error(transparent)]
    NotStarted(StartError),
    /// The dice cannot be handed over.
    #[error("the program could not be started: this transcript has too many rolls to fit in {ROLLS_VARIABLE}")]
    TooManyRolls,
    /// The system failed us.
    #[error("lost touch with the program: {0}")]
    Link(#[from] io::Error),
    /// A signal is about to end dicecup.
    #[error("the check was interrupted")]
    Interrupted,
    /// The deadline for all transcripts together has passed.
    #[error("the time for the whole submission ran out")]
    OutOfTime,
    /// It took more than a confined program may.
    #[error("the program was stopped: it {0}")]
    Stopped(Excess),
}

impl ProgramCheck<'_> {
    /// Whether a run may start, or go on.
    pub(super) fn may_run(&self) -> Result<(), RunError> {
        if self.interrupted.load(Ordering::Relaxed) {
            Err(RunError::Interrupted)
        } else if self.deadline.is_some_and(|deadline| Instant::now() > deadline) {
            Err(RunError::OutOfTime)
        } else {
            Ok(())
        }
    }
}

/// The most bytes that a program may print for a model.
pub fn output_cap(model: &Model) -> usize {
    MIB + 4 * model.output.size()
}

/// Runs the program once. When this returns, the program's process group is gone.
pub fn drive(program: &ProgramCheck, model: &Model, wiring: Wiring) -> Result<Run, RunError> {
    program.may_run()?;
    let process = Running::start(program.command, &dice::variables(model), wiring).map_err(|error| match error {
        StartError::Refused { kind: io::ErrorKind::ArgumentListTooLong, .. } => RunError::TooManyRolls,
        other => RunError::NotStarted(other),
    })?;
    let (wiring, watch) = (process.wiring(), Watch::start(program.timeout));
    let mut driver = Driver {
        program,
        model,
        process,
        tape: Tape { marks: vec![Mark::default()], ..Tape::default() },
        cursors: PerStream::default(),
        arrived: false,
        lost: false,
        patience: watch.patience(),
        watch,
    };
    let ending = driver.run()?;
    if let Some(excess) = driver.process.excess()? {
        return Err(RunError::Stopped(excess));
    }
    Ok(Run { tape: driver.tape, ending, wiring })
}

/// Why the program is taken to be ready for the next input.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Ready {
    Answered,
    Reading,
    Guess,
}

struct Driver<'a> {
    program: &'a ProgramCheck<'a>,
    model: &'a Model,
    process: Running,
    tape: Tape,
    cursors: PerStream<Cursor>,
    /// Whether all that the last input should bring has been printed.
    arrived: bool,
    /// Whether the transcript has failed whatever follows, so that patience would be wasted.
    lost: bool,
    watch: Watch,
    /// Halves with each guess in a row: a program that buffers its output needs one for every line.
    patience: Duration,
}

impl Driver<'_> {
    fn run(&mut self) -> Result<Ending, RunError> {
        let started = Instant::now();
        let cap = output_cap(self.model);
        self.compare();
        loop {
            self.program.may_run()?;
            if self.watch.look(&mut self.process, &mut self.tape.output)? {
                // An answer to the first input shows that the opening was only late, or empty.
                self.tape.holds_back &= self.tape.cue() > 1 || self.tape.output[Stream::Out].is_empty();
                self.compare();
            }
            if self.tape.output.size() > cap {
                return Ok(Ending::Flooded);
            }
            if self.process.is_over()? {
                return Ok(Ending::Exited(self.process.end()?));
            }
            if started.elapsed() > self.program.timeout {
                return Ok(self.time_out()?);
            }
            self.release_input();
            if let Some(ending) = self.readiness().and_then(|ready| self.go_on(ready)) {
                return Ok(ending);
            }
        }
    }

    fn is_at_last_cue(&self) -> bool {
        self.tape.marks.len() == self.model.cues.len()
    }

    fn must_end(&self) -> bool {
        self.is_at_last_cue() && self.model.finished
    }

    /// Ends a pipe's input once the last answer is over, since Node does not exit while it is open.
    fn release_input(&mut self) {
        if !self.must_end() || self.process.wiring() != Wiring::Pipes || self.tape.released {
            return;
        }
        let steps = &self.model.cues[self.tape.cue()].expectations;
        let is_checked = self.program.mode != Match::Expect || steps.iter().any(|step| step.value.is_wanted);
        let silence = if self.lost || self.arrived && is_checked { LULL } else { self.watch.patience() };
        if self.watch.silence() > silence {
            self.process.end_input();
            self.tape.released = true;
        }
    }

    fn compare(&mut self) {
        let (model, tape) = (self.model, &self.tape);
        if self.program.mode == Match::Expect {
            // Searching a flood again for each piece of it would take longer than the flood.
            self.arrived = tape.answer_size() < SEARCHED_BYTES && {
                let printed = tape.windows(tape.cue());
                let [out, err] = printed.map(|window| without_codes(window, []));
                first_breach(&model.cues[tape.cue()].wanted(), printed, [&out, &err]).is_none()
            };
            return;
        }
        self.arrived = true;
        for stream in Stream::BOTH {
            let cursor = self.cursors[stream].advanced(self.program.mode, &model.output[stream], &tape.output[stream]);
            self.cursors[stream] = cursor;
            self.arrived &= cursor.wanted >= model.cues[tape.cue()].ends[stream];
            // Half a character or half an escape code may yet turn out right.
            let is_whole = char_at(&tape.output[stream], cursor.got)
                .is_some_and(|c| c != '\x1b' || self.program.mode == Match::Exact);
            self.lost |= is_whole && cursor.is_astray(stream, model, tape);
        }
    }

    fn readiness(&self) -> Option<Ready> {
        let is_reading = self.watch.is_reading();
        let by_text = self.program.mode != Match::Expect;
        let must_end = self.must_end();
        if by_text && self.arrived && self.awaits_no_answer() {
            // Two lines at once would lose the second in a reader that takes all there is.
            return (is_reading || self.watch.is_idle(BREATH)).then_some(Ready::Answered);
        }
        if self.arrived && !must_end && (by_text || is_reading || self.tape.flushed) {
            return Some(Ready::Answered);
        }
        if is_reading {
            // One thread may always be reading while another works, so a read fails a program only if it lasts.
            let settles_nothing = self.lost || (by_text || self.tape.holds_back) && !self.is_at_last_cue();
            return (settles_nothing || self.watch.is_out_of_patience()).then_some(Ready::Reading);
        }
        if must_end || self.tape.flushed {
            return None;
        }
        if self.arrived && self.tape.answer_size() > 0 && self.watch.may_be_reading(LULL) {
            return Some(Ready::Answered);
        }
        self.watch.may_be_reading(if self.lost { LULL } else { self.patience }).then_some(Ready::Guess)
    }

    /// Whether the engine printed nothing for the last input, and there is another to type.
    fn awaits_no_answer(&self) -> bool {
        let (cues, cue) = (&self.model.cues, self.tape.cue());
        cue > 0 && !self.is_at_last_cue() && cues[cue].ends.0 == cues[cue - 1].ends.0
    }

    /// Types the next input, or else says how the run ends.
    fn go_on(&mut self, ready: Ready) -> Option<Ending> {
        if self.process.has_taken_terminal() {
            return Some(Ending::TookTerminal);
        }
        if self.tape.cue() == 0 {
            self.tape.holds_back = self.watch.reads_are_seen() && self.tape.output.size() == 0;
        }
        let is_guess =
            self.tape.holds_back && !self.must_end() && !self.tape.flushed && (!self.arrived || !self.is_at_last_cue());
        let ready = if is_guess { Ready::Guess } else { ready };
        match (self.model.cues.get(self.tape.marks.len()), ready) {
            (None, Ready::Answered) => return Some(Ending::Stopped),
            (None, Ready::Reading) => return Some(Ending::Waiting),
            (None, Ready::Guess) => {
                self.process.end_input();
                self.tape.flushed = true;
            }
            (Some(cue), _) => {
                self.lost |= ready == Ready::Reading && self.program.mode == Match::Expect;
                self.tape.marks.push(Mark { printed: self.tape.output.lengths(), guessed: ready == Ready::Guess });
                if let Input::Line(line) = &cue.input.value {
                    self.process.type_line(line);
                }
                if cue.input.value == Input::Eof || self.is_at_last_cue() && self.model.ends_input {
                    self.process.end_input();
                }
            }
        }
        self.patience = match ready {
            Ready::Guess => (self.patience / 2).max(LULL / 3),
            Ready::Answered | Ready::Reading => self.watch.patience(),
        };
        self.watch.note_typing();
        self.compare();
        None
    }

    fn time_out(&mut self) -> io::Result<Ending> {
        if self.process.has_taken_terminal() {
            return Ok(Ending::TookTerminal);
        }
        if !self.process.has_exited()? {
            return Ok(if self.process.is_computing() { Ending::Spinning } else { Ending::TimedOut });
        }
        let status = self.process.end()?;
        Ok(if status.success() { Ending::Lingering } else { Ending::Exited(status) })
    }
}
