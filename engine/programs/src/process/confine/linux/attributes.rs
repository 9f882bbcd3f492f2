//! Changes a file's mode or times for a confined program, if the file is in its own folder.
//!
//! The program's own call never goes on, since it could name another file by then.

use std::ffi::OsStr;
use std::fs::{self, File, Permissions};
use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{FileExt, PermissionsExt};
use std::path::{Path, PathBuf};

use rustix::fs::{AtFlags, CWD, Mode, OFlags, Timespec, Timestamps, UTIME_NOW, open, utimensat};
use rustix::io::Errno;

/// Answers the call that waits on the listener. `room_of` gives the folder of a thread.
pub fn answer(listener: &OwnedFd, room_of: impl FnOnce(i32) -> Option<PathBuf>) {
    // SAFETY: the request is plain numbers, which the kernel wants zeroed, and each `ioctl` gets its own type.
    unsafe {
        let mut request: libc::seccomp_notif = std::mem::zeroed();
        // Either fails only if the caller has been killed.
        if libc::ioctl(listener.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_RECV, &raw mut request) == 0 {
            let caller = Caller(format!("/proc/{}", request.pid).into());
            let room = room_of(request.pid as i32).ok_or(Errno::PERM.into());
            let error = room.and_then(|room| caller.carry_out(&request.data, &room)).err();
            let error = error.map_or(0, |error| -error.raw_os_error().unwrap_or(libc::EPERM));
            let mut response = libc::seccomp_notif_resp { id: request.id, val: 0, error, flags: 0 };
            libc::ioctl(listener.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_SEND, &raw mut response);
        }
    }
}

/// A thread's folder under `/proc`.
struct Caller(PathBuf);

enum Change {
    Mode(u64),
    /// The address of the two times, or 0 for now.
    Times(u64),
}

impl Caller {
    fn carry_out(&self, call: &libc::seccomp_data, room: &Path) -> io::Result<()> {
        let [first, second, third, fourth, ..] = call.args;
        let (base, path, flags, change) = match libc::c_long::from(call.nr) {
            libc::SYS_fchmod => (first as i32, 0, 0, Change::Mode(second)),
            libc::SYS_fchmodat => (first as i32, second, 0, Change::Mode(third)),
            libc::SYS_fchmodat2 => (first as i32, second, fourth as i32, Change::Mode(third)),
            libc::SYS_utimensat => (first as i32, second, fourth as i32, Change::Times(third)),
            _chmod => (libc::AT_FDCWD, first, 0, Change::Mode(second)),
        };
        let follows = path == 0 || flags & libc::AT_SYMLINK_NOFOLLOW == 0;
        let how = OFlags::PATH | OFlags::CLOEXEC | if follows { OFlags::empty() } else { OFlags::NOFOLLOW };
        let file = open(self.path(base, path)?, how, Mode::empty())?;
        // This name stays with the file that was opened, whatever the program renames.
        let name = format!("/proc/self/fd/{}", file.as_raw_fd());
        if !fs::read_link(&name)?.starts_with(room) {
            return Err(Errno::PERM.into());
        }
        match change {
            // We must be able to measure and to copy it.
            Change::Mode(mode) => {
                let kept = if Path::new(&name).is_dir() { 0o500 } else { 0o400 };
                fs::set_permissions(&name, Permissions::from_mode(mode as u32 & 0o777 | kept))
            }
            Change::Times(address) => Ok(utimensat(CWD, name, &self.times(address)?, AtFlags::empty())?),
        }
    }

    /// What we must open for the path at this address, which starts from the caller's descriptor `base`.
    fn path(&self, base: i32, address: u64) -> io::Result<PathBuf> {
        let base = self.0.join(if base == libc::AT_FDCWD { "cwd".to_owned() } else { format!("fd/{base}") });
        let mut bytes = [0; libc::PATH_MAX as usize];
        if address != 0 {
            File::open(self.0.join("mem"))?.read_at(&mut bytes, address)?;
        }
        let length = bytes.iter().position(|&byte| byte == 0).ok_or(Errno::NAMETOOLONG)?;
        let path = Path::new(OsStr::from_bytes(&bytes[..length]));
        Ok(match path.strip_prefix("/proc/self") {
            Ok(own) => self.0.join(own),
            Err(_) if length == 0 => base,
            Err(_) => base.join(path),
        })
    }

    fn times(&self, address: u64) -> io::Result<Timestamps> {
        let mut words = [0, UTIME_NOW, 0, UTIME_NOW].map(i64::to_ne_bytes);
        if address != 0 {
            File::open(self.0.join("mem"))?.read_exact_at(words.as_flattened_mut(), address)?;
        }
        let time =
            |at: usize| Timespec { tv_sec: i64::from_ne_bytes(words[at]), tv_nsec: i64::from_ne_bytes(words[at + 1]) };
        Ok(Timestamps { last_access: time(0), last_modification: time(2) })
    }
}
