//! Expands one turn into its graph, depth first and without recursion, since a turn may be very long.

use rustc_hash::FxHashMap;

use super::budget::{MOST_TURN_STEPS, MOST_TURN_VALUES, check_growth, too_wide};
use super::formula::Kind;
use super::graph::Graph;
use super::growing::{GrowingGraph, OpenPlace, Task};
use super::model::{Model, Point, PointId};
use super::policy::{Decision, Lineup};
use super::stalling;
use crate::solve::size::{MOST_BYTES, work};
use crate::solve::{Effort, SolveError};
use crate::text::grouped;

/// The work of following one outcome or option.
const STEPS_PER_EDGE: f64 = 30.0;

const CHOICES_AMONG_MANY: SolveError = SolveError::Unsolved {
    solved: "a game in which somebody has a choice is solved for one or two seats, or for one or two teams of one size",
    instead: "for more, `dicecup sim` measures how other bots do",
};

/// Where a graph starts.
#[derive(Clone, Copy)]
pub enum Root {
    Game,
    Turn,
    Point(PointId),
}

/// Who plays, and what may be spent.
pub struct Expander<'a, M: Model> {
    pub model: &'a mut M,
    lineup: &'a mut Lineup<M::Game>,
    seats: usize,
    force: bool,
    most_turn_steps: f64,
    /// By point and seat, the decisions that depend on nothing else.
    habits: FxHashMap<(PointId, usize), Option<usize>>,
    /// Its own work so far.
    steps: f64,
}

impl<'a, M: Model> Expander<'a, M> {
    pub fn new(model: &'a mut M, lineup: &'a mut Lineup<M::Game>, seats: usize, effort: &Effort) -> Self {
        let (force, most_turn_steps) = (effort.force, effort.most_steps.min(MOST_TURN_STEPS));
        Self { model, lineup, seats, force, most_turn_steps, habits: FxHashMap::default(), steps: 0.0 }
    }

    /// The work so far, the model's included.
    pub fn steps(&self) -> f64 {
        self.steps + self.model.spent().steps
    }

    /// Refuses at once a game whose positions differ by a round that has no end.
    pub fn refuse_endless_rounds(&mut self) -> Result<(), SolveError> {
        let round = self.model.unbounded_round().filter(|_| !self.force);
        round.map_or(Ok(()), |round| stalling::refuse_endless_rounds(self.model, self.lineup, (round, self.seats)))
    }

    pub fn expand(&mut self, slots: &[M::Slot], root: Root) -> Result<Graph<M::Slot>, SolveError> {
        let mut draft = GrowingGraph::new(slots);
        let (most_steps, mut checked) = (self.steps() + self.most_turn_steps, 0);
        let (state, point) = match root {
            Root::Point(point) => (0, point),
            _ => draft.go(0, &mut self.steps, |cursor| self.model.open(matches!(root, Root::Game), cursor))?,
        };
        let mut found = self.enter(&mut draft, state, point)?;
        for count in 0_u64.. {
            let Some(frame) = draft.frames.last_mut() else { break };
            if let Some(node) = found {
                draft.pending.push((node, frame.chance));
            }
            found = if frame.next == frame.end { Some(draft.finish_frame()) } else { self.follow(&mut draft)? };
            if count % 64 == 0 && !self.force {
                check_growth(self.model, &draft.states, MOST_TURN_VALUES, &mut checked)?;
                if self.steps() > most_steps || draft.bytes() as f64 > MOST_BYTES / 4.0 {
                    let passed =
                        if self.steps() > most_steps { work(self.most_turn_steps) } else { "1 GiB".to_owned() };
                    let found = grouped(draft.states.len() as u64);
                    let limit =
                        format!("after {found} positions within one turn, that turn has passed the limit of {passed}");
                    return Err(too_wide(self.model, &draft.states, limit));
                }
            }
        }
        Ok(draft.finish(found.expect("the last frame to finish is the root")))
    }

    /// Follows the top frame's next edge. Gives the node that it leads to, unless that needs a frame first.
    #[inline]
    fn follow(&mut self, draft: &mut GrowingGraph<M::Slot>) -> Result<Option<u32>, SolveError> {
        let top = draft.frames.len() - 1;
        let OpenPlace { state, task, next, .. } = draft.frames[top];
        draft.frames[top].next += 1;
        self.steps += STEPS_PER_EDGE;
        let (state, point) = match task {
            Task::Throw(point) => {
                let (state, (point, chance)) =
                    draft.go(state, &mut self.steps, |cursor| self.model.land(point, next, cursor))?;
                draft.frames[top].chance = chance;
                (state, point)
            }
            Task::Choose(point, _) => return Ok(draft.visit(state, Task::Act(self.model.action(point, next)), 1)),
            Task::Act(action) => draft.go(state, &mut self.steps, |cursor| self.model.act(action, cursor))?,
        };
        self.enter(draft, state, point)
    }

    #[inline]
    fn enter(
        &mut self,
        draft: &mut GrowingGraph<M::Slot>,
        state: u32,
        point: PointId,
    ) -> Result<Option<u32>, SolveError> {
        let (options, is_against) = match self.model.point(point) {
            Point::Exit => return Ok(Some(draft.exit(state, point))),
            Point::Chance { outcomes } => return Ok(draft.visit(state, Task::Throw(point), outcomes)),
            Point::Choice { options, is_against } => (options, is_against),
        };
        let decision = if options == 1 { Some(Some(0)) } else { self.ask_bot(draft, state, point)? };
        let kind = match decision {
            Some(Some(option)) => return Ok(draft.visit(state, Task::Act(self.model.action(point, option)), 1)),
            Some(None) => Kind::Mean,
            None if self.seats > 2 => return Err(CHOICES_AMONG_MANY),
            None if is_against => Kind::Lowest,
            None => Kind::Highest,
        };
        draft.push_frame(state, Task::Choose(point, kind), options);
        Ok(None)
    }

    /// The [`Decision::option`] of the bot that must choose, if it is a bot.
    #[expect(clippy::option_option, reason = "a bot may pick no one option")]
    fn ask_bot(
        &mut self,
        draft: &mut GrowingGraph<M::Slot>,
        state: u32,
        point: PointId,
    ) -> Result<Option<Option<usize>>, SolveError> {
        if self.lineup.is_empty() {
            return Ok(None);
        }
        let cursor = draft.cursor(state);
        let seat = self.model.seat_at(point, &cursor);
        let Some(bot) = &mut self.lineup[seat] else { return Ok(None) };
        if let Some(&habit) = self.habits.get(&(point, seat)) {
            return Ok(Some(habit));
        }
        let Decision { option, reads, steps, .. } = bot.decide(&self.model.state_at(point, cursor.slots()))?;
        self.steps += steps;
        let properties = reads.properties.iter().map(String::as_str).chain(["moves"]).map(Some);
        let read = properties.chain(reads.is_whole.then_some(None));
        if read.filter(|&property| self.model.touch_property(property, point, &cursor)).count() == 0 {
            self.habits.insert((point, seat), option);
        }
        Ok(Some(option))
    }
}
