//! Expressions other than calls and chains.

use rhai::{Dynamic, Expr, FnCallExpr};

use super::Translator;
use crate::compiler::Value;
use crate::compiler::code::{Op, Register, Target, Test};
use crate::compiler::operators::Operator;

/// A longer array is built an item at a time, so that it needs few registers.
const LONGEST_ROW: usize = 32;

/// The operator of a call, if it is one with two operands.
pub(super) fn operator_of(call: &FnCallExpr) -> Option<Operator> {
    Operator::written(&call.name).filter(|_| call.args.len() == 2 && !call.name.starts_with(char::is_alphabetic))
}

impl<'a> Translator<'a> {
    /// A register with the value: a variable's own, or else a new one.
    pub(super) fn operand(&mut self, value: &'a Expr) -> Register {
        if let Some(variable) = self.variable(value) {
            self.count(value.position());
            return variable.register;
        }
        self.fresh(value)
    }

    /// A new register with the value.
    pub(super) fn fresh(&mut self, value: &'a Expr) -> Register {
        let to = self.register();
        self.expression(value, to);
        to
    }

    /// An operand that keeps its value while `later` is worked out.
    pub(super) fn operand_before(&mut self, value: &'a Expr, later: &Expr) -> Register {
        if self.variable(value).is_some() && self.survey.may_change(later) {
            self.fresh(value)
        } else {
            self.operand(value)
        }
    }

    /// Puts the value in `to`, which it may use meanwhile.
    pub(super) fn expression(&mut self, value: &'a Expr, to: Register) {
        self.count(value.position());
        if let Some(variable) = self.variable(value) {
            return self.copy(to, variable.register);
        }
        if let Some(known) = self.known(value) {
            return self.load(to, known);
        }
        self.scoped(|this| match value {
            _ if this.survey.closure(value).is_some() => {
                this.unsupported("a closure that is not given straight to a method such as `filter`");
            }
            Expr::Variable(variable, ..) => this.function_name(value, &variable.1, to),
            Expr::ThisPtr(_) if this.scope.closures.is_empty() => this.emit(Op::GiveUp { reason: None, is_sure: true }),
            Expr::ThisPtr(_) => this.unsupported("`this` in a closure"),
            Expr::FnCall(call, _) => this.call(call, to),
            Expr::Dot(..) | Expr::Index(..) => this.chain(value, Some(to)),
            Expr::Stmt(block) => this.block(block.statements(), Some(to)),
            Expr::Array(items, _) => this.array(items, to),
            Expr::Map(map, _) => {
                let (keys, first): (Vec<&str>, _) = (map.1.keys().map(AsRef::as_ref).collect(), this.top());
                // Rhai's parser may have put literal values with the keys already.
                for (key, literal) in &map.1 {
                    let register = this.register();
                    match (map.0.iter().any(|(written, _)| written.name == key.as_str()), this.import(literal)) {
                        (true, _) => {}
                        (false, Some(literal)) => this.load(register, literal),
                        (false, None) => this.unsupported("this value in a map"),
                    }
                }
                for (key, item) in &map.0 {
                    let place = keys.iter().position(|known| *known == key.name).unwrap_or(0);
                    this.expression(item, first.wrapping_add(place as Register));
                }
                let keys = this.import(&Dynamic::from_array(keys.into_iter().map(Into::into).collect()));
                let keys = this.constant(keys.expect("strings can be constants"));
                this.emit(Op::Map { to, first, keys });
            }
            Expr::InterpolatedString(..) if this.survey.functions(rhai::FUNC_TO_STRING).next().is_some() => {
                this.unsupported("a text in backticks, in a script with its own `to_string`,");
            }
            Expr::InterpolatedString(parts, _) => {
                let is_empty = |part: &&Expr| matches!(part, Expr::StringConstant(text, _) if text.is_empty());
                let first = this.top();
                let count = parts.iter().filter(|part| !is_empty(part)).map(|part| this.fresh(part)).count();
                this.emit(Op::Text { to, first, count: count as u8 });
            }
            Expr::And(..) | Expr::Or(..) => {
                let (fails, end) = (this.label(), this.label());
                this.test(value, false, fails);
                this.load(to, Value::flag(true));
                this.emit(Op::Jump { target: end });
                this.place(fails);
                this.load(to, Value::flag(false));
                this.place(end);
            }
            Expr::Coalesce(values, _) => {
                let end = this.label();
                for value in values.iter() {
                    this.expression(value, to);
                    this.emit(Op::JumpOn { test: Test::Unit, a: to, when: false, target: end });
                }
                this.place(end);
            }
            Expr::DynamicConstant(literal, _) if let Some(literal) = this.import(literal) => this.load(to, literal),
            _ => this.unsupported("this value"),
        });
    }

    /// A name that is no variable, and no constant that can be used whole.
    fn function_name(&mut self, value: &'a Expr, name: &str, to: Register) {
        match (self.global(value), self.interface.entries.iter().position(|entry| entry.0 == name)) {
            (Some(_), _) => self.unsupported(&format!("`{name}`, which is very large or is not plain data,")),
            (None, Some(entry)) => self.load(to, Value::function(entry)),
            (None, None) => self.unsupported(&format!("the function `{name}` as a value")),
        }
    }

    fn array(&mut self, items: &'a [Expr], to: Register) {
        let ((row, rest), first) = (items.split_at(items.len().min(LONGEST_ROW)), self.top());
        for item in row {
            _ = self.fresh(item);
        }
        self.emit(Op::Array { to, first, count: row.len() as u8 });
        for item in rest {
            let item = self.scoped(|this| this.operand(item));
            self.emit(Op::Push { array: to, item });
        }
    }

    /// `to = a operator b`.
    pub(super) fn operate(&mut self, operator: Operator, to: Register, a: Register, b: &'a Expr) {
        let position = self.position;
        let op = match (operator, self.small::<i32>(b)) {
            (Operator::Add | Operator::AddTo, Some(number)) => Op::AddNumber { operator, to, a, number },
            (_, Some(number)) => Op::BinaryNumber { operator, to, a, number },
            _ => {
                let b = self.operand(b);
                Self::operation(operator, to, a, b)
            }
        };
        self.cost += u32::from(matches!(op, Op::AddNumber { .. } | Op::BinaryNumber { .. }));
        self.position = position;
        self.emit(op);
    }

    pub(super) fn operation(operator: Operator, to: Register, a: Register, b: Register) -> Op {
        match operator {
            Operator::Add | Operator::AddTo => Op::Add { operator, to, a, b },
            Operator::Subtract => Op::Subtract { to, a, b },
            _ => Op::Binary { operator, to, a, b },
        }
    }

    /// Jumps if a condition is `when`.
    pub(super) fn branch(&mut self, condition: &'a Expr, when: bool, target: Target) {
        match condition {
            Expr::And(..) | Expr::Or(..) => self.count(condition.position()),
            Expr::FnCall(call, _) if call.name == "!" || operator_of(call).and_then(Operator::orders).is_some() => {
                self.count(condition.position());
            }
            _ => {
                let is_new = self.variable(condition).is_none();
                let a = self.scoped(|this| this.operand(condition));
                if !(is_new && self.jump_instead(a, when, target)) {
                    self.emit(Op::JumpIf { a, when, target });
                }
                return;
            }
        }
        self.scoped(|this| this.test(condition, when, target));
    }

    /// Turns the last instruction into a jump, if it is a test whose result goes to a register that nothing else reads.
    pub(super) fn jump_instead(&mut self, result: Register, when: bool, target: Target) -> bool {
        let (cost, orders) =
            (self.cost, |operator: Operator| operator.orders().map(|it| if when { it } else { it.others() }));
        let Some(last) = self.last_op() else { return false };
        last.op = match last.op {
            Op::Contains { to, whole, item } if to == result => Op::JumpIfContains { whole, item, when, target },
            Op::InConstant { to, constant, item } if to == result => {
                Op::JumpIfInConstant { constant, item, when, target }
            }
            Op::IsEmpty { to, whole } if to == result => Op::JumpIfEmpty { whole, when, target },
            Op::Binary { operator, to, a, b }
                if to == result
                    && let Some(orders) = orders(operator) =>
            {
                Op::Compare { operator, orders, when, a, b, target }
            }
            Op::BinaryNumber { operator, to, a, number }
                if to == result
                    && let Some((orders, number)) = orders(operator).zip(number.try_into().ok()) =>
            {
                Op::CompareNumber { operator, orders, when, a, number, target }
            }
            _ => return false,
        };
        last.cost += cost;
        self.cost = 0;
        true
    }

    /// The same as [`Self::branch`] for `&&`, `||`, `!` or a comparison, whose own operation has been counted.
    fn test(&mut self, condition: &'a Expr, when: bool, target: Target) {
        match condition {
            Expr::And(parts, _) | Expr::Or(parts, _) => {
                let (decisive, past) = (matches!(condition, Expr::Or(..)), self.label());
                for (part, number) in parts.iter().zip(1..) {
                    match (number == parts.len(), when == decisive) {
                        (true, _) | (_, true) => self.branch(part, when, target),
                        _ => self.branch(part, decisive, past),
                    }
                }
                self.place(past);
            }
            Expr::FnCall(call, _) => match operator_of(call).and_then(|it| Some((it, it.orders()?))) {
                Some((operator, orders)) => {
                    let (orders, b) = (if when { orders } else { orders.others() }, &call.args[1]);
                    let a = self.operand_before(&call.args[0], b);
                    let op = if let Some(number) = self.small(b) {
                        self.cost += 1;
                        Op::CompareNumber { operator, orders, when, a, number, target }
                    } else if operator.is_equality()
                        && matches!(b, Expr::StringConstant(text, _) if !text.is_empty())
                        && let Some(text) = self.known(b)
                    {
                        Op::JumpIfEqualsConstant {
                            a,
                            constant: self.constant(text),
                            when: when == (operator == Operator::Equal),
                            target,
                        }
                    } else {
                        Op::Compare { operator, orders, when, a, b: self.operand(b), target }
                    };
                    self.emit(op);
                }
                None => self.branch(&call.args[0], !when, target),
            },
            _ => self.unsupported("this condition"),
        }
    }
}
