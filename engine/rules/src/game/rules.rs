//! The one trait that every game implements.

use std::cmp::Ordering;
use std::fmt::Debug;
use std::ops::RangeInclusive;

use super::{ListedSetting, Measure, Note, PlayError, Throw, winning_sides};
use crate::dice::Generator;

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

/// Which score is the best.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Ranking {
    /// More is better.
    #[default]
    Highest,
    /// Less is better.
    Lowest,
}

impl Ranking {
    /// What scripts and reports call it.
    pub fn word(self) -> &'static str {
        if self == Self::Highest { "highest" } else { "lowest" }
    }

    /// Orders two scores so that the better one comes first.
    #[inline]
    pub fn best_first(self, a: i64, b: i64) -> Ordering {
        if self == Self::Highest { b.cmp(&a) } else { a.cmp(&b) }
    }
}

/// Takes what a roll or a move brought about. `()` takes nothing, so a simulation builds no events.
pub trait Events<E> {
    /// Adds an event, if anybody wants it.
    fn add(&mut self, event: impl FnOnce() -> E);
}

impl<E> Events<E> for () {
    #[inline]
    fn add(&mut self, _event: impl FnOnce() -> E) {}
}

impl<E> Events<E> for Option<&mut Vec<E>> {
    fn add(&mut self, event: impl FnOnce() -> E) {
        if let Some(events) = self {
            events.push(event());
        }
    }
}

/// Gives a copy of one position, on whichever thread calls it.
pub type Copier<State> = Box<dyn Fn() -> State + Send + Sync>;

/// The copier of a position that threads can share as it is.
pub fn copier_of<State: Clone + Send + Sync + 'static>(state: &State) -> Copier<State> {
    let state = state.clone();
    Box::new(move || state.clone())
}

/// The rules of one game, on one thread. A state holds no generator, so it tells nothing of the dice to come.
pub trait Game: Debug + 'static {
    /// A position.
    type State: Clone + Debug + PartialEq + 'static;
    /// A player's decision.
    type Move: Copy + Debug + Eq + 'static;
    /// Why a move is not legal.
    type Refusal: Debug;
    /// What a roll or a move brought about, where the new state no longer shows it.
    type Event;
    /// How the rules fail: `Infallible`, unless they are a script.
    type Error: Debug + Into<PlayError>;

    /// The name of the family that this game belongs to.
    const FAMILY: &'static str;
    /// Whether play runs a script, which is quicker inside one large stack.
    const IS_SCRIPTED: bool = false;

    /// The settings that `--set` changes.
    fn listed_settings(&self) -> Vec<ListedSetting>;

    /// How many may play.
    fn seats(&self) -> RangeInclusive<usize>;

    /// The most sides that any of its dice has, but for a first roll that has a side for each of the given players.
    fn most_sides(&self) -> u32;

    /// The position before anything is rolled. `seats` must be in [`Game::seats`].
    fn start(&self, seats: usize, events: &mut impl Events<Self::Event>) -> Result<Self::State, Self::Error>;

    /// What must happen next.
    fn need(&self, state: &Self::State) -> Need;

    /// Whose turn it is, also while dice are due.
    fn turn(&self, state: &Self::State) -> usize;

    /// The dice that have yet to land, in a position that needs a roll.
    fn throw(&self, state: &Self::State) -> Throw;

    /// The means to copy a position on any thread.
    fn copier(&self, state: &Self::State) -> Copier<Self::State>;

    /// Applies the die that [`Need::Roll`] asked for. `side` counts from 1.
    fn roll(
        &self,
        state: &mut Self::State,
        side: u32,
        events: &mut impl Events<Self::Event>,
    ) -> Result<(), Self::Error>;

    /// How many moves are listed: at least one if a move is needed, else none.
    fn move_count(&self, state: &Self::State) -> usize;

    /// The listed move at `index`. The order is promised, since bots' play depends on it.
    fn nth_move(&self, state: &Self::State, index: usize) -> Self::Move;

    /// Says why a move is not legal, if it is not.
    fn check(&self, state: &Self::State, chosen: Self::Move) -> Result<(), Self::Refusal>;

    /// Applies a move that is known to be legal.
    fn play(
        &self,
        state: &mut Self::State,
        chosen: Self::Move,
        events: &mut impl Events<Self::Event>,
    ) -> Result<(), Self::Error>;

    /// What a legal move scores or banks at once.
    fn move_points(&self, state: &Self::State, chosen: Self::Move) -> i64;

    /// How many are playing.
    fn seat_count(&self, state: &Self::State) -> usize;

    /// A seat's score, with the bonuses that it has earned.
    fn score(&self, state: &Self::State, seat: usize) -> i64;

    /// The round, from 1. In a finished game, the last one played.
    fn round(&self, state: &Self::State) -> u32;

    /// The round after which the game is over at the latest, if its rules state one.
    fn last_round(&self) -> Option<u32> {
        None
    }

    /// Which score is the best.
    fn ranking(&self) -> Ranking {
        Ranking::Highest
    }

    /// The seats that share the win of a finished game, ascending. There may be none.
    fn winners(&self, state: &Self::State) -> impl Iterator<Item = usize> {
        best_scorers(self, state)
    }

    /// How many teams there are, if any. Seat s is in team s mod that, and a team wins whole.
    fn teams(&self) -> Option<usize> {
        None
    }

    /// Whether a seat may see less than all.
    fn has_secrets(&self) -> bool {
        false
    }

    /// What its steps have noted so far.
    fn notes<'a>(&self, _state: &'a Self::State) -> &'a [Note] {
        &[]
    }

    /// The seat that had the first turn.
    fn starter(&self, _state: &Self::State) -> usize {
        0
    }

    /// False only if no player ever has a choice.
    fn has_decisions(&self) -> bool {
        true
    }

    /// Whether steps of its own come before the first turn. They may give that to any seat.
    fn has_setup(&self) -> bool {
        false
    }

    /// The generator used where none is named.
    fn default_generator(&self) -> Generator {
        Generator::ChaCha8
    }

    /// The names that its dice's faces have, beside their numbers.
    fn face_names(&self) -> Vec<&str> {
        Vec::new()
    }

    /// What a simulation should average besides wins and scores.
    fn measures(&self) -> Vec<Measure> {
        Vec::new()
    }

    /// Adds one seat's value of each of the [`Game::measures`] in a finished game.
    fn measure(&self, _state: &Self::State, _seat: usize, _values: &mut Vec<i64>) {}

    /// A move that is legal but not listed, as it would only waste a bot's time.
    fn unlisted_move(&self, _state: &Self::State) -> Option<Self::Move> {
        None
    }

    /// The seat that must move, or else whose turn it is.
    fn seat_to_move(&self, state: &Self::State) -> usize {
        if let Need::Move { seat } = self.need(state) { seat } else { self.turn(state) }
    }

    /// Every seat's score.
    fn scores(&self, state: &Self::State) -> impl Iterator<Item = i64> {
        (0..self.seat_count(state)).map(|seat| self.score(state, seat))
    }

    /// A seat's part of the win of a finished game: 1/k when k players or teams share it.
    fn win_share(&self, state: &Self::State, seat: usize) -> f64 {
        let has_won = self.winners(state).any(|winner| winner == seat);
        if has_won { 1.0 / winning_sides(self.winners(state), self.teams()) as f64 } else { 0.0 }
    }

    /// The listed moves, in order.
    fn moves(&self, state: &Self::State) -> impl Iterator<Item = Self::Move> {
        (0..self.move_count(state)).map(|index| self.nth_move(state, index))
    }

    /// The listed moves, and then the unlisted one.
    fn legal_moves(&self, state: &Self::State) -> impl Iterator<Item = Self::Move> {
        self.moves(state).chain(self.unlisted_move(state))
    }
}

/// The seats that have the best score.
#[inline]
pub fn best_scorers<G: Game + ?Sized>(game: &G, state: &G::State) -> impl Iterator<Item = usize> {
    let best = if game.ranking() == Ranking::Highest { game.scores(state).max() } else { game.scores(state).min() };
    (0..game.seat_count(state)).filter(move |&seat| Some(game.score(state, seat)) == best)
}
