//! Tests of the program and the public API, a module per area.

mod review;
mod sandbox;
mod script_docs;
mod scripts;
mod sim;
mod solve;
#[cfg(unix)]
mod program;
mod support;
mod transcripts;
