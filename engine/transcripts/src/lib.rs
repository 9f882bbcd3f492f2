//! The transcripts of dicecup: reading, replaying, checking, reviewing and recording them.
//!
//! Only the crate `dicecup` promises its items.

pub mod check;
pub mod live;
pub mod review;
pub mod transcript;
