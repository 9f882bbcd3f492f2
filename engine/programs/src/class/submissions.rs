//! Finds the students in what `--each` names, whether folders, zip files or an export, and gives each a name.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexMap;

use dicecup_rules::text::{folder_of, quoted};
use dicecup_transcripts::transcript::label_of;

use super::archive::{Archive, Entry};
use super::copy::CopyError;
use super::export::Label;
use super::named::{is_archive, is_document, is_litter, is_zip};
use super::pattern::{Match, matches, text_of};

/// How deep in a zip file an export is looked for.
const LONE_FOLDERS: usize = 4;
/// No student has one of these names.
const PROGRAM_FOLDERS: &str = "src source include lib bin build out test tests doc docs";

/// What one student handed in.
#[derive(Debug)]
pub struct Submission {
    /// The student's name in an export, or else what the pattern's wildcards stand for. It may hold any character.
    pub name: String,
    /// The student's id in an export.
    pub id: Option<String>,
    /// Where its first part is, or should be. That may be inside a zip file.
    pub path: PathBuf,
    pub(super) parts: Vec<Part>,
    places: Vec<PathBuf>,
}

/// A file or folder of a submission.
#[derive(Debug)]
pub struct Part {
    pub source: Source,
    /// Its name in the copy, unless it is a folder.
    pub file: Option<String>,
    /// Its [number](Label::number) on Canvas.
    pub number: Option<u64>,
}

#[derive(Debug)]
pub enum Source {
    Disk(PathBuf),
    /// Entries of an export, with their paths from this part on.
    Zipped(Arc<Archive>, Vec<Entry>),
    Refused(CopyError),
}

impl Submission {
    /// The files and folders that hold it, which no other submission may read.
    pub fn places(&self) -> &[PathBuf] {
        &self.places
    }
}

/// A file or folder that a pattern names, or that is at the top of an export.
struct Item {
    /// What comes before its name in a report.
    prefix: String,
    name: String,
    label: Option<Label>,
    is_file: bool,
    path: PathBuf,
    /// The folder or zip file in which it was found. Only neighbours can be one student's.
    home: PathBuf,
    source: Source,
}

impl Item {
    fn on_disk(found: Match) -> Self {
        let (prefix, name) = found.name.split_at(found.name.rfind('/').map_or(0, |at| at + 1));
        let ends = [&found.path, &found.own].map(|path| path.canonicalize().ok());
        let source = match ends {
            [Some(end), Some(own)] if !end.starts_with(&own) => {
                Source::Refused(CopyError::LeavesFolder(label_of(&found.path)))
            }
            _ => Source::Disk(found.path.clone()),
        };
        Self {
            prefix: prefix.to_owned(),
            name: name.to_owned(),
            label: Label::read(name, found.own.is_file()),
            is_file: found.path.is_file(),
            home: folder_of(&found.own).to_owned(),
            path: found.path,
            source,
        }
    }

    fn file_name(&self) -> String {
        text_of(self.path.file_name().unwrap_or_default())
    }

    fn is_work(&self) -> bool {
        self.label.is_some() || !self.is_file || is_archive(&self.file_name())
    }

    /// The items inside it, if it is a whole export. Where it has neighbours, it is more likely one student's.
    fn as_export(&self, is_alone: bool, warnings: &mut Vec<String>) -> Result<Option<Vec<Self>>, String> {
        let Source::Disk(path) = &self.source else { return Ok(None) };
        let (mut items, strays) = match (&self.label, self.is_file) {
            (None, false) if is_alone && path.is_dir() => (in_folder(path)?, Vec::new()),
            (None, true) if is_zip(&self.file_name()) => match Archive::open(path) {
                Ok((archive, entries)) => in_zip(path, archive, entries),
                Err(error) if is_alone => return Err(format!("`--each` {error}")),
                Err(_) => return Ok(None),
            },
            _ => return Ok(None),
        };
        if !is_export(&items, is_alone, self.is_file) {
            return Ok(None);
        }
        let stray = |entry: &String| {
            format!("{}: {} leaves the zip file's folder, and is not unpacked", label_of(path), quoted(entry))
        };
        warnings.extend(strays.iter().map(stray));
        if !is_alone {
            let prefix = format!("{}{}/", self.prefix, without_archive_ending(&self.name));
            for item in &mut items {
                item.prefix.clone_from(&prefix);
            }
        }
        Ok(Some(items))
    }
}

/// Whether these are a class's work, and not the files of one program.
fn is_export(items: &[Item], is_alone: bool, is_zip: bool) -> bool {
    let (work, loose): (Vec<&Item>, Vec<&Item>) = items.iter().partition(|item| item.is_work());
    let labelled = work.iter().filter(|item| item.label.is_some()).count();
    let is_of_program = |item: &&Item| PROGRAM_FOLDERS.split(' ').any(|name| item.name.eq_ignore_ascii_case(name));
    loose.iter().all(|item| is_document(&item.name))
        && !work.iter().any(is_of_program)
        && if is_alone {
            2 * labelled > work.len() || is_zip && work.len() > 1
        } else {
            labelled > 0 && labelled == work.len()
        }
}

fn in_folder(folder: &Path) -> Result<Vec<Item>, String> {
    Ok(matches(&folder.join("*"))?.into_iter().map(Item::on_disk).collect())
}

/// The items at the top, or in a lone folder there, and the paths that belong to none.
fn in_zip(path: &Path, archive: Archive, entries: Vec<Entry>) -> (Vec<Item>, Vec<String>) {
    let top = |entry: &Entry| entry.path.split('/').next().unwrap_or_default().to_owned();
    let (strays, mut entries): (Vec<Entry>, _) =
        entries.into_iter().partition(|entry| ["", ".."].contains(&&*top(entry)));
    let (archive, mut inside) = (Arc::new(archive), path.to_owned());
    loop {
        let mut groups: IndexMap<String, (bool, Vec<Entry>)> = IndexMap::new();
        for mut entry in entries.into_iter().filter(|entry| !is_litter(&top(entry))) {
            let (name, is_file) = (top(&entry), !entry.path.contains('/'));
            entry.path.drain(..name.len() + usize::from(!is_file));
            let group = groups.entry(name).or_insert((is_file, Vec::new()));
            group.1.extend((is_file || !entry.path.is_empty()).then_some(entry));
        }
        groups.sort_keys();
        if groups.len() == 1
            && groups.first().is_some_and(|(name, (is_file, _))| !is_file && Label::read(name, false).is_none())
            && inside.iter().count() < path.iter().count() + LONE_FOLDERS
            && let Some((name, (_, below))) = groups.pop()
        {
            inside.push(name);
            entries = below;
            continue;
        }
        let item = |(name, (is_file, entries)): (String, _)| Item {
            prefix: String::new(),
            label: Label::read(&name, is_file),
            is_file,
            path: inside.join(&name),
            name,
            home: path.to_owned(),
            source: Source::Zipped(Arc::clone(&archive), entries),
        };
        return (groups.into_iter().map(item).collect(), strays.into_iter().map(|entry| entry.path).collect());
    }
}

fn without_archive_ending(name: &str) -> &str {
    name.rsplit_once('.').filter(|_| is_archive(name)).map_or(name, |(stem, _)| stem.trim_end_matches(".tar"))
}

/// The submissions in the order of the patterns and then of their names, and a warning for each file passed over.
pub fn find_submissions(patterns: &[PathBuf]) -> Result<(Vec<Submission>, Vec<String>), String> {
    let (mut items, mut warnings, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
    for pattern in patterns {
        let found: Vec<Item> = matches(pattern)?.into_iter().map(Item::on_disk).collect();
        let count = found.iter().filter(|item| item.is_work() && item.path.exists()).count();
        if count == 0 {
            let is_empty = found.iter().all(Item::is_work);
            let hint =
                if is_empty { "" } else { ", only files; give each submission a folder or a zip file of its own" };
            return Err(format!("`--each` {} names no folder{hint}", quoted(&pattern.to_string_lossy())));
        }
        let is_alone = found.iter().filter(|item| item.is_work()).count() == 1;
        for item in found.into_iter().filter(|item| seen.insert(item.path.clone())) {
            let inside = item.as_export(is_alone, &mut warnings)?;
            items.extend(inside.unwrap_or_else(|| vec![item]));
        }
    }
    let (items, files): (Vec<Item>, Vec<Item>) = items.into_iter().partition(Item::is_work);
    warnings.extend(files.iter().map(|file| format!("{}: this is no folder, and is not graded", label_of(&file.path))));
    let mut submissions = by_student(items);
    rename_twins(&mut submissions, |it| it.id.as_ref().map(|id| format!("{} ({id})", it.name)));
    rename_twins(&mut submissions, |it| Some(text_of(it.path.as_os_str())));
    Ok((submissions, warnings))
}

fn by_student(items: Vec<Item>) -> Vec<Submission> {
    let key =
        |item: &Item| item.label.as_ref().map(|label| (item.home.clone(), label.student.clone(), label.id.clone()));
    // Canvas gives no two files one number, so `hw_2026_01_ann.zip` and `hw_2026_01_bob.zip` are not from there.
    let number = |item: &Item| Some((key(item)?, item.label.as_ref().filter(|_| is_archive(&item.name))?.number?));
    let mut counts: HashMap<_, usize> = HashMap::new();
    items.iter().filter_map(number).for_each(|number| *counts.entry(number).or_default() += 1);
    let mut students: IndexMap<Result<_, usize>, Submission> = IndexMap::new();
    for (at, mut item) in items.into_iter().enumerate() {
        if number(&item).is_some_and(|number| counts[&number] > 1) {
            item.label = None;
        }
        let label = item.label.as_ref();
        let own_name = if item.is_file { without_archive_ending(&item.name) } else { &item.name };
        let submission = students.entry(key(&item).ok_or(at)).or_insert_with(|| Submission {
            name: format!("{}{}", item.prefix, label.map_or(own_name, |label| &label.student)),
            id: label.map(|label| label.id.clone()),
            path: item.path.clone(),
            parts: Vec::new(),
            places: Vec::new(),
        });
        submission.places.push(if matches!(item.source, Source::Zipped(..)) { &item.home } else { &item.path }.clone());
        if label.is_none_or(|label| label.is_upload) {
            let file =
                item.is_file.then(|| label.and_then(|label| label.file.clone()).unwrap_or_else(|| item.file_name()));
            submission.parts.push(Part { file, number: label.and_then(|label| label.number), source: item.source });
        }
    }
    students.into_values().collect()
}

fn rename_twins(submissions: &mut [Submission], other_name: impl Fn(&Submission) -> Option<String>) {
    let mut counts: HashMap<String, usize> = HashMap::new();
    for submission in &*submissions {
        *counts.entry(submission.name.clone()).or_default() += 1;
    }
    for submission in submissions.iter_mut().filter(|submission| counts[&submission.name] > 1) {
        if let Some(name) = other_name(submission) {
            submission.name = name;
        }
    }
}
