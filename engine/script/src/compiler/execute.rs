//! The loop that runs compiled code.

use std::hint::cold_path;

use super::access::place;
use super::code::{Instruction, Op, Program, Register, Test};
use super::operators::Operator;
use super::parts::{self, Budget, Caller, Parts};
use super::value::{Value, kind};
use super::{Heap, Host, Outcome, Stop, library};
use crate::sandbox::MAX_CALL_DEPTH;

pub const REGISTERS: usize = Register::MAX as usize + 1;

type Registers = [Value; REGISTERS];

/// Runs from an instruction, with registers from a base and so many of Rhai's levels down, to the end of that call or
/// comparison.
#[expect(clippy::too_many_lines, reason = "an arm for each instruction, in the one loop that all time is spent in")]
pub fn execute(
    program: &Program,
    stack: &mut Vec<Value>,
    parts: &mut Parts,
    host: &mut dyn Host,
    budget: &Budget,
    (start, mut base, mut levels): (usize, usize, usize),
) -> Outcome {
    let (code, outer_calls, mut fuel) = (&program.code[..], parts.callers.len(), parts.fuel);
    let (mut rest, mut registers) = (code[start..].iter(), window(stack, base));
    macro_rules! get {
        ($register:expr) => {
            registers[usize::from($register)]
        };
    }
    macro_rules! or_stop {
        ($outcome:expr) => {
            match $outcome {
                Ok(value) => value,
                Err(stop) => {
                    cold_path();
                    break Err(stop);
                }
            }
        };
    }
    // A call overwrites most of the processor's registers. The hint keeps the loop's own variables in them elsewhere.
    macro_rules! called {
        ($outcome:expr) => {{
            cold_path();
            or_stop!($outcome)
        }};
    }
    macro_rules! check_limits {
        () => {
            if fuel < 0 {
                fuel = called!(parts.refuel(fuel, budget));
            }
        };
    }
    macro_rules! charged {
        ($outcome:expr) => {{
            let value = called!($outcome);
            fuel -= std::mem::take(&mut parts.heap.operations) as i64;
            value
        }};
    }
    macro_rules! binary {
        ($operator:expr, $a:expr, $b:expr) => {
            binary!($operator, $operator, $a, $b)
        };
        ($of_numbers:expr, $operator:expr, $a:expr, $b:expr) => {{
            let (a, b): (Value, Value) = ($a, $b);
            match a.as_numbers(b).and_then(|(a, b)| $of_numbers.of_numbers(a, b)) {
                Some(result) => result,
                None => called!(parts.binary(host, budget, $operator, a, b)),
            }
        }};
    }
    macro_rules! jump_if {
        ($condition:expr, $target:expr) => {
            if $condition {
                rest = code[$target as usize..].iter();
            }
        };
    }
    macro_rules! compare {
        ($operator:expr, $orders:expr, $when:expr, $a:expr, $b:expr) => {{
            let (a, b): (Value, Value) = ($a, $b);
            match a.as_numbers(b) {
                Some((a, b)) => $orders.has(a.cmp(&b)),
                None => called!(parts.compare(host, budget, $operator, a, b)) == $when,
            }
        }};
    }
    macro_rules! row {
        ($first:expr, $count:expr) => {
            registers[usize::from($first)..usize::from($first) + usize::from($count)]
        };
    }
    macro_rules! index {
        ($whole:expr, $index:expr) => {{
            let (whole, index): (Value, Value) = ($whole, $index);
            match item_at(&parts.heap, whole, index) {
                Some(item) => item,
                None => called!(parts.index(program, host, whole, index)),
            }
        }};
    }
    macro_rules! contains {
        ($whole:expr, $item:expr) => {{
            let (whole, item): (Value, Value) = ($whole, $item);
            match parts.heap.has_unique(whole, item) {
                Some((is_there, operations)) => {
                    fuel -= operations as i64;
                    is_there
                }
                None => charged!(parts.contains(host, budget, whole, item)),
            }
        }};
    }

    let outcome = loop {
        let Some(Instruction { op, cost }) = rest.next() else { break Err(Stop::Unusual) };
        fuel -= i64::from(*cost);
        match *op {
            Op::Nothing => {}
            Op::Move { to, from } => get!(to) = parts.heap.share(get!(from)),
            Op::Number { to, number } => get!(to) = Value::number(number.into()),
            Op::Constant { to, constant } => get!(to) = program.constants[constant as usize],
            Op::Flag { to, flag, target } => {
                get!(to) = Value::flag(flag);
                jump_if!(true, target);
            }

            Op::Add { operator, to, a, b } => get!(to) = binary!(Operator::Add, operator, get!(a), get!(b)),
            Op::AddNumber { operator, to, a, number } => {
                get!(to) = binary!(Operator::Add, operator, get!(a), Value::number(number.into()));
            }
            Op::Subtract { to, a, b } => get!(to) = binary!(Operator::Subtract, get!(a), get!(b)),
            Op::Binary { operator, to, a, b } => get!(to) = binary!(operator, get!(a), get!(b)),
            Op::BinaryNumber { operator, to, a, number } => {
                get!(to) = binary!(operator, get!(a), Value::number(number.into()));
            }
            Op::Not { to, a } => get!(to) = Value::flag(!or_stop!(get!(a).as_flag().ok_or(Stop::Unusual))),

            Op::Index { to, whole, index } => get!(to) = index!(get!(whole), get!(index)),
            Op::IndexNumber { to, whole, index } => get!(to) = index!(get!(whole), Value::number(index.into())),
            Op::IndexConstant { to, constant, index } => {
                get!(to) = index!(program.constants[constant as usize], get!(index));
            }
            Op::Property { to, whole, name } => {
                get!(to) = match parts.properties.find(get!(whole), name) {
                    Some(value) => value,
                    None if let Some(object) = get!(whole).as_object().filter(|_| (name as usize) < program.hosted) => {
                        let value = called!(host.get(&mut parts.heap, object, name as usize));
                        if parts.heap.is_pinned(value) {
                            parts.properties.keep(get!(whole), name as usize, value);
                        }
                        value
                    }
                    None => called!(parts.property(budget, get!(whole), program.names[name as usize])),
                };
            }
            Op::Push { array, item } if get!(array).kind() == kind::ARRAY => {
                let item = parts.heap.share(get!(item));
                get!(array) = or_stop!(parts.heap.pushed(get!(array), item));
            }
            Op::GiveUp { .. } | Op::Push { .. } => break Err(Stop::Unusual),
            Op::Length { to, whole } => get!(to) = Value::number(or_stop!(length(&parts.heap, get!(whole))) as i64),
            Op::IsEmpty { to, whole } => get!(to) = Value::flag(or_stop!(length(&parts.heap, get!(whole))) == 0),
            Op::Contains { to, whole, item } => get!(to) = Value::flag(contains!(get!(whole), get!(item))),

            Op::InConstant { to, constant, item } => {
                get!(to) = Value::flag(contains!(program.constants[constant as usize], get!(item)));
            }

            Op::Jump { target } => jump_if!(true, target),
            Op::Repeat { target } => {
                check_limits!();
                jump_if!(true, target);
            }
            Op::JumpIf { a, when, target } => {
                jump_if!(or_stop!(get!(a).as_flag().ok_or(Stop::Unusual)) == when, target);
            }
            Op::JumpOn { test, a, when, target } => {
                let holds = match test {
                    Test::True => get!(a) == Value::flag(true),
                    Test::Unit => get!(a).is_unit(),
                    Test::Object => get!(a).as_object().is_some(),
                };
                jump_if!(holds == when, target);
            }
            Op::JumpIfEmpty { whole, when, target } => {
                jump_if!((or_stop!(length(&parts.heap, get!(whole))) == 0) == when, target);
            }
            Op::JumpIfContains { whole, item, when, target } => {
                jump_if!(contains!(get!(whole), get!(item)) == when, target);
            }
            Op::JumpIfInConstant { constant, item, when, target } => {
                jump_if!(contains!(program.constants[constant as usize], get!(item)) == when, target);
            }
            Op::JumpIfEqualsConstant { a, constant, when, target } => {
                let (a, b) = (get!(a), program.constants[constant as usize]);
                let is_equal =
                    a == b || (!parts.heap.is_unique(a) && called!(parts.compare(host, budget, Operator::Equal, a, b)));
                jump_if!(is_equal == when, target);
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
                if let Some(&target) = program.switches[cases as usize].get(&called!(parts.switch_hash(get!(a)))) {
                    jump_if!(true, target);
                }
            }
            Op::Begin { to, whole, is_for, target } => {
                let whole = parts.heap.share(get!(whole));
                // A cursor has its place in the high half, and its end in the low.
                get!(to) = if whole.kind() == kind::ARRAY {
                    whole.cursor()
                } else {
                    called!(parts.cursor(budget, whole, is_for))
                };
                jump_if!(true, target);
            }
            Op::Next { to, cursor, target } => {
                check_limits!();
                let (is_range, bits) = (get!(cursor).kind() == kind::RANGE, get!(cursor).bits());
                let place = (bits >> 32) as i32;
                if place < bits as i32 {
                    get!(cursor).set_bits(bits.wrapping_add(1 << 32));
                    get!(to) = if is_range { Value::number(place.into()) } else { parts.heap.cells[place as usize] };
                    jump_if!(true, target);
                }
            }

            Op::Call { to, first, levels: down, function } => {
                check_limits!();
                cold_path();
                let (function, resume_at) = (program.functions[function as usize], code.len() - rest.len());
                parts.callers.push(Caller { resume_at, base, levels, to, heap_level: parts.heap.level() });
                (base, levels) = (base + usize::from(first), levels + usize::from(down));
                if levels + function.levels > MAX_CALL_DEPTH {
                    break Err(Stop::TooDeep);
                }
                jump_if!(true, function.start);
                registers = window(stack, base);
            }
            Op::Return { a, keeps_this } => {
                cold_path();
                let result = parts.heap.share(get!(a));
                let is_nested = parts.callers.len() > outer_calls;
                let Some(caller) = parts.callers.pop_if(|_| is_nested) else { break Ok(result) };
                if !result.has_parts() && !keeps_this {
                    parts.heap.release(caller.heap_level);
                }
                (base, levels) = (caller.base, caller.levels);
                jump_if!(true, caller.resume_at);
                registers = window(stack, base);
                get!(caller.to) = result;
            }
            Op::Pure { to, a, b, count, function } => {
                let mut arguments = [parts.heap.share(get!(a)), parts.heap.share(get!(b))];
                get!(to) = charged!(parts.call_native(
                    budget,
                    &program.natives[function as usize],
                    &mut arguments[..count.into()]
                ));
            }
            Op::Sort { first, target } => {
                let (array, place, start) = (get!(first), base + usize::from(first), code.len() - rest.len());
                cold_path();
                parts.fuel = fuel;
                let (stack_inside, host, from) = (&mut *stack, &mut *host, (start, base, levels));
                let sorted = parts::sorted(parts, array, &mut move |parts, a, b| {
                    stack_inside[place + 1..place + 3].copy_from_slice(&[a, b]);
                    parts.fuel = if parts.fuel < 0 { parts.refuel(parts.fuel, budget)? } else { parts.fuel };
                    execute(program, stack_inside, parts, host, budget, from)
                });
                registers = window(stack, base);
                get!(first) = called!(sorted);
                fuel = parts.fuel;
                jump_if!(true, target);
            }
            Op::Answer { a } => break Ok(get!(a)),

            Op::Array { to, first, count } => get!(to) = called!(parts.heap.copy_array(&row!(first, count))),
            Op::Map { to, first, keys } => {
                get!(to) = called!(parts.new_map(program.constants[keys as usize], &registers[first.into()..]));
            }
            Op::Text { to, first, count } => get!(to) = called!(parts.new_text(budget, &mut row!(first, count))),
            Op::Negate { to, a } => get!(to) = or_stop!(parts::negated(get!(a))),
            Op::SetIndex { whole, index, value, is_variable } => {
                let owner = is_variable.then_some(base + usize::from(whole));
                get!(whole) = called!(parts.set_item(program, host, [get!(whole), get!(index), get!(value)], owner));
            }
            Op::SetProperty { whole, name, value, .. } if get!(whole).as_object().is_some() => {
                called!(parts.set_property(host, get!(whole), name as usize, get!(value)));
            }
            Op::SetProperty { whole, name, value, is_variable } => {
                let (key, owner) = (program.names[name as usize], is_variable.then_some(base + usize::from(whole)));
                get!(whole) = called!(parts.set_item(program, host, [get!(whole), key, get!(value)], owner));
            }
            Op::IsBetter { to, key, best } => {
                let (key, best) = (get!(key), get!(best));
                cold_path();
                let order = library::order_of_keys(&parts.heap, key, if best.is_unit() { key } else { best });
                get!(to) = Value::flag(or_stop!(order.ok_or(Stop::Unusual)).is_gt() || best.is_unit());
            }
            Op::Native { to, first, count, function } => {
                get!(to) =
                    charged!(parts.call_native(budget, &program.natives[function as usize], &mut row!(first, count)));
            }
            Op::Hosted { to, first, count, function } => {
                get!(to) = charged!(host.call(&mut parts.heap, function as usize, &row!(first, count)));
            }
            Op::Probe { a, code } => {
                cold_path();
                parts.tally.probe(code, get!(a).as_flag(), get!(a).as_number(), 1);
            }
            Op::Changes { to } => get!(to) = Value::number(parts.changes),
            Op::CheckWeight { a } => _ = or_stop!(parts.heap.checked(get!(a))),
        }
    };
    (parts.fuel, parts.stopped_at) = (fuel, code.len() - rest.len() - 1);
    outcome
}

/// The registers of the call at a base.
#[inline]
fn window(stack: &mut Vec<Value>, base: usize) -> &mut Registers {
    if stack.len() < base + REGISTERS {
        stack.resize(2 * (base + REGISTERS), Value::UNIT);
    }
    stack[base..].first_chunk_mut().expect("the stack has just been made large enough")
}

#[inline]
fn item_at(heap: &Heap, whole: Value, index: Value) -> Option<Value> {
    let place = place(index.as_number().filter(|_| whole.kind() == kind::ARRAY)?, whole.length())?;
    heap.cells.get(whole.span().start + place).copied()
}

#[inline]
fn length(heap: &Heap, whole: Value) -> Outcome<usize> {
    if whole.kind() == kind::ARRAY {
        Ok(whole.length())
    } else {
        cold_path();
        heap.count_parts(whole)
    }
}
