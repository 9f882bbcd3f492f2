//! What the tests of a family's scripts share.

use std::any::Any;
use std::rc::Rc;
use std::sync::Arc;

use dicecup_rules::game::Override;
use dicecup_script::{Options, Source};

use super::{Family, Instance, ScriptRequest};

pub fn overrides(changes: &str) -> Vec<Override> {
    changes.split_whitespace().map(|change| change.parse().unwrap()).collect()
}

impl Family {
    /// Loads a script as `test.rhai`, where this is the only family.
    pub fn load_script(&'static self, script: &str, set: &str) -> Result<Rc<dyn Instance>, String> {
        let (source, families) = (Source::new("test.rhai", script), std::slice::from_ref(self));
        let loaded = ScriptRequest { source, overrides: overrides(set), options: Options::default(), families }.load();
        loaded.map(|loaded| loaded.instance).map_err(|error| error.to_string())
    }

    /// Loads changes to a base game.
    pub fn load<G: 'static>(&'static self, base: &str, changes: &str, set: &str) -> Arc<G> {
        let game = self.load_script(&changed(base, changes), set).unwrap_or_else(|error| panic!("{error}"));
        Arc::clone((&*game as &dyn Any).downcast_ref().expect("another family"))
    }

    /// Why changes to a base game do not load.
    pub fn refusal(&'static self, base: &str, changes: &str) -> String {
        self.load_script(&changed(base, changes), "").err().unwrap_or_default()
    }
}

fn changed(base: &str, changes: &str) -> String {
    format!("let rules = game(\"{base}\");\n{changes}")
}

/// Fails unless each `(input, part)` gives a message with that part, and shows all that do not.
#[track_caller]
pub fn assert_messages(cases: &[(&str, &str)], message_for: impl Fn(&str) -> String) {
    let messages = cases.iter().map(|(input, part)| (input, part, message_for(input)));
    let wrong = messages.filter(|(_, part, message)| !message.contains(**part));
    let report: Vec<String> =
        wrong.map(|(input, part, message)| format!("{input}\nshould say: {part}\n{message}")).collect();
    assert!(report.is_empty(), "\n{}", report.join("\n\n"));
}
