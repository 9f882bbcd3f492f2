//! Finds the transcripts under the paths that a user gave.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use dicecup_rules::text::folder_of;

use super::{Problem, Verdict};
use crate::transcript::{label_of, snapshot};

/// The result of a search, each list in a fixed order.
#[derive(Debug, Default)]
pub struct Found {
    /// The transcripts, each once.
    pub transcripts: Vec<PathBuf>,
    /// Snapshots in the searched folders that have no transcript.
    pub orphans: Vec<PathBuf>,
    /// The folders that were named and hold no transcript.
    pub empty: Vec<PathBuf>,
    /// What could not be searched or told apart.
    pub errors: Vec<Verdict>,
    /// Each of the transcripts whose snapshot is also another's, and that other.
    rivals: BTreeMap<PathBuf, PathBuf>,
}

fn has_extension(path: &Path, wanted: &[&str]) -> bool {
    path.extension().is_some_and(|extension| wanted.iter().any(|wanted| extension.eq_ignore_ascii_case(wanted)))
}

/// Hidden files are editors' backups and the like, and hidden folders hold other tools' YAML.
fn is_visible(entry: &DirEntry) -> bool {
    entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
}

fn is_transcript_name(path: &Path) -> bool {
    has_extension(path, &["yaml", "yml"])
}

/// Searches folders at any depth for `.yaml` and `.yml` files. A file that is named is always taken.
pub fn discover(paths: &[PathBuf]) -> Found {
    let mut found = Found::default();
    let mut seen: HashSet<PathBuf> = HashSet::new();
    // Each snapshot, and the transcript that it belongs to.
    let mut claimed: HashMap<PathBuf, PathBuf> = HashMap::new();
    let mut neighbours = Neighbours::default();
    for root in paths {
        let real_root = root.canonicalize().unwrap_or_else(|_| root.clone());
        let (mut snapshots, mut holds_one) = (Vec::new(), !root.is_dir());
        let walk = WalkDir::new(root).follow_links(true).sort_by(|a, b| a.path().as_os_str().cmp(b.path().as_os_str()));
        for entry in walk.into_iter().filter_entry(is_visible) {
            let entry = match entry {
                Ok(entry) if entry.file_type().is_dir() => continue,
                // Reading a pipe or a device may never end.
                Ok(entry) if entry.depth() > 0 && !entry.file_type().is_file() => continue,
                Ok(entry) => entry,
                Err(error) => {
                    let reason = error
                        .io_error()
                        .map_or_else(|| "it is a link to a folder above it".to_owned(), ToString::to_string);
                    found.refuse(error.path().unwrap_or(root), format!("cannot read it: {reason}"));
                    continue;
                }
            };
            holds_one |= is_transcript_name(entry.path());
            // The same file may be reached by two of the paths, under two spellings.
            let real: PathBuf =
                real_root.iter().chain(entry.path().strip_prefix(root).unwrap_or(entry.path())).collect();
            if !seen.insert(real.clone()) {
                continue;
            }
            let is_named = entry.depth() == 0;
            let path = entry.into_path();
            if !is_named && !is_transcript_name(&path) {
                snapshots.extend(has_extension(&path, &[snapshot::EXTENSION]).then_some((real, path)));
                continue;
            }
            let owner = claimed.entry(snapshot::path_for(&real)).or_insert_with(|| path.clone());
            if *owner == path {
                let is_snapshot = has_extension(&path, &[snapshot::EXTENSION]);
                if let Some(rival) = (is_named && !is_snapshot).then(|| neighbours.rival_of(&path)).flatten() {
                    found.rivals.insert(path.clone(), rival);
                }
                found.transcripts.push(path);
            } else {
                found.refuse(&path, sharing(&path, owner));
                found.rivals.insert(owner.clone(), path);
            }
        }
        found.empty.extend((!holds_one).then(|| root.clone()));
        let orphans = snapshots.into_iter().filter(|(real, _)| !claimed.contains_key(real));
        found.orphans.extend(orphans.map(|(_, path)| path));
    }
    found
}

fn sharing(one: &Path, other: &Path) -> String {
    let [one, other, shared] = [one, other, &snapshot::path_for(one)].map(label_of);
    format!("{one} and {other} would share a snapshot, {shared}; rename one")
}

/// The transcripts beside those that were named, by their snapshots. Each folder is listed once.
#[derive(Default)]
struct Neighbours {
    listed: HashSet<PathBuf>,
    by_snapshot: HashMap<PathBuf, Vec<PathBuf>>,
}

impl Neighbours {
    fn rival_of(&mut self, path: &Path) -> Option<PathBuf> {
        if self.listed.insert(path.with_file_name("")) {
            let entries = folder_of(path).read_dir().into_iter().flatten().flatten();
            for other in entries.map(|entry| path.with_file_name(entry.file_name())).filter(|it| is_transcript_name(it))
            {
                self.by_snapshot.entry(snapshot::path_for(&other)).or_default().push(other);
            }
        }
        let is_rival = |other: &&PathBuf| {
            *other != path && other.is_file() && other.canonicalize().ok() != path.canonicalize().ok()
        };
        self.by_snapshot.get(&snapshot::path_for(path))?.iter().filter(is_rival).min().cloned()
    }
}

impl Found {
    /// Makes an error of each transcript whose snapshot is also another's, so that neither overwrites it.
    pub fn refuse_shared_snapshots(&mut self) {
        let rivals = std::mem::take(&mut self.rivals);
        self.transcripts.retain(|path| !rivals.contains_key(path));
        for (path, rival) in &rivals {
            self.refuse(path, sharing(path, rival));
        }
    }

    /// A warning for each transcript whose snapshot is also that of one which no error names.
    pub fn shared_snapshots(&self) -> impl Iterator<Item = String> {
        let refused: HashSet<&PathBuf> = self.errors.iter().map(|error| &error.path).collect();
        self.rivals.iter().filter(move |(_, rival)| !refused.contains(rival)).map(|(path, rival)| sharing(path, rival))
    }

    fn refuse(&mut self, path: &Path, message: String) {
        self.errors.push(Verdict::reach(path, |_| Err(Problem::new(None, message))));
    }
}
