//! What a correct program does with a transcript's inputs.

use dicecup_games::catalog::Catalog;
use dicecup_rules::dialogue::Entrant;
use dicecup_transcripts::check::{GameChange, Problem, Verdict};
use dicecup_transcripts::transcript::{Expectation, Failure, FailureKind, Input, Lined, Replay, Step, Transcript};

use super::Match;
use crate::process::{PerStream, Stream};

/// An input, and what must follow it.
pub struct Cue {
    /// The input, with its line in the transcript.
    pub input: Lined<Input>,
    /// How long each stream is once the engine has answered.
    pub ends: PerStream<usize>,
    /// The `expect` and `reject` steps on that answer.
    pub expectations: Vec<Lined<Expectation>>,
}

impl Cue {
    /// Its `expect` steps.
    pub fn wanted(&self) -> Vec<&Lined<Expectation>> {
        self.expectations.iter().filter(|step| step.value.is_wanted).collect()
    }
}

/// The engine's side of a transcript.
pub struct Model {
    /// The opening, then each input.
    pub cues: Vec<Cue>,
    /// All that the engine printed.
    pub output: PerStream<Vec<u8>>,
    /// The lines of steps that do not hold on the engine, and so are in the program's own words.
    pub steps_in_other_words: Vec<usize>,
    /// Whether the dialogue ends. If not, it waits at a prompt.
    pub finished: bool,
    /// Whether the transcript's last step ends the input, even after the dialogue has ended.
    pub ends_input: bool,
    /// Whether the dice follow from a seed that is typed.
    pub asks_for_seed: bool,
    /// The seed in use.
    pub seed: u64,
    /// Every roll, in order.
    pub rolls: Vec<u32>,
}

fn refusal(line: usize, reason: &str) -> Problem {
    Problem::new(Some(line), format!("this transcript cannot check a program: {reason}"))
}

fn names_a_bot(line: &str) -> bool {
    line.split(',').any(|name| matches!(Entrant::parse(name), Ok(Entrant::Bot(_))))
}

/// With `--match expect`, the `expect` and `reject` steps may be in words that the engine does not use.
fn flaw(failure: &Failure, mode: Match) -> Option<Problem> {
    let mut problem = Problem::from(failure);
    if matches!(failure.kind, FailureKind::Unmet { .. } | FailureKind::Rejected { .. }) {
        if mode == Match::Expect {
            return None;
        }
        problem.details.push_str("If this step is in the program's own words, use `--match expect`.\n");
    }
    problem.message = format!("the transcript fails on dicecup's own game: {}", problem.message);
    Some(problem)
}

impl Model {
    /// Replays a transcript, or refuses it. One that fails on the engine is refused too, since no program is to blame.
    pub fn of(
        transcript: &mut Transcript,
        change: &GameChange,
        catalog: &Catalog,
        mode: Match,
        verdict: &mut Verdict,
    ) -> Result<Self, Problem> {
        if let Some(players) = &transcript.players {
            return Err(refusal(players.line, "`players` skips the set-up prompts; type the answers under `inputs`"));
        }
        let game = change.apply(transcript, catalog)?;
        let asks_for_seed = game.asks_for_seed();
        if let Some(seed) = transcript.seed.as_ref().filter(|_| asks_for_seed) {
            return Err(refusal(seed.line, "`seed` skips the prompt for the seed; type it under `inputs`"));
        }
        let setup = transcript.setup(&*game)?;
        let mut bot_line = None;
        let replay = transcript.replay_watched(&game, &setup, catalog, &mut |session, text, line| {
            bot_line = bot_line.or(line.filter(|_| session.wants_names() && names_a_bot(text)));
        });
        if let Some(line) = bot_line {
            return Err(refusal(line, "it seats a bot, and only dicecup has those"));
        }
        let (replay, _) = replay?;
        verdict.warnings.extend(replay.warnings.iter().map(Problem::from));
        verdict.problems.extend(replay.slips.iter().map(Problem::from));
        verdict.problems.extend(replay.failures.iter().filter_map(|failure| flaw(failure, mode)));
        if let Some(last) = verdict.problems.pop() {
            return Err(last);
        }
        if mode == Match::Expect && !transcript.has_expectations() {
            return Err(Problem::new(None, "it has no `expect` step, so `--match expect` checks nothing"));
        }
        Ok(Self::new(transcript, replay, asks_for_seed))
    }

    fn new(transcript: &Transcript, replay: Replay, asks_for_seed: bool) -> Self {
        let mut output = PerStream::<Vec<u8>>::default();
        let mut cues = Vec::with_capacity(replay.exchanges.len());
        for exchange in replay.exchanges {
            output[Stream::Out].extend(exchange.printed.stdout().bytes());
            output[Stream::Err].extend(exchange.printed.stderr().bytes());
            cues.push(Cue { input: exchange.input, ends: output.lengths(), expectations: exchange.expectations });
        }
        Self {
            cues,
            output,
            steps_in_other_words: replay.failures.iter().map(|failure| failure.line).collect(),
            finished: replay.finished,
            ends_input: transcript.steps.last().is_some_and(|step| step.value == Step::Eof),
            asks_for_seed: asks_for_seed && transcript.rolls.is_empty(),
            seed: replay.seed,
            rolls: replay.rolls,
        }
    }

    /// The cue whose answer holds this byte of a stream, or the last one.
    pub fn cue_at(&self, stream: Stream, offset: usize) -> usize {
        self.cues.partition_point(|cue| cue.ends[stream] <= offset).min(self.cues.len() - 1)
    }
}
