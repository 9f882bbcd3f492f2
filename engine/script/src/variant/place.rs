//! Where in a script a rule was set.

use std::cell::OnceCell;
use std::rc::{Rc, Weak};

use rhai::Position;

use crate::{Fault, Script};

/// A place in a script, which may be the bundled one that the user's builds on.
#[derive(Clone)]
pub struct Place {
    pub script: Rc<Script>,
    pub position: Position,
}

impl Place {
    pub fn fault(&self, message: impl Into<String>) -> Fault {
        self.script.fault(self.position, message)
    }

    pub fn warn(&self, message: &str, help: &str) {
        self.script.warn(self.position, message, help);
    }
}

/// The script that an engine runs, which exists only after the engine does.
#[derive(Clone, Default)]
pub struct RunningScript(Rc<OnceCell<Weak<Script>>>);

impl RunningScript {
    /// Says which script it is.
    pub fn set(&self, script: &Rc<Script>) {
        self.0.get_or_init(|| Rc::downgrade(script));
    }

    /// A place in it; `None` in a bot, which edits nothing.
    pub fn place(&self, position: Position) -> Option<Place> {
        Some(Place { script: self.0.get()?.upgrade()?, position })
    }
}
