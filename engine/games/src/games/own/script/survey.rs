//! What can be told from a script's text before any step runs.

use std::collections::BTreeSet;

use rhai::{ASTNode, Dynamic, Expr, FnPtr, Position, Stmt};

use dicecup_rules::text::nearest;
use dicecup_script::{Fault, RuleWords, SCREEN, Script, strings_at};

use super::actions::FUNCTIONS;
use crate::games::own::blueprint::{Blueprint, SETUP, TURN};

const BOARD: &str = dicecup_script::BOARD.0;

/// The names that a script calls, and the strings that it holds.
#[derive(Default)]
pub struct Survey {
    pub calls: BTreeSet<String>,
    /// The same with the names of methods.
    pub methods: BTreeSet<String>,
    pub strings: BTreeSet<String>,
    /// The strings that stand whole as the name in a call of `note`.
    pub notes: BTreeSet<String>,
}

impl Survey {
    pub fn of(script: &Script) -> Self {
        let mut survey = Self::default();
        script.walk(&mut |node| match node {
            ASTNode::Expr(Expr::FnCall(call, _)) | ASTNode::Stmt(Stmt::FnCall(call, _)) => {
                survey.calls.insert(call.name.to_string());
                survey.methods.insert(call.name.to_string());
            }
            ASTNode::Expr(Expr::MethodCall(call, _)) => {
                survey.methods.insert(call.name.to_string());
                if let ("note", Some(Expr::StringConstant(name, _))) = (call.name.as_str(), call.args.first()) {
                    survey.notes.insert(name.to_string());
                }
            }
            ASTNode::Expr(value) => survey.strings.extend(strings_at(value)),
            _ => {}
        });
        survey
    }
}

/// Whether anything but a picture may read the round.
pub fn reads_round(script: &Script) -> bool {
    let mut reads = false;
    script.walk_without(&[SCREEN, dicecup_script::BOARD], &mut |node| match node {
        ASTNode::Expr(Expr::Property(property, _)) => reads |= property.2 == "round",
        ASTNode::Expr(Expr::StringConstant(text, _)) => reads |= text == "round",
        _ => {}
    });
    reads
}

/// The named functions with their numbers of parameters, in an order that is the same on every thread.
pub fn functions(script: &Script) -> Vec<(String, usize)> {
    let named = script.ast.iter_functions().filter(|function| !function.name.contains('$'));
    named
        .map(|function| (function.name.to_owned(), function.params.len()))
        .collect::<BTreeSet<_>>()
        .into_iter()
        .collect()
}

/// Where a function begins.
pub fn position_of(script: &Script, name: &str, parameters: usize) -> Position {
    let function = script.functions_named(name).find(|function| function.params.len() == parameters);
    function.map_or(Position::NONE, |function| function.body.start_position())
}

/// Refuses functions that the engine could not call, or that hide its own.
pub fn check_functions(script: &Script) -> Result<(), Fault> {
    let functions = functions(script);
    for (name, count) in &functions {
        let fault = |message: String| Err(script.fault(position_of(script, name, *count), message));
        if FUNCTIONS.iter().any(|(known, counts)| known == name && counts.contains(count)) {
            return fault(format!("`{name}` is reserved for what a step returns; give this function another name"));
        }
        if [TURN, SETUP, BOARD].contains(&name.as_str()) && !functions.contains(&(name.clone(), 1)) {
            return fault(format!("`{name}` must have one parameter: `fn {name}(game)`"));
        }
    }
    if functions.iter().all(|(name, _)| name != TURN) {
        let near = nearest(TURN, functions.iter().map(|(name, _)| name.as_str()));
        let position = near.map_or(Position::NONE, |name| position_of(script, name, 1));
        let help =
            "each turn begins with `fn turn(game) { … }`, which returns what happens next, such as `roll(2, rolled)`";
        return Err(script.fault(position, "the game has no step `turn`").help(Some(help)));
    }
    Ok(())
}

/// Refuses code that does not do what it seems to. `settable` are the properties of `rules`.
pub fn check_slips(script: &Script, blueprint: &Blueprint, settable: &[&str]) -> Result<(), Fault> {
    script.find_slips(&RuleWords {
        actions: &FUNCTIONS.iter().map(|(name, _)| *name).chain(["ask_each"]).collect::<Vec<_>>(),
        action_methods: &["seen_by"],
        entries: &[TURN, SETUP, BOARD, SCREEN.0],
        fields: &blueprint.layout.fields().map(|(name, _)| name).collect::<Vec<_>>(),
        shared_properties: settable,
    })
}

/// Refuses a constant through which a step could remember something.
pub fn check_constants(script: &Script) -> Result<(), Fault> {
    fn captures(value: &Dynamic) -> bool {
        value.is_shared()
            || value.read_lock::<FnPtr>().is_some_and(|pointer| pointer.curry().iter().any(captures))
            || value.as_array_ref().is_ok_and(|items| items.iter().any(captures))
            || value.as_map_ref().is_ok_and(|map| map.values().any(captures))
    }
    let Some((name, position)) = script.find_constant(captures) else { return Ok(()) };
    let help =
        "a step must remember nothing outside the game's fields; write it as a `fn`, which sees the other constants";
    Err(script
        .fault(position, format!("the constant `{name}` holds a closure that captures a variable"))
        .help(Some(help)))
}

/// Refuses steps in a script that builds on another game, since only that game's steps run.
pub fn check_no_steps(script: &Script, base: &Script) -> Result<(), Fault> {
    let theirs = functions(base);
    let is_step =
        |function: &(String, usize)| theirs.contains(function) || [SETUP, BOARD].contains(&function.0.as_str());
    let Some((name, count)) = functions(script).into_iter().find(is_step) else { return Ok(()) };
    let base = base.source.name();
    let fault = script.fault(
        position_of(script, &name, count),
        format!("`{name}` would never run, since this game's steps are those of {base}"),
    );
    Err(fault.help(Some(format!("to change a step, start from the whole script: `dicecup new game --from {base}`"))))
}
