//! Pigs without holding. Nobody decides anything and nobody affects anybody else, so it is enough
//! to follow one player's score from turn to turn: the first to finish wins.

use dicecup_rules::solve::{Effort, Size, SolveError};

use super::odds::Odds;

/// A chance, or a change in chances, too small to show in a result.
const NEGLIGIBLE: f64 = 1e-14;

/// About how many times a chance must shrink by e to become negligible.
const DECAYS: f64 = 35.0;

pub struct Race<'a> {
    odds: &'a Odds,
    /// By score at the start of a turn, how many rolls the turn takes on average.
    rolls: Vec<f64>,
    /// By score, the chance that one roll reaches the target from it, and that the turn then wins.
    finishes: Vec<f64>,
    /// For each turn that wins, how many rolls are made past the target on average.
    late_rolls_per_win: f64,
}

impl<'a> Race<'a> {
    pub fn new(odds: &'a Odds) -> Self {
        // Past the target only the roll that ends the turn matters, however many points come first.
        let ends = odds.pass + odds.bust + odds.wipeout;
        let (late_rolls, wins) = if odds.must_bank { (1.0 / ends, odds.pass / ends) } else { (0.0, 1.0) };
        let zeros = || vec![0.0; odds.target];
        let mut race = Self { odds, rolls: zeros(), finishes: zeros(), late_rolls_per_win: late_rolls / wins };
        for score in (0..odds.target).rev() {
            race.rolls[score] = 1.0;
            for &(gain, chance) in &odds.gains {
                race.rolls[score] += chance * race.rolls.get(score + gain).unwrap_or(&late_rolls);
                if score + gain >= odds.target {
                    race.finishes[score] += chance * wins;
                }
            }
        }
        race
    }

    fn steps_per_turn(&self) -> f64 {
        (self.odds.target * (2 * self.odds.gains.len() + 8) + 50) as f64
    }

    /// About how many turns pass until the race is over or the spread of scores stops changing.
    fn turns(&self) -> f64 {
        let Odds { target, pass, wipeout, .. } = *self.odds;
        let mut visits = vec![0.0; target];
        visits[0] = 1.0;
        let finish = self.roll_on(&mut visits);
        let banks = pass * visits[1..].iter().sum::<f64>();
        if banks < NEGLIGIBLE {
            return 1.0;
        }
        let banked: f64 = visits.iter().zip(0..).map(|(visits, points)| pass * visits * f64::from(points)).sum();
        let until_over = target as f64 / (banked + finish * target as f64) + DECAYS / (banks + finish);
        until_over.min(DECAYS / (wipeout * self.rolls[0]))
    }

    pub fn size(&self) -> Size {
        let (target, turns) = (self.odds.target as u64, self.turns());
        let bytes = 4 * target * size_of::<f64>() as u64;
        Size { positions: target.saturating_mul(turns as u64), bytes, steps: turns * self.steps_per_turn() }
    }

    /// Turns the chances of starting a turn at each score into the chances of rolling at each
    /// total during it, and returns the chance of finishing.
    fn roll_on(&self, totals: &mut [f64]) -> f64 {
        for total in 0..totals.len() {
            let reachable = self.odds.gains.iter().rev().take_while(|&&(gain, _)| gain <= total);
            let chance = reachable.fold(totals[total], |sum, &(gain, chance)| sum + chance * totals[total - gain]);
            // Subnormal numbers are very slow on some processors.
            totals[total] = if chance < 1e-200 { 0.0 } else { chance };
        }
        totals.iter().zip(&self.finishes).map(|(chance, finishes)| chance * finishes).sum()
    }

    /// Each seat's chance to win.
    pub fn win_chances(&self, seats: usize, effort: &Effort) -> Result<Vec<f64>, SolveError> {
        let Odds { target, pass, bust, wipeout, .. } = *self.odds;
        let expected_turns = self.turns();
        let mut wins = vec![0.0; seats];
        let mut undecided = 1.0;
        // The chance of each score at the start of a round, for a player who has not finished.
        let mut scores = vec![0.0; target];
        scores[0] = 1.0;
        let mut next = scores.clone();
        for turn in 1u64.. {
            next.copy_from_slice(&scores);
            let finish = self.roll_on(&mut next).min(1.0);
            let wiped = wipeout * (next.iter().sum::<f64>() + finish * self.late_rolls_per_win);
            for ((next, score), rolls) in next.iter_mut().zip(&scores).zip(&self.rolls) {
                *next = pass * *next + bust * score * rolls;
            }
            next[0] += wiped;
            let goes_on: f64 = next.iter().sum();
            for win in &mut wins {
                *win += undecided * finish;
                undecided *= 1.0 - finish;
            }
            if undecided < NEGLIGIBLE || goes_on == 0.0 {
                break;
            }
            for chance in &mut next {
                *chance /= goes_on;
            }
            if next.iter().zip(&scores).map(|(new, old)| (new - old).abs()).sum::<f64>() < NEGLIGIBLE {
                // Every later round is like this one, so the rest is a geometric series.
                let waits = || (0..seats).map(|seat| goes_on.powf(seat as f64));
                let all: f64 = waits().sum();
                wins.iter_mut().zip(waits()).for_each(|(win, waits)| *win += undecided * waits / all);
                break;
            }
            std::mem::swap(&mut scores, &mut next);
            if turn % 1024 == 0 {
                effort.check_spent(turn as f64 * self.steps_per_turn())?;
                (effort.progress)((turn as f64 / expected_turns).min(1.0));
            }
        }
        Ok(wins)
    }
}
