//! The ways in which a well-formed transcript fails, told so that its author can act.

use std::fmt;

use dicecup_rules::text::{printable, quoted, shortened};

use super::expect::{Expectation, through_match, unmet};
use super::window::Window;
use super::{Input, Lined};

/// Lines of a window that a failure shows.
const LINES_SHOWN: usize = 40;
const CHARS_SHOWN: usize = 400;

/// A step that did not hold.
#[derive(Debug, Clone)]
pub struct Failure {
    /// The step's line.
    pub line: usize,
    /// What went wrong.
    pub kind: FailureKind,
    /// What was typed last.
    pub after: Lined<Input>,
    /// The end of what was printed since, or what led up to a rejected text.
    pub printed: String,
}

/// What went wrong with a step.
#[derive(Debug, Clone)]
pub enum FailureKind {
    /// A line of an `expect` was not printed.
    Unmet {
        /// That line.
        text: String,
        /// Why something like it did not count.
        near_miss: Option<&'static str>,
    },
    /// The text of a `reject` was printed.
    Rejected {
        /// That text.
        text: String,
    },
    /// Steps remain after the dialogue has ended.
    LeftOver {
        /// How many.
        steps: usize,
    },
    /// A `played` step stands where no bot moves.
    NoBotToMove,
    /// A bot no longer makes the move of its `played` step.
    PlaysOtherwise {
        /// Its path.
        bot: String,
        /// What it played.
        recorded: String,
        /// What it plays.
        now: String,
    },
    /// A `played` step is not a legal move.
    Illegal {
        /// What was played.
        text: String,
        /// What a person would have been told.
        refusal: String,
    },
}

impl FailureKind {
    /// Why a step does not hold on a window. `text` is its [breach](Expectation::breach).
    pub fn of_step(step: &Expectation, text: &str, window: &str) -> Self {
        if !step.is_wanted {
            return Self::Rejected { text: text.to_owned() };
        }
        let squeezed = |text: &str| text.split_whitespace().collect::<String>();
        let near_miss = if unmet(text, &mut [Window::new(window, &[])]).is_none() {
            Some("it was printed, but not after the lines before it in this `expect`")
        } else if window.contains(text) {
            Some("it was printed only as part of a longer word or number")
        } else if window.to_lowercase().contains(&text.to_lowercase()) {
            Some("it was printed in another letter case")
        } else {
            squeezed(window).contains(&squeezed(text)).then_some("it was printed with other spacing")
        };
        Self::Unmet { text: text.to_owned(), near_miss }
    }
}

impl Failure {
    /// A failure at `line`, with what led to it.
    pub fn new(line: usize, kind: FailureKind, after: &Lined<Input>, window: &str) -> Self {
        let window = if let FailureKind::Rejected { text } = &kind { through_match(text, window) } else { window };
        let mut lines: Vec<String> = window.lines().rev().take(LINES_SHOWN + 1).map(cut_short).collect();
        if let Some(earlier) = lines.get_mut(LINES_SHOWN) {
            "(earlier lines are left out)".clone_into(earlier);
        }
        lines.reverse();
        Self { line, kind, after: after.clone(), printed: lines.join("\n") }
    }

    /// The input that led to it, and what that printed.
    pub fn details(&self) -> String {
        let mut details = format!("{}, the game printed:\n", self.after);
        for line in self.printed.lines() {
            details.push_str(format!("  | {line}").trim_end());
            details.push('\n');
        }
        if self.printed.is_empty() {
            details.push_str("  (nothing)\n");
        }
        details
    }
}

/// A turn at Pigs can be one line of megabytes.
fn cut_short(line: &str) -> String {
    printable(&shortened(line, CHARS_SHOWN)).into_owned()
}

impl fmt::Display for FailureKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unmet { text, near_miss: None } => write!(f, "expected {}, which was not printed", quoted(text)),
            Self::Unmet { text, near_miss: Some(why) } => write!(f, "expected {}; {why}", quoted(text)),
            Self::Rejected { text } => write!(f, "{} was printed, and this step rejects it", quoted(text)),
            Self::LeftOver { steps: 1 } => f.write_str("the dialogue has ended, and this step is left over"),
            Self::LeftOver { steps } => {
                write!(f, "the dialogue has ended, and {steps} steps are left over from here on")
            }
            Self::NoBotToMove => f.write_str("this `played` step stands where a person must type, not a bot"),
            Self::PlaysOtherwise { bot, recorded, now } => write!(
                f,
                "{} plays {} here, and not {} as recorded; if that is right, record the game again",
                printable(bot),
                quoted(now),
                quoted(recorded)
            ),
            Self::Illegal { text, refusal } => write!(f, "the bot cannot have played {}: {refusal}", quoted(text)),
        }
    }
}

impl fmt::Display for Lined<Input> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.value {
            Input::Start => f.write_str("Before anything was typed"),
            Input::Line(text) if text.is_empty() => write!(f, "After an empty line was typed (line {})", self.line),
            Input::Line(text) => write!(f, "After {} was typed (line {})", quoted(text), self.line),
            Input::Eof => write!(f, "After the input ended (line {})", self.line),
        }
    }
}
