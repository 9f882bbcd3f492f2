//! Runs the real binary on a pseudo-terminal, as a player would.

use std::io::{Read, Write};
use std::process::Child;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use pty_process::blocking::{Command, Pts, Pty};

use crate::support::{Folder, binary};

/// Only keeps a hang from stalling the suite.
const PATIENCE: Duration = Duration::from_mins(1);

pub struct Player {
    pty: Arc<Pty>,
    child: Child,
    chunks: mpsc::Receiver<Vec<u8>>,
    /// All that was printed, escape sequences included.
    pub raw: Vec<u8>,
    /// How much of the plain text has been looked at.
    seen: usize,
    modes_before: String,
    /// A terminal that has been given so much of `raw`.
    terminal: (vt100::Parser, usize),
}

fn modes(pty: &Pty) -> String {
    format!("{:?}", rustix::termios::tcgetattr(pty).unwrap())
}

impl Player {
    /// Stands in [`Player::text`] where the line editor clears a line to draw a prompt on it.
    pub const PROMPT_MARK: &str = "¶";

    pub fn start(folder: &Folder, args: &str, environment: &[(&str, &str)]) -> Self {
        Self::start_sized(folder, args, environment, (80, 40))
    }

    /// The same on so many columns and rows. Its state and its cache are kept in the folder.
    pub fn start_sized(folder: &Folder, args: &str, environment: &[(&str, &str)], (columns, rows): (u16, u16)) -> Self {
        let (pty, pts): (Pty, Pts) = pty_process::blocking::open().unwrap();
        pty.resize(pty_process::Size::new(rows, columns)).unwrap();
        let modes_before = modes(&pty);
        let command = Command::new(binary()).args(args.split_whitespace()).current_dir(folder.path(""));
        let homes = [("HOME", "home"), ("XDG_STATE_HOME", "state"), ("XDG_CACHE_HOME", "cache")];
        let command = command.env_clear().envs(homes.map(|(name, path)| (name, folder.path(path))));
        let child = command.env("TERM", "xterm").envs(environment.iter().copied()).spawn(pts).unwrap();
        let pty = Arc::new(pty);
        let (reader, (sender, chunks)) = (Arc::clone(&pty), mpsc::channel());
        std::thread::spawn(move || {
            let mut chunk = [0; 4096];
            while let Ok(length @ 1..) = (&*reader).read(&mut chunk) {
                let _ = sender.send(chunk[..length].to_vec());
            }
        });
        let terminal = (vt100::Parser::new(rows.try_into().unwrap(), columns.try_into().unwrap(), 0), 0);
        Self { pty, child, chunks, raw: Vec::new(), seen: 0, modes_before, terminal }
    }

    /// What a terminal would show of all that has been read.
    pub fn screen(&mut self) -> &vt100::Screen {
        let (parser, given) = &mut self.terminal;
        parser.process(&self.raw[std::mem::replace(given, self.raw.len())..]);
        parser.screen()
    }

    /// Waits until the screen is as wanted, and gives its text.
    #[track_caller]
    pub fn wait_until(&mut self, is_wanted: impl Fn(&str) -> bool) -> String {
        loop {
            let text = self.screen().rows(0, u16::MAX).collect::<Vec<_>>().join("\n");
            if is_wanted(&text) {
                return text;
            }
            match self.chunks.recv_timeout(PATIENCE) {
                Ok(chunk) => self.raw.extend(chunk),
                Err(error) => panic!("{error}, and the screen is:\n{text}"),
            }
        }
    }

    /// Waits until the screen shows a text.
    #[track_caller]
    pub fn sees(&mut self, text: &str) -> String {
        self.wait_until(|screen| screen.contains(text))
    }

    pub fn resize(&mut self, columns: u16, rows: u16) {
        self.screen();
        self.terminal.0.screen_mut().set_size(rows.try_into().unwrap(), columns.try_into().unwrap());
        self.pty.resize(pty_process::Size::new(rows, columns)).unwrap();
    }

    /// All that was printed, as it reads.
    pub fn text(&self) -> String {
        let whole_characters = self.raw.utf8_chunks().next().map_or("", |chunk| chunk.valid());
        let marked = whole_characters.replace("\r\x1b[K", Self::PROMPT_MARK);
        anstream::adapter::strip_str(&marked).to_string().replace('\r', "")
    }

    /// Waits for the first of some texts. Gives its place in the list, and what came before it.
    #[track_caller]
    pub fn wait_for_any(&mut self, texts: &[&str]) -> (usize, String) {
        loop {
            let unseen = self.text().split_off(self.seen);
            if let Some((at, which)) =
                texts.iter().zip(0..).filter_map(|(text, which)| Some((unseen.find(text)?, which))).min()
            {
                self.seen += at + texts[which].len();
                return (which, unseen[..at].to_owned());
            }
            match self.chunks.recv_timeout(PATIENCE) {
                Ok(chunk) => self.raw.extend(chunk),
                Err(error) => panic!("{error}, and no {texts:?} in:\n{unseen}"),
            }
        }
    }

    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> String {
        self.wait_for_any(&[text]).1
    }

    pub fn press(&mut self, keys: &str) {
        (&*self.pty).write_all(keys.as_bytes()).unwrap();
    }

    /// Types a line at the prompt that is showing.
    #[track_caller]
    pub fn enter(&mut self, line: &str) {
        self.press(&format!("{line}\r"));
        self.wait_for("\n");
    }

    /// Waits for a prompt and answers it. Gives what came before it.
    #[track_caller]
    pub fn answer(&mut self, prompt: &str, line: &str) -> String {
        let before = self.wait_for(prompt);
        self.enter(line);
        before
    }

    /// Waits for a clean exit that leaves the terminal as it was.
    #[track_caller]
    pub fn finish(&mut self) {
        self.exits(Some(0));
    }

    /// Whether the terminal's modes are as they were at the start.
    pub fn has_first_modes(&self) -> bool {
        modes(&self.pty) == self.modes_before
    }

    /// Waits until a signal has stopped the program.
    pub fn stops(&self) {
        use rustix::process::{Pid, WaitId, WaitIdOptions, waitid};
        waitid(WaitId::Pid(Pid::from_child(&self.child)), WaitIdOptions::STOPPED).unwrap();
    }

    pub fn signal(&self, signal: rustix::process::Signal) {
        rustix::process::kill_process(rustix::process::Pid::from_child(&self.child), signal).unwrap();
    }

    /// The same with any exit code, or with none after a signal.
    #[track_caller]
    pub fn exits(&mut self, code: Option<i32>) {
        while let Ok(chunk) = self.chunks.recv_timeout(PATIENCE) {
            self.raw.extend(chunk);
        }
        assert_eq!(self.child.wait().unwrap().code(), code, "{}", self.text());
        assert_eq!(modes(&self.pty), self.modes_before);
        let screen = self.screen();
        assert!(!screen.alternate_screen() && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None);
    }
}

/// As `kill -9`.
impl Drop for Player {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
