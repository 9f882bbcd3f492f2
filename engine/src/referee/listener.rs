//! Waits until a program asks for a line, ends, or has used up its time.

use std::io;
use std::process::ExitStatus;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::screen::readable;
use crate::limits::MIB;
use crate::process::{Output, Reading, Running, Stream, Watch};

/// The most that a program may print between two prompts.
pub const MOST_BYTES: usize = MIB;
/// The end of the text, in which a prompt is looked for.
const PROMPT_BYTES: usize = 8 * 1024;
/// The silence after a prompt that shows it to be the last thing printed, where no read can be seen.
const LULL: Duration = Duration::from_micros(200);
/// The same while that is not known yet, and where a program's reads are usually seen.
const LONG_LULL: Duration = Duration::from_millis(30);
/// The share of the timeout for which a program may read without a known prompt.
const PATIENCE_SHARE: u32 = 10;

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
    /// The program.
    pub process: Running,
    /// How long it may take between two prompts.
    pub timeout: Duration,
    /// Whether this program's reads can be seen, which all its games learn together.
    pub reads_are_seen: &'a AtomicBool,
    /// Once this is set, listening ends at once.
    pub interrupted: &'a AtomicBool,
    /// Whether it has stopped at a prompt before.
    pub has_asked: bool,
}

impl Listener<'_> {
    /// What the program prints until it stops. `may_be_silent` says that it need not print a prompt this time.
    pub fn listen(&mut self, is_prompt: impl Fn(&str) -> bool, may_be_silent: bool) -> io::Result<(String, Stop)> {
        let mut output = Output::default();
        let stop = self.wait(&mut output, is_prompt, may_be_silent)?;
        self.has_asked = true;
        Ok((readable(&output[Stream::Out]), stop))
    }

    fn wait(&mut self, output: &mut Output, is_prompt: impl Fn(&str) -> bool, may_be_silent: bool) -> io::Result<Stop> {
        let (started, patience) = (Instant::now(), self.timeout / PATIENCE_SHARE);
        let (mut watch, mut has_prompt) = (Watch::start(), Some(false));
        loop {
            let is_hasty = watch.was_in_read() && has_prompt != Some(false);
            let tick = if is_hasty { Duration::ZERO } else { watch.tick() };
            let heard = self.process.receive(tick, output)?;
            if heard {
                watch.end_silence();
                has_prompt = None;
            }
            let quiet = watch.silence();
            if self.interrupted.load(Relaxed) {
                return Ok(Stop::Interrupted);
            }
            if output.size() > MOST_BYTES {
                return Ok(Stop::Flooded);
            }
            // Something that the program started may keep its output open.
            if self.process.is_over()? || !heard && quiet > patience && self.process.has_exited()? {
                return Ok(Stop::Exited(self.process.end()?));
            }
            let reading = self.process.reading();
            let is_reading = watch.sees_waiting(heard, reading);
            let reads_are_seen = self.reads_are_seen.load(Relaxed) || is_reading;
            if !heard {
                let printed = &output[Stream::Out];
                let end = &printed[printed.len().saturating_sub(PROMPT_BYTES)..];
                let lull = if reads_are_seen {
                    patience
                } else if self.has_asked {
                    LULL
                } else {
                    LONG_LULL
                };
                if *has_prompt.get_or_insert_with(|| is_prompt(&readable(end))) {
                    if is_reading || reading == Reading::Unknown && quiet > lull {
                        // Learned at prompts only, and unlearned when it misleads, as the brief read of a program that
                        // polls does.
                        if reads_are_seen {
                            self.reads_are_seen.store(is_reading, Relaxed);
                        }
                        return Ok(Stop::Prompt);
                    }
                } else if is_reading && quiet > if may_be_silent { LONG_LULL } else { patience }
                    || may_be_silent && !reads_are_seen && reading == Reading::Unknown && quiet > patience
                {
                    return Ok(Stop::Waiting);
                }
            }
            if started.elapsed() > self.timeout {
                let may_be_reading =
                    !reads_are_seen && output.size() > 0 && quiet > patience && !self.process.is_computing();
                return Ok(if may_be_reading { Stop::Waiting } else { Stop::Hung });
            }
        }
    }
}
