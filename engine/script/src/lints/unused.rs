//! Functions that nothing calls.

use std::collections::HashSet;

use rhai::{AST, ASTNode, Expr, FnCallExpr, ImmutableString, ScriptFuncDef};

use dicecup_rules::text::quoted;

use crate::findings::Findings;
use crate::pictures::SCREEN;
use crate::tree::{body, call_at, is_closure, walk};

/// `entries` are the functions of one parameter that the engine calls.
pub fn warn_of_unused_functions(ast: &AST, findings: &Findings, entries: &[&str], help: &str) {
    for function in unused_functions(ast, entries).into_iter().filter(|it| entry_meant_by(it, ast, entries).is_none()) {
        let message = format!("nothing calls {}", quoted(&format!("fn {function}")));
        findings.warn(function.body.start_position(), &message, help);
    }
}

/// Finds unused functions that are nearly named as an entry which the script lacks.
pub fn find_misnamed_functions(ast: &AST, findings: &Findings, entries: &[&str]) {
    for function in unused_functions(ast, entries) {
        if let Some(entry) = entry_meant_by(function, ast, entries) {
            let message = format!("{} never runs", quoted(&format!("fn {function}")));
            findings.slip(
                function.body.start_position(),
                &message,
                &format!("dicecup calls `fn {entry}(game)`, spelled so"),
            );
        }
    }
}

fn entry_meant_by<'a>(function: &ScriptFuncDef, ast: &AST, entries: &[&'a str]) -> Option<&'a str> {
    let name = function.name.to_lowercase().replace('_', "");
    let is_near = |entry: &&str| strsim::osa_distance(&name, entry) <= 1;
    // That entry is newer than scripts which may have such a name.
    entries
        .iter()
        .copied()
        .filter(|&entry| entry != SCREEN.0)
        .filter(is_near)
        .find(|entry| ast.iter_functions().all(|function| function.name != *entry))
}

fn unused_functions<'a>(ast: &'a AST, entries: &[&str]) -> Vec<&'a ScriptFuncDef> {
    let mut mentioned = HashSet::new();
    let mut computes_names = false;
    let functions = ast.iter_fn_def().map(|function| (Some(function), body(function).statements()));
    for (function, statements) in functions.chain([(None, ast.statements())]) {
        // A function with several forms may call one from another.
        let is_recursion = |call: &FnCallExpr| {
            function.is_some_and(|function| function.name == call.name && function.params.len() == call.args.len())
        };
        walk(statements, &mut |node| {
            computes_names |= call_at(node).is_some_and(is_computed_pointer);
            if !call_at(node).is_some_and(is_recursion) {
                mentioned.extend(name_at(node).cloned());
            }
        });
    }
    let is_entry = |function: &ScriptFuncDef| {
        let count = if function.name == SCREEN.0 { SCREEN.1 } else { 1 };
        entries.contains(&function.name.as_str()) && function.params.len() == count
    };
    let mut unused: Vec<&ScriptFuncDef> = (ast.iter_fn_def().map(|function| &**function))
        .filter(|function| !computes_names && !is_closure(function) && !function.name.starts_with('_'))
        .filter(|function| !mentioned.contains(&function.name) && !is_entry(function))
        .collect();
    unused.sort_by_key(|function| function.body.start_position());
    unused
}

fn is_computed_pointer(call: &FnCallExpr) -> bool {
    call.name == "Fn" && !matches!(call.args.first(), Some(Expr::StringConstant(..)))
}

/// A call, a bare name and `Fn("name")` can each stand for a function.
pub fn name_at(node: ASTNode<'_>) -> Option<&ImmutableString> {
    match (node, call_at(node)) {
        (ASTNode::Expr(Expr::Variable(variable, ..)), _) => Some(&variable.1),
        (_, Some(call))
            if let ("Fn", Some(Expr::StringConstant(name, _))) = (call.name.as_str(), call.args.first()) =>
        {
            Some(name)
        }
        (_, call) => call.map(|call| &call.name),
    }
}
