//! What each seat learns in a game with secrets.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, OnceLock};

use dicecup_rules::game::{Datum, Events, Game, Need, Seats};
use dicecup_script::Fault;

use super::effect::{Call, Next};
use super::event::Event;
use super::log::{Entry, Kind, Occurrence};
use super::rules::OwnGame;
use super::slots::ROUND;
use super::state::State;
use super::template::Template;

/// Entries in the log of one game.
const MOST_ENTRIES: usize = 2_000_000;
/// What stands for a player's name in a text that a bot reads.
const NAME: &str = "{player}";

impl State {
    pub(super) fn log_occurrence(&mut self, kind: Kind, seat: usize, value: Datum, viewers: Seats, is_step: bool) {
        self.log.push(Entry::Occurrence(Occurrence { kind, seat, value, viewers, is_step, gist: 0 }));
    }

    /// Who is told a line.
    pub(super) fn hearers(&self, line: &Template) -> Seats {
        if line.is_private { [self.seat_of(line.player)].into_iter().collect() } else { Seats::ALL }
    }
}

impl OwnGame {
    #[inline(never)]
    pub(super) fn log_text(&self, state: &mut State, line: &Template) {
        let (seat, mut gist) = (state.seat_of(line.player), DefaultHasher::new());
        line.hash_filled(self.blueprint(), &state.slots, &mut gist);
        let text = line.fill(self.blueprint(), &state.slots, seat).parts.join(NAME);
        let names: Vec<String> = (0..state.seats()).map(|seat| format!("{{seat {seat}}}")).collect();
        let (value, viewers) = (Datum::Word(super::names::with_names(&text, &names).into()), state.hearers(line));
        state.log.push(Entry::Occurrence(Occurrence {
            kind: Kind::Text,
            seat,
            value,
            viewers,
            is_step: false,
            gist: gist.finish(),
        }));
    }

    #[inline(never)]
    pub(super) fn log_turn(&self, state: &mut State) {
        if self.blueprint().layout.are_secrets_blank(&state.slots) {
            state.log.push(Entry::BlankTurn(state.slots.as_slice().into(), OnceLock::new()));
        }
    }

    /// Notes that the game waits, or is over.
    #[inline(never)]
    pub(super) fn log_wait(&self, state: &mut State) -> Result<(), Fault> {
        if state.log.len() > MOST_ENTRIES {
            return Err(self.steps.too_many_occurrences(&state.slots));
        }
        let learned = match state.seats() {
            1 => [self.learned_by(state, 0); 2],
            2 => [0, 1].map(|seat| self.learned_by(state, seat)),
            _ => return Ok(()),
        };
        state.log.push(Entry::Wait(learned));
        Ok(())
    }

    /// The hash of what a seat has seen happen since the last wait, and of what it sees now.
    fn learned_by(&self, state: &State, seat: usize) -> u64 {
        let (blueprint, player, mut hasher) = (self.blueprint(), state.player_in(seat), DefaultHasher::new());
        let latest =
            state.log.entries().take_while(|entry| !matches!(entry, Entry::Wait(_))).filter_map(Entry::occurrence);
        for occurrence in latest.filter(|occurrence| occurrence.is_noticed_by(seat)) {
            let value =
                Some(&occurrence.value).filter(|_| occurrence.kind != Kind::Text && occurrence.viewers.has(seat));
            (occurrence.kind, occurrence.seat, value, occurrence.gist).hash(&mut hasher);
        }
        let shown = (0..state.slots.len()).filter(|&slot| slot != ROUND && blueprint.layout.shows(slot, player));
        shown.for_each(|slot| state.slots[slot].hash(&mut hasher));
        match (state.need, state.question()) {
            (Need::Move { seat: asked }, Some(question)) if asked == seat => {
                question.prompt.hash_filled(blueprint, &state.slots, &mut hasher);
                question.options.hash(&mut hasher);
            }
            (Need::Move { seat: asked }, _) => asked.hash(&mut hasher),
            (need, _) => (need == Need::Over).hash(&mut hasher),
        }
        hasher.finish()
    }

    /// Takes an answer, and gives the step that follows, unless others are still to be asked.
    #[inline(never)]
    pub(super) fn answer(&self, state: &mut State, chosen: usize, events: &mut impl Events<Event>) -> Option<Call> {
        let (seat, pending) = (self.seat_to_move(state), state.pending.clone()?);
        let option = &state.question()?.options[chosen];
        let (call, value) = (option.call.clone(), option.value().clone());
        let Next::AskEach(questions) = &pending.next else {
            let viewers = state.viewers();
            events.add(|| Event::Chose { seat, value: value.clone(), viewers });
            state.log_occurrence(Kind::Choice, seat, value, viewers, true);
            return Some(call);
        };
        let viewers = [seat].into_iter().collect();
        events.add(|| Event::Chose { seat, value: value.clone(), viewers });
        state.log_occurrence(Kind::Sealed, seat, value, viewers, true);
        state.landed.push(chosen as u32);
        if let Some(next) = state.question() {
            state.need = Need::Move { seat: state.seat_of(next.prompt.player) };
            return None;
        }
        let mut answers = Vec::new();
        for (question, place) in questions.iter().zip(std::mem::take(&mut state.landed)) {
            let (seat, value) = (state.seat_of(question.prompt.player), question.options[place as usize].value());
            events.add(|| Event::Revealed { seat, value: value.clone() });
            state.log_occurrence(Kind::Choice, seat, value.clone(), Seats::ALL, false);
            answers.push(value.clone());
        }
        Some(Call::new(call.step, Some(Datum::List(answers.into()))))
    }

    /// `game.seen`: what a seat has seen in this hand, in order.
    pub(super) fn seen_by(&self, state: &State, seat: usize) -> Datum {
        let described = |occurrence: &Occurrence| {
            let kind = match occurrence.kind {
                Kind::Roll => "roll",
                Kind::Draw => "draw",
                Kind::Choice | Kind::Sealed => "choice",
                Kind::Text => "text",
            };
            let entries = [
                ("kind", Datum::Word(kind.into())),
                ("seat", Datum::Number(occurrence.seat as i64)),
                ("value", occurrence.value.clone()),
            ];
            Datum::Map(entries.into_iter().map(|(name, value)| (Arc::from(name), value)).collect())
        };
        let mut occurrences: Vec<&Occurrence> =
            self.this_hand(state).filter(|it| it.viewers.has(seat) && it.kind != Kind::Sealed).collect();
        occurrences.reverse();
        Datum::List(occurrences.into_iter().map(described).collect())
    }
}
