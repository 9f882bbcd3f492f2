//! Pigs with holding, for two.
//!
//! Banking raises the sum of the scores, so pairs of scores are solved from the highest sum down.
//! A turn that banks nothing hands the same pair over, which ties its two values together, and
//! Newton's method unties them. Only a wipeout leads to a lower sum: with those, the whole sweep is
//! repeated until the values after a wipeout stop changing.

use dicecup_rules::solve::{Effort, Size, SolveError};

use super::odds::Odds;

/// A change this small in one pair's values is rounding.
const PAIR_SETTLED: f64 = 1e-14;
const SWEEP_SETTLED: f64 = 1e-13;

/// Far more than halving needs to pin a value down to its last bit.
const MOST_GUESSES: usize = 200;

/// About how many sweeps a game with wipeouts takes.
const USUAL_SWEEPS: f64 = 25.0;

/// Work that is worth a thread of its own, in steps of [`Size`].
const JOB_STEPS: f64 = 200_000.0;

/// What the rest of a turn is worth, measured from the value of losing the turn with nothing banked.
/// Differences keep their digits even where almost every turn ends that way.
#[derive(Debug, Clone, Copy, Default)]
pub struct Prospect {
    /// How much better it is than that.
    edge: f64,
    /// The chance that the turn ends in any other way.
    escape: f64,
}

impl Prospect {
    #[inline]
    fn plus(self, chance: f64, other: Self) -> Self {
        Self { edge: self.edge + chance * other.edge, escape: self.escape + chance * other.escape }
    }
}

/// The scores at the start of a turn, in units.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Scores {
    pub mover: usize,
    pub other: usize,
}

impl Scores {
    fn swapped(self) -> Self {
        Self { mover: self.other, other: self.mover }
    }
}

/// The mover's chance to win at the start of a turn, for every pair of scores.
pub struct Duel {
    pub odds: Odds,
    chances: Vec<f64>,
}

impl Duel {
    fn steps_per_total(odds: &Odds) -> f64 {
        10.0 + 2.0 * odds.gains.len() as f64
    }

    pub fn size(odds: &Odds) -> Size {
        let target = odds.target as u64;
        let positions = target * target * (target + 1) / 2;
        let sweeps = if odds.wipeout > 0.0 { USUAL_SWEEPS } else { 1.0 };
        let steps = positions as f64 * Self::steps_per_total(odds) * sweeps;
        Size { positions, bytes: target * target * size_of::<f64>() as u64, steps }
    }

    pub fn new(odds: Odds, size: Size, effort: &Effort) -> Result<Self, SolveError> {
        let target = odds.target;
        let mut duel = Self { chances: size.table(target * target, 0.5)?, odds };
        if duel.odds.wipeout == 0.0 {
            duel.sweep(true, effort);
            return Ok(duel);
        }
        let after_wipeouts = |duel: &Self| duel.chances.iter().copied().step_by(target).collect::<Vec<f64>>();
        for sweeps in 0u32.. {
            let before = after_wipeouts(&duel);
            let progress = |part: f64| (effort.progress)(((f64::from(sweeps) + part) / USUAL_SWEEPS).min(1.0));
            duel.sweep(sweeps == 0, &Effort { progress: &progress, ..*effort });
            if after_wipeouts(&duel).iter().zip(before).all(|(new, old)| (new - old).abs() < SWEEP_SETTLED) {
                break;
            }
            effort.check_spent(f64::from(sweeps) * (size.steps / USUAL_SWEEPS + JOB_STEPS))?;
        }
        Ok(duel)
    }

    #[inline]
    pub fn chance(&self, scores: Scores) -> f64 {
        self.chances[scores.mover * self.odds.target + scores.other]
    }

    /// The mover's chance to win after ending the turn with this score.
    #[inline]
    pub fn after_banking(&self, score: usize, other: usize) -> f64 {
        1.0 - self.chance(Scores { mover: other, other: score })
    }

    /// The mover's chance to win after rolling on where holding would have won.
    pub fn after_needless_roll(&self, scores: Scores) -> f64 {
        let Odds { bust, wipeout, eventful, .. } = self.odds;
        let loses_from = |score: usize| 1.0 - self.after_banking(score, scores.other);
        1.0 - eventful * (bust * loses_from(scores.mover) + wipeout * loses_from(0))
    }

    fn sweep(&mut self, first: bool, effort: &Effort) {
        let target = self.odds.target;
        let pairs_per_job = (JOB_STEPS / (target as f64 * Self::steps_per_total(&self.odds))).ceil() as usize;
        let mut pairs_done = 0;
        for sum in (0..2 * target - 1).rev() {
            let pair = |lower: usize| (Scores { mover: lower, other: sum - lower }, [0.0; 2]);
            let mut pairs: Vec<_> = (sum.saturating_sub(target - 1)..=sum / 2).map(pair).collect();
            effort.share(pairs.chunks_mut(pairs_per_job), |pairs| {
                let mut prospects = Vec::new();
                for (scores, chances) in pairs {
                    let known = Scores { mover: (scores.mover + usize::from(first)).min(target - 1), ..*scores };
                    *chances = self.solve_pair(*scores, self.chance(known), &mut prospects);
                }
            });
            pairs_done += pairs.len();
            for (Scores { mover, other }, chances) in pairs {
                self.chances[other * target + mover] = chances[1];
                self.chances[mover * target + other] = chances[0];
            }
            (effort.progress)((pairs_done as f64 / (target * (target + 1) / 2) as f64).powf(1.5));
        }
    }

    /// The mover's chance, and the other's when it is their turn at the same scores.
    fn solve_pair(&self, scores: Scores, mut guess: f64, prospects: &mut Vec<Prospect>) -> [f64; 2] {
        let (mut low, mut high) = (-1.0, 2.0);
        let mut chances = [guess; 2];
        for _ in 0..MOST_GUESSES {
            let theirs = self.turn(scores.swapped(), 1.0 - guess, prospects, |_, _| ());
            let ours = self.turn(scores, guess - theirs.edge, prospects, |_, _| ());
            chances = [guess, 1.0 - guess + theirs.edge];
            let error = ours.edge - theirs.edge;
            let step = error / (ours.escape + theirs.escape - ours.escape * theirs.escape);
            if error == 0.0 || step.abs() < PAIR_SETTLED || high - low < PAIR_SETTLED {
                break;
            }
            *(if error > 0.0 { &mut low } else { &mut high }) = guess;
            // With two players choosing, Newton's steps can go in circles; halving cannot.
            guess = if low < guess + step && guess + step < high { guess + step } else { f64::midpoint(low, high) };
        }
        chances.map(|chance| chance.clamp(0.0, 1.0))
    }

    /// Works back through a turn in which ending with nothing banked is worth `stuck`, and returns
    /// the prospect of its first roll. `on_roll` gets each total with the value of rolling there.
    #[inline]
    pub fn turn(
        &self,
        scores: Scores,
        stuck: f64,
        prospects: &mut Vec<Prospect>,
        mut on_roll: impl FnMut(usize, f64),
    ) -> Prospect {
        let Odds { target, ref gains, pass, wipeout, eventful, .. } = self.odds;
        let ending_with = |score: usize| {
            let escapes = Prospect { edge: self.after_banking(score, scores.other) - stuck, escape: 1.0 };
            if score == scores.mover { Prospect::default() } else { escapes }
        };
        prospects.resize(target + gains[0].0, Prospect::default());
        prospects[target..].fill(Prospect { edge: 1.0 - stuck, escape: 1.0 });
        let wiped = Prospect::default().plus(wipeout, ending_with(0));
        let mut roll = wiped;
        for total in (scores.mover..target).rev() {
            let hold = ending_with(total);
            let ahead = &prospects[total..];
            let onward =
                gains.iter().fold(wiped.plus(pass, hold), |sum, &(gain, chance)| sum.plus(chance, ahead[gain]));
            let best = if onward.edge >= hold.edge { onward } else { hold };
            prospects[total] = best;
            // A roll of 0 points brings the same choice back.
            roll = Prospect::default().plus(eventful, onward).plus(1.0 - eventful, best);
            on_roll(total, stuck + roll.edge);
        }
        roll
    }
}
