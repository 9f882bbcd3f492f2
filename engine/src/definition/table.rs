//! One game in progress, with its dialogue and its bots.

use super::Parts;
use crate::bot::{BotError, Recipe, Stepper};
use crate::dialogue::{Printed, Sentence};
use crate::dice::ChaCha;
use crate::game::{Need, Outcome, PlayError, Playouts};
use crate::solve::{Objective, SolveError, Solver};

/// Why a line made no move.
#[derive(Debug)]
pub enum Unplayed {
    /// It is a wrong input, which changed nothing.
    Refused(Sentence),
    /// The rules failed on it.
    Failed(PlayError),
}

/// A move beside the best one.
#[derive(Debug, Clone, serde::Serialize)]
pub struct Judgement {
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
}

/// A position with its players. A move is a line as it is typed.
pub trait Table {
    /// By seat.
    fn names(&self) -> &[String];
    /// What must happen next.
    fn need(&self) -> Need;
    /// A copy of the position, without its players.
    fn stepper(&self) -> Box<dyn Stepper>;
    /// The round, from 1.
    fn round(&self) -> u32;
    /// How many moves are listed.
    fn move_count(&self) -> usize;
    /// Whether more than one move is legal, listed or not.
    fn has_choice(&self) -> bool;
    /// The listed move at `index`.
    fn spell(&self, index: usize) -> String;
    /// The move that a line means, as a bot writes it.
    fn written(&self, line: &str) -> Option<String>;
    /// The same in a few words for people.
    fn in_words(&self, line: &str) -> Option<String>;
    /// Its position, for whoever draws it.
    fn parts(&self) -> Parts<'_>;

    /// Lines that could be typed now.
    fn completions(&self) -> Vec<String>;
    /// What can be typed now, in words.
    fn help(&self) -> Sentence;
    /// The lowest side that shows a named face, on the die that is needed.
    fn side_named(&self, name: &str) -> Option<u32>;

    /// The sides that a line gives for some or all of the throw that is needed, or why it gives none.
    fn read_throw(&self, line: &str) -> Result<Vec<u32>, Sentence>;

    /// From now on the rules tell of nothing, so that a script draws no board.
    fn hush(&mut self);

    /// Applies the die that is needed, and tells of it.
    fn roll(&mut self, side: u32, out: &mut Printed) -> Result<(), PlayError>;
    /// Asks for the move that is needed, or for the throw of real dice.
    fn prompt(&self, out: &mut Printed);
    /// Makes a move, and tells of it. A bot's line is shown, since no terminal echoes it.
    fn play(&mut self, line: &str, is_bots: bool, out: &mut Printed) -> Result<(), Unplayed>;
    /// Tells the result of a game that is over, and gives it.
    fn finish(&self, out: &mut Printed) -> Outcome;

    /// Puts a bot in a seat.
    fn seat_bot(&mut self, seat: usize, recipe: &Recipe) -> Result<(), BotError>;
    /// The move of the bot in the seat that must move, unless no bot has been put there.
    fn ask_bot(&mut self, generator: &mut ChaCha) -> Option<Result<String, BotError>>;

    /// The exact value of each listed move.
    fn values(&self, objective: Objective, solver: Solver) -> Result<Vec<f64>, SolveError>;
    /// Compares a move with the best. `None` if the line is no move.
    fn judge(&self, line: &str, objective: Objective, solver: Solver) -> Result<Option<Judgement>, SolveError>;
    /// Adds one random game that begins with the listed move at `index`.
    fn add_playout(&self, index: usize, generator: &mut ChaCha, playouts: &mut Playouts) -> Result<(), PlayError>;

    /// Fails unless every legal move is read as it is spelled, and every completion is a move.
    #[cfg(test)]
    fn check_spelling(&self);
}
