//! Chains such as `a.b[c].d()`, and assignments to their parts.
//!
//! Rhai works out all indexes and arguments of a chain first, and only then what it begins with. A change to a part is
//! made to a copy, which is then written back into each whole that led to it.

use dicecup_rules::limits::MAX_ITEMS;
use rhai::{Expr, FnCallExpr};

use super::Translator;
use crate::compiler::Value;
use crate::compiler::code::{Op, Register, Test};
use crate::compiler::foreign::may_change;
use crate::compiler::operators::Operator;
use crate::tree::{ChainStep, steps_of};

/// An index or an argument that has been worked out, or that needs no work.
#[derive(Clone, Copy)]
pub(super) enum Argument<'a> {
    In(Register),
    Known(Value),
    /// A closure, or a function's name.
    Callback(&'a Expr),
}

#[derive(Clone, Copy)]
enum Key {
    Index(Register),
    Name(u32),
}

/// A value in a chain, with the way to it.
struct Place {
    register: Register,
    /// Each whole that it is a part of, with its key there, outermost first.
    path: Vec<(Register, Key)>,
    /// The variable that the path begins at.
    variable: Option<Register>,
    /// Whether it begins at a constant.
    is_constant: bool,
    /// Whether an earlier method of the chain was called on a part of something, and whether it changed that. Rhai
    /// writes the part back only at the chain's end, over whatever a closure has done to its field meanwhile.
    follows_part: Option<bool>,
}

impl Place {
    fn temporary(register: Register) -> Self {
        Self { register, path: Vec::new(), variable: None, is_constant: false, follows_part: None }
    }
}

fn arguments_of<'a>(step: &ChainStep<'a>) -> &'a [Expr] {
    match step.part {
        Expr::MethodCall(call, _) if step.is_dot => &call.args,
        _ if step.is_dot => &[],
        index => std::slice::from_ref(index),
    }
}

impl<'a> Translator<'a> {
    /// Whether a variable may change between the start of a chain and its last step.
    fn is_unsettled(&self, root: &Expr, steps: &[ChainStep<'a>]) -> bool {
        let is_changing = |step: &ChainStep| matches!(step.part, Expr::MethodCall(call, _) if self.survey.is_changing(&call.name, call.args.len()));
        steps.iter().flat_map(arguments_of).chain([root]).any(|value| self.survey.may_change(value))
            || steps[..steps.len() - 1].iter().any(is_changing)
    }

    /// The arguments of each step, and what the chain begins with.
    fn prepare(&mut self, root: &'a Expr, steps: &[ChainStep<'a>]) -> (Vec<Vec<Argument<'a>>>, Place) {
        let is_unsettled = self.is_unsettled(root, steps);
        let mut argument = |step: &ChainStep, value: &'a Expr| match self.known(value) {
            Some(known) => Argument::Known(known),
            None if step.is_dot && self.is_callback(step.part, value) => Argument::Callback(value),
            None => Argument::In(if is_unsettled { self.fresh(value) } else { self.operand(value) }),
        };
        let arguments =
            steps.iter().map(|step| arguments_of(step).iter().map(|it| argument(step, it)).collect()).collect();
        let place = match (self.variable(root), self.global(root).flatten()) {
            (Some(variable), _) => {
                self.count(root.position());
                let register = variable.register;
                Place { variable: Some(register), is_constant: variable.is_constant, ..Place::temporary(register) }
            }
            (_, Some(constant)) => {
                let register = self.register();
                self.load(register, constant);
                Place { is_constant: true, ..Place::temporary(register) }
            }
            _ => Place::temporary(self.fresh(root)),
        };
        (arguments, place)
    }

    pub(super) fn register_of(&mut self, argument: Argument) -> Register {
        if let Argument::In(register) = argument {
            return register;
        }
        let register = self.register();
        self.put(register, argument);
        register
    }

    pub(super) fn put(&mut self, to: Register, argument: Argument) {
        match argument {
            Argument::In(from) => self.copy(to, from),
            Argument::Known(value) => self.load(to, value),
            Argument::Callback(_) => self.unsupported("a closure that is given to this method"),
        }
    }

    fn key(&mut self, step: &ChainStep, arguments: &[Argument]) -> Key {
        match step.part {
            Expr::Property(property, _) if step.is_dot => Key::Name(self.name(&property.2)),
            _ => Key::Index(self.register_of(arguments[0])),
        }
    }

    fn read(&mut self, to: Register, whole: Register, key: Key) {
        self.emit(match key {
            Key::Index(index) => Op::Index { to, whole, index },
            Key::Name(name) => Op::Property { to, whole, name },
        });
    }

    /// Writes a changed value back along its path, as far as the first object.
    fn write_back(&mut self, place: &Place, mut value: Register) {
        if place.is_constant {
            return self.unsupported("a change to a constant");
        }
        let end = self.label();
        for (depth, &(whole, key)) in place.path.iter().enumerate().rev() {
            let is_variable = place.variable == Some(whole);
            self.emit(match key {
                Key::Index(index) => Op::SetIndex { whole, index, value, is_variable },
                Key::Name(name) => Op::SetProperty { whole, name, value, is_variable },
            });
            if depth > 0 {
                self.emit(Op::JumpOn { test: Test::Object, a: whole, when: true, target: end });
            }
            value = whole;
        }
        if place.path.is_empty() {
            self.copy(place.register, value);
        }
        self.place(end);
    }

    /// Puts a chain's value in `to`, if that is wanted.
    pub(super) fn chain(&mut self, chain: &'a Expr, to: Option<Register>) {
        self.scoped(|this| {
            let ((root, steps), end) = (steps_of(chain), this.label());
            let (arguments, mut place) = this.prepare(root, &steps);
            let is_table = this.global(root).flatten().is_some_and(|table| table.weight() > MAX_ITEMS);
            for (at, (step, arguments)) in steps.iter().zip(&arguments).enumerate() {
                let result = to.filter(|_| at + 1 == steps.len()).unwrap_or_else(|| this.register());
                if step.is_optional {
                    if let Some(to) = to {
                        this.load(to, Value::UNIT);
                    }
                    this.emit(Op::JumpOn { test: Test::Unit, a: place.register, when: true, target: end });
                }
                let is_changed_later = steps[at..].iter().any(|later| matches!(later.part, Expr::MethodCall(..)));
                match (step.part, arguments.first()) {
                    (Expr::MethodCall(call, position), _) if step.is_dot => {
                        this.count(*position);
                        if is_table && !["get", "len", "is_empty", "contains"].contains(&call.name.as_str()) {
                            this.emit(Op::CheckWeight { a: place.register });
                        }
                        let is_wanted = to.is_some() || at + 1 < steps.len();
                        this.scoped(|this| this.method(call, (root, &place), arguments, result, is_wanted));
                        let follows_part =
                            place.follows_part.or((!place.path.is_empty()).then(|| may_change(&call.name)));
                        place = Place { follows_part, ..Place::temporary(result) };
                    }
                    (_, Some(Argument::Known(index)))
                        if !is_changed_later && let Some(Ok(index)) = index.as_number().map(i32::try_from) =>
                    {
                        this.emit(Op::IndexNumber { to: result, whole: place.register, index });
                        place.register = result;
                    }
                    (_, Some(&Argument::In(index)))
                        if at == 0
                            && place.is_constant
                            && place.variable.is_none()
                            && !is_changed_later
                            && let Some(last) = this.last_op()
                            && let Op::Constant { constant, .. } = last.op =>
                    {
                        last.op = Op::IndexConstant { to: result, constant, index };
                        place.register = result;
                    }
                    _ => {
                        let key = this.key(step, arguments);
                        this.read(result, place.register, key);
                        place.path.push((std::mem::replace(&mut place.register, result), key));
                    }
                }
            }
            if is_table {
                this.emit(Op::CheckWeight { a: place.register });
            }
            if steps.iter().any(|step| step.is_optional) {
                this.place(end);
            }
        });
    }

    fn method(
        &mut self,
        call: &'a FnCallExpr,
        (root, place): (&Expr, &Place),
        arguments: &[Argument<'a>],
        to: Register,
        is_wanted: bool,
    ) {
        let (name, whole) = (call.name.as_str(), place.register);
        let own = self.survey.function(name, arguments.len());
        match (own, name, arguments) {
            (None, "len", []) => return self.emit(Op::Length { to, whole }),
            (None, "is_empty", []) => return self.emit(Op::IsEmpty { to, whole }),
            (None, "contains", &[item]) => {
                let item = self.register_of(item);
                return self.emit(Op::Contains { to, whole, item });
            }
            (None, "push", &[item]) => {
                let item = self.register_of(item);
                self.emit(Op::Push { array: whole, item });
                self.write_back(place, whole);
                if is_wanted {
                    self.load(to, Value::UNIT);
                }
                return;
            }
            (None, _, [Argument::Callback(callback), rest @ ..]) => {
                self.refuse_captured_root(root, callback);
                let reaches_fields = self.survey.closure(callback).is_some_and(|closure| !closure.captured.is_empty());
                let changed = self
                    .without_changes(place, reaches_fields, |this| this.with_callback(name, whole, callback, rest, to));
                return changed.into_iter().for_each(|changed| self.write_back(place, changed));
            }
            (None, ..) if self.is_pure(name, 1 + arguments.len()) => {
                let operands: Vec<Register> =
                    [whole].into_iter().chain(arguments.iter().map(|&it| self.register_of(it))).collect();
                return self.call_pure(&call.name, &operands, to);
            }
            _ => {}
        }
        let in_a_row = |this: &mut Self| {
            let first = this.top();
            for &argument in [Argument::In(whole)].iter().chain(arguments) {
                let register = this.register();
                this.put(register, argument);
            }
            first
        };
        if let Some(function) = own {
            return self.without_changes(place, !arguments.is_empty(), |this| {
                let first = in_a_row(this);
                this.own_method(function, place, first, to);
            });
        }
        let first = in_a_row(self);
        self.built_in(&call.name, first, 1 + arguments.len(), to);
        if may_change(name) {
            // Of a text, `split` changes nothing.
            let past = self.label();
            if name == "split" {
                self.emit(Op::JumpIfSame { a: first, b: whole, target: past });
            }
            self.write_back(place, first);
            self.place(past);
        }
    }

    /// Runs the script's own code in the middle of a chain, where a change to a field might be overwritten.
    fn without_changes<T>(&mut self, place: &Place, reaches_fields: bool, work: impl FnOnce(&mut Self) -> T) -> T {
        if !reaches_fields || (place.path.is_empty() && place.follows_part.is_none()) {
            return work(self);
        }
        if place.follows_part == Some(true) {
            self.unsupported("a closure with a variable, in a chain that has just changed a part of something,");
        }
        let a = self.register();
        self.emit(Op::Changes { to: a });
        let (result, b) = (work(self), self.register());
        self.emit(Op::Changes { to: b });
        let what = "a closure that changes a field while it goes through a property";
        self.unsupported_unless(|target| Op::JumpIfSame { a, b, target }, what);
        result
    }

    /// Calls a function of the script's with `this`.
    fn own_method(
        &mut self,
        function: &'a std::rc::Rc<rhai::ScriptFuncDef>,
        place: &Place,
        first: Register,
        to: Register,
    ) {
        let changes_this = self.survey.may_change_this(crate::tree::body(function).statements());
        let is_whole = place.path.is_empty() && !place.is_constant;
        let is_typed = self.survey.functions(&function.name).any(|function| function.this_type.is_some());
        if is_typed {
            return self.unsupported("a method for one type");
        }
        if changes_this && !is_whole {
            let passes = |target| Op::JumpOn { test: Test::Object, a: first, when: true, target };
            self.unsupported_unless(passes, "a method that may change a part of something");
        }
        let function = self.want(function, true);
        self.emit(Op::Call { to, first, levels: self.levels(), function });
        if changes_this && is_whole {
            self.copy(place.register, first);
        }
    }

    /// Rhai refuses a closure that captures the variable on which its chain began, unless that is an object.
    fn refuse_captured_root(&mut self, root: &Expr, callback: &Expr) {
        let Some((variable, closure)) = self.variable(root).zip(self.survey.closure(callback)) else { return };
        if closure.captured.iter().any(|name| name == variable.name) {
            let passes = |target| Op::JumpOn { test: Test::Object, a: variable.register, when: true, target };
            self.unsupported_unless(passes, "a closure that uses the variable that it is called on");
        }
    }

    /// `chain = value`, or `chain operator= value`.
    pub(super) fn assign_part(&mut self, chain: &'a Expr, operator: Option<Operator>, value: &'a Expr) {
        let (root, steps) = steps_of(chain);
        if steps.iter().any(|step| step.is_optional || matches!(step.part, Expr::MethodCall(..))) {
            return self.unsupported("an assignment through a method or `?.`");
        }
        let number = operator.and_then(|operator| Some((operator, self.small::<i32>(value)?)));
        let mut value = match () {
            () if number.is_some() => 0,
            () if self.is_unsettled(root, &steps) => self.fresh(value),
            () => self.operand(value),
        };
        let (arguments, mut place) = self.prepare(root, &steps);
        for (at, (step, arguments)) in steps.iter().zip(&arguments).enumerate() {
            let (key, part) = (self.key(step, arguments), self.register());
            if at + 1 < steps.len() || operator.is_some() {
                self.read(part, place.register, key);
            }
            place.path.push((std::mem::replace(&mut place.register, part), key));
        }
        if let Some(operator) = operator {
            let to = place.register;
            self.emit(match number {
                Some((operator, number)) => Op::BinaryNumber { operator, to, a: to, number },
                None => Self::operation(operator, to, to, value),
            });
            value = to;
        }
        self.write_back(&place, value);
    }
}
