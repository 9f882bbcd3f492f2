//! `play --dice typed`.

use super::command;
use crate::support::{Folder, Run};

fn play(folder: &Folder, words: &str, typed: &str) -> Run {
    let line = format!("play {words} --dice typed --record g.yaml --force");
    folder.pipe(&line.split(' ').collect::<Vec<_>>(), typed).exits(0)
}

#[test]
fn a_throw_may_be_typed_whole_or_in_parts_and_a_wrong_one_changes_nothing() {
    let folder = Folder::new();
    play(&folder, "yahtzee --players Ann", "6, 6 5 2 7\n1 2 3 4 5 6\n\n66521\nkeep 6 6\n6\n6 6\nyahtzee\n")
        .prints("That cannot come up. Type each die's number, from 1 to 6.")
        .prints("That is more than the 5 that this roll has.")
        .prints("Ann, what do the 2 dice show? ")
        .prints("Ann scores 50 points in Yahtzee.");
    assert!(folder.read("g.yaml").contains("dice: typed\nrolls: [6, 6, 5, 2, 1, 6, 6, 6]\n"));
    let replay = command(&folder, "replay g.yaml").exits(0).prints("Ann scores 50 points");
    assert!(
        replay.stdout.trim_end().ends_with("=\n[waiting for input]"),
        "no dice come from the seed: {}",
        replay.stdout
    );
}

#[test]
fn faces_are_typed_by_name_and_the_starter_too() {
    let folder = Folder::new();
    play(&folder, "pigs --set target=20", "2\ns\nsnout\nJOWLER\n")
        .prints("Type Side, Razorback, Trotter, Snouter or Jowler.")
        .prints("pig lands on snout\nWilbur, what does the die show? ")
        .prints("Wilbur wins with 20 points!");
    command(&folder, "check --no-snapshots g.yaml").exits(0);
    play(&folder, "tiles --players Ann,Bob", "bob\nr\n3 4\n")
        .prints("Who starts? ")
        .prints("Bob, please enter the number of the tile");
    let game = r#"let rules = new_game(); rules.die("odd", [3, 3, 5]);
                  fn turn(game) { roll(["odd", 4], rolled) }
                  fn rolled(game, dice) { game.score = dice.sum(); draw(["red ball", "red", "blue"], 3, drawn) }
                  fn drawn(game, items) { end_game() }"#;
    folder.write("own.rhai", game);
    play(&folder, "own.rhai --players Ann", "1 1\n5 4\nred ball, red, b\n")
        .prints("what do these dice show (odd, d4)? That cannot come up. Type 3 or 5.")
        .prints("Ann wins with 9 points!");
    command(&folder, "check --no-snapshots g.yaml").exits(0);
}

#[test]
fn a_resumed_game_goes_on_asking_and_keeps_its_comments() {
    let folder = Folder::new();
    play(&folder, "pig --players Ann,bot:hold-at-20 --set target=12", "4\nh\n6\n");
    folder.write("g.yaml", folder.read("g.yaml") + "# At the kitchen table.\n");
    folder.pipe(&["play", "--resume", "g.yaml"], "6\n").exits(0).prints("hold-at-20 wins with 12 points!");
    let text = folder.read("g.yaml");
    assert!(text.contains("rolls: [4, 6, 6]") && text.contains("kitchen"), "{text}");
    command(&folder, "check --no-snapshots g.yaml").exits(0);
    command(&folder, "play --resume g.yaml --dice seeded").exits(2).complains("the kind of dice that it began with");
    folder.write("short.yaml", "{game: pig, dice: typed, players: [Ann, Bob], inputs: [r]}");
    command(&folder, "replay short.yaml").exits(2).complains("`rolls` has no more");
}
