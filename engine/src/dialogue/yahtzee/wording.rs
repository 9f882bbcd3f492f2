//! Every sentence of Yahtzee. Prompts leave room for a category's name within 80 columns.

use super::examples::Examples;
use crate::dialogue::wording::{dice, points};
use crate::rules::Game;
use crate::rules::yahtzee::{CategorySet, Joker, Pattern, Scored, Scoring, Yahtzee};
use crate::text::{and_list, counted, joined, or_list};

pub const KEEP: &str = "keep";
pub const ALL: &str = "all";
pub const SKIP: &str = "skip";

pub const ASK_CATEGORY: &str = "Score which category? (number or name): ";
pub const ASK_CANCEL: &str = "Cancel which category? (number or name): ";
pub const MUST_CANCEL: &str = "Nothing scores, so one category must be cancelled.";
pub const JOKER: &str = "Joker! These dice count for any lower category with fixed points.";

pub const CATEGORY_HELP: &str = "Please enter an open category's number or name.";

pub const NO_ROLLS_LEFT: &str = "The rolling is over.";
pub const NO_CATEGORY_GIVEN: &str = "A category is needed.";
pub const NO_SUCH_CATEGORY: &str = "There is no such category.";

pub const UPPER: &str = "Upper";
pub const LOWER: &str = "Lower";
pub const SCORED: &str = "Scored";
pub const NOW: &str = "Now";
pub const CANCELLED: &str = "cancelled";
pub const NOT_ALLOWED: &str = "-";
pub const FINAL_DICE: &str = "Final dice:";
pub const POSITION: &str = "Position:";
pub const FINAL_CARD: &str = "Final card: ";

pub fn welcome(names: &[String], rounds: usize) -> String {
    let (rounds, fill) = if rounds == 1 {
        ("1 round".to_owned(), "Fill the")
    } else {
        (format!("{rounds} rounds"), "Each turn, fill one")
    };
    format!("Welcome {}! The game has {rounds}. {fill} category.", and_list(names))
}

pub fn ask_reroll(game: &Yahtzee) -> String {
    let Examples { positions, keep, .. } = Examples::of(game);
    format!("Re-roll ({positions}, {keep}, all), skip, or name a category: ")
}

pub fn reroll_help(game: &Yahtzee) -> String {
    let Examples { positions, positions_mean, keep, keep_means } = Examples::of(game);
    format!(
        "After a roll, type one of these:
  {positions:10} roll {positions_mean} again
  {keep:10} keep {keep_means} and roll the rest
  all        roll all the dice again
  skip       stop rolling and pick a category (or just press Enter)
  a name     score that category now; its first letters are enough"
    )
}

pub fn round(round: u32, rounds: usize) -> String {
    format!("Round {round} of {rounds}: ")
}

pub fn roll(roll: u32, rolls: u32) -> String {
    format!("Roll {roll} of {rolls}:")
}

pub fn standings(round: u32) -> String {
    format!("Standings after round {round}:")
}

pub fn bonus_earned(bonus: u32) -> String {
    format!("bonus of {bonus} earned")
}

pub fn bonus_needs(more: u32, bonus: u32) -> String {
    format!("{more} more for the bonus of {bonus}")
}

pub fn bonus_missed(bonus: u32) -> String {
    format!("bonus of {bonus} out of reach")
}

pub fn total(total: u32, yahtzee_bonus: u32) -> String {
    match yahtzee_bonus {
        0 => format!("Total: {total}"),
        _ => format!("Total: {total}, with {yahtzee_bonus} in Yahtzee bonuses"),
    }
}

pub fn further_yahtzee(bonus: u32) -> String {
    format!("Another Yahtzee! It earns a bonus of {bonus}.")
}

pub fn scored(name: &str, category: &str, scored: &Scored) -> String {
    match scored.points {
        0 => format!("{name} cancels {category}."),
        written => format!("{name} scores {} in {category}.", points(written.into())),
    }
}

pub fn earns_upper_bonus(name: &str, bonus: u32) -> String {
    format!("{name} earns the upper bonus of {bonus}!")
}

pub fn earns_yahtzee_bonus(name: &str, bonus: u32) -> String {
    format!("{name} earns a Yahtzee bonus of {bonus}!")
}

pub fn not_understood(game: &Yahtzee) -> String {
    let Examples { positions, keep, .. } = Examples::of(game);
    format!("That is not a choice. Try {positions}, {keep}, all, skip or a category's name.")
}

pub fn keep_what(game: &Yahtzee) -> String {
    format!("Give the faces with spaces between, like {}. To keep all, enter skip.", Examples::of(game).keep)
}

pub fn bad_position(game: &Yahtzee) -> String {
    match game.settings().dice {
        1 => "The only position is 1. To score now, name the category.".to_owned(),
        2 => "Positions are 1 and 2, written apart. To score now, name the category.".to_owned(),
        dice => format!("Positions are 1 to {dice}, written apart: 1 3. To score now, name the category."),
    }
}

pub fn repeated_position(game: &Yahtzee, position: u8) -> String {
    format!("Position {position} is there twice. Give each once, or keep faces: {}.", Examples::of(game).keep)
}

pub fn cannot_keep(faces: &[u8]) -> String {
    format!("You do not have those dice. Please keep faces that you have: {}.", joined(faces, " "))
}

pub fn filled(category: &str) -> String {
    format!("{category} is already filled. Please choose an open category.")
}

pub fn ambiguous(game: &Yahtzee, fits: CategorySet) -> String {
    format!("That could be {}. Please type more.", names(game, fits))
}

pub fn forced_joker(game: &Yahtzee, allowed: CategorySet) -> String {
    let upper = allowed.iter().any(|category| game.upper_categories().has(category));
    format!(
        "By the joker rule, this Yahtzee must go in {}.",
        if upper { names(game, allowed) } else { "a lower category".to_owned() }
    )
}

fn names(game: &Yahtzee, categories: CategorySet) -> String {
    or_list(categories.iter().map(|category| &game.categories()[category].name))
}

fn pays(game: &Yahtzee, category: usize) -> String {
    match game.categories()[category].scoring {
        Scoring::Standard(Pattern::Face(face)) => format!("the sum of the {face}s"),
        Scoring::Standard(Pattern::OfAKind(size)) => format!("the sum of all dice, given {size} alike"),
        Scoring::Standard(Pattern::FullHouse) => "25 for three of one face and two of another".to_owned(),
        Scoring::Standard(Pattern::Straight { length, points }) => format!("{points} for {length} in a row"),
        Scoring::Standard(Pattern::AllAlike) => "50 for all dice alike".to_owned(),
        Scoring::Standard(Pattern::Sum) => "the sum of all dice".to_owned(),
        Scoring::Function(_) => match game.best_hand(category) {
            (_, 0) => "nothing".to_owned(),
            (hand, most) => format!("up to {most}, as for {}", joined(game.handfuls().faces(hand), " ")),
        },
    }
}

pub fn rules(game: &Yahtzee) -> String {
    let settings = game.settings();
    let again = match settings.rolls {
        1 => String::new(),
        rolls => format!(" roll any of them again up to {},", counted((rolls - 1).into(), "time")),
    };
    let mut lines = vec![format!(
        "Any number of players. On your turn, roll {} with {},{again} and fill one open category. One that \
         scores 0 is cancelled. When all are filled, the highest total wins.",
        dice(settings.dice),
        counted(settings.sides.into(), "side"),
    )];
    lines.extend(
        game.categories()
            .iter()
            .enumerate()
            .map(|(at, category)| format!("{:4}  {}: {}", at + 1, category.name, pays(game, at))),
    );
    if settings.upper_bonus > 0 && !game.upper_categories().is_empty() {
        let (threshold, last) = (settings.upper_threshold, game.upper_categories().len());
        lines.push(format!("{threshold} or more in categories 1 to {last} earns a bonus of {}.", settings.upper_bonus));
    }
    if settings.yahtzee_bonus > 0 {
        lines.push(format!(
            "Once the Yahtzee category holds points, each further Yahtzee earns {}.",
            settings.yahtzee_bonus
        ));
    }
    let joker = "Once the Yahtzee category and its own upper category are filled, a Yahtzee is a joker: it counts \
                 for any lower category with fixed points.";
    match settings.joker {
        Joker::None => {}
        Joker::Free => lines.push(joker.to_owned()),
        Joker::Forced => {
            lines.push(format!("{joker} It must go in its own upper category if that is open, else in a lower one."));
        }
    }
    lines.join("\n")
}
