//! The transcripts of dicecup: reading, replaying, checking, reviewing, recording and generating them.
//!
//! Only the crate `dicecup` promises its items.

pub mod check;
pub mod live;
pub mod review;
pub mod suite;
pub mod transcript;
