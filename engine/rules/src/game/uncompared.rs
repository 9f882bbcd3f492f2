//! A part of a value that is no part of its meaning, such as a cache.

use std::fmt;
use std::hash::{Hash, Hasher};

/// It is equal to any other, and is neither hashed nor shown.
#[derive(Clone, Default)]
pub struct Uncompared<T>(pub T);

impl<T> fmt::Debug for Uncompared<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("_")
    }
}

impl<T> PartialEq for Uncompared<T> {
    fn eq(&self, _other: &Self) -> bool {
        true
    }
}

impl<T> Eq for Uncompared<T> {}

impl<T> Hash for Uncompared<T> {
    fn hash<H: Hasher>(&self, _state: &mut H) {}
}
