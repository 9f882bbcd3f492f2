//! The dialogue of a game in progress.

use super::{Lobby, Message, NamesLobby, Printed, Sentence};
use crate::game::{Game, Rewording, Seats};

/// A game that has a dialogue.
pub trait Narrated: Game + Sized {
    /// What tells one game.
    type Narrator: Narrator<Self>;

    /// Its own messages, and those of any shared set-up that it uses.
    const MESSAGES: &'static [&'static [Message]];

    /// The messages that its script has replaced.
    fn rewording(&self) -> &Rewording;

    /// Says why players could not type this as one of its words, if they could not.
    fn check_word(_word: &str) -> Result<(), &'static str> {
        Ok(())
    }

    /// The set-up dialogue.
    fn lobby(&self, _seed_is_given: bool) -> Box<dyn Lobby> {
        Box::new(NamesLobby { seats: self.seats() })
    }

    /// Whether set-up asks for a seed where none is given.
    fn asks_for_seed(&self) -> bool {
        false
    }

    /// The rules in a few paragraphs, one to a line.
    fn explain(&self) -> String;

    /// A move as it is typed.
    fn spell(&self, state: &Self::State, chosen: Self::Move) -> String;

    /// What the player to move must decide on, in a few words for a table's cell.
    fn position_in_words(&self, state: &Self::State) -> String;

    /// A legal move, likewise.
    fn move_in_words(&self, state: &Self::State, chosen: Self::Move) -> String {
        self.spell(state, chosen)
    }
}

/// A position with its rules and its players' names.
#[derive(Debug)]
pub struct Scene<'a, G: Game> {
    /// The rules.
    pub game: &'a G,
    /// The position.
    pub state: &'a G::State,
    /// By seat.
    pub names: &'a [String],
    /// Whose eyes it is shown to. What none of them may see is left out.
    pub audience: Seats,
}

impl<G: Narrated> Scene<'_, G> {
    /// The game's words.
    pub fn words(&self) -> &Rewording {
        self.game.rewording()
    }
}

/// Tells one game. Each method gets the position after what it tells of.
pub trait Narrator<G: Narrated>: Clone {
    /// Opens the game.
    fn begin(scene: &Scene<G>, events: &[G::Event], out: &mut Printed) -> Self;

    /// Tells of one die.
    fn rolled(&mut self, scene: &Scene<G>, side: u32, events: &[G::Event], out: &mut Printed);

    /// Asks for the move that is needed; again after a wrong input.
    fn prompt(&self, scene: &Scene<G>, out: &mut Printed);

    /// Says that the only move is taken without asking, where the rules have not done that themselves.
    fn tell_only_move(&self, _scene: &Scene<G>, _out: &mut Printed) {}

    /// The legal move that a line means, or one line that says why not and what is allowed.
    fn read(&self, scene: &Scene<G>, line: &str) -> Result<G::Move, Sentence>;

    /// Tells of the move that `line` made.
    fn played(&mut self, scene: &Scene<G>, line: &str, events: &[G::Event], out: &mut Printed);

    /// Gives the result.
    fn end(&self, scene: &Scene<G>, out: &mut Printed);

    /// Lines that could be typed now.
    fn completions(&self, scene: &Scene<G>) -> Vec<String> {
        let Scene { game, state, .. } = *scene;
        game.legal_moves(state).map(|chosen| game.spell(state, chosen)).collect()
    }

    /// What can be typed now, in words.
    fn help(&self, scene: &Scene<G>) -> Sentence;
}
