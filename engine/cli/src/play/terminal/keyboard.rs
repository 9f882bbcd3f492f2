//! The keyboard while the line editor is not reading it. Only Unix lets it be watched.

#[cfg(not(unix))]
pub use elsewhere::{Modes, Muted, wait_for_line};
#[cfg(unix)]
pub use unix::{Modes, Muted, wait_for_line};

#[cfg(unix)]
mod unix {
    use std::io::stdin;
    use std::time::Duration;

    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    use rustix::termios::{LocalModes, OptionalActions, Termios, tcgetattr, tcsetattr};

    /// Whether a whole line is typed within this time, or `None` if that cannot be told. It stays unread.
    pub fn wait_for_line(time: Duration) -> Option<bool> {
        let ready = poll(&mut [PollFd::new(&stdin(), PollFlags::IN)], Some(&Timespec::try_from(time).ok()?));
        match ready {
            Err(rustix::io::Errno::INTR) => Some(false),
            other => other.ok().map(|count| count > 0),
        }
    }

    /// How the terminal treats keys at one moment.
    pub struct Modes(Option<Termios>);

    impl Modes {
        pub fn now() -> Self {
            Self(tcgetattr(stdin()).ok())
        }

        pub fn restore(&self) {
            if let Some(modes) = &self.0 {
                let _ = tcsetattr(stdin(), OptionalActions::Now, modes);
            }
        }
    }

    /// While it lives, keys are not echoed, so they cannot land in the middle of a bot's line.
    pub struct Muted(Modes);

    impl Muted {
        pub fn new() -> Self {
            let before = Modes::now();
            if let Some(mut muted) = before.0.clone() {
                muted.local_modes.remove(LocalModes::ECHO);
                let _ = tcsetattr(stdin(), OptionalActions::Now, &muted);
            }
            Self(before)
        }
    }

    impl Drop for Muted {
        fn drop(&mut self) {
            self.0.restore();
        }
    }
}

#[cfg(not(unix))]
mod elsewhere {
    pub fn wait_for_line(_time: std::time::Duration) -> Option<bool> {
        None
    }

    pub struct Modes;

    impl Modes {
        pub fn now() -> Self {
            Self
        }

        pub fn restore(&self) {}
    }

    pub struct Muted;

    impl Muted {
        pub fn new() -> Self {
            Self
        }
    }
}
