//! Transcripts, and what they do.

use std::path::Path;
use std::str::FromStr;

use dicecup_transcripts::check::Problem;
use dicecup_transcripts::transcript;

use super::Error;
use super::shared::with_catalog;

/// A game, its dice and the lines typed into it, as a YAML file gives them.
///
/// ```
/// let transcript: dicecup::Transcript = "
/// game: tiles
/// players: [Ann]
/// rolls: [3, 4]
/// inputs:
///   - r
///   - expect: 'Sum: 7'
/// ".parse()?;
///
/// let replay = transcript.replay()?;
/// assert!(replay.passed(), "{:#?}", replay.failures());
/// insta::assert_snapshot!(replay.screen(), @"
/// Welcome Ann!! Cover every tile to win.
/// Round 1: [ 1 ] [ 2 ] [ 3 ] [ 4 ] [ 5 ] [ 6 ] [ 7 ] [ 8 ] [ 9 ]
/// Ann, please enter 'r' or 'R' to roll the dice: «r»
/// First Die: 3 Second Die: 4 Sum: 7
/// Tiles: [ 1 ] [ 2 ] [ 3 ] [ 4 ] [ 5 ] [ 6 ] [ 7 ] [ 8 ] [ 9 ]
/// Ann, please enter the number of the tile that you would like to cover: [waiting for input]
/// ");
/// # Ok::<(), dicecup::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Transcript(transcript::Transcript);

impl Transcript {
    /// Reads a file. The paths in it are relative to its folder.
    ///
    /// # Errors
    ///
    /// If the file cannot be read or is not a transcript.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        transcript::Transcript::load(path.as_ref()).map(Self).map_err(Error::new)
    }

    /// Plays it from the start. A step that does not hold is no error: see [`Replay::passed`].
    ///
    /// # Errors
    ///
    /// If its game or a bot cannot be loaded, a script fails, a forced roll is impossible, or a
    /// limit is passed.
    pub fn replay(&self) -> Result<Replay, Error> {
        let replay = with_catalog(|catalog| self.0.replay(catalog)).map_err(Error::new)?;
        let failures = replay.failures.iter().map(|failure| Problem::from(failure).render(&self.0.label));
        Ok(Replay { screen: replay.screen(), finished: replay.finished, failures: failures.collect() })
    }
}

/// Reads YAML text. The paths in it are relative to the working folder.
impl FromStr for Transcript {
    type Err = Error;

    fn from_str(yaml: &str) -> Result<Self, Error> {
        transcript::Transcript::from_stream(yaml.as_bytes(), "<text>").map(Self).map_err(Error::new)
    }
}

/// What a transcript did.
#[derive(Debug, Clone)]
pub struct Replay {
    screen: String,
    finished: bool,
    failures: Vec<String>,
}

impl Replay {
    /// The dialogue with each typed line in `«»`: what a snapshot holds.
    #[must_use]
    pub fn screen(&self) -> &str {
        &self.screen
    }

    /// Whether the dialogue ended. If not, it waits at the prompt where the inputs ran out.
    #[must_use]
    pub fn finished(&self) -> bool {
        self.finished
    }

    /// Whether every step held.
    #[must_use]
    pub fn passed(&self) -> bool {
        self.failures.is_empty()
    }

    /// A message for each step that did not hold, with its file and line.
    #[must_use]
    pub fn failures(&self) -> &[String] {
        &self.failures
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_is_loaded_once_for_all_replays() {
        let transcript: Transcript = "{game: hog, set: {target: 7}}".parse().unwrap();
        let game = with_catalog(|catalog| transcript.0.load_game(catalog)).unwrap();
        let before = std::rc::Rc::strong_count(&game);
        transcript.replay().unwrap();
        assert_eq!((before, std::rc::Rc::strong_count(&game)), (2, 2));
    }
}
