//! Tests of the program and the public API, a module per area.

mod review;
mod sandbox;
mod script_docs;
mod scripts;
mod sim;
mod solve;
mod support;
mod transcripts;
