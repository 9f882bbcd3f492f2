//! A pty for stdin and stdout that passes every byte as it is, and a pipe for stderr.

use std::collections::VecDeque;
use std::ffi::CString;
use std::io;
use std::os::fd::OwnedFd;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags, fcntl_setfl, open};
use rustix::io::{Errno, read, write};
use rustix::pty::{grantpt, ptsname, unlockpt};
use rustix::termios::{LocalModes, OptionalActions, SpecialCodeIndex, tcgetattr, tcsetattr};

use super::launch::Launch;
use super::link::{CHUNK_BYTES, Link, Reading, Wiring};
use super::streams::{Output, PerStream, Stream};

/// The terminal's own keys are moved to bytes that UTF-8 never uses, so that no typed text is taken for them.
const END_KEY: u8 = 0xfe;
const UNUSED_KEY: u8 = 0xfd;
/// A terminal drops the rest of a long line, so a line is handed over in parts that every system takes.
const PART_BYTES: usize = 250;
/// The end of a terminal's input lasts for one read, so it is typed again and again.
const ENDS_AT_ONCE: usize = 256;
const FLAGS: OFlags = OFlags::RDWR.union(OFlags::NOCTTY).union(OFlags::CLOEXEC);

pub struct Pty {
    /// The pty's master, and stderr's pipe.
    ends: PerStream<OwnedFd>,
    is_open: PerStream<bool>,
    slave_path: CString,
    queued: VecDeque<u8>,
    input_ended: bool,
}

impl Pty {
    pub fn connect(launch: &mut Launch, wanted: Wiring) -> io::Result<Self> {
        // `posix_openpt` cannot set close-on-exec everywhere, and other threads are starting programs.
        let master = open(c"/dev/ptmx", FLAGS, Mode::empty())?;
        grantpt(&master)?;
        unlockpt(&master)?;
        let slave_path = ptsname(&master, Vec::new())?;
        let slave = open(&slave_path, FLAGS, Mode::empty())?;

        let mut modes = tcgetattr(&slave)?;
        modes.make_raw();
        // Line by line, so that a read takes one line and the input can end.
        modes.local_modes |= LocalModes::ICANON;
        modes.special_codes[SpecialCodeIndex::VEOF] = END_KEY;
        modes.special_codes[SpecialCodeIndex::VERASE] = UNUSED_KEY;
        modes.special_codes[SpecialCodeIndex::VKILL] = UNUSED_KEY;
        tcsetattr(&slave, OptionalActions::Now, &modes)?;

        let (errors, stderr) = io::pipe()?;
        let ends = PerStream([master, errors.into()]);
        ends.0.iter().try_for_each(|end| fcntl_setfl(end, OFlags::NONBLOCK))?;
        let stderr = if wanted == Wiring::Screen { slave.try_clone()? } else { stderr.into() };
        launch.connect([slave.try_clone()?, slave, stderr]);
        Ok(Self { ends, is_open: PerStream([true; 2]), slave_path, queued: VecDeque::new(), input_ended: false })
    }

    fn write_queued(&mut self) {
        if self.input_ended && self.queued.is_empty() {
            self.queued.extend([END_KEY; ENDS_AT_ONCE]);
        }
        while !self.queued.is_empty() {
            // A full terminal takes the rest later, and a closed one has no reader to miss it.
            let Ok(count @ 1..) = write(&self.ends[Stream::Out], self.queued.as_slices().0) else {
                return;
            };
            self.queued.drain(..count);
        }
    }

    /// Looks at the program's side. It is opened anew each time, since holding it would hide the program's end.
    fn probe(&self) -> rustix::io::Result<Reading> {
        let slave = open(&self.slave_path, FLAGS | OFlags::NONBLOCK, Mode::empty())?;
        let mut unread = [PollFd::new(&slave, PollFlags::IN)];
        poll(&mut unread, Some(&Timespec::default()))?;
        if unread[0].revents().contains(PollFlags::IN) {
            return Ok(Reading::Busy);
        }
        // Linux lets one reader at a time into a terminal, and turns even an empty read away while one is inside.
        let is_blocked = cfg!(target_os = "linux") && read(&slave, &mut [0_u8; 0]) == Err(Errno::AGAIN);
        Ok(if is_blocked { Reading::Blocked } else { Reading::Unknown })
    }
}

impl Link for Pty {
    fn type_line(&mut self, line: &str) {
        for part in line.as_bytes().chunks(PART_BYTES) {
            self.queued.extend(part);
            // After some text, the end key hands that text over and ends nothing.
            self.queued.extend((part.len() == PART_BYTES).then_some(END_KEY));
        }
        self.queued.push_back(b'\n');
    }

    fn end_input(&mut self) {
        self.input_ended = true;
    }

    fn receive(&mut self, wait: Duration, output: &mut Output) -> io::Result<bool> {
        self.write_queued();
        let open = Stream::BOTH.into_iter().filter(|&stream| self.is_open[stream]);
        let mut watched: Vec<PollFd> = open.map(|stream| PollFd::new(&self.ends[stream], PollFlags::IN)).collect();
        match poll(&mut watched, Some(&Timespec::try_from(wait).unwrap_or_default())) {
            Ok(_) | Err(Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
        // Stderr comes second, so that what was written there before a prompt arrives with the prompt.
        let before = output.size();
        let mut chunk = [0; CHUNK_BYTES];
        for stream in Stream::BOTH {
            match read(&self.ends[stream], &mut chunk) {
                Ok(0) | Err(Errno::IO) => self.is_open[stream] = false,
                Ok(count) => output[stream].extend(&chunk[..count]),
                Err(Errno::AGAIN | Errno::INTR) => {}
                Err(error) => return Err(error.into()),
            }
        }
        Ok(output.size() > before)
    }

    fn is_closed(&self) -> bool {
        self.is_open.0 == [false; 2]
    }

    fn reading(&self) -> Reading {
        if self.queued.is_empty() { self.probe().unwrap_or(Reading::Unknown) } else { Reading::Busy }
    }

    fn is_taken_over(&self) -> bool {
        tcgetattr(&self.ends[Stream::Out]).is_ok_and(|modes| !modes.local_modes.contains(LocalModes::ICANON))
    }
}
