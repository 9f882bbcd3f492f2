//! What keys and clicks do.

use std::fs;

use super::rig::Fixtures;
use crate::board::app::App;
use crate::board::host::replayed;

const SOLO: &str = "yahtzee --seed 1 --fast --players Ann";

#[test]
fn held_dice_stay_where_they_are() {
    let fixtures = Fixtures::default();
    let mut rig = fixtures.open(SOLO);
    let before = rig.game().frame().dice.clone();
    rig.press("25").shows("2 held").shows("5 held").press(" ").shows("2 held").lacks("1 held").shows("1 roll left");
    assert_eq!(rig.moves(), ["1 3 4"]);
    assert!([1, 4].iter().all(|&at| rig.game().frame().dice[at].face == before[at].face));
    assert_eq!(rig.press("134 ").shows("Every die is held").moves().len(), 1);
}

#[test]
fn a_digit_picks_its_own_option_before_a_longer_one() {
    let fixtures = Fixtures::default();
    assert_eq!(fixtures.open("hog --fast --players Ann,Bo").press("1\r11\r71\r").moves(), ["1", "10", "1"]);
}

#[test]
fn a_zero_and_giving_up_rolls_take_a_yes() {
    let fixtures = Fixtures::default();
    let mut rig = fixtures.open(SOLO);
    assert!(rig.press("\r").shows("and give up 2 rolls?").press("\r\rn").lacks("give up").moves().is_empty());
    rig.press("  ⇲↑\r").shows("Take a zero in Yahtzee?").press("y");
    assert_eq!(rig.moves()[2], "Yahtzee");
    assert_eq!(rig.press("  ⇲\r").moves()[5], "Chance");
}

#[test]
fn a_key_that_is_held_down_does_not_carry_into_the_next_turn() {
    let fixtures = Fixtures::default();
    for first_repeat in [30, 250, 660] {
        let mut rig = fixtures.open("pig --seed 2 --fast --players Ann,Bo");
        rig.press("b").press_after('b', first_repeat);
        (0..40).for_each(|_| rig.press_after('b', 30));
        assert_eq!(rig.moves().len(), 1);
        assert_eq!(rig.press("b").moves().len(), 2);
    }
}

#[test]
fn undo_and_redo_give_the_same_screens() {
    let fixtures = Fixtures::default();
    let mut rig = fixtures.open("pig --seed 2 --fast --players Ann,bot:random");
    let first = rig.lacks("u undo").game().frame().scores.clone();
    let later = rig.press("bbb").screen();
    assert_eq!(rig.press("uuuu").lacks("u undo").game().frame().scores, first);
    assert_eq!(rig.shows("r redo").press("rrr").screen(), later);
    rig.press("uu ").lacks("r redo");
}

#[test]
fn a_bot_is_watched_move_by_move_and_can_be_hurried() {
    let fixtures = Fixtures::default();
    let mut rig = fixtures.open("yahtzee --seed 1 --players bot:yahtzee-basic,Ann");
    rig.shows("yahtzee-basic's turn").wait(900);
    rig.shows("yahtzee-basic's turn").press_after(' ', 10);
    rig.shows("your turn").shows("yahtzee-basic put ").shows("2 rolls left").press_after(' ', 400);
    rig.shows("2 rolls left").press(" ").shows("press Space again").shows("2 rolls left").press(" ").wait(300);
    rig.shows("1 roll left").shows("yahtzee-basic put ");
}

#[test]
fn a_game_can_be_played_with_the_mouse() {
    let fixtures = Fixtures::default();
    let mut rig = fixtures.open("--seed 1 --fast");
    rig.click("Yahtzee ").click("Yahtzee ").click("‹").click("Start").click("●").shows("held").click("Space");
    rig.click("Ones").click("Ones").click("y yes").shows("round 2");
    assert_eq!(rig.game().history().names, ["You"]);
    assert_eq!(rig.moves()[1], "Ones");
}

#[test]
fn only_opponents_that_can_play_are_offered() {
    let fixtures = Fixtures::default();
    fixtures.open("pig").press("→→").shows("Perfect").press("↑↑→").lacks("Perfect").press("↓↓→→").shows("Script");
    fixtures
        .open("qwixx")
        .press("→→")
        .shows("Script")
        .press("\r")
        .shows("Type the path")
        .press("no.rhai\r")
        .shows("no.rhai:");
}

#[test]
fn tiles_offers_a_board_for_each() {
    let fixtures = Fixtures::default();
    let mut rig = fixtures.open("tiles --fast");
    rig.shows("nearly always wins").press("↓→").lacks("nearly always wins").press("\r");
    assert_eq!(rig.game().history().origin.set[0].value.to_string(), "board=own");
}

#[test]
fn real_dice_are_typed_and_can_be_taken_back() {
    let fixtures = Fixtures::default();
    let mut rig = fixtures.open("yahtzee --dice typed --players Ann");
    rig.press("66669\r").shows("1 to 6").press("66665\r").shows("+24").press("1234 ").press("6\r").shows("+50");
    rig.press("u").shows("Took back your move: 6").press("1\r").shows("+25").lacks("+50");
}

#[test]
fn games_are_kept_apart_continued_and_replayed() {
    let folder = tempfile::tempdir().unwrap();
    let fixtures = Fixtures::with_saved_games(folder.path());
    let (mut first, mut second) =
        (fixtures.open("pig --set target=20 --seed 2 --fast --players Ann,Bo"), fixtures.open(SOLO));
    let left = first.press("b").screen();
    second.press(" ");
    fixtures.open("").lacks("Continue");
    first.press("m").shows("Pig: Ann and Bo, after 1 move").lacks("Yahtzee: Ann");
    assert_eq!(first.press("\r").screen(), left);
    let end = first.play(99).shows("wins!").screen();
    // With fresh dice, the first throw may already have ended the round.
    first.press("\r").shows("Space roll").lacks("wins!").press("m").shows("after 0 moves").lacks("after 1");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);

    let games = replayed(&folder.path().join("pig-1.yaml"), &fixtures.catalog).unwrap();
    let mut replay = fixtures.rig(App::replaying(games, &fixtures.catalog));
    let start = replay.shows("step 1 of").screen();
    assert_eq!(replay.press("→→").shows("step 3 of").press("←←←").screen(), start);
    let body = |screen: &str| screen.lines().take(20).map(str::to_owned).collect::<Vec<_>>();
    assert_eq!(body(&replay.press("⇲").screen()), body(&end));
}

#[test]
fn a_game_that_cannot_be_saved_says_so_and_goes_on() {
    let file = tempfile::NamedTempFile::new().unwrap();
    Fixtures::with_saved_games(file.path())
        .open(SOLO)
        .press(" ")
        .shows("1 roll left")
        .shows("this game is not being saved");
}

#[test]
fn every_transcript_that_has_a_game_can_be_replayed_to_its_last_frame() {
    let fixtures = Fixtures::default();
    let files = walkdir::WalkDir::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../../transcripts")).into_iter().flatten();
    let mut shown = 0;
    for file in files.filter(|file| file.path().extension().is_some_and(|it| it == "yaml")) {
        // These would solve a game, or take long for nothing new.
        if ["optimal", "bots"]
            .iter()
            .any(|slow| file.path().to_string_lossy().rsplit("transcripts").next().unwrap().contains(slow))
        {
            continue;
        }
        match replayed(file.path(), &fixtures.catalog) {
            Ok(games) => {
                let mut rig = fixtures.rig(App::replaying(games, &fixtures.catalog));
                rig.press("⇲").shows("quit");
                assert_eq!(rig.game().frame().moves, rig.moves().len());
                shown += 1;
            }
            Err(error) => assert!(error.to_string().contains("no game begins in it"), "{error}"),
        }
    }
    assert!(shown > 100);
}

#[test]
fn an_exact_hint_moves_the_cursor_and_a_digit_finds_any_tile() {
    let fixtures = Fixtures::default();
    let mut rig = fixtures.open("shut-the-box --seed 4 --fast --players Ann");
    rig.solves = true;
    let label = |rig: &super::rig::Rig| rig.game().frame().choices[rig.game().cursor].label.clone();
    assert_ne!(label(rig.press(" ")), "7");
    assert_eq!(label(rig.press("h")), "7");
    assert_eq!(label(rig.press("5")), "2+5");
}

#[test]
fn an_option_that_takes_dice_marks_them() {
    let fixtures = Fixtures::default();
    let mut rig = fixtures.open("farkle --seed 2 --fast --players Ann,Bo");
    let taken = rig.game().frame().choices[rig.game().cursor].line.split(' ').count();
    assert_eq!(rig.screen().matches("held").count(), taken);
    rig.press("\r").lacks("held");
}

#[test]
fn a_hint_holds_the_dice_that_it_says_to_keep() {
    let fixtures = Fixtures::default();
    let mut rig = fixtures.open("yacht --set dice=3 --dice typed --players Ann");
    rig.solves = true;
    rig.press("616\r2h").shows("keep 6 6");
    assert_eq!(rig.game().held, [true, false, true]);
    assert_eq!(rig.press(" ").moves(), ["2"]);
}

#[test]
fn a_game_without_decisions_has_no_levels() {
    let fixtures = Fixtures::default();
    let mut rig = fixtures.open("");
    rig.click("Pass the Pigs").press("\r").shows("Pass the Pigs").shows("Computer").lacks("Easy");
    rig.press("→").lacks("Script").lacks("Computer").press("→\r").shows("Computer").lacks("Easy");
    fixtures.open("craps").press("→").shows("Computer").press("→").shows("Person");
    fixtures.open("pigs --set hold=true").shows("Normal");
}

#[test]
fn the_start_screen_tells_of_a_long_solve() {
    let fixtures = Fixtures::default();
    fixtures.open("farkle").lacks("half a minute").press("→→").shows("Perfect").shows("half a minute");
    for quick in ["hog", "pig"] {
        fixtures.open(quick).press("→→").shows("Perfect").lacks("half a minute");
    }
}

#[test]
fn an_own_game_shows_its_settings_and_the_names_of_dice_that_are_alike() {
    let fixtures = Fixtures::default();
    fixtures.open("farkle --set target=4000 --fast --players Ann,Bo").shows("target 4000");
    let mut rig = fixtures.open("zombie-dice --dice typed --players Ann,Bo");
    let screen = rig.press("red red red\r").press("brain runner runner\r").shows("Brains   1").screen();
    assert!(screen.lines().any(|line| line.split_whitespace().eq(["red"; 3])), "{screen}");
}

#[test]
fn a_saved_game_keeps_the_name_of_its_script() {
    let (scripts, games) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let fixtures = Fixtures::with_saved_games(games.path());
    let path = scripts.path().join("quick-pig.rhai");
    fs::write(&path, "let rules = game(\"pig\");").unwrap();
    let mut rig = fixtures.open(&format!("{} --fast --players Ann,bot:expert@SLIP=0.1", path.display()));
    rig.press("m").shows("Quick pig: Ann and Normal").press("\r").shows(" Quick pig ");

    let older = "{script: \"// Doubles: a game.\\nlet rules = game(`pig`);\", seed: 1, players: [Cy, Di], inputs: []}";
    fs::write(games.path().join("game-9.yaml"), older).unwrap();
    fixtures.open("").shows("Doubles: Cy and Di");
}
