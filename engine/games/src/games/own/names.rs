//! `player.name`. Steps never see real names, so that what they do is the same for all players.
//! They get one private-use character for each seat, and the dialogue puts the name in its place.

use super::paint::is_mark;

const FIRST: u32 = 0x10_FE00;
const SEATS: usize = 256;

/// What stands for the name of the player in a seat.
pub fn stand_in(seat: usize) -> String {
    char::from_u32(FIRST + seat as u32).into_iter().collect()
}

/// The seat whose name a character stands for.
pub fn seat_of(character: char) -> Option<usize> {
    u32::from(character).checked_sub(FIRST).map(|seat| seat as usize).filter(|&seat| seat < SEATS)
}

/// A script's text with the real names, and without its paint.
pub fn with_names(text: &str, names: &[String]) -> String {
    let name_for = |character: char| seat_of(character).and_then(|seat| names.get(seat)).cloned();
    text.chars()
        .filter(|&character| !is_mark(character))
        .map(|character| name_for(character).unwrap_or_else(|| character.into()))
        .collect()
}
