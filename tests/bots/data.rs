//! `data("table.json")`.

use super::{command, json};
use crate::support::{Folder, Run};

fn load(folder: &Folder, expression: &str) -> Run {
    folder.write("bots/b.rhai", format!("const T = {expression}; print(T); fn choose(game) {{ hold() }}"));
    command(folder, "sim pig bots/b.rhai random --games 1 --threads 1")
}

#[test]
fn a_learned_table_of_many_items_plays_as_its_rule_does() {
    let folder = Folder::new();
    let table: Vec<Vec<Vec<bool>>> = vec![vec![(0..40).map(|points| points >= 20).collect(); 40]; 40];
    folder.write("bots/policy.json", serde_json::json!({"holds": table}).to_string()).write(
        "bots/learned.rhai",
        r#"const P = data("policy.json");
           fn choose(game) { if P.holds[game.score][game.scores[1 - game.seat]][game.turn_points] { hold() } else { roll() } }"#,
    );
    let rolls =
        |bot: &str| json(&folder, &format!("sim pig {bot} random --set target=40 --games 100"))["rolls"].clone();
    assert_eq!(rolls("bots/learned.rhai"), rolls("hold-at-20"));
}

#[test]
fn files_give_the_same_however_they_were_saved() {
    let folder = Folder::new();
    let csv = "name,gain\n\"a, b\", 1.5\n\nTRUE,-3,\n";
    let utf_16: Vec<u8> = "\u{feff}".encode_utf16().chain(csv.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    for saved in [
        csv.into(),
        format!("\u{feff}{}", csv.replace('\n', "\r\n")).into_bytes(),
        utf_16,
        format!("sep=,\n{csv},,\n, ,\n").into(),
    ] {
        folder.write("bots/sub/T.CSV", saved);
        load(&folder, r#"data("sub/T.CSV")"#)
            .exits(0)
            .complains(r#"[["name", "gain"], ["a, b", 1.5], [true, -3, ()]]"#);
    }
    folder.write("bots/t.json", "\u{feff}{\"b\": [1, 2.0, null], \"a\": \"é\"}\r\n");
    load(&folder, r#"data("./t.json")"#).exits(0).complains(r#"#{"a": "é", "b": [1, 2.0, ()]}"#);
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    let folder = Folder::new();
    folder
        .write("secret.json", "[1]")
        .write("bots/bad.json", "[1,\n2,]")
        .write("bots/twice.json", r#"{"a": 1, "a": 2}"#);
    folder
        .write("bots/excel.csv", "gain\n1,5\n2,5\n")
        .write("bots/empty.csv", "\n")
        .write("bots/deep.json", "[".repeat(100_000));
    std::fs::File::create(folder.path("bots/huge.json")).unwrap().set_len((64 << 20) + 1).unwrap();
    let absolute = folder.path("secret.json").to_string_lossy().replace('\\', "/");
    for (name, cause) in [
        ("../secret.json", "only what is in its own folder"),
        (&absolute, "only what is in its own folder"),
        ("gone.json", "cannot load `gone.json`: cannot read it"),
        ("b.rhai", "must end in .json or .csv"),
        ("bad.json", "trailing comma at line 2"),
        ("twice.json", "the key `a` stands twice"),
        ("deep.json", "recursion limit"),
        ("excel.csv", "`1,5` may be one number or two cells"),
        ("empty.csv", "it is empty"),
        ("huge.json", "limited to 64 MiB"),
    ] {
        load(&folder, &format!("data(\"{name}\")")).exits(2).complains(cause).complains("bots/b.rhai:1:");
    }
    folder.write("late.rhai", r#"fn choose(game) { data("secret.json"); hold() }"#);
    command(&folder, "sim pig late.rhai").exits(2).complains("`data` belongs at the top level");
}

#[cfg(unix)]
#[test]
fn a_link_cannot_lead_out_of_the_folder() {
    let folder = Folder::new();
    folder.write("secret.json", "[1]").write("bots/none", "");
    std::os::unix::fs::symlink("../secret.json", folder.path("bots/link.json")).unwrap();
    load(&folder, r#"data("link.json")"#).exits(2).complains("a link that leads elsewhere");
}
