//! Looks for one line of play that goes on round after round.
//!
//! Where the round is part of a position, such a line means endless positions. Exploring goes through every position
//! of one round before the next, so it would find that out only once it has used all that it may.

use std::cell::Cell;

use super::budget::MOST_VALUES;
use super::model::{After, Cursor, Model, Point, PointId};
use super::policy::Lineup;
use crate::dice::ChaCha;
use crate::solve::SolveError;

/// Tries at a turn that does not end the game, before the line is given up.
const MOST_TRIES: u64 = 200;
/// Throws and decisions in one try.
const MOST_POINTS: usize = 1000;
/// Turns for each round, since a player may take several.
const TURNS_PER_SEAT: usize = 4;

/// Refuses a game in which the slot `round` can pass the limit on a slot's values.
pub fn refuse_endless_rounds<M: Model>(
    model: &mut M,
    lineup: &mut Lineup<M::Game>,
    (round, seats): (usize, usize),
) -> Result<(), SolveError> {
    let mut slots = model.start();
    let mut line = Line { touched: vec![Cell::new(false); slots.len()], model, lineup };
    let (mut rounds, mut seed) = (0, 0);
    for turn in 0..MOST_VALUES * seats * TURNS_PER_SEAT {
        // The dice that kept the last turn from ending the game will mostly do so again.
        let mut tries = (seed..seed + MOST_TRIES).map(|seed| Ok((seed, line.turn(slots.clone(), turn == 0, seed)?)));
        let found = tries.find(|tried: &Result<_, SolveError>| !matches!(tried, Ok((_, None)))).transpose()?;
        let Some((lucky, Some(next))) = found else { break };
        rounds += usize::from(next[round] != slots[round]);
        (seed, slots) = (lucky, next);
        if rounds > MOST_VALUES {
            return Err(SolveError::EndlessRounds);
        }
    }
    Ok(())
}

struct Line<'a, M: Model> {
    model: &'a mut M,
    lineup: &'a mut Lineup<M::Game>,
    touched: Vec<Cell<bool>>,
}

impl<M: Model> Line<'_, M> {
    /// Plays one turn at random, and gives the slots of the next, if there is one.
    fn turn(&mut self, mut slots: Vec<M::Slot>, is_game: bool, seed: u64) -> Result<Option<Vec<M::Slot>>, SolveError> {
        let (mut generator, mut written, mut reached) = (ChaCha::new(seed), Vec::new(), None);
        for _ in 0..MOST_POINTS {
            let mut cursor = Cursor::new(&slots, &mut written, &self.touched);
            reached = Some(match reached.map(|point: PointId| (point, self.model.point(point))) {
                None => self.model.open(is_game, &mut cursor)?,
                Some((point, Point::Chance { outcomes })) => {
                    self.model.land(point, generator.index(outcomes), &mut cursor)?.0
                }
                Some((point, Point::Choice { options, .. })) => {
                    let bot = self.lineup.get_mut(self.model.seat_at(point, &cursor)).and_then(Option::as_mut);
                    let decided =
                        bot.filter(|_| options > 1).map(|bot| bot.decide(&self.model.state_at(point, &slots)));
                    let option = decided.transpose()?.and_then(|decision| decision.option);
                    self.model.act(
                        self.model.action(point, option.unwrap_or_else(|| generator.index(options))),
                        &mut cursor,
                    )?
                }
                Some((exit, Point::Exit)) => {
                    return Ok(matches!(self.model.close(exit, &mut slots), After::Turn { .. }).then_some(slots));
                }
            });
            if cursor.is_written {
                std::mem::swap(&mut slots, &mut written);
            }
        }
        Ok(None)
    }
}
