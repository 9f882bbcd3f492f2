//! Yahtzee on the board: everyone's card, and the dice with those that are held.

use std::sync::Arc;

use dicecup_rules::dialogue::{Narrated, Scene};
use dicecup_rules::game::{Game, Ranking};
use dicecup_rules::text::{counted, joined};

use super::rules::{Move, Scored, State, Yahtzee};
use crate::sketch::{Card, Choice, Column, Deed, Picture, ShownDie, Sketch, Sketched, Stepped, Tableau, Taken, Tone};

#[derive(Default)]
pub struct Sketcher {
    card: Option<Card>,
    dice: Vec<ShownDie>,
}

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

fn scoring_deeds(game: &Yahtzee, scored: &Scored, dice: &[ShownDie]) -> Vec<Deed> {
    let mut faces: Vec<&str> = dice.iter().map(|die| die.face.as_str()).collect();
    faces.sort_unstable_by_key(|face| std::cmp::Reverse((face.len(), *face)));
    let text = format!("put {} in {}: {}", joined(faces, " "), game.categories()[scored.category].name, scored.points);
    let mut deeds = vec![Deed::new(scored.seat, "", text, if scored.points == 0 { Tone::Bad } else { Tone::Plain })];
    if let bonus @ 1.. = scored.upper_bonus + scored.yahtzee_bonus {
        deeds.push(Deed::new(scored.seat, ", ", format!("bonus {bonus}"), Tone::Good));
    }
    deeds
}

fn choice(game: &Yahtzee, state: &State, category: usize) -> Choice {
    let line = game.spell(state, Move::Score(category));
    let (label, points) = (game.categories()[category].name.clone(), game.move_points(state, Move::Score(category)));
    let is_zero = points == 0 && game.ranking() == Ranking::Highest;
    let caution = match state.rolls_left() {
        0 if !is_zero || game.move_count(state) == 1 => None,
        0 => Some(format!("Take a zero in {label}?")),
        rolls => Some(format!("Score {points} in {label}, and give up {}?", counted(rolls.into(), "roll"))),
    };
    Choice { line, label, points: Some(points), target: category, caution, ..Choice::default() }
}

fn prompt(game: &Yahtzee, state: &State) -> String {
    let rolls = match state.rolls_left() {
        0 => "No rolls left: pick a box".to_owned(),
        rolls => format!("{} left", counted(rolls.into(), "roll")),
    };
    if game.is_joker(state.card().open, state.hand()) { format!("A joker! {rolls}") } else { rolls }
}

impl Sketched for Yahtzee {
    type Sketcher = Sketcher;

    fn sketch(sketcher: &mut Sketcher, step: &Stepped<Self>) -> Sketch {
        let (Scene { game, state, .. }, faces) = (&step.scene, step.narrator.faces());
        let (card, dice) = (sketcher.card.get_or_insert_with(|| card(game, state)), &mut sketcher.dice);
        dice.resize(faces.len(), ShownDie::default());
        let turn_end = step.events.first().map(|scored| {
            card.columns[scored.seat] = column(game, state, scored.seat, Some(scored.category));
            for die in dice.iter_mut() {
                die.is_held = false;
            }
            let picture = Picture::Card(Card { rolls_left: 0, ..card.clone() });
            Tableau { deeds: scoring_deeds(game, scored, dice), dice: dice.clone(), picture, ..Tableau::default() }
        });
        let is_keep = turn_end.is_none() && matches!(step.taken, Taken::Move { .. });
        for (die, &face) in dice.iter_mut().zip(faces) {
            die.face = if face > 0 { face.to_string() } else { String::new() };
            die.is_held = if is_keep { face > 0 } else { die.is_held };
        }
        let is_throw = matches!(step.taken, Taken::Roll(_)) && state.dice_to_roll() == 0;
        let picture = Picture::Card(Card { rolls_left: state.rolls_left(), ..card.clone() });
        let scoring = |listed: Move| if let Move::Score(category) = listed { Some(category) } else { None };
        let choices: Vec<Choice> = game.moves(state).filter_map(scoring).map(|at| choice(game, state, at)).collect();
        Sketch {
            turn_end,
            now: Tableau { dice: dice.clone(), is_throw, picture, ..Tableau::default() },
            is_worth_seeing: is_keep || is_throw,
            rounds: Some(game.categories().len() as u32),
            prompt: if choices.is_empty() { String::new() } else { prompt(game, state) },
            choices,
            ..Sketch::default()
        }
    }
}
