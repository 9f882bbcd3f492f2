//! Every message of the Game of Tiles.

use dicecup_rules::dialogue::wording::{all_of, any_of};
use dicecup_rules::dialogue::{Filling, Sentence, messages};
use dicecup_rules::game::Rewording;
use dicecup_rules::text::joined;

use crate::games::tiles::rules::{MENU_SEATS, TileSet};

type Say = fn() -> Sentence;

/// What is typed for one, two and three players, and how that is confirmed.
pub const SELECTIONS: [(Say, Say); MENU_SEATS] =
    [(word_single, chose_one), (word_two, chose_two), (word_three, chose_three)];
/// A variant can have hundreds of moves for one roll.
const MOVES_SHOWN: usize = 12;

messages! {
    word_single() = "single";
    word_two() = "two";
    word_three() = "three";
    word_quit() = "quit";
    word_roll() = "r";

    menu(single, two, three, quit) = "\
**********************************
Game of Tiles
Main Menu: Please type your selection!
Single Player [{single}]
Two Players [{two}]
Three Players [{three}]
Quit [{quit}]
**********************************
";
    menu_help(single, two, three, quit) = "Please type {single}, {two}, {three} or {quit}.";
    name_help() = "Type a name, or bot:NAME to seat a bot, such as bot:greedy.";
    not_on_menu() = "That is not on the menu.";
    chose_one() = "You have chosen to play with one player.\n";
    chose_two() = "You have chosen to play with two players.\n";
    chose_three() = "You have chosen to play with three players.\n";
    ask_name(number) = "Player {number}, please enter your name: ";
    goodbye() = "Thanks for playing. Goodbye!\n";

    welcome_one(player) = "Welcome {player}!! Cover every tile to win.\n";
    welcome(players) = "Welcome {players}!! The player who will start is chosen at random.\n";
    /// In a given position.
    welcome_back(players) = "Welcome {players}!!\n";
    round(round, board) = "Round {round}: {board}\n";
    board(board) = "Tiles: {board}\n";
    open_tile(tile) = "[ {tile} ]";
    covered_tile(tile) = "[ X ]";
    one_die(first) = "Die: {first}\n";
    two_dice(first, second, sum) = "First Die: {first} Second Die: {second} Sum: {sum}\n";
    three_dice(first, second, third, sum) = "First Die: {first} Second Die: {second} Third Die: {third} Sum: {sum}\n";
    /// Beside the dice that a terminal draws.
    sum(sum) = "Sum: {sum}";
    can_cover(moves) = "You can cover: {moves}\n";
    more_moves(moves, count) = "{moves} | and {count} more";

    ask_roll(player, roll, roll_upper) = "{player}, please enter '{roll}' or '{roll_upper}' to roll the dice: ";
    ask_dice_count(player, counts) = "{player}, please enter how many dice you would like to roll ({counts}): ";
    ask_tile(player) = "{player}, please enter the number of the tile that you would like to cover: ";
    ask_tiles(player) = "{player}, please enter the tiles that you would like to cover: ";
    roll_help(roll, roll_upper) = "Please enter '{roll}' or '{roll_upper}'.";
    choice_help(choices) = "Please enter {choices}.";
    several_tiles_help(moves) = "Please enter one of: {moves}.";

    not_roll() = "That does not roll the dice.";
    not_dice_count() = "That is not a number of dice that you can roll.";
    not_a_number() = "That is not a tile number.";
    one_at_a_time() = "You can cover only one tile at a time.";
    no_such_tile() = "There is no such tile.";
    repeated_tile(tile) = "Tile {tile} can be covered only once.";
    already_covered(tile) = "Tile {tile} is already covered.";
    tile_does_not_fit(tile) = "Tile {tile} does not match the dice.";
    tiles_do_not_fit(tiles) = "Tiles {tiles} do not match the dice.";

    turn_lost(player) = "{player}, you have lost your turn.\n";
    cleared(player) = "{player}, you have covered the last tile!\n";
    turn_score(round, points, total) = "Your score for round {round} is {points}. Your total score is {total}.\n";
    game_over_one_round() = "The game is over after 1 round.\n";
    game_over(rounds) = "The game is over after {rounds} rounds.\n";
    loss_one_tile(player) = "{player} loses, with 1 tile still open.\n";
    loss(player, count) = "{player} loses, with {count} tiles still open.\n";
}

pub fn roll_in_capitals(words: &Rewording) -> String {
    word_roll().text(words).to_uppercase()
}

pub fn roll(faces: &[u8]) -> Sentence {
    let total: u8 = faces.iter().sum();
    match *faces {
        [first, second] => two_dice(first, second, total),
        [first, second, third] => three_dice(first, second, third, total),
        _ => one_die(total),
    }
}

/// The moves for a roll: `1, 2 or 3`, or `1 6 | 7` where some cover several tiles.
pub fn covers(moves: &[TileSet]) -> Filling {
    let shown = moves.iter().take(MOVES_SHOWN).map(|tiles| joined(tiles.iter(), " "));
    if moves.len() > MOVES_SHOWN {
        more_moves(joined(shown, " | "), moves.len() - MOVES_SHOWN).into()
    } else if moves.iter().any(|tiles| tiles.len() > 1) {
        joined(shown, " | ").into()
    } else {
        any_of(shown)
    }
}

pub fn cover_help(moves: &[TileSet]) -> Sentence {
    let several = moves.len() > 1 && moves.iter().any(|tiles| tiles.len() > 1);
    if several { several_tiles_help(covers(moves)) } else { choice_help(covers(moves)) }
}

pub fn does_not_fit(tiles: TileSet) -> Sentence {
    let listed = all_of(tiles.iter());
    if tiles.len() == 1 { tile_does_not_fit(listed) } else { tiles_do_not_fit(listed) }
}
