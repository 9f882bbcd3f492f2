//! The Rhai side of own games: `rules`, the `game` that steps get, and the functions that they return.

mod actions;
mod compiled;
mod handles;
mod interpreter;
mod looks;
mod rules;
mod running;
mod settings;
mod survey;

use std::rc::Rc;

use rhai::Engine;

pub use self::handles::RulesView;
pub use self::interpreter::{Interpreter, Onlooker};
pub use self::rules::OwnRules;
use self::running::Stage;
use dicecup_rules::game::Override;
use dicecup_script::variant::RunningScript;

/// Adds all of it to the engine that loads a game.
pub fn register(engine: &mut Engine, running: &RunningScript, overrides: &[Override]) {
    let stage = Rc::new(Stage::default());
    OwnRules::register(engine, running, overrides, &stage);
    handles::register(engine, &stage);
    actions::register(engine, &stage);
}
