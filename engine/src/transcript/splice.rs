//! Adds steps to a transcript's text and leaves the rest of it, comments included, as it is.
//!
//! The place for new steps is guessed from the lines, and a guess is believed only once the reader
//! has found a trial step there, with everything else unchanged.

use super::write::INDENT;
use super::{Cause, Step, Transcript, TranscriptError};

/// Closing brackets that are tried, from the last step on.
const BRACKETS_TRIED: usize = 16;

const NO_PLACE: Cause =
    Cause::Ambiguous("new steps cannot be added to this `inputs`; write it as a list with one `- ` step to a line");

#[derive(Debug, Clone)]
enum Style {
    Block { indent: String },
    Flow { has_items: bool },
}

/// A text cut open where its steps end.
#[derive(Debug, Clone)]
pub struct Splice {
    before: String,
    after: String,
    style: Style,
}

impl Splice {
    /// Finds the place in `text`, from which `transcript` was read.
    pub fn find(text: &str, transcript: &Transcript) -> Result<Self, TranscriptError> {
        let text = if text.ends_with('\n') { text.to_owned() } else { format!("{text}\n") };
        let last_line = transcript.steps.last().map(|step| step.line);
        let from = last_line.map_or_else(|| inputs_key(&text).unwrap_or(0), |line| line_start(&text, line));
        let mut guesses = block_guesses(&text, from, last_line.is_some()).into_iter().chain(flow_guesses(&text, from));
        guesses.find(|guess| guess.holds(transcript)).ok_or_else(|| transcript.error(last_line, NO_PLACE))
    }

    /// The text with these steps added.
    pub fn with_steps<'s>(&self, steps: impl Iterator<Item = &'s Step>) -> String {
        let item = |(at, step): (usize, &Step)| match &self.style {
            Style::Block { indent } => step.to_block_item(indent),
            Style::Flow { has_items } => {
                format!("{}{}", if *has_items || at > 0 { ", " } else { "" }, step.to_flow_item())
            }
        };
        format!("{}{}{}", self.before, steps.enumerate().map(item).collect::<String>(), self.after)
    }

    /// Without the steps from `line` on, which leaves those of `shorter`. Comment lines stay.
    pub fn cut(&self, line: usize, shorter: &Transcript) -> Option<Self> {
        let (kept, dropped) = self.before.split_at(line_start(&self.before, line));
        let comments = dropped.split_inclusive('\n').filter(|line| line.trim_start().starts_with('#'));
        let cut = Self { before: comments.fold(kept.to_owned(), |text, line| text + line), ..self.clone() };
        cut.holds(shorter).then_some(cut)
    }

    fn holds(&self, transcript: &Transcript) -> bool {
        let trial = Step::Played("trial".to_owned());
        let Ok(read) = Transcript::parse(&self.with_steps([&trial].into_iter()), "", &transcript.folder) else {
            return false;
        };
        let mut expected = transcript.clone();
        expected.steps.push(super::Lined::unplaced(trial));
        expected.description.clone_from(&read.description);
        read.to_yaml() == expected.to_yaml()
    }
}

fn line_start(text: &str, line: usize) -> usize {
    text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum()
}

fn inputs_key(text: &str) -> Option<usize> {
    let is_key = |line: &str| line.trim_start().trim_start_matches(['"', '\'']).starts_with("inputs");
    Some(line_start(text, 1 + text.lines().position(is_key)?))
}

fn indent_of(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches(' ').len()]
}

/// The places before the next key and before the end of the document. `from` is where the last step
/// begins, or else the key `inputs`.
fn block_guesses(text: &str, from: usize, has_steps: bool) -> Vec<Splice> {
    let indent = indent_of(&text[from..]);
    let end_before = |ends: &dyn Fn(&str) -> bool| {
        let mut lines = text[from..].split_inclusive('\n');
        from + lines.next().map_or(0, str::len) + lines.take_while(|line| !ends(line)).map(str::len).sum::<usize>()
    };
    let is_content = |line: &str| !line.trim().is_empty() && !line.trim_start().starts_with('#');
    let next_key = end_before(&|line| is_content(line) && indent_of(line).len() <= indent.len());
    let end = end_before(&|line| matches!(line.trim_end(), "..." | "---"));
    let guess = |before: String, at: usize, indent: String| Splice {
        before,
        after: text[at..].to_owned(),
        style: Style::Block { indent },
    };
    if has_steps {
        return vec![guess(text[..next_key].to_owned(), next_key, indent.to_owned())];
    }
    let without_brackets = format!("{}{}", &text[..from], text[from..next_key].replacen(" []", "", 1));
    vec![
        guess(without_brackets, next_key, format!("{indent}{INDENT}")),
        guess(format!("{}inputs:\n", &text[..end]), end, INDENT.to_owned()),
    ]
}

/// The places before a closing `]`, and a new key before the last `}`.
fn flow_guesses(text: &str, from: usize) -> impl Iterator<Item = Splice> {
    let guess = |at: usize, opening: &str, closing: &str, has_items: bool| {
        let at = text[..at].trim_end().len();
        Splice {
            before: format!("{}{opening}", &text[..at]),
            after: format!("{closing}{}", &text[at..]),
            style: Style::Flow { has_items },
        }
    };
    let brackets = text[from..].rmatch_indices(']').take(BRACKETS_TRIED).map(move |(at, _)| from + at);
    let in_lists = brackets.flat_map(move |at| [true, false].map(|has_items| guess(at, "", "", has_items)));
    in_lists.chain(text.rfind('}').map(|at| guess(at, ", inputs: [", "]", false)))
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;

    fn read(text: &str) -> Transcript {
        Transcript::parse(text, "", Path::new("")).unwrap()
    }

    #[test]
    fn steps_are_added_in_the_style_of_the_file() {
        let cases = [
            ("game: pig\ninputs:\n- a # first\n# end", "game: pig\ninputs:\n- a # first\n# end\n- r\n- played: h\n"),
            (
                "inputs:\n   - expect: |\n       a\n\ngame: pig\n",
                "inputs:\n   - expect: |\n       a\n\n   - r\n   - played: h\ngame: pig\n",
            ),
            ("---\ngame: pig\n...\n", "---\ngame: pig\ninputs:\n  - r\n  - played: h\n...\n"),
            ("inputs: [] # none\ngame: pig\n", "inputs: # none\n  - r\n  - played: h\ngame: pig\n"),
            ("inputs: [a, ']']\nrolls: [1]\ngame: pig\n", "inputs: [a, ']', r, {played: h}]\nrolls: [1]\ngame: pig\n"),
            ("{game: pig, rolls: [1]}\n", "{game: pig, rolls: [1], inputs: [r, {played: h}]}\n"),
        ];
        let steps = [Step::Type("r".to_owned()), Step::Played("h".to_owned())];
        for (text, expected) in cases {
            assert_eq!(Splice::find(text, &read(text)).unwrap().with_steps(steps.iter()), expected);
        }
    }

    #[test]
    fn cutting_steps_keeps_the_comments() {
        let text = "game: pig\ninputs:\n  - a\n  - b\n  # why\n  - expect: c\n";
        let cut = Splice::find(text, &read(text)).unwrap().cut(4, &read("{game: pig, inputs: [a]}")).unwrap();
        assert_eq!(cut.with_steps([].into_iter()), "game: pig\ninputs:\n  - a\n  # why\n");
    }
}
