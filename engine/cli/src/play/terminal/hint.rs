//! `/hint`.

use dicecup_games::position::Counsel;
use dicecup_games::session::{Hint, Table};
use dicecup_rules::solve::Goal;
use dicecup_transcripts::live::LiveGame;

use crate::figures::{Figures, how_often};
use crate::layout::{paragraphs, table};

const MOVES_SHOWN: usize = 5;

pub fn text(LiveGame { session, catalog, .. }: &LiveGame) -> String {
    let Some(position) = session.table().map(Table::position).filter(|position| position.move_count() > 0) else {
        return format!("There is no move to make yet.\n{}", session.help());
    };
    if !position.has_choice() {
        return format!("The only move is: {}", position.spell(0));
    }
    let Hint { goal, precision, moves, mix, .. } = match Hint::at(position, Counsel::hurried(catalog.experts())) {
        Ok(hint) => hint,
        Err(error) => return format!("There is no hint: {error}"),
    };
    let title = match (precision, goal) {
        (Some(_), _) => "The best moves, as the bot `expert` estimates them:",
        (None, _) if !mix.is_empty() => "Best play mixes its moves, so that they give nothing away:",
        (None, Goal::Win) => "The best moves, solved exactly, if everyone plays their best from here:",
        (None, Goal::Score) => "The best moves for your own score, solved exactly, with its mean from here:",
    };
    let (column, figures) =
        (if goal == Goal::Win { "Chance to win" } else { "Final score" }, Figures::new(goal, precision, 2));
    let row = |&(index, value): &(usize, f64)| {
        let last = mix.get(index).map_or_else(|| figures.change(value - moves[0].1), |&chance| how_often(chance));
        vec![format!("  {}", position.spell(index)), figures.value(value), last]
    };
    let rows = table(
        &["  Type", column, if mix.is_empty() { "" } else { "Play it" }],
        &[0],
        moves.iter().take(MOVES_SHOWN).map(row),
    );
    format!("{}{}", paragraphs(title), anstream::adapter::strip_str(&rows))
}
