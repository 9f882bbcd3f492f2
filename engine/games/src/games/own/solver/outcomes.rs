//! The distinct results of a throw, with their chances.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::games::own::blueprint::NamedDie;
use crate::games::own::throw::{Die, Throw};

/// The most faces in all the results of one throw.
const MOST_FACES: usize = 20_000_000;
/// The most results of one throw.
const MOST_OUTCOMES: usize = 1_000_000;

/// Each result as [`Throw::settle`] leaves it.
pub type Outcomes = Vec<(Vec<u32>, f64)>;

/// By face, how many sides or items show it.
fn counts(die: &NamedDie) -> Vec<u32> {
    let mut counts = vec![0; die.faces.len()];
    die.sides.iter().for_each(|&place| counts[place as usize] += 1);
    counts
}

/// Adds the dice one by one, and merges the orders. Gives up on a throw with too many results.
pub fn outcomes(throw: &Throw) -> Option<Outcomes> {
    let mut results: Outcomes = vec![(Vec::new(), 1.0)];
    for landed in 0..throw.len() {
        let (counts, is_drawn) = match throw {
            Throw::Draw { bag, .. } => (counts(bag), true),
            Throw::Roll { dice, .. } => match &dice[landed] {
                Die::Numbered(sides) => (vec![1; *sides as usize], false),
                Die::Named(die) => (counts(die), false),
            },
        };
        let mut longer = IndexMap::<Vec<u32>, f64, FxBuildHasher>::default();
        for (before, chance) in &results {
            for (&count, place) in counts.iter().zip(0..) {
                let left =
                    count - if is_drawn { before.iter().filter(|&&taken| taken == place).count() as u32 } else { 0 };
                if left > 0 {
                    let mut after = [before, &[place][..]].concat();
                    if is_drawn {
                        after.sort_unstable();
                    } else {
                        throw.settle(&mut after);
                    }
                    *longer.entry(after).or_default() += chance * f64::from(left) / f64::from(throw.sides(landed));
                }
            }
            if longer.len() > MOST_OUTCOMES.min(MOST_FACES / throw.len()) {
                return None;
            }
        }
        results = longer.into_iter().collect();
    }
    Some(results)
}
