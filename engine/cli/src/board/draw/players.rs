//! Draws the players, each with what they did last.

use std::sync::Arc;

use unicode_width::UnicodeWidthStr;

use dicecup_rules::dialogue::wrapped;

use super::canvas::{Area, BOLD, Canvas, first_shown, seat_style, short_name, tone_style};
use super::shot::Shot;

const NAME_WIDTH: usize = 14;

/// The columns that the names take in a list.
pub fn name_width(names: &[String]) -> usize {
    names.iter().map(|name| name.width()).max().unwrap_or(0).min(NAME_WIDTH)
}

/// The end of a text, in at most so many lines.
pub fn tail(text: &str, width: usize, most: usize) -> Vec<String> {
    let starts = [0].into_iter().chain(text.match_indices(' ').map(|(at, _)| at + 1));
    let lines_from = |start: usize| {
        let rest =
            if start == 0 { text.to_owned() } else { format!("… {}", text[start..].trim_start_matches("· ")) };
        wrapped(&rest, width.max(1)).into_iter().map(Into::into).collect::<Vec<String>>()
    };
    let could_fit = |&start: &usize| text[start..].width() <= width * most;
    starts.filter(could_fit).map(lines_from).find(|lines| lines.len() <= most).unwrap_or_default()
}

/// Writes a seat's name after a mark for whose turn it is, and gives what is left of the row.
pub fn name(canvas: &mut Canvas, area: Area, shot: &Shot, seat: usize) -> Area {
    let (width, is_mover) = (name_width(shot.names), shot.mover() == Some(seat));
    let style = if is_mover { seat_style(seat).bold() } else { seat_style(seat) };
    canvas.text(area, &format!("{} {}", if is_mover { "▸" } else { " " }, short_name(&shot.names[seat], width)), style);
    area.after(width + 3)
}

/// A row for each player, or two where there is room: the name, the score and the latest turn.
pub fn list(canvas: &mut Canvas, area: Area, shot: &Shot) {
    let (frame, seats) = (&shot.frame, shot.names.len());
    if seats > area.height {
        scores_only(canvas, area, shot);
        return;
    }
    let (digits, mut row) = (frame.scores.iter().map(|score| score.to_string().len()).max().unwrap_or(0).max(3), 0);
    for (seat, deed) in frame.deeds.iter().enumerate() {
        let rest = name(canvas, area.below(row), shot, seat);
        canvas.right(rest.columns(digits), &frame.scores[seat].to_string(), BOLD);
        let rest = rest.after(digits + 2);
        let lines = tail(&deed.text, rest.width, (area.height / seats).min(2));
        for (at, line) in lines.iter().enumerate() {
            canvas.text(rest.row(at), line, tone_style(deed.tone));
        }
        row += (area.height / seats).min(2);
    }
}

/// The scores in a row, and below them the latest of a log.
pub fn log(canvas: &mut Canvas, area: Area, shot: &Shot, log: &[(usize, Arc<str>)]) {
    let rest = area.below(scores_only(canvas, area.rows((area.height / 2).max(1)), shot)).after(2);
    let lines: Vec<_> = log
        .iter()
        .flat_map(|(seat, text)| wrapped(text, rest.width.max(1)).into_iter().map(move |line| (seat, line)))
        .collect();
    for (row, (seat, line)) in lines.iter().skip(lines.len().saturating_sub(rest.height)).enumerate() {
        canvas.text(rest.row(row), line, seat_style(**seat));
    }
}

/// Names and scores in columns, for more players than there are rows. Gives the rows that they take.
pub fn scores_only(canvas: &mut Canvas, area: Area, shot: &Shot) -> usize {
    let digits = shot.frame.scores.iter().map(|score| score.to_string().len()).max().unwrap_or(0);
    let width = name_width(shot.names) + digits + 5;
    let across = (area.width / width).max(1);
    let first = first_shown(shot.frame.seat, shot.names.len(), across * area.height);
    for (at, seat) in (first..shot.names.len()).take(across * area.height).enumerate() {
        let rest = name(canvas, area.row(at / across).after(at % across * width), shot, seat);
        canvas.right(rest.columns(digits), &shot.frame.scores[seat].to_string(), BOLD);
    }
    shot.names.len().div_ceil(across).min(area.height)
}

/// The latest turns as sentences, the newest last.
pub fn latest_turns(canvas: &mut Canvas, area: Area, shot: &Shot) {
    let (frame, seats) = (&shot.frame, shot.names.len());
    let has_ended_turn = frame.deeds[frame.seat].is_open || shot.mover().is_none();
    let oldest = frame.seat + usize::from(has_ended_turn);
    let sentence = |seat: usize| {
        let name = short_name(&shot.names[seat], NAME_WIDTH);
        let lines: Vec<String> = wrapped(&format!("{name} {}", frame.deeds[seat].text), area.width.max(1))
            .into_iter()
            .map(Into::into)
            .collect();
        lines.into_iter().enumerate().map(move |(at, line)| (seat, (at == 0).then(|| name.clone()), line))
    };
    let told = (oldest..oldest + seats).map(|seat| seat % seats).filter(|&seat| !frame.deeds[seat].text.is_empty());
    let lines: Vec<_> = told.flat_map(sentence).collect();
    let shown = lines.iter().skip(lines.len().saturating_sub(area.height)).skip_while(|(_, name, _)| name.is_none());
    for (row, (seat, name, line)) in shown.enumerate() {
        canvas.text(area.row(row), line, tone_style(frame.deeds[*seat].tone));
        canvas.text(area.row(row), name.as_deref().unwrap_or_default(), seat_style(*seat));
    }
}
