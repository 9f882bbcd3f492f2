//! Plays a game to its end without any text.

use super::{Game, Need};
use crate::dice::ChaCha;
use crate::limits::ROLLS_PER_GAME;

/// A game that went on past the limit.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("the game has not ended after the limit of 1,000,000 rolls")]
pub struct TooManyRolls;

/// How long a game was.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Counts {
    /// Single dice rolled, one-sided ones too.
    pub rolls: u32,
    /// Moves chosen from more than one.
    pub decisions: u32,
}

/// Plays from `state` to the end. `choose` gets the dice, the position, the seat and the number of
/// moves whenever that is more than one, and returns a legal move.
#[inline]
pub fn play_out<G: Game, E: From<TooManyRolls>>(
    game: &G,
    state: &mut G::State,
    dice: &mut ChaCha,
    mut choose: impl FnMut(&mut ChaCha, &G::State, usize, usize) -> Result<G::Move, E>,
) -> Result<Counts, E> {
    let mut counts = Counts::default();
    loop {
        match game.need(state) {
            Need::Roll { sides } => {
                if counts.rolls == ROLLS_PER_GAME {
                    return Err(TooManyRolls.into());
                }
                counts.rolls += 1;
                game.roll(state, dice.roll(sides));
            }
            Need::Move { seat } => {
                let chosen = match game.move_count(state) {
                    1 => game.nth_move(state, 0),
                    count => {
                        counts.decisions += 1;
                        choose(dice, state, seat, count)?
                    }
                };
                game.play(state, chosen);
            }
            Need::Over => return Ok(counts),
        }
    }
}

/// Plays from `state` to the end, with both dice and moves drawn from `generator`.
pub fn play_randomly<G: Game>(game: &G, state: &mut G::State, generator: &mut ChaCha) -> Result<Counts, TooManyRolls> {
    play_out(game, state, generator, |generator, state, _, count| Ok(game.nth_move(state, generator.index(count))))
}
