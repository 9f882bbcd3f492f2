//! Asks for a roll of real dice, and reads what is typed for it.

use super::typed::trimmed;
use super::{Sentence, player, wording};
use crate::game::{Throw, ThrowKind};
use crate::text::{joined, same_name};

/// Faces that help lists.
const FACES_SHOWN: usize = 32;

/// A throw that a person makes.
#[derive(Debug, Clone)]
pub struct Awaited {
    throw: Throw,
    /// What the next die shows, each face with its lowest side. Empty if its faces are its sides' numbers.
    faces: Vec<(String, u32)>,
}

impl Awaited {
    /// That throw at a table with these names.
    pub fn new(throw: Throw, names: &[String]) -> Self {
        let faces = match throw.kind {
            ThrowKind::Starter => names.iter().cloned().zip(1..).collect(),
            _ => throw.dice[0].faces.iter().map(|face| (face.name.clone(), face.side)).collect(),
        };
        Self { throw, faces }
    }

    /// How many dice are still to land.
    pub fn count(&self) -> usize {
        self.throw.dice.len()
    }

    /// The sides of the next.
    pub fn sides(&self) -> u32 {
        self.throw.dice[0].sides
    }

    /// The faces that could be typed for it, unless they are its sides' numbers.
    pub fn completions(self) -> Vec<String> {
        self.faces.into_iter().map(|(face, _)| face).collect()
    }

    /// The question to whoever throws.
    pub fn prompt(&self, name: &str) -> Sentence {
        let (name, count) = (player(name), self.count());
        match self.throw.kind {
            ThrowKind::Alike if count == 1 => wording::ask_real_die(name),
            ThrowKind::Alike => wording::ask_real_dice(name, count),
            ThrowKind::Mixed => {
                wording::ask_real_mixed_dice(name, joined(self.throw.dice.iter().map(|die| &die.name), ", "))
            }
            ThrowKind::Draw => wording::ask_real_draw(name, count),
            ThrowKind::Starter => wording::ask_real_starter(),
        }
    }

    /// What can be typed for the next die.
    pub fn help(&self) -> Sentence {
        if self.faces.is_empty() {
            return wording::real_numbers_help(self.sides());
        }
        let more = (self.faces.len() > FACES_SHOWN).then_some("…");
        wording::real_faces_help(wording::any_of(
            self.faces.iter().take(FACES_SHOWN).map(|(face, _)| face.as_str()).chain(more),
        ))
    }

    /// Takes the next die from the front of `words`: its number, its face, or the first letters of just one face.
    pub fn take_side(&self, words: &mut Vec<String>) -> Option<u32> {
        let sides = self.sides();
        let is_digit = |face: &str| face.len() == 1 && face.as_bytes()[0].is_ascii_digit();
        let has_digits =
            if self.faces.is_empty() { sides < 10 } else { self.faces.iter().all(|(face, _)| is_digit(face)) };
        if has_digits && words[0].len() > 1 && words[0].bytes().all(|byte| byte.is_ascii_digit()) {
            let rest = words[0].split_off(1);
            words.insert(1, rest);
        }
        if self.faces.is_empty() {
            return words.remove(0).parse().ok().filter(|side| (1..=sides).contains(side));
        }
        let whole = self.faces.iter().filter_map(|(face, side)| {
            let length = Self::words(face).len().max(1);
            same_name(&words.get(..length)?.join(" "), &Self::words(face).join(" ")).then_some((length, *side))
        });
        if let Some((length, side)) = whole.max_by_key(|(length, _)| *length) {
            words.drain(..length);
            return Some(side);
        }
        let start = words.remove(0).to_lowercase();
        let mut fits = self.faces.iter().filter(|(face, _)| face.to_lowercase().starts_with(&start));
        fits.next().filter(|_| fits.next().is_none() && start.ends_with(char::is_alphabetic)).map(|(_, side)| *side)
    }

    /// The words of a line, which spaces or commas set apart.
    pub fn words(line: &str) -> Vec<String> {
        trimmed(line)
            .split(|c: char| c == ',' || c.is_whitespace())
            .filter(|word| !word.is_empty())
            .map(str::to_owned)
            .collect()
    }
}
