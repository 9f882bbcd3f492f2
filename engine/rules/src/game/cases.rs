//! Tells a variant's script which of the cases of its functions play has used.

use std::fmt;
use std::sync::Arc;

type Listener = dyn Fn(&str) + Send + Sync;

/// Whoever wants to know. It is no part of a game's rules.
#[derive(Clone, Default)]
pub struct Cases(Option<Arc<Listener>>);

impl Cases {
    /// `listener` gets each case in the words of messages.
    pub fn new(listener: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Self(Some(Arc::new(listener)))
    }

    /// Notes the use of a case, which is spelled out only if somebody listens.
    pub fn note(&self, case: impl FnOnce() -> String) {
        if let Some(listener) = &self.0 {
            listener(&case());
        }
    }
}

impl fmt::Debug for Cases {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Cases")
    }
}

impl PartialEq for Cases {
    fn eq(&self, _other: &Self) -> bool {
        true
    }
}
