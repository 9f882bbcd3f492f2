//! Numbers what steps return, and what options do.

use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use dicecup_rules::solve::SolveError;
use dicecup_rules::solve::turns::{PointId, Spent};

use super::outcomes::{Outcomes, outcomes};
use crate::games::own::effect::{Call, Effect, Next};
use crate::games::own::throw::Throw;

/// The work of listing one result of a throw, for each die in it.
const STEPS_PER_FACE: f64 = 150.0;

/// One point.
pub struct Entry {
    /// The first effect that led here.
    pub effect: Rc<Effect>,
    /// Of a throw.
    pub outcomes: Rc<Outcomes>,
    /// Of a question: by option, its place among the calls.
    pub actions: Vec<u32>,
}

#[derive(Default)]
pub struct Numbering {
    pub entries: Vec<Entry>,
    pub calls: IndexSet<Call, FxBuildHasher>,
    pub spent: Spent,
    by_next: FxHashMap<Next, PointId>,
    /// Quicker, for the effects that the tree holds. Each is held here too, so its address stays its own.
    by_address: FxHashMap<*const Effect, (PointId, Rc<Effect>)>,
    throws: FxHashMap<Throw, Rc<Outcomes>>,
}

impl Numbering {
    /// The point that an effect waits at. `step_name` is for a refusal.
    #[inline]
    pub fn point<'a>(
        &mut self,
        effect: &Rc<Effect>,
        step_name: impl Fn(usize) -> &'a str,
    ) -> Result<PointId, SolveError> {
        if let Some((point, _)) = self.by_address.get(&Rc::as_ptr(effect)) {
            return Ok(*point);
        }
        let is_shared = Rc::strong_count(effect) > 1;
        let point = self.by_next.get(&effect.next).copied().map_or_else(|| self.add(effect, &step_name), Ok)?;
        if is_shared {
            self.by_address.insert(Rc::as_ptr(effect), (point, Rc::clone(effect)));
        }
        Ok(point)
    }

    fn add<'a>(&mut self, effect: &Rc<Effect>, step_name: &dyn Fn(usize) -> &'a str) -> Result<PointId, SolveError> {
        let mut entry = Entry { effect: Rc::clone(effect), outcomes: Rc::default(), actions: Vec::new() };
        match &effect.next {
            Next::Chance(chance) => {
                entry.outcomes = self
                    .outcomes(&chance.throw)
                    .ok_or_else(|| SolveError::TooManyOutcomes { step: step_name(chance.step).to_owned() })?;
            }
            Next::Ask(question) => {
                let calls = question.options.iter().map(|option| option.call.clone());
                entry.actions = calls.map(|call| self.calls.insert_full(call).0 as u32).collect();
            }
            Next::Call(call) => entry.actions = vec![self.calls.insert_full(call.clone()).0 as u32],
            _ => {}
        }
        self.spent.bytes += 3 * effect.bytes() + size_of::<Entry>();
        self.by_next.insert(effect.next.clone(), self.entries.len() as PointId);
        self.entries.push(entry);
        Ok(self.entries.len() as PointId - 1)
    }

    fn outcomes(&mut self, throw: &Throw) -> Option<Rc<Outcomes>> {
        if !self.throws.contains_key(throw) {
            let listed = outcomes(throw)?;
            self.spent.steps += STEPS_PER_FACE * (listed.len() * throw.len()) as f64;
            self.spent.bytes += listed.len() * (48 + 4 * throw.len());
            self.throws.insert(throw.clone(), listed.into());
        }
        self.throws.get(throw).cloned()
    }
}
