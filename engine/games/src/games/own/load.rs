//! From a script that has run to a game that threads share, each with a Rhai engine of its own.

use std::rc::Rc;
use std::sync::Arc;

use rhai::Engine;

use dicecup_rules::dialogue::reword;
use dicecup_rules::game::Override;
use dicecup_script::variant::RunningScript;
use dicecup_script::{Allowance, ScriptError};

use super::rules::{OwnGame, SharedRules};
use super::script::{self, OwnRules};
use super::steps::Steps;
use crate::definition::{Definition, Finished, Instance, Loaded, LoadedGame};

/// Adds own games to the engine that loads a game.
pub fn register(engine: &mut Engine, running: &RunningScript, overrides: &[Override]) {
    script::register(engine, running, overrides);
    engine.register_fn("text", |draft: OwnRules, key: &str, template: &str| {
        draft.reword(|rewording| reword::<OwnGame>(rewording, key, template))
    });
}

/// The game, if the script has left an own game in `rules`.
pub fn finish(loaded: &Loaded) -> Finished {
    let draft = loaded.rules.read_lock::<OwnRules>()?.clone();
    Some(draft.finish(loaded.script).map(|(blueprint, interpreter)| {
        let allowance = Allowance::new(loaded.request.options.cache.limit());
        let rules =
            Arc::new(SharedRules { blueprint: Arc::clone(&blueprint), request: loaded.request.clone(), allowance });
        let instance = instance_of(&rules, Steps::new(blueprint, interpreter, Arc::clone(&rules.allowance)));
        LoadedGame { definition: Arc::new(rules), instance }
    }))
}

#[expect(clippy::arc_with_non_send_sync, reason = "generic code holds every game in an `Arc`")]
fn instance_of(rules: &Arc<SharedRules>, steps: Steps) -> Rc<dyn Instance> {
    Rc::new(Arc::new(OwnGame::new(rules, steps)))
}

impl SharedRules {
    /// Runs the script again, for its steps on this thread.
    pub fn new_steps(&self, allowance: Arc<Allowance>) -> Result<Steps, ScriptError> {
        self.request.run(|loaded| {
            let draft = loaded.rules.read_lock::<OwnRules>().expect("a script does the same in every run").clone();
            let (blueprint, interpreter) = draft.finish(loaded.script)?;
            Ok(Steps::new(blueprint, interpreter, allowance))
        })
    }
}

impl Definition for Arc<SharedRules> {
    fn instance(&self) -> Result<Rc<dyn Instance>, ScriptError> {
        Ok(instance_of(self, self.new_steps(Arc::clone(&self.allowance))?))
    }
}
