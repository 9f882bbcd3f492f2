//! Other people's programs: running and confining them, and judging them by transcripts or by a referee.
//!
//! Only the crate `dicecup` promises its items.

pub mod class;
pub mod process;
pub mod program;
pub mod referee;
