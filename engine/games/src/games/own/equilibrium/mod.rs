//! Solves a game with secrets, for one or two seats.
//!
//! The [`graph`] has each state of the game once, with what the seats learn on the way to the next. A [`stage`] is all the
//! states that are still possible by what both seats know. Where only one is, a hand begins. The stages of a hand make a
//! tree, in which a [`pass`] carries a vector of each seat's secrets. The [`hands`] are solved from the last back, and
//! best replies to the result then prove how near it is.

mod bots;
mod graph;
mod hands;
mod pass;
mod stage;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use dicecup_rules::game::Game;
use dicecup_rules::solve::turns::Lineup;
use dicecup_rules::solve::{Effort, Goal, Objective, SolveError, Worth};
use dicecup_script::with_large_stack;

use self::graph::Graph;
use self::hands::Hands;
use self::stage::{Next, Stages};
use super::rules::OwnGame;
use super::state::State;

/// Before the whole game, one with only so many results of each throw is tried. If that is too large, so is the whole.
const TRIAL_OUTCOMES: usize = 3;

const UNSOLVED: SolveError = SolveError::Unsolved {
    solved: "a game with secrets is solved for one seat, or for two that play against each other",
    instead: "the bot `expert` plays it at any table, and `dicecup sim` measures how it does",
};

/// A solved game with secrets.
#[derive(Serialize, Deserialize)]
pub struct Equilibrium {
    pub objective: Objective,
    hands: Hands,
    /// For seat 0, with a game that nobody wins counted as half; how far that may be off; and the chance of such a game.
    value: f64,
    pub bound: f64,
    nobody: f64,
    /// The work that solving took.
    pub steps: f64,
}

/// Where a position is in a solution.
#[derive(Default)]
pub struct Place {
    hand: u32,
    /// Those of its moves in that hand's strategy.
    slots: std::ops::Range<usize>,
    /// By hand, the values of all its moves, once they have been asked for.
    values: FxHashMap<u32, Vec<f64>>,
}

/// Refuses a table that is not solved.
pub fn check_table(game: &OwnGame, seats: usize) -> Result<(), SolveError> {
    if seats > 2 || (seats == 2 && game.teams() == Some(1)) { Err(UNSOLVED) } else { Ok(()) }
}

impl Equilibrium {
    /// Seats without a bot play their best.
    pub fn new(
        game: &OwnGame,
        objective: Objective,
        lineup: &mut Lineup<OwnGame>,
        effort: &Effort,
    ) -> Result<Self, SolveError> {
        check_table(game, objective.seats)?;
        with_large_stack(|| {
            Stages::of(&mut Graph::new(game, objective, TRIAL_OUTCOMES, effort)?)?;
            let mut graph = Graph::new(game, objective, usize::MAX, effort)?;
            let mut hands = Hands::new(Stages::of(&mut graph)?, &graph);
            let budget = &mut graph.budget.clone();
            let (value, bound) = if lineup.iter().any(Option::is_some) {
                let has_bot = bots::ask_bots(&mut hands, &graph, lineup, budget)?;
                (hands.reply_to(has_bot, budget)?, 0.0)
            } else {
                hands.solve(budget)?
            };
            let nobody = if objective.seats == 2 { hands.chance_of_nobody(budget)? } else { 0.0 };
            Ok(Self { objective, hands, value, bound, nobody, steps: budget.steps })
        })
    }

    /// What the whole game is worth.
    pub fn worth(&self, game: &OwnGame) -> Worth {
        let chance = |value: f64| (value - self.nobody / 2.0).clamp(0.0, 1.0);
        match self.objective {
            Objective { goal: Goal::Score, .. } => {
                Worth::ExpectedScore(Goal::Score.merit(game.ranking(), self.value) + 0.0)
            }
            Objective { seats, .. } => Worth::WinChances([self.value, 1.0 - self.value].map(chance)[..seats].to_vec()),
        }
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        self.hands.bytes()
    }

    /// Finds a position that needs a move, by nothing but what the seat to move has learned.
    pub fn look_at(&self, game: &OwnGame, position: &State, place: &mut Place) -> Result<(), SolveError> {
        let (seat, stages) = (game.seat_to_move(position), &self.hands.stages);
        let lost = || SolveError::Failed("this position is not in the solution, so dicecup has a bug".to_owned());
        let mut learned: Vec<u64> = position.log.waits().map(|learned| learned[seat]).collect();
        learned.pop();
        let (mut hand, mut stage, mut offset, mut secret) = (0, stages.roots[&0], 0, 0);
        for learned in learned.into_iter().rev() {
            let here = &stages.all[stage as usize];
            match *here.next[seat].get(&(secret, learned)).ok_or_else(lost)? {
                Next::Hand(root) => (hand, stage, offset, secret) = (root, stages.roots[&root], 0, 0),
                Next::Link(link, next) => {
                    let link = &here.links[link as usize];
                    (stage, offset, secret) = (link.stage, offset + link.offset, next);
                }
            }
        }
        let slots = stages.all[stage as usize].slots_of(secret as usize);
        (place.hand, place.slots) = (hand, offset + slots.start..offset + slots.end);
        Ok(())
    }

    /// How often to make each move there.
    pub fn mix(&self, place: &Place) -> &[f64] {
        &self.hands.strategy(place.hand)[place.slots.clone()]
    }

    /// What one of them is worth to seat 0, by what the seat to move knows.
    pub fn value(&self, place: &mut Place, chosen: usize) -> f64 {
        let values =
            place.values.entry(place.hand).or_insert_with(|| with_large_stack(|| self.hands.move_values(place.hand)));
        values[place.slots.start + chosen]
    }
}
