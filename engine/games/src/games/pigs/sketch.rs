//! Pigs on the board: the race to the target, with the points at risk.

use dicecup_rules::dialogue::{Narrated, Scene};
use dicecup_rules::game::{Game, Need};
use dicecup_rules::text::joined;

use super::rules::{Event, Landing, Move, Outcome, Pigs};
use crate::sketch::{Choice, Deed, Picture, ShownDie, Sketch, Sketched, Stepped, Tableau, Taken, Tone};

#[derive(Default)]
pub struct Sketcher {
    /// The last whole roll.
    dice: Vec<ShownDie>,
    /// The dice of one that has not wholly landed.
    landed: Vec<ShownDie>,
}

/// What a roll that ends the turn did.
fn ending(&Landing { seat, outcome, score, turn_points }: &Landing) -> Option<Deed> {
    let (text, tone) = match outcome {
        Outcome::Points(_) => return None,
        Outcome::Pass => (format!("kept {turn_points}"), Tone::Plain),
        Outcome::Bust if turn_points == 0 => ("no points".to_owned(), Tone::Bad),
        Outcome::Bust => (format!("lost {turn_points}"), Tone::Bad),
        Outcome::Wipeout => (format!("lost all {}", score + turn_points), Tone::Bad),
    };
    Some(Deed::new(seat, ": ", text, tone))
}

impl Sketched for Pigs {
    type Sketcher = Sketcher;

    fn sketch(Sketcher { dice, landed }: &mut Sketcher, step: &Stepped<Self>) -> Sketch {
        let Scene { game, state, .. } = step.scene;
        let die = |&place: &u8| ShownDie::showing(&game.face(place).name);
        match step.taken {
            Taken::Start => *dice = game.rolls().faces(state.roll()).iter().map(die).collect(),
            Taken::Roll(side) => landed.push(die(&game.place_of(side))),
            Taken::Move { .. } => {}
        }
        let (deeds, is_throw, has_ended) = match step.events {
            [Event::Landed(landing)] => {
                *dice = std::mem::take(landed);
                let roll = Deed::new(landing.seat, ", ", joined(dice.iter().map(|die| &die.face), "+"), Tone::Plain);
                let deeds: Vec<Deed> =
                    [Deed { opening: "rolled ", ..roll }].into_iter().chain(ending(landing)).collect();
                let has_ended = deeds.len() > 1 || game.need(state) == Need::Over;
                (deeds, true, has_ended)
            }
            [Event::Held { seat, points }] => {
                (vec![Deed::new(*seat, ": ", format!("banked {points}"), Tone::Good)], false, true)
            }
            _ => (Vec::new(), false, false),
        };
        let (target, can_bank) = (game.settings().target, game.settings().hold);
        let tableau = |deeds, is_throw, at_risk| Tableau {
            deeds,
            dice: dice.clone(),
            is_throw,
            picture: Picture::Race { target, at_risk, can_bank },
            ..Tableau::default()
        };
        let (turn_end, now) = if has_ended {
            (Some(tableau(deeds, is_throw, 0)), tableau(Vec::new(), false, state.turn_points()))
        } else {
            (None, tableau(deeds, is_throw, state.turn_points()))
        };
        let choice = |listed: Move| {
            let (key, label) = match listed {
                Move::Roll => (' ', "roll".to_owned()),
                Move::Hold => ('b', format!("bank {}", state.turn_points())),
            };
            Choice { line: game.spell(state, listed), label, key: Some(key), ..Choice::default() }
        };
        let total = game.score(state, state.seat()) + i64::from(state.turn_points());
        let prompt = match game.move_count(state) {
            0 => String::new(),
            1 => format!("Bank to win with {total}"),
            _ => format!("Roll again, or bank for a total of {total}?"),
        };
        let choices = game.moves(state).map(choice).collect();
        Sketch { turn_end, is_worth_seeing: now.is_throw, now, rounds: None, prompt, choices, ..Sketch::default() }
    }
}
