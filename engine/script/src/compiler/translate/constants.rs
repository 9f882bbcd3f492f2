//! Literals, names and the script's constants.

use dicecup_rules::limits::MAX_ITEMS;
use rhai::{Dynamic, Expr};

use super::expressions::operator_of;
use super::{Translator, Variable};
use crate::compiler::code::{Op, Register};
use crate::compiler::convert::MOST_DEPTH;
use crate::compiler::operators::Operator;
use crate::compiler::{Heap, Value};
use crate::node::Node;
use crate::tree::variable_name;

/// A table of more items is not copied for each bot and thread, but read in place by Rhai.
const MOST_TABLE_ITEMS: usize = 250_000;

impl<'a> Translator<'a> {
    /// A copy among the constants, unless compiled code cannot hold it.
    pub(super) fn import(&mut self, value: &Dynamic) -> Option<Value> {
        self.heap.import(value, MOST_DEPTH, &mut Heap::constant_text).ok()
    }

    pub(super) fn constant(&mut self, value: Value) -> u32 {
        self.program.constants.push(value);
        self.program.constants.len() as u32 - 1
    }

    pub(super) fn load(&mut self, to: Register, value: Value) {
        if let Some(flag) = value.as_flag() {
            let target = self.label();
            self.emit(Op::Flag { to, flag, target });
            return self.place(target);
        }
        let op = match value.as_number().and_then(|number| i32::try_from(number).ok()) {
            Some(number) => Op::Number { to, number },
            None => Op::Constant { to, constant: self.constant(value) },
        };
        self.emit(op);
    }

    pub(super) fn text(&mut self, text: &str) -> Value {
        self.import(&text.into()).expect("a string can be a constant")
    }

    /// The place of a property's name.
    pub(super) fn name(&mut self, name: &str) -> u32 {
        let text = self.text(name);
        // Rhai has a `tag` of its own on every value.
        let hosted = self.interface.properties.iter().position(|known| *known == name && name != "tag");
        hosted.unwrap_or_else(|| {
            self.program.names.push(text);
            self.program.names.len() - 1
        }) as u32
    }

    /// The variable that an expression is, if it is one of this function's. Inside a closure, `this` is another.
    pub(super) fn variable(&self, value: &Expr) -> Option<Variable<'a>> {
        if let Expr::ThisPtr(_) = value {
            let is_bound = self.scope.has_this && self.scope.closures.is_empty();
            return is_bound.then_some(Variable { name: "this", register: 0, is_constant: false });
        }
        let name = variable_name(value)?;
        self.scope.variables[self.scope.hidden..].iter().rfind(|variable| variable.name == name).copied()
    }

    /// The value of a top-level constant, if the expression is one, of whatever size. The inner `None` is for one that
    /// compiled code cannot hold.
    #[expect(clippy::option_option, reason = "the two mean different things")]
    pub(super) fn global(&mut self, value: &'a Expr) -> Option<Option<Value>> {
        let (name, script) = (variable_name(value).filter(|_| self.variable(value).is_none())?, self.script);
        if !self.globals.contains_key(name) {
            let values = script.constants.values.borrow();
            let constant = values.get(name)?;
            let table = || Node::of(constant).filter(|table| table.count() <= MOST_TABLE_ITEMS);
            let copy = self.import(constant).or_else(|| self.import(&table()?.to_dynamic()));
            self.globals.insert(name, copy);
        }
        self.globals.get(name).copied()
    }

    /// The value of a literal or a constant that is within the limit on items.
    pub(super) fn known(&mut self, value: &'a Expr) -> Option<Value> {
        let is_literal = match value {
            Expr::FnCall(call, _)
                if let Some(operator @ (Operator::Range | Operator::InclusiveRange)) = operator_of(call) =>
            {
                return operator.of_numbers(self.small(&call.args[0])?, self.small(&call.args[1])?);
            }
            Expr::FnCall(..) | Expr::DynamicConstant(..) | Expr::InterpolatedString(..) => false,
            _ => value.is_constant(),
        };
        let known = if is_literal { self.import(&value.get_literal_value(None)?) } else { self.global(value)? };
        known.filter(|known| known.weight() <= MAX_ITEMS)
    }

    /// The same for a whole number that an instruction has room for.
    pub(super) fn small<T: TryFrom<i64>>(&mut self, value: &'a Expr) -> Option<T> {
        matches!(value, Expr::IntegerConstant(..) | Expr::Variable(..)).then_some(())?;
        self.known(value)?.as_number()?.try_into().ok()
    }
}
