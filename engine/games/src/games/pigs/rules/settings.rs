//! What a Pigs variant can change without a function.

use dicecup_rules::game::{
    self, Kind, Rewording, RulesError, Setting, check_count, check_name, check_names, number_setting,
};

use super::MAX_SEATS;

const MAX_FACES: u64 = 32;
const MAX_TOTAL_WEIGHT: u64 = 1_000_000;

const NAMES: [&str; MAX_SEATS] =
    ["Wilbur", "Charlotte", "John", "Fern", "Templeton", "Avery", "Homer", "Henry", "Dr. Dorian", "Aranea"];

/// What a roll does.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    /// Adds to the turn's points, and the turn goes on. May be 0.
    Points(u16),
    /// Ends the turn and keeps its points.
    Pass,
    /// Ends the turn and loses its points.
    Bust,
    /// Ends the turn and loses the whole score.
    Wipeout,
}

/// When reaching the target wins.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Win {
    /// As soon as the score and the turn's points make it.
    AtOnce,
    /// Only once the points are banked, by a hold or a pass.
    OnHold,
}

/// One way for a die to land.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Face {
    /// Its name.
    pub name: String,
    /// How many sides of the die show it.
    pub weight: u32,
    /// A number for a variant's `outcome` function to use.
    pub value: i64,
    /// What it does when it is the only die.
    pub outcome: Outcome,
    /// How the dialogue says that it landed.
    pub text: Option<String>,
}

/// The settings of a Pigs game.
#[derive(Debug, Clone, PartialEq)]
pub struct Settings {
    /// The score that wins.
    pub target: u32,
    /// When it does.
    pub win: Win,
    /// Dice in a roll.
    pub dice: u32,
    /// Whether a player may stop and bank.
    pub hold: bool,
    /// The seed that set-up falls back on.
    pub default_seed: u32,
    /// Whether set-up cuts any number to 32 bits, where it would refuse one that does not fit.
    pub wraps_seeds: bool,
    /// The players of a game without holding.
    pub names: Vec<String>,
    /// The faces, in the order of the die's sides.
    pub faces: Vec<Face>,
    /// The messages that a script has replaced.
    pub rewording: Rewording,
}

impl Default for Settings {
    fn default() -> Self {
        let pig = [
            ("Side", 2, Outcome::Pass, "on side"),
            ("Razorback", 1, Outcome::Points(10), "on back"),
            ("Trotter", 1, Outcome::Points(10), "upright"),
            ("Snouter", 1, Outcome::Points(15), "on snout"),
            ("Jowler", 2, Outcome::Points(5), "on ear"),
        ];
        let faces = pig.into_iter().zip(1..).map(|((name, weight, outcome, text), value)| Face {
            name: name.to_owned(),
            weight,
            value,
            outcome,
            text: Some(text.to_owned()),
        });
        Self {
            rewording: Rewording::default(),
            target: 100,
            win: Win::AtOnce,
            dice: 1,
            hold: false,
            default_seed: 2022,
            wraps_seeds: false,
            names: NAMES.map(str::to_owned).into(),
            faces: faces.collect(),
        }
    }
}

impl Settings {
    /// Refuses a list of players that set-up could not use.
    pub fn check_names(&self) -> Result<(), RulesError> {
        check_count("names", self.names.len() as u64, 2, MAX_SEATS as u64)?;
        check_names("players", self.names.iter().map(String::as_str))
    }

    /// Refuses faces that make no die, or that could not be shown.
    pub fn check_faces(&self) -> Result<(), RulesError> {
        check_count("faces", self.faces.len() as u64, 1, MAX_FACES)?;
        check_names("faces", self.faces.iter().map(|face| face.name.as_str()))?;
        for text in self.faces.iter().filter_map(|face| face.text.as_ref()) {
            check_name(text).map_err(|reason| RulesError::BadName { name: text.clone(), reason })?;
        }
        let weights = || self.faces.iter().map(|face| u64::from(face.weight));
        check_count("units of weight on each face", weights().min().unwrap_or(1), 1, MAX_TOTAL_WEIGHT)?;
        check_count("units of weight in all", weights().sum(), 1, MAX_TOTAL_WEIGHT)
    }
}

impl game::Settings for Settings {
    const PLAIN: &'static [Setting<Self>] = &[
        number_setting!(target, 1, 10_000, "The score that wins"),
        number_setting!(dice, 1, 3, "Dice in a roll"),
        Setting {
            name: "hold",
            about: "Whether a player may stop and bank",
            kind: Kind::Flag,
            get: |settings| settings.hold.into(),
            set: |settings, flag| settings.hold = flag == 1,
        },
        number_setting!(default_seed, 0, u32::MAX, "The seed used after a bad one"),
        Setting {
            name: "win",
            about: "Whether the target must be banked to win",
            kind: Kind::Word(&["at-once", "on-hold"]),
            get: |settings| settings.win as u32,
            set: |settings, word| settings.win = [Win::AtOnce, Win::OnHold][word as usize],
        },
        Setting {
            name: "seeds",
            about: "Whether a typed seed that does not fit 32 bits is refused or cut to them",
            kind: Kind::Word(&["checked", "wrapped"]),
            get: |settings| settings.wraps_seeds.into(),
            set: |settings, word| settings.wraps_seeds = word == 1,
        },
    ];
    const SCRIPT_ONLY: &'static [&'static str] = &["names", "faces", "outcome"];
}
