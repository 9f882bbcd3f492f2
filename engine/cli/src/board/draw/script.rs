//! Draws an own game: its dice, fields and `screen` or `board`, and the options beside them.

use unicode_width::UnicodeWidthStr;

use dicecup_games::sketch::Choice;
use dicecup_rules::dialogue::wrapped;
use dicecup_rules::text::joined;

use super::advice::{above_hint, hint_rows};
use super::canvas::{Area, BAD, BOLD, CURSOR, Canvas, FAINT, GOOD, PLAIN, first_shown, paint_style};
use super::shot::Shot;
use super::{dice, players};
use crate::board::app::{App, Input};

/// Six large dice.
const LEFT_WIDTH: usize = 60;
/// Large dice with their names.
const DICE_ROWS: usize = 6;
/// With so many rows and no board, the options stand below the dice.
const STACKED_ROWS: usize = 14;
const OPTIONS_WIDTHS: (usize, usize) = (22, 44);
/// The rows that the players leave for the rest.
const LEAST_ROWS: usize = 11;
/// The rows that a hint leaves for the question and its options.
const LEAST_OPTION_ROWS: usize = 5;
/// A board of so many rows has none to spare.
const TALL_ROWS: usize = 8;

/// The rows that a `screen` is taken to want, and the columns beside it.
const SCREEN_ROWS: usize = 13;
const SIDE_WIDTH: usize = 32;
/// The most rows for a log, with its rule and the scores.
const LOG_ROWS: usize = 11;

fn points(choice: &Choice) -> String {
    choice.points.map(|points| format!("{points:+}")).unwrap_or_default()
}

/// Gives what is left below them.
fn draw_options(canvas: &mut Canvas, area: Area, shot: &Shot) -> Area {
    let (choices, cursor) = (&shot.frame.choices, shot.view.cursor);
    let list = canvas.paragraph(area.rows(3), &shot.frame.prompt, if shot.is_asked { BOLD } else { FAINT });
    let list = area.below(list.top - area.top);
    let list = list.below(usize::from(list.height > choices.len().min(LEAST_OPTION_ROWS)));
    let room = if choices.len() > list.height { list.height.saturating_sub(1) } else { list.height };
    let first = first_shown(cursor, choices.len(), room);
    let shown = &choices[first..choices.len().min(first + room)];
    let label_width = shown.iter().map(|choice| choice.label.width()).max().unwrap_or(0) + 1;
    let points_width = shown.iter().map(|choice| points(choice).len()).max().unwrap_or(0);
    for (at, choice) in shown.iter().enumerate() {
        let (row, is_chosen) = (list.row(at), shot.is_asked && first + at == cursor);
        canvas.text(row, if is_chosen { "▸" } else { "" }, BOLD);
        canvas.text(row.after(2), &choice.label, if shot.is_asked { PLAIN } else { FAINT });
        let rest = row.after(3 + label_width);
        canvas.right(rest.columns(points_width), &points(choice), if choice.points > Some(0) { GOOD } else { FAINT });
        canvas.text(rest.after(points_width + usize::from(points_width > 0)), &choice.note, FAINT);
        if is_chosen {
            canvas.restyle(row.after(1).columns(label_width + 1), CURSOR);
        }
        canvas.on_click(row, Input::Pick(first + at));
    }
    if choices.len() > shown.len() && shot.is_asked {
        canvas.text(list.row(room), &format!("↑↓ {} of {}", cursor + 1, choices.len()), FAINT);
    }
    list.below(choices.len())
}

/// Draws the players at the bottom of an area, beside a board of so many rows, and gives what is left above them.
fn draw_players(canvas: &mut Canvas, area: Area, board_rows: usize, shot: &Shot) -> Area {
    if let Some(log) = &shot.frame.log {
        // A hint needs the room more.
        let rows = (area.height / 2 - 2)
            .min(LOG_ROWS)
            .min(area.height.saturating_sub(LEAST_OPTION_ROWS + 4 + hint_rows(shot)).max(3));
        let top = area.rows(area.height - rows);
        canvas.rule(area.row(top.height));
        players::log(canvas, area.below(top.height + 1), shot, log);
        return top;
    }
    let seats = shot.names.len();
    let spare = area.height.saturating_sub(LEAST_ROWS.max(board_rows + 4) + 1).max(2);
    let list_rows = if spare >= 2 * seats && area.height > STACKED_ROWS + 2 * seats {
        2 * seats
    } else {
        seats.min(spare.max(area.height / 4))
    };
    let top = area.rows(area.height.saturating_sub(list_rows + 1));
    canvas.rule(area.row(top.height));
    players::list(canvas, area.below(top.height + 1), shot);
    top
}

/// Draws a game whose script paints it, with the dice above that if there is room. Gives the area for a hint.
pub fn draw_screen(canvas: &mut Canvas, area: Area, shot: &Shot, app: &App) -> Area {
    let top = draw_players(canvas, area, SCREEN_ROWS, shot);
    let (left, side) = (top.columns(top.width - SIDE_WIDTH - 2), top.after(top.width - SIDE_WIDTH));
    let lines = app.screen_of(&shot.frame, shot.view.history(), [left.width, left.height]).unwrap_or(Ok(Vec::new()));
    let lines = lines.unwrap_or_else(|error| {
        canvas.paragraph(left, &error, BAD);
        vec![Vec::new(); left.height]
    });
    let room = left.height.saturating_sub(lines.len());
    let (picture, side) = if room < 4 {
        dice::draw(canvas, side.rows(4), shot);
        (left, side.below(4))
    } else {
        let rows = if room >= DICE_ROWS { DICE_ROWS } else { 4 };
        dice::draw(canvas, left.rows(rows), shot);
        (left.below(rows), side)
    };
    for (row, line) in lines.iter().enumerate() {
        line.iter().fold(picture.row(row), |rest, span| canvas.text(rest, &span.text, paint_style(span.paint)));
    }
    let options = above_hint(side, LEAST_OPTION_ROWS, shot).0;
    side.below(draw_options(canvas, options, shot).top - side.top)
}

/// Gives the area for a hint.
pub fn draw(canvas: &mut Canvas, area: Area, (board, fields): (&str, &[(String, String)]), shot: &Shot) -> Area {
    let board_rows = board.lines().count();
    let top = draw_players(canvas, area, board_rows, shot);
    let width_of = |choice: &Choice| choice.label.width() + choice.note.width() + points(choice).len() + 6;
    let options_width = shot.frame.choices.iter().take(100).map(width_of).max().unwrap_or(0);
    let options_width = options_width.clamp(OPTIONS_WIDTHS.0, OPTIONS_WIDTHS.1);
    // The first line is often a legend, which may be wrapped. The rest are kept whole if they can be.
    let board_width = board.lines().skip(1).map(UnicodeWidthStr::width).max().unwrap_or(0);
    let left_width = area.width.saturating_sub(options_width + 2).min(LEFT_WIDTH).max(board_width);
    let left_width = left_width.min(area.width.saturating_sub(OPTIONS_WIDTHS.0 + 2));
    let fields = joined(fields.iter().map(|(name, value)| format!("{name}: {value}")), " · ");
    if board.is_empty() && top.height >= STACKED_ROWS {
        dice::draw(canvas, top.rows(DICE_ROWS), shot);
        let (rest, listed) = (top.below(DICE_ROWS), fields.replace(" · ", "\n"));
        draw_options(canvas, rest.columns(rest.width / 2 - 1), shot);
        let side = rest.after(rest.width / 2);
        let room = above_hint(side, 1, shot).0;
        let text = if listed.lines().count() > room.height { &fields } else { &listed };
        return side.below(canvas.paragraph(room, text, PLAIN).top - side.top);
    }
    // A tall board's legend gets a row of its own across the screen, where it would otherwise be wrapped.
    let legend = board.split_once('\n').filter(|(first, _)| board_rows >= TALL_ROWS && first.width() > left_width);
    let (top, board, left_width) = legend.map_or((top, board, left_width), |(first, rest)| {
        canvas.text(top, if first.width() > top.width { first.trim_start() } else { first }, PLAIN);
        (top.below(1), rest, board_width.min(left_width))
    });
    let (left, side) = (top.columns(left_width), top.after(left_width + 2));
    let board_rows: usize = board.lines().map(|line| wrapped(line, left.width).len()).sum();
    // The dice stand above the options if the board leaves them no room.
    let room = left.height.saturating_sub(board_rows);
    let (rest, side) = if room < 3 || legend.is_some() {
        (left, side.below(dice::draw(canvas, side.rows(4), shot).top - side.top))
    } else {
        let rows = if room > DICE_ROWS + 1 { DICE_ROWS } else { room.min(4) };
        dice::draw(canvas, left.rows(rows), shot);
        (left.below(rows), side)
    };
    let free = if rest.height < board_rows {
        canvas.paragraph(rest.rows(rest.height.saturating_sub(1)), board, PLAIN);
        canvas.text(rest.below(rest.height.saturating_sub(1)), "? shows the whole board", FAINT).rows(0)
    } else {
        let rest = canvas.paragraph(rest, board, PLAIN);
        canvas.paragraph(rest, &fields, if board.is_empty() { PLAIN } else { FAINT })
    };
    if free.height < hint_rows(shot) || free.width < side.width {
        let options = above_hint(side, LEAST_OPTION_ROWS, shot).0;
        return side.below(draw_options(canvas, options, shot).top - side.top);
    }
    draw_options(canvas, side, shot);
    free
}
