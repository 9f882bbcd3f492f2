//! A command that is ready to start.

use std::io;
use std::process::{Child, Command};

use super::confine::{Confined, Guard};
use super::workplace::Stay;

/// A program's end of a pipe or a terminal.
#[cfg(unix)]
pub type End = std::os::fd::OwnedFd;
#[cfg(not(unix))]
pub type End = std::os::windows::io::OwnedHandle;

pub struct Launch {
    pub command: Command,
    /// Its room, if it has one.
    pub stay: Option<Stay>,
    /// What confines it, if anything does.
    pub guard: Option<Guard>,
    /// The streams of a confined one, which a `Command` would not give back.
    pub streams: Vec<End>,
}

/// The first process of a group.
pub enum Leader {
    Free(Child),
    Confined(Confined),
}

impl Launch {
    /// Gives it its stdin, stdout and stderr.
    pub fn connect(&mut self, [stdin, stdout, stderr]: [End; 3]) {
        if self.guard.is_some() {
            self.streams = vec![stdin, stdout, stderr];
        } else {
            self.command.stdin(stdin).stdout(stdout).stderr(stderr);
        }
    }

    /// Starts it in a process group of its own.
    pub fn spawn(&mut self) -> io::Result<Leader> {
        if let Some(guard) = &self.guard {
            return guard.start(&self.command, &self.streams).map(Leader::Confined);
        }
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut self.command, 0);
        self.command.spawn().map(Leader::Free)
    }
}
