//! What the translator needs to know of code before it comes to it.

use std::cell::Cell;
use std::rc::Rc;

use rhai::{AST, ASTNode, Expr, ImmutableString, ScriptFuncDef, Stmt};

use crate::compiler::foreign::may_change;
use crate::tree::{body, call_at, closure_named_by, steps_of, walk};

const MOST_SMALL_NODES: usize = 80;
const ONLY_LOOKING: [&str; 7] = ["len", "is_empty", "contains", "index_of", "count", "get", "sum"];

/// A closure, where it is written.
pub struct Closure<'a> {
    pub captured: &'a [ImmutableString],
    pub parameters: &'a [ImmutableString],
    pub statements: &'a [Stmt],
}

/// A script's tree.
#[derive(Clone, Copy)]
pub struct Survey<'a>(pub &'a AST);

impl<'a> Survey<'a> {
    pub fn functions(self, name: &str) -> impl Iterator<Item = &'a Rc<ScriptFuncDef>> {
        self.0.iter_fn_def().filter(move |function| function.name == name)
    }

    pub fn function(self, name: &str, parameters: usize) -> Option<&'a Rc<ScriptFuncDef>> {
        self.functions(name).find(|function| function.params.len() == parameters)
    }

    /// The closure that an expression is, if it is one.
    pub fn closure(self, value: &Expr) -> Option<Closure<'a>> {
        let (pointer, count) = match value {
            Expr::Stmt(block) => match block.statements() {
                [Stmt::Share(captured), Stmt::Expr(curried)] => {
                    (&call_at(ASTNode::Expr(curried))?.args[0], captured.len())
                }
                _ => return None,
            },
            pointer => (pointer, 0),
        };
        let function = self.functions(&closure_named_by(pointer)?).next()?;
        let (captured, parameters) = function.params.split_at(count);
        Some(Closure { captured, parameters, statements: body(function).statements() })
    }

    /// The variables that the closures written in these statements capture.
    pub fn captured(statements: &[Stmt]) -> Vec<String> {
        let mut names = Vec::new();
        walk(statements, &mut |node| {
            if let ASTNode::Stmt(Stmt::Share(captured)) = node {
                names.extend(captured.iter().map(|(variable, _)| variable.name.to_string()));
            }
        });
        names
    }

    /// Whether a method with this name and so many arguments may change what it is called on.
    pub fn is_changing(self, name: &str, arguments: usize) -> bool {
        may_change(name) || self.function(name, arguments).is_some()
    }

    /// Whether `test` holds for any node of these statements, or of their closures.
    fn any(self, statements: &[Stmt], test: &dyn Fn(ASTNode) -> bool) -> bool {
        let mut is_found = false;
        walk(statements, &mut |node| {
            let closure =
                || if let ASTNode::Expr(value @ Expr::DynamicConstant(..)) = node { self.closure(value) } else { None };
            is_found = is_found || test(node) || closure().is_some_and(|closure| self.any(closure.statements, test));
        });
        is_found
    }

    /// Whether a function's statements are few, call no other function of the script's, and build nothing that its
    /// return would drop.
    pub fn is_small(self, statements: &[Stmt]) -> bool {
        let nodes = Cell::new(0);
        !self.any(statements, &|node| {
            nodes.update(|count| count + 1);
            nodes.get() > MOST_SMALL_NODES
                || match node {
                    ASTNode::Expr(Expr::MethodCall(call, _)) => {
                        !ONLY_LOOKING.contains(&call.name.as_str()) || self.functions(&call.name).next().is_some()
                    }
                    ASTNode::Expr(value @ Expr::Array(..)) => !value.is_constant(),
                    ASTNode::Expr(
                        Expr::Map(..) | Expr::InterpolatedString(..) | Expr::ThisPtr(_) | Expr::DynamicConstant(..),
                    ) => true,
                    _ => call_at(node).is_some_and(|call| self.functions(&call.name).next().is_some()),
                }
        })
    }

    /// Whether these statements may change a variable.
    pub fn may_change_variables(self, statements: &[Stmt]) -> bool {
        self.any(statements, &|node| match node {
            ASTNode::Stmt(Stmt::Assignment(_)) => true,
            ASTNode::Expr(Expr::MethodCall(call, _)) => self.is_changing(&call.name, call.args.len()),
            _ => call_at(node).is_some_and(|call| may_change(&call.name)),
        })
    }

    /// The same for an expression.
    pub fn may_change(self, value: &Expr) -> bool {
        !matches!(value, Expr::Variable(..) | Expr::IntegerConstant(..) | Expr::StringConstant(..) | Expr::Property(..))
            && self.may_change_variables(&[Stmt::Expr(value.clone().into())])
    }

    /// Whether these statements may change `this`, or a part of it.
    pub fn may_change_this(self, statements: &[Stmt]) -> bool {
        let is_changing =
            |part: &Expr| matches!(part, Expr::MethodCall(call, _) if self.is_changing(&call.name, call.args.len()));
        self.any(statements, &|node| match node {
            ASTNode::Stmt(Stmt::Assignment(assignment)) => matches!(steps_of(&assignment.1.lhs).0, Expr::ThisPtr(_)),
            ASTNode::Expr(value) => {
                let (root, steps) = steps_of(value);
                matches!(root, Expr::ThisPtr(_)) && steps.iter().any(|step| is_changing(step.part))
            }
            _ => false,
        })
    }
}
