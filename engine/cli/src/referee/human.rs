//! The referee's report for people.

use std::fmt::Write;

use dicecup_programs::referee::{Adapter, Example, FaultKind, FaultTally, Summary};
use dicecup_rules::text::{and_list, counted, grouped, joined, printable, shortened};

use crate::layout::{paragraphs, table};
use crate::output::{BAD, GOOD};

/// The characters of a line that are shown.
const LINE_CHARS: usize = 200;
/// The moves that are listed for one kind of fault.
const MOST_CAUSES: usize = 6;
/// The lines of a screen that are shown for each example after the first.
const FEW_LINES: usize = 4;

/// A program's text, safe to show and not too long.
pub fn shown(text: &str) -> String {
    printable(&shortened(text, LINE_CHARS)).into_owned()
}

/// Lines of a program's screen, behind a rule.
pub fn screen(lines: &[impl AsRef<str>]) -> String {
    lines.iter().flat_map(|line| ["    | ".to_owned(), shown(line.as_ref()), "\n".to_owned()]).collect()
}

fn example(example: &Example, is_first: bool) -> String {
    let Example { fault, game, screen: lines } = example;
    let after = fault.after.as_ref().map_or_else(String::new, |after| format!(" after {},", shown(after)));
    let heading = match game {
        Some(game) if !is_first => {
            format!("  Also{after} in game {game}:\n{}", screen(&lines[lines.len().saturating_sub(FEW_LINES)..]))
        }
        Some(game) if !lines.is_empty() => format!("  The shortest is game {game}:\n{}", screen(lines)),
        _ => String::new(),
    };
    let printed = fault.printed.rsplit('\n').next().unwrap_or_default();
    format!("{heading}  The program: {}\n  The rules:   {}\n", shown(printed), shown(&fault.expected))
}

pub fn fault(tally: &FaultTally) -> String {
    let (name, meaning) = tally.examples[0].fault.kind.words();
    let games = tally.examples[0].game.map_or_else(String::new, |_| format!(", in {}", counted(tally.count, "game")));
    let mut text = format!("{BAD}FAULT{BAD:#} {name}{games}: {meaning}\n");
    let mut causes: Vec<(&String, &u64)> = tally.after.iter().collect();
    causes.sort_by_key(|(_, count)| std::cmp::Reverse(**count));
    if !causes.is_empty() {
        let listed =
            causes.iter().take(MOST_CAUSES).map(|(after, count)| format!("{} ({})", shown(after), grouped(**count)));
        let _ =
            writeln!(text, "  After: {}{}", joined(listed, ", "), if causes.len() > MOST_CAUSES { ", …" } else { "" });
    }
    text.extend(tally.examples.iter().enumerate().map(|(at, it)| example(it, at == 0)));
    text + "\n"
}

fn dice(summary: &Summary) -> String {
    let (dice, mut text) = (&summary.dice, String::new());
    if summary.unseen_throws > 0 {
        let turns = counted(summary.unseen_throws, "turn");
        let _ = writeln!(text, "{turns} ended on a throw that the program did not show.");
    }
    if summary.count_of(FaultKind::UnfairDie) > 0 {
        return text;
    }
    match (dice.repeats, counted(dice.waits, "game")) {
        (true, _) if dice.waits == 0 => {
            text += "Games repeated the same dice, and too few were left to wait for the clock.\n";
        }
        (true, games) => {
            let _ = writeln!(
                text,
                "Games that begin in the same second repeat the same dice, so {games} waited for the clock."
            );
        }
        (false, _) => {}
    }
    let rolls = counted(dice.independent_rolls, "independent roll");
    if dice.is_enough {
        format!("{text}The dice look fair over {rolls}.\n")
    } else {
        format!("{text}The dice were not judged, with only {rolls}.\n")
    }
}

/// `is_whole` says that the adapter did all that it should, without which nothing has passed.
pub fn report(adapter: &Adapter, summary: &Summary, games_wanted: u64, is_whole: bool) -> String {
    let mut text: String = summary.faults.values().map(fault).collect();
    let patterns = adapter.patterns().zip(&summary.counts.matches);
    let rows =
        patterns.map(|(pattern, matches)| vec![pattern.line.to_string(), shown(&pattern.text), grouped(*matches)]);
    text += &table(&["Line", "Pattern", "Matches"], &[1], rows);

    let counts = &summary.counts;
    let checks = counts.checks.iter().map(|(hole, count)| format!("{hole} {}", grouped(*count)));
    let checks = if counts.checks.is_empty() { "nothing".to_owned() } else { joined(checks, ", ") };
    let probes = (counts.probes > 0).then(|| counted(counts.probes, "probe"));
    let typed = and_list([counted(counts.moves, "move")].into_iter().chain(probes));
    let dice = dice(summary);
    text += &paragraphs(&format!("\nChecked: {checks}.\nTyped: {typed}.\n{dice}"));

    let stopped = if summary.games < games_wanted {
        format!(" (stopped short of {})", grouped(games_wanted))
    } else {
        String::new()
    };
    let verdict = match summary.faults.len() {
        0 if is_whole => format!("{GOOD}no faults{GOOD:#}"),
        0 => "no verdict".to_owned(),
        kinds => format!("{BAD}{} of fault{BAD:#}", counted(kinds as u64, "kind")),
    };
    format!(
        "{text}{}{stopped}, {} followed to the end: {verdict}\n",
        counted(summary.games, "game"),
        grouped(summary.finished)
    )
}
