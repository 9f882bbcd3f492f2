//! Tests of the program and the public API, a module per area.

mod sim;
mod support;
mod transcripts;
