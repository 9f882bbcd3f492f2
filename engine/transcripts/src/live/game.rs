//! A session together with its recording.

use std::rc::Rc;

use dicecup_games::catalog::Catalog;
use dicecup_games::definition::Instance;
use dicecup_games::session::{Detail, Session, SessionError, Setup, Table, Waiting};
use dicecup_rules::dialogue::Printed;

use super::resume::resume;
use super::{ResumeError, Resumed};
use crate::transcript::{Input, Lined, Recording, Step, Transcript, TranscriptError};

/// A line that gave some dice, with how many lines, steps and rolls came before it.
struct Throw {
    line: String,
    lines: usize,
    steps: usize,
    rolls: usize,
}

/// What a pipe and a terminal both play.
pub struct LiveGame<'c> {
    /// The dialogue. Give it lines through this type, so that they are recorded.
    pub session: Session,
    /// Every step so far.
    pub recording: Recording,
    /// Where its bots come from.
    pub catalog: &'c Catalog,
    /// The game as its player named it.
    named: Transcript,
    /// For each typed line of the recording, whether it was accepted.
    accepted: Vec<bool>,
    /// The throws of real dice that have been typed since it was opened.
    throws: Vec<Throw>,
    /// The line on which the game failed. It is not recorded, so that the recording can be resumed.
    fatal_line: Option<String>,
    catches_bots_up: bool,
    detail: Detail,
    is_open: bool,
}

impl<'c> LiveGame<'c> {
    /// A new game, as its player `named` it and as its recording holds it.
    pub fn new(
        game: &Rc<dyn Instance>,
        named: Transcript,
        recorded: Transcript,
        detail: Detail,
        catalog: &'c Catalog,
    ) -> Result<Self, TranscriptError> {
        let mut session = Session::new(game, &Setup { detail, ..named.setup(&**game)? }, catalog)
            .map_err(|error| named.blame(error, None))?;
        session.go_live();
        Ok(Self {
            session,
            recording: Recording::new(recorded),
            catalog,
            named,
            accepted: Vec::new(),
            throws: Vec::new(),
            fatal_line: None,
            catches_bots_up: false,
            detail,
            is_open: false,
        })
    }

    /// A game that goes on from a file's recording.
    pub fn resume(
        game: &Rc<dyn Instance>,
        mut recording: Recording,
        detail: Detail,
        catalog: &'c Catalog,
    ) -> Result<(Self, Resumed), ResumeError> {
        let named = recording.with_live_bots();
        let (mut session, resumed) = resume(game, &named, &mut recording, detail, catalog)?;
        session.go_live();
        let typed = resumed.history.iter().filter(|exchange| matches!(exchange.input.value, Input::Line(_)));
        let accepted = typed.map(|exchange| exchange.accepted).collect();
        Ok((
            Self {
                session,
                recording,
                catalog,
                named,
                accepted,
                throws: Vec::new(),
                fatal_line: None,
                catches_bots_up: resumed.catches_bots_up,
                detail,
                is_open: true,
            },
            resumed,
        ))
    }

    /// A new game between the players of its last one, with other dice.
    pub fn rematch(&self, seed: u64) -> Result<Self, TranscriptError> {
        let players = self.session.logs().last().into_iter().flat_map(|log| &log.players);
        let players = Lined::unplaced(players.map(|player| Lined::unplaced(player.to_string())).collect::<Vec<_>>());
        let again = |played: &Transcript| Transcript {
            seed: Some(Lined::unplaced(seed)),
            players: Some(players.clone()),
            description: String::new(),
            rolls: Vec::new(),
            steps: Vec::new(),
            ..played.clone()
        };
        Self::new(
            self.session.game(),
            again(&self.named),
            again(self.recording.transcript()),
            self.detail,
            self.catalog,
        )
    }

    /// Whether real dice have been typed that can be taken back.
    pub fn has_throws(&self) -> bool {
        !self.throws.is_empty()
    }

    /// Runs up to the first line that must be typed. A resumed game is there already.
    pub fn open(&mut self) -> Result<(), SessionError> {
        let result = if std::mem::replace(&mut self.is_open, true) { Ok(()) } else { self.session.open() };
        self.close_games(result)
    }

    /// Takes a person's line: a move, an answer, or what real dice show.
    pub fn type_line(&mut self, line: &str) -> Result<(), SessionError> {
        if matches!(self.session.waiting(), Waiting::Roll { .. }) {
            let (lines, steps, rolls) =
                (self.accepted.len(), self.recording.transcript().steps.len(), self.session.rolls().len());
            let result = self.session.type_throw(line);
            if matches!(result, Ok(true)) {
                self.throws.push(Throw { line: line.to_owned(), lines, steps, rolls });
                self.recording.set_typed_rolls(self.session.rolls());
            }
            return self.close_games(result.map(drop));
        }
        let result = self.session.type_line(line);
        if let Ok(accepted) = result
            && self.recording.push_typed(line, accepted)
        {
            self.accepted.push(accepted);
        }
        self.fatal_line = result.is_err().then(|| line.to_owned());
        self.close_games(result.map(drop))
    }

    /// Ends the input. That is recorded only where it answers a question, so that a game can be resumed.
    pub fn end_input(&mut self) -> Result<(), SessionError> {
        let games = self.session.results().len();
        let result = self.session.end_input();
        if self.session.results().len() > games {
            self.recording.push(Step::Eof);
        }
        self.close_games(result)
    }

    /// Lets the bot whose turn it is make one move.
    pub fn move_bot(&mut self) -> Result<(), SessionError> {
        let result = self.session.ask_bot().and_then(|line| {
            self.session.type_for_bot(&line)?;
            self.recording.push(Step::Played(line));
            Ok(())
        });
        self.close_games(result)
    }

    /// False where that would take back a move after it has revealed a secret.
    pub fn may_undo(&self) -> bool {
        self.session.table().map_or_else(|| !self.session.game().has_secrets(), Table::may_undo)
    }

    /// What to tell a player for whom [`Self::undo`] has done nothing.
    pub fn why_no_undo(&self) -> &'static str {
        if self.may_undo() {
            "There is nothing that can be undone."
        } else {
            "Undo stops at the last thing that was revealed."
        }
    }

    /// Takes back the last accepted line. Gives that line, and what asked for it.
    pub fn undo(&mut self) -> Result<Option<(String, Printed)>, TranscriptError> {
        if !self.may_undo() {
            return Ok(None);
        }
        let last = self.accepted.iter().rposition(|&accepted| accepted);
        if let Some(throw) = self.throws.pop_if(|throw| last.is_none_or(|last| last < throw.lines)) {
            let mut shorter = self.recording.with_steps(throw.steps);
            shorter.set_typed_rolls(&self.session.rolls()[..throw.rolls]);
            self.go_back_to(shorter, throw.lines)?;
            self.session.ask_for_throw();
            return Ok(Some((throw.line, self.session.take_output())));
        }
        let Some((last, (shorter, line))) = last.and_then(|last| Some((last, self.recording.before_typed_line(last)?)))
        else {
            return Ok(None);
        };
        let asked = self.go_back_to(shorter, last)?;
        if self.recording.transcript().dice_are_typed {
            // The rolls that followed the line go with it.
            let mut shorter = self.recording.clone();
            shorter.set_typed_rolls(self.session.rolls());
            self.go_back_to(shorter, last)?;
        }
        Ok(asked.map(|asked| (line, asked)))
    }

    /// Replays a shorter recording, which has so many typed lines. Gives the last thing that it printed.
    fn go_back_to(&mut self, mut shorter: Recording, lines: usize) -> Result<Option<Printed>, TranscriptError> {
        // Another program need not make the same moves again.
        let keeps_moves = !shorter.transcript().external_bots.is_empty();
        let transcript = if keeps_moves { shorter.transcript().clone() } else { shorter.with_live_bots() };
        let game = self.session.game();
        let setup = Setup {
            catches_bots_up: self.catches_bots_up || keeps_moves,
            detail: self.detail,
            ..transcript.setup(&**game)?
        };
        let (replay, mut session) = transcript.replay_watched(game, &setup, self.catalog, &mut |_, _, _| {})?;
        session.go_live();
        shorter.count_closed_games(replay.games.len());
        (self.session, self.recording) = (session, shorter);
        self.accepted.truncate(lines);
        let asked = replay.exchanges.into_iter().rfind(|exchange| exchange.accepted && !exchange.printed.is_empty());
        Ok(asked.map(|asked| asked.printed))
    }

    /// The game as it was named, with the seed in use, once there is one.
    pub fn with_same_dice(&self) -> Option<Transcript> {
        let mut again = self.named.clone();
        let is_known = !again.dice_are_typed && (again.seed.is_some() || !self.session.rolls().is_empty());
        again.seed = Some(Lined::unplaced(self.session.seed()));
        again.generator = again.generator.filter(|&generator| generator != self.session.game().default_generator());
        is_known.then_some(again)
    }

    /// The game as it was named, with the lines typed so far and with its bots running.
    pub fn so_far(&self) -> Transcript {
        let mut steps = self.recording.with_live_bots().steps;
        steps.extend(self.fatal_line.clone().map(Step::Type).map(Lined::unplaced));
        Transcript { steps, rolls: self.recording.transcript().rolls.clone(), ..self.named.clone() }
    }

    fn close_games(&mut self, result: Result<(), SessionError>) -> Result<(), SessionError> {
        self.recording.close_games(self.session.results());
        if result.is_ok() {
            self.session.ask_for_throw();
        }
        result
    }
}
