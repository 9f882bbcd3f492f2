//! The list of categories, as a variant edits it.

use dicecup_rules::game::{RulesError, check_count, check_name, check_names};
use dicecup_rules::text::{did_you_mean, quoted, same_name};

use super::Pattern;

/// The most categories in a game.
pub const MAX_CATEGORIES: usize = 24;

const UPPER_NAMES: [&str; 10] =
    ["Ones", "Twos", "Threes", "Fours", "Fives", "Sixes", "Sevens", "Eights", "Nines", "Tens"];

const LOWER: [(&str, Pattern); 7] = [
    ("Three of a Kind", Pattern::OfAKind(3)),
    ("Four of a Kind", Pattern::OfAKind(4)),
    ("Full House", Pattern::FullHouse),
    ("Small Straight", Pattern::Straight { length: 4, points: 30 }),
    ("Large Straight", Pattern::Straight { length: 5, points: 40 }),
    ("Yahtzee", Pattern::AllAlike),
    ("Chance", Pattern::Sum),
];

/// The part that a category plays in the bonuses and the joker, whatever its name or points.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Part {
    /// It counts toward the upper bonus, and belongs to this face.
    Upper(u8),
    /// The lower category that unlocks the joker and the Yahtzee bonus.
    Yahtzee,
    /// Any other.
    Lower,
}

/// Where a category's points come from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Scoring {
    /// A standard pattern.
    Standard(Pattern),
    /// The variant's function with this number.
    Function(usize),
}

/// One row of the scorecard.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Category {
    /// Its name.
    pub name: String,
    /// Its part.
    pub part: Part,
    /// Where its points come from.
    pub scoring: Scoring,
}

impl Category {
    /// Whether it counts toward the upper bonus.
    pub fn is_upper(&self) -> bool {
        matches!(self.part, Part::Upper(_))
    }

    fn is_in_play(&self, sides: u32) -> bool {
        !matches!(self.part, Part::Upper(face) if u32::from(face) > sides)
    }
}

/// Every category that a game may have. Upper ones are listed for ten faces and picked by `sides`
/// when they are needed, since `--set` can change the die after a script has edited the list.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Categories(Vec<Category>);

impl Default for Categories {
    fn default() -> Self {
        let upper = UPPER_NAMES.into_iter().zip(1..).map(|(name, face)| (name, Pattern::Face(face)));
        let category = |(name, pattern): (&str, Pattern)| Category {
            name: name.to_owned(),
            part: match pattern {
                Pattern::Face(face) => Part::Upper(face),
                Pattern::AllAlike => Part::Yahtzee,
                _ => Part::Lower,
            },
            scoring: Scoring::Standard(pattern),
        };
        Self(upper.chain(LOWER).map(category).collect())
    }
}

impl Categories {
    /// The categories of a game whose dice have `sides` sides, upper ones first.
    pub fn in_play(&self, sides: u32) -> impl Iterator<Item = &Category> {
        self.0.iter().filter(move |category| category.is_in_play(sides))
    }

    /// Replaces the scoring of the category with this name, or adds a lower one at the end.
    pub fn define(&mut self, sides: u32, name: &str, scoring: Scoring) -> Result<(), RulesError> {
        if let Ok(at) = self.position(sides, name) {
            self.0[at].scoring = scoring;
            return Ok(());
        }
        check_typable(name)?;
        check_size(self.in_play(sides).count() + 1)?;
        self.0.push(Category { name: name.to_owned(), part: Part::Lower, scoring });
        Ok(())
    }

    /// Gives a category another name.
    pub fn rename(&mut self, sides: u32, old: &str, new: &str) -> Result<(), RulesError> {
        let at = self.position(sides, old)?;
        check_typable(new)?;
        if self.position(sides, new).is_ok_and(|other| other != at) {
            return Err(RulesError::RepeatedName { things: "categories", name: new.to_owned() });
        }
        new.clone_into(&mut self.0[at].name);
        Ok(())
    }

    /// Takes a category out of the game.
    pub fn remove(&mut self, sides: u32, name: &str) -> Result<(), RulesError> {
        self.0.remove(self.position(sides, name)?);
        Ok(())
    }

    /// Takes out every lower category, the Yahtzee category too.
    pub fn clear_lower(&mut self) {
        self.0.retain(Category::is_upper);
    }

    /// The final list, checked.
    pub(super) fn finish(&self, sides: u32) -> Result<Vec<Category>, RulesError> {
        let list: Vec<Category> = self.in_play(sides).cloned().collect();
        check_size(list.len())?;
        check_names("categories", list.iter().map(|category| category.name.as_str()))?;
        Ok(list)
    }

    fn position(&self, sides: u32, name: &str) -> Result<usize, RulesError> {
        let is_it = |category: &Category| category.is_in_play(sides) && same_name(&category.name, name);
        self.0
            .iter()
            .position(is_it)
            .ok_or_else(|| unknown_category(name, self.in_play(sides).map(|category| category.name.as_str())))
    }
}

/// The complaint about a name that none of these categories has.
pub fn unknown_category<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> RulesError {
    let message = format!("there is no category {}{}", quoted(name), did_you_mean(name, known));
    RulesError::Unsound { message, suspects: &[] }
}

fn check_size(count: usize) -> Result<(), RulesError> {
    check_count("categories", count as u64, 1, MAX_CATEGORIES as u64)
}

/// Players and bots type a category's name at the re-roll prompt, so it must mean nothing else there.
fn check_typable(name: &str) -> Result<(), RulesError> {
    let refuse = |reason| Err(RulesError::BadName { name: name.to_owned(), reason });
    check_name(name).or_else(refuse)?;
    let lower = name.to_lowercase();
    let rest = lower.strip_prefix("keep").unwrap_or(&lower);
    if lower == "all" || lower == "skip" || rest.chars().all(|c| c.is_ascii_digit() || c == ',' || c.is_whitespace()) {
        return refuse("typed at a prompt, it would mean dice to roll or keep");
    }
    Ok(())
}

/// A set of categories by their places on the scorecard, from 0.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct CategorySet(pub u32);

impl CategorySet {
    /// The set with only this category.
    #[inline]
    pub fn only(category: usize) -> Self {
        Self(1 << category)
    }

    /// Whether it has this category.
    #[inline]
    pub fn has(self, category: usize) -> bool {
        category < MAX_CATEGORIES && self.0 >> category & 1 == 1
    }

    /// Whether it has none.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// How many it has.
    #[inline]
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Its categories that are not in `other`.
    #[inline]
    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// Its categories, ascending.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = usize> {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let first = (rest != 0).then_some(rest.trailing_zeros() as usize);
            rest &= rest.wrapping_sub(1);
            first
        })
    }
}

impl FromIterator<usize> for CategorySet {
    fn from_iter<I: IntoIterator<Item = usize>>(categories: I) -> Self {
        Self(categories.into_iter().fold(0, |bits, category| bits | 1 << category))
    }
}
