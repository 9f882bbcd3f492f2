//! What people type that a dialogue would refuse, and what they mean by it.
//!
//! Moves are recognised as bots write them, since a script may have changed the words that are typed.

use dicecup_games::session::{Session, Table};
use dicecup_rules::game::Need;

const NUMBERS: [&str; 10] = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

/// The table, if it needs a move and would refuse this line.
fn refusing<'s>(session: &'s Session, line: &str) -> Option<&'s Table> {
    session.table().filter(|table| matches!(table.position().need(), Need::Move { .. }) && table.read(line).is_none())
}

/// The command that a line names without its `/`, unless the dialogue has a use for the line.
pub fn command_for(session: &Session, line: &str) -> Option<&'static str> {
    let word = line.trim().to_lowercase();
    let command = match word.as_str() {
        "help" | "?" => "/help",
        "hint" => "/hint",
        "undo" => "/undo",
        "quit" | "exit" => "/quit",
        _ => return None,
    };
    let is_refused = match session.table() {
        Some(table) if matches!(table.position().need(), Need::Roll { .. }) => table.read_throw(line).is_err(),
        Some(_) => refusing(session, line).is_some(),
        // A set-up that offers no words takes any line.
        None => {
            let words = session.completions();
            !words.is_empty() && words.iter().all(|known| known.to_lowercase() != word)
        }
    };
    is_refused.then_some(command)
}

/// The line that the dialogue knows for one that it would refuse, if just one is meant.
pub fn known_line(session: &Session, line: &str) -> Option<String> {
    let (table, line) = (refusing(session, line)?, line.trim().to_lowercase());
    let written_as = |is_meant: fn(&str) -> bool| {
        let lines = table.completions().into_iter();
        let mut meant = lines.filter(|line| table.action(line).is_some_and(|action| is_meant(&action.to_string())));
        meant.next().filter(|_| meant.next().is_none())
    };
    match line.as_str() {
        "roll" => written_as(|written| written.starts_with("roll(") || written == "keep([])"),
        "bank" => written_as(|written| written.starts_with("hold(")),
        _ => {
            let spelled = line.split_whitespace().map(spelled_out).collect::<Vec<_>>().join(" ");
            // Bare numbers are positions or places, and never the start of a name.
            (line.contains(char::is_alphabetic) && table.read(&spelled).is_some()).then_some(spelled)
        }
    }
}

/// `three` for `3`, `sixes` for `6s` and `small` for `sm`.
fn spelled_out(word: &str) -> String {
    let number = |digits: &str| NUMBERS.get(digits.parse::<usize>().ok()?.checked_sub(1)?).copied();
    match (word, number(word), word.strip_suffix('s').and_then(|digits| number(digits.trim_end_matches('\'')))) {
        ("sm" | "sm.", ..) => "small".to_owned(),
        ("lg" | "lg.", ..) => "large".to_owned(),
        (_, Some(number), _) => number.to_owned(),
        (.., Some("six")) => "sixes".to_owned(),
        (.., Some(number)) => format!("{number}s"),
        _ => word.to_owned(),
    }
}

/// Everyone's score, if this line fills a box on a card.
pub fn scores_if_scoring(session: &Session, line: &str) -> Option<Vec<i64>> {
    let table = session.table()?;
    (table.action(line)?.kind.name == "score").then(|| table.position().view(None).scores)
}
