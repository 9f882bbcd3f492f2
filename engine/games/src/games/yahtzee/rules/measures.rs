//! What a simulation of Yahtzee reports besides wins and scores.

use dicecup_rules::game::{Measure, Shown, Unit};

use super::{Category, Yahtzee};

/// The points in each category, how often the upper threshold is reached, and the points from Yahtzee bonuses.
pub fn of(game: &Yahtzee) -> Vec<Measure> {
    let category = |Category { name, .. }: &Category| Measure {
        group: Some("categories"),
        key: name.clone(),
        column: format!("mean {name}"),
        game_column: name.clone(),
        label: name.clone(),
        unit: Unit::Points,
        shown: Shown::Always,
    };
    let bonus = |key: &str, game_column: &str, label: &str, unit: Unit, shown: Shown| Measure {
        group: None,
        key: key.to_owned(),
        column: key.to_owned(),
        game_column: game_column.to_owned(),
        label: label.to_owned(),
        unit,
        shown,
    };
    let has_bonus = if game.settings().upper_bonus > 0 { Shown::Always } else { Shown::Never };
    let bonuses = [
        bonus("bonus_rate", "upper_bonus_earned", "Upper bonus earned", Unit::Games, has_bonus),
        bonus("mean_yahtzee_bonus", "yahtzee_bonus", "Yahtzee bonuses", Unit::Points, Shown::IfAny),
    ];
    game.categories().iter().map(category).chain(bonuses).collect()
}
