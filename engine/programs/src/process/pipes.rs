//! Three pipes, each with a thread that does its blocking.

use std::io::{self, ErrorKind, PipeReader, PipeWriter, Read, Write};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::sync::{Arc, Weak};
use std::thread;
use std::time::Duration;

use super::launch::Launch;
use super::link::{CHUNK_BYTES, Link, Reading, Wiring};
use super::streams::{Output, Stream};

/// Chunks that may wait for us. Beyond them a flood waits in the program.
const CHUNKS_QUEUED: usize = 16;

pub struct Pipes {
    lines: Option<Sender<String>>,
    /// Only its thread keeps it, so that the input ends when the lines do.
    keyboard: Weak<Keyboard>,
    chunks: Receiver<(Stream, Vec<u8>)>,
    closed: bool,
}

/// Our end of the program's stdin.
struct Keyboard {
    pipe: PipeWriter,
    lines_unwritten: AtomicUsize,
}

impl Keyboard {
    fn write(&self, line: &str) -> io::Result<()> {
        (&self.pipe).write_all(line.as_bytes())?;
        self.lines_unwritten.fetch_sub(1, SeqCst);
        Ok(())
    }

    fn has_unread_text(&self) -> bool {
        let is_writing = self.lines_unwritten.load(SeqCst) > 0;
        #[cfg(unix)]
        if rustix::io::ioctl_fionread(&self.pipe).is_ok_and(|bytes| bytes > 0) {
            return true;
        }
        is_writing
    }
}

fn forward(stream: Stream, mut pipe: PipeReader, chunks: &SyncSender<(Stream, Vec<u8>)>) {
    let mut chunk = [0; CHUNK_BYTES];
    loop {
        match pipe.read(&mut chunk) {
            Ok(count @ 1..) if chunks.send((stream, chunk[..count].to_vec())).is_ok() => {}
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            _ => return,
        }
    }
}

impl Pipes {
    pub fn connect(launch: &mut Launch, wanted: Wiring) -> io::Result<Self> {
        let ((stdin, pipe), (out, stdout), (err, stderr)) = (io::pipe()?, io::pipe()?, io::pipe()?);
        let stderr = if wanted == Wiring::Screen { stdout.try_clone()? } else { stderr };
        launch.connect([stdin.into(), stdout.into(), stderr.into()]);

        let (lines, typed) = mpsc::channel::<String>();
        let writer = Arc::new(Keyboard { pipe, lines_unwritten: 0.into() });
        let keyboard = Arc::downgrade(&writer);
        // A write fails when the program has closed its input, which its output will show.
        thread::Builder::new().spawn(move || typed.iter().try_for_each(|line| writer.write(&line)))?;
        let (sender, chunks) = mpsc::sync_channel(CHUNKS_QUEUED);
        for (stream, pipe) in [(Stream::Out, out), (Stream::Err, err)] {
            let sender = sender.clone();
            thread::Builder::new().spawn(move || forward(stream, pipe, &sender))?;
        }
        Ok(Self { lines: Some(lines), keyboard, chunks, closed: false })
    }
}

impl Link for Pipes {
    fn type_line(&mut self, line: &str) {
        if let (Some(lines), Some(keyboard)) = (&self.lines, self.keyboard.upgrade()) {
            keyboard.lines_unwritten.fetch_add(1, SeqCst);
            let _ = lines.send(format!("{line}\n"));
        }
    }

    fn end_input(&mut self) {
        self.lines = None;
    }

    fn receive(&mut self, wait: Duration, output: &mut Output) -> io::Result<bool> {
        match self.chunks.recv_timeout(wait) {
            Ok((stream, chunk)) => {
                output[stream].extend(chunk);
                return Ok(true);
            }
            Err(RecvTimeoutError::Disconnected) if self.closed => thread::sleep(wait),
            Err(RecvTimeoutError::Disconnected) => self.closed = true,
            Err(RecvTimeoutError::Timeout) => {}
        }
        Ok(false)
    }

    fn is_closed(&self) -> bool {
        self.closed
    }

    fn reading(&self) -> Reading {
        let is_busy = self.keyboard.upgrade().is_some_and(|keyboard| keyboard.has_unread_text());
        if is_busy { Reading::Busy } else { Reading::Unknown }
    }
}
