//! What every game is: a pure state machine that needs a roll, needs a move or is over.
//!
//! Nothing here knows a particular game. Everything above this layer sees games through [`Game`].

#[cfg(test)]
pub mod conformance;
mod endless;
mod error;
mod multisets;
mod names;
mod outcome;
mod playout;
mod rewording;
mod rules;
mod settings;

pub use endless::RoundWatch;
pub use error::{PlayError, RulesError};
pub use multisets::{Multiset, Multisets, longest_run};
pub use names::{check_count, check_name, check_names};
pub use outcome::{Counts, Measure, Outcome, Shown, Unit};
pub use playout::{Playouts, play_out, play_randomly_after};
pub use rewording::Rewording;
pub use rules::{Events, Game, Need, Ranking, best_scorers};
pub(crate) use settings::number_setting;
pub use settings::{Kind, ListedSetting, Override, Setting, SettingError, SettingValue, Settings};

/// Stands for a variant's functions where there is no variant.
#[derive(Debug, Clone, Copy)]
pub struct Standard;
