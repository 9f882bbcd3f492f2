//! Draws the end of a game: the standings, the costliest moves and the plot.

use dicecup_games::position::Judgement;
use dicecup_rules::game::winning_sides;
use dicecup_rules::solve::Goal;
use dicecup_rules::text::{and_list, ordinal};

use super::advice::{cost_in_words, waiting};
use super::canvas::{Area, BAD, BOLD, Canvas, FAINT, GOOD, PLAIN, seat_style, short_name};
use super::{players, plot};
use crate::board::app::GameView;
use crate::board::messages::Toil;

const COSTLIEST: usize = 3;
/// Two rows for each of those moves, under a heading.
const UPPER_ROWS: usize = 1 + 2 * COSTLIEST;
const MOST_STANDINGS: usize = 10;

pub fn headline(names: &[String], winners: &[usize], teams: Option<usize>) -> String {
    match winners {
        [] => "No win this time".to_owned(),
        [seat] if names[*seat] == "You" => "You win!".to_owned(),
        [seat] => format!("{} wins!", short_name(&names[*seat], 30)),
        _ => {
            let how = if winning_sides(winners.iter().copied(), teams) == 1 { "win together" } else { "share the win" };
            format!("{} {how}!", and_list(winners.iter().map(|&seat| short_name(&names[seat], 14))))
        }
    }
}

fn draw_standings(canvas: &mut Canvas, area: Area, view: &GameView, winners: &[usize]) {
    let (names, scores) = (&view.history().names, &view.frame().scores);
    let order = |&a: &usize, &b: &usize| {
        winners.contains(&b).cmp(&winners.contains(&a)).then(view.facts.ranking.best_first(scores[a], scores[b]))
    };
    let mut seats: Vec<usize> = (0..names.len()).collect();
    seats.sort_by(order);
    canvas.text(area, "Standings", BOLD);
    for (at, &seat) in seats.iter().enumerate().take(area.height) {
        let (row, place) = (area.row(at + 1), seats.partition_point(|other| order(other, &seat).is_lt()) + 1);
        canvas.text(row, if winners.contains(&seat) { "★" } else { "" }, GOOD);
        canvas.text(row.after(2), &ordinal(place), PLAIN);
        canvas.text(row.after(7), &short_name(&names[seat], players::name_width(names)), seat_style(seat).bold());
        canvas.right(row, &scores[seat].to_string(), BOLD);
    }
}

fn draw_costliest(canvas: &mut Canvas, area: Area, view: &GameView, toil: Toil) {
    let (analysis, is_bot) = (&view.analysis, &view.facts.is_bot);
    let has_people = is_bot.contains(&false);
    let is_judged = |judgement: &&Judgement| judgement.had_choice && !(has_people && is_bot[judgement.seat]);
    let mut mistakes: Vec<&Judgement> = analysis.judgements.iter().filter(is_judged).collect();
    let decisions = mistakes.len();
    mistakes.retain(|judgement| judgement.cost > 0.0);
    // Yahtzee's last round is judged in percent, and the rest in points.
    let weight = |it: &Judgement| if it.goal == Goal::Win { 100.0 * it.cost } else { it.cost };
    mistakes.sort_by(|a, b| weight(b).total_cmp(&weight(a)));
    let is_estimate = analysis.judgements.iter().any(|judgement| judgement.precision.is_some());
    let rest = canvas.text(area, if is_estimate { "Costliest (estimated)" } else { "Costliest moves" }, BOLD);
    let excuse = match &analysis.refusal {
        Some(refusal) => Some(format!("They are not known: {refusal}.")),
        None if analysis.is_judging() => Some(waiting(toil)),
        None if analysis.judgements.len() < view.frame().moves => {
            Some("Press c, and the coach learns this game to find them. That can take half a minute.".to_owned())
        }
        None if decisions == 0 => Some("There was no decision to make.".to_owned()),
        None if mistakes.is_empty() => Some("None: every move was the best one.".to_owned()),
        None => None,
    };
    if let Some(excuse) = excuse {
        canvas.paragraph(area.below(1), &excuse, PLAIN);
        return;
    }
    canvas.right(rest, &format!("{} of {decisions} moves were best", decisions - mistakes.len()), FAINT);
    for (at, judgement) in mistakes.into_iter().take(COSTLIEST).enumerate() {
        let (rows, judgement, cost) = (area.below(1 + 2 * at), &judgement, cost_in_words(judgement));
        let what = rows.columns(rows.width.saturating_sub(cost.len() + 2));
        let rest =
            canvas.text(what, &short_name(&view.history().names[judgement.seat], 10), seat_style(judgement.seat));
        canvas.text(rest, &format!(", round {}: {}", judgement.round, judgement.position), PLAIN);
        canvas.right(rows, &format!("-{cost}"), BAD);
        let rest = canvas.text(rows.row(1).after(2), &format!("{}; better was ", judgement.played), PLAIN);
        canvas.text(rest, &judgement.best, GOOD);
    }
}

pub fn draw(canvas: &mut Canvas, area: Area, view: &GameView, winners: &[usize], toil: Toil) {
    let (names, scores) = (&view.history().names, &view.frame().scores);
    let headline = headline(names, winners, view.facts.teams);
    canvas.centre(area, &if winners.is_empty() { headline } else { format!("★  {headline}  ★") }, GOOD);
    let upper = area.below(2).rows(UPPER_ROWS.max(names.len().min(MOST_STANDINGS) + 1));
    let digits = scores.iter().map(|score| score.to_string().len()).max().unwrap_or(0);
    let width = players::name_width(names) + digits + 9;
    draw_standings(canvas, upper.columns(width), view, winners);
    draw_costliest(canvas, upper.after(width + 4), view, toil);
    plot::draw(canvas, area.below(upper.height + 3), view, winners);
}
