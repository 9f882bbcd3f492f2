//! A seccomp filter for what Landlock does not cover: a file's mode, owner and times, sockets, what processes
//! share without files, and changes to other processes.

use std::hash::{BuildHasher, RandomState};
use std::io;
use std::mem::offset_of;
use std::os::fd::{FromRawFd, OwnedFd};

#[allow(clippy::wildcard_imports, reason = "the tables name some fifty calls")]
use libc::*;

/// The `AUDIT_ARCH_` of our own kind of program. Another kind numbers its calls otherwise.
const ARCHITECTURE: u32 = if cfg!(target_arch = "x86_64") { 0xc000_003e } else { 0xc000_00b7 };
/// Calls from this number on are those of x32.
const FOREIGN_CALLS: u32 = 0x4000_0000;
/// `setxattrat`, `removexattrat` and `file_setattr`, which `libc` does not name.
const NEW_ATTRIBUTE_CALLS: [c_long; 3] = [463, 466, 469];

/// We do these for the program, inside its folder. A linker needs them.
const DELEGATED: &[c_long] = &[
    SYS_fchmod,
    SYS_fchmodat,
    SYS_fchmodat2,
    SYS_utimensat,
    #[cfg(target_arch = "x86_64")]
    SYS_chmod,
];
/// These seem to succeed. So all that a program starts stays in its group, to be measured and ended with it.
const IGNORED: &[c_long] = &[SYS_setsid, SYS_setpgid];
const FORBIDDEN: &[c_long] = &[
    SYS_socket,
    SYS_fchown,
    SYS_fchownat,
    SYS_setpriority,
    SYS_ioprio_set,
    SYS_inotify_add_watch,
    SYS_fanotify_mark,
    #[cfg(target_arch = "x86_64")]
    SYS_chown,
    #[cfg(target_arch = "x86_64")]
    SYS_lchown,
];
/// Programs do without these where a file system lacks them. `fallocate` could fill a disk between two looks at it.
const UNSUPPORTED: &[c_long] =
    &[SYS_fallocate, SYS_setxattr, SYS_lsetxattr, SYS_fsetxattr, SYS_removexattr, SYS_lremovexattr, SYS_fremovexattr];
/// And without these where a kernel does.
const ABSENT: &[c_long] = &[
    SYS_io_uring_setup,
    SYS_add_key,
    SYS_request_key,
    SYS_keyctl,
    SYS_mq_open,
    SYS_mq_unlink,
    SYS_msgget,
    SYS_msgsnd,
    SYS_msgrcv,
    SYS_msgctl,
    SYS_semget,
    SYS_semop,
    SYS_semtimedop,
    SYS_semctl,
    SYS_shmget,
    SYS_shmat,
    SYS_shmctl,
    #[cfg(target_arch = "x86_64")]
    SYS_utime,
    #[cfg(target_arch = "x86_64")]
    SYS_utimes,
    #[cfg(target_arch = "x86_64")]
    SYS_futimesat,
];
/// Their first argument is a process, and must be 0 for the caller's own.
const OWN_ONLY: &[c_long] =
    &[SYS_prlimit64, SYS_sched_setaffinity, SYS_sched_setattr, SYS_sched_setparam, SYS_sched_setscheduler];

fn step(code: u32, k: u32, [jt, jf]: [u8; 2]) -> sock_filter {
    sock_filter { code: code as u16, jt, jf, k }
}

/// The steps are taken if the loaded word is one of the values, and else skipped.
fn when(values: &[c_long], steps: &[sock_filter]) -> Vec<sock_filter> {
    let test = |(left, &value): (usize, &c_long)| {
        step(BPF_JMP | BPF_JEQ | BPF_K, value as u32, [left as u8, if left == 0 { steps.len() as u8 } else { 0 }])
    };
    (0..values.len()).rev().zip(values).map(test).chain(steps.iter().copied()).collect()
}

/// The filter that is in force on a thread, and on all that it starts.
pub struct Filter {
    /// The third argument with which `setpgid` works. It is gone with the exec.
    password: u64,
}

impl Filter {
    /// Also gives the listener on which the delegated calls arrive.
    pub fn install() -> io::Result<(Self, OwnedFd)> {
        let filter = Self { password: RandomState::new().hash_one(0) };
        let mut steps = filter.steps();
        let program = sock_fprog { len: steps.len() as u16, filter: steps.as_mut_ptr() };
        // Some kernels would otherwise slow the programs down, to guard them against speculation.
        let flags = SECCOMP_FILTER_FLAG_NEW_LISTENER | SECCOMP_FILTER_FLAG_SPEC_ALLOW;
        // SAFETY: the kernel only reads the program, and gives a descriptor that nothing else owns.
        unsafe {
            match syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &raw const program) {
                ..0 => Err(io::Error::last_os_error()),
                listener => Ok((filter, OwnedFd::from_raw_fd(listener as c_int))),
            }
        }
    }

    /// Makes this process the leader of a new group.
    pub fn lead_a_group(&self) -> io::Result<()> {
        // SAFETY: it takes only numbers.
        match unsafe { syscall(SYS_setpgid, 0, 0, self.password) } {
            0 => Ok(()),
            _ => Err(io::Error::last_os_error()),
        }
    }

    fn steps(&self) -> Vec<sock_filter> {
        let load = |offset: usize| step(BPF_LD | BPF_W | BPF_ABS, offset as u32, [0, 0]);
        let answer = |action: u32| vec![step(BPF_RET | BPF_K, action, [0, 0])];
        let fail = |error: c_int| answer(SECCOMP_RET_ERRNO | error as u32);
        // Each argument is two words, the lower first.
        let if_word = |at: usize, value: u64, steps: Vec<sock_filter>| {
            [vec![load(offset_of!(seccomp_data, args) + 4 * at)], when(&[value as c_long], &steps)].concat()
        };
        let with_password = if_word(4, self.password, if_word(5, self.password >> 32, answer(SECCOMP_RET_ALLOW)));
        [
            vec![load(offset_of!(seccomp_data, arch)), step(BPF_JMP | BPF_JEQ | BPF_K, ARCHITECTURE, [0, 2])],
            vec![load(offset_of!(seccomp_data, nr)), step(BPF_JMP | BPF_JGE | BPF_K, FOREIGN_CALLS, [0, 1])],
            answer(SECCOMP_RET_KILL_PROCESS),
            when(DELEGATED, &answer(SECCOMP_RET_USER_NOTIF)),
            when(IGNORED, &[with_password, fail(0)].concat()),
            when(FORBIDDEN, &fail(EPERM)),
            when(UNSUPPORTED, &fail(EOPNOTSUPP)),
            when(&[ABSENT, &NEW_ATTRIBUTE_CALLS].concat(), &fail(ENOSYS)),
            when(OWN_ONLY, &[if_word(0, 0, answer(SECCOMP_RET_ALLOW)), fail(EPERM)].concat()),
            answer(SECCOMP_RET_ALLOW),
        ]
        .concat()
    }
}
