//! The sentences that the games share.

use std::ops::RangeInclusive;

use crate::text::and_list;

pub const ASK_NAMES: &str = "Enter the players' names, separated by commas: ";
pub const NAME_HELP: &str = "Type a name, or bot:NAME to seat a bot, such as bot:greedy.";
pub const NAMES_HELP: &str = "Type the names with commas between. bot:NAME seats a bot: Ann, bot:greedy";
pub const STRAY_COMMA: &str = "A name is missing. Please put commas only between names.";
pub const FINAL_STANDINGS: &str = "Final standings:";

pub fn points(count: u32) -> String {
    format!("{count} {}", if count == 1 { "point" } else { "points" })
}

pub fn dice(count: u32) -> String {
    format!("{count} {}", if count == 1 { "die" } else { "dice" })
}

pub fn bad_name(reason: &str) -> String {
    format!("That name cannot be used: {reason}.")
}

pub fn bad_bot(reason: &str) -> String {
    format!("That bot cannot play: {reason}.")
}

pub fn wrong_number_of_names(seats: &RangeInclusive<usize>) -> String {
    format!("This game is for {} to {} players. Please put a comma between names.", seats.start(), seats.end())
}

pub fn winners(names: &[&String], score: u32) -> String {
    match names {
        [name] => format!("{name} wins with {}!", points(score)),
        _ => format!("It's a tie! {} share the win with {} each.", and_list(names), points(score)),
    }
}
