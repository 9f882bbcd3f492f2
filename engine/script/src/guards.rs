//! Looks at the values that go to `switch` and `curry`, which are keywords and so cannot be replaced.
//!
//! `switch` hashes a chain of closures by recursion, and `curry` can nest values, either of them past any stack. Each
//! such value is wrapped as `{ let GUARD = value; GUARD }`, which shows it to the hook for variables.

use std::num::NonZeroU8;
use std::rc::Rc;

use rhai::{AST, ASTFlags, Dynamic, Engine, Expr, FnCallExpr, FnPtr, Ident, Position, Stmt, StmtBlock};

use dicecup_rules::limits::MAX_ITEMS;
use dicecup_rules::text::grouped;

use super::Native;
use super::sandbox::Sandbox;
use super::tree::{Rewrite, bodies, call_at, rewritten, walk};
use super::values::{any_part, holds};

/// No script can spell these names.
const SWITCH: &str = "$switch";
const CURRY: &str = "$curry";

/// What a wrapper costs before its value, and again after it.
const OPERATIONS: i64 = 2;

/// A value that no case of a `switch` equals, and that Rhai does not hash.
#[derive(Clone)]
struct Unmatched;

#[inline]
pub fn is_guard(name: &str) -> bool {
    name.starts_with('$')
}

/// The script with its guards. One that makes no function hold a value needs none.
pub fn install(ast: AST, engine: &mut Engine, sandbox: &Rc<Sandbox>) -> AST {
    let mut curries = false;
    for statements in bodies(&ast) {
        walk(statements, &mut |node| curries |= call_at(node).is_some_and(|call| call.name == "curry"));
    }
    if !curries {
        return ast;
    }
    let mut guards = Guards { count: 0 };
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
    } else if is_deeper(value, MAX_ITEMS) {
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
    count: usize,
}

impl Guards {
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
        self.wrap(SWITCH, value);
    }

    fn call(&mut self, call: &mut FnCallExpr, is_method: bool) {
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
