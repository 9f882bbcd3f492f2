//! What an engine knows of its script beyond what Rhai does. Any function that it calls can look this up.

use std::cell::{Cell, RefCell};
use std::collections::HashSet;
use std::rc::Rc;

use rhai::{Dynamic, Engine, NativeCallContext, Position};

use super::{Fault, Options, Source};

/// Warnings about one script.
const MAX_WARNINGS: usize = 20;

pub struct Findings {
    source: Source,
    options: Options,
    warnings: Cell<usize>,
    /// Whether a slip is an error, and the first that was.
    is_strict: Cell<bool>,
    refused: Cell<Option<Fault>>,
    /// Where a property is used only in order to change it.
    pub changes: RefCell<HashSet<Position>>,
    /// Each property, after the Rust name of its type.
    pub properties: RefCell<Vec<(&'static str, String)>>,
}

impl Findings {
    pub fn attach(engine: &mut Engine, source: &Source, options: &Options) -> Rc<Self> {
        let findings = Rc::new(Self {
            source: source.clone(),
            options: options.clone(),
            warnings: Cell::new(0),
            is_strict: Cell::new(false),
            refused: Cell::new(None),
            changes: RefCell::default(),
            properties: RefCell::default(),
        });
        engine.set_default_tag(Dynamic::from(findings.clone()));
        findings
    }

    pub fn of(engine: &Engine) -> Option<Rc<Self>> {
        engine.default_tag().read_lock::<Rc<Self>>().map(|findings| findings.clone())
    }

    /// Reports a mistake that is no error, with what to write instead.
    pub fn warn(&self, position: Position, message: &str, help: &str) {
        if self.warnings.replace(self.warnings.get() + 1) < MAX_WARNINGS {
            self.options.warn(&Fault::new(&self.source, position, message).help(Some(help)));
        }
    }

    /// From now on a slip is an error, unless the script is embedded.
    pub fn refuse_slips(&self) {
        self.is_strict.set(!self.source.is_embedded());
    }

    /// Reports code that does not do what it seems to. The script runs on, so that `try` cannot hide it.
    pub fn slip(&self, position: Position, message: &str, help: &str) {
        if self.is_strict.get() {
            let fault = || Fault::new(&self.source, position, message).help(Some(help));
            self.refused.set(Some(self.refused.take().unwrap_or_else(fault)));
        } else {
            self.warn(position, message, help);
        }
    }

    /// The error of the first slip since this was last asked.
    #[inline]
    pub fn take_refusal(&self) -> Result<(), Fault> {
        self.refused.take().map_or(Ok(()), Err)
    }
}

/// Reports a slip from a function that a script has called. See `Findings::slip`.
pub fn report_slip(call: &NativeCallContext, message: &str, help: &str) {
    if let Some(findings) = Findings::of(call.engine()) {
        findings.slip(call.call_position(), message, help);
    }
}

/// Whether the property that a setter gets was used only in order to change it, and not for what a method gave.
pub fn is_only_changed(call: &NativeCallContext) -> bool {
    Findings::of(call.engine()).is_some_and(|findings| findings.changes.borrow().contains(&call.call_position()))
}
