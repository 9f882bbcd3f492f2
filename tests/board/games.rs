//! Whole games, by keys alone.

use super::{SAVED, settle, some_move, start};
use crate::pty::Player;
use crate::support::{Folder, run};

fn play_to_the_end(player: &mut Player) {
    for number in 0..1000 {
        let screen = settle(player);
        if screen.contains("game over") {
            return assert!(screen.contains("Standings") && screen.contains("Enter rematch"), "{screen}");
        }
        player.press(some_move(&screen, number));
    }
    panic!("the game does not end");
}

fn plays_and_checks(game: &str, options: &str) {
    let folder = Folder::new();
    let mut player = start(&folder, &format!("board {game} {options} --players Ann,bot:greedy --seed 2 --fast"));
    player.sees("q quit");
    play_to_the_end(&mut player);
    player.press("q");
    player.finish();
    let saved = format!("{SAVED}/{game}-1.yaml");
    assert!(player.text().contains("dicecup review ") && folder.read(&saved).contains("- expect: "));
    folder.run(&["check", "--no-snapshots", &saved]).exits(0).prints("1 passed");
}

#[test]
fn tiles() {
    plays_and_checks("tiles", "--set board=own");
}

#[test]
fn pigs() {
    plays_and_checks("pigs", "");
    plays_and_checks("pig", "--set target=40");
}

#[test]
fn farkle() {
    plays_and_checks("farkle", "--set target=1500");
}

#[test]
fn yahtzee_from_the_first_screen_to_a_rematch() {
    let folder = Folder::new();
    let mut player = start(&folder, "board --fast --seed 2");
    player.sees("choose a game");
    player.press("y\r");
    player.sees("Normal");
    player.press("\x1b[D\r");
    player.sees("round 1 of 13");
    play_to_the_end(&mut player);
    player.press("\r");
    assert!(player.sees("2 rolls left").contains("Easy") && folder.path(&format!("{SAVED}/yahtzee-2.yaml")).exists());
    folder.run(&["check", "--no-snapshots", &format!("{SAVED}/yahtzee-1.yaml")]).exits(0).prints("1 passed");
}

#[test]
fn keys_are_answered_while_optimal_is_solving() {
    let folder = Folder::new();
    let mut player = start(&folder, "board farkle --players bot:optimal,Ann --seed 2 --fast");
    player.sees("Solving the game");
    player.press("?");
    assert!(player.sees("Esc back").contains("This game is for"));
    player.press("x");
    player.sees("Solving the game");
    player.press("q");
    player.finish();
}

#[test]
fn the_board_is_drawn_again_for_a_new_size() {
    let folder = Folder::new();
    let mut player = start(&folder, "board pig --players Ann,Bo --seed 2");
    player.sees("q quit");
    player.resize(50, 10);
    player.sees("this is 50 by 10");
    player.resize(100, 30);
    assert!(player.sees("q quit").lines().nth(29).unwrap().contains("q quit"));
}

#[test]
fn bad_usage_is_an_error_outside_the_board() {
    run(&["board"]).exits(2).complains("the board needs a terminal");
    let folder = Folder::new();
    folder.write("mine.yaml", "mine");
    for (args, error) in [
        ("board yahtze", "yahtzee"),
        ("board pig --players Ann", "2 to 10 players"),
        ("board pig --record mine.yaml", "mine.yaml: it exists"),
        ("board --replay mine.yaml", "mine.yaml:1"),
    ] {
        let mut player = start(&folder, args);
        player.exits(Some(2));
        assert!(player.screen().contents().contains(error), "{}", player.text());
    }
    assert!(folder.read("mine.yaml") == "mine" && !folder.path(SAVED).exists());
}
