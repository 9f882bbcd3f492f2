//! `advise`, `solve --position`, and `position` in a transcript.

use serde_json::json;

use super::{CAREFUL, assert_near, command, json};
use crate::support::{Folder, repo};

#[test]
fn pig_is_advised_as_neller_and_presser_found() {
    let folder = Folder::new();
    for (points, best) in [(21, "roll()"), (22, "hold()"), (26, "hold()"), (27, "roll()")] {
        let advice = json(&folder, &format!("advise pig '{{scores: [41, 49], turn_points: {points}}}'"));
        assert_eq!((&advice["moves"][0]["move"], &advice["exact"]), (&json!(best), &json!(true)), "{points}");
    }
    assert_near(&json(&folder, "solve pig --position '{scores: [0, 4]}'")["win_chance"][0], 0.501_595, 5e-7);
}

/// `--bots` solves by playing the rules themselves, so it shares no code with the games' own solvers.
#[test]
fn a_position_that_play_cannot_reach_has_the_value_that_the_rules_give_it() {
    let folder = Folder::new();
    for (game, position) in [
        ("pigs --set hold=true --set target=33", "{scores: [4, 18], seat: 1, turn_points: 7}"),
        ("pigs --set hold=true --set target=33", "{scores: [3, 2]}"),
        ("tiles --set tiles=4 --set sides=3 --set rounds=2", "{scores: [0, 1], dice: [1, 2]}"),
    ] {
        let chance = |bots: &str| {
            json(&folder, &format!("solve {game} --position '{position}' {bots}"))["win_chance"][0].clone()
        };
        let solved = chance("").as_f64().unwrap();
        assert!(solved > 0.001 && solved < 0.999, "{game}: {solved}");
        assert_near(&chance("--bots best,optimal"), solved, 1e-9);
        assert_near(&chance("--bots optimal,best"), solved, 1e-9);
    }
}

#[test]
fn an_own_game_and_its_native_twin_agree_in_any_position() {
    let folder = Folder::new();
    folder.write("own.rhai", std::fs::read(repo("tests/own/pig.rhai")).unwrap());
    let chances = |game: &str, rest: &str| {
        json(&folder, &format!("solve {game} --set target=20 --position '{{scores: [1, 13], seat: 1}}' {rest}"))["win_chance"][0].clone()
    };
    assert_near(&chances("own.rhai", ""), chances("pig", "").as_f64().unwrap(), 1e-9);
    assert_near(&chances("own.rhai", "--bots random"), chances("pig", "--bots random").as_f64().unwrap(), 1e-9);
    let race = json(&folder, "solve pigs --set target=20 --position '{scores: [0, 0, 0]}'");
    assert_near(
        &race["win_chance"][2],
        json(&folder, "solve pigs --set target=20 --seats 3")["win_chance"][2].as_f64().unwrap(),
        1e-9,
    );
}

#[test]
fn an_upper_subtotal_that_play_cannot_reach_is_valued_as_it_is() {
    let folder = Folder::new();
    // Twos can hold no 1, and one die fills Ones with a 1 half of the time, which then earns the bonus.
    let game = "yahtzee --set dice=1 --set sides=2 --set rolls=1 --set upper_threshold=2";
    let score = |upper: u32| {
        json(&folder, &format!("solve {game} --position '{{open: [Ones], upper: {upper}}}'"))["expected_score"].clone()
    };
    assert_near(&score(1), 1.0 + 36.0 / 2.0, 1e-9);
    assert_near(&score(0), 0.5, 1e-9);
    let advice = json(&folder, &format!("advise {game} '{{open: [ones, 2], dice: [2]}}'"));
    assert_eq!(advice["moves"][0], json!({"move": "score(\"Twos\")", "value": 37.5}));
}

#[test]
#[ignore = "slow"]
fn advice_says_when_it_is_an_estimate_and_what_a_bot_plays() {
    let folder = Folder::new();
    folder.write("careful.rhai", CAREFUL);
    let line = "advise pig '{scores: [90, 10, 0], turn_points: 6}' --bot careful.rhai";
    let advice = json(&folder, line);
    assert_eq!(
        (&advice["exact"], &advice["bot"], advice["moves"].as_array().unwrap().len()),
        (&json!(false), &json!("roll()"), 2)
    );
    command(&folder, line).prints("These are estimates").prints("solved for two seats").prints("<- careful");
    let last = json(&folder, "advise hog '{scores: [98, 99]}'");
    assert_eq!(last["moves"][0]["move"], "choice(1)");
    assert_near(&last["moves"][0]["value"], 5.0 / 6.0, 1e-9);
}

#[test]
fn a_bad_position_is_refused_with_its_cause() {
    let folder = Folder::new();
    for (game, position, cause) in [
        ("pig", "{scores: [41, 49]}", "dice must be rolled in this position"),
        ("pig", "{scores: [41, 49], turn_point: 2}", "did you mean `turn_points`?"),
        ("pig", "{scores: [100, 0]}", "each must be a whole number from 0 to 99"),
        ("pig", "{scores: [90, 0], turn_points: 10}", "has already won"),
        ("pig", "{scores: [1, 2], score: 2, turn_points: 3}", "`score` is 2, but `scores` gives seat 0 1"),
        ("pig", "{scores: [1, 2], seats: 3}", "is for 3 players, but the table has 2"),
        ("pig", "{scores: [1]}", "2 to 10 players, not 1"),
        ("pig", "{scores: [1, 2], seat: 2}", "from 0 to 1, not `2`"),
        ("pig", "{dice: [1]}", "end the turn"),
        ("pig", "{dice: [6], turn_points: 5}", "from 6 to"),
        ("pig", "{family: tiles, turn_points: 5}", "the rest makes it \"pigs\""),
        ("pig", "{turn_points:5}", "with a space after the colon"),
        ("pig", "{seat: 0, seat: 1}", "is already on line"),
        ("pig", "[1]", "a position must be a map"),
        ("pig", "{scores: [1, 2}", "not valid YAML"),
        ("tiles", "{open: [1, 1]}", "has a tile twice"),
        ("tiles", "{open: [9], dice: [1, 2]}", "cover none of the open tiles"),
        ("tiles", "{dice: [1]}", "has 1 face, but a roll on this board has 2"),
        ("yahtzee", "{open: [Chanse]}", "did you mean `Chance`?"),
        ("yahtzee", "{open: [Chance], round: 3}", "which makes it round 13, not 3"),
        ("yahtzee", "{upper: 5}", "must be 0 here"),
        ("yahtzee", "{open: [Chance], upper: 70, score: 80}", "holds at least 105"),
        ("yahtzee", "{rolls_left: 1}", "`dice` must give the hand"),
        ("farkle", "{step: roled}", "did you mean `rolled`?"),
        ("farkle", "{step: rolled}", "needs a `value`"),
        ("farkle", "{points: lots}", "must be a whole number"),
        ("farkle", "{score: 5, players: [{score: 6}, {}]}", "which is also given as 5"),
        ("farkle", "{step: counted, points: 10000}", "the game is over"),
        ("farkle", "{step: set_aside, value: x}", "in the step `set_aside`"),
    ] {
        folder.run(&["advise", game, position]).exits(2).complains(cause);
    }
}

#[test]
fn a_transcript_with_a_position_is_a_test_of_a_bot_or_a_rule() {
    let folder = Folder::new();
    for (name, yaml) in [
        (
            "bot",
            "game: pig\nplayers: [Ann, bot:hold-at-20]\nposition: {scores: [5, 50], seat: 1, turn_points: 20}\nrolls: [2]\ninputs: [expect: hold-at-20 banks 20 points and has 70]",
        ),
        (
            "bonus",
            "game: yahtzee\nplayers: [Ann]\nposition: {open: [Sixes], upper: 45, dice: [6, 6, 6, 1, 2]}\ninputs: [expect: '[ 1 ] [ 2 ] [ 6 ]', sixes, expect: Ann wins with 98 points]",
        ),
        (
            "tiles",
            "game: tiles\nplayers: [Ann, Bob]\nposition: {open: [7], dice: [3, 4], seat: 1}\ninputs: [expect: 'Sum: 7', 7, expect: Bob wins]",
        ),
        (
            "own",
            "game: farkle\nplayers: [Ann, Bob]\nposition: {seat: 1, score: 9900, step: rolled, value: [1, 2, 5]}\ninputs: [1, expect: Bob reaches 10000]",
        ),
    ] {
        folder.write(&format!("suite/{name}.yaml"), yaml);
    }
    command(&folder, "check --no-snapshots suite").exits(0).prints("4 passed");
    folder.write("bad.yaml", "game: pig\nplayers: [Ann, Bob]\nposition:\n  scores: [1, 2]\n  round: 0\n");
    command(&folder, "replay bad.yaml").exits(2).complains("bad.yaml:5: the position's `round` must be");
    folder.write("alone.yaml", "game: pig\nposition: {seat: 1}\n");
    command(&folder, "replay alone.yaml").exits(2).complains("alone.yaml:2: a `position` needs `players`");
}

#[test]
fn a_game_from_a_position_resumes_and_is_reviewed_from_there() {
    let folder = Folder::new();
    folder.write("g.yaml", "game: tiles\nset: {tiles: 4, sides: 2}\nplayers: [Ann, bot:optimal]\nposition: {scores: [0, 1], dice: [1, 2]}\n");
    folder.pipe(&["play", "--resume", "g.yaml", "--record", "deep.yaml"], "1\n").exits(0);
    let advice = json(&folder, "advise tiles '{scores: [0, 1], dice: [1, 2]}' --set tiles=4 --set sides=2");
    let review = json(&folder, "review deep.yaml");
    assert_eq!(review["games"][0]["decisions"][0]["best_value"], advice["moves"][0]["value"]);
}
