//! Closures that outlive a round of a `for` loop and use its variable. All of them would see its last value.

use rhai::{AST, ASTFlags, Expr, Position, Stmt};

use super::parts::{Link, Part, chain_of};
use crate::tree::{closure_made_by, variable_name};

/// Functions that keep what they are given.
const KEEP: [&str; 6] = ["append", "category", "insert", "mixin", "push", "set"];

/// The first such use of a loop's variable.
pub fn find_kept_closure(ast: &AST) -> Option<(&str, Position)> {
    let mut found = Vec::new();
    for body in Part::all_of(ast) {
        body.walk(&mut |part| {
            if let Part::Statement(Stmt::For(each, _)) = part {
                let names = [&each.0].into_iter().chain(&each.1).map(|variable| variable.name.as_str());
                found.extend(names.filter_map(|name| Some((name, kept_use(name, each.2.body.statements().into())?))));
            }
        });
    }
    found.into_iter().min_by_key(|(_, position)| *position)
}

fn kept_use(name: &str, body: Part) -> Option<Position> {
    let (mut kept, mut holders, mut is_harmless): (Vec<&Expr>, Vec<(&str, &Expr)>, _) = Default::default();
    body.walk(&mut |part| match part {
        // The name then means a copy, or the round may be the last.
        Part::Statement(Stmt::Var(definition, ..)) if definition.0.name == name => is_harmless = true,
        Part::Statement(Stmt::Return(_, flags, _)) if !flags.contains(ASTFlags::BREAK) => is_harmless = true,
        Part::Statement(Stmt::BreakLoop(_, flags, _)) if flags.contains(ASTFlags::BREAK) => is_harmless = true,
        Part::Statement(Stmt::Var(definition, ..)) => holders.push((&definition.0.name, &definition.1)),
        Part::Statement(Stmt::Assignment(assignment)) => kept.push(&assignment.1.rhs),
        Part::Call(call, _) if KEEP.contains(&call.name.as_str()) => kept.extend(&call.args),
        Part::Value(value) => {
            let keeping = chain_of(value)
                .1
                .into_iter()
                .filter(|link| matches!(link, Link::Method(call, _) if KEEP.contains(&call.name.as_str())));
            kept.extend(keeping.flat_map(Link::arguments));
        }
        _ => {}
    });
    let held =
        |value: &&Expr| holders.iter().find(|(holder, _)| variable_name(value) == Some(holder)).map(|(_, held)| *held);
    let mut values = kept.iter().map(|value| held(value).unwrap_or(value));
    values.find_map(|value| capture_in(value.into(), name)).filter(|_| !is_harmless)
}

/// Where a closure that is this value, or an item of it, captures a variable.
fn capture_in(value: Part, name: &str) -> Option<Position> {
    value.ends().into_iter().find_map(|end| match end {
        Part::Call(call, _) if closure_made_by(call).is_some() => {
            call.args.iter().find(|captured| variable_name(captured) == Some(name)).map(Expr::position)
        }
        Part::Value(Expr::Array(..) | Expr::Map(..)) => end.parts().into_iter().find_map(|item| capture_in(item, name)),
        _ => None,
    })
}
