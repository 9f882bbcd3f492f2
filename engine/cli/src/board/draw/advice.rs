//! Draws a hint, and words what the coach says.

use dicecup_games::position::Judgement;
use dicecup_games::sketch::Tone;
use dicecup_rules::solve::Goal;
use dicecup_rules::text::counted;

use super::canvas::{ACCENT, Area, BOLD, Canvas, FAINT, GOOD, PLAIN};
use super::shot::Shot;
use crate::board::analyst::MOVES_SHOWN;
use crate::board::app::{GameView, Pace};
use crate::board::messages::Advice;
use crate::play::ENOUGH_PLAYOUTS;
use crate::review::cost;

const HINT_WIDTH: usize = 46;
/// A hint with fewer columns says less.
const WIDE: usize = 30;

pub fn solving(percent: Option<u32>) -> String {
    percent.map_or_else(|| "Thinking…".to_owned(), |percent| format!("Solving the game… {percent}%"))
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

pub fn draw_hint(canvas: &mut Canvas, area: Area, advice: Option<&Result<Advice, String>>, percent: Option<u32>) {
    let advice = advice.filter(|advice| !advice.as_ref().is_ok_and(|advice| advice.is_noise(percent.is_some())));
    let rows = match advice {
        Some(Ok(advice)) => advice.moves.len(),
        Some(Err(_)) => 3,
        None => 1,
    };
    canvas.clear(area.rows(rows + 2));
    let area = area.columns(HINT_WIDTH).rows(rows + 2);
    let inside = canvas.frame(area, false, ACCENT).after(1);
    let inside = inside.columns(inside.width.saturating_sub(1));
    let Some(Ok(Advice { goal, playouts, moves, .. })) = advice else {
        let text = advice.and_then(|advice| advice.as_ref().err()).map(|why| format!("No hint: {why}."));
        canvas.paragraph(inside, &text.unwrap_or_else(|| solving(percent)), PLAIN);
        return;
    };
    let (measure, scale, unit) =
        if *goal == Goal::Win { ("Chance to win", 100.0, "%") } else { ("Expected total", 1.0, "") };
    canvas.text(area.after(1).columns(inside.width + 2), &format!(" {measure} "), ACCENT);
    let source = match *playouts {
        None => "exact".to_owned(),
        Some(..ENOUGH_PLAYOUTS) if inside.width < WIDE => "mostly luck".to_owned(),
        Some(..ENOUGH_PLAYOUTS) => "a guess, mostly luck".to_owned(),
        Some(_) if inside.width < WIDE => "a guess".to_owned(),
        Some(games) => format!("from {}", counted(games, "random game")),
    };
    canvas.right(area.row(inside.height + 1).columns(area.width.saturating_sub(2)), &format!(" {source} "), PLAIN);
    let change_width = if inside.width >= WIDE { 8 } else { 0 };
    for (row, (words, value)) in moves.iter().enumerate() {
        let (line, change) = (inside.row(row), scale * (value - moves[0].1));
        let values = line.columns(line.width - change_width);
        canvas.text(values.columns(values.width.saturating_sub(8)), words, if row == 0 { GOOD } else { PLAIN });
        canvas.right(values, &format!("{:.2}{unit}", scale * value), if row == 0 { BOLD } else { PLAIN });
        if change.abs() >= 0.005 && change_width > 0 {
            canvas.right(line, &format!("{change:+.2}"), FAINT);
        }
    }
}

/// A cost with what it is measured in.
pub fn cost_in_words(judgement @ Judgement { goal, .. }: &Judgement) -> String {
    format!("{}{}", cost(*goal, judgement.cost), if *goal == Goal::Win { "" } else { " points" })
}

/// What the last decision of a person cost, or in a replay that of anyone.
pub fn coach(view: &GameView, percent: Option<u32>) -> (String, Tone) {
    let (analysis, moves) = (&view.analysis, view.frame().moves);
    if let Some(refusal) = &analysis.refusal {
        return (format!("Coach: {refusal}."), Tone::Plain);
    }
    let counts = |judgement: &&Judgement| {
        judgement.had_choice && (view.pace == Pace::Stepped || !view.facts.is_bot[judgement.seat])
    };
    let Some(judgement) = analysis.judgements.iter().take(moves).rfind(counts) else {
        let text =
            if percent.is_some() { solving(percent) } else { "after each move, I will say what it cost.".to_owned() };
        return (format!("Coach: {text}"), Tone::Plain);
    };
    let (played, best) = (&judgement.played, &judgement.best);
    if judgement.cost > 0.0 {
        (format!("Coach: {played} cost {}. The best move was {best}.", cost_in_words(judgement)), Tone::Bad)
    } else {
        (format!("Coach: {played} was the best move."), Tone::Good)
    }
}
