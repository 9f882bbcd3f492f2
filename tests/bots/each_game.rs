//! `sim --each-game`.

use super::{assert_near, command, json};
use crate::support::Folder;

fn rows(folder: &Folder) -> Vec<std::collections::HashMap<String, String>> {
    csv::Reader::from_path(folder.path("games.csv")).unwrap().deserialize().map(Result::unwrap).collect()
}

#[test]
fn the_rows_are_in_order_and_add_up_to_the_report() {
    let folder = Folder::new();
    folder.write("=a,\"b.rhai", "fn choose(game) { game.moves[0] }");
    let line = "sim tiles '=a,\"b.rhai' random --games 500 --each-game games.csv";
    let report = json(&folder, &format!("{line} --threads 4"));
    let (text, rows) = (folder.read("games.csv"), rows(&folder));
    assert!(rows.iter().map(|row| row["game"].parse::<u64>().unwrap()).eq(0..500));
    let mean = |what: &str| {
        let own = rows.iter().map(|row| &row[&format!("seat_{}_{what}", usize::from(row["seat_1_bot"] == "'=a,\"b"))]);
        own.map(|cell| cell.parse::<f64>().unwrap()).sum::<f64>() / 500.0
    };
    assert_near(&report["bots"][0]["win_rate"], mean("win"), 1e-12);
    assert_near(&report["bots"][0]["mean_score"], mean("score"), 1e-12);
    json(&folder, &format!("{line} --threads 1"));
    assert_eq!(folder.read("games.csv"), text);
}

#[test]
fn a_row_has_the_seed_that_plays_its_game_again() {
    let folder = Folder::new();
    json(&folder, "sim yahtzee greedy --games 3 --each-game games.csv");
    let row = &rows(&folder)[2];
    let again = command(&folder, &format!("play yahtzee --players bot:greedy --seed {}", row["seed"]));
    again.prints(&format!("greedy wins with {} points", row["seat_0_score"]));
    assert!(row.contains_key("seat_0_Chance"), "{row:?}");
}

#[test]
fn a_sweep_names_its_values_and_a_failure_keeps_the_games_before_it() {
    let folder = Folder::new();
    json(&folder, "sim pig --games 2 --sweep target=5,6 --each-game games.csv");
    assert_eq!(rows(&folder).iter().map(|row| &*row["target"]).collect::<Vec<_>>(), ["5", "5", "6", "6"]);
    folder.write("b.rhai", "fn choose(game) { if rand(2000) == 0 { 1 } else { hold() } }");
    let run = command(&folder, "sim pig b.rhai --each-game games.csv").exits(2);
    assert!(!rows(&folder).is_empty());
    run.complains(&format!("failed in game {}:", rows(&folder).len()));
    command(&folder, "sim pig --each-game none/games.csv").exits(2).complains("none/games.csv: cannot write it");
    #[cfg(target_os = "linux")]
    command(&folder, "sim pig --each-game /dev/full").exits(2).complains("cannot write it");
}

#[test]
fn only_an_earlier_log_is_replaced_and_only_by_a_row() {
    let folder = Folder::new();
    let bot = "fn choose(game) { throw 1 }";
    folder.write("mine.rhai", bot).write("marks.csv", "game,mark\n1,2\n");
    for line in ["sim pig --each-game mine.rhai random", "sim pig --sweep target=5,6 --each-game marks.csv"] {
        assert_eq!(command(&folder, line).exits(2).complains("left alone; `--force` replaces it").stdout, "");
    }
    assert_eq!([folder.read("mine.rhai"), folder.read("marks.csv")], [bot, "game,mark\n1,2\n"]);
    json(&folder, "sim pig --games 1 --each-game marks.csv --force");
    assert!(folder.read("marks.csv").starts_with("game,seed,"));

    for (run, games) in [("pig --sweep target=5,6", 4), ("yahtzee", 2), ("pig --seats 3", 2)] {
        json(&folder, &format!("sim {run} --games 2 --each-game games.csv"));
        command(&folder, "sim pig mine.rhai --each-game games.csv --force").exits(2).complains("failed in game 0");
        assert_eq!(rows(&folder).len(), games);
    }
}

#[test]
fn a_name_that_reads_as_a_number_stays_text_in_every_csv() {
    let folder = Folder::new();
    folder.write("-5.rhai", "fn choose(game) { hold() }");
    for line in ["league pig", "sim pig --each-game games.csv", "sim pig --sweep target=9"] {
        command(&folder, &format!("{line} ./-5.rhai random --games 2 --format csv")).exits(0).prints("'-5,2,");
    }
    assert_eq!(rows(&folder)[0]["seat_0_bot"], "'-5");
}
