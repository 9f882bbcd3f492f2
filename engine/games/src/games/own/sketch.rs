//! An own game on the board: its `board`, its dice and its options.

use std::sync::Arc;

use dicecup_rules::dialogue::Scene;
use dicecup_rules::game::{Datum, Game, Need};
use dicecup_rules::text::{joined, printable_lines};

use super::dialogue::text_of;
use super::effect;
use super::names::with_names;
use super::rules::{Event, OwnGame};
use super::throw::{Die, Throw};
use crate::sketch::{Choice, Deed, Picture, ShownDie, Sketch, Sketched, Stepped, Tableau, Taken, Tone};

#[derive(Default)]
pub struct Sketcher {
    /// What the script drew last.
    board: Arc<str>,
    dice: Vec<ShownDie>,
}

fn deed(seat: usize, text: &str) -> Deed {
    Deed::new(seat, " · ", one_line(text), Tone::Plain)
}

fn one_line(text: &str) -> String {
    joined(text.split_whitespace(), " ")
}

/// Each has its name where the game's dice differ.
fn shown_dice(game: &OwnGame, throw: &Throw, faces: &Datum) -> Vec<ShownDie> {
    let kind = |at: usize| match throw {
        Throw::Roll { dice, are_alike } => match &dice[at] {
            Die::Numbered(sides) if !are_alike => format!("d{sides}"),
            Die::Named(die) if !are_alike || game.blueprint().dice.len() > 1 => die.name.clone(),
            _ => String::new(),
        },
        Throw::Draw { .. } => String::new(),
    };
    let die = |(at, face): (usize, &Datum)| ShownDie { face: face.typed(), kind: kind(at), is_held: false };
    faces.items().iter().enumerate().map(die).collect()
}

impl Sketcher {
    /// The table after these events, which follow these deeds.
    fn after(&mut self, scene: &Scene<OwnGame>, mut deeds: Vec<Deed>, events: &[Event]) -> Tableau {
        for event in events {
            match event {
                Event::TurnBegan { .. } => self.dice.clear(),
                Event::Landed { seat, throw, faces } => {
                    self.dice = shown_dice(scene.game, throw, faces);
                    let verb = if matches!(throw, Throw::Draw { .. }) { "drew" } else { "rolled" };
                    deeds.push(deed(*seat, &format!("{verb} {}", joined(self.dice.iter().map(|die| &die.face), " "))));
                }
                Event::Said(line) => deeds.push(deed(line.seat, &text_of(scene, line))),
                Event::OnlyOption { prompt, question } => {
                    deeds.push(deed(prompt.seat, &format!("took {}", question.options[0].value().typed())));
                }
                Event::Board(board) => self.board = printable_lines(with_names(board, scene.names).trim_end()).into(),
            }
        }
        let is_throw = events.iter().any(|event| matches!(event, Event::Landed { .. }));
        Tableau { deeds, dice: self.dice.clone(), is_throw, picture: Picture::Script(Arc::clone(&self.board)) }
    }
}

impl Sketched for OwnGame {
    type Sketcher = Sketcher;

    fn sketch(sketcher: &mut Sketcher, Stepped { scene, taken, events, .. }: &Stepped<Self>) -> Sketch {
        let Scene { game, state, names } = *scene;
        let mut deeds = match taken {
            Taken::Move { seat, line } => vec![deed(*seat, &format!("chose {line}"))],
            _ => Vec::new(),
        };
        let next_turn = events.iter().position(|event| matches!(event, Event::TurnBegan { .. }));
        let end = next_turn.or((game.need(state) == Need::Over).then_some(events.len()));
        let end = end.filter(|_| !matches!(taken, Taken::Start));
        let turn_end = end.map(|end| sketcher.after(scene, std::mem::take(&mut deeds), &events[..end]));
        let now = sketcher.after(scene, deeds, &events[end.unwrap_or(0)..]);
        let choice = |option: &effect::Choice| Choice {
            line: option.value().typed(),
            label: option.value().typed(),
            note: with_names(option.label.as_deref().unwrap_or_default(), names),
            points: option.points,
            ..Choice::default()
        };
        let (question, asked) = (state.question(), game.seat_to_move(state));
        let prompt = question.map(|it| text_of(scene, &it.prompt.fill(game.blueprint(), &state.slots, asked)));
        Sketch {
            turn_end,
            is_worth_seeing: now.is_throw,
            now,
            rounds: game.blueprint().rounds,
            prompt: one_line(&prompt.unwrap_or_default()),
            choices: question.iter().flat_map(|question| &question.options).map(choice).collect(),
        }
    }
}
