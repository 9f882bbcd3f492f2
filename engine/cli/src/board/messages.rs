//! What the screen asks of the threads that work for it, and what they answer.

use std::sync::Arc;

use dicecup_games::position::Judgement;
use dicecup_rules::game::{Datum, ListedSetting, Ranking};
use dicecup_rules::solve::{Goal, Task};

use super::frames::{Frame, History};
use crate::play::GameOptions;

/// For the thread that holds the session.
pub enum Order {
    /// Begins or resumes the game that these options name.
    Open(Box<GameOptions>),
    Rematch,
    Type(String),
    MoveBot,
    Undo,
    Redo,
    /// Lets go of the game, which stays saved.
    Close,
}

/// What stays the same throughout a game.
#[derive(Debug, Clone)]
pub struct Facts {
    /// The game's name.
    pub game: String,
    pub rules: String,
    pub settings: Vec<ListedSetting>,
    /// By seat.
    pub is_bot: Vec<bool>,
    pub ranking: Ranking,
    pub teams: Option<usize>,
    pub has_secrets: bool,
    /// Whether `expert` must first learn it, so that no move is judged unasked.
    pub is_slow_to_judge: bool,
}

/// A game, or how it has changed.
pub struct Progress {
    /// Given for a game that has just been opened.
    pub facts: Option<Facts>,
    /// Whether `frames` begin at the start, in place of all earlier ones.
    pub is_whole: bool,
    pub frames: Vec<Arc<Frame>>,
    pub history: Arc<History>,
    pub can_undo: bool,
    pub can_redo: bool,
    pub notice: Option<String>,
    /// Why the moves are not being saved.
    pub unsaved: Option<String>,
    /// What to print if the player leaves now.
    pub farewell: Option<String>,
}

/// For the thread that values moves.
#[derive(Clone)]
pub struct Question {
    /// Comes back with the answer. It changes whenever moves are taken back.
    pub version: u64,
    pub history: Arc<History>,
    pub topic: Topic,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    /// The best moves after so many have been made.
    Hint(usize),
    /// What each move cost, from this one on.
    Costs(usize),
}

/// The best moves.
#[derive(Debug, Clone)]
pub struct Advice {
    pub goal: Goal,
    /// What the values are good to, unless they are exact.
    pub precision: Option<f64>,
    /// The best one, as it is typed.
    pub best_line: String,
    /// The faces that it keeps, if it rolls the other dice again.
    pub best_kept: Option<Datum>,
    /// Each in words, with its value.
    pub moves: Vec<(String, f64)>,
    /// How often to make each of those, in a game with secrets.
    pub mix: Vec<f64>,
}

/// Long work that some thread is at, with the percentage that is done.
pub type Toil = Option<(Task, u32)>;

#[derive(Clone)]
pub enum Answer {
    /// For the position after so many moves. The error says why there is none.
    Hint(usize, Result<Advice, String>),
    /// The error says why no move is judged.
    Costs(Result<Vec<Judgement>, String>),
}

pub enum Reply {
    Progress(Box<Progress>),
    /// A game could not be opened.
    Unopened(String),
    /// A game cannot go on.
    Failed(String),
    Closed,
    Answer(u64, Answer),
}
