//! The solvers against a plain search of the real game, on small random variants.

mod pigs;
mod search;
mod tiles;
mod yahtzee;

use std::sync::Arc;

use rayon::prelude::*;

pub(super) use self::yahtzee::random_yahtzee;
use super::{Effort, Goal, Problem, Solution, Solutions, Solvable, Value};
use crate::dice::ChaCha;
use crate::rules::yahtzee::Yahtzee;
use crate::rules::{Settings, Standard};

/// The choices that make up one random variant.
struct Draw(ChaCha);

impl Draw {
    fn new(seed: u64) -> Self {
        Self(ChaCha::new(seed))
    }

    fn between(&mut self, least: u32, most: u32) -> u32 {
        least + self.0.roll(most - least + 1) - 1
    }

    fn one_in(&mut self, cases: u32) -> bool {
        self.0.roll(cases) == 1
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.0.index(items.len())]
    }
}

fn settings<S: Settings>(changes: &str) -> S {
    let mut settings = S::default();
    settings.apply(&changes.split_whitespace().map(|change| change.parse().unwrap()).collect::<Vec<_>>()).unwrap();
    settings
}

fn win(seats: usize) -> Problem {
    Problem { seats, goal: Goal::Win }
}

/// The expected score, or each seat's chance.
fn headline<G: Solvable>(solution: &Solution<G>) -> Vec<f64> {
    match solution.value() {
        Value::ExpectedScore(score) => vec![score],
        Value::WinChances(chances) => chances,
    }
}

fn solved<G: Solvable>(game: G, problem: Problem) -> Vec<f64> {
    headline(&Solution::new(&Arc::new(game), problem, &Effort::default()).unwrap())
}

fn refusal<G: Solvable>(game: G, problem: Problem) -> String {
    Solution::new(&Arc::new(game), problem, &Effort::default()).unwrap_err().to_string()
}

#[test]
fn a_shared_solution_is_computed_once_even_inside_a_busy_pool() {
    let game = |changes| Arc::new(Yahtzee::build(settings(changes), &mut Standard).unwrap());
    let solutions = Solutions::default();
    let solve = |changes| solutions.prepare(&game(changes), Problem::SOLO_SCORE).unwrap().get().unwrap();
    let pool = rayon::ThreadPoolBuilder::new().num_threads(7).build().unwrap();
    let all: Vec<_> = pool.install(|| (0..200).into_par_iter().map(|_| solve("dice=3 upper_threshold=30")).collect());
    assert!(!Arc::ptr_eq(&solve("dice=3 upper_threshold=50"), &all[0]));
    assert!(all.iter().all(|solution| Arc::ptr_eq(solution, &all[0])));
}
