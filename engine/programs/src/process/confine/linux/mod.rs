//! Confinement on Linux: Landlock for [`files`], and a [`filter`] for the calls that Landlock lets through.
//!
//! A program inherits the filter from a [`launcher`], and puts its own Landlock rules in force as it starts. So no
//! thread of ours shares its domain, in which it could signal or trace that thread.

mod attributes;
mod confined;
mod files;
mod filter;
mod launcher;
mod spawn;
mod usage;

use std::io::{self, ErrorKind};
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, Mutex, PoisonError};

use landlock::RulesetCreated;

pub use self::confined::Confined;
use self::files::Readable;
use self::launcher::Launcher;
use self::spawn::Plan;
use dicecup_rules::text::folder_of;

/// What all confined programs share.
#[derive(Debug)]
pub struct System {
    readable: Readable,
    /// Those that are not in use. There are as many as have been needed at once, so that no start waits for another.
    launchers: Mutex<Vec<Launcher>>,
}

/// What confines one command.
pub struct Guard {
    system: Arc<System>,
    rules: Arc<RulesetCreated>,
    room: PathBuf,
    memory: usize,
}

impl System {
    /// Tries it out in the empty folder `scratch`, and else says why this system cannot confine.
    pub fn new(readable: Vec<PathBuf>, scratch: &Path) -> Result<Arc<Self>, String> {
        if !files::is_supported() {
            return Err("that needs Linux 6.2 or later, with Landlock turned on".to_owned());
        }
        if !Path::new("/proc/self/status").exists() {
            return Err("/proc is not mounted".to_owned());
        }
        let scope = std::fs::read_to_string("/proc/sys/kernel/yama/ptrace_scope").unwrap_or_default();
        if scope.trim() == "3" || scope.trim() == "2" && !rustix::process::geteuid().is_root() {
            return Err("kernel.yama.ptrace_scope is above 1".to_owned());
        }
        let refused = |error: io::Error| format!("the kernel refuses: {error}");
        let system = Arc::new(Self { readable: Readable::new(readable), launchers: Mutex::default() });
        // Only a child that has come through all the steps finds that there is no such program.
        let mut command = Command::new("./nothing");
        match system.guard(scratch, [scratch; 2], 0).and_then(|guard| guard.start(command.current_dir(scratch), &[])) {
            Err(error) if error.kind() != ErrorKind::NotFound => Err(refused(error)),
            _ => Ok(system),
        }
    }

    /// Lets a command read `built` too, write in two neighbouring folders, and hold so many bytes.
    pub fn guard(self: &Arc<Self>, built: &Path, writable: [&Path; 2], memory: usize) -> io::Result<Guard> {
        let rules = Arc::new(self.readable.rules(built, writable)?);
        Ok(Guard { system: Arc::clone(self), rules, room: folder_of(writable[0]).to_owned(), memory })
    }
}

impl Guard {
    /// Starts the command with only the variables that were set on it.
    pub fn start(&self, command: &Command, streams: &[OwnedFd]) -> io::Result<Confined> {
        let plan = Plan::new(command, streams, Arc::clone(&self.rules))?;
        let idle = || self.system.launchers.lock().unwrap_or_else(PoisonError::into_inner);
        let spare = idle().pop();
        let launcher = spare.map_or_else(Launcher::start, Ok)?;
        let group = launcher.launch(plan, self.room.clone());
        idle().push(launcher);
        Ok(Confined::new(group?, self.room.clone(), self.memory))
    }
}
