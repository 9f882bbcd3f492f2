//! Every message that the engine gives an own game.

use dicecup_rules::dialogue::messages;

messages! {
    welcome(players) = "Welcome {players}!\n";
    turn_start(round, player) = "Round {round}: {player}";
    turn_start_of(round, rounds, player) = "Round {round} of {rounds}: {player}";
    scores(scores) = "Scores: {scores}\n";
    roll(player, faces) = "{player} rolls: {faces}\n";
    /// Beside the dice that a terminal draws.
    rolled_by(player) = "{player}";
    draw(player, items) = "{player} draws: {items}\n";
    roll_unseen(player) = "{player} rolls in secret.\n";
    draw_unseen(player) = "{player} draws in secret.\n";
    /// In a game with secrets, for those who were not shown the question.
    choice(player, value) = "{player} chooses {value}.\n";
    choice_unseen(player) = "{player} chooses in secret.\n";
    /// Once all have answered `ask_each`.
    choice_shown(player, value) = "{player} chose {value}.\n";
    /// What the script tells one player, where others may be reading too.
    told(player, text) = "To {player}: {text}\n";
    /// What the script says.
    line(text) = "{text}\n";

    options() = "Options:";
    option_range(first, last) = "{first} to {last}";
    option_with_points(value, points) = "{value} ({points})";
    more_options(count) = "and {count} more";
    question(player, prompt) = "{player}: {prompt}";
    /// Where a prompt leaves no room for the answer.
    answer() = "> ";
    only_option(question, option) = "{question} Taking the only option, {option}.\n";
    not_an_option() = "That is not one of the options.";
    option_help() = "Type one of the options as it is shown, without its points.\nA word's first letters are enough, and dice may come in any order.";
    /// Under `rules.ordered`.
    ordered_option_help() = "Type one of the options as it is shown, without its points.\nA word's first letters are enough.";

    win_outright(player) = "{player} wins!\n";
    tie_outright(players) = "{players} share the win!\n";
    team_win(players) = "{players} win together!\n";
    no_win() = "Nobody wins.\n";
    loss(player) = "{player} loses.\n";
}
