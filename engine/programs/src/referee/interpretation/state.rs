//! What an interpretation holds, and how it goes on by a move.

use std::rc::Rc;

use dicecup_games::observed::Offer;
use dicecup_games::position::Step;
use dicecup_rules::game::{Need, PlayError};
use dicecup_rules::text::{and_list, joined, same_name};

use super::throws::Throws;
use crate::referee::adapter::{Adapter, kept_places};
use crate::referee::fault::{Fault, FaultKind, Place};
use crate::referee::observed::Observed;

/// What all interpretations share while a fact is tried.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    /// The adapter.
    pub adapter: &'a Adapter,
    /// The move that the referee has begun to type.
    pub plan: Option<&'a Offer>,
    /// Whether the last line should have changed nothing, so that the program may make no move either.
    pub is_frozen: bool,
    /// Where the fact stands.
    pub place: Place<'a>,
}

/// A fact that does not fit an interpretation.
pub struct Mismatch {
    /// What is wrong.
    pub fault: Fault,
    /// The interpretation that takes the program's word for it, if play can go on.
    pub recovered: Option<Interpretation>,
}

/// What a fact does to an interpretation.
pub enum Consequence {
    /// It leads to these, of which there is at least one.
    Fits(Vec<Interpretation>),
    /// It rules the interpretation out.
    Fails(Box<Mismatch>),
}

impl Consequence {
    pub(super) fn fails(fault: Fault, recovered: Option<Interpretation>) -> Self {
        Self::Fails(Box::new(Mismatch { fault, recovered }))
    }

    /// Fits if either does. Otherwise this one's fault stands.
    pub(super) fn or(self, other: Self) -> Self {
        match (self, other) {
            (Self::Fits(mut interpretations), Self::Fits(more)) => {
                interpretations.extend(more);
                Self::Fits(interpretations)
            }
            (Self::Fails(_), fits @ Self::Fits(_)) => fits,
            (first, Self::Fails(_)) => first,
        }
    }
}

impl From<Interpretation> for Consequence {
    fn from(interpretation: Interpretation) -> Self {
        Self::Fits(vec![interpretation])
    }
}

/// A verdict, unless the game's script has failed.
pub type Judged = Result<Consequence, PlayError>;

/// What is known of one seat.
#[derive(Clone, Default)]
pub(super) struct Seat {
    pub was_asked: bool,
    pub has_moved_itself: bool,
    /// How far the program's score is from the rules', after a fault. `None` if the next one will tell.
    pub drift: Option<i64>,
    /// The kinds of its moves that have scored since its score was last checked.
    pub unchecked: Vec<String>,
    /// The fault that its last printed score is, if no other follows.
    pub unsettled: Option<Rc<Fault>>,
    /// Its last printed score, if that lacked the last step's points.
    pub stale: Option<Rc<Stale>>,
}

/// A score that has stayed the same. Only the next one tells whether it lags or is wrong.
pub(super) struct Stale {
    pub fault: Fault,
    pub printed: i64,
    /// The points that it lacks.
    pub lacks: i64,
    pub pattern: Option<usize>,
    /// The steps of the game by then.
    pub steps: u32,
}

/// A move that was made.
pub(super) struct Made {
    pub from: Rc<Observed>,
    pub offer: Offer,
    /// Whether its details are only a guess.
    pub is_guess: bool,
}

/// The dice on the table.
#[derive(Clone, Default, PartialEq)]
pub(super) struct DiceShown {
    /// The last throw as it was last shown, with the dice kept from before. Empty if only its sum was.
    pub hand: Vec<String>,
    pub sum: Option<i64>,
    /// Which of the hand stay, while the others are due. Otherwise empty.
    pub kept: Vec<bool>,
    /// The first dice of a throw that is not whole yet.
    pub landed: Vec<String>,
    /// The dice that follow on the screen and have been taken already.
    pub taken_ahead: usize,
    /// Whether the hand was shown since the last typed line.
    pub is_fresh: bool,
    /// Whether its sum has yet to be shown.
    pub awaits_sum: bool,
}

/// The moment at which dice are shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Occasion {
    pub pattern: Option<usize>,
    /// Whether nothing has been typed since the last throw was shown.
    pub is_fresh: bool,
    pub has_turn_passed: bool,
}

/// What is known of how a program repeats its throws.
#[derive(Clone, Default)]
pub(super) struct Repeats {
    /// The pattern that read the last throw.
    pub pattern: Option<usize>,
    /// Whether that throw has been shown again.
    pub is_repeated: bool,
    /// Whether any has, by its own pattern and with nothing typed between.
    pub is_habit: bool,
    /// The occasions on which a new throw has followed the last without a repeat.
    pub plain: Vec<Occasion>,
    /// The fault that the last dice are if they were no repeat. It explains a mismatch before the next step.
    pub instead_of: Option<Rc<Fault>>,
}

/// One way in which the game may have gone.
#[derive(Clone)]
pub struct Interpretation {
    /// Where the rules stand.
    pub position: Rc<Observed>,
    /// How much has been assumed that programs seldom do.
    pub doubt: u32,
    /// The moves and throws so far.
    pub steps: u32,
    /// The dice so far.
    pub throws: Throws,
    /// Whether the last value could be compared with the rules.
    pub has_checked: bool,
    /// A fault in this interpretation. It is held back while an interpretation without one fits.
    pub held_fault: Option<Rc<Fault>>,
    /// The player in seat 0.
    pub(super) starter: usize,
    pub(super) seats: Vec<Seat>,
    /// The seat that made the last step.
    pub(super) actor: usize,
    pub(super) table: DiceShown,
    /// The position before the first die of the last throw.
    pub(super) thrown_from: Rc<Observed>,
    pub(super) repeats: Repeats,
    /// The patterns whose scores have been seen to lag.
    pub(super) lagging_patterns: Vec<Option<usize>>,
    pub(super) last_move: Option<Rc<Made>>,
    /// Whether no die has landed since.
    pub(super) has_just_moved: bool,
    /// Whether it left the hand in play, or a line has been typed since.
    pub(super) was_roll_asked_for: bool,
    /// How many of the moves that the rules made without asking have been typed.
    pub(super) skipped_typed: usize,
}

impl Interpretation {
    /// A game that this player begins.
    pub fn new(position: Rc<Observed>, starter: usize, players: usize) -> Self {
        Self {
            thrown_from: Rc::clone(&position),
            position,
            doubt: (starter > 0).into(),
            steps: 0,
            throws: Throws::default(),
            has_checked: false,
            held_fault: None,
            starter,
            seats: vec![Seat { drift: Some(0), ..Seat::default() }; players],
            actor: 0,
            table: DiceShown::default(),
            repeats: Repeats::default(),
            lagging_patterns: Vec::new(),
            last_move: None,
            has_just_moved: false,
            was_roll_asked_for: false,
            skipped_typed: 0,
        }
    }

    /// The dice as they were last shown.
    pub fn hand(&self) -> &[String] {
        &self.table.hand
    }

    /// The player who began.
    pub fn starter(&self) -> usize {
        self.starter
    }

    /// Sorts the likeliest interpretation first.
    pub fn rank(&self) -> (bool, bool, u32) {
        (self.throws.has_assumed, self.held_fault.is_some(), self.doubt)
    }

    /// Whether no later fact could tell two interpretations apart.
    pub fn is_same_as(&self, other: &Self) -> bool {
        self.starter == other.starter
            && self.repeats.instead_of.is_some() == other.repeats.instead_of.is_some()
            && self.table == other.table
            && self.position.is_same_as(&other.position)
    }

    /// Whether a move keeps the whole hand. That only passes up a roll, so the rules are not told of it.
    pub fn keeps_all(&self, offer: &Offer) -> bool {
        offer.rerolls && offer.items.len() == self.table.hand.len()
    }

    /// Notes that a line has been typed.
    pub fn note_typing(&mut self) {
        (self.table.is_fresh, self.table.awaits_sum, self.was_roll_asked_for) = (false, false, true);
        self.repeats.instead_of = None;
    }

    /// The interpretation after the move at this place among the position's offers.
    pub fn play(&self, place: usize, offer: &Offer, is_guess: bool) -> Result<Self, PlayError> {
        let mut next = self.stepped(self.position.after(Step::Move(place))?);
        if next.position.view().scores != self.position.view().scores || offer.category.is_some() {
            let (topic, unchecked) = (offer.topic(), &mut next.seats[next.actor].unchecked);
            unchecked.extend((!unchecked.contains(&topic)).then_some(topic));
        }
        next.table.kept = if offer.rerolls { kept_places(&self.table.hand, &offer.items) } else { Vec::new() };
        next.last_move = Some(Rc::new(Made { from: Rc::clone(&self.position), offer: offer.clone(), is_guess }));
        (next.has_just_moved, next.was_roll_asked_for) = (true, offer.category.is_none());
        Ok(next)
    }

    /// The interpretation after a step that leads to this position.
    pub(super) fn stepped(&self, position: Rc<Observed>) -> Self {
        let mut next =
            Self { position, steps: self.steps + 1, actor: self.seat_in_play(), skipped_typed: 0, ..self.clone() };
        next.seats[next.actor].unsettled = None;
        next.repeats.instead_of = None;
        next
    }

    /// The seat that must move, or else the one whose turn it is.
    pub(super) fn seat_in_play(&self) -> usize {
        if let Need::Move { seat } = self.position.need() { seat } else { self.position.view().turn }
    }

    pub(super) fn seat_of(&self, player: usize) -> usize {
        (player + self.seats.len() - self.starter) % self.seats.len()
    }

    pub(super) fn player_in(&self, seat: usize) -> usize {
        (seat + self.starter) % self.seats.len()
    }

    pub(super) fn name<'a>(&self, seat: usize, scene: Scene<'a>) -> &'a str {
        &scene.adapter.names.players[self.player_in(seat)][0]
    }

    /// `North has 100 and South has 73`.
    pub(super) fn standings(&self, scene: Scene) -> String {
        let scores = &self.position.view().scores;
        and_list(scores.iter().enumerate().map(|(seat, score)| {
            let name = self.name(seat, scene);
            format!("{name} {} {score}", if same_name(name, "you") { "have" } else { "has" })
        }))
    }

    /// An earlier fault that passed for something else and explains this mismatch, or else the mismatch.
    pub fn traced(&self, mismatch: Mismatch) -> Mismatch {
        let stale = self.stale_fault().filter(|_| mismatch.fault.kind == FaultKind::PlayGoesOn);
        let cause = self.repeats.instead_of.as_deref().cloned().or(stale);
        cause.map_or(mismatch, |fault| Mismatch { fault, recovered: None })
    }

    pub(super) fn stale_fault(&self) -> Option<Fault> {
        self.seats.iter().find_map(|seat| Some(seat.stale.as_ref()?.fault.clone()))
    }

    /// The fault of doing anything but what the rules need.
    pub(super) fn out_of_order(&self, instead_of_move: FaultKind, scene: Scene) -> Fault {
        let name = self.name(self.seat_in_play(), scene);
        match self.position.need() {
            Need::Over => {
                let (round, standings) = (self.position.view().round, self.standings(scene));
                Fault::new(FaultKind::PlayGoesOn, format!("the end of the game, in round {round}: {standings}"))
            }
            Need::Roll { .. } => Fault::new(FaultKind::MissingRoll, format!("a roll by {name}")),
            Need::Move { .. } => {
                /// More moves than this are told only by their kinds.
                const NAMED_MOVES: usize = 4;
                let offers = self.position.offers();
                let mut kinds: Vec<&str> = offers.iter().map(|offer| offer.kind).collect();
                kinds.dedup();
                let choice = match offers {
                    [first, ..] if kinds.len() == 1 && offers.len() > NAMED_MOVES => {
                        format!("for instance {}", first.label())
                    }
                    [_, _, ..] if offers.len() <= NAMED_MOVES => joined(offers.iter().map(Offer::label), " or "),
                    _ => joined(kinds, " or "),
                };
                let dice = if self.hand().is_empty() {
                    String::new()
                } else {
                    format!(" (the last dice were {})", joined(self.hand(), " "))
                };
                Fault::new(instead_of_move, format!("a move by {name} first: {choice}{dice}"))
            }
        }
    }
}
