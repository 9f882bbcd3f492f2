//! Drives a session with a transcript's steps.

use std::rc::Rc;

use dicecup_games::catalog::Catalog;
use dicecup_games::definition::Instance;
use dicecup_games::session::{Detail, GameResult, Session, SessionError, Setup, Waiting};
use dicecup_rules::dialogue::Printed;
use dicecup_rules::text::same_name;
use dicecup_script::with_large_stack;

use super::expect::Expectation;
use super::standstill::Standstill;
use super::window::Window;
use super::{Failure, FailureKind, Input, Lined, Step, Transcript, TranscriptError};

/// Failures kept from one replay. Later ones nearly always follow from the first.
const MAX_FAILURES: usize = 20;
/// Moves that bots make without a step, after which a scripted game is first tried out for an end.
const LONG_RUN: usize = 2000;

/// An input, and all that is printed until a person must type again: one window for `expect`.
#[derive(Debug, Clone)]
pub struct Exchange {
    /// The input, with its step's line.
    pub input: Lined<Input>,
    /// Whether the input was taken, and not refused as a wrong one.
    pub accepted: bool,
    /// What followed, bots' lines included.
    pub printed: Printed,
    /// The `expect` and `reject` steps on this window.
    pub expectations: Vec<Lined<Expectation>>,
}

/// What a transcript did.
#[derive(Debug, Clone, Default)]
pub struct Replay {
    /// The dialogue.
    pub exchanges: Vec<Exchange>,
    /// Whether the dialogue ended. If not, it waits at a prompt.
    pub finished: bool,
    /// The seed that was used.
    pub seed: u64,
    /// Every roll, in order.
    pub rolls: Vec<u32>,
    /// The finished games.
    pub games: Vec<GameResult>,
    /// The steps that did not hold.
    pub failures: Vec<Failure>,
    /// What is odd but no failure.
    pub warnings: Vec<Lined<String>>,
    /// The steps that YAML has read in another way than they were meant. `check` fails for these.
    pub slips: Vec<Lined<String>>,
}

/// Sees each line before it is typed: the session, the line, and its step's line in the file,
/// which a running bot's line lacks.
pub type Watcher<'w> = &'w mut dyn FnMut(&Session, &str, Option<usize>);

impl Transcript {
    /// Replays it.
    pub fn replay(&self, catalog: &Catalog) -> Result<Replay, TranscriptError> {
        let game = self.load_game(catalog)?;
        Ok(self.replay_watched(&game, &self.setup(&*game)?, catalog, &mut |_, _, _| {})?.0)
    }

    /// Replays it under a watcher, and also gives the session as the steps left it.
    pub fn replay_watched(
        &self,
        game: &Rc<dyn Instance>,
        setup: &Setup,
        catalog: &Catalog,
        watcher: Watcher,
    ) -> Result<(Replay, Session), TranscriptError> {
        let session = Session::new(game, setup, catalog).map_err(|error| self.blame(error, None))?;
        // Most of an endless game's time would go into drawing its board, so its limit is reached without that.
        let try_out = || {
            let session = Session::new(game, &Setup { detail: Detail::Prompts, ..setup.clone() }, catalog)?;
            Driver::new(self, session, &mut |_, _, _| {}, None).run()
        };
        // Another program need not make the same moves twice.
        let may_try_out = catalog.program_names().next().is_none();
        let mut driver = Driver::new(self, session, watcher, may_try_out.then_some(&try_out));
        let ran = if game.is_scripted() { with_large_stack(|| driver.run()) } else { driver.run() };
        ran.map_err(|error| self.blame(error, driver.line))?;

        let Driver { session, mut replay, .. } = driver;
        replay.finished = session.waiting() == Waiting::Ended;
        replay.seed = session.seed();
        replay.rolls = session.rolls().to_vec();
        replay.games = session.results().to_vec();
        let cut_short = self.doubts.iter().filter(|doubt| doubt.value.typed.is_none()).take(MAX_FAILURES);
        replay.slips.extend(cut_short.map(|doubt| doubt.clone().map(|doubt| doubt.message)));
        if let Some(first_unused) = self.rolls.get(replay.rolls.len()) {
            let unused = self.rolls.len() - replay.rolls.len();
            let value = format!("{unused} of the forced rolls {} never used", if unused == 1 { "was" } else { "were" });
            replay.warnings.push(Lined { line: first_unused.line, value });
        }
        Ok((replay, session))
    }
}

/// Plays the whole transcript in silence.
type TryOut<'w> = &'w dyn Fn() -> Result<(), SessionError>;

struct Driver<'w> {
    transcript: &'w Transcript,
    session: Session,
    watcher: Watcher<'w>,
    try_out: Option<TryOut<'w>>,
    replay: Replay,
    /// The line of the step being taken.
    line: Option<usize>,
}

impl<'w> Driver<'w> {
    fn new(transcript: &'w Transcript, session: Session, watcher: Watcher<'w>, try_out: Option<TryOut<'w>>) -> Self {
        Self { transcript, session, watcher, try_out, replay: Replay::default(), line: None }
    }

    fn run(&mut self) -> Result<(), SessionError> {
        let mut steps = &self.transcript.steps[..];
        self.session.open()?;
        let (mut input, mut accepted) = (Lined::unplaced(Input::Start), true);
        loop {
            let starts_exchange = |step: &Lined<Step>| matches!(step.value, Step::Type(_) | Step::Eof);
            let (within, rest) = steps.split_at(steps.iter().position(starts_exchange).unwrap_or(steps.len()));
            let mut stop = self.move_bots(within)?;
            let ended = self.session.waiting() == Waiting::Ended;
            // Ending the input of a dialogue that has ended loses nothing.
            let left_over = rest.first().filter(|_| ended && !matches!(rest, [Lined { value: Step::Eof, .. }]));
            stop = stop.or(left_over.map(|step| (step.line, FailureKind::LeftOver { steps: rest.len() })));
            let goes_on = stop.is_none() && !ended;
            self.close_exchange(input, accepted, within, stop);

            let Some((next, later)) = rest.split_first().filter(|_| goes_on) else {
                return Ok(());
            };
            steps = later;
            self.line = Some(next.line);
            if matches!(self.session.waiting(), Waiting::Roll { .. }) {
                return Err(SessionError::RollAwaited);
            }
            input = Lined { line: next.line, value: Input::Eof };
            if let Step::Type(line) = &next.value {
                (self.watcher)(&self.session, line, self.line);
                accepted = self.type_line(line, next.line)?;
                input.value = Input::Line(line.clone());
            } else {
                accepted = true;
                self.session.end_input()?;
            }
        }
    }

    /// Types the step on line `at`. One that looks like a slip is none if the game was asking for just that.
    fn type_line(&mut self, line: &str, at: usize) -> Result<bool, SessionError> {
        let doubts = &self.transcript.doubts;
        let mut here =
            doubts[doubts.partition_point(|doubt| doubt.line < at)..].iter().take_while(|doubt| doubt.line == at);
        let is_offered = || self.session.completions().iter().any(|offered| same_name(offered, line));
        let doubt = here.find(|doubt| doubt.value.typed.as_deref() == Some(line)).filter(|_| !is_offered());
        let accepted = self.session.type_line(line)?;
        let is_one_word = line.chars().all(char::is_alphanumeric);
        let slip = doubt.filter(|_| !(accepted && is_one_word) && self.replay.slips.len() < MAX_FAILURES);
        self.replay.slips.extend(slip.map(|doubt| doubt.clone().map(|doubt| doubt.message)));
        Ok(accepted)
    }

    /// Lets the bots move, from `played` steps while there are any. Gives the step that stops the replay, if one does.
    fn move_bots(&mut self, steps: &[Lined<Step>]) -> Result<Option<(usize, FailureKind)>, SessionError> {
        let mut played = steps.iter().filter_map(|step| match &step.value {
            Step::Played(text) => Some((step.line, text)),
            _ => None,
        });
        let (mut unrecorded, mut standstill) = (0, Standstill::default());
        while self.session.waiting() == Waiting::Bot {
            let (line, text) = match played.next() {
                Some((line, text)) => (Some(line), text.clone()),
                None => (None, self.session.ask_bot()?),
            };
            if let (Some(line), Some(bot)) = (line, self.session.checked_bot().map(str::to_owned)) {
                let now = self.session.ask_bot()?;
                if now != text {
                    return Ok(Some((line, FailureKind::PlaysOtherwise { bot, recorded: text, now })));
                }
            }
            unrecorded += usize::from(line.is_none());
            if unrecorded >= LONG_RUN && self.session.game().is_scripted() {
                self.try_out.take().map_or(Ok(()), |try_out| try_out())?;
                standstill.check(&self.session)?;
            }
            (self.watcher)(&self.session, &text, line);
            match (self.session.type_for_bot(&text), line) {
                (Err(SessionError::IllegalLine { refusal, .. }), Some(line)) => {
                    return Ok(Some((line, FailureKind::Illegal { text, refusal })));
                }
                (result, _) => result?,
            }
        }
        Ok(played.next().map(|(line, _)| match self.session.waiting() {
            Waiting::Ended => (line, FailureKind::LeftOver { steps: 1 + played.count() }),
            _ => (line, FailureKind::NoBotToMove),
        }))
    }

    fn close_exchange(
        &mut self,
        input: Lined<Input>,
        accepted: bool,
        steps: &[Lined<Step>],
        stop: Option<(usize, FailureKind)>,
    ) {
        let printed = self.session.take_output();
        let expectation = |step: &Lined<Step>| match &step.value {
            Step::Expect(text) | Step::Reject(text) => {
                let is_wanted = matches!(step.value, Step::Expect(_));
                Some(Lined { line: step.line, value: Expectation { text: text.clone(), is_wanted } })
            }
            _ => None,
        };
        let expectations: Vec<Lined<Expectation>> = steps.iter().filter_map(expectation).collect();
        if stop.is_some() || !expectations.is_empty() {
            let window = printed.without_bot_lines();
            let sought: Vec<&str> = expectations.iter().flat_map(|step| step.value.lines()).collect();
            let mut searched = [Window::new(&window, &sought)];
            let unmet = expectations.iter().filter_map(|Lined { line, value: step }| {
                Some((*line, FailureKind::of_step(step, step.breach(&mut searched)?, &window)))
            });
            // What was recorded after a bot's other move has not been played.
            let is_reached =
                |at: usize| !matches!(&stop, Some((line, FailureKind::PlaysOtherwise { .. })) if *line < at);
            let unmet: Vec<_> = unmet.filter(|(line, _)| is_reached(*line)).take(MAX_FAILURES).collect();
            let room = MAX_FAILURES.saturating_sub(self.replay.failures.len());
            let failures =
                unmet.into_iter().take(room).chain(stop).map(|(line, kind)| Failure::new(line, kind, &input, &window));
            self.replay.failures.extend(failures);
        }
        self.replay.exchanges.push(Exchange { input, accepted, printed, expectations });
    }
}
