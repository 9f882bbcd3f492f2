//! Groups a class's failures into faults.
//!
//! Failures with one [`Cause`] are one fault. Some causes, such as a wrong play, stand for many bugs. Those
//! are told apart by where they show: the same bug fails the same transcripts in the same way.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use indexmap::IndexSet;

use dicecup_transcripts::check::{Cause, Kind, Sign};

use super::grader::Graded;

/// One thing that some submissions get wrong.
#[derive(Debug)]
pub struct Fault {
    /// What goes wrong.
    pub kind: Kind,
    /// What was wrong in the first of its transcripts.
    pub summary: String,
    /// The places of the submissions that have it, in order.
    pub submissions: Vec<usize>,
    /// The places of the transcripts that show it. There are none if it kept them all from being tried.
    pub transcripts: BTreeSet<usize>,
}

/// A cause on one transcript. Each is kept once, however many submissions show it.
#[derive(PartialEq, Eq, Hash)]
struct Symptom {
    transcript: Option<usize>,
    kind: Kind,
    key: String,
    sign: Sign,
}

/// The failures of a class, without their reports.
#[derive(Default)]
pub struct Failures {
    symptoms: IndexSet<Symptom>,
    /// For each symptom, its summary from the earliest submission, so that threads do not change the report.
    summaries: Vec<(usize, String)>,
    /// Each submission's symptoms.
    by_submission: BTreeMap<usize, Vec<u32>>,
}

/// One submission's failures with one cause.
struct Case {
    submission: usize,
    /// The symptom on each transcript that has this cause.
    shown: BTreeMap<Option<usize>, usize>,
    /// The transcripts that fail for any cause.
    failed: BTreeSet<Option<usize>>,
}

/// A fault, as the submission with the least else wrong shows it.
struct Bug {
    shown: BTreeMap<Option<usize>, usize>,
    /// The transcripts on which it shows, or may be hidden by another fault of that submission.
    reach: BTreeSet<Option<usize>>,
    submissions: Vec<usize>,
}

/// How well a case bears out a bug.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    /// It goes wrong at the bug's places, and prints the same there.
    SameWords,
    /// It goes wrong at the bug's places.
    SamePlaces,
}

impl Bug {
    /// All its transcripts must fail, and most of those that no other cause hides must fail in its way.
    fn likeness(&self, case: &Case, symptoms: &IndexSet<Symptom>) -> Option<Likeness> {
        let (mut same_words, mut same_place, mut elsewhere) = (0, 0, 0);
        for (transcript, &own) in &self.shown {
            let own = &symptoms[own].sign;
            match case.shown.get(transcript).map(|&seen| &symptoms[seen].sign) {
                Some(seen) if seen == own && own.words.is_some() => same_words += 1,
                Some(seen) if seen.place == own.place => same_place += 1,
                Some(_) => elsewhere += 1,
                None if case.failed.contains(transcript) => {}
                None => return None,
            }
        }
        if same_words > elsewhere {
            Some(Likeness::SameWords)
        } else {
            (same_words + same_place > elsewhere).then_some(Likeness::SamePlaces)
        }
    }
}

/// Whether different bugs have this kind and the same key.
fn is_ambiguous(kind: Kind) -> bool {
    matches!(kind, Kind::WrongPlay | Kind::MissingText | Kind::ExtraText | Kind::UnmetStep)
}

impl Failures {
    /// Adds the submission at this place in the class, in any order.
    pub fn add(&mut self, submission: usize, graded: &Graded) {
        let symptoms = graded.causes().into_iter().map(|(at, cause)| self.note(submission, at, cause)).collect();
        self.by_submission.insert(submission, symptoms);
    }

    fn note(&mut self, submission: usize, transcript: Option<usize>, cause: &Cause) -> u32 {
        // One bug leaves steps with many different texts unmet.
        let key = if cause.kind == Kind::UnmetStep { String::new() } else { cause.key.clone() };
        let symptom = Symptom { transcript, kind: cause.kind, key, sign: cause.sign.clone() };
        let (at, _) = self.symptoms.insert_full(symptom);
        match self.summaries.get_mut(at) {
            Some(summary) if summary.0 > submission => *summary = (submission, cause.summary.clone()),
            Some(_) => {}
            None => self.summaries.push((submission, cause.summary.clone())),
        }
        at as u32
    }

    /// The faults, the commonest first. A submission counts for each one that it has.
    pub fn faults(&self) -> Vec<Fault> {
        // The submissions with the least wrong show a fault best, so they come first.
        let mut order: Vec<(&usize, &Vec<u32>)> = self.by_submission.iter().collect();
        order.sort_by_cached_key(|(_, symptoms)| {
            let causes = self.cases(0, symptoms).len();
            (causes, symptoms.len())
        });
        let mut bugs: HashMap<(Kind, &str), Vec<Bug>> = HashMap::new();
        for (&submission, symptoms) in order {
            for (cause, case) in self.cases(submission, symptoms) {
                let known = bugs.entry(cause).or_default();
                if is_ambiguous(cause.0) { tell_apart(known, case, &self.symptoms) } else { join(known, case) }
            }
        }
        let fault = |(kind, mut bug): (Kind, Bug)| {
            bug.submissions.sort_unstable();
            Fault {
                kind,
                summary: bug.shown.values().next().map(|&at| self.summaries[at].1.clone()).unwrap_or_default(),
                submissions: bug.submissions,
                transcripts: bug.shown.into_keys().flatten().collect(),
            }
        };
        let bugs = bugs.into_iter().flat_map(|((kind, _), bugs)| bugs.into_iter().map(move |bug| (kind, bug)));
        let mut faults: Vec<Fault> = bugs.map(fault).collect();
        faults.sort_by_cached_key(|fault| {
            (Reverse(fault.submissions.len()), fault.submissions[0], fault.transcripts.clone(), fault.summary.clone())
        });
        faults
    }

    /// A submission's symptoms, by cause.
    fn cases(&self, submission: usize, symptoms: &[u32]) -> HashMap<(Kind, &str), Case> {
        let symptoms = symptoms.iter().map(|&at| (at as usize, &self.symptoms[at as usize]));
        let failed: BTreeSet<Option<usize>> = symptoms.clone().map(|(_, symptom)| symptom.transcript).collect();
        let mut cases: HashMap<(Kind, &str), Case> = HashMap::new();
        for (at, symptom) in symptoms {
            let new = || Case { submission, shown: BTreeMap::new(), failed: failed.clone() };
            cases.entry((symptom.kind, &symptom.key)).or_insert_with(new).shown.insert(symptom.transcript, at);
        }
        cases
    }
}

/// Counts a case for the only bug of its cause.
fn join(known: &mut Vec<Bug>, case: Case) {
    let Some(bug) = known.first_mut() else {
        return known.push(Bug { shown: case.shown, reach: case.failed, submissions: vec![case.submission] });
    };
    bug.submissions.push(case.submission);
    for (transcript, symptom) in case.shown {
        bug.shown.entry(transcript).or_insert(symptom);
    }
}

/// Counts a case for the known bugs that it has. What those leave unexplained is a new one.
///
/// A wide bug goes wrong at the places of several narrow ones, and at more. So bugs that only share places with
/// the case count if each explains a part of its own, and together they explain everything.
fn tell_apart(known: &mut Vec<Bug>, case: Case, symptoms: &IndexSet<Symptom>) {
    let mut alike: Vec<(Likeness, &mut Bug)> =
        known.iter_mut().filter_map(|bug| Some((bug.likeness(&case, symptoms)?, bug))).collect();
    alike.sort_by_key(|(likeness, bug)| (*likeness, Reverse(bug.shown.len())));
    let sure = alike.partition_point(|(likeness, _)| *likeness == Likeness::SameWords);
    let (sure, likely) = alike.split_at_mut(sure);
    let mut left = case.shown.clone();
    for (_, bug) in &mut *sure {
        bug.submissions.push(case.submission);
        left.retain(|transcript, _| !bug.reach.contains(transcript));
    }
    // Other words at the same place are another bug, unless a second one is there to have changed them.
    let may_guess = !sure.is_empty() || case.shown.values().all(|&at| symptoms[at].sign.words.is_none());
    let (mut unexplained, mut guessed) = (left.clone(), Vec::new());
    for (_, bug) in likely.iter_mut().filter(|_| may_guess) {
        let count_in =
            |shown: &BTreeMap<_, _>| bug.shown.keys().filter(|transcript| shown.contains_key(*transcript)).count();
        if 2 * count_in(&unexplained) >= count_in(&case.shown) {
            unexplained.retain(|transcript, _| !bug.reach.contains(transcript));
            guessed.push(bug);
        }
    }
    if unexplained.is_empty() {
        for bug in guessed {
            bug.submissions.push(case.submission);
        }
    } else {
        known.push(Bug { shown: left, reach: case.failed, submissions: vec![case.submission] });
    }
}
