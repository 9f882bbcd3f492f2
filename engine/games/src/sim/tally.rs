//! The running totals of a simulation.

use dicecup_rules::game::{Counts, Outcome, side_count, winning_sides};

use super::estimate::Sums;
use super::histogram::Histogram;
use super::notes::Notes;
use super::study::Details;

/// A whole win. Every number up to 22 divides it, so shared wins add up exactly.
pub const WIN: u32 = 232_792_560;

/// The first game that reached an extreme.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Notable {
    /// The game's number, from 0.
    pub game: u64,
    /// Its score or its length.
    pub value: i64,
}

impl Notable {
    #[inline]
    fn keep_higher(&mut self, other: Self) {
        if (other.value, self.game) > (self.value, other.game) {
            *self = other;
        }
    }

    #[inline]
    fn keep_lower(&mut self, other: Self) {
        if (other.value, other.game) < (self.value, self.game) {
            *self = other;
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct BotTally {
    pub wins: Sums,
    pub scores: Sums,
    pub histogram: Histogram,
    pub measures: Vec<i128>,
    /// By bot, the sum of the products of the two's shares in the wins that they shared.
    pub shared_with: Vec<u128>,
}

/// The totals of some games. Its size does not depend on how many.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Tally {
    pub(super) games: u64,
    pub(super) rolls: u64,
    pub(super) decisions: u64,
    pub(super) rounds: u64,
    /// The teams, or else the seats.
    pub(super) sides: usize,
    /// How many games had no winning side, one, two, and so on.
    pub(super) by_winners: Vec<u64>,
    pub(super) bots: Vec<BotTally>,
    /// The wins of whoever moved first, second, and so on.
    pub(super) turn_order: Vec<Sums>,
    pub(super) highest: Notable,
    pub(super) lowest: Notable,
    pub(super) longest: Notable,
    pub(super) notes: Notes,
    /// Only a study has them.
    pub(super) details: Option<Box<Details>>,
}

impl Tally {
    pub(super) fn new(seats: usize, measures: usize) -> Self {
        let bot = BotTally { measures: vec![0; measures], shared_with: vec![0; seats], ..BotTally::default() };
        let none = |value| Notable { game: u64::MAX, value };
        Self {
            games: 0,
            rolls: 0,
            decisions: 0,
            rounds: 0,
            sides: seats,
            by_winners: vec![0; seats + 1],
            bots: vec![bot; seats],
            turn_order: vec![Sums::default(); seats],
            highest: none(i64::MIN),
            lowest: none(i64::MAX),
            longest: none(0),
            notes: Notes::default(),
            details: None,
        }
    }

    /// Adds a finished game, in which `seating` says which bot had each seat.
    #[inline]
    pub(super) fn add(&mut self, outcome: &Outcome, counts: Counts, number: u64, seating: &[usize]) {
        self.games += 1;
        self.rolls += u64::from(counts.rolls);
        self.decisions += u64::from(counts.decisions);
        self.rounds += u64::from(outcome.rounds);
        self.longest.keep_higher(Notable { game: number, value: counts.rolls.into() });
        self.notes.add(&outcome.notes);

        let mut measures = outcome.measures.iter();
        for (&score, &bot) in outcome.scores.iter().zip(seating) {
            let bot = &mut self.bots[bot];
            bot.scores.add(score);
            bot.histogram.add(score);
            bot.measures.iter_mut().zip(&mut measures).for_each(|(sum, &value)| *sum += i128::from(value));
            self.highest.keep_higher(Notable { game: number, value: score });
            self.lowest.keep_lower(Notable { game: number, value: score });
        }
        let Outcome { winners, starter, teams, .. } = outcome;
        let sides = winning_sides(winners.iter().copied(), *teams);
        self.sides = side_count(self.sides, *teams);
        self.by_winners[sides] += 1;
        let share = if sides > 1 { WIN / sides as u32 } else { WIN };
        for &seat in winners {
            let bot = &mut self.bots[seating[seat]];
            bot.wins.add(share.into());
            self.turn_order[if seat < *starter { seat + seating.len() } else { seat } - starter].add(share.into());
            if winners.len() > 1 {
                for &other in winners {
                    bot.shared_with[seating[other]] += u128::from(share).pow(2);
                }
            }
        }
    }

    pub(super) fn merge(&mut self, other: &Self) {
        self.games += other.games;
        self.sides = self.sides.min(other.sides);
        self.notes.merge(&other.notes);
        other.details.iter().for_each(|other| self.details.get_or_insert_default().merge(other));
        self.rolls += other.rolls;
        self.decisions += other.decisions;
        self.rounds += other.rounds;
        self.highest.keep_higher(other.highest);
        self.lowest.keep_lower(other.lowest);
        self.longest.keep_higher(other.longest);
        self.by_winners.iter_mut().zip(&other.by_winners).for_each(|(games, other)| *games += other);
        self.turn_order.iter_mut().zip(&other.turn_order).for_each(|(wins, other)| wins.merge(other));
        for (bot, other) in self.bots.iter_mut().zip(&other.bots) {
            bot.wins.merge(&other.wins);
            bot.scores.merge(&other.scores);
            bot.histogram.merge(&other.histogram);
            bot.measures.iter_mut().zip(&other.measures).for_each(|(sum, other)| *sum += other);
            bot.shared_with.iter_mut().zip(&other.shared_with).for_each(|(sum, other)| *sum += other);
        }
    }
}
