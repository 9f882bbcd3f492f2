//! Turns a transcript's keys into a game and a session's set-up, and blames their faults on a line.

use std::rc::Rc;

use dicecup_games::catalog::{Catalog, CatalogError, folder_for};
use dicecup_games::definition::Instance;
use dicecup_games::fields::PositionError;
use dicecup_games::session::{Detail, SessionError, Setup, parse_players};
use dicecup_rules::dice::ForcedRoll;
use dicecup_rules::game::{Override, PlayError};
use dicecup_rules::limits::REPLAY_OUTPUT_BYTES;
use dicecup_rules::text::{did_you_mean, quoted, same_name, whole_number};
use dicecup_script::{Fault, ScriptError};

use super::{Cause, GameSource, Lined, Step, Transcript, TranscriptError};

impl Transcript {
    /// The game, with `set` applied.
    pub fn load_game(&self, catalog: &Catalog) -> Result<Rc<dyn Instance>, TranscriptError> {
        let overrides: Vec<Override> = self.set.iter().map(|change| change.value.clone()).collect();
        let game = match &self.game.value {
            GameSource::Named(name) => catalog.game(
                name.trim(),
                folder_for(name.trim(), &self.folder, self.fallback_folder.as_deref()),
                &overrides,
            ),
            GameSource::Script(source) => catalog.embedded_game(source, &overrides),
        };
        game.map_err(|mut error| {
            if let CatalogError::Script(ScriptError::Fault(fault)) = &mut error
                && let Some(line) = self.place(fault)
            {
                return self.error(Some(line), error);
            }
            let refused = self.set.iter().find(|change| Some(change.value.name.as_str()) == error.refused_setting());
            self.error(Some(refused.map_or(self.game.line, |change| change.line)), error)
        })
    }

    /// Shows a fault of the transcript's own `script` in the file, and gives its line there.
    fn place(&self, fault: &mut Fault) -> Option<usize> {
        let indent = self.script_indent.filter(|_| fault.script().is_embedded())?;
        fault.place_in(&self.label, self.game.line, indent).or(Some(self.game.line))
    }

    /// What a session needs besides the rules.
    pub fn setup(&self, game: &dyn Instance) -> Result<Setup, TranscriptError> {
        let seats = self.players.as_ref().map_or(0, |players| players.value.len() as u32);
        let forced = self.rolls.iter().enumerate().map(|(at, roll)| {
            // The first roll may pick the starter. It is always reached, and checked then.
            let is_seat = at == 0 && whole_number(roll.value.trim()).is_some_and(|side: u32| side <= seats);
            let sides = game.most_sides().max(if is_seat { seats } else { 0 });
            forced_roll(game, sides, &roll.value).map_err(|cause| self.error(Some(roll.line), cause))
        });
        let players =
            self.players.as_ref().map(|names| parse_players(names.value.iter().map(|name| name.value.as_str())));
        Ok(Setup {
            seed: self.seed.as_ref().map(|seed| seed.value),
            generator: self.generator.unwrap_or_else(|| game.default_generator()),
            forced: forced.collect::<Result<_, _>>()?,
            dice_are_supplied: self.dice_are_typed,
            position: self.position.as_ref().map(|position| position.value.clone()),
            external_bots: self.external_bots.clone(),
            players: players.transpose().map_err(|error| self.blame(error, None))?,
            given_bots: Vec::new(),
            folder: self.folder.clone(),
            fallback_folder: self.fallback_folder.clone(),
            checks_bots: false,
            refuses_expert: false,
            detail: Detail::Lines,
            bots_are_recorded: self.steps.iter().any(|step| matches!(step.value, Step::Played(_))),
            catches_bots_up: false,
            output_limit: Some(REPLAY_OUTPUT_BYTES),
        })
    }

    /// Places a session's error on the key that caused it, or else on the step being taken.
    pub fn blame(&self, mut error: SessionError, step_line: Option<usize>) -> TranscriptError {
        fn line<T>(value: Option<&Lined<T>>) -> Option<usize> {
            value.map(|value| value.line)
        }
        if let SessionError::Position(PositionError::Play(cause)) = error {
            error = cause.into();
        }
        if let SessionError::Play(PlayError::Script(cause)) = &error
            && let Some(mut fault) = cause.downcast_ref::<Fault>().cloned()
        {
            self.place(&mut fault);
            error = PlayError::from(fault).into();
        }
        let key_line = match &error {
            SessionError::Dice(_) => line(self.seed.as_ref()),
            SessionError::ImpossibleRoll(roll) => line(self.rolls.get(roll.index)),
            SessionError::Position(PositionError::Unsound { key, .. }) => self.position.as_ref().map(|position| {
                key.as_ref().and_then(|key| position.value.entry(key)).map_or(position.line, |entry| entry.line)
            }),
            SessionError::SeatCount { .. } => line(self.players.as_ref()),
            _ => line(error.seat().and_then(|seat| self.players.as_ref()?.value.get(seat))),
        };
        self.error(key_line.or(step_line).or(Some(self.game.line)), error)
    }
}

/// A forced roll is checked against all the game's dice here, so that one which is never reached is
/// refused too, and against its own die when it is used.
fn forced_roll(game: &dyn Instance, sides: u32, text: &str) -> Result<ForcedRoll, Cause> {
    let (text, faces) = (text.trim(), game.face_names());
    let mut wanted = format!("a side of the die, 1 to {sides}");
    let is_face = faces.iter().any(|face| same_name(face, text));
    // A face may be named as a number is spelled, as `1e1` is.
    match (text.parse::<u32>().ok().or_else(|| whole_number(text).filter(|_| !is_face)), faces.first()) {
        (Some(side), _) if (1..=sides).contains(&side) => return Ok(ForcedRoll::Side(side)),
        (None, _) if is_face => return Ok(ForcedRoll::Face(text.to_owned())),
        (None, Some(first)) => {
            wanted =
                format!("{wanted}, or a face such as {}{}", quoted(first), did_you_mean(text, faces.iter().copied()));
        }
        _ => {}
    }
    Err(Cause::BadRoll { text: text.to_owned(), wanted })
}
