//! The program's side of solving: the progress bar, and the cache of long solutions.

use std::fs::{self, DirEntry};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use sha2::{Digest, Sha256};

use dicecup_rules::solve::{SolutionCache, Task};
use dicecup_rules::text::joined;

use super::output;

/// A solve that is over sooner shows no progress bar.
const PATIENCE: Duration = Duration::from_millis(400);
const PROGRESS_STEPS: u64 = 1000;
/// Past this, the oldest entries are deleted.
const CACHE_BYTES: u64 = 1 << 30;

#[derive(clap::Args, Debug, Clone, Copy)]
pub struct CacheOption {
    /// Neither read nor write the cache of solved and learned games
    #[arg(long, global = true, help_heading = "Options of every command", display_order = 903)]
    no_cache: bool,
}

/// A bar on stderr, if that is a terminal and the work takes a while. It is cleared when dropped.
pub fn progress_bar(task: Task) -> impl Fn(f64) + Sync {
    let title = if task == Task::Solving { "Solving" } else { "Learning the game" };
    let style = ProgressStyle::with_template(&format!("{title} {{wide_bar}} {{percent:>3}}%, {{elapsed}} so far"));
    let bar = ProgressBar::new(PROGRESS_STEPS).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    let (bar, started) = (bar.with_finish(ProgressFinish::AndClear), Instant::now());
    move |done: f64| {
        if started.elapsed() > PATIENCE {
            bar.set_position(bar.position().max((done * PROGRESS_STEPS as f64) as u64));
        }
    }
}

impl CacheOption {
    /// An entry's file. It holds the checksum of its name and its solution, and then that solution.
    fn path(self, key: &str) -> Option<PathBuf> {
        let folder = dirs::cache_dir().filter(|_| !self.no_cache)?.join("dicecup/solutions");
        // Builds of one version may differ, so the program's own file stands for the release.
        let program = std::env::current_exe().and_then(fs::metadata).ok()?;
        let release = (env!("CARGO_PKG_VERSION"), program.len(), program.modified().ok());
        let hash = Sha256::digest(format!("{release:?}\n{key}"));
        Some(folder.join(joined(hash.iter().map(|byte| format!("{byte:02x}")), "")))
    }
}

fn checksum(path: &Path, bytes: &[u8]) -> [u8; 32] {
    Sha256::new()
        .chain_update(path.file_name().unwrap_or_default().as_encoded_bytes())
        .chain_update(bytes)
        .finalize()
        .into()
}

fn write_entry(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    make_room(folder, bytes.len() as u64)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(&checksum(path, bytes))?;
    file.write_all(bytes)?;
    file.persist(path)?;
    Ok(())
}

fn make_room(folder: &Path, mut taken: u64) -> io::Result<()> {
    let dated = |entry: DirEntry| {
        let metadata = entry.metadata().ok()?;
        Some((metadata.modified().ok()?, metadata.len(), entry.path()))
    };
    let mut entries: Vec<_> = fs::read_dir(folder)?.flatten().filter_map(dated).collect();
    entries.sort_unstable();
    for (_, bytes, path) in entries.into_iter().rev() {
        taken += bytes;
        if taken > CACHE_BYTES {
            // Another run may have been quicker.
            let _ = fs::remove_file(path);
        }
    }
    Ok(())
}

impl SolutionCache for CacheOption {
    fn load(&self, key: &str) -> Option<Vec<u8>> {
        let path = self.path(key)?;
        let entry = fs::read(&path).ok()?;
        let (sum, bytes) = entry.split_first_chunk()?;
        (*sum == checksum(&path, bytes)).then(|| bytes.to_vec())
    }

    fn save(&self, key: &str, bytes: &[u8]) {
        if let Some(path) = self.path(key)
            && let Err(error) = write_entry(&path, bytes)
        {
            let folder = path.parent().unwrap_or(&path).display();
            output::warning(format_args!("cannot keep the result in {folder}: {error}; `--no-cache` skips that"));
        }
    }

    fn watch(&self, task: Task) -> Box<dyn Fn(f64) + Sync> {
        Box::new(progress_bar(task))
    }
}
