//! Every sentence of the Game of Tiles. Prompts follow the player's name.

use crate::dialogue::wording::dice;
use crate::rules::Game;
use crate::rules::tiles::{BoardKind, TileSet, Tiles, TurnEnd};
use crate::text::{and_list, counted, joined, or_list};

pub const MENU: &str = "\
**********************************
Game of Tiles
Main Menu: Please type your selection!
Single Player [single]
Two Players [two]
Three Players [three]
Quit [quit]
**********************************
";

/// What is typed, how many it seats, and how that is confirmed.
pub const SELECTIONS: [(&str, usize, &str); 3] =
    [("single", 1, "one player"), ("two", 2, "two players"), ("three", 3, "three players")];
pub const QUIT: &str = "quit";
pub const ROLL: &str = "r";

pub const MENU_HELP: &str = "Please type single, two, three or quit.";
pub const NOT_ON_MENU: &str = "That is not on the menu.";
pub const GOODBYE: &str = "Thanks for playing. Goodbye!";

pub const ASK_ROLL: &str = ", please enter 'r' or 'R' to roll the dice: ";
pub const ASK_TILE: &str = ", please enter the number of the tile that you would like to cover: ";
pub const ASK_TILES: &str = ", please enter the tiles that you would like to cover: ";
pub const TURN_LOST: &str = ", you have lost your turn.";
pub const CLEARED: &str = ", you have covered the last tile!";

pub const NOT_ROLL: &str = "That does not roll the dice.";
pub const NOT_DICE_COUNT: &str = "That is not a number of dice that you can roll.";
pub const NOT_A_NUMBER: &str = "That is not a tile number.";
pub const ONE_AT_A_TIME: &str = "You can cover only one tile at a time.";
pub const NO_SUCH_TILE: &str = "There is no such tile.";

/// A variant can have hundreds of moves for one roll.
const MOVES_SHOWN: usize = 12;

pub fn chosen(players: &str) -> String {
    format!("You have chosen to play with {players}.")
}

pub fn ask_name(player: usize) -> String {
    format!("Player {player}, please enter your name: ")
}

pub fn welcome(names: &[String]) -> String {
    match names {
        [name] => format!("Welcome {name}!! Cover every tile to win."),
        _ => format!("Welcome {}!! The player who will start is chosen at random.", and_list(names)),
    }
}

pub fn ask_dice_count(counts: &[u8]) -> String {
    format!(", please enter how many dice you would like to roll ({}): ", or_list(counts))
}

pub fn roll(faces: &[u8]) -> String {
    if let [face] = faces {
        return format!("Die: {face}");
    }
    let dice = ["First", "Second", "Third"].iter().zip(faces).map(|(nth, face)| format!("{nth} Die: {face}"));
    format!("{} {}", joined(dice, " "), sum(faces))
}

pub fn sum(faces: &[u8]) -> String {
    format!("Sum: {}", faces.iter().sum::<u8>())
}

/// The moves for a roll: `1, 2 or 3`, or `1 6 | 7` where some cover several tiles.
fn covers(moves: &[TileSet]) -> String {
    let shown = moves.iter().take(MOVES_SHOWN).map(|tiles| joined(tiles.iter(), " "));
    if moves.len() > MOVES_SHOWN {
        format!("{} | and {} more", joined(shown, " | "), moves.len() - MOVES_SHOWN)
    } else if moves.iter().any(|tiles| tiles.len() > 1) {
        joined(shown, " | ")
    } else {
        or_list(shown)
    }
}

pub fn can_cover(moves: &[TileSet]) -> String {
    format!("You can cover: {}", covers(moves))
}

pub fn enter_cover(moves: &[TileSet]) -> String {
    let several = moves.len() > 1 && moves.iter().any(|tiles| tiles.len() > 1);
    format!("Please enter {}{}.", if several { "one of: " } else { "" }, covers(moves))
}

pub fn enter_roll(counts: &[u8]) -> String {
    if counts.len() == 1 { "Please enter 'r' or 'R'.".to_owned() } else { format!("Please enter {}.", or_list(counts)) }
}

pub fn repeated(tile: u8) -> String {
    format!("Tile {tile} can be covered only once.")
}

pub fn already_covered(tile: u8) -> String {
    format!("Tile {tile} is already covered.")
}

pub fn does_not_fit(tiles: TileSet) -> String {
    let (noun, verb) = if tiles.len() == 1 { ("Tile", "does") } else { ("Tiles", "do") };
    format!("{noun} {} {verb} not match the dice.", and_list(tiles.iter()))
}

pub fn turn_score(end: &TurnEnd, total: u32) -> String {
    format!("Your score for round {} is {}. Your total score is {total}.", end.round, end.points)
}

pub fn game_over(rounds: u32) -> String {
    format!("The game is over after {rounds} {}.", if rounds == 1 { "round" } else { "rounds" })
}

pub fn lone_loss(name: &str, open: TileSet) -> String {
    format!("{name} loses, with {} still open.", counted(open.len() as u64, "tile"))
}

pub fn rules(game: &Tiles) -> String {
    let settings = game.settings();
    let tiles = settings.tiles;
    let board = match settings.board {
        BoardKind::Shared => format!("One to three players share a board of tiles 1 to {tiles}, which is never reset."),
        BoardKind::Own => format!("One to three players each keep a board of tiles 1 to {tiles}."),
        BoardKind::Fresh => format!("One to three players start each turn with a full board of tiles 1 to {tiles}."),
    };
    let boards = || (1..=game.full_board().index()).map(TileSet::at);
    let mut roll = format!("{} with {}", dice(settings.dice), counted(settings.sides.into(), "side"));
    if boards().any(|open| game.dice_counts(open) != [settings.dice as u8]) {
        roll = format!("up to {roll}");
    }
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
    format!(
        "{board} On your turn, roll {roll} and cover {cover}. Go on until a roll covers nothing. {points}\n\
         The game ends {end}, or after {}. The highest score wins; a lone player must cover every tile.",
        counted(settings.rounds.into(), "round")
    )
}
