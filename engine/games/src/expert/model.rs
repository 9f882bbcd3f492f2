//! All that training has learned, and what it makes of a position.

use serde::{Deserialize, Serialize};
use smallvec::{SmallVec, smallvec};

use dicecup_rules::game::{Datum, Ranking};
use dicecup_rules::solve::Goal;

use super::features::{Encoder, Feature};
use super::net::{CERTAIN, Net, ONE, chance};
use crate::position::Position;

/// What stands for one point of score.
pub const POINT: i64 = 1 << 12;

pub const MOST_SCORE_UNIT: i64 = 1 << 40;

/// What a position is worth: each seat's share of the win out of [`CERTAIN`], and then its final score in [`POINT`]s.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Outlook(pub SmallVec<[i64; 4]>);

impl Outlook {
    /// That of a finished game.
    pub fn of_end(position: &dyn Position) -> Self {
        let seats = 0..position.seats();
        let shares = seats.clone().map(|seat| (position.win_share(seat) * CERTAIN as f64) as i64);
        Self(shares.chain(seats.map(|seat| position.score(seat) * POINT)).collect())
    }

    pub fn win(&self, seat: usize) -> i64 {
        self.0[seat]
    }

    pub fn score(&self, seat: usize) -> i64 {
        self.0[self.0.len() / 2 + seat]
    }

    /// A seat's chance to win, or its mean final score.
    pub fn value(&self, goal: Goal, seat: usize) -> f64 {
        if goal == Goal::Win { self.win(seat) as f64 / CERTAIN as f64 } else { self.score(seat) as f64 / POINT as f64 }
    }

    /// That in whole numbers, turned so that more is better.
    pub fn merit(&self, goal: Goal, ranking: Ranking, seat: usize) -> i64 {
        match (goal, ranking) {
            (Goal::Win, _) => self.win(seat),
            (Goal::Score, Ranking::Highest) => self.score(seat),
            (Goal::Score, Ranking::Lowest) => -self.score(seat),
        }
    }
}

/// The net's outputs are the chance of each player to win, from the seat that it reads for, and then the score that
/// each has still to come.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Model {
    pub seats: usize,
    /// What it plays for.
    pub goal: Goal,
    /// Whether the shares of the win have added up to one in every game.
    pub shares_one_win: bool,
    /// The points that an output of one stands for.
    pub score_unit: i64,
    /// What a lead of one such unit adds to a chance, out of [`CERTAIN`] / [`POINT`], when moves are compared. It
    /// keeps play sensible in a game that is as good as decided.
    pub score_weight: i64,
    pub encoder: Encoder,
    pub net: Net,
}

/// The memory in which a position is valued. It holds what the last one was read as.
#[derive(Default)]
pub struct Scratch {
    pub inputs: Vec<Datum>,
    pub features: Vec<Feature>,
}

impl Model {
    /// Reads a position into the scratch, as a seat sees it.
    pub fn read(&self, position: &dyn Position, seat: usize, scratch: &mut Scratch) {
        position.rules().inputs(position, seat, &mut scratch.inputs);
        self.encoder.encode(&scratch.inputs, &mut scratch.features);
    }

    /// What a seat makes the most of.
    pub fn merit(&self, outlook: &Outlook, (goal, ranking): (Goal, Ranking), seat: usize) -> i64 {
        let of_score = |seat: usize| outlook.merit(Goal::Score, ranking, seat);
        let rivals = (0..self.seats).filter(|&other| other != seat && goal == Goal::Win && self.score_weight > 0);
        let lead = rivals.map(of_score).max().map_or(0, |best| (of_score(seat) - best) / self.score_unit);
        outlook.merit(goal, ranking, seat) + lead.clamp(-MOST_UNITS * POINT, MOST_UNITS * POINT) * self.score_weight
    }

    /// What the net thinks of a position in which the game goes on.
    pub fn estimate(&self, position: &dyn Position, scratch: &mut Scratch) -> Outlook {
        self.read(position, position.turn(), scratch);
        self.outlook(position, position.turn(), &scratch.features)
    }

    /// The same from features that have been read from a seat.
    pub fn outlook(&self, position: &dyn Position, seat: usize, features: &[Feature]) -> Outlook {
        let (seats, mut outlook) = (self.seats, Outlook(smallvec![0; 2 * self.seats]));
        self.net.forward(features, &mut outlook.0);
        let (wins, scores) = outlook.0.split_at_mut(seats);
        wins.rotate_right(seat);
        scores.rotate_right(seat);
        for win in &mut *wins {
            *win = chance(*win);
        }
        if self.shares_one_win {
            let total: i64 = wins.iter().sum();
            for win in &mut *wins {
                *win = *win * CERTAIN / total;
            }
        }
        for (seat, score) in scores.iter_mut().enumerate() {
            let to_come = (*score / (ONE / POINT)).clamp(-MOST_UNITS * POINT, MOST_UNITS * POINT);
            *score = position.score(seat) * POINT + to_come * self.score_unit;
        }
        outlook
    }
}

/// More units than any score has to come, and few enough to multiply.
const MOST_UNITS: i64 = 256;
