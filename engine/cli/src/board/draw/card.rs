//! Draws a scorecard with a column for each player, and the dice beside it.

use std::ops::Range;

use ratatui::style::Style;
use unicode_width::UnicodeWidthStr;

use dicecup_games::sketch::{Card, Column};

use super::advice::above_hint;
use super::canvas::{Area, BAD, BOLD, CURSOR, Canvas, FAINT, GOOD, PLAIN, first_shown, seat_style, short_name};
use super::shot::Shot;
use super::{dice, players};
use crate::board::app::Input;
use crate::board::frames::Ask;

/// The narrowest that a die is drawn, and the widest with its gap.
const SMALL_DIE: usize = 5;
const LARGE_DIE: usize = 10;
const COLUMN_WIDTHS: (usize, usize) = (6, 11);
const LABEL_WIDTHS: (usize, usize) = (12, 22);
const MARK_WIDTH: usize = 2;
const GAP: usize = 2;

#[derive(Clone, Copy)]
enum Row {
    Category(usize),
    Bonus(u32, u32),
    FurtherBonus,
    Rule,
}

/// Which seats have a column, and where.
struct Grid {
    label: usize,
    column: usize,
    seats: Range<usize>,
}

impl Grid {
    fn new(width: usize, card: &Card, shot: &Shot) -> Self {
        let (seats, dice) = (shot.names.len(), shot.frame.dice.len().max(5));
        let room = width.saturating_sub(dice * SMALL_DIE + GAP + MARK_WIDTH);
        let longest = card.categories.iter().map(|name| name.width()).max().unwrap_or(0);
        let label = longest.min(room.saturating_sub(seats * COLUMN_WIDTHS.0)).clamp(LABEL_WIDTHS.0, LABEL_WIDTHS.1);
        let shown = (room.saturating_sub(label) / COLUMN_WIDTHS.0).clamp(1, seats);
        // Names get what large dice leave, but enough for a level's name comes first.
        let spare = |die: usize| width.saturating_sub(dice * die + GAP + MARK_WIDTH + label) / shown;
        let column = spare(LARGE_DIE).max(spare(SMALL_DIE).min(8)).clamp(COLUMN_WIDTHS.0, COLUMN_WIDTHS.1);
        let first = first_shown(shot.frame.seat, seats, shown);
        Self { label, column, seats: first..first + shown }
    }

    fn width(&self) -> usize {
        MARK_WIDTH + self.label + self.seats.len() * self.column
    }

    fn fill(&self, canvas: &mut Canvas, row: Area, label: (&str, Style), cell: impl Fn(usize) -> (String, Style)) {
        canvas.text(row.after(MARK_WIDTH).columns(self.label), label.0, label.1);
        for (at, seat) in self.seats.clone().enumerate() {
            let (text, style) = cell(seat);
            canvas.right(row.after(MARK_WIDTH + self.label + at * self.column).columns(self.column), &text, style);
        }
    }
}

fn rows(card: &Card, room: usize) -> Vec<Row> {
    let (upper, all) = (card.upper, card.categories.len());
    let mut rows: Vec<Row> = (0..upper).map(Row::Category).collect();
    rows.extend(card.bonus.map(|(threshold, bonus)| Row::Bonus(threshold, bonus)));
    let lower = (upper..all).map(Row::Category).chain(card.has_further_bonus.then_some(Row::FurtherBonus));
    let has_rule = upper > 0 && upper < all && rows.len() + lower.clone().count() < room;
    rows.extend(has_rule.then_some(Row::Rule).into_iter().chain(lower));
    rows
}

fn bonus_cell(column: &Column, threshold: u32, bonus: u32) -> (String, Style) {
    if column.upper >= threshold {
        (bonus.to_string(), GOOD)
    } else if column.can_reach_bonus {
        (format!("{}/{threshold}", column.upper), PLAIN)
    } else {
        ("missed".to_owned(), FAINT)
    }
}

fn draw_category(canvas: &mut Canvas, row: Area, grid: &Grid, card: &Card, category: usize, shot: &Shot) {
    let choice = shot.frame.choices.iter().position(|choice| choice.target == category);
    let points = choice.and_then(|choice| shot.frame.choices[choice].points);
    let is_open = card.columns[shot.frame.seat].points[category].is_none() || shot.mover().is_none();
    let cell = |seat: usize| match (card.columns[seat].points[category], points.filter(|_| seat == shot.frame.seat)) {
        (Some(written), _) => {
            let style = if written == 0 { BAD } else { PLAIN };
            let is_latest = card.columns[seat].latest == Some(category);
            (written.to_string(), if is_latest { style.bold().underlined() } else { style })
        }
        (None, Some(points)) => (format!("+{points}"), if points > 0 { GOOD } else { FAINT }),
        (None, None) => ("·".to_owned(), FAINT),
    };
    grid.fill(canvas, row, (&card.categories[category], if is_open { PLAIN } else { FAINT }), cell);
    if let Some(choice) = choice.filter(|_| shot.is_asked) {
        canvas.on_click(row, Input::Pick(choice));
        if choice == shot.view.cursor {
            canvas.text(row, "▸", BOLD);
            canvas.restyle(row.after(MARK_WIDTH).columns(grid.label), CURSOR);
        }
    }
}

/// Gives the area for a hint.
pub fn draw(canvas: &mut Canvas, area: Area, card: &Card, shot: &Shot) -> Area {
    let grid = Grid::new(area.width, card, shot);
    let sheet = area.columns(grid.width());
    let name = |seat: usize| {
        let style = if shot.mover() == Some(seat) { seat_style(seat).bold().reversed() } else { seat_style(seat) };
        (short_name(&shot.names[seat], grid.column - 1), style)
    };
    grid.fill(canvas, sheet, ("", PLAIN), name);
    let rows = rows(card, sheet.height.saturating_sub(4));
    // Rules above and below the boxes are left out before any box is, and then say how many are.
    let ruled = usize::from(rows.len() + 4 <= sheet.height || rows.len() + 2 > sheet.height);
    let body = sheet.below(1 + ruled).rows(rows.len().min(sheet.height.saturating_sub(2 + 2 * ruled)));
    let focus = shot.chosen().map(|choice| choice.target).or(card.columns[shot.frame.seat].latest);
    let focus = rows.iter().position(|row| matches!(row, Row::Category(category) if Some(*category) == focus));
    let first = first_shown(focus.unwrap_or(0), rows.len(), body.height);
    for (at, row) in rows.iter().skip(first).take(body.height).enumerate() {
        let line = body.row(at);
        match *row {
            Row::Category(category) => draw_category(canvas, line, &grid, card, category, shot),
            Row::Bonus(threshold, bonus) => {
                let label = format!("Bonus of {bonus}");
                grid.fill(canvas, line, (&label, PLAIN), |seat| bonus_cell(&card.columns[seat], threshold, bonus));
            }
            Row::FurtherBonus => {
                grid.fill(canvas, line, ("Yahtzee bonus", PLAIN), |seat| {
                    (card.columns[seat].further_bonus.to_string(), PLAIN)
                });
            }
            Row::Rule => canvas.rule(line.after(MARK_WIDTH)),
        }
    }
    let hidden = [(1, "↑", first), (body.height + 2, "↓", rows.len() - first - body.height)];
    for (row, arrow, count) in hidden.into_iter().filter(|_| ruled == 1) {
        canvas.rule(sheet.row(row).after(MARK_WIDTH));
        if count > 0 {
            canvas.text(sheet.row(row).after(MARK_WIDTH), &format!("{arrow} {count} more "), BOLD);
        }
    }
    let total = sheet.row(1 + body.height + 2 * ruled);
    grid.fill(canvas, total, ("Total", BOLD), |seat| (shot.frame.scores[seat].to_string(), BOLD));

    let gap = if area.width >= grid.width() + shot.frame.dice.len() * LARGE_DIE + 2 * GAP { 2 * GAP } else { GAP };
    let side = dice::draw(canvas, area.after(grid.width() + gap), shot).below(1);
    let prompt = if matches!(shot.frame.ask, Ask::Move) && (shot.frame.can_hold() || shot.is_asked) {
        &shot.frame.prompt
    } else {
        ""
    };
    canvas.paragraph(side.rows(2), prompt, BOLD);
    let (side, hint) = above_hint(side.below(2), 2, shot);
    if grid.seats.len() < shot.names.len() {
        players::scores_only(canvas, side, shot);
    } else {
        players::latest_turns(canvas, side, shot);
    }
    hint
}
