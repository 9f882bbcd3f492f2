//! The set-up that asks for all the names on one line.

use std::ops::RangeInclusive;

use super::typed::trimmed;
use super::{BotCheck, Entrant, Lobby, Next, Oddity, Printed, Sentence, names_wording, wording};
use crate::text::joined;

/// Reads one name for a table of `seats`, or gives the line that refuses it.
pub fn admit(name: &str, seats: usize, check_bot: BotCheck) -> Result<Entrant, Sentence> {
    let entrant = Entrant::parse(name).map_err(wording::bad_name)?;
    if let Entrant::Bot(bot) = &entrant {
        check_bot(bot, seats)?;
    }
    Ok(entrant)
}

/// Asks for names with commas between.
pub struct NamesLobby {
    /// How many may play.
    pub seats: RangeInclusive<usize>,
}

impl NamesLobby {
    fn players(&self, line: &str, check_bot: BotCheck) -> Result<Vec<Entrant>, Sentence> {
        let seats = line.split(',').count();
        if seats > 1 && line.split(',').any(|name| trimmed(name).is_empty()) {
            return Err(names_wording::stray_comma());
        }
        if !self.seats.contains(&seats) {
            return Err(match (*self.seats.start(), *self.seats.end()) {
                (1, 1) => names_wording::too_many_names_for_one(),
                (least, most) if least == most => names_wording::wrong_fixed_number_of_names(most),
                (least, most) => names_wording::wrong_number_of_names(least, most),
            });
        }
        line.split(',').map(|name| admit(name, seats, check_bot)).collect()
    }
}

impl Lobby for NamesLobby {
    fn open(&mut self, out: &mut Printed) {
        out.say(None, &names_wording::ask_names());
    }

    fn read(&mut self, line: &str, check_bot: BotCheck, out: &mut Printed) -> Next {
        match self.players(line, check_bot) {
            Ok(players) => Next::Game { players, seed: None },
            Err(refusal) => {
                out.refuse(refusal);
                self.open(out);
                Next::Retry
            }
        }
    }

    fn wants_names(&self) -> bool {
        true
    }

    fn lines_for(&self, names: &[String], _seed: u64) -> Option<Vec<String>> {
        Some(vec![names.join(", ")])
    }

    fn oddities(&self, _seed: u64) -> Vec<Oddity> {
        let names = |count: usize| joined((1..=count).map(|seat| format!("Player {seat}")), ", ");
        let (fewest, most) = (*self.seats.start(), *self.seats.end());
        let wrong = [
            Some(String::new()),
            Some("Ann,".to_owned()),
            (fewest > 1).then(|| names(fewest - 1)),
            (most < 20).then(|| names(most + 1)),
        ];
        let lines = wrong.into_iter().flatten().chain([names(fewest)]).collect();
        vec![Oddity { name: "wrong-names", about: "The names are asked for again until they are right.", lines }]
    }

    fn help(&self) -> Sentence {
        names_wording::names_help()
    }
}
