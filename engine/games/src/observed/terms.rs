//! The terms in which a game tells a referee about itself.

use dicecup_rules::game::Datum;
use dicecup_rules::text::joined;

/// What a program can print about a game, and what can be typed into it.
#[derive(Debug, Clone, Default)]
pub struct Legend {
    /// The kinds of move.
    pub moves: Vec<MoveKind>,
    /// The [`Offer::name`]s that single moves have, or `None` if they may be any word.
    pub move_names: Option<Vec<String>>,
    /// What can be checked besides `score` and `round`.
    pub fields: Vec<Field>,
    /// The rows of its scorecard.
    pub categories: Vec<String>,
    /// Words for faces, each with the face's name.
    pub face_words: Vec<(String, String)>,
    /// The dice in a hand, if that is always the same.
    pub hand: Option<usize>,
    /// The `reads` and `prompts` of an adapter to start from.
    pub example: String,
}

/// One kind of move.
#[derive(Debug, Clone, Copy)]
pub struct MoveKind {
    /// Its key among a prompt's answers.
    pub name: &'static str,
    /// The holes that an answer may have.
    pub holes: &'static [&'static str],
    /// The one of them that stands for [`Offer::items`].
    pub items: Option<&'static str>,
}

/// A value that a program may print.
#[derive(Debug, Clone)]
pub struct Field {
    /// Its hole.
    pub name: String,
    /// How it is printed.
    pub shape: Shape,
    /// What it is, in a few words.
    pub about: &'static str,
}

impl Field {
    /// A field that is one number.
    pub fn number(name: &str, about: &'static str) -> Self {
        Self { name: name.to_owned(), shape: Shape::Number, about }
    }
}

/// How a value is printed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// One whole number.
    Number,
    /// Numbers above 0 in any order, among marks that stand for those that are gone.
    Board,
    /// One word.
    Word,
    /// Numbers or words in any order.
    List,
}

/// The values that a program may rightly print for a field. Without any, it cannot be checked now.
#[derive(Debug, Clone, Default)]
pub struct Values {
    /// The first is what a report says that the rules give.
    pub right: Vec<Datum>,
    /// Right during play, but not as the last word on a player.
    pub for_now: Vec<Datum>,
    /// Right in a program that prints it before the last move or throw has counted.
    pub lagging: Vec<Datum>,
    /// What an earlier wrong score may lead to, with no further fault.
    pub after_fault: Vec<Datum>,
}

impl Values {
    /// Any of these.
    pub fn any_of(right: impl IntoIterator<Item = Datum>) -> Self {
        Self { right: right.into_iter().collect(), ..Self::default() }
    }

    /// Any of these numbers.
    pub fn numbers(numbers: impl IntoIterator<Item = impl Into<i64>>) -> Self {
        Self::any_of(numbers.into_iter().map(|number| Datum::Number(number.into())))
    }
}

/// What makes a move illegal. A probe takes each sort as often as the next.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Miss {
    /// It names an item more often than that is there.
    Doubled,
    /// It takes what has been used up.
    Used,
    /// It is one past the range.
    PastRange,
    /// It breaks some other rule.
    Other,
}

/// A move, legal or not, with all that an answer may say about it.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Offer {
    /// The name of its [`MoveKind`].
    pub kind: &'static str,
    /// A key that stands for this move alone.
    pub name: Option<String>,
    /// A key that stands for the moves of this question alone.
    pub question: Option<String>,
    /// What it takes: the faces that are kept, for instance.
    pub items: Vec<String>,
    /// Its number.
    pub number: usize,
    /// Its number in a list of only what is left to choose.
    pub open_number: usize,
    /// The row of the scorecard that it fills.
    pub category: Option<usize>,
    /// Whether it keeps its items and rolls the rest of the hand again.
    pub rerolls: bool,
    /// Why it is illegal, if it is.
    pub miss: Option<Miss>,
}

impl Offer {
    /// The same as an illegal move.
    #[must_use]
    pub fn illegal(self, miss: Miss) -> Self {
        Self { miss: Some(miss), ..self }
    }

    /// What a report counts it under.
    pub fn topic(&self) -> String {
        self.question.as_ref().or(self.name.as_ref()).map_or(self.kind, String::as_str).to_owned()
    }

    /// As a report names it.
    pub fn label(&self) -> String {
        self.name
            .clone()
            .unwrap_or_else(|| joined([self.kind].into_iter().chain(self.items.iter().map(|item| &**item)), " "))
    }
}
