//! Solutions beside published values.

use super::folder_with;
use crate::support::{Folder, assert_near, command, json};

#[test]
fn the_known_values_are_found() {
    let folder = folder_with(&["own/hog-at-once.rhai"]);
    // The first two are from T. Ahle's snyd.
    for (game, chance) in [
        ("liars-dice --set dice=1", (1.0 - 7.0 / 327.0) / 2.0),
        ("liars-dice --set dice=1 --set wild=false", (1.0 - 1.0 / 9.0) / 2.0),
        ("hog-at-once.rhai", 0.530_442),
    ] {
        let report = json(&folder, &format!("solve {game}"));
        let bound = report["bound"].as_f64().unwrap();
        assert!(bound <= 1e-5, "{report}");
        assert_near(&report["win_chance"][0], chance, bound + 5e-7);
    }
}

#[test]
fn a_wider_bound_holds_too() {
    let report = json(&Folder::new(), "solve liars-dice --set dice=1 --bound 0.002");
    let bound = report["bound"].as_f64().unwrap();
    assert!(bound > 1e-5 && bound <= 0.002, "{report}");
    assert_near(&report["win_chance"][0], 160.0 / 327.0, bound);
}

#[test]
#[ignore = "slow"]
fn the_best_reply_gains_nothing_from_optimal_and_much_from_a_plain_bot() {
    let folder = folder_with(&["bots/likeliest-move.rhai"]);
    let chance =
        |bots: &str| json(&folder, &format!("solve liars-dice --set dice=1 --bots {bots}"))["win_chance"][0].take();
    assert_near(&chance("optimal,best"), 0.489_297, 3e-5);
    assert_near(&chance("best,optimal"), 0.489_297, 3e-5);
    let exploited = chance("best,likeliest-move.rhai").as_f64().unwrap();
    assert!(exploited > 0.55, "{exploited}");
    // `optimal` plays its mix, and the games agree with the exact value.
    let exact = [chance("optimal,random"), chance("random,optimal")].map(|it| it.as_f64().unwrap());
    let played = json(&folder, "sim liars-dice optimal random --set dice=1 --games 10000");
    assert_near(&played["bots"][0]["win_rate"], exact[0].midpoint(1.0 - exact[1]), 0.015);
}

#[test]
fn what_cannot_be_solved_is_refused_with_its_cause() {
    let folder = Folder::new();
    command(&folder, "solve liars-dice --seats 3").exits(2).complains("solved for one seat, or for two");
    let endless = r#"let rules = new_game(); rules.seats = 2; rules.secret = #{ die: 0 };
        fn setup(game) { roll(1, 2, rolled).seen_by(game) }
        fn rolled(game, dice) { game.die = dice[0]; next(turn) }
        fn turn(game) { ask("Stop?", ["no", "yes"], chose) }
        fn chose(game, stop) { if stop == "no" { end_turn() } else { win(game.players[game.players[0].die - 1]) } }"#;
    command(folder.write("endless.rhai", endless), "solve endless.rhai")
        .exits(2)
        .complains("while something stays secret");
}

#[test]
#[ignore = "slow"]
fn two_dice_against_one_are_solved_and_five_each_are_refused() {
    let folder = Folder::new();
    let script = command(&folder, "new game --from liars-dice").stdout;
    folder.write("uneven.rhai", script + "fn setup(game) { game.score = 2; }");
    let report = json(&folder, "solve uneven.rhai --set dice=1");
    assert!(report["bound"].as_f64().unwrap() <= 1e-5 && report["win_chance"][0].as_f64().unwrap() > 0.7, "{report}");
    command(&folder, "solve liars-dice").exits(2).complains("would pass the limit");
    assert_near(&json(&folder, "solve ur --set pieces=2")["win_chance"][0], 0.518_573, 1e-6);
}
