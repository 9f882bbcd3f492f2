//! Draws a hint, and words what the coach says.

use dicecup_games::position::Judgement;
use dicecup_games::sketch::Tone;
use dicecup_rules::solve::{Goal, Task};

use super::canvas::{ACCENT, Area, BOLD, Canvas, FAINT, GOOD, PLAIN};
use super::shot::Shot;
use crate::board::analyst::MOVES_SHOWN;
use crate::board::app::{GameView, Pace};
use crate::board::messages::{Advice, Toil};
use crate::figures::{Figures, how_often};

const HINT_WIDTH: usize = 46;
/// A hint with fewer columns says less.
const WIDE: usize = 30;

pub fn waiting(toil: Toil) -> String {
    match toil {
        Some((Task::Solving, percent)) => format!("Solving the game… {percent}%"),
        Some((Task::Training, percent)) => format!("Learning the game… {percent}%"),
        None => "Thinking…".to_owned(),
    }
}

/// The rows that the hint needs, or none without one.
pub fn hint_rows(shot: &Shot) -> usize {
    let moves = if shot.frame.can_hold() { MOVES_SHOWN } else { shot.frame.choices.len().clamp(1, MOVES_SHOWN) };
    if shot.view.analysis.hint.is_some() { moves + 2 } else { 0 }
}

/// Splits an area into what keeps at least so many rows, and the rows below it for any hint. That shows fewer moves
/// where they do not all fit, but always the best.
pub fn above_hint(area: Area, least: usize, shot: &Shot) -> (Area, Area) {
    let rows = area.height.saturating_sub(hint_rows(shot).min(area.height.saturating_sub(least).max(3)));
    (area.rows(rows), area.below(rows))
}

pub fn draw_hint(canvas: &mut Canvas, area: Area, advice: Option<&Result<Advice, String>>, toil: Toil) {
    let rows = match advice {
        Some(Ok(advice)) => advice.moves.len(),
        Some(Err(_)) => 3,
        None => 1,
    };
    canvas.clear(area.rows(rows + 2));
    let area = area.columns(HINT_WIDTH).rows(rows + 2);
    let inside = canvas.frame(area, false, ACCENT).after(1);
    let inside = inside.columns(inside.width.saturating_sub(1));
    let Some(Ok(Advice { goal, precision, moves, mix, .. })) = advice else {
        let text = advice.and_then(|advice| advice.as_ref().err()).map(|why| format!("No hint: {why}."));
        canvas.paragraph(inside, &text.unwrap_or_else(|| waiting(toil)), PLAIN);
        return;
    };
    let (measure, figures) =
        (if *goal == Goal::Win { "Chance to win" } else { "Expected total" }, Figures::new(*goal, *precision, 2));
    canvas.text(area.after(1).columns(inside.width + 2), &format!(" {measure} "), ACCENT);
    if !mix.is_empty() {
        canvas.right(area.columns(area.width.saturating_sub(1)), " how often ", ACCENT);
    }
    let source = if precision.is_some() { "estimated" } else { "exact" };
    canvas.right(area.row(inside.height + 1).columns(area.width.saturating_sub(2)), &format!(" {source} "), PLAIN);
    let change_width = if inside.width >= WIDE {
        8
    } else if mix.is_empty() {
        0
    } else {
        5
    };
    for (row, (words, value)) in moves.iter().enumerate() {
        let (line, change) = (
            inside.row(row),
            mix.get(row).map_or_else(|| figures.change(value - moves[0].1), |&chance| how_often(chance)),
        );
        let values = line.columns(line.width - change_width);
        canvas.text(values.columns(values.width.saturating_sub(8)), words, if row == 0 { GOOD } else { PLAIN });
        canvas.right(values, &figures.value(*value), if row == 0 { BOLD } else { PLAIN });
        if change_width > 0 {
            canvas.right(line, &change, if mix.is_empty() { FAINT } else { GOOD });
        }
    }
}

/// A cost with what it is measured in.
pub fn cost_in_words(&Judgement { goal, cost, precision, .. }: &Judgement) -> String {
    format!("{}{}", Figures::new(goal, precision, 2).cost(cost), if goal == Goal::Win { "" } else { " points" })
}

/// What the last decision of a person cost, or in a replay that of anyone.
pub fn coach(view: &GameView, toil: Toil) -> (String, Tone) {
    let (analysis, moves) = (&view.analysis, view.frame().moves);
    if let Some(refusal) = &analysis.refusal {
        return (format!("Coach: {refusal}."), Tone::Plain);
    }
    let counts = |judgement: &&Judgement| {
        // With secrets, what one person should have done is no other's business.
        let is_own = !view.facts.has_secrets || (judgement.seat == view.frame().viewer && !view.is_covered());
        judgement.had_choice && is_own && (view.pace == Pace::Stepped || !view.facts.is_bot[judgement.seat])
    };
    let Some(judgement) = analysis.judgements.iter().take(moves).rfind(counts) else {
        let text = if toil.is_some() { waiting(toil) } else { "after each move, I will say what it cost.".to_owned() };
        return (format!("Coach: {text}"), Tone::Plain);
    };
    let (played, best) = (&judgement.played, &judgement.best);
    let about = if judgement.precision.is_some() { "about " } else { "" };
    if judgement.cost > 0.0 {
        (format!("Coach: {played} cost {about}{}. The best move was {best}.", cost_in_words(judgement)), Tone::Bad)
    } else if played == best || about.is_empty() {
        (format!("Coach: {played} was the best move."), Tone::Good)
    } else {
        (format!("Coach: {played} was about as good as {best}."), Tone::Good)
    }
}
