//! The messages that the games share.

use super::{Filling, Printed, Role, Sentence, messages};

messages! {
    bad_name(reason) = "That name cannot be used: {reason}.";
    // These name nothing that may change: bundled bots, the solver's reach, a system's error.
    unknown_bot() = "That bot cannot play: none has that name. 'dicecup list' shows them.";
    missing_bot() = "That bot cannot play: there is no script at that path.";
    broken_bot() = "That bot cannot play: its script has an error.";
    unsuited_bot() = "That bot cannot play: it is not for this game, or not for so many players.";
    /// Why a line was refused, and what can be typed instead.
    refusal(reason, help) = "{reason} {help}";

    /// Around every refusal.
    wrong_input(text) = "{text}\n";
    // With `--dice typed`.
    ask_real_die(player) = "{player}, what does the die show? ";
    ask_real_dice(player, count) = "{player}, what do the {count} dice show? ";
    ask_real_mixed_dice(player, dice) = "{player}, what do these dice show ({dice})? ";
    ask_real_draw(player, count) = "{player}, draw {count}. What did you get? ";
    ask_real_starter() = "Who starts? ";
    real_numbers_help(sides) = "Type each die's number, from 1 to {sides}.";
    real_faces_help(faces) = "Type {faces}.";
    not_a_face() = "That cannot come up.";
    too_many_faces(count) = "That is more than the {count} that this roll has.";
    final_standings() = "Final standings:\n";
    /// The three come padded to their columns.
    standing(rank, player, score) = "{rank}. {player}  {score}\n";
    win(player, total, unit) = "{player} wins with {total} {unit}!\n";
    tie(players, total, unit) = "It's a tie! {players} share the win with {total} {unit} each.\n";
    point() = "point";
    points() = "points";
    list_and(items, last) = "{items} and {last}";
    list_or(items, last) = "{items} or {last}";
}

fn listed(items: impl IntoIterator<Item = impl Into<Filling>>, conjoin: fn(Filling, Filling) -> Sentence) -> Filling {
    let mut items: Vec<Filling> = items.into_iter().map(Into::into).collect();
    match items.pop() {
        Some(last) if !items.is_empty() => conjoin(Filling::List(items), last).into(),
        only => Filling::List(only.into_iter().collect()),
    }
}

/// `a, b and c`, in the game's words.
pub fn all_of(items: impl IntoIterator<Item = impl Into<Filling>>) -> Filling {
    listed(items, list_and)
}

/// `a, b or c`, in the game's words.
pub fn any_of(items: impl IntoIterator<Item = impl Into<Filling>>) -> Filling {
    listed(items, list_or)
}

impl Printed {
    /// Adds why an input was refused.
    pub fn refuse(&mut self, refusal: Sentence) {
        self.say(Some(&Role::Refusal), &wrong_input(refusal));
    }
}

/// `point` or `points`, to follow this number.
pub fn unit(count: impl Into<i64>) -> Sentence {
    if count.into() == 1 { point() } else { points() }
}

/// `1 die` or `5 dice`, for the rules of a game.
pub fn dice(count: u32) -> String {
    format!("{count} {}", if count == 1 { "die" } else { "dice" })
}
