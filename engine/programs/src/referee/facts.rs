//! What a piece of the screen says about the game.

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use dicecup_games::observed::Shape;

use super::adapter::{Adapter, Filled, Hole, Match, NOBODY, Names, TIE};

/// Dice on the screen. Single dice that follow each other are one run, since they may be a hand.
#[derive(Debug, Clone)]
pub struct Dice {
    /// The hand, or the whole run.
    pub faces: Rc<[String]>,
    /// This die's place in its run, or `None` for a hand.
    pub place: Option<usize>,
}

/// A printed value.
#[derive(Debug, Clone)]
pub struct Value {
    /// Its hole.
    pub field: String,
    /// The row of the scorecard that it stands in.
    pub category: Option<usize>,
    /// Its numbers or words.
    pub words: Vec<String>,
}

/// A move that the program tells of. What is missing may be anything.
#[derive(Debug, Clone)]
pub struct Announced {
    /// Its kind or its name.
    pub key: Option<String>,
    /// The category that it fills.
    pub category: Option<usize>,
    /// What it takes.
    pub items: Option<Vec<String>>,
}

/// Who is said to have won.
#[derive(Debug, Clone)]
pub enum Winners {
    /// These players, or with none, nobody.
    Named(Vec<usize>),
    /// More than one.
    Tie,
}

/// One thing that a program says.
#[derive(Debug, Clone)]
pub enum Claim {
    /// These dice have landed.
    Dice(Dice),
    /// A throw has this sum.
    Sum(i64),
    /// It is the player's turn.
    Turn,
    /// A field has this value.
    Value(Value),
    /// A move was made.
    Move(Announced),
    /// The game is over.
    Winners(Winners),
}

/// A claim, and where it stands.
#[derive(Debug, Clone)]
pub struct Fact {
    /// What is said.
    pub claim: Claim,
    /// The player that it is about, by their place in the adapter.
    pub player: Option<usize>,
    /// The match that it comes from.
    pub span: Range<usize>,
    /// That match's pattern.
    pub pattern: usize,
}

/// A match, with the place of its pattern among [`Adapter::patterns`].
pub type Found = (usize, Match);

/// The text that only one match may read: its values, or all of it if the adapter gives them.
fn claimed(found: &Match) -> Vec<Range<usize>> {
    let values =
        found.holes.iter().filter(|filled| !matches!(filled.hole, Hole::Player | Hole::Owner | Hole::Category));
    let span =
        |filled: &Filled| filled.span.clone().or_else(|| (filled.hole != Hole::Move).then(|| found.span.clone()));
    let mut spans: Vec<Range<usize>> = values.filter_map(span).filter(|span| !span.is_empty()).collect();
    spans.dedup();
    spans
}

/// Every match in a text, in the order printed. A value belongs to the match that begins first.
pub fn find(adapter: &Adapter, text: &str, prompt: Option<Found>) -> Vec<Found> {
    let reads =
        adapter.reads.iter().enumerate().flat_map(|(at, read)| read.matches(text).map(move |found| (at, found)));
    let mut all: Vec<Found> = reads.chain(prompt.map(|(at, found)| (adapter.reads.len() + at, found))).collect();
    all.sort_by_key(|(_, found)| (found.span.start, std::cmp::Reverse(found.span.end)));
    let mut taken: BTreeMap<usize, usize> = BTreeMap::new();
    all.retain_mut(|(at, found)| {
        let spans = claimed(found);
        let is_taken =
            |span: &Range<usize>| taken.range(..span.end).next_back().is_some_and(|(_, &end)| end > span.start);
        if spans.iter().any(is_taken) {
            found.holes.clear();
            return *at >= adapter.reads.len();
        }
        taken.extend(spans.into_iter().map(|span| (span.start, span.end)));
        true
    });
    all.sort_by_cached_key(|(_, found)| claimed(found).first().map_or(found.span.start, |span| span.start));
    all
}

/// A list's numbers and words, in lower case and in order.
pub fn words(text: &str) -> Vec<String> {
    let words =
        text.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '-').map(|word| word.trim_end_matches('-'));
    let mut words: Vec<String> = words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect();
    words.sort();
    words
}

fn number(text: &str) -> Option<i64> {
    let digits = text.replace(',', "");
    // A number too large to hold is still a number, and a wrong one.
    digits.parse().ok().or_else(|| digits.ends_with(|c: char| c.is_ascii_digit()).then_some(i64::MAX))
}

fn value_words(text: &str, shape: Shape) -> Vec<String> {
    match shape {
        Shape::Number => number(text).iter().map(i64::to_string).collect(),
        Shape::Board => {
            let numbers = text.split(|c: char| !c.is_ascii_digit()).map(|digits| digits.trim_start_matches('0'));
            words(&numbers.collect::<Vec<_>>().join(" "))
        }
        Shape::Word | Shape::List => words(text),
    }
}

fn winners(text: &str, names: &Names) -> Winners {
    match (names.player(text), text) {
        (Some(player), _) => Winners::Named(vec![player]),
        (None, NOBODY) => Winners::Named(Vec::new()),
        (None, TIE) => Winners::Tie,
        _ => {
            let parts = text.split([',', '&', '/']).flat_map(|part| part.split(" and "));
            let players = |part: &str| match names.player(part) {
                Some(player) => vec![player],
                None => part.split_whitespace().filter_map(|word| names.player(word)).collect(),
            };
            Some(parts.flat_map(players).collect::<Vec<_>>())
                .filter(|all| !all.is_empty())
                .map_or(Winners::Tie, Winners::Named)
        }
    }
}

/// The holes of one match.
struct Reading<'a> {
    adapter: &'a Adapter,
    holes: &'a [Filled],
}

impl Reading<'_> {
    fn places(&self, wanted: impl Fn(Hole) -> bool) -> Vec<usize> {
        (0..self.holes.len()).filter(|&at| wanted(self.holes[at].hole)).collect()
    }

    fn first(&self, hole: Hole) -> Option<&str> {
        self.holes.iter().find(|filled| filled.hole == hole).map(|filled| filled.text.as_str())
    }

    /// The label of the hole at a place: the one before it, or the one after if values come first.
    fn label(&self, labels: &[usize], at: usize) -> Option<&str> {
        let first_value = self.holes.iter().position(|filled| matches!(filled.hole, Hole::Field(_))).unwrap_or(at);
        let (before, after) = (labels.iter().rfind(|&&label| label < at), labels.iter().find(|&&label| label > at));
        let label = if *labels.first()? > first_value { after.or(before) } else { before.or(after) };
        label.map(|&label| self.holes[label].text.as_str())
    }

    fn player_at(&self, at: usize) -> Option<usize> {
        let labels = self.places(|hole| matches!(hole, Hole::Player | Hole::Owner | Hole::Winner));
        self.adapter.names.player(self.label(&labels, at)?)
    }

    /// Where a row has a value for each player, this one's column.
    fn column(&self, at: usize) -> Option<usize> {
        let is_category = |filled: &Filled| filled.hole == Hole::Category;
        let count = |holes: &mut dyn Iterator<Item = &Filled>| {
            holes.take_while(|filled| !is_category(filled)).filter(|filled| filled.name == self.holes[at].name).count()
        };
        let (before, rest) = (count(&mut self.holes[..at].iter().rev()), count(&mut self.holes[at..].iter()));
        (before + rest > 1 && before + rest == self.adapter.names.players.len()).then_some(before)
    }

    fn value_at(&self, at: usize) -> Option<(Claim, Option<usize>)> {
        let Filled { name, hole: Hole::Field(shape), text, .. } = &self.holes[at] else { return None };
        let row = self.label(&self.places(|hole| hole == Hole::Category), at).filter(|_| name == "points");
        let category = row.and_then(|row| self.adapter.names.category(row));
        let value = Value { field: name.clone(), category, words: value_words(text, *shape) };
        (!value.words.is_empty()).then(|| (Claim::Value(value), self.player_at(at).or_else(|| self.column(at))))
    }

    fn dice(&self) -> Vec<(Claim, Option<usize>)> {
        let rolls = self.places(|hole| hole == Hole::Roll);
        let thrown = |at: usize, claim: Claim| {
            let labels = self.places(|hole| matches!(hole, Hole::Player | Hole::Owner));
            (claim, self.label(&labels, at).and_then(|name| self.adapter.names.player(name)))
        };
        let single = rolls.first().map(|&first| {
            let faces = rolls.iter().map(|&at| self.adapter.names.face(&self.holes[at].text)).collect();
            thrown(first, Claim::Dice(Dice { faces, place: (rolls.len() == 1).then_some(0) }))
        });
        let hands = self.places(|hole| hole == Hole::Dice).into_iter().map(|at| {
            thrown(at, Claim::Dice(Dice { faces: self.adapter.faces_in(&self.holes[at].text).into(), place: None }))
        });
        let sums = self.places(|hole| hole == Hole::Sum).into_iter();
        let sums = sums.filter_map(|at| Some(thrown(at, Claim::Sum(number(&self.holes[at].text)?))));
        single.into_iter().chain(hands).chain(sums).collect()
    }

    fn announced(&self) -> Option<Announced> {
        let (key, items, category) = (self.first(Hole::Move), self.first(Hole::Items), self.first(Hole::Category));
        let is_only_category = category.is_some() && self.holes.iter().all(|filled| filled.name != "points");
        (key.is_some() || items.is_some() || is_only_category).then(|| Announced {
            key: key.map(str::to_owned),
            category: category.and_then(|name| self.adapter.names.category(name)),
            items: items.map(|text| words(text).into_iter().filter(|word| word != "and").collect()),
        })
    }

    /// Values that stand before the dice are those before the throw.
    fn claims(&self) -> Vec<(Claim, Option<usize>)> {
        let is_printed_die =
            |filled: &Filled| matches!(filled.hole, Hole::Roll | Hole::Dice | Hole::Sum) && filled.span.is_some();
        let first_die = self.holes.iter().position(is_printed_die).unwrap_or(0);
        let mut claims: Vec<_> = (0..first_die).filter_map(|at| self.value_at(at)).chain(self.dice()).collect();
        let player = self.first(Hole::Player).and_then(|name| self.adapter.names.player(name));
        claims.extend(self.announced().map(|announced| (Claim::Move(announced), player)));
        claims.extend(self.first(Hole::Winner).map(|text| (Claim::Winners(winners(text, &self.adapter.names)), None)));
        claims.extend((first_die..self.holes.len()).filter_map(|at| self.value_at(at)));
        if player.is_some() && self.holes.iter().all(|filled| filled.hole == Hole::Player) {
            claims.push((Claim::Turn, player));
        }
        claims
    }
}

/// What these matches say, in order.
pub fn facts(adapter: &Adapter, matches: &[Found]) -> Vec<Fact> {
    let mut facts = Vec::new();
    for &(pattern, ref found) in matches {
        let claims = Reading { adapter, holes: &found.holes }.claims();
        facts.extend(claims.into_iter().map(|(claim, player)| Fact {
            claim,
            player,
            span: found.span.clone(),
            pattern,
        }));
    }
    let single = |fact: &Fact| match &fact.claim {
        Claim::Dice(Dice { faces, place: Some(_) }) => Some(faces[0].clone()),
        _ => None,
    };
    for run in facts.chunk_by_mut(|a, b| single(a).is_some() && single(b).is_some() && a.player == b.player) {
        let thrown: Rc<[String]> = run.iter().filter_map(single).collect();
        for (place, fact) in run.iter_mut().enumerate().take(thrown.len()) {
            fact.claim = Claim::Dice(Dice { faces: Rc::clone(&thrown), place: Some(place) });
        }
    }
    facts
}
