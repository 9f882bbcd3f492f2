//! Searches a script's syntax tree for what Rhai's errors leave out.

use std::collections::BTreeSet;

use rhai::{AST, ASTNode, Expr, Position, Stmt};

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
    names
}

/// Where a closure captures the variable on which the method named in `culprit` is called.
pub fn self_capture(ast: &AST, culprit: &str) -> Option<Position> {
    let mut found = None;
    ast.walk(&mut |path| {
        if let Some(ASTNode::Expr(Expr::Dot(chain, ..))) = path.last() {
            found = capture_in_call(&chain.lhs, &chain.rhs, culprit);
        }
        found.is_none()
    });
    found
}

fn capture_in_call(receiver: &Expr, rest: &Expr, culprit: &str) -> Option<Position> {
    let first = if let Expr::Dot(chain, ..) | Expr::Index(chain, ..) = rest { &chain.lhs } else { rest };
    let (Expr::Variable(variable, ..), Expr::MethodCall(call, _)) = (receiver, first) else { return None };
    let captured = call.args.iter().filter_map(|argument| match argument {
        Expr::Stmt(closure) => match closure.statements().first()? {
            Stmt::Share(captured) => Some(captured.iter()),
            _ => None,
        },
        _ => None,
    });
    let (name, _) = captured.flatten().find(|(name, _)| name.name == variable.1)?;
    culprit.contains(&format!("'{}'", call.name)).then_some(name.pos)
}
