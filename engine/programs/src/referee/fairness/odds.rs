//! Tests of chance. Each gives the log of how much better some fault explains what was seen than fair dice do.
//!
//! With fair dice such odds ever reach k to 1 in at most one run of k, by Ville's inequality. That holds however a
//! game's length depends on its dice and however often the odds are looked at, which is not so for a χ² test.

use statrs::function::gamma::ln_gamma;

/// The odds at which dice are called unfair. They are shared out among the tests.
pub const FAULT: f64 = 1e4;
/// The odds that are worth a closer look.
pub const SUSPICION: f64 = 4.0;

/// The shares of all occasions on which a fault may force an event.
const SHARES: [f64; 3] = [0.03, 0.3, 0.9];
/// How near to fair a loaded die may be, as the rolls for each face that it takes to tell.
const NEARNESS: [f64; 3] = [1.0, 5.0, 100.0];

/// The odds for any of several faults, which are equally likely.
fn for_any(logs: [f64; 3]) -> f64 {
    let most = logs.into_iter().fold(f64::MIN, f64::max);
    most + (logs.iter().map(|log| (log - most).exp()).sum::<f64>() / logs.len() as f64).ln()
}

/// The odds that counts come from other chances than these.
pub fn loaded(chances: &[f64], counts: &[u64]) -> f64 {
    let rolls = counts.iter().sum::<u64>() as f64;
    for_any(NEARNESS.map(|nearness| {
        let prior = nearness * chances.len() as f64;
        let per_face = counts.iter().zip(chances).filter(|(count, _)| **count > 0).map(|(&count, chance)| {
            ln_gamma(prior * chance + count as f64) - ln_gamma(prior * chance) - count as f64 * chance.ln()
        });
        ln_gamma(prior) - ln_gamma(prior + rolls) + per_face.sum::<f64>()
    }))
}

/// The odds that faces which have not come up in so many rolls never will. Of all `faces`, they could be any.
pub fn missing(chances: &[f64], faces: usize, rolls: u64) -> f64 {
    let chance = chances.iter().sum::<f64>().min(1.0 - f64::EPSILON);
    -(rolls as f64) * (-chance).ln_1p() - chances.len() as f64 * (2.0 * faces as f64).ln()
}

/// Counts an event whose chance is known on each occasion, to tell whether it comes too often.
#[derive(Debug, Clone, Default)]
pub struct Excess {
    logs: [f64; SHARES.len()],
    /// How often it could have come.
    pub occasions: u64,
    /// How often it did.
    pub events: u64,
    /// How often fair dice would have brought it.
    pub expected: f64,
}

impl Excess {
    /// Adds one occasion.
    pub fn add(&mut self, chance: f64, has_come: bool) {
        for (log, share) in self.logs.iter_mut().zip(SHARES) {
            *log += (1.0 - share + if has_come { share / chance } else { 0.0 }).ln();
        }
        self.occasions += 1;
        self.events += u64::from(has_come);
        self.expected += chance;
    }

    /// Adds the occasions of another.
    pub fn add_all(&mut self, other: &Self) {
        self.logs.iter_mut().zip(other.logs).for_each(|(log, more)| *log += more);
        self.occasions += other.occasions;
        self.events += other.events;
        self.expected += other.expected;
    }

    /// The odds that it comes too often.
    pub fn odds(&self) -> f64 {
        for_any(self.logs)
    }

    /// The odds against its being forced on a third of the occasions or more.
    pub fn odds_against_many(&self) -> f64 {
        -self.logs[1]
    }
}
