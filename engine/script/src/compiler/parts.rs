//! A machine without its registers, and the steps that are too long or too rare to stand in its loop.

use super::code::{Native, Op, Program, Register};
use super::foreign::{Foreign, switch_hash};
use super::heap::Level;
use super::operators::Operator;
use super::properties::Properties;
use super::value::{Value, kind};
use super::{Heap, Host, Outcome, Stop};
use crate::coverage::Tally;
use crate::sorting::{merge_sort, must_swap};
use crate::{Sandbox, Source};

/// Operations between two looks at the clock. A call that takes no more needs no sandbox.
pub const SLICE: u64 = 1 << 16;

/// What one call may spend.
#[derive(Clone, Copy)]
pub struct Budget<'a> {
    /// Operations.
    pub operations: u64,
    /// The script's sandbox, if the call is made inside it.
    pub sandbox: Option<&'a Sandbox>,
}

/// A call that waits for the one that it has made.
pub struct Caller {
    pub resume_at: usize,
    pub base: usize,
    pub levels: usize,
    pub to: Register,
    pub(super) heap_level: Level,
}

/// All of a machine but its registers.
pub struct Parts {
    pub heap: Heap,
    pub callers: Vec<Caller>,
    pub properties: Properties,
    /// What the probes have seen in this call.
    pub tally: Tally,
    pub source: Source,
    pub foreign: Option<Foreign>,
    /// The operations of this call, with the slice that is being spent, and what is left of that slice.
    pub granted: u64,
    pub fuel: i64,
    /// How many properties of objects this call has changed.
    pub changes: i64,
    /// The instruction that ran last, once a call has stopped.
    pub stopped_at: usize,
}

impl Parts {
    /// For a host with so many properties.
    pub fn new(heap: Heap, source: Source, properties: usize, tally: Tally) -> Self {
        let (callers, properties) = (Vec::new(), Properties::new(properties));
        Self { heap, callers, properties, tally, source, foreign: None, granted: 0, fuel: 0, changes: 0, stopped_at: 0 }
    }

    /// Looks at the limits once a slice is spent, and gives the next.
    #[cold]
    pub fn refuel(&mut self, fuel: i64, budget: &Budget) -> Outcome<i64> {
        let spent = self.granted.saturating_add_signed(-fuel);
        let slice = budget.operations.checked_sub(spent).ok_or(Stop::Spent)?.min(SLICE);
        budget.sandbox.ok_or(Stop::NeedsSandbox)?.charge(0).map_err(|_| Stop::Spent)?;
        self.granted = spent + slice;
        Ok(slice as i64)
    }

    #[inline]
    pub fn call_native(&mut self, budget: &Budget, function: &Native, arguments: &mut [Value]) -> Outcome {
        let quick = function.quick.and_then(|quick| quick(&mut self.heap, arguments));
        quick.map_or_else(|| self.call_foreign(budget, &function.name, arguments), Ok)
    }

    /// Rhai's functions run only inside the sandbox, which catches their panics.
    #[inline(never)]
    pub fn call_foreign(&mut self, budget: &Budget, name: &str, arguments: &mut [Value]) -> Outcome {
        budget.sandbox.ok_or(Stop::NeedsSandbox)?.charge(0).map_err(|_| Stop::Spent)?;
        self.foreign.get_or_insert_with(|| Foreign::new(&self.source)).call(&mut self.heap, name, arguments)
    }

    /// An operator on anything but two whole numbers.
    #[inline(never)]
    pub fn binary(&mut self, host: &mut dyn Host, budget: &Budget, operator: Operator, a: Value, b: Value) -> Outcome {
        if let (Operator::Add, kind::ARRAY, kind::ARRAY) | (Operator::AddTo, kind::ARRAY, _) =
            (operator, a.kind(), b.kind())
        {
            let (a, b) = (self.heap.share(a), self.heap.share(b));
            return if b.kind() == kind::ARRAY { self.heap.joined_arrays(a, b) } else { self.heap.pushed(a, b) };
        }
        let operator = if operator == Operator::AddTo { Operator::Add } else { operator };
        if let (Some(a), Some(b), Operator::Equal | Operator::Unequal) = (a.as_object(), b.as_object(), operator) {
            return Ok(Value::flag(host.are_equal(a, b)? == (operator == Operator::Equal)));
        }
        let quick = operator.of_others(&mut self.heap, a, b);
        quick.unwrap_or_else(|| self.call_foreign(budget, operator.symbol(), &mut [a, b]))
    }

    /// The same for a comparison.
    #[inline(never)]
    pub fn compare(
        &mut self,
        host: &mut dyn Host,
        budget: &Budget,
        operator: Operator,
        a: Value,
        b: Value,
    ) -> Outcome<bool> {
        match (operator, a.kind(), b.kind()) {
            (Operator::Equal | Operator::Unequal, kind::TEXT, other @ (kind::TEXT | kind::NUMBER | kind::ARRAY))
            | (Operator::Equal | Operator::Unequal, other @ (kind::NUMBER | kind::ARRAY), kind::TEXT) => {
                Ok((other == kind::TEXT && self.heap.same_text(a, b)) == (operator == Operator::Equal))
            }
            _ => self.binary(host, budget, operator, a, b)?.as_flag().ok_or(Stop::Unusual),
        }
    }

    /// `item in whole`.
    #[inline(never)]
    pub fn contains(&mut self, host: &mut dyn Host, budget: &Budget, whole: Value, item: Value) -> Outcome<bool> {
        let heap = &mut self.heap;
        let known = match (whole.kind(), item.kind(), item.as_object()) {
            (kind::ARRAY, _, Some(wanted)) => {
                for other in heap.cells(whole).iter().filter_map(|other| other.as_object()) {
                    if host.are_equal(other, wanted)? {
                        return Ok(true);
                    }
                }
                Some(false)
            }
            (kind::ARRAY, wanted, _) => {
                let place = heap.index_of(whole, item);
                heap.operations += if wanted == kind::TEXT && place.is_some() { whole.length() as u64 } else { 0 };
                place.map(|place| place >= 0)
            }
            (kind::MAP, kind::TEXT, _) => Some(heap.find_key(whole, item).is_ok()),
            (kind::TEXT, kind::TEXT, _) => Some(heap.bytes[whole.span()].contains(&heap.bytes[item.span()])),
            _ => whole.as_range().zip(item.as_number()).map(|(range, number)| range.contains(&number)),
        };
        known.map_or_else(
            || self.call_foreign(budget, "contains", &mut [whole, item])?.as_flag().ok_or(Stop::Unusual),
            Ok,
        )
    }

    /// `whole[index]`, where that is no item of an array.
    #[inline(never)]
    pub fn index(&mut self, program: &Program, host: &mut dyn Host, whole: Value, index: Value) -> Outcome {
        let Some(object) = whole.as_object() else { return self.heap.index(whole, index) };
        let property = program.property_at(&self.heap, index).ok_or(Stop::Unusual)?;
        host.get(&mut self.heap, object, property)
    }

    /// `whole` after `whole[index] = value`. See [`Heap::with_cell`] for `owner`.
    #[inline(never)]
    pub fn set_item(
        &mut self,
        program: &Program,
        host: &mut dyn Host,
        [whole, index, value]: [Value; 3],
        owner: Option<usize>,
    ) -> Outcome {
        if whole.as_object().is_some() {
            let property = program.property_at(&self.heap, index).ok_or(Stop::Unusual)?;
            return self.set_property(host, whole, property, value).map(|()| whole);
        }
        let value = self.heap.share(value);
        self.heap.with_item(whole, index, value, owner)
    }

    /// Changes a property of an object.
    #[inline]
    pub fn set_property(&mut self, host: &mut dyn Host, whole: Value, property: usize, value: Value) -> Outcome<()> {
        let object = whole.as_object().filter(|_| property < self.properties.count()).ok_or(Stop::Unusual)?;
        let value = self.heap.share(value);
        self.changes += 1;
        self.properties.forget(property);
        host.set(&mut self.heap, object, property, value)
    }

    /// `whole.name`, where that is not the host's.
    #[inline(never)]
    pub fn property(&mut self, budget: &Budget, whole: Value, name: Value) -> Outcome {
        if whole.kind() == kind::MAP {
            return self.heap.look_up(whole, name).flatten().ok_or(Stop::Unusual);
        }
        match &self.heap.bytes[name.span()] {
            "len" => self.heap.count_parts(whole).map(|count| Value::number(count as i64)),
            "is_empty" if whole.has_parts() => Ok(Value::flag(whole.length() == 0)),
            name => self.call_foreign(budget, &format!("get${name}"), &mut [whole]),
        }
    }

    /// A map with these keys, and the first of these values.
    #[inline(never)]
    pub fn new_map(&mut self, keys: Value, values: &[Value]) -> Outcome {
        let (start, count) = (self.heap.cells.len(), keys.length());
        // The keys weigh as much as their array does, less its items.
        let (cells, mut mass) = (&mut self.heap.cells, keys.mass() + count as u64);
        for (key, &value) in keys.span().zip(values) {
            cells.extend_from_slice(&[cells[key], value]);
            mass += value.mass_as_item();
        }
        self.heap.checked(Value::spanning(kind::MAP, start, 2 * count, mass))
    }

    /// The text in backticks that has these parts.
    #[inline(never)]
    pub fn new_text(&mut self, budget: &Budget, parts: &mut [Value]) -> Outcome {
        if let Some(text) = self.heap.concatenated(parts) {
            return text;
        }
        for part in parts.iter_mut().filter(|part| !matches!(part.kind(), kind::TEXT | kind::NUMBER | kind::FLAG)) {
            *part = self.call_foreign(budget, rhai::FUNC_TO_STRING, &mut [*part])?;
        }
        self.heap.concatenated(parts).unwrap_or(Err(Stop::Unusual))
    }

    #[inline(never)]
    pub fn switch_hash(&self, value: Value) -> Outcome<u64> {
        switch_hash(&self.heap.to_dynamic(value)?)
    }

    /// The cursor of what is no array. That of a range has its kind, and gives its places themselves.
    #[inline(never)]
    pub fn cursor(&mut self, budget: &Budget, whole: Value, is_for: bool) -> Outcome {
        match (is_for, whole.as_range(), whole.kind()) {
            (true, Some(range), _) => {
                Ok(Value::of(kind::RANGE, u64::from(range.start as u32) << 32 | u64::from(range.end as u32)))
            }
            (true, _, kind::TEXT) => self.call_foreign(budget, "to_chars", &mut [whole]).map(Value::cursor),
            _ => Err(Stop::Unusual),
        }
    }
}

/// `-value`.
pub fn negated(value: Value) -> Outcome {
    match value.as_number() {
        Some(number) => number.checked_neg().map(Value::number),
        None => value.as_float().map(|number| Value::float(-number)),
    }
    .ok_or(Stop::Unusual)
}

/// Whether a value is in a range of a `switch`.
pub fn is_within(value: Value, range: Value) -> bool {
    let (Some(numbers), Some(number)) = (range.as_range(), value.as_float()) else { return false };
    let last = (numbers.end - i64::from(range.kind() == kind::INCLUSIVE_RANGE)) as f64;
    numbers.start as f64 <= number && (number < last || (range.kind() == kind::INCLUSIVE_RANGE && number <= last))
}

/// An array in the order of a script's comparison.
pub fn sorted(parts: &mut Parts, array: Value, ask: &mut dyn FnMut(&mut Parts, Value, Value) -> Outcome) -> Outcome {
    let items = parts.heap.items(array).ok_or(Stop::Unusual)?.to_vec();
    let mut must_swap = |&a: &Value, &b: &Value| {
        let forward = ask(parts, a, b).and_then(|answer| parts.heap.to_dynamic(answer))?;
        let backward = ask(parts, b, a).and_then(|answer| parts.heap.to_dynamic(answer))?;
        must_swap(&forward, &backward).map_err(|_| Stop::Unusual)
    };
    let sorted = merge_sort(items, &mut must_swap)?;
    for pair in sorted.windows(2) {
        if must_swap(&pair[0], &pair[1])? {
            return Err(Stop::Unusual);
        }
    }
    parts.heap.new_array(sorted)
}

/// Why a call stopped at an instruction, where Rhai met no error.
pub fn reason(program: &Program, at: usize, stop: Stop) -> String {
    match (program.code[at].op, stop) {
        (Op::GiveUp { reason: Some(reason), .. }, _) => program.reasons[reason as usize].clone(),
        (_, Stop::TooLarge) => "a value, a range or all that this call has made is too large".to_owned(),
        (_, Stop::TooDeep) => "calls are nested nearly as deeply as the limit allows".to_owned(),
        (Op::Native { function, .. } | Op::Pure { function, .. }, _) => {
            format!("`{}` fails, or has a player, a move or `game` to work on", program.natives[function as usize].name)
        }
        (Op::Return { .. }, _) => "the result, or `this`, holds something that only Rhai can keep".to_owned(),
        _ => "an error is caught here, or a value is used in a way that only Rhai knows".to_owned(),
    }
}
