//! Follows one game through all the worlds that fit its screen. A fault is a fact that fits none.

use std::rc::Rc;

use super::adapter::{Adapter, Answers};
use super::facts::{Claim, Fact};
use super::fairness::Rolls;
use super::fault::{Fault, FaultKind};
use super::player::{Act, Reply};
use super::world::{Judged, Mismatch, Scene, TELLING_DICE, Verdict, World};
use crate::definition::observer::{Observer, Offer};
use crate::game::PlayError;
use crate::text::quoted;

const MOST_WORLDS: usize = 400;
const MOST_SUSPICIONS: usize = 8;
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

/// What was printed at a place on the screen, and where that ends.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    /// The text.
    pub text: &'a str,
    /// Its end on the screen.
    pub end: usize,
}

impl Place<'_> {
    /// The fault, with this text as what was printed unless it says so itself.
    fn blamed_for(self, mut fault: Fault) -> Fault {
        if fault.printed.is_empty() {
            self.text.trim().clone_into(&mut fault.printed);
        }
        fault
    }
}

/// The world in which the program refused a legal move.
#[derive(Clone)]
struct Suspicion {
    world: World,
    offer: Offer,
    fault: Fault,
    /// Where the program asked again, once it has.
    asked_again: Option<usize>,
    lines_left: u32,
}

impl Suspicion {
    fn of(world: &World, offer: &Offer, typed: &str) -> Self {
        let expected = format!("{} is legal, typed as {}", offer.label(), quoted(typed));
        let fault = Fault::new(FaultKind::LegalMoveRefused, expected).after(Some(offer.topic()));
        // A few dice often land as they were, and then the program has not asked again at all.
        let is_telling = !offer.rerolls || world.hand().len() >= offer.items.len() + TELLING_DICE;
        let lines_left = if is_telling { SUSPICION_LINES } else { 0 };
        Self { world: world.clone(), offer: offer.clone(), fault, asked_again: None, lines_left }
    }
}

/// All that is known of one game.
pub struct Follower<'a> {
    adapter: &'a Adapter,
    /// The likeliest first. There are none once a fault has ended the game.
    worlds: Vec<World>,
    suspicions: Vec<Suspicion>,
    /// The faults so far, each with its end on the screen.
    pub faults: Vec<(Fault, usize)>,
    /// How many of them were found before the last prompt for a move.
    settled: usize,
    /// Whether one has been found since, be it of a kind that is known.
    has_new_fault: bool,
    /// The dice of the likeliest world.
    pub rolls: Rc<Rolls>,
    /// The move that the referee has begun to type.
    pub plan: Option<Offer>,
    /// The last line, if it should change nothing, until the next prompt for a move.
    trial: Option<Reply>,
    last_probe: Option<String>,
}

impl<'a> Follower<'a> {
    /// Any player may begin.
    pub fn new(adapter: &'a Adapter, start: &Rc<dyn Observer>) -> Self {
        let players = adapter.names.players.len();
        let worlds = (0..players).map(|starter| World::new(Rc::clone(start), starter, players)).collect();
        let (suspicions, faults, rolls) = (Vec::new(), Vec::new(), Rc::default());
        Self {
            adapter,
            worlds,
            suspicions,
            faults,
            settled: 0,
            has_new_fault: false,
            rolls,
            plan: None,
            trial: None,
            last_probe: None,
        }
    }

    /// The likeliest world, unless a fault has ended the game.
    pub fn world(&self) -> Option<&World> {
        self.worlds.first()
    }

    /// The last line, if it was illegal or junk and the program has yet to ask again.
    pub fn probe(&self) -> Option<&str> {
        self.trial.as_ref().filter(|trial| trial.act == Act::Probe).map(|trial| trial.text.as_str())
    }

    /// Adds a fault, unless one of its kind, or one that would explain it, is known.
    pub fn add(&mut self, fault: Fault, place: Place) {
        let mut fault = place.blamed_for(fault);
        let is_explained = self.faults.iter().any(|(known, _)| known.kind.explains(fault.kind));
        self.has_new_fault = true;
        if let Some(probe) = self.probe() {
            fault = fault.of_probe(probe);
            self.worlds.clear();
        } else if fault.kind.may_follow_probe() {
            fault.probe.clone_from(&self.last_probe);
        }
        let is_known = self
            .faults
            .iter()
            .any(|(known, _)| known.kind == fault.kind && (known.after == fault.after || fault.after.is_none()));
        if !(is_known || is_explained) {
            self.faults.push((fault, place.end));
        }
    }

    fn apply(&mut self, place: Place, step: &dyn Fn(&World, Scene) -> Judged) -> Result<(), Lost> {
        let is_frozen = self.trial.is_some();
        let scene = Scene { adapter: self.adapter, plan: self.plan.as_ref(), is_frozen };
        for suspicion in std::mem::take(&mut self.suspicions) {
            let scene = Scene { is_frozen: is_frozen || suspicion.asked_again.is_none(), ..scene };
            if let Verdict::Fits(worlds) = step(&suspicion.world, scene)? {
                self.suspicions.extend(worlds.into_iter().map(|world| Suspicion { world, ..suspicion.clone() }));
            }
        }
        self.suspicions.sort_by_key(|suspicion| suspicion.world.doubt);
        self.suspicions.truncate(MOST_SUSPICIONS);
        let (mut fitting, mut mismatches): (_, Vec<Mismatch>) = (Vec::new(), Vec::new());
        for world in &self.worlds {
            match step(world, scene)? {
                Verdict::Fits(worlds) => fitting.extend(worlds),
                Verdict::Fails(_) if world.held_fault.is_some() => {}
                Verdict::Fails(mismatch) => mismatches.push(*mismatch),
            }
        }
        if !fitting.is_empty() {
            fitting.extend(mismatches.into_iter().next().and_then(|first| self.held_back(first, &fitting, place)));
            self.keep(fitting)?;
            self.release_held_fault();
            return Ok(());
        }
        let first = mismatches.first();
        let fault = first.map(|first| first.fault.clone());
        if first.is_some_and(|first| first.recovered.is_some()) {
            fitting.extend(mismatches.into_iter().filter_map(|mismatch| mismatch.recovered));
        }
        self.keep(fitting)?;
        if let Some(fault) = fault {
            self.add(fault, place);
        }
        Ok(())
    }

    /// The likeliest world after its fault, if the fact fits only where another player began. That may be chance.
    fn held_back(&self, Mismatch { fault, recovered }: Mismatch, fitting: &[World], place: Place) -> Option<World> {
        let starter = self.world()?.starter();
        let mut world = recovered.filter(|_| fitting.iter().all(|other| other.starter() != starter))?;
        world.held_fault = Some(Rc::new((place.blamed_for(fault), place.end)));
        Some(world)
    }

    /// Reports the fault of the likeliest world, once no world without one is left.
    fn release_held_fault(&mut self) {
        let Some(first @ World { held_fault: Some(held), .. }) = self.world() else { return };
        let ((fault, end), starter) = ((**held).clone(), first.starter());
        self.worlds.retain(|world| world.starter() == starter);
        self.worlds.iter_mut().for_each(|world| world.held_fault = None);
        self.add(fault, Place { text: "", end });
    }

    /// Keeps one of each world, the likeliest first.
    fn keep(&mut self, mut worlds: Vec<World>) -> Result<(), Lost> {
        worlds.sort_by_key(World::rank);
        let least = worlds.first().map_or(0, |world| world.doubt);
        worlds.retain(|world| world.doubt < least + TOO_MUCH_DOUBT);
        self.worlds.clear();
        for world in worlds {
            if self.worlds.iter().any(|known| known.is_same_as(&world)) {
                continue;
            }
            if self.worlds.len() == MOST_WORLDS {
                return if world.rank() == self.worlds[0].rank() { Err(Lost::TooManyWorlds) } else { Ok(()) };
            }
            self.worlds.push(world);
        }
        if let Some(world) = self.worlds.first() {
            self.rolls = Rc::clone(&world.rolls);
        }
        Ok(())
    }

    /// Takes a fact, and says whether it could be checked.
    pub fn take(&mut self, fact: &Fact, place: Place) -> Result<bool, Lost> {
        let (player, was_going) = (fact.player, self.world().is_some());
        match (&fact.claim, player) {
            (Claim::Dice(dice), _) => self.apply(place, &|world, scene| world.take_dice(dice, player, scene))?,
            (Claim::Sum(sum), _) => self.apply(place, &|world, scene| world.take_sum(*sum, player, scene))?,
            (Claim::Value(value), _) => {
                self.apply(place, &|world, scene| world.take_value(value, player, scene))?;
                return Ok(self.world().is_some_and(|world| world.has_checked));
            }
            (Claim::Turn, None) => return Ok(false),
            // Before the first dice, names may belong to the instructions or the set-up, so they are only a hint.
            (Claim::Turn, Some(player)) if !self.rolls.has_begun() => {
                self.worlds.iter_mut().for_each(|world| world.doubt = (world.starter() != player).into());
                self.worlds.sort_by_key(World::rank);
                return Ok(false);
            }
            (Claim::Winners(_), _) if !self.rolls.has_begun() => return Ok(false),
            (Claim::Turn, Some(player)) => self.apply(place, &|world, scene| world.take_turn(player, scene))?,
            (Claim::Move(announced), _) => {
                self.apply(place, &|world, scene| world.take_move(announced, player, scene))?;
            }
            (Claim::Winners(winners), _) => {
                // Otherwise a wrong winner would pass for another player having begun.
                let starter = self.world().map(World::starter);
                self.worlds.retain(|world| Some(world.starter()) == starter);
                self.apply(place, &|world, scene| world.take_winners(winners, scene))?;
            }
        }
        Ok(was_going)
    }

    /// Takes a prompt that has answers for moves.
    pub fn take_prompt(&mut self, answers: &Answers, may_decline: bool, place: Place) -> Result<(), Lost> {
        self.apply(place, &|world, scene| world.take_prompt(answers, may_decline, scene))?;
        self.suspicions.retain(|suspicion| suspicion.asked_again.is_some() || answers.to(&suspicion.offer).is_some());
        for suspicion in &mut self.suspicions {
            if suspicion.asked_again.is_none() {
                suspicion.asked_again = Some(place.end);
                suspicion.fault.printed = format!("{}, again", quoted(place.text.trim()));
            }
        }
        self.settle();
        Ok(())
    }

    /// Takes the end of the program.
    pub fn take_end(&mut self, place: Place) -> Result<(), Lost> {
        self.apply(place, &|world, scene| world.take_end(scene))?;
        self.settle();
        Ok(())
    }

    /// Where a refusal explains the new faults, it takes their place.
    pub fn settle(&mut self) {
        let explains = |suspicion: &Suspicion| suspicion.asked_again.is_some();
        if let Some(at) =
            self.suspicions.iter().position(explains).filter(|_| self.has_new_fault && self.trial.is_none())
        {
            let Suspicion { world, fault, asked_again, .. } = self.suspicions.swap_remove(at);
            self.faults.truncate(self.settled);
            self.suspicions.clear();
            self.worlds = vec![world];
            self.add(fault, Place { text: "", end: asked_again.unwrap_or_default() });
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
        self.worlds
            .iter_mut()
            .chain(self.suspicions.iter_mut().map(|suspicion| &mut suspicion.world))
            .for_each(World::note_typing);
        self.suspicions.retain(|suspicion| suspicion.lines_left > 0);
        for suspicion in self.suspicions.iter_mut().filter(|_| is_for_moves) {
            suspicion.lines_left -= 1;
            if let Some(next) = suspicion.world.after_typing(&reply.text, answers, adapter)? {
                suspicion.world = next;
            }
        }
        if let (Act::Move(offer), Some(first)) = (&reply.act, self.worlds.first()) {
            self.suspicions.push(Suspicion::of(first, offer, &reply.text));
        } else if !is_for_moves || self.trial.is_some() {
            return Ok(());
        }
        // The same line may make a move in one world, and only let the dice be rolled in another.
        let makes_move = reply.act != Act::Nothing;
        let mut next = Vec::new();
        for (at, world) in self.worlds.iter().enumerate() {
            let moved = if makes_move || at > 0 { world.after_typing(&reply.text, answers, adapter)? } else { None };
            let stays = || !makes_move || world.is_rolled_by(&reply.text, answers, adapter);
            next.extend(moved.or_else(|| stays().then(|| world.clone())));
        }
        self.keep(next)
    }
}
