//! Says why a submission did not build or start, where that is plainer than the compiler's words.

use std::path::Path;

use dicecup_rules::text::{and_list, quoted};
use dicecup_transcripts::check::{Cause, Kind};

use super::arrange::{Listed, list};
use super::copy::CopyError;
use super::named::{Named, is_archive, is_document, is_source};
use crate::process::{is_compiler, on_path};

/// How compilers, interpreters and `make` say that a file is missing.
const MISSING: [&str; 7] = [
    "no such file",
    "no rule to make",
    "not found",
    "cannot find module",
    "cannot open",
    "can't open",
    "in a file named",
];
/// How shells and `make` end the line that names a program which they cannot run.
const NOT_RUN: [&str; 4] = [": no such file or directory", ": command not found", ": not found", ": permission denied"];
const FILES_NAMED: usize = 8;

/// Faults with one key share a headline, so a student's own names go into the details.
pub struct Reason {
    pub headline: String,
    pub details: String,
}

impl Reason {
    fn new(headline: impl Into<String>, details: impl Into<String>) -> Self {
        Self { headline: headline.into(), details: details.into() }
    }

    pub fn cause(&self, kind: Kind) -> Cause {
        Cause::new(kind, &self.headline, &self.headline)
    }

    pub fn of_copy(error: &CopyError) -> Self {
        let because = match error {
            CopyError::BrokenZip(..) => return Self::new(ARCHIVE, format!("{error}\n")),
            CopyError::TooLarge => return Self::new(format!("the submission could not be copied: {error}"), ""),
            CopyError::LeavesZip(_) => "a path in its zip file leaves the folder",
            CopyError::LeavesFolder(_) => "it is a link to somewhere else",
            CopyError::Unreadable(..) | CopyError::Write(_) => "it is missing, or cannot be read",
        };
        Self::new(format!("the submission could not be copied: {because}"), format!("{error}\n"))
    }
}

const ARCHIVE: &str = "the submission is nothing but an archive that does not open";

/// Why no command could make anything of these files.
pub fn nothing_to_build(files: &[Listed], named: &Named) -> Option<Reason> {
    let work: Vec<&str> = files.iter().map(|file| &*file.name).filter(|name| !is_document(name)).collect();
    if files.is_empty() {
        return Some(Reason::new("the submission is empty", ""));
    }
    (!work.is_empty() && work.iter().all(|name| is_archive(name) && !named.has_file(name) && !named.spells_out(name)))
        .then(|| Reason::new(ARCHIVE, format!("{}Only zip files are unpacked.\n", holds(files))))
}

fn holds(files: &[Listed]) -> String {
    let more = (files.len() > FILES_NAMED).then(|| "more".to_owned());
    format!("It holds {}.\n", and_list(files.iter().take(FILES_NAMED).map(|file| quoted(&file.name)).chain(more)))
}

/// The file that a command has missed, by what it printed.
pub fn missing_file(printed: &str, named: &Named, copy: &Path) -> Option<Reason> {
    let files = list(copy).ok()?;
    let complains = |line: &&str| MISSING.iter().any(|mark| line.to_lowercase().contains(mark));
    let words = printed
        .lines()
        .filter(complains)
        .flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && !"./_-+*".contains(c)));
    let words = words.map(|word| word.trim_start_matches("./").trim_end_matches('.'));
    // A file with an error in it is there, if in another folder.
    let has_place =
        |word: &str| printed.split(&format!("{word}:")).skip(1).any(|rest| rest.starts_with(char::is_numeric));
    // `make pig` looks for `pig.c`.
    let with_extension = |word: &str| {
        let is_twin = |stem: &str| stem != word && stem.eq_ignore_ascii_case(word) && named.spells_out(word);
        let mut sources =
            files.iter().filter(|file| is_source(&file.name)).filter_map(|file| file.name.rsplit_once('.'));
        sources.find(|(stem, _)| is_twin(stem)).map(|(_, extension)| format!("{word}.{extension}"))
    };
    let sought = words.filter_map(|word| if word.contains('.') { Some(word.to_owned()) } else { with_extension(word) });
    let missed: Vec<String> = sought.filter(|word| !copy.join(word).exists() && !has_place(word)).collect();
    missed.iter().find_map(|word| match files.iter().find(|file| file.name.eq_ignore_ascii_case(word)) {
        Some(twin) => {
            let headline =
                format!("the submission has {} for {}: letter case matters", quoted(&twin.name), quoted(word));
            Some(Reason::new(headline, ""))
        }
        None => (is_source(word) && !word.starts_with('/') && named.spells_out(word))
            .then(|| Reason::new(format!("the submission has no {}", quoted(word)), holds(&files))),
    })
}

/// The program that `make` or a shell could not find. A build may print anything, so the machine is asked too.
pub fn missing_tool(printed: &str, copy: &Path) -> Option<String> {
    printed.lines().find_map(|line| {
        let line = line.trim_start_matches([' ', '|']).trim_end();
        let mark = NOT_RUN.iter().find(|mark| line.to_ascii_lowercase().ends_with(**mark))?;
        let (speaker, tool) = line[..line.len() - mark.len()].rsplit_once(": ")?;
        let speaker = speaker.split([':', '[']).next()?.rsplit('/').next()?;
        let is_runner =
            ["make", "gmake", "sh", "bash", "dash", "env"].contains(&speaker) || speaker.strip_suffix(".sh").is_some();
        let tool = tool.trim_matches(['\'', '‘', '’']);
        let is_missing = match tool.rsplit_once('/') {
            Some((_, name)) => tool.starts_with('/') && is_compiler(name),
            None => !tool.contains(' ') && !is_source(tool) && on_path(tool).is_none() && !copy.join(tool).exists(),
        };
        let names_makefile = tool.eq_ignore_ascii_case("makefile") || tool.strip_suffix(".mk").is_some();
        (is_runner && is_missing && !names_makefile).then(|| tool.to_owned())
    })
}
