//! Asks for the number of players and the seed, as the C program does.

use dicecup_rules::dialogue::{BotCheck, Entrant, Lobby, Next, Oddity, Printed, Role, Sentence};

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

    fn lines_for(&self, names: &[String], seed: u64) -> Option<Vec<String>> {
        Some([names.len() as u64].into_iter().chain(self.default_seed.map(|_| seed)).map(|it| it.to_string()).collect())
    }

    fn oddities(&self, seed: u64) -> Vec<Oddity> {
        let (too_many, most) = (self.names.len() + 1, u64::from(u32::MAX));
        vec![
            Oddity::new("too-few-players", "One player is too few.", &[&1, &seed]),
            Oddity::new("too-many-players", "The count is one more than there are names.", &[&too_many, &seed]),
            Oddity::new("count-with-a-leading-zero", "Numbers are decimal, so 010 is ten.", &[&"010", &seed]),
            Oddity::new(
                "count-is-no-number",
                "Letters for the count stay unread, and so fail the seed too.",
                &[&"abc"],
            ),
            Oddity::new("seed-is-no-number", "The seed is no number.", &[&2, &"abc"]),
            Oddity::new("negative-seed", "The seed is below 0.", &[&2, &-1]),
            Oddity::new("largest-seed", "The largest seed does not fit a C `int`.", &[&2, &most]),
            Oddity::new("seed-too-large", "The seed is one more than the largest.", &[&2, &(most + 1)]),
        ]
    }

    fn help(&self) -> Sentence {
        if self.count.is_none() { wording::count_help(self.names.len()) } else { wording::seed_help() }
    }
}
