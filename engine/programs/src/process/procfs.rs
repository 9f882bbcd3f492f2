//! What Linux tells about processes. Other systems have no such files, and so nothing is found there.

use std::fs;
use std::path::{Path, PathBuf};

/// A process or a thread.
struct Task {
    folder: PathBuf,
    id: u32,
    is_running: bool,
    /// Whether it has ended, and only waits for its parent to notice.
    is_dead: bool,
    parent: u32,
    group: u32,
}

impl Task {
    fn read(folder: PathBuf) -> Option<Self> {
        let id = folder.file_name()?.to_str()?.parse().ok()?;
        let stat = fs::read(folder.join("stat")).ok()?;
        // The fields follow the program's name, which is in brackets and may hold anything.
        let mut fields = str::from_utf8(stat.rsplit(|&byte| byte == b')').next()?).ok()?.split_whitespace();
        let state = fields.next()?;
        let (is_running, is_dead) = (state == "R", state == "Z");
        Some(Self {
            folder,
            id,
            is_running,
            is_dead,
            parent: fields.next()?.parse().ok()?,
            group: fields.next()?.parse().ok()?,
        })
    }
}

fn tasks_in(folder: &Path) -> impl Iterator<Item = Task> + use<> {
    fs::read_dir(folder).into_iter().flatten().filter_map(|entry| Task::read(entry.ok()?.path()))
}

fn processes() -> impl Iterator<Item = Task> {
    tasks_in(Path::new("/proc"))
}

fn own_children() -> impl Iterator<Item = Task> {
    processes().filter(|process| process.parent == std::process::id())
}

/// Whether any thread in a process group is on a processor or waiting for one.
pub fn group_is_computing(group: u32) -> bool {
    let members = processes().filter(|process| process.group == group);
    members.flat_map(|process| tasks_in(&process.folder.join("task"))).any(|thread| thread.is_running)
}

/// Processes that have left their program's group, as daemons do. Dropping this ends them.
pub struct Strays {
    /// Children that dicecup was started with, such as the `tee` of a shell's `> >(tee log)`.
    #[cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "only Linux hands strays over"))]
    spared: Vec<u32>,
}

impl Strays {
    /// From now on, a descendant whose parent dies becomes a child of this process.
    pub fn adopt() -> Self {
        #[cfg(target_os = "linux")]
        let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
        Self { spared: own_children().map(|child| child.id).collect() }
    }

    /// Ends those that work in this folder, where no program of ours may be running any more. It also clears away
    /// the dead members of programs' groups, which would use up the system's process numbers in a long run.
    pub fn end_in(&self, folder: &Path) {
        let is_inside =
            |task: &Task| fs::read_link(task.folder.join("cwd")).is_ok_and(|place| place.starts_with(folder));
        self.end_where(|task| task.is_dead && task.id != task.group || is_inside(task));
    }

    #[cfg(not(target_os = "linux"))]
    fn end_where(&self, _is_due: impl Fn(&Task) -> bool) {}

    #[cfg(target_os = "linux")]
    fn end_where(&self, is_due: impl Fn(&Task) -> bool) {
        use rustix::process::{Pid, Signal, WaitOptions, kill_process, waitpid};

        // Each death hands us the next generation.
        loop {
            let strays = own_children().filter(|child| !self.spared.contains(&child.id) && is_due(child));
            let strays = strays.filter_map(|stray| Pid::from_raw(stray.id as i32));
            let killed: Vec<Pid> = strays.filter(|&stray| kill_process(stray, Signal::KILL).is_ok()).collect();
            if killed.is_empty() {
                return;
            }
            for stray in killed {
                let _ = waitpid(Some(stray), WaitOptions::empty());
            }
        }
    }
}

impl Drop for Strays {
    fn drop(&mut self) {
        self.end_where(|_| true);
    }
}
