//! Turns a transcript's keys into a game and a session's set-up, and blames their faults on a line.

use super::{Cause, GameSource, Lined, Step, Transcript, TranscriptError};
use crate::catalog::{Catalog, CatalogError, EMBEDDED};
use crate::limits::REPLAY_OUTPUT_BYTES;
use crate::rules::{Game, Override, Rules};
use crate::script::ScriptError;
use crate::session::{SessionError, Setup, parse_players};
use crate::text::{did_you_mean, quoted};

impl Transcript {
    /// The game, with `set` applied.
    pub fn rules(&self, catalog: &Catalog) -> Result<Rules, TranscriptError> {
        let overrides: Vec<Override> = self.set.iter().map(|change| change.value.clone()).collect();
        let rules = match &self.game.value {
            GameSource::Named(name) => catalog.game(name.trim(), &self.folder, &overrides),
            GameSource::Script(source) => catalog.embedded_game(source, &overrides),
        };
        rules.map_err(|mut error| {
            if let (CatalogError::Script(ScriptError::Fault(fault)), Some(indent)) = (&mut error, self.script_indent)
                && fault.script().name() == EMBEDDED
            {
                let line = fault.place_in(&self.label, self.game.line, indent);
                return self.error(line.or(Some(self.game.line)), error);
            }
            let refused = self.set.iter().find(|change| Some(change.value.name.as_str()) == error.refused_setting());
            self.error(Some(refused.map_or(self.game.line, |change| change.line)), error)
        })
    }

    /// What a session needs besides the rules.
    pub fn setup(&self, rules: &Rules) -> Result<Setup, TranscriptError> {
        let forced =
            self.rolls.iter().map(|roll| side(rules, &roll.value).map_err(|cause| self.error(Some(roll.line), cause)));
        let players =
            self.players.as_ref().map(|names| parse_players(names.value.iter().map(|name| name.value.as_str())));
        Ok(Setup {
            seed: self.seed.as_ref().map(|seed| seed.value),
            generator: self.generator.unwrap_or_else(|| rules.default_generator()),
            forced: forced.collect::<Result<_, _>>()?,
            players: players.transpose().map_err(|error| self.blame(error, None))?,
            folder: self.folder.clone(),
            bots_are_recorded: self.steps.iter().any(|step| matches!(step.value, Step::Played(_))),
            output_limit: Some(REPLAY_OUTPUT_BYTES),
        })
    }

    /// Places a session's error on the key that caused it, or else on the step being taken.
    pub fn blame(&self, error: SessionError, step_line: Option<usize>) -> TranscriptError {
        fn line<T>(value: Option<&Lined<T>>) -> Option<usize> {
            value.map(|value| value.line)
        }
        let key_line = match &error {
            SessionError::Dice(_) => line(self.seed.as_ref()),
            SessionError::ImpossibleRoll(roll) => line(self.rolls.get(roll.index)),
            SessionError::SeatCount { .. } => line(self.players.as_ref()),
            _ => line(error.seat().and_then(|seat| self.players.as_ref()?.value.get(seat))),
        };
        self.error(key_line.or(step_line).or(Some(self.game.line)), error)
    }
}

/// The side that a forced roll names. It is checked against the game's largest die here, so that a
/// roll which is never reached is refused too, and against its own die when it is used.
fn side(rules: &Rules, text: &str) -> Result<u32, Cause> {
    let text = text.trim();
    let sides = match rules {
        Rules::Tiles(tiles) => tiles.settings().sides.max(*tiles.seats().end() as u32),
        Rules::Yahtzee(yahtzee) => yahtzee.settings().sides,
        Rules::Pigs(pigs) => pigs.sides(),
    };
    let mut wanted = format!("a side of the die, 1 to {sides}");
    let side = match (text.parse::<u32>(), rules) {
        (Ok(side), _) => Some(side).filter(|side| (1..=sides).contains(side)),
        (Err(_), Rules::Pigs(pigs)) => {
            let names = pigs.settings().faces.iter().map(|face| face.name.as_str());
            wanted = format!("{wanted}, or a face such as {}{}", quoted(&pigs.face(1).name), did_you_mean(text, names));
            pigs.side_named(text)
        }
        (Err(_), _) => None,
    };
    side.ok_or_else(|| Cause::BadRoll { text: text.to_owned(), wanted })
}
