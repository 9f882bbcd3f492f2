//! Transcripts: reading and writing them, replaying them, and their expectations and snapshots.

mod error;
mod expect;
mod failure;
mod position;
mod read;
mod recording;
mod replay;
mod screen;
mod set_up;
pub mod shapes;
mod slips;
pub mod snapshot;
mod splice;
mod standstill;
mod steps;
mod window;
mod write;
pub mod yaml;

use std::path::{Path, PathBuf};

pub use error::{Cause, LinedCause, TranscriptError};
pub use expect::{Expectation, through_match};
pub use failure::{Failure, FailureKind};
pub use position::parse_position;
pub use read::KEYS;
pub use read::from_root;
pub use recording::Recording;
pub(crate) use recording::moved_path;
pub use replay::{Exchange, Replay};
pub use shapes::STEP_KEYS;
pub use window::Window;
pub use write::scalar as yaml_scalar;

use self::slips::Doubt;
use dicecup_games::fields::GivenPosition;
use dicecup_rules::dice::Generator;
use dicecup_rules::game::Override;
use dicecup_rules::limits::TRANSCRIPT_BYTES;
use dicecup_rules::text::{ReadError, folder_of, printable, read_file_or_pipe, read_stream};

/// The newest format that this release reads, and the one that it writes.
pub const VERSION: u64 = 1;

/// What messages call a transcript that is piped in.
const STDIN: &str = "<stdin>";

/// A value and the line that it stands on, from 1.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Lined<T> {
    /// The line.
    pub line: usize,
    /// The value.
    pub value: T,
}

impl<T> Lined<T> {
    /// A value that comes from no file. Its line is 0, which messages leave out.
    pub fn unplaced(value: T) -> Self {
        Self { line: 0, value }
    }

    fn map<U>(self, change: impl FnOnce(T) -> U) -> Lined<U> {
        Lined { line: self.line, value: change(self.value) }
    }
}

/// Where a transcript's game comes from.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum GameSource {
    /// A bundled name or a script's path.
    Named(String),
    /// A variant's source.
    Script(String),
}

/// One item of `inputs`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Step {
    /// A line that a person types.
    Type(String),
    /// Text that must have been printed.
    Expect(String),
    /// Text that must not have been printed.
    Reject(String),
    /// A line that a bot typed.
    Played(String),
    /// The end of the input.
    Eof,
}

/// What starts an exchange.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Input {
    /// The dialogue opens.
    Start,
    /// A person types a line.
    Line(String),
    /// The input ends.
    Eof,
}

/// A transcript that has been read, with everything checked that needs no game.
#[derive(Debug, Clone)]
pub struct Transcript {
    /// What messages call it: its path, or `<stdin>`.
    pub label: String,
    /// Where its paths start from.
    pub folder: PathBuf,
    /// Where those start from that are not found there: the folder of the file that stdin is.
    pub fallback_folder: Option<PathBuf>,
    /// Its `description`, or else the comment that it opens with.
    pub description: String,
    /// `game` or `script`.
    pub game: Lined<GameSource>,
    /// `source`: the file that `script` is a copy of, which `check` plays in its place.
    pub source: Option<Lined<String>>,
    /// The indent of a `script` whose lines stand in the file one below the other.
    pub script_indent: Option<usize>,
    /// `set`.
    pub set: Vec<Lined<Override>>,
    /// `seed`.
    pub seed: Option<Lined<u64>>,
    /// `rng`.
    pub generator: Option<Generator>,
    /// `rolls`, flattened: sides, or the names of faces.
    pub rolls: Vec<Lined<String>>,
    /// `players`.
    pub players: Option<Lined<Vec<Lined<String>>>>,
    /// `run_bots`: `check` runs the bots that are files, and holds them to their `played` steps.
    pub runs_bots: bool,
    /// `dice: typed`: there are no rolls but `rolls`.
    pub dice_are_typed: bool,
    /// `external`: the bots that were other programs. It starts none of them.
    pub external_bots: Vec<String>,
    /// `position`.
    pub position: Option<Lined<GivenPosition>>,
    /// `points`: its weight in a grade.
    pub points: Option<Lined<f64>>,
    /// `group`: transcripts that share one count as one in a grade.
    pub group: Option<Lined<String>>,
    /// `inputs`.
    pub steps: Vec<Lined<Step>>,
    /// The steps that are likely slips, in their order.
    pub doubts: Vec<Lined<Doubt>>,
    /// `snapshot`: whether `check` holds it to one.
    pub has_snapshot: bool,
}

impl Transcript {
    /// A transcript of a game and nothing else, whose paths start from the working folder.
    pub fn new(game: GameSource) -> Self {
        Self {
            label: String::new(),
            folder: PathBuf::from("."),
            description: String::new(),
            game: Lined::unplaced(game),
            script_indent: None,
            set: Vec::new(),
            seed: None,
            generator: None,
            rolls: Vec::new(),
            players: None,
            dice_are_typed: false,
            external_bots: Vec::new(),
            position: None,
            points: None,
            group: None,
            steps: Vec::new(),
            doubts: Vec::new(),
            has_snapshot: true,
            fallback_folder: None,
            source: None,
            runs_bots: false,
        }
    }

    /// Changes a setting, in place of any earlier change to it.
    pub fn change_setting(&mut self, change: &Override) {
        self.set.retain(|earlier| !earlier.value.name.eq_ignore_ascii_case(&change.name));
        self.set.push(Lined::unplaced(change.clone()));
    }

    /// Reads a file.
    pub fn load(path: &Path) -> Result<Self, TranscriptError> {
        Ok(Self::load_with_text(path)?.0)
    }

    /// Reads a file, and also gives its decoded text.
    pub fn load_with_text(path: &Path) -> Result<(Self, String), TranscriptError> {
        let (transcript, text) =
            Self::from_read(read_file_or_pipe(path, TRANSCRIPT_BYTES), &label_of(path), folder_of(path))?;
        Ok((if is_descriptor(path) { transcript.handed_over_as(path) } else { transcript }, text))
    }

    /// Reads stdin.
    pub fn from_stdin() -> Result<Self, TranscriptError> {
        Ok(Self::from_stream(std::io::stdin().lock(), STDIN)?.handed_over_as(Path::new("/dev/stdin")))
    }

    /// Has its paths start from the working folder, or else from that of the file behind a descriptor.
    fn handed_over_as(self, descriptor: &Path) -> Self {
        let file = descriptor.canonicalize().ok().filter(|file| file.is_file());
        Self { folder: PathBuf::from("."), fallback_folder: file.map(|file| folder_of(&file).to_owned()), ..self }
    }

    /// Has it play the file that its `script` is a copy of, if it names one.
    pub fn use_source(&mut self) {
        if let Some(path) = self.source.take() {
            (self.game, self.script_indent) = (path.map(GameSource::Named), None);
        }
    }

    /// Reads a stream whose paths start from the working folder.
    pub fn from_stream(stream: impl std::io::Read, label: &str) -> Result<Self, TranscriptError> {
        Ok(Self::from_read(read_stream(stream, TRANSCRIPT_BYTES), label, Path::new("."))?.0)
    }

    /// Reads decoded text.
    pub fn parse(text: &str, label: &str, folder: &Path) -> Result<Self, TranscriptError> {
        read::transcript(text, label, folder)
            .map_err(|fault| TranscriptError::new(label, Some(fault.line), fault.value))
    }

    /// Whether it has an `expect` or a `reject` step.
    pub fn has_expectations(&self) -> bool {
        self.steps.iter().any(|step| matches!(step.value, Step::Expect(_) | Step::Reject(_)))
    }

    /// Leaves out its `expect` and `reject` steps.
    pub fn drop_expectations(&mut self) {
        self.steps.retain(|step| !matches!(step.value, Step::Expect(_) | Step::Reject(_)));
        self.doubts.retain(|doubt| doubt.value.typed.is_some());
    }

    fn from_read(
        text: Result<String, ReadError>,
        label: &str,
        folder: &Path,
    ) -> Result<(Self, String), TranscriptError> {
        let text = text.map_err(|error| TranscriptError::new(label, error.line(), error.into()))?;
        Ok((Self::parse(&text, label, folder)?, text))
    }

    fn error(&self, line: Option<usize>, cause: impl Into<Cause>) -> TranscriptError {
        let cause = cause.into();
        let is_elsewhere = self.label == STDIN && self.fallback_folder.is_none() && cause.is_missing_file();
        TranscriptError::new(&self.label, line, if is_elsewhere { Cause::NotFromHere(cause.into()) } else { cause })
    }
}

/// Whether a path stands for something that the shell has opened, as `/dev/stdin` does.
pub fn is_descriptor(path: &Path) -> bool {
    ["/dev/stdin", "/dev/fd", "/proc/self/fd"].iter().any(|start| path.starts_with(start))
}

/// A path as messages show it.
pub fn label_of(path: &Path) -> String {
    printable(&path.to_string_lossy()).into_owned()
}
