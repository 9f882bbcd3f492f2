//! The Rhai side of own games: `rules`, the `game` that steps get, and the functions that they return.

mod actions;
mod draft;
mod frame;
mod handles;
mod interpreter;
mod settings;
mod survey;

use std::rc::Rc;

use rhai::Engine;

pub use self::draft::Draft;
use self::frame::Stage;
pub use self::handles::RulesView;
pub use self::interpreter::Interpreter;
use crate::game::Override;
use crate::script::variant::RunningScript;

/// Adds all of it to the engine that loads a game.
pub fn register(engine: &mut Engine, running: &RunningScript, overrides: &[Override]) {
    let stage = Rc::new(Stage::default());
    Draft::register(engine, running, overrides, &stage);
    handles::register(engine, &stage);
    actions::register(engine, &stage);
}
