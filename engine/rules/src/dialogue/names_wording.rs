//! The messages of the set-up that asks for all the names on one line.

use super::messages;

messages! {
    ask_names() = "Enter the players' names, separated by commas: ";
    names_help() = "Type the names with commas between. bot:NAME seats a bot: Ann, bot:greedy";
    stray_comma() = "A name is missing. Please put commas only between names.";
    wrong_number_of_names(least, most) = "This game is for {least} to {most} players. Please put a comma between names.";
    wrong_fixed_number_of_names(count) = "This game is for {count} players. Please put a comma between names.";
    too_many_names_for_one() = "This game is for one player. Please enter one name.";
}
