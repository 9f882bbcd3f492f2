//! Secrets and paint on the board.

use std::collections::{BTreeMap, BTreeSet};

use ratatui::style::Color;

use super::rig::Fixtures;

#[test]
fn screens_and_hints_depend_on_nothing_that_is_secret() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("veiled.rhai");
    std::fs::copy(concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/own/veiled.rhai"), &path).unwrap();
    let (fixtures, mut seen) = (Fixtures::default(), BTreeMap::<String, BTreeSet<String>>::new());
    for seed in 0..24 {
        let mut rig = fixtures.open(&format!("{} --seed {seed} --fast --players Ann,bot:random", path.display()));
        rig.solves = true;
        let prompt = rig.game().frame().prompt.clone();
        let screens =
            [rig.press("c").press("h").shows("%").screen(), rig.press("\r").press("h").shows("guess").screen()];
        seen.entry(prompt).or_default().insert(screens.concat());
    }
    assert!(seen.len() == 3 && seen.values().all(|screens| screens.len() == 1), "{seen:#?}");
}

#[test]
fn people_pass_the_keyboard_and_undo_stops_at_what_was_revealed() {
    let fixtures = Fixtures::default();
    let mut rig = fixtures.open("liars-dice --seed 1 --fast --players Ann,Bob");
    rig.shows("Pass the keyboard to Ann.").lacks("?  ").press(" x").shows("Pass the keyboard").press("\r");
    let own = rig.game().frame().prompt.clone();
    rig.shows("Bob rolled in secret")
        .lacks("u undo")
        .press("\r")
        .shows("Pass the keyboard to Bob.")
        .shows("Ann chose 1 2")
        .lacks("Ann rolled 1");
    rig.press("\r").shows("Ann rolled in secret").shows("Ann chose 1 2").lacks(&own[..18]);
    rig.press("u").shows("Pass the keyboard to Ann.").press("\r").shows(&own[..18]).press("\r\r\r");
    rig.shows("loses a die").lacks("u undo");
}

#[test]
fn a_bid_is_typed_as_its_digits() {
    let fixtures = Fixtures::default();
    fixtures
        .open("liars-dice --fast --players Ann,bot:random")
        .press("3 5")
        .shows("▸ 3 5")
        .press("104")
        .shows("▸ 10 4");
}

#[test]
fn paint_colours_the_screen_and_a_name_cannot() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("painted.rhai");
    let script = r#"let rules = new_game(); rules.turn = #{ raw: 7 };
        fn turn(game) { ask("?", [1, 2], chose) }
        fn chose(game, value) { win() }
        fn screen(game, width, height) { paint("@", "red") + game.name + "$" + paint("&", "purple" + "") }"#;
    let open = |script: &str, check: &dyn Fn(&mut super::rig::Rig)| {
        std::fs::write(&path, script).unwrap();
        check(&mut Fixtures::default().open(&format!("{} --fast --players A\u{10FD01}n", path.display())));
    };
    open(script, &|rig| _ = rig.shows("there is no colour or style"));
    open(&script.replace("purple", "bold blue"), &|rig| {
        rig.lacks("raw");
        let cells = &rig.terminal.backend().buffer().content;
        let colours = ["@", "$", "&"].map(|symbol| cells.iter().find(|cell| cell.symbol() == symbol).unwrap().fg);
        assert_eq!(colours, [Color::Red, Color::Reset, Color::Blue]);
    });
}

#[test]
fn a_co_operative_win_is_plotted_as_a_whole_one() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("together.rhai");
    let script = "let rules = new_game(); rules.seats = 2; rules.teams = 1;
        fn turn(game) { ask(\"Which?\", [\"win\", \"lose\"], chose) }
        fn chose(game, it) { if it == \"lose\" { lose() } else if game.seat == 1 { win() } else { end_turn() } }";
    std::fs::write(&path, script).unwrap();
    let fixtures = Fixtures::default();
    let mut rig = fixtures.open(&format!("{} --fast --players Ann,Bob", path.display()));
    rig.solves = true;
    let screen = rig.press("c\r").press("\r").shows("Chance to win").screen();
    let is_plotted = |line: &&str| line.contains(|it: char| ('\u{2801}'..='\u{28ff}').contains(&it));
    let rows: Vec<&str> = screen.lines().filter(is_plotted).collect();
    assert!(rows.len() == 1 && rows[0].contains("100"), "{screen}");
}
