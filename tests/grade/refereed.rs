//! A class whose programs roll their own dice.

use super::results;
use crate::support::{Folder, Run};

/// Students with the referee's Pig in C, each with the fault that it is named after.
fn class_of(faults: &[&str]) -> Folder {
    let folder = Folder::new();
    folder.write("pig.yaml", include_str!("../referee/programs/pig.yaml"));
    for fault in faults {
        let source = include_str!("../referee/programs/pig.c");
        folder
            .write(&format!("class/{fault}/pig.c"), source.replace("planted = \"\"", &format!("planted = {fault:?}")));
    }
    folder
}

fn grade(folder: &Folder, options: &[&str]) -> Run {
    let args = ["grade", "pig.yaml", "--each", "class/*", "--build", "cc -o pig pig.c", "--program", "./pig"];
    folder.run(&[&args, options].concat())
}

#[test]
#[ignore = "slow"]
fn points_are_the_share_of_games_without_a_fault_and_none_for_unfair_dice() {
    let folder = class_of(&["crash", "last-wins", "no-six", "right"]);
    folder.write("class/unbuilt/pig.c", "int main( {");
    let run = grade(&folder, &["--games", "40", "--format", "json", "--feedback", "notes"]).exits(0);
    // The referee alone says in how many games each fault shows.
    let share = |fault: &str| {
        crate::support::shell(&folder, &format!("cc -o pig class/{fault}/pig.c")).exits(0);
        let report = folder.run(&["referee", "pig.yaml", "--program", "./pig", "--games", "40", "--format", "json"]);
        (40.0 - report.exits(1).json()["faults"][0]["count"].as_f64().unwrap()) / 40.0
    };
    let faulty = [format!("crash {} crash", share("crash")), format!("last-wins {} wrong-winner", share("last-wins"))];
    assert_eq!(results(&run), [&faulty[0], &faulty[1], "no-six 0 unfair-die", "right 1", "unbuilt 0 build"]);
    assert_eq!(run.json()["faults"].as_array().unwrap().len(), 4);
    assert!(folder.read("notes/last-wins.txt").contains(" of 1 points\n\nFAULT wrong-winner"));
    assert!(folder.read("notes/right.txt").starts_with("right: 1 of 1 points"));
}

#[test]
fn refereed_programs_are_confined_and_timed() {
    let folder = class_of(&["right"]);
    let source = folder.read("class/right/pig.c");
    let with = |act: &str| source.replace("    ask(\"Press Enter", &format!("    {act};\n    ask(\"Press Enter"));
    let peeks = format!("if (!fopen(\"{}\", \"r\")) abort()", folder.path("pig.yaml").display());
    folder.write("class/peeks/pig.c", with(&peeks));
    folder.write("class/greedy/pig.c", with("for (int i = 0; i < 1024; i++) memset(malloc(1 << 20), 1, 1 << 20)"));
    let run = grade(&folder, &["--games", "2", "--memory", "32", "--format", "json"]).exits(0);
    assert_eq!(results(&run.prints("more than 32 MiB")), ["greedy 0 crash", "peeks 0 crash", "right 1"]);

    let args = ["grade", "pig.yaml", "--each", "class/right", "--program", "sleep 100", "--format", "json"];
    let run = folder.run(&[&args[..], &["--timeout", "100", "--total-timeout", "0.3"]].concat()).exits(0);
    assert_eq!(results(&run), ["right 0 out-of-time"]);
}

#[test]
fn an_adapter_that_fits_nobody_is_the_teachers_slip() {
    let folder = class_of(&["a", "b"]);
    let reword = |name: &str| {
        let path = format!("class/{name}/pig.c");
        folder.write(&path, folder.read(&path).replace("now has", "is on"));
        grade(&folder, &["--games", "2", "--format", "json"])
    };
    assert_eq!(results(&reword("a").exits(0)), ["a 0 no-verdict", "b 1"]);
    assert_eq!(reword("b").exits(2).complains("the adapter fits no submission").stdout, "");
    grade(&folder, &["--match", "loose"]).exits(2).complains("not for an adapter");
    folder.write("pig.yaml", "game: pig\nreads: [");
    grade(&folder, &["--games", "2"]).exits(2).complains("this is not valid YAML");
    super::class_of(&[("ann", "")]).grade(&["--probe"]).exits(2).complains("are for an adapter");
}
