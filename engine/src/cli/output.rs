//! Writes to stdout and stderr without ever panicking, in colour where that is wanted.

use std::fmt::Display;
use std::io::{self, Write};

use anstyle::{AnsiColor, Style};

use super::CliError;
use crate::dialogue::{Printed, Role};

pub const BOLD: Style = Style::new().bold();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
/// Yellow cannot be read on a light background.
pub const ODD: Style = AnsiColor::Magenta.on_default().bold();

pub fn choose_color(choice: clap::ColorChoice) {
    match choice {
        clap::ColorChoice::Auto => anstream::ColorChoice::Auto,
        clap::ColorChoice::Always => anstream::ColorChoice::Always,
        clap::ColorChoice::Never => anstream::ColorChoice::Never,
    }
    .write_global();
}

/// Writes exactly these bytes to stdout, at once.
pub fn stream(text: &str) -> Result<(), CliError> {
    write_now(io::stdout().lock(), text)
}

/// Prints a command's result. A closed pipe is no error here, so that the exit code stays true.
pub fn result(text: &str) -> Result<(), CliError> {
    unless_closed(stream(text))
}

/// Like [`stream`], for text with styles, which are dropped where colour is off.
pub fn styled(text: &str) -> Result<(), CliError> {
    write_now(anstream::stdout().lock(), text)
}

/// Like [`result`], for text with styles.
pub fn styled_result(text: &str) -> Result<(), CliError> {
    unless_closed(styled(text))
}

/// Prints a result as indented JSON.
pub fn json_result(value: &impl serde::Serialize) -> Result<(), CliError> {
    let json = serde_json::to_string_pretty(value).map_err(|error| CliError::Output(error.into()))?;
    result(&(json + "\n"))
}

/// Writes a dialogue's own bytes, each to its stream, in order.
pub fn dialogue(printed: &Printed) -> Result<(), CliError> {
    printed.streams().try_for_each(|(role, text)| {
        if role == Some(&Role::Stderr) {
            diagnostic(text);
            Ok(())
        } else {
            stream(text)
        }
    })
}

/// Writes to stderr. If that fails there is nobody left to tell.
pub fn diagnostic(text: &str) {
    let _ = write_now(anstream::stderr().lock(), text);
}

pub fn error(message: impl Display) {
    diagnostic(&format!("{BAD}error:{BAD:#} {message}\n"));
}

pub fn warning(message: impl Display) {
    diagnostic(&format!("{ODD}warning:{ODD:#} {message}\n"));
}

/// Turns a closed pipe into success.
pub fn unless_closed(result: Result<(), CliError>) -> Result<(), CliError> {
    result.or_else(|error| if error.is_closed_pipe() { Ok(()) } else { Err(error) })
}

fn write_now(mut stream: impl Write, text: &str) -> Result<(), CliError> {
    stream.write_all(text.as_bytes()).and_then(|()| stream.flush()).map_err(CliError::Output)
}
