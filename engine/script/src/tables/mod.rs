//! Large constants and `data` files, which scripts read in place.
//!
//! Rhai copies a whole array to read one item of a constant, and refuses one of more than 10,000 items. So plain
//! data is also kept as a [`super::node`], and a [`handle`] to that stands in where [`reads`] finds that a function only
//! looks into it. [`files`] loads nodes from JSON and CSV.

mod files;
mod handle;
mod reads;

pub use files::register_data;
pub use handle::register;
pub use reads::{Read, install};
