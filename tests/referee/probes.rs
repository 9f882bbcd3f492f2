//! The near misses that `--probe` types.

use crate::support::Folder;

/// The first line that is typed in each of many games, where a program shows this and then asks.
fn typed(adapter: &str, screen: &str) -> Vec<String> {
    let script = format!("printf '{screen}\nMove? '; read line; echo \"$line\" >> typed; kill -9 $$");
    let folder = Folder::new();
    folder.write("a.yaml", adapter).write("game.sh", script);
    folder.run(&["referee", "a.yaml", "--program", "sh game.sh", "--probe", "--games", "200"]).exits(1);
    folder.read("typed").lines().map(str::to_owned).collect()
}

#[track_caller]
fn assert_has(typed: &[String], wanted: &[&str]) {
    assert!(wanted.iter().all(|line| typed.iter().any(|typed| typed == line)), "{typed:?}");
}

#[test]
#[ignore = "slow"]
fn tiles_are_doubled_and_taken_past_the_range() {
    let typed =
        typed("game: shut-the-box\nreads: ['Rolled {sum}']\nprompts: {'Move?': {cover: '{tiles}'}}", "Rolled 4");
    assert_has(&typed, &["4 4", "2 2", "10", "zzz"]);
    assert!(typed.iter().any(|line| line.contains(',')) && !typed.contains(&"4,".to_owned()), "{typed:?}");
}

#[test]
#[ignore = "waits for the clock"]
fn a_keep_names_a_die_too_many() {
    let adapter = |keys: &str, hole: &str| {
        format!("game: yahtzee\n{keys}\nreads: ['Dice {{dice}}']\nprompts: {{'Move?': {{keep: '{{{hole}}}'}}}}")
    };
    assert_has(&typed(&adapter("positions: [0, 1, 2, 3, 4]", "rerolled"), "Dice 3 3 3 3 2"), &["0 1 2 3 5"]);
    assert_has(&typed(&adapter("", "kept_faces"), "Dice 3 3 3 3 2"), &["3 3 3 3 3"]);
}

#[test]
#[ignore = "waits for the clock"]
fn an_own_games_list_is_doubled() {
    let adapter = "game: farkle\nplayers: [A, B]\nreads: ['Dice {dice}']\nprompts: {'Move?': {choice: '{choice}'}}";
    assert_has(&typed(adapter, "Dice 1 5 2 2 3 4"), &["1 1 5", "2"]);
}
