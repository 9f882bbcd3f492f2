//! `/hint`.

use dicecup_games::session::{Hint, Table};
use dicecup_rules::solve::Goal;
use dicecup_rules::text::counted;
use dicecup_transcripts::live::LiveGame;

use crate::layout::{paragraphs, table};
use crate::solve::SolverOptions;

const MOVES_SHOWN: usize = 5;
/// With fewer, luck moves an estimated chance by more than 5 percentage points.
pub const ENOUGH_PLAYOUTS: u64 = 400;

pub fn text(LiveGame { session, catalog, .. }: &LiveGame) -> String {
    let Some(position) = session.table().map(Table::position).filter(|position| position.move_count() > 0) else {
        return format!("There is no move to make yet.\n{}", session.help());
    };
    if !position.has_choice() {
        return format!("The only move is: {}", position.spell(0));
    }
    let hint = SolverOptions::default()
        .with_solver(catalog, |solver| Hint::at(&**session.game(), position, None, Some(solver)));
    let Ok(Hint { goal, playouts, moves, .. }) = hint else {
        return "There is no hint: this game is not solved, and random games of it do not end.".to_owned();
    };
    let title = match (playouts, goal) {
        (Some(games @ ..ENOUGH_PLAYOUTS), _) => format!(
            "This table is not solved, and there was time for only {} after each move. So this estimate is mostly luck:",
            counted(games, "random playout")
        ),
        (Some(games), _) => {
            format!("This table is not solved. An estimate from {} after each move:", counted(games, "random playout"))
        }
        (None, Goal::Win) => "The best moves, solved exactly, if everyone plays their best from here:".to_owned(),
        (None, Goal::Score) => "The best moves for your own score, solved exactly, with its mean from here:".to_owned(),
    };
    let (column, scale, unit) = match goal {
        Goal::Win => ("Chance to win", 100.0, "%"),
        Goal::Score => ("Final score", 1.0, ""),
    };
    let row = |(index, value): &(usize, f64)| {
        let change = scale * (value - moves[0].1);
        let change = if change.abs() < 0.005 { String::new() } else { format!("{change:+.2}") };
        vec![format!("  {}", position.spell(*index)), format!("{:.2}{unit}", scale * value), change]
    };
    let rows = table(&["  Type", column, ""], &[0], moves.iter().take(MOVES_SHOWN).map(row));
    format!("{}{}", paragraphs(&title), anstream::adapter::strip_str(&rows))
}
