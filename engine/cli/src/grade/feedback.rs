//! `--feedback`: a file for each student.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use dicecup_programs::class::{Graded, Submission};
use dicecup_rules::text::{and_list, may_replace, quoted, save_atomically};
use dicecup_transcripts::check::diff::spelled_out;
use dicecup_transcripts::check::{Problem, Score};

use super::spool::Spool;
use crate::{CliError, report};

/// Leaves room for a number and the extension in the 255 bytes of a file's name.
const NAME_BYTES: usize = 230;

pub struct Feedback {
    /// Each submission's file.
    files: Vec<PathBuf>,
    /// Their texts, since a run that gives no grades must leave the last one's files as they are.
    texts: Spool,
    /// Each path that only the teacher has, with its last name.
    private_paths: Vec<(String, String)>,
}

/// Those of the paths that lead out of the current folder and lie in no other, each with its last name.
fn private_paths(paths: &[&Path]) -> Vec<(String, String)> {
    let is_inside = |path: &Path| paths.iter().any(|outer| *outer != path && path.starts_with(outer));
    let private = paths.iter().filter(|path| (path.is_absolute() || path.starts_with("..")) && !is_inside(path));
    let mut named: Vec<(String, String)> = private
        .filter_map(|path| Some((path.components().as_path().to_str()?.into(), path.file_name()?.to_str()?.into())))
        .collect();
    // `/a/suite` must not be replaced inside `/a/suite-2/game.rhai`.
    named.sort_by_key(|(path, _)| Reverse(path.len()));
    named
}

impl Feedback {
    /// Makes the folder, and tries it before any time is spent on grading. `handed_out` is what students have copies of.
    pub fn prepare(
        folder: &Path,
        submissions: &[Submission],
        handed_out: &[&Path],
        force: bool,
    ) -> Result<Self, CliError> {
        let tried = fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder));
        tried.map_err(|error| CliError::file(folder, format_args!("cannot write the feedback there: {error}")))?;
        let files: Vec<PathBuf> = file_names(submissions).iter().map(|name| folder.join(name)).collect();
        if let Some(other) = files.iter().find(|file| !force && !may_replace(file, is_feedback)) {
            return Err(CliError::file(other, "it exists, and is no feedback; `--force` replaces it"));
        }
        Ok(Self { files, texts: Spool::new()?, private_paths: private_paths(handed_out) })
    }

    pub fn keep(&self, at: usize, submission: &Submission, graded: &Graded) -> Result<(), CliError> {
        let Score { points, max_points } = graded.score();
        let mut body = match (&graded.obstacle, &graded.refereed) {
            (Some(obstacle), _) => obstacle_text(obstacle),
            (None, Some((_, report))) => report.clone(),
            (None, None) => report::for_people(&graded.verdicts),
        };
        let mut names = Vec::new();
        for (path, name) in &self.private_paths {
            if body.contains(path) {
                body = body.replace(path, name);
                names.push(quoted(name));
            }
        }
        if !names.is_empty() {
            body.extend(["\nRun the commands above in the folder that holds ", &and_list(names), ".\n"]);
        }
        let text =
            format!("{}: {points} of {max_points} points\n\n{}{body}", spelled_out(&submission.name), notes(graded));
        self.texts.put(at, &anstream::adapter::strip_str(&text).to_string().into())
    }

    pub fn write(&self) -> Result<(), CliError> {
        self.files.par_iter().enumerate().try_for_each(|(at, path)| {
            save_atomically(path, self.texts.get(at)?.as_str().unwrap_or_default())
                .map_err(|error| CliError::unwritten(path, &error))
        })
    }
}

fn is_feedback(head: &str) -> bool {
    let score =
        head.lines().next().and_then(|line| line.strip_suffix(" points")?.rsplit_once(": ")?.1.split_once(" of "));
    score.is_some_and(|(points, most)| points.parse::<f64>().is_ok() && most.parse::<f64>().is_ok())
}

pub fn notes(graded: &Graded) -> String {
    graded.notes.iter().flat_map(|note| ["Note: ", note, "\n\n"]).collect()
}

pub fn obstacle_text(obstacle: &Problem) -> String {
    format!("The program was not tried, because {}\n{}", obstacle.message, obstacle.details)
}

/// Names that any system takes, and that differ in more than letter case.
fn file_names(submissions: &[Submission]) -> Vec<String> {
    let mut taken: HashSet<String> = HashSet::new();
    let name = |submission: &Submission| {
        let safe = submission.name.replace(|c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c), "_");
        let stem = &safe[..safe.floor_char_boundary(NAME_BYTES)];
        let mut name = format!("{stem}.txt");
        let mut copies: usize = 1;
        while !taken.insert(name.to_lowercase()) {
            copies += 1;
            name = format!("{stem} ({copies}).txt");
        }
        name
    };
    submissions.iter().map(name).collect()
}
