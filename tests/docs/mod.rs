//! Runs the examples in the manual.
//!
//! A `rhai`, `yaml`, `python` or `bash` block is saved under the name that its first comment gives.
//! In a `console` block each `$` line is run by a shell, and must print exactly the lines below it, where `…`
//! stands for any text. Each line of an `sh` block must succeed among a reader's own files, but for those that only
//! call cargo.

mod own_files;

use std::cell::LazyCell;
use std::fs;
use std::path::PathBuf;

use rayon::prelude::*;

use crate::support::{Folder, repo, shell};

fn page(name: &str) -> String {
    fs::read_to_string(repo("docs").join(name)).unwrap()
}

fn pages() -> Vec<PathBuf> {
    let docs = fs::read_dir(repo("docs")).unwrap().map(|entry| entry.unwrap().path());
    docs.chain([repo("README.md")]).filter(|path| path.extension().is_some_and(|extension| extension == "md")).collect()
}

/// Whether `printed` is `shown`, with some text in the place of each `…`.
fn fits(shown: &str, printed: &str) -> bool {
    let mut parts = shown.trim_end_matches('\n').split('…');
    let rest = printed.trim_end_matches('\n').strip_prefix(parts.next().unwrap());
    let Some(last) = parts.next_back() else { return rest == Some("") };
    rest.and_then(|rest| parts.try_fold(rest, |rest, part| Some(rest.split_once(part)?.1)))
        .is_some_and(|rest| rest.ends_with(last))
}

fn run_command(folder: &Folder, example: &str) {
    let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
    let fails = shown.lines().any(|line| line.starts_with("error:"));
    let run = shell(folder, command).exits(if fails { 2 } else { 0 });
    // An error starts a line of its own, also where stdout stops at a prompt.
    let printed: String = run.stdout.lines().chain(run.stderr.lines()).flat_map(|line| [line, "\n"]).collect();
    assert!(fits(shown, &printed), "`{command}` should print:\n{shown}\nbut prints:\n{printed}");
}

fn run_examples(page: &str) {
    let (folder, readers_folder) = (Folder::new(), LazyCell::new(own_files::readers_folder));
    let mut unused = Vec::new();
    for block in page.split("```").skip(1).step_by(2) {
        match block.split_once('\n').unwrap() {
            ("rhai" | "yaml" | "bash", text) if text.starts_with(['/', '#']) => {
                let name = text.split([' ', ':']).nth(1).unwrap();
                folder.write(name, text);
                unused.push(name);
            }
            ("python", text) if !page.contains("DICECUP_ROLLS") => {
                let name = text.split([' ', ':']).nth(1).unwrap();
                assert!(fs::read_to_string(repo("scripts/external").join(name)).ok().is_none_or(|file| file == text));
                folder.write(name, text);
                unused.push(name);
            }
            ("console", text) => {
                text.split("$ ").skip(1).for_each(|example| run_command(&folder, example));
                // A command may name the file's folder.
                unused.retain(|name| !text.contains(name.split('/').next().unwrap()));
            }
            ("sh", text) => text.lines().for_each(|line| own_files::run_line(&readers_folder, line)),
            // The library's page is a doctest.
            ("rust", _) if page.starts_with("# From Rust") => {}
            ("yaml", _) if page.starts_with("# The referee") => {} // See `referee::manual`.
            // The tests of `check --program` take these from their page.
            ("text" | "cpp" | "java" | "js" | "python" | "yaml", _) => {
                assert!(page.contains("DICECUP_ROLLS"), "{block}");
            }
            (language, _) => panic!("a block of `{language}` would not be tested"),
        }
    }
    assert!(unused.is_empty(), "no command runs {unused:?}");
}

#[test]
fn an_example_must_show_the_whole_output_in_order() {
    let printed = "one\ntwo\nthree\nfour\n";
    for shown in [printed, "…\n", "one\n…\nfour\n", "…\ntwo\nth…\n"] {
        assert!(fits(shown, printed), "{shown:?}");
    }
    for shown in ["", "one\n", "two\n…\n", "…\nthree\n", "…\nthree\n…\ntwo\n…\n", "…\ntw\n…\n", "one…one…"]
    {
        assert!(!fits(shown, printed), "{shown:?}");
    }
}

#[test]
#[ignore = "slow"]
fn every_example_prints_what_is_shown() {
    pages().par_iter().for_each(|path| run_examples(&fs::read_to_string(path).unwrap()));
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    for path in pages() {
        let text = fs::read_to_string(&path).unwrap();
        for link in text
            .split("](")
            .skip(1)
            .map(|rest| rest.split(')').next().unwrap())
            .filter(|link| !link.starts_with("https:"))
        {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            assert!(target.exists(), "{}: {link}", path.display());
            let is_anchor = |line: &str| {
                line.starts_with('#')
                    && line.trim_start_matches(['#', ' ']).to_lowercase().replace(['`', ':', ','], "").replace(' ', "-")
                        == anchor
            };
            assert!(
                anchor.is_empty() || fs::read_to_string(target).unwrap().lines().any(is_anchor),
                "{}: {link}",
                path.display()
            );
        }
    }
}

#[test]
fn the_helpers_give_what_the_table_says() {
    let page = page("scripts.md");
    let rows: Vec<Vec<&str>> =
        page.lines().filter(|line| line.starts_with("| `[")).map(|row| row.split('`').collect()).collect();
    assert_eq!(rows.len(), 13);
    let prints: Vec<String> = rows.iter().map(|row| format!("print({});", row[1].replace("\\|", "|"))).collect();
    let run = Folder::new().write("a.rhai", prints.concat() + "let rules = game(\"pigs\");").run(&["list", "a.rhai"]);
    assert_eq!(run.exits(0).stderr.lines().collect::<Vec<_>>(), rows.iter().map(|row| row[3]).collect::<Vec<_>>());
}
