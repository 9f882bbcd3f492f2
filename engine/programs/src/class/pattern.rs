//! Finds the files and folders that a pattern names.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use glob::Pattern;

use dicecup_rules::text::quoted;
use dicecup_transcripts::check::diff::decoded;
use dicecup_transcripts::transcript::label_of;

use super::named::is_litter;

/// One of them.
#[derive(Default)]
pub struct Match {
    /// The parts of its path that the wildcards stand for. It may hold any character.
    pub name: String,
    /// Where it is, or should be.
    pub path: PathBuf,
    /// That path up to the last wildcard. All below is the student's own doing.
    pub own: PathBuf,
}

/// Walks the pattern a part at a time. `glob`'s own walk fails on a name that is not UTF-8, as old zip files hold.
///
/// The parts after the last wildcard need not exist, so that a student who lacks them still gets a row.
pub fn matches(pattern: &Path) -> Result<Vec<Match>, String> {
    let mut found = vec![Match::default()];
    for part in pattern {
        let text = part.to_string_lossy();
        if !text.contains(['*', '?', '[']) || matches!(&found[..], [only] if only.path.join(part).exists()) {
            found.retain(|parent| !parent.path.is_file());
            for parent in &mut found {
                parent.path.push(part);
            }
            continue;
        }
        let wildcard = Pattern::new(&text)
            .map_err(|error| format!("`--each` {} is no pattern: {}", quoted(&pattern.to_string_lossy()), error.msg))?;
        let mut children = Vec::new();
        for parent in &found {
            children.extend(children_of(parent, &wildcard)?);
        }
        found = children;
    }
    for unnamed in found.iter_mut().filter(|found| found.name.is_empty()) {
        let real = unnamed.path.canonicalize().unwrap_or_default();
        unnamed.name = text_of(unnamed.path.file_name().or(real.file_name()).unwrap_or(unnamed.path.as_os_str()));
        unnamed.own.clone_from(&unnamed.path);
    }
    Ok(found)
}

fn children_of(parent: &Match, wildcard: &Pattern) -> Result<Vec<Match>, String> {
    let listed = Path::new(".").join(&parent.path);
    if !listed.is_dir() {
        return Ok(Vec::new());
    }
    let entries = listed.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.file_name())).collect());
    let mut names: Vec<OsString> =
        entries.map_err(|error| format!("{}: cannot read it: {error}", label_of(&parent.path)))?;
    let is_wanted = |name: &str| wildcard.matches(name) && (!is_litter(name) || wildcard.as_str().starts_with('.'));
    names.retain(|name| is_wanted(&name.to_string_lossy()));
    names.sort();
    let separator = if parent.name.is_empty() { "" } else { "/" };
    let child = |name| Match {
        name: format!("{}{separator}{}", parent.name, text_of(name)),
        path: parent.path.join(name),
        own: parent.path.join(name),
    };
    Ok(names.iter().map(|name| child(name.as_os_str())).collect())
}

/// Two names that are not UTF-8 stay two.
pub fn text_of(name: &OsStr) -> String {
    decoded(name.as_encoded_bytes())
}
