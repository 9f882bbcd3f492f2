//! What a Tiles variant can change without a function.

use dicecup_rules::game::{self, Kind, Rewording, Setting, number_setting};

use super::MAX_TILES;

/// Whose board a player covers tiles on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BoardKind {
    /// One board for all, never reset.
    Shared,
    /// Each player keeps a board.
    Own,
    /// A full board every turn.
    Fresh,
}

/// The settings of a Tiles game.
#[derive(Debug, Clone, PartialEq)]
pub struct Settings {
    /// Tiles on a board.
    pub tiles: u32,
    /// The most rounds.
    pub rounds: u32,
    /// The most dice in a roll.
    pub dice: u32,
    /// Sides of each die.
    pub sides: u32,
    /// Whose board is played on.
    pub board: BoardKind,
    /// The messages that a script has replaced.
    pub rewording: Rewording,
}

impl Default for Settings {
    fn default() -> Self {
        Self { rewording: Rewording::default(), tiles: 9, rounds: 10, dice: 2, sides: 6, board: BoardKind::Shared }
    }
}

impl game::Settings for Settings {
    const PLAIN: &'static [Setting<Self>] = &[
        number_setting!(tiles, 1, MAX_TILES, "Tiles on a board"),
        number_setting!(rounds, 1, 1000, "The most rounds in a game"),
        number_setting!(dice, 1, 3, "Dice in a roll"),
        number_setting!(sides, 1, 12, "Sides of each die"),
        Setting {
            name: "board",
            about: "One for all, one each, or new every turn",
            kind: Kind::Word(&["shared", "own", "fresh"]),
            get: |settings| settings.board as u32,
            set: |settings, word| {
                settings.board = [BoardKind::Shared, BoardKind::Own, BoardKind::Fresh][word as usize];
            },
        },
    ];
    const SCRIPT_ONLY: &'static [&'static str] = &["moves", "points", "dice_for"];
}
