//! A confined program, which is ended if it takes too much.

use std::io;
use std::os::unix::process::ExitStatusExt;
use std::path::PathBuf;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use rustix::io::retry_on_intr;
use rustix::process::{Signal, WaitOptions, kill_process_group, waitpid};

use super::launcher::Launched;
use super::usage;
use crate::process::confine::limits::{Excess, check_disk};

/// The time between two looks at the memory. A process fills some tens of mebibytes meanwhile.
const MEMORY_PAUSE: Duration = Duration::from_millis(10);
const DISK_PAUSE: Duration = Duration::from_millis(100);
/// A large folder is measured less often, so that at most this share of the time goes on it.
const DISK_SHARE: u32 = 10;

/// The leader of a process group that none of its members can leave.
pub struct Confined {
    launched: Launched,
    room: PathBuf,
    memory: usize,
    started: Instant,
    memory_due: Instant,
    disk_due: Instant,
    excess: Option<Excess>,
}

impl Confined {
    pub(super) fn new(launched: Launched, room: PathBuf, memory: usize) -> Self {
        let started = Instant::now();
        let (memory_due, disk_due) = (started + MEMORY_PAUSE, started + DISK_PAUSE);
        Self { launched, room, memory, started, memory_due, disk_due, excess: None }
    }

    /// Its process number.
    pub fn id(&self) -> u32 {
        self.launched.leader.as_raw_pid() as u32
    }

    /// Measures what is due, and kills the group if that is too much. It must not have been waited for.
    pub fn look(&mut self) {
        if let Err(excess) = self.measure() {
            let _ = kill_process_group(self.launched.leader, Signal::KILL);
            self.excess.get_or_insert(excess);
        }
    }

    fn measure(&mut self) -> Result<(), Excess> {
        if Instant::now() >= self.memory_due {
            usage::check(self.launched.leader, self.memory)?;
            self.memory_due = Instant::now() + MEMORY_PAUSE;
        }
        let now = Instant::now();
        if now >= self.disk_due {
            check_disk(&self.room)?;
            self.disk_due = Instant::now() + DISK_PAUSE.max(now.elapsed() * DISK_SHARE);
        }
        Ok(())
    }

    /// Waits for its end.
    pub fn wait(&mut self) -> io::Result<ExitStatus> {
        let ended = retry_on_intr(|| waitpid(Some(self.launched.leader), WaitOptions::empty()))?;
        // A short run has had no time to fill its folder.
        if self.started.elapsed() > DISK_PAUSE {
            self.excess = self.excess.or_else(|| check_disk(&self.room).err());
        }
        ended.map(|(_, status)| ExitStatus::from_raw(status.as_raw())).ok_or(io::ErrorKind::NotFound.into())
    }

    /// What it has taken too much of.
    pub fn excess(&self) -> Option<Excess> {
        self.excess
    }
}
