//! Checks the values, turns and winners that a program prints.

use std::rc::Rc;

use dicecup_games::observed::{Offer, Values};
use dicecup_rules::game::{Datum, Need};
use dicecup_rules::text::and_list;

use super::state::{Consequence, Interpretation, Judged, Scene, Stale};
use crate::referee::facts::{Value, Winners, words};
use crate::referee::fault::{Fault, FaultKind};

/// The fields that hold a player's whole score.
const SCORES: [&str; 2] = ["score", "total"];
/// The fields that become part of it.
const POINTS: [&str; 5] = ["turn_points", "points", "upper", "bonus", "open_sum"];

impl Value {
    fn number(&self) -> Option<i64> {
        self.words[0].parse().ok()
    }

    fn is(&self, wanted: &Datum, drift: i64) -> bool {
        match wanted {
            Datum::Number(number) => self.words.len() == 1 && self.number() == Some(number.saturating_add(drift)),
            Datum::Flag(flag) => {
                if *flag { ["true", "yes"] } else { ["false", "no"] }.contains(&self.words[0].as_str())
            }
            _ => self.words == words(&wanted.typed()),
        }
    }
}

/// A field with its right value, in a report's words.
fn phrase(field: &str, right: &Datum) -> String {
    let (text, plural) = (right.typed(), if right.as_number() == Some(1) { "" } else { "s" });
    match (field, right) {
        ("score" | "total" | "bonus", _) => format!("a {field} of {text}"),
        ("round", _) => format!("round {text}"),
        ("points", _) => format!("{text} point{plural}"),
        ("turn_points", _) => format!("{text} point{plural} in this turn"),
        ("upper", _) => format!("{text} in the upper categories"),
        ("open", Datum::List(open)) if open.is_empty() => "no open tiles".to_owned(),
        ("open", Datum::List(_)) => format!("the open tiles {text}"),
        ("open_sum", _) => format!("open tiles that add up to {text}"),
        ("open_count", _) => format!("{text} open tile{plural}"),
        _ => format!("`{field}` at {text}"),
    }
}

impl Interpretation {
    fn values_for(&self, value: &Value, seat: usize) -> Values {
        match value.category {
            Some(category) => self.position.category_points(category, seat),
            None => self.position.values(&value.field, seat),
        }
    }

    fn value_fault(&self, value: &Value, seat: usize, right: &Datum, scene: Scene) -> Fault {
        let (field, legend) = (value.field.as_str(), &scene.adapter.names.legend);
        let row = value.category.map(|category| &legend.categories[category]);
        let made = self.last_move.as_ref().map(|made| &made.offer).filter(|offer| offer.category.is_some());
        let after = match (row, &self.seats[seat].unchecked[..]) {
            (Some(row), _) => Some(format!("score {row}")),
            (None, [first]) if SCORES.contains(&field) => Some(first.clone()),
            _ => made.filter(|_| field == "points").map(Offer::topic),
        };
        let row = row.map_or_else(String::new, |row| format!(" in {row}"));
        let is_named = self.seats.len() > 1 && field != "round";
        let owner = if is_named { format!(" for {}", self.name(seat, scene)) } else { String::new() };
        let holds_it = |other: &str| self.position.values(other, seat).right.first().is_some_and(|it| value.is(it, 0));
        let mut others = legend
            .fields
            .iter()
            .filter(|other| ["total", "open_sum", "open_count"].contains(&&*other.name) && field == "score");
        let hint = others.find(|other| value.number() != Some(0) && holds_it(&other.name));
        let hint = hint.map_or_else(String::new, |other| {
            format!(" (the adapter would read {} as {{{}}})", value.words[0], other.name)
        });
        let is_score = SCORES.contains(&field) || POINTS.contains(&field);
        let kind = if is_score { FaultKind::WrongScore } else { FaultKind::WrongValue };
        Fault::new(kind, format!("{}{row}{owner}{hint}", phrase(field, right))).after(after).at(scene.place)
    }

    fn check_seat(&self, value: &Value, seat: usize, scene: Scene) -> Consequence {
        let values = self.values_for(value, seat);
        let mut next = Self { has_checked: !values.right.is_empty(), ..self.clone() };
        let Some(first) = values.right.first() else { return next.into() };
        let fault = || self.value_fault(value, seat, first, scene);
        if SCORES.contains(&value.field.as_str()) {
            return next.check_score(value, seat, &values, scene, &fault);
        }
        if values.right.iter().chain(&values.for_now).any(|wanted| value.is(wanted, 0)) {
            return next.into();
        }
        // What this does to the score is the same fault.
        next.seats[seat].drift = None;
        Consequence::fails(fault(), Some(next))
    }

    fn check_score(
        mut self,
        value: &Value,
        seat: usize,
        values: &Values,
        scene: Scene,
        fault: &dyn Fn() -> Fault,
    ) -> Consequence {
        let known = &mut self.seats[seat];
        let (drift, printed) = (known.drift.unwrap_or(0), value.number().unwrap_or_default());
        let is_among = |wanted: &[Datum]| wanted.iter().any(|wanted| value.is(wanted, 0) || value.is(wanted, drift));
        let new_drift = printed.saturating_sub(values.right[0].as_number().unwrap_or_default());
        let (is_right, lags, stale) = (is_among(&values.right), is_among(&values.lagging), known.stale.take());
        known.unchecked.clear();
        known.unsettled = None;
        if !(is_right || lags || is_among(&values.for_now)) {
            let is_explained = known.drift.is_none() || drift != 0 && is_among(&values.after_fault);
            known.drift = Some(new_drift);
            let stale =
                stale.filter(|stale| stale.printed == printed || new_drift == drift.saturating_sub(stale.lacks));
            let fault = || stale.map_or_else(fault, |stale| stale.fault.clone());
            return if is_explained { self.into() } else { Consequence::fails(fault(), Some(self)) };
        }
        match stale {
            Some(stale) if !is_right && stale.printed == printed => known.stale = Some(stale),
            Some(stale) if stale.steps != self.steps => self.note_lag(stale.pattern),
            _ => {}
        }
        let known = &mut self.seats[seat];
        let pattern = scene.place.pattern;
        if !is_right && !lags {
            known.unsettled = Some(Rc::new(fault().after(None)));
        } else if !is_right && !self.lagging_patterns.contains(&pattern) {
            let (lacks, steps) = (drift.saturating_sub(new_drift), self.steps);
            let stale =
                known.stale.get_or_insert_with(|| Rc::new(Stale { fault: fault(), printed, lacks, pattern, steps }));
            known.unsettled = Some(Rc::new(stale.fault.clone()));
        }
        self.into()
    }

    /// Notes that points did count, although a pattern's score lacked them until after the next step.
    fn note_lag(&mut self, pattern: Option<usize>) {
        self.lagging_patterns.push(pattern);
        for seat in &mut self.seats {
            if seat.stale.take_if(|stale| stale.pattern == pattern).is_some() {
                seat.unsettled = None;
            }
        }
    }

    /// Checks a value. One without a player is that of the last to act, or of the next.
    pub fn take_value(&self, value: &Value, player: Option<usize>, scene: Scene) -> Judged {
        self.here_or_later(scene, &|interpretation| {
            let [first, second] = player.map_or([interpretation.actor, interpretation.seat_in_play()], |player| {
                [interpretation.seat_of(player); 2]
            });
            Ok(match interpretation.check_seat(value, first, scene) {
                fails @ Consequence::Fails(_) if second != first => {
                    fails.or(interpretation.check_seat(value, second, scene))
                }
                verdict => verdict,
            })
        })
    }

    /// Checks whose turn it is. The program may still be telling of the turn that has just ended.
    pub fn take_turn(&self, player: usize, scene: Scene) -> Judged {
        self.here_or_later(scene, &|interpretation| {
            let seats = [interpretation.position.view().turn, interpretation.seat_in_play(), interpretation.actor];
            if seats.contains(&interpretation.seat_of(player)) || interpretation.position.need() == Need::Over {
                return Ok(interpretation.clone().into());
            }
            let expected = format!("{} to play", interpretation.name(seats[0], scene));
            Ok(Consequence::fails(Fault::new(FaultKind::WrongPlayer, expected), None))
        })
    }

    fn unsettled(&self) -> Option<Fault> {
        self.seats.iter().find_map(|seat| seat.unsettled.as_deref().cloned())
    }

    fn unless_over(&self, scene: Scene) -> Option<Consequence> {
        let expected = || {
            let example = self.position.offers().first().map(|offer| format!("; one legal move is {}", offer.label()));
            let (round, standings) = (self.position.view().round, self.standings(scene));
            format!("more play: it is round {round}, and {standings}{}", example.unwrap_or_default())
        };
        (self.position.need() != Need::Over)
            .then(|| Consequence::fails(Fault::new(FaultKind::EndedEarly, expected()), None))
    }

    /// Checks who has won. Of players who share the win, the program may name any.
    pub fn take_winners(&self, claimed: &Winners, scene: Scene) -> Judged {
        self.here_or_later(scene, &|interpretation| {
            let winners = &interpretation.position.view().winners;
            let is_right = match claimed {
                Winners::Tie => winners.len() > 1,
                Winners::Named(players) if players.is_empty() => winners.is_empty(),
                Winners::Named(players) => {
                    players.iter().all(|&player| winners.contains(&interpretation.seat_of(player)))
                }
            };
            Ok(interpretation.unless_over(scene).unwrap_or_else(|| {
                let names = winners.iter().map(|&seat| interpretation.name(seat, scene));
                let names = if winners.is_empty() { "nobody".to_owned() } else { and_list(names) };
                let fault = Fault::new(
                    FaultKind::WrongWinner,
                    format!("a win for {names}: {}", interpretation.standings(scene)),
                );
                // Points that were never paid are the cause, where there is one.
                let fault = interpretation.unsettled().or_else(|| interpretation.stale_fault()).unwrap_or(fault);
                if is_right {
                    interpretation.clone().into()
                } else {
                    Consequence::fails(fault, Some(interpretation.clone()))
                }
            }))
        })
    }

    /// Checks that the game is over, and that the last word on each score was right.
    pub fn take_end(&self, scene: Scene) -> Judged {
        self.here_or_later(scene, &|interpretation| {
            let unsettled = interpretation.unsettled();
            let verdict = || {
                unsettled.map_or_else(
                    || interpretation.clone().into(),
                    |fault| Consequence::fails(fault, Some(interpretation.clone())),
                )
            };
            Ok(interpretation.unless_over(scene).unwrap_or_else(verdict))
        })
    }
}
