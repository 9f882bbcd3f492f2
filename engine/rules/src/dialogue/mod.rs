//! What all dialogues share. Nothing here does any I/O.
//!
//! A [`Lobby`] holds the set-up dialogue and a [`Narrator`] tells one game. Both write into a
//! [`Printed`]. Users' snapshots pin every character, so each sentence is a [`Message`] in a
//! `wording` module, and only a script may change one.

mod awaited;
mod entrant;
mod heading;
mod lobby;
mod message;
mod names_lobby;
pub mod names_wording;
mod narrator;
mod printed;
mod reword;
mod role;
mod standings;
pub mod typed;
pub mod wording;
mod wrap;

pub use awaited::Awaited;
pub use entrant::{
    Entrant, is_bot_in_file, is_bot_path, is_script_path, is_trained_path, split_parameters, table_names,
};
pub use heading::print_heading;
pub use lobby::{BotCheck, Lobby, Next, Oddity};
pub use message::{Filling, Message, Part, Sentence, player};
pub use names_lobby::{NamesLobby, admit};
pub use narrator::{Narrated, Narrator, Scene};
pub use printed::Printed;
pub use reword::{check_words, messages_of, reword};
pub use role::{Drawing, Role};
pub use standings::{print_standings, print_winners};
pub use wrap::wrapped;

pub use crate::messages;

/// The width that sentences and scorecards keep within.
pub const WIDTH: usize = 80;
