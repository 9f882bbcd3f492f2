//! How a Pigs game goes from one position to the next.

use std::convert::Infallible;
use std::hint::{cold_path, select_unpredictable};
use std::ops::RangeInclusive;

use dicecup_rules::dice::Generator;
use dicecup_rules::game::{
    self, Copier, Die, Events, Game, ListedSetting, Multiset, Need, Settings as _, Throw, ThrowKind, copier_of,
};

use super::{MAX_SEATS, Outcome, Pigs, Win};

/// Where a turn's points stop growing, so that they fit their type however long it goes on past the target.
pub(super) const MAX_TURN_POINTS: u32 = 1_000_000_000;

/// A decision in a game with holding.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Move {
    /// Roll again.
    Roll,
    /// Bank the turn's points and end the turn.
    Hold,
}

/// The one reason to refuse a move: nobody has a decision to make now.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Refusal;

/// A roll whose last die has landed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Landing {
    /// Who rolled.
    pub seat: usize,
    /// What the roll did.
    pub outcome: Outcome,
    /// The player's score before the turn.
    pub score: u32,
    /// The turn's points before this roll.
    pub turn_points: u32,
}

/// What a roll or move brought about.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Event {
    /// A whole roll landed.
    Landed(Landing),
    /// A player banked.
    Held {
        /// Who.
        seat: usize,
        /// How much.
        points: u32,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Phase {
    Rolling,
    Deciding,
    /// Holding would win. Rolling on is legal but not listed, so every bot takes the win.
    AboutToWin,
    Over,
}

/// A position at Pigs.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct State {
    pub(super) phase: Phase,
    pub(super) seats: u8,
    pub(super) seat: u8,
    pub(super) roll: Multiset,
    pub(super) round: u32,
    pub(super) turn_points: u32,
    pub(super) scores: [u32; MAX_SEATS],
}

impl State {
    /// Whose turn it is.
    #[inline]
    pub fn seat(&self) -> usize {
        self.seat.into()
    }

    /// The points of this turn, which are not yet in the score.
    pub fn turn_points(&self) -> u32 {
        self.turn_points
    }

    /// The roll that a decision follows.
    pub fn roll(&self) -> Multiset {
        self.roll
    }

    /// Readies the next roll: if the turn `ends`, the next player's, and this one is left on `score`.
    /// It has no branch, since a processor cannot guess whether a bot will hold.
    #[inline]
    fn go_on(&mut self, ends: bool, score: u32) {
        let seat = self.seat();
        self.scores[seat] = select_unpredictable(ends, score, self.scores[seat]);
        self.turn_points = select_unpredictable(ends, 0, self.turn_points);
        let next = self.seat + u8::from(ends);
        self.seat = select_unpredictable(next == self.seats, 0, next);
        self.round += u32::from(next == self.seats);
        self.roll = Multiset::EMPTY;
        self.phase = Phase::Rolling;
    }

    /// Ends the game with the turn's points in the score.
    #[inline]
    fn win(&mut self) {
        self.scores[self.seat()] += std::mem::take(&mut self.turn_points);
        self.phase = Phase::Over;
    }
}

impl Pigs {
    /// Goes on from a roll that scores and leaves the player on the target or past it.
    #[inline]
    fn reach_target(&self, state: &mut State) {
        if self.settings.win == Win::AtOnce {
            return state.win();
        }
        state.turn_points = state.turn_points.min(MAX_TURN_POINTS);
        if self.settings.hold {
            state.phase = Phase::AboutToWin;
        } else {
            state.roll = Multiset::EMPTY;
        }
    }
}

impl Game for Pigs {
    type State = State;
    type Move = Move;
    type Refusal = Refusal;
    type Event = Event;
    type Error = Infallible;

    const FAMILY: &'static str = "pigs";

    fn listed_settings(&self) -> Vec<ListedSetting> {
        self.settings.listed()
    }

    fn seats(&self) -> RangeInclusive<usize> {
        2..=if self.settings.hold { MAX_SEATS } else { self.settings.names.len() }
    }

    #[inline]
    fn start(&self, seats: usize, _events: &mut impl Events<Event>) -> Result<State, Infallible> {
        Ok(State {
            phase: Phase::Rolling,
            seats: seats as u8,
            seat: 0,
            roll: Multiset::EMPTY,
            round: 1,
            turn_points: 0,
            scores: [0; MAX_SEATS],
        })
    }

    #[inline]
    fn need(&self, state: &State) -> Need {
        match state.phase {
            Phase::Rolling => Need::Roll { sides: self.sides() },
            Phase::Deciding | Phase::AboutToWin => Need::Move { seat: state.seat() },
            Phase::Over => Need::Over,
        }
    }

    #[inline(always)]
    #[allow(clippy::inline_always, reason = "a simulation then keeps the state in registers")]
    fn roll(&self, state: &mut State, side: u32, events: &mut impl Events<Event>) -> Result<(), Infallible> {
        let outcome;
        (state.roll, outcome) = self.with_side(state.roll, side);
        let Some(outcome) = outcome else {
            return Ok(());
        };
        let (seat, turn_points) = (state.seat(), state.turn_points);
        let score = state.scores[seat];
        // One test, where a `match` would jump through a table at twice the cost.
        if let Outcome::Points(points) = outcome {
            state.turn_points += u32::from(points);
            if score + state.turn_points >= self.settings.target {
                self.reach_target(state);
            } else if self.settings.hold {
                state.phase = Phase::Deciding;
            } else {
                state.roll = Multiset::EMPTY;
            }
        } else {
            let kept = select_unpredictable(outcome == Outcome::Pass, turn_points, 0);
            if score + kept >= self.settings.target {
                cold_path();
                state.win();
            } else {
                state.go_on(true, select_unpredictable(outcome == Outcome::Wipeout, 0, score + kept));
            }
        }
        events.add(|| Event::Landed(Landing { seat, outcome, score, turn_points }));
        Ok(())
    }

    fn turn(&self, state: &State) -> usize {
        state.seat()
    }

    fn throw(&self, state: &State) -> Throw {
        let mut sides = 0;
        let faces = self.settings.faces.iter().map(|face| {
            sides += face.weight;
            game::Face { name: face.name.clone(), side: sides - face.weight + 1, weight: face.weight }
        });
        let die = Die { faces: faces.collect(), ..Die::numbered(sides) };
        Throw::of(ThrowKind::Alike, die, self.settings.dice as usize - self.rolls().faces(state.roll()).len())
    }

    fn copier(&self, state: &State) -> Copier<State> {
        copier_of(state)
    }

    #[inline]
    fn move_count(&self, state: &State) -> usize {
        if state.phase == Phase::Deciding { 2 } else { usize::from(state.phase == Phase::AboutToWin) }
    }

    #[inline]
    fn nth_move(&self, state: &State, index: usize) -> Move {
        if state.phase == Phase::AboutToWin {
            cold_path();
            return Move::Hold;
        }
        if index == 0 { Move::Roll } else { Move::Hold }
    }

    #[inline]
    fn check(&self, state: &State, _chosen: Move) -> Result<(), Refusal> {
        if self.move_count(state) > 0 { Ok(()) } else { Err(Refusal) }
    }

    #[inline]
    fn play(&self, state: &mut State, chosen: Move, events: &mut impl Events<Event>) -> Result<(), Infallible> {
        let (seat, points) = (state.seat(), state.turn_points);
        let holds = chosen == Move::Hold;
        if state.phase == Phase::AboutToWin {
            cold_path();
            if holds { state.win() } else { state.go_on(false, 0) }
        } else {
            state.go_on(holds, state.scores[seat] + points);
        }
        if holds {
            events.add(|| Event::Held { seat, points });
        }
        Ok(())
    }

    fn move_points(&self, state: &State, chosen: Move) -> i64 {
        if chosen == Move::Hold { state.turn_points.into() } else { 0 }
    }

    #[inline]
    fn seat_count(&self, state: &State) -> usize {
        state.seats.into()
    }

    #[inline]
    fn score(&self, state: &State, seat: usize) -> i64 {
        state.scores[seat].into()
    }

    fn has_decisions(&self) -> bool {
        self.settings().hold
    }

    fn round(&self, state: &State) -> u32 {
        state.round
    }

    fn most_sides(&self) -> u32 {
        self.sides()
    }

    /// Without holding, this is a C program's game.
    fn default_generator(&self) -> Generator {
        if self.settings.hold { Generator::ChaCha8 } else { Generator::Libc }
    }

    fn face_names(&self) -> Vec<&str> {
        self.settings.faces.iter().map(|face| face.name.as_str()).collect()
    }

    fn unlisted_move(&self, state: &State) -> Option<Move> {
        (state.phase == Phase::AboutToWin).then_some(Move::Roll)
    }
}
