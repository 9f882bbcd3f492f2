//! Runs compiled code.

use std::sync::Arc;

use super::access::place;
use super::code::{Instruction, Op, Program, Register, Test};
use super::operators::Operator;
use super::parts::{self, Budget, Caller, Parts, SLICE};
use super::translate::translate;
use super::value::{Value, kind};
use super::{Fallbacks, Heap, Host, Interface, Outcome, Stop, library};
use crate::sandbox::MAX_CALL_DEPTH;
use crate::{Sandbox, Script};

const REGISTERS: usize = Register::MAX as usize + 1;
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
        let (callers, foreign) = (Vec::new(), None);
        let parts = Parts { heap, callers, source, foreign, granted: 0, fuel: 0, changes: 0, stopped_at: 0 };
        let needs_sandbox = vec![false; interface.entries.len()];
        Self { program, stack: vec![Value::UNIT; 2 * REGISTERS], parts, fallbacks, needs_sandbox }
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
    pub fn call<H: Host>(&mut self, host: &mut H, entry: usize, arguments: &[Value], budget: Budget) -> Outcome {
        self.stack.iter_mut().zip(arguments).for_each(|(register, argument)| *register = *argument);
        let parts = &mut self.parts;
        parts.callers.clear();
        parts.granted = budget.operations.min(SLICE);
        (parts.fuel, parts.changes) = (parts.granted as i64, 0);
        let start = self.program.functions[entry].start as usize;
        let result = execute(&self.program, &mut self.stack, parts, host, &budget, (start, 0, SPARE_LEVELS))?;
        if self.operations() > budget.operations { Err(Stop::Spent) } else { Ok(result) }
    }

    /// Notes that Rhai has made the last call again, and has succeeded.
    #[cold]
    pub fn note_fallback(&self, stop: Stop) {
        let (Some(fallbacks), at) = (&self.fallbacks, self.parts.stopped_at) else { return };
        fallbacks.add(&self.parts.source, self.program.positions[at], &parts::reason(&self.program, at, stop), 1);
    }
}

/// Runs from an instruction, with registers from a base and so many of Rhai's levels down, to the end of that call or
/// comparison.
#[expect(clippy::too_many_lines, reason = "an arm for each instruction, in the one loop that all time is spent in")]
fn execute<H: Host>(
    program: &Program,
    stack: &mut Vec<Value>,
    parts: &mut Parts,
    host: &mut H,
    budget: &Budget,
    (mut next, mut base, mut levels): (usize, usize, usize),
) -> Outcome {
    let (code, outer_calls, mut fuel) = (&program.code[..], parts.callers.len(), parts.fuel);
    let mut registers: &mut [Value; REGISTERS] = window(stack, base);
    macro_rules! get {
        ($register:expr) => {
            registers[usize::from($register)]
        };
    }
    macro_rules! or_stop {
        ($outcome:expr) => {
            match $outcome {
                Ok(value) => value,
                Err(stop) => break Err(stop),
            }
        };
    }
    macro_rules! check_limits {
        () => {
            if fuel < 0 {
                fuel = or_stop!(parts.refuel(fuel, budget));
            }
        };
    }
    macro_rules! charged {
        ($outcome:expr) => {{
            let value = or_stop!($outcome);
            fuel -= std::mem::take(&mut parts.heap.operations) as i64;
            value
        }};
    }
    macro_rules! binary {
        ($operator:expr, $a:expr, $b:expr) => {{
            let (a, b): (Value, Value) = ($a, $b);
            match a.as_numbers(b).and_then(|(a, b)| $operator.of_numbers(a, b)) {
                Some(result) => result,
                None => or_stop!(parts.binary(host, budget, $operator, a, b)),
            }
        }};
    }
    macro_rules! jump_if {
        ($condition:expr, $target:expr) => {
            if $condition {
                next = $target as usize;
            }
        };
    }
    macro_rules! compare {
        ($operator:expr, $orders:expr, $when:expr, $a:expr, $b:expr) => {{
            let (a, b): (Value, Value) = ($a, $b);
            match a.as_numbers(b) {
                Some((a, b)) => $orders.has(a.cmp(&b)),
                None => or_stop!(parts.compare(host, budget, $operator, a, b)) == $when,
            }
        }};
    }
    macro_rules! row {
        ($first:expr, $count:expr) => {
            registers[usize::from($first)..][..usize::from($count)]
        };
    }

    let outcome = loop {
        let Instruction { op, cost } = &code[next];
        (next, fuel) = (next + 1, fuel - i64::from(*cost));
        match *op {
            Op::Nothing => {}
            Op::GiveUp { .. } => break Err(Stop::Unusual),
            Op::Move { to, from } => get!(to) = parts.heap.share(get!(from)),
            Op::Number { to, number } => get!(to) = Value::number(number.into()),
            Op::Constant { to, constant } => get!(to) = program.constants[constant as usize],
            Op::Array { to, first, count } => {
                get!(to) = or_stop!(parts.heap.new_array(row!(first, count).iter().copied()))
            }
            Op::Map { to, first, keys } => {
                get!(to) = or_stop!(parts.new_map(program.constants[keys as usize], &registers[usize::from(first)..]));
            }
            Op::Text { to, first, count } => get!(to) = or_stop!(parts.new_text(budget, &mut row!(first, count))),

            Op::Add { to, a, b } => get!(to) = binary!(Operator::Add, get!(a), get!(b)),
            Op::AddNumber { to, a, number } => get!(to) = binary!(Operator::Add, get!(a), Value::number(number.into())),
            Op::Subtract { to, a, b } => get!(to) = binary!(Operator::Subtract, get!(a), get!(b)),
            Op::Binary { operator, to, a, b } => get!(to) = binary!(operator, get!(a), get!(b)),
            Op::BinaryNumber { operator, to, a, number } => {
                get!(to) = binary!(operator, get!(a), Value::number(number.into()));
            }
            Op::Not { to, a } => get!(to) = Value::flag(!or_stop!(get!(a).as_flag().ok_or(Stop::Unusual))),
            Op::Negate { to, a } => get!(to) = or_stop!(parts::negated(get!(a))),

            Op::Index { to, whole, index } => {
                let (whole, index) = (get!(whole), get!(index));
                get!(to) = or_stop!(item_at(&parts.heap, whole, index).or_else(|stop| {
                    let (object, property) = program.property_at(&parts.heap, whole, index).ok_or(stop)?;
                    host.get(&mut parts.heap, object, property)
                }));
            }
            Op::IndexNumber { to, whole, index } => {
                get!(to) = or_stop!(item_at(&parts.heap, get!(whole), Value::number(index.into())));
            }
            Op::Property { to, whole, name } => {
                let (whole, name) = (get!(whole), &program.names[name as usize]);
                get!(to) = if let (Some(object), Some(property)) = (whole.as_object(), name.hosted) {
                    fuel -= 1;
                    or_stop!(host.get(&mut parts.heap, object, property))
                } else {
                    or_stop!(parts.property(budget, whole, name.text))
                };
            }
            Op::SetIndex { whole, index, value, is_variable } => {
                let (value, owner) = (parts.heap.share(get!(value)), is_variable.then_some(base + usize::from(whole)));
                let (old, index) = (get!(whole), get!(index));
                get!(whole) = or_stop!(parts.heap.with_item(old, index, value, owner).or_else(|stop| {
                    let (object, property) = program.property_at(&parts.heap, old, index).ok_or(stop)?;
                    parts.changes += 1;
                    host.set(&mut parts.heap, object, property, value).map(|()| old)
                }));
            }
            Op::SetProperty { whole, name, value, is_variable } => {
                let (value, name) = (parts.heap.share(get!(value)), &program.names[name as usize]);
                if let (Some(object), Some(property)) = (get!(whole).as_object(), name.hosted) {
                    parts.changes += 1;
                    or_stop!(host.set(&mut parts.heap, object, property, value));
                } else {
                    let owner = is_variable.then_some(base + usize::from(whole));
                    get!(whole) = or_stop!(parts.heap.with_item(get!(whole), name.text, value, owner));
                }
            }
            Op::Push { array, item } if get!(array).kind() == kind::ARRAY => {
                let item = parts.heap.share(get!(item));
                get!(array) = or_stop!(parts.heap.pushed(get!(array), item));
            }
            Op::Push { .. } => break Err(Stop::Unusual),
            Op::Length { to, whole } => get!(to) = Value::number(or_stop!(length(&parts.heap, get!(whole))) as i64),
            Op::IsEmpty { to, whole } => get!(to) = Value::flag(or_stop!(length(&parts.heap, get!(whole))) == 0),
            Op::Contains { to, whole, item } => {
                let (whole, item) = (get!(whole), get!(item));
                let found = item.as_number().and_then(|_| parts.heap.index_of(whole, item));
                get!(to) = if let Some(place) = found {
                    fuel -= whole.length() as i64;
                    Value::flag(place >= 0)
                } else {
                    Value::flag(charged!(parts.contains(host, budget, whole, item)))
                };
            }
            Op::IsBetter { to, key, best } => {
                let (key, best) = (get!(key), get!(best));
                let order = library::order_of_keys(&parts.heap, key, if best.is_unit() { key } else { best });
                get!(to) = Value::flag(or_stop!(order.ok_or(Stop::Unusual)).is_gt() || best.is_unit());
            }

            Op::Jump { target } => next = target as usize,
            Op::Repeat { target } => {
                check_limits!();
                next = target as usize;
            }
            Op::JumpIf { a, when, target } => {
                jump_if!(or_stop!(get!(a).as_flag().ok_or(Stop::Unusual)) == when, target)
            }
            Op::JumpOn { test, a, when, target } => {
                let holds = match test {
                    Test::True => get!(a) == Value::flag(true),
                    Test::Unit => get!(a).is_unit(),
                    Test::Object => get!(a).as_object().is_some(),
                };
                jump_if!(holds == when, target);
            }
            Op::Compare { operator, orders, when, a, b, target } => {
                jump_if!(compare!(operator, orders, when, get!(a), get!(b)), target);
            }
            Op::CompareNumber { operator, orders, when, a, number, target } => {
                jump_if!(compare!(operator, orders, when, get!(a), Value::number(number.into())), target);
            }
            Op::JumpIfSame { a, b, target } => jump_if!(get!(a) == get!(b), target),
            Op::JumpUnlessWithin { a, range, target } => jump_if!(!parts::is_within(get!(a), get!(range)), target),
            Op::Switch { a, cases } => {
                let hash = or_stop!(parts.switch_hash(get!(a)));
                next = program.switches[cases as usize].get(&hash).map_or(next, |&target| target as usize);
            }
            Op::Begin { to, whole, is_for } => get!(to) = or_stop!(parts.cursor(budget, get!(whole), is_for)),
            Op::Next { to, cursor, target } => {
                check_limits!();
                // A cursor has its place in the high half, and its end in the low.
                let (kind, bits) = (get!(cursor).kind(), get!(cursor).bits());
                let place = (bits >> 32) as i32;
                if place < bits as i32 {
                    get!(cursor) = Value::of(kind, bits.wrapping_add(1 << 32));
                    get!(to) = if kind == kind::RANGE {
                        Value::number(place.into())
                    } else {
                        parts.heap.cells[place as usize]
                    };
                    next = target as usize;
                }
            }

            Op::Call { to, first, levels: down, function } => {
                check_limits!();
                let function = program.functions[function as usize];
                parts.callers.push(Caller { resume_at: next, base, levels, to, heap_level: parts.heap.level() });
                (base, levels) = (base + usize::from(first), levels + usize::from(down));
                if levels + function.levels > MAX_CALL_DEPTH {
                    break Err(Stop::TooDeep);
                }
                next = function.start as usize;
                registers = window(stack, base);
            }
            Op::Return { a, keeps_this } => {
                let result = parts.heap.share(get!(a));
                let is_nested = parts.callers.len() > outer_calls;
                let Some(caller) = parts.callers.pop_if(|_| is_nested) else { break Ok(result) };
                if !result.has_parts() && !keeps_this {
                    parts.heap.release(caller.heap_level);
                }
                (next, base, levels) = (caller.resume_at, caller.base, caller.levels);
                registers = window(stack, base);
                get!(caller.to) = result;
            }
            Op::Native { to, first, count, function } => {
                let (function, arguments) = (&program.natives[function as usize], &mut row!(first, count));
                let quick = function.quick.and_then(|quick| quick(&mut parts.heap, arguments));
                get!(to) = charged!(quick.map_or_else(|| parts.call_foreign(budget, &function.name, arguments), Ok));
            }
            Op::Hosted { to, first, count, function } => {
                get!(to) = charged!(host.call(&mut parts.heap, function as usize, &row!(first, count)));
            }
            Op::Sort { first, target } => {
                let (array, place) = (get!(first), base + usize::from(first));
                parts.fuel = fuel;
                let sorted = parts::sorted(parts, array, &mut |parts, a, b| {
                    stack[place + 1..place + 3].copy_from_slice(&[a, b]);
                    parts.fuel = if parts.fuel < 0 { parts.refuel(parts.fuel, budget)? } else { parts.fuel };
                    execute(program, stack, parts, host, budget, (next, base, levels))
                });
                registers = window(stack, base);
                get!(first) = or_stop!(sorted);
                (next, fuel) = (target as usize, parts.fuel);
            }
            Op::Answer { a } => break Ok(get!(a)),

            Op::Changes { to } => get!(to) = Value::number(parts.changes),
            Op::CheckWeight { a } => _ = or_stop!(parts.heap.checked(get!(a))),
        }
    };
    (parts.fuel, parts.stopped_at) = (fuel, next - 1);
    outcome
}

/// The registers of the call at a base.
#[inline]
fn window(stack: &mut Vec<Value>, base: usize) -> &mut [Value; REGISTERS] {
    if stack.len() < base + REGISTERS {
        stack.resize(2 * (base + REGISTERS), Value::UNIT);
    }
    stack[base..].first_chunk_mut().expect("the stack has just been made large enough")
}

#[inline]
fn item_at(heap: &Heap, whole: Value, index: Value) -> Outcome {
    let place =
        index.as_number().filter(|_| whole.kind() == kind::ARRAY).and_then(|index| place(index, whole.length()));
    place.map_or_else(|| heap.index(whole, index), |place| Ok(heap.cells[whole.span().start + place]))
}

#[inline]
fn length(heap: &Heap, whole: Value) -> Outcome<usize> {
    if whole.kind() == kind::ARRAY { Ok(whole.length()) } else { heap.count_parts(whole) }
}
