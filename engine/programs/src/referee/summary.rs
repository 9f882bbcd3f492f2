//! Adds games up, in any order.

use super::adapter::{Adapter, Pattern};
use super::fairness::{DiceFinding, Evidence, Unseen};
use super::fault::FaultKind;
use super::findings::{FaultTally, Findings, Tallies};
use super::record::{Counts, Record};

/// Why the adapter could not play a game.
#[derive(Debug)]
pub struct Obstacle {
    /// The game's number.
    pub game: u64,
    /// What is missing.
    pub message: String,
    /// The last lines of its screen.
    pub screen: Vec<String>,
}

/// What all games came to.
#[derive(Debug, Default)]
pub struct Summary {
    /// How many were played.
    pub games: u64,
    /// How many of them were followed to their end.
    pub finished: u64,
    /// How many of those had no fault. Unfair dice are no fault of any one game.
    pub faultless: u64,
    /// How much was done.
    pub counts: Counts,
    /// Each kind of fault.
    pub faults: Tallies,
    /// What the dice came to.
    pub dice: DiceFinding,
    /// The throws that the program did not show, and that ended a turn.
    pub unseen_throws: u64,
    /// The obstacle in the game with the lowest number.
    pub obstacle: Option<Obstacle>,
    /// The first game.
    pub first: Record,
}

/// The games so far.
#[derive(Default)]
pub struct Games {
    summary: Summary,
    evidence: Evidence,
    unseen: Unseen,
    /// Only all games together tell whether a throw may go unseen, so they are added up both ways.
    findings: Findings,
    findings_if_all_is_shown: Findings,
}

impl Games {
    /// Adds a game.
    pub fn add(&mut self, record: Record) {
        let summary = &mut self.summary;
        summary.games += 1;
        summary.counts.add(&record.counts);
        self.findings.add(&record, &record.faults, record.is_finished);
        let strict = record.faults_if_all_is_shown.as_ref();
        self.findings_if_all_is_shown.add(
            &record,
            strict.unwrap_or(&record.faults),
            record.is_finished && strict.is_none(),
        );
        self.evidence.add(record.number, &record.throws, record.has_waited);
        self.unseen.add(&record.throws, record.is_finished);
        if let Some(message) = &record.obstacle
            && summary.obstacle.as_ref().is_none_or(|known| record.number < known.game)
        {
            let screen = record.screen_up_to(record.screen.len());
            summary.obstacle = Some(Obstacle { game: record.number, message: message.clone(), screen });
        }
        if record.number == 1 {
            summary.first = record;
        }
    }

    /// Whether the adapter could not play some game.
    pub fn has_obstacle(&self) -> bool {
        self.summary.obstacle.is_some()
    }

    /// The games that hung or never ended.
    pub fn hangs(&self) -> u64 {
        self.findings.count_of(FaultKind::Hang) + self.findings.count_of(FaultKind::Endless)
    }

    fn judge_dice(&self) -> DiceFinding {
        // Where kept dice change, those that seem new are no fair sample.
        if self.findings.count_of(FaultKind::KeptDieChanged) > 0 {
            return DiceFinding::default();
        }
        self.evidence.judge(self.unseen.is_habit())
    }

    /// Whether the next game should wait for the clock: for the dice, or for a pattern that has yet to match.
    pub fn wants_wait(&self, adapter: &Adapter) -> bool {
        if self.evidence.needs_no_wait() {
            return false;
        }
        let dice = self.judge_dice();
        dice.wants_wait || dice.repeats && dice.fault.is_none() && self.summary.never_matched(adapter).next().is_some()
    }

    /// Judges what only all games together can show.
    pub fn close(self) -> Summary {
        let (mut dice, mut summary) = (self.judge_dice(), self.summary);
        let mut findings = self.findings;
        if self.unseen.is_habit() {
            summary.unseen_throws = self.unseen.throws;
        } else {
            findings = self.findings_if_all_is_shown;
            if let Some(faults) = summary.first.faults_if_all_is_shown.take() {
                summary.first.faults = faults;
            }
        }
        findings.blame_probes();
        let Findings { finished, mut faultless, mut faults, .. } = findings;
        // Unfair dice may end too many turns as well.
        if let Some((games, fault)) = self.unseen.too_many().filter(|_| dice.fault.is_none()) {
            faultless = faultless.saturating_sub(games);
            faults.entry(fault.kind).or_insert_with(|| FaultTally::of_all(fault));
        }
        faults.extend(dice.fault.take().map(|fault| (fault.kind, FaultTally::of_all(fault))));
        Summary { finished, faultless, faults, dice, ..summary }
    }
}

impl Summary {
    /// How many games had this kind of fault.
    pub fn count_of(&self, kind: FaultKind) -> u64 {
        self.faults.get(&kind).map_or(0, |tally| tally.count)
    }

    fn never_matched<'a>(&self, adapter: &'a Adapter) -> impl Iterator<Item = &'a Pattern> {
        let reads = adapter.reads.iter().zip(&self.counts.matches);
        reads.filter(|(read, matches)| **matches == 0 && !read.is_optional).map(|(read, _)| read)
    }

    /// The reads that never matched, unless the program's faults or its dice kept every game from them.
    pub fn unmatched<'a>(&self, adapter: &'a Adapter) -> Vec<&'a Pattern> {
        let broken: u64 =
            self.faults.iter().filter(|(kind, _)| kind.is_of_process()).map(|(_, tally)| tally.count).sum();
        let has_seen_dice = self.counts.checks.contains_key("dice") || self.counts.checks.contains_key("sum");
        let is_kept_from = self.finished == 0 || self.count_of(FaultKind::UnfairDie) > 0;
        let is_excused = |read: &Pattern| is_kept_from && (broken == self.games || has_seen_dice && !read.has_dice());
        self.never_matched(adapter).filter(|read| !is_excused(read)).collect()
    }
}
