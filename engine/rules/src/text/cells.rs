//! CSV in which users' text stays text.

use super::phrase::joined;

/// Text that a spreadsheet does not take for a formula or a signed number.
pub fn defused(text: &str) -> String {
    format!("{}{text}", if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" })
}

/// One cell, in quotes where it needs them, and [`defused`] unless it is a number.
pub fn csv_cell(text: &str) -> String {
    let cell = if text.parse().is_ok_and(f64::is_finite) { text.to_owned() } else { defused(text) };
    let mut bytes = Vec::new();
    // Writing to memory cannot fail. The second cell keeps an empty first one from being quoted.
    let _ = csv::Writer::from_writer(&mut bytes).write_record([&cell, ""]);
    String::from_utf8_lossy(&bytes[..bytes.len() - ",\n".len()]).into_owned()
}

/// Lines of cells.
pub fn csv_lines(rows: impl IntoIterator<Item = Vec<String>>) -> String {
    rows.into_iter().map(|row| joined(row.iter().map(|cell| csv_cell(cell)), ",") + "\n").collect()
}
