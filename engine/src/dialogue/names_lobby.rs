//! The set-up that asks for all the names on one line.

use std::ops::RangeInclusive;

use super::typed::trimmed;
use super::{BotCheck, Entrant, Lobby, Next, Printed, Role, wording};

/// Reads one name for a table of `seats`, or gives the line that refuses it.
pub fn admit(name: &str, seats: usize, check_bot: BotCheck) -> Result<Entrant, String> {
    let entrant = Entrant::parse(name).map_err(wording::bad_name)?;
    if let Entrant::Bot(bot) = &entrant {
        check_bot(bot, seats).map_err(|reason| wording::bad_bot(&reason))?;
    }
    Ok(entrant)
}

/// Asks for names with commas between.
pub struct NamesLobby {
    /// How many may play.
    pub seats: RangeInclusive<usize>,
}

impl NamesLobby {
    fn players(&self, line: &str, check_bot: BotCheck) -> Result<Vec<Entrant>, String> {
        let seats = line.split(',').count();
        if seats > 1 && line.split(',').any(|name| trimmed(name).is_empty()) {
            return Err(wording::STRAY_COMMA.to_owned());
        }
        if !self.seats.contains(&seats) {
            return Err(wording::wrong_number_of_names(&self.seats));
        }
        line.split(',').map(|name| admit(name, seats, check_bot)).collect()
    }
}

impl Lobby for NamesLobby {
    fn open(&mut self, out: &mut Printed) {
        out.push(wording::ASK_NAMES);
    }

    fn read(&mut self, line: &str, check_bot: BotCheck, out: &mut Printed) -> Next {
        match self.players(line, check_bot) {
            Ok(players) => Next::Game { players, seed: None },
            Err(refusal) => {
                out.mark_line(Role::Refusal, refusal);
                self.open(out);
                Next::Retry
            }
        }
    }

    fn wants_names(&self) -> bool {
        true
    }

    fn help(&self) -> String {
        wording::NAMES_HELP.to_owned()
    }
}
