//! The value through which a script looks into a node.

use std::rc::Rc;
use std::sync::Arc;

use rhai::{Dynamic, Engine, EvalAltResult, FuncRegistration, NativeCallContext, Position};

use dicecup_rules::text::counted;

use super::Read;
use crate::node::{LargeConstant, Node};
use crate::values::describe;
use crate::{Native, Sandbox};

impl LargeConstant {
    /// What stands for a constant in one read, if the constant is an array or a map.
    pub fn for_read(node: &Node, read: Read) -> Option<Dynamic> {
        let Node::Parts(parts) = node else { return None };
        Some(Dynamic::from(Self { steps: read.steps, guards_result: read.calls_method, parts: Arc::clone(parts) }))
    }

    fn len(&self) -> i64 {
        self.parts.items.len() as i64
    }

    /// The item at an index or a key, if there is one. The error is for an index of the wrong type.
    fn find(&self, index: &Dynamic) -> Native<Option<&Node>> {
        let unfit = |wanted: &str, found: &str| {
            EvalAltResult::ErrorMismatchDataType(wanted.to_owned(), found.to_owned(), Position::NONE)
        };
        let place = if let Some(keys) = &self.parts.keys {
            let key = index.as_immutable_string_ref().map_err(|found| unfit("string", found))?;
            keys.binary_search_by(|known| (**known).cmp(&key)).ok()
        } else {
            let index = index.as_int().map_err(|found| unfit("i64", found))?;
            usize::try_from(if index < 0 { index.saturating_add(self.len()) } else { index }).ok()
        };
        Ok(place.and_then(|place| self.parts.items.get(place)))
    }

    fn step_to(&self, item: &Node) -> Dynamic {
        match item {
            Node::Parts(parts) if self.steps > 1 => {
                Dynamic::from(Self { parts: Arc::clone(parts), steps: self.steps - 1, ..*self })
            }
            _ if self.guards_result => item.to_dynamic().into_read_only(),
            _ => item.to_dynamic(),
        }
    }

    /// Rhai also comes here for a property, such as an array's `len`.
    fn index(&self, index: &Dynamic) -> Native<Dynamic> {
        match index.as_immutable_string_ref().ok().filter(|_| self.parts.keys.is_none()).as_deref().map(|it| &**it) {
            Some("len") => return Ok(self.len().into()),
            Some("is_empty") => return Ok((self.len() == 0).into()),
            _ => {}
        }
        let missing = || match index.as_int() {
            Ok(index) => EvalAltResult::ErrorArrayBounds(self.parts.items.len(), index, Position::NONE),
            Err(_) => EvalAltResult::ErrorPropertyNotFound(index.to_string(), Position::NONE),
        };
        Ok(self.step_to(self.find(index)?.ok_or_else(missing)?))
    }

    fn contains(&self, call: &NativeCallContext, sought: &Dynamic, sandbox: &Sandbox) -> Native<bool> {
        if self.parts.keys.is_some() {
            return Ok(self.find(sought)?.is_some());
        }
        for item in &self.parts.items {
            sandbox.charge(0)?;
            let mut pair = [sought.clone(), item.to_dynamic()];
            // As in an array, values that cannot be compared are not equal.
            let is_equal = call.call_native_fn_raw(rhai::OP_EQUALS, true, &mut pair.each_mut());
            if is_equal.is_ok_and(|answer| answer.as_bool() == Ok(true)) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// An array's items, or a map's keys.
impl IntoIterator for LargeConstant {
    type Item = Dynamic;
    type IntoIter = Box<dyn Iterator<Item = Dynamic>>;

    fn into_iter(self) -> Self::IntoIter {
        Box::new((0..self.parts.items.len()).map(move |place| match &self.parts.keys {
            Some(keys) => (&*keys[place]).into(),
            None => self.parts.items[place].to_dynamic(),
        }))
    }
}

pub fn register(engine: &mut Engine, sandbox: &Rc<Sandbox>) {
    engine.register_type_with_name::<LargeConstant>("table").register_iterator::<LargeConstant>();
    let budget = sandbox.clone();
    FuncRegistration::new_index_getter().register_into_engine(
        engine,
        move |table: &mut LargeConstant, index: Dynamic| {
            // Rhai counts this call, and would count nothing for an array.
            budget.refund(1);
            table.index(&index)
        },
    );
    let set = |table: LargeConstant, index: Dynamic, value: Dynamic| -> Native<()> {
        // Rhai also writes an item back after calling any method on it, changed or not.
        if table.steps > 0 || table.find(&index)?.is_some_and(|item| Node::of(&value).as_ref() == Some(item)) {
            return Ok(());
        }
        Err(format!("a table cannot be changed; copy its item {} with `let` first", describe(&index)).into())
    };
    FuncRegistration::new_index_setter().with_purity(true).register_into_engine(engine, set);
    engine.register_fn("get", |table: LargeConstant, index: Dynamic| -> Native<Dynamic> {
        Ok(table.find(&index)?.map(|item| table.step_to(item)).unwrap_or_default())
    });
    engine.register_fn("len", |table: LargeConstant| table.len());
    engine.register_fn("is_empty", |table: LargeConstant| table.len() == 0);
    let budget = sandbox.clone();
    engine.register_fn("contains", move |call: NativeCallContext, table: LargeConstant, sought: Dynamic| {
        table.contains(&call, &sought, &budget)
    });
    for name in ["to_string", "to_debug"] {
        engine.register_fn(name, |table: LargeConstant| format!("a table of {}", counted(table.len() as u64, "item")));
    }
}
