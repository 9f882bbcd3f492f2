//! Makes a clean folder of what a student handed in: files under their own names, zip files unpacked, and the work
//! at the top. Nothing here follows a link.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::fs::{self, FileType};
use std::io;
use std::path::{Path, PathBuf};

use dicecup_rules::limits::MIB;
use dicecup_rules::text::quoted;

use super::archive::{Archive, EXECUTABLE};
use super::copy::{CopyError, Intake};
use super::export::first_name;
use super::named::{Named, is_document, is_litter, is_source, is_zip};
use super::submissions::{Part, Source, Submission};

/// A zip file may hold itself.
const ZIPS_DEEP: usize = 4;

/// An entry of a folder.
pub struct Listed {
    pub name: String,
    path: PathBuf,
    kind: FileType,
}

/// A folder's entries in order, without litter.
pub fn list(folder: &Path) -> io::Result<Vec<Listed>> {
    let mut listed = Vec::new();
    for entry in folder.read_dir()? {
        let entry = entry?;
        listed.push(Listed {
            name: entry.file_name().to_string_lossy().into(),
            path: entry.path(),
            kind: entry.file_type()?,
        });
    }
    listed.retain(|entry| !is_litter(&entry.name));
    listed.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(listed)
}

/// Fills the empty folder `copy`, and works in a folder beside it meanwhile.
pub fn arrange(submission: &Submission, named: &Named, copy: &Path, intake: &mut Intake) -> Result<(), CopyError> {
    let aside = copy.with_extension("aside");
    let mut parts: Vec<&Part> = submission.parts.iter().collect();
    parts.sort_by_key(|part| Reverse(part.number));
    // An export keeps no modes.
    let mode = if submission.id.is_some() { EXECUTABLE } else { 0 };
    for part in &parts {
        fs::create_dir(&aside)?;
        let to = part.file.as_ref().map_or_else(|| aside.clone(), |name| aside.join(name));
        match &part.source {
            Source::Disk(path) => intake.copy(path, &to, mode)?,
            Source::Zipped(archive, entries) => archive.unpack(entries, &to, intake)?,
            Source::Refused(error) => return Err(error.clone()),
        }
        merge(&aside, copy)?;
    }
    let from_canvas = parts.iter().filter(|part| part.number.is_some()).filter_map(|part| part.file.as_deref());
    restore_names(&from_canvas.collect::<Vec<_>>(), named, copy, &mut intake.notes)?;
    for _ in 0..ZIPS_DEEP {
        go_down(named, copy, &aside)?;
        if !unzip(named, copy, &aside, intake)? {
            break;
        }
    }
    go_down(named, copy, &aside)?;
    intake.drop_stray_links(copy)
}

/// Moves what `to` lacks, and deletes the rest of `from`.
fn merge(from: &Path, to: &Path) -> io::Result<()> {
    let mut pairs = vec![(from.to_owned(), to.to_owned())];
    while let Some((from, to)) = pairs.pop() {
        for entry in from.read_dir()?.collect::<io::Result<Vec<_>>>()? {
            let target = to.join(entry.file_name());
            match target.symlink_metadata() {
                Ok(there) if there.is_dir() && entry.file_type()?.is_dir() => pairs.push((entry.path(), target)),
                Ok(_) => {}
                Err(_) => fs::rename(entry.path(), target)?,
            }
        }
    }
    fs::remove_dir_all(from)
}

/// Takes Canvas's `-1` off these files, which are the latest first. A name that something else spells out is meant.
fn restore_names(files: &[&str], named: &Named, copy: &Path, notes: &mut Vec<String>) -> io::Result<()> {
    let mut unsure: Vec<&str> = files.iter().copied().filter(|file| first_name(file) != *file).collect();
    unsure.retain(|file| !named.spells_out(file));
    for other in list(copy)? {
        if !unsure.is_empty()
            && other.kind.is_file()
            && !is_document(&other.name)
            && other.path.metadata()?.len() < MIB as u64
        {
            let text = String::from_utf8_lossy(&fs::read(&other.path)?).into_owned();
            unsure.retain(|file| *file == other.name || !text.contains(file));
        }
    }
    let (mut seen, mut taken, mut moves) = (HashSet::new(), HashSet::new(), Vec::new());
    for &file in files.iter().filter(|file| seen.insert(**file)) {
        let name = if unsure.contains(&file) { first_name(file) } else { file.to_owned() };
        if taken.insert(name.clone()) {
            moves.push((file, name));
        } else {
            fs::remove_file(copy.join(file))?;
            notes.push(format!("{} was left out, as {} was handed in again later", quoted(file), quoted(&name)));
        }
    }
    moves.iter().try_for_each(|(file, name)| fs::rename(copy.join(file), copy.join(name)))
}

fn work_in(folder: &Path) -> io::Result<Vec<Listed>> {
    Ok(list(folder)?.into_iter().filter(|entry| entry.kind.is_dir() || !is_document(&entry.name)).collect())
}

/// Makes a lone folder the top, unless the commands expect it. Documents beside it come along.
fn go_down(named: &Named, copy: &Path, aside: &Path) -> io::Result<()> {
    while let [lone] = &work_in(copy)?[..]
        && lone.kind.is_dir()
        && !named.has_folder(&lone.name)
    {
        fs::rename(copy, aside)?;
        fs::rename(aside.join(lone.path.file_name().unwrap_or_default()), copy)?;
        merge(aside, copy)?;
    }
    Ok(())
}

/// Puts the contents of the zip files at the top in their place, and says whether there were any. Beside source code,
/// a zip file is a backup or data, and stays.
fn unzip(named: &Named, copy: &Path, aside: &Path, intake: &mut Intake) -> Result<bool, CopyError> {
    let work = work_in(copy)?;
    let zips: Vec<&Listed> = work.iter().filter(|entry| entry.kind.is_file() && is_zip(&entry.name)).collect();
    if work.iter().any(|entry| entry.kind.is_file() && is_source(&entry.name))
        || zips.iter().any(|zip| named.has_file(&zip.name))
    {
        return Ok(false);
    }
    for zip in &zips {
        intake.discount(zip.path.metadata()?.len());
        fs::create_dir(aside)?;
        let unpacked = Archive::open(&zip.path).and_then(|(archive, entries)| archive.unpack(&entries, aside, intake));
        fs::remove_file(&zip.path)?;
        match unpacked {
            Ok(()) => merge(aside, copy)?,
            Err(error @ CopyError::BrokenZip(..)) if !work_in(copy)?.is_empty() => {
                intake.notes.push(error.to_string());
                fs::remove_dir_all(aside)?;
            }
            Err(error) => return Err(error),
        }
    }
    Ok(!zips.is_empty())
}
