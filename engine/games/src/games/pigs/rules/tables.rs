//! The tables of a Pigs game: which face each side shows, and what each roll does.

use dicecup_rules::game::{Cases, Multiset, Multisets, RulesError, Standard};

use super::{Face, Outcome, Settings, Win};

const NO_OUTCOME: &str = "with more than one die, a script must set `rules.outcome` to say what a roll is worth";
const NOTHING_SCORES: &str = "no roll scores any points, so nobody could reach the target";
const NOTHING_BANKS: &str =
    "`win` is `on-hold`, but nobody could ever bank: set `hold` to true, or let some roll be a \"pass\"";

/// A fault in what the rolls do.
pub fn bad_outcomes(message: &str) -> RulesError {
    RulesError::Unsound { message: message.to_owned(), suspects: &["outcome", "faces"] }
}

/// The rule that a variant gives as a function.
pub trait Functions {
    /// How the function fails.
    type Error: From<RulesError>;

    /// What a roll does. Its faces come in the order of [`Settings::faces`].
    fn outcome(&mut self, rolled: &[&Face]) -> Result<Outcome, Self::Error> {
        Ok(Face::lone_outcome(rolled)?)
    }
}

impl Functions for Standard {
    type Error = RulesError;
}

impl Face {
    /// What a roll does in a game that has no function for it.
    pub fn lone_outcome(rolled: &[&Self]) -> Result<Outcome, RulesError> {
        match rolled {
            [face] => Ok(face.outcome),
            _ => Err(RulesError::Unsound { message: NO_OUTCOME.to_owned(), suspects: &["dice"] }),
        }
    }
}

/// A Pigs game, ready to play.
#[derive(Debug, Clone, PartialEq)]
pub struct Pigs {
    pub(super) settings: Settings,
    /// Whom to tell of the cases of a variant's functions that play uses.
    pub cases: Cases,
    rolls: Multisets,
    /// By side, its face's place in the list, from 1.
    side_faces: Vec<u8>,
    /// By roll; `None` while dice are missing.
    outcomes: Vec<Option<Outcome>>,
    /// By side, the roll and its outcome in a game of one die: one lookup in place of three.
    lone_sides: Vec<(Multiset, Option<Outcome>)>,
}

impl Pigs {
    /// Fills the tables.
    pub fn build<F: Functions>(settings: Settings, functions: &mut F) -> Result<Self, F::Error> {
        settings.check_names()?;
        settings.check_faces()?;
        let sides = settings.faces.iter().zip(1..);
        let side_faces = sides.flat_map(|(face, place)| std::iter::repeat_n(place, face.weight as usize)).collect();

        let dice = settings.dice as usize;
        let rolls = Multisets::new(dice, settings.faces.len());
        let mut outcomes = vec![None; rolls.count()];
        for roll in rolls.of_length(dice) {
            let faces: Vec<&Face> =
                rolls.faces(roll).iter().map(|&place| &settings.faces[usize::from(place) - 1]).collect();
            outcomes[roll.index()] = Some(functions.outcome(&faces)?);
        }
        if !outcomes.iter().any(|outcome| matches!(outcome, Some(Outcome::Points(1..)))) {
            return Err(bad_outcomes(NOTHING_SCORES).into());
        }
        if settings.win == Win::OnHold && !settings.hold && !outcomes.contains(&Some(Outcome::Pass)) {
            return Err(RulesError::Unsound { message: NOTHING_BANKS.to_owned(), suspects: &["win", "hold"] }.into());
        }
        let mut pigs = Self { settings, cases: Cases::default(), rolls, side_faces, outcomes, lone_sides: Vec::new() };
        if dice == 1 {
            pigs.lone_sides = (1..=pigs.sides()).map(|side| pigs.with_side(Multiset::EMPTY, side)).collect();
        }
        Ok(pigs)
    }

    /// The settings that the tables were built from.
    #[inline]
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// A roll with one more die, and its outcome if that was the last.
    #[inline]
    pub(super) fn with_side(&self, roll: Multiset, side: u32) -> (Multiset, Option<Outcome>) {
        self.lone_sides.get(side as usize - 1).copied().unwrap_or_else(|| {
            let roll = self.rolls.with_die(roll, self.place_of(side));
            (roll, self.outcome(roll))
        })
    }

    /// The numbering of rolls, whose faces are places in [`Settings::faces`], from 1.
    #[inline]
    pub fn rolls(&self) -> &Multisets {
        &self.rolls
    }

    /// The sides of the die: one per unit of weight.
    #[inline]
    pub fn sides(&self) -> u32 {
        self.side_faces.len() as u32
    }

    /// The place, from 1, of the face that a side shows.
    #[inline]
    pub fn place_of(&self, side: u32) -> u8 {
        self.side_faces[side as usize - 1]
    }

    /// The face at a place in the list, from 1.
    pub fn face(&self, place: u8) -> &Face {
        &self.settings.faces[usize::from(place) - 1]
    }

    /// What a roll does, once all its dice have landed.
    #[inline]
    pub fn outcome(&self, roll: Multiset) -> Option<Outcome> {
        self.outcomes[roll.index()]
    }

    /// Each distinct outcome with its chance, in the order of the rolls.
    pub fn outcome_chances(&self) -> Vec<(Outcome, f64)> {
        let share = |face: &Face| f64::from(face.weight) / f64::from(self.sides());
        let face_chances: Vec<f64> = self.settings.faces.iter().map(share).collect();
        let mut merged: Vec<(Outcome, f64)> = Vec::new();
        for (outcome, chance) in self.outcomes.iter().zip(self.rolls.chances(&face_chances)) {
            let Some(outcome) = *outcome else { continue };
            match merged.iter_mut().find(|(known, _)| *known == outcome) {
                Some((_, total)) => *total += chance,
                None => merged.push((outcome, chance)),
            }
        }
        merged
    }
}
