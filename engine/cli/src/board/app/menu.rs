//! The first screen: games to continue, and games to begin.

use std::path::PathBuf;

use ratatui::crossterm::event::KeyCode;

use dicecup_games::catalog::{self, Catalog};
use dicecup_rules::dialogue::table_names;
use dicecup_rules::text::{and_list, counted};
use dicecup_transcripts::live::{SavedGames, Unfinished, name_of_game};

use super::input::{Input, KeyHelp, moved};
use crate::board::levels::{capitalized, shown_names, title};

/// With these, the bundled games just fill the smallest screen.
const CONTINUED: usize = 2;

#[derive(Clone)]
pub enum Offer {
    Continue(PathBuf),
    Begin(&'static str),
}

pub struct Item {
    pub title: String,
    pub about: String,
    pub offer: Offer,
}

pub struct Menu {
    pub items: Vec<Item>,
    pub cursor: usize,
}

/// A description without the game's name at its start, since that stands beside it.
fn without_name(game: &catalog::Entry) -> String {
    match game.description.split_once(": ") {
        Some((name, rest)) if name.to_lowercase().ends_with(&title(game.name).to_lowercase()) => capitalized(rest),
        _ => game.description.clone(),
    }
}

impl Menu {
    pub fn new(saved_games: Option<&SavedGames>, catalog: &Catalog) -> Self {
        let continued = |Unfinished { path, transcript, players, moves }| {
            let game = transcript.load_game(catalog);
            let names = and_list(game.map_or_else(|_| table_names(&players), |game| shown_names(&*game, &players)));
            let with = if players.is_empty() { String::new() } else { format!(": {names}") };
            let about = format!("{}{with}, after {}", title(&name_of_game(&transcript)), counted(moves as u64, "move"));
            Item { title: "Continue".to_owned(), about, offer: Offer::Continue(path) }
        };
        let begun = |game: catalog::Entry| Item {
            title: title(game.name),
            about: without_name(&game),
            offer: Offer::Begin(game.name),
        };
        let unfinished = saved_games.into_iter().flat_map(SavedGames::unfinished).take(CONTINUED).map(continued);
        Self { items: unfinished.chain(catalog::games().into_iter().map(begun)).collect(), cursor: 0 }
    }

    /// Gives what has been chosen, if anything.
    pub fn take(&mut self, input: Input) -> Option<Offer> {
        match input {
            Input::Pick(item) if item != self.cursor => self.cursor = item.min(self.items.len() - 1),
            Input::Pick(_) | Input::Key(KeyCode::Enter) => return Some(self.items[self.cursor].offer.clone()),
            Input::Key(KeyCode::Char(letter)) => {
                let mut later = (1..=self.items.len()).map(|step| (self.cursor + step) % self.items.len());
                let begins_so = |&at: &usize| self.items[at].title.starts_with(letter.to_ascii_uppercase());
                self.cursor = later.find(begins_so).unwrap_or(self.cursor);
            }
            Input::Key(key) => self.cursor = moved(self.cursor, key, self.items.len()),
            Input::Turn(..) | Input::Undo => {}
        }
        None
    }

    pub fn keys(&self) -> Vec<KeyHelp> {
        let effect = if matches!(self.items[self.cursor].offer, Offer::Continue(_)) { "continue" } else { "play" };
        vec![KeyHelp::several("↑↓", "choose"), KeyHelp::of(KeyCode::Enter, effect), KeyHelp::letter('q', "quit")]
    }
}
