//! Tells a throw that is shown again from a new one that happens to equal it.

use std::rc::Rc;

use dicecup_rules::game::Need;

use super::state::{Consequence, Interpretation, Occasion, Scene};
use super::throws::turn_of;

/// Fewer new dice than this often equal the old ones.
pub const TELLING_DICE: usize = 3;

impl Interpretation {
    fn occasion(&self, scene: Scene) -> Occasion {
        let has_turn_passed = turn_of(&self.position) != turn_of(&self.thrown_from);
        Occasion { pattern: scene.place.pattern, is_fresh: self.table.is_fresh, has_turn_passed }
    }

    /// What dice come to that are `new`, or else the last throw `again` if they equal it.
    pub(super) fn new_or_again(
        &self,
        mut new: Consequence,
        again: Option<Self>,
        player: Option<usize>,
        scene: Scene,
    ) -> Consequence {
        let (occasion, known) = (self.occasion(scene), &self.repeats);
        let is_plain = again.is_none() && !known.is_repeated && self.table.landed.is_empty() && self.throws.count() > 0;
        if let Consequence::Fits(interpretations) = &mut new {
            for repeats in interpretations.iter_mut().map(|interpretation| &mut interpretation.repeats) {
                (repeats.pattern, repeats.is_repeated) = (occasion.pattern, false);
                repeats.plain.extend((is_plain && !known.plain.contains(&occasion)).then_some(occasion));
            }
        }
        let Some(mut again) = again else { return new };
        let seat = player.map(|player| self.seat_of(player));
        let is_same_pattern = occasion.pattern == known.pattern;
        again.repeats.is_repeated = true;
        again.repeats.is_habit |= is_same_pattern && occasion.is_fresh;
        if self.table.hand.len() >= TELLING_DICE {
            let is_same_player = seat.is_none_or(|seat| [self.actor, self.position.view().turn].contains(&seat));
            return if is_same_player { new.or(again.into()) } else { new };
        }
        // Dice under another name than the thrower's are new, unless that player has to use them.
        let may_use = |seat| !occasion.has_turn_passed && self.position.need() == Need::Move { seat };
        if seat.is_some_and(|seat| seat != self.thrown_from.view().turn && !may_use(seat)) {
            return new;
        }
        match &new {
            Consequence::Fails(mismatch) => {
                let is_unasked = occasion.is_fresh && self.throws.count() > 1;
                if is_same_pattern && !known.is_habit && (is_unasked || self.position.need() == Need::Over) {
                    again.repeats.instead_of = Some(Rc::new(mismatch.fault.clone().at(scene.place)));
                }
                again.into()
            }
            // One die equals the last too often to suspect a repeat each time.
            Consequence::Fits(_)
                if self.table.hand.len() == 1 && (occasion.is_fresh || is_same_pattern && occasion.has_turn_passed) =>
            {
                new
            }
            Consequence::Fits(_) if known.plain.contains(&occasion) => new,
            Consequence::Fits(_) => new.or(again.into()),
        }
    }
}
