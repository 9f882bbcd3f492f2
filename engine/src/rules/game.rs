//! The one trait that every game implements.

use std::fmt::Debug;
use std::ops::RangeInclusive;

use super::{Family, Settings};

/// What must happen next.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Need {
    /// One die must be rolled.
    Roll {
        /// Its number of sides.
        sides: u32,
    },
    /// A player must move, even if only one move is legal.
    Move {
        /// Who, from 0.
        seat: usize,
    },
    /// The game has ended.
    Over,
}

/// The rules of one game. A state holds no generator, so it tells nothing of the dice to come.
pub trait Game: Debug + Send + Sync + 'static {
    /// What a variant can change.
    type Settings: Settings;
    /// A position.
    type State: Clone + Debug + PartialEq + Send + 'static;
    /// A player's decision.
    type Move: Copy + Debug + Eq + Send + 'static;
    /// Why a move is not legal.
    type Refusal: Debug;
    /// What a roll or a move brought about, where the new state no longer shows it.
    type Event;

    /// The family that this game belongs to.
    const FAMILY: Family;

    /// The settings that the tables were built from.
    fn settings(&self) -> &Self::Settings;

    /// How many may play.
    fn seats(&self) -> RangeInclusive<usize>;

    /// The position before anything is rolled. `seats` must be in [`Game::seats`].
    fn start(&self, seats: usize) -> Self::State;

    /// What must happen next.
    fn need(&self, state: &Self::State) -> Need;

    /// Applies the die that [`Need::Roll`] asked for. `side` counts from 1.
    fn roll(&self, state: &mut Self::State, side: u32) -> Self::Event;

    /// How many moves are listed: at least one if a move is needed, else none.
    fn move_count(&self, state: &Self::State) -> usize;

    /// The listed move at `index`. The order is promised, since bots' play depends on it.
    fn nth_move(&self, state: &Self::State, index: usize) -> Self::Move;

    /// Says why a move is not legal, if it is not.
    fn check(&self, state: &Self::State, chosen: Self::Move) -> Result<(), Self::Refusal>;

    /// Applies a move that is known to be legal.
    fn play(&self, state: &mut Self::State, chosen: Self::Move) -> Self::Event;

    /// What a legal move scores or banks at once, without Yahtzee's upper bonus.
    fn move_points(&self, state: &Self::State, chosen: Self::Move) -> u32;

    /// How many are playing.
    fn seat_count(&self, state: &Self::State) -> usize;

    /// A seat's score, with the bonuses that it has earned.
    fn score(&self, state: &Self::State, seat: usize) -> u32;

    /// The round, from 1. In a finished game, the last one played.
    fn round(&self, state: &Self::State) -> u32;

    /// The seat that must move, or 0 where no move is needed.
    fn seat_to_move(&self, state: &Self::State) -> usize {
        if let Need::Move { seat } = self.need(state) { seat } else { 0 }
    }

    /// The seat that moved first.
    fn starter(&self, _state: &Self::State) -> usize {
        0
    }

    /// The score that wins a finished game, or `None` if nobody has won.
    fn winning_score(&self, state: &Self::State) -> Option<u32> {
        self.scores(state).max()
    }

    /// Every seat's score.
    fn scores(&self, state: &Self::State) -> impl Iterator<Item = u32> {
        (0..self.seat_count(state)).map(|seat| self.score(state, seat))
    }

    /// The seats that share the win of a finished game.
    fn winners(&self, state: &Self::State) -> impl Iterator<Item = usize> {
        let best = self.winning_score(state);
        (0..self.seat_count(state)).filter(move |&seat| Some(self.score(state, seat)) == best)
    }

    /// A seat's part of the win of a finished game: 1/k when k players share it.
    fn win_share(&self, state: &Self::State, seat: usize) -> f64 {
        if Some(self.score(state, seat)) == self.winning_score(state) {
            1.0 / self.winners(state).count() as f64
        } else {
            0.0
        }
    }

    /// The listed moves, in order.
    fn moves(&self, state: &Self::State) -> impl Iterator<Item = Self::Move> {
        (0..self.move_count(state)).map(|index| self.nth_move(state, index))
    }
}
