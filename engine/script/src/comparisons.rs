//! Makes `<`, `<=`, `>` and `>=` an error between different types, where Rhai says `false`.
//!
//! Rhai answers before it looks for a registered function, unless every operator is slowed down. So these four are
//! marked as an operator that it has no answer for.

use std::cmp::Ordering;
use std::rc::Rc;

use rhai::{AST, Dynamic, Engine, FnCallExpr, Token};

use super::tree::{Rewrite, rewritten};
use super::values::describe;
use super::{Native, Sandbox};

/// An operator, and the orders for which it holds.
type Comparison = (&'static str, fn(Ordering) -> bool);

const COMPARISONS: [Comparison; 4] =
    [("<", Ordering::is_lt), ("<=", Ordering::is_le), (">", Ordering::is_gt), (">=", Ordering::is_ge)];

pub fn install(ast: &AST, engine: &mut Engine, sandbox: &Rc<Sandbox>) -> AST {
    register(engine, sandbox);
    rewritten(ast, &mut Unmark)
}

pub fn register(engine: &mut Engine, sandbox: &Rc<Sandbox>) {
    for (name, holds) in COMPARISONS {
        macro_rules! compare {
            (|$a:ident: $first:ty, $b:ident: $second:ty| $order:expr) => {
                let budget = Rc::clone(sandbox);
                engine.register_fn(name, move |$a: $first, $b: $second| -> Native<bool> {
                    // Rhai counts this call, and would count nothing for its own operator.
                    budget.refund(1);
                    Ok($order.is_some_and(holds))
                });
            };
        }
        compare!(|a: i64, b: i64| Some(a.cmp(&b)));
        compare!(|a: f64, b: f64| order_of_floats(a, b));
        compare!(|a: i64, b: f64| order_of_floats(a as f64, b));
        compare!(|a: f64, b: i64| order_of_floats(a, b as f64));
        compare!(|a: Dynamic, b: Dynamic| order_of_others(name, &a, &b)?);
    }
}

/// As in Rhai, floats that differ only by rounding are equal.
pub fn order_of_floats(a: f64, b: f64) -> Option<Ordering> {
    let scale = if [a, b].iter().all(|it| it.is_finite() && *it != 0.0) { a.abs().max(b.abs()) } else { 1.0 };
    if ((a - b) / scale).abs() <= f64::EPSILON { Some(Ordering::Equal) } else { a.partial_cmp(&b) }
}

fn order_of_others(operator: &str, a: &Dynamic, b: &Dynamic) -> Result<Option<Ordering>, String> {
    let text = |value: &Dynamic| (value.is_string() || value.is_char()).then(|| value.to_string());
    match (text(a).zip(text(b)), a.as_bool(), b.as_bool()) {
        (Some((a, b)), ..) => Ok(Some(a.cmp(&b))),
        (_, Ok(a), Ok(b)) => Ok(Some(a.cmp(&b))),
        _ => Err(format!("`{operator}` cannot compare {} with {}", describe(a), describe(b))),
    }
}

struct Unmark;

impl Rewrite for Unmark {
    fn call(&mut self, call: &mut FnCallExpr, _is_method: bool) {
        if COMPARISONS.iter().any(|(name, _)| call.name == *name) {
            call.op_token = Some(Token::Colon);
        }
    }
}
