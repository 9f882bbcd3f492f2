//! Checks a folder of transcripts in another crate's test.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use dicecup_rules::text::{counted, folder_of, shell_word};
use dicecup_transcripts::check::{GameChange, Problem, Snapshots, Verdict, discover, judge_steps};
use dicecup_transcripts::transcript::label_of;

use super::shared::CATALOG;

/// The work of `assert_transcripts!`. `assert_snapshot` gets a snapshot's folder and name, and the screen.
///
/// # Panics
///
/// If a transcript fails, or there is none.
#[track_caller]
pub fn check_folder(folder: &Path, assert_snapshot: &dyn Fn(&Path, &str, &str)) {
    let mut found = discover(&[folder.to_owned()]);
    found.refuse_shared_snapshots();
    let catalog = CATALOG.for_thread();
    let check = |path: &Path| {
        Verdict::reach(path, |verdict| {
            let replay = judge_steps(verdict, &GameChange::default(), &catalog, Snapshots::Compare)?;
            let Some(replay) = replay.filter(|_| verdict.problems.is_empty()) else { return Ok(()) };
            let name = path.file_stem().unwrap_or_default().to_string_lossy();
            // Going on after a failure leaves every changed snapshot for `cargo insta review`.
            catch_unwind(AssertUnwindSafe(|| assert_snapshot(folder_of(path), &name, &replay.screen()))).map_err(|_| {
                let update = format!("dicecup check --update {}", shell_word(&path.to_string_lossy()));
                let cure = format!("if the screen is right, run `cargo insta review` or `{update}`");
                Problem::new(None, format!("its snapshot is missing, or differs from the screen; {cure}"))
            })
        })
    };
    let verdicts = found.errors.into_iter().chain(found.transcripts.iter().map(|path| check(path)));
    let failures: Vec<String> =
        verdicts.filter(|verdict| !verdict.is_ok()).map(|verdict| verdict.explanation()).collect();
    assert!(failures.is_empty(), "{} failed:\n{}", counted(failures.len() as u64, "transcript"), failures.concat());
    assert!(!found.transcripts.is_empty(), "{} has no .yaml or .yml file, so nothing is checked", label_of(folder));
}
