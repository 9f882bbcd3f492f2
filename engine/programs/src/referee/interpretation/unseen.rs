//! Assumes throws that a program has left out because they end the turn.

use dicecup_rules::game::{Need, PlayError};

use super::state::{Consequence, DiceShown, Interpretation, Judged, Scene};
use super::throws::{MOST_OUTCOMES, endings, result_of};
use crate::referee::fairness::Shown;
use crate::referee::fault::FaultKind;

/// So few outcomes are quick enough to try before anything calls for them.
const FEW_OUTCOMES: usize = 36;
/// The most throws in a row that may go unseen.
const MOST_IN_A_ROW: usize = 4;

impl Interpretation {
    /// An interpretation for each result of a throw that ends the turn and is not shown.
    fn throw_unseen(&self, is_called_for: bool, scene: Scene) -> Consequence {
        let is_due = matches!(self.position.need(), Need::Roll { .. }) && self.table.landed.is_empty();
        let most_outcomes = if is_called_for || self.throws.has_unseen() { MOST_OUTCOMES } else { FEW_OUTCOMES };
        // In a game of pure chance, a winning throw may go without saying.
        let may_gain = self.last_move.is_none();
        let mut interpretations: Vec<Self> = Vec::new();
        for (position, _) in if is_due { endings(&self.position, most_outcomes, may_gain) } else { Vec::new() } {
            if interpretations.iter().all(|interpretation| result_of(&interpretation.position) != result_of(&position))
            {
                let mut next = self.stepped(position);
                next.throws.add(&self.position, &next.position, Shown::Nothing, !is_called_for);
                next.thrown_from.clone_from(&self.position);
                (next.table, next.has_just_moved, next.doubt) = (DiceShown::default(), false, self.doubt + 1);
                interpretations.push(next);
            }
        }
        if interpretations.is_empty() {
            Consequence::fails(self.out_of_order(FaultKind::ExtraRoll, scene), None)
        } else {
            Consequence::Fits(interpretations)
        }
    }

    /// The interpretations in which a test fits after throws that were not shown. `is_called_for` says that nothing else fits.
    pub fn after_unseen_throws(
        &self,
        is_called_for: bool,
        scene: Scene,
        test: &dyn Fn(&Self, Scene) -> Judged,
    ) -> Result<Vec<Self>, PlayError> {
        if scene.is_frozen || self.throws.has_shown_bust || !self.position.has_busts() {
            return Ok(Vec::new());
        }
        let (mut interpretations, mut fitting) = (vec![self.clone()], Vec::new());
        for _ in 0..self.seats.len().min(MOST_IN_A_ROW) {
            for interpretation in std::mem::take(&mut interpretations) {
                if let Consequence::Fits(later) = interpretation
                    .thrown(scene, &|interpretation| Ok(interpretation.throw_unseen(is_called_for, scene)))?
                {
                    interpretations.extend(later);
                }
            }
            for interpretation in &interpretations {
                if let Consequence::Fits(fits) = test(interpretation, scene)? {
                    fitting.extend(fits);
                }
            }
        }
        Ok(fitting)
    }
}
