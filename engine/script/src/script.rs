//! A script that Rhai has parsed.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::rc::Rc;

use rhai::{
    AST, ASTNode, Caches, Dynamic, Engine, EvalContext, Expr, FnPtr, FuncArgs, GlobalRuntimeState, Position, Scope,
    ScriptFuncDef,
};

use dicecup_rules::limits::MAX_ITEMS;

use super::captures::Captures;
use super::coverage::{Probes, instrument};
use super::engine::{Constants, new_engine};
use super::findings::Findings;
use super::node::Node;
use super::pictures::Drawing;
use super::sandbox::Sandbox;
use super::tree::{bodies, constant_name, walk};
use super::values::holds;
use super::{Fault, Native, RuleWords, Source, comparisons, explain, guards, lints, new_keys, tables};

/// A constant of no more items than this is quicker to copy than to read in place.
const COPIED_ITEMS: usize = 16;

/// A script with the engine that runs it. Its methods belong inside [`Sandbox::enter`].
pub struct Script {
    pub source: Source,
    pub engine: Engine,
    pub ast: AST,
    pub sandbox: Rc<Sandbox>,
    /// The tree before any rewriting, for the lints.
    written: AST,
    /// The same with its probes, if it has any, for the compiler.
    pub(crate) instrumented: AST,
    pub(crate) probes: Option<Rc<Probes>>,
    pub(crate) constants: Rc<Constants>,
    /// The constants that functions look into.
    looked_into: BTreeSet<String>,
    /// Those whose parts the top level assigns to.
    extended: BTreeSet<String>,
    captures: Rc<Captures>,
    findings: Rc<Findings>,
    has_run: Cell<bool>,
}

impl Script {
    /// Parses a script for an engine to which `register` has added the API of bots or variants.
    pub fn parse(source: &Source, sandbox: &Rc<Sandbox>, register: impl FnOnce(&mut Engine)) -> Result<Self, Fault> {
        let (constants, captures) = (Rc::default(), sandbox.new_captures());
        let mut engine = new_engine(sandbox, &constants, &captures);
        let findings = Findings::attach(&mut engine, source, &sandbox.options);
        register(&mut engine);
        // A constant may be a larger literal. Any other is refused when it is evaluated.
        engine.set_max_array_size(0).set_max_map_size(0);
        let ast = engine.compile(source.text()).map_err(|error| explain::syntax(source, None, sandbox, &error))?;

        // The first pass found the names that are visible everywhere; the second catches all others.
        let mut known = Scope::new();
        let functions = ast.iter_functions().map(|function| function.name);
        for name in ast.statements().iter().filter_map(constant_name).chain(functions) {
            known.push(name, ());
        }
        engine.set_strict_variables(true);
        engine
            .compile_with_scope(&known, source.text())
            .map_err(|error| explain::syntax(source, Some(&ast), sandbox, &error))?;
        lints::note_changes(&ast, &findings);
        if let Some((name, position)) = lints::find_kept_closure(&ast).filter(|_| !source.is_embedded()) {
            let message = format!("every closure that this loop keeps would see the last value of `{name}`");
            return Err(
                Fault::new(source, position, message).help(Some(format!("begin the loop with `let {name} = {name};`")))
            );
        }
        engine.set_max_array_size(MAX_ITEMS).set_max_map_size(MAX_ITEMS);
        let names: Vec<&str> = ast.statements().iter().filter_map(constant_name).collect();
        let checked = source.parameters().iter().try_for_each(|parameter| parameter.check_name(&names));
        checked.map_err(|message| Fault::new(source, Position::NONE, message))?;
        let counted = sandbox.options.coverage.as_ref().map(|it| instrument(&ast, &mut engine, sandbox, it, source));
        let (instrumented, probes) =
            counted.map_or_else(|| (ast.clone(), None), |(instrumented, probes)| (instrumented, Some(probes)));
        let (written, (ast, looked_into)) = (ast, tables::install(&instrumented));
        let ast = if source.is_embedded() { ast } else { comparisons::install(&ast, &mut engine, sandbox) };
        let ast = guards::install(new_keys::install(ast), &mut engine, sandbox);
        let extended = new_keys::assigned_constants(&written, bodies(&written).take(1));
        let (source, sandbox) = (source.clone(), sandbox.clone());
        Ok(Self {
            source,
            engine,
            ast,
            sandbox,
            written,
            instrumented,
            probes,
            constants,
            looked_into,
            extended,
            captures,
            findings,
            has_run: false.into(),
        })
    }

    /// Runs the top level, and returns its variables. What its closures capture outlasts [`Sandbox::refill`].
    pub fn run(&self) -> Result<Scope<'static>, Fault> {
        self.probes.as_ref().map_or_else(|| self.run_top_level(), |probes| probes.loading(|| self.run_top_level()))
    }

    /// Its probes, if it has any.
    #[inline]
    pub fn probes(&self) -> Option<&Rc<Probes>> {
        self.probes.as_ref()
    }

    /// Counts what `run` runs of it toward its coverage, if anybody asks for that.
    #[inline]
    pub fn counting<T>(&self, run: impl FnOnce() -> T) -> T {
        match &self.probes {
            Some(probes) => probes.counting(run),
            None => run(),
        }
    }

    fn run_top_level(&self) -> Result<Scope<'static>, Fault> {
        self.forget();
        let mut scope = Scope::new();
        // It pauses after each constant, since a function that is called next may need it.
        for part in self.ast.statements().split_inclusive(|statement| constant_name(statement).is_some()) {
            let ast = AST::new(part.iter().cloned(), self.ast.shared_lib().clone());
            self.settle(self.engine.run_ast_with_scope(&mut scope, &ast), Position::NONE)?;
            let Some(name) = part.last().and_then(constant_name) else { break };
            let Some(value) = scope.get(name) else { break };
            let mut value = value.flatten_clone();
            if let Some(parameter) = self.source.parameters().iter().find(|parameter| parameter.name == name) {
                let position = part.last().map_or(Position::NONE, rhai::Stmt::position);
                value = parameter.in_place_of(&value).map_err(|message| self.fault(position, message))?;
                scope.pop().push_constant_dynamic(name, value.clone());
            }
            if self.extended.contains(name) && holds(&value, &Dynamic::is_map) {
                scope.pop().push_dynamic(name, new_keys::open_to_new_keys(&value));
            }
            let node = self.looked_into.contains(name).then(|| Node::of(&value)).flatten();
            let large = node.filter(|node| node.count() > COPIED_ITEMS);
            self.constants.nodes.borrow_mut().extend(large.map(|node| (name.to_owned(), node)));
            self.constants.values.borrow_mut().insert(name.to_owned(), value);
        }
        self.captures.keep();
        if !self.has_run.replace(true) {
            // Only now is it known whether these are errors.
            lints::find_changed_constants(&self.written, &self.constants.values.borrow(), &self.findings);
            lints::find_changed_arguments(&self.written, &self.findings);
        }
        self.findings.take_refusal().map(|()| scope)
    }

    /// Drops the constants, and all that closures have captured.
    pub fn forget(&self) {
        drop((self.constants.values.take(), self.constants.nodes.take()));
        self.captures.free_all();
    }

    /// Whether a constant holds a closure, through which a variable could change and last.
    pub fn has_hidden_state(&self) -> bool {
        self.constants.values.borrow().values().any(|value| holds(value, &Dynamic::is_fnptr))
    }

    /// Whether such a closure has captured anything.
    pub fn has_captured(&self) -> bool {
        let captures = |part: &Dynamic| part.read_lock::<FnPtr>().is_some_and(|function| function.is_curried());
        self.constants.values.borrow().values().any(|value| holds(value, &captures))
    }

    /// Whether its code has `this` anywhere.
    pub fn says_this(&self) -> bool {
        let mut is_found = false;
        self.walk(&mut |node| is_found |= matches!(node, ASTNode::Expr(Expr::ThisPtr(_))));
        is_found
    }

    /// The names of the top-level constants.
    pub fn constant_names(&self) -> impl Iterator<Item = &str> {
        self.ast.statements().iter().filter_map(constant_name)
    }

    /// The name and place of the first top-level constant that passes a test.
    pub fn find_constant(&self, test: impl Fn(&Dynamic) -> bool) -> Option<(&str, Position)> {
        let constants = self
            .ast
            .statements()
            .iter()
            .filter_map(|statement| Some((constant_name(statement)?, statement.position())));
        constants.into_iter().find(|(name, _)| self.constants.values.borrow().get(*name).is_some_and(&test))
    }

    /// Visits every statement and expression.
    pub fn walk(&self, visit: &mut dyn FnMut(ASTNode)) {
        bodies(&self.written).for_each(|statements| walk(statements, visit));
    }

    /// The same without the code that runs only for these pictures.
    pub fn walk_without(&self, pictures: &[(&str, usize)], visit: &mut dyn FnMut(ASTNode)) {
        let drawing = Drawing::of(&self.written, pictures);
        let functions = self.written.iter_fn_def().filter(|function| !drawing.has(function));
        functions
            .map(|it| super::tree::body(it).statements())
            .chain([self.written.statements()])
            .for_each(|it| walk(it, visit));
    }

    /// The named functions that run only for these pictures, each with its number of parameters.
    pub fn drawing_functions(&self, pictures: &[(&str, usize)]) -> Vec<(String, usize)> {
        let drawing = Drawing::of(&self.written, pictures);
        self.written
            .iter_fn_def()
            .filter(|it| drawing.has(it))
            .map(|it| (it.name.to_string(), it.params.len()))
            .collect()
    }

    /// The functions with this name; a closure's name is the one that Rhai made up.
    pub fn functions_named(&self, name: &str) -> impl Iterator<Item = &Rc<ScriptFuncDef>> {
        self.ast.iter_fn_def().filter(move |function| function.name == name)
    }

    /// Judges a call. One that passed the budget has failed even if the script caught the error.
    /// Errors that have no position of their own are shown at `fallback`.
    #[inline]
    pub fn settle<T>(&self, result: Native<T>, fallback: Position) -> Result<T, Fault> {
        self.findings.take_refusal()?;
        match result {
            result if self.sandbox.is_spent() => Err(explain::spent(self.failed(), result.err().as_deref(), fallback)),
            Ok(value) => Ok(value),
            Err(error) => Err(explain::runtime(self.failed(), &error, fallback)),
        }
    }

    fn failed(&self) -> explain::Failed<'_> {
        explain::Failed { source: &self.source, ast: &self.ast, engine: &self.engine, sandbox: &self.sandbox }
    }

    pub fn fault(&self, position: Position, message: impl Into<String>) -> Fault {
        Fault::new(&self.source, position, message)
    }

    /// Reports a mistake that is no error, once in a run. `help` says what to write instead.
    pub fn warn(&self, position: Position, message: &str, help: &str) {
        self.findings.warn(position, message, help);
    }

    /// Warns of a bot's slips, where the engine calls only `entry`. `help` is for a function that nothing calls.
    pub fn warn_of_slips(&self, entry: &str, help: &str) {
        let kinds = self.sandbox.options.vocabularies.iter().flat_map(|family| family.actions);
        let makers: Vec<&str> = kinds.map(|kind| kind.name).collect();
        lints::find_slips_of_bot(&self.written, (entry, &makers), help, &self.findings);
    }

    /// From now on, code that does not do what it seems to is an error, unless the script is embedded.
    pub fn refuse_slips(&self) {
        self.findings.refuse_slips();
    }

    /// Reports such code. `help` says what to write instead.
    pub fn slip(&self, position: Position, message: &str, help: &str) -> Result<(), Fault> {
        self.findings.slip(position, message, help);
        self.findings.take_refusal()
    }

    /// Searches a game's rules for such code.
    pub fn find_slips(&self, words: &RuleWords) -> Result<(), Fault> {
        lints::find_slips(&self.written, words, &self.findings);
        self.findings.take_refusal()
    }
}

/// Calls a script's functions again and again. `Engine::call_fn` would start afresh each time,
/// and look up every function that the script uses once more.
pub struct Caller {
    global: GlobalRuntimeState,
    caches: Caches,
    scope: Scope<'static>,
    /// A plain call is quicker than a method's, and a script that never says `this` cannot tell.
    binds_this: bool,
}

impl Caller {
    pub fn new(script: &Script) -> Self {
        let mut global = script.engine.new_global_runtime_state();
        // Rhai would copy it for every callback.
        global.tag = Dynamic::UNIT;
        global.lib.push(script.ast.shared_lib().clone());
        let mut caches = Caches::new();
        caches.push_fn_resolution_cache();
        Self { global, caches, scope: Scope::new(), binds_this: script.says_this() }
    }

    /// Calls a function of one parameter as a method of `this`.
    #[inline]
    pub fn call(&mut self, script: &Script, name: &str, this: &mut Dynamic, mut argument: Dynamic) -> Native<Dynamic> {
        let mut context = EvalContext::new(&script.engine, &mut self.global, &mut self.caches, &mut self.scope, None);
        if self.binds_this {
            context.call_fn_raw(name, true, true, &mut [this, &mut argument])
        } else {
            context.call_fn_raw(name, false, false, &mut [&mut argument])
        }
    }

    /// Calls a closure or a named function.
    pub fn call_pointer(&mut self, script: &Script, pointer: &FnPtr, arguments: impl FuncArgs) -> Native<Dynamic> {
        let mut values = pointer.curry().to_vec();
        arguments.parse(&mut values);
        let mut context = EvalContext::new(&script.engine, &mut self.global, &mut self.caches, &mut self.scope, None);
        context.call_fn_raw(pointer.fn_name(), false, false, &mut values.iter_mut().collect::<Vec<_>>())
    }

    /// Drops whatever a call that failed has left behind.
    pub fn clear(&mut self) {
        self.scope.clear();
    }
}
