//! What the transcripts of a check have run of each script.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use dicecup_rules::dialogue::is_script_path;
use dicecup_script::coverage::{Coverage, Outcome, ScriptCoverage, Site, SiteKind};

use crate::transcript::label_of;

/// One script.
pub struct Covered {
    /// Its path from the working folder, or else its name.
    pub label: String,
    /// Its file, unless it is bundled or stands in a transcript.
    pub file: Option<PathBuf>,
    /// Its counts.
    pub counts: ScriptCoverage,
}

/// An outcome of an `if`, or an arm of a `switch`.
pub struct Branch<'a> {
    /// Where.
    pub site: &'a Site,
    /// Which.
    pub outcome: Outcome,
    /// How often it was taken.
    pub count: u64,
}

impl Covered {
    /// The user's own files, in the order of their paths. Only where there are none, the other scripts that have run.
    pub fn all(coverage: &Coverage) -> Vec<Self> {
        let (mut all, here) = (Vec::<Self>::new(), Path::new(".").canonicalize().unwrap_or_default());
        for counts in coverage.scripts() {
            let name = counts.source.name();
            let file =
                Path::new(name).canonicalize().ok().filter(|_| is_script_path(name) && !counts.source.is_embedded());
            let label = file
                .as_ref()
                .map_or_else(|| name.to_owned(), |file| label_of(file.strip_prefix(&here).unwrap_or(file)));
            match all
                .iter_mut()
                .find(|known| known.label == label && known.counts.source.text() == counts.source.text())
            {
                Some(known) => known.counts.add(&counts),
                None => all.push(Self { label, file, counts }),
            }
        }
        if all.iter().any(|script| script.file.is_some()) {
            all.retain(|script| script.file.is_some());
        }
        all.sort_by(|a, b| (&a.label, a.counts.source.text()).cmp(&(&b.label, b.counts.source.text())));
        all
    }

    /// Each line on which a statement begins, with how often the most frequent of those has run.
    pub fn lines(&self) -> BTreeMap<usize, u64> {
        let mut lines = BTreeMap::new();
        for site in self.counts.sites.iter().filter(|site| matches!(site.kind, SiteKind::Statement | SiteKind::Arm)) {
            let count = lines.entry(site.line).or_default();
            *count = self.counts.count(site.first_slot).max(*count);
        }
        lines
    }

    /// The lines that have not run.
    pub fn missed(&self) -> Vec<usize> {
        self.lines().into_iter().filter(|(_, count)| *count == 0).map(|(line, _)| line).collect()
    }

    /// The share of its lines that have run, in percent.
    pub fn percent(&self) -> f64 {
        let lines = self.lines().len();
        if lines == 0 { 100.0 } else { 100.0 * (lines - self.missed().len()) as f64 / lines as f64 }
    }

    /// Its branches, in the order of the text.
    pub fn branches(&self) -> Vec<Branch<'_>> {
        self.outcomes(SiteKind::is_branching)
    }

    /// The outcomes of the sites of some kinds, likewise.
    pub fn outcomes(&self, is_wanted: impl Fn(SiteKind) -> bool) -> Vec<Branch<'_>> {
        let mut sites: Vec<&Site> = self.counts.sites.iter().filter(|site| is_wanted(site.kind)).collect();
        sites.sort_by_key(|site| (site.line, site.column));
        let of = |site| {
            Site::slots(site).map(move |(slot, outcome)| Branch { site, outcome, count: self.counts.count(slot) })
        };
        sites.into_iter().flat_map(of).collect()
    }
}
