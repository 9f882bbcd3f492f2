//! Our end of a program's stdin, stdout and stderr. Nothing here blocks on the program.

use std::io;
use std::time::Duration;

use super::streams::Output;

/// The most bytes that one read takes.
pub const CHUNK_BYTES: usize = 16 * 1024;

/// What a program's stdin and stdout are. Unless it says otherwise, its stderr is a pipe of its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Wiring {
    /// A pty, on which C's prompts appear before their reads and survive a crash.
    Terminal,
    /// A terminal that stderr shares, so that all arrives as stdout, in the order printed.
    Screen,
    /// Pipes, which every system has.
    Pipes,
}

/// What a program is doing about its input.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reading {
    /// It has read all that was typed, and is inside a read for more.
    #[cfg_attr(not(unix), allow(dead_code, reason = "only a pty shows it"))]
    Blocked,
    /// It is printing, or has yet to read what was typed.
    Busy,
    /// It may be computing, sleeping or waiting.
    Unknown,
}

/// A connection to one program.
pub trait Link {
    /// Queues a line and its line end.
    fn type_line(&mut self, line: &str);

    /// Ends the input after what is queued.
    fn end_input(&mut self);

    /// Waits at most this long for output, adds it, and says whether there was any.
    fn receive(&mut self, wait: Duration, output: &mut Output) -> io::Result<bool>;

    /// Whether both outputs have been read to their end.
    fn is_closed(&self) -> bool;

    /// What the program is doing about its input.
    fn reading(&self) -> Reading;

    /// Whether the program has set the terminal to give it single keys.
    fn is_taken_over(&self) -> bool {
        false
    }
}
