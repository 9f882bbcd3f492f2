//! Judges the decisions in a transcript against best play.
//!
//! Each decision is valued as the replay reaches it, so a game is solved or learned only if somebody had a choice in it.

use serde::Serialize;

use dicecup_games::catalog::Catalog;
use dicecup_games::position::{Counsel, Judgement, ValueError, judge};
use dicecup_games::session::Session;
use dicecup_rules::solve::Goal;

use crate::transcript::{Replay, Transcript, TranscriptError};

/// How many of each player's mistakes are marked as the worst.
const WORST: usize = 3;

/// One decision, valued for the player who made it.
#[derive(Debug, Clone, Serialize)]
pub struct Decision {
    /// Its step's line in the transcript; none for a bot that ran.
    pub line: Option<usize>,
    /// Who made it.
    pub player: String,
    /// The move beside the best one.
    #[serde(flatten)]
    pub judgement: Judgement,
    /// Whether it is among this player's costliest mistakes in the game.
    pub worst: bool,
}

/// One player's decisions in one game, summed up.
#[derive(Debug, Clone, Serialize)]
pub struct PlayerTotals {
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
    /// Whether they are exact, and not estimates.
    pub exact: bool,
    /// By seat.
    pub players: Vec<PlayerTotals>,
    /// In the order of play.
    pub decisions: Vec<Decision>,
}

/// A transcript, judged.
pub struct Reviewed {
    /// What it did.
    pub replay: Replay,
    /// The games in which somebody made a decision.
    pub games: Vec<Review>,
    /// Whether it stops in the middle of a game, or before the first.
    pub is_unfinished: bool,
}

/// Why there is no review.
#[derive(Debug, thiserror::Error)]
pub enum ReviewError {
    /// The transcript does not replay.
    #[error(transparent)]
    Transcript(#[from] TranscriptError),
    /// Its moves have no values.
    #[error(transparent)]
    Value(#[from] ValueError),
}

/// Replays a transcript, and judges each of its games in which somebody had a choice, finished or not.
pub fn review(transcript: &Transcript, catalog: &Catalog, counsel: Counsel) -> Result<Reviewed, ReviewError> {
    let game = transcript.load_game(catalog)?;
    let (mut reviews, mut judged) = (Vec::new(), Ok(()));
    let mut watch = |session: &Session, typed: &str, line: Option<usize>| {
        if judged.is_ok() {
            judged = add_decision(session, typed, line, counsel, &mut reviews);
        }
    };
    let (replay, session) = transcript.replay_watched(&game, &transcript.setup(&*game)?, catalog, &mut watch)?;
    judged?;
    reviews.iter_mut().for_each(Review::add_up);
    let is_unfinished = replay.games.is_empty() || session.table().is_some();
    Ok(Reviewed { replay, games: reviews, is_unfinished })
}

/// Adds the line that is about to be typed, if it is a decision.
fn add_decision(
    session: &Session,
    typed: &str,
    line: Option<usize>,
    counsel: Counsel,
    reviews: &mut Vec<Review>,
) -> Result<(), ValueError> {
    let Some(table) = session.table() else { return Ok(()) };
    let Some(index) = table.read(typed).filter(|_| table.position().has_choice()) else { return Ok(()) };
    let (names, number) = (table.names(), session.results().len() + 1);
    let judgement = judge(table.position(), index, counsel)?;
    let (goal, exact) = (judgement.goal, judgement.precision.is_none());
    let decision = Decision { line, player: names[judgement.seat].clone(), judgement, worst: false };
    match reviews.last_mut() {
        Some(review) if review.game == number => {
            review.exact &= exact;
            review.decisions.push(decision);
        }
        _ => {
            let totals =
                |name: &String| PlayerTotals { name: name.clone(), decisions: 0, mistakes: 0, total_cost: 0.0 };
            let players = names.iter().map(totals).collect();
            reviews.push(Review { game: number, goal, exact, players, decisions: vec![decision] });
        }
    }
    Ok(())
}

impl Review {
    /// Fills in each player's totals, and marks the worst mistakes.
    fn add_up(&mut self) {
        let mut by_cost: Vec<&mut Decision> = self.decisions.iter_mut().collect();
        by_cost.sort_by(|a, b| b.judgement.cost.total_cmp(&a.judgement.cost));
        for decision in by_cost {
            let totals = &mut self.players[decision.judgement.seat];
            totals.decisions += 1;
            totals.total_cost += decision.judgement.cost;
            if decision.judgement.cost > 0.0 {
                totals.mistakes += 1;
                decision.worst = totals.mistakes <= WORST;
            }
        }
    }
}
