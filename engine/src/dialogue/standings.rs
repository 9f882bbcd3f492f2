//! The table of scores and the winner's line.

use unicode_width::UnicodeWidthStr;

use super::{Printed, Role, Scene, wording};
use crate::rules::Game;

/// Lists the players from the highest score down. Tied players share a rank.
pub fn print_standings<G: Game>(scene: &Scene<G>, heading: &str, out: &mut Printed) {
    let mut rows: Vec<(u32, &String)> = scene.game.scores(scene.state).zip(scene.names).collect();
    rows.sort_by_key(|(score, _)| std::cmp::Reverse(*score));
    let rank_width = rows.len().to_string().len() + 1;
    let name_width = scene.names.iter().map(|name| name.width()).max().unwrap_or(0);
    let score_width = rows.first().map_or(0, |(score, _)| score.to_string().len());
    out.mark_line(Role::Heading, heading);
    let mut rank = 1;
    for tied in rows.chunk_by(|a, b| a.0 == b.0) {
        for (score, name) in tied {
            write!(out, "{rank:>rank_width$}. ");
            out.mark(Role::Player, name);
            out.pad(name_width - name.width());
            writeln!(out, "  {score:>score_width$}");
        }
        rank += tied.len();
    }
}

/// Names whoever has won a finished game.
pub fn print_winners<G: Game>(scene: &Scene<G>, out: &mut Printed) {
    if let Some(score) = scene.game.winning_score(scene.state) {
        let names: Vec<&String> = scene.game.winners(scene.state).map(|seat| &scene.names[seat]).collect();
        out.sentence(Some(&Role::Winner), &wording::winners(&names, score));
    }
}
