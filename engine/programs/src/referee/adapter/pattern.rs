//! A pattern: text with holes, and where it matches.

use std::ops::Range;

use regex::{Captures, Regex};

use dicecup_games::observed::Shape;
use dicecup_rules::text::quoted;

use super::expressions::{self, EDGE};
use super::names::Names;
use super::template::{Piece, pieces, unknown_hole};

const SKIP_TEXT: &str = "_";
const SKIP_LINES: &str = "...";
const MOST_CHARS: usize = 1000;
/// How often a match that skips text is tried again from a later start.
const MOST_LATER_STARTS: usize = 32;

/// What a hole stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Hole {
    /// One die.
    Roll,
    /// A whole hand.
    Dice,
    /// The sum of a throw.
    Sum,
    /// Whose value it is, or else whose turn.
    Player,
    /// A name in the pattern's own text: whose value it is.
    Owner,
    /// Who has won.
    Winner,
    /// A row of the scorecard.
    Category,
    /// The kind of move that was made. Only the adapter gives it.
    Move,
    /// What a move took.
    Items,
    /// A value to check.
    Field(Shape),
}

/// Every hole that a game's patterns may have.
pub fn holes(names: &Names) -> Vec<(&str, Hole)> {
    let legend = &names.legend;
    let number = Hole::Field(Shape::Number);
    let dice = [("roll", Hole::Roll), ("dice", Hole::Dice), ("sum", Hole::Sum)];
    let common = [("player", Hole::Player), ("winner", Hole::Winner), ("score", number), ("round", number)];
    let category = (!legend.categories.is_empty()).then_some(("category", Hole::Category));
    let fields = legend.fields.iter().map(|field| (field.name.as_str(), Hole::Field(field.shape)));
    let items = legend.moves.iter().filter_map(|kind| Some((kind.items?, Hole::Items)));
    dice.into_iter().chain(common).chain(category).chain(fields).chain(items).collect()
}

/// A hole with its text.
#[derive(Debug, Clone)]
pub struct Filled {
    /// The hole's name.
    pub name: String,
    /// What it stands for.
    pub hole: Hole,
    /// What was printed there, or what the adapter gives for it.
    pub text: String,
    /// Where it was printed.
    pub span: Option<Range<usize>>,
}

/// A place where a pattern matches.
#[derive(Debug, Clone)]
pub struct Match {
    /// All the text that it covers.
    pub span: Range<usize>,
    /// In the pattern's order, after those that the adapter gives.
    pub holes: Vec<Filled>,
}

/// A pattern of `reads` or `prompts`.
#[derive(Debug)]
pub struct Pattern {
    /// As it was written.
    pub text: String,
    /// Its line in the adapter.
    pub line: usize,
    /// Whether it may never match.
    pub is_optional: bool,
    /// Those without text are the groups of the expression, in order.
    holes: Vec<Filled>,
    expression: Regex,
    skips: bool,
}

fn is_skip(piece: &Piece) -> bool {
    matches!(piece, Piece::Hole(name) if name == SKIP_TEXT || name == SKIP_LINES)
}

/// Takes away what cannot change a match: spaces and skips at the ends, and spaces beside `{...}`.
fn trimmed(mut pieces: Vec<Piece>) -> Vec<Piece> {
    let is_idle = |piece: &Piece| is_skip(piece) || matches!(piece, Piece::Text(text) if text.trim().is_empty());
    pieces.drain(..pieces.iter().take_while(|piece| is_idle(piece)).count());
    while pieces.pop_if(|piece| is_idle(piece)).is_some() {}
    let is_open_end = |piece: Option<&Piece>| piece.is_none_or(|piece| *piece == Piece::Hole(SKIP_LINES.into()));
    for at in 0..pieces.len() {
        let ends = [at.wrapping_sub(1), at + 1].map(|beside| is_open_end(pieces.get(beside)));
        if let Piece::Text(text) = &mut pieces[at] {
            let start = if ends[0] { text.trim_start() } else { text.as_str() };
            *text = if ends[1] { start.trim_end() } else { start }.to_owned();
        }
    }
    pieces
}

/// Where a match must begin and end. A `\n` at either end of a pattern is the edge of a line.
fn anchors(pieces: &[Piece], is_prompt: bool) -> [&'static str; 2] {
    let is_blank = |piece: &&Piece| matches!(piece, Piece::Text(text) if text.trim().is_empty());
    let (first, last) = (pieces.iter().find(|piece| !is_blank(piece)), pieces.iter().rfind(|piece| !is_blank(piece)));
    let starts_line = matches!(pieces.first(), Some(Piece::Text(text)) if text.starts_with('\n'));
    let ends_line = matches!(pieces.last(), Some(Piece::Text(text)) if text.ends_with('\n'));
    let end = match last {
        Some(Piece::Hole(name)) if is_prompt && name == SKIP_LINES => r"(?s:.*)\z",
        Some(Piece::Hole(_)) if is_prompt => r"[^\n]*\z",
        _ if is_prompt => r"\z",
        _ if ends_line && !last.is_some_and(is_skip) => "(?m:$)",
        _ => "",
    };
    [if starts_line && !first.is_some_and(is_skip) { "(?m:^) *" } else { "" }, end]
}

/// The names that a pattern's own text holds, as holes.
fn named_in(text: &str, words: &str, name: &str, hole: Hole) -> Vec<Filled> {
    // A player who is called `1` is not meant by `rolls a 1`.
    let is_name = |word: &regex::Match| word.len() > 1 && word.as_str().parse::<u32>().is_err();
    let found = |word: regex::Match| Filled { name: name.to_owned(), hole, text: word.as_str().to_owned(), span: None };
    Regex::new(words).map(|words| words.find_iter(text).filter(is_name).map(found).collect()).unwrap_or_default()
}

fn hole_expression(hole: Hole, pieces: &[Piece], at: usize, names: &Names, has_category: bool) -> String {
    let is_last = at + 1 == pieces.len();
    match hole {
        Hole::Roll => format!(" *({})", expressions::face(names)),
        Hole::Dice => {
            let has_words =
                pieces.iter().any(|piece| matches!(piece, Piece::Text(text) if text.contains(char::is_alphabetic)));
            let before = if at == 0 { String::new() } else { expressions::before_hand() };
            format!("{before}({}){}", expressions::hand(names, has_words), expressions::after_hand())
        }
        Hole::Player | Hole::Owner => format!("({})", expressions::any_of(names.player_words(), is_last)),
        Hole::Winner => format!("({})", expressions::winners(names, is_last)),
        Hole::Category => format!("({})", expressions::any_of(names.category_words(), is_last)),
        Hole::Field(Shape::Number) if has_category => {
            let is_wall = |piece: &Piece| matches!(piece, Piece::Text(text) if text.trim_start().starts_with(['|', '│', '║', '┃']));
            format!(" *({}) *?", expressions::number_or_blank(pieces.get(at + 1).is_some_and(is_wall)))
        }
        Hole::Sum | Hole::Field(Shape::Number) => format!(" *({}) *?", expressions::NUMBER),
        Hole::Field(shape) => format!("({})", expressions::value(shape, is_last)),
        Hole::Items | Hole::Move => format!("({})", expressions::value(Shape::List, is_last)),
    }
}

impl Pattern {
    /// `given` are the holes that the adapter fills itself. A prompt matches only at the end of a text.
    pub fn new(text: &str, line: usize, given: Vec<Filled>, is_prompt: bool, names: &Names) -> Result<Self, String> {
        if text.chars().count() > MOST_CHARS {
            return Err("this pattern is past the limit of 1,000 characters".to_owned());
        }
        let written = pieces(text)?;
        let [start, end] = anchors(&written, is_prompt);
        let pieces = trimmed(written);
        if pieces.is_empty() {
            return Err(format!("the pattern {} has nothing to match", quoted(text)));
        }
        let has = |name: &str| pieces.contains(&Piece::Hole(name.into())) || given.iter().any(|hole| hole.name == name);
        let has_points = has("points") && !names.legend.categories.is_empty();
        let (needs_category, needs_player) = (has_points && !has("category"), !has("player") && !has("winner"));
        let (known, mut holes, mut expression) = (holes(names), given, start.to_owned());
        for (at, piece) in pieces.iter().enumerate() {
            match piece {
                Piece::Text(text) => {
                    let starts_word = at == 0 && !is_prompt && text.starts_with(|c: char| c.is_ascii_alphanumeric());
                    let ends_number = at + 1 == pieces.len() && text.ends_with(|c: char| c.is_ascii_digit());
                    let edge = |is_there: bool| if is_there { EDGE } else { "" };
                    expression.extend([edge(starts_word), &expressions::text(text), edge(ends_number)]);
                    if needs_player {
                        holes.extend(named_in(
                            text,
                            &expressions::any_of(names.player_words(), true),
                            "player",
                            Hole::Owner,
                        ));
                    }
                    if needs_category {
                        let words = expressions::any_of(names.category_words(), true);
                        holes.extend(named_in(text, &words, "category", Hole::Category));
                    }
                }
                Piece::Hole(name) if name == SKIP_TEXT => expression.push_str(r"[^\n]*?"),
                Piece::Hole(name) if name == SKIP_LINES => expression.push_str("(?s:.*?)"),
                Piece::Hole(name) => {
                    let all = || known.iter().map(|(name, _)| *name).chain([SKIP_TEXT, SKIP_LINES]).collect::<Vec<_>>();
                    let &(_, hole) =
                        known.iter().find(|(known, _)| known == name).ok_or_else(|| unknown_hole(name, &all()))?;
                    expression.push_str(&hole_expression(hole, &pieces, at, names, has_points));
                    holes.push(Filled { name: name.clone(), hole, text: String::new(), span: Some(0..0) });
                }
            }
        }
        let expression = Regex::new(&(expression + end)).map_err(|_| "this pattern has too many holes".to_owned())?;
        Ok(Self {
            text: text.to_owned(),
            line,
            is_optional: false,
            holes,
            expression,
            skips: pieces.iter().any(is_skip),
        })
    }

    /// Its holes, without what was printed.
    pub fn holes(&self) -> &[Filled] {
        &self.holes
    }

    /// Whether it reads dice.
    pub fn has_dice(&self) -> bool {
        self.holes.iter().any(|filled| matches!(filled.hole, Hole::Roll | Hole::Dice | Hole::Sum))
    }

    /// Each match in a text, in order.
    pub fn matches<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Match> {
        let all = self.expression.captures_iter(text).filter(|found| !found.get_match().is_empty());
        all.map(|found| self.fill(&self.shortest(found, text)))
    }

    /// In `Ann holds, so Bob has 5`, the pattern `{player} {_} {score}` means Bob.
    fn shortest<'a>(&self, mut found: Captures<'a>, text: &'a str) -> Captures<'a> {
        for _ in 0..if self.skips { MOST_LATER_STARTS } else { 0 } {
            let whole = found.get_match();
            let first_hole = found.get(1).filter(|hole| text[whole.start()..hole.start()].trim().is_empty());
            let from = text.ceil_char_boundary(first_hole.map_or(0, |hole| hole.end()).max(whole.start() + 1));
            match self.expression.captures_at(&text[..whole.end()], from.min(whole.end())) {
                Some(later) if later.get_match().end() == whole.end() => found = later,
                _ => break,
            }
        }
        found
    }

    fn fill(&self, found: &Captures) -> Match {
        let mut groups = found.iter().skip(1).flatten();
        let fill = |hole: &Filled| match hole.span.as_ref().and_then(|_| groups.next()) {
            Some(group) => Filled { text: group.as_str().to_owned(), span: Some(group.range()), ..hole.clone() },
            None => hole.clone(),
        };
        Match { span: found.get_match().range(), holes: self.holes.iter().map(fill).collect() }
    }
}
