//! An own game's position as plain values, for the board to draw.

use super::dialogue::text_of;
use super::effect::Choice;
use super::names::with_names;
use super::rules::{Event, OwnGame};
use super::slots::{Field, SCORE};
use super::throw::{Die, Throw};
use crate::definition::Parts;
use crate::dialogue::Scene;
use crate::game::Game;
use crate::script::Datum;

/// Something that the last roll or move brought about.
pub enum Happening {
    /// A turn began.
    Turn,
    /// Dice landed, or items were drawn.
    Throw {
        /// Who threw.
        seat: usize,
        /// Each face, after the name of its die where the game's dice differ.
        faces: Vec<(String, String)>,
        /// Whether they came from a bag.
        is_draw: bool,
    },
    /// The script said something about a seat.
    Said(usize, String),
    /// A seat's only option was taken.
    Took(usize, String),
    /// The text of `board`.
    Board(String),
}

/// An option of the question that waits.
pub struct SeenOption {
    /// Its value, as it is typed.
    pub value: String,
    /// What it is worth, if the script says.
    pub points: Option<i64>,
    /// The words beside it, if any.
    pub label: String,
}

/// A field of the table, of the turn, or of the player who must move.
pub struct SeenField {
    /// As in the script.
    pub name: String,
    /// As it would be typed.
    pub value: String,
    /// Whether it is an array.
    pub is_list: bool,
}

/// A position.
pub struct Sight {
    /// Whose turn it is.
    pub mover: usize,
    /// How many rounds there are, if that is fixed.
    pub rounds: Option<u32>,
    /// All but the score.
    pub fields: Vec<SeenField>,
    /// The question that waits, if one does.
    pub prompt: String,
    /// Its options, in the order of the listed moves.
    pub options: Vec<SeenOption>,
    /// In order.
    pub happenings: Vec<Happening>,
}

impl Sight {
    /// What there is to see, if it is an own game.
    pub fn of(parts: &Parts, names: &[String]) -> Option<Self> {
        let parts = parts.of::<OwnGame>()?;
        let (game, state, blueprint) = (parts.game, parts.state, parts.game.blueprint());
        let scene = Scene { game, state, names };
        let (question, asked) = (state.question(), game.seat_to_move(state));
        let player = if question.is_some() { state.player_in(asked) } else { 0 };
        let field = |(name, field): (&str, Field)| {
            let value = &state.slots[blueprint.layout.slot(field, player)];
            SeenField { name: name.to_owned(), value: value.typed(), is_list: matches!(value, Datum::List(_)) }
        };
        let option = |option: &Choice| SeenOption {
            value: option.value().typed(),
            points: option.points,
            label: with_names(option.label.as_deref().unwrap_or_default(), names),
        };
        let prompt = question.map(|question| text_of(&scene, &question.prompt.fill(blueprint, &state.slots, asked)));
        Some(Self {
            mover: state.mover(),
            rounds: blueprint.rounds,
            fields: blueprint.layout.fields().filter(|(name, _)| *name != SCORE).map(field).collect(),
            prompt: prompt.unwrap_or_default(),
            options: question.iter().flat_map(|question| &question.options).map(option).collect(),
            happenings: parts.events.iter().map(|event| happening(&scene, event)).collect(),
        })
    }
}

fn happening(scene: &Scene<OwnGame>, event: &Event) -> Happening {
    match event {
        Event::TurnBegan { .. } => Happening::Turn,
        Event::Landed { seat, throw, faces } => {
            let kind = |at: usize| match throw {
                Throw::Roll { dice, are_alike } => match &dice[at] {
                    Die::Numbered(sides) if !are_alike => format!("d{sides}"),
                    Die::Named(die) if !are_alike || scene.game.blueprint().dice.len() > 1 => die.name.clone(),
                    _ => String::new(),
                },
                Throw::Draw { .. } => String::new(),
            };
            let faces = faces.items().iter().enumerate().map(|(at, face)| (kind(at), face.typed())).collect();
            Happening::Throw { seat: *seat, faces, is_draw: matches!(throw, Throw::Draw { .. }) }
        }
        Event::Said(line) => Happening::Said(line.seat, text_of(scene, line)),
        Event::OnlyOption { prompt, question } => Happening::Took(prompt.seat, question.options[0].value().typed()),
        Event::Board(board) => Happening::Board(with_names(board, scene.names)),
    }
}
