//! Runs every example on the pages about scripts.
//!
//! A `rhai` or `yaml` block is saved under the name that its first comment gives. In a `console`
//! block each `$` line is run, and must print the lines below it; `…` stands for any others.

use std::fs;

use crate::support::{Folder, repo};

fn page(name: &str) -> String {
    fs::read_to_string(repo("docs").join(name)).unwrap()
}

fn run_command(folder: &Folder, example: &str) {
    let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
    let words = shell_words::split(command).unwrap();
    assert_eq!(words[0], "dicecup");
    let fails = shown.lines().any(|line| line.starts_with("error:"));
    let run = folder.run(&words[1..].iter().map(String::as_str).collect::<Vec<_>>()).exits(if fails { 2 } else { 0 });
    let printed = run.stdout + run.stderr.as_str();
    for part in shown.split('…') {
        assert!(printed.contains(part.trim_matches('\n')), "`{command}` should print:\n{part}\nbut prints:\n{printed}");
    }
}

fn run_examples(page: &str) {
    let folder = Folder::new();
    let mut unused = Vec::new();
    for block in page.split("```").skip(1).step_by(2) {
        match block.split_once('\n').unwrap() {
            ("rhai" | "yaml", text) => {
                let name = text.split([' ', ':']).nth(1).unwrap();
                folder.write(name, text);
                unused.push(name);
            }
            ("console", text) => {
                text.split("$ ").skip(1).for_each(|example| run_command(&folder, example));
                unused.retain(|name| !text.contains(name));
            }
            (language, _) => panic!("a block of `{language}` would not be tested"),
        }
    }
    assert!(unused.is_empty(), "no command runs {unused:?}");
}

#[test]
fn the_examples_of_bots_work() {
    run_examples(&page("bots.md"));
}

#[test]
fn the_examples_of_variants_work() {
    run_examples(&page("variants.md"));
}

#[test]
fn the_helpers_give_what_the_table_says() {
    let page = page("scripts.md");
    let rows: Vec<Vec<&str>> =
        page.lines().filter(|line| line.starts_with("| `[")).map(|row| row.split('`').collect()).collect();
    assert_eq!(rows.len(), 10);
    let prints: Vec<String> = rows.iter().map(|row| format!("print({});", row[1].replace("\\|", "|"))).collect();
    let run = Folder::new().write("a.rhai", prints.concat() + "let rules = game(\"pigs\");").run(&["list", "a.rhai"]);
    assert_eq!(run.exits(0).stderr.lines().collect::<Vec<_>>(), rows.iter().map(|row| row[3]).collect::<Vec<_>>());
}
