//! Finds the constant that a word of a position spells, so that it need not be copied, or compared letter by letter.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Heap, Outcome, Value};

const RECENT: usize = 256;

#[derive(Default)]
pub struct Words {
    constants: FxHashMap<Box<str>, Value>,
    /// By their addresses, words that were last met. Each is held, so that no other can come to have its address.
    recent: Vec<Option<(Arc<str>, Option<Value>)>>,
}

impl Heap {
    /// The one constant with this text.
    pub(super) fn constant_text(&mut self, text: &str) -> Outcome {
        let known = self.words.constants.get(text).copied();
        known.map_or_else(|| self.new_text(text).inspect(|&new| _ = self.words.constants.insert(text.into(), new)), Ok)
    }

    /// A string with the text of a word.
    #[inline]
    pub(super) fn copy_word(&mut self, word: &Arc<str>) -> Outcome {
        let place = word.as_ptr().addr() / 16 % RECENT;
        match self.words.recent.get(place) {
            Some(Some((known, Some(constant)))) if Arc::ptr_eq(known, word) => Ok(*constant),
            _ => self.copy_other_word(word, place),
        }
    }

    #[inline(never)]
    fn copy_other_word(&mut self, word: &Arc<str>, place: usize) -> Outcome {
        let Words { constants, recent } = &mut self.words;
        recent.resize(RECENT, None);
        if !recent[place].as_ref().is_some_and(|(known, _)| Arc::ptr_eq(known, word)) {
            recent[place] = Some((Arc::clone(word), constants.get(&**word).copied()));
        }
        recent[place].as_ref().and_then(|(_, constant)| *constant).map_or_else(|| self.new_text(word), Ok)
    }
}
