//! No input makes the board panic, so this test runs itself on a pty and panics there.

use std::io::Read;

use pty_process::blocking::Command;

use crate::board::screen::lend;

const IS_CHILD: &str = "DICECUP_TEST_PANIC";

#[test]
fn a_panic_gives_the_terminal_back_and_is_then_shown() {
    if std::env::var_os(IS_CHILD).is_some() {
        let _ = lend::<()>(|_| panic!("on purpose"));
    }
    let (mut pty, pts) = pty_process::blocking::open().unwrap();
    pty.resize(pty_process::Size::new(24, 80)).unwrap();
    let before = format!("{:?}", rustix::termios::tcgetattr(&pty).unwrap());
    let command = Command::new(std::env::current_exe().unwrap()).env(IS_CHILD, "1");
    let mut child = command.args(["a_panic_gives_the_terminal_back", "--nocapture"]).spawn(pts).unwrap();
    let mut printed = Vec::new();
    // A pty ends with an error.
    let _ = pty.read_to_end(&mut printed);
    assert!(!child.wait().unwrap().success());
    let printed = String::from_utf8_lossy(&printed);
    let places = ["\x1b[?1049h", "\x1b[?1049l", "on purpose"].map(|text| printed.find(text).expect(text));
    assert!(places.is_sorted(), "{printed:?}");
    assert_eq!(format!("{:?}", rustix::termios::tcgetattr(&pty).unwrap()), before);
}
