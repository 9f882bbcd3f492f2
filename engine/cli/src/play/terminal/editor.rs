//! Reads a line with editing, history and Tab completion.

use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::history::MemHistory;
use rustyline::{ColorMode, CompletionType, Config, Context, Helper, Prompt};

use crate::CliError;

/// The lines that Tab offers.
struct Words(Vec<String>);

impl Completer for Words {
    type Candidate = String;

    /// Completes the line, or after a comma the last name on it.
    fn complete(&self, line: &str, cursor: usize, _context: &Context) -> rustyline::Result<(usize, Vec<String>)> {
        let begun = line[..cursor].rsplit(',').next().unwrap_or_default().trim_start();
        let lowercase = begun.to_lowercase();
        let fits = |word: &&String| {
            word.to_lowercase().starts_with(&lowercase) && (!begun.is_empty() || !word.starts_with('/'))
        };
        Ok((cursor - begun.len(), self.0.iter().filter(fits).cloned().collect()))
    }
}

impl rustyline::hint::Hinter for Words {
    type Hint = String;
}

impl rustyline::highlight::Highlighter for Words {}

impl rustyline::validate::Validator for Words {}

impl Helper for Words {}

pub struct Editor(rustyline::Editor<Words, MemHistory>);

impl Editor {
    pub fn new(color: bool) -> Result<Self, CliError> {
        let config = Config::builder()
            .auto_add_history(true)
            .completion_type(CompletionType::List)
            .completion_show_all_if_ambiguous(true)
            // Pasted lines are then moves, one after another.
            .bracketed_paste(false)
            .color_mode(if color { ColorMode::Forced } else { ColorMode::Disabled })
            .build();
        rustyline::Editor::with_history(config, MemHistory::new()).map(Self).map_err(input_error)
    }

    /// A typed line, or `None` for Ctrl-C and Ctrl-D.
    pub fn ask(&mut self, prompt: &(impl Prompt + ?Sized), words: Vec<String>) -> Result<Option<String>, CliError> {
        self.0.set_helper(Some(Words(words)));
        match self.0.readline(prompt) {
            Ok(line) => Ok(Some(line.replace('\n', " "))),
            Err(ReadlineError::Interrupted | ReadlineError::Eof) => Ok(None),
            // A key in another encoding makes a wrong input, and must not end the game.
            Err(ReadlineError::Io(error)) if error.kind() == std::io::ErrorKind::InvalidData => {
                Ok(Some(char::REPLACEMENT_CHARACTER.into()))
            }
            Err(error) => Err(input_error(error)),
        }
    }
}

fn input_error(error: ReadlineError) -> CliError {
    CliError::Input(std::io::Error::other(error))
}
