//! Changes to a property that may not reach it.

use std::collections::HashSet;

use rhai::{AST, Expr, FnCallExpr, Position, Stmt};

use dicecup_rules::text::quoted;

use super::effects::{Effects, ONLY_CHANGE, changes_receiver, last_call};
use super::parts::{Link, Part, chain_of};
use crate::findings::Findings;
use crate::tree::{body, variable_name};

/// Notes where a property is used only in order to change it: `game.moves.pop();`, but not
/// `let last = game.moves.pop();`. Whether the change is lost shows when it is made.
pub fn note_changes(ast: &AST, findings: &Findings) {
    let note = |chain: &Expr| findings.changes.borrow_mut().extend(last_links(chain));
    for body in Part::all_of(ast) {
        body.walk(&mut |part| match (part, last_call(part)) {
            (Part::Statement(Stmt::Assignment(assignment)), _) => note(&assignment.1.lhs),
            (Part::Value(chain), Some(method)) if ONLY_CHANGE.contains(&method.name.as_str()) => note(chain),
            _ => {}
        });
        body.each_dropped(&mut |statement| {
            for end in statement.ends() {
                if let (Part::Value(chain), Some(_)) = (end, last_call(end)) {
                    note(chain);
                }
            }
        });
    }
}

/// The positions of a chain's links since the last method but one.
fn last_links(mut chain: &Expr) -> Vec<Position> {
    let mut links = Vec::new();
    while let Expr::Dot(pair, _, position) | Expr::Index(pair, _, position) = chain {
        if matches!(pair.lhs, Expr::MethodCall(..)) {
            links.clear();
        }
        links.extend([pair.lhs.position(), *position]);
        chain = &pair.rhs;
    }
    links.push(chain.position());
    links
}

/// Called as a function, a method changes its first argument only if that is a plain variable.
pub fn find_changed_arguments(ast: &AST, findings: &Findings) {
    for body in Part::all_of(ast) {
        body.each_dropped(&mut |statement| {
            for end in statement.ends() {
                if let Part::Call(call, position) = end
                    && changed_argument(call, ast).is_some()
                {
                    report_argument(call, position, findings);
                }
            }
        });
    }
}

fn changed_argument<'a>(call: &'a FnCallExpr, ast: &AST) -> Option<&'a Expr> {
    let argument = call.args.first().filter(|argument| matches!(argument, Expr::Dot(..) | Expr::Index(..)))?;
    (changes_receiver(call) && !ast.iter_functions().any(|function| function.name == call.name)).then_some(argument)
}

fn report_argument(call: &FnCallExpr, position: Position, findings: &Findings) {
    let help = format!("call it as a method, as in `items.{}(…)`", call.name);
    findings.slip(position, &format!("`{}` gets a copy here, so this change is lost", call.name), &help);
}

/// Rhai writes a field back after a built-in method, but not after one of the script's, nor after a function.
pub fn find_lost_writes(effects: &Effects, findings: &Findings) {
    let keys = keys_of_local_maps(effects.ast);
    // The field whose value, or a part of it, these links lead to.
    let field_at = |root: &Expr, links: &[Link]| {
        let is_game = variable_name(root) == Some("game");
        match links.iter().rfind(|link| !matches!(link, Link::Index(_))) {
            Some(link @ Link::Property(name)) => effects.is_field(*link) && (is_game || !keys.contains(name)),
            Some(_) => false,
            None => is_game && !links.is_empty(),
        }
    };
    for body in Part::all_of(effects.ast) {
        body.walk(&mut |part| match part {
            // Of a word, `split` only gives the pieces.
            Part::Call(call, position)
                if call.name != "split"
                    && let Some((root, links)) = changed_argument(call, effects.ast).map(chain_of)
                    && field_at(root, &links) =>
            {
                report_argument(call, position, findings);
            }
            Part::Value(value) => {
                let (root, links) = chain_of(value);
                for (at, link) in links.iter().enumerate() {
                    if let Link::Method(call, position) = link
                        && effects.changes_this(call)
                        && field_at(root, &links[..at])
                    {
                        let message = format!("{} gets a copy of the field, so its change is lost", quoted(&call.name));
                        findings.slip(
                            *position,
                            &message,
                            "have it return the new value, and assign that to the field",
                        );
                    }
                }
            }
            _ => {}
        });
    }
}

/// A map that a function makes may have a key with the name of a field, and a change through that is kept.
fn keys_of_local_maps(ast: &AST) -> HashSet<&str> {
    let mut keys = HashSet::new();
    for function in ast.iter_fn_def() {
        Part::from(body(function).statements()).walk(&mut |part| {
            if let Part::Value(Expr::Map(map, _)) = part {
                keys.extend(map.1.keys().map(rhai::Identifier::as_str));
            }
        });
    }
    keys
}
