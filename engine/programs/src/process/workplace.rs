//! The folders in which one submission is built and run. Each run starts from the files as the build left them.

use std::fs::{self, File, Metadata};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use walkdir::WalkDir;

use super::confine::{Confinement, Guard, Stage};

/// A room is a folder with these two in it. A confined program may write inside them, and cannot replace them.
const FILES: &str = "files";
const TEMPORARY: &str = "tmp";

/// One submission's rooms: the build's, and one for each run that is under way. Dropping it deletes them.
#[derive(Debug)]
pub struct Workplace {
    root: PathBuf,
    confinement: Option<Arc<Confinement>>,
    rooms_made: AtomicUsize,
    /// Rooms that a run has left as it found them, each with its fingerprint. Most runs do, and so need no copy.
    spare: Mutex<Vec<(PathBuf, u64)>>,
}

/// A command's use of a room, until this is dropped.
pub struct Stay {
    workplace: Arc<Workplace>,
    room: PathBuf,
    /// The room's fingerprint before a run. The build's room has none.
    fresh: Option<u64>,
}

impl Workplace {
    /// Makes one inside `scratch`, a path without links. Its files are an empty folder.
    pub fn new(scratch: &Path, confinement: Option<Arc<Confinement>>) -> io::Result<Arc<Self>> {
        let root = tempfile::Builder::new().prefix("").tempdir_in(scratch)?.keep();
        let workplace = Self { root, confinement, rooms_made: 0.into(), spare: Mutex::default() };
        workplace.make_room()?;
        Ok(Arc::new(workplace))
    }

    /// The folder that holds all the rooms.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The files that the build works on.
    pub fn files(&self) -> PathBuf {
        self.room(0).join(FILES)
    }

    /// Compilers and stack traces name a room, which the program's author has never seen.
    pub fn without_rooms(&self, text: &str) -> String {
        let mut parts = text.split(self.root.to_str().unwrap_or("\0"));
        let first = parts.next().unwrap_or_default().to_owned();
        parts.fold(first, |text, part| {
            let rest = part.trim_start_matches(|c: char| std::path::is_separator(c) || c.is_ascii_digit());
            let in_files = rest.strip_prefix(FILES);
            text + in_files.map_or(rest, |rest| rest.strip_prefix(std::path::is_separator).unwrap_or(rest))
        })
    }

    /// All names are as long, so that a path which fits in one room fits in each.
    fn room(&self, number: usize) -> PathBuf {
        self.root.join(format!("{number:07}"))
    }

    fn make_room(&self) -> io::Result<PathBuf> {
        let room = self.room(self.rooms_made.fetch_add(1, Relaxed));
        [room.clone(), room.join(FILES), room.join(TEMPORARY)].iter().try_for_each(fs::create_dir)?;
        Ok(room)
    }

    /// Has a command start in a room, and confined to it if the workplace is.
    pub(super) fn admit(self: &Arc<Self>, command: &mut Command, stage: Stage) -> io::Result<(Stay, Option<Guard>)> {
        let (room, fresh) = match stage {
            Stage::Build => (self.room(0), None),
            Stage::Run => self.fresh_room().map(|(room, fresh)| (room, Some(fresh)))?,
        };
        let confine =
            |to: &Confinement| to.apply(command, stage, [&room.join(FILES), &room.join(TEMPORARY), &self.files()]);
        let guard = self.confinement.as_deref().map(confine).transpose()?;
        command.current_dir(room.join(FILES)).env("PWD", room.join(FILES));
        Ok((Stay { workplace: Arc::clone(self), room, fresh }, guard))
    }

    fn fresh_room(&self) -> io::Result<(PathBuf, u64)> {
        if let Some(spare) = self.spare.lock().unwrap_or_else(PoisonError::into_inner).pop() {
            return Ok(spare);
        }
        let room = self.make_room()?;
        copy_built(&self.files(), &room.join(FILES))?;
        fingerprint(&room).map(|fresh| (room, fresh))
    }
}

impl Drop for Workplace {
    fn drop(&mut self) {
        remove(&self.root);
    }
}

impl Drop for Stay {
    fn drop(&mut self) {
        match self.fresh {
            Some(fresh) if fingerprint(&self.room).is_ok_and(|now| now == fresh) => {
                self.workplace.spare.lock().unwrap_or_else(PoisonError::into_inner).push((self.room.clone(), fresh));
            }
            Some(_) => remove(&self.room),
            None => {}
        }
    }
}

/// Changes with anything that is written. The clock is coarse, but a copy keeps the older time of its original.
fn fingerprint(room: &Path) -> io::Result<u64> {
    let mut hasher = DefaultHasher::new();
    for entry in WalkDir::new(room) {
        let entry = entry?;
        let metadata = entry.metadata()?;
        (entry.path(), metadata.file_type(), metadata.len(), metadata.modified()?).hash(&mut hasher);
        #[cfg(unix)]
        {
            use std::os::unix::fs::MetadataExt;
            (metadata.mode(), metadata.ctime(), metadata.ctime_nsec()).hash(&mut hasher);
        }
    }
    Ok(hasher.finish())
}

/// Follows no link, since the build may have made one to anything.
fn copy_built(from: &Path, to: &Path) -> io::Result<()> {
    for entry in WalkDir::new(from).follow_root_links(false).min_depth(1) {
        let entry = entry?;
        let moved = |path: &Path| path.strip_prefix(from).map_or_else(|_| path.to_owned(), |inside| to.join(inside));
        let (path, kind, target) = (entry.path(), entry.file_type(), moved(entry.path()));
        if kind.is_dir() {
            fs::create_dir(target)?;
        } else if kind.is_symlink() {
            make_link(&moved(&fs::read_link(path)?), &target)?;
        } else if kind.is_file() {
            match File::open(path) {
                Ok(mut file) => copy_file(&mut file, &entry.metadata()?, &target)?,
                // The program could not have read it either.
                Err(error) if error.kind() == io::ErrorKind::PermissionDenied => {}
                Err(error) => return Err(error),
            }
        }
    }
    Ok(())
}

fn copy_file(file: &mut File, metadata: &Metadata, target: &Path) -> io::Result<()> {
    let mut copy = File::create_new(target)?;
    io::copy(file, &mut copy)?;
    copy.set_permissions(metadata.permissions())?;
    copy.set_modified(metadata.modified()?)
}

/// Makes a symbolic link, on a system where any user may.
pub fn make_link(leads_to: &Path, link: &Path) -> io::Result<()> {
    #[cfg(unix)]
    return std::os::unix::fs::symlink(leads_to, link);
    #[cfg(not(unix))]
    return fs::copy(link.with_file_name(leads_to), link).map(drop).or(Ok(()));
}

/// Deletes a folder. A program may have closed some inside it, as Go does with its cache, or nested them deeper than
/// we can have files open. So each is opened up and moved to the top first.
fn remove(top: &Path) {
    let (mut folders, mut moved) = (vec![top.to_owned()], 0_u64);
    while let Some(folder) = folders.pop() {
        for entry in folder.read_dir().into_iter().flatten().flatten().collect::<Vec<_>>() {
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                #[cfg(unix)]
                let _ = fs::set_permissions(entry.path(), std::os::unix::fs::PermissionsExt::from_mode(0o700));
                moved += 1;
                let place = top.join(format!("gone-{moved}"));
                folders.extend(fs::rename(entry.path(), &place).map(|()| place));
            }
        }
    }
    let _ = fs::remove_dir_all(top);
}
