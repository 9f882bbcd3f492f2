//! What a game can say about its positions.

use rhai::Map;

use dicecup_rules::game::{Action, PlayError, Seats};

use super::{Learning, Origin, Playable, Position, Refereeing, TypedPosition, Valuing};
use crate::fields::{legal, plain_rules, summary};
use crate::sketch::Line;

/// The rules of a position. Each method takes only positions of its own game, and places among their moves.
pub trait Rules: Valuing + Refereeing + Learning {
    /// The name of their family.
    fn family(&self) -> &'static str;
    /// Whether a seat may see less than all.
    fn has_secrets(&self) -> bool;
    /// Whether some seats have seen more happen in the last step than a choice, in such a game.
    fn has_revealed(&self, position: &dyn Position, audience: Seats) -> bool;
    /// The script's picture of a position from one seat, for so many columns and rows.
    fn screen(
        &self,
        position: &dyn Position,
        seat: usize,
        names: &[String],
        size: [usize; 2],
    ) -> Result<Vec<Line>, PlayError>;
    /// What a bot reads as `game.rules`.
    fn plain(&self) -> Map;
    /// The place of the move that an action means, or a sentence that says why it is not legal.
    fn find(&self, position: &dyn Position, action: &Action) -> Result<usize, String>;
    /// A move as it is typed.
    fn spell(&self, position: &dyn Position, index: usize) -> String;
    /// A move in a few words for people.
    fn move_in_words(&self, position: &dyn Position, index: usize) -> String;
    /// What the player to move must decide on, likewise.
    fn position_in_words(&self, position: &dyn Position) -> String;
    /// A position in the names of its properties.
    fn summary(&self, position: &dyn Position) -> String;
    /// How far a position is from each setting at which the rules change.
    fn margins(&self, position: &dyn Position) -> Vec<(&'static str, i64)>;
    /// Refuses a position that breaks an invariant of the game's script.
    fn check_invariants(&self, position: &dyn Position) -> Result<(), PlayError>;
}

impl<G: Playable> Rules for Origin<G> {
    fn family(&self) -> &'static str {
        G::FAMILY
    }

    fn has_secrets(&self) -> bool {
        self.game.has_secrets()
    }

    fn has_revealed(&self, position: &dyn Position, audience: Seats) -> bool {
        self.game.has_revealed(Self::state(position), audience)
    }

    fn screen(
        &self,
        position: &dyn Position,
        seat: usize,
        names: &[String],
        size: [usize; 2],
    ) -> Result<Vec<Line>, PlayError> {
        self.game.screen(Self::state(position), seat, names, size)
    }

    fn plain(&self) -> Map {
        plain_rules(&*self.game)
    }

    fn find(&self, position: &dyn Position, action: &Action) -> Result<usize, String> {
        let typed = TypedPosition::<G>::of(position);
        legal(&*self.game, &typed.state, action).map(|chosen| typed.index_of(chosen))
    }

    fn spell(&self, position: &dyn Position, index: usize) -> String {
        let typed = TypedPosition::<G>::of(position);
        self.game.spell(&typed.state, typed.move_at(index))
    }

    fn move_in_words(&self, position: &dyn Position, index: usize) -> String {
        let typed = TypedPosition::<G>::of(position);
        self.game.move_in_words(&typed.state, typed.move_at(index))
    }

    fn position_in_words(&self, position: &dyn Position) -> String {
        self.game.position_in_words(Self::state(position))
    }

    fn margins(&self, position: &dyn Position) -> Vec<(&'static str, i64)> {
        self.game.margins(Self::state(position))
    }

    fn check_invariants(&self, position: &dyn Position) -> Result<(), PlayError> {
        self.game.check_invariants(Self::state(position))
    }

    fn summary(&self, position: &dyn Position) -> String {
        summary(&*self.game, Self::state(position))
    }
}
