//! Calls one of Rhai's own functions on copies of the arguments. That is slow, but exact, and covers its whole library.

use std::hash::{BuildHasher, Hash, Hasher};
use std::rc::Rc;

use rhai::{Caches, Dynamic, Engine, EvalContext, GlobalRuntimeState, Scope};

use super::convert::MOST_DEPTH;
use super::{Heap, Outcome, Stop, Value};
use crate::engine::new_engine;
use crate::{Options, Sandbox, Source, comparisons};

/// The functions that may change their first argument.
const CHANGING: &str = "push pop shift insert remove append clear truncate chop reverse splice split pad set dedup sort \
                        sort_by sort_desc drain retain mixin fill_with trim crop replace make_upper make_lower set_bit \
                        set_bits";

/// Those that never look at the items that they move.
const MOVING: &str = "shift insert remove append clear truncate chop reverse splice split pad set extract drain retain \
                      mixin fill_with keys values";

/// Whether a function may change its first argument.
pub fn may_change(name: &str) -> bool {
    CHANGING.split(' ').any(|known| known == name)
}

/// What Rhai keeps of a case of a `switch`.
#[expect(clippy::manual_hash_one, reason = "it must be the hash that Rhai gets in this way")]
pub fn switch_hash(value: &Dynamic) -> Outcome<u64> {
    let [a, b, c, d] = rhai::config::hashing::get_hashing_seed().filter(|seed| *seed != [0; 4]).ok_or(Stop::Unusual)?;
    let mut hasher = ahash::RandomState::with_seeds(a, b, c, d).build_hasher();
    value.hash(&mut hasher);
    Ok(hasher.finish())
}

/// An engine with the library and the helpers, and nothing of any host's.
pub struct Foreign {
    engine: Engine,
    sandbox: Rc<Sandbox>,
    global: GlobalRuntimeState,
    caches: Caches,
}

impl Foreign {
    pub fn new(source: &Source) -> Self {
        let sandbox = Sandbox::new(source, &Options::default());
        let mut engine = new_engine(&sandbox, &Rc::default(), &Rc::default());
        if !source.is_embedded() {
            comparisons::register(&mut engine, &sandbox);
        }
        let mut caches = Caches::new();
        caches.push_fn_resolution_cache();
        Self { global: engine.new_global_runtime_state(), engine, sandbox, caches }
    }

    /// The first argument keeps its bits unless the function has changed it.
    pub fn call(&mut self, heap: &mut Heap, name: &str, arguments: &mut [Value]) -> Outcome {
        let only_moves = MOVING.split(' ').any(|known| known == name);
        let copy = |&value: &Value| heap.export(value, MOST_DEPTH, only_moves && value.as_object().is_none());
        let mut copies = arguments.iter().map(copy).collect::<Outcome<Vec<Dynamic>>>()?;
        self.sandbox.refill();
        let scope = &mut Scope::new();
        let mut context = EvalContext::new(&self.engine, &mut self.global, &mut self.caches, scope, None);
        let is_method = may_change(name) && !copies.is_empty();
        let result = context.call_native_fn_raw(name, is_method, &mut copies.iter_mut().collect::<Vec<_>>());
        let result = heap.copy_dynamic(&result.map_err(|_| Stop::Unusual)?)?;
        heap.operations += self.sandbox.operations().saturating_sub(1);
        if is_method {
            let first = heap.copy_dynamic(&copies[0])?;
            let is_same_text = heap.text(first).is_some_and(|text| Some(text) == heap.text(arguments[0]));
            arguments[0] = if is_same_text { arguments[0] } else { first };
        }
        Ok(result)
    }
}
