//! The words that a suite's game prints, by which a wrong move is told from a wrong spelling.

use std::collections::{HashMap, HashSet};

use super::model::Model;
use crate::process::Stream;

/// Stands for the start and for the end of a line.
pub const LINE_END: &str = "\n";
/// Bytes of a word that are compared.
const WORD_BYTES: usize = 64;

/// Each word on stdout, with the words that follow it somewhere.
pub struct Vocabulary(HashMap<String, HashSet<String>>);

/// A word in lower case, with `#` for each number.
pub fn shape(word: &[u8]) -> String {
    let mut shape = String::new();
    for c in String::from_utf8_lossy(&word[..word.len().min(WORD_BYTES)]).chars() {
        if !c.is_ascii_digit() {
            shape.extend(c.to_lowercase());
        } else if !shape.ends_with('#') {
            shape.push('#');
        }
    }
    shape
}

/// The shapes of a text's words.
pub fn shapes(text: &[u8]) -> impl DoubleEndedIterator<Item = String> {
    text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()).map(shape)
}

impl Vocabulary {
    pub fn of<'a>(models: impl Iterator<Item = &'a Model>) -> Self {
        let mut followers: HashMap<String, HashSet<String>> = HashMap::new();
        for model in models {
            let (mut start, mut before) = (0, LINE_END.to_owned());
            for end in model.cues.iter().map(|cue| cue.ends[Stream::Out]) {
                for line in model.output[Stream::Out][start..end].split_inclusive(|&byte| byte == b'\n') {
                    // Nothing is echoed, so what follows a prompt shares its line.
                    for word in shapes(line).chain(line.ends_with(b"\n").then(|| LINE_END.to_owned())) {
                        followers.entry(std::mem::replace(&mut before, word.clone())).or_default().insert(word);
                    }
                }
                start = end;
            }
        }
        Self(followers)
    }

    pub fn has(&self, word: &str) -> bool {
        self.0.contains_key(word)
    }

    /// Whether the same word follows both somewhere, as it does two players' names.
    pub fn share_a_follower(&self, one: &str, other: &str) -> bool {
        self.0.get(one).zip(self.0.get(other)).is_some_and(|(one, other)| !one.is_disjoint(other))
    }

    /// Whether the game ever prints these two in a row.
    pub fn has_pair(&self, before: &str, word: &str) -> bool {
        self.0.get(before).is_some_and(|followers| followers.contains(word))
    }
}
