//! Judges the decisions in a transcript against best play.
//!
//! [`Played::collect`] replays the transcript and notes each decision, which needs no solution.
//! [`Played::judge`] then values them, so a game is solved only if somebody had a choice in it.

mod words;

use std::sync::Arc;

use serde::Serialize;

pub use self::words::Described;
use crate::catalog::Catalog;
use crate::rules::Need;
use crate::session::{Playable, Session, Setup};
use crate::solve::{Adviser, Goal, TOLERANCE};
use crate::transcript::{Replay, Transcript, TranscriptError};

/// How many of each player's mistakes are marked as the worst.
const WORST: usize = 3;

/// One decision, valued for the player who made it.
#[derive(Debug, Clone, Serialize)]
pub struct Decision {
    /// Its step's line in the transcript; none for a bot that ran.
    pub line: Option<usize>,
    /// From 1.
    pub round: u32,
    /// From 0.
    pub seat: usize,
    /// Who made it.
    pub player: String,
    /// What the player saw.
    pub position: String,
    /// The move made.
    pub played: String,
    /// Its mean final score or chance to win.
    pub value: f64,
    /// The move of `optimal`.
    pub best: String,
    /// That move's value.
    pub best_value: f64,
    /// The difference, and exactly 0 for a move as good as the best.
    pub cost: f64,
    /// Whether it is among this player's costliest mistakes in the game.
    pub worst: bool,
}

/// One player's decisions in one game, summed up.
#[derive(Debug, Clone, Serialize)]
pub struct Tally {
    /// The player.
    pub name: String,
    /// How many there were.
    pub decisions: usize,
    /// How many had a cost.
    pub mistakes: usize,
    /// What they cost together.
    pub total_cost: f64,
}

/// One game, judged.
#[derive(Debug, Clone, Serialize)]
pub struct Review {
    /// Its place among the transcript's games, from 1.
    pub game: usize,
    /// What the values measure.
    pub goal: Goal,
    /// By seat.
    pub players: Vec<Tally>,
    /// In the order of play.
    pub decisions: Vec<Decision>,
}

struct Choice<G: Playable> {
    line: Option<usize>,
    seat: usize,
    state: G::State,
    chosen: G::Move,
}

/// One game of a transcript, finished or not, with the moves that were chosen from several.
pub struct Played<G: Playable> {
    number: usize,
    names: Vec<String>,
    choices: Vec<Choice<G>>,
}

impl<G: Playable + Described> Played<G> {
    /// Replays a transcript, and gives each of its games in which somebody had a choice.
    pub fn collect(
        transcript: &Transcript,
        game: &Arc<G>,
        setup: &Setup,
        catalog: &Catalog,
    ) -> Result<(Replay, Vec<Self>), TranscriptError> {
        let mut games: Vec<Self> = Vec::new();
        let mut note = |session: &Session<G>, typed: &str, line: Option<usize>| {
            let (Some(scene), Some(chosen)) = (session.scene(), session.move_for(typed)) else { return };
            let (Need::Move { seat }, 2..) = (game.need(scene.state), game.move_count(scene.state)) else { return };
            let choice = Choice { line, seat, state: scene.state.clone(), chosen };
            let number = session.results().len() + 1;
            match games.last_mut() {
                Some(played) if played.number == number => played.choices.push(choice),
                _ => games.push(Self { number, names: scene.names.to_vec(), choices: vec![choice] }),
            }
        };
        let (replay, _) = transcript.replay_watched(game, setup, catalog, &mut note)?;
        Ok((replay, games))
    }

    /// How many played.
    pub fn seats(&self) -> usize {
        self.names.len()
    }

    /// Values every decision.
    pub fn judge(&self, game: &G, adviser: &mut Adviser<G>) -> Review {
        let judge = |&Choice { line, seat, ref state, chosen }: &Choice<G>| {
            let ((best, best_value), value) = (adviser.best(state), adviser.value(state, chosen));
            Decision {
                line,
                round: game.round(state),
                seat,
                player: self.names[seat].clone(),
                position: game.position_in_words(state),
                played: game.move_in_words(state, chosen),
                value,
                best: game.move_in_words(state, best),
                best_value,
                cost: if best_value - value > TOLERANCE { best_value - value } else { 0.0 },
                worst: false,
            }
        };
        let mut decisions: Vec<Decision> = self.choices.iter().map(judge).collect();

        let total = |name: &String| Tally { name: name.clone(), decisions: 0, mistakes: 0, total_cost: 0.0 };
        let mut players: Vec<Tally> = self.names.iter().map(total).collect();
        let mut by_cost: Vec<&mut Decision> = decisions.iter_mut().collect();
        by_cost.sort_by(|a, b| b.cost.total_cmp(&a.cost));
        for decision in by_cost {
            let total = &mut players[decision.seat];
            total.decisions += 1;
            total.total_cost += decision.cost;
            if decision.cost > 0.0 {
                total.mistakes += 1;
                decision.worst = total.mistakes <= WORST;
            }
        }
        Review { game: self.number, goal: adviser.goal(), players, decisions }
    }
}
