//! Translates Rhai's tree into code. What it cannot translate becomes an instruction that gives the call up.

mod callbacks;
mod calls;
mod chains;
mod constants;
mod expressions;
mod jumps;
mod statements;
mod survey;

use std::rc::Rc;

use rhai::{Position, ScriptFuncDef};
use rustc_hash::FxHashMap;

use self::survey::Survey;
use super::code::{Function, Instruction, Op, Program, Register, Target};
use super::{Heap, Interface, Value};
use crate::Script;
use crate::tree::body;

/// The registers that a function may use. The rest are room for the row of one instruction.
const MOST_REGISTERS: usize = 250;

/// A variable that is in scope.
#[derive(Clone, Copy)]
struct Variable<'a> {
    name: &'a str,
    register: Register,
    is_constant: bool,
}

/// Where `break` and `continue` lead, or `return` in a closure, and the register for the value.
#[derive(Clone, Copy)]
struct Exit {
    end: Target,
    again: Target,
    to: Register,
    is_taken: bool,
}

/// What is known within the function that is being translated.
#[derive(Default)]
struct Scope<'a> {
    variables: Vec<Variable<'a>>,
    /// How many of them belong to the callers of a function that is being written out in place.
    hidden: usize,
    /// The first register that is free, and the most that were ever in use.
    top: usize,
    most_registers: usize,
    /// Whether the first register is `this`, and whether the function may change that.
    has_this: bool,
    changes_this: bool,
    /// The variables that any closure captures.
    captured: Vec<String>,
    loops: Vec<Exit>,
    closures: Vec<Exit>,
    most_closures: usize,
    /// Where each label is.
    labels: Vec<Target>,
    /// Where the last of them is.
    last_label: usize,
}

struct Translator<'a> {
    script: &'a Script,
    survey: Survey<'a>,
    interface: Interface<'a>,
    heap: &'a mut Heap,
    program: Program,
    /// The functions that are wanted, each with whether it is a method.
    wanted: Vec<(&'a Rc<ScriptFuncDef>, bool)>,
    globals: FxHashMap<&'a str, Option<Value>>,
    scope: Scope<'a>,
    /// What is being translated, and the operations that no instruction has been given yet.
    position: Position,
    cost: u32,
}

/// Translates the entries, and all that they call.
pub fn translate<'a>(script: &'a Script, interface: Interface<'a>, heap: &'a mut Heap) -> Program {
    let survey = Survey(&script.instrumented);
    let entry = |&(name, parameters): &(&str, usize)| {
        (survey.function(name, parameters).expect("an entry is a function of the script"), interface.binds_this)
    };
    let (program, globals, scope) = Default::default();
    let (wanted, position) = (interface.entries.iter().map(entry).collect(), Position::NONE);
    let mut translator =
        Translator { script, survey, interface, heap, program, wanted, globals, scope, position, cost: 0 };
    translator.program.names = interface.properties.iter().map(|name| translator.text(name)).collect();
    translator.program.hosted = interface.properties.len();
    while let Some(&(function, has_this)) = translator.wanted.get(translator.program.functions.len()) {
        translator.function(function, has_this);
    }
    translator.program
}

impl<'a> Translator<'a> {
    fn function(&mut self, function: &'a ScriptFuncDef, has_this: bool) {
        let (start, switches) = (self.program.code.len(), self.program.switches.len());
        let (statements, top) = (body(function).statements(), usize::from(has_this));
        let changes_this = has_this && self.survey.may_change_this(statements);
        self.scope = Scope { top, has_this, changes_this, last_label: start, ..Scope::default() };
        self.scope.captured = Survey::captured(statements);
        self.position = body(function).position();
        for name in &function.params {
            let register = self.register();
            self.declare(name, register, false);
        }
        self.returning(statements);
        if self.scope.most_registers > MOST_REGISTERS
            || 2 * self.scope.most_closures > crate::sandbox::MAX_CALL_DEPTH / 2
        {
            self.program.code.truncate(start);
            self.program.positions.truncate(start);
            self.position = body(function).position();
            self.unsupported("a function with so many variables or nested closures");
        }
        let (code, labels) = (&mut self.program.code[start..], &self.scope.labels);
        let cases = self.program.switches[switches..].iter_mut().flat_map(|cases| cases.values_mut());
        code.iter_mut()
            .filter_map(|it| it.op.target())
            .chain(cases)
            .for_each(|target| *target = labels[*target as usize]);
        jumps::shorten(&mut self.program.code, start);
        self.program.functions.push(Function { start: start as Target, levels: 2 * self.scope.most_closures });
    }

    /// The place of a function among the program's.
    fn want(&mut self, function: &'a Rc<ScriptFuncDef>, has_this: bool) -> u32 {
        let known = self.wanted.iter().position(|known| Rc::ptr_eq(known.0, function) && known.1 == has_this);
        known.unwrap_or_else(|| {
            self.wanted.push((function, has_this));
            self.wanted.len() - 1
        }) as u32
    }

    fn emit(&mut self, op: Op) {
        self.program.code.push(Instruction { op, cost: std::mem::take(&mut self.cost) });
        self.program.positions.push(self.position);
    }

    fn copy(&mut self, to: Register, from: Register) {
        if to != from {
            self.emit(Op::Move { to, from });
        }
    }

    /// The last instruction, unless a jump may lead to what follows it.
    fn last_op(&mut self) -> Option<&mut Instruction> {
        let is_straight = self.program.code.len() > self.scope.last_label;
        self.program.code.last_mut().filter(|_| is_straight)
    }

    /// Counts an operation of Rhai's, at a node.
    fn count(&mut self, position: Position) {
        self.cost += 1;
        self.position = position.or_else(self.position);
    }

    /// Leaves to Rhai whatever gets here. `what` is the subject of "is not compiled".
    fn unsupported(&mut self, what: &str) {
        self.program.reasons.push(format!("{what} is not compiled"));
        self.emit(Op::GiveUp { reason: Some(self.program.reasons.len() as u32 - 1), is_sure: true });
    }

    /// The same unless a jump, which is given its target, passes it by.
    fn unsupported_unless(&mut self, jump: impl FnOnce(Target) -> Op, what: &str) {
        let past = self.label();
        self.emit(jump(past));
        self.program.reasons.push(format!("{what} is not compiled"));
        self.emit(Op::GiveUp { reason: Some(self.program.reasons.len() as u32 - 1), is_sure: false });
        self.place(past);
    }

    fn label(&mut self) -> Target {
        self.scope.labels.push(0);
        self.scope.labels.len() as Target - 1
    }

    /// Puts a label here. What has been counted stays before it, since a jump does not pay for that.
    fn place(&mut self, label: Target) {
        let is_straight = self.program.code.len() > self.scope.last_label;
        match self.program.code.last_mut().filter(|_| is_straight) {
            _ if self.cost == 0 => {}
            Some(last)
                if last.op.clone().target().is_none() && !matches!(last.op, Op::Return { .. } | Op::Switch { .. }) =>
            {
                last.cost += std::mem::take(&mut self.cost);
            }
            _ => self.emit(Op::Nothing),
        }
        self.scope.last_label = self.program.code.len();
        self.scope.labels[label as usize] = self.scope.last_label as Target;
    }

    /// Takes the next free register.
    fn register(&mut self) -> Register {
        self.scope.top += 1;
        self.scope.most_registers = self.scope.most_registers.max(self.scope.top);
        (self.scope.top - 1) as Register
    }

    /// The register that would be taken next.
    fn top(&self) -> Register {
        self.scope.top as Register
    }

    /// Runs `work`, and then frees the registers and the variables that it has taken.
    fn scoped<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let (top, variables) = (self.scope.top, self.scope.variables.len());
        let result = work(self);
        self.scope.top = top;
        self.scope.variables.truncate(variables);
        result
    }

    fn declare(&mut self, name: &'a str, register: Register, is_constant: bool) {
        self.scope.variables.push(Variable { name, register, is_constant });
    }
}
