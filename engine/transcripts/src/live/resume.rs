//! Goes on from a transcript.

use std::rc::Rc;

use dicecup_games::catalog::Catalog;
use dicecup_games::definition::Instance;
use dicecup_games::session::{Detail, Session, SessionError, Setup, Waiting};

use crate::transcript::{Exchange, Failure, FailureKind, Input, Recording, Step, Transcript, TranscriptError};

/// What a replay of the transcript found.
#[derive(Default)]
pub struct Resumed {
    /// The dialogue so far.
    pub history: Vec<Exchange>,
    /// The `expect` steps that did not hold, which are no reason to stop.
    pub unmet: Vec<Failure>,
    /// Why a bot whose moves were recorded cannot go on.
    pub missing_bot: Option<SessionError>,
    /// As in [`Setup`], for whatever replays the transcript again.
    pub(super) catches_bots_up: bool,
}

/// Why a game cannot go on from a transcript.
#[derive(Debug)]
pub enum ResumeError {
    /// It does not replay.
    Transcript(TranscriptError),
    /// One of its steps cannot be taken.
    Step(Box<Failure>),
    /// The `eof` step on this line ends the input.
    Eof(usize),
}

/// How the bots' moves of a replay came about.
#[derive(Default)]
struct BotMoves {
    /// Those that bots made after the last step, each with the games finished before it.
    unrecorded: Vec<(String, usize)>,
    has_played_step: bool,
    /// Whether a bot ran after a `played` step, and whether a step followed that.
    ran_late: bool,
    is_followed: bool,
}

impl BotMoves {
    fn watch(&mut self, session: &Session, line: &str, step: Option<usize>) {
        if step.is_some() {
            self.unrecorded.clear();
            self.is_followed |= self.ran_late;
            self.has_played_step |= session.waiting() == Waiting::Bot;
        } else {
            self.unrecorded.push((line.to_owned(), session.results().len()));
            self.ran_late |= self.has_played_step;
        }
    }

    /// Whether steps were written for the moves of a bot that was not caught up, as in a plain replay.
    fn are_relied_on(&self, transcript: &Transcript) -> bool {
        let ends_on_move =
            transcript.steps.last().is_some_and(|step| matches!(step.value, Step::Type(_) | Step::Played(_)));
        self.is_followed || (self.ran_late && !ends_on_move)
    }
}

/// Replays `transcript`, and adds to `recording` what bots do after its last step.
pub(super) fn resume(
    game: &Rc<dyn Instance>,
    transcript: &Transcript,
    recording: &mut Recording,
    detail: Detail,
    catalog: &Catalog,
) -> Result<(Session, Resumed), ResumeError> {
    let setup = transcript.setup(&**game).map_err(ResumeError::Transcript)?;
    let replay = |catches_bots_up: bool| {
        let (mut moves, setup) = (BotMoves::default(), Setup { catches_bots_up, detail, ..setup.clone() });
        let mut watch = |session: &Session, line: &str, step: Option<usize>| moves.watch(session, line, step);
        (transcript.replay_watched(game, &setup, catalog, &mut watch), moves)
    };
    let (mut replayed, mut moves) = replay(true);
    let catches_bots_up = !moves.are_relied_on(transcript);
    if !catches_bots_up {
        (replayed, moves) = replay(false);
    }
    let (replay, mut session) = replayed.map_err(ResumeError::Transcript)?;
    let unrecorded = moves.unrecorded;
    let (unmet, stops): (Vec<Failure>, Vec<Failure>) =
        replay.failures.into_iter().partition(|failure| matches!(failure.kind, FailureKind::Unmet { .. }));
    if let Some(stop) = stops.into_iter().next() {
        return Err(ResumeError::Step(stop.into()));
    }
    if let Some(last) = replay.exchanges.last().filter(|last| last.input.value == Input::Eof && last.printed.is_empty())
    {
        return Err(ResumeError::Eof(last.input.line));
    }
    let missing_bot = session.load_recorded_bots().err();
    recording.count_closed_games(unrecorded.first().map_or(replay.games.len(), |(_, games)| *games));
    for (line, _) in unrecorded {
        recording.push(Step::Played(line));
    }
    Ok((session, Resumed { history: replay.exchanges, unmet, missing_bot, catches_bots_up }))
}
