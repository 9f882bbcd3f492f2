//! From a bot's action to a move, and what a message says when there is none.

use dicecup_rules::game::{Action, Datum};
use dicecup_rules::text::{joined, printable, quoted};

use super::Described;

/// The legal move that an action means.
pub fn meant<G: Described>(game: &G, state: &G::State, action: &Action) -> Result<G::Move, Option<G::Refusal>> {
    let meant = game.meaning(state, action).ok_or(None)?;
    game.check(state, meant).map(|()| meant).map_err(Some)
}

/// The same, or a sentence that says why it is not legal.
pub fn legal<G: Described>(game: &G, state: &G::State, action: &Action) -> Result<G::Move, String> {
    meant(game, state, action)
        .map_err(|refusal| format!("{} is not legal: {}", quoted(&action.to_string()), game.reason(refusal)))
}

/// A position, in the names of `game`'s properties.
pub fn summary<G: Described>(game: &G, state: &G::State) -> String {
    let (round, seat) = (game.round(state), game.seat_to_move(state));
    let (scores, dice) = (Datum::numbers(game.scores(state)), game.dice_seen(state, seat));
    format!("round {round}, seat {seat}, scores {scores}, dice {dice}, {}", game.situation(state))
}

/// The two notes under a bot's error.
pub fn position_notes<G: Described>(game: &G, state: &G::State) -> [String; 2] {
    /// Legal moves that a message lists.
    const LISTED_MOVES: usize = 100;
    let more = (game.move_count(state) > LISTED_MOVES).then(|| "…".to_owned());
    let moves = game.moves(state).take(LISTED_MOVES).map(|listed| game.action(state, listed).to_string());
    [format!("the position: {}", summary(game, state)), format!("the legal moves: {}", joined(moves.chain(more), ", "))]
}

/// The error of a bot that is no script, with those notes.
pub fn with_position_notes<G: Described>(message: &str, game: &G, state: &G::State) -> String {
    let [position, moves] = position_notes(game, state);
    format!("{message}\n  = note: {}\n  = note: {}", printable(&position), printable(&moves))
}
