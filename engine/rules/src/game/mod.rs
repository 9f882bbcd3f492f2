//! What every game is: a pure state machine that needs a roll, needs a move or is over.
//!
//! Nothing here knows a particular game. Everything above this layer sees games through [`Game`].

mod action;
mod cases;
mod datum;
mod endless;
mod error;
mod multisets;
mod names;
mod outcome;
mod playout;
mod rewording;
mod rules;
mod seats;
mod settings;
mod throw;
mod uncompared;
mod view;

pub use action::{Action, ActionKind};
pub use cases::Cases;
pub use datum::Datum;
pub use endless::RoundWatch;
pub use error::{PlayError, RulesError};
pub use multisets::{Multiset, Multisets, longest_run};
pub use names::{check_count, check_name, check_names};
pub use outcome::{Counts, Measure, Note, Outcome, Shown, Unit};
pub use playout::{Playouts, play_out, play_randomly, play_randomly_after};
pub use rewording::Rewording;
pub use rules::{Copier, Events, Game, Need, Ranking, best_scorers, copier_of};
pub use seats::{Seats, side_count, winning_sides};
pub use settings::{Kind, ListedSetting, Override, Setting, SettingError, SettingValue, Settings};
pub use throw::{Die, Face, Throw, ThrowKind};
pub use uncompared::Uncompared;
pub use view::{Reading, View};

pub use crate::number_setting;

/// Stands for a variant's functions where there is no variant.
#[derive(Debug, Clone, Copy)]
pub struct Standard;
