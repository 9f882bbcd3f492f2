//! Searches a script's syntax tree for what Rhai's errors leave out.

use std::collections::BTreeSet;

use rhai::{AST, ASTNode, Expr, Position, Stmt};

use super::guards::is_guard;

/// The names that a script uses anywhere.
#[derive(Default)]
pub struct Names {
    pub variables: BTreeSet<String>,
    pub keys: BTreeSet<String>,
}

pub fn names_in(ast: &AST) -> Names {
    let mut names = Names::default();
    // A closure's parameters include what it captures, so a mistyped name can be among them.
    names.variables.extend(ast.iter_functions().flat_map(|function| function.params).map(str::to_owned));
    ast.walk(&mut |path| {
        match path.last() {
            Some(ASTNode::Stmt(Stmt::Var(definition, ..))) => names.variables.extend([definition.0.name.to_string()]),
            Some(ASTNode::Stmt(Stmt::For(each, _))) => names.variables.extend([each.0.name.to_string()]),
            Some(ASTNode::Expr(Expr::Map(map, _))) => names.keys.extend(map.1.keys().map(ToString::to_string)),
            Some(ASTNode::Expr(Expr::Property(property, _))) => names.keys.extend([property.2.to_string()]),
            _ => {}
        }
        true
    });
    names.variables.retain(|name| !is_guard(name));
    names
}

/// Where the method named in `culprit` is given a closure that holds the variable it is called on:
/// the capture itself if it is among the arguments, else the first such call on any variable.
pub fn self_capture(ast: &AST, culprit: &str) -> Option<Position> {
    let (mut capture, mut first_call) = (None, None);
    ast.walk(&mut |path| {
        let Some(ASTNode::Expr(Expr::Dot(chain, ..))) = path.last() else { return true };
        let first = if let Expr::Dot(rest, ..) | Expr::Index(rest, ..) = &chain.rhs { &rest.lhs } else { &chain.rhs };
        if let (Expr::Variable(variable, ..), Expr::MethodCall(call, position)) = (&chain.lhs, first)
            && culprit.contains(&format!("'{}'", call.name))
        {
            first_call = first_call.or(Some(*position));
            capture = call.args.iter().find_map(|argument| capture_of(&variable.1, argument));
        }
        capture.is_none()
    });
    capture.or(first_call)
}

fn capture_of(variable: &str, argument: &Expr) -> Option<Position> {
    let Expr::Stmt(closure) = argument else { return None };
    let Stmt::Share(captured) = closure.statements().first()? else { return None };
    captured.iter().find(|(name, _)| name.name == variable).map(|(name, _)| name.pos)
}
