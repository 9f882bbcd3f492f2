//! Calls that are written as functions or operators, and what they share with methods.

use rhai::{Expr, FnCallExpr, ImmutableString, ScriptFuncDef};

use super::Translator;
use super::expressions::operator_of;
use crate::compiler::code::{Native, Op, Register};
use crate::compiler::foreign::may_change;
use crate::compiler::library;
use crate::compiler::operators::Operator;
use crate::coverage::PROBE;
use crate::tree::body;

/// A function is not written out inside so many closures, since it counts as one more.
const MOST_NESTING: usize = 4;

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
            (_, PROBE, [Expr::IntegerConstant(code, _), value]) if this.script.probes.is_some() => {
                // An operand may be a variable that is about to get the result.
                let a = this.operand(value);
                this.emit(Op::Probe { a, code: *code as u32 });
                this.copy(to, a);
            }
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
                if this.scope.closures.len() < MOST_NESTING && this.survey.is_small(body(function).statements()) {
                    return this.call_in_place(function, arguments, to);
                }
                let (first, function) = (this.arguments(arguments), this.want(function, false));
                this.position = position;
                this.emit(Op::Call { to, first, levels: this.levels(), function });
            }
            (_, "contains", [whole, item]) => {
                // Rhai reads a first argument that is a variable last.
                let late = this.variable(whole).filter(|_| call.op_token.is_none()).map(|variable| variable.register);
                if let Some(known) = this.global(whole).flatten().or_else(|| this.known(whole)) {
                    let (constant, item) = (this.constant(known), this.operand(item));
                    return this.emit(Op::InConstant { to, constant, item });
                }
                let whole = late.unwrap_or_else(|| this.operand_before(whole, item));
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
            (_, _, [a, b]) if let Some(operator) = Operator::written(name).filter(|_| !this.survey.may_change(b)) => {
                let a = this.operand(a);
                this.position = position;
                this.operate(operator, to, a, b);
            }
            (.., arguments @ ([_] | [_, _])) if this.is_pure(name, arguments.len()) && this.are_settled(arguments) => {
                let operands: Vec<Register> = arguments.iter().map(|argument| this.operand(argument)).collect();
                this.position = position;
                this.call_pure(&call.name, &operands, to);
            }
            (.., arguments) => {
                let first = this.arguments(arguments);
                this.position = position;
                this.built_in(&call.name, first, arguments.len(), to);
            }
        });
    }

    /// Whether working out these values changes no variable.
    fn are_settled(&self, values: &[Expr]) -> bool {
        !values.iter().any(|value| self.survey.may_change(value))
    }

    /// Writes out a small function, which takes less time than a call of it.
    fn call_in_place(&mut self, function: &'a ScriptFuncDef, arguments: &'a [Expr], to: Register) {
        let statements = body(function).statements();
        let registers: Vec<Register> = if self.are_settled(arguments) && !self.survey.may_change_variables(statements) {
            arguments.iter().map(|argument| self.operand(argument)).collect()
        } else {
            let first = self.arguments(arguments);
            (0..arguments.len()).map(|place| first.wrapping_add(place as Register)).collect()
        };
        let is_variable =
            self.scope.variables.iter().any(|variable| variable.register == to) || (to == 0 && self.scope.has_this);
        let result = if is_variable { self.register() } else { to };
        let hidden = std::mem::replace(&mut self.scope.hidden, self.scope.variables.len());
        function.params.iter().zip(registers).for_each(|(name, register)| self.declare(name, register, false));
        self.nested(result, |this| this.block(statements, Some(result)));
        self.scope.hidden = hidden;
        self.copy(to, result);
    }

    /// Whether a function is one of the library's, and changes nothing.
    pub(super) fn is_pure(&self, name: &str, count: usize) -> bool {
        count <= 2
            && library::find(name, count).is_some()
            && !may_change(name)
            && !self.interface.functions.contains(&(name, count))
    }

    pub(super) fn call_pure(&mut self, name: &ImmutableString, operands: &[Register], to: Register) {
        let (function, count) = (self.native(name, library::find(name, operands.len())), operands.len());
        self.emit(Op::Pure { to, a: operands[0], b: operands[count - 1], count: count as u8, function });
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
            _ => {
                let function = self.native(name, library::find(name, count));
                self.emit(Op::Native { to, first, count: count as u8, function });
            }
        }
    }

    /// The place of a function among the program's natives.
    pub(super) fn native(&mut self, name: &ImmutableString, quick: Option<library::Function>) -> u32 {
        self.program.natives.push(Native { name: name.clone(), quick });
        self.program.natives.len() as u32 - 1
    }
}
