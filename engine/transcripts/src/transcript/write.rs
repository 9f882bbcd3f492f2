//! Writes transcripts that a person can read and edit.

use std::fmt::Write;

use dicecup_games::fields::Given;
use dicecup_rules::text::{joined, printable};

use super::slips::step_meant_by;
use super::steps::disguised_key;
use super::{GameSource, Lined, Step, Transcript, VERSION};

/// What the steps of a written transcript are indented by.
pub const INDENT: &str = "  ";

/// Words that another YAML reader would take for something other than text.
const KEYWORDS: [&str; 9] = ["null", "true", "false", "yes", "no", "on", "off", "y", "n"];
/// Digits that every reader keeps, even one whose numbers are all floating-point.
const EXACT_DIGITS: usize = 15;

impl Transcript {
    /// The transcript as YAML, with its description as the opening comment.
    pub fn to_yaml(&self) -> String {
        let mut yaml = String::new();
        for line in self.description.split(['\n', '\u{2028}', '\u{2029}']).filter(|line| !line.is_empty()) {
            let _ = writeln!(yaml, "# {}", printable(line).replace(['\u{fffe}', '\u{ffff}'], "?"));
        }
        let mut key = |name: &str, value: Option<String>| yaml.extend(value.map(|value| format!("{name}: {value}\n")));
        key("version", Some(VERSION.to_string()));
        key("source", self.source.as_ref().map(|path| scalar(&path.value)));
        match &self.game.value {
            GameSource::Named(name) => key("game", Some(scalar(name))),
            GameSource::Script(source) => key("script", Some(block(source, INDENT))),
        }
        let set =
            self.set.iter().map(|change| format!("{}: {}", scalar(&change.value.name), setting(&change.value.value)));
        key("set", (!self.set.is_empty()).then(|| format!("{{{}}}", joined(set, ", "))));
        key("seed", self.seed.as_ref().map(|seed| seed.value.to_string()));
        key("rng", self.generator.map(|generator| generator.to_string()));
        key("dice", self.dice_are_typed.then(|| "typed".to_owned()));
        key("rolls", (self.dice_are_typed || !self.rolls.is_empty()).then(|| list(&self.rolls)));
        key("players", self.players.as_ref().map(|players| list(&players.value)));
        key("run_bots", self.runs_bots.then(|| true.to_string()));
        let external = self.external_bots.iter().map(|name| scalar(name));
        key("external", (!self.external_bots.is_empty()).then(|| format!("[{}]", joined(external, ", "))));
        key("position", self.position.as_ref().map(|position| Given::Map(position.value.0.clone()).spelled(setting)));
        key("points", self.points.as_ref().map(|points| points.value.to_string()));
        key("group", self.group.as_ref().map(|group| scalar(&group.value)));
        key("snapshot", (!self.has_snapshot).then(|| false.to_string()));
        yaml.push_str("inputs:\n");
        yaml.extend(self.steps.iter().map(|step| step.value.to_block_item(INDENT)));
        yaml
    }
}

impl Step {
    /// The step as lines of a block list.
    pub fn to_block_item(&self, indent: &str) -> String {
        let in_lines = |key, text| format!("{indent}- {key}: {}\n", block(text, &format!("{indent}    ")));
        match self {
            Self::Expect(text) if text.contains('\n') => in_lines("expect", text),
            Self::Reject(text) if text.contains('\n') => in_lines("reject", text),
            _ => format!("{indent}- {}\n", self.on_one_line()),
        }
    }

    /// The step as an item between square brackets.
    pub fn to_flow_item(&self) -> String {
        match self {
            Self::Type(_) => self.on_one_line(),
            _ => format!("{{{}}}", self.on_one_line()),
        }
    }

    fn on_one_line(&self) -> String {
        match self {
            // The games trim what is typed, and the space keeps the reader from refusing it.
            Self::Type(line) if disguised_key(line).is_some() => scalar(&format!(" {line}")),
            Self::Type(line) if step_meant_by(line).is_some() => in_quotes(line),
            Self::Type(line) => scalar(line),
            Self::Expect(text) => format!("expect: {}", scalar(text)),
            Self::Reject(text) => format!("reject: {}", scalar(text)),
            Self::Played(line) => format!("played: {}", scalar(line)),
            Self::Eof => "eof: true".to_owned(),
        }
    }
}

/// Texts between square brackets.
pub fn list(items: &[Lined<String>]) -> String {
    format!("[{}]", joined(items.iter().map(|item| scalar(&item.value)), ", "))
}

fn setting(value: &str) -> String {
    if value.parse::<bool>().is_ok() { value.to_owned() } else { scalar(value) }
}

/// Text that reads back the same in any place: bare where that is plainly safe, else in double quotes.
pub fn scalar(text: &str) -> String {
    let is_bare = text.starts_with(char::is_alphanumeric)
        && text.ends_with(|c: char| c.is_alphanumeric() || c == '!' || c == '.')
        && text.chars().all(|c| c.is_alphanumeric() || " .!'/_-:".contains(c))
        && !text.contains(": ")
        && !may_be_respelled(text);
    if is_bare { text.to_owned() } else { in_quotes(text) }
}

fn in_quotes(text: &str) -> String {
    let escape = |c: char| match c {
        '"' | '\\' | '\n' | '\t' | '\r' => c.escape_default().to_string(),
        _ if needs_escape(c) => format!("\\u{:04x}", u32::from(c)),
        _ => c.to_string(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}

/// Whether some YAML reader would give back a truth value, a date or a number that is spelled otherwise.
fn may_be_respelled(text: &str) -> bool {
    if !text.starts_with(|c: char| c.is_ascii_digit()) {
        return KEYWORDS.iter().any(|word| word.eq_ignore_ascii_case(text));
    }
    let is_plain_number =
        text.len() <= EXACT_DIGITS && text.parse::<u64>().is_ok_and(|number| number.to_string() == text);
    // No number has a space, and the dates that have one also have dashes.
    let is_words = text.contains(' ') && !text.contains('-');
    !is_plain_number && !is_words
}

fn needs_escape(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

/// Lines as an indented block where that keeps them, apart from the line ends after the last.
fn block(text: &str, indent: &str) -> String {
    let text = text.trim_end_matches('\n');
    if text.starts_with(char::is_whitespace)
        || text.is_empty()
        || text.chars().any(|c| needs_escape(c) && c != '\n' && c != '\t')
    {
        return scalar(text);
    }
    let lines =
        text.split('\n').map(|line| if line.is_empty() { "\n".to_owned() } else { format!("\n{indent}{line}") });
    format!("|{}", lines.collect::<String>())
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::transcript::Lined;

    #[test]
    fn what_another_reader_would_respell_is_quoted() {
        let respelled =
            "007 00 1e3 1E-3 1.50 1. 0x10 0o7 0b1 1_000 1:30 2022-01-01 +7 -0 .5 .inf 1234567890123456 y N No";
        for text in respelled.split(' ').chain(["2001-12-14 21:59:43"]) {
            assert_eq!(scalar(text), format!("\"{text}\""));
        }
        for text in ["0", "7", "4294967296", "1 3 5", "3 of a kind", "r", "bot:greedy"] {
            assert_eq!(scalar(text), text);
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn any_text_reads_back_as_it_was_written(text in "(?s)[-a1 :#'\"\\\\\t\n\r!&*|>%@,\\[\\]{}?~.\u{85}\u{2028}\u{feff}\u{ffff}]{0,6}|.{0,6}") {
            let line = text.replace('\n', "");
            let mut written = Transcript::new(GameSource::Script(text.clone()));
            written.description.clone_from(&text);
            written.players = Some(Lined::unplaced(vec![Lined::unplaced(text.clone())]));
            written.steps = [Step::Type(line.clone()), Step::Played(line), Step::Eof].map(Lined::unplaced).into();

            let read = Transcript::parse(&written.to_yaml(), "", Path::new("")).unwrap();
            let GameSource::Script(script) = &read.game.value else { unreachable!() };
            prop_assert_eq!(script.trim_end_matches('\n'), text.trim_end_matches('\n'));
            prop_assert_eq!(&read.players.unwrap().value[0].value, &text);
            prop_assert!(read.steps.iter().map(|step| &step.value).eq(written.steps.iter().map(|step| &step.value)));
        }
    }
}
