//! The main menu and the name prompts.

use super::wording::{self, QUIT, SELECTIONS};
use crate::dialogue::names_lobby::admit;
use crate::dialogue::typed::trimmed;
use crate::dialogue::wording::NAME_HELP;
use crate::dialogue::{BotCheck, Entrant, Lobby, Next, Printed, Role};

/// The set-up of the Game of Tiles.
#[derive(Default)]
pub struct Menu {
    /// How many will play, once that is selected.
    seats: Option<usize>,
    players: Vec<Entrant>,
}

impl Menu {
    fn select(&mut self, line: &str, out: &mut Printed) -> Next {
        let word = trimmed(line);
        if word.eq_ignore_ascii_case(QUIT) {
            writeln!(out, "{}", wording::GOODBYE);
            return Next::End;
        }
        let Some((_, seats, players)) = SELECTIONS.iter().find(|(name, ..)| word.eq_ignore_ascii_case(name)) else {
            out.mark_line(Role::Refusal, format_args!("{} {}", wording::NOT_ON_MENU, wording::MENU_HELP));
            self.open(out);
            return Next::Retry;
        };
        self.seats = Some(*seats);
        writeln!(out, "{}", wording::chosen(players));
        out.push(&wording::ask_name(1));
        Next::Line
    }
}

impl Lobby for Menu {
    fn open(&mut self, out: &mut Printed) {
        self.seats = None;
        out.push(wording::MENU);
    }

    fn read(&mut self, line: &str, check_bot: BotCheck, out: &mut Printed) -> Next {
        let Some(seats) = self.seats else {
            return self.select(line, out);
        };
        let next = match admit(line, seats, check_bot) {
            Ok(entrant) => {
                self.players.push(entrant);
                Next::Line
            }
            Err(refusal) => {
                out.mark_line(Role::Refusal, refusal);
                Next::Retry
            }
        };
        if self.players.len() == seats {
            return Next::Game { players: std::mem::take(&mut self.players), seed: None };
        }
        out.push(&wording::ask_name(self.players.len() + 1));
        next
    }

    fn returns(&self) -> bool {
        true
    }

    fn wants_names(&self) -> bool {
        self.seats.is_some()
    }

    fn completions(&self) -> Vec<String> {
        let words = SELECTIONS.iter().map(|(word, ..)| *word).chain([QUIT]);
        words.filter(|_| !self.wants_names()).map(str::to_owned).collect()
    }

    fn help(&self) -> String {
        if self.wants_names() { NAME_HELP } else { wording::MENU_HELP }.to_owned()
    }
}
