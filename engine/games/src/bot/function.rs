//! A bot that is a Rust function.

use std::fmt::Debug;
use std::rc::Rc;
use std::sync::Arc;

use dicecup_rules::dice::ChaCha;
use dicecup_rules::game::Action;

use super::{Bot, BotError};
use crate::fields::{legal, with_position_notes};
use crate::position::{Origin, Playable, Position};

/// Picks the moves of one seat in one game, with that seat's generator.
pub type Choose = Box<dyn FnMut(Box<dyn Position>, &mut ChaCha) -> Result<Action, String>>;

/// A function that threads share.
pub trait Function: Debug + Send + Sync {
    /// A copy that remembers nothing yet.
    fn begin(&self) -> Choose;
}

/// One seat's bot.
pub struct FunctionBot<G: Playable> {
    function: Arc<dyn Function>,
    choose: Choose,
    origin: Rc<Origin<G>>,
}

impl<G: Playable> FunctionBot<G> {
    pub fn new(function: &Arc<dyn Function>, game: &Arc<G>) -> Self {
        Self { function: Arc::clone(function), choose: function.begin(), origin: Origin::new(game, None) }
    }
}

impl<G: Playable> Bot<G> for FunctionBot<G> {
    fn begin(&mut self) {
        self.choose = self.function.begin();
    }

    fn choose(&mut self, game: &G, state: &G::State, generator: &mut ChaCha) -> Result<G::Move, BotError> {
        (self.choose)(self.origin.at(state.clone(), Vec::new()), generator)
            .and_then(|action| legal(game, state, &action))
            .map_err(|message| BotError::Program(with_position_notes(&message, game, state)))
    }
}
