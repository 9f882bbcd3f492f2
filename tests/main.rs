//! Tests of the program and the public API, a module per area.

#[cfg(unix)]
mod board;
mod bots;
mod check;
mod compiled;
mod coverage;
#[cfg(unix)]
mod docs;
mod files;
#[cfg(unix)]
mod grade;
mod library;
#[cfg(target_os = "linux")]
mod limits;
mod own_games;
mod own_solving;
mod play;
#[cfg(unix)]
mod program;
#[cfg(unix)]
mod pty;
mod recording;
#[cfg(unix)]
mod referee;
#[cfg(unix)]
mod releases;
mod replay;
mod review;
mod sandbox;
#[cfg(unix)]
mod schemas;
mod scripts;
mod secrets;
mod sim;
mod solve;
mod study;
mod suites;
mod support;
mod teams;
#[cfg(unix)]
mod terminal;
mod transcripts;
mod wording;
