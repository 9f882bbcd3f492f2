//! Finds a short play for each goal that can be reached.
//!
//! It keeps the shortest way to everything that it has seen: each goal, each distance from a boundary, each value of
//! each field. Again and again it goes back to one of those that it has tried least, and plays on from there.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, Hash};
use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use dicecup_games::position::Telling;
use dicecup_games::session::SessionError;
use dicecup_rules::dice::{ChaCha, Cup};
use dicecup_rules::game::{Datum, Need};

use super::failure::{Place, place_of};
use super::goal::Goal;
use super::play::{Act, Play, Seen, Subject, Watched};
use super::style::Style;

/// It ends after so much work, or once there has been no new or nearer goal for so much for each of its marks.
const MOST_WORK: u64 = 300_000_000;
const PATIENCE_PER_MARK: u64 = 150_000;
/// A small game is soon seen whole: it also ends after this and three times the work that its last new mark took.
const LEAST_WORK: u64 = 4_000_000;
const MOST_ACTS: usize = 2000;
const MOST_MARKS: usize = 20_000;
const MOST_FAILURES: usize = 10;
/// The seeds that are tried at each size of table, where the dice cannot be forced.
const SEEDS: u64 = 300;

/// What the search has found.
#[derive(Default)]
pub struct Found {
    /// By goal, its least distance, and the shortest play that has that.
    pub witnesses: BTreeMap<Goal, (u64, Play)>,
    /// The plays that end in an error, each at another place.
    pub failures: BTreeMap<Place, Play>,
}

/// A position, with the way to it.
struct Node<'a> {
    watched: Watched<'a>,
    /// The node before, and what led from there.
    from: Option<(Rc<Node<'a>>, Act)>,
    seats: usize,
    length: usize,
}

impl Node<'_> {
    fn play(&self) -> Play {
        let steps = std::iter::successors(self.from.as_ref(), |(before, _)| before.from.as_ref());
        let mut acts: Vec<Act> = steps.map(|(_, act)| act.clone()).collect();
        acts.reverse();
        Play { seats: self.seats, seed: None, acts }
    }

    /// Of two ways, the one with fewer acts is better, and then that with fewer players.
    fn cost(&self) -> (usize, usize) {
        (self.length, self.seats)
    }
}

struct Search<'a> {
    subject: &'a Subject,
    chance: ChaCha,
    /// By the hash of something that has been seen, the shortest way to it, and how often that has been gone on from.
    marks: IndexMap<u64, (Rc<Node<'a>>, u32), FxBuildHasher>,
    goals: FxHashMap<Goal, (u64, Rc<Node<'a>>)>,
    failures: BTreeMap<Place, Play>,
    /// The work that had been done at the last news.
    last_news: u64,
    /// The same for the last new mark.
    last_mark: u64,
}

/// Small numbers each have their own, and larger ones share one with those within a sixteenth of them.
fn bucket(number: u64) -> u64 {
    let shift = number.checked_ilog2().unwrap_or(0).saturating_sub(4);
    number >> shift << shift
}

/// How many items a value has in all, how many its longest array has, and the sum and the largest of its numbers.
fn measures(value: &Datum) -> [i64; 4] {
    match value {
        Datum::Number(number) => [1, 0, *number, *number],
        Datum::Flag(flag) => [1, 0, i64::from(*flag), 0],
        Datum::Word(word) => [1, 0, word.len() as i64, 0],
        Datum::List(items) => items.iter().map(measures).fold([0, 0, 0, 0], |all, [count, longest, sum, largest]| {
            [all[0] + count, all[1].max(longest).max(count), all[2].wrapping_add(sum), all[3].max(largest)]
        }),
        Datum::Map(_) => [0; 4],
    }
}

/// Searches games of these sizes.
pub fn search(subject: &Subject, sizes: &[usize], first_seed: u64) -> Found {
    let (marks, goals, failures) = Default::default();
    let mut search =
        Search { subject, chance: ChaCha::new(first_seed), marks, goals, failures, last_news: 0, last_mark: 0 };
    let mut seen = Seen::default();
    for &seats in sizes {
        match subject.start(seats, &mut seen) {
            Ok(watched) => search.note(&Rc::new(Node { watched, from: None, seats, length: 0 }), &mut seen),
            Err(error) => search.fail(&error, Play { seats, seed: None, acts: Vec::new() }),
        }
    }
    while !search.is_done() {
        search.play_on(&mut seen);
    }
    let witnesses = search.goals.into_iter().map(|(goal, (distance, node))| (goal, (distance, node.play()))).collect();
    Found { witnesses, failures: search.failures }
}

impl<'a> Search<'a> {
    fn is_done(&self) -> bool {
        let work = self.subject.work.get();
        // Each try of a script that passes a limit takes seconds.
        let is_stuck = self.marks.is_empty()
            || self.failures.len() == MOST_FAILURES
            || self.failures.keys().any(|place| place.is_at_limit);
        is_stuck
            || work > LEAST_WORK + 3 * self.last_mark
            || work > MOST_WORK
            || work > self.last_news + PATIENCE_PER_MARK * self.marks.len() as u64
    }

    fn play_on(&mut self, seen: &mut Seen) {
        let drawn = [(); 3].map(|()| self.chance.index(self.marks.len()));
        let mark = drawn.into_iter().min_by_key(|&mark| self.marks[mark].1).unwrap_or(0);
        self.marks[mark].1 += 1;
        let mut node = Rc::clone(&self.marks[mark].0);
        // What came near a boundary may reach it if the last few acts are others.
        for _ in 0..[0, 0, 1, 1, 2, 3, 5, 8][self.chance.index(8)] + usize::from(node.watched.need() == Need::Over) {
            node = node.from.as_ref().map_or(Rc::clone(&node), |(before, _)| Rc::clone(before));
        }
        let telling = if self.chance.roll(6) == 1 { Telling::Told } else { Telling::Silent };
        let mut style = Style::any(&mut self.chance);
        style.errs = telling == Telling::Told && self.chance.roll(3) == 1;
        self.subject.work.update(|work| work + 10);
        for _ in 0..[4, 8, 16, 32, 120][self.chance.index(5)] {
            if node.watched.need() == Need::Over || node.length == MOST_ACTS {
                break;
            }
            let mut watched = node.watched.fork(telling);
            let (act, taken) = style.act(&mut watched, &mut self.chance, seen);
            let (seats, length) = (node.seats, node.length + 1);
            node = Rc::new(Node { watched, from: Some((node, act)), seats, length });
            if let Err(error) = taken {
                seen.goals.clear();
                self.subject.work.update(|work| work + 5000);
                return self.fail(&error, node.play());
            }
            self.note(&node, seen);
        }
    }

    fn fail(&mut self, error: &SessionError, play: Play) {
        let known = self.failures.entry(place_of(error)).or_insert_with(|| play.clone());
        if (play.acts.len(), play.seats) < (known.acts.len(), known.seats) {
            *known = play;
        }
    }

    fn note(&mut self, node: &Rc<Node<'a>>, seen: &mut Seen) {
        for (goal, distance) in seen.goals.drain(..) {
            self.mark((&goal, bucket(distance)), node);
            let known = self.goals.get(&goal).map(|(distance, known)| (*distance, known.cost()));
            if known.is_none_or(|known| distance < known.0) {
                self.last_news = self.subject.work.get();
            }
            if known.is_none_or(|known| (distance, node.cost()) < known) {
                self.goals.insert(goal, (distance, Rc::clone(node)));
            }
        }
        let view = node.watched.position().view(None);
        let (least, most) = (view.scores.iter().min().copied(), view.scores.iter().max().copied());
        let scores = [least.unwrap_or(0), most.unwrap_or(0), view.round.into()].map(Datum::Number);
        for (value, place) in view.fields().map(|field| &field.value).chain(&scores).zip(0_u32..) {
            for (measure, kind) in measures(value).into_iter().zip(0_u8..) {
                self.mark((place, kind, measure < 0, bucket(measure.unsigned_abs())), node);
            }
        }
        self.mark((node.seats, view.turn), node);
        self.mark((bucket(view.round.into()), view.turn.min(1), view.get("question")), node);
    }

    fn mark(&mut self, seen: impl Hash, node: &Rc<Node<'a>>) {
        let (hash, has_room) = (FxBuildHasher.hash_one(seen), self.marks.len() < MOST_MARKS);
        match self.marks.get_mut(&hash) {
            Some((known, _)) if node.cost() < known.cost() => *known = Rc::clone(node),
            None if has_room => {
                self.marks.insert(hash, (Rc::clone(node), 0));
                self.last_mark = self.subject.work.get();
            }
            _ => {}
        }
    }
}

/// The same for a game without decisions whose set-up asks for a seed. A program that plays it may take no other dice.
pub fn search_seeds(subject: &Subject, sizes: &[usize], first_seed: u64) -> Found {
    let mut found = Found::default();
    for (seed, &seats) in
        (0..SEEDS).flat_map(|seed| sizes.iter().map(move |seats| ((first_seed % 1_000_000) * SEEDS + seed, seats)))
    {
        let Some((play, (_, goals))) =
            play_seed(subject, seats, seed).and_then(|play| Some((play.clone(), subject.replay(&play).ok()?)))
        else {
            continue;
        };
        for (goal, distance) in goals {
            let is_better = |(least, known): &(u64, Play)| (distance, play.acts.len()) < (*least, known.acts.len());
            if found.witnesses.get(&goal).is_none_or(is_better) {
                found.witnesses.insert(goal, (distance, play.clone()));
            }
        }
    }
    found
}

/// The whole game of a seed, unless it is very long.
pub fn play_seed(subject: &Subject, seats: usize, number: u64) -> Option<Play> {
    let (mut cup, mut seen, mut acts) =
        (Cup::new(subject.game.default_generator(), number, Vec::new()), Seen::default(), Vec::new());
    let mut watched = subject.start(seats, &mut seen).ok()?;
    while watched.need() != Need::Over {
        let (act, taken) = watched.throw(|_, die| cup.roll(die.sides, |_| None).unwrap_or(1), &mut seen);
        taken.ok().filter(|()| acts.len() < MOST_ACTS)?;
        acts.push(act);
    }
    Some(Play { seats, seed: Some(number), acts })
}
