//! Writes on the screen without ever leaving the area that it is given.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier, Style};
use unicode_width::UnicodeWidthStr;

use dicecup_games::sketch::{Colour, Paint, Tone};
use dicecup_rules::dialogue::wrapped;
use dicecup_rules::text::{fitted, printable, shortened};

use crate::board::app::{Input, Targets};

// Only the terminal's own colours, which its theme makes readable, light or dark.
pub const PLAIN: Style = Style::new();
pub const BOLD: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dim();
pub const GOOD: Style = Style::new().fg(Color::Green).bold();
pub const BAD: Style = Style::new().fg(Color::Red);
pub const ACCENT: Style = Style::new().fg(Color::Cyan).bold();
pub const CURSOR: Style = Style::new().reversed().bold();

pub fn seat_style(seat: usize) -> Style {
    paint_style(Paint { colour: Some(Colour::of_seat(seat)), effects: 0 })
}

pub fn paint_style(Paint { colour, effects }: Paint) -> Style {
    let colour = colour.map(|colour| match colour {
        Colour::Red => Color::Red,
        Colour::Green => Color::Green,
        Colour::Yellow => Color::Yellow,
        Colour::Blue => Color::Blue,
        Colour::Magenta => Color::Magenta,
        Colour::Cyan => Color::Cyan,
    });
    let modifiers = [
        (Paint::BOLD, Modifier::BOLD),
        (Paint::FAINT, Modifier::DIM),
        (Paint::REVERSE, Modifier::REVERSED),
        (Paint::UNDERLINE, Modifier::UNDERLINED),
    ];
    let wanted = modifiers.into_iter().filter(|(effect, _)| effects & effect != 0);
    wanted.fold(Style { fg: colour, ..PLAIN }, |style, (_, modifier)| style.add_modifier(modifier))
}

pub fn tone_style(tone: Tone) -> Style {
    match tone {
        Tone::Plain => PLAIN,
        Tone::Good => Style::new().fg(Color::Green),
        Tone::Bad => BAD,
    }
}

/// A part of the screen. Rows and columns count from its corner.
#[derive(Debug, Clone, Copy)]
pub struct Area {
    pub left: usize,
    pub top: usize,
    pub width: usize,
    pub height: usize,
}

impl Area {
    /// What is left without so many rows at the top.
    pub fn below(self, rows: usize) -> Self {
        let rows = rows.min(self.height);
        Self { top: self.top + rows, height: self.height - rows, ..self }
    }

    /// What is left without so many columns on the left.
    pub fn after(self, columns: usize) -> Self {
        let columns = columns.min(self.width);
        Self { left: self.left + columns, width: self.width - columns, ..self }
    }

    pub fn rows(self, most: usize) -> Self {
        Self { height: self.height.min(most), ..self }
    }

    pub fn columns(self, most: usize) -> Self {
        Self { width: self.width.min(most), ..self }
    }

    pub fn row(self, row: usize) -> Self {
        self.below(row).rows(1)
    }

    pub fn rect(self) -> Rect {
        Rect::new(self.left as u16, self.top as u16, self.width as u16, self.height as u16)
    }
}

pub struct Canvas<'a> {
    pub buffer: &'a mut Buffer,
    pub targets: Targets,
}

/// Any text as one line of at most so many columns.
fn cut(text: &str, width: usize) -> String {
    // Some characters take no column, but never so many.
    fitted(&printable(&shortened(text, 2 * width + 2)), width)
}

/// A name in so many columns. `Perfect 2` keeps the number that tells it from `Perfect`.
pub fn short_name(name: &str, width: usize) -> String {
    match name.rsplit_once(' ').filter(|(_, number)| number.parse::<u8>().is_ok() && name.width() > width) {
        Some((stem, number)) => cut(stem, width.saturating_sub(number.len())) + number,
        None => cut(name, width),
    }
}

/// The first of the items to show, so that the one at the cursor is among those that fit.
pub fn first_shown(cursor: usize, items: usize, room: usize) -> usize {
    cursor.saturating_sub(room / 2).min(items.saturating_sub(room))
}

impl Canvas<'_> {
    /// Writes at the start of an area's first row, and gives what is left of the area beside it.
    pub fn text(&mut self, area: Area, text: &str, style: Style) -> Area {
        let text = cut(text, area.width);
        if area.height > 0 && area.width > 0 {
            // Without the reset, text would take on the style of whatever it covers.
            let style = Style::reset().patch(style);
            self.buffer.set_stringn(area.left as u16, area.top as u16, &text, area.width, style);
        }
        area.after(text.width())
    }

    pub fn right(&mut self, area: Area, text: &str, style: Style) {
        let text = cut(text, area.width);
        self.text(area.after(area.width.saturating_sub(text.width())), &text, style);
    }

    pub fn centre(&mut self, area: Area, text: &str, style: Style) {
        let text = cut(text, area.width);
        self.text(area.after(area.width.saturating_sub(text.width()) / 2), &text, style);
    }

    /// Writes wrapped text, with `…` where more does not fit. Gives what is left below it.
    pub fn paragraph(&mut self, area: Area, text: &str, style: Style) -> Area {
        let lines: Vec<_> = text.lines().flat_map(|line| wrapped(line, area.width.max(1))).collect();
        for (row, line) in lines.iter().take(area.height).enumerate() {
            let more = if row + 1 == area.height && lines.len() > area.height { " …" } else { "" };
            self.text(area.row(row), &format!("{line}{more}"), style);
        }
        area.below(lines.len())
    }

    pub fn rule(&mut self, area: Area) {
        self.text(area, &"─".repeat(area.width), FAINT);
    }

    /// Draws the edge of an area, round or double, and gives its inside.
    pub fn frame(&mut self, area: Area, is_double: bool, style: Style) -> Area {
        let [top_left, top_right, bottom_left, bottom_right, across, down] = if is_double {
            ["╔", "╗", "╚", "╝", "═", "║"]
        } else {
            ["╭", "╮", "╰", "╯", "─", "│"]
        };
        let inside = area.after(1).below(1).columns(area.width.saturating_sub(2)).rows(area.height.saturating_sub(2));
        let (edge, space) = (across.repeat(inside.width), " ".repeat(inside.width));
        self.text(area.row(0), &[top_left, &edge, top_right].concat(), style);
        for row in 1..=inside.height {
            self.text(area.row(row), &[down, &space, down].concat(), style);
        }
        self.text(area.row(inside.height + 1), &[bottom_left, &edge, bottom_right].concat(), style);
        inside
    }

    pub fn clear(&mut self, area: Area) {
        area.rect().positions().for_each(|place| self.buffer[place].reset());
    }

    pub fn restyle(&mut self, area: Area, style: Style) {
        self.buffer.set_style(area.rect(), style);
    }

    pub fn on_click(&mut self, area: Area, input: Input) {
        self.targets.clicks.push((area.rect(), input));
    }
}
