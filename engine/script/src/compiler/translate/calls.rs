//! Calls that are written as functions or operators, and what they share with methods.

use rhai::{Expr, FnCallExpr, ImmutableString};

use super::Translator;
use super::expressions::operator_of;
use crate::compiler::code::{Native, Op, Register};
use crate::compiler::foreign::may_change;
use crate::compiler::library;

/// Functions that print, or that deal in functions and variables themselves.
const ONLY_IN_RHAI: [&str; 9] =
    ["print", "debug", "call", "curry", "Fn", "eval", "is_def_var", "is_def_fn", "is_shared"];

impl<'a> Translator<'a> {
    /// Whether a call is of no function of the script's.
    pub(super) fn is_native(&self, call: &FnCallExpr) -> bool {
        self.survey.function(&call.name, call.args.len()).is_none()
    }

    /// Rhai's levels between this function and one that it calls here.
    pub(super) fn levels(&self) -> u8 {
        (1 + 2 * self.scope.closures.len()) as u8
    }

    pub(super) fn call(&mut self, call: &'a FnCallExpr, to: Register) {
        let (name, position) = (call.name.as_str(), self.position);
        self.scoped(|this| match (operator_of(call), name, &call.args[..]) {
            _ if call.capture_parent_scope => this.unsupported("a call with `!`"),
            (Some(operator), _, [a, b]) => {
                let a = this.operand_before(a, b);
                this.position = position;
                this.operate(operator, to, a, b);
            }
            (_, "!" | "-", [a]) => {
                let a = this.operand(a);
                this.emit(if name == "!" { Op::Not { to, a } } else { Op::Negate { to, a } });
            }
            (.., arguments) if let Some(function) = this.survey.function(name, arguments.len()) => {
                let (first, function) = (this.arguments(arguments), this.want(function, false));
                this.position = position;
                this.emit(Op::Call { to, first, levels: this.levels(), function });
            }
            (_, "contains", [whole, item]) => {
                // Rhai reads a first argument that is a variable last.
                let late = this.variable(whole).filter(|_| call.op_token.is_none()).map(|variable| variable.register);
                let whole = match (late, this.global(whole).flatten()) {
                    (Some(register), _) => register,
                    (_, Some(table)) => {
                        let register = this.register();
                        this.load(register, table);
                        register
                    }
                    _ => this.operand_before(whole, item),
                };
                let item = this.operand(item);
                this.emit(Op::Contains { to, whole, item });
            }
            (.., [changed, ..]) if may_change(name) && matches!(changed, Expr::Variable(..) | Expr::ThisPtr(_)) => {
                let is_plain = |name: &str| name != "this" && this.scope.captured.iter().all(|known| known != name);
                let Some(variable) = this.variable(changed).filter(|it| !it.is_constant && is_plain(it.name)) else {
                    return this.unsupported(&format!("`{name}` as a function of a constant or a captured variable"));
                };
                let (result, first) = (this.register(), this.arguments(&call.args));
                this.position = position;
                this.built_in(&call.name, first, call.args.len(), result);
                this.copy(variable.register, first);
                this.copy(to, result);
            }
            (.., arguments) => {
                let first = this.arguments(arguments);
                this.position = position;
                this.built_in(&call.name, first, arguments.len(), to);
            }
        });
    }

    /// Puts arguments in a row of new registers. Rhai reads a first one that is a variable last.
    pub(super) fn arguments(&mut self, arguments: &'a [Expr]) -> Register {
        let first = self.top();
        let is_late = arguments.first().is_some_and(|argument| self.variable(argument).is_some());
        for (place, argument) in arguments.iter().enumerate() {
            _ = if place == 0 && is_late { self.register() } else { self.fresh(argument) };
        }
        if is_late {
            self.expression(&arguments[0], first);
        }
        first
    }

    /// Calls a function that is not the script's, with the arguments in a row.
    pub(super) fn built_in(&mut self, name: &ImmutableString, first: Register, count: usize, to: Register) {
        let hosted =
            self.interface.functions.iter().position(|&(known, parameters)| known == name && parameters == count);
        match (name.as_str(), hosted) {
            (name, _) if ONLY_IN_RHAI.contains(&name) => self.unsupported(&format!("`{name}`")),
            (_, Some(function)) => self.emit(Op::Hosted { to, first, count: count as u8, function: function as u32 }),
            ("len", _) if count == 1 => self.emit(Op::Length { to, whole: first }),
            ("push", _) if count == 2 => {
                self.emit(Op::Push { array: first, item: first.wrapping_add(1) });
                self.load(to, crate::compiler::Value::UNIT);
            }
            _ => self.native(name, library::find(name, count), first, count, to),
        }
    }

    pub(super) fn native(
        &mut self,
        name: &ImmutableString,
        quick: Option<library::Function>,
        first: Register,
        count: usize,
        to: Register,
    ) {
        self.program.natives.push(Native { name: name.clone(), quick });
        self.emit(Op::Native { to, first, count: count as u8, function: self.program.natives.len() as u32 - 1 });
    }
}
