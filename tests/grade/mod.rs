//! `dicecup grade` and `dicecup new autograder`, on classes of real programs.

mod autograder;
mod class;
mod confinement;
mod exports;
mod isolation;
mod manual;
mod refereed;
mod reports;
mod usage;

use serde_json::Value;

use crate::support::{Folder, Run, repo};

/// A game of one roll, for a count of players.
fn short_game(count: u32) -> String {
    format!("game: pigs\nset: {{target: 15}}\nrolls: [Snouter]\ninputs: [{count}, 7, expect: Wilbur wins]\n")
}

/// A shell script that plays [`short_game`] rightly, and runs `act` once it knows the `$count`.
fn script(act: &str) -> String {
    format!(
        "printf 'How many players? '; read count\n{act}\nprintf 'Random seed: '; read seed\n\
         echo 'Wilbur rolls the pig... pig lands on snout'; echo 'Wilbur wins with 15 points!'\n"
    )
}

/// A folder whose suite has the games `2.yaml` and `3.yaml`, and whose class has these scripts.
fn class_of(students: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    folder.write("suite/2.yaml", short_game(2)).write("suite/3.yaml", short_game(3));
    for (name, act) in students {
        folder.write(&format!("class/{name}/pig.sh"), script(act));
    }
    folder
}

/// The C Pass the Pigs with these faults planted in it.
fn c_source(faults: &[&str]) -> String {
    let source = include_str!("../program/sources/pigs.c");
    let planted = source.replace(r#"argc > 1 ? argv[1] : """#, &format!("{:?}", faults.join(" ")));
    assert_ne!(planted, source);
    planted.replace("strcmp(planted, name) == 0", "strstr(planted, name) != NULL")
}

fn pigs_suite() -> String {
    repo("transcripts/pigs").display().to_string()
}

impl Folder {
    /// Grades the scripts of [`class_of`].
    fn grade(&self, options: &[&str]) -> Run {
        self.run(&[&["grade", "suite", "--each", "class/*", "--program", "sh pig.sh"], options].concat())
    }
}

/// Each submission of a JSON report as its name, its points and the kinds of its problems.
fn results(run: &Run) -> Vec<String> {
    let describe = |submission: &Value| {
        let kinds = submission["problems"].as_array().unwrap().iter().map(|problem| problem["kind"].as_str().unwrap());
        let mut words = vec![format!("{} {}", submission["name"].as_str().unwrap(), submission["points"])];
        words.extend(kinds.map(str::to_owned));
        words.dedup();
        words.join(" ")
    };
    run.json()["submissions"].as_array().unwrap().iter().map(describe).collect()
}
