//! Games that differ only in what seat 0 cannot see give it the same bytes. The board's test is with the board.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex};

use dicecup::{Bot, Game, Player, Session};

use super::folder_with;
use crate::support::{Folder, command};

/// Checks that what `observe` gives depends on seat 0's die, and on nothing else.
#[track_caller]
fn assert_no_leak(seat: &str, inputs: &str, observe: impl Fn(&Folder) -> String) -> BTreeSet<String> {
    let folder = folder_with(&["own/veiled.rhai"]);
    let mut dice = dicecup::Dice::new(1);
    let mut observed = |mine: u32, world: u32| {
        // The first has a forced move and a private text, and the second neither.
        let [key, theirs] = if world < 2 { [1, 1 + 2 * world] } else { [(); 2].map(|()| dice.roll(3).unwrap()) };
        folder.write("rival.rhai", format!("fn choose(game) {{ game.moves[{world} % game.moves.len()] }}"));
        let table = format!("rolls: [{key}, {mine}, {theirs}], players: [{seat}, bot:rival.rhai], inputs: [{inputs}]");
        observe(folder.write("g.yaml", format!("{{game: veiled.rhai, {table}}}")))
    };
    let mut by_die = |mine: u32| {
        let all: BTreeSet<String> = (0..4).map(|world| observed(mine, world)).collect();
        assert!(all.len() == 1 && !all.contains(""), "{all:#?}");
        all.into_iter()
    };
    by_die(1).chain(by_die(3)).collect()
}

#[test]
fn the_dialogue_and_its_errors_do_not_leak() {
    assert_eq!(assert_no_leak("Ann", "7, 2, 9", |folder| command(folder, "replay g.yaml").exits(0).stdout).len(), 2);
    assert_no_leak("Ann", "1", |folder| {
        folder.write("g.yaml", folder.read("g.yaml").replace("rolls", "set: {fails: true}, rolls"));
        command(folder, "replay g.yaml").exits(2).complains("as asked").stderr
    });
}

#[test]
fn nothing_leaks_to_a_script() {
    let seen = assert_no_leak("bot:b.rhai", "", |folder| {
        let all = "game, game.players, game.others, game.dice, game.seen, game.moves, game.question";
        folder.write("b.rhai", format!("fn choose(game) {{ debug([{all}]); pick(game.moves) }}"));
        command(folder, "replay g.yaml").exits(0).stderr
    });
    assert_eq!(seen.len(), 2);
}

#[cfg(unix)]
#[test]
fn nothing_leaks_to_another_program() {
    let seen = assert_no_leak("bot:log", "", |folder| {
        folder
            .write("log.sh", "while read -r line; do printf '%s\\n' \"$line\" >> asked; echo 0; done")
            .write("asked", "");
        command(folder, "replay g.yaml --external 'log=sh log.sh'").exits(0);
        folder.read("asked")
    });
    assert_eq!(seen.len(), 2);
}

#[test]
#[ignore = "slow"]
fn nothing_leaks_to_a_bundled_or_a_trained_bot() {
    let trained = folder_with(&["own/veiled.rhai"]);
    command(&trained, "train veiled.rhai --effort 0.005 --out b.bot").exits(0);
    for bot in ["random", "greedy", "optimal", "expert", "b.bot"] {
        assert_no_leak(&format!("bot:{bot}"), "", |folder| {
            folder.write("b.bot", std::fs::read(trained.path("b.bot")).unwrap());
            let shown = command(folder, "replay g.yaml").exits(0).stdout;
            shown.lines().filter(|line| line.contains('«') && !line.starts_with("rival")).collect()
        });
    }
}

#[test]
fn nothing_leaks_to_a_bot_in_rust() {
    let game = Game::from_script(include_str!("../own/veiled.rhai")).unwrap();
    let seen = Arc::new(Mutex::new(BTreeMap::<String, BTreeSet<String>>::new()));
    let noted = Arc::clone(&seen);
    let bot = Bot::new("b", move |position, _| {
        let all = ["players", "others", "dice", "seen", "key", "plan"]
            .map(|name| position.get(name).map_err(|it| it.to_string()));
        let first = position.moves().remove(0);
        let peeked = (position.clone().play(&first).is_ok(), position.values(dicecup::Goal::Win).ok());
        let known = format!("{:?} {:?}", position.get("die").unwrap(), position.get("question").unwrap());
        noted.lock().unwrap().entry(known).or_default().insert(format!("{all:?} {peeked:?} {position:?}"));
        Ok(first)
    });
    let players = [bot.unwrap(), Bot::load("random").unwrap()].map(Player::from);
    assert!((0..60).all(|seed| Session::new(&game, &players, seed).unwrap().finished()));
    let seen = seen.lock().unwrap();
    assert!(seen.len() == 6 && seen.values().all(|all| all.len() == 1), "{seen:#?}");
}
