//! What the parts of a dialogue's output are.

/// Dice that a terminal may draw in place of the marked text.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Drawing {
    /// From left to right.
    pub faces: Vec<u8>,
    /// What to write beside them, on one or two lines.
    pub caption: String,
    /// Whether players need their positions.
    pub numbered: bool,
}

/// What a part of the output is. Only the first two change a screen; the rest guide a terminal.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Role {
    /// One whole line for stderr.
    Stderr,
    /// What a bot typed, without the line end that follows.
    BotLine,
    /// Why an input was refused.
    Refusal,
    /// A player's name.
    Player,
    /// The line that names the winner, or a bonus.
    Winner,
    /// A lost turn, or lost points.
    Loss,
    /// An open tile.
    Open,
    /// Something that can be chosen now and is worth points.
    Choice,
    /// Something that is used up or worth nothing.
    Faint,
    /// A heading.
    Heading,
    /// Dice.
    Dice(Box<Drawing>),
    /// No text: a moment that a person needs to follow the game.
    Beat,
}
