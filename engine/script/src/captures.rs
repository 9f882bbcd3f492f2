//! Owns the variables that closures have captured.
//!
//! Rhai counts references to them, so by itself it would never free a cycle of closures, and would drop a long
//! chain of them by recursion.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rhai::{Dynamic, Scope};

use super::with_large_stack;

/// Marks a reference to a variable that is owned here. Scripts have no way to set a tag.
const OWNED_TAG: i32 = 2;

/// Variables that may pile up before the unused ones are looked for.
const SWEEP_FROM: usize = 16;

type Variable = Rc<RefCell<Dynamic>>;

/// The captured variables of one script.
#[derive(Default)]
pub struct Captures {
    /// Those of the top level.
    lasting: RefCell<Vec<Variable>>,
    /// Those of calls since.
    passing: RefCell<Vec<Variable>>,
    after_sweep: Cell<usize>,
}

/// Whether a closure has just captured this variable.
#[inline]
pub fn is_new_capture(variable: &Dynamic) -> bool {
    variable.is_shared() && variable.tag() != OWNED_TAG
}

impl Captures {
    /// Takes over a variable that Rhai has shared, before the closure gets its reference.
    pub fn adopt(&self, scope: &mut Scope, name: &str) {
        if self.passing.borrow().len() >= 2 * self.after_sweep.get() + SWEEP_FROM {
            self.sweep();
        }
        change_variable(scope, name, |shared| {
            let variable = Rc::new(RefCell::new(shared.take().flatten()));
            *shared = variable.clone().into();
            shared.set_tag(OWNED_TAG);
            self.passing.borrow_mut().push(variable);
        });
    }

    /// Frees the variables that nothing refers to.
    pub fn sweep(&self) {
        let mut variables = self.passing.take();
        // Once in each direction, since a chain comes loose only from its head.
        for _ in 0..2 {
            variables.reverse();
            variables.retain(|variable| Rc::strong_count(variable) > 1);
        }
        self.after_sweep.set(variables.len());
        self.passing.replace(variables);
    }

    /// Lets the variables so far outlive [`Self::free_passing`].
    pub fn keep(&self) {
        self.sweep();
        self.lasting.borrow_mut().extend(self.passing.take());
        self.after_sweep.set(0);
    }

    #[inline]
    pub fn has_passing(&self) -> bool {
        !self.passing.borrow().is_empty()
    }

    pub fn free_passing(&self) {
        free(&self.passing);
        self.after_sweep.set(0);
    }

    pub fn free_all(&self) {
        self.free_passing();
        free(&self.lasting);
    }
}

impl Drop for Captures {
    fn drop(&mut self) {
        self.free_all();
    }
}

/// Empties the variables, which cuts every cycle and chain. Those in use stay on the list.
fn free(list: &RefCell<Vec<Variable>>) {
    let variables = list.take();
    if !variables.is_empty() {
        let is_in_use = |variable: &&Variable| variable.try_borrow_mut().map(|mut value| value.take()).is_err();
        list.replace(with_large_stack(|| variables.iter().filter(is_in_use).cloned().collect()));
    }
}

/// A scope lends out no constant, so that one is taken off with all that follows it, and put back.
fn change_variable(scope: &mut Scope, name: &str, change: impl FnOnce(&mut Dynamic)) {
    if let Some(variable) = scope.get_mut(name) {
        return change(variable);
    }
    let named = scope.iter_raw().enumerate().filter(|(_, (known, ..))| *known == name);
    let Some((at, _)) = named.last() else { return };
    let entries = scope.iter_raw().skip(at);
    let mut entries: Vec<_> = entries.map(|(name, fixed, value)| (name.to_owned(), fixed, value.clone())).collect();
    scope.rewind(at);
    change(&mut entries[0].2);
    for (name, fixed, value) in entries {
        scope.push_dynamic(name, if fixed { value.into_read_only() } else { value });
    }
}
