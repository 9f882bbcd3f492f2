//! The methods of arrays that take a closure, which become loops with the closure's code inside.

use rhai::Expr;

use super::chains::Argument;
use super::survey::Survey;
use super::{Exit, Translator};
use crate::compiler::Value;
use crate::compiler::code::{Op, Register, Test};
use crate::compiler::library;
use crate::compiler::operators::Operator;
use crate::tree::variable_name;

const SORTING: [&str; 4] = ["sort", "sort_by", "order", "order_by"];
const LOOPING: [&str; 11] =
    ["map", "filter", "retain", "drain", "some", "all", "find", "index_of", "find_map", "max_by", "reduce"];

impl<'a> Translator<'a> {
    /// Whether a method's argument is a closure, or the name of a function that the method will call.
    pub(super) fn is_callback(&mut self, method: &Expr, argument: &'a Expr) -> bool {
        let takes_one =
            matches!(method, Expr::MethodCall(call, _) if LOOPING.iter().chain(&SORTING).any(|it| *it == call.name));
        let is_name =
            variable_name(argument).is_some() && self.variable(argument).is_none() && self.global(argument).is_none();
        self.survey.closure(argument).is_some() || (takes_one && is_name)
    }

    /// How many parameters a callback has, if Rhai would surely call it with just those.
    fn parameters(&self, callback: &Expr) -> Option<usize> {
        let named = || {
            let name = variable_name(callback)?;
            // Rhai first tries the name as a method of the item.
            let is_hosted = self.interface.functions.iter().any(|(known, _)| *known == name);
            let is_known = is_hosted
                || ["len", "is_empty"].contains(&name)
                || (1..=2).any(|count| library::find(name, count).is_some());
            let mut functions = self.survey.functions(name).map(|function| function.params.len());
            functions.next().filter(|_| functions.next().is_none() && !is_known)
        };
        self.survey.closure(callback).map(|closure| closure.parameters.len()).or_else(named)
    }

    /// Runs a callback on as many of these values as it takes.
    fn run_callback(&mut self, callback: &'a Expr, values: &[Register], to: Register) {
        self.scoped(|this| {
            let (closure, first) = (this.survey.closure(callback), this.top());
            let needs_copies = closure.as_ref().is_none_or(|it| this.survey.may_change_variables(it.statements));
            let mut values = values[..this.parameters(callback).unwrap_or(0)].to_vec();
            for value in values.iter_mut().filter(|_| needs_copies) {
                let from = std::mem::replace(value, this.register());
                this.copy(*value, from);
            }
            this.cost += 1;
            this.nested(to, |this| {
                if let Some(closure) = closure {
                    closure
                        .parameters
                        .iter()
                        .zip(values)
                        .for_each(|(name, register)| this.declare(name, register, false));
                    this.scope.captured.extend(Survey::captured(closure.statements));
                    this.block(closure.statements, Some(to));
                } else if let Some(function) =
                    variable_name(callback).and_then(|name| this.survey.function(name, values.len()))
                {
                    let function = this.want(function, false);
                    this.emit(Op::Call { to, first, levels: this.levels(), function });
                }
            });
        });
    }

    /// Writes out in place what is a call in Rhai. A `return` in it puts its value in `to`.
    pub(super) fn nested(&mut self, to: Register, body: impl FnOnce(&mut Self)) {
        let end = self.label();
        self.scope.closures.push(Exit { end, again: end, to, is_taken: false });
        self.scope.most_closures = self.scope.most_closures.max(self.scope.closures.len());
        body(self);
        if self.scope.closures.pop().is_some_and(|exit| exit.is_taken) {
            self.place(end);
        }
    }

    /// `whole.name(callback, rest…)`. Gives the register of the changed array, if the method changes it.
    pub(super) fn with_callback(
        &mut self,
        name: &str,
        whole: Register,
        callback: &'a Expr,
        rest: &[Argument],
        to: Register,
    ) -> Option<Register> {
        match (name, self.parameters(callback), rest) {
            (_, Some(2), []) if SORTING.contains(&name) => {
                return self.sort(name.starts_with("sort"), whole, callback, to);
            }
            ("max_by", Some(1), []) | ("reduce", Some(2 | 3), [] | [_]) => {}
            (_, Some(1 | 2), []) if LOOPING.contains(&name) && !["max_by", "reduce"].contains(&name) => {}
            _ => {
                self.unsupported(&format!("`{name}` with this closure or function"));
                return None;
            }
        }
        let [result, kept, cursor, item, index, answer] = [(); 6].map(|()| self.register());
        let [start, again, done] = [(); 3].map(|()| self.label());
        let empty = self.import(&rhai::Array::new().into()).expect("an empty array can be a constant");
        let is_counted = name == "index_of" || self.parameters(callback) == Some(2 + usize::from(name == "reduce"));
        let changes_array = ["retain", "drain"].contains(&name);
        match (name, rest) {
            (_, &[first]) => self.put(result, first),
            ("map" | "filter" | "retain" | "drain", _) => self.load(result, empty),
            ("some" | "all", _) => self.load(result, Value::flag(name == "all")),
            ("index_of", _) => self.load(result, Value::number(-1)),
            _ => self.load(result, Value::UNIT),
        }
        if changes_array || name == "max_by" {
            self.load(kept, if changes_array { empty } else { Value::UNIT });
        }
        if is_counted {
            self.load(index, Value::number(-1));
        }
        self.emit(Op::Begin { to: cursor, whole, is_for: false, target: again });
        self.place(start);
        if is_counted {
            self.emit(Op::AddNumber { operator: Operator::Add, to: index, a: index, number: 1 });
        }
        self.run_callback(callback, &[result, item, index][usize::from(name != "reduce")..], answer);
        let next_if = |when: bool| Op::JumpOn { test: Test::True, a: answer, when, target: again };
        let finish = |from: Register| [Op::Move { to: result, from }, Op::Jump { target: done }];
        let push = |array: Register, item: Register| Op::Push { array, item };
        let ops: &[Op] = match name {
            "map" => &[push(result, answer)],
            "filter" => &[next_if(false), push(result, item)],
            "reduce" => &[Op::Move { to: result, from: answer }],
            "some" | "all" => &[next_if(name == "all"), Op::Not { to: result, a: result }, Op::Jump { target: done }],
            "find" | "index_of" => {
                let [keep, leave] = finish(if name == "find" { item } else { index });
                &[next_if(false), keep, leave]
            }
            "find_map" => {
                let [keep, leave] = finish(answer);
                &[Op::JumpOn { test: Test::Unit, a: answer, when: true, target: again }, keep, leave]
            }
            "max_by" => &[
                Op::IsBetter { to: index, key: answer, best: kept },
                Op::JumpIf { a: index, when: false, target: again },
                Op::Move { to: kept, from: answer },
                Op::Move { to: result, from: item },
            ],
            _ => {
                let stays = self.label();
                self.emit(Op::JumpOn { test: Test::True, a: answer, when: name == "retain", target: stays });
                self.emit(push(result, item));
                self.emit(Op::Jump { target: again });
                self.place(stays);
                &[push(kept, item)]
            }
        };
        for &op in ops {
            match op {
                Op::JumpOn { test: Test::True, when, target, .. } if self.jump_instead(answer, when, target) => {}
                _ => self.emit(op),
            }
        }
        self.place(again);
        self.emit(Op::Next { to: item, cursor, target: start });
        if name == "max_by" {
            self.emit(Op::JumpOn { test: Test::Unit, a: kept, when: false, target: done });
            self.emit(Op::GiveUp { reason: None, is_sure: false });
        }
        self.place(done);
        self.copy(to, result);
        changes_array.then_some(kept)
    }

    fn sort(&mut self, is_in_place: bool, whole: Register, callback: &'a Expr, to: Register) -> Option<Register> {
        let ([first, a, b, answer], end) = ([(); 4].map(|()| self.register()), self.label());
        self.copy(first, whole);
        self.emit(Op::Sort { first, target: end });
        self.run_callback(callback, &[a, b], answer);
        self.emit(Op::Answer { a: answer });
        self.place(end);
        if is_in_place {
            self.load(to, Value::UNIT);
        } else {
            self.copy(to, first);
        }
        is_in_place.then_some(first)
    }
}
