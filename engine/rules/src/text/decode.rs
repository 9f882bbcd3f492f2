//! Reads a text file however an editor or shell saved it.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::UTF_8;

use super::phrase::size;

/// Why a file gave no text.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    /// The system refused.
    #[error("cannot read it: {0}")]
    Io(#[from] io::Error),
    /// It is larger than its kind of file may be.
    #[error("the file is larger than the limit of {}", size(*limit))]
    TooLarge {
        /// The limit in bytes.
        limit: usize,
    },
    /// Its bytes are not text in an encoding that can be told for sure.
    #[error("this line is not valid {encoding}; save the file as UTF-8")]
    Encoding {
        /// The encoding that the file was read in.
        encoding: &'static str,
        /// The first line that does not decode, from 1.
        line: usize,
    },
    /// It holds zero bytes, as binary files do, and UTF-16 without a byte order mark.
    #[error("this line has a zero byte, so the file is not UTF-8 text; save it as UTF-8")]
    ZeroByte {
        /// The line, from 1.
        line: usize,
    },
}

impl ReadError {
    /// The line at fault, from 1, where there is one.
    pub fn line(&self) -> Option<usize> {
        match self {
            Self::Encoding { line, .. } | Self::ZeroByte { line } => Some(*line),
            Self::Io(_) | Self::TooLarge { .. } => None,
        }
    }
}

/// Reads and decodes a file of at most `limit` bytes.
pub fn read_file(path: &Path, limit: usize) -> Result<String, ReadError> {
    decode(&read_bytes(path, limit)?)
}

/// The bytes of such a file. A pipe or a device is refused, as it may never answer.
pub fn read_bytes(path: &Path, limit: usize) -> Result<Vec<u8>, ReadError> {
    let kind = path.metadata()?.file_type();
    if !kind.is_file() && !kind.is_dir() {
        return Err(io::Error::other("it is not a regular file").into());
    }
    take_bytes(File::open(path)?, limit)
}

/// Like [`read_file`], for a path on the command line, which may well be `/dev/stdin` or `<(…)`.
pub fn read_file_or_pipe(path: &Path, limit: usize) -> Result<String, ReadError> {
    read_stream(File::open(path)?, limit)
}

/// Reads and decodes a stream, giving up as soon as it passes `limit` bytes.
pub fn read_stream(stream: impl Read, limit: usize) -> Result<String, ReadError> {
    decode(&take_bytes(stream, limit)?)
}

fn take_bytes(stream: impl Read, limit: usize) -> Result<Vec<u8>, ReadError> {
    let mut bytes = Vec::with_capacity(8192);
    stream.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > limit { Err(ReadError::TooLarge { limit }) } else { Ok(bytes) }
}

/// Decodes UTF-8, or UTF-16 after a byte order mark, drops the mark, and ends every line with `\n`.
fn decode(bytes: &[u8]) -> Result<String, ReadError> {
    let (text, encoding, has_errors) = UTF_8.decode(bytes);
    let text = if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.into_owned() };
    let line_at = |offset: usize| text[..offset].matches('\n').count() + 1;
    match (text.find('\0'), has_errors.then(|| text.find('\u{fffd}')).flatten()) {
        (Some(offset), _) => Err(ReadError::ZeroByte { line: line_at(offset) }),
        (_, Some(offset)) => Err(ReadError::Encoding { encoding: encoding.name(), line: line_at(offset) }),
        _ => Ok(text),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_usual_encoding_gives_the_same_text() {
        let text = "name: Zoë\nseed: 7\n";
        let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let little = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big = |text: &str| text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        let saved: [Vec<u8>; 4] =
            [marked.clone().into(), text.replace('\n', "\r").into(), little(&marked), big(&marked)];
        for bytes in saved {
            assert_eq!(decode(&bytes).unwrap(), text);
        }
    }

    #[test]
    fn another_encoding_is_refused_at_its_line() {
        assert_eq!(decode(b"a\r\nZo\xeb\r\n").unwrap_err().line(), Some(2));
        assert_eq!(decode(b"\xff\xfe\0\0a\0\0\0").unwrap_err().line(), Some(1));
        assert!(decode(b"a\0b\0").unwrap_err().to_string().ends_with("save it as UTF-8"));
    }

    #[test]
    fn an_endless_stream_is_refused_at_the_limit() {
        let error = read_stream(io::repeat(b'a'), 2048).unwrap_err();
        assert_eq!(error.to_string(), "the file is larger than the limit of 2 KiB");
    }
}
