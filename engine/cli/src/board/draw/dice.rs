//! Draws dice, as large as there is room for.

use ratatui::crossterm::event::KeyCode;
use unicode_width::UnicodeWidthStr;

use dicecup_games::sketch::{Picture, ShownDie};
use dicecup_rules::text::joined;

use super::canvas::{ACCENT, Area, BOLD, Canvas, FAINT, PLAIN, paint_style};
use super::shot::Shot;
use crate::board::app::Input;
use crate::play::pip_row;

/// A die's columns and rows, and the columns between two, from the largest size down.
const SIZES: [(usize, usize, usize); 7] = [(9, 5, 1), (9, 5, 0), (7, 5, 0), (5, 3, 1), (5, 3, 0), (3, 3, 1), (3, 3, 0)];

fn pips(die: &ShownDie) -> Option<u8> {
    die.face.parse().ok().filter(|face| (1..=9).contains(face) && die.symbol.is_none())
}

fn face_of(die: &ShownDie) -> &str {
    die.symbol.as_deref().unwrap_or(&die.face)
}

/// Draws the shot's dice in a row, and gives what is left below them.
pub fn draw(canvas: &mut Canvas, area: Area, shot: &Shot) -> Area {
    let (dice, is_card) = (&shot.frame.dice, matches!(shot.frame.picture, Picture::Card(_)));
    let has_labels = is_card || dice.iter().any(|die| !die.kind.is_empty());
    let widest = dice
        .iter()
        .map(|die| (face_of(die).width() + 2).max(if die.paint.colour.is_some() { 0 } else { die.kind.width() + 1 }))
        .max()
        .unwrap_or(0);
    // A word gets a space on each side if there is room.
    let has_words = dice.iter().any(|die| face_of(die).width() > 2);
    let padded = has_words.then_some((SIZES[0].0.max(widest + 2), SIZES[0].1, SIZES[0].2));
    let mut sizes = padded.into_iter().chain(SIZES.map(|(width, height, gap)| (width.max(widest), height, gap)));
    let fits = |&(width, height, gap): &(usize, usize, usize)| {
        dice.len() * (width + gap) <= area.width + gap && height + usize::from(has_labels) <= area.height
    };
    let Some((width, height, gap)) = sizes.find(fits) else {
        return draw_as_text(canvas, area, shot);
    };
    for (at, die) in dice.iter().enumerate() {
        let (place, is_held) = (area.after(at * (width + gap)).columns(width), is_held(shot, at));
        let edge = if is_held {
            ACCENT
        } else if die.face.is_empty() {
            FAINT
        } else {
            paint_style(die.paint)
        };
        let (inside, ink) = (
            canvas.frame(place.rows(height), is_held, edge),
            if is_held { ACCENT } else { paint_style(die.paint).bold() },
        );
        match pips(die).filter(|_| inside.height == 3) {
            Some(face) => (0..3).for_each(|row| canvas.centre(inside.row(row), &pip_row(face, row, '●'), ink)),
            None => canvas.centre(inside.row(inside.height / 2), face_of(die), ink),
        }
        let can_hold = shot.is_asked && shot.frame.can_hold();
        let label = match (can_hold, is_held) {
            (true, true) if width >= 7 => format!("{} held", at + 1),
            (true, _) => (at + 1).to_string(),
            (false, true) => "held".to_owned(),
            (false, false) => die.kind.chars().take(width - usize::from(gap == 0)).collect(),
        };
        canvas.centre(place.row(height), &label, if is_held { ACCENT } else { PLAIN });
        if can_hold {
            canvas.on_click(place.rows(height + 1), key_of(at));
        }
    }
    area.below(height + usize::from(has_labels))
}

fn is_held(shot: &Shot, die: usize) -> bool {
    let is_kept = shot.view.held.get(die) == Some(&true) && (shot.frame.can_hold() || shot.frame.prompt.is_empty());
    is_kept || shot.takes_die(die)
}

fn key_of(die: usize) -> Input {
    Input::Key(KeyCode::Char(char::from(b'1' + die as u8)))
}

fn draw_as_text(canvas: &mut Canvas, area: Area, shot: &Shot) -> Area {
    let face = |die: &ShownDie| format!("[{}]", format!("{} {}", die.kind, die.face).trim());
    canvas.paragraph(area, &joined(shot.frame.dice.iter().map(face), " "), BOLD)
}
