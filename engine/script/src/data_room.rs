//! The limit on the memory of a data file's values.

use std::cell::Cell;

use dicecup_rules::limits::MIB;
use dicecup_rules::text::size;

use super::node::Node;

/// What one file may take once it is read. Short rows take thirty times their text.
const NODE_BYTES: usize = 512 * MIB;
/// About what an array, a map, a key or a string takes besides its contents.
pub const BLOCK_BYTES: usize = 128;

/// The bytes that a file's nodes may still take.
pub struct Room(Cell<usize>);

impl Room {
    pub fn new() -> Self {
        Self(NODE_BYTES.into())
    }

    pub fn take(&self, bytes: usize) -> Result<(), String> {
        let too_many = || format!("its values would take more memory than the limit of {}", size(NODE_BYTES));
        self.0.set(self.0.get().checked_sub(bytes).ok_or_else(too_many)?);
        Ok(())
    }

    /// Adds an item. The list grows by less than double, and gives an error where a plain push would abort.
    pub fn push<T>(&self, items: &mut Vec<T>, item: T, node: fn(&T) -> &Node) -> Result<(), String> {
        let has_block = matches!(node(&item), Node::Text(_) | Node::Parts(_));
        self.take(size_of::<T>() + if has_block { BLOCK_BYTES } else { 0 })?;
        if items.len() == items.capacity() {
            items.try_reserve_exact(items.len() / 4 + 4).map_err(|_| "there is not enough memory for it")?;
        }
        items.push(item);
        Ok(())
    }
}
