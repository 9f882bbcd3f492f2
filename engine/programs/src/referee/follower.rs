//! Follows one game through all the interpretations that fit its screen. A fault is a fact that fits none.

use std::rc::Rc;

use dicecup_games::observed::Offer;
use dicecup_rules::game::PlayError;
use dicecup_rules::text::quoted;

use super::adapter::{Adapter, Answers};
use super::facts::{Claim, Fact};
use super::fault::{Fault, FaultKind, Place};
use super::interpretation::{Consequence, Interpretation, Judged, Mismatch, Scene, TELLING_DICE, Throws};
use super::player::{Act, Reply};
use crate::referee::observed::Observed;

const MOST_WORLDS: usize = 400;
const MOST_SUSPICIONS: usize = 8;
/// The most interpretations in which a throw is taken to have gone unseen.
const MOST_UNSEEN_WORLDS: usize = 24;
/// Worlds with this much more doubt than the likeliest are given up.
const TOO_MUCH_DOUBT: u32 = 5;
/// For so many typed lines, a later fact may still show that a move was refused.
const SUSPICION_LINES: u32 = 4;

/// Why a game cannot be followed.
#[derive(Debug, thiserror::Error)]
pub enum Lost {
    #[error(transparent)]
    Rules(#[from] PlayError),
    #[error(
        "the screen leaves too much open about the program's own moves; \
         add patterns that read them, and the scores"
    )]
    TooManyWorlds,
}

/// The interpretation in which the program refused a legal move.
#[derive(Clone)]
struct Suspicion {
    interpretation: Interpretation,
    offer: Offer,
    fault: Fault,
    /// Whether the program has asked again.
    has_asked_again: bool,
    lines_left: u32,
}

impl Suspicion {
    fn of(interpretation: &Interpretation, offer: &Offer, typed: &str) -> Self {
        let expected = format!("{} is legal here, and was typed as {}", offer.label(), quoted(typed));
        let fault = Fault::new(FaultKind::LegalMoveRefused, expected).after(Some(offer.topic()));
        // A few dice often land as they were, and then the program has not asked again at all.
        let is_telling = !offer.rerolls || interpretation.hand().len() >= offer.items.len() + TELLING_DICE;
        let lines_left = if is_telling { SUSPICION_LINES } else { 0 };
        Self { interpretation: interpretation.clone(), offer: offer.clone(), fault, has_asked_again: false, lines_left }
    }
}

/// All that is known of one game.
pub struct Follower<'a> {
    adapter: &'a Adapter,
    /// The likeliest first. There are none once a fault has ended the game.
    interpretations: Vec<Interpretation>,
    suspicions: Vec<Suspicion>,
    /// The faults so far.
    pub faults: Vec<Fault>,
    /// Those up to the first fact that only an unseen throw explains, with that fact as the last.
    pub faults_if_all_is_shown: Option<Vec<Fault>>,
    /// How many of them were found before the last prompt for a move.
    settled: usize,
    /// Whether one has been found since, be it of a kind that is known.
    has_new_fault: bool,
    /// The dice of the likeliest interpretation.
    pub throws: Throws,
    /// The move that the referee has begun to type.
    pub plan: Option<Offer>,
    /// The last line, if it should change nothing, until the next prompt for a move.
    trial: Option<Reply>,
    last_probe: Option<String>,
}

impl<'a> Follower<'a> {
    /// Any player may begin.
    pub fn new(adapter: &'a Adapter, start: &Rc<Observed>) -> Self {
        let players = adapter.names.players.len();
        let interpretations =
            (0..players).map(|starter| Interpretation::new(Rc::clone(start), starter, players)).collect();
        Self {
            adapter,
            interpretations,
            suspicions: Vec::new(),
            faults: Vec::new(),
            faults_if_all_is_shown: None,
            settled: 0,
            has_new_fault: false,
            throws: Throws::default(),
            plan: None,
            trial: None,
            last_probe: None,
        }
    }

    /// The likeliest interpretation, unless a fault has ended the game.
    pub fn interpretation(&self) -> Option<&Interpretation> {
        self.interpretations.first()
    }

    /// The last line, if it was illegal or junk and the program has yet to ask again.
    pub fn probe(&self) -> Option<&str> {
        self.trial.as_ref().filter(|trial| trial.act == Act::Probe).map(|trial| trial.text.as_str())
    }

    /// The fault with the probe that may have caused it, unless one like it, or one that would explain it, is known.
    fn news(&self, mut fault: Fault) -> Option<Fault> {
        let is_explained = self.faults.iter().any(|known| known.kind.explains(fault.kind));
        if let Some(probe) = self.probe() {
            fault = fault.of_probe(probe);
        } else if fault.kind.may_follow_probe() {
            fault.probe.clone_from(&self.last_probe);
        }
        let is_like = |known: &Fault| known.kind == fault.kind && (known.after == fault.after || fault.after.is_none());
        (!is_explained && !self.faults.iter().any(is_like)).then_some(fault)
    }

    /// Adds a fault that has its place.
    pub fn add(&mut self, fault: Fault) {
        self.faults.extend(self.news(fault));
        self.has_new_fault = true;
        if self.probe().is_some() {
            self.interpretations.clear();
        }
    }

    /// Takes a step in every interpretation. `reads_dice` says that it may fit the wrong turn if a throw has gone unseen.
    fn apply(
        &mut self,
        place: Place,
        reads_dice: bool,
        step: &dyn Fn(&Interpretation, Scene) -> Judged,
    ) -> Result<(), Lost> {
        let is_frozen = self.trial.is_some();
        let scene = Scene { adapter: self.adapter, plan: self.plan.as_ref(), is_frozen, place };
        for suspicion in std::mem::take(&mut self.suspicions) {
            let scene = Scene { is_frozen: is_frozen || !suspicion.has_asked_again, ..scene };
            if let Consequence::Fits(interpretations) = step(&suspicion.interpretation, scene)? {
                self.suspicions.extend(
                    interpretations.into_iter().map(|interpretation| Suspicion { interpretation, ..suspicion.clone() }),
                );
            }
        }
        self.suspicions.sort_by_key(|suspicion| suspicion.interpretation.doubt);
        self.suspicions.truncate(MOST_SUSPICIONS);
        let (mut fitting, mut mismatches): (_, Vec<Mismatch>) = (Vec::new(), Vec::new());
        for interpretation in &self.interpretations {
            match step(interpretation, scene)? {
                Consequence::Fits(interpretations) => fitting.extend(interpretations),
                Consequence::Fails(_) if interpretation.held_fault.is_some() || interpretation.throws.has_assumed => {}
                Consequence::Fails(mismatch) => mismatches.push(interpretation.traced(*mismatch)),
            }
        }
        let fits = fitting.iter().any(|interpretation| !interpretation.throws.has_assumed);
        let fault = mismatches.first().map(|first| first.fault.clone().at(place));
        if !fits || reads_dice {
            for interpretation in self.interpretations.iter().take(MOST_UNSEEN_WORLDS) {
                fitting.extend(interpretation.after_unseen_throws(!fits, scene, step)?);
            }
        }
        if fitting.is_empty() {
            let recovers = mismatches.first().is_some_and(|first| first.recovered.is_some());
            self.keep(mismatches.into_iter().filter_map(|mismatch| mismatch.recovered).filter(|_| recovers).collect())?;
            if let Some(fault) = fault {
                self.add(fault);
            }
            return Ok(());
        }
        if fits {
            fitting.extend(mismatches.into_iter().next().and_then(|first| self.held_back(first, &fitting, place)));
        } else {
            for interpretation in &mut fitting {
                interpretation.throws.has_assumed = false;
            }
            self.note_unseen_throw(fault);
        }
        self.keep(fitting)?;
        self.release_held_fault();
        Ok(())
    }

    /// Keeps the faults that the game has if no throw went unseen. A refusal may explain the fact as well.
    fn note_unseen_throw(&mut self, fault: Option<Fault>) {
        let refusal = self.suspicions.iter().find(|suspicion| suspicion.has_asked_again);
        let last = refusal.map(|refusal| refusal.fault.clone()).or(fault).and_then(|fault| self.news(fault));
        self.faults_if_all_is_shown.get_or_insert_with(|| self.faults.iter().cloned().chain(last).collect());
    }

    /// The likeliest interpretation after its fault, if the fact fits only where another player began. That may be chance.
    fn held_back(
        &self,
        Mismatch { fault, recovered }: Mismatch,
        fitting: &[Interpretation],
        place: Place,
    ) -> Option<Interpretation> {
        let starter = self.interpretation()?.starter();
        let is_elsewhere = |other: &Interpretation| other.starter() != starter || other.throws.has_assumed;
        let mut interpretation = recovered.filter(|_| fitting.iter().all(is_elsewhere))?;
        interpretation.held_fault = Some(Rc::new(fault.at(place)));
        Some(interpretation)
    }

    /// Reports the fault of the likeliest interpretation, once no interpretation without one is left.
    fn release_held_fault(&mut self) {
        let Some(first @ Interpretation { held_fault: Some(held), .. }) = self.interpretation() else { return };
        let (fault, starter) = ((**held).clone(), first.starter());
        self.interpretations
            .retain(|interpretation| interpretation.starter() == starter && !interpretation.throws.has_assumed);
        self.interpretations.iter_mut().for_each(|interpretation| interpretation.held_fault = None);
        self.add(fault);
    }

    /// Keeps one of each interpretation, the likeliest first.
    fn keep(&mut self, mut interpretations: Vec<Interpretation>) -> Result<(), Lost> {
        interpretations.sort_by_key(Interpretation::rank);
        let least = interpretations.first().map_or(0, |interpretation| interpretation.doubt);
        interpretations.retain(|interpretation| interpretation.doubt < least + TOO_MUCH_DOUBT);
        self.interpretations.clear();
        for interpretation in interpretations {
            if self.interpretations.iter().any(|known| known.is_same_as(&interpretation)) {
                continue;
            }
            if self.interpretations.len() == MOST_WORLDS {
                return if interpretation.rank() == self.interpretations[0].rank() {
                    Err(Lost::TooManyWorlds)
                } else {
                    Ok(())
                };
            }
            self.interpretations.push(interpretation);
        }
        if let Some(interpretation) = self.interpretations.first() {
            self.throws = interpretation.throws.clone();
        }
        Ok(())
    }

    /// Takes a fact, and says whether it could be checked.
    pub fn take(&mut self, fact: &Fact, place: Place) -> Result<bool, Lost> {
        let (player, was_going) = (fact.player, self.interpretation().is_some());
        match (&fact.claim, player) {
            (Claim::Dice(dice), _) => {
                self.apply(place, true, &|interpretation, scene| interpretation.take_dice(dice, player, scene))?;
            }
            (Claim::Sum(sum), _) => {
                self.apply(place, true, &|interpretation, scene| interpretation.take_sum(*sum, player, scene))?;
            }
            (Claim::Value(value), _) => {
                self.apply(place, false, &|interpretation, scene| interpretation.take_value(value, player, scene))?;
                return Ok(self.interpretation().is_some_and(|interpretation| interpretation.has_checked));
            }
            (Claim::Turn, None) => return Ok(false),
            // Before the first dice, names may belong to the instructions or the set-up, so they are only a hint.
            (Claim::Turn, Some(player)) if self.throws.count() == 0 => {
                self.interpretations
                    .iter_mut()
                    .for_each(|interpretation| interpretation.doubt = (interpretation.starter() != player).into());
                self.interpretations.sort_by_key(Interpretation::rank);
                return Ok(false);
            }
            (Claim::Winners(_), _) if self.throws.count() == 0 => return Ok(false),
            (Claim::Turn, Some(player)) => {
                self.apply(place, false, &|interpretation, scene| interpretation.take_turn(player, scene))?;
            }
            (Claim::Move(announced), _) => {
                self.apply(place, false, &|interpretation, scene| interpretation.take_move(announced, player, scene))?;
            }
            (Claim::Winners(winners), _) => {
                // Otherwise a wrong winner would pass for another player having begun.
                let starter = self.interpretation().map(Interpretation::starter);
                self.interpretations.retain(|interpretation| Some(interpretation.starter()) == starter);
                self.apply(place, false, &|interpretation, scene| interpretation.take_winners(winners, scene))?;
            }
        }
        Ok(was_going)
    }

    /// Takes a prompt that has answers for moves.
    pub fn take_prompt(&mut self, answers: &Answers, may_decline: bool, place: Place) -> Result<(), Lost> {
        self.apply(place, false, &|interpretation, scene| interpretation.take_prompt(answers, may_decline, scene))?;
        self.suspicions.retain(|suspicion| suspicion.has_asked_again || answers.to(&suspicion.offer).is_some());
        for suspicion in self.suspicions.iter_mut().filter(|suspicion| !suspicion.has_asked_again) {
            suspicion.has_asked_again = true;
            suspicion.fault =
                suspicion.fault.clone().printed(format!("{}, again", quoted(place.text.trim()))).at(place);
        }
        self.settle();
        Ok(())
    }

    /// Takes the end of the program.
    pub fn take_end(&mut self, place: Place) -> Result<(), Lost> {
        self.apply(place, false, &|interpretation, scene| interpretation.take_end(scene))?;
        self.settle();
        Ok(())
    }

    /// Where a refusal explains the new faults, it takes their place.
    pub fn settle(&mut self) {
        let explains = |suspicion: &Suspicion| suspicion.has_asked_again;
        if let Some(at) =
            self.suspicions.iter().position(explains).filter(|_| self.has_new_fault && self.trial.is_none())
        {
            let Suspicion { interpretation, fault, .. } = self.suspicions.swap_remove(at);
            self.faults.truncate(self.settled);
            self.suspicions.clear();
            self.interpretations = vec![interpretation];
            self.add(fault);
        }
        (self.settled, self.has_new_fault) = (self.faults.len(), false);
    }

    /// Takes a reply that has been typed at a prompt with these answers.
    pub fn take_reply(&mut self, reply: &Reply, answers: &Answers) -> Result<(), Lost> {
        let adapter = self.adapter;
        let is_for_moves = matches!(answers, Answers::ByMove(_));
        if reply.act == Act::Probe {
            self.last_probe = Some(reply.text.clone());
        }
        if is_for_moves {
            self.trial = matches!(reply.act, Act::Probe | Act::ExtraRoll).then(|| reply.clone());
        }
        self.interpretations
            .iter_mut()
            .chain(self.suspicions.iter_mut().map(|suspicion| &mut suspicion.interpretation))
            .for_each(Interpretation::note_typing);
        self.suspicions.retain(|suspicion| suspicion.lines_left > 0);
        for suspicion in self.suspicions.iter_mut().filter(|_| is_for_moves) {
            suspicion.lines_left -= 1;
            if let Some(next) = suspicion.interpretation.after_typing(&reply.text, answers, adapter)? {
                suspicion.interpretation = next;
            }
        }
        if let (Act::Move(offer), Some(first)) = (&reply.act, self.interpretations.first()) {
            self.suspicions.push(Suspicion::of(first, offer, &reply.text));
        } else if !is_for_moves || self.trial.is_some() {
            return Ok(());
        }
        // The same line may make a move in one interpretation, and only let the dice be rolled in another.
        let makes_move = reply.act != Act::Nothing;
        let mut next = Vec::new();
        for (at, interpretation) in self.interpretations.iter().enumerate() {
            let moved =
                if makes_move || at > 0 { interpretation.after_typing(&reply.text, answers, adapter)? } else { None };
            let stays = || !makes_move || interpretation.is_rolled_by(&reply.text, answers, adapter);
            next.extend(moved.or_else(|| stays().then(|| interpretation.clone())));
        }
        self.keep(next)
    }
}
