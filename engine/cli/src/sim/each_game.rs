//! The file of `--each-game`.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use dicecup_games::sim::RowLayout;
use dicecup_rules::text::csv_lines;

use super::{Args, check_replaceable};
use crate::CliError;

/// It is made at its first row, so a run that finishes no game leaves an earlier file alone.
pub struct EachGame<'a> {
    path: &'a Path,
    /// The columns before those of the layout.
    first: Vec<String>,
    pub layout: RowLayout,
    file: Option<File>,
}

impl<'a> EachGame<'a> {
    /// The file that the command line names, if it names one.
    pub fn of(args: &'a Args, first: Vec<String>, layout: RowLayout) -> Result<Option<Self>, CliError> {
        let Some(path) = &args.each_game else { return Ok(None) };
        // A sweep's values come before these columns, and further seats after them.
        let common = RowLayout { seats: 1, ..RowLayout::default() }.columns().join(",");
        let is_log =
            |head: &str| head.lines().next().is_some_and(|header| format!(",{header}").contains(&format!(",{common}")));
        check_replaceable(args, path, "--each-game", is_log)?;
        Ok(Some(Self { path, first, layout, file: None }))
    }
}

impl Write for EachGame<'_> {
    fn write(&mut self, rows: &[u8]) -> io::Result<usize> {
        match &mut self.file {
            Some(file) => file,
            unmade => {
                let file = unmade.insert(File::create(self.path)?);
                file.write_all(csv_lines([[self.first.clone(), self.layout.columns()].concat()]).as_bytes())?;
                file
            }
        }
        .write(rows)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
