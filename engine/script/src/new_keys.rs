//! A new key in a constant map, as in `SEEN["a"] = 1`.
//!
//! Rhai refuses it. In a bot, a variant or an embedded script it is only a warning, so there it goes into a copy: in
//! a function that is dropped at once, and at the top level no function sees it.

use std::collections::BTreeSet;

use rhai::{AST, ASTNode, Dynamic, Expr, FlowControl, FnCallExpr, Position, Stmt, StmtBlock};

use super::tree::{Rewrite, assigned_root, bodies, constant_name, rewritten, variable_name, walk};

/// The constants whose parts are assigned to in these statements.
pub fn assigned_constants<'a>(ast: &AST, bodies: impl Iterator<Item = &'a [Stmt]>) -> BTreeSet<String> {
    let (constants, mut found): (BTreeSet<&str>, _) =
        (ast.statements().iter().filter_map(constant_name).collect(), BTreeSet::new());
    for statements in bodies {
        walk(statements, &mut |node| {
            found.extend(
                assigned_root(node).and_then(variable_name).filter(|it| constants.contains(it)).map(str::to_owned),
            );
        });
    }
    found
}

/// The script in which a function's assignment to a part that a constant lacks does nothing.
pub fn install(ast: AST) -> AST {
    let constants = assigned_constants(&ast, bodies(&ast).skip(1));
    if constants.is_empty() {
        return ast;
    }
    let changed = rewritten(&ast, &mut NewKeys(constants));
    AST::new(ast.statements().to_vec(), changed.shared_lib().clone())
}

/// A copy of a constant whose maps take new keys, and in which nothing else can change.
pub fn open_to_new_keys(value: &Dynamic) -> Dynamic {
    match (value.as_map_ref(), value.as_array_ref()) {
        (Ok(map), _) => {
            Dynamic::from_map(map.iter().map(|(key, item)| (key.clone(), open_to_new_keys(item))).collect())
        }
        (_, Ok(items)) if items.iter().any(Dynamic::is_map) => {
            Dynamic::from_array(items.iter().map(open_to_new_keys).collect())
        }
        _ => value.clone().into_read_only(),
    }
}

struct NewKeys(BTreeSet<String>);

fn block(statements: impl IntoIterator<Item = Stmt>) -> StmtBlock {
    StmtBlock::new(statements, Position::NONE, Position::NONE)
}

impl Rewrite for NewKeys {
    /// `a.b = c` becomes `if { try { a.b; true } catch {} } ?? false { a.b = c } else { c; () }`.
    fn assignment(&mut self, statement: &mut Stmt) {
        let is_constant = matches!(assigned_root(ASTNode::Stmt(statement)), Some(Expr::Variable(variable, None, _))
            if variable.0.is_none() && self.0.contains(variable.1.as_str()));
        let (true, Stmt::Assignment(assignment)) = (is_constant, &*statement) else { return };
        if assignment.0.is_op_assignment() {
            return;
        }
        let at = statement.position();
        let [place, value, yes, nothing] =
            [assignment.1.lhs.clone(), assignment.1.rhs.clone(), Expr::BoolConstant(true, at), Expr::Unit(at)]
                .map(|value| Stmt::Expr(value.into()));
        let read = FlowControl { expr: Expr::Unit(at), body: block([place, yes]), branch: block([]) };
        let exists = [Expr::Stmt(block([Stmt::TryCatch(read.into(), at)]).into()), Expr::BoolConstant(false, at)];
        let expr = Expr::Coalesce(Box::new(exists.into_iter().collect()), at);
        let flow = FlowControl { expr, body: block([std::mem::take(statement)]), branch: block([value, nothing]) };
        *statement = Stmt::If(flow.into(), at);
    }

    fn call(&mut self, _call: &mut FnCallExpr, _is_method: bool) {}
}
