//! Grades a class: each submission is copied, built and judged, and the failures are grouped by cause.

mod archive;
mod arrange;
mod copy;
mod export;
mod faults;
mod grader;
mod named;
mod pattern;
mod reasons;
mod submissions;

pub use faults::{Failures, Fault};
pub use grader::{Graded, Grader, Judge, Judged, blame};
pub use named::Named;
pub use submissions::{Submission, find_submissions};
