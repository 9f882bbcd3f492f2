//! Writes to stdout and stderr without ever panicking, in colour where that is wanted.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use anstyle::{AnsiColor, Style};

use dicecup_rules::dialogue::{Printed, Role};

use super::CliError;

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

/// Prints a result as indented JSON, a part at a time.
pub fn json_result(value: &impl serde::Serialize) -> Result<(), CliError> {
    unless_closed(write_json(io::stdout().lock(), value).map_err(CliError::Output))
}

/// Writes what [`json_result`] prints.
pub fn write_json(to: impl Write, value: &impl serde::Serialize) -> io::Result<()> {
    let mut json = EscapingJson(BufWriter::new(to));
    serde_json::to_writer_pretty(&mut json, value)?;
    json.write_all(b"\n").and_then(|()| json.flush())
}

/// Escapes the controls and line ends that JSON allows raw, and that a terminal or a reader of lines would act on.
struct EscapingJson<W>(W);

impl<W: Write> Write for EscapingJson<W> {
    /// `serde_json` writes whole characters, and these only inside strings.
    fn write(&mut self, json: &[u8]) -> io::Result<usize> {
        let mut done = 0;
        if json.iter().any(|&byte| byte >= 0x7f) {
            let text = str::from_utf8(json).map_err(io::Error::other)?;
            for (at, c) in text.char_indices().filter(|(_, c)| matches!(c, '\x7f'..='\u{9f}' | '\u{2028}' | '\u{2029}'))
            {
                write!(self.0, "{}\\u{:04x}", &text[done..at], u32::from(c))?;
                done = at + c.len_utf8();
            }
        }
        self.0.write_all(&json[done..])?;
        Ok(json.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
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
