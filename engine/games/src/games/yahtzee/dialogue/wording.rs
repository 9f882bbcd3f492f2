//! Every message of Yahtzee. Prompts leave room for a category's name within 80 columns.

use dicecup_rules::dialogue::wording::any_of;
use dicecup_rules::dialogue::{Filling, Sentence, messages};

use crate::games::yahtzee::rules::{CategorySet, Yahtzee};

messages! {
    word_keep() = "keep";
    word_all() = "all";
    word_skip() = "skip";

    welcome_one_round(players) = "Welcome {players}! The game has 1 round. Fill the category.\n";
    welcome(players, rounds) = "Welcome {players}! The game has {rounds} rounds. Each turn, fill one category.\n";
    order_is_forced() = "The categories are filled in the card's order.\n";
    lowest_wins() = "The lowest total wins, and bonuses count toward it.\n";
    /// The examples come padded to one width.
    reroll_help(positions, positions_mean, keep, keep_means, all, skip) = "After a roll, type one of these:
  {positions} roll {positions_mean} again
  {keep} keep {keep_means} and roll the rest
  {all} roll all the dice again
  {skip} stop rolling and pick a category (or just press Enter)
  a name     score that category now; its first letters are enough";
    opening_help(text) = "{text}\n";
    one_position(position) = "the die at position {position}";
    two_positions(first, second) = "the dice at positions {first} and {second}";
    keep_one(face, number) = "one {face}";
    keep_two(faces, number) = "two {faces}";
    category_help() = "Please enter an open category's number or name.";

    round(round, rounds, player) = "Round {round} of {rounds}: {player}";
    roll(roll, rolls) = "Roll {roll} of {rolls}:";
    die(face) = "[ {face} ]";
    final_dice() = "Final dice:";
    position() = "Position:";
    standings(round) = "Standings after round {round}:\n";
    final_card(player) = "Final card: {player}";

    upper() = "Upper";
    lower() = "Lower";
    scored() = "Scored";
    now() = "Now";
    cancelled() = "cancelled";
    not_allowed() = "-";
    bonus_progress(bar, upper, threshold, bonus) = "[{bar}] {upper} of {threshold}: {bonus}\n";
    bonus_earned(bonus) = "bonus of {bonus} earned";
    bonus_needs(more, bonus) = "{more} more for the bonus of {bonus}";
    bonus_missed(bonus) = "bonus of {bonus} out of reach";
    total(total) = "Total: {total}\n";
    total_with_bonuses(total, bonuses) = "Total: {total}, with {bonuses} in Yahtzee bonuses\n";

    further_yahtzee(bonus) = "Another Yahtzee! It earns a bonus of {bonus}.\n";
    joker() = "Joker! These dice count for any lower category with fixed points.\n";
    joker_goes_in(categories) = "By the joker rule, this Yahtzee must go in {categories}.";
    joker_goes_lower() = "By the joker rule, this Yahtzee must go in a lower category.";
    joker_note(text) = "{text}\n";
    next_in_order(category) = "This turn is for {category}.\n";
    must_cancel_next(category) = "These dice score nothing in {category}, so it must be cancelled.\n";
    must_cancel() = "Nothing scores, so one category must be cancelled.\n";

    ask_reroll(positions, keep, all, skip) = "Re-roll ({positions}, {keep}, {all}), {skip}, or name a category: ";
    ask_category() = "Score which category? (number or name): ";
    ask_cancel() = "Cancel which category? (number or name): ";

    scores(player, points, unit, category) = "{player} scores {points} {unit} in {category}.\n";
    cancels(player, category) = "{player} cancels {category}.\n";
    earns_upper_bonus(player, bonus) = "{player} earns the upper bonus of {bonus}!\n";
    earns_yahtzee_bonus(player, bonus) = "{player} earns a Yahtzee bonus of {bonus}!\n";

    no_rolls_left() = "The rolling is over.";
    no_category_given() = "A category is needed.";
    no_such_category() = "There is no such category.";
    not_understood(positions, keep, all, skip) = "That is not a choice. Try {positions}, {keep}, {all}, {skip} or a category's name.";
    keep_what(keep, skip) = "Give the faces with spaces between, like {keep}. To keep all, enter {skip}.";
    bad_position_of_one() = "The only position is 1. To score now, name the category.";
    bad_position_of_two() = "Positions are 1 and 2, written apart. To score now, name the category.";
    bad_position(dice) = "Positions are 1 to {dice}, written apart: 1 3. To score now, name the category.";
    repeated_position(position, keep) = "Position {position} is there twice. Give each once, or keep faces: {keep}.";
    cannot_keep(faces) = "You do not have those dice. Please keep faces that you have: {faces}.";
    filled(category) = "{category} is already filled. Please choose an open category.";
    out_of_order(category) = "The categories go in order. This turn is for {category}.";
    ambiguous(categories) = "That could be {categories}. Please type more.";
}

pub fn forced_joker(game: &Yahtzee, allowed: CategorySet) -> Sentence {
    let is_upper = allowed.iter().any(|category| game.upper_categories().has(category));
    if is_upper { joker_goes_in(names(game, allowed)) } else { joker_goes_lower() }
}

pub fn names(game: &Yahtzee, categories: CategorySet) -> Filling {
    any_of(categories.iter().map(|category| &game.categories()[category].name))
}
