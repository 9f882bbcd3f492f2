//! What a piece of a script may do, as far as its text shows. In doubt, it does something.

use std::cell::RefCell;
use std::collections::HashMap;

use rhai::{AST, ASTFlags, Expr, FnCallExpr, ScriptFuncDef, Stmt};

use super::RuleWords;
use super::parts::{Link, Part, chain_of};
use crate::tree::{body, closure_made_by, closure_named_by, is_closure, variable_name};

/// Methods that change an array, a map or a string, and give nothing.
pub const ONLY_CHANGE: [&str; 23] = [
    "append",
    "chop",
    "clear",
    "crop",
    "dedup",
    "fill_with",
    "insert",
    "make_lower",
    "make_upper",
    "mixin",
    "pad",
    "push",
    "replace",
    "reverse",
    "set",
    "set_bit",
    "set_bits",
    "sort",
    "sort_by",
    "sort_desc",
    "splice",
    "trim",
    "truncate",
];

/// Methods that also give what they have removed.
pub const REMOVE: [&str; 6] = ["drain", "pop", "remove", "retain", "shift", "split"];

/// Functions that only give a value.
const ONLY_GIVE: [&str; 36] = [
    "abs",
    "contains",
    "count",
    "ends_with",
    "extract",
    "floor",
    "get",
    "is_empty",
    "is_even",
    "is_odd",
    "join",
    "keys",
    "len",
    "longest_run",
    "max",
    "min",
    "of_a_kind",
    "order_desc",
    "pattern",
    "round",
    "sign",
    "sorted",
    "starts_with",
    "sub_string",
    "subsets",
    "subsets_with_sum",
    "sum",
    "to_array",
    "to_float",
    "to_int",
    "to_lower",
    "to_string",
    "to_upper",
    "type_of",
    "values",
    "without",
];

/// The same, but for what the function that they get may do.
const CALL_BACK: [&str; 12] = [
    "all",
    "filter",
    "find",
    "find_map",
    "index_of",
    "map",
    "max_by",
    "order",
    "order_by",
    "reduce",
    "reduce_rev",
    "some",
];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Question {
    GivesAction,
    GivesValue,
    IsInert,
    ChangesThis,
}

/// A function's name and its number of parameters.
type Signature<'a> = (&'a str, usize);

pub struct Effects<'a> {
    pub ast: &'a AST,
    pub words: &'a RuleWords<'a>,
    functions: HashMap<&'a str, Vec<&'a ScriptFuncDef>>,
    /// By the name of a variable, the function that it surely holds.
    held: HashMap<&'a str, Option<&'a ScriptFuncDef>>,
    answers: RefCell<HashMap<(Question, Signature<'a>), bool>>,
}

fn body_of(function: &ScriptFuncDef) -> Part<'_> {
    body(function).statements().into()
}

/// What a function may return.
pub fn results_of(function: &ScriptFuncDef) -> Vec<Part<'_>> {
    let mut results = body_of(function).ends();
    body_of(function).walk(&mut |part| match part {
        Part::Statement(Stmt::Return(Some(value), flags, _)) if !flags.contains(ASTFlags::BREAK) => {
            results.extend(Part::from(&**value).ends());
        }
        _ => {}
    });
    results
}

/// The call with which a part ends.
pub fn last_call(part: Part<'_>) -> Option<&FnCallExpr> {
    match part {
        Part::Call(call, _) => Some(call),
        Part::Value(value) if let Some(Link::Method(call, _)) = chain_of(value).1.pop() => Some(call),
        _ => None,
    }
}

impl<'a> Effects<'a> {
    pub fn new(ast: &'a AST, words: &'a RuleWords<'a>) -> Self {
        let mut functions: HashMap<&str, Vec<&ScriptFuncDef>> = HashMap::new();
        for function in ast.iter_fn_def() {
            functions.entry(&function.name).or_default().push(function);
        }
        let (effects, mut held) =
            (Self { ast, words, functions, held: HashMap::new(), answers: RefCell::default() }, HashMap::new());
        for body in Part::all_of(ast) {
            body.walk(&mut |part| match part {
                Part::Statement(Stmt::Var(definition, ..)) => {
                    let function = effects.named_by(&definition.1);
                    held.entry(definition.0.name.as_str()).and_modify(|known| *known = None).or_insert(function);
                }
                Part::Statement(Stmt::Assignment(assignment)) => {
                    held.extend(variable_name(&assignment.1.lhs).zip(Some(None)));
                }
                _ => {}
            });
        }
        Self { held, ..effects }
    }

    /// The script's own function that a call runs.
    pub fn called_by(&self, call: &FnCallExpr) -> Option<&'a ScriptFuncDef> {
        self.functions
            .get(call.name.as_str())?
            .iter()
            .find(|function| function.params.len() == call.args.len())
            .copied()
    }

    /// The function that an argument is: a closure, a bare name or `Fn("name")`, or a variable that is given only one.
    pub fn named_by(&self, argument: &Expr) -> Option<&'a ScriptFuncDef> {
        let name = match Part::from(argument).ends()[..] {
            [Part::Call(call, _)]
                if let ("Fn", [Expr::StringConstant(name, _)]) = (call.name.as_str(), &call.args[..]) =>
            {
                Some(name.to_string())
            }
            [Part::Call(call, _)] => closure_made_by(call),
            [Part::Value(value)] => closure_named_by(value).or_else(|| variable_name(value).map(str::to_owned)),
            _ => None,
        };
        let name = name?;
        self.held.get(name.as_str()).copied().unwrap_or_else(|| self.functions.get(name.as_str())?.first().copied())
    }

    /// Works an answer out once. A function that calls itself is told `false` meanwhile.
    fn answer(&self, question: Question, function: &'a ScriptFuncDef, work_out: impl FnOnce() -> bool) -> bool {
        let key = (question, (function.name.as_str(), function.params.len()));
        if let Some(known) = self.answers.borrow().get(&key) {
            return *known;
        }
        self.answers.borrow_mut().insert(key, false);
        let answer = work_out();
        self.answers.borrow_mut().insert(key, answer);
        answer
    }

    /// Whether it may give what a step is to return.
    pub fn gives_action(&self, part: Part<'a>) -> bool {
        part.ends().into_iter().any(|end| match (end, last_call(end)) {
            (Part::Value(Expr::Coalesce(..)), _) => end.parts().into_iter().any(|part| self.gives_action(part)),
            (_, Some(call)) => match self.called_by(call) {
                Some(function) => self.returns_action(function),
                None if let Some(function) = self.run_by(end, call) => self.returns_action(function),
                None if matches!(end, Part::Call(..)) => self.words.actions.contains(&call.name.as_str()),
                None => self.words.action_methods.contains(&call.name.as_str()),
            },
            _ => false,
        })
    }

    /// The function whose results a `call` or a `map` at the end of a part gives.
    fn run_by(&self, end: Part<'a>, call: &FnCallExpr) -> Option<&'a ScriptFuncDef> {
        match (call.name.as_str(), end) {
            ("map", _) => self.named_by(call.args.last()?),
            ("call", Part::Value(value))
                if let (root, links) = chain_of(value)
                    && links.len() == 1 =>
            {
                self.named_by(root)
            }
            ("call", _) => self.named_by(call.args.first()?),
            _ => None,
        }
    }

    pub fn returns_action(&self, function: &'a ScriptFuncDef) -> bool {
        self.answer(Question::GivesAction, function, || {
            let mut holders = Vec::new();
            body_of(function).walk(&mut |part| match part {
                Part::Statement(Stmt::Var(definition, ..)) if self.gives_action((&definition.1).into()) => {
                    holders.push(Some(definition.0.name.as_str()));
                }
                Part::Statement(Stmt::Assignment(assignment)) if self.gives_action((&assignment.1.rhs).into()) => {
                    holders.extend(variable_name(&assignment.1.lhs).map(Some));
                }
                _ => {}
            });
            let is_held =
                |result: Part| matches!(result, Part::Value(value) if holders.contains(&variable_name(value)));
            results_of(function).into_iter().any(|result| is_held(result) || self.gives_action(result))
        })
    }

    /// Whether the end of a branch may give more than `()`.
    pub fn gives_value(&self, end: Part<'a>) -> bool {
        match last_call(end).and_then(|call| self.called_by(call)) {
            Some(function) => self.answer(Question::GivesValue, function, || {
                results_of(function).into_iter().any(|result| self.gives_value(result))
            }),
            None => !matches!(end, Part::Statement(_) | Part::Value(Expr::Unit(_))),
        }
    }

    /// Whether it surely does nothing but give a value. With `owns_variables`, what it does to variables stays within it.
    pub fn is_inert(&self, part: Part<'a>, owns_variables: bool) -> bool {
        let is_inert_itself = match part {
            Part::Call(call, _) => self.only_gives(call, call.args.get(1)),
            Part::Statement(Stmt::Assignment(assignment)) => {
                owns_variables && variable_name(&assignment.1.lhs).is_some()
            }
            Part::Statement(Stmt::Return(_, flags, _)) if flags.contains(ASTFlags::BREAK) => false,
            Part::Statement(Stmt::Return(..) | Stmt::BreakLoop(..)) => owns_variables,
            Part::Value(value) => {
                let (root, links) = chain_of(value);
                let is_copy = |at: usize| match (at.checked_sub(1), root) {
                    (Some(before), _) => links[before].is_method(),
                    (None, Expr::Variable(..)) => owns_variables,
                    (None, root) => !matches!(root, Expr::ThisPtr(_)),
                };
                links.iter().enumerate().all(|(at, link)| match link {
                    Link::Method(call, _) if self.called_by(call).is_none() && changes_receiver(call) => {
                        is_copy(at) && call.args.iter().all(|argument| self.named_by(argument).is_none())
                    }
                    Link::Method(call, _) => self.only_gives(call, call.args.first()),
                    _ => true,
                })
            }
            _ => true,
        };
        is_inert_itself && part.parts().into_iter().all(|part| self.is_inert(part, owns_variables))
    }

    fn only_gives(&self, call: &FnCallExpr, callback: Option<&Expr>) -> bool {
        let is_inert = |function: &'a ScriptFuncDef| {
            self.answer(Question::IsInert, function, || self.is_inert(body_of(function), !is_closure(function)))
        };
        match (self.called_by(call), call.name.as_str()) {
            (Some(function), _) => is_inert(function),
            (_, name) if CALL_BACK.contains(&name) => callback.and_then(|it| self.named_by(it)).is_some_and(is_inert),
            (_, name) => call.op_token.is_some() || ONLY_GIVE.contains(&name) || closure_made_by(call).is_some(),
        }
    }

    /// Whether a method runs a function of the script that changes `this` itself, and not a field of it.
    pub fn changes_this(&self, method: &FnCallExpr) -> bool {
        self.called_by(method).is_some_and(|function| self.is_changer(function))
            || (method.name == "call" && self.is_given_changer(method))
    }

    fn is_given_changer(&self, method: &FnCallExpr) -> bool {
        method.args.first().and_then(|argument| self.named_by(argument)).is_some_and(|given| self.is_changer(given))
    }

    fn is_changer(&self, function: &'a ScriptFuncDef) -> bool {
        self.answer(Question::ChangesThis, function, || {
            let mut changes = false;
            body_of(function).walk(&mut |part| {
                changes |= self.change_at(part).is_some_and(|(root, path)| {
                    matches!(root, Expr::ThisPtr(_)) && !path.iter().any(|link| self.is_field(*link))
                });
            });
            changes
        })
    }

    /// The value that an assignment or a chain changes, and the way to the place within it.
    pub fn change_at(&self, part: Part<'a>) -> Option<(&'a Expr, Vec<Link<'a>>)> {
        let (root, mut links) = match part {
            Part::Statement(Stmt::Assignment(assignment)) => return Some(chain_of(&assignment.1.lhs)),
            Part::Call(call, _) if let Some(this @ Expr::ThisPtr(_)) = call.args.first() => {
                return (self.called_by(call).is_none() && changes_receiver(call)).then_some((this, Vec::new()));
            }
            Part::Value(value) => chain_of(value),
            _ => return None,
        };
        let at = links.iter().position(|link| link.is_method())?;
        let Link::Method(call, _) = links.split_off(at)[0] else { return None };
        let changes_items = call.name == "for_each" && self.is_given_changer(call);
        let is_native_change = self.called_by(call).is_none() && changes_receiver(call);
        (is_native_change || self.changes_this(call) || changes_items).then_some((root, links))
    }

    pub fn is_field(&self, link: Link) -> bool {
        matches!(link, Link::Property(name) if self.words.fields.contains(&name))
    }
}

/// Whether a built-in method of this name changes what it is called on.
pub fn changes_receiver(call: &FnCallExpr) -> bool {
    ONLY_CHANGE.contains(&call.name.as_str()) || REMOVE.contains(&call.name.as_str())
}
