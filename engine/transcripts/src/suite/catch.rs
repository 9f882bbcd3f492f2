//! Adds plays for the small changes to a script that the suite would miss, though they change some game.
//!
//! A line that has run may have left no trace on the screen. Only trying a change tells.

use std::collections::BTreeSet;
use std::hash::BuildHasher;

use rayon::prelude::*;
use rustc_hash::FxBuildHasher;

use dicecup_games::catalog::{Catalog, SharedCatalog};
use dicecup_games::position::Telling;
use dicecup_rules::dice::ChaCha;
use dicecup_rules::game::{Need, Override};
use dicecup_rules::text::shortened;
use dicecup_script::coverage::{ScriptCoverage, SiteKind};
use dicecup_script::{Allowance, Source, with_large_stack};

use super::changes::{Change, changes};
use super::cover::{Case, play_until_shown};
use super::goal::{Goal, words_of_code};
use super::play::{Act, Play, Seen, Subject, Watched};
use super::search::{Found, play_seed};
use super::shrink::{follow, shrink};
use super::style::Style;

/// The files that a folder may grow to for this.
pub const MOST_FILES: usize = 30;
const MOST_CHANGES: u64 = 600;
/// The work of loading all the changed scripts, and of the games that each of those that were missed is tried on.
const WORK_OF_LOADS: u64 = 100_000_000;
const WORK_OF_GAMES: u64 = 800_000_000;
const MOST_WORK_OF_POOL: u64 = 3_000_000;
/// A change may make a step run for ever.
const STEP_OPERATIONS: u64 = 1_000_000;
const LONGEST_GAME: usize = 600;

/// How the changes fared.
#[derive(Debug, Default, Clone)]
pub struct Catches {
    /// All that were tried.
    pub tried: usize,
    /// Those that fail the suite.
    pub caught: usize,
    /// Those that change a game that the suite had no room for.
    pub left: usize,
    /// The line of each of the others, which changed no game, in order.
    pub unseen: Vec<usize>,
}

/// A play, with what the unchanged script makes of it.
struct Screened {
    play: Play,
    /// The hash of the opening, and of what each act prints.
    screens: Vec<u64>,
    /// The lines that run in it.
    lines: BTreeSet<usize>,
}

/// A script whose suite is being tried.
pub struct Trials<'a> {
    pub subject: &'a Subject,
    /// The script as its load has left it, with its place among those that are counted.
    pub script: (usize, &'a ScriptCoverage),
    pub overrides: &'a [Override],
    pub catalog: &'a SharedCatalog,
    /// The work of loading it once.
    pub work_of_load: u64,
}

/// Loads changed scripts, on any thread.
struct Loader<'a> {
    catalog: SharedCatalog,
    source: &'a Source,
    overrides: &'a [Override],
    /// The lines that run only in play, and so need not be tried on a play in which they do not.
    lines_of_play: BTreeSet<usize>,
}

impl Loader<'_> {
    fn load(&self, text: &str) -> Option<Subject> {
        let catalog: Catalog = self.catalog.with_options(|options| options).for_thread();
        let definition = catalog.load(&Source::new(self.source.name(), text), self.overrides).ok()?;
        Some(Subject::new(catalog.open(&definition).ok()?.instance, None))
    }

    fn changed(&self, change: &Change) -> Option<Subject> {
        self.load(&change.applied_to(self.source.text()))
    }

    /// After how many acts a play first looks different.
    fn difference(&self, changed: &Subject, change: &Change, screened: &Screened) -> Option<usize> {
        let may_differ = screened.lines.contains(&change.line) || !self.lines_of_play.contains(&change.line);
        may_differ.then(|| first_difference(changed, screened))?
    }
}

fn first_difference(changed: &Subject, Screened { play, screens, .. }: &Screened) -> Option<usize> {
    let mut other = Beside::start(changed, play.seats);
    [None]
        .into_iter()
        .chain(play.acts.iter().map(Some))
        .zip(screens)
        .position(|(act, &screen)| other.screen_after(act) != Some(screen))
}

/// A changed script's game, while it is given the acts of the unchanged one.
struct Beside<'a> {
    watched: Option<Watched<'a>>,
    seen: Seen,
}

impl<'a> Beside<'a> {
    fn start(changed: &'a Subject, seats: usize) -> Self {
        let mut seen = Seen::default();
        let watched = changed.game.seats().contains(&seats).then(|| changed.start(seats, &mut seen).ok()).flatten();
        Self { watched, seen }
    }

    /// `None` if it has failed, or needs something else.
    fn screen_after(&mut self, act: Option<&Act>) -> Option<u64> {
        let watched = self.watched.as_mut()?;
        match (watched.need(), act) {
            (_, None) => {}
            (Need::Roll { .. }, Some(act @ Act::Throw(_))) | (Need::Move { .. }, Some(act @ Act::Line(_))) => {
                watched.take(act, &mut self.seen).ok()?;
            }
            _ => return None,
        }
        Some(FxBuildHasher.hash_one(&self.seen.text))
    }
}

impl Trials<'_> {
    /// Adds to `cases`. A folder already has the plays `present`, and so many other files.
    pub fn add_cases(
        &self,
        cases: &mut Vec<Case>,
        (present, files): (&[Play], usize),
        found: &Found,
        seed: u64,
    ) -> Catches {
        let suite = present.iter().chain(cases.iter().map(|case| &case.play));
        let mut suite: Vec<Screened> = suite.filter_map(|play| self.screened(play)).collect();
        suite.sort_by_key(|screened| screened.screens.len());
        let (loader, all) = (self.loader(&suite), self.changes());
        let chance = &mut ChaCha::for_seat(seed, 1);
        let pool = self.pool(found, (WORK_OF_GAMES / all.len().max(1) as u64).min(MOST_WORK_OF_POOL), chance);

        // For each change that the suite misses, where each game of the pool shows it.
        let try_out = |change: &Change| {
            let changed = loader.changed(change)?;
            let is_missed = suite.iter().all(|screened| loader.difference(&changed, change, screened).is_none());
            let shown =
                || pool.iter().map(|screened| loader.difference(&changed, change, screened)).collect::<Vec<_>>();
            is_missed.then(|| (change.clone(), shown()))
        };
        let tried =
            all.par_chunks(8).map(|some| with_large_stack(|| some.iter().filter_map(try_out).collect::<Vec<_>>()));
        let mut missed: Vec<(Change, Vec<Option<usize>>)> = tried.flatten_iter().collect();
        let unseen = missed.extract_if(.., |(_, shown)| shown.iter().all(Option::is_none));
        let unseen: Vec<usize> = unseen.map(|(change, _)| change.line).collect();

        while !missed.is_empty() && files + cases.len() < MOST_FILES {
            let room = MOST_FILES - files - cases.len();
            let shows = |game: &usize| missed.iter().filter(|(_, shown)| shown[*game].is_some()).count();
            let game = (0..pool.len()).rev().max_by_key(shows).unwrap_or(0);
            // With few files left, one must catch several.
            let group = missed.iter().filter_map(|(change, shown)| Some((shown[game]?, change)));
            let mut group: Vec<(usize, &Change)> = group.collect();
            group.sort_by_key(|(at, _)| *at);
            group.truncate(2 * missed.len().div_ceil(room).max(2));
            let (case, named) = (self.case_for(&loader, &group, &pool[game].play, chance), group[0].1.bytes.clone());
            let (screened, replacement) = (self.screened(&case.play), group[0].1.replacement.clone());
            missed.retain(|(change, _)| {
                let is_caught = |screened| {
                    loader.changed(change).is_none_or(|it| loader.difference(&it, change, screened).is_some())
                };
                (&change.bytes, &change.replacement) != (&named, &replacement)
                    && !screened.as_ref().is_some_and(is_caught)
            });
            cases.push(case);
        }
        Catches { tried: all.len(), caught: all.len() - unseen.len() - missed.len(), left: missed.len(), unseen }
    }

    fn loader(&self, suite: &[Screened]) -> Loader<'_> {
        let ((_, script), is_scripted) = (self.script, self.subject.game.is_scripted());
        let of_top_level: BTreeSet<usize> =
            script.sites.iter().filter(|site| script.count(site.first_slot) > 0).map(|site| site.line).collect();
        let with_budget = |most: u64| {
            let catalog = self.catalog.with_options(|mut options| {
                (options.max_operations, options.cache) = (options.max_operations.min(most), Allowance::new(0));
                options.silenced()
            });
            let in_play = script
                .sites
                .iter()
                .filter(|site| is_scripted && site.kind == SiteKind::Statement && !of_top_level.contains(&site.line));
            Loader {
                catalog,
                source: &script.source,
                overrides: self.overrides,
                lines_of_play: in_play.map(|site| site.line).collect(),
            }
        };
        let loader = with_budget(STEP_OPERATIONS + 2 * self.work_of_load);
        let unchanged = loader.load(script.source.text());
        let is_enough =
            unchanged.is_some_and(|it| suite.iter().all(|screened| first_difference(&it, screened).is_none()));
        if is_enough { loader } else { with_budget(u64::MAX) }
    }

    /// As many as there is time for, from all over the script.
    fn changes(&self) -> Vec<Change> {
        let (_, script) = self.script;
        let mut all = changes(script.source.text());
        all.retain(|change| !script.only_draws(change.line, change.column));
        let most = (WORK_OF_LOADS / self.work_of_load.max(1)).clamp(1, MOST_CHANGES) as usize;
        (0..all.len().min(most)).map(|at| all[at * all.len() / all.len().min(most)].clone()).collect()
    }

    fn screened(&self, play: &Play) -> Option<Screened> {
        let (mut seen, (place, script)) = (Seen::default(), self.script);
        let (mut watched, mut screens, mut lines) =
            (self.subject.start(play.seats, &mut seen).ok()?, Vec::new(), BTreeSet::new());
        for act in [None].into_iter().chain(play.acts.iter().map(Some)) {
            act.map_or(Ok(()), |act| watched.take(act, &mut seen)).ok()?;
            screens.push(FxBuildHasher.hash_one(&seen.text));
            lines.extend(seen.goals.drain(..).filter_map(|(goal, _)| match goal {
                Goal::Probe { script: hit, slot } if hit == place => Some(script.site_of(slot).0.line),
                _ => None,
            }));
        }
        Some(Screened { play: play.clone(), screens, lines })
    }

    /// Games to try a change on: whole ones from the start, and the search's plays with some more play after them.
    fn pool(&self, found: &Found, work: u64, chance: &mut ChaCha) -> Vec<Screened> {
        let (witnesses, mut pool): (Vec<&Play>, _) =
            (found.witnesses.values().map(|(_, play)| play).collect(), Vec::new());
        let (mut left, fewest) = (work, *self.subject.game.seats().start());
        while left > 0 && !witnesses.is_empty() {
            let witness = witnesses[chance.index(witnesses.len())];
            let seats = [witness.seats, fewest, (fewest + 1).min(*self.subject.game.seats().end())][pool.len() % 3];
            let play = match (witness.seed, pool.len() % 4) {
                (Some(_), _) => play_seed(self.subject, seats, chance.roll(1_000_000).into()),
                (_, 0) => {
                    self.played_on(&Play { seats, seed: None, acts: Vec::new() }, Style::fair(), LONGEST_GAME, chance)
                }
                (_, 1) => self.played_on(
                    &Play { seats, seed: None, acts: Vec::new() },
                    Style::any(chance),
                    LONGEST_GAME / 4,
                    chance,
                ),
                _ => self.played_on(witness, Style::any(chance), LONGEST_GAME / 15, chance),
            };
            let before = self.subject.work.get();
            pool.extend(play.and_then(|play| self.screened(&play)));
            left = left.saturating_sub(self.subject.work.get() - before + 1000);
        }
        pool
    }

    fn played_on(&self, play: &Play, mut style: Style, more: usize, chance: &mut ChaCha) -> Option<Play> {
        let (mut watched, mut longer, mut seen) =
            (self.subject.replay(play).ok()?.0.fork(Telling::Silent), play.clone(), Seen::default());
        while longer.acts.len() < play.acts.len() + more && watched.need() != Need::Over {
            let (act, taken) = style.act(&mut watched, chance, &mut seen);
            longer.acts.push(taken.ok().map(|()| act)?);
        }
        Some(longer)
    }

    /// A short play that shows all these changes, each of which `game` shows after so many acts.
    fn case_for(&self, loader: &Loader, group: &[(usize, &Change)], game: &Play, chance: &mut ChaCha) -> Case {
        let changed: Vec<Subject> = group.iter().filter_map(|(_, change)| loader.changed(change)).collect();
        let shows = |play: &Play| {
            let mut alike: Vec<Beside> = changed.iter().map(|changed| Beside::start(changed, play.seats)).collect();
            let shown = follow(self.subject, play, Telling::Told, |act, seen, error| {
                let screen = Some(FxBuildHasher.hash_one(&seen.text));
                alike.retain_mut(|other| error.is_some() || other.screen_after(act) == screen);
                alike.is_empty()
            });
            self.subject.work.update(|work| work + changed.iter().map(|changed| changed.work.take()).sum::<u64>());
            shown
        };
        let mut play = game.clone();
        if game.seed.is_none() {
            play.acts.truncate(group.last().map_or(0, |(at, _)| *at));
            play = shrink(self.subject, play, shows);
            let rest = self.subject.replay(&play).map(|(watched, _)| play_until_shown(&watched, false, chance));
            play.acts.extend(rest.unwrap_or_default());
        }
        let text = self.script.1.source.text();
        let line = |change: &Change| text.lines().nth(change.line - 1).unwrap_or_default().trim();
        let about = |(_, change): &(usize, &Change)| {
            let becomes = if change.replacement.is_empty() {
                "is removed".to_owned()
            } else {
                format!("becomes `{}`", change.replacement)
            };
            format!("It fails if `{}` {becomes} in `{}`.", &text[change.bytes.clone()], shortened(line(change), 70))
        };
        Case {
            play,
            name: format!("catches {}", words_of_code(line(group[0].1))),
            about: group.iter().map(about).collect(),
        }
    }
}
