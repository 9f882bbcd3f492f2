//! The frames of Yahtzee: everyone's card, and the dice with those that are held.

use std::sync::Arc;

use super::frame::{Card, Choice, Column, Die, Frame, Moment, Picture, Sketcher, Step, Tone};
use crate::definition::{Table, TypedParts};
use crate::game::{Game, Ranking};
use crate::games::yahtzee::rules::{Move, Scored, State, Yahtzee};
use crate::text::{counted, joined};

pub struct CardSketcher;

fn column(game: &Yahtzee, state: &State, seat: usize, latest: Option<usize>) -> Arc<Column> {
    let card = &state.cards()[seat];
    let still_open = game.upper_categories().iter().filter(|&category| card.open.has(category));
    let at_best = card.upper + still_open.map(|category| u32::from(game.best_hand(category).1)).sum::<u32>();
    Arc::new(Column {
        points: game.all_categories().iter().map(|at| (!card.open.has(at)).then_some(card.points[at])).collect(),
        latest,
        upper: card.upper,
        can_reach_bonus: at_best >= game.settings().upper_threshold,
        further_bonus: card.yahtzee_bonus,
    })
}

fn card(game: &Yahtzee, state: &State) -> Card {
    let (settings, upper) = (game.settings(), game.upper_categories().len());
    Card {
        categories: game.categories().iter().map(|category| category.name.clone()).collect(),
        upper,
        bonus: (settings.upper_bonus > 0 && upper > 0).then_some((settings.upper_threshold, settings.upper_bonus)),
        has_further_bonus: settings.yahtzee_bonus > 0,
        columns: (0..state.cards().len()).map(|seat| column(game, state, seat, None)).collect(),
        rolls_left: state.rolls_left(),
    }
}

fn tell_scored(game: &Yahtzee, scored: &Scored, frame: &mut Frame) {
    let mut faces: Vec<&str> = frame.dice.iter().map(|die| die.face.as_str()).collect();
    faces.sort_unstable_by_key(|face| std::cmp::Reverse((face.len(), *face)));
    let name = &game.categories()[scored.category].name;
    let text = format!("put {} in {name}: {}", joined(faces, " "), scored.points);
    frame.tell(scored.seat, "", &text, if scored.points == 0 { Tone::Bad } else { Tone::Plain });
    if let bonus @ 1.. = scored.upper_bonus + scored.yahtzee_bonus {
        frame.tell(scored.seat, ", ", &format!("bonus {bonus}"), Tone::Good);
    }
}

fn choice(game: &Yahtzee, state: &State, category: usize, line: String) -> Choice {
    let (label, points) = (game.categories()[category].name.clone(), game.move_points(state, Move::Score(category)));
    let is_zero = points == 0 && game.ranking() == Ranking::Highest;
    let caution = match state.rolls_left() {
        0 if !is_zero || game.move_count(state) == 1 => None,
        0 => Some(format!("Take a zero in {label}?")),
        rolls => Some(format!("Score {points} in {label}, and give up {}?", counted(rolls.into(), "roll"))),
    };
    Choice { line, label, points: Some(points), target: category, caution, ..Choice::default() }
}

/// The faces that a listed move keeps, if it is one that rolls again.
pub fn kept_by(table: &dyn Table, line: &str) -> Option<Vec<u8>> {
    let TypedParts { game, state, .. } = table.parts().of::<Yahtzee>()?;
    match game.nth_move(state, (0..table.move_count()).find(|&index| table.spell(index) == line)?) {
        Move::Keep(kept) => Some(game.handfuls().faces(kept).to_vec()),
        Move::Score(_) => None,
    }
}

impl Sketcher for CardSketcher {
    fn tell(&mut self, step: Step, table: &dyn Table, frame: &mut Frame) -> Moment {
        let Some(TypedParts { game, state, narrator, events }) = table.parts().of::<Yahtzee>() else {
            return Moment::Unseen;
        };
        if let ([scored], Picture::Card(card)) = (events, &mut frame.picture) {
            card.columns[scored.seat] = column(game, state, scored.seat, Some(scored.category));
            card.rolls_left = 0;
            frame.dice.iter_mut().for_each(|die| die.is_held = false);
            tell_scored(game, scored, frame);
            return Moment::TurnEnd;
        }
        match step {
            Step::Start => {
                (frame.picture, frame.rounds) =
                    (Picture::Card(card(game, state)), Some(game.categories().len() as u32));
                frame.dice = vec![Die::default(); narrator.faces().len()];
                Moment::Unseen
            }
            Step::Roll(_) if state.dice_to_roll() > 0 => Moment::Unseen,
            Step::Roll(_) => {
                frame.is_throw = true;
                Moment::Seen
            }
            Step::Move { .. } => {
                frame.dice.iter_mut().zip(narrator.faces()).for_each(|(die, &face)| die.is_held = face > 0);
                Moment::Seen
            }
        }
    }

    fn pose(&mut self, table: &dyn Table, frame: &mut Frame) {
        let Some(TypedParts { game, state, narrator, .. }) = table.parts().of::<Yahtzee>() else { return };
        if let Picture::Card(card) = &mut frame.picture {
            card.rolls_left = state.rolls_left();
        }
        frame.seat = state.seat();
        for (die, &face) in frame.dice.iter_mut().zip(narrator.faces()) {
            die.face = if face > 0 { face.to_string() } else { String::new() };
        }
        let scoring = |(index, listed): (usize, Move)| match listed {
            Move::Score(category) => Some(choice(game, state, category, table.spell(index))),
            Move::Keep(_) => None,
        };
        frame.choices = game.moves(state).enumerate().filter_map(scoring).collect();
        if !frame.choices.is_empty() {
            let is_joker = game.is_joker(state.card().open, state.hand());
            let rolls = match state.rolls_left() {
                0 => "No rolls left: pick a box".to_owned(),
                rolls => format!("{} left", counted(rolls.into(), "roll")),
            };
            frame.prompt = if is_joker { format!("A joker! {rolls}") } else { rolls };
        }
    }
}
