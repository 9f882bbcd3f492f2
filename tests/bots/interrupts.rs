//! Signals that come while a bot is thinking.

use rustix::process::Signal;
use serde_json::json;

use super::{interrupted, json, signalled};
use crate::pty::Player;
use crate::support::Folder;

/// At its first question it starts a child, which tells if it is left alive.
const BUSY: &str = "read question; (sleep 20; echo survived >&2) & echo busy >&2; wait";
const FLAGS: &str = "--external 'b=sh busy.sh' --external-timeout 100";

#[test]
fn a_busy_program_is_ended_with_every_command() {
    let folder = Folder::new();
    folder.write("busy.sh", BUSY).write("g.yaml", "{game: pig, seed: 1, players: [bot:b, bot:b]}");
    for line in [
        "sim pig b",
        "sim pig b --sweep target=50,60",
        "league pig b random",
        "play pig --players bot:b,bot:b",
        "replay g.yaml",
        "check g.yaml",
        "advise pig '{turn_points: 5}' --set target=9 --bot b",
    ] {
        for signal in [Signal::INT, Signal::TERM] {
            let output = signalled(&folder, &format!("{line} {FLAGS}"), "busy", signal);
            let said = String::from_utf8_lossy(&output.stderr);
            assert!(
                !output.status.success() && !said.contains("survived") && !said.contains("error"),
                "{line}: {said}"
            );
        }
    }
}

#[test]
fn ctrl_c_at_a_terminal_ends_a_busy_program() {
    for command in ["play", "board"] {
        let folder = Folder::new();
        // The terminal stays open for as long as the program lives, since that holds it.
        folder.write(
            "busy.sh",
            "#!/bin/sh\ntrap '' HUP; exec 3> /dev/tty; read q; echo busy >&3; /bin/sleep 20; echo survived >&3",
        );
        std::fs::set_permissions(folder.path("busy.sh"), std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
        let args = format!("{command} pig --fast --players bot:b,bot:b --external b=./busy.sh --external-timeout 100");
        let mut player = Player::start(&folder, &args, &[]);
        player.wait_for("busy");
        player.press("\x03");
        player.exits((command == "board").then_some(0));
        assert!(!player.text().contains("survived"));
    }
}

/// At one decision in so many, it thinks for hours.
const STUCK: &str = r#"const ODDS = 1;
    fn choose(game) { if rand(ODDS) == 0 { print("stuck"); loop { game.score; } } hold() }"#;
const UNLIMITED: &str = "--max-operations 9000000000000";

#[test]
fn a_run_is_reported_without_the_game_that_a_bot_holds_up() {
    let folder = Folder::new();
    folder.write("b.rhai", STUCK);
    let none = interrupted(&folder, &format!("sim pig b.rhai {UNLIMITED}"), "stuck");
    assert_eq!((&none["games"], &none["interrupted"], &none["bots"]), (&json!(0), &json!(true), &json!([])));

    let line = format!("sim pig b.rhai@ODDS=3000 random {UNLIMITED} --each-game games.csv");
    let mut some = interrupted(&folder, &format!("{line} --threads 3"), "stuck");
    let rows = folder.read("games.csv");
    let mut again = json(&folder, &format!("{line} --games {}", some["games"]));
    assert_eq!([some["interrupted"].take(), again["interrupted"].take()], [true, false]);
    assert_eq!((some, rows), (again, folder.read("games.csv")));
}

#[test]
fn a_league_is_reported_while_a_bot_thinks_or_the_game_is_solved() {
    let folder = Folder::new();
    folder.write("stuck.rhai", STUCK);
    let report = interrupted(&folder, &format!("league pig greedy random stuck.rhai --games 2 {UNLIMITED}"), "stuck");
    assert_eq!((&report["interrupted"], report["pairs"].as_array().unwrap().len()), (&json!(true), 1));

    folder.write("a.rhai", r#"fn choose(game) { print("moved"); game.moves[-1] }"#);
    let report = interrupted(&folder, "league farkle a.rhai optimal", "moved");
    assert_eq!((&report["interrupted"], &report["pairs"]), (&json!(true), &json!([])));
}
