//! The helpers on arrays. Each is charged an operation for every item that it looks at.

use std::cmp::Ordering;
use std::rc::Rc;

use rhai::{Array, Dynamic, Engine, FnPtr, FuncRegistration, ImmutableString, NativeCallContext, Variant};

use dicecup_rules::game::longest_run;
use dicecup_rules::limits::MAX_ITEMS;

use super::sandbox::{Sandbox, too_large};
use super::sorting::merge_sort;
use super::values::{as_number, describe, number_array, whole_numbers};
use super::{Native, RolledFace};

pub fn register(engine: &mut Engine, sandbox: &Rc<Sandbox>) {
    /// The array is taken by value: Rhai would write a borrowed one back to its property.
    macro_rules! helper {
        ($name:literal, |$call:pat_param, $budget:pat_param, $items:ident $(, $argument:ident: $kind:ty)?| $body:expr) => {
            let budget = sandbox.clone();
            engine.register_fn($name, move |call: NativeCallContext, $items: Array $(, $argument: $kind)?| {
                budget.charge($items.len())?;
                let ($call, $budget) = (&call, &*budget);
                let result: Native<Dynamic> = $body;
                result
            });
        };
    }
    helper!("sum", |_, _, items| sum(&items));
    helper!("min", |_, _, items| best("min", &items, Ordering::Less, |item| Ok(item.clone())));
    helper!("max", |_, _, items| best("max", &items, Ordering::Greater, |item| Ok(item.clone())));
    helper!("max_by", |call, _, items, key: FnPtr| {
        best("max_by", &items, Ordering::Greater, |item| key.call_raw(call, None, [item.clone()]))
    });
    helper!("count", |call, _, items, wanted: Dynamic| count(call, &items, &wanted));
    helper!("sorted", |_, _, items| {
        Ok(merge_sort(items, &mut |a, b| compare("sorted", a, b).map(Ordering::is_gt))?.into())
    });
    helper!("pattern", |_, _, items| {
        let faces = sorted_numbers("pattern", &items)?;
        let mut sizes: Vec<i64> = faces.chunk_by(i64::eq).map(|group| group.len() as i64).collect();
        sizes.sort_unstable();
        Ok(number_array(sizes.into_iter().rev()))
    });
    helper!("of_a_kind", |_, _, items, least: i64| {
        let faces = sorted_numbers("of_a_kind", &items)?;
        let groups = faces.chunk_by(i64::eq).rev().filter(|group| group.len() as i64 >= least);
        Ok(number_array(groups.map(|group| group[0])))
    });
    helper!("longest_run", |_, _, items| Ok((longest_run(sorted_numbers("longest_run", &items)?) as i64).into()));
    helper!("subsets_with_sum", |_, budget, items, total: i64| {
        let mut search = Subsets { budget, chosen: Vec::new(), found: Array::new(), size: 0 };
        search.extend(&sorted_numbers("subsets_with_sum", &items)?, total.into())?;
        Ok(search.found.into())
    });
    register_contains::<i64>(engine, sandbox);
    register_contains::<ImmutableString>(engine, sandbox);
}

fn unfit(helper: &str, needs: &str, item: &Dynamic) -> String {
    let cure = if item.is::<RolledFace>() { "; `faces.map(|face| face.value)` gives the faces' numbers" } else { "" };
    format!("`{helper}` needs {needs}, not {}{cure}", describe(item))
}

fn sorted_numbers(helper: &str, items: &[Dynamic]) -> Native<Vec<i64>> {
    let mut numbers = whole_numbers(items).map_err(|item| unfit(helper, "whole numbers", item))?;
    numbers.sort_unstable();
    Ok(numbers)
}

fn sum(items: &[Dynamic]) -> Native<Dynamic> {
    if items.iter().all(Dynamic::is_int) {
        let total = items.iter().filter_map(|item| item.as_int().ok()).try_fold(0, i64::checked_add);
        return total.map(Dynamic::from_int).ok_or_else(|| "the sum is too large for a whole number".into());
    }
    let numbers = items.iter().map(|item| as_number(item).ok_or_else(|| unfit("sum", "numbers", item)));
    Ok(numbers.sum::<Result<f64, _>>()?.into())
}

fn compare(helper: &str, a: &Dynamic, b: &Dynamic) -> Native<Ordering> {
    if let (Ok(a), Ok(b)) = (a.as_int(), b.as_int()) {
        return Ok(a.cmp(&b));
    }
    if let (Ok(a), Ok(b)) = (a.as_immutable_string_ref(), b.as_immutable_string_ref()) {
        return Ok(a.cmp(&b));
    }
    let number = |item| as_number(item).ok_or_else(|| unfit(helper, "numbers to compare", item));
    Ok(number(a)?.partial_cmp(&number(b)?).unwrap_or(Ordering::Equal))
}

/// The first item whose key no other is `better` than.
fn best(
    helper: &str,
    items: &[Dynamic],
    better: Ordering,
    key_of: impl Fn(&Dynamic) -> Native<Dynamic>,
) -> Native<Dynamic> {
    let mut best: Option<(&Dynamic, Dynamic)> = None;
    for item in items {
        let key = key_of(item)?;
        // The first key is compared with itself, so that it too must be something that compares.
        let order = compare(helper, &key, best.as_ref().map_or(&key, |(_, best)| best))?;
        if best.is_none() || order == better {
            best = Some((item, key));
        }
    }
    let empty = || format!("`{helper}` has nothing to choose from in an empty array; check `is_empty()` first").into();
    best.map(|(item, _)| item.clone()).ok_or_else(empty)
}

fn count(call: &NativeCallContext, items: &[Dynamic], wanted: &Dynamic) -> Native<Dynamic> {
    if wanted.is_fnptr() {
        return Err("`count` takes a value; to count by a test, use `filter(|item| …).len()`".into());
    }
    let mut count = 0_i64;
    for item in items {
        count += i64::from(equal(call, item, wanted)?);
    }
    Ok(count.into())
}

/// Replaces Rhai's `in` for numbers and strings, where looking up `==` for each item is most of the work.
fn contains(call: &NativeCallContext, items: &[Dynamic], wanted: &Dynamic) -> Native<bool> {
    items.iter().map(|item| equal(call, item, wanted)).find(|found| !matches!(found, Ok(false))).unwrap_or(Ok(false))
}

fn equal(call: &NativeCallContext, a: &Dynamic, b: &Dynamic) -> Native<bool> {
    if let (Ok(a), Ok(b)) = (a.as_int(), b.as_int()) {
        Ok(a == b)
    } else if let (Ok(a), Ok(b)) = (a.as_immutable_string_ref(), b.as_immutable_string_ref()) {
        Ok(*a == *b)
    } else {
        call.call_native_fn("==", (a.clone(), b.clone()))
    }
}

fn register_contains<T: Variant + Clone>(engine: &mut Engine, sandbox: &Rc<Sandbox>) {
    let budget = sandbox.clone();
    let search = move |call: NativeCallContext, items: &mut Array, wanted: T| {
        budget.charge(items.len())?;
        contains(&call, items, &Dynamic::from(wanted))
    };
    FuncRegistration::new("contains").with_purity(true).register_into_engine(engine, search);
}

/// A search for the distinct, non-empty selections of sorted numbers that have some sum.
struct Subsets<'a> {
    budget: &'a Sandbox,
    chosen: Vec<i64>,
    found: Array,
    /// The items in `found`, as Rhai counts them.
    size: usize,
}

impl Subsets<'_> {
    fn extend(&mut self, rest: &[i64], missing: i128) -> Native<()> {
        for (at, &number) in rest.iter().enumerate() {
            self.budget.charge(1)?;
            if number >= 0 && i128::from(number) > missing {
                break;
            }
            if at > 0 && number == rest[at - 1] {
                continue;
            }
            self.chosen.push(number);
            if i128::from(number) == missing {
                self.size += 1 + self.chosen.len();
                if self.size > MAX_ITEMS {
                    return Err(too_large());
                }
                self.found.push(number_array(self.chosen.iter().copied()));
            }
            self.extend(&rest[at + 1..], missing - i128::from(number))?;
            self.chosen.pop();
        }
        Ok(())
    }
}
