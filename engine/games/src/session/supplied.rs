//! A session whose driver supplies the dice.

use dicecup_rules::dice::ForcedRoll;
use dicecup_rules::limits::LINE_BYTES;

use super::{Session, SessionError, Stage, Waiting};

impl Session {
    /// Takes the die that [`Waiting::Roll`] asked for. One that the die cannot show changes nothing.
    pub fn supply_roll(&mut self, roll: ForcedRoll) -> Result<(), SessionError> {
        if !matches!(self.waiting(), Waiting::Roll { .. }) {
            return Err(SessionError::NoRollAwaited);
        }
        self.cup.force_next(roll);
        self.advance()
    }

    /// Asks a person for the throw that is awaited, if one is.
    pub fn ask_for_throw(&mut self) {
        if let (Waiting::Roll { .. }, Stage::Playing(seated)) = (self.waiting(), &self.stage) {
            if self.out.leaves_line_open().unwrap_or(self.line_is_open) {
                self.out.end_line();
            }
            seated.table.prompt(&mut self.out);
        }
    }

    /// Takes a person's line for that throw, and says whether it was accepted. A wrong input changes nothing.
    pub fn type_throw(&mut self, line: &str) -> Result<bool, SessionError> {
        if line.len() > LINE_BYTES {
            return Err(SessionError::LineTooLong);
        }
        self.line_is_open = false;
        let sides = match self.table().ok_or(SessionError::NoRollAwaited)?.read_throw(line) {
            Ok(sides) => sides,
            Err(refusal) => {
                self.out.refuse(refusal);
                return Ok(false);
            }
        };
        for side in sides {
            self.supply_roll(ForcedRoll::Side(side))?;
        }
        Ok(true)
    }
}
