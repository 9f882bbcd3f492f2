//! A game as the dice and lines that make it, and a table that is watched while they are given to it.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use dicecup_games::definition::Instance;
use dicecup_games::position::{Position, Telling};
use dicecup_games::session::{SessionError, Table};
use dicecup_rules::dialogue::Printed;
use dicecup_rules::game::{Datum, Die, Need, ThrowKind};
use dicecup_script::coverage::Coverage;

use super::goal::{Ending, Goal, Goals};

/// The work of an act besides its script and its text, in about tenths of a microsecond.
const WORK_PER_ACT: u64 = 40;
/// That pays for a question and a table of this size. Each further option or seat costs as much again, since the search
/// keeps them all in memory.
const USUAL_OPTIONS: usize = 100;
const USUAL_SEATS: usize = 10;
const NAMES: [&str; 10] = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ida", "Jo"];

/// What takes a game from one position to the next.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Act {
    /// The sides of all the dice of a throw.
    Throw(Vec<u32>),
    /// A line, which may be a wrong one.
    Line(String),
}

/// A game, or its beginning.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Play {
    pub seats: usize,
    /// The seed that gives its dice, in a game whose set-up asks for one.
    pub seed: Option<u64>,
    pub acts: Vec<Act>,
}

/// The people at a table of this size.
pub fn names(seats: usize) -> Vec<String> {
    (0..seats)
        .map(|seat| NAMES.get(seat).map_or_else(|| format!("Player {}", seat + 1), |&name| name.to_owned()))
        .collect()
}

/// The game that a suite is for.
pub struct Subject {
    pub game: Rc<dyn Instance>,
    /// What its scripts count into. Without it, no goal is looked for.
    pub coverage: Option<Arc<Coverage>>,
    /// Work is counted and not timed, so that a seed gives the same suite on every machine.
    pub work: Cell<u64>,
}

/// What some acts have brought about.
#[derive(Default)]
pub struct Seen {
    pub goals: Vec<(Goal, u64)>,
    pub text: String,
}

impl Seen {
    /// Takes the goals, each with its least distance.
    pub fn merge_into(&mut self, all: &mut Goals) {
        for (goal, distance) in self.goals.drain(..) {
            all.entry(goal).and_modify(|least| *least = distance.min(*least)).or_insert(distance);
        }
    }
}

/// A game in progress.
pub struct Watched<'a> {
    subject: &'a Subject,
    table: Table,
    telling: Telling,
}

impl Subject {
    pub fn new(game: Rc<dyn Instance>, coverage: Option<Arc<Coverage>>) -> Self {
        Self { game, coverage, work: 0.into() }
    }

    pub fn start(&self, seats: usize, seen: &mut Seen) -> Result<Watched<'_>, SessionError> {
        let mut out = self.printed();
        self.coverage.iter().for_each(|coverage| _ = coverage.take_trace(|_, _| {}));
        let table = Table::of_people(&*self.game, names(seats), &mut out)?;
        let watched = Watched { subject: self, table, telling: Telling::Told };
        watched.look(out, seen);
        Ok(watched)
    }

    /// Goes on from a session's table, in silence.
    pub fn watch(&self, table: &Table) -> Watched<'_> {
        Watched { subject: self, table: table.fork(Telling::Silent), telling: Telling::Silent }
    }

    /// Plays it all, and gives the goals that it shows.
    pub fn replay(&self, play: &Play) -> Result<(Watched<'_>, Goals), SessionError> {
        let (mut seen, mut goals) = (Seen::default(), Goals::new());
        let mut watched = self.start(play.seats, &mut seen)?;
        seen.merge_into(&mut goals);
        for act in &play.acts {
            watched.take(act, &mut seen)?;
            seen.merge_into(&mut goals);
        }
        Ok((watched, goals))
    }

    /// Whether a family's own messages, moves and faces are goals. An own game has its script's lines for those.
    fn seeks_messages(&self) -> bool {
        self.coverage.is_some() && !self.game.is_scripted()
    }

    fn printed(&self) -> Printed {
        let printed = Printed::new(self.game.rewording());
        if self.seeks_messages() { printed.noting_keys() } else { printed }
    }
}

impl Watched<'_> {
    /// A copy. Only an own game can be played in silence, since no other's dialogue could go on afterwards.
    pub fn fork(&self, telling: Telling) -> Self {
        let telling = if self.subject.game.is_scripted() { telling } else { Telling::Told };
        Self { subject: self.subject, table: self.table.fork(telling), telling }
    }

    pub fn position(&self) -> &dyn Position {
        self.table.position()
    }

    pub fn need(&self) -> Need {
        self.position().need()
    }

    pub fn is_scripted(&self) -> bool {
        self.subject.game.is_scripted()
    }

    pub fn accepts(&self, line: &str) -> bool {
        self.table.read(line).is_some()
    }

    /// The name of the question that is being asked.
    pub fn question(&self) -> String {
        let named = self.position().view(None).get("question").map(Datum::typed);
        named.unwrap_or_else(|| self.position().moves()[0].action.kind.name.to_owned())
    }

    /// Takes an act that is of the kind that is needed.
    pub fn take(&mut self, act: &Act, seen: &mut Seen) -> Result<(), SessionError> {
        match act {
            Act::Throw(sides) => self.throw(|at, _| sides.get(at).copied().unwrap_or(1), seen).1,
            Act::Line(line) => self.type_line(line, seen),
        }
    }

    /// Throws the dice that are needed. `side_of` gets each one's place in the throw, and the die.
    pub fn throw(
        &mut self,
        mut side_of: impl FnMut(usize, &Die) -> u32,
        seen: &mut Seen,
    ) -> (Act, Result<(), SessionError>) {
        let (mut out, mut sides, throw) = (self.subject.printed(), Vec::new(), self.position().throw());
        let (all_dice, is_draw) = throw.map(|throw| (throw.dice, throw.kind == ThrowKind::Draw)).unwrap_or_default();
        for (at, die) in all_dice.iter().enumerate() {
            // A bag has changed since the throw began.
            let bag = self.position().throw().filter(|_| is_draw && at > 0).map(|throw| Rc::clone(&throw.dice[0]));
            let die = bag.as_ref().unwrap_or(die);
            sides.push(side_of(at, die).clamp(1, die.sides));
            let face = die.faces.iter().rfind(|face| face.side <= sides[at]).filter(|_| self.subject.seeks_messages());
            seen.goals.extend(face.map(|face| (Goal::Face(face.name.clone()), 0)));
            if let Err(error) = self.table.roll(sides[at], &mut out) {
                return (Act::Throw(sides), Err(error.into()));
            }
        }
        self.look(out, seen);
        (Act::Throw(sides), Ok(()))
    }

    fn type_line(&mut self, line: &str, seen: &mut Seen) -> Result<(), SessionError> {
        let mut out = self.subject.printed();
        if let Some(index) = self.subject.seeks_messages().then(|| self.table.read(line)).flatten() {
            let made = self.position().moves().swap_remove(index);
            let has_name = matches!(made.action.argument, None | Some(Datum::Word(_)));
            seen.goals.extend(has_name.then(|| (Goal::Move(made.action.to_string(), made.points != 0), 0)));
        }
        if !self.table.type_line(line, &mut out)? && self.subject.coverage.is_some() {
            seen.goals.push((Goal::Wrong(self.question()), 0));
        }
        self.look(out, seen);
        Ok(())
    }

    /// Finishes what an act has printed, and notes what there is to see.
    fn look(&self, mut out: Printed, seen: &mut Seen) {
        match (self.telling, self.need()) {
            (Telling::Told, Need::Move { .. }) => self.table.prompt(&mut out),
            (Telling::Told, Need::Over) => self.table.end(&mut out),
            _ => {}
        }
        seen.text.clear();
        seen.text.extend(out.spans().map(|(_, text)| text));
        let options = if matches!(self.need(), Need::Move { .. }) { self.position().move_count() } else { 0 };
        let further = options.saturating_sub(USUAL_OPTIONS) + self.table.names().len().saturating_sub(USUAL_SEATS);
        let mut work = WORK_PER_ACT * (1 + further as u64) + out.len() as u64;
        if let Some(coverage) = &self.subject.coverage {
            work += coverage
                .take_trace(|script, hit| seen.goals.push((Goal::Probe { script, slot: hit.slot }, hit.distance)));
            seen.goals.extend(out.keys().iter().map(|key| (Goal::Message(key), 0)));
            let margins = self.position().rules().margins(self.position());
            seen.goals.extend(
                margins.into_iter().map(|(name, margin)| (Goal::Margin(name, margin.cmp(&0)), margin.unsigned_abs())),
            );
            self.look_at_progress(seen);
        }
        self.subject.work.update(|done| done + work);
    }

    fn look_at_progress(&self, seen: &mut Seen) {
        let (seats, round) = (self.table.names().len(), self.position().round());
        let is_over = self.need() == Need::Over;
        if round > 1 || is_over {
            seen.goals.push((Goal::Seats(seats), u64::from(round == 1)));
        }
        if is_over {
            let ending = match self.position().view(None).winners[..] {
                [] => Ending::Loss,
                [0] => Ending::FirstWins,
                [_] => Ending::OtherWins,
                _ => Ending::Tie,
            };
            seen.goals.push((Goal::Ending(ending), 0));
        }
    }
}
