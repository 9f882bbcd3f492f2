//! What a suite should show.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use dicecup_rules::text::{counted, shortened};
use dicecup_script::coverage::{Outcome, ScriptCoverage, Site, SiteKind};

/// Characters of code that a description repeats.
const CODE_CHARS: usize = 70;

/// One thing. Of those that a play shows, the first in this order names it.
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Goal {
    /// A game of so many seats gets to its second round.
    Seats(usize),
    Ending(Ending),
    /// A wrong input at the question with this name.
    Wrong(String),
    /// A position is below, at or above a setting.
    Margin(&'static str, Ordering),
    /// An outcome in a script.
    Probe {
        script: usize,
        slot: u32,
    },
    /// The message with this key is said.
    Message(&'static str),
    /// A move that has a name is made, and scores or does not.
    Move(String, bool),
    /// A die shows the face with this name.
    Face(String),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Ending {
    FirstWins,
    OtherWins,
    Tie,
    Loss,
}

/// Goals, each with a distance: how near to its boundary it is, where it has one.
pub type Goals = BTreeMap<Goal, u64>;

/// How much a goal matters.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    Needed,
    /// Only while the suite is small.
    Wished,
    /// It only shows the search its way.
    Guiding,
}

impl Goal {
    pub fn rank(&self, scripts: &[ScriptCoverage]) -> Rank {
        let Self::Probe { script, slot } = *self else { return Rank::Needed };
        match scripts[script].site_of(slot) {
            (Site { kind: SiteKind::Equality, .. }, Outcome::Less | Outcome::Equal | Outcome::Greater) => Rank::Guiding,
            (_, Outcome::Less | Outcome::Greater) => Rank::Wished,
            _ => Rank::Needed,
        }
    }

    /// The lower, the better it names a play. A branch says more than the statements in it, or a part of its condition.
    pub fn vagueness(&self, scripts: &[ScriptCoverage]) -> u8 {
        let Self::Probe { script, slot } = *self else { return if self < &Self::Message("") { 0 } else { 5 } };
        match scripts[script].site_of(slot) {
            (site, Outcome::Ran | Outcome::True) if site.kind.is_branching() => 1,
            (_, Outcome::Equal) => 2,
            (Site { kind: SiteKind::If, .. }, _) => 3,
            (Site { kind: SiteKind::Statement, .. }, _) => 6,
            _ => 4,
        }
    }

    /// The words for a file's name, and a sentence.
    pub fn in_words(&self, scripts: &[ScriptCoverage]) -> (String, String) {
        let both = |name: &str, sentence: &str| (name.to_owned(), sentence.to_owned());
        match self {
            Self::Seats(seats) => {
                let players = counted(*seats as u64, "player");
                both(&players, &format!("A game for {players}."))
            }
            Self::Ending(Ending::FirstWins) => both("win", "The first player wins."),
            Self::Ending(Ending::OtherWins) => both("later player wins", "A later player wins."),
            Self::Ending(Ending::Tie) => both("tie", "Several players share the win."),
            Self::Ending(Ending::Loss) => both("loss", "Nobody wins."),
            Self::Wrong(question) => both("wrong inputs", &format!("A wrong input is refused at `{question}`.")),
            Self::Margin(setting, order) => {
                let side = ["just below", "exactly at", "just above"][(*order as i8 + 1) as usize];
                both(&format!("{side} {setting}"), &format!("A player is {side} the `{setting}`."))
            }
            Self::Message(key) => both(key, &format!("The message `{key}` is shown.")),
            Self::Move(name, true) => both(name, &format!("`{name}` scores.")),
            Self::Move(name, false) => both(&format!("{name} for nothing"), &format!("`{name}` scores nothing.")),
            Self::Face(name) => both(name, &format!("A die shows `{name}`.")),
            &Self::Probe { script, slot } => {
                let (site, outcome) = scripts[script].site_of(slot);
                let (code, (ending, happens)) = (site.code(&scripts[script].source), words_for(outcome));
                both(
                    &format!("{} {ending}", words_of_code(&code)),
                    &format!("`{}` {happens}.", shortened(&code, CODE_CHARS)),
                )
            }
        }
    }
}

fn words_for(outcome: Outcome) -> (&'static str, &'static str) {
    match outcome {
        Outcome::Ran => ("", "runs"),
        Outcome::True => ("", "is true"),
        Outcome::False => ("is false", "is false"),
        Outcome::Less => ("just below", "has its left side just below its right"),
        Outcome::Equal => ("exactly", "has equal sides"),
        Outcome::Greater => ("just above", "has its left side just above its right"),
    }
}

/// The first few names and numbers of some code, with its comparisons as words.
pub fn words_of_code(code: &str) -> String {
    const MOST_WORDS: usize = 6;
    const OPERATORS: [(&str, &str); 10] = [
        ("=>", " "),
        ("==", " is "),
        ("!=", " is_not "),
        (">=", " reaches "),
        ("<=", " at_most "),
        (">", " over "),
        ("<", " under "),
        ("&&", " and "),
        ("||", " or "),
        ("!in ", " not_in "),
    ];
    let code = OPERATORS.iter().fold(
        code.strip_prefix('!').map_or_else(|| code.to_owned(), |rest| format!("not {rest}")),
        |code, (symbol, word)| code.replace(symbol, word),
    );
    let is_telling =
        |word: &&str| !["", "game", "rules", "let", "return", "if", "say", "tell", "note", "player"].contains(word);
    let mut words: Vec<&str> =
        code.split(|c: char| !c.is_alphanumeric() && c != '_').filter(is_telling).take(MOST_WORDS).collect();
    while words.pop_if(|last| OPERATORS.iter().any(|(_, word)| word.trim() == *last)).is_some() {}
    words.join(" ")
}
