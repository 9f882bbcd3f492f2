//! Holds today's program to every release that is frozen under `tests/releases/`.
//!
//! `docs/releasing.md` describes the folders, and how to freeze a release or correct a result.

mod case;
mod compare;
mod corrections;
mod freeze;
mod stage;

use std::path::{Path, PathBuf};
use std::{env, fs};

use rayon::prelude::*;
use serde::de::DeserializeOwned;
use serde_json::json;

use self::case::Case;
use self::compare::{Difference, differences};
use self::corrections::Correction;
use self::stage::Stage;
use crate::support::{binary, repo};

fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

fn read_yaml<T: DeserializeOwned>(path: &Path) -> T {
    serde_yaml::from_str(&read(path)).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

/// Both the release's recordings and those that the case has just made must show the frozen screens.
fn changed_screens(release: &Path, stage: &Stage, case: &Case) -> Vec<Difference> {
    let mut found = Vec::new();
    for name in case.recordings(&release.join("recordings")) {
        let snapshot = read(&release.join("recordings").join(&name).with_extension("snap"));
        let screen = snapshot.splitn(3, "---\n").nth(2).unwrap();
        for folder in ["recordings", "out"] {
            let path = format!("{folder}/{name}");
            let run = stage.run(&["replay", &path], "");
            let replayed = |exit: i32, screen: &str| json!({&path: {"exit": exit, "screen": screen}});
            found.extend(differences(&replayed(0, screen), &replayed(run.code, &run.stdout)));
        }
    }
    found
}

fn broken_promises(release: &Path) -> Vec<String> {
    let cases = case::read_all(release);
    let corrections: Vec<Correction> = read_yaml(&release.join("corrections.yaml"));
    let stage = Stage::new(release, Path::new(binary()));
    let judge = |case: &Case| {
        let today = case.outcome(&stage.run_case(case));
        let (mut found, used) = corrections::judge(&corrections, &case.name, case.frozen(release), &today);
        found.extend(changed_screens(release, &stage, case));
        (found.iter().map(|difference| format!("{}: {difference}", case.name)).collect(), used)
    };
    let (broken, used): (Vec<Vec<String>>, Vec<Vec<usize>>) = cases.par_iter().map(judge).unzip();
    let used = used.concat();
    let idle = corrections.iter().enumerate().filter(|(index, _)| !used.contains(index));
    let idle = idle.map(|(_, correction)| format!("this correction changes nothing: {correction:?}"));
    broken.into_iter().flatten().chain(idle).collect()
}

#[test]
fn what_worked_in_a_release_still_works() {
    let root = repo("tests/releases");
    if let Some(version) = env::var_os("DICECUP_FREEZE") {
        let frozen = env::var_os("DICECUP_FREEZE_BINARY").unwrap_or(binary().into());
        freeze::freeze(&root.join(version), &fs::canonicalize(frozen).unwrap());
    }
    let entries = fs::read_dir(&root).unwrap().map(|entry| entry.unwrap().path());
    let releases: Vec<PathBuf> = entries.filter(|path| path.is_dir()).collect();
    assert!(releases.contains(&root.join("1.0")));
    for release in releases {
        let broken = broken_promises(&release);
        assert!(broken.is_empty(), "{}:\n{}", release.display(), broken.join("\n"));
    }
}
