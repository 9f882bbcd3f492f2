//! The main menu and the name prompts.

use dicecup_rules::dialogue::wording::refusal;
use dicecup_rules::dialogue::{BotCheck, Entrant, Lobby, Next, Oddity, Printed, Sentence, admit};
use dicecup_rules::game::Rewording;

use super::wording::{self, SELECTIONS, word_quit, word_single, word_three, word_two};

/// The set-up of the Game of Tiles.
pub struct Menu {
    words: Rewording,
    /// How many will play, once that is selected.
    seats: Option<usize>,
    players: Vec<Entrant>,
}

impl Menu {
    pub fn new(words: &Rewording) -> Self {
        Self { words: words.clone(), seats: None, players: Vec::new() }
    }

    fn select(&mut self, line: &str, out: &mut Printed) -> Next {
        if word_quit().is_typed(&self.words, line) {
            out.say(None, &wording::goodbye());
            return Next::End;
        }
        let Some(((_, chosen), seats)) =
            SELECTIONS.iter().zip(1..).find(|((word, _), _)| word().is_typed(&self.words, line))
        else {
            out.refuse(refusal(wording::not_on_menu(), self.help()));
            self.open(out);
            return Next::Retry;
        };
        self.seats = Some(seats);
        out.say(None, &chosen());
        out.say(None, &wording::ask_name(1_usize));
        Next::Line
    }
}

impl Lobby for Menu {
    fn open(&mut self, out: &mut Printed) {
        self.seats = None;
        out.say(None, &wording::menu(word_single(), word_two(), word_three(), word_quit()));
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
                out.refuse(refusal);
                Next::Retry
            }
        };
        if self.players.len() == seats {
            return Next::Game { players: std::mem::take(&mut self.players), seed: None };
        }
        out.say(None, &wording::ask_name(self.players.len() + 1));
        next
    }

    fn returns(&self) -> bool {
        true
    }

    fn wants_names(&self) -> bool {
        self.seats.is_some()
    }

    fn completions(&self) -> Vec<String> {
        let words = SELECTIONS.iter().map(|(word, _)| word()).chain([word_quit()]);
        words.filter(|_| !self.wants_names()).map(|word| word.text(&self.words)).collect()
    }

    fn lines_for(&self, names: &[String], _seed: u64) -> Option<Vec<String>> {
        let (word, _) = SELECTIONS.get(names.len() - 1)?;
        Some([word().text(&self.words)].into_iter().chain(names.iter().cloned()).collect())
    }

    fn last_line(&self) -> Option<String> {
        Some(word_quit().text(&self.words))
    }

    fn oddities(&self, _seed: u64) -> Vec<Oddity> {
        let (single, about) =
            (word_single().text(&self.words), "A word that is not on the menu, and an empty name, are refused.");
        vec![Oddity::new("wrong-menu-word-and-name", about, &[&"nonsense", &single, &"", &"Ann"])]
    }

    fn help(&self) -> Sentence {
        if self.wants_names() {
            wording::name_help()
        } else {
            wording::menu_help(word_single(), word_two(), word_three(), word_quit())
        }
    }
}
