//! Hidden dice, and choices made at once.

mod equilibria;
mod leaks;
mod linear;

use crate::support::{Folder, command, json, repo};

/// A folder with some of the files of `tests/`, each under its own name.
fn folder_with(files: &[&str]) -> Folder {
    let folder = Folder::new();
    for file in files {
        folder.write(file.rsplit('/').next().unwrap(), std::fs::read(repo(&format!("tests/{file}"))).unwrap());
    }
    folder
}

#[test]
fn the_dialogue_shows_what_some_person_may_see() {
    let folder = folder_with(&["own/veiled.rhai"]);
    let shown = |players: &str, inputs: &str| {
        folder.write(
            "g.yaml",
            format!("{{game: veiled.rhai, rolls: [1, 2, 1], players: [{players}], inputs: [{inputs}]}}"),
        );
        format!("---- {players}\n{}", command(&folder, "replay g.yaml").exits(0).stdout)
    };
    let tables = [
        ("Ann, bot:random", "2, 3"),
        ("bot:random, Bob", "1"),
        ("Ann, Bob", "2, 1, 3"),
        ("bot:random, bot:random", ""),
    ];
    insta::assert_snapshot!(tables.map(|(players, inputs)| shown(players, inputs)).concat());
}

#[test]
fn whatever_would_peek_is_refused() {
    let folder = folder_with(&["own/veiled.rhai"]);
    for (code, cause) in [
        ("game.after(game.moves[0])", "`after` would peek"),
        ("game.outcomes()", "`outcomes` would peek"),
        ("game.playouts(game.moves[0], 5)", "`playouts` would peek"),
        ("game.others[0].die", "die"),
        ("game.key", "key"),
    ] {
        folder.write("b.rhai", format!("fn choose(game) {{ print({code}); game.moves[0] }}"));
        command(&folder, "sim veiled.rhai b.rhai random --games 1").exits(2).complains("b.rhai:1").complains(cause);
    }
    command(&folder, "sim veiled.rhai monte-carlo random").exits(2).complains("would peek");
    command(&folder, "advise liars-dice '{scores: [1, 1]}'").exits(2).complains("has no written positions");
    folder.write("peek.rhai", folder.read("veiled.rhai").replace("{ `${game}` }", "{ `${game.others[0].die}` }"));
    folder.write("g.yaml", "{game: peek.rhai, players: [Ann, Bob]}");
    command(&folder, "replay g.yaml").exits(2).complains("`die` is a secret from the player who is looking");
}

#[test]
fn a_bot_has_seen_this_hand_alone() {
    let folder = Folder::new();
    let bot = "fn choose(game) { print(game.seen.map(|it| [it.kind, it.seat, it.value])); game.moves[0] }";
    folder.write("b.rhai", bot).write(
        "g.yaml",
        "{game: liars-dice, set: {dice: 2}, rolls: [2, 3, 4, 5, 6, 1, 1], players: [Ann, bot:b.rhai], inputs: [4 5, 3 5]}",
    );
    let run = command(&folder, "replay g.yaml").exits(0);
    let expected =
        [r#"[["roll", 1, [4, 5]], ["choice", 0, [4, 5]]]"#, r#"[["roll", 1, [1, 1]], ["choice", 0, [3, 5]]]"#];
    assert_eq!(run.stderr.lines().collect::<Vec<_>>(), expected);
}

#[test]
fn a_secret_is_said_as_it_is_then_and_not_as_the_step_leaves_it() {
    let script = r#"let rules = new_game(); rules.secret = #{ cup: [] };
        fn turn(game) { roll(2, rolled).seen_by(game) }
        fn rolled(game, dice) { game.cup = dice + ["{x}"]; game.say("{{{player}}} has {cup}, and {score}."); game.cup = []; game.score = 1; win() }"#;
    let folder = Folder::new();
    folder.write("g.rhai", script).write("g.yaml", "{game: g.rhai, players: [Ann], rolls: [2, 5]}");
    for options in ["", "--no-compile"] {
        command(&folder, &format!("replay g.yaml {options}")).exits(0).prints("{Ann} has 2 5 {x}, and 1.");
    }
}

#[test]
fn each_player_may_have_options_of_their_own() {
    let folder = Folder::new();
    let script = r#"let rules = new_game();
        rules.seats = 3;
        fn turn(game) { ask_each(game.others + [game], "How many?", up_to, chose) }
        fn up_to(game, player) { 0..=player.seat }
        fn chose(game, counts) { game.say(`${counts}`); win(game.players[counts.sum() % 3]) }"#;
    folder.write("own.rhai", script).write("g.yaml", "{game: own.rhai, players: [A, B, C], inputs: [1, 3, 2]}");
    command(&folder, "replay g.yaml").exits(0).prints("[1, 2, 0]").prints("A wins");
    let games = |options: &str| json(&folder, &format!("sim own.rhai random random random --games 50 {options}"));
    assert_eq!(games(""), games("--no-compile"));
}

#[test]
#[ignore = "slow"]
fn expert_beats_the_likeliest_move_at_five_dice_each() {
    let folder = folder_with(&["bots/likeliest-move.rhai"]);
    let report = json(&folder, "sim liars-dice expert likeliest-move.rhai --games 2000");
    assert!(report["bots"][0]["win_rate"].as_f64().unwrap() > 0.55, "{report}");
}
