//! What a program calls the players, the categories and the faces.

use dicecup_games::observed::Legend;
use dicecup_rules::text::{joined, same_name};

/// The `winner` of a game that nobody has won.
pub const NOBODY: &str = "nobody";
/// The `winner` of a game that several have won.
pub const TIE: &str = "tie";

/// A game's own terms, and a program's words for them.
#[derive(Debug)]
pub struct Names {
    /// The game's terms.
    pub legend: Legend,
    /// Each player's names. Reports use the first.
    pub players: Vec<Vec<String>>,
    /// Each category's names. The first is typed.
    pub categories: Vec<Vec<String>>,
}

fn is_same(a: &str, b: &str) -> bool {
    same_name(a, b) || same_name(&joined(a.split_whitespace(), ""), &joined(b.split_whitespace(), ""))
}

fn place_of(lists: &[Vec<String>], name: &str) -> Option<usize> {
    lists.iter().position(|names| names.iter().any(|known| is_same(known, name)))
}

impl Names {
    /// The player with this name.
    pub fn player(&self, name: &str) -> Option<usize> {
        place_of(&self.players, name)
    }

    /// The category that the program, or else the game, calls so.
    pub fn category(&self, name: &str) -> Option<usize> {
        place_of(&self.categories, name).or_else(|| self.legend.categories.iter().position(|own| is_same(own, name)))
    }

    /// Every name of a player.
    pub fn player_words(&self) -> impl Iterator<Item = &str> {
        self.players.iter().flatten().map(String::as_str)
    }

    /// Every name of a category.
    pub fn category_words(&self) -> impl Iterator<Item = &str> {
        self.categories.iter().flatten().chain(&self.legend.categories).map(String::as_str)
    }

    /// The face that a word, a number or one of ⚀ to ⚅ stands for.
    pub fn face(&self, word: &str) -> String {
        if let Some(face) = word.chars().next().and_then(|first| ('⚀'..='⚅').position(|glyph| glyph == first)) {
            return (face + 1).to_string();
        }
        let named = self.legend.face_words.iter().find(|(known, _)| is_same(known, word));
        named.map_or_else(
            || word.parse::<u32>().map_or_else(|_| word.to_owned(), |n| n.to_string()),
            |(_, face)| face.clone(),
        )
    }
}
