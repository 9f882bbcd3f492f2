//! Draws a board of tiles, with those that fit marked.

use unicode_width::UnicodeWidthStr;

use dicecup_rules::text::joined;

use super::advice::above_hint;
use super::canvas::{ACCENT, Area, BOLD, CURSOR, Canvas, FAINT, GOOD, PLAIN, first_shown};
use super::shot::Shot;
use super::{dice, players};
use crate::board::app::Input;

const TILE_WIDTHS: (usize, usize) = (6, 9);
const DICE_WIDTH: usize = 32;
/// Choices that are listed at once.
const LISTED: usize = 9;

fn draw_tile(canvas: &mut Canvas, place: Area, tile: usize, open: usize, shot: &Shot) {
    let (bit, choices) = (1 << tile, &shot.frame.choices);
    let (fits, is_chosen) =
        (choices.iter().any(|it| it.target & bit > 0), shot.chosen().is_some_and(|it| it.target & bit > 0));
    let (face, foot) = (place.rows(place.height.saturating_sub(1)), place.below(place.height.saturating_sub(1)));
    if open & bit == 0 {
        let inside = canvas.frame(face, false, FAINT);
        for row in 0..inside.height {
            canvas.text(inside.row(row), &"░".repeat(inside.width), FAINT);
        }
        return;
    }
    let style = if is_chosen {
        ACCENT
    } else if fits {
        GOOD
    } else {
        PLAIN
    };
    let inside = canvas.frame(face, is_chosen, style);
    canvas.centre(inside.row(inside.height / 2), &(tile + 1).to_string(), style.bold());
    canvas.centre(
        foot,
        if is_chosen {
            "▲"
        } else if fits {
            "fits"
        } else {
            ""
        },
        style,
    );
    // A click goes to the cover at the cursor if that has the tile, and else to the next that has it.
    let mut from_cursor = (0..choices.len()).map(|step| (shot.view.cursor + step) % choices.len());
    if let Some(choice) = from_cursor.find(|&at| choices[at].target & bit > 0).filter(|_| shot.is_asked) {
        canvas.on_click(place, Input::Pick(choice));
    }
}

fn draw_choices(canvas: &mut Canvas, area: Area, shot: &Shot) {
    let choices = &shot.frame.choices;
    let (first, mut rest, mut row) = (first_shown(shot.view.cursor, choices.len(), LISTED), area, 0);
    for (at, choice) in choices.iter().enumerate().skip(first).take(LISTED).filter(|(_, choice)| choice.key.is_none()) {
        let is_chosen = shot.is_asked && at == shot.view.cursor;
        let text = format!("{}{} ", if is_chosen { "▸" } else { " " }, choice.label);
        if text.width() > rest.width {
            row += 1;
            rest = area.below(row);
        }
        canvas.on_click(rest.rows(1).columns(text.width()), Input::Pick(at));
        rest = canvas.text(rest, &text, if is_chosen { CURSOR } else { GOOD }).after(1);
    }
    if choices.len() > LISTED {
        canvas.text(rest, "…", FAINT);
    }
}

/// Gives the area for a hint.
pub fn draw(canvas: &mut Canvas, area: Area, (count, open, boards): (u32, usize, &[usize]), shot: &Shot) -> Area {
    let (count, seats) = (count as usize, shot.names.len());
    let width = (area.width / count).clamp(TILE_WIDTHS.0, TILE_WIDTHS.1);
    let height = if area.height >= 12 + seats { 6 } else { 4 };
    for tile in 0..count {
        draw_tile(canvas, area.after(tile * width).columns(width - 1).rows(height), tile, open, shot);
    }
    let height = height + usize::from(area.height >= 13 + 2 * seats);
    let middle = area.below(height).rows(5);
    dice::draw(canvas, middle.columns(DICE_WIDTH), shot);
    let side = middle.after(shot.frame.dice.len().max(2) * 10 + 2);
    let faces: Vec<u32> = shot.frame.dice.iter().filter_map(|die| die.face.parse().ok()).collect();
    let sum = match faces.len() {
        2.. if shot.view.tumble.is_none() => format!("{} = {}.  ", joined(&faces, " + "), faces.iter().sum::<u32>()),
        _ => String::new(),
    };
    let rest = canvas.text(side.row(1), &sum, PLAIN);
    canvas.text(rest, &shot.frame.prompt, BOLD);
    draw_choices(canvas, side.below(2), shot);

    let (bottom, hint) = above_hint(area.below(height + 6), 2, shot);
    let open_width =
        if boards.is_empty() || seats > bottom.height { 0 } else { 2 * count + count.saturating_sub(9) + 2 };
    let list = bottom.columns(bottom.width - open_width.min(bottom.width));
    players::list(canvas, list, shot);
    for (seat, board) in boards.iter().enumerate().filter(|_| open_width > 0) {
        let tile =
            |at: usize| if board >> at & 1 == 1 { (at + 1).to_string() } else { "·".repeat(1 + usize::from(at > 8)) };
        let row = bottom.row(seat * (bottom.height / seats).min(2));
        canvas.right(row, &joined((0..count).map(tile), " "), PLAIN);
    }
    hint
}
