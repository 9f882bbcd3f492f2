//! The properties of objects that a call has read, so that the host is asked only once for each.

use super::Value;

/// An object's class and index leave the bits from here on for the number of the call.
const CALL: u64 = 1 << 40;

/// For each of the host's properties, its value for the last object that was asked.
pub struct Properties {
    known: Vec<(u64, Value)>,
    call: u64,
}

impl Properties {
    pub fn new(count: usize) -> Self {
        Self { known: vec![(0, Value::UNIT); count], call: 0 }
    }

    /// How many the host has.
    pub fn count(&self) -> usize {
        self.known.len()
    }

    #[inline]
    pub fn find(&self, whole: Value, name: u32) -> Option<Value> {
        let &(key, value) = self.known.get(name as usize)?;
        (whole.as_object().is_some() && key == whole.bits() | self.call).then_some(value)
    }

    #[inline]
    pub fn keep(&mut self, object: Value, property: usize, value: Value) {
        self.known[property] = (object.bits() | self.call, value);
    }

    #[inline]
    pub fn forget(&mut self, property: usize) {
        self.known[property].0 = 0;
    }

    #[inline]
    pub fn forget_all(&mut self) {
        self.call = self.call.checked_add(CALL).unwrap_or_else(|| {
            self.known.fill((0, Value::UNIT));
            CALL
        });
    }
}
