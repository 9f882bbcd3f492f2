//! Makes a play shorter while it still shows what it is for.

use dicecup_games::position::Telling;
use dicecup_games::session::SessionError;
use dicecup_rules::game::{Die, Need};

use super::play::{Act, Play, Seen, Subject};
use super::style::side_of_face;

/// The work that one play is worth.
const MOST_WORK: u64 = 8_000_000;

/// Plays as much of a play as still fits, until `is_shown` says so. Gives the acts that were really taken until then.
pub fn follow(
    subject: &Subject,
    play: &Play,
    telling: Telling,
    mut is_shown: impl FnMut(Option<&Act>, &Seen, Option<&SessionError>) -> bool,
) -> Option<Play> {
    let (mut seen, mut taken) = (Seen::default(), Play { acts: Vec::new(), ..*play });
    let started = subject.start(play.seats, &mut seen);
    if is_shown(None, &seen, started.as_ref().err()) {
        return Some(taken);
    }
    let mut watched = started.ok()?.fork(telling);
    for act in &play.acts {
        seen.goals.clear();
        let (act, result) = match (watched.need(), act) {
            (Need::Over, _) => return None,
            (Need::Roll { .. }, Act::Throw(sides)) => {
                // The die may be another than the one that these sides were for.
                let fit = |at: usize, die: &Die| {
                    let side = sides.get(at).or(sides.last()).copied().unwrap_or(1);
                    side_of_face(die, die.faces.iter().position(|face| face.side == side).unwrap_or(side as usize - 1))
                };
                watched.throw(fit, &mut seen)
            }
            (Need::Move { .. }, Act::Line(line)) => {
                // Only the last line can be a wrong one on purpose.
                let is_meant = watched.accepts(line) || play.acts.last().is_some_and(|last| std::ptr::eq(last, act));
                let act = if is_meant { act.clone() } else { Act::Line(watched.position().spell(0)) };
                let taken = watched.take(&act, &mut seen);
                (act, taken)
            }
            _ => continue,
        };
        let is_done = is_shown(Some(&act), &seen, result.as_ref().err());
        taken.acts.push(act);
        if is_done {
            return Some(taken);
        }
        result.ok()?;
    }
    None
}

/// `shows` gives what is left of a play if it still shows its case, as [`follow`] does.
pub fn shrink(subject: &Subject, mut best: Play, mut shows: impl FnMut(&Play) -> Option<Play>) -> Play {
    let last_work = subject.work.get() + MOST_WORK;
    let mut try_out = |best: &mut Play, other: Play| {
        let left = (subject.work.get() < last_work).then(|| shows(&other)).flatten();
        let better = left.filter(|left| (left.acts.len(), left.seats) < (best.acts.len(), best.seats));
        better.map(|better| *best = better).is_some()
    };
    let same = best.clone();
    try_out(&mut best, same);
    for seats in (*subject.game.seats().start()..best.seats).take(3) {
        let fewer = Play { seats, ..best.clone() };
        try_out(&mut best, fewer);
    }
    loop {
        let before = best.acts.len();
        let halves = std::iter::successors(Some(before / 2), |size| Some(size / 2)).take_while(|&size| size > 8);
        for size in halves.chain((1..=8).rev()) {
            let mut start = 0;
            while start + size <= best.acts.len() && subject.work.get() < last_work {
                let acts = [&best.acts[..start], &best.acts[start + size..]].concat();
                let shorter = Play { acts, ..best };
                if !try_out(&mut best, shorter) {
                    start += size.div_ceil(4);
                }
            }
        }
        if best.acts.len() == before {
            return best;
        }
    }
}
