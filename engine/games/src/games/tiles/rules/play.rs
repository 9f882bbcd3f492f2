//! How a Tiles game goes from one position to the next.

use std::convert::Infallible;
use std::ops::RangeInclusive;

use dicecup_rules::game::{
    Copier, Die, Events, Game, ListedSetting, Multiset, Need, Settings as _, Throw, ThrowKind, best_scorers, copier_of,
};

use super::{BoardKind, MAX_SEATS, MENU_SEATS, TileSet, Tiles};

/// A decision at Tiles.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Move {
    /// Roll this many dice. Often the only move.
    Roll(u8),
    /// Cover these tiles.
    Cover(TileSet),
}

/// Why a move is not legal.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Refusal {
    /// It is not the time for this kind of move.
    NotNow,
    /// That many dice may not be rolled on this board.
    DiceCount,
    /// The board has no such tile.
    NoSuchTile,
    /// This tile is covered.
    Covered(u8),
    /// The tiles are open, but the roll does not cover them.
    DoesNotFit,
}

/// How a turn ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct TurnEnd {
    /// Whose turn it was.
    pub seat: usize,
    /// In which round.
    pub round: u32,
    /// What it scored.
    pub points: u32,
    /// The board as it was left: empty if it was cleared, and else the turn was lost.
    pub open: TileSet,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Phase {
    PickStarter,
    PickDice,
    Rolling { left: u8 },
    Cover,
    Over,
}

/// A position at Tiles.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct State {
    pub(super) phase: Phase,
    pub(super) seats: u8,
    pub(super) starter: u8,
    pub(super) seat: u8,
    pub(super) cleared: bool,
    pub(super) round: u32,
    pub(super) roll: Multiset,
    pub(super) open: TileSet,
    /// The boards as each player left them.
    pub(super) boards: [TileSet; MAX_SEATS],
    pub(super) turn_points: u32,
    pub(super) scores: [u32; MAX_SEATS],
}

impl State {
    /// Whose turn it is.
    pub fn seat(&self) -> usize {
        self.seat.into()
    }

    /// The open tiles of the board in play.
    pub fn open(&self) -> TileSet {
        self.open
    }

    /// The board as a player left it in their last turn.
    pub fn board_of(&self, seat: usize) -> TileSet {
        self.boards[seat]
    }

    /// Whether anybody has cleared a board.
    pub fn is_cleared(&self) -> bool {
        self.cleared
    }

    /// What this turn has scored.
    pub fn turn_points(&self) -> u32 {
        self.turn_points
    }

    /// How many dice are in the air. The roll that picks the starter is none.
    pub fn dice_to_roll(&self) -> u8 {
        if let Phase::Rolling { left } = self.phase { left } else { 0 }
    }

    /// The dice that wait for a cover; none at any other time.
    pub fn roll(&self) -> Multiset {
        if self.phase == Phase::Cover { self.roll } else { Multiset::EMPTY }
    }
}

impl Tiles {
    /// The roll that a side completes, if the last die is due.
    pub fn completed_roll(&self, state: &State, side: u32) -> Option<&[u8]> {
        (state.dice_to_roll() == 1).then(|| self.rolls().faces(self.rolls().with_die(state.roll, side as u8)))
    }

    fn end_turn(&self, state: &mut State, events: &mut impl Events<TurnEnd>) {
        events.add(|| TurnEnd { seat: state.seat(), round: state.round, points: state.turn_points, open: state.open });
        state.cleared |= state.open.is_empty();
        state.boards[state.seat()] = state.open;
        state.turn_points = 0;
        let next = if state.seat + 1 == state.seats { 0 } else { state.seat + 1 };
        let round_ends = next == state.starter;
        let shared = self.settings.board == BoardKind::Shared;
        if (state.cleared && (shared || round_ends)) || (round_ends && state.round == self.settings.rounds) {
            state.phase = Phase::Over;
        } else {
            state.phase = Phase::PickDice;
            state.seat = next;
            state.round += u32::from(round_ends);
            state.open = match self.settings.board {
                BoardKind::Shared => state.open,
                BoardKind::Own => state.boards[state.seat()],
                BoardKind::Fresh => self.full_board(),
            };
        }
    }
}

#[allow(clippy::inline_always, reason = "a simulation then keeps the state in registers")]
impl Game for Tiles {
    type State = State;
    type Move = Move;
    type Refusal = Refusal;
    type Event = TurnEnd;
    type Error = Infallible;

    const FAMILY: &'static str = "tiles";

    fn listed_settings(&self) -> Vec<ListedSetting> {
        self.settings.listed()
    }

    fn seats(&self) -> RangeInclusive<usize> {
        1..=MAX_SEATS
    }

    #[inline]
    fn start(&self, seats: usize, _events: &mut impl Events<TurnEnd>) -> Result<State, Infallible> {
        Ok(State {
            phase: if seats == 1 { Phase::PickDice } else { Phase::PickStarter },
            seats: seats as u8,
            starter: 0,
            seat: 0,
            cleared: false,
            round: 1,
            roll: Multiset::EMPTY,
            open: self.full_board(),
            boards: [self.full_board(); MAX_SEATS],
            turn_points: 0,
            scores: [0; MAX_SEATS],
        })
    }

    #[inline]
    fn need(&self, state: &State) -> Need {
        match state.phase {
            Phase::PickStarter => Need::Roll { sides: state.seats.into() },
            Phase::Rolling { .. } => Need::Roll { sides: self.settings.sides },
            Phase::PickDice | Phase::Cover => Need::Move { seat: state.seat() },
            Phase::Over => Need::Over,
        }
    }

    #[inline(always)]
    fn roll(&self, state: &mut State, side: u32, events: &mut impl Events<TurnEnd>) -> Result<(), Infallible> {
        let Phase::Rolling { left } = state.phase else {
            state.starter = side as u8 - 1;
            state.seat = state.starter;
            state.phase = Phase::PickDice;
            return Ok(());
        };
        state.roll = self.rolls().with_die(state.roll, side as u8);
        if left > 1 {
            state.phase = Phase::Rolling { left: left - 1 };
        } else if self.covers(state.open, state.roll).is_empty() {
            self.end_turn(state, events);
        } else {
            state.phase = Phase::Cover;
        }
        Ok(())
    }

    fn turn(&self, state: &State) -> usize {
        state.seat()
    }

    fn throw(&self, state: &State) -> Throw {
        match state.dice_to_roll() {
            0 => Throw::of(ThrowKind::Starter, Die::numbered(self.seat_count(state) as u32), 1),
            count => Throw::numbered(self.settings.sides, count.into()),
        }
    }

    fn copier(&self, state: &State) -> Copier<State> {
        copier_of(state)
    }

    #[inline(always)]
    fn move_count(&self, state: &State) -> usize {
        match state.phase {
            Phase::PickDice => self.dice_counts(state.open).len(),
            Phase::Cover => self.covers(state.open, state.roll).len(),
            _ => 0,
        }
    }

    #[inline(always)]
    fn nth_move(&self, state: &State, index: usize) -> Move {
        match state.phase {
            Phase::Cover => Move::Cover(self.covers(state.open, state.roll)[index]),
            _ => Move::Roll(self.dice_counts(state.open)[index]),
        }
    }

    fn check(&self, state: &State, chosen: Move) -> Result<(), Refusal> {
        match (state.phase, chosen) {
            (Phase::PickDice, Move::Roll(count)) if self.dice_counts(state.open).contains(&count) => Ok(()),
            (Phase::PickDice, Move::Roll(_)) => Err(Refusal::DiceCount),
            (Phase::Cover, Move::Cover(tiles)) => {
                if self.covers(state.open, state.roll).contains(&tiles) {
                    Ok(())
                } else if !tiles.without(self.full_board()).is_empty() {
                    Err(Refusal::NoSuchTile)
                } else {
                    Err(tiles.without(state.open).iter().next().map_or(Refusal::DoesNotFit, Refusal::Covered))
                }
            }
            _ => Err(Refusal::NotNow),
        }
    }

    #[inline(always)]
    fn play(&self, state: &mut State, chosen: Move, events: &mut impl Events<TurnEnd>) -> Result<(), Infallible> {
        match chosen {
            Move::Roll(count) => {
                state.roll = Multiset::EMPTY;
                state.phase = Phase::Rolling { left: count };
            }
            Move::Cover(tiles) => {
                state.open = state.open.without(tiles);
                state.turn_points += self.points(tiles);
                state.scores[state.seat()] += self.points(tiles);
                state.phase = Phase::PickDice;
                if state.open.is_empty() {
                    self.end_turn(state, events);
                }
            }
        }
        Ok(())
    }

    fn move_points(&self, _state: &State, chosen: Move) -> i64 {
        match chosen {
            Move::Roll(_) => 0,
            Move::Cover(tiles) => self.points(tiles).into(),
        }
    }

    #[inline]
    fn seat_count(&self, state: &State) -> usize {
        state.seats.into()
    }

    #[inline]
    fn score(&self, state: &State, seat: usize) -> i64 {
        state.scores[seat].into()
    }

    fn round(&self, state: &State) -> u32 {
        state.round
    }

    fn last_round(&self) -> Option<u32> {
        Some(self.settings.rounds)
    }

    fn starter(&self, state: &State) -> usize {
        state.starter.into()
    }

    #[inline]
    fn winners(&self, state: &State) -> impl Iterator<Item = usize> {
        best_scorers(self, state).filter(|_| state.seats > 1 || state.cleared)
    }

    /// The roll that picks the starter has a side for each player.
    fn most_sides(&self) -> u32 {
        self.settings.sides.max(MENU_SEATS as u32)
    }
}
