//! Holds each submission's JSON or feedback in a temporary file until all are graded.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::sync::{Mutex, PoisonError};

use serde_json::Value;

use crate::CliError;

pub struct Spool(Mutex<Parts>);

struct Parts {
    file: File,
    /// The start and the length of each submission's part.
    places: HashMap<usize, (u64, usize)>,
}

fn failure(error: impl std::fmt::Display) -> CliError {
    CliError::Usage(format!("cannot keep the report in a temporary file: {error}"))
}

impl Spool {
    pub fn new() -> Result<Self, CliError> {
        Ok(Self(Mutex::new(Parts { file: tempfile::tempfile().map_err(failure)?, places: HashMap::new() })))
    }

    pub fn put(&self, at: usize, value: &Value) -> Result<(), CliError> {
        let text = value.to_string();
        let parts = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let start = parts.file.seek(SeekFrom::End(0)).map_err(failure)?;
        parts.places.insert(at, (start, text.len()));
        parts.file.write_all(text.as_bytes()).map_err(failure)
    }

    pub fn get(&self, at: usize) -> Result<Value, CliError> {
        let parts = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let &(start, length) = parts.places.get(&at).ok_or_else(|| failure(io::ErrorKind::NotFound))?;
        let mut text = vec![0; length];
        parts.file.seek(SeekFrom::Start(start)).and_then(|_| parts.file.read_exact(&mut text)).map_err(failure)?;
        serde_json::from_slice(&text).map_err(failure)
    }
}
