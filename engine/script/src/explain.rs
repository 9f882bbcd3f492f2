//! Turns Rhai's errors into messages that say what to do.

use std::collections::BTreeSet;

use rhai::{AST, Dynamic, Engine, EvalAltResult, LexError, ParseError, ParseErrorType, Position};

use dicecup_rules::text::{did_you_mean, grouped, nearest, quoted};

use super::engine::{MAX_NAMES, MAX_NESTING};
use super::findings::Findings;
use super::inspect::{names_in, self_capture};
use super::sandbox::{MAX_CALL_DEPTH, Sandbox, too_large};
use super::values::describe;
use super::{Fault, Source};

/// Characters of a message that a script or Rhai wrote.
const MESSAGE_CHARS: usize = 400;

const SANDBOXED: [&str; 7] = ["eval", "import", "export", "sleep", "exit", "timestamp", "open_file"];
const SANDBOX_HELP: &str = "a script has no files, imports, clock, `eval`, `sleep` or `exit`";

/// How the functions of every game are called, and where they exist.
const USAGES: [(&str, &str); 15] = [
    ("text", "a game's script replaces a message with `rules.text(\"key\", \"template\")`"),
    ("data", "a bot has `const TABLE = data(\"table.json\");`; a game is one file"),
    ("rules", "a variant begins with `let rules = game(\"tiles\");`, and a bot reads `game.rules`"),
    ("points", "a move has `.points`"),
    ("value", "a bot judges a move by its `.points`, by `game.after(move)`, or with `game.playouts(move, 100)`"),
    ("after", "a bot calls it as `game.after(move)`"),
    ("outcomes", "a bot calls it as `game.after(move).outcomes()`"),
    ("playouts", "a bot calls it as `game.playouts(move, 100)`"),
    ("rand", "a bot has `rand(6)`, which gives 0 to 5; a variant has no randomness"),
    ("pick", "a bot has `pick(array)`; a variant has no randomness"),
    ("game", "a variant begins with `let rules = game(\"tiles\");`, and a bot has `fn choose(game)`"),
    ("max_by", "call it on an array, as `items.max_by(|item| number)`"),
    ("count", "call it on an array, as `dice.count(6)`"),
    ("of_a_kind", "call it on an array, as `dice.of_a_kind(3)`"),
    ("subsets_with_sum", "call it on an array, as `open.subsets_with_sum(7)`"),
];

const UNIT_HELP: &str = "`()` is what an `if` without `else` gives, and a block whose last statement is not a value";

/// The parts of a script that has failed.
#[derive(Clone, Copy)]
pub struct Failed<'a> {
    pub source: &'a Source,
    pub ast: &'a AST,
    pub engine: &'a Engine,
    pub sandbox: &'a Sandbox,
}

impl Failed<'_> {
    fn fault(self, position: Position, message: impl Into<String>) -> Fault {
        Fault::new(self.source, position, message)
    }
}

/// The hint for a value that is `()` where something else was needed.
pub fn unit_help(value: &Dynamic) -> Option<&'static str> {
    value.is_unit().then_some(UNIT_HELP)
}

/// A script that does not compile. `ast` is there if only its variables are in doubt.
pub fn syntax(source: &Source, ast: Option<&AST>, sandbox: &Sandbox, error: &ParseError) -> Fault {
    let fault = |message: String| Fault::new(source, error.position(), message);
    if let Some(before) = before_path_separator(source, error.position()) {
        return if before.trim_end().ends_with("global") {
            fault("there is no `global::` here".to_owned())
                .help(Some("drop `global::`: a function sees a top-level `const` by its name alone"))
        } else {
            fault("there are no modules here".to_owned()).help(Some("write the name alone, without `::`"))
        };
    }
    match (error.err_type(), ast) {
        (ParseErrorType::VariableUndefined(name), Some(ast)) => {
            unknown_variable(source, ast, sandbox, name, error.position())
        }
        (ParseErrorType::Reserved(word) | ParseErrorType::BadInput(LexError::ImproperSymbol(word, _)), _)
            if SANDBOXED.contains(&word.as_str()) =>
        {
            fault(format!("`{word}` is not available")).help(Some(SANDBOX_HELP))
        }
        (ParseErrorType::Reserved(word), _) if word.starts_with(char::is_alphabetic) => {
            fault(format!("{} is a reserved word in Rhai", quoted(word)))
                .help(Some("choose another name; variables are declared with `let` and functions with `fn`"))
        }
        (ParseErrorType::ExprTooDeep, _) => fault(format!("this is nested deeper than the limit of {MAX_NESTING}")),
        (ParseErrorType::TooManyFunctions, _) => fault(too_many("functions")),
        (ParseErrorType::LiteralTooLarge(..) | ParseErrorType::BadInput(LexError::StringTooLong(_)), _) => {
            fault(too_large())
        }
        (other, _) => fault(sentence(&other.to_string())).help(operator_help(source, error.position())),
    }
}

/// A script that has passed its budget, with the error that this caused if the script let it out.
#[cold]
pub fn spent(script: Failed, error: Option<&EvalAltResult>, fallback: Position) -> Fault {
    let position = error.map_or(fallback, |error| innermost(error, fallback).1);
    script.fault(position, script.sandbox.spent_message()).help(Some(script.sandbox.spent_help()))
}

/// A script that failed while it ran.
#[cold]
pub fn runtime(script: Failed, error: &EvalAltResult, fallback: Position) -> Fault {
    let (error, position) = innermost(error, fallback);
    let fault = |message: String| script.fault(position, message);
    let advise = |message: String, help: &str| fault(message).help(Some(help));
    match error {
        EvalAltResult::ErrorRuntime(value, _) => match value.as_immutable_string_ref() {
            Ok(text) if !text.is_empty() => fault(shortened(&text)),
            _ => fault(format!("the script threw {}", describe(value))),
        },
        EvalAltResult::ErrorFunctionNotFound(signature, _) => unknown_function(script, signature, position),
        EvalAltResult::ErrorVariableNotFound(name, _) => {
            unknown_variable(script.source, script.ast, script.sandbox, name, position)
        }
        EvalAltResult::ErrorPropertyNotFound(key, _) => {
            let keys = names_in(script.ast).keys;
            let others = keys.iter().map(String::as_str).chain(["win", "score"]).filter(|other| other != key);
            let help = format!("to test for a key, write `\"{}\" in map`; `??` does not help", shortened(key));
            advise(format!("this map has no key {}{}", quoted(key), did_you_mean(key, others)), &help)
        }
        EvalAltResult::ErrorDotExpr(text, _) => unknown_property(script, text, position),
        EvalAltResult::ErrorDataRace(culprit, _) => {
            let position = self_capture(script.ast, culprit).unwrap_or(position);
            let help = "copy it first: `let all = dice; dice.filter(|die| all.count(die) == 1)`";
            script.fault(position, "a closure uses the variable whose method is calling it").help(Some(help))
        }
        EvalAltResult::ErrorUnboundThis(_) => advise(
            "there is no `this` here".to_owned(),
            "only a bot's `choose` has `this`; to pass it on, call a helper as `this.helper(…)`",
        ),
        EvalAltResult::ErrorStackOverflow(_) => advise(
            format!("calls are nested deeper than the limit of {MAX_CALL_DEPTH}"),
            "look for a function that calls itself without end",
        ),
        EvalAltResult::ErrorDataTooLarge(..) => fault(too_large())
            .note("the items of nested arrays and maps count too")
            .help(Some("a larger table can be a top-level `const` that is written out, or a bot's `data` file")),
        EvalAltResult::ErrorTooManyVariables(_) => fault(too_many("variables")),
        EvalAltResult::ErrorMismatchDataType(wanted, found, _) if !wanted.is_empty() && !found.is_empty() => {
            fault(format!(
                "this must be `{}`, not `{}`",
                plain_types(wanted),
                plain_types(script.engine.map_type_name(found))
            ))
            .help((found == "()").then_some(UNIT_HELP))
        }
        other => {
            let text = other.to_string();
            fault(sentence(text.strip_suffix(&format!(" ({})", other.position())).unwrap_or(&text)))
        }
    }
}

/// The error at the bottom of a chain of calls, and the nearest position to it.
fn innermost(error: &EvalAltResult, fallback: Position) -> (&EvalAltResult, Position) {
    let position = error.position().or_else(fallback);
    match error {
        EvalAltResult::ErrorInFunctionCall(_, _, inner, _) => innermost(inner, position),
        _ => (error, position),
    }
}

fn unknown_variable(source: &Source, ast: &AST, sandbox: &Sandbox, name: &str, position: Position) -> Fault {
    let variables = names_in(ast).variables;
    let hint = did_you_mean(name, variables.iter().map(String::as_str).filter(|&other| other != name));
    let help = "a variable lasts to the end of its block; a `fn` sees only its parameters and top-level `const`s";
    Fault::new(source, position, format!("there is no variable {} here{hint}", quoted(name)))
        .help(variables.contains(name).then_some(help).or(usage_of(sandbox, name).as_deref()))
}

fn usage_of(sandbox: &Sandbox, name: &str) -> Option<String> {
    let all = sandbox.options.vocabularies.iter().flat_map(|family| family.usages).chain(&USAGES);
    let usages: Vec<&str> = all.filter(|(known, _)| *known == name).map(|(_, usage)| *usage).collect();
    (!usages.is_empty()).then(|| usages.join("; "))
}

/// The start of the line, if there is a `::` at `position`.
fn before_path_separator(source: &Source, position: Position) -> Option<&str> {
    let line = source.text().lines().nth(position.line()?.checked_sub(1)?)?;
    let (before, rest) = line.split_at(line.char_indices().nth(position.position()?.checked_sub(1)?)?.0);
    rest.starts_with("::").then_some(before)
}

/// The hint for Python's operators, which Rhai takes for names.
fn operator_help(source: &Source, position: Position) -> Option<&'static str> {
    let line = source.text().lines().nth(position.line()?.checked_sub(1)?)?;
    let has_word = line.split_whitespace().any(|word| matches!(word, "and" | "or" | "not"));
    has_word.then_some("for `and`, `or` and `not`, Rhai has `&&`, `||` and `!`")
}

/// `signature` is Rhai's, such as `cover (&str | ImmutableString | String)`.
fn unknown_function(script: Failed, signature: &str, position: Position) -> Fault {
    let (name, types) = signature.split_once(" (").unwrap_or((signature, ")"));
    let types = plain_types(types.strip_suffix(')').unwrap_or(types));
    let fault = |message: String| script.fault(position, message);
    let usage = usage_of(script.sandbox, name);
    let usage = usage.as_deref();
    let functions = function_names(script);
    if name.starts_with("anon$") {
        fault("a closure is called with the wrong number of arguments".to_owned())
    } else if SANDBOXED.contains(&name) {
        fault(format!("`{name}` is not available")).help(Some(SANDBOX_HELP))
    } else if functions.contains(name) || !name.starts_with(|c: char| c.is_alphabetic() || c == '_') {
        let own = script
            .ast
            .iter_fn_def()
            .find(|function| function.name == name)
            .map(|function| format!("it is defined as `fn {function}`"));
        let help = own.as_deref().or(types.contains("()").then_some(UNIT_HELP)).or(usage);
        fault(format!("{} cannot be used with ({types})", quoted(name))).help(help)
    } else if has_property(script, types.split(", ").next().unwrap_or_default(), name) {
        fault(format!("`{name}` is a property: write it without `()`")).help(usage)
    } else {
        let callable = functions.iter().map(String::as_str).filter(|known| !known.contains('$'));
        let hint = if usage.is_some() { " here".to_owned() } else { did_you_mean(name, callable) };
        fault(format!("there is no function {}{hint}", quoted(name))).help(usage)
    }
}

/// `text` is Rhai's, with the property and then the type in single quotes.
fn unknown_property(script: Failed, text: &str, position: Position) -> Fault {
    let [_, name, _, kind, ..] = text.split('\'').collect::<Vec<_>>()[..] else {
        return script.fault(position, sentence(text));
    };
    let functions = function_names(script);
    let method = nearest(name, functions.iter().map(String::as_str).filter(|known| !known.contains('$')));
    let hint = method.map_or_else(String::new, |method| format!("; did you mean `{method}()`?"));
    let message = format!("a value of type `{}` has no property {}{hint}", plain_types(kind), quoted(name));
    script.fault(position, message).help((kind == "()").then_some(UNIT_HELP))
}

fn has_property(script: Failed, kind: &str, name: &str) -> bool {
    let matches = |(owner, known): &(&str, String)| known == name && script.engine.map_type_name(owner) == kind;
    Findings::of(script.engine).is_some_and(|findings| findings.properties.borrow().iter().any(matches))
}

fn function_names(script: Failed) -> BTreeSet<String> {
    let native = script.engine.collect_fn_metadata(None, |function| Some(function.metadata.name.to_string()), true);
    native.into_iter().chain(script.ast.iter_functions().map(|function| function.name.to_owned())).collect()
}

fn too_many(things: &str) -> String {
    format!("the script has passed the limit of {} {things}", grouped(MAX_NAMES as u64))
}

/// Rhai's names for types, without the Rust in them.
fn plain_types(types: &str) -> String {
    let names = [("&str | ImmutableString | String", "string"), ("i64", "int"), ("f64", "float"), ("Fn", "function")];
    names.into_iter().fold(types.to_owned(), |types, (rust, plain)| types.replace(rust, plain))
}

/// One of Rhai's own messages, in the style of ours.
fn sentence(text: &str) -> String {
    let mut chars = text.chars();
    shortened(&chars.next().into_iter().flat_map(char::to_lowercase).chain(chars).collect::<String>())
}

fn shortened(text: &str) -> String {
    dicecup_rules::text::shortened(text, MESSAGE_CHARS).into_owned()
}
