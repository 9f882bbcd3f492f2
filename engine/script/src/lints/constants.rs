//! New keys in a constant map. Every other change to a constant is refused, but these go into a copy.

use std::collections::{BTreeMap, BTreeSet};

use rhai::{AST, ASTNode, Dynamic, Expr, Position, StmtBlock};

use dicecup_rules::text::quoted;

use crate::findings::Findings;
use crate::tree::{assigned_root, body, call_at, closure_made_by, is_closure, walk};
use crate::values::holds;

const IN_FUNCTION: &str = "a bot remembers in `this`, as `this.seen = #{}`, and a game in its fields; otherwise copy it with `let`, and change that";
const AT_TOP_LEVEL: &str =
    "functions see a constant as it was defined: fill a `let` first, and make the `const` from it";

pub fn find_changed_constants(ast: &AST, constants: &BTreeMap<String, Dynamic>, findings: &Findings) {
    let maps = constants.iter().filter(|(_, value)| holds(value, &Dynamic::is_map)).map(|(name, _)| name.as_str());
    let maps: BTreeSet<&str> = maps.collect();
    if maps.is_empty() {
        return;
    }
    let mut search = Search { ast, read: BTreeSet::new(), changed: BTreeMap::new() };
    for function in ast.iter_fn_def().filter(|function| !is_closure(function)) {
        search.function(body(function), &maps);
    }
    let Search { read, mut changed, .. } = search;
    walk(ast.statements(), &mut |node| {
        if let Some((name, position)) = assigned_root(node).and_then(variable).filter(|(name, _)| read.contains(*name))
        {
            changed.insert(position, (name.to_owned(), AT_TOP_LEVEL));
        }
    });
    for (position, (name, help)) in changed {
        findings.slip(position, &format!("{} is a constant, so this change is lost", quoted(&name)), help);
    }
}

struct Search<'a> {
    ast: &'a AST,
    /// The constants that functions use.
    read: BTreeSet<String>,
    changed: BTreeMap<Position, (String, &'static str)>,
}

impl Search<'_> {
    /// `visible` are the names that mean a constant in `block`, unless it declares them.
    fn function(&mut self, block: &StmtBlock, visible: &BTreeSet<&str>) {
        let constant = |value: &Expr| match value {
            Expr::Variable(variable, None, _) if variable.0.is_none() => visible.get(variable.1.as_str()).copied(),
            _ => None,
        };
        walk(block.statements(), &mut |node| {
            if let ASTNode::Expr(value) = node {
                self.read.extend(constant(value).map(str::to_owned));
            }
            if let Some(root) = assigned_root(node)
                && let Some(name) = constant(root)
            {
                self.changed.insert(root.position(), (name.to_owned(), IN_FUNCTION));
            }
            // A closure is a function that is curried with what it captures.
            if let Some(call) = call_at(node)
                && let Some(name) = closure_made_by(call)
                && let Some(closure) = self.ast.iter_fn_def().find(|function| function.name == name)
            {
                self.function(body(closure), &call.args.iter().filter_map(constant).collect());
            }
        });
    }
}

fn variable(value: &Expr) -> Option<(&str, Position)> {
    if let Expr::Variable(variable, _, position) = value { Some((&variable.1, *position)) } else { None }
}
