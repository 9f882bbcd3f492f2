//! What a referee can check at Pigs.

use dicecup_rules::game::{Game, Need};

use crate::games::pigs::rules::{Event, Landing, Move, Outcome, Pigs, State};
use crate::observed::{Field, Legend, Moment, MoveKind, Observable, Values};

const EXAMPLE: &str = r#"reads:
  - "{player} rolls {dice}"
  - "Turn total: {turn_points}"
  - "{player} has {score}"
  - "{winner} wins"
prompts:
  "Press Enter to start": ""
"#;
const DECISION: &str = r#"  "Roll or hold?": {roll: r, hold: h}
# Most programs end only once the points are banked. For those, add:
# set: {win: on-hold}
"#;

/// Good play holds at this share of the target.
const TURNS_TO_TARGET: u32 = 5;

/// The points that a seat's turn may be said to have, if the last step was that seat's.
fn points_of_last_step(moment: &Moment<Pigs>, seat: usize) -> Vec<u32> {
    match moment.events.last() {
        _ if moment.before.seat() != seat => Vec::new(),
        Some(&Event::Held { points, .. }) => vec![points],
        Some(&Event::Landed(Landing { outcome, turn_points, .. })) => match outcome {
            Outcome::Points(points) => vec![turn_points + u32::from(points)],
            Outcome::Pass => vec![turn_points],
            Outcome::Bust | Outcome::Wipeout => vec![0, turn_points],
        },
        None => Vec::new(),
    }
}

impl Observable for Pigs {
    fn legend(&self) -> Legend {
        let settings = self.settings();
        let kinds = if settings.hold { &["roll", "hold"][..] } else { &[] };
        let words = settings
            .faces
            .iter()
            .flat_map(|face| [&face.name].into_iter().chain(&face.text).map(|word| (word.clone(), face.name.clone())));
        let example = if settings.dice == 1 { EXAMPLE.replace("{dice}", "{roll}") } else { EXAMPLE.to_owned() };
        Legend {
            moves: kinds.iter().map(|&name| MoveKind { name, holes: &[], items: None }).collect(),
            move_names: Some(Vec::new()),
            fields: vec![
                Field::number("turn_points", "the points of this turn"),
                Field::number("total", "the score with the points of this turn"),
            ],
            categories: Vec::new(),
            face_words: words.collect(),
            hand: Some(settings.dice as usize),
            example: example + if settings.hold { DECISION } else { "" },
        }
    }

    /// It also holds just short of the target, where a program may end too soon.
    fn good_move(&self, state: &State) -> Option<Move> {
        let target = self.settings().target;
        let total = self.score(state, state.seat()) + i64::from(state.turn_points());
        let holds = state.turn_points() >= target / TURNS_TO_TARGET || total + 1 >= target.into();
        Some(if holds { Move::Hold } else { Move::Roll })
    }

    fn values(&self, moment: &Moment<Self>, field: &str, seat: usize) -> Values {
        let Moment { state, before, events } = *moment;
        let score = self.score(state, seat);
        let turn_points = if state.seat() == seat { state.turn_points() } else { 0 };
        match field {
            "turn_points" => Values::numbers(points_of_last_step(moment, seat).into_iter().chain([turn_points])),
            "total" => Values::numbers([score + i64::from(turn_points)]),
            // A roll that wins at once banks nothing, so the score may be shown as it was.
            _ if self.need(state) == Need::Over && matches!(events[..], [Event::Landed(_)]) => {
                Values::numbers([score, self.score(before, seat)])
            }
            _ => Values::numbers([score]),
        }
    }
}
