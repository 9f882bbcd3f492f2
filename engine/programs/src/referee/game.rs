//! Plays one game against the program.

use std::collections::VecDeque;
use std::fmt::Write;
use std::io;
use std::process::ExitStatus;
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use dicecup_games::observed::Offer;
use dicecup_rules::dice::ChaCha;
use dicecup_rules::limits::MIB;
use dicecup_rules::text::{counted, quoted, size};

use super::adapter::{Adapter, Answers};
use super::facts::{self, Claim, Fact, Found};
use super::fault::{Fault, FaultKind, Place};
use super::follower::{Follower, Lost};
use super::listener::{Listener, MOST_BYTES, Stop};
use super::player::{Act, Player, Reply};
use super::record::{Mark, Record};
use super::screen::without_echo;
use crate::process::{CommandLine, Running, StartError, Wiring, signal_name};
use crate::referee::observed::Observed;

/// Tells the program which game this is, so that a test can seed its dice.
const GAME_VARIABLE: &str = "DICECUP_GAME";
const MOST_LINES: u64 = 20_000;
const MOST_SCREEN_BYTES: usize = 16 * MIB;
/// The most prompts in a row with no die and no move between them.
const MOST_IDLE_PROMPTS: usize = 50;
/// How much of a flood is read.
const FLOOD_BYTES: usize = 16 * 1024;
/// Words of a stack trace.
const TRACE_WORDS: [&str; 4] = ["Traceback", "Exception", "Error", "panic"];

/// A program, and how to play it.
pub struct Referee<'a> {
    /// How to read and answer it.
    pub adapter: &'a Adapter,
    /// What to run.
    pub command: &'a CommandLine,
    /// How many games to play.
    pub games: u64,
    /// The seed of the referee's moves.
    pub seed: u64,
    /// Whether illegal moves and junk are typed too.
    pub probes: bool,
    /// How long the program may take between two prompts.
    pub timeout: Duration,
    /// Once this is set, the games end at once.
    pub interrupted: &'a AtomicBool,
}

/// What the games of one run learn about the program together.
#[derive(Default)]
pub struct Habits {
    reads_are_seen: AtomicBool,
    leaves_throws_out: AtomicBool,
}

/// Why a game says nothing about the program.
#[derive(Debug, thiserror::Error)]
pub enum GameError {
    #[error(transparent)]
    NotStarted(#[from] StartError),
    #[error("lost touch with the program: {0}")]
    Link(#[from] io::Error),
    #[error(transparent)]
    Lost(#[from] Lost),
    #[error("the referee was interrupted")]
    Interrupted,
}

impl Referee<'_> {
    /// Plays the game with this number. When this returns, the program's process group is gone.
    pub(super) fn play(&self, number: u64, start: &Rc<Observed>, habits: &Habits) -> Result<Record, GameError> {
        let leaves_throws_out = habits.leaves_throws_out.load(Relaxed);
        let process = Running::start(self.command, &[(GAME_VARIABLE, number.to_string())], Wiring::Screen)?;
        let seed = ChaCha::game_seeds(self.seed, number).next().unwrap_or_default();
        let mut game = Game {
            adapter: self.adapter,
            listener: Listener::new(process, self.timeout, &habits.reads_are_seen, self.interrupted),
            follower: Follower::new(self.adapter, start),
            // A probe may spoil a game, so every other one has none.
            player: Player::new(self.adapter, seed, self.probes && number % 2 == 1),
            record: Record { number, ..Record::default() },
            last: None,
            untyped: VecDeque::new(),
            typed: (String::new(), 0),
            idle: (0, Vec::new()),
            has_named_winner: false,
        };
        game.record.counts.matches = vec![0; self.adapter.patterns().count()];
        match game.run() {
            Err(GameError::Lost(lost)) => game.record.obstacle = Some(lost.to_string()),
            result => result?,
        }
        let Follower { faults, faults_if_all_is_shown, throws, .. } = game.follower;
        habits.leaves_throws_out.fetch_or(throws.has_unseen(), Relaxed);
        let throws = throws.finish(leaves_throws_out || throws.has_unseen(), &self.adapter.names.legend);
        Ok(Record { faults, faults_if_all_is_shown, throws, ..game.record })
    }
}

struct Game<'a> {
    adapter: &'a Adapter,
    listener: Listener<'a>,
    follower: Follower<'a>,
    player: Player<'a>,
    record: Record,
    /// The last prompt, and the reply to it.
    last: Option<(usize, Reply)>,
    /// The rest of that reply's lines.
    untyped: VecDeque<String>,
    /// The last line typed, and how many there have been.
    typed: (String, u64),
    /// A step of the game, and the prompts since.
    idle: (u32, Vec<usize>),
    has_named_winner: bool,
}

fn hole_of(claim: &Claim) -> &str {
    match claim {
        Claim::Dice(_) => "dice",
        Claim::Sum(_) => "sum",
        Claim::Turn => "player",
        Claim::Value(value) => &value.field,
        Claim::Move(_) => "move",
        Claim::Winners(_) => "winner",
    }
}

impl Game<'_> {
    fn run(&mut self) -> Result<(), GameError> {
        let adapter = self.adapter;
        loop {
            let may_be_silent = !self.untyped.is_empty() || self.follower.probe().is_some();
            let (text, stop) = self.listener.listen(|text| adapter.prompt_ending(text).is_some(), may_be_silent)?;
            let text = without_echo(&text, &self.typed.0).trim_end();
            let text = if stop == Stop::Flooded {
                &text[..text[..text.floor_char_boundary(FLOOD_BYTES)].rfind('\n').unwrap_or(0)]
            } else {
                text
            };
            let prompt = adapter.prompt_ending(text).filter(|_| stop == Stop::Prompt);
            let (asked, start) = (prompt.as_ref().map(|(at, _)| *at), self.record.screen.len());
            let matches = facts::find(adapter, text, prompt);
            self.note(text, &matches);
            // Between the lines of one move, the screen shows a position that the rules do not have.
            if matches!(stop, Stop::Prompt | Stop::Waiting) && !self.untyped.is_empty() {
                self.type_next()?;
                continue;
            }
            self.follow(&facts::facts(adapter, &matches), text, start)?;
            let last_line = text.rsplit('\n').next().unwrap_or_default();
            let place = Place { text: last_line, end: self.record.screen.len(), pattern: None };
            let again = self.last.as_ref().filter(|_| self.follower.probe().is_some()).map(|(prompt, _)| *prompt);
            let fault = match (stop, asked.or(again)) {
                (Stop::Interrupted, _) => return Err(GameError::Interrupted),
                (Stop::Exited(status), _) => return self.end(status, text, place),
                (Stop::Hung, _) => {
                    let printed = format!("no prompt for {} s", self.listener.timeout.as_secs_f64());
                    Fault::new(FaultKind::Hang, "a prompt, or the end of the program").printed(printed)
                }
                (Stop::Flooded, _) => {
                    let printed = format!("more than {} with no prompt", size(MOST_BYTES));
                    Fault::new(FaultKind::Flood, "a prompt, or the end of the program").printed(printed)
                }
                (_, None) => {
                    self.record.obstacle = self.follower.interpretation().map(|_| match place.text {
                        "" => "the program waits for a line without printing a prompt".to_owned(),
                        text => {
                            format!("the program waits at {}, which is not among the `prompts`", quoted(text.trim()))
                        }
                    });
                    return Ok(());
                }
                (_, Some(prompt)) => match self.answer(prompt, place)? {
                    Some(fault) => fault,
                    None if self.follower.interpretation().is_none() => return Ok(()),
                    None => continue,
                },
            };
            self.follower.add(fault.at(place));
            return Ok(());
        }
    }

    /// Adds text to the screen, and counts its matches.
    fn note(&mut self, text: &str, matches: &[Found]) {
        let start = self.record.screen.len();
        self.record.screen.push_str(text);
        for (pattern, found) in matches {
            self.record.counts.matches[*pattern] += 1;
            if self.record.number == 1 {
                let line = self.adapter.patterns().nth(*pattern).map_or(0, |pattern| pattern.line);
                let holes =
                    found.holes.iter().map(|filled| (filled.name.clone(), filled.text.trim().to_owned())).collect();
                self.record.marks.push(Mark { span: start + found.span.start..start + found.span.end, line, holes });
            }
        }
    }

    fn follow(&mut self, facts: &[Fact], text: &str, start: usize) -> Result<(), Lost> {
        for fact in facts {
            let place =
                Place { text: &text[fact.span.clone()], end: start + fact.span.end, pattern: Some(fact.pattern) };
            if self.follower.take(fact, place)? {
                let hole = hole_of(&fact.claim);
                let player =
                    fact.player.filter(|_| matches!(fact.claim, Claim::Dice(_) | Claim::Sum(_))).map(|_| "player");
                [hole]
                    .into_iter()
                    .chain(player)
                    .for_each(|hole| *self.record.counts.checks.entry(hole.to_owned()).or_default() += 1);
                self.has_named_winner |= matches!(fact.claim, Claim::Winners(_));
            }
        }
        Ok(())
    }

    fn end(&mut self, status: ExitStatus, text: &str, place: Place) -> Result<(), GameError> {
        // Some programs end with a code of their own once they have named the winner.
        let is_orderly = self.has_named_winner && !TRACE_WORDS.iter().any(|word| text.contains(word));
        let crash = match (signal_name(status), status.code()) {
            _ if let Some(excess) = self.listener.process.excess()? => Some(format!("it was stopped: it {excess}")),
            (Some(signal), _) => Some(format!("it was ended by {signal}")),
            (None, Some(code)) if code != 0 && !is_orderly => Some(format!("it ended with exit code {code}")),
            _ => None,
        };
        if let Some(printed) = crash {
            self.follower.add(Fault::new(FaultKind::Crash, "a whole game, and exit code 0").printed(printed).at(place));
        } else {
            self.follower.take_end(Place { text: "it ended here", ..place })?;
            self.record.is_finished = self.follower.interpretation().is_some();
        }
        Ok(())
    }

    /// Answers a prompt, unless a fault has ended the game. The result is a fault that ends it now.
    fn answer(&mut self, prompt: usize, place: Place) -> Result<Option<Fault>, Lost> {
        let answers = &self.adapter.prompts[prompt].answers;
        let is_asked_again = matches!(&self.last, Some((last, Reply { act: Act::Move(_), .. })) if *last == prompt);
        if let Answers::ByMove(_) = answers {
            let has_stepped =
                self.follower.interpretation().is_none_or(|interpretation| interpretation.steps > self.idle.0 + 1);
            self.follower.take_prompt(answers, !is_asked_again || has_stepped, place)?;
            if self
                .follower
                .interpretation()
                .is_some_and(|interpretation| self.player.misses_roll(interpretation, answers))
            {
                self.follower.add(Fault::new(FaultKind::LegalMoveRefused, "the offer of another roll").at(place));
                self.follower.settle();
            }
        }
        let Some(interpretation) = self.follower.interpretation().cloned() else { return Ok(None) };
        if self.idle.0 != interpretation.steps {
            self.idle = (interpretation.steps, Vec::new());
        }
        let reply = match answers {
            _ if self.idle.1.len() >= MOST_IDLE_PROMPTS => None,
            _ if self.typed.1 >= MOST_LINES || self.record.screen.len() > MOST_SCREEN_BYTES => {
                let printed = format!("{} for {}", size(self.record.screen.len()), counted(self.typed.1, "typed line"));
                return Ok(Some(Fault::new(FaultKind::Endless, "an end").printed(printed)));
            }
            Answers::Fixed(all) => {
                let times = self.record.counts.matches[self.adapter.reads.len() + prompt] as usize;
                let answer = &all[times.clamp(1, all.len()) - 1];
                Some(Reply { text: self.adapter.spell(answer, &Offer::default(), &[]), act: Act::Nothing })
            }
            Answers::ByMove(_) if self.follower.probe().is_some() && !self.idle.1.contains(&prompt) => {
                return Ok(Some(Fault::new(FaultKind::IllegalMoveAccepted, "the same question again")));
            }
            Answers::ByMove(_) => self.player.reply(&interpretation, prompt),
        };
        let Some(reply) = reply else {
            let printed = format!("{}, again and again", quoted(place.text.trim()));
            return Ok(Some(
                Fault::new(FaultKind::LegalMoveRefused, "a die or a move after this answer").printed(printed),
            ));
        };
        self.idle.1.push(prompt);
        self.follower.plan = self.player.plan(&interpretation).cloned();
        self.record.counts.moves += u64::from(matches!(reply.act, Act::Move(_)));
        self.record.counts.probes += u64::from(reply.act == Act::Probe);
        self.untyped = reply.text.split('\n').map(str::to_owned).collect();
        self.last = Some((prompt, reply));
        self.type_next().map(|()| None)
    }

    /// Types the reply's next line. With the last, the reply takes effect.
    fn type_next(&mut self) -> Result<(), Lost> {
        let line = self.untyped.pop_front().unwrap_or_default();
        self.listener.type_line(&line);
        let space = if self.record.screen.ends_with('\n') || self.record.screen.is_empty() { "" } else { " " };
        let _ = writeln!(self.record.screen, "{space}«{line}»");
        self.typed = (line, self.typed.1 + 1);
        match &self.last {
            Some((prompt, reply)) if self.untyped.is_empty() => {
                self.follower.take_reply(reply, &self.adapter.prompts[*prompt].answers)
            }
            _ => Ok(()),
        }
    }
}
