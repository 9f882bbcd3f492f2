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
        let steps = Steps::new(blueprint, interpreter, Arc::clone(&rules.allowance));
        let instance = Rc::new(OwnGame::new(&rules, steps));
        LoadedGame { definition: Arc::new(rules), instance }
    }))
}

impl OwnGame {
    pub fn on_this_thread(rules: &Arc<SharedRules>) -> Result<Arc<Self>, ScriptError> {
        Ok(Self::new(rules, rules.new_steps(Arc::clone(&rules.allowance))?))
    }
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
        Ok(Rc::new(OwnGame::on_this_thread(self)?))
    }
}
