//! Values that nothing gets: an `end_turn()` that is not returned, or a statement that only works something out.

use std::collections::HashMap;

use rhai::{Expr, FnCallExpr, Position, ScriptFuncDef};

use dicecup_rules::text::quoted;

use super::effects::{Effects, changes_receiver, last_call, results_of};
use super::parts::{Link, Part, chain_of};
use crate::findings::Findings;

const RETURN_IT: &str = "put `return` before it: it happens only once it is returned";
const PASS_IT_ON: &str =
    "return it; if there may be none, write `let next = helper(game); if next != () { return next; }`";
const IN_A_LOOP: &str = "`return` in a closure ends only the closure; use a `for` loop";
const ASSIGN_IT: &str =
    "to change a field, write `game.field = …`; to end a function with this value, put `return` before it";

pub fn find_dropped_values(effects: &Effects, findings: &Findings) {
    // By function, how many of its calls are not dropped.
    let mut uses: HashMap<*const ScriptFuncDef, (&ScriptFuncDef, isize)> = HashMap::new();
    let mut count = |call: &FnCallExpr, change: isize| {
        if let Some(function) = effects.called_by(call) {
            uses.entry(function).or_insert((function, 0)).1 += change;
        }
    };
    for body in Part::all_of(effects.ast) {
        body.each_dropped(&mut |statement| {
            statement.ends().into_iter().filter_map(last_call).for_each(|call| count(call, -1));
            judge(&statement.ends(), effects, findings);
        });
        body.walk(&mut |part| {
            for (call, position) in calls_of(part) {
                count(call, 1);
                let given = call.args.last().filter(|_| call.name == "for_each").and_then(|it| effects.named_by(it));
                if given.is_some_and(|function| effects.returns_action(function)) {
                    findings.slip(
                        position,
                        "`for_each` drops what its function returns, so that never happens",
                        IN_A_LOOP,
                    );
                }
            }
        });
    }
    // The last line of a helper is its value, but `game.field == 0;` is no value where nobody wants one.
    let unwanted = uses.into_values().filter(|(_, uses)| *uses == 0).flat_map(|(function, _)| results_of(function));
    let mut tests: Vec<Part> = unwanted.filter(|result| is_test_of_field(*result, effects)).collect();
    tests.sort_by_key(|test| test.position());
    for test in tests {
        judge(&[test], effects, findings);
    }
}

/// The part of that which a bot gets: a move that is not returned, and `==` where `=` was meant.
pub fn find_dropped_moves(effects: &Effects, findings: &Findings) {
    let compares = |end: &Part| matches!(end, Part::Call(call, _) if call.name == "==");
    for body in Part::all_of(effects.ast) {
        body.each_dropped(&mut |statement| {
            for end in statement.ends().into_iter().filter(|end| effects.gives_action(*end) || compares(end)) {
                judge(&[end], effects, findings);
            }
        });
    }
}

/// Reports what a variable has been given in vain.
pub fn report_unread_action(name: &str, position: Position, findings: &Findings) {
    findings.slip(position, &format!("{} is never returned, so what it holds never happens", quoted(name)), PASS_IT_ON);
}

fn calls_of(part: Part<'_>) -> Vec<(&FnCallExpr, Position)> {
    let method = |link| if let Link::Method(call, position) = link { Some((call, position)) } else { None };
    match part {
        Part::Call(call, position) => vec![(call, position)],
        Part::Value(value) => chain_of(value).1.into_iter().filter_map(method).collect(),
        _ => Vec::new(),
    }
}

fn is_test_of_field(part: Part, effects: &Effects) -> bool {
    matches!(part, Part::Call(call, _)
        if call.name == "==" && chain_of(&call.args[0]).1.into_iter().any(|link| effects.is_field(link)))
}

/// `ends` are those of one statement's branches.
fn judge<'a>(ends: &[Part<'a>], effects: &Effects<'a>, findings: &Findings) {
    let is_idle = |end: Part<'a>| {
        matches!(end, Part::Call(call, _) if call.op_token.is_some())
            || (effects.gives_value(end) && effects.is_inert(end, false))
    };
    // Beside a branch that does something, `else { 0 }` only says that this one does not.
    let has_fillers = !ends.iter().all(|&end| is_idle(end) || matches!(end, Part::Value(Expr::Unit(_))));
    for &end in ends {
        let call = last_call(end);
        let name = call.map(|call| quoted(&call.name)).unwrap_or_default();
        let (message, help) = match call {
            _ if effects.gives_action(end) => match call.map(|call| effects.called_by(call)) {
                Some(None) if name == "`map`" => {
                    ("what this `map` gives is dropped, so it never happens".to_owned(), IN_A_LOOP)
                }
                Some(None) => (format!("this {name} is not returned, so it never happens"), RETURN_IT),
                Some(Some(_)) => (format!("{name} can return what happens next, and that is dropped here"), PASS_IT_ON),
                None => ("this is not returned, so it never happens".to_owned(), RETURN_IT),
            },
            _ if !is_idle(end) || (has_fillers && matches!(end, Part::Value(value) if value.is_constant())) => continue,
            Some(call) if call.name == "==" => {
                ("this only compares, so it does nothing".to_owned(), "to assign, write `=`")
            }
            Some(call) if changes_receiver(call) => {
                (format!("{name} changes a copy here, so it does nothing"), "keep the copy with `let`, and change that")
            }
            Some(_) => (format!("{name} changes nothing, and what it gives is not used"), ASSIGN_IT),
            None => ("this value is not used, so it does nothing".to_owned(), ASSIGN_IT),
        };
        findings.slip(end.position(), &message, help);
    }
}
