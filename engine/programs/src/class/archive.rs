//! Reads zip files: a student's own, or a whole export of which each student has a share.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{BufReader, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, SystemTime};

use zip::{DateTime, ZipArchive};

use dicecup_rules::text::{folder_of, quoted};

use super::copy::{CopyError, Intake, write_file};
use crate::process::make_link;

/// Zip files from Windows have no modes, and a script must still run.
pub const EXECUTABLE: u32 = 0o700;
const LINK_BYTES: u64 = 4096;

/// An open zip file.
#[derive(Debug)]
pub struct Archive {
    name: String,
    zip: Mutex<ZipArchive<BufReader<File>>>,
}

/// A file or folder in it.
#[derive(Debug)]
pub struct Entry {
    index: usize,
    /// Its path, with `/` between the parts and after a folder. Nothing says that it stays in any folder.
    pub path: String,
}

impl Archive {
    /// Also gives its entries, without what macOS adds.
    pub fn open(path: &Path) -> Result<(Self, Vec<Entry>), CopyError> {
        let name = quoted(&path.file_name().unwrap_or_default().to_string_lossy());
        let broken = |error: &dyn Display| CopyError::BrokenZip(name.clone(), error.to_string());
        let file = File::open(path).map_err(|error| broken(&error))?;
        let zip = ZipArchive::new(BufReader::new(file)).map_err(|error| broken(&error))?;
        let mut entries = Vec::new();
        for (index, (raw, decoded)) in zip.file_names_raw().zip(zip.file_names()).enumerate() {
            // Many programs write UTF-8 without saying so, and some on Windows write backslashes.
            let path =
                str::from_utf8(raw).map(Into::into).or(decoded).map_err(|error| broken(&error))?.replace('\\', "/");
            let path = path.trim_start_matches("./").to_owned();
            if !path.is_empty() && !path.split('/').any(|part| part == "__MACOSX" || part.starts_with("._")) {
                entries.push(Entry { index, path });
            }
        }
        Ok((Self { name, zip: Mutex::new(zip) }, entries))
    }

    /// Writes entries into the folder `to`, which holds no link. One with an empty path becomes `to` itself.
    pub fn unpack(&self, entries: &[Entry], to: &Path, intake: &mut Intake) -> Result<(), CopyError> {
        let broken = |error: &dyn Display| CopyError::BrokenZip(self.name.clone(), error.to_string());
        let mut zip = self.zip.lock().unwrap_or_else(PoisonError::into_inner);
        for entry in entries {
            let stays = |part| matches!(part, Component::Normal(_) | Component::CurDir);
            if !Path::new(&entry.path).components().all(stays) || entry.path.get(1..3) == Some(":/") {
                return Err(CopyError::LeavesZip(entry.path.clone()));
            }
            let size = zip.by_index_data(entry.index).map_err(|error| broken(&error))?.size();
            intake.count(size, Path::new(&entry.path).iter().count())?;
        }
        let mut links = Vec::new();
        for entry in entries {
            let target: PathBuf = to.iter().chain(Path::new(&entry.path)).collect();
            let is_folder = entry.path.ends_with('/');
            let folder = if is_folder { &target } else { folder_of(&target) };
            // A long path makes folders that have no entries.
            folder.ancestors().take_while(|above| !above.exists()).try_for_each(|_| intake.count(0, 0))?;
            fs::create_dir_all(folder)?;
            if is_folder {
                continue;
            }
            let mut file = zip.by_index(entry.index).map_err(|error| broken(&error))?;
            let (size, time) = (file.size(), file.last_modified().map_or(SystemTime::UNIX_EPOCH, in_order));
            if file.is_symlink() {
                let mut way = String::new();
                file.take(LINK_BYTES).read_to_string(&mut way).map_err(|error| broken(&error))?;
                links.push((if way.is_empty() { "/".to_owned() } else { way }, target));
                continue;
            }
            write_file((&mut file).take(size), |error| broken(&error), &target, EXECUTABLE, time)?;
            // Reading to the end checks the sum.
            if file.read(&mut [0]).map_err(|error| broken(&error))? > 0 {
                return Err(broken(&"a file in it is larger than it says"));
            }
        }
        // Last, when every folder is there, so that nothing is written through one.
        Ok(links.iter().try_for_each(|(way, link)| make_link(Path::new(way), link))?)
    }
}

/// A time in 1970 or so that keeps the entries' order, which is all that `make` asks about. Their own have no zone.
fn in_order(time: DateTime) -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::from_millis(10 * (u64::from(time.datepart()) << 16 | u64::from(time.timepart())))
}
