//! Plain tables for reports.

use comfy_table::{CellAlignment, Table, presets};

use super::output::BOLD;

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
