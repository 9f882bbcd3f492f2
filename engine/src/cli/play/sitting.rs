//! A session together with its recording: what both a pipe and a terminal play.

use std::sync::Arc;

use super::record_file::RecordFile;
use crate::catalog::Catalog;
use crate::check::Problem;
use crate::cli::command_line::{play_command, repeat_command};
use crate::cli::scripts::ScriptOption;
use crate::cli::{CliError, output};
use crate::rules::Rules;
use crate::session::{Playable, Session, SessionError};
use crate::transcript::{Exchange, FailureKind, Input, Lined, Recording, Step, Transcript};

/// Where a game starts from.
pub enum Beginning {
    /// The game as the command line names it, and as a recording holds it.
    Fresh { named: Transcript, recorded: Box<Transcript> },
    /// The recording of a file.
    Resumed(Recording),
}

pub struct Sitting<'a, G: Playable> {
    pub game: &'a Arc<G>,
    pub catalog: &'a Catalog,
    pub session: Session<'a, G>,
    pub recording: Recording,
    pub file: Option<RecordFile>,
    /// The dialogue of a resumed game so far, until it has been shown.
    pub history: Vec<Exchange>,
    rules: &'a Rules,
    scripts: &'a ScriptOption,
    /// The game as its player named it.
    named: Transcript,
    /// For each typed line, whether it was accepted.
    accepted: Vec<bool>,
}

impl<'a, G: Playable> Sitting<'a, G> {
    pub fn begin(
        game: &'a Arc<G>,
        rules: &'a Rules,
        beginning: Beginning,
        file: Option<RecordFile>,
        catalog: &'a Catalog,
        scripts: &'a ScriptOption,
    ) -> Result<Self, CliError> {
        let (named, mut session, recording, history) = match beginning {
            Beginning::Fresh { named, recorded } => {
                let session = Session::new(game, &named.setup(rules)?, catalog)?;
                (named, session, Recording::new(*recorded), Vec::new())
            }
            Beginning::Resumed(mut recording) => {
                let transcript = recording.with_live_bots();
                let (session, history) = resume(game, rules, &transcript, &mut recording, catalog)?;
                (transcript, session, recording, history)
            }
        };
        session.go_live();
        let accepted = acceptances(&history);
        Ok(Self { game, catalog, session, recording, file, history, rules, scripts, named, accepted })
    }

    /// Runs up to the first line that must be typed. A resumed game is there already.
    pub fn open(&mut self, is_resumed: bool) -> Result<(), CliError> {
        let result = if is_resumed { Ok(()) } else { self.session.open() };
        self.note(result)
    }

    pub fn type_line(&mut self, line: &str) -> Result<(), CliError> {
        let result = self.session.type_line(line);
        if let Ok(accepted) = result
            && self.recording.push_typed(line, accepted)
        {
            self.accepted.push(accepted);
        }
        self.note(result.map(|_| ()))
    }

    /// Ends the input. That is recorded only where it answers a question, so that a game can be resumed.
    pub fn end_input(&mut self) -> Result<(), CliError> {
        let games = self.session.results().len();
        let result = self.session.end_input();
        if self.session.results().len() > games {
            self.recording.push(Step::Eof);
        }
        self.note(result)
    }

    pub fn move_bot(&mut self) -> Result<(), CliError> {
        let result = self.session.ask_bot().and_then(|line| {
            self.session.type_for_bot(&line)?;
            self.recording.push(Step::Played(line));
            Ok(())
        });
        self.note(result)
    }

    /// Takes back the last accepted line. Gives that line, and the exchange that asked for it.
    pub fn undo(&mut self) -> Result<Option<(String, Exchange)>, CliError> {
        let Some(last) = self.accepted.iter().rposition(|&accepted| accepted) else { return Ok(None) };
        let Some((mut shorter, line)) = self.recording.before_typed_line(last) else { return Ok(None) };
        let transcript = shorter.with_live_bots();
        let (replay, mut session) =
            transcript.replay_watched(self.game, &transcript.setup(self.rules)?, self.catalog, &mut |_, _, _| {})?;
        session.go_live();
        shorter.count_closed_games(replay.games.len());
        (self.session, self.recording) = (session, shorter);
        self.accepted.truncate(last);
        Ok(replay
            .exchanges
            .into_iter()
            .rfind(|exchange| exchange.accepted && exchange.printed.len() > 0)
            .map(|asked| (line, asked)))
    }

    pub fn save(&mut self) {
        if let Some(file) = &mut self.file {
            file.keep(&self.recording);
        }
    }

    /// The seed, once there is one, and a command that plays its dice again, if there is one.
    pub fn same_dice(&self) -> Option<(u64, Option<String>)> {
        let mut again = self.named.clone();
        let is_known = again.seed.is_some() || !self.session.rolls().is_empty();
        again.seed = Some(Lined::unplaced(self.session.seed()));
        again.generator = again.generator.filter(|&generator| generator != self.rules.default_generator());
        is_known.then(|| (self.session.seed(), play_command(&again, self.scripts)))
    }

    fn note(&mut self, result: Result<(), SessionError>) -> Result<(), CliError> {
        self.recording.close_games(self.session.results());
        result.map_err(|error| match error {
            SessionError::Bot { .. } if self.session.scene().is_some() => {
                let mut so_far = self.named.clone();
                so_far.steps = self.recording.with_live_bots().steps;
                CliError::Repeatable {
                    error: CliError::from(error).into(),
                    command: repeat_command(&so_far, self.scripts),
                }
            }
            _ => error.into(),
        })
    }
}

fn acceptances(history: &[Exchange]) -> Vec<bool> {
    let typed = history.iter().filter(|exchange| matches!(exchange.input.value, Input::Line(_)));
    typed.map(|exchange| exchange.accepted).collect()
}

fn resume<'a, G: Playable>(
    game: &Arc<G>,
    rules: &Rules,
    transcript: &Transcript,
    recording: &mut Recording,
    catalog: &'a Catalog,
) -> Result<(Session<'a, G>, Vec<Exchange>), CliError> {
    // The moves that bots make after the file's last step, each with the games finished before it.
    let mut unrecorded: Vec<(String, usize)> = Vec::new();
    let mut watch = |session: &Session<G>, line: &str, step: Option<usize>| match step {
        Some(_) => unrecorded.clear(),
        None => unrecorded.push((line.to_owned(), session.results().len())),
    };
    let (replay, mut session) = transcript.replay_watched(game, &transcript.setup(rules)?, catalog, &mut watch)?;
    for failure in &replay.failures {
        let problem = Problem::from(failure).render(&transcript.label);
        match failure.kind {
            FailureKind::Unmet { .. } => output::warning(problem.trim_end()),
            _ => return Err(CliError::Usage(format!("cannot resume {}", problem.trim_end()))),
        }
    }
    if let Some(last) = replay.exchanges.last().filter(|last| last.input.value == Input::Eof && last.printed.len() == 0)
    {
        let place = format!("{}:{}", transcript.label, last.input.line);
        return Err(CliError::Usage(format!(
            "cannot resume {place}: `eof` ends the input here; remove that step to go on"
        )));
    }
    if let Err(error) = session.load_recorded_bots() {
        output::warning(format_args!("the game will stop when this bot must choose: {error}"));
    }
    recording.count_closed_games(unrecorded.first().map_or(replay.games.len(), |(_, games)| *games));
    for (line, _) in unrecorded {
        recording.push(Step::Played(line));
    }
    Ok((session, replay.exchanges))
}
