//! The table of scores and the winner's line.

use unicode_width::UnicodeWidthStr;

use super::{Printed, Role, Scene, Sentence, wording};
use crate::game::Game;

/// Lists the players from the best score down. Tied players share a rank.
pub fn print_standings<G: Game>(scene: &Scene<G>, heading: &Sentence, out: &mut Printed) {
    // A game may name winners who have no better score than the others.
    let mut rows: Vec<(i64, &String, bool)> =
        scene.game.scores(scene.state).zip(scene.names).map(|(score, name)| (score, name, false)).collect();
    scene.game.winners(scene.state).for_each(|seat| rows[seat].2 = true);
    rows.sort_by(|a, b| b.2.cmp(&a.2).then(scene.game.ranking().best_first(a.0, b.0)));
    let rank_width = rows.len().to_string().len() + 1;
    let name_width = scene.names.iter().map(|name| name.width()).max().unwrap_or(0);
    let score_width = rows.iter().map(|(score, ..)| score.to_string().len()).max().unwrap_or(0);
    out.say(Some(&Role::Heading), heading);
    let mut rank = 1;
    for tied in rows.chunk_by(|a, b| (a.0, a.2) == (b.0, b.2)) {
        for (score, name, _) in tied {
            let mut padded = Printed::new(out.words());
            padded.mark(Role::Player, name);
            padded.pad(name_width - name.width());
            out.say(None, &wording::standing(format!("{rank:>rank_width$}"), padded, format!("{score:>score_width$}")));
        }
        rank += tied.len();
    }
}

/// Names whoever has won a finished game by their score, if anybody has.
pub fn print_winners<G: Game>(scene: &Scene<G>, out: &mut Printed) {
    let winners: Vec<usize> = scene.game.winners(scene.state).collect();
    let Some(total) = winners.first().map(|&seat| scene.game.score(scene.state, seat)) else { return };
    let sentence = match winners[..] {
        [seat] => wording::win(&scene.names[seat], total, wording::unit(total)),
        _ => wording::tie(wording::all_of(winners.iter().map(|&seat| &scene.names[seat])), total, wording::unit(total)),
    };
    out.say_wrapped(Some(&Role::Winner), &sentence);
}
