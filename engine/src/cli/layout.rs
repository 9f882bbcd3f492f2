//! Lays out reports: tables, paragraphs and lists.

use comfy_table::{CellAlignment, Table, presets};

use super::output::BOLD;
use crate::dialogue::WIDTH;

/// Lines up rows under a bold header. The columns in `text_columns` go to the left, and the rest to the right.
pub fn table(header: &[&str], text_columns: &[usize], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_header(header).add_rows(rows);
    for (at, column) in table.column_iter_mut().enumerate() {
        column.set_padding((0, 2));
        column.set_cell_alignment(if text_columns.contains(&at) { CellAlignment::Left } else { CellAlignment::Right });
    }
    let line = |(at, line): (usize, String)| match at {
        0 => format!("{BOLD}{}{BOLD:#}\n", line.trim_end()),
        _ => format!("{}\n", line.trim_end()),
    };
    table.lines().enumerate().map(line).collect()
}

/// Wraps each line of a text to the screen. An indented line keeps a hanging indent.
pub fn paragraphs(text: &str) -> String {
    let wrap = |line: &str| {
        let hanging = if line.starts_with(' ') { "        " } else { "" };
        textwrap::fill(line, textwrap::Options::new(WIDTH).subsequent_indent(hanging)) + "\n"
    };
    text.lines().map(wrap).collect()
}

/// A name and its description, wrapped in a column of its own.
pub fn row(name: &str, name_width: usize, description: &str) -> String {
    let indent = " ".repeat(name_width + 4);
    let first = format!("  {name:name_width$}  ");
    textwrap::fill(description, textwrap::Options::new(WIDTH).initial_indent(&first).subsequent_indent(&indent)) + "\n"
}
