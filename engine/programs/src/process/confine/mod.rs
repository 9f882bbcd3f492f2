//! Keeps a stranger's program to a folder of its own.
//!
//! [`readable`] says what else it may read, and [`environment`] which variables it gets. The system enforces that, and
//! ends a program that takes more than its [`limits`].

mod environment;
mod limits;
#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
mod linux;
mod readable;
#[cfg(not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))))]
mod unsupported;

use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::process::Command;
use std::sync::Arc;

pub use limits::{Excess, Stage, check_disk};
#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
pub use linux::{Confined, Guard, System};
pub use readable::{Access, is_compiler, on_path};
#[cfg(not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))))]
pub use unsupported::{Confined, Guard, System};

/// What every build and run of a class is held to.
#[derive(Debug)]
pub struct Confinement {
    system: Arc<System>,
    variables: Vec<(OsString, OsString)>,
    /// The bytes that a run may hold.
    memory: usize,
}

impl Confinement {
    /// Tries it out in the empty folder `scratch`, and else says why this system cannot confine.
    pub fn new(access: &Access, memory: usize, scratch: &Path) -> Result<Self, String> {
        let variables = environment::passed_on();
        Ok(Self { system: System::new(readable::paths(access, &variables), scratch)?, variables, memory })
    }

    /// Confines a command to the folders `files` and `temporary`, which are all that their parent holds. It may also
    /// read `built`.
    pub(super) fn apply(
        &self,
        command: &mut Command,
        stage: Stage,
        [files, temporary, built]: [&Path; 3],
    ) -> io::Result<Guard> {
        command.env_clear().envs(self.variables.iter().map(|(name, value)| (name, value)));
        command.env("HOME", temporary).env("TMPDIR", temporary);
        self.system.guard(built, [files, temporary], stage.memory(self.memory))
    }
}
