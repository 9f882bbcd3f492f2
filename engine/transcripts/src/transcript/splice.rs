//! Adds steps to a transcript's text and leaves the rest of it, comments included, as it is.
//!
//! The parser says where the steps end. The place is used only once the reader has found a trial
//! step there, with everything else unchanged.

use std::ops::Range;

use dicecup_rules::text::joined;

use super::write::INDENT;
use super::yaml::{self, Form, Places, Value, ValuePlace};
use super::{Cause, Lined, Step, Transcript, TranscriptError};

const KEY: &str = "inputs";

const NO_PLACE: Cause =
    Cause::Ambiguous("new steps cannot be added to this `inputs`; write it as a list with one `- ` step to a line");

#[derive(Debug, Clone)]
enum Style {
    Block {
        indent: String,
    },
    Flow {
        has_items: bool,
    },
    /// Between brackets, each on a line of its own.
    FlowLines {
        indent: String,
    },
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
        let splice = places(&text).map(|places| Self::at(&text, &places, transcript));
        let last_line = transcript.steps.last().map(|step| step.line);
        splice.filter(|splice| splice.holds(transcript)).ok_or_else(|| transcript.error(last_line, NO_PLACE))
    }

    /// The text with these steps added.
    pub fn with_steps<'s>(&self, steps: impl Iterator<Item = &'s Step>) -> String {
        let item = |(at, step): (usize, &Step)| match &self.style {
            Style::Block { indent } => step.to_block_item(indent),
            Style::Flow { has_items } => {
                format!("{}{}", if *has_items || at > 0 { ", " } else { "" }, step.to_flow_item())
            }
            Style::FlowLines { indent } => format!("{indent}{},\n", step.to_flow_item()),
        };
        format!("{}{}{}", self.before, steps.enumerate().map(item).collect::<String>(), self.after)
    }

    /// Without the steps from `line` on, which leaves those of `shorter`. Comment lines stay.
    pub fn cut(&self, line: usize, shorter: &Transcript) -> Option<Self> {
        let lines: Vec<&str> = self.before.split_inclusive('\n').collect();
        // A step's dash may stand above its value.
        let dash = lines.iter().take(line).rposition(|line| line.trim_start().starts_with('-'));
        let cut_at = |at: usize| {
            let (kept, dropped) = lines.split_at(at.min(lines.len()));
            let comments = dropped.iter().filter(|line| is_comment(line));
            Self { before: kept.iter().chain(comments).copied().collect(), ..self.clone() }
        };
        [line.saturating_sub(1)].into_iter().chain(dash).map(cut_at).find(|cut| cut.holds(shorter))
    }

    fn at(text: &str, places: &Places, transcript: &Transcript) -> Self {
        let Places { root, entry, has_later_key } = places;
        let key_column = column(text, root.opening.end);
        let step_indent = " ".repeat(key_column) + INDENT;
        let in_brackets = |replaced: Range<usize>, opening: &str, has_items: bool| Self {
            before: format!("{}{opening}", &text[..replaced.start]),
            after: format!("]{}", &text[replaced.end..]),
            style: Style::Flow { has_items },
        };
        let in_block = |at: usize, before: String, indent: String| Self {
            before,
            after: text[at..].to_owned(),
            style: Style::Block { indent },
        };
        let Some((key, list)) = entry else {
            if root.form == Form::Flow {
                return in_brackets(root.content_end()..root.content_end(), &format!(", {KEY}: ["), false);
            }
            let before = format!("{}{}{KEY}:\n", &text[..root.closing], " ".repeat(key_column));
            return in_block(root.closing, before, step_indent);
        };
        let below =
            || if *has_later_key { after_own_comments(text, list.content_end(), key_column) } else { root.closing };
        match (root.form, list.form) {
            (_, Form::Alias) => {
                let steps = joined(transcript.steps.iter().map(|step| step.value.to_flow_item()), ", ");
                in_brackets(list.opening.clone(), &format!("[{steps}"), !steps.is_empty())
            }
            (Form::Flow, Form::Scalar) => {
                let has_colon = text[key.end..list.opening.end].trim_start().starts_with(':');
                in_brackets(list.opening.clone(), if has_colon { " [" } else { ": [" }, false)
            }
            (_, Form::Scalar) => in_block(below(), text[..below()].to_owned(), step_indent),
            (_, Form::Block) => {
                // The parser opens a list before its first dash, or after it if the list is not indented.
                let dash = list.opening.end - usize::from(text[list.opening.clone()].ends_with('-'));
                in_block(below(), text[..below()].to_owned(), " ".repeat(column(text, dash)))
            }
            (Form::Block, Form::Flow) if text[key.end..=list.closing] == *": []" => {
                let before = format!("{}:{}", &text[..key.end], &text[list.closing + 1..below()]);
                in_block(below(), before, step_indent)
            }
            (_, Form::Flow) => Self::in_flow_list(text, list, step_indent),
        }
    }

    fn in_flow_list(text: &str, list: &ValuePlace, indent: String) -> Self {
        let (end, has_items) = (list.content_end(), !list.item_ends.is_empty());
        let gap = &text[end..list.closing];
        let Some(comment) = gap.rfind('#') else {
            return Self {
                before: text[..end].to_owned(),
                after: text[end..].to_owned(),
                style: Style::Flow { has_items },
            };
        };
        // The new steps go below the comments, which are about the old ones.
        let below = next_line(text, end + comment + 1);
        let has_comma = gap.lines().any(|line| line.trim_start().starts_with(','));
        let comma = if has_items && !has_comma { "," } else { "" };
        let at = if text[below..list.closing].contains(',') { list.closing } else { below };
        Self {
            before: format!("{}{comma}{}", &text[..end], &text[end..at]),
            after: text[at..].to_owned(),
            style: Style::FlowLines { indent },
        }
    }

    fn holds(&self, transcript: &Transcript) -> bool {
        let trial = Step::Played("trial".to_owned());
        let Ok(read) = Transcript::parse(&self.with_steps([&trial].into_iter()), "", &transcript.folder) else {
            return false;
        };
        let mut expected = transcript.clone();
        expected.steps.push(Lined::unplaced(trial));
        meaning(read) == meaning(expected)
    }
}

/// A transcript without what makes no difference to a replay.
fn meaning(mut transcript: Transcript) -> String {
    transcript.description.clear();
    for step in &mut transcript.steps {
        if let Step::Expect(text) | Step::Reject(text) = &mut step.value {
            text.truncate(text.trim_end().len());
        }
    }
    transcript.to_yaml()
}

fn places(text: &str) -> Option<Places> {
    let Value::Map(pairs) = yaml::parse(text).ok()?.value else { return None };
    let number = pairs.into_iter().position(|(key, _)| matches!(key.value, Value::Scalar(key) if key == KEY));
    Places::find(text, number)
}

fn column(text: &str, at: usize) -> usize {
    text[..at].chars().rev().take_while(|&c| c != '\n').count()
}

/// The start of the first line that begins at or after this byte.
fn next_line(text: &str, at: usize) -> usize {
    if column(text, at) == 0 { at } else { text[at..].find('\n').map_or(text.len(), |end| at + end + 1) }
}

fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with('#')
}

/// The line after a value that ends at this byte and the comments indented under it. Other comments are the next key's.
fn after_own_comments(text: &str, end: usize, key_column: usize) -> usize {
    let start = next_line(text, end);
    let is_own = |line: &str| is_comment(line) && line.len() - line.trim_start().len() > key_column;
    let lines: Vec<&str> =
        text[start..].split_inclusive('\n').take_while(|line| line.trim().is_empty() || is_own(line)).collect();
    let own = lines.iter().rposition(|line| is_own(line)).map_or(0, |last| last + 1);
    start + lines[..own].iter().map(|line| line.len()).sum::<usize>()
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
            ("game: pig\ninputs: [a # why\n]\n", "game: pig\ninputs: [a, # why\n  r,\n  {played: h},\n]\n"),
            (
                "game: pig\ninputs: [\n  é, # one ]\n  # two\n  ]\n",
                "game: pig\ninputs: [\n  é, # one ]\n  # two\n  r,\n  {played: h},\n  ]\n",
            ),
            ("game: pig\ninputs: [expect: a,]\n", "game: pig\ninputs: [expect: a, r, {played: h},]\n"),
            ("game: pig\ninputs:\n  -\n    a\n", "game: pig\ninputs:\n  -\n    a\n  - r\n  - played: h\n"),
            (
                "inputs:\n  - a\n  # on a\n\n# on the game\ngame: pig\n",
                "inputs:\n  - a\n  # on a\n  - r\n  - played: h\n\n# on the game\ngame: pig\n",
            ),
            ("inputs:\n# on the game\ngame: pig\n", "inputs:\n  - r\n  - played: h\n# on the game\ngame: pig\n"),
            ("  game: pig\n", "  game: pig\n  inputs:\n    - r\n    - played: h\n"),
            ("{game: pig # why\n}\n", "{game: pig, inputs: [r, {played: h}] # why\n}\n"),
            ("players: &a [A]\ninputs: *a\ngame: pig\n", "players: &a [A]\ninputs: [A, r, {played: h}]\ngame: pig\n"),
        ];
        let steps = [Step::Type("r".to_owned()), Step::Played("h".to_owned())];
        for (text, expected) in cases {
            assert_eq!(Splice::find(text, &read(text)).unwrap().with_steps(steps.iter()), expected);
        }
    }

    #[test]
    fn every_layout_has_a_place() {
        let items = [
            "a",
            "",
            "'a\n      b'",
            "expect: |\n      a",
            "expect: >+\n      a\n",
            "played:",
            "{played: }",
            "&x a",
            "\"\\ud83c\\udfb2\"",
        ];
        let blocks = items.iter().flat_map(|item| {
            [
                format!("\n  - {item}"),
                format!("\n- {item}"),
                format!(" &l\n- b\n- # c\n  {item}"),
                format!("\n  -\n    {item}"),
            ]
        });
        let flows = [
            "",
            " []",
            " [ ]",
            "\n  []",
            " [ # c\n ]",
            " [a # c\n ,]",
            " [a, # c\n # ]\n ]",
            " [played: ]",
            " [played: # c\n ]",
            " &l [a]",
        ];
        let flows = flows.into_iter().map(str::to_owned);
        let mut texts =
            vec!["{game: pig, inputs}".to_owned(), "{game: pig,}".to_owned(), "{game: pig, set: }".to_owned()];
        for list in flows.clone() {
            texts.extend([
                format!("{{\"game\": \"pig\", \"inputs\":{list} }}"),
                format!("{{inputs: {list} , game: pig}}"),
            ]);
        }
        for list in blocks.chain(flows) {
            texts.extend(
                ["", "\n", "\n# end", "\n...\n", "\n---\n"].map(|end| format!("game: pig\ninputs:{list}{end}")),
            );
            texts.push(format!(
                "description: |\n  inputs: []\n'inputs':{list}\n# c\nrolls: [{}]\ngame: pig",
                "[1],".repeat(20)
            ));
        }
        for text in texts {
            assert!(Splice::find(&text, &read(&text)).is_ok(), "{text}");
        }
    }

    #[test]
    fn a_step_is_cut_with_the_dash_above_it() {
        let text = "game: pig\ninputs:\n  - a\n  -\n    b\n";
        let cut = Splice::find(text, &read(text)).unwrap().cut(5, &read("{game: pig, inputs: [a]}")).unwrap();
        assert_eq!(cut.with_steps([].into_iter()), "game: pig\ninputs:\n  - a\n");
    }

    #[test]
    fn cutting_steps_keeps_the_comments() {
        let text = "game: pig\ninputs:\n  - a\n  - b\n  # why\n  - expect: c\n";
        let cut = Splice::find(text, &read(text)).unwrap().cut(4, &read("{game: pig, inputs: [a]}")).unwrap();
        assert_eq!(cut.with_steps([].into_iter()), "game: pig\ninputs:\n  - a\n  # why\n");
    }
}
