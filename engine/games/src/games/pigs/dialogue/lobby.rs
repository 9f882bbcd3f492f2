//! Asks for the number of players and the seed, as the C program does.

use dicecup_rules::dialogue::{BotCheck, Entrant, Lobby, Next, Printed, Role, Sentence};

use super::scanf::{Scan, scan};
use super::wording;
use crate::games::pigs::rules::Settings;

const DEFAULT_COUNT: usize = 2;

/// The set-up of a game without holding.
pub struct CountAndSeedLobby {
    names: Vec<String>,
    /// `None` where a seed is given, and so not asked for.
    default_seed: Option<u32>,
    wraps_seeds: bool,
    count: Option<usize>,
}

impl CountAndSeedLobby {
    pub fn new(settings: &Settings, seed_is_given: bool) -> Self {
        let default_seed = (!seed_is_given).then_some(settings.default_seed);
        Self { names: settings.names.clone(), default_seed, wraps_seeds: settings.wraps_seeds, count: None }
    }

    /// Goes as far as the numbers allow.
    fn answer(&mut self, mut next_number: impl FnMut() -> Scan, out: &mut Printed) -> Next {
        if self.count.is_none() {
            self.count = match next_number() {
                Scan::NeedsInput => return Next::Line,
                Scan::Number(count) if (2..=self.names.len() as i64).contains(&count) => Some(count as usize),
                _ => {
                    out.say(Some(&Role::Stderr), &wording::bad_count(DEFAULT_COUNT));
                    Some(DEFAULT_COUNT)
                }
            };
            if self.default_seed.is_some() {
                out.say(None, &wording::ask_seed());
            }
        }
        let seed = match self.default_seed.map(|default| (next_number(), default)) {
            None => None,
            Some((Scan::NeedsInput, _)) => return Next::Line,
            Some((Scan::Number(seed), _)) if self.wraps_seeds || u32::try_from(seed).is_ok() => {
                Some((seed as u32).into())
            }
            Some((_, default)) => {
                out.say(Some(&Role::Stderr), &wording::bad_seed(default));
                Some(default.into())
            }
        };
        let names = self.names.iter().take(self.count.unwrap_or(DEFAULT_COUNT));
        Next::Game { players: names.cloned().map(Entrant::Person).collect(), seed }
    }
}

impl Lobby for CountAndSeedLobby {
    fn open(&mut self, out: &mut Printed) {
        out.say(None, &wording::ask_count());
    }

    fn read(&mut self, mut line: &str, _check_bot: BotCheck, out: &mut Printed) -> Next {
        self.answer(|| scan(&mut line), out)
    }

    fn end_input(&mut self, out: &mut Printed) -> Next {
        self.answer(|| Scan::Failed, out)
    }

    fn wants_names(&self) -> bool {
        false
    }

    fn help(&self) -> Sentence {
        if self.count.is_none() { wording::count_help(self.names.len()) } else { wording::seed_help() }
    }
}
