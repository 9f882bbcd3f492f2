//! Plain data of any size, which threads share and nothing changes.

use std::sync::Arc;

use rhai::{Array, Dynamic, Map};

use dicecup_rules::limits::MAX_ITEMS;

/// Levels of a constant that is kept as a node.
const MAX_DEPTH: usize = 16;

/// One value. Each kind fits in eight bytes, since a file may hold millions.
#[derive(Debug, Clone, PartialEq)]
pub enum Node {
    Unit,
    Flag(bool),
    Whole(i64),
    Fraction(f64),
    Text(Arc<String>),
    Parts(Arc<Parts>),
}

/// An array or a map.
#[derive(Debug)]
pub struct Parts {
    /// A map's, ascending.
    pub keys: Option<Box<[Box<str>]>>,
    pub items: Box<[Node]>,
    /// All that Rhai limits: the items of arrays, those of maps, and the bytes of strings.
    sizes: [u32; 3],
}

/// An array or a map as a script's value, which is read in place.
#[derive(Clone)]
pub struct LargeConstant {
    pub parts: Arc<Parts>,
    /// How many steps the script is known to take into it. Until the last, nothing is copied.
    pub steps: u8,
    /// Whether a method follows the last step, and so must not change what it gets.
    pub guards_result: bool,
}

impl PartialEq for Parts {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || (self.keys == other.keys && self.items == other.items)
    }
}

impl Node {
    pub fn text(text: &str) -> Self {
        Self::Text(Arc::new(text.to_owned()))
    }

    pub fn list(items: Vec<Self>) -> Self {
        Self::parts(None, items)
    }

    pub(super) fn parts(keys: Option<Box<[Box<str>]>>, items: Vec<Self>) -> Self {
        let mut sizes = [0_u32; 3];
        sizes[usize::from(keys.is_some())] = items.len() as u32;
        for item in &items {
            sizes.iter_mut().zip(item.sizes()).for_each(|(sum, size)| *sum = sum.saturating_add(size));
        }
        Self::Parts(Arc::new(Parts { keys, items: items.into(), sizes }))
    }

    fn sizes(&self) -> [u32; 3] {
        match self {
            Self::Text(text) => [0, 0, text.len() as u32],
            Self::Parts(parts) => parts.sizes,
            _ => [0; 3],
        }
    }

    /// The items in it, nested ones included.
    pub fn count(&self) -> usize {
        self.sizes()[..2].iter().map(|&size| size as usize).sum()
    }

    /// Whether Rhai would refuse it as a value.
    pub fn is_too_large(&self) -> bool {
        self.sizes().iter().any(|&size| size as usize > MAX_ITEMS)
    }

    /// A copy of a script's value, if that is plain data.
    pub fn of(value: &Dynamic) -> Option<Self> {
        Self::copy(value, MAX_DEPTH)
    }

    fn copy(value: &Dynamic, depth: usize) -> Option<Self> {
        let part = |item: &Dynamic| Self::copy(item, depth.checked_sub(1)?);
        if let Ok(items) = value.as_array_ref() {
            Some(Self::list(items.iter().map(part).collect::<Option<_>>()?))
        } else if let Ok(map) = value.as_map_ref() {
            let keys = map.keys().map(|key| key.as_str().into()).collect();
            Some(Self::parts(Some(keys), map.values().map(part).collect::<Option<_>>()?))
        } else if let Some(table) = value.read_lock::<LargeConstant>() {
            Some(Self::Parts(Arc::clone(&table.parts)))
        } else {
            let text = || value.as_immutable_string_ref().map(|text| Self::text(&text));
            let number = value.as_int().map(Self::Whole).or_else(|_| value.as_float().map(Self::Fraction));
            let scalar = number.or_else(|_| value.as_bool().map(Self::Flag)).or_else(|_| text());
            // A tag would be lost.
            scalar.or_else(|_| value.as_unit().map(|()| Self::Unit)).ok().filter(|_| value.tag() == 0)
        }
    }

    /// As an ordinary value, or as a table if it is too large for one.
    pub fn to_dynamic(&self) -> Dynamic {
        match self {
            Self::Unit => Dynamic::UNIT,
            Self::Flag(flag) => (*flag).into(),
            Self::Whole(number) => (*number).into(),
            Self::Fraction(number) => (*number).into(),
            Self::Text(text) => text.as_str().into(),
            Self::Parts(parts) if self.is_too_large() => {
                Dynamic::from(LargeConstant { parts: Arc::clone(parts), steps: 0, guards_result: false })
            }
            Self::Parts(parts) => {
                let items = parts.items.iter().map(Self::to_dynamic);
                match &parts.keys {
                    Some(keys) => keys.iter().map(|key| (&**key).into()).zip(items).collect::<Map>().into(),
                    None => items.collect::<Array>().into(),
                }
            }
        }
    }
}
