//! `train`, `.bot` files and `expert`.

use std::fs;

use serde_json::{Value, json};

use super::{assert_near, command, json};
use crate::support::{Folder, repo};

/// Whoever takes the last stick wins, so a player should leave a multiple of four. The die only breaks up the search.
const STICKS: &str = r#"let rules = new_game();
rules.seats = 2;
rules.table = #{ sticks: 0 };
fn setup(game) { roll([8], counted) }
fn counted(game, dice) { game.sticks = 8 + dice[0]; next(turn) }
fn turn(game) { roll(1, rolled) }
fn rolled(game, dice) { ask("Take how many?", 1..=min(3, game.sticks), took) }
fn took(game, count) { game.sticks -= count; if game.sticks == 0 { win() } else { end_turn() } }
"#;

fn with_frozen() -> Folder {
    let folder = Folder::new();
    for name in ["shapes.rhai", "shapes-1.bot"] {
        folder.write(name, fs::read(repo("tests/trained").join(name)).unwrap());
    }
    folder
}

fn win_rate(folder: &Folder, table: &str) -> f64 {
    json(folder, &format!("sim {table}"))["bots"][0]["win_rate"].as_f64().unwrap()
}

#[test]
#[ignore = "slow"]
fn it_learns_best_play_and_writes_the_same_bytes_on_any_threads() {
    let folder = Folder::new();
    folder.write("sticks.rhai", STICKS);
    let report = json(&folder, "train sticks.rhai --effort 0.004 --threads 1 --out one.bot");
    assert_eq!((&report["seats"], &report["goal"]), (&json!(2), &json!("win")));
    assert_eq!([0, 1].map(|at| report["against"][at]["bot"].as_str().unwrap()), ["greedy", "random"]);
    // Six of the eight starts are won by whoever begins.
    assert_near(&json(&folder, "solve sticks.rhai --bots one.bot,best")["win_chance"][0], 0.75, 1e-9);

    command(&folder, "train sticks.rhai --effort 0.004 --threads 3 --out three.bot").exits(0).prints("Against");
    command(&folder, "train sticks.rhai --effort 0.004 --seed 1 --out other.bot").exits(0);
    let [one, three, other] = ["one.bot", "three.bot", "other.bot"].map(|name| fs::read(folder.path(name)).unwrap());
    assert!(one == three && one != other);
}

#[test]
fn train_refuses_before_it_works() {
    let folder = Folder::new();
    folder.write("mine.bot", "precious");
    folder.write("stuck.rhai", STICKS.replace("game.sticks -= count;", ""));
    folder.write("broken.rhai", STICKS.replace("win()", "win(1 / game.sticks)"));
    for (line, complaint) in [
        ("pig --out mine.bot", "`--force` replaces it"),
        ("pig --out mine.rhai", "must end in .bot"),
        ("pig --out nowhere/new.bot", "cannot write it"),
        ("pig --out new.bot --effort 0", "from 0.001 to 10000"),
        ("qwixx --out new.bot --seats 9", "not 9"),
        ("craps --out new.bot", "nothing to learn"),
        ("stuck.rhai --out new.bot", "the game does not end"),
        ("broken.rhai --out new.bot", "broken.rhai:8"),
    ] {
        command(&folder, &format!("train {line}")).exits(2).complains(complaint);
    }
    assert!(folder.read("mine.bot") == "precious" && !folder.path("new.bot").exists());
    command(&folder, "train pig --out mine.bot --effort 0.001 --force").exits(0);
    command(&folder, "league pig mine.bot random --games 20").exits(0).prints("mine");
}

#[test]
fn a_frozen_bot_makes_the_moves_that_it_always_has() {
    let report = json(&with_frozen(), "sim shapes.rhai shapes-1.bot shapes-1.bot@SLIP=0.3 random --games 30");
    let total = |bot: &Value| (30.0 * bot["mean_score"].as_f64().unwrap()).round() as i64;
    let scores: Vec<i64> = report["bots"].as_array().unwrap().iter().map(total).collect();
    assert_eq!(json!([report["rolls"], report["decisions"], scores]), json!([1468, 1136, [2147, 2273, 1375]]));
}

#[test]
fn a_damaged_cut_or_foreign_file_is_refused_by_name() {
    let folder = with_frozen();
    let whole = fs::read(folder.path("shapes-1.bot")).unwrap();
    let mut flipped = whole.clone();
    flipped[whole.len() / 2] ^= 1;
    for (bytes, complaint) in [
        (flipped, "bad.bot: this bot is damaged or cut short"),
        (whole[..whole.len() - 1].to_vec(), "bad.bot: this bot is damaged or cut short"),
        (whole[..7].to_vec(), "bad.bot: this bot is damaged or cut short"),
        ([b"dicecup bot 1\r\n", &whole[14..]].concat(), "no change of line ends"),
        ([b"dicecup bot 2\n", &whole[14..]].concat(), "bad.bot: this bot has version 2 of the format"),
        (b"fn choose(game) { roll() }".to_vec(), "bad.bot: this is not a trained bot"),
        (Vec::new(), "bad.bot: this is not a trained bot"),
        (vec![0; 17 << 20], "bad.bot: the file is larger than the limit of 16 MiB"),
    ] {
        folder.write("bad.bot", bytes);
        command(&folder, "sim shapes.rhai bad.bot").exits(2).complains(complaint);
    }
    let script = folder.read("shapes.rhai");
    folder.write("more.rhai", script.replace("pot: 0,", "pot: 0, rake: 0,"));
    folder.write("less.rhai", script.replace("mood", "temper"));
    folder.write("two.rhai", script.replace("seats = 3", "seats = 2"));
    for (game, complaint) in [
        ("pig", "a game of the family `own`, and this one is of `pigs`"),
        ("more.rhai", "a game without `rake`"),
        ("less.rhai", "a game with `each player's mood`, which this one lacks"),
        ("two.rhai", "3 seats, not 2"),
    ] {
        command(&folder, &format!("sim {game} shapes-1.bot")).exits(2).complains("`shapes-1`").complains(complaint);
    }
}

#[test]
fn expert_is_optimal_at_a_small_game_and_slips_on_request() {
    let folder = Folder::new();
    folder.write("sticks.rhai", STICKS);
    for game in ["pig", "sticks.rhai"] {
        let moves = |bot: &str| json(&folder, &format!("sim {game} {bot} random --games 200"))["rolls"].clone();
        assert_eq!(moves("expert"), moves("optimal"), "{game}");
    }
    let [little, much] =
        ["0.05", "0.3"].map(|slip| win_rate(&folder, &format!("pig expert@SLIP={slip} optimal --games 3000")));
    assert!(much + 0.1 < little && little < 0.48, "{much} {little}");
    command(&folder, "sim pig expert@SLIP=2").exits(2).complains("a share from 0 to 1");
    command(&folder, "sim pig expert@SLOP=0.1").exits(2).complains("its only parameter is `SLIP`");
}

#[test]
fn check_refuses_expert_unless_its_moves_are_recorded() {
    let folder = with_frozen();
    folder.write("runs.yaml", "game: pig\nplayers:\n  - bot:random\n  - bot:expert@SLIP=0.1\n");
    command(&folder, "replay runs.yaml").exits(0);
    let refused = command(&folder, "check --update runs.yaml").exits(2);
    assert!((refused.stdout + refused.stderr.as_str()).contains("runs.yaml:4: `expert` would have to choose here"));
    command(&folder, "play pig --players bot:expert,bot:expert@SLIP=0.5 --seed 1 --record pig.yaml").exits(0);
    folder.write("file.yaml", "{game: shapes.rhai, players: [bot:shapes-1.bot, bot:random, bot:random]}");
    command(&folder, "check --update pig.yaml file.yaml").exits(0);
    command(&folder, "check pig.yaml file.yaml").exits(0).prints("2 passed");
}

#[test]
#[ignore = "slow"]
fn yahtzee_is_played_to_win_in_its_last_round() {
    let folder = Folder::new();
    let ask = |position: &str, options: &str| json(&folder, &format!("advise yahtzee '{{{position}}}' {options}"));
    let behind = "seat: 1, scores: [229, 200], open: [Chance], dice: [6, 6, 6, 5, 5], rolls_left: 2";
    assert_eq!(ask(behind, "--bot optimal")["bot"], r#"score("Chance")"#);
    let advice = ask(behind, "--bot expert --goal win");
    assert_eq!((&advice["bot"], &advice["exact"]), (&json!("keep([6, 6, 6])"), &json!(true)));
    // After the first roll: two 6s, a 6 and a 5, a 6 and less, a 5 and no 6, and the rest.
    assert_near(&advice["moves"][0]["value"], (1.0 + 2.0 / 2.0 + 8.0 / 4.0 + 9.0 / 12.0 + 16.0 / 18.0) / 36.0, 1e-12);
    assert_eq!(advice["moves"][0]["move"], advice["bot"]);
    // With one roll left, a 6 in place of a 5 ties. Rolling both gives a win in 36 and two ties.
    let last_roll = ask(&behind.replace("left: 2", "left: 1"), "--goal win");
    assert_near(&last_roll["moves"][0]["value"], 1.0 / 12.0, 1e-12);
    assert_near(&last_roll["moves"][1]["value"], 2.0 / 36.0, 1e-12);
    // Whoever follows wins only with a Yahtzee, which best play makes in 4.6029% of turns.
    let ahead = ask("scores: [100, 90, 0], open: [Yahtzee], dice: [1, 2, 3, 4, 6], rolls_left: 0", "--goal win");
    assert_near(&ahead["moves"][0]["value"], 1.0 - 0.046_029, 1e-6);
}

#[test]
fn advice_and_reviews_are_estimates_where_there_is_no_solution() {
    let folder = Folder::new();
    folder.write("g.yaml", "{game: cant-stop, seed: 3, players: [bot:expert, bot:random]}");
    command(&folder, "review g.yaml").exits(0).prints("estimates it");
    let review = &json(&folder, "review g.yaml")["games"][0];
    assert_eq!((&review["exact"], &review["players"][0]["mistakes"]), (&json!(false), &json!(0)));
    assert!(review["players"][1]["total_cost"].as_f64().unwrap() > 0.05, "{review}");

    let advice = json(&folder, "advise farkle '{scores: [0, 0], points: 2000, in_hand: 1, step: counted}' --estimate");
    assert_eq!((&advice["exact"], &advice["playouts"]), (&json!(false), &json!(null)));
    assert_eq!(advice["moves"][0]["move"], r#"choice("bank")"#);
    let percent = 100.0 * advice["moves"][0]["value"].as_f64().unwrap();
    assert!((percent - percent.round()).abs() < 1e-9 && (55.0..85.0).contains(&percent), "{percent}");
}

#[test]
#[ignore = "slow"]
fn a_bot_that_can_undo_its_moves_still_ends_its_games() {
    let folder = Folder::new();
    let script = r#"let rules = new_game();
        rules.seats = 1;
        rules.rounds = 3;
        rules.turn = #{ dice: [], held: [] };
        fn turn(game) { roll(5, rolled) }
        fn rolled(game, dice) { game.dice = dice; next(offer) }
        fn offer(game) { ask("Hold or let go of which?", [0, 1, 2, 3, 4, "done"], chose) }
        fn chose(game, place) {
            if place == "done" { for at in game.held { game.score += game.dice[at] - 3; } return end_turn(); }
            game.held = if place in game.held { game.held.without(place) } else { (game.held + [place]).sorted() };
            next(offer)
        }"#;
    folder.write("toggle.rhai", script);
    let report = json(&folder, "train toggle.rhai --effort 0.2 --out toggle.bot");
    let [own, random] = ["mean_score", "rival_mean_score"].map(|key| report["against"][0][key].as_f64().unwrap());
    assert!(own > random + 4.0, "{report}");
}

#[test]
#[ignore = "slow"]
fn the_shipped_experts_beat_the_rivals() {
    let folder = Folder::new();
    for (game, rival, least) in [("cant-stop", "weighted-climber", 0.62), ("qwixx", "few-skips", 0.65)] {
        let rival = repo(&format!("tests/bots/{rival}.rhai"));
        let wins = win_rate(&folder, &format!("{game} expert '{}' --games 2000", rival.display()));
        assert!(wins > least, "{game}: {wins}");
    }
}

#[cfg(unix)]
#[test]
#[ignore = "slow"]
fn an_unsolved_table_is_learned_once() {
    let folder = Folder::new();
    let line = "XDG_CACHE_HOME=$PWD/cache dicecup sim pig expert hold-at-20 hold-at-20 --games 20000 --format json";
    let first = crate::support::shell(&folder, line).exits(0).json();
    assert!(first["bots"][0]["win_rate"].as_f64().unwrap() > 0.355, "{first}");
    let kept = || {
        let entries = fs::read_dir(folder.path("cache/dicecup/solutions")).unwrap();
        entries.map(|entry| entry.unwrap().metadata().unwrap().modified().unwrap()).collect::<Vec<_>>()
    };
    let before = kept();
    assert_eq!(crate::support::shell(&folder, line).exits(0).json(), first);
    assert!(before.len() == 1 && kept() == before);
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_what_has_been_learned() {
    let folder = Folder::new();
    folder.write("sticks.rhai", STICKS.replace("if game.sticks == 0 {", "if game.sticks == 0 { print(\"playing\");"));
    let report = super::interrupted(&folder, "train sticks.rhai --effort 1000 --out sticks.bot", "playing");
    assert!(report["effort"].as_f64().unwrap() < 1.0);
    command(&folder, "sim sticks.rhai sticks.bot random --games 5").exits(0);
}
