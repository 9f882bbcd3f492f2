//! A study on the terminal.

use dicecup_rules::text::{counted, joined, quoted};

use super::figures::{LEGEND, overview};
use super::table::Table;
use super::{Report, words};
use crate::layout::{paragraphs, row, table, wide_table};
use crate::notes::{NOTE_COLUMNS, note_cells};
use crate::output::BOLD;

/// More of a list would push the findings off the screen.
const ROWS_SHOWN: usize = 6;

pub fn report(report: &Report) -> String {
    let Report { args, tables, planned } = *report;
    let title = format!("{BOLD}{}{BOLD:#}: {}\n", args.series.set.title(&args.game), words::subtitle(report));
    let mut plays: Vec<String> = tables.iter().map(words::play).collect();
    plays.sort();
    plays.dedup();
    let head = title + paragraphs(&if let [play] = &plays[..] { play.clone() } else { String::new() }).as_str();
    let parts = match tables {
        [] => vec!["No table was finished.\n".to_owned()],
        [only] if planned == 1 => one(only),
        _ => several(tables),
    };
    joined([head].into_iter().chain(parts), "\n")
}

/// The first few of some lines, and how many more there are.
fn first_of(all: usize, noun: &str, shown: String) -> String {
    match all.saturating_sub(ROWS_SHOWN) {
        0 => shown,
        more => {
            format!("{shown}`--html` and `--format json` have {}.\n", counted(more as u64, &format!("more {noun}")))
        }
    }
}

fn findings(all: &[String]) -> String {
    if all.is_empty() {
        return paragraphs(words::NO_FINDINGS);
    }
    first_of(all.len(), "finding", all.iter().take(ROWS_SHOWN).map(|text| row("!", 1, text)).collect())
}

fn one(only: &Table) -> Vec<String> {
    let mut parts = vec![
        findings(&words::findings(std::slice::from_ref(only), false, quoted)),
        words::topics(only).map(|(topic, text)| row(topic, 7, &text)).collect(),
    ];
    let notes = &only.summary.notes;
    if notes.is_empty() {
        // Those that are taken least say the most.
        let mut options: Vec<_> = only.study.options.iter().collect();
        let share = |taken: u64, offered: u64| taken as f64 / offered as f64;
        if options.len() > ROWS_SHOWN {
            options.sort_by(|a, b| share(a.taken, a.offered).total_cmp(&share(b.taken, b.offered)));
        }
        let rows = options.iter().take(ROWS_SHOWN).map(|option| words::option_cells(option, only.study.is_for_win));
        parts.extend((!options.is_empty()).then(|| {
            first_of(options.len(), "option", table(&words::OPTION_COLUMNS, &[0, 1], rows))
                + paragraphs(&words::about_options(only)).as_str()
        }));
    } else {
        parts.push(first_of(
            notes.len(),
            "note",
            table(&NOTE_COLUMNS, &[0], notes.iter().take(ROWS_SHOWN).map(note_cells)),
        ));
    }
    parts
}

fn several(tables: &[Table]) -> Vec<String> {
    let rows = overview(tables);
    vec![findings(&words::findings(tables, true, quoted)), wide_table(&rows[0], 1, &rows[1..]), paragraphs(LEGEND)]
}
