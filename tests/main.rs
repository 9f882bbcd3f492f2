//! Tests of the program and the public API, a module per area.

mod check;
mod files;
#[cfg(target_os = "linux")]
mod limits;
mod play;
#[cfg(unix)]
mod pty;
mod replay;
mod review;
mod sandbox;
mod script_docs;
mod scripts;
mod sim;
mod solve;
#[cfg(unix)]
mod program;
mod support;
#[cfg(unix)]
mod terminal;
mod transcripts;
mod layers;
