//! Tells a variant's script which of the cases of its functions play has used.

use std::sync::Arc;

use super::Uncompared;

type Listener = dyn Fn(&str) + Send + Sync;

/// Whoever wants to know. It is no part of a game's rules.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Cases(Uncompared<Option<Arc<Listener>>>);

impl Cases {
    /// `listener` gets each case in the words of messages.
    pub fn new(listener: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Self(Uncompared(Some(Arc::new(listener))))
    }

    /// Notes the use of a case, which is spelled out only if somebody listens.
    pub fn note(&self, case: impl FnOnce() -> String) {
        if let Uncompared(Some(listener)) = &self.0 {
            listener(&case());
        }
    }
}
