//! Finds where functions only look into a constant, as in `TABLE[a].b` or `key in TABLE`.
//!
//! Each such variable is renamed to say how far it is followed, which the hook for variables then reads.

use std::collections::{BTreeMap, BTreeSet};

use rhai::{AST, ASTFlags, ASTNode, Expr, FnCallExpr, Module, ScriptFuncDef, Stmt};

use crate::node::Node;
use crate::tree::{
    Rewrite, assigned_root, bodies, body, body_mut, call_at, closure_made_by, constant_name, variable_name, walk,
};

/// The methods that a table has itself.
const METHODS: [&str; 4] = ["get", "len", "is_empty", "contains"];
/// A read's name begins with one of these, then a digit. No script can spell that.
const PLAIN: char = '#';
const WITH_METHOD: char = '%';

/// One look into a constant.
#[derive(Clone, Copy)]
pub struct Read<'a> {
    pub constant: &'a str,
    /// Indexes, keys and a table's own methods, in a row.
    pub steps: u8,
    /// Whether any other method comes next.
    pub calls_method: bool,
}

impl<'a> Read<'a> {
    /// The read that a variable's name stands for, if any.
    #[inline]
    pub fn named(name: &'a str) -> Option<Self> {
        let rest = name.strip_prefix([PLAIN, WITH_METHOD])?;
        Some(Self {
            constant: &rest[1..],
            steps: rest.as_bytes()[0] - b'0',
            calls_method: name.starts_with(WITH_METHOD),
        })
    }

    fn rename(self, variable: &mut Expr) {
        let name =
            format!("{}{}{}", if self.calls_method { WITH_METHOD } else { PLAIN }, self.steps.min(9), self.constant);
        *variable = Expr::Variable((None, name.into()).into(), None, variable.position());
    }
}

/// The script with its reads renamed, and the constants that they look into. A literal that is too large
/// for an array becomes a table.
pub fn install(ast: &AST) -> (AST, BTreeSet<String>) {
    let mut reads = Reads { constants: sure_constants(ast), found: BTreeSet::new() };
    let is_hidden = |function: &ScriptFuncDef| METHODS.contains(&function.name.as_str());
    if ast.iter_fn_def().any(|function| is_hidden(function)) {
        reads.constants.clear();
    }
    let mut statements = ast.statements().to_vec();
    let has_table = statements.iter_mut().map(make_table).filter(|&is_table| is_table).count() > 0;
    let mut functions: Vec<ScriptFuncDef> = ast.iter_fn_def().map(|function| (**function).clone()).collect();
    for function in &mut functions {
        reads.block(body_mut(function));
    }
    if reads.found.is_empty() && !has_table {
        return (ast.clone(), reads.found);
    }
    while drop_captures(&mut functions, &reads.found) {}
    let mut module = Module::new();
    for function in functions {
        module.set_script_fn(function);
    }
    (AST::new(statements, module), reads.found)
}

fn make_table(statement: &mut Stmt) -> bool {
    let (true, Stmt::Var(definition, ..)) = (constant_name(statement).is_some(), statement) else { return false };
    let literal = definition.1.get_literal_value(None).and_then(|value| Node::of(&value));
    let Some(node @ Node::Parts(_)) = literal.filter(Node::is_too_large) else { return false };
    definition.1 = Expr::DynamicConstant(node.to_dynamic().into(), definition.1.position());
    true
}

/// The constants whose names mean nothing else anywhere, and to which nothing is assigned.
fn sure_constants(ast: &AST) -> BTreeSet<String> {
    let mut meanings: BTreeMap<String, usize> = BTreeMap::new();
    let mut captures: BTreeMap<String, usize> = BTreeMap::new();
    let mut declare = |name: &str| *meanings.entry(name.to_owned()).or_default() += 1;
    for statements in bodies(ast) {
        walk(statements, &mut |node| {
            match node {
                ASTNode::Stmt(Stmt::Var(definition, ..)) => declare(&definition.0.name),
                ASTNode::Stmt(Stmt::For(each, _)) => {
                    [&each.0].into_iter().chain(&each.1).for_each(|it| declare(&it.name));
                }
                ASTNode::Stmt(Stmt::TryCatch(flow, _)) => variable_name(&flow.expr).into_iter().for_each(&mut declare),
                _ => assigned_root(node).and_then(variable_name).into_iter().for_each(&mut declare),
            }
            captures.extend(call_at(node).and_then(|call| Some((closure_made_by(call)?, call.args.len() - 1))));
        });
    }
    for function in ast.iter_fn_def() {
        let count = captures.get(function.name.as_str()).copied().unwrap_or(0);
        function.params.iter().skip(count).for_each(|name| declare(name));
    }
    let constants = ast.statements().iter().filter_map(constant_name);
    constants.filter(|name| meanings.get(*name) == Some(&1)).map(str::to_owned).collect()
}

/// Gives closures `()` for each constant that they no longer name, in place of a copy. Says whether it found any.
fn drop_captures(functions: &mut [ScriptFuncDef], constants: &BTreeSet<String>) -> bool {
    let mut captures = Captures { constants, named: BTreeSet::new(), has_dropped: false };
    for function in functions.iter() {
        walk(body(function).statements(), &mut |node| {
            if let ASTNode::Expr(value) = node {
                captures.named.extend(variable_name(value).map(|name| (function.name.to_string(), name.to_owned())));
            }
        });
    }
    for function in functions {
        captures.block(body_mut(function));
    }
    captures.has_dropped
}

struct Captures<'a> {
    constants: &'a BTreeSet<String>,
    /// Each function with each variable that it names.
    named: BTreeSet<(String, String)>,
    has_dropped: bool,
}

impl Rewrite for Captures<'_> {
    fn call(&mut self, call: &mut FnCallExpr, _is_method: bool) {
        let Some(closure) = closure_made_by(call) else { return };
        for argument in &mut call.args {
            let is_needless =
                |name: &str| self.constants.contains(name) && !self.named.contains(&(closure.clone(), name.to_owned()));
            if variable_name(argument).is_some_and(is_needless) {
                (*argument, self.has_dropped) = (Expr::Unit(argument.position()), true);
            }
        }
    }
}

struct Reads {
    constants: BTreeSet<String>,
    found: BTreeSet<String>,
}

impl Reads {
    fn rename(&mut self, variable: &mut Expr, steps: u8, calls_method: bool) {
        if let Some(constant) = variable_name(variable).and_then(|name| self.constants.get(name)) {
            Read { constant, steps, calls_method }.rename(variable);
            self.found.insert(constant.clone());
        }
    }
}

/// How many steps of a chain a table can take, and whether another follows them.
fn steps_of(mut chain: &Expr) -> (u8, bool) {
    let mut steps: u8 = 0;
    while let Expr::Dot(link, flags, _) | Expr::Index(link, flags, _) = chain {
        let (step, rest) = match &link.rhs {
            Expr::Dot(next, ..) | Expr::Index(next, ..) if !flags.contains(ASTFlags::BREAK) => (&next.lhs, true),
            last => (last, false),
        };
        if let (Expr::Dot(..), Expr::MethodCall(call, _)) = (chain, step)
            && !METHODS.contains(&call.name.as_str())
        {
            return (steps, true);
        }
        steps = steps.saturating_add(1);
        if !rest {
            break;
        }
        chain = &link.rhs;
    }
    (steps, false)
}

impl Rewrite for Reads {
    fn chain(&mut self, chain: &mut Expr) {
        if let ((steps @ 1.., calls_method), Expr::Dot(link, ..) | Expr::Index(link, ..)) = (steps_of(chain), chain) {
            self.rename(&mut link.lhs, steps, calls_method);
        }
    }

    /// `key in TABLE` is a call of `contains`, and one step more.
    fn call(&mut self, call: &mut FnCallExpr, is_method: bool) {
        match &mut call.args[..] {
            _ if is_method || call.name != "contains" => {}
            [Expr::Dot(link, ..) | Expr::Index(link, ..), _] => {
                let name = variable_name(&link.lhs).unwrap_or_default().to_owned();
                if let Some(read) = Read::named(&name).filter(|read| !read.calls_method) {
                    Read { steps: read.steps + 1, ..read }.rename(&mut link.lhs);
                }
            }
            [table, _] => self.rename(table, 1, false),
            _ => {}
        }
    }
}
