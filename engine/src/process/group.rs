//! A started program, which ends together with all that it started.

use std::io;
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;

#[cfg(unix)]
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};

const BUSY_TRIES: u32 = 100;
const BUSY_PAUSE: Duration = Duration::from_millis(5);

/// A program in a process group of its own. Dropping it ends the group.
pub struct Group {
    child: Child,
    status: Option<ExitStatus>,
}

impl Group {
    /// Starts it. The command is dropped here, and with it our copies of the program's ends of the link.
    pub fn start(mut command: Command) -> io::Result<Self> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        // A file that we have just written is busy until a child that another thread is starting lets go of it.
        for _ in 0..BUSY_TRIES {
            match command.spawn() {
                Err(error) if error.kind() == io::ErrorKind::ExecutableFileBusy => std::thread::sleep(BUSY_PAUSE),
                started => return Ok(Self { child: started?, status: None }),
            }
        }
        Ok(Self { child: command.spawn()?, status: None })
    }

    /// Whether it has ended. It is not reaped, so that no other group can take its number before [`Group::end`].
    #[cfg(unix)]
    pub fn has_exited(&mut self) -> io::Result<bool> {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        Ok(waitid(WaitId::Pid(Pid::from_child(&self.child)), options)?.is_some())
    }

    /// Whether it has ended.
    #[cfg(not(unix))]
    pub fn has_exited(&mut self) -> io::Result<bool> {
        Ok(self.child.try_wait()?.is_some())
    }

    /// The number of the program, and of its group.
    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// Whether it, or something that it started, is known to be using a processor.
    pub fn is_computing(&self) -> bool {
        super::procfs::group_is_computing(self.child.id())
    }

    /// Kills what is left of it, and gives its exit status.
    pub fn end(&mut self) -> io::Result<ExitStatus> {
        if let Some(status) = self.status {
            return Ok(status);
        }
        // Both fail only where nothing is left to kill. The program may have left its group.
        #[cfg(unix)]
        let _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
        let _ = self.child.kill();
        Ok(*self.status.insert(self.child.wait()?))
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
