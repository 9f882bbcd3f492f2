//! Draws the screens before a game.

use ratatui::crossterm::event::KeyCode;
use unicode_width::UnicodeWidthStr;

use dicecup_rules::text::player_counts;

use super::canvas::{ACCENT, Area, BAD, BOLD, CURSOR, Canvas, FAINT, GOOD, PLAIN, first_shown, seat_style};
use crate::board::app::{Input, Kind, Menu, Offer, Row, Seating};

const TITLE_WIDTH: usize = 21;
const LABEL_WIDTH: usize = 11;
const VALUE_WIDTH: usize = 9;
const SHARED_BOARD: &str = "On the shared board, whoever starts nearly always wins.";

pub fn menu(canvas: &mut Canvas, area: Area, foot: Area, menu: &Menu) {
    let about = &menu.items[menu.cursor].about;
    if TITLE_WIDTH + about.width() > area.width {
        canvas.paragraph(foot, about, PLAIN);
    }
    for (row, at) in (first_shown(menu.cursor, menu.items.len(), area.height)..menu.items.len()).enumerate() {
        let (line, item, is_chosen) = (area.row(row), &menu.items[at], at == menu.cursor);
        let style = if matches!(item.offer, Offer::Continue(_)) { GOOD } else { BOLD };
        canvas.text(line.after(2).columns(TITLE_WIDTH - 4), &item.title, style);
        canvas.text(line.after(TITLE_WIDTH), &item.about, if is_chosen { PLAIN } else { FAINT });
        if is_chosen {
            canvas.text(line, "▸", BOLD);
            canvas.restyle(line.after(1).columns(TITLE_WIDTH - 3), CURSOR);
        }
        canvas.on_click(line, Input::Pick(at));
    }
}

/// A row's label and value, and what stands beside them.
fn words(seating: &Seating, row: Row) -> (String, String, String) {
    let (label, value, about) = match row {
        Row::Count => {
            return (
                "Players".to_owned(),
                seating.seats.len().to_string(),
                format!("For {}.", player_counts(&seating.game.seats())),
            );
        }
        Row::Seat(at) => {
            let (value, about) = match &seating.seats[at].kind {
                Kind::Person => ("Person", "Name: ".to_owned()),
                Kind::Bot(level) => (level.name, level.description.to_owned()),
                Kind::Script => ("Script", "Path: ".to_owned()),
            };
            return (format!("Seat {}", at + 1), value.to_owned(), about);
        }
        Row::Board if seating.has_own_boards == Some(true) => {
            ("Board", "Own", "Everyone has a board, so the game is fairer.")
        }
        Row::Board => ("Board", "Shared", "All cover the same tiles."),
        Row::Start => ("", "", ""),
    };
    (label.to_owned(), value.to_owned(), about.to_owned())
}

/// What has been typed for a seat, or else what stands in for it.
fn draw_field(canvas: &mut Canvas, area: Area, seating: &Seating, seat: usize, is_chosen: bool) {
    let (typed, usual) = match &seating.seats[seat] {
        it if it.kind == Kind::Person => (&it.name, seating.usual_name(seat)),
        it if it.kind == Kind::Script => (&it.path, "a bot's .rhai file".to_owned()),
        _ => return,
    };
    let hidden = typed.chars().count().saturating_sub(area.width.saturating_sub(2));
    let rest = canvas.text(area, &typed.chars().skip(hidden).collect::<String>(), seat_style(seat).bold());
    let rest = canvas.text(rest, if is_chosen { "_" } else { "" }, ACCENT);
    if typed.is_empty() {
        let rest = canvas.text(rest, &usual, seat_style(seat));
        canvas.text(rest, if is_chosen { "  (type it here)" } else { "" }, FAINT);
    }
}

pub fn seating(canvas: &mut Canvas, area: Area, seating: &Seating) {
    let rows = seating.rows();
    let spacing = if rows.len() <= 6 { 2 } else { 1 };
    let list = area.below(1).rows((rows.len() * spacing).min(area.height.saturating_sub(3)));
    for (place, at) in (first_shown(seating.cursor, rows.len(), list.height / spacing)..rows.len()).enumerate() {
        let (line, is_chosen) = (list.row(place * spacing), at == seating.cursor);
        let (label, value, about) = words(seating, rows[at]);
        canvas.on_click(line, Input::Pick(at));
        canvas.text(line, if is_chosen { "▸" } else { "" }, BOLD);
        if rows[at] == Row::Start {
            canvas.text(line.after(LABEL_WIDTH), "[   Start   ]", if is_chosen { CURSOR } else { GOOD });
            continue;
        }
        canvas.text(line.after(2), &label, PLAIN);
        let field = line.after(LABEL_WIDTH + 2).columns(VALUE_WIDTH);
        canvas.centre(field, &value, BOLD);
        canvas.restyle(field, if is_chosen { CURSOR } else { PLAIN });
        for (column, arrow, key) in [(0, "‹ ", KeyCode::Left), (VALUE_WIDTH + 2, " ›", KeyCode::Right)] {
            let place = line.after(LABEL_WIDTH + column).columns(2);
            canvas.text(place, arrow, if is_chosen { ACCENT } else { FAINT });
            canvas.on_click(place, Input::Turn(at, key));
        }
        let beside = line.after(LABEL_WIDTH + VALUE_WIDTH + 6);
        let style = if is_chosen { PLAIN } else { FAINT };
        if spacing > 1 && about.width() > beside.width {
            canvas.paragraph(Area { height: beside.height * spacing, ..beside }, &about, style);
            continue;
        }
        let rest = canvas.text(beside, &about, style);
        if let Row::Seat(seat) = rows[at] {
            draw_field(canvas, rest, seating, seat, is_chosen);
        }
    }
    let mut rest = area.below(list.height + 1).after(2);
    if seating.has_own_boards == Some(false) && seating.seats.len() > 1 {
        rest = canvas.paragraph(rest, &format!("{SHARED_BOARD} Try Board: Own."), BAD).below(1);
    }
    if let Some(notice) = seating.slow_start() {
        rest = canvas.paragraph(rest, notice, BOLD).below(1);
    }
    canvas.paragraph(rest, &seating.rules, FAINT);
}
