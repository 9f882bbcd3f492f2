//! Builds a Rhai engine that can compute and do nothing else.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Once;

use rhai::packages::{
    ArithmeticPackage, BasicArrayPackage, BasicFnPackage, BasicIteratorPackage, BasicMapPackage, BasicMathPackage,
    BasicStringPackage, BitFieldPackage, LogicPackage, MoreStringPackage, Package,
};
use rhai::{Dynamic, Engine, EvalAltResult, EvalContext, Module, OptimizationLevel, Position};

use dicecup_rules::limits::MAX_ITEMS;

use super::captures::{Captures, is_new_capture};
use super::node::{LargeConstant, Node};
use super::properties::captured_handle;
use super::sandbox::{MAX_CALL_DEPTH, Sandbox};
use super::tables::Read;
use super::{Native, arrays, bounded, guards, printing, selections, sorting, tables};

/// Levels of nesting in one expression or function.
pub const MAX_NESTING: usize = 256;

/// Variables in one function, and functions in one script.
pub const MAX_NAMES: usize = 1000;

/// A script's top-level constants, which Rhai itself hides from functions.
#[derive(Default)]
pub struct Constants {
    pub values: RefCell<BTreeMap<String, Dynamic>>,
    /// Those that are read in place.
    pub nodes: RefCell<BTreeMap<String, Node>>,
}

thread_local! {
    /// Rhai's library without its core package, which has `sleep` and `exit`.
    static LIBRARY: Rc<Module> = {
        let mut library = Module::new();
        ArithmeticPackage::init(&mut library);
        BasicStringPackage::init(&mut library);
        BasicIteratorPackage::init(&mut library);
        BasicFnPackage::init(&mut library);
        BitFieldPackage::init(&mut library);
        LogicPackage::init(&mut library);
        BasicMathPackage::init(&mut library);
        BasicArrayPackage::init(&mut library);
        BasicMapPackage::init(&mut library);
        MoreStringPackage::init(&mut library);
        // Left lazy, the functions would be searched one by one at every call, a hundred times slower.
        library.register_lazy_functions().build_index();
        Rc::new(library)
    };
}

pub fn new_engine(sandbox: &Rc<Sandbox>, constants: &Rc<Constants>, captures: &Rc<Captures>) -> Engine {
    // A closure's name is a hash, and a script can print it.
    static FIX_HASHES: Once = Once::new();
    FIX_HASHES.call_once(|| _ = rhai::config::hashing::set_hashing_seed(Some([1, 2, 3, 4])));

    let mut engine = Engine::new_raw();
    engine
        .register_global_module(LIBRARY.with(Rc::clone))
        .disable_symbol("eval")
        // The optimizer expands constants outside any limit, and reads a missing key as `()`.
        .set_optimization_level(OptimizationLevel::None)
        .set_fail_on_invalid_map_property(true)
        .set_max_call_levels(MAX_CALL_DEPTH)
        .set_max_expr_depths(MAX_NESTING, MAX_NESTING)
        .set_max_variables(MAX_NAMES)
        .set_max_functions(MAX_NAMES)
        .set_max_string_size(MAX_ITEMS)
        .set_max_array_size(MAX_ITEMS)
        .set_max_map_size(MAX_ITEMS);

    let budget = sandbox.clone();
    engine.on_progress(move |_| budget.step().then_some(Dynamic::UNIT));
    let printer = sandbox.clone();
    engine.on_print(move |text| printer.print(text));
    let printer = sandbox.clone();
    engine.on_debug(move |text, _, position| printer.print(&format!("line {}: {text}", position.line().unwrap_or(0))));
    let (budget, constants, captures) = (sandbox.clone(), constants.clone(), captures.clone());
    engine.on_var(move |name, depth, mut context| {
        if guards::is_guard(name)
            && let Some(value) = context.scope().get(name)
        {
            return guards::inspect(name, value, &budget);
        }
        budget.ensure_unspent()?;
        resolve(name, depth, &mut context, &constants, &captures)
    });

    arrays::register(&mut engine, sandbox);
    selections::register(&mut engine, sandbox);
    sorting::register(&mut engine);
    bounded::register(&mut engine, sandbox);
    printing::register(&mut engine);
    tables::register(&mut engine, sandbox);
    engine
}

/// The value of a variable, where it is not the one that Rhai would find. `depth` is its distance
/// from the end of the scope, or 0 if the parser could not tell.
#[inline]
fn resolve(
    name: &str,
    depth: usize,
    context: &mut EvalContext,
    constants: &Constants,
    captures: &Captures,
) -> Native<Option<Dynamic>> {
    if let Some(read) = Read::named(name) {
        let table = constants.nodes.borrow().get(read.constant).and_then(|node| LargeConstant::for_read(node, read));
        let value = table.or_else(|| constants.values.borrow().get(read.constant).cloned());
        return value
            .map(Some)
            .ok_or_else(|| EvalAltResult::ErrorVariableNotFound(read.constant.into(), Position::NONE).into());
    }
    let scope = context.scope();
    let variable = match depth {
        0 => scope.get(name),
        _ => scope.iter_raw().nth(scope.len().wrapping_sub(depth)).map(|(.., value)| value),
    };
    match variable {
        // Rhai would refuse this too, but without the variable's name or position.
        Some(variable) if variable.is_shared() && variable.is_locked() => {
            Err(EvalAltResult::ErrorDataRace(name.into(), Position::NONE).into())
        }
        Some(variable) => {
            let handle = captured_handle(variable);
            if handle.is_none() && is_new_capture(variable) {
                captures.adopt(context.scope_mut(), name);
            }
            Ok(handle)
        }
        None => Ok(constants.values.borrow().get(name).cloned()),
    }
}
