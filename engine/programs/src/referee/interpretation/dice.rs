//! Takes the dice that a program shows.

use std::rc::Rc;

use dicecup_games::position::Step;
use dicecup_rules::game::{Need, PlayError};
use dicecup_rules::text::{joined, or_list};

use super::repeats::TELLING_DICE;
use super::state::{Consequence, Interpretation, Judged, Scene};
use crate::referee::adapter::kept_places;
use crate::referee::facts::Dice;
use crate::referee::fairness::Shown;
use crate::referee::fault::{Fault, FaultKind};
use crate::referee::throw::ListedThrow;

/// The doubt that several dice land as they were, in a roll that the referee did not ask for.
const UNASKED_REPEAT: u32 = 4;
/// The most throws that one sum is taken to stand for.
const MOST_THROWS_PER_SUM: usize = 32;
/// The most dice whose sum is split into faces.
const MOST_DICE_PER_SUM: usize = 6;

/// The faces that are left of a hand without these, if it has them all.
fn without(hand: &[String], part: &[String]) -> Option<Vec<String>> {
    let rest: Vec<String> =
        hand.iter().zip(kept_places(hand, part)).filter(|(_, kept)| !kept).map(|(face, _)| face.clone()).collect();
    (rest.len() + part.len() == hand.len()).then_some(rest)
}

fn is_same_hand(a: &[String], b: &[String]) -> bool {
    !a.is_empty() && without(a, b).is_some_and(|rest| rest.is_empty())
}

/// `1 die`, `2 dice`.
fn so_many_dice(count: usize) -> String {
    format!("{count} {}", if count == 1 { "die" } else { "dice" })
}

/// Adds each way for so many more of these faces, in their order, to make a sum.
fn add_throws(faces: &[i64], dice: usize, sum: i64, thrown: &mut Vec<String>, all: &mut Vec<Vec<String>>) {
    let (Some(&least), Some(&most)) = (faces.first(), faces.last()) else { return };
    if !(least.saturating_mul(dice as i64)..=most.saturating_mul(dice as i64)).contains(&sum) {
        return;
    }
    if dice == 0 {
        return all.push(thrown.clone());
    }
    for (at, face) in faces.iter().enumerate() {
        if all.len() < MOST_THROWS_PER_SUM {
            thrown.push(face.to_string());
            add_throws(&faces[at..], dice - 1, sum.saturating_sub(*face), thrown, all);
            thrown.pop();
        }
    }
}

impl Interpretation {
    fn kept_faces(&self) -> Vec<String> {
        self.table.hand.iter().zip(&self.table.kept).filter(|(_, kept)| **kept).map(|(face, _)| face.clone()).collect()
    }

    /// Notes the throw that has led here from another interpretation. After a guessed move it is not known which dice are new.
    fn note_throw(&mut self, before: &Self, shown: Shown) {
        let is_guess = before.has_just_moved && before.last_move.as_ref().is_some_and(|made| made.is_guess);
        self.throws.add(&self.thrown_from, &self.position, shown, is_guess);
    }

    /// Gives the rules these dice, which are no more than are due. The fault is a face that the die lacks.
    fn land(&self, faces: &[String]) -> Result<Result<Self, Fault>, PlayError> {
        let mut position = Rc::clone(&self.position);
        let thrown_from = if self.table.landed.is_empty() { &self.position } else { &self.thrown_from };
        for (at, face) in (self.table.landed.len()..).zip(faces) {
            let Some(side) = position.side_showing(face) else {
                let throw = thrown_from.throw().filter(|throw| !throw.is_draw);
                let die = throw.as_ref().and_then(|throw| throw.dice.get(at));
                let faces = die.map(|die| format!("a die that shows {}", or_list(die.0.iter().map(|face| &face.0))));
                return Ok(Err(Fault::new(
                    FaultKind::ImpossibleRoll,
                    faces.unwrap_or_else(|| format!("no {face}, which is not among what is left to throw or draw")),
                )));
            };
            position = position.after(Step::Roll(side))?;
        }
        let mut next = Self { thrown_from: Rc::clone(thrown_from), ..self.stepped(position) };
        next.table.landed.extend_from_slice(faces);
        if faces.len() == self.position.dice_due() {
            let mut new = std::mem::take(&mut next.table.landed).into_iter();
            let kept = self.table.hand.iter().zip(std::mem::take(&mut next.table.kept));
            let mut hand: Vec<String> =
                kept.filter_map(|(face, kept)| if kept { Some(face.clone()) } else { new.next() }).collect();
            hand.extend(new);
            next.table.sum = hand.iter().try_fold(0_i64, |sum, face| sum.checked_add(face.parse().ok()?));
            (next.table.hand, next.table.is_fresh, next.table.awaits_sum) = (hand, true, true);
            next.has_just_moved = false;
        }
        Ok(Ok(next))
    }

    /// Lands and counts the new dice. `hand` is how they were shown, if that was among the kept ones.
    fn throw(&self, new: &[String], hand: Option<&[String]>) -> Judged {
        let mut next = match self.land(new)? {
            Ok(next) => next,
            Err(fault) => return Ok(Consequence::fails(fault, None)),
        };
        if next.table.landed.is_empty() {
            next.note_throw(self, Shown::Faces([&self.table.landed, new].concat()));
        }
        if let Some(hand) = hand {
            next.table.hand = hand.to_vec();
        }
        Ok(next.into())
    }

    /// The interpretation in which the last roll again was of all dice and gave this hand, so that play can go on.
    fn with_hand(&self, hand: &[String]) -> Result<Option<Self>, PlayError> {
        let Some(made) = self.last_move.as_ref().filter(|made| made.offer.rerolls) else { return Ok(None) };
        let place = made.from.offers().iter().position(|offer| offer.rerolls && offer.items.is_empty());
        let Some(place) = place.filter(|_| hand.len() == self.table.hand.len()) else { return Ok(None) };
        let mut bare = Self { position: made.from.after(Step::Move(place))?, ..self.clone() };
        bare.table.kept.clear();
        Ok(bare.land(hand)?.ok().map(|next| Self { steps: self.steps, ..next }))
    }

    /// The fault, unless dice are due from this player.
    fn unless_due(&self, player: Option<usize>, scene: Scene) -> Option<Fault> {
        let turn = self.position.view().turn;
        if !matches!(self.position.need(), Need::Roll { .. }) {
            return Some(self.out_of_order(FaultKind::ExtraRoll, scene));
        }
        let wrong_player = || Fault::new(FaultKind::WrongPlayer, format!("a roll by {}", self.name(turn, scene)));
        player.filter(|&player| self.seat_of(player) != turn).map(|_| wrong_player())
    }

    /// Takes the first of these dice as new ones.
    fn take_new(&self, dice: &Dice, player: Option<usize>, scene: Scene) -> Judged {
        let faces = &dice.faces[dice.place.unwrap_or(0)..];
        let ahead = |verdict: Consequence, taken: usize| verdict.taking_ahead(dice.place.map_or(0, |_| taken - 1));
        if let Some(fault) = self.unless_due(player, scene) {
            let hand = &faces[..faces.len().min(self.table.hand.len())];
            let recovered = if fault.kind == FaultKind::ExtraRoll { self.with_hand(hand)? } else { None };
            return Ok(ahead(Consequence::fails(fault, recovered), hand.len().max(1)));
        }
        let (due, kept) = (self.position.dice_due(), self.kept_faces());
        let size = due + kept.len();
        let is_hand = if dice.place.is_some() { faces.len().is_multiple_of(size) } else { faces.len() == size };
        if is_hand && !kept.is_empty() && self.table.landed.is_empty() {
            let hand = &faces[..size];
            let verdict = if let Some(new) = without(hand, &kept) {
                self.throw(&new, Some(hand))?
            } else {
                let expected = format!("a hand that still holds {}", joined(&kept, " "));
                Consequence::fails(Fault::new(FaultKind::KeptDieChanged, expected), self.with_hand(hand)?)
            };
            return Ok(ahead(verdict, size));
        }
        if dice.place.is_none() && faces.len() != due {
            let expected = format!("a throw of {}", so_many_dice(size));
            return Ok(Consequence::fails(Fault::new(FaultKind::ImpossibleRoll, expected), None));
        }
        let taken = due.min(faces.len());
        Ok(ahead(self.throw(&faces[..taken], None)?, taken))
    }

    /// The interpretation in which the first of these dice are the last hand again, or the part of it that is kept.
    fn shown_again(&self, dice: &Dice) -> Option<Self> {
        let faces = &dice.faces[dice.place.unwrap_or(0)..];
        let shown = if dice.place.is_some() { faces.get(..self.table.hand.len())? } else { faces };
        let is_whole = is_same_hand(&self.table.hand, shown);
        if !self.table.landed.is_empty() || !is_whole && !is_same_hand(&self.kept_faces(), shown) {
            return None;
        }
        let is_usual = shown.len() > 1 && !self.has_just_moved && matches!(self.position.need(), Need::Move { .. });
        let mut next = Self { doubt: self.doubt + u32::from(!is_usual), ..self.clone() };
        // It may be sorted this time, and positions are those that were shown last.
        if is_whole && self.table.kept.is_empty() {
            next.table.hand = shown.to_vec();
        }
        (next.table.is_fresh, next.table.awaits_sum) = (true, true);
        next.table.taken_ahead = dice.place.map_or(0, |_| shown.len() - 1);
        Some(next)
    }

    /// Tries a throw here, or else after the program's own moves, whose fault says more than that a move is missing.
    pub(super) fn thrown(&self, scene: Scene, test: &dyn Fn(&Self) -> Judged) -> Judged {
        let later = self.after_own_moves(scene, test)?.into_iter().reduce(Consequence::or);
        later.map_or_else(|| test(self), Ok)
    }

    /// Takes dice as a new throw, or as the last one shown again.
    pub fn take_dice(&self, dice: &Dice, player: Option<usize>, scene: Scene) -> Judged {
        if let Some(taken_ahead) = self.table.taken_ahead.checked_sub(1) {
            return Ok(Consequence::from(self.clone()).taking_ahead(taken_ahead));
        }
        let mut new = self.thrown(scene, &|interpretation| interpretation.take_new(dice, player, scene))?;
        let again = self.shown_again(dice);
        if let Consequence::Fits(interpretations) = &mut new
            && again.is_some()
            && self.table.hand.len() >= TELLING_DICE
        {
            let is_asked_for = matches!(self.position.need(), Need::Roll { .. }) && self.was_roll_asked_for;
            let doubt = if is_asked_for { 1 } else { UNASKED_REPEAT };
            for interpretation in interpretations {
                interpretation.doubt += doubt;
            }
        }
        Ok(self.new_or_again(new, again, player, scene))
    }

    /// Takes each throw that has this sum.
    fn throw_by_sum(&self, sum: i64, player: Option<usize>, scene: Scene) -> Judged {
        if let Some(fault) = self.unless_due(player, scene) {
            return Ok(Consequence::fails(fault, None));
        }
        let due = self.position.dice_due();
        let is_plain = |throw: &ListedThrow| throw.is_of_one_kind() && !throw.is_draw && due <= MOST_DICE_PER_SUM;
        let throw = self.position.throw().filter(is_plain);
        let mut faces = throw.and_then(|throw| throw.dice[0].numbers()).unwrap_or_default();
        faces.sort_unstable();
        let (mut throws, mut interpretations) = (Vec::new(), Vec::new());
        add_throws(&faces, due, sum, &mut Vec::new(), &mut throws);
        for throw in throws {
            interpretations.extend(self.land(&throw)?.ok());
        }
        if interpretations.is_empty() {
            let expected = format!("a sum that {} can make", so_many_dice(due));
            return Ok(Consequence::fails(Fault::new(FaultKind::ImpossibleRoll, expected), None));
        }
        for interpretation in &mut interpretations {
            interpretation.note_throw(self, Shown::Sum(sum));
            (interpretation.table.hand, interpretation.table.awaits_sum) = (Vec::new(), false);
        }
        Ok(Consequence::Fits(interpretations))
    }

    /// Checks a sum against the dice just shown, or else takes it as a throw.
    pub fn take_sum(&self, sum: i64, player: Option<usize>, scene: Scene) -> Judged {
        let mut summed = self.clone();
        summed.table.awaits_sum = false;
        match self.table.sum {
            Some(known) if known == sum && !self.table.hand.is_empty() => Ok(summed.into()),
            Some(known) if self.table.awaits_sum => {
                let expected = format!("a sum of {known}, from {}", joined(self.hand(), " "));
                Ok(Consequence::fails(Fault::new(FaultKind::WrongValue, expected), Some(summed)))
            }
            known => {
                let new = self.thrown(scene, &|interpretation| interpretation.throw_by_sum(sum, player, scene))?;
                summed.doubt += 1;
                Ok(self.new_or_again(new, (known == Some(sum)).then_some(summed), player, scene))
            }
        }
    }
}

impl Consequence {
    fn taking_ahead(mut self, dice: usize) -> Self {
        match &mut self {
            Self::Fits(interpretations) => {
                for interpretation in interpretations {
                    interpretation.table.taken_ahead = dice;
                }
            }
            Self::Fails(mismatch) => {
                mismatch.recovered.iter_mut().for_each(|interpretation| interpretation.table.taken_ahead = dice);
            }
        }
        self
    }
}
