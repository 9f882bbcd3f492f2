//! However the board ends, no move is lost and the terminal is as it was.

use rustix::process::Signal;

use super::{SAVED, settle, some_move, start};
use crate::support::Folder;

#[test]
fn after_kill_9_the_next_start_offers_the_game_with_every_move() {
    for (record, file) in [("", format!("{SAVED}/yahtzee-1.yaml")), ("--record mine.yaml", "mine.yaml".to_owned())] {
        let folder = Folder::new();
        let mut player = start(&folder, &format!("board yahtzee --players Ann,bot:random --seed 2 --fast {record}"));
        player.sees("q quit");
        for number in 0..5 {
            let (shown, saved) = (settle(&mut player), folder.read(&file));
            // Every other kill comes while a move is being made.
            let is_moving = number % 2 == 1;
            if is_moving {
                player.press(some_move(&shown, number));
                std::thread::sleep(std::time::Duration::from_millis(4 * number as u64));
            }
            drop(player);
            assert!(folder.read(&file).starts_with(saved.trim_end_matches(" []\n")));
            player = start(&folder, if is_moving { "board --fast" } else { "" });
            player.sees("▸ Continue");
            player.press("\r");
            player.sees("? rules");
            let resumed = settle(&mut player);
            if !is_moving {
                assert_eq!(
                    resumed.split_whitespace().collect::<String>(),
                    shown.split_whitespace().collect::<String>()
                );
                player.press("q");
                player.finish();
                player = start(&folder, &format!("board --fast --resume {file}"));
                player.sees("? rules");
                player.press(some_move(&resumed, number));
            }
        }
    }
}

#[test]
fn signals_and_ctrl_c_leave_the_terminal_as_it_was() {
    let folder = Folder::new();
    for signal in [Some(Signal::TERM), Some(Signal::HUP), Some(Signal::INT), None] {
        let mut player = start(&folder, "board pigs --players A,B --set target=900");
        player.sees("hurry");
        assert!(player.screen().alternate_screen());
        match signal {
            Some(signal) => player.signal(signal),
            None => player.press("\x03"),
        }
        player.exits(signal.is_none().then_some(0));
        assert!(!player.screen().hide_cursor());
    }
}

#[test]
fn a_bot_that_fails_leaves_the_terminal_as_it_was_and_the_game_resumable() {
    let folder = Folder::new();
    folder.write("mine.rhai", "fn choose(game) { print(\"thinking\"); throw \"no idea\"; }");
    let mut player = start(&folder, "board pig --players Ann,bot:mine.rhai --seed 2 --fast");
    player.sees("b bank");
    player.press("b");
    player.exits(Some(2));
    let shown = player.screen().contents();
    assert!(["thinking", "no idea", "dicecup board --resume"].iter().all(|text| shown.contains(text)), "{shown}");

    let mut player = start(folder.write("mine.rhai", "fn choose(game) { hold() }"), "board --fast");
    player.sees("Pig: Ann and mine, after 1 move");
    player.press("\r");
    player.sees("round 2");
}

#[test]
fn a_stop_gives_the_terminal_back_until_the_board_goes_on() {
    let folder = Folder::new();
    let mut player = start(&folder, "board pig --players Ann,Bo --seed 2 --fast");
    player.sees("q quit");
    let shown = settle(&mut player);
    for _ in 0..2 {
        player.signal(Signal::TSTP);
        player.stops();
        player.wait_until(|screen| screen.trim().is_empty());
        assert!(player.has_first_modes() && !player.screen().alternate_screen());
        player.signal(Signal::CONT);
        player.sees("q quit");
        assert!(settle(&mut player).split_whitespace().eq(shown.split_whitespace()));
    }
    player.press("q");
    player.finish();
}

#[test]
fn the_board_ends_when_its_terminal_closes_without_a_signal() {
    use std::io::Read;
    let folder = Folder::new();
    let (mut pty, pts) = pty_process::blocking::open().unwrap();
    pty.resize(pty_process::Size::new(24, 80)).unwrap();
    // Only the shell gets the hang-up.
    let script = r#"trap : HUP; timeout --foreground -s KILL 30 "$0" board pig --players A,B"#;
    let shell =
        pty_process::blocking::Command::new("sh").args(["-c", &format!("{script}; exit $?"), crate::support::binary()]);
    let mut shell = shell
        .env("TERM", "xterm")
        .env("HOME", folder.path(""))
        .env("XDG_STATE_HOME", folder.path(""))
        .spawn(pts)
        .unwrap();
    let (mut shown, mut chunk) = (Vec::new(), [0; 4096]);
    while !String::from_utf8_lossy(&shown).contains("quit") {
        let length = pty.read(&mut chunk).unwrap();
        shown.extend(&chunk[..length]);
    }
    drop(pty);
    assert_eq!(shell.wait().unwrap().code(), Some(2));
}

#[test]
fn the_coach_stays_as_it_was_left() {
    let folder = Folder::new();
    for was_on in [false, true, false] {
        let mut player = start(&folder, "board pig --set target=9 --players Ann,Bo --seed 2 --fast");
        assert_eq!(player.sees("? rules").contains("coach off"), was_on);
        player.press("cq");
        player.finish();
    }
}
