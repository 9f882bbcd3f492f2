//! Moves as scripts know them. One need not be legal, or even possible, to be made and compared.

use std::fmt;
use std::rc::Rc;

use rhai::{Dynamic, Engine, ImmutableString, Position};

use crate::script::Native;
use crate::script::properties::Properties;
use crate::script::values::{describe, number_array, number_or_numbers, spelled};

/// What a move does.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Action {
    /// Covers these tiles, ascending.
    Cover(Rc<[i64]>),
    /// Rolls, at Tiles this many dice.
    Roll(Option<i64>),
    /// Keeps these dice, ascending.
    Keep(Rc<[i64]>),
    /// Fills the category at this place, from 0, which has this name.
    Score(usize, ImmutableString),
    /// Banks.
    Hold,
}

impl Action {
    fn kind(&self) -> &'static str {
        match self {
            Self::Cover(_) => "cover",
            Self::Roll(_) => "roll",
            Self::Keep(_) => "keep",
            Self::Score(..) => "score",
            Self::Hold => "hold",
        }
    }
}

/// As a script would write it.
impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let argument = match self {
            Self::Cover(tiles) if tiles.len() == 1 => tiles[0].to_string(),
            Self::Cover(numbers) | Self::Keep(numbers) => spelled(numbers.iter()),
            Self::Roll(Some(dice)) => dice.to_string(),
            Self::Score(_, name) => format!("\"{name}\""),
            Self::Roll(None) | Self::Hold => String::new(),
        };
        write!(f, "{}({argument})", self.kind())
    }
}

/// The tiles or dice given to the function `maker`, ascending.
pub fn sorted_argument(maker: &str, value: &Dynamic) -> Native<Rc<[i64]>> {
    let mut numbers = number_or_numbers(value)
        .ok_or_else(|| format!("`{maker}` needs a whole number or an array of them, not {}", describe(value)))?;
    numbers.sort_unstable();
    Ok(numbers.into())
}

/// The value that `choose` returns.
#[derive(Debug, Clone)]
pub struct Move {
    pub(super) action: Action,
    /// What it scored in the position where it was made; `None` if there was none.
    pub(super) points: Option<u32>,
    /// Where the script made it, if it did not come from `game.moves`.
    pub(super) made_at: Position,
}

impl PartialEq for Move {
    fn eq(&self, other: &Self) -> bool {
        self.action == other.action
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.action.fmt(f)
    }
}

impl Move {
    /// `points_now` is for moves that were made at the top level, before there was a position.
    pub(super) fn register(engine: &mut Engine, points_now: impl Fn(&Action) -> Option<u32> + 'static) {
        engine.register_type_with_name::<Self>("move");
        Properties::<Self>::of("a move")
            .with("kind", |chosen| chosen.action.kind().into())
            .with("points", move |chosen| {
                i64::from(chosen.points.or_else(|| points_now(&chosen.action)).unwrap_or(0)).into()
            })
            .with("tiles", |chosen| match &chosen.action {
                Action::Cover(tiles) => number_array(tiles.iter().copied()),
                _ => Dynamic::UNIT,
            })
            .with("kept", |chosen| match &chosen.action {
                Action::Keep(dice) => number_array(dice.iter().copied()),
                _ => Dynamic::UNIT,
            })
            .with("category", |chosen| match &chosen.action {
                Action::Score(_, name) => name.clone().into(),
                _ => Dynamic::UNIT,
            })
            .register(engine);
        engine.register_fn("==", |a: Self, b: Self| a == b);
        engine.register_fn("!=", |a: Self, b: Self| a != b);
        for name in ["to_string", "to_debug"] {
            engine.register_fn(name, |chosen: Self| chosen.to_string());
        }
    }
}
