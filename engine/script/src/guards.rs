//! Steps in where Rhai would do wrong, and no function can be replaced to prevent it.
//!
//! `switch` hashes a chain of closures by recursion, and `curry` can nest values, either of them past any stack. A copy
//! of a constant stays read-only when `push` or `for` takes it, so that `a.push(N); a[0] = 1` fails. Each such value is
//! wrapped as `{ let GUARD = value; GUARD }`, which makes it an ordinary one and shows it to the hook for variables.

use std::collections::BTreeSet;
use std::num::NonZeroU8;
use std::rc::Rc;

use rhai::{
    AST, ASTFlags, ASTNode, Dynamic, Engine, Expr, FnCallExpr, FnPtr, Ident, ImmutableString, Position, Stmt, StmtBlock,
};

use dicecup_rules::limits::MAX_ITEMS;
use dicecup_rules::text::grouped;

use super::Native;
use super::compiler::may_change;
use super::sandbox::Sandbox;
use super::tables::Read;
use super::tree::{ChainStep, Rewrite, bodies, call_at, closure_named_by, constant_name, rewritten, steps_of, walk};
use super::values::{any_part, holds};

/// No script can spell these names.
const SWITCH: &str = "$switch";
const CURRY: &str = "$curry";
const COPY: &str = "$copy";

/// The functions that put an argument into an array or a map.
const STORING: [&str; 8] = ["push", "insert", "append", "pad", "splice", "set", "mixin", "fill_with"];

/// What a wrapper costs before its value, and again after it.
const OPERATIONS: i64 = 2;

/// A value that no case of a `switch` equals, and that Rhai does not hash.
#[derive(Clone)]
struct Unmatched;

#[inline]
pub fn is_guard(name: &str) -> bool {
    name.starts_with('$')
}

/// The script with its guards.
pub fn install(ast: AST, engine: &mut Engine, sandbox: &Rc<Sandbox>) -> AST {
    let mut guards = Guards { curries: false, read_only: BTreeSet::new(), count: 0 };
    for statements in bodies(&ast) {
        walk(statements, &mut |node| {
            guards.curries |= call_at(node).is_some_and(|call| call.name == "curry");
            if let ASTNode::Stmt(statement) = node {
                guards.read_only.extend(constant_name(statement).map(Into::into));
            }
        });
    }
    if !guards.read_only.is_empty() {
        guards.read_only.extend(ast.iter_fn_def().map(|function| function.name.clone()));
    } else if !guards.curries {
        return ast;
    }
    let guarded = rewritten(&ast, &mut guards);
    if guards.count == 0 {
        return ast;
    }
    let sandbox = sandbox.clone();
    engine.on_def_var(move |_, variable, _| {
        if is_guard(variable.name()) {
            sandbox.refund(OPERATIONS);
        }
        Ok(true)
    });
    guarded
}

/// What the guard `name` gives in place of `value`, if anything.
#[cold]
pub fn inspect(name: &str, value: &Dynamic, sandbox: &Sandbox) -> Native<Option<Dynamic>> {
    sandbox.refund(OPERATIONS);
    if name == SWITCH {
        let is_curried = |part: &Dynamic| part.read_lock::<FnPtr>().is_some_and(|function| function.is_curried());
        Ok(holds(value, &is_curried).then(|| Dynamic::from(Unmatched)))
    } else if name == CURRY && is_deeper(value, MAX_ITEMS) {
        Err(format!("`curry` has nested a value deeper than the limit of {}", grouped(MAX_ITEMS as u64)).into())
    } else {
        Ok(None)
    }
}

/// Captured variables do not count, since nothing follows them by recursion.
fn is_deeper(value: &Dynamic, levels: usize) -> bool {
    !value.is_shared() && any_part(value, |part| levels == 0 || is_deeper(part, levels - 1))
}

struct Guards {
    /// Whether any function holds a value. If none does, `switch` is safe.
    curries: bool,
    /// The constants, and the functions, which may return one.
    read_only: BTreeSet<ImmutableString>,
    count: usize,
}

impl Guards {
    /// Wraps a value that may have a constant in it.
    fn copy(&mut self, value: &mut Expr) {
        let mut is_found = false;
        value.walk(&mut Vec::new(), &mut |path: &[ASTNode]| {
            let name = match path.last() {
                Some(ASTNode::Expr(Expr::Variable(variable, ..))) => {
                    Read::named(&variable.1).map_or(&*variable.1, |read| read.constant)
                }
                Some(ASTNode::Expr(value)) if let Some(closure) = closure_named_by(value) => {
                    is_found = self.read_only.contains(&*closure);
                    return !is_found;
                }
                node => node.and_then(|&node| call_at(node)).map_or("", |call| &call.name),
            };
            is_found = self.read_only.contains(name);
            !is_found
        });
        if is_found && !matches!(value, Expr::FnCall(call, _) if call.name.starts_with("..")) {
            self.wrap(COPY, value);
        }
    }

    fn wrap(&mut self, name: &str, value: &mut Expr) {
        // A literal is harmless, and Rhai counts its operations in another way.
        if value.get_literal_value(None).is_some() {
            return;
        }
        let pos = value.position();
        let definition = (Ident { name: name.into(), pos }, std::mem::take(value), None);
        let variable = Expr::Variable((None, name.into()).into(), Some(NonZeroU8::MIN), pos);
        let statements = [Stmt::Var(definition.into(), ASTFlags::empty(), pos), Stmt::Expr(variable.into())];
        *value = Expr::Stmt(StmtBlock::new(statements, pos, Position::NONE).into());
        self.count += 1;
    }
}

impl Rewrite for Guards {
    fn switch(&mut self, value: &mut Expr) {
        if self.curries {
            self.wrap(SWITCH, value);
        }
    }

    fn iterated(&mut self, value: &mut Expr) {
        self.copy(value);
    }

    fn assignment(&mut self, statement: &mut Stmt) {
        if let Stmt::Assignment(assignment) = statement
            && assignment.0.get_op_assignment_info().is_some_and(|info| info.5 == "+")
        {
            self.copy(&mut assignment.1.rhs);
        }
    }

    fn chain(&mut self, chain: &mut Expr) {
        let is_changing = |step: &ChainStep| matches!(step.part, Expr::MethodCall(call, _) if may_change(&call.name));
        if steps_of(chain).1.iter().any(is_changing)
            && let Expr::Dot(pair, ..) | Expr::Index(pair, ..) = chain
            && matches!(
                pair.lhs,
                Expr::Stmt(_) | Expr::Array(..) | Expr::Map(..) | Expr::Coalesce(..) | Expr::FnCall(..)
            )
        {
            self.copy(&mut pair.lhs);
        }
    }

    fn call(&mut self, call: &mut FnCallExpr, is_method: bool) {
        if STORING.contains(&call.name.as_str()) {
            call.args.iter_mut().skip((!is_method).into()).for_each(|argument| self.copy(argument));
        }
        if call.name == "curry" {
            for argument in call.args.iter_mut().skip((!is_method).into()) {
                // This is how a closure captures a variable, and a wrapper would pass a copy.
                if is_method || !matches!(argument, Expr::Variable(..)) {
                    self.wrap(CURRY, argument);
                }
            }
        }
    }
}
