//! What a Yahtzee variant can change.

use dicecup_rules::game::{self, Kind, Ranking, Rewording, Setting, number_setting};
use dicecup_rules::limits::POINTS;

use super::Categories;

/// What a further Yahtzee may be used for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Joker {
    /// It is a hand like any other.
    None,
    /// It must go in its own upper category, else in a lower one, else as 0 in an upper one.
    Forced,
    /// It may go in any open category.
    Free,
}

/// In which order the categories are filled.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Order {
    /// In any.
    Free,
    /// In the card's.
    Forced,
}

/// The settings of a Yahtzee game.
#[derive(Debug, Clone, PartialEq)]
pub struct Settings {
    /// Dice in a hand.
    pub dice: u32,
    /// Sides of each die.
    pub sides: u32,
    /// Rolls in a turn, the first included.
    pub rolls: u32,
    /// The upper subtotal that earns the bonus.
    pub upper_threshold: u32,
    /// The upper bonus.
    pub upper_bonus: u32,
    /// The bonus for each further Yahtzee.
    pub yahtzee_bonus: u32,
    /// The joker rule.
    pub joker: Joker,
    /// In which order the categories are filled.
    pub order: Order,
    /// Which total wins.
    pub winner: Ranking,
    /// The scorecard.
    pub categories: Categories,
    /// The messages that a script has replaced.
    pub rewording: Rewording,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            rewording: Rewording::default(),
            dice: 5,
            sides: 6,
            rolls: 3,
            upper_threshold: 63,
            upper_bonus: 35,
            yahtzee_bonus: 0,
            joker: Joker::None,
            order: Order::Free,
            winner: Ranking::Highest,
            categories: Categories::default(),
        }
    }
}

impl game::Settings for Settings {
    const PLAIN: &'static [Setting<Self>] = &[
        number_setting!(dice, 1, 6, "Dice in a hand"),
        number_setting!(sides, 1, 10, "Sides of each die"),
        number_setting!(rolls, 1, 10, "Rolls in a turn"),
        number_setting!(upper_threshold, 0, POINTS as u32, "Upper points needed for the bonus"),
        number_setting!(upper_bonus, 0, POINTS as u32, "The upper bonus"),
        number_setting!(yahtzee_bonus, 0, POINTS as u32, "Bonus for each further Yahtzee"),
        Setting {
            name: "joker",
            about: "How a further Yahtzee may be used",
            kind: Kind::Word(&["none", "forced", "free"]),
            get: |settings| settings.joker as u32,
            set: |settings, word| settings.joker = [Joker::None, Joker::Forced, Joker::Free][word as usize],
        },
        Setting {
            name: "order",
            about: "Whether the card is filled from the top",
            kind: Kind::Word(&["free", "forced"]),
            get: |settings| settings.order as u32,
            set: |settings, word| settings.order = [Order::Free, Order::Forced][word as usize],
        },
        Setting {
            name: "winner",
            about: "Which total wins",
            kind: Kind::Word(&["highest", "lowest"]),
            get: |settings| settings.winner as u32,
            set: |settings, word| settings.winner = [Ranking::Highest, Ranking::Lowest][word as usize],
        },
    ];
    const SCRIPT_ONLY: &'static [&'static str] = &["category", "categories"];
}
