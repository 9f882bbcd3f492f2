//! Whole messages, each with a key and named holes.

use std::cell::RefCell;
use std::fmt;
use std::sync::{Arc, OnceLock};

use super::template::{Piece, pieces};
use super::typed::trimmed;
use super::{Drawing, Printed, Role, WIDTH, wrapped};
use crate::game::Rewording;
use crate::text::{and_list, nearest, quoted, same_name};

/// The keys of the words that players type begin so.
const WORD_PREFIX: &str = "word_";

thread_local! {
    static IN_FORCE: RefCell<Rewording> = RefCell::default();
}

/// While it lives, the sentences that this thread makes are in one game's words. A table or a session takes one
/// before it calls a dialogue, so that no message needs to be handed the game.
pub struct InForce(Rewording);

impl InForce {
    /// Puts these words in force.
    pub fn new(rewording: &Rewording) -> Self {
        Self(IN_FORCE.replace(rewording.clone()))
    }
}

impl Drop for InForce {
    fn drop(&mut self) {
        IN_FORCE.set(std::mem::take(&mut self.0));
    }
}

/// Something that a dialogue can say. The template owns its line ends.
#[derive(Debug, PartialEq, Eq)]
pub struct Message {
    /// Its name, which no other message of the game has.
    pub key: &'static str,
    /// The names that the template may use, in the order of a sentence's fillings.
    pub holes: &'static [&'static str],
    /// The text, with each hole as `{name}`.
    pub template: &'static str,
}

impl Message {
    /// Whether it is a word that players type.
    pub fn is_word(&self) -> bool {
        self.key.starts_with(WORD_PREFIX)
    }

    /// Its template in a game's words.
    pub fn template_in<'a>(&self, rewording: &'a Rewording) -> &'a str {
        rewording.get(self.key).map_or(self.template, |template| template)
    }

    /// The parts of a template for it.
    pub fn parts<'a>(&self, template: &'a str) -> impl Iterator<Item = Part<'a>> {
        pieces(template).filter_map(|piece| match piece {
            Piece::Text(text) | Piece::Stray(text) => Some(Part::Text(text)),
            Piece::Hole(hole) => self.holes.iter().position(|known| *known == hole).map(Part::Filling),
        })
    }

    /// Says why it cannot have this template, if it cannot.
    pub fn check(&self, template: &str) -> Result<(), String> {
        let key = self.key;
        if let Some(control) =
            template.chars().find(|&c| c.is_control() && (self.is_word() || !matches!(c, '\n' | '\t')))
        {
            return Err(format!("`{key}` cannot hold the character {}", quoted(&control.to_string())));
        }
        if self.is_word() && (template.trim() != template || template.starts_with('/')) {
            return Err(format!("`{key}` is typed, so it cannot begin with `/`, nor begin or end with a space"));
        }
        pieces(template).try_for_each(|piece| match piece {
            Piece::Stray(brace) => {
                Err(format!("the text of `{key}` has a lone `{brace}`; to print one, write `{brace}{brace}`"))
            }
            Piece::Hole(hole) if !self.holes.contains(&hole) => {
                let hint = match nearest(hole, self.holes.iter().copied()) {
                    Some(near) => format!("did you mean `{{{near}}}`?"),
                    None if self.holes.is_empty() => "it has none".to_owned(),
                    None => format!("it has {}", and_list(self.holes.iter().map(|hole| format!("{{{hole}}}")))),
                };
                Err(format!("`{key}` has no hole {}; {hint}", quoted(&format!("{{{hole}}}"))))
            }
            _ => Ok(()),
        })
    }
}

/// One part of a sentence.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Part<'a> {
    /// The template's own text.
    Text(&'a str),
    /// The filling at this index.
    Filling(usize),
}

/// What stands in a hole. Text is never read as a template.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Filling {
    /// A name, or a list of them.
    Text(String),
    /// A score, a face or a count.
    Number(i64),
    /// A board.
    Picture(Printed),
    /// Another message.
    Sentence(Sentence),
    /// Something that a terminal shows in a colour of its own.
    Marked(Role, Box<Filling>),
}

/// A message with its holes filled.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Sentence {
    message: &'static Message,
    /// Those of the message's own template, which is parsed only once.
    parts: &'static [Part<'static>],
    /// The script's, if it has one.
    template: Option<Arc<str>>,
    fillings: Vec<Filling>,
}

/// A player's name, marked as one.
pub fn player(name: &str) -> Filling {
    Filling::Marked(Role::Player, Box::new(name.into()))
}

impl Sentence {
    /// `parts` keeps those of this message, and `fillings` has one item for each of its holes.
    pub fn new(message: &'static Message, parts: &'static OnceLock<Vec<Part>>, fillings: Vec<Filling>) -> Self {
        let parts = parts.get_or_init(|| message.parts(message.template).collect());
        let template = IN_FORCE.with_borrow(|rewording| rewording.get(message.key).cloned());
        Self { message, parts, template, fillings }
    }

    /// Whether a line is this word, in any letter case.
    pub fn is_typed(&self, line: &str) -> bool {
        same_name(&self.to_string(), trimmed(line))
    }

    /// The same for a hole of another message, where it has a colour of its own.
    pub fn marked(self, role: Role) -> Filling {
        Filling::Marked(role, Box::new(self.into()))
    }

    /// Gives its text in parts, each with its own role, or else with `role`.
    fn render(&self, role: Option<&Role>, add: &mut impl FnMut(Option<&Role>, &str)) {
        let render = |part: Part| match part {
            Part::Text(text) => add(role, text),
            Part::Filling(at) => self.fillings[at].render(role, add),
        };
        match &self.template {
            Some(template) => self.message.parts(template).for_each(render),
            None => self.parts.iter().copied().for_each(render),
        }
    }
}

impl Filling {
    fn render(&self, role: Option<&Role>, add: &mut impl FnMut(Option<&Role>, &str)) {
        match self {
            Self::Text(text) => add(role, text),
            Self::Number(number) => add(role, itoa::Buffer::new().format(*number)),
            Self::Picture(picture) => picture.spans().for_each(|(own, text)| add(own.or(role), text)),
            Self::Sentence(sentence) => sentence.render(role, add),
            Self::Marked(role, filling) => filling.render(Some(role), add),
        }
    }
}

impl Printed {
    /// Adds a message. What has no role of its own in it gets `role`.
    pub fn say(&mut self, role: Option<&Role>, sentence: &Sentence) {
        let start = self.len();
        sentence.render(role, &mut |role, text| self.add_part(start, role, text));
    }

    /// Adds a message of whole lines, broken between words where they are too wide. A script's own is left as it is.
    pub fn say_wrapped(&mut self, role: Option<&Role>, sentence: &Sentence) {
        if sentence.template.is_some() {
            return self.say(role, sentence);
        }
        for line in sentence.to_string().lines().flat_map(|line| wrapped(line, WIDTH)) {
            match role {
                Some(role) => self.mark_line(role.clone(), line),
                None => writeln!(self, "{line}"),
            }
        }
    }

    /// Adds a message about dice, which a terminal may draw in its place.
    pub fn say_dice(&mut self, drawing: Drawing, sentence: &Sentence) {
        let mut plain = Self::default();
        plain.say_wrapped(None, sentence);
        let text = plain.stdout();
        let line = text.strip_suffix('\n').unwrap_or(&text);
        self.mark(Role::Dice(drawing.into()), line);
        self.push(&text[line.len()..]);
    }
}

impl fmt::Display for Sentence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut result = Ok(());
        self.render(None, &mut |_, text| result = result.and_then(|()| f.write_str(text)));
        result
    }
}

macro_rules! filling_from {
    ($($kind:ty),* => |$value:ident| $filling:expr) => {$(
        impl From<$kind> for Filling {
            fn from($value: $kind) -> Self {
                $filling
            }
        }
    )*};
}
filling_from!(&str, &String => |text| Self::Text(String::from(text)));
filling_from!(String => |text| Self::Text(text));
filling_from!(i64 => |number| Self::Number(number));
filling_from!(u8, u16, u32 => |number| Self::Number(i64::from(number)));
filling_from!(Sentence => |sentence| Self::Sentence(sentence));
filling_from!(Printed => |picture| Self::Picture(picture));
filling_from!(usize => |number| Self::Number(number as i64));

/// Defines a dialogue's messages: `key(hole, …) = "template";` becomes a function that gives a [`Sentence`].
macro_rules! messages {
    ($($(#[$doc:meta])* $key:ident($($hole:ident),*) = $template:expr;)*) => {
        $(
            $(#[$doc])*
            pub fn $key($($hole: impl Into<$crate::dialogue::Filling>),*) -> $crate::dialogue::Sentence {
                const MESSAGE: &$crate::dialogue::Message = &$crate::dialogue::Message {
                    key: stringify!($key),
                    holes: &[$(stringify!($hole)),*],
                    template: $template,
                };
                static PARTS: std::sync::OnceLock<Vec<$crate::dialogue::Part>> = std::sync::OnceLock::new();
                $crate::dialogue::Sentence::new(MESSAGE, &PARTS, vec![$($hole.into()),*])
            }
        )*

        /// All of the above.
        pub const MESSAGES: &[$crate::dialogue::Message] = &[$(
            $crate::dialogue::Message { key: stringify!($key), holes: &[$(stringify!($hole)),*], template: $template },
        )*];
    };
}
pub(crate) use messages;
