//! Snapshots of every screen.

use ratatui::style::Color;

use dicecup_games::catalog::games;
use dicecup_games::sketch::Picture;
use dicecup_rules::text::joined;

use super::rig::{Fixtures, Rig, game};
use crate::board::draw::Looks;

const AWKWARD: [&str; 6] =
    ["Ann", "Wolfeschlegelsteinhausenbergerdorff", "李小龍の友達です", "Zoë", "bot:random", "bot:random"];

fn both_sizes(rig: &mut Rig) -> String {
    let small = rig.resize(80, 24).screen();
    format!("{small}{}\n{}", "=".repeat(110), rig.resize(110, 34).screen())
}

#[test]
fn every_bundled_game_at_its_smallest_and_its_largest_table() {
    let fixtures = Fixtures::default();
    // The one game that is not bundled exists only in the tests.
    for name in games().iter().map(|entry| entry.name).filter(|&name| name != "golf") {
        let seats = game(name).seats();
        let mut screens = Vec::new();
        for players in [&["Ann", "bot:random"][..*seats.start()], &AWKWARD[..6.min(*seats.end())]] {
            let mut rig = fixtures.open(&format!("{name} --seed 3 --fast --players {}", players.join(",")));
            rig.play(7 + players.len());
            if rig.game().is_over() {
                rig.press("\t");
            }
            screens.push(both_sizes(&mut rig));
            if screens.len() == 1 {
                rig.looks = Looks { has_color: false, is_unicode: false };
                let plain = rig.resize(80, 24).screen();
                assert!(plain.is_ascii(), "{plain}");
                assert!(rig.terminal.backend().buffer().content.iter().all(|cell| cell.fg == Color::Reset));
                screens.push(plain);
            }
        }
        insta::assert_snapshot!(name, joined(screens, &format!("{}\n", "=".repeat(110))));
    }
}

#[test]
fn a_card_of_24_categories_scrolls_with_the_cursor() {
    let folder = tempfile::tempdir().unwrap();
    let script = "let rules = game(\"yahtzee\"); rules.dice = 3;
        for n in 1..=11 { rules.category(`A house rule with a long name, number ${n}`, |dice| dice.sum()); }";
    let path = folder.path().join("long.rhai");
    std::fs::write(&path, script).unwrap();
    let fixtures = Fixtures::default();
    let mut rig = fixtures.open(&format!("{} --seed 3 --fast --players Ann,bot:random", path.display()));
    insta::assert_snapshot!("24-categories", both_sizes(rig.play(9).press("⇲")));
}

#[test]
fn the_start_screens() {
    let fixtures = Fixtures::default();
    let mut rig = fixtures.open("");
    let menu = rig.screen();
    let tiles = rig.press("\r").screen();
    let pig = rig.click("other games").click("Two dice pig").click("Two dice pig").press("↑Ann↑→").screen();
    insta::assert_snapshot!("start", [menu, tiles, pig, rig.resize(60, 5).screen()].join("====\n"));
}

#[test]
fn a_hint_the_coach_and_the_end_of_a_game_for_the_win() {
    let fixtures = Fixtures::default();
    let mut rig = fixtures.open("pig --set target=30 --seed 2 --fast --players Ann,bot:optimal");
    rig.solves = true;
    let advised = rig.press("c").play(3).press("h").screen();
    insta::assert_snapshot!("end-chance", format!("{advised}====\n{}", both_sizes(rig.play(99))));
}

#[test]
fn a_hint_and_the_end_of_a_game_for_the_score() {
    let fixtures = Fixtures::default();
    let mut rig = fixtures.open("yacht --set dice=2 --set sides=3 --seed 2 --fast --players Ann,bot:greedy");
    rig.solves = true;
    let advised = rig.play(4).press("h").screen();
    insta::assert_snapshot!("end-score", format!("{advised}====\n{}", rig.play(99).screen()));
}

#[test]
fn the_end_of_a_game_that_is_not_solved() {
    let fixtures = Fixtures::default();
    let mut rig = fixtures.open(&format!("pig --set target=40 --seed 2 --fast --players {}", AWKWARD.join(",")));
    rig.solves = true;
    let screen = rig.play(999).screen();
    rig.looks = Looks { has_color: false, is_unicode: false };
    insta::assert_snapshot!("end-unsolved", format!("{screen}====\n{}", rig.screen()));
}

#[test]
fn a_hint_covers_nothing_of_an_own_game() {
    let (fixtures, names) = (Fixtures::default(), ["Player 1", "Normal", "Normal 2", "Normal 3", "Normal 4"]);
    let mut shown = Vec::new();
    let unpainted = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/own/pickomino.rhai");
    for (name, most) in [("cant-stop", 4), ("qwixx", 5), ("zombie-dice", 5), ("farkle", 5), (unpainted, 5)] {
        for seats in [2, most] {
            let mut rig = fixtures.open(&format!("'{name}' --seed 3 --fast --players '{}'", names[..seats].join(",")));
            let without = rig.screen();
            let with = rig.press("h").answer_hint().screen();
            let Picture::Script(board) = &rig.game().frame().picture else { panic!("{name}") };
            let picture: Vec<String> = match rig.game().frame().screen {
                Some(_) => without.lines().take(18).map(|line| line.chars().take(45).collect()).collect(),
                None => board.lines().map(str::to_owned).collect(),
            };
            let players = without
                .lines()
                .skip_while(|line| !line.contains(&"─".repeat(78)))
                .take_while(|it| !it.contains("pick"));
            for part in picture.iter().map(String::as_str).chain(players).map(str::trim) {
                assert!(with.contains(part), "no {part:?} in:\n{with}");
            }
            assert!(with.contains("Chance to win") && with.matches('▸').count() == 2, "{with}");
            shown.push(with);
        }
    }
    insta::assert_snapshot!("own-hints", shown.join("====\n"));
}

#[test]
fn a_hint_leaves_the_prompt_and_every_player_in_sight_at_a_large_table() {
    let fixtures = Fixtures::default();
    let names = ["Ann", "Bob", "Cyd", "Dot", "Eve", "Fay", "Gus", "Hal"];
    let mut shown = Vec::new();
    for (game, keys) in [("pig", "h"), ("tiles", " h"), ("yahtzee", "h")] {
        let mut rig = fixtures.open(&format!("{game} --seed 2 --fast --players {}", names.join(",")));
        let screen = rig.press(keys).answer_hint().screen();
        let prompt = rig.game().frame().prompt.as_str();
        assert!(names.iter().chain([&prompt, &"Chance to win"]).all(|text| screen.contains(text)), "{screen}");
        shown.push(screen);
    }
    insta::assert_snapshot!("large-hints", shown.join("====\n"));
}
