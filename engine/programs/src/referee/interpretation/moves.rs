//! The moves that a program makes itself, whether or not it tells of them.

use dicecup_games::observed::Offer;
use dicecup_rules::game::{Need, PlayError};
use dicecup_rules::text::same_name;

use super::state::{Consequence, Interpretation, Judged, Scene};
use crate::referee::adapter::ROLL;
use crate::referee::facts::{Announced, words};
use crate::referee::fault::{Fault, FaultKind};

/// The most moves in a row that a program is taken to make in silence.
const MOST_SILENT_MOVES: usize = 4;
/// The doubt of taking a person's move for the program's.
pub(super) const UNASKED: u32 = 2;

impl Announced {
    fn fits(&self, offer: &Offer) -> bool {
        let is_named = |key: &String| {
            same_name(key, offer.kind) || offer.name.iter().chain(&offer.question).any(|name| same_name(name, key))
        };
        self.key.as_ref().is_none_or(is_named)
            && self.category.is_none_or(|category| offer.category == Some(category))
            && self.items.as_ref().is_none_or(|items| *items == words(&offer.items.join(" ")))
    }
}

impl Interpretation {
    /// Whether the program is known to play a seat.
    pub(super) fn is_computer(&self, seat: usize, scene: Scene) -> bool {
        match &scene.adapter.computer {
            Some(players) => players.contains(&self.player_in(seat)),
            None => self.seats[seat].has_moved_itself && !self.seats[seat].was_asked,
        }
    }

    /// The interpretation after each move that the program may make here without asking, and that is `wanted`.
    fn own_moves(&self, scene: Scene, wanted: Option<&Announced>) -> Result<Vec<Self>, PlayError> {
        let Need::Move { seat } = self.position.need() else { return Ok(Vec::new()) };
        let offers = if scene.is_frozen { &[] } else { self.position.offers() };
        let can_ask = offers.iter().any(|offer| scene.adapter.can_play(offer));
        let may_be_computer = scene.adapter.computer.is_none() && !self.seats[seat].was_asked;
        let mut interpretations = Vec::new();
        for (place, offer) in offers.iter().enumerate() {
            // Told how many dice, or to score with one category left, a program need not ask which.
            let is_planned = scene.plan == Some(offer)
                && (offer.rerolls && offer.items.is_empty()
                    || offers.iter().filter(|other| other.kind == offer.kind).count() == 1);
            let is_forced = place == 0 && self.position.move_count() == 1;
            let doubt = match () {
                () if self.keeps_all(offer) || wanted.is_some_and(|wanted| !wanted.fits(offer)) => continue,
                () if !can_ask || self.is_computer(seat, scene) => 0,
                () if is_forced && offer.kind == ROLL => 0,
                () if is_forced || is_planned || may_be_computer => UNASKED,
                () => continue,
            };
            let is_one_of_many = offers.iter().filter(|other| other.kind == offer.kind).count() > 1;
            let mut next = self.play(place, offer, is_one_of_many)?;
            next.doubt += doubt + u32::from(wanted.is_none() && scene.adapter.announces(offer));
            next.seats[seat].has_moved_itself |= can_ask && !is_forced && !is_planned;
            interpretations.push(next);
        }
        Ok(interpretations)
    }

    /// Tries a test after each of the program's own moves, and after more of them while it fails.
    pub(super) fn after_own_moves(
        &self,
        scene: Scene,
        test: &dyn Fn(&Self) -> Judged,
    ) -> Result<Vec<Consequence>, PlayError> {
        self.after_silent_moves(MOST_SILENT_MOVES, scene, test)
    }

    fn after_silent_moves(
        &self,
        most: usize,
        scene: Scene,
        test: &dyn Fn(&Self) -> Judged,
    ) -> Result<Vec<Consequence>, PlayError> {
        let mut verdicts = Vec::new();
        for next in if most == 0 { Vec::new() } else { self.own_moves(scene, None)? } {
            let verdict = test(&next)?;
            if matches!(verdict, Consequence::Fails(_)) {
                verdicts.extend(next.after_silent_moves(most - 1, scene, test)?);
            }
            verdicts.push(verdict);
        }
        Ok(verdicts)
    }

    /// Tries a test here, and if it fails, after the program's own moves.
    pub(super) fn here_or_later(&self, scene: Scene, test: &dyn Fn(&Self) -> Judged) -> Judged {
        let here = match test(self)? {
            Consequence::Fails(here) => here,
            fits @ Consequence::Fits(_) => return Ok(fits),
        };
        let mut later = self.after_own_moves(scene, test)?;
        // A computer's value is most likely meant as that after a move which changes it.
        let differs = |verdict: &Consequence| matches!(verdict, Consequence::Fails(it) if it.fault.expected != here.fault.expected);
        let likelier = later.iter().position(differs).filter(|_| self.is_computer(self.seat_in_play(), scene));
        let first = likelier.map_or(Consequence::Fails(here), |at| later.remove(at));
        Ok(later.into_iter().fold(first, Consequence::or))
    }

    /// Makes a move that the program tells of, unless it has been made already.
    pub fn take_move(&self, announced: &Announced, player: Option<usize>, scene: Scene) -> Judged {
        let is_by = |seat: usize| player.is_none_or(|player| self.seat_of(player) == seat);
        let make = |interpretation: &Self| {
            let made = if is_by(interpretation.seat_in_play()) {
                interpretation.own_moves(scene, Some(announced))?
            } else {
                Vec::new()
            };
            if made.is_empty() {
                let Fault { expected, .. } = interpretation.out_of_order(FaultKind::IllegalMoveAccepted, scene);
                return Ok(Consequence::fails(Fault::new(FaultKind::IllegalMoveAccepted, expected), None));
            }
            Ok(Consequence::Fits(made))
        };
        let was_last = self.last_move.as_ref().is_some_and(|made| announced.fits(&made.offer));
        let was_made = was_last && self.has_just_moved && is_by(self.actor)
            || self.position.skipped_offers().iter().any(|offer| announced.fits(offer));
        if was_made {
            return Ok(self.clone().into());
        }
        let is_idle = match self.position.need() {
            // A computer may still hold after a roll that has won at once.
            Need::Over => !self.throws.has_assumed,
            Need::Roll { .. } => announced.key.as_deref() == Some(ROLL),
            Need::Move { .. } => was_last,
        };
        let verdict = self.here_or_later(scene, &make)?;
        Ok(if is_idle && matches!(verdict, Consequence::Fails(_)) { self.clone().into() } else { verdict })
    }
}
