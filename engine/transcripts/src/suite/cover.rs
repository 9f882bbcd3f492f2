//! Chooses a few plays that together show all the goals.

use std::cmp::Reverse;

use indexmap::IndexSet;

use dicecup_games::position::Telling;
use dicecup_rules::dice::ChaCha;
use dicecup_rules::game::Need;
use dicecup_script::coverage::ScriptCoverage;

use super::goal::{Goal, Goals, Rank};
use super::play::{Act, Play, Seen, Subject, Watched};
use super::search::Found;
use super::shrink::{follow, shrink};
use super::style::{NONSENSE, Style};

/// A goal that is only wished gets no file of its own once the folder has so many.
const FILES_FOR_WISHES: usize = 18;
/// A play goes on for other goals by so many acts at a time, and for so many in all.
const STRETCH: usize = 10;
const MOST_ADDED: usize = 60;
const TRIES: usize = 60;
/// It goes on for so many at most until its case has shown on the screen, and for so many until anybody is asked.
const MOST_SHOWING: usize = 24;
const MOST_THROWS: usize = 500;

/// One transcript to be.
pub struct Case {
    pub play: Play,
    /// The words for its name.
    pub name: String,
    /// What it shows, the main thing first.
    pub about: Vec<String>,
}

fn is_met(goals: &Goals, goal: &Goal, distance: u64) -> bool {
    goals.get(goal).is_some_and(|&shown| shown <= distance)
}

struct Chooser<'a> {
    subject: &'a Subject,
    chance: ChaCha,
    /// The goals that no play shows yet.
    wanted: Goals,
}

/// The plays for what those of a folder, which has so many files, do not show.
pub fn cover(
    subject: &Subject,
    found: &Found,
    scripts: &[ScriptCoverage],
    (present, files): (&[Play], usize),
    seed: u64,
) -> Vec<Case> {
    let worthwhile = found.witnesses.iter().filter(|(goal, _)| goal.rank(scripts) != Rank::Guiding);
    let wanted = worthwhile.map(|(goal, (distance, _))| (goal.clone(), *distance)).collect();
    let mut chooser = Chooser { subject, chance: ChaCha::for_seat(seed, 0), wanted };
    for play in present {
        _ = chooser.strike(play);
    }
    let all_wanted = chooser.wanted.clone();

    // A long play shows much on its way, so those come first. Wrong inputs come last, so that they stay together.
    let mut order: Vec<&Goal> = all_wanted.keys().collect();
    order.sort_by_key(|goal| {
        (matches!(goal, Goal::Wrong(_)), Reverse(found.witnesses[goal].1.acts.len()), goal.vagueness(scripts))
    });
    let mut chosen: Vec<(&Goal, Play, Goals)> = Vec::new();
    for rank in [Rank::Needed, Rank::Wished] {
        for &goal in order.iter().filter(|goal| goal.rank(scripts) == rank) {
            if chooser.wanted.contains_key(goal) && (rank == Rank::Needed || files + chosen.len() < FILES_FOR_WISHES) {
                let play = chooser.play_for(goal, &found.witnesses[goal]);
                let shown = chooser.strike(&play);
                chosen.push((goal, play, shown));
            }
        }
        if rank == Rank::Needed {
            drop_needless(&mut chosen, &all_wanted);
        }
    }
    let mut untold = all_wanted.clone();
    let describe = |(goal, play, shown): (&Goal, Play, Goals)| {
        let mut others: Vec<Goal> =
            untold.extract_if(.., |goal, distance| is_met(&shown, goal, *distance)).map(|it| it.0).collect();
        others.retain(|other| other != goal && !matches!(other, Goal::Seats(_)) && other.vagueness(scripts) < 6);
        others.sort_by_key(|other| (other.vagueness(scripts).min(2), Reverse(found.witnesses[other].1.acts.len())));
        let about = [goal]
            .into_iter()
            .chain(&others)
            .map(|goal| goal.in_words(scripts).1)
            .collect::<IndexSet<_>>()
            .into_iter()
            .collect();
        Case { play, name: goal.in_words(scripts).0, about }
    };
    chosen.into_iter().map(describe).collect()
}

/// Drops each play that shows nothing that the others do not.
fn drop_needless(chosen: &mut Vec<(&Goal, Play, Goals)>, wanted: &Goals) {
    for at in (0..chosen.len()).rev() {
        let showing = |(goal, &distance): (&Goal, &u64)| {
            let by = |(place, case): (usize, &(&Goal, Play, Goals))| is_met(&case.2, goal, distance).then_some(place);
            chosen.iter().enumerate().filter_map(by).eq([at])
        };
        if !wanted.iter().any(showing) {
            chosen.remove(at);
        }
    }
}

impl Chooser<'_> {
    /// Strikes off the goals that a play shows, and gives them all.
    fn strike(&mut self, play: &Play) -> Goals {
        let shown = self.subject.replay(play).map(|(_, goals)| goals).unwrap_or_default();
        self.wanted.retain(|goal, distance| !is_met(&shown, goal, *distance));
        shown
    }

    fn play_for(&mut self, goal: &Goal, (distance, witness): &(u64, Play)) -> Play {
        if witness.seed.is_some() {
            return witness.clone();
        }
        let shows = |play: &Play, telling| {
            follow(self.subject, play, telling, |_, seen, _| {
                seen.goals.iter().any(|(seen, near)| seen == goal && near <= distance)
            })
        };
        let telling = if shows(witness, Telling::Silent).is_some() { Telling::Silent } else { Telling::Told };
        let mut play = shrink(self.subject, witness.clone(), |play| shows(play, telling));
        let errs = self.strike(&play).keys().any(|goal| matches!(goal, Goal::Wrong(_)));
        let Ok((mut watched, _)) = self.subject.replay(&play) else { return play };
        let longest = play.acts.len() + MOST_ADDED;
        while play.acts.len() < longest
            && let Some((acts, further)) = self.further_goals(&watched, errs)
        {
            watched = further;
            play.acts.extend(acts);
            self.strike(&play);
        }
        let must_show = self.subject.game.is_scripted() && !matches!(goal, Goal::Seats(_) | Goal::Wrong(_));
        play.acts.extend(play_until_shown(&watched, must_show, &mut self.chance));
        if errs { self.with_wrong_inputs(play) } else { play }
    }

    /// The few acts that show the most of what is still wanted, if any do.
    fn further_goals<'w>(&mut self, from: &Watched<'w>, errs: bool) -> Option<(Vec<Act>, Watched<'w>)> {
        let (mut best, mut most) = (None, 0.0);
        for _ in 0..TRIES {
            let (mut watched, mut style) = (from.fork(Telling::Told), Style::any(&mut self.chance));
            let (mut acts, mut seen, mut shown) = (Vec::new(), Seen::default(), Goals::new());
            style.errs = errs;
            while acts.len() < STRETCH && watched.need() != Need::Over {
                let (act, Ok(())) = style.act(&mut watched, &mut self.chance, &mut seen) else { break };
                let is_wrong = seen.goals.iter().any(|(goal, _)| matches!(goal, Goal::Wrong(_)));
                seen.goals.retain(|(goal, near)| self.wanted.get(goal).is_some_and(|distance| near <= distance));
                if is_wrong && seen.goals.iter().all(|(goal, _)| shown.contains_key(goal)) {
                    seen.goals.clear();
                    continue;
                }
                acts.push(act);
                seen.merge_into(&mut shown);
                let gain = shown.len() as f64 / (acts.len() + STRETCH / 2) as f64;
                if gain > most {
                    (best, most) = (Some((acts.clone(), watched.fork(Telling::Told))), gain);
                }
            }
        }
        best
    }

    /// The same play with a wrong input at each question that has had none.
    fn with_wrong_inputs(&mut self, play: Play) -> Play {
        let (mut seen, mut acts) = (Seen::default(), Vec::new());
        let Ok(mut watched) = self.subject.start(play.seats, &mut seen) else { return play };
        for act in play.acts.iter().map(Some).chain([None]) {
            let is_asked = matches!(watched.need(), Need::Move { .. }) && !watched.accepts(NONSENSE);
            if is_asked && self.wanted.remove(&Goal::Wrong(watched.question())).is_some() {
                acts.push(Act::Line(NONSENSE.to_owned()));
            }
            acts.extend(act.filter(|act| watched.take(act, &mut seen).is_ok()).cloned());
        }
        Play { acts, ..play }
    }
}

/// The fewest acts after which somebody is asked. If a case `must_show`, the next round has begun by then, so that
/// the scores and the board have been drawn for whoever it changed.
pub fn play_until_shown(from: &Watched, must_show: bool, chance: &mut ChaCha) -> Vec<Act> {
    let start = from.position().view(None);
    let attempt = |_| {
        let (mut watched, mut style, mut seen, mut acts) =
            (from.fork(Telling::Silent), Style::any(chance), Seen::default(), Vec::new());
        loop {
            let has_shown =
                || (watched.position().round(), watched.position().view(None).turn) >= (start.round + 1, start.turn);
            match watched.need() {
                Need::Over => return Some(acts),
                Need::Move { .. } if !must_show || acts.len() >= MOST_SHOWING || has_shown() => return Some(acts),
                _ if acts.len() == MOST_THROWS => return None,
                _ => {}
            }
            let (act, taken) = style.act(&mut watched, chance, &mut seen);
            acts.push(taken.ok().map(|()| act)?);
        }
    };
    (0..TRIES / 4).filter_map(attempt).min_by_key(Vec::len).unwrap_or_default()
}
