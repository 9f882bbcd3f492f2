//! A program that answers each line with a line.

use std::io::{self, BufRead, BufReader, PipeReader, PipeWriter, Read, Write};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use dicecup_games::bot::{Conversation, Launcher};

use super::CommandLine;
use super::group::{Group, signal_name};
use super::roster::Listing;

/// An answer is a number, so more than this is none.
const ANSWER_BYTES: u64 = 1024;
/// How long a program has to end by itself, once its input has.
const GRACE: Duration = Duration::from_secs(1);
const LATE: &str = "; it must flush stdout after each answer, or else needs a higher `--external-timeout`";

/// How to start one.
#[derive(Debug)]
pub struct Answering {
    /// The program.
    pub command: CommandLine,
    /// How long it may take over one answer.
    pub timeout: Duration,
}

enum Answer {
    Line(String),
    /// A line with more behind it.
    TooMuch(String),
    Closed,
}

struct Started {
    /// First, so that it is dropped before the group is.
    listing: Option<Listing>,
    group: Group,
    /// Dropping it ends the program's input.
    questions: Option<Sender<String>>,
    answers: Receiver<Answer>,
    timeout: Duration,
}

impl Launcher for Answering {
    fn start(&self) -> Result<Box<dyn Conversation>, String> {
        let start = || -> io::Result<Started> {
            let ((its_input, input), (output, its_output)) = (io::pipe()?, io::pipe()?);
            let mut launch = self.command.prepare(&[])?;
            launch.command.stdin(its_input).stdout(its_output);
            let group = Group::start(launch)?;
            let listing = Some(Listing::of(group.id()));
            let ((questions, asked), (answered, answers)) = (mpsc::channel(), mpsc::channel());
            // On a thread of its own, since a write may block as well as a read.
            std::thread::Builder::new().spawn(move || relay(&asked, input, output, &answered))?;
            Ok(Started { listing, group, questions: Some(questions), answers, timeout: self.timeout })
        };
        Ok(Box::new(start().map_err(|error| self.command.why_not_started(&error))?))
    }
}

fn relay(questions: &Receiver<String>, mut input: PipeWriter, output: PipeReader, answers: &Sender<Answer>) {
    let mut output = BufReader::new(output);
    for question in questions {
        // One that has stopped reading may still have something to say.
        let _ = input.write_all((question + "\n").as_bytes());
        let mut line = Vec::new();
        let _ = (&mut output).take(ANSWER_BYTES).read_until(b'\n', &mut line);
        let text = String::from_utf8_lossy(&line).into_owned();
        let _ = answers.send(match output.buffer() {
            _ if line.is_empty() => Answer::Closed,
            [_, ..] if text.trim().parse::<usize>().is_ok() => Answer::TooMuch(text),
            _ => Answer::Line(text),
        });
    }
    drop(input);
    // So that it can still print as it ends.
    let _ = io::copy(&mut output, &mut io::sink());
}

impl Started {
    fn ends_soon(&mut self) -> bool {
        let started = Instant::now();
        while !self.group.has_exited().unwrap_or(true) {
            if started.elapsed() > GRACE {
                return false;
            }
            std::thread::sleep(Duration::from_millis(1));
        }
        true
    }

    fn how_it_ended(&mut self) -> String {
        let has_ended = self.ends_soon();
        self.listing.take_if(|_| has_ended);
        match has_ended.then(|| self.group.end().ok()).flatten() {
            Some(status) => match (signal_name(status), status.code()) {
                (Some(signal), _) => format!("it was killed by {signal}"),
                (_, code) => format!("it ended with exit code {}", code.unwrap_or_default()),
            },
            None => "it closed its stdout".to_owned(),
        }
    }
}

impl Conversation for Started {
    fn ask(&mut self, line: String) -> Result<String, String> {
        // If the relay has gone, so have its answers.
        let _ = self.questions.as_ref().map(|questions| questions.send(line));
        let complaint = match self.answers.recv_timeout(self.timeout) {
            Ok(Answer::Line(line)) => return Ok(line),
            Ok(Answer::TooMuch(line)) => {
                format!("it wrote more after its answer {}; anything else belongs on stderr", line.trim())
            }
            Ok(Answer::Closed) => format!("{} without answering", self.how_it_ended()),
            Err(_) => format!("it did not answer within {} s{LATE}", self.timeout.as_secs_f64()),
        };
        self.questions = None;
        Err(complaint)
    }
}

impl Drop for Started {
    fn drop(&mut self) {
        // One that has failed gets no time to end by itself.
        if self.questions.take().is_some() {
            self.ends_soon();
        }
    }
}
