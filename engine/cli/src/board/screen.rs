//! Borrows the whole terminal, and gives it back as it was however the board ends.

use std::io::{self, BufWriter, Stdout, Write};

use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::terminal::{disable_raw_mode, enable_raw_mode};

use self::stderr::Diverted;
use crate::interrupt::with_last_act;

/// The other screen, and clicks and the wheel in SGR's form. crossterm's own command would also report each
/// movement of the mouse.
const ENTER: &str = "\x1b[?1049h\x1b[?1000h\x1b[?1006h";
/// The reverse, with plain text and a cursor.
const LEAVE: &str = "\x1b[?1006l\x1b[?1000l\x1b[0m\x1b[?1049l\x1b[?25h";
/// Room for a whole screen, so that it appears at once.
const BUFFER_BYTES: usize = 1 << 16;

pub type Screen = Terminal<CrosstermBackend<BufWriter<Stdout>>>;

/// Restores the terminal when it is dropped, as it also is by a panic.
struct Loan<'a>(&'a Diverted);

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        restore(self.0);
    }
}

fn send(codes: &str) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(codes.as_bytes()).and_then(|()| stdout.flush())
}

fn enter() -> io::Result<()> {
    enable_raw_mode()?;
    send(ENTER)
}

fn leave() {
    // A terminal that has hung up cannot be restored, and need not be.
    let _ = send(LEAVE);
    let _ = disable_raw_mode();
}

fn restore(stderr: &Diverted) {
    leave();
    stderr.end();
}

/// Gives the terminal back and stops the process, until the shell brings it to the foreground again.
#[cfg(unix)]
pub fn suspend(screen: &mut Screen) -> io::Result<()> {
    leave();
    signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGTSTP)?;
    reclaim(screen)
}

/// Takes the terminal again in whatever state a shell has left it, and has the next screen drawn whole.
#[cfg(unix)]
pub fn reclaim(screen: &mut Screen) -> io::Result<()> {
    // Touching it from the background would stop the process, even where `kill` has woken it to end.
    while rustix::termios::tcgetpgrp(io::stdin()).is_ok_and(|owner| owner != rustix::process::getpgrp()) {
        std::thread::sleep(std::time::Duration::from_millis(50));
    }
    // crossterm would do nothing if it took the terminal to be raw still.
    disable_raw_mode()?;
    enter()?;
    screen.swap_buffers();
    send("\x1b[2J")
}

/// Runs `work` on the terminal. What is written to stderr meanwhile is shown afterwards.
pub fn lend<T>(work: impl FnOnce(&mut Screen) -> io::Result<T>) -> io::Result<T> {
    let stderr = Diverted::begin();
    let last_act = || {
        // While this is held, nothing more is drawn.
        let stdout = io::stdout().lock();
        restore(&stderr);
        stdout
    };
    with_last_act(last_act, || {
        let _loan = Loan(&stderr);
        enter()?;
        let screen = Terminal::new(CrosstermBackend::new(BufWriter::with_capacity(BUFFER_BYTES, io::stdout())))?;
        // Its own drop would only show the cursor, and would panic if that failed on a closed terminal.
        work(&mut std::mem::ManuallyDrop::new(screen))
    })
}

/// Scripts, other programs and panics all write to stderr, which would spoil the screen.
#[cfg(unix)]
mod stderr {
    use std::fs::File;
    use std::io::{self, IsTerminal, Seek};
    use std::os::fd::{AsFd, AsRawFd, OwnedFd};
    use std::sync::{Mutex, PoisonError};

    /// The terminal, and the file that stands in for it.
    pub struct Diverted(Mutex<Option<(OwnedFd, File)>>);

    fn point_at(target: &impl AsRawFd) {
        // SAFETY: both descriptors are open, and stderr stays open whether or not the call succeeds.
        unsafe { libc::dup2(target.as_raw_fd(), libc::STDERR_FILENO) };
    }

    impl Diverted {
        pub fn begin() -> Self {
            let terminal = io::stderr().as_fd().try_clone_to_owned().ok().filter(IsTerminal::is_terminal);
            let diverted = terminal.and_then(|terminal| Some((terminal, tempfile::tempfile().ok()?)));
            Self(Mutex::new(diverted.inspect(|(_, file)| point_at(file))))
        }

        pub fn end(&self) {
            if let Some((terminal, mut file)) = self.0.lock().unwrap_or_else(PoisonError::into_inner).take() {
                point_at(&terminal);
                let _ = file.rewind().and_then(|()| io::copy(&mut file, &mut File::from(terminal)));
            }
        }
    }
}

#[cfg(not(unix))]
mod stderr {
    pub struct Diverted;

    impl Diverted {
        pub fn begin() -> Self {
            Self
        }

        pub fn end(&self) {}
    }
}
