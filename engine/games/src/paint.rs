//! Text in colours and styles.

/// One of a terminal's own colours.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Colour {
    Red,
    Green,
    Yellow,
    Blue,
    Magenta,
    Cyan,
}

impl Colour {
    /// The one that stands for a seat.
    pub fn of_seat(seat: usize) -> Self {
        [Self::Cyan, Self::Magenta, Self::Green, Self::Blue, Self::Red, Self::Yellow][seat % 6]
    }
}

/// How a text looks.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Paint {
    /// Without one, it has the terminal's.
    pub colour: Option<Colour>,
    /// A sum of the constants.
    pub effects: u8,
}

impl Paint {
    pub const BOLD: u8 = 1;
    pub const FAINT: u8 = 2;
    pub const REVERSE: u8 = 4;
    pub const UNDERLINE: u8 = 8;
}

/// A piece of a line, with no control character.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Span {
    /// What it says.
    pub text: String,
    /// How it looks.
    pub paint: Paint,
}

/// One row of a picture.
pub type Line = Vec<Span>;
