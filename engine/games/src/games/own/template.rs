//! The text of `say` and of prompts. The engine fills its holes, so that text adds nothing to what a step reads.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use dicecup_rules::game::Datum;
use dicecup_rules::text::{did_you_mean, holes, printable_lines, quoted};

use super::blueprint::Blueprint;
use super::slots::{Field, ROUND};

const PLAYER: &str = "player";

enum Piece<'a> {
    Text(&'a str),
    Player,
    Field(Field),
    Setting(Datum),
}

/// A text about one player, whose holes are all known.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Template {
    /// Whose name and fields fill it, in seats after the mover.
    pub player: usize,
    /// Whether only that player is told.
    pub is_private: bool,
    text: Arc<str>,
}

/// A template with all but its player's name filled in: the parts between which that name stands.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Filled {
    pub seat: usize,
    pub parts: Vec<String>,
}

impl Template {
    /// The error names a hole that is unknown or not closed.
    pub fn parse(text: &str, player: usize, blueprint: &Blueprint) -> Result<Self, String> {
        pieces(text, blueprint).try_for_each(|piece| piece.map(drop))?;
        Ok(Self { player, is_private: false, text: text.into() })
    }

    /// The same text about another player.
    #[inline]
    pub fn about(self, player: usize) -> Self {
        Self { player, ..self }
    }

    /// Becomes another text, about a player.
    #[inline]
    pub fn copy_from(&mut self, other: &Self, player: usize) {
        (self.player, self.is_private) = (player, false);
        if !Arc::ptr_eq(&self.text, &other.text) {
            self.text = Arc::clone(&other.text);
        }
    }

    /// The same with its secret and hidden fields filled in as they are now, since a step that shows one also clears it.
    pub fn with_secrets<E>(
        &self,
        blueprint: &Blueprint,
        mut read: impl FnMut(usize) -> Result<Datum, E>,
    ) -> Result<Self, E> {
        let (mut text, escaped) = (String::new(), |part: &str| part.replace('{', "{{").replace('}', "}}"));
        for piece in holes::pieces(&self.text) {
            text += &match piece {
                holes::Piece::Hole(name) => {
                    match blueprint.layout.find(name).filter(|&field| blueprint.layout.conceals(field)) {
                        Some(field) => escaped(&read(blueprint.layout.slot(field, self.player))?.typed()),
                        None => ["{", name, "}"].concat(),
                    }
                }
                holes::Piece::Text(part) => escaped(part),
                holes::Piece::LoneClosing | holes::Piece::Unclosed => escaped("}"),
            };
        }
        Ok(Self { text: text.into(), ..self.clone() })
    }

    /// Fills it from a position, in which its player has this seat.
    pub fn fill(&self, blueprint: &Blueprint, slots: &[Datum], seat: usize) -> Filled {
        let (mut parts, mut part) = (Vec::new(), String::new());
        for piece in pieces(&self.text, blueprint).flatten() {
            match piece {
                Piece::Text(text) => part.push_str(&printable_lines(text)),
                Piece::Field(field) => {
                    part.push_str(&printable_lines(&slots[blueprint.layout.slot(field, self.player)].typed()));
                }
                Piece::Setting(value) => part.push_str(&printable_lines(&value.typed())),
                Piece::Player => parts.push(std::mem::take(&mut part)),
            }
        }
        parts.push(part);
        Filled { seat, parts }
    }

    /// Hashes all that it tells but the round, which every seat knows anyway.
    pub fn hash_filled(&self, blueprint: &Blueprint, slots: &[Datum], hasher: &mut impl Hasher) {
        let mut text = String::new();
        for piece in pieces(&self.text, blueprint).flatten() {
            match piece {
                Piece::Text(part) => text.push_str(part),
                Piece::Field(Field::Shared(ROUND)) | Piece::Player => text.push('\0'),
                Piece::Field(field) => text.push_str(&slots[blueprint.layout.slot(field, self.player)].typed()),
                Piece::Setting(value) => text.push_str(&value.typed()),
            }
        }
        text.hash(hasher);
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + 32 + self.text.len()
    }
}

fn pieces<'a>(text: &'a str, blueprint: &Blueprint) -> impl Iterator<Item = Result<Piece<'a>, String>> {
    holes::pieces(text).map(|piece| match piece {
        holes::Piece::Text(text) => Ok(Piece::Text(text)),
        holes::Piece::LoneClosing => Ok(Piece::Text("}")),
        holes::Piece::Hole(name) => hole(name, blueprint),
        holes::Piece::Unclosed => Err("a `{` in this text is not closed; write `{{` for a brace".to_owned()),
    })
}

fn hole(name: &str, blueprint: &Blueprint) -> Result<Piece<'static>, String> {
    let field = || blueprint.layout.find(name).or((name == "round").then_some(Field::Shared(ROUND))).map(Piece::Field);
    let setting = || blueprint.setting(name).map(Piece::Setting);
    (name == PLAYER).then_some(Piece::Player).or_else(field).or_else(setting).ok_or_else(|| {
        let settings = blueprint.settings.iter().map(|setting| setting.name.as_str());
        let near = did_you_mean(
            name,
            blueprint.layout.fields().map(|(name, _)| name).chain(settings).chain([PLAYER, "round"]),
        );
        let hint = if near.is_empty() {
            "; a hole is `player`, `round`, a field or a setting. For a variable, or `other.name`, write `${…}` in backticks"
        } else {
            &near
        };
        format!("there is no hole {}{hint}", quoted(&format!("{{{name}}}")))
    })
}
