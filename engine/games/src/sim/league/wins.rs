//! What one pair has won.

use dicecup_rules::game::Outcome;

use crate::sim::estimate::{Estimate, Sums, rate_of, student};

/// The seeds are dealt into this many blocks. All pairs play the same seeds, so a bot's results against
/// different opponents go together, and only its totals in whole blocks are independent.
const BLOCKS: u64 = 100;
/// Both games of a seed, in half wins.
const SWEEP: u32 = 4;

/// In half wins, for each of the two.
#[derive(Debug, Clone)]
pub struct Wins {
    /// A seed's two games are one sample, since they share their dice.
    by_seed: [Sums; 2],
    by_block: Vec<[u64; 2]>,
}

impl Wins {
    pub fn new(seeds: u64) -> Self {
        Self { by_seed: Default::default(), by_block: vec![[0; 2]; seeds.min(BLOCKS) as usize] }
    }

    /// Adds a seed's games: the first with the pair in its order, the second the other way round.
    pub fn add(&mut self, number: u64, outcomes: &[Outcome; 2]) {
        for side in 0..2 {
            let halves = |leg: usize| {
                let winners = &outcomes[leg].winners;
                if winners.contains(&(side ^ leg)) { 2 / winners.len() as u64 } else { 0 }
            };
            self.by_seed[side].add((halves(0) + halves(1)) as i64);
            self.by_block[(number % BLOCKS) as usize][side] += halves(0) + halves(1);
        }
    }

    pub fn merge(&mut self, other: &Self) {
        for side in 0..2 {
            self.by_seed[side].merge(&other.by_seed[side]);
            self.by_block.iter_mut().zip(&other.by_block).for_each(|(block, other)| block[side] += other[side]);
        }
    }

    pub fn rate(&self, side: usize, seeds: u64) -> Estimate {
        self.by_seed[side].rate(seeds, SWEEP)
    }
}

/// One bot's rate over its side of several pairs.
pub fn overall_rate(sides: &[(&Wins, usize)], seeds: u64) -> Estimate {
    if let [(wins, side)] = sides {
        return wins.rate(*side, seeds);
    }
    let blocks = seeds.min(BLOCKS);
    let most = f64::from(SWEEP) * sides.len() as f64;
    let halves = |block: u64| sides.iter().map(|(wins, side)| wins.by_block[block as usize][*side]).sum::<u64>() as f64;
    let rate = (0..blocks).map(halves).sum::<f64>() / most / seeds as f64;
    let surplus = |block: u64| halves(block) / most - rate * (seeds - block).div_ceil(BLOCKS) as f64;
    // One seed says nothing of the spread, and counts as one game.
    let spread = match blocks {
        1 => rate * (1.0 - rate),
        _ => {
            (0..blocks).map(|block| surplus(block).powi(2)).sum::<f64>() / seeds as f64 * blocks as f64
                / (blocks - 1) as f64
        }
    };
    rate_of(rate, spread, seeds, student(blocks - 1))
}

#[cfg(test)]
mod tests {
    use super::*;
    use dicecup_rules::dice::ChaCha;

    /// A pair whose seeds are split, but for so many in 1,000 that the first sweeps, and so many that the second does.
    fn pair(seeds: u64, [first, second]: [u32; 2], dice: &mut ChaCha) -> Wins {
        let mut wins = Wins::new(seeds);
        let mut outcomes = [0, 0].map(|seat| Outcome { winners: vec![seat], ..Outcome::default() });
        for number in 0..seeds {
            let roll = dice.roll(1000);
            outcomes[0].winners[0] = usize::from(roll > 1000 - second);
            outcomes[1].winners[0] = usize::from(roll <= first);
            wins.add(number, &outcomes);
        }
        wins
    }

    #[test]
    fn a_standing_among_bots_that_seldom_differ_holds_the_truth() {
        for (seeds, sweeps) in [(500, [3, 2]), (500, [5, 5]), (500, [4, 0]), (50, [30, 20]), (7, [300, 100])] {
            let truth = 0.5 + (f64::from(sweeps[0]) - f64::from(sweeps[1])) / 2000.0;
            let holds = |&seed: &u64| {
                let mut dice = ChaCha::new(seed);
                let pairs = [(); 2].map(|()| pair(seeds, sweeps, &mut dice));
                let [low, high] = overall_rate(&[(&pairs[0], 0), (&pairs[1], 0)], seeds).interval.unwrap();
                (low..=high).contains(&truth)
            };
            let held = (0..1000).filter(holds).count();
            assert!(held >= 940, "{held} of 1,000 for {sweeps:?} in {seeds}");
        }
    }
}
