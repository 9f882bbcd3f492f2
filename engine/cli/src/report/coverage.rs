//! The reports of coverage: for people, in JSON, and in LCOV.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use dicecup_rules::text::{printable, save_atomically, shortened};
use dicecup_script::coverage::{Outcome, SiteKind};
use dicecup_transcripts::check::{Branch, Covered};

use crate::CliError;
use crate::output::{BAD, BOLD, GOOD, ODD};

const CODE_CHARS: usize = 90;

fn taken(branches: &[Branch]) -> usize {
    branches.iter().filter(|branch| branch.count > 0).count()
}

/// Rounded down, so that only all of them are 100%.
fn share(part: usize, all: usize, things: &str) -> String {
    let tenths = (1000 * part).checked_div(all).unwrap_or(1000);
    format!("{part} of {all} {things} ({}%)", tenths as f64 / 10.0)
}

/// `with_comparisons` adds those that were never true, or never false.
pub fn for_people(scripts: &[Covered], with_comparisons: bool) -> String {
    if scripts.is_empty() {
        return "No script has run, so there is no coverage.\n".to_owned();
    }
    let mut text = String::new();
    for script in scripts {
        let (lines, missed, branches) = (script.lines().len(), script.missed(), script.branches());
        let style = if missed.is_empty() { GOOD } else { BAD };
        let (lines, all) =
            (share(lines - missed.len(), lines, "lines"), share(taken(&branches), branches.len(), "branches"));
        let _ = writeln!(text, "{BOLD}{}{BOLD:#}: {style}{lines}{style:#}, {all}", script.label);
        let source: Vec<&str> = script.counts.source.text().lines().collect();
        let code = |code: &str| printable(&shortened(code.trim(), CODE_CHARS)).into_owned();
        let never_ran = |&line: &usize| (line, "never ran", code(source.get(line - 1).unwrap_or(&"")));
        let mut rows: BTreeSet<(usize, &str, String)> = missed.iter().map(never_ran).collect();
        let outcomes = script.outcomes(|kind| {
            kind.is_branching() || (with_comparisons && matches!(kind, SiteKind::Equality | SiteKind::Order))
        });
        for Branch { site, outcome, .. } in
            outcomes.iter().filter(|branch| branch.count == 0 && !missed.contains(&branch.site.line))
        {
            let never = match outcome {
                Outcome::Ran => "never ran",
                Outcome::True => "never true",
                Outcome::False => "never false",
                _ => continue,
            };
            rows.insert((site.line, never, code(&site.code(&script.counts.source))));
        }
        for (line, never, code) in rows {
            let _ = writeln!(text, "{line:6}  {ODD}{never:11}{ODD:#}  {code}");
        }
    }
    text
}

pub fn json(scripts: &[Covered]) -> Value {
    let of = |script: &Covered| {
        let (lines, missed, branches) = (script.lines().len(), script.missed(), script.branches());
        let partial: BTreeSet<usize> =
            branches.iter().filter(|branch| branch.count == 0).map(|branch| branch.site.line).collect();
        json!({
            "path": script.label,
            "lines": lines,
            "covered": lines - missed.len(),
            "missed": missed,
            "branches": branches.len(),
            "branches_covered": taken(&branches),
            "missed_branches": partial,
        })
    };
    scripts.iter().map(of).collect()
}

/// Tools that read LCOV show the source, so a script without a file gets a copy beside this one.
pub fn write_lcov(path: &Path, scripts: &[Covered]) -> Result<(), CliError> {
    let mut text = String::new();
    for (script, number) in scripts.iter().zip(1..) {
        let file = if let Some(file) = &script.file {
            file.clone()
        } else {
            let name =
                if script.counts.source.is_embedded() { format!("script-{number}") } else { script.label.clone() };
            let mut copy = path.as_os_str().to_owned();
            copy.push(format!(".{name}.rhai"));
            let copy = std::path::absolute(&copy).unwrap_or_else(|_| PathBuf::from(copy));
            save_atomically(&copy, script.counts.source.text()).map_err(|error| CliError::unwritten(&copy, &error))?;
            copy
        };
        let (lines, branches) = (script.lines(), script.branches());
        let _ = writeln!(text, "TN:\nSF:{}", printable(&file.to_string_lossy()));
        for (Branch { site, count, .. }, number) in branches.iter().zip(0..) {
            let count = if lines.get(&site.line) == Some(&0) { "-".to_owned() } else { count.to_string() };
            // A condition may begin on a later line than its `if`, and LCOV wants a branch on a line that it knows.
            let line = lines.range(..=site.line).next_back().map_or(site.line, |(line, _)| *line);
            let _ = writeln!(text, "BRDA:{line},0,{number},{count}");
        }
        let _ = writeln!(text, "BRF:{}\nBRH:{}", branches.len(), taken(&branches));
        for (line, count) in &lines {
            _ = writeln!(text, "DA:{line},{count}");
        }
        let _ = writeln!(text, "LF:{}\nLH:{}\nend_of_record", lines.len(), lines.len() - script.missed().len());
    }
    save_atomically(path, &text).map_err(|error| CliError::unwritten(path, &error))
}
