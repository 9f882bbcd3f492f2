//! Turns verdicts into points.

use indexmap::IndexMap;

use dicecup_rules::text::printable;

use super::verdict::Verdict;
use super::weight::Points;

/// What earns its points all at once: a transcript, or a group of them.
pub struct Test<'a> {
    /// The group's name, or else the transcript's path.
    pub name: String,
    /// Its transcripts.
    pub verdicts: Vec<&'a Verdict>,
}

impl Test<'_> {
    /// Whether all its transcripts pass.
    pub fn is_ok(&self) -> bool {
        self.verdicts.iter().all(|verdict| verdict.is_ok())
    }

    /// The highest `points` that one of its transcripts gives, or else 1.
    pub fn worth(&self) -> Points {
        self.verdicts.iter().filter_map(|verdict| verdict.weight.points).max().unwrap_or(Points::ONE)
    }

    /// Its worth if it passes, or else 0.
    pub fn earned(&self) -> Points {
        self.worth().if_earned(self.is_ok())
    }
}

/// The tests that verdicts make up. A group stands where its first transcript does.
pub fn tests_of(verdicts: &[Verdict]) -> Vec<Test<'_>> {
    let mut tests: IndexMap<Result<String, usize>, Test> = IndexMap::new();
    for (at, verdict) in verdicts.iter().enumerate() {
        let group = verdict.weight.group.as_deref();
        let test = tests.entry(group.map(str::to_lowercase).ok_or(at)).or_insert_with(|| Test {
            name: group.map_or_else(|| verdict.label(), |name| printable(name).into_owned()),
            verdicts: Vec::new(),
        });
        test.verdicts.push(verdict);
    }
    tests.into_values().collect()
}

/// The points of a whole suite.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Score {
    /// Those that were earned.
    pub points: Points,
    /// Those that could have been.
    pub max_points: Points,
}

impl Score {
    /// Adds up the tests.
    pub fn of(verdicts: &[Verdict]) -> Self {
        let tests = tests_of(verdicts);
        Self { points: tests.iter().map(Test::earned).sum(), max_points: tests.iter().map(Test::worth).sum() }
    }
}
