//! The command that starts a program, and why it may not start.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::str::FromStr;
use std::sync::Arc;

use dicecup_rules::text::{joined, quoted, shell_word};

use super::confine::Stage;
use super::launch::Launch;
use super::workplace::Workplace;

const SOURCE_EXTENSIONS: [&str; 6] = ["c", "cc", "cpp", "java", "rs", "go"];

/// A program and its arguments. Quotes and backslashes group words as in a shell, and nothing else is special.
#[derive(Debug, Clone)]
pub struct CommandLine {
    text: String,
    program: String,
    arguments: Vec<String>,
    /// Where it starts, if not in the working folder.
    place: Option<(Arc<Workplace>, Stage)>,
}

impl FromStr for CommandLine {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut words = shell_words::split(text).map_err(|_| "a quote in the command is not closed")?.into_iter();
        let program = words.next().filter(|word| !word.is_empty()).ok_or("the command is empty")?;
        Ok(Self { text: text.to_owned(), program, arguments: words.collect(), place: None })
    }
}

impl CommandLine {
    /// As it was given.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// As a shell must be given it to run the same words.
    pub fn for_shell(&self) -> String {
        joined([&self.program].into_iter().chain(&self.arguments).map(|word| shell_word(word)), " ")
    }

    /// The same, to be started in a room of a workplace.
    #[must_use]
    pub fn in_workplace(&self, workplace: &Arc<Workplace>, stage: Stage) -> Self {
        Self { place: Some((Arc::clone(workplace), stage)), ..self.clone() }
    }

    /// Its words, each followed by what may be a name inside it, as in `sh -c 'cc -I/a b.c'` and `-cp a:b`.
    pub fn names(&self) -> Vec<String> {
        let mut names = Vec::new();
        for word in [&self.program].into_iter().chain(&self.arguments) {
            names.push(word.clone());
            let inner = shell_words::split(word).unwrap_or_default();
            let parts = inner.iter().flat_map(|word| word.split(|c| ":=,;&|<>()@'\"".contains(c)));
            names.extend(parts.filter(|part| !part.is_empty()).map(|part| {
                let after_option = part.strip_prefix('-').map(|it| it.trim_start_matches(char::is_alphabetic));
                after_option.filter(|rest| rest.starts_with('/')).unwrap_or(part).to_owned()
            }));
        }
        names.dedup();
        names
    }

    /// The program's path, if it is one from the folder in which it starts, such as `./pig`.
    pub fn relative_program(&self) -> Option<&Path> {
        Some(Path::new(&self.program))
            .filter(|path| path.is_relative() && self.program.contains(std::path::is_separator))
    }

    fn program_path(&self) -> PathBuf {
        self.place.as_ref().map(|(workplace, _)| workplace.files()).unwrap_or_default().join(&self.program)
    }

    /// Ready to start, with these variables added to its environment.
    pub(super) fn prepare(&self, variables: &[(&str, String)]) -> io::Result<Launch> {
        // Unix looks for the program in the folder where it starts, and Windows in ours.
        let needs_path = cfg!(not(unix)) && self.relative_program().is_some();
        let mut command = if needs_path { Command::new(self.program_path()) } else { Command::new(&self.program) };
        let admitted =
            self.place.as_ref().map(|(workplace, stage)| workplace.admit(&mut command, *stage)).transpose()?;
        // Nothing here draws colours or moves a cursor.
        command.args(&self.arguments).env("TERM", "dumb").envs(variables.iter().map(|(name, value)| (name, value)));
        let (stay, guard) = admitted.unzip();
        Ok(Launch { command, stay, guard: guard.flatten(), streams: Vec::new() })
    }

    /// Why it did not start, and what to do about that.
    pub(super) fn why_not_started(&self, error: &io::Error) -> String {
        let (path, word) = (self.program_path(), shell_word(&self.program));
        let is_source = path.extension().is_some_and(|found| SOURCE_EXTENSIONS.iter().any(|source| found == *source));
        let is_bare = !self.program.contains(std::path::is_separator);
        let reason = match error.kind() {
            ErrorKind::ArgumentListTooLong => "its arguments and variables are too long".to_owned(),
            _ if is_source && path.is_file() => "it is source code; compile it, and name the result".to_owned(),
            _ if path.is_dir() => "it is a folder".to_owned(),
            ErrorKind::NotFound if is_bare && path.is_file() => format!("for a file in this folder, write ./{word}"),
            ErrorKind::NotFound if path.is_file() => "the interpreter that it names (after `#!`) is missing".to_owned(),
            ErrorKind::NotFound if self.program.contains('=') => {
                "no shell reads the command; to set a variable, begin with `env`".to_owned()
            }
            ErrorKind::NotFound if is_bare => "no program on the PATH has that name".to_owned(),
            ErrorKind::NotFound => "there is no such file; has it been compiled?".to_owned(),
            ErrorKind::PermissionDenied if self.place.is_some() && self.relative_program().is_none() => {
                "it may not be executed, or its interpreter is where submissions may not read; see `--allow`".to_owned()
            }
            ErrorKind::PermissionDenied => format!("it may not be executed; try: chmod +x {word}"),
            _ => error.to_string(),
        };
        format!("{} could not be started: {reason}", quoted(&self.program))
    }
}
