//! A started program, which ends together with all that it started.

use std::io;
use std::process::ExitStatus;
use std::time::Duration;

#[cfg(unix)]
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};

use super::confine::Excess;
use super::launch::{Launch, Leader};
use super::workplace::Stay;

const BUSY_TRIES: u32 = 100;
const BUSY_PAUSE: Duration = Duration::from_millis(5);

/// A program in a process group of its own. Dropping it ends the group.
pub struct Group {
    leader: Leader,
    status: Option<ExitStatus>,
    _stay: Option<Stay>,
}

impl Group {
    /// Starts it. The launch is dropped here, and with it our copies of the program's ends of the link.
    pub fn start(mut launch: Launch) -> io::Result<Self> {
        let mut tries = 0..BUSY_TRIES;
        loop {
            match launch.spawn() {
                // A file that we have just written is busy until a child that another thread is starting lets go of it.
                Err(error) if error.kind() == io::ErrorKind::ExecutableFileBusy && tries.next().is_some() => {
                    std::thread::sleep(BUSY_PAUSE);
                }
                started => return Ok(Self { leader: started?, status: None, _stay: launch.stay }),
            }
        }
    }

    /// The number of the program, and of its group.
    pub fn id(&self) -> u32 {
        match &self.leader {
            Leader::Free(child) => child.id(),
            Leader::Confined(confined) => confined.id(),
        }
    }

    #[cfg(unix)]
    fn pid(&self) -> io::Result<Pid> {
        Pid::from_raw(self.id() as i32).ok_or(io::ErrorKind::NotFound.into())
    }

    /// Whether it has ended. It is not reaped, so that no other group can take its number before [`Group::end`].
    #[cfg(unix)]
    pub fn has_exited(&mut self) -> io::Result<bool> {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        Ok(waitid(WaitId::Pid(self.pid()?), options)?.is_some())
    }

    /// Whether it has ended.
    #[cfg(not(unix))]
    pub fn has_exited(&mut self) -> io::Result<bool> {
        let Leader::Free(child) = &mut self.leader else { return Ok(true) };
        Ok(child.try_wait()?.is_some())
    }

    /// Whether it, or something that it started, is known to be using a processor.
    pub fn is_computing(&self) -> bool {
        super::procfs::group_is_computing(self.id())
    }

    /// Kills a confined one that takes too much. Nothing else does, so this must be called often.
    pub fn hold_to_limits(&mut self) {
        if let (Leader::Confined(confined), None) = (&mut self.leader, self.status) {
            confined.look();
        }
    }

    /// Kills what is left of it, and gives its exit status.
    pub fn end(&mut self) -> io::Result<ExitStatus> {
        if let Some(status) = self.status {
            return Ok(status);
        }
        // Both kills fail only where nothing is left to kill. A free program may have left its group.
        #[cfg(unix)]
        let _ = kill_process_group(self.pid()?, Signal::KILL);
        let status = match &mut self.leader {
            Leader::Free(child) => {
                let _ = child.kill();
                child.wait()
            }
            Leader::Confined(confined) => confined.wait(),
        };
        Ok(*self.status.insert(status?))
    }

    /// Ends it, and says whether it had been stopped for taking too much.
    pub fn excess(&mut self) -> io::Result<Option<Excess>> {
        self.end()?;
        Ok(if let Leader::Confined(confined) = &self.leader { confined.excess() } else { None })
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        let _ = self.end();
    }
}

/// The signal that killed a program, if one did.
#[cfg(unix)]
pub fn signal_name(status: ExitStatus) -> Option<String> {
    let signal = std::os::unix::process::ExitStatusExt::signal(&status)?;
    Some(signal_hook::low_level::signal_name(signal).map_or_else(|| format!("signal {signal}"), str::to_owned))
}

/// The signal that killed a program, if one did.
#[cfg(not(unix))]
pub fn signal_name(_status: ExitStatus) -> Option<String> {
    None
}
