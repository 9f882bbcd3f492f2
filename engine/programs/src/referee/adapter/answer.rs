//! What is typed at a prompt.

use dicecup_games::observed::Offer;
use dicecup_rules::text::{joined, same_name};

use super::template::{Piece, pieces, unknown_hole};

/// The answer where dice are due.
pub const ROLL: &str = "roll";
/// The answer where the rules have nothing for this prompt.
pub const OTHERWISE: &str = "otherwise";
/// The one hole that does not say which move is meant.
const COUNT: &str = "count";

/// How a program wants the details of a move.
#[derive(Debug)]
pub struct Spelling {
    /// What stands between the items of a list.
    pub separator: String,
    /// The names of the places in a hand, if they are not 1, 2, 3 and so on.
    pub positions: Vec<String>,
    /// The mark of a die that is kept, and of one that is rolled again.
    pub flags: [String; 2],
    /// The name of each category.
    pub categories: Vec<String>,
}

/// For each die of a hand, whether it is among these faces. Of equal dice, the first are taken.
pub fn kept_places(hand: &[String], faces: &[String]) -> Vec<bool> {
    let mut is_kept = vec![false; hand.len()];
    for face in faces {
        if let Some(at) = (0..hand.len()).find(|&at| !is_kept[at] && same_name(&hand[at], face)) {
            is_kept[at] = true;
        }
    }
    is_kept
}

impl Spelling {
    fn fill(&self, hole: &str, offer: &Offer, hand: &[String]) -> String {
        let is_kept = kept_places(hand, &offer.items);
        let places =
            |wanted: bool| is_kept.iter().enumerate().filter(move |(_, kept)| **kept == wanted).map(|(at, _)| at);
        // A probe names the place after the last.
        let first = usize::from(self.positions.first().is_none_or(|first| first != "0"));
        let position = |at: usize| self.positions.get(at).cloned().unwrap_or_else(|| (at + first).to_string());
        let items: Vec<String> = match hole {
            "number" => return offer.number.to_string(),
            "open_number" => return offer.open_number.to_string(),
            "category" => {
                return offer.category.map_or_else(|| offer.number.to_string(), |at| self.categories[at].clone());
            }
            COUNT if offer.rerolls => return places(false).count().to_string(),
            COUNT => return offer.items.len().to_string(),
            "kept" | "rerolled" => places(hole == "kept").map(position).collect(),
            "kept_faces" | "rerolled_faces" => places(hole == "kept_faces").map(|at| hand[at].clone()).collect(),
            "flags" => is_kept.iter().map(|&kept| self.flags[usize::from(!kept)].clone()).collect(),
            _ => offer.items.clone(),
        };
        joined(items, &self.separator)
    }
}

/// One answer, which may have several lines.
#[derive(Debug)]
pub struct Answer {
    lines: Vec<Vec<Piece>>,
    /// Whether the program knows the whole move once this is typed.
    pub completes: bool,
}

impl Answer {
    /// `needs_hole` says whether the key leaves the move's details open.
    pub fn new(template: &str, holes: &[&str], needs_hole: bool) -> Result<Self, String> {
        if template.contains(|c: char| c.is_control() && c != '\n' && c != '\t') {
            return Err("an answer has no control characters, except `\\n` between its lines".to_owned());
        }
        let template = template.strip_suffix('\n').unwrap_or(template);
        let mut answer = Self { lines: template.split('\n').map(pieces).collect::<Result<_, _>>()?, completes: false };
        if let Some(unknown) = answer.holes().find(|name| !holes.contains(name)) {
            return Err(unknown_hole(unknown, holes));
        }
        answer.completes = !needs_hole || answer.holes().any(|name| name != COUNT);
        Ok(answer)
    }

    fn holes(&self) -> impl Iterator<Item = &str> {
        self.lines.iter().flatten().filter_map(|piece| if let Piece::Hole(name) = piece { Some(&**name) } else { None })
    }

    /// Whether it says anything about the move.
    pub fn has_holes(&self) -> bool {
        self.holes().next().is_some()
    }

    /// Whether it has this hole.
    pub fn has_hole(&self, name: &str) -> bool {
        self.holes().any(|hole| hole == name)
    }

    /// The text for a move. Among several lines, one that holds only an empty list is left out.
    pub fn spell(&self, offer: &Offer, hand: &[String], spelling: &Spelling) -> String {
        let spell = |piece: &Piece| match piece {
            Piece::Text(text) => text.clone(),
            Piece::Hole(name) => spelling.fill(name, offer, hand),
        };
        let line = |pieces: &Vec<Piece>| {
            Some(pieces.iter().map(spell).collect::<String>()).filter(|line| !line.is_empty() || pieces.is_empty())
        };
        joined(self.lines.iter().filter_map(line), "\n")
    }
}

/// A prompt's answers.
#[derive(Debug)]
pub enum Answers {
    /// One for each time that it is asked. The last is repeated.
    Fixed(Vec<Answer>),
    /// One for each key.
    ByMove(Vec<(String, Answer)>),
}

impl Answers {
    fn under(&self, key: &str) -> Option<&Answer> {
        let Self::ByMove(answers) = self else { return None };
        answers.iter().find(|(known, _)| same_name(known, key)).map(|(_, answer)| answer)
    }

    /// The answer under a move's own name or its question's.
    pub fn naming(&self, offer: &Offer) -> Option<&Answer> {
        offer.name.iter().chain(&offer.question).find_map(|key| self.under(key))
    }

    /// The answer for a move.
    pub fn to(&self, offer: &Offer) -> Option<&Answer> {
        self.naming(offer).or_else(|| self.under(offer.kind))
    }

    /// The answer that makes a move. A question's key stands for several moves, so it needs a hole as well.
    pub fn completing(&self, offer: &Offer) -> Option<&Answer> {
        let by_name = offer.name.as_ref().and_then(|name| self.under(name));
        by_name.or_else(|| self.to(offer).filter(|answer| answer.completes))
    }

    /// The answer where dice are due.
    pub fn to_roll(&self) -> Option<&Answer> {
        self.under(ROLL).filter(|answer| !answer.has_holes())
    }

    /// The answers that say nothing about a move's details.
    pub fn without_holes(&self) -> impl Iterator<Item = &Answer> {
        let answers = if let Self::ByMove(answers) = self { &answers[..] } else { &[] };
        answers.iter().map(|(_, answer)| answer).filter(|answer| !answer.has_holes())
    }

    /// The answer where no other fits.
    pub fn otherwise(&self) -> Option<&Answer> {
        self.under(OTHERWISE)
    }
}
