//! The messages that a script has replaced.

use std::collections::BTreeMap;
use std::sync::Arc;

/// Templates by their messages' keys. Cheap to clone, and nearly always empty.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Rewording(Option<Arc<BTreeMap<String, Arc<str>>>>);

impl Rewording {
    /// Replaces a message, in place of any earlier change to it.
    pub fn set(&mut self, key: &str, template: &str) {
        Arc::make_mut(self.0.get_or_insert_default()).insert(key.to_owned(), template.into());
    }

    /// A message's template, if it has been replaced.
    #[inline]
    pub fn get(&self, key: &str) -> Option<&Arc<str>> {
        self.0.as_ref()?.get(key)
    }
}
