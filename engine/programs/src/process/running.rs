//! A program that has been started and connected.

use std::io::{self, ErrorKind};
use std::process::ExitStatus;
use std::time::Duration;

use super::command::CommandLine;
use super::confine::Excess;
use super::group::Group;
use super::launch::Launch;
use super::link::{Link, Reading, Wiring};
use super::pipes::Pipes;
use super::streams::Output;

/// Why a program is not running.
#[derive(Debug, thiserror::Error)]
pub enum StartError {
    /// The system refused to run it.
    #[error("{message}")]
    Refused {
        /// The system's reason.
        kind: ErrorKind,
        /// The program, the reason and what to do about it.
        message: String,
    },
    /// Its folder could not be set up.
    #[error("cannot make a copy in the temporary folder: {0}")]
    NoRoom(io::Error),
    /// There was nothing to connect it to.
    #[error("cannot connect to the program: {0}")]
    Link(#[from] io::Error),
}

/// A running program. Nothing here blocks on it, and dropping it ends its process group.
pub struct Running {
    group: Group,
    link: Box<dyn Link>,
    wiring: Wiring,
}

/// Gives a command its three streams: as wanted, or pipes where there is no pty.
fn connect(launch: &mut Launch, wanted: Wiring) -> io::Result<(Box<dyn Link>, Wiring)> {
    if wanted != Wiring::Pipes {
        #[cfg(unix)]
        if let Ok(pty) = super::pty::Pty::connect(launch, wanted) {
            return Ok((Box::new(pty), wanted));
        }
    }
    Ok((Box::new(Pipes::connect(launch, wanted)?), Wiring::Pipes))
}

impl Running {
    /// Starts a command, with these variables added to its environment.
    pub fn start(program: &CommandLine, variables: &[(&str, String)], wanted: Wiring) -> Result<Self, StartError> {
        let mut launch = program.prepare(variables).map_err(StartError::NoRoom)?;
        let (link, wiring) = connect(&mut launch, wanted)?;
        let refused =
            |error: io::Error| StartError::Refused { kind: error.kind(), message: program.why_not_started(&error) };
        Ok(Self { group: Group::start(launch).map_err(refused)?, link, wiring })
    }

    /// What it is connected to.
    pub fn wiring(&self) -> Wiring {
        self.wiring
    }

    /// Queues a line and its line end.
    pub fn type_line(&mut self, line: &str) {
        self.link.type_line(line);
    }

    /// Ends the input after what is queued.
    pub fn end_input(&mut self) {
        self.link.end_input();
    }

    /// Waits at most this long for output, adds it, and says whether there was any.
    pub fn receive(&mut self, wait: Duration, output: &mut Output) -> io::Result<bool> {
        self.group.hold_to_limits();
        self.link.receive(wait, output)
    }

    /// What it is doing about its input.
    pub(super) fn reading(&self) -> Reading {
        self.link.reading()
    }

    /// Whether it has set the terminal to give it single keys.
    pub fn has_taken_terminal(&self) -> bool {
        self.link.is_taken_over()
    }

    /// Whether it, or something that it started, is known to be using a processor.
    pub fn is_computing(&self) -> bool {
        self.group.is_computing()
    }

    /// Whether it has ended. What it started may still be running.
    pub fn has_exited(&mut self) -> io::Result<bool> {
        self.group.has_exited()
    }

    /// Whether it has ended, and all its output has been received.
    pub fn is_over(&mut self) -> io::Result<bool> {
        Ok(self.link.is_closed() && self.has_exited()?)
    }

    /// Kills what is left of it, and gives its exit status.
    pub fn end(&mut self) -> io::Result<ExitStatus> {
        self.group.end()
    }

    /// Kills what is left of it, and says whether it had been stopped for taking too much.
    pub fn excess(&mut self) -> io::Result<Option<Excess>> {
        self.group.excess()
    }
}
