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

/// What random games after one move came to, for the seat that made it.
#[derive(Debug, Clone, Copy, Default)]
pub struct Playouts {
    /// How many were played.
    pub games: u64,
    /// Single dice rolled in all.
    pub rolls: u64,
    wins: f64,
    scores: f64,
}

impl Playouts {
    /// The share of them that the seat won.
    pub fn mean_win(&self) -> f64 {
        self.wins / self.games as f64
    }

    /// The seat's mean final score.
    pub fn mean_score(&self) -> f64 {
        self.scores / self.games as f64
    }
}

/// Adds one game to `playouts`: a legal move, and then both dice and moves drawn from `generator`.
pub fn play_randomly_after<G: Game>(
    game: &G,
    state: &G::State,
    chosen: G::Move,
    generator: &mut ChaCha,
    playouts: &mut Playouts,
) -> Result<Counts, TooManyRolls> {
    let seat = game.seat_to_move(state);
    let mut state = state.clone();
    game.play(&mut state, chosen);
    let counts = play_randomly(game, &mut state, generator)?;
    playouts.games += 1;
    playouts.rolls += u64::from(counts.rolls);
    playouts.wins += game.win_share(&state, seat);
    playouts.scores += f64::from(game.score(&state, seat));
    Ok(counts)
}

/// Plays from `state` to the end, with both dice and moves drawn from `generator`.
fn play_randomly<G: Game>(game: &G, state: &mut G::State, generator: &mut ChaCha) -> Result<Counts, TooManyRolls> {
    play_out(game, state, generator, |generator, state, _, count| Ok(game.nth_move(state, generator.index(count))))
}
