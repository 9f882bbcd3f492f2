//! Picks the throws that say something about the dice.
//!
//! A program that is seeded by the clock repeats its dice within a second. So every game counts only where games in a
//! row are seen to differ. Otherwise a game counts if it has waited for the clock, or from its second throw on if no
//! earlier one began like it. Neither choice depends on the throws that it picks.

use std::collections::{BTreeMap, BTreeSet};

use super::odds::{self, Excess};
use super::scale::{Measured, Point, Scales};
use super::tally::{Counts, Tally};
use super::thrown::Thrown;
use crate::referee::fault::Fault;

/// More would only take memory.
const MOST_GAMES: u64 = 2000;
const MOST_THROWS: usize = 300;
/// The odds at which games are taken to differ.
const GAMES_DIFFER: f64 = 100.0;
/// The fewest rolls that are called fair.
const ENOUGH_ROLLS: u64 = 100;
/// So many waits tell a seed from the clock from a fixed one.
const FEWEST_WAITS: u64 = 3;
/// More rolls are worth a few more waits.
const GOOD_ROLLS: u64 = 500;
const FEW_WAITS: u64 = 10;

#[derive(Debug)]
struct Game {
    throws: Vec<Option<Measured>>,
    has_waited: bool,
}

impl Game {
    fn points(&self) -> impl Iterator<Item = Point> {
        self.throws.iter().map_while(|throw| throw.as_ref()?.whole)
    }

    fn first(&self) -> Option<Point> {
        self.points().next()
    }
}

/// The dice of all games.
#[derive(Debug, Default)]
pub struct Evidence {
    scales: Scales,
    /// By their numbers.
    games: BTreeMap<u64, Game>,
    all: Counts,
}

/// What the dice came to.
#[derive(Debug, Default)]
pub struct DiceFinding {
    /// The rolls that are known not to repeat others.
    pub independent_rolls: u64,
    /// Whether those are enough for a verdict.
    pub is_enough: bool,
    /// Whether games that begin together have the same dice.
    pub repeats: bool,
    /// The games that waited for the clock.
    pub waits: u64,
    /// What is wrong with the dice.
    pub fault: Option<Fault>,
    /// Whether a game that waits for the clock would help.
    pub wants_wait: bool,
}

/// Which throws are weighed.
#[derive(Clone, Copy)]
struct Sample {
    is_of_every_game: bool,
    /// The throws to pass over in each game.
    skipped: usize,
    /// Where some throws go unseen, those that are seen are no fair sample, unless they had to be.
    has_unseen: bool,
}

impl Evidence {
    /// Adds a game. One that `has_waited` began in a later second than any before it ended.
    pub fn add(&mut self, number: u64, throws: &[Thrown], has_waited: bool) {
        let mut throws: Vec<_> = throws.iter().map(|thrown| self.scales.measure(thrown)).collect();
        throws.iter().flatten().filter(|throw| !throw.is_guess).for_each(|throw| self.all.add(throw, &self.scales));
        throws.truncate(MOST_THROWS);
        if number <= MOST_GAMES || has_waited {
            self.games.insert(number, Game { throws, has_waited });
        }
    }

    fn in_a_row(&self) -> impl Iterator<Item = (&Game, &Game)> {
        self.games.iter().filter_map(|(number, game)| Some((game, self.games.get(&(number + 1))?)))
    }

    /// Whether first throws seldom equal that of the game before. A loaded die alone makes that more common.
    fn games_differ(&self) -> bool {
        let (mut points, mut scales) = (BTreeMap::<Point, f64>::new(), BTreeMap::<usize, f64>::new());
        for first in self.games.values().filter_map(Game::first) {
            *points.entry(first).or_default() += 1.0;
            *scales.entry(first.scale).or_default() += 1.0;
        }
        let mut same = Excess::default();
        let firsts = self.in_a_row().filter_map(|(earlier, later)| earlier.first().zip(later.first()));
        for (earlier, later) in firsts.filter(|(earlier, later)| earlier.scale == later.scale) {
            same.add(self.scales.chance(earlier).max(points[&earlier] / scales[&earlier.scale]), earlier == later);
        }
        same.odds_against_many() > GAMES_DIFFER.ln() && self.games.values().all(|game| !game.has_waited)
    }

    /// Compares two games' throws, for as long as they are the same.
    fn compare(&self, earlier: &Game, later: &Game, skipped: usize, same: &mut Excess) {
        let pairs = earlier.points().zip(later.points()).take_while(|(earlier, later)| earlier.scale == later.scale);
        for (at, (earlier, later)) in pairs.enumerate() {
            if at >= skipped {
                same.add(self.scales.chance(earlier), earlier == later);
            }
            if earlier != later {
                return;
            }
        }
    }

    fn games_repeat(&self) -> bool {
        let [all, later] = [0, 1].map(|skipped| {
            let mut same = Excess::default();
            for (earlier, later) in self.in_a_row().filter(|(_, later)| !later.has_waited) {
                self.compare(earlier, later, skipped, &mut same);
            }
            same
        });
        all.odds() > odds::FAULT.ln() && (later.occasions == 0 || later.odds() > odds::SUSPICION.ln())
    }

    fn tally(&self, Sample { is_of_every_game, skipped, has_unseen }: Sample) -> Tally {
        let (mut tally, mut firsts, mut latest) = (Tally::default(), BTreeSet::new(), BTreeMap::new());
        // The same seed may give other first throws where a move says how many dice are thrown.
        let usual_scale = self.games.values().next().and_then(Game::first).map(|first| first.scale);
        for (at, game) in self.games.values().enumerate() {
            let is_new = game.first().is_some_and(|first| firsts.insert(first) && Some(first.scale) == usual_scale);
            let earlier = game.first().and_then(|first| latest.insert(first.scale, game));
            if let Some(earlier) = earlier.filter(|_| game.has_waited) {
                self.compare(earlier, game, skipped, &mut tally.same_game);
            }
            let skipped = match () {
                () if is_of_every_game || game.has_waited || at == 0 => skipped,
                () if is_new => 1,
                () => continue,
            };
            let throws = game.throws.iter().skip(skipped).flatten();
            tally.add(throws.filter(|throw| !throw.is_guess && (throw.had_to_be_shown || !has_unseen)), &self.scales);
        }
        tally
    }

    /// The rolls in a sample, whether they look odd, and the fault that is certain.
    ///
    /// A simple generator gives much the same first number for seeds that are close, such as the games' numbers. So
    /// the throws after the first must look odd too, if there are any.
    fn weigh(&self, sample: Sample) -> (u64, bool, Option<Fault>) {
        let (all, later) = (self.tally(sample), self.tally(Sample { skipped: 1, ..sample }));
        let (odds, fault) = all.likeliest_fault(&self.scales, &self.all);
        let is_certain = odds > all.share_of(odds::FAULT)
            && (later.rolls == 0 || later.likeliest_fault(&self.scales, &self.all).0 > odds::SUSPICION.ln());
        // Few rolls seldom give high odds, even against unfair dice.
        let is_odd = odds > if all.rolls < GOOD_ROLLS { 0.0 } else { all.share_of(odds::SUSPICION) };
        (all.rolls, is_odd, is_certain.then_some(fault))
    }

    /// Judges the games so far. `has_unseen` says that the program leaves some throws out.
    pub fn judge(&self, has_unseen: bool) -> DiceFinding {
        let repeats = self.games_repeat();
        let sample = Sample { is_of_every_game: !repeats && self.games_differ(), skipped: 0, has_unseen };
        let (rolls, is_odd, fault) = self.weigh(sample);
        let waits = self.games.values().filter(|game| game.has_waited).count() as u64;
        let is_short = (1..ENOUGH_ROLLS).contains(&rolls) || rolls < GOOD_ROLLS && waits < FEW_WAITS;
        // If all games together look unfair, some repeat or the dice are unfair, and only a wait can tell which.
        let is_in_doubt =
            || !sample.is_of_every_game && self.weigh(Sample { is_of_every_game: true, ..sample }).2.is_some();
        let wants_wait = fault.is_none() && (waits < FEWEST_WAITS || is_short || is_odd) && (repeats || is_in_doubt());
        let is_enough = fault.is_some() || rolls >= ENOUGH_ROLLS && (!repeats || waits > 0);
        DiceFinding { independent_rolls: rolls, is_enough, repeats, waits, fault, wants_wait }
    }

    /// Whether it is plain that no wait can help. This is much quicker than a judgement.
    pub fn needs_no_wait(&self) -> bool {
        self.games_differ() && !self.games_repeat()
    }
}
