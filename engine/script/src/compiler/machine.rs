//! A compiled script, and the calls of its entries.

use std::rc::Rc;
use std::sync::Arc;

use super::code::{Op, Program};
use super::execute::{REGISTERS, execute};
use super::parts::{self, Budget, Parts, SLICE};
use super::translate::translate;
use super::{Fallbacks, Heap, Host, Interface, Outcome, Stop, Value};
use crate::coverage::{Probes, Tally};
use crate::{Sandbox, Script};

/// The levels that Rhai may take to start a call, and for a native function at its deepest point.
const SPARE_LEVELS: usize = 3;

/// A compiled script, with the room to run it.
pub struct Machine {
    program: Program,
    stack: Vec<Value>,
    parts: Parts,
    fallbacks: Option<Arc<Fallbacks>>,
    /// By entry, whether a call of it has needed the sandbox.
    needs_sandbox: Vec<bool>,
    probes: Option<Rc<Probes>>,
}

impl Machine {
    /// Compiles a script whose top level has run.
    pub fn new(script: &Script, interface: Interface) -> Self {
        let mut heap = Heap::new();
        let program = translate(script, interface, &mut heap);
        heap.end_constants();
        let (source, fallbacks) = (script.source.clone(), script.sandbox.options.fallbacks.clone());
        for (instruction, &position) in program.code.iter().zip(&program.positions) {
            if let (Op::GiveUp { reason: Some(reason), is_sure: true }, Some(fallbacks)) = (instruction.op, &fallbacks)
            {
                fallbacks.add(&source, position, &program.reasons[reason as usize], 0);
            }
        }
        let parts = Parts::new(
            heap,
            source,
            interface.properties.len(),
            Tally::new(script.probes.as_ref().map_or(0, |probes| probes.slots)),
        );
        let needs_sandbox = vec![false; interface.entries.len()];
        Self {
            program,
            stack: vec![Value::UNIT; 2 * REGISTERS],
            parts,
            fallbacks,
            needs_sandbox,
            probes: script.probes.clone(),
        }
    }

    /// Runs `attempt`, which calls an entry. Most calls are short and take little, and so need not enter the sandbox.
    /// One that turns out to need it is begun again there, as are all later ones of that entry.
    #[inline]
    pub fn attempt<T>(
        &mut self,
        entry: usize,
        sandbox: &Sandbox,
        mut attempt: impl FnMut(&mut Self, Option<&Sandbox>) -> Outcome<T>,
    ) -> Outcome<T> {
        if !self.needs_sandbox[entry] {
            match attempt(self, None) {
                Err(Stop::NeedsSandbox) => self.needs_sandbox[entry] = true,
                outcome => return outcome,
            }
        }
        sandbox.try_inside(|| attempt(self, Some(sandbox)))
    }

    /// Forgets the last call, and gives the heap for the arguments of the next.
    #[inline]
    pub fn begin(&mut self) -> &mut Heap {
        self.parts.heap.clear();
        &mut self.parts.heap
    }

    /// The heap, with the result of the last call.
    #[inline]
    pub fn heap(&self) -> &Heap {
        &self.parts.heap
    }

    /// The first argument of the last call, as that call has left it.
    pub fn this(&self) -> Value {
        self.stack[0]
    }

    /// The operations of the last call.
    #[inline]
    pub fn operations(&self) -> u64 {
        self.parts.granted.saturating_add_signed(-self.parts.fuel)
    }

    /// Calls one of the entries.
    #[inline]
    pub fn call(&mut self, host: &mut dyn Host, entry: usize, arguments: &[Value], budget: Budget) -> Outcome {
        self.stack.iter_mut().zip(arguments).for_each(|(register, argument)| *register = *argument);
        let parts = &mut self.parts;
        parts.callers.clear();
        parts.properties.forget_all();
        parts.granted = budget.operations.min(SLICE);
        (parts.fuel, parts.changes) = (parts.granted as i64, 0);
        let start = self.program.functions[entry].start as usize;
        let result = execute(&self.program, &mut self.stack, parts, host, &budget, (start, 0, SPARE_LEVELS));
        let result =
            result.and_then(|result| if self.operations() > budget.operations { Err(Stop::Spent) } else { Ok(result) });
        if let Some(probes) = &self.probes {
            if result.is_ok() {
                probes.absorb(&mut self.parts.tally);
            }
            self.parts.tally.clear();
        }
        result
    }

    /// Notes that Rhai has made the last call again, and has succeeded.
    #[cold]
    pub fn note_fallback(&self, stop: Stop) {
        let (Some(fallbacks), at) = (&self.fallbacks, self.parts.stopped_at) else { return };
        fallbacks.add(&self.parts.source, self.program.positions[at], &parts::reason(&self.program, at, stop), 1);
    }
}
