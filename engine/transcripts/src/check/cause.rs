//! Why a program failed, in a form in which two failures can be compared.

/// What went wrong with a program. Reports spell these names, so they never change.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    /// The submission's files could not be copied.
    Unreadable,
    /// The build failed.
    Build,
    /// The program could not be started.
    NotStarted,
    /// A signal or an uncaught exception ended it.
    Crash,
    /// Its time ran out while it was computing.
    Loop,
    /// It printed without end.
    Flood,
    /// Its time ran out otherwise.
    Timeout,
    /// The time for the whole submission ran out.
    OutOfTime,
    /// It took more memory, disk or processes than a confined program may.
    OverLimit,
    /// Its exit code was not 0.
    ExitCode,
    /// It ended before the game did.
    EarlyEnd,
    /// It read on when all had been typed.
    Waits,
    /// Only white space, letter case, quotes or escape codes differ.
    Layout,
    /// Text went to stdout that belongs on stderr, or the reverse.
    WrongStream,
    /// Text is missing.
    MissingText,
    /// It printed text where the game has none.
    ExtraText,
    /// It printed other words than the game's.
    WrongText,
    /// It printed the game's words, but of another roll, player or score.
    WrongPlay,
    /// An `expect` or `reject` step did not hold.
    UnmetStep,
    /// The adapter does not fit the program, so the referee cannot judge it.
    NoVerdict,
    /// The referee found the fault of this name.
    #[serde(untagged)]
    Refereed(&'static str),
}

/// How a bug shows on one transcript.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Sign {
    /// Where: a byte of the expected output, or a step's line.
    pub place: usize,
    /// A hash of the words that were printed from there on, where those tell bugs apart.
    pub words: Option<u64>,
}

/// One reason for a failure.
#[derive(Debug, Clone)]
pub struct Cause {
    /// What went wrong.
    pub kind: Kind,
    /// What failures of this kind share if one bug is likely to be behind them all.
    pub key: String,
    /// What two programs with the same bug share on the same transcript.
    pub sign: Sign,
    /// What is wrong, without its place.
    pub summary: String,
}

impl Cause {
    /// A cause that its kind and key say all about.
    pub fn new(kind: Kind, key: impl Into<String>, summary: impl Into<String>) -> Self {
        Self { kind, key: key.into(), sign: Sign::default(), summary: summary.into() }
    }
}
