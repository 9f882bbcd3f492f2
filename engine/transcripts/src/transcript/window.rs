//! Searches what was printed for whole words, in time that stays near linear however many lines are sought.

use std::collections::HashMap;
use std::ops::Range;

use aho_corasick::{AhoCorasick, AhoCorasickKind};

/// How many plain searches of the whole window cost about as much as its index.
const SEARCHES_PER_INDEX: usize = 64;
/// The index leaves out a match this soon after one that it holds, which keeps it small.
const GAP: usize = 1024;
/// Longer lines are few, and are searched for plainly.
const LONGEST_INDEXED: usize = 16 * 1024;
/// Lines that go into one automaton, whose memory is many times their bytes.
const BATCH_BYTES: usize = 1024 * 1024;

/// A text that steps are looked for in.
pub struct Window<'t> {
    text: &'t str,
    sought: &'t [&'t str],
    /// Bytes that plain searches may still pass over before the index is built.
    allowance: usize,
    /// Where each sought line begins.
    index: Option<HashMap<&'t str, Vec<usize>>>,
}

impl<'t> Window<'t> {
    /// Any line can be looked for, but only those in `sought` stay quick when they are many.
    pub fn new(text: &'t str, sought: &'t [&'t str]) -> Self {
        let bytes = text.len() + sought.iter().map(|line| line.len()).sum::<usize>();
        Self { text, sought, allowance: bytes.saturating_mul(SEARCHES_PER_INDEX), index: None }
    }

    /// The first match from `from` on that neither begins nor ends inside a word or number.
    pub fn find(&mut self, line: &str, from: usize) -> Option<usize> {
        let text = self.text;
        if let Some(starts) = self.index.as_ref().and_then(|index| index.get(line)) {
            let nearby = from..text.ceil_char_boundary(from + GAP + line.len());
            return find_whole(line, text, nearby)
                .or_else(|| starts.get(starts.partition_point(|&at| at < from)).copied());
        }
        let found = find_whole(line, text, from..text.len());
        self.allowance = self.allowance.saturating_sub(found.unwrap_or(text.len()) - from);
        if self.allowance == 0 && self.index.is_none() {
            self.index = Some(index(text, self.sought));
        }
        found
    }
}

fn index<'t>(text: &str, sought: &[&'t str]) -> HashMap<&'t str, Vec<usize>> {
    let mut lines: Vec<&str> = sought.iter().copied().filter(|line| line.len() <= LONGEST_INDEXED).collect();
    lines.sort_unstable();
    lines.dedup();
    let mut bytes = 0;
    let batches = lines.chunk_by(|line, _| {
        bytes = if bytes > BATCH_BYTES { 0 } else { bytes + line.len() };
        bytes > 0
    });
    let mut index = HashMap::new();
    for batch in batches {
        let Ok(automaton) = AhoCorasick::builder().kind(Some(AhoCorasickKind::ContiguousNFA)).build(batch) else {
            continue;
        };
        let mut starts: Vec<Vec<usize>> = vec![Vec::new(); batch.len()];
        for found in automaton.find_overlapping_iter(text) {
            let starts = &mut starts[found.pattern().as_usize()];
            if starts.last().is_none_or(|last| found.start() >= last + GAP) && is_whole(text, found.range()) {
                starts.push(found.start());
            }
        }
        index.extend(batch.iter().copied().zip(starts));
    }
    index
}

fn find_whole(line: &str, text: &str, mut within: Range<usize>) -> Option<usize> {
    loop {
        let at = within.start + text[within.clone()].find(line)?;
        if is_whole(text, at..at + line.len()) {
            return Some(at);
        }
        within.start = at + line.chars().next()?.len_utf8();
    }
}

fn is_whole(text: &str, part: Range<usize>) -> bool {
    !splits_word(text, part.start) && !splits_word(text, part.end)
}

fn splits_word(text: &str, at: usize) -> bool {
    let (mut before, mut after) = (text[..at].chars().rev(), text[at..].chars());
    let is_digit = |c: Option<char>| c.is_some_and(|c| c.is_ascii_digit());
    match (before.next(), after.next()) {
        (last, Some('.')) => is_digit(last) && is_digit(after.next()),
        (Some('.'), next) => is_digit(next) && is_digit(before.next()),
        (Some(last), Some(next)) => last.is_alphanumeric() && next.is_alphanumeric(),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_index_finds_what_a_plain_search_finds() {
        let text: String = (0..1500_usize).flat_map(|n| [(n * n % 499).to_string(), " é ".to_owned()]).collect();
        let sought = ["1", "é", "1 é 4", "49", "9 é", "é é", "16 é 25", "absent"];
        let mut indexed = Window { index: Some(index(&text, &sought)), ..Window::new(&text, &sought) };
        for (from, _) in text.char_indices().step_by(7) {
            for line in sought {
                assert_eq!(indexed.find(line, from), find_whole(line, &text, from..text.len()), "{line} from {from}");
            }
        }
    }

    #[test]
    fn many_long_searches_bring_the_index_about_and_one_pass_does_not() {
        let text = format!("{}end", "pig ".repeat(1000));
        let mut window = Window::new(&text, &["pig", "end"]);
        assert!((0..1000).all(|n| window.find("pig", 4 * n) == Some(4 * n)) && window.index.is_none());
        assert!((0..100).all(|_| window.find("end", 0) == Some(4000)) && window.index.is_some());
    }
}
