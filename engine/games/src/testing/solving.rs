//! What the solvers' tests share: a plain search of the real game, and small random variants.

pub use super::search::{Searchable, assert_solved, first_seat_wins, searched_between};
use dicecup_rules::dice::ChaCha;
use dicecup_rules::game::Settings;
use dicecup_rules::solve::{Effort, Goal, Objective, Solution, Solvable, Worth};

/// The choices that make up one random variant.
pub struct Draw(pub ChaCha);

impl Draw {
    pub fn new(seed: u64) -> Self {
        Self(ChaCha::new(seed))
    }

    pub fn between(&mut self, least: u32, most: u32) -> u32 {
        least + self.0.roll(most - least + 1) - 1
    }

    pub fn one_in(&mut self, cases: u32) -> bool {
        self.0.roll(cases) == 1
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.0.index(items.len())]
    }
}

pub fn settings<S: Settings>(changes: &str) -> S {
    let mut settings = S::default();
    settings.apply(&changes.split_whitespace().map(|change| change.parse().unwrap()).collect::<Vec<_>>()).unwrap();
    settings
}

pub fn win(seats: usize) -> Objective {
    Objective { seats, goal: Goal::Win }
}

/// The expected score, or each seat's chance.
pub fn headline<G: Solvable>(solution: &Solution<G>) -> Vec<f64> {
    match solution.worth() {
        Worth::ExpectedScore(score) => vec![score],
        Worth::WinChances(chances) => chances,
    }
}

pub fn solved<G: Solvable>(game: &G, objective: Objective) -> Vec<f64> {
    headline(&Solution::new(game, objective, &Effort::default()).unwrap())
}

pub fn refusal<G: Solvable>(game: &G, objective: Objective) -> String {
    Solution::new(game, objective, &Effort::default()).unwrap_err().to_string()
}
