//! Every message of Pass the Pigs.

use dicecup_rules::dialogue::wording::{all_of, unit};
use dicecup_rules::dialogue::{Filling, Sentence, messages};

use crate::games::pigs::rules::{Face, Landing, Move, Outcome, Pigs};

messages! {
    word_roll() = "r";
    word_roll_long() = "roll";
    word_hold() = "h";
    word_hold_long() = "hold";

    ask_count() = "How many players? ";
    ask_seed() = "Random seed: ";
    bad_count(count) = "Invalid number of players. Using {count} instead.\n";
    bad_seed(seed) = "Invalid random seed. Using {seed} instead.\n";
    count_help(most) = "Type a number from 2 to {most}.";
    seed_help() = "Type a number from 0 to 4294967295. The same number gives the same game.";

    pig() = "pig";
    pigs() = "pigs";
    die() = "die";
    dice() = "dice";
    one_lands(thrown, face) = "{thrown} lands {face}";
    several_land(thrown, faces) = "{thrown} land {faces}";
    on_face(face) = "on {face}";

    // Without holding, a turn is one line.
    turn_start(player, thrown) = "{player} rolls the {thrown}...";
    roll(player, landing, points, total) = " {landing}";
    turn_end(player, total) = "\n";

    // With holding.
    welcome(players, target, unit) = "Welcome {players}! The first to reach {target} {unit} wins.\n";
    welcome_to_bank(players, target, unit) = "Welcome {players}! The first to bank {target} {unit} wins.\n";
    scores(scores) = "Scores: {scores}\n";
    pigs_score(player, landing, gain) = "{player}'s {landing}: {gain}.\n";
    pigs_end_turn(player, landing) = "{player}'s {landing}.\n";
    dice_score(player, faces, gain) = "{player} rolls {faces}: {gain}.\n";
    dice_end_turn(player, faces) = "{player} rolls {faces}.\n";
    gain(points, turn_points) = "+{points}, making {turn_points} this turn";
    ask_move(player, total, roll, hold) = "{player}, enter '{roll}' to roll or '{hold}' to hold for a total of {total}: ";
    not_a_move() = "That is not a choice.";
    move_help(roll, hold) = "Please enter '{roll}' to roll again or '{hold}' to hold and bank.";
    hold(player, points, unit, total) = "{player} banks {points} {unit} and has {total}.\n";
    hold_nothing(player, total) = "{player} stays on {total}.\n";
    pass(player, points, unit, total) = "The turn is over. {player} banks {points} {unit} and has {total}.\n";
    pass_nothing(player, total) = "The turn is over. {player} stays on {total}.\n";

    bust(player, points, unit, total) = "Bust! {player} loses {points} {unit} and stays on {total}.\n";
    bust_nothing(player, total) = "Bust! {player} stays on {total}.\n";
    wipeout(player) = "Wipeout! {player} loses everything and goes back to 0.\n";
    wipeout_nothing(player) = "Wipeout! {player} stays on 0.\n";
}

/// The short and the long way to type a move.
pub fn move_words(chosen: Move) -> [Sentence; 2] {
    match chosen {
        Move::Roll => [word_roll(), word_roll_long()],
        Move::Hold => [word_hold(), word_hold_long()],
    }
}

/// Faces that say how they land belong to pigs; bare ones belong to dice.
pub fn has_pigs(game: &Pigs) -> bool {
    game.settings().faces.iter().any(|face| face.text.is_some())
}

pub fn thrown(game: &Pigs) -> Sentence {
    match (has_pigs(game), game.settings().dice) {
        (true, 1) => pig(),
        (true, _) => pigs(),
        (false, 1) => die(),
        (false, _) => dice(),
    }
}

/// `pig lands on side`.
pub fn landing(game: &Pigs, faces: &[&Face]) -> Sentence {
    let text = |face: &&Face| face.text.as_ref().map_or_else(|| on_face(&face.name).into(), Filling::from);
    match faces {
        [face] => one_lands(thrown(game), text(face)),
        _ => several_land(thrown(game), all_of(faces.iter().map(text))),
    }
}

/// What a roll that ends the turn did to the player.
pub fn turn_lost(name: &str, landing: &Landing) -> Sentence {
    let Landing { score, turn_points, .. } = *landing;
    match (landing.outcome, turn_points) {
        (Outcome::Bust, 0) => bust_nothing(name, score),
        (Outcome::Bust, _) => bust(name, turn_points, unit(turn_points), score),
        (Outcome::Wipeout, 0) if score == 0 => wipeout_nothing(name),
        (Outcome::Wipeout, _) => wipeout(name),
        (Outcome::Pass | Outcome::Points(_), 0) => pass_nothing(name, score),
        (Outcome::Pass | Outcome::Points(_), _) => pass(name, turn_points, unit(turn_points), score + turn_points),
    }
}
