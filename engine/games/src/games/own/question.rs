//! How options are typed, and so which of them are the same.

use std::hash::BuildHasher;
use std::iter::successors;

use rustc_hash::{FxBuildHasher, FxHashMap};

use dicecup_rules::game::Datum;
use dicecup_rules::text::quoted;

use super::effect::{Choice, Question};
use super::names::seat_of;
use super::paint::is_mark;

/// A line's words in lower case, with numbers in their plainest form.
fn words(line: &str) -> Vec<String> {
    let words = line.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty());
    // Through upper case, so that `ß` is also typed as `SS`.
    let lower =
        |word: &str| if word.is_ascii() { word.to_ascii_lowercase() } else { word.to_uppercase().to_lowercase() };
    words.map(|word| word.parse::<i64>().map_or_else(|_| lower(word), |number| number.to_string())).collect()
}

fn sorted<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort_unstable();
    items
}

/// Whether the items of a value may be typed in any order.
fn is_jumbled(value: &Datum, is_ordered: bool) -> bool {
    !is_ordered && matches!(value, Datum::List(_))
}

/// Whether these words mean a value.
fn is_typed_as(value: &Datum, typed: &[String], is_ordered: bool) -> bool {
    let own = words(&value.typed());
    own == typed || (is_jumbled(value, is_ordered) && own.len() == typed.len() && sorted(own) == sorted(typed.to_vec()))
}

fn has_same_items(a: &Datum, b: &Datum) -> bool {
    matches!((a, b), (Datum::List(a), Datum::List(b)) if sorted(a.to_vec()) == sorted(b.to_vec()))
}

/// Hashes of the words with which a value is typed.
#[derive(Default)]
struct Spelling {
    in_any_order: u64,
    in_order: u64,
    /// Whether it has a word, and whether it has a character that might make it impossible to type.
    has_word: bool,
    is_suspect: bool,
}

impl Spelling {
    #[inline]
    fn add_word(&mut self, word: u64) {
        let hash = FxBuildHasher.hash_one(word ^ 0x9E37_79B9_7F4A_7C15);
        let hash = hash.wrapping_mul(hash | 1).rotate_left(32);
        self.in_any_order = self.in_any_order.wrapping_add(hash);
        self.in_order = self.in_order.rotate_left(7).wrapping_mul(31) ^ hash;
        self.has_word = true;
    }

    #[inline]
    fn add(&mut self, value: &Datum) {
        match value {
            Datum::Number(number) => self.add_word(*number as u64),
            Datum::Word(text) => self.add_text(text),
            Datum::List(items) if items.is_empty() => self.add_text("none"),
            Datum::List(items) => items.iter().for_each(|item| self.add(item)),
            _ => self.add_text(&value.typed()),
        }
    }

    fn add_text(&mut self, text: &str) {
        if text.bytes().all(|byte| matches!(byte, b'!'..=b'~') && byte != b',') && !text.is_empty() {
            self.add_plain(text.as_bytes());
        } else if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
            let words = text.as_bytes().split(|byte| matches!(byte, b',' | b' '));
            words.filter(|word| !word.is_empty()).for_each(|word| self.add_plain(word));
        } else {
            self.is_suspect = true;
            for word in &words(text) {
                self.add_plain(word.as_bytes());
            }
        }
    }

    #[inline]
    fn add_plain(&mut self, word: &[u8]) {
        self.is_suspect |= word[0] == b'/';
        let number =
            || word[1..].iter().all(u8::is_ascii_digit).then(|| str::from_utf8(word).ok()?.parse::<i64>().ok())?;
        let letter = |hash: u64, byte: &u8| (hash ^ u64::from(byte.to_ascii_lowercase())).wrapping_mul(0x100_0000_01B3);
        self.add_word(number().map_or_else(|| word.iter().fold(1, letter), |number| number as u64));
    }
}

/// Among no more options than this, looking at each is quicker than a table.
const FEW_OPTIONS: usize = 24;

/// Drops the repeated options of questions. It keeps its memory from one question to the next.
#[derive(Default)]
pub struct Sieve {
    /// By the hash that options must share to be typed alike, the last one that was kept, where there are many.
    last: FxHashMap<u64, usize>,
    kept: Vec<Kept>,
}

struct Kept {
    hash: u64,
    in_order: u64,
    /// The option before it with that hash.
    before: Option<usize>,
}

impl Sieve {
    /// Drops repeated values. `on_reordered` gets a value, and a later one that is dropped for having the same items.
    /// The error names one that cannot be typed, or two that are typed alike.
    pub fn sift(
        &mut self,
        options: &mut Vec<Choice>,
        is_ordered: bool,
        on_reordered: &mut dyn FnMut(&Datum, &Datum),
    ) -> Result<(), String> {
        let number = |option: &Choice| option.value().as_number();
        if options.is_sorted_by(|a, b| number(a).is_some() && number(a) < number(b))
            && options.first().and_then(number).is_some()
        {
            return Ok(());
        }
        self.last.clear();
        self.kept.clear();
        for at in 0..options.len() {
            let (value, mut spelling) = (options[at].value(), Spelling::default());
            spelling.add(value);
            if spelling.is_suspect || !spelling.has_word {
                check_typable(value)?;
            }
            let (hash, are_few) =
                (if is_ordered { spelling.in_order } else { spelling.in_any_order }, options.len() <= FEW_OPTIONS);
            let before = if are_few {
                self.kept.iter().rposition(|kept| kept.hash == hash)
            } else {
                self.last.get(&hash).copied()
            };
            let is_alike = |&other: &usize| {
                let (in_order, other) = (self.kept[other].in_order, options[other].value());
                let may_be =
                    in_order == spelling.in_order || is_jumbled(value, is_ordered) || is_jumbled(other, is_ordered);
                other == value || (may_be && are_typed_alike(other, value, is_ordered))
            };
            let first = successors(before, |&other| self.kept[other].before).filter(is_alike).last();
            match first.map(|other| options[other].value()) {
                Some(other) if other == value => {}
                Some(other) if has_same_items(other, value) => on_reordered(other, value),
                Some(other) => {
                    let [other, value] = [other, value].map(|value| quoted(&value.to_string()));
                    return Err(format!("the options {other} and {value} would be typed alike"));
                }
                None => {
                    if !are_few {
                        self.last.insert(hash, self.kept.len());
                    }
                    if at > self.kept.len() {
                        options.swap(at, self.kept.len());
                    }
                    self.kept.push(Kept { hash, in_order: spelling.in_order, before });
                }
            }
        }
        options.truncate(self.kept.len());
        Ok(())
    }
}

fn are_typed_alike(a: &Datum, b: &Datum, is_ordered: bool) -> bool {
    is_typed_as(a, &words(&b.typed()), is_ordered) || is_typed_as(b, &words(&a.typed()), is_ordered)
}

fn check_typable(value: &Datum) -> Result<(), String> {
    let line = value.typed();
    if line.chars().any(|c| seat_of(c).is_some()) {
        return Err(
            "a player's `name` cannot be an option's value; give the `seat`, with the name as its `label`".into()
        );
    }
    if line.chars().any(is_mark) {
        return Err("an option's value cannot be painted, since it is typed".into());
    }
    if words(&line).is_empty()
        || line.trim_start().starts_with('/')
        || line.chars().any(|c| c.is_control() || c == '\u{feff}')
    {
        return Err(format!("the option {} cannot be typed", quoted(&value.to_string())));
    }
    Ok(())
}

impl Question {
    /// The option that a line means: its value, or else the first letters of the one word that begins so.
    pub fn read(&self, line: &str) -> Option<usize> {
        let typed = words(line);
        self.typed_as(&typed).or_else(|| self.run_together(line.trim())).or_else(|| {
            let start = Some(typed.join(" ")).filter(|start| start.ends_with(char::is_alphabetic))?;
            let begins_so = |at: &usize| words(&self.options[*at].value().typed()).join(" ").starts_with(&start);
            let mut fits = (0..self.options.len()).filter(begins_so);
            fits.next().filter(|&at| fits.next().is_none() && matches!(self.options[at].value(), Datum::Word(_)))
        })
    }

    fn typed_as(&self, typed: &[String]) -> Option<usize> {
        self.options.iter().position(|option| is_typed_as(option.value(), typed, self.is_ordered))
    }

    /// `115` means `1 1 5`, where no option has a number of several digits for which it could be a slip.
    fn run_together(&self, line: &str) -> Option<usize> {
        let mut numbers = self.options.iter().flat_map(|option| option.value().items()).filter_map(Datum::as_number);
        let is_clear =
            line.bytes().all(|byte| byte.is_ascii_digit()) && numbers.all(|number| (0..10).contains(&number));
        is_clear.then(|| self.typed_as(&line.chars().map(String::from).collect::<Vec<_>>()))?
    }

    /// The option that a bot's value means.
    pub fn find(&self, value: &Datum) -> Option<usize> {
        self.options.iter().position(|option| option.value() == value).or_else(|| self.typed_as(&words(&value.typed())))
    }
}
