//! Draws the board. Each screen has a title, a body, a line of news and two rows of keys.

mod advice;
mod canvas;
mod card;
mod dice;
mod looks;
mod players;
mod plot;
mod race;
mod result;
mod script;
mod shot;
mod start;
mod tiles;

use ratatui::buffer::Buffer;
use ratatui::layout::Size;
use ratatui::style::Style;

pub use looks::Looks;

use self::canvas::{ACCENT, Area, BAD, BOLD, CURSOR, Canvas, FAINT, PLAIN, seat_style, short_name, tone_style};
use self::shot::Shot;
use super::app::{App, GameView, KeyHelp, Overlay, Pace, Targets, View};
use super::frames::Ask;
use super::levels::title;
use dicecup_games::sketch::Picture;
use dicecup_rules::dialogue::wrapped;
use dicecup_rules::text::joined;

/// Those above the log, while the keyboard is passed.
const COVER_ROWS: usize = 7;
pub const LEAST_SIZE: Size = Size::new(80, 24);
/// On a larger screen the board stands in the middle.
const MOST_SIZE: Size = Size::new(110, 34);
const FOOTER_ROWS: usize = 3;

/// Draws everything, and says where clicks can go.
pub fn screen(app: &App, buffer: &mut Buffer, looks: Looks) -> Targets {
    let size = buffer.area.as_size();
    let whole = Area { left: 0, top: 0, width: size.width.into(), height: size.height.into() };
    let mut canvas = Canvas { buffer, targets: Targets::default() };
    if size.width < LEAST_SIZE.width || size.height < LEAST_SIZE.height {
        let ((width, height), Size { width: columns, height: rows }) = ((size.width, size.height), LEAST_SIZE);
        let text = format!(
            "The board needs {columns} by {rows}, and this is {width} by {height}.\nMake it larger, or press q."
        );
        canvas.paragraph(whole, &text, PLAIN);
        canvas.targets.is_hidden = true;
    } else {
        let (width, height) = (whole.width.min(MOST_SIZE.width.into()), whole.height.min(MOST_SIZE.height.into()));
        let area =
            whole.after((whole.width - width) / 2).below((whole.height - height) / 2).columns(width).rows(height);
        draw_view(&mut canvas, area, app);
    }
    looks.apply(canvas.buffer);
    canvas.targets
}

fn draw_view(canvas: &mut Canvas, area: Area, app: &App) {
    let (head, footer) = (area.row(0).after(1), area.below(area.height - FOOTER_ROWS).after(1));
    let roomy = usize::from(area.height > usize::from(LEAST_SIZE.height));
    let body = area.below(1 + roomy).rows(area.height - FOOTER_ROWS - 1 - 2 * roomy);
    let inset = body.after(1).columns(area.width - 2);
    let keys = match &app.view {
        View::Opening => [Vec::new(), vec![KeyHelp::letter('q', "quit")]],
        View::Menu(menu) => {
            heading(canvas, head, "dicecup", &["choose a game"]);
            start::menu(canvas, inset.below(1), footer.rows(2), menu);
            [Vec::new(), menu.keys()]
        }
        View::Seating(seating) => {
            heading(canvas, head, &title(&seating.name), &["who plays?"]);
            start::seating(canvas, inset, seating);
            [Vec::new(), seating.keys()]
        }
        View::Game(view) => {
            draw_game(canvas, [head, body, footer.row(0)], view, app);
            view.keys(app.preferences, !app.other_games.is_empty())
        }
    };
    if let Some(complaint) = &app.complaint {
        let lines: usize = complaint.lines().map(|line| wrapped(line, area.width - 2).len()).sum();
        let rows = lines.clamp(2, area.height / 2);
        let place = area.below(area.height - 1 - rows).rows(rows).after(1).columns(area.width - 2);
        canvas.clear(place);
        canvas.paragraph(place, complaint, BAD);
    }
    for (row, keys) in keys.iter().enumerate() {
        draw_keys(canvas, footer.row(row + 1), keys, if row == 0 { BOLD } else { PLAIN });
    }
}

/// Gives what is left of the row.
fn heading(canvas: &mut Canvas, area: Area, name: &str, parts: &[&str]) -> Area {
    let rest = canvas.text(area, &format!(" {} ", short_name(name, 30)), ACCENT.reversed());
    canvas.text(rest.after(1), &joined(parts, " · "), PLAIN)
}

fn draw_keys(canvas: &mut Canvas, mut area: Area, keys: &[KeyHelp], style: Style) {
    for key in keys {
        let rest = canvas.text(area, &key.keys, ACCENT);
        let rest = canvas.text(rest.after(1), &key.effect, style);
        if let Some(input) = key.input {
            canvas.on_click(area.columns(area.width - rest.width), input);
        }
        area = rest.after(3);
    }
}

fn draw_game(canvas: &mut Canvas, [head, body, news]: [Area; 3], view: &GameView, app: &App) {
    let shot = Shot::of(view);
    draw_title(canvas, head, &shot);
    let inset = body.after(1).columns(body.width - 2);
    let panel = match (&view.overlay, &shot.frame.ask, &shot.frame.picture) {
        (Some(Overlay::Rules(line)), ..) => return draw_rules(canvas, inset.below(1), view, *line),
        (_, Ask::Over { winners }, _) if !view.shows_last_position => {
            result::draw(canvas, inset, view, winners, app.toil);
            inset
        }
        (_, Ask::Keyboard, _) => {
            let name = short_name(&shot.names[shot.frame.seat], 40);
            canvas.rule(inset.row(COVER_ROWS));
            players::log(canvas, inset.below(COVER_ROWS + 1), &shot, shot.frame.log.as_deref().unwrap_or_default());
            return canvas.centre(
                inset.row(COVER_ROWS / 2),
                &format!("Pass the keyboard to {name}."),
                seat_style(shot.frame.seat).bold(),
            );
        }
        _ if shot.frame.screen.is_some() => script::draw_screen(canvas, inset, &shot, app),
        (.., Picture::Card(card)) => card::draw(canvas, body, card, &shot),
        (.., Picture::Tiles { count, open, boards }) => tiles::draw(canvas, inset, (*count, *open, boards), &shot),
        (.., &Picture::Race { target, at_risk, can_bank }) => {
            race::draw(canvas, inset, (target, at_risk, can_bank), &shot)
        }
        (.., Picture::Script(board)) => script::draw(canvas, inset, (board, &shot.frame.fields), &shot),
    };
    if let Some(hint) = &view.analysis.hint {
        advice::draw_hint(canvas, panel, hint.advice.as_ref(), app.toil);
    }
    draw_news(canvas, news, &shot, app);
}

fn draw_title(canvas: &mut Canvas, area: Area, shot: &Shot) {
    let (frame, view) = (shot.view.frame(), shot.view);
    let round =
        format!("round {}{}", frame.round, frame.rounds.map(|rounds| format!(" of {rounds}")).unwrap_or_default());
    let Some(seat) = shot.mover() else {
        heading(canvas, area, &title(&view.facts.game), &["game over"]);
        return;
    };
    let rest = heading(canvas, area, &title(&view.facts.game), &[&round, ""]);
    let is_only_person = view.facts.is_bot.iter().enumerate().all(|(at, &is_bot)| is_bot != (at == seat));
    let whose = match &shot.names[seat] {
        name if name == "You" || (is_only_person && view.pace != Pace::Stepped) => "your turn".to_owned(),
        name => format!("{}'s turn", short_name(name, 20)),
    };
    let rest = canvas.text(rest, &whose, seat_style(seat).bold());
    let is_replay = view.pace == Pace::Stepped;
    let step = if is_replay { format!(" step {} of {} ", view.shown + 1, view.frames.len()) } else { String::new() };
    canvas.right(rest, &step, FAINT);
    // A script's picture lists its fields, and the other pictures show what their settings mean.
    let listed = if matches!(frame.picture, Picture::Script(_)) {
        let settings = view.facts.settings.iter().filter(|setting| setting.name != "rounds" || frame.rounds.is_none());
        joined(settings.map(|it| format!(" · {} {}", it.name.replace('_', " "), it.value)), "")
    } else {
        joined(frame.fields.iter().map(|(name, value)| format!(" · {name} {value}")), "")
    };
    canvas.text(rest.columns(rest.width.saturating_sub(step.len())), &listed, PLAIN);
}

/// The one thing that the player most needs to know now.
fn draw_news(canvas: &mut Canvas, area: Area, shot: &Shot, app: &App) {
    let (view, toil) = (shot.view, app.toil);
    let (text, style) = match (&view.overlay, &view.progress.notice, &view.progress.unsaved) {
        (Some(Overlay::Caution(caution)), ..) => (format!(" {caution} (y/n) "), CURSOR),
        (_, Some(notice), _) => (notice.clone(), BOLD),
        _ if shot.is_asked && matches!(shot.frame.ask, Ask::Throw) => {
            let line = format!("{} {}_", shot.frame.prompt, view.typed);
            (players::tail(&line, area.width, 1).concat(), BOLD)
        }
        (.., Some(unsaved)) => (format!("Warning: {unsaved}"), BAD),
        _ if toil.is_some() && (!view.awaited.is_empty() || view.analysis.hint.is_some()) => {
            (advice::waiting(toil), PLAIN)
        }
        _ if app.preferences.has_coach && (!view.is_over() || view.shows_last_position) => {
            let (text, tone) = advice::coach(view, toil);
            (text, tone_style(tone))
        }
        _ => return,
    };
    canvas.text(area, &text, style);
}

fn draw_rules(canvas: &mut Canvas, area: Area, view: &GameView, first: usize) {
    // The rows of a table are indented, and stay together.
    let spaced = |line: &str| format!("{}{line}\n", if line.starts_with(' ') { "" } else { "\n" });
    let mut text = view.facts.rules.lines().map(spaced).collect::<String>().trim().to_owned();
    if let (Picture::Script(board), None) = (&view.frame().picture, &view.frame().screen) {
        let fields = joined(view.frame().fields.iter().map(|(name, value)| format!("{name}: {value}")), "\n");
        text = joined([text.as_str(), board, &fields].into_iter().filter(|part| !part.is_empty()), "\n\n");
    }
    let lines: Vec<_> = text.lines().flat_map(|line| wrapped(line, area.width)).collect();
    canvas.targets.last_line = lines.len().saturating_sub(area.height);
    canvas.paragraph(area, &joined(&lines[first.min(canvas.targets.last_line)..], "\n"), PLAIN);
}
