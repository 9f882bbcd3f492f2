//! Checks that a prompt asks for something that the rules need.

use dicecup_games::observed::Offer;
use dicecup_rules::game::{Need, PlayError};

use super::moves::UNASKED;
use super::state::{Consequence, Interpretation, Judged, Scene};
use crate::referee::adapter::{Adapter, Answers};
use crate::referee::fault::FaultKind;

/// What a prompt asks for in an interpretation.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Fit {
    /// A move.
    Move,
    /// Leave to roll the dice that are due.
    Dice,
    /// A move that the rules have made already, as it was the only one.
    Skipped(Offer),
}

impl Interpretation {
    /// What a prompt with these answers asks for here, if the rules need any of it.
    pub fn fit(&self, answers: &Answers, adapter: &Adapter) -> Option<Fit> {
        let offers = self.position.offers();
        let is_named_by = |answers: &Answers| offers.iter().any(|offer| answers.naming(offer).is_some());
        let is_asked_elsewhere =
            || !is_named_by(answers) && adapter.prompts.iter().any(|prompt| is_named_by(&prompt.answers));
        let skipped = self.position.skipped_offers().into_iter().nth(self.skipped_typed).filter(|skipped| {
            let is_meant = answers.naming(skipped).is_some() && !is_named_by(answers);
            answers.to(skipped).is_some() && (offers.is_empty() || is_meant || is_asked_elsewhere())
        });
        let has_answer = |offer: &Offer| answers.to(offer).is_some();
        // A roll that is offered after the last one is tried, since the program may only be asking out of habit.
        let offers_roll = || self.position.illegal_offers().iter().any(|offer| offer.rerolls && has_answer(offer));
        skipped.map(Fit::Skipped).or_else(|| match self.position.need() {
            _ if !self.table.landed.is_empty() && answers.to_roll().is_none() => None,
            Need::Move { .. } => {
                (offers.iter().any(has_answer) || answers.otherwise().is_none() && offers_roll()).then_some(Fit::Move)
            }
            Need::Roll { .. } => answers.to_roll().map(|_| Fit::Dice),
            Need::Over => None,
        })
    }

    /// Takes a prompt that has answers for moves. `may_decline` lets its `otherwise` be typed.
    pub fn take_prompt(&self, answers: &Answers, may_decline: bool, scene: Scene) -> Judged {
        let test = |interpretation: &Self| {
            if interpretation.fit(answers, scene.adapter).is_none() {
                return Ok(Consequence::fails(interpretation.out_of_order(FaultKind::LegalMoveRefused, scene), None));
            }
            let (mut next, seat) = (interpretation.clone(), interpretation.seat_in_play());
            // A person may be asked to press a key for the computer's dice.
            if !matches!(answers, Answers::ByMove(keys) if keys.len() == 1 && answers.to_roll().is_some()) {
                next.doubt += if interpretation.is_computer(seat, scene) { 4 * UNASKED } else { 0 };
                next.seats[seat].was_asked = true;
            }
            Ok(next.into())
        };
        let mut verdict = self.here_or_later(scene, &test)?;
        if self.is_computer(self.seat_in_play(), scene) {
            verdict = self.after_own_moves(scene, &test)?.into_iter().fold(verdict, Consequence::or);
        }
        let declines = may_decline && answers.otherwise().is_some() && self.fit(answers, scene.adapter).is_none();
        let otherwise = || Self { doubt: self.doubt + UNASKED, ..self.clone() }.into();
        Ok(if declines && matches!(verdict, Consequence::Fails(_)) { otherwise() } else { verdict })
    }

    /// Whether a line is the answer that lets the dice be rolled here.
    pub fn is_rolled_by(&self, line: &str, answers: &Answers, adapter: &Adapter) -> bool {
        let is_line = |answer| adapter.spell(answer, &Offer::default(), &[]) == line;
        self.fit(answers, adapter) == Some(Fit::Dice) && answers.to_roll().is_some_and(is_line)
    }

    /// The interpretation after a line is typed, if it makes a move here.
    pub fn after_typing(&self, line: &str, answers: &Answers, adapter: &Adapter) -> Result<Option<Self>, PlayError> {
        if let Some(Fit::Skipped(_)) = self.fit(answers, adapter) {
            return Ok(Some(Self { skipped_typed: self.skipped_typed + 1, ..self.clone() }));
        }
        let is_typed = |offer: &Offer| {
            !self.keeps_all(offer)
                && answers.completing(offer).is_some_and(|answer| adapter.spell(answer, offer, self.hand()) == line)
        };
        let offers = self.position.offers();
        offers.iter().position(is_typed).map(|place| self.play(place, &offers[place], false)).transpose()
    }
}
