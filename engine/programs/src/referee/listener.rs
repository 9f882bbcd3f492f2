//! Waits until a program asks for a line, ends, or has used up its time.

use std::io;
use std::process::ExitStatus;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use dicecup_rules::limits::MIB;

use super::screen::readable;
use crate::process::{LULL, Output, Running, Stream, Watch};

/// The most that a program may print between two prompts.
pub const MOST_BYTES: usize = MIB;
/// The end of the text, in which a prompt is looked for.
const PROMPT_BYTES: usize = 8 * 1024;
/// The silence after a prompt that shows it to be the last thing printed, once it is known that no read can be seen.
const SHORT_LULL: Duration = Duration::from_micros(200);

/// Why a program has stopped printing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stop {
    /// It has printed a prompt.
    Prompt,
    /// It wants a line, without a prompt that the adapter knows.
    Waiting,
    /// It has ended.
    Exited(ExitStatus),
    /// Its time has run out.
    Hung,
    /// It has printed more than its share.
    Flooded,
    /// The referee was told to stop.
    Interrupted,
}

/// One running program.
pub struct Listener<'a> {
    pub process: Running,
    watch: Watch,
    /// How long it may take between two prompts.
    pub timeout: Duration,
    /// Whether this program's reads can be seen, which all its games learn together.
    reads_are_seen: &'a AtomicBool,
    /// Once this is set, listening ends at once.
    interrupted: &'a AtomicBool,
    has_asked: bool,
}

impl<'a> Listener<'a> {
    /// Listens to a program that has just started.
    pub fn new(
        process: Running,
        timeout: Duration,
        reads_are_seen: &'a AtomicBool,
        interrupted: &'a AtomicBool,
    ) -> Self {
        let watch = Watch::eager(timeout, reads_are_seen.load(Relaxed));
        Self { process, watch, timeout, reads_are_seen, interrupted, has_asked: false }
    }

    /// Types a line and its line end.
    pub fn type_line(&mut self, line: &str) {
        self.process.type_line(line);
        self.watch.note_typing();
    }

    /// What the program prints until it stops. `may_be_silent` says that it need not print a prompt this time.
    pub fn listen(&mut self, is_prompt: impl Fn(&str) -> bool, may_be_silent: bool) -> io::Result<(String, Stop)> {
        let mut output = Output::default();
        let stop = self.wait(&mut output, is_prompt, may_be_silent)?;
        self.has_asked = true;
        if stop == Stop::Prompt {
            self.reads_are_seen.store(self.watch.reads_are_seen(), Relaxed);
        }
        Ok((readable(&output[Stream::Out]), stop))
    }

    fn wait(&mut self, output: &mut Output, is_prompt: impl Fn(&str) -> bool, may_be_silent: bool) -> io::Result<Stop> {
        let (started, mut has_prompt) = (Instant::now(), Some(false));
        let (watch, process) = (&mut self.watch, &mut self.process);
        loop {
            let heard = watch.look(process, output)?;
            if self.interrupted.load(Relaxed) {
                return Ok(Stop::Interrupted);
            }
            if output.size() > MOST_BYTES {
                return Ok(Stop::Flooded);
            }
            // Something that the program started may keep its output open.
            if process.is_over()? || !heard && watch.is_out_of_patience() && process.has_exited()? {
                return Ok(Stop::Exited(process.end()?));
            }
            let printed = &output[Stream::Out];
            let end = &printed[printed.len().saturating_sub(PROMPT_BYTES)..];
            if heard {
                has_prompt = None;
            } else if *has_prompt.get_or_insert_with(|| is_prompt(&readable(end))) {
                watch.expect_read();
                if watch.is_reading() || watch.may_be_reading(if self.has_asked { SHORT_LULL } else { LULL }) {
                    return Ok(Stop::Prompt);
                }
            } else if watch.is_reading() && watch.is_idle(if may_be_silent { LULL } else { watch.patience() })
                || may_be_silent && watch.may_be_reading(watch.patience())
            {
                return Ok(Stop::Waiting);
            }
            if started.elapsed() > self.timeout {
                let is_waiting = output.size() > 0 && watch.may_be_reading(watch.patience()) && !process.is_computing();
                return Ok(if is_waiting { Stop::Waiting } else { Stop::Hung });
            }
        }
    }
}
