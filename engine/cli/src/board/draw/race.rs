//! Draws the race to a target, with the points at risk.

use super::advice::above_hint;
use super::canvas::{Area, BOLD, Canvas, FAINT, GOOD, first_shown, seat_style, tone_style};
use super::shot::Shot;
use super::{dice, players};

/// Room for `10000 +999` before a lane.
const SCORE_WIDTH: usize = 11;
const DICE_ROWS: usize = 6;

fn draw_lane(canvas: &mut Canvas, row: Area, seat: usize, (target, at_risk): (u32, u32), shot: &Shot) {
    let (score, at_risk) =
        (shot.frame.scores[seat] as usize, if seat == shot.frame.seat { at_risk as usize } else { 0 });
    let rest = players::name(canvas, row, shot, seat);
    let digits = target.to_string().len();
    canvas.right(rest.columns(digits + 1), &score.to_string(), BOLD);
    if at_risk > 0 {
        canvas.text(rest.after(digits + 2), &format!("+{at_risk}"), GOOD);
    }
    let lane = rest.after(SCORE_WIDTH);
    let length = lane.width.saturating_sub(digits + 2);
    // Only the target itself fills a lane, and any points at all show.
    let cells = |points: usize| (points * length / target as usize).max(points.min(1)).min(length);
    let (safe, reached) = (cells(score), cells(score + at_risk));
    let rest = canvas.text(lane, &"█".repeat(safe), seat_style(seat));
    let rest = canvas.text(rest, &"▒".repeat(reached - safe), GOOD);
    let rest = canvas.text(rest, &"·".repeat(length - reached), FAINT);
    canvas.text(rest, &format!("│ {target}"), FAINT);
}

/// Gives the area for a hint.
pub fn draw(canvas: &mut Canvas, area: Area, (target, at_risk, can_bank): (u32, u32, bool), shot: &Shot) -> Area {
    let (frame, seats) = (&shot.frame, shot.names.len());
    dice::draw(canvas, area.rows(5).columns(area.width / 2), shot);
    let longest = frame.dice.iter().map(|die| die.face.len() + 5).max().unwrap_or(0).max(10);
    let side = area.after((frame.dice.len().max(1) * longest).min(area.width / 2) + 3).rows(5);
    if at_risk > 0 {
        let rest = canvas.text(side.row(1), &at_risk.to_string(), GOOD);
        canvas.text(rest, if can_bank { " at risk in this turn" } else { " in this turn" }, BOLD);
    }
    canvas.paragraph(side.below(3), if shot.is_asked { &frame.prompt } else { "" }, BOLD);

    let (lanes, hint) = above_hint(area.below(DICE_ROWS), 1, shot);
    let rows = (lanes.height / seats).clamp(1, 3);
    // With one row each, the latest turn stands beside its lane.
    let lane_width = if rows == 1 { lanes.width * 2 / 3 } else { lanes.width };
    for (at, seat) in (first_shown(frame.seat, seats, lanes.height)..seats).take(lanes.height).enumerate() {
        draw_lane(canvas, lanes.row(at * rows).columns(lane_width), seat, (target, at_risk), shot);
        let place = match rows {
            1 => lanes.row(at).after(lane_width + 1),
            _ => lanes.row(at * rows + 1).after(players::name_width(shot.names) + 3 + SCORE_WIDTH),
        };
        let deed = &frame.deeds[seat];
        canvas.text(place, &players::tail(&deed.text, place.width, 1).concat(), tone_style(deed.tone));
    }
    hint
}
