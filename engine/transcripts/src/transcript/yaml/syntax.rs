//! Turns a YAML syntax error into a line, a cause and a likely cure.

use serde::Deserialize;
use serde::de::IgnoredAny;

use dicecup_rules::text::printable;

use crate::transcript::Cause;
use crate::transcript::error::LinedCause;

const NO_TABS: &str = "; indent with spaces, not tabs";
const QUOTE_EXPECT: &str = "; put the expected text in quotes, as in expect: \"Sum: 7\"";
const CLOSE_QUOTE: &str = "; close the quote, and inside double quotes write \\\\ for a backslash";
const BAD_ESCAPE: &str =
    "; inside double quotes a backslash begins an escape, so correct it, or write \\\\ for a backslash";
const CLOSE_BRACKET: &str = "; close the bracket, or put the text in quotes";
const NO_DASH: &str = "; begin each step with `- `";
const GENERAL: &str = "; check the indentation, and put text that has `: ` or begins with punctuation in quotes";

/// The parser refuses these without saying where they are.
pub fn refuse_control_characters(text: &str) -> Result<(), LinedCause> {
    let is_refused = |c: char| (c.is_control() && c != '\n' && c != '\t') || matches!(c, '\u{fffe}' | '\u{ffff}');
    match text.find(is_refused) {
        None => Ok(()),
        Some(at) => Err(Cause::Ambiguous(
            "this line has a control character; remove it, or write it in double quotes, such as \"\\e\"",
        )
        .at(line_at(text, at))),
    }
}

/// The error for an escape at this byte that is half of a character.
pub fn lone_half(text: &str, at: usize) -> LinedCause {
    let cause = "this `\\u` escape is half of a character, and its other half is missing; write the character itself";
    Cause::Ambiguous(cause).at(line_at(text, at))
}

fn line_at(text: &str, at: usize) -> usize {
    text[..at].matches('\n').count() + 1
}

/// The error in a text that is known to have one, and to be within the limits up to there.
pub fn find_error(text: &str) -> LinedCause {
    match serde_yaml::Deserializer::from_str(text).find_map(|document| IgnoredAny::deserialize(document).err()) {
        Some(error) => explain(text, &error),
        None => Cause::Syntax { problem: "it does not parse".to_owned(), cure: GENERAL }.at(1),
    }
}

pub fn explain(text: &str, error: &serde_yaml::Error) -> LinedCause {
    let message = error.to_string();
    let problem = message.split(" at line ").next().unwrap_or_default();
    // An unclosed quote or bracket is noticed far from where it opened, which the message adds.
    let opened = |context: &str| {
        let (_, after) = message.split_once(context)?;
        after.split_once(" at line ")?.1.split(' ').next()?.parse::<usize>().ok()
    };
    let noticed = error.location().map_or(1, |location| location.line());
    let (line, cure) = match (opened("a quoted scalar"), opened("a flow "), opened("a simple key")) {
        (Some(_), ..) if problem.contains("escape") || problem.contains("hexadecimal") => (noticed, BAD_ESCAPE),
        (Some(line), ..) => (line, CLOSE_QUOTE),
        (_, Some(line), _) => (line, CLOSE_BRACKET),
        (.., Some(line)) => (line, GENERAL),
        _ => (noticed, GENERAL),
    };
    // These slips are noticed only on a later line, if they are the cause.
    let slip = text.lines().zip(1..=line).find_map(|(source, line)| Some((line, slip_in(source)?)));
    let (line, cure) = slip.filter(|_| cure == GENERAL).unwrap_or((line, cure));
    let source = text.lines().nth(line - 1).unwrap_or_default();
    let indent = &source[..source.len() - source.trim_start_matches([' ', '\t', '-']).len()];
    let step = ["expect:", "reject:"].into_iter().find_map(|key| source.split_once(key));
    let cure = match step {
        _ if indent.contains('\t') => NO_TABS,
        Some((before, _)) if before.trim().is_empty() => NO_DASH,
        Some((_, text))
            if !text.trim_start().starts_with(['"', '\'', '|', '>']) && !problem.contains("'-' indicator") =>
        {
            QUOTE_EXPECT
        }
        _ => cure,
    };
    Cause::Syntax { problem: printable(problem).into_owned(), cure }.at(line)
}

fn slip_in(line: &str) -> Option<&'static str> {
    let (key, rest) = line.split_once(':').unwrap_or_default();
    let is_key = !key.is_empty() && key.bytes().all(|c| c.is_ascii_lowercase());
    if line.starts_with("```") {
        Some("; remove the Markdown fence")
    } else {
        (is_key && rest.starts_with(|c| c != ' ' && c != '\t')).then_some("; put an ordinary space after the colon")
    }
}
