//! Every sentence of Pass the Pigs.

use crate::dialogue::wording::{dice, points};
use crate::rules::Game;
use crate::rules::pigs::{Face, Landing, Move, Outcome, Pigs};
use crate::text::{and_list, joined};

pub const ASK_COUNT: &str = "How many players? ";
pub const ASK_SEED: &str = "Random seed: ";
pub const BAD_COUNT: &str = "Invalid number of players. Using 2 instead.";
pub const SEED_HELP: &str = "Type a number from 0 to 4294967295. The same number gives the same game.";
pub const NOT_A_MOVE: &str = "That is not a choice.";
pub const MOVE_HELP: &str = "Please enter 'r' to roll again or 'h' to hold and bank.";

/// A die with more rolls than this is summed up in the rules, not listed.
const ROLLS_LISTED: usize = 36;

pub fn bad_seed(default: u32) -> String {
    format!("Invalid random seed. Using {default} instead.")
}

pub fn count_help(most: usize) -> String {
    format!("Type a number from 2 to {most}.")
}

/// The short and the long way to type a move.
pub fn move_words(chosen: Move) -> [&'static str; 2] {
    match chosen {
        Move::Roll => ["r", "roll"],
        Move::Hold => ["h", "hold"],
    }
}

/// Faces that say how they land belong to pigs; bare ones belong to dice.
pub fn has_pigs(game: &Pigs) -> bool {
    game.settings().faces.iter().any(|face| face.text.is_some())
}

fn noun(game: &Pigs) -> &'static str {
    match (has_pigs(game), game.settings().dice) {
        (true, 1) => "pig",
        (true, _) => "pigs",
        (false, 1) => "die",
        (false, _) => "dice",
    }
}

/// `pig lands on side`.
pub fn lands(game: &Pigs, faces: &[&Face]) -> String {
    let text = |face: &&Face| face.text.clone().unwrap_or_else(|| format!("on {}", face.name));
    format!("{} {} {}", noun(game), if faces.len() == 1 { "lands" } else { "land" }, and_list(faces.iter().map(text)))
}

/// Follows the name, in a game without holding.
pub fn turn_opens(game: &Pigs) -> String {
    format!(" rolls the {}...", noun(game))
}

pub fn welcome(names: &[String], target: u32) -> String {
    format!("Welcome {}! The first to reach {} wins.", and_list(names), points(target))
}

pub fn scores(names: &[String], scores: impl Iterator<Item = u32>) -> String {
    format!("Scores: {}", joined(names.iter().zip(scores).map(|(name, score)| format!("{name} {score}")), ", "))
}

/// Follows the name, in a game with holding.
pub fn rolls(game: &Pigs, faces: &[&Face]) -> String {
    if has_pigs(game) {
        format!("'s {}", lands(game, faces))
    } else {
        format!(" rolls {}", and_list(faces.iter().map(|face| &face.name)))
    }
}

pub fn gain(gained: u16, turn_points: u32) -> String {
    format!("+{gained}, making {turn_points} this turn")
}

/// What a roll that ends the turn did to the player.
pub fn turn_ends(name: &str, landing: &Landing) -> String {
    let Landing { score, turn_points, .. } = *landing;
    match landing.outcome {
        Outcome::Bust if turn_points == 0 => format!("Bust! {name} stays on {score}."),
        Outcome::Bust => format!("Bust! {name} loses {} and stays on {score}.", points(turn_points)),
        Outcome::Wipeout if score + turn_points == 0 => format!("Wipeout! {name} stays on 0."),
        Outcome::Wipeout => format!("Wipeout! {name} loses everything and goes back to 0."),
        Outcome::Pass | Outcome::Points(_) => {
            format!("The turn is over. {}", banks(name, turn_points, score + turn_points))
        }
    }
}

pub fn banks(name: &str, banked: u32, score: u32) -> String {
    match banked {
        0 => format!("{name} stays on {score}."),
        _ => format!("{name} banks {} and has {score}.", points(banked)),
    }
}

/// Follows the name.
pub fn ask_move(would_have: u32) -> String {
    format!(", enter 'r' to roll or 'h' to hold for a total of {would_have}: ")
}

fn effect(outcome: Outcome) -> String {
    match outcome {
        Outcome::Points(gained) => points(gained.into()),
        Outcome::Pass => "ends the turn".to_owned(),
        Outcome::Bust => "ends the turn and loses its points".to_owned(),
        Outcome::Wipeout => "ends the turn and loses the whole score".to_owned(),
    }
}

pub fn rules(game: &Pigs) -> String {
    let settings = game.settings();
    let thrown = if has_pigs(game) { format!("the {}", noun(game)) } else { dice(settings.dice) };
    let choice = if settings.hold {
        "After each roll that scores, roll again or hold to bank the turn's points."
    } else {
        "Nobody decides anything: a player rolls until the turn ends."
    };
    let rolls = game.rolls().of_length(settings.dice as usize);
    let mut effects: Vec<(Outcome, Vec<String>)> =
        game.outcome_chances().iter().map(|(outcome, _)| (*outcome, Vec::new())).collect();
    let listed = game.rolls().range(settings.dice as usize).len() <= ROLLS_LISTED;
    for roll in rolls.filter(|_| listed) {
        let names = game.rolls().faces(roll).iter().map(|&place| &game.face(place).name);
        if let Some((_, rolls)) = effects.iter_mut().find(|(outcome, _)| Some(*outcome) == game.outcome(roll)) {
            rolls.push(joined(names, " + "));
        }
    }
    let rows = effects.iter().zip(game.outcome_chances()).take(ROLLS_LISTED).map(|((outcome, rolls), (_, chance))| {
        let rolls = if listed { format!(" ({})", rolls.join(", ")) } else { String::new() };
        format!("{:5.1}%  {}{rolls}", 100.0 * chance, effect(*outcome))
    });
    format!(
        "2 to {} players take turns to roll {thrown}. {choice} Whoever reaches {}, the turn's included, wins at once.\n{}",
        game.seats().end(),
        points(settings.target),
        joined(rows, "\n")
    )
}
