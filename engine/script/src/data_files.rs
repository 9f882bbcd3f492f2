//! The data files that a run has read.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

use dicecup_rules::limits::MIB;
use dicecup_rules::text::read_file;

use super::data_formats::Parser;
use super::node::Node;

/// The most that one script's files may hold together.
pub const DATA_BYTES: usize = 64 * MIB;

/// A file as it is now.
pub type Version = (PathBuf, u64, Option<SystemTime>);

/// The files that a run has read, each once for all its threads and seats.
#[derive(Debug, Default)]
pub struct DataFiles(Mutex<HashMap<Version, Node>>);

impl DataFiles {
    pub fn load(&self, version: Version, parse: Parser) -> Result<Node, String> {
        let mut files = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(node) = files.get(&version) {
            return Ok(node.clone());
        }
        if files.keys().map(|(_, bytes, _)| bytes).sum::<u64>() > DATA_BYTES as u64 {
            files.retain(|_, node| matches!(node, Node::Parts(parts) if Arc::strong_count(parts) > 1));
        }
        let text = read_file(&version.0, DATA_BYTES)
            .map_err(|error| error.line().map_or_else(|| error.to_string(), |line| format!("line {line}: {error}")))?;
        Ok(files.entry(version).insert_entry(parse(&text)?).get().clone())
    }
}
