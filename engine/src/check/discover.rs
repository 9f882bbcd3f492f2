//! Finds the transcripts under the paths that a user gave.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::{Problem, Verdict};
use crate::transcript::snapshot;

/// The result of a search, each list in a fixed order.
#[derive(Debug, Default)]
pub struct Found {
    /// The transcripts, each once.
    pub transcripts: Vec<PathBuf>,
    /// Snapshots in the searched folders that have no transcript.
    pub orphans: Vec<PathBuf>,
    /// What could not be searched or told apart.
    pub errors: Vec<Verdict>,
}

fn has_extension(path: &Path, wanted: &[&str]) -> bool {
    path.extension().is_some_and(|extension| wanted.iter().any(|wanted| extension.eq_ignore_ascii_case(wanted)))
}

/// Hidden files are editors' backups and the like, and hidden folders hold other tools' YAML.
fn is_visible(entry: &DirEntry) -> bool {
    entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
}

/// Searches folders at any depth for `.yaml` and `.yml` files. A file that is named is always taken.
pub fn discover(paths: &[PathBuf]) -> Found {
    let mut found = Found::default();
    let mut seen: HashSet<PathBuf> = HashSet::new();
    let mut claimed: HashSet<PathBuf> = HashSet::new();
    for root in paths {
        let real_root = root.canonicalize().unwrap_or_else(|_| root.clone());
        let mut snapshots = Vec::new();
        let walk = WalkDir::new(root).follow_links(true).sort_by(|a, b| a.path().as_os_str().cmp(b.path().as_os_str()));
        for entry in walk.into_iter().filter_entry(is_visible) {
            let entry = match entry {
                Ok(entry) if entry.file_type().is_dir() => continue,
                Ok(entry) => entry,
                Err(error) => {
                    let reason = error
                        .io_error()
                        .map_or_else(|| "it is a link to a folder above it".to_owned(), ToString::to_string);
                    found.refuse(error.path().unwrap_or(root), format!("cannot read it: {reason}"));
                    continue;
                }
            };
            // The same file may be reached by two of the paths, under two spellings.
            let real: PathBuf =
                real_root.iter().chain(entry.path().strip_prefix(root).unwrap_or(entry.path())).collect();
            let is_transcript = entry.depth() == 0 || has_extension(entry.path(), &["yaml", "yml"]);
            if !seen.insert(real.clone()) {
                continue;
            }
            if is_transcript && !claimed.insert(snapshot::path_for(&real)) {
                found.refuse(
                    entry.path(),
                    "another transcript here has this name, and they would share a snapshot; rename one".to_owned(),
                );
            } else if is_transcript {
                found.transcripts.push(entry.into_path());
            } else if has_extension(entry.path(), &[snapshot::EXTENSION]) {
                snapshots.push((real, entry.into_path()));
            }
        }
        found.orphans.extend(snapshots.into_iter().filter(|(real, _)| !claimed.contains(real)).map(|(_, path)| path));
    }
    found
}

impl Found {
    fn refuse(&mut self, path: &Path, message: String) {
        self.errors.push(Verdict::reach(path, |_| Err(Problem::new(None, message))));
    }
}
