//! Statements. Each has a register for its value only if that is wanted.

use rhai::{ASTFlags, Expr, FlowControl, RangeCase, Stmt, SwitchCasesCollection};

use super::{Exit, Translator};
use crate::compiler::Value;
use crate::compiler::code::{Op, Register, Target, Test};
use crate::compiler::library;
use crate::compiler::operators::Operator;

/// The register for the value of a `break`, and the same if that value is wanted.
type LoopValue = (Register, Option<Register>);

impl<'a> Translator<'a> {
    pub(super) fn block(&mut self, statements: &'a [Stmt], to: Option<Register>) {
        let Some((last, others)) = statements.split_last() else { return self.unit(to) };
        self.scoped(|this| {
            for statement in others {
                this.statement(statement, None);
            }
            this.statement(last, to);
        });
    }

    /// A block whose value is the function's.
    pub(super) fn returning(&mut self, statements: &'a [Stmt]) {
        self.scoped(|this| {
            let (last, others) = statements.split_last().map_or((None, statements), |(last, rest)| (Some(last), rest));
            for statement in others {
                this.statement(statement, None);
            }
            let result = match last {
                Some(Stmt::If(flow, position)) => {
                    let otherwise = this.label();
                    this.count(*position);
                    this.branch(&flow.expr, false, otherwise);
                    this.returning(flow.body.statements());
                    this.place(otherwise);
                    return this.returning(flow.branch.statements());
                }
                Some(Stmt::Expr(value)) => {
                    this.count(value.position());
                    this.operand(value)
                }
                _ => {
                    let to = this.register();
                    this.block(last.map_or(&[], std::slice::from_ref), Some(to));
                    to
                }
            };
            this.emit(Op::Return { a: result, keeps_this: this.scope.changes_this });
        });
    }

    fn unit(&mut self, to: Option<Register>) {
        if let Some(to) = to {
            self.load(to, Value::UNIT);
        }
    }

    /// Runs `work` with a register for the value, even if that is not wanted.
    fn with_result(&mut self, to: Option<Register>, work: impl FnOnce(&mut Self, Register)) {
        self.scoped(|this| {
            let to = to.unwrap_or_else(|| this.register());
            work(this, to);
        });
    }

    fn statement(&mut self, statement: &'a Stmt, to: Option<Register>) {
        self.count(statement.position());
        match statement {
            Stmt::Noop(_) => self.unit(to),
            Stmt::Expr(value) => match (&**value, to) {
                (Expr::Stmt(block), None) if self.survey.closure(value).is_none() => {
                    self.block(block.statements(), None);
                }
                (Expr::Dot(..), None) => {
                    self.count(value.position());
                    self.chain(value, None);
                }
                _ => self.with_result(to, |this, to| this.expression(value, to)),
            },
            Stmt::FnCall(call, _) => self.with_result(to, |this, to| this.call(call, to)),
            Stmt::Block(block) => self.block(block.statements(), to),
            // The value is that of the body, since an error in it gives the call up.
            Stmt::TryCatch(flow, _) => self.block(flow.body.statements(), to),
            Stmt::Var(definition, flags, _) => {
                let register = self.register();
                self.expression(&definition.1, register);
                self.declare(&definition.0.name, register, flags.contains(ASTFlags::CONSTANT));
                self.unit(to);
            }
            Stmt::Assignment(assignment) => {
                let operator = assignment
                    .0
                    .get_op_assignment_info()
                    .map(|info| Operator::written(info.3).or(Operator::written(info.5)));
                match operator {
                    Some(None) => self.unsupported("this assignment"),
                    _ => self.scoped(|this| this.assignment(&assignment.1.lhs, operator.flatten(), &assignment.1.rhs)),
                }
                self.unit(to);
            }
            Stmt::If(flow, _) => self.choice(flow, to),
            Stmt::Switch(switch, _) => self.with_result(to, |this, to| this.switch(&switch.0, &switch.1, to)),
            Stmt::While(flow, _) => self.with_result(to, |this, result| this.while_loop(flow, (result, to))),
            Stmt::Do(flow, flags, _) => {
                self.with_result(to, |this, result| {
                    this.do_loop(flow, flags.contains(ASTFlags::NEGATED), (result, to));
                });
            }
            Stmt::For(each, _) => {
                let counter = each.1.as_ref().map(|counter| counter.name.as_str());
                self.with_result(to, |this, result| this.for_loop(&each.0.name, counter, &each.2, (result, to)));
            }
            Stmt::BreakLoop(value, flags, _) => match self.scope.loops.last().copied() {
                Some(exit) if flags.contains(ASTFlags::BREAK) => self.leave(value.as_deref(), exit),
                Some(exit) => self.emit(Op::Jump { target: exit.again }),
                None => self.unsupported("`break` outside a loop"),
            },
            Stmt::Return(_, flags, _) if flags.contains(ASTFlags::BREAK) => {
                self.emit(Op::GiveUp { reason: None, is_sure: true });
            }
            Stmt::Return(value, ..) => match (self.scope.closures.last_mut(), value) {
                (Some(exit), _) => {
                    exit.is_taken = true;
                    let exit = *exit;
                    self.leave(value.as_deref(), exit);
                }
                (None, Some(value)) => {
                    let result = self.scoped(|this| this.operand(value));
                    self.emit(Op::Return { a: result, keeps_this: self.scope.changes_this });
                }
                (None, None) => self.returning(&[]),
            },
            _ => self.unsupported("a closure that is not given straight to a method such as `filter`"),
        }
    }

    fn leave(&mut self, value: Option<&'a Expr>, exit: Exit) {
        match value {
            Some(value) => self.expression(value, exit.to),
            None => self.load(exit.to, Value::UNIT),
        }
        self.emit(Op::Jump { target: exit.end });
    }

    fn assignment(&mut self, place: &'a Expr, operator: Option<Operator>, value: &'a Expr) {
        if matches!(place, Expr::Dot(..) | Expr::Index(..)) {
            return self.assign_part(place, operator, value);
        }
        if matches!(place, Expr::ThisPtr(_)) && !self.scope.has_this && self.scope.closures.is_empty() {
            return self.emit(Op::GiveUp { reason: None, is_sure: true });
        }
        let Some(variable) = self.variable(place).filter(|variable| !variable.is_constant) else {
            return self.unsupported("an assignment to a constant, or to `this` in a closure,");
        };
        let to = variable.register;
        if self.scope.captured.iter().any(|name| name == variable.name) {
            let passes = |target| Op::JumpOn { test: Test::Object, a: to, when: false, target };
            self.unsupported_unless(passes, "an assignment to a captured player");
        }
        self.count(place.position());
        match (operator, value) {
            (Some(operator), _) => self.operate(operator, to, to, value),
            // These write their result last, so they may read the variable that gets it.
            (None, Expr::FnCall(..) | Expr::Variable(..) | Expr::IntegerConstant(..) | Expr::BoolConstant(..)) => {
                self.expression(value, to);
            }
            (None, _) => {
                let from = self.operand(value);
                self.copy(to, from);
            }
        }
    }

    fn choice(&mut self, flow: &'a FlowControl, to: Option<Register>) {
        let (otherwise, end) = (self.label(), self.label());
        self.branch(&flow.expr, false, otherwise);
        self.block(flow.body.statements(), to);
        if to.is_some() || !flow.branch.is_empty() {
            self.emit(Op::Jump { target: end });
        }
        self.place(otherwise);
        self.block(flow.branch.statements(), to);
        self.place(end);
    }

    fn switch(&mut self, value: &'a Expr, cases: &'a SwitchCasesCollection, to: Register) {
        let subject = self.register();
        self.expression(value, subject);
        let (ranges, end) = (self.label(), self.label());
        let bodies: Vec<Target> = cases.expressions.iter().map(|_| self.label()).collect();
        let tests: Vec<(u64, Target)> = cases.cases.keys().map(|&hash| (hash, self.label())).collect();
        self.program.switches.push(tests.iter().copied().collect());
        self.emit(Op::Switch { a: subject, cases: self.program.switches.len() as u32 - 1 });
        let try_case = |this: &mut Self, case: usize| match &cases.expressions[case].lhs {
            Expr::BoolConstant(true, _) => this.emit(Op::Jump { target: bodies[case] }),
            Expr::BoolConstant(false, _) => {}
            condition => this.branch(condition, true, bodies[case]),
        };
        self.place(ranges);
        for range in &cases.ranges {
            let bounds = match range {
                RangeCase::ExclusiveInt(range, _) => Value::range(range.start, range.end, false),
                RangeCase::InclusiveInt(range, _) => Value::range(*range.start(), *range.end(), true),
            };
            let Ok(bounds) = bounds else {
                self.unsupported("a range of such large numbers");
                continue;
            };
            let past = self.label();
            self.load(to, bounds);
            self.emit(Op::JumpUnlessWithin { a: subject, range: to, target: past });
            try_case(self, range.index());
            self.place(past);
        }
        self.load(to, Value::UNIT);
        self.emit(Op::Jump { target: cases.def_case.map_or(end, |case| bodies[case]) });
        for (case, &(_, test)) in cases.cases.values().zip(&tests) {
            self.place(test);
            case.blocks.iter().for_each(|&case| try_case(self, case));
            self.emit(Op::Jump { target: ranges });
        }
        for (case, &body) in cases.expressions.iter().zip(&bodies) {
            self.place(body);
            self.expression(&case.rhs, to);
            self.emit(Op::Jump { target: end });
        }
        self.place(end);
    }

    /// A loop's body, and the label for `continue` after it. Gives the label for `break`.
    fn loop_body(&mut self, statements: &'a [Stmt], again: Target, to: Register) -> Target {
        let end = self.label();
        self.scope.loops.push(Exit { end, again, to, is_taken: false });
        self.block(statements, None);
        self.scope.loops.pop();
        end
    }

    fn end_loop(&mut self, end: Target, to: Option<Register>) {
        self.unit(to);
        self.place(end);
    }

    fn while_loop(&mut self, flow: &'a FlowControl, (to, wanted): LoopValue) {
        let [start, again, done] = [(); 3].map(|()| self.label());
        self.place(start);
        match flow.expr {
            Expr::BoolConstant(true, _) => self.cost += u32::from(flow.body.is_empty()),
            _ => self.branch(&flow.expr, false, done),
        }
        let end = self.loop_body(flow.body.statements(), again, to);
        self.place(again);
        self.emit(Op::Repeat { target: start });
        self.place(done);
        self.end_loop(end, wanted);
    }

    /// In Rhai, `continue` here skips the condition.
    fn do_loop(&mut self, flow: &'a FlowControl, is_until: bool, (to, wanted): LoopValue) {
        let [start, again, done] = [(); 3].map(|()| self.label());
        self.place(start);
        let end = self.loop_body(flow.body.statements(), again, to);
        self.branch(&flow.expr, is_until, done);
        self.place(again);
        self.emit(Op::Repeat { target: start });
        self.place(done);
        self.end_loop(end, wanted);
    }

    fn for_loop(&mut self, name: &'a str, counter: Option<&'a str>, flow: &'a FlowControl, (to, wanted): LoopValue) {
        let [cursor, item, count] = [(); 3].map(|()| self.register());
        let [start, again] = [(); 2].map(|()| self.label());
        if counter.is_some() {
            self.load(count, Value::number(0));
        }
        self.scoped(|this| {
            let whole = match &flow.expr {
                Expr::FnCall(call, _) if call.name == "range" && call.args.len() == 3 && this.is_native(call) => {
                    let first = this.arguments(&call.args);
                    let function = this.native(&call.name, Some(library::stepped));
                    this.emit(Op::Native { to: cursor, first, count: 3, function });
                    cursor
                }
                whole => this.operand(whole),
            };
            this.emit(Op::Begin { to: cursor, whole, is_for: true, target: again });
        });
        self.place(start);
        if let Some(counter) = counter {
            let shown = self.register();
            self.copy(shown, count);
            self.emit(Op::AddNumber { operator: Operator::Add, to: count, a: count, number: 1 });
            self.declare(counter, shown, false);
        }
        self.declare(name, item, false);
        self.cost += u32::from(flow.body.is_empty());
        let end = self.loop_body(flow.body.statements(), again, to);
        self.place(again);
        self.emit(Op::Next { to: item, cursor, target: start });
        self.end_loop(end, wanted);
    }
}
