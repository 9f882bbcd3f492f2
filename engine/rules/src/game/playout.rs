//! Plays a game to its end without any text.

use super::{Counts, Game, Need, Outcome, PlayError, RoundWatch};
use crate::dice::ChaCha;
use crate::limits::{ROLLS_PER_GAME, ROUNDS_PER_GAME};

/// The limits are looked at once in so many rolls, and once in so many decisions.
const STRIDE: u32 = 64;
const _: () = assert!(ROLLS_PER_GAME.is_multiple_of(STRIDE));

impl Outcome {
    /// Takes the result of a finished game. It reuses its memory, as a simulation does this for every game.
    #[inline]
    pub fn fill<G: Game>(&mut self, game: &G, state: &G::State) {
        self.scores.clear();
        self.scores.extend(game.scores(state));
        self.winners.clear();
        self.winners.extend(game.winners(state));
        (self.starter, self.rounds) = (game.starter(state), game.round(state));
        self.teams = game.teams();
        game.notes(state).clone_into(&mut self.notes);
        self.measures.clear();
        (0..self.scores.len()).for_each(|seat| game.measure(state, seat, &mut self.measures));
    }
}

/// Plays from `state` to the end, unless that is over `max_rounds` away. `choose` gets the dice, the position, the
/// seat and the number of moves whenever that is more than one, and returns a legal move.
#[inline]
pub fn play_out<G: Game, E: From<PlayError>>(
    game: &G,
    state: &mut G::State,
    dice: &mut ChaCha,
    max_rounds: u32,
    mut choose: impl FnMut(&mut ChaCha, &G::State, usize, usize) -> Result<G::Move, E>,
) -> Result<Counts, E> {
    let (mut counts, mut watch) = (Counts::default(), RoundWatch::new(game, state, max_rounds));
    loop {
        match game.need(state) {
            Need::Roll { sides } => {
                if counts.rolls.is_multiple_of(STRIDE) {
                    watch.check(game.round(state), counts.decisions)?;
                    if counts.rolls == ROLLS_PER_GAME {
                        return Err(PlayError::TooManyRolls.into());
                    }
                }
                counts.rolls += 1;
                game.roll(state, dice.roll(sides), &mut ()).map_err(Into::into)?;
            }
            Need::Move { seat } => {
                let chosen = match game.move_count(state) {
                    1 => game.nth_move(state, 0),
                    count => {
                        counts.decisions += 1;
                        if counts.decisions.is_multiple_of(STRIDE) {
                            watch.check(game.round(state), counts.decisions)?;
                        }
                        choose(dice, state, seat, count)?
                    }
                };
                game.play(state, chosen, &mut ()).map_err(Into::into)?;
            }
            Need::Over => {
                watch.check(game.round(state), counts.decisions)?;
                return Ok(counts);
            }
        }
    }
}

/// What random games after one move came to, for one seat.
#[derive(Debug, Clone, Copy, Default)]
pub struct Playouts {
    /// How many were played.
    pub games: u64,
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

/// Adds one game to a seat's `playouts`: a legal move, and then both dice and moves drawn from `generator`.
pub fn play_randomly_after<G: Game>(
    game: &G,
    state: &G::State,
    (chosen, seat): (G::Move, usize),
    generator: &mut ChaCha,
    playouts: &mut Playouts,
) -> Result<Counts, PlayError> {
    let mut state = state.clone();
    game.play(&mut state, chosen, &mut ()).map_err(Into::into)?;
    let counts = play_randomly(game, &mut state, generator)?;
    playouts.games += 1;
    playouts.wins += game.win_share(&state, seat);
    playouts.scores += game.score(&state, seat) as f64;
    Ok(counts)
}

/// Plays from `state` to the end, with both dice and moves drawn from `generator`.
pub fn play_randomly<G: Game>(game: &G, state: &mut G::State, generator: &mut ChaCha) -> Result<Counts, PlayError> {
    play_out(game, state, generator, ROUNDS_PER_GAME, |generator, state, _, count| {
        Ok(game.nth_move(state, generator.index(count)))
    })
}
