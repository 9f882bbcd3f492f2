//! Whole messages, each with a key and named holes.

use std::sync::OnceLock;

use super::typed::trimmed;
use super::{Drawing, Printed, Role, WIDTH, wrapped};
use crate::game::Rewording;
use crate::text::holes::{Piece, pieces};
use crate::text::{and_list, nearest, quoted, same_name};

/// The keys of the words that players type begin so.
const WORD_PREFIX: &str = "word_";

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

    /// The parts of a template that has passed [`Message::check`].
    pub fn parts<'a>(&self, template: &'a str) -> impl Iterator<Item = Part<'a>> {
        pieces(template).filter_map(|piece| match piece {
            Piece::Text(text) => Some(Part::Text(text)),
            Piece::Unclosed | Piece::LoneClosing => None,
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
            Piece::Unclosed | Piece::LoneClosing => {
                let brace = if piece == Piece::Unclosed { '{' } else { '}' };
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
    /// Several of these, with commas between.
    List(Vec<Filling>),
    /// Something that a terminal shows in a colour of its own.
    Marked(Role, Box<Filling>),
}

/// A message with its holes filled. It becomes text in the words of one game.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Sentence {
    message: &'static Message,
    /// Those of the message's own template, which is parsed only once.
    parts: &'static [Part<'static>],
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
        Self { message, parts, fillings }
    }

    /// Its text in a game's words.
    pub fn text(&self, words: &Rewording) -> String {
        let mut whole = String::new();
        self.render(words, None, &mut |_, text| whole.push_str(text));
        whole
    }

    /// Whether a line is this word, in any letter case.
    pub fn is_typed(&self, words: &Rewording, line: &str) -> bool {
        same_name(&self.text(words), trimmed(line))
    }

    /// The same for a hole of another message, where it has a colour of its own.
    pub fn marked(self, role: Role) -> Filling {
        Filling::Marked(role, Box::new(self.into()))
    }

    /// Gives its text in parts, each with its own role, or else with `role`.
    fn render(&self, words: &Rewording, role: Option<&Role>, add: &mut impl FnMut(Option<&Role>, &str)) {
        let render = |part: Part| match part {
            Part::Text(text) => add(role, text),
            Part::Filling(at) => self.fillings[at].render(words, role, add),
        };
        match words.get(self.message.key) {
            Some(template) => self.message.parts(template).for_each(render),
            None => self.parts.iter().copied().for_each(render),
        }
    }
}

impl Filling {
    fn render(&self, words: &Rewording, role: Option<&Role>, add: &mut impl FnMut(Option<&Role>, &str)) {
        match self {
            Self::Text(text) => add(role, text),
            Self::Number(number) => add(role, itoa::Buffer::new().format(*number)),
            Self::Picture(picture) => picture.spans().for_each(|(own, text)| add(own.or(role), text)),
            Self::Sentence(sentence) => sentence.render(words, role, add),
            Self::List(items) => {
                for (at, item) in items.iter().enumerate() {
                    add(role, if at > 0 { ", " } else { "" });
                    item.render(words, role, add);
                }
            }
            Self::Marked(role, filling) => filling.render(words, Some(role), add),
        }
    }
}

impl Printed {
    fn note(&mut self, sentence: &Sentence) {
        fn add(filling: &Filling, keys: &mut Vec<&'static str>) {
            match filling {
                Filling::Sentence(sentence) => {
                    keys.push(sentence.message.key);
                    sentence.fillings.iter().for_each(|filling| add(filling, keys));
                }
                Filling::Marked(_, filling) => add(filling, keys),
                _ => {}
            }
        }
        if let Some(keys) = &mut self.keys {
            keys.push(sentence.message.key);
            sentence.fillings.iter().for_each(|filling| add(filling, keys));
        }
    }

    /// Adds a message. What has no role of its own in it gets `role`.
    pub fn say(&mut self, role: Option<&Role>, sentence: &Sentence) {
        self.note(sentence);
        let (start, words) = (self.len(), self.words().clone());
        sentence.render(&words, role, &mut |role, text| self.add_part(start, role, text));
    }

    /// Adds a message of whole lines, broken between words where they are too wide. A script's own is left as it is.
    pub fn say_wrapped(&mut self, role: Option<&Role>, sentence: &Sentence) {
        if self.words().get(sentence.message.key).is_some() {
            return self.say(role, sentence);
        }
        self.note(sentence);
        for line in sentence.text(self.words()).lines().flat_map(|line| wrapped(line, WIDTH)) {
            match role {
                Some(role) => self.mark_line(role.clone(), line),
                None => writeln!(self, "{line}"),
            }
        }
    }

    /// Adds a message about dice, which a terminal may draw in its place.
    pub fn say_dice(&mut self, drawing: Drawing, sentence: &Sentence) {
        self.note(sentence);
        let mut plain = Self::new(self.words());
        plain.say_wrapped(None, sentence);
        let text = plain.stdout();
        let line = text.strip_suffix('\n').unwrap_or(&text);
        self.mark(Role::Dice(drawing.into()), line);
        self.push(&text[line.len()..]);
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
filling_from!(&u8 => |number| Self::Number(i64::from(*number)));
filling_from!(Sentence => |sentence| Self::Sentence(sentence));
filling_from!(Printed => |picture| Self::Picture(picture));
filling_from!(usize => |number| Self::Number(number as i64));

/// Defines a dialogue's messages: `key(hole, …) = "template";` becomes a function that gives a [`Sentence`].
#[macro_export]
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
