//! Plots how a game went.

use ratatui::symbols::Marker;
use ratatui::widgets::Widget;
use ratatui::widgets::canvas::{Canvas as Dots, Line};

use dicecup_games::position::Judgement;
use dicecup_rules::game::winning_sides;
use dicecup_rules::solve::Goal;

use super::canvas::{Area, BOLD, Canvas, FAINT, seat_style, short_name};
use crate::board::app::GameView;

const SCORES: &str = "Scores over the game";
const NAME_WIDTH: usize = 10;

struct Plot {
    title: &'static str,
    /// By seat, a value for each part of the game from 0 to 1.
    lines: Vec<Vec<(f64, f64)>>,
    is_chance: bool,
}

/// The value of each player's positions under best play, and then of the result.
fn of_values(view: &GameView, goal: Goal, winners: &[usize]) -> Plot {
    let (judgements, scores) = (&view.analysis.judgements, &view.frame().scores);
    let line = |seat: usize| {
        let point = |(at, judgement): (usize, &Judgement)| {
            let time = at as f64 / judgements.len() as f64;
            match goal {
                Goal::Score => {
                    (judgement.seat == seat && judgement.goal == goal).then_some((time, judgement.best_value))
                }
                Goal::Win => judgement.chances.get(seat).map(|chance| (time, 100.0 * chance)),
            }
        };
        let share = if winners.contains(&seat) {
            100.0 / winning_sides(winners.iter().copied(), view.facts.teams) as f64
        } else {
            0.0
        };
        let result = if goal == Goal::Win { share } else { scores[seat] as f64 };
        judgements.iter().enumerate().filter_map(point).chain([(1.0, result)]).collect()
    };
    match goal {
        // Of two, the other player's line would be its mirror image.
        Goal::Win => {
            let seat = view.facts.is_bot.iter().position(|is_bot| !is_bot).unwrap_or(0);
            let lines = (0..scores.len())
                .map(|at| if at == seat || scores.len() > 2 { line(at) } else { Vec::new() })
                .collect();
            Plot { title: "Chance to win, move by move", lines, is_chance: true }
        }
        Goal::Score => Plot {
            title: "Expected final score, move by move",
            lines: (0..scores.len()).map(line).collect(),
            is_chance: false,
        },
    }
}

fn of_scores(view: &GameView, points: usize) -> Plot {
    let last = view.shown.max(1);
    let frames = (0..view.shown).step_by(last.div_ceil(points)).chain([view.shown]);
    let line = |seat| frames.clone().map(|at| (at as f64 / last as f64, view.frames[at].scores[seat] as f64)).collect();
    Plot { title: SCORES, lines: (0..view.frame().scores.len()).map(line).collect(), is_chance: false }
}

/// Plots the values of the moves if all are known, and else the scores.
pub fn draw(canvas: &mut Canvas, area: Area, view: &GameView, winners: &[usize]) {
    let (judgements, names) = (&view.analysis.judgements, &view.history().names);
    let Plot { title, lines, is_chance } = match judgements.first().filter(|_| judgements.len() == view.frame().moves) {
        Some(first) if first.goal == Goal::Score || !first.chances.is_empty() => of_values(view, first.goal, winners),
        _ => of_scores(view, 2 * area.width.max(1)),
    };
    let rest = canvas.text(area, title, BOLD);
    if title != SCORES && judgements.iter().any(|judgement| judgement.precision.is_some()) {
        canvas.text(rest, " (estimated)", FAINT);
    }
    let values = || lines.iter().flatten().map(|&(_, value)| value);
    let (low, high) =
        (values().fold(f64::INFINITY, f64::min).floor(), values().fold(f64::NEG_INFINITY, f64::max).ceil());
    let (low, high, unit) = if is_chance { (0.0, 100.0, "%") } else { (low, high.max(low + 2.0), "") };
    let (body, label) = (area.below(1), |value: f64| format!("{value:.0}{unit} ┤"));
    let margin = label(low).chars().count().max(label(high).chars().count());
    let field = body.after(margin).columns(body.width.saturating_sub(margin + NAME_WIDTH + 1));
    if field.height < 2 || field.width < 2 {
        return;
    }
    let last_row = field.height - 1;
    for row in 0..=last_row {
        let is_labelled = row == 0 || row == last_row || row == last_row / 2;
        let value = high - (high - low) * row as f64 / last_row as f64;
        canvas.right(body.row(row).columns(margin), &if is_labelled { label(value) } else { "│".to_owned() }, FAINT);
    }
    let dots = Dots::default().marker(Marker::Braille).x_bounds([0.0, 1.0]).y_bounds([low, high]);
    let dots = dots.paint(|context| {
        for (seat, line) in lines.iter().enumerate().rev() {
            let color = seat_style(seat).fg.unwrap_or_default();
            for pair in line.windows(2) {
                let [from, to] = [pair[0], pair[1]].map(|(time, value)| (time, value.clamp(low, high)));
                context.draw(&Line::new(from.0, from.1, to.0, to.1, color));
            }
        }
    });
    dots.render(field.rect(), canvas.buffer);

    // Each line ends in its player's name. Names that would share a row move apart, in the order of their lines.
    let mut ends: Vec<(usize, f64)> =
        lines.iter().enumerate().filter_map(|(seat, line)| Some((seat, line.last()?.1))).collect();
    ends.sort_by(|a, b| b.1.total_cmp(&a.1));
    ends.truncate(field.height);
    let mut free = 0;
    for (at, &(seat, value)) in ends.iter().enumerate() {
        let wanted = ((high - value) / (high - low) * last_row as f64).round() as usize;
        let row = wanted.clamp(free, field.height - (ends.len() - at));
        let place = body.row(row).after(margin + field.width + 1);
        canvas.text(place, &short_name(&names[seat], NAME_WIDTH), seat_style(seat).bold());
        free = row + 1;
    }
}
