//! An adapter that has been read and checked.

use regex::Regex;

use dicecup_games::observed::Offer;
use dicecup_rules::text::same_name;
use dicecup_transcripts::transcript::Transcript;

use super::answer::{Answer, Answers, Spelling};
use super::names::Names;
use super::pattern::{Hole, Match, Pattern};

/// A question that the program asks, and its answers.
#[derive(Debug)]
pub struct Prompt {
    /// The end of what the program prints before it waits.
    pub pattern: Pattern,
    /// What is typed there.
    pub answers: Answers,
}

/// How to play one program.
#[derive(Debug)]
pub struct Adapter {
    /// Its `game`, `script` and `set`, with the file's name.
    pub rules: Transcript,
    /// The program's words.
    pub names: Names,
    /// The players that the program plays itself, if the adapter says so.
    pub computer: Option<Vec<usize>>,
    /// `reads`.
    pub reads: Vec<Pattern>,
    /// `prompts`.
    pub prompts: Vec<Prompt>,
    /// How the details of a move are typed.
    pub spelling: Spelling,
    /// Finds each face in a hand.
    pub faces: Regex,
}

impl Adapter {
    /// The prompt that a text ends with. Of several, the one that covers the most.
    pub fn prompt_ending(&self, text: &str) -> Option<(usize, Match)> {
        let text = text.trim_end();
        let found = |(at, prompt): (usize, &Prompt)| Some((at, prompt.pattern.matches(text).next()?));
        self.prompts.iter().enumerate().filter_map(found).min_by_key(|(_, found)| found.span.start)
    }

    /// The reads, and then the prompts.
    pub fn patterns(&self) -> impl Iterator<Item = &Pattern> {
        self.reads.iter().chain(self.prompts.iter().map(|prompt| &prompt.pattern))
    }

    /// Whether some prompt makes this move.
    pub fn can_play(&self, offer: &Offer) -> bool {
        self.prompts.iter().any(|prompt| prompt.answers.completing(offer).is_some())
    }

    /// Whether some pattern tells of this move.
    pub fn announces(&self, offer: &Offer) -> bool {
        let is_it =
            |key: &str| same_name(key, offer.kind) || offer.name.as_ref().is_some_and(|name| same_name(name, key));
        self.reads.iter().flat_map(Pattern::holes).any(|filled| filled.hole == Hole::Move && is_it(&filled.text))
    }

    /// An answer's text for a move.
    pub fn spell(&self, answer: &Answer, offer: &Offer, hand: &[String]) -> String {
        answer.spell(offer, hand, &self.spelling)
    }

    /// The faces in what `{dice}` has matched.
    pub fn faces_in(&self, text: &str) -> Vec<String> {
        let words: Vec<&str> = self.faces.find_iter(text).map(|word| word.as_str()).collect();
        let size = self.names.legend.hand;
        match words[..] {
            // Run together, as in `13346`.
            [digits] if size.is_some_and(|size| size > 1 && size == digits.len()) && digits.parse::<u32>().is_ok() => {
                digits.chars().map(String::from).collect()
            }
            // Each after its position, as in `1:[3] 2:[6] 3:[4]`.
            _ if size.is_some_and(|size| size > 2 && 2 * size == words.len()) => {
                words.iter().skip(1).step_by(2).map(|word| self.names.face(word)).collect()
            }
            _ => words.iter().map(|word| self.names.face(word)).collect(),
        }
    }
}
