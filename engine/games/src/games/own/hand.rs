//! Where the present hand began, for `game.seen`.
//!
//! A hand begins with a turn in which no field holds a secret, if everybody can tell that. A secret that only happens
//! to have its first value must not begin one, or the others would learn of it. So the hand before is played again with
//! other secret rolls and choices. If one of those looks the same and leaves other fields, nobody can tell.

use std::sync::Arc;

use dicecup_rules::dice::ChaCha;
use dicecup_rules::game::{Datum, Game, Need};

use super::log::{Entry, Kind, Occurrence};
use super::rules::OwnGame;
use super::state::{State, chance_of};

/// So many of the first secret steps are tried in other ways, and as many of the last.
const STEPS_TRIED: usize = 4;
const WAYS_TRIED: usize = 8;

fn is_public(occurrence: &Occurrence, seats: usize) -> bool {
    (0..seats).all(|seat| occurrence.viewers.has(seat))
}

/// All that everybody knows of some occurrences.
fn public_record<'a>(
    occurrences: impl Iterator<Item = &'a Occurrence>,
    seats: usize,
) -> impl Iterator<Item = (Kind, usize, Option<&'a Datum>)> {
    let noticed = occurrences.filter(move |occurrence| (0..seats).all(|seat| occurrence.is_noticed_by(seat)));
    noticed.map(move |occurrence| {
        (occurrence.kind, occurrence.seat, is_public(occurrence, seats).then_some(&occurrence.value))
    })
}

impl OwnGame {
    /// The occurrences of this hand, the latest first.
    pub(super) fn this_hand<'a>(&self, state: &'a State) -> impl Iterator<Item = &'a Occurrence> {
        let begins_hand = |entry: &Entry| matches!(entry, Entry::BlankTurn(_, begins) if begins.get() == Some(&true));
        let mut entries: Vec<&Entry> = state.log.entries().take_while(|entry| !begins_hand(entry)).collect();
        let mut start = state.log.entries().nth(entries.len()).and_then(|entry| match entry {
            Entry::BlankTurn(slots, _) => Some(slots),
            _ => None,
        });
        entries.reverse();
        let mut hand: Vec<&Occurrence> = Vec::new();
        for entry in entries {
            match entry {
                Entry::Occurrence(occurrence) => hand.push(occurrence),
                Entry::BlankTurn(slots, begins)
                    if *begins.get_or_init(|| self.is_evident(start, &hand, slots, state.seats())) =>
                {
                    (start, hand) = (Some(slots), Vec::new());
                }
                _ => {}
            }
        }
        hand.into_iter().rev()
    }

    /// Whether everybody can tell that a hand from `start` has left these slots.
    fn is_evident(&self, start: Option<&Arc<[Datum]>>, hand: &[&Occurrence], slots: &[Datum], seats: usize) -> bool {
        let steps: Vec<&Occurrence> = hand.iter().copied().filter(|occurrence| occurrence.is_step).collect();
        let secret: Vec<usize> = (0..steps.len()).filter(|&at| !is_public(steps[at], seats)).collect();
        let tried = secret.iter().enumerate().filter(|&(at, _)| at < STEPS_TRIED || at + STEPS_TRIED >= secret.len());
        let mut ways = tried.flat_map(|(_, &changed)| (0..WAYS_TRIED).map(move |way| (changed, way)));
        !self.blueprint().layout.conceals_any()
            || !ways.any(|change| {
                self.replay(start, &steps, change, seats).is_some_and(|other| {
                    // It may have gone on past the turn's start.
                    let mut entries: Vec<&Entry> = other.log.entries().collect();
                    entries.reverse();
                    let last_step =
                        entries.iter().rposition(|entry| entry.occurrence().is_some_and(|it| it.is_step)).unwrap_or(0);
                    let is_same = |entry: &&Entry| matches!(entry, Entry::BlankTurn(theirs, _) if **theirs == *slots);
                    let mut theirs = public_record(entries.iter().filter_map(|entry| entry.occurrence()), seats);
                    !entries[last_step..].iter().any(is_same)
                        && public_record(hand.iter().copied(), seats).all(|known| theirs.next() == Some(known))
                })
            })
    }

    /// Takes the same steps, but for one, which it takes in another way. Gives up where they do not fit.
    fn replay(
        &self,
        start: Option<&Arc<[Datum]>>,
        steps: &[&Occurrence],
        (changed, way): (usize, usize),
        seats: usize,
    ) -> Option<State> {
        let mut state = match start {
            Some(slots) => {
                let mut state = State { is_in_setup: false, ..State::before_any_step(slots.to_vec()) };
                self.run_from(&mut state, &self.steps.turn, &mut ()).ok().map(|()| state)?
            }
            None => self.start(seats, &mut ()).ok()?,
        };
        let mut dice = ChaCha::new(way as u64);
        for (at, step) in steps.iter().enumerate() {
            let is_free = at > changed && !is_public(step, seats);
            match (state.need, step.kind) {
                (Need::Roll { .. }, Kind::Roll | Kind::Draw) => {
                    let throw = chance_of(state.pending.as_ref())?.throw.clone();
                    match throw.settled_on(step.value.items()).filter(|_| at != changed) {
                        Some(settled) => self.land(&mut state, settled).ok()?,
                        None if at == changed || is_free => {
                            (0..throw.len())
                                .try_for_each(|die| self.roll(&mut state, dice.roll(throw.sides(die)), &mut ()))
                                .ok()?;
                        }
                        None => return None,
                    }
                }
                (Need::Move { .. }, Kind::Choice | Kind::Sealed) => {
                    let options = &state.question()?.options;
                    let same =
                        options.iter().position(|option| *option.value() == step.value).filter(|_| at != changed);
                    let chosen = same.or((at == changed || is_free)
                        .then_some(way * options.len().max(WAYS_TRIED) / WAYS_TRIED % options.len()))?;
                    self.play(&mut state, chosen, &mut ()).ok()?;
                }
                _ => return None,
            }
        }
        Some(state)
    }
}
