//! The rules of a Tiles game in words, for `list` and `/help`.

use dicecup_rules::dialogue::wording::dice;
use dicecup_rules::text::{and_list, counted, or_list};

use crate::games::tiles::rules::{BoardKind, MAX_SEATS, TileSet, Tiles};

pub fn rules(game: &Tiles) -> String {
    let settings = game.settings();
    let tiles = settings.tiles;
    let board = match settings.board {
        BoardKind::Shared => format!("The players share a board of tiles 1 to {tiles}, which is never reset."),
        BoardKind::Own => format!("Each player keeps a board of tiles 1 to {tiles}."),
        BoardKind::Fresh => format!("Every turn starts with a full board of tiles 1 to {tiles}."),
    };
    let roll = format!("{} with {}", dice(settings.dice), counted(settings.sides.into(), "side"));
    let fewer = fewer_dice(game);
    let cover = if game.moves_are_standard() {
        "one open tile that equals a die or their sum"
    } else {
        "open tiles that fit the roll; the game lists the choices"
    };
    let worth: Vec<u32> = (0..tiles).map(|bit| game.points(TileSet::at(1 << bit))).collect();
    let points = if worth.iter().all(|&points| points == 1) {
        "Each tile is one point.".to_owned()
    } else {
        format!("The tiles are worth {} points.", and_list(worth))
    };
    let end = if settings.board == BoardKind::Shared {
        "when the last tile is covered"
    } else {
        "with the round in which a board is cleared"
    };
    let length = match settings.rounds {
        1 if settings.board != BoardKind::Shared => "Each player has one turn.".to_owned(),
        rounds => format!("The game ends {end}, or after {}.", counted(rounds.into(), "round")),
    };
    format!(
        "{board} On your turn, roll {roll} and cover {cover}. Go on until a roll covers nothing. {fewer}{points}\n\
         {length} The highest score wins; a lone player must cover every tile. Up to {MAX_SEATS} can play."
    )
}

/// A sentence on when not all the dice are rolled, if that can be.
fn fewer_dice(game: &Tiles) -> String {
    let (full, all) = (game.full_board(), [game.settings().dice as u8]);
    let boards: Vec<TileSet> =
        (1..=full.index()).map(TileSet::at).filter(|&open| game.dice_counts(open) != all).collect();
    let Some(&largest) = boards.last() else { return String::new() };
    let (counts, covered) = (game.dice_counts(largest), full.without(largest));
    let is_like_largest = |&open: &TileSet| open.without(largest).is_empty() && game.dice_counts(open) == counts;
    if covered.is_empty() || boards.len() + 1 != 1 << largest.len() || !boards.iter().all(is_like_largest) {
        return "How many of the dice are rolled depends on the open tiles, or on your choice. ".to_owned();
    }
    let (verb, tiles) = (if covered.len() == 1 { "is" } else { "are" }, and_list(covered.iter()));
    let count =
        if let [count] = counts { dice((*count).into()) } else { format!("{} dice, as you choose", or_list(counts)) };
    format!("Once {tiles} {verb} covered, roll {count}. ")
}
