//! Bots that are Rhai scripts.

use std::sync::Arc;

use super::{Bot, BotError};
use crate::dice::ChaCha;
use crate::script::{Options, Playable, ScriptedBot, Source};

/// A bot's script, and how to run it.
#[derive(Debug, Clone)]
pub struct Script {
    /// The script.
    pub source: Source,
    /// The only family that it plays, where that is known.
    pub family: Option<&'static str>,
    /// Its budget and its host.
    pub options: Options,
}

impl Script {
    pub(super) fn build<G: Playable>(&self, game: &Arc<G>) -> Result<ScriptedBot<G>, BotError> {
        if let Some(family) = self.family.filter(|&family| family != G::FAMILY.name()) {
            return Err(BotError::Unsuited(format!("it plays only {family} and its variants")));
        }
        Ok(ScriptedBot::load(&self.source, Arc::clone(game), &self.options)?)
    }
}

impl<G: Playable> Bot<G> for ScriptedBot<G> {
    fn begin(&mut self) {
        Self::begin(self);
    }

    fn choose(&mut self, _game: &G, state: &G::State, generator: &mut ChaCha) -> Result<G::Move, BotError> {
        Ok(Self::choose(self, state, generator)?)
    }
}
