//! Tests of the program and the public API, a module per area.

mod support;
mod transcripts;
