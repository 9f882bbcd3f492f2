//! How options are typed, and so which of them are the same.

use rustc_hash::FxHashMap;

use dicecup_rules::game::Datum;
use dicecup_rules::text::quoted;

use super::effect::{Choice, Question};
use super::names::seat_of;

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

/// The options without repeated values. `on_reordered` gets a value, and a later one that is dropped for having the same
/// items. The error names one that cannot be typed, or two that are typed alike.
pub fn distinct(
    options: Vec<Choice>,
    is_ordered: bool,
    on_reordered: impl Fn(&Datum, &Datum),
) -> Result<Vec<Choice>, String> {
    let mut kept: Vec<Choice> = Vec::with_capacity(options.len());
    let mut by_words: FxHashMap<Vec<String>, Vec<usize>> = FxHashMap::default();
    for option in options {
        let (value, line) = (option.value(), option.value().typed());
        let typed = words(&line);
        if line.chars().any(|c| seat_of(c).is_some()) {
            return Err(
                "a player's `name` cannot be an option's value; give the `seat`, with the name as its `label`".into()
            );
        }
        if typed.is_empty()
            || line.trim_start().starts_with('/')
            || line.chars().any(|c| c.is_control() || c == '\u{feff}')
        {
            return Err(format!("the option {} cannot be typed", quoted(&value.to_string())));
        }
        let alike = by_words.entry(if is_ordered { typed.clone() } else { sorted(typed.clone()) }).or_default();
        match alike
            .iter()
            .map(|&at| kept[at].value())
            .find(|other| is_typed_as(other, &typed, is_ordered) || is_jumbled(value, is_ordered))
        {
            Some(other) if other == value => {}
            Some(other) if has_same_items(other, value) => on_reordered(other, value),
            Some(other) => {
                let [other, value] = [other, value].map(|value| quoted(&value.to_string()));
                return Err(format!("the options {other} and {value} would be typed alike"));
            }
            None => {
                alike.push(kept.len());
                kept.push(option);
            }
        }
    }
    Ok(kept)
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
