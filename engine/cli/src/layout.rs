//! Lays out reports: tables, paragraphs and lists.

use comfy_table::{CellAlignment, Table, presets};
use indexmap::IndexSet;
use unicode_width::UnicodeWidthStr;

use dicecup_games::sim::Estimate;
use dicecup_rules::dialogue::WIDTH;
use dicecup_rules::text::joined;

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

/// A table whose columns go on below where the screen ends. The first `fixed` are repeated, and the last of
/// those is text.
pub fn wide_table(header: &[String], fixed: usize, rows: &[Vec<String>]) -> String {
    let width = |column: usize| 2 + rows.iter().map(|row| row[column].width()).fold(header[column].width(), usize::max);
    let (room, mut parts, mut next) = (WIDTH.saturating_sub((0..fixed).map(width).sum()) + 2, Vec::new(), fixed);
    while next < header.len() {
        let mut taken = 0;
        let fits = (next..header.len()).take_while(|&column| {
            taken += width(column);
            taken <= room
        });
        let end = next + fits.count().max(1);
        let cells = |row: &[String]| [&row[..fixed], &row[next..end]].concat();
        let titles = cells(header);
        parts.push(table(
            &titles.iter().map(String::as_str).collect::<Vec<_>>(),
            &[fixed - 1],
            rows.iter().map(|row| cells(row)),
        ));
        next = end;
    }
    parts.join("\n")
}

/// A rate with two decimals.
pub fn percent(rate: f64) -> String {
    format!("{:.2}%", 100.0 * rate)
}

/// A mean and its interval.
pub fn estimate_cells(estimate: Estimate, show: fn(f64) -> String) -> [String; 2] {
    [show(estimate.mean), estimate.interval.map_or_else(|| "-".to_owned(), |ends| joined(ends.map(show), " to "))]
}

/// The same with every digit, as three cells.
pub fn estimate_figures(estimate: Estimate) -> [String; 3] {
    let end = |side: usize| estimate.interval.map(|ends| ends[side].to_string()).unwrap_or_default();
    [estimate.mean.to_string(), end(0), end(1)]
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

/// A header and rows, from rows whose cells have their columns' names. The columns `first` are where each row begins,
/// whatever the others are called.
pub fn rows_of(first: Vec<String>, named: &[Vec<(String, String)>]) -> Vec<Vec<String>> {
    let fixed = first.len();
    let columns: IndexSet<&String> = named.iter().flat_map(|row| &row[fixed..]).map(|(column, _)| column).collect();
    let row = |row: &Vec<(String, String)>| {
        let cell =
            |column: &&String| row[fixed..].iter().find(|(known, _)| known == *column).map(|(_, cell)| cell.clone());
        row[..fixed]
            .iter()
            .map(|(_, cell)| cell.clone())
            .chain(columns.iter().map(|it| cell(it).unwrap_or_default()))
            .collect()
    };
    let header = first.into_iter().chain(columns.iter().map(|&column| column.clone())).collect();
    [header].into_iter().chain(named.iter().map(row)).collect()
}
