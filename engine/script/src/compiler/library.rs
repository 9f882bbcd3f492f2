//! The functions that scripts call most, for the values that they mostly get.
//!
//! Each gives `None` for anything else, and has then changed nothing, so that Rhai's own function can be called.

use std::cmp::Ordering;

use dicecup_rules::limits::MAX_ITEMS;

use super::Heap;
use super::access::place;
use super::value::{Value, kind};

/// It may change its first argument.
pub type Function = fn(&mut Heap, &mut [Value]) -> Option<Value>;

/// The function with this name and so many parameters, if it is here.
pub fn find(name: &str, parameters: usize) -> Option<Function> {
    Some(match (name, parameters) {
        ("abs", 1) => |_, all| all[0].as_number()?.checked_abs().map(Value::number),
        ("sign", 1) => |_, all| Some(Value::number(all[0].as_number()?.signum())),
        ("is_odd", 1) => |_, all| Some(Value::flag(all[0].as_number()? % 2 != 0)),
        ("is_even", 1) => |_, all| Some(Value::flag(all[0].as_number()? % 2 == 0)),
        ("to_float", 1) => |_, all| all[0].as_float().map(Value::float),
        ("round", 1) => {
            |_, all| Some(Value::float(all[0].as_float().filter(|_| all[0].kind() == kind::FLOAT)?.round()))
        }
        ("min", 2) => |_, all| all[0].as_numbers(all[1]).map(|(a, b)| Value::number(a.min(b))),
        ("max", 2) => |_, all| all[0].as_numbers(all[1]).map(|(a, b)| Value::number(a.max(b))),
        ("min", 1) => |heap, all| numbers(heap, all[0])?.min().map(Value::number),
        ("max", 1) => |heap, all| numbers(heap, all[0])?.max().map(Value::number),
        ("sum", 1) => |heap, all| numbers(heap, all[0])?.try_fold(0, i64::checked_add).map(Value::number),
        ("get", 2) => |heap, all| Some(heap.look_up(all[0], all[1])?.unwrap_or(Value::UNIT)),
        ("index_of", 2) => |heap, all| heap.index_of(all[0], all[1]).map(Value::number),
        ("count", 2) => count,
        ("pop", 1) => |heap, all| remove(heap, &mut all[0], -1),
        ("shift", 1) => |heap, all| remove(heap, &mut all[0], 0),
        ("remove", 2) => |heap, all| {
            let index = all[1].as_number()?;
            remove(heap, &mut all[0], index)
        },
        ("append", 2) => |heap, all| {
            all[0] = heap
                .items(all[0])
                .and(heap.items(all[1]))
                .map(drop)
                .map(|()| heap.joined_arrays(all[0], all[1]))?
                .ok()?;
            Some(Value::UNIT)
        },
        ("reverse", 1) => |heap, all| {
            all[0] = rearranged(heap, all[0], <[Value]>::reverse)?;
            Some(Value::UNIT)
        },
        ("sort", 1) => |heap, all| {
            all[0] = sorted(heap, all[0])?;
            Some(Value::UNIT)
        },
        ("sorted", 1) => |heap, all| sorted(heap, all[0]),
        ("extract", 2 | 3) => extract,
        ("without", 2) => without,
        ("of_a_kind", 2) => of_a_kind,
        ("pattern", 1) => pattern,
        ("subsets", 1) => subsets,
        ("to_array", 1) => |heap, all| heap.new_array(all[0].as_range()?.take(MAX_ITEMS + 1).map(Value::number)).ok(),
        ("type_of", 1) => type_of,
        ("keys", 1) => |heap, all| column(heap, all[0], 0),
        ("values", 1) => |heap, all| column(heap, all[0], 1),
        ("to_string", 1) => |heap, all| heap.concatenated(all)?.ok(),
        ("parse_int", 1) => |heap, all| heap.text(all[0])?.parse().ok().map(Value::number),
        ("starts_with", 2) => |heap, all| Some(Value::flag(heap.text(all[0])?.starts_with(heap.text(all[1])?))),
        ("ends_with", 2) => |heap, all| Some(Value::flag(heap.text(all[0])?.ends_with(heap.text(all[1])?))),
        ("sub_string", 2 | 3) => sub_string,
        ("split", 2) => split,
        ("join", 2) => join,
        ("pad", 3) => pad,
        _ => return None,
    })
}

/// The items of an array of whole numbers, for a helper that is charged for each.
fn numbers(heap: &mut Heap, array: Value) -> Option<impl Iterator<Item = i64>> {
    array.is_numbers().then_some(())?;
    heap.operations += array.length() as u64;
    Some(heap.cells(array).iter().map(|item| item.bits() as i64))
}

fn type_of(heap: &mut Heap, all: &mut [Value]) -> Option<Value> {
    let name = match all[0].kind() {
        kind::NUMBER => "i64",
        kind::FLAG => "bool",
        kind::UNIT => "()",
        kind::FLOAT => "f64",
        kind::LETTER => "char",
        kind::TEXT => "string",
        kind::ARRAY => "array",
        kind::MAP => "map",
        _ => return None,
    };
    heap.new_text(name).ok()
}

/// The keys of a map, or its values.
fn column(heap: &mut Heap, map: Value, column: usize) -> Option<Value> {
    heap.array_of(heap.entries(map)?.len(), |heap, entry| Ok(heap.cells(map)[2 * entry + column])).ok()
}

fn count(heap: &mut Heap, all: &mut [Value]) -> Option<Value> {
    let (items, wanted, mut count) = (heap.items(all[0]).filter(|_| all[1].as_function().is_none())?, all[1], 0);
    let is_unique = heap.is_unique(wanted);
    if is_unique && (all[0].is_numbers() || items.iter().all(|&item| heap.is_unique(item))) {
        count = items.iter().filter(|&&item| item == wanted).count() as i64;
    } else {
        for &item in items {
            count += i64::from(heap.are_equal(item, wanted)?);
        }
    }
    heap.operations += all[0].length() as u64;
    Some(Value::number(count))
}

fn remove(heap: &mut Heap, array: &mut Value, index: i64) -> Option<Value> {
    let (items, cells) = (heap.items(*array)?, array.span());
    let Some(place) = place(index, items.len()) else { return Some(Value::UNIT) };
    let (item, length) = (items[place], items.len() - 1);
    let mut start = cells.start + usize::from(place == 0);
    if (1..length).contains(&place) {
        start = heap.cells.len();
        heap.cells.extend_from_within(cells.start..cells.start + place);
        heap.cells.extend_from_within(cells.start + place + 1..cells.end);
    }
    *array = heap.checked(Value::spanning(kind::ARRAY, start, length, array.mass() - 1 - item.mass_as_item())).ok()?;
    Some(item)
}

fn rearranged(heap: &mut Heap, array: Value, rearrange: impl FnOnce(&mut [Value])) -> Option<Value> {
    heap.items(array)?;
    let start = heap.copy(array);
    rearrange(&mut heap.cells[start..]);
    heap.checked(Value::spanning(kind::ARRAY, start, array.length(), array.mass())).ok()
}

fn sort_numbers(numbers: &mut [Value]) {
    numbers.sort_unstable_by_key(|number| number.bits() as i64);
}

/// An array of whole numbers, or a short one of strings, in order.
fn sorted(heap: &mut Heap, array: Value) -> Option<Value> {
    let items = heap.items(array)?;
    if array.is_numbers() {
        let is_sorted = items.is_sorted_by_key(|item| item.bits() as i64);
        return if is_sorted { Some(array) } else { rearranged(heap, array, sort_numbers) };
    }
    (items.len() <= 64 && items.iter().all(|item| item.kind() == kind::TEXT)).then_some(())?;
    let start = heap.copy(array);
    let Heap { cells, bytes, .. } = heap;
    for last in start + 1..cells.len() {
        let place = cells[start..last].partition_point(|other| bytes[other.span()] <= bytes[cells[last].span()]);
        cells[start + place..=last].rotate_right(1);
    }
    heap.cells_from(kind::ARRAY, start).ok()
}

/// The part of so many items that a start and a count mean, where neither is negative.
fn section(length: usize, arguments: &[Value]) -> Option<(usize, usize)> {
    let start = usize::try_from(arguments[0].as_number()?).ok()?.min(length);
    let count = arguments.get(1).map_or(Some(length), |count| usize::try_from(count.as_number()?).ok())?;
    Some((start, start + count.min(length - start)))
}

fn extract(heap: &mut Heap, all: &mut [Value]) -> Option<Value> {
    let ((from, to), start) = (section(heap.items(all[0])?.len(), &all[1..])?, all[0].span().start);
    heap.part(kind::ARRAY, start + from..start + to).ok()
}

fn sub_string(heap: &mut Heap, all: &mut [Value]) -> Option<Value> {
    let (from, to) = section(heap.text(all[0]).filter(|text| text.is_ascii())?.len(), &all[1..])?;
    let (source, start) = (all[0].span().start, heap.bytes.len());
    heap.bytes.extend_from_within(source + from..source + to);
    heap.text_from(start).ok()
}

fn is_word_or_number(value: Value) -> bool {
    matches!(value.kind(), kind::NUMBER | kind::TEXT)
}

fn has_words_or_numbers(heap: &Heap, array: Value) -> bool {
    array.is_numbers() || heap.items(array).is_some_and(|items| items.iter().all(|&item| is_word_or_number(item)))
}

fn without(heap: &mut Heap, all: &mut [Value]) -> Option<Value> {
    if heap.items(all[1]).is_none() && is_word_or_number(all[1]) {
        let (mut rest, place) = (all[0], heap.index_of(all[0], all[1])?);
        has_words_or_numbers(heap, rest).then_some(())?;
        heap.operations += rest.length() as u64;
        return if place < 0 { Some(rest) } else { remove(heap, &mut rest, place).map(|_| rest) };
    }
    let taken = heap.items(all[1])?;
    (taken.len() <= 64 && has_words_or_numbers(heap, all[0]) && has_words_or_numbers(heap, all[1])).then_some(())?;
    let (start, count, mut used) = (heap.cells.len(), taken.len(), 0_u64);
    for cell in all[0].span() {
        let (item, taken) = (heap.cells[cell], |at: usize| heap.cells[all[1].span().start + at]);
        match (0..count).find(|&at| used >> at & 1 == 0 && heap.are_equal(item, taken(at)) == Some(true)) {
            Some(at) => used |= 1 << at,
            None => heap.cells.push(item),
        }
    }
    heap.operations += (all[0].length() + count) as u64;
    heap.cells_from(kind::ARRAY, start).ok()
}

/// An array with what `describe` says of each group of equal numbers, highest first.
fn by_groups(heap: &mut Heap, array: Value, describe: impl Fn(&[Value]) -> Option<Value>) -> Option<usize> {
    numbers(heap, array).map(drop)?;
    let (sorted, first) = (sorted(heap, array)?, heap.pending.len());
    let Heap { cells, pending, .. } = heap;
    pending.extend(cells[sorted.span()].chunk_by(Value::eq).rev().filter_map(describe));
    Some(first)
}

fn of_a_kind(heap: &mut Heap, all: &mut [Value]) -> Option<Value> {
    let least = all[1].as_number()?;
    let first = by_groups(heap, all[0], |group| (group.len() as i64 >= least).then_some(group[0]))?;
    heap.take_pending(kind::ARRAY, first).ok()
}

fn pattern(heap: &mut Heap, all: &mut [Value]) -> Option<Value> {
    let first = by_groups(heap, all[0], |group| Some(Value::number(group.len() as i64)))?;
    sort_numbers(&mut heap.pending[first..]);
    heap.pending[first..].reverse();
    heap.take_pending(kind::ARRAY, first).ok()
}

fn subsets(heap: &mut Heap, all: &mut [Value]) -> Option<Value> {
    fn extend(heap: &mut Heap, chosen: Value, rest: std::ops::Range<usize>) -> Option<()> {
        for at in rest.clone() {
            if at == rest.start || heap.cells[at] != heap.cells[at - 1] {
                let longer = heap.pushed(chosen, heap.cells[at]).ok()?;
                heap.pending.push(longer);
                extend(heap, longer, at + 1..rest.end)?;
            }
        }
        Some(())
    }
    // More could pass the limit on items.
    numbers(heap, all[0]).map(drop).filter(|()| all[0].length() <= 10)?;
    let (sorted, first) = (sorted(heap, all[0])?, heap.pending.len());
    extend(heap, Value::spanning(kind::ARRAY, 0, 0, 0), sorted.span())?;
    heap.take_pending(kind::ARRAY, first).ok()
}

fn split(heap: &mut Heap, all: &mut [Value]) -> Option<Value> {
    let (length, first) = (heap.text(all[1]).filter(|separator| !separator.is_empty())?.len(), heap.pending.len());
    let (mut from, end) = (heap.text(all[0]).map(|_| all[0].span().start)?, all[0].span().end);
    loop {
        let (rest, separator) = (&heap.bytes.as_bytes()[from..end], &heap.bytes.as_bytes()[all[1].span()]);
        let found = rest.windows(length).position(|window| window[0] == separator[0] && window == separator);
        // Each part is copied, since two constants are told apart by their places.
        let start = heap.bytes.len();
        heap.bytes.extend_from_within(from..found.map_or(end, |at| from + at));
        heap.pending.push(heap.text_from(start).ok()?);
        let Some(at) = found else { return heap.take_pending(kind::ARRAY, first).ok() };
        from += at + length;
    }
}

fn join(heap: &mut Heap, all: &mut [Value]) -> Option<Value> {
    let is_plain = has_words_or_numbers(heap, all[0]);
    let start = heap.text(all[1]).filter(|_| is_plain).map(|_| heap.bytes.len())?;
    for cell in all[0].span() {
        let parts = [all[1], heap.cells[cell]];
        heap.concatenated(&parts[usize::from(cell == all[0].span().start)..])?.ok()?;
    }
    heap.operations += all[0].length() as u64;
    heap.text_from(start).ok()
}

/// Of a string, with one letter.
fn pad(heap: &mut Heap, all: &mut [Value]) -> Option<Value> {
    let letter = heap.text(all[2]).filter(|padding| padding.len() == 1)?.chars().next()?;
    let length = usize::try_from(all[1].as_number()?).ok().filter(|&length| length <= MAX_ITEMS)?;
    let (missing, start) = (length.saturating_sub(heap.text(all[0])?.chars().count()), heap.bytes.len());
    heap.bytes.extend_from_within(all[0].span());
    heap.bytes.extend(std::iter::repeat_n(letter, missing));
    all[0] = heap.text_from(start).ok()?;
    Some(Value::UNIT)
}

/// How `max_by` orders two keys, if it can.
pub fn order_of_keys(heap: &Heap, a: Value, b: Value) -> Option<Ordering> {
    match (a.as_numbers(b), heap.text(a).zip(heap.text(b))) {
        (Some((a, b)), _) => Some(a.cmp(&b)),
        (_, Some((a, b))) => Some(a.cmp(b)),
        _ => a.as_float()?.partial_cmp(&b.as_float()?),
    }
}

/// `range(start, end, step)` as an array, for a `for`.
pub fn stepped(heap: &mut Heap, all: &mut [Value]) -> Option<Value> {
    let ((start, end), step) = (all[0].as_numbers(all[1])?, all[2].as_number()?);
    let is_small = |number: i64| i32::try_from(number).is_ok();
    (step != 0 && [start, end, step].into_iter().all(is_small)).then_some(())?;
    let numbers = (0..=MAX_ITEMS as i64).map(|count| start + count * step);
    heap.new_array(numbers.take_while(|number| (end - number) * step.signum() > 0).map(Value::number)).ok()
}
