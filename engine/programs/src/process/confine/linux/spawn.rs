//! Starts a program as `posix_spawn` does, with the steps that confine it before the exec.
//!
//! `Command` can add such steps only after a fork, whose copy of our memory costs half as much as a small program's
//! whole run. Here the child borrows our memory, while the thread that started it sleeps.

use std::ffi::{CString, OsStr, c_char, c_int, c_long, c_void};
use std::io;
use std::os::fd::{AsRawFd, OwnedFd, RawFd};
use std::os::unix::ffi::OsStrExt;
use std::process::Command;
use std::ptr;
use std::sync::Arc;

use landlock::RulesetCreated;
use rustix::process::{Pid, Resource, Rlimit, WaitOptions, chdir, getrlimit, setrlimit, waitpid};

use super::files;
use super::filter::Filter;
use crate::process::confine::limits::DISK_BYTES;

/// The child's stack, in words of 16 bytes. `execvpe` puts a path there, and may copy the list of arguments.
const STACK_WORDS: usize = 128 * 1024;
/// `_LINUX_CAPABILITY_VERSION_3`.
const CAPABILITY_VERSION: u32 = 0x2008_0522;
const LAST_ORDINARY_SIGNAL: c_int = 31;

/// A command in the form that the system calls take.
pub struct Plan {
    words: Vec<CString>,
    variables: Vec<CString>,
    folder: CString,
    /// Whoever has made the plan keeps these open until it has been carried out.
    streams: Vec<RawFd>,
    rules: Arc<RulesetCreated>,
}

impl Plan {
    pub fn new(command: &Command, streams: &[OwnedFd], rules: Arc<RulesetCreated>) -> io::Result<Self> {
        let text = |parts: &[&OsStr]| CString::new(parts.join(OsStr::new("=")).as_bytes());
        let words = [command.get_program()].into_iter().chain(command.get_args()).map(|word| text(&[word]));
        let variables = command.get_envs().filter_map(|(name, value)| Some(text(&[name, value?])));
        Ok(Self {
            words: words.collect::<Result<_, _>>()?,
            variables: variables.collect::<Result<_, _>>()?,
            folder: text(&[command.get_current_dir().map_or(OsStr::new("."), AsRef::as_ref)])?,
            streams: streams.iter().map(AsRawFd::as_raw_fd).collect(),
            rules,
        })
    }
}

/// A thread that has given up what its children must not have.
pub struct Spawner {
    filter: Filter,
    stack: Vec<u128>,
}

/// What the child is given, and where it leaves its error.
struct Errand<'a> {
    plan: &'a Plan,
    filter: &'a Filter,
    words: Vec<*const c_char>,
    variables: Vec<*const c_char>,
    error: Option<io::Error>,
}

impl Spawner {
    /// Also gives the listener of the filter.
    pub fn on_this_thread() -> io::Result<(Self, OwnedFd)> {
        let (mut header, none) = ([CAPABILITY_VERSION, 0], [0_u32; 6]);
        // A handler of ours must not run in a child.
        mask_signals(libc::sigfillset);
        // SAFETY: the arrays have the layouts of `capset`'s header and of its two sets.
        unsafe {
            // With no new privileges, no exec gives root its capabilities back.
            checked(libc::syscall(libc::SYS_prctl, libc::PR_SET_NO_NEW_PRIVS, 1_u64, 0_u64, 0_u64, 0_u64))?;
            checked(libc::syscall(libc::SYS_capset, header.as_mut_ptr(), none.as_ptr()))?;
        }
        let (filter, listener) = Filter::install()?;
        Ok((Self { filter, stack: Vec::with_capacity(STACK_WORDS) }, listener))
    }

    /// Returns once the program runs, as the leader of a process group.
    pub fn spawn(&mut self, plan: &Plan) -> io::Result<Pid> {
        extern "C" fn child(errand: *mut c_void) -> c_int {
            // SAFETY: it is the errand below, which nothing else touches while its thread sleeps.
            let errand = unsafe { &mut *errand.cast::<Errand>() };
            errand.error = errand.run().err();
            1
        }
        let list = |texts: &[CString]| texts.iter().map(|text| text.as_ptr()).chain([ptr::null()]).collect();
        let (words, variables) = (list(&plan.words), list(&plan.variables));
        let mut errand = Errand { plan, filter: &self.filter, words, variables, error: None };
        let (top, flags) = (self.stack.spare_capacity_mut().as_mut_ptr_range().end, libc::CLONE_VM | libc::CLONE_VFORK);
        // SAFETY: the stack and the errand outlive the child's use of them, which ends before this call returns. The
        // child takes no lock and allocates nothing.
        let id = unsafe { libc::clone(child, top.cast(), flags | libc::SIGCHLD, (&raw mut errand).cast()) };
        let id = Pid::from_raw(checked(id.into())? as i32).ok_or(io::ErrorKind::NotFound)?;
        errand.error.map_or(Ok(id), |error| {
            waitpid(Some(id), WaitOptions::empty())?;
            Err(error)
        })
    }
}

impl Errand<'_> {
    /// Returns only if a step fails.
    fn run(&self) -> io::Result<()> {
        self.filter.lead_a_group()?;
        chdir(&*self.plan.folder)?;
        // One past the limit, so that a look at the folder shows why the program has ended.
        for (resource, most) in [(Resource::Core, 0), (Resource::Fsize, DISK_BYTES as u64 + 1)] {
            let most = Some(getrlimit(resource).maximum.unwrap_or(most).min(most));
            setrlimit(resource, Rlimit { current: most, maximum: most })?;
        }
        // SAFETY: the child has descriptors and handlers of its own, and both lists end in a null pointer.
        unsafe {
            for (number, &stream) in (0..).zip(&self.plan.streams) {
                checked(libc::dup2(stream, number).into())?;
            }
            // dicecup may have been started with more files open.
            checked(libc::syscall(libc::SYS_close_range, 3, u32::MAX, libc::CLOSE_RANGE_CLOEXEC))?;
            files::restrict(&self.plan.rules)?;
            for signal in 1..=LAST_ORDINARY_SIGNAL {
                libc::signal(signal, libc::SIG_DFL);
            }
            mask_signals(libc::sigemptyset);
            checked(libc::execvpe(self.words[0], self.words.as_ptr(), self.variables.as_ptr()).into()).map(drop)
        }
    }
}

fn mask_signals(fill: unsafe extern "C" fn(*mut libc::sigset_t) -> c_int) {
    // SAFETY: all zeros are a valid set, and neither call can fail with one.
    unsafe {
        let mut set = std::mem::zeroed();
        fill(&raw mut set);
        libc::pthread_sigmask(libc::SIG_SETMASK, &raw const set, ptr::null_mut());
    }
}

/// The result of a raw system call.
fn checked(result: c_long) -> io::Result<c_long> {
    if result < 0 { Err(io::Error::last_os_error()) } else { Ok(result) }
}
