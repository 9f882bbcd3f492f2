//! Text as people write and read it: files and their encodings, near misses, lists and safe display.

mod cells;
mod decode;
mod escape;
pub mod holes;
mod nearest;
mod number;
mod phrase;
mod save;

pub use cells::{csv_cell, csv_lines, defused};
pub use decode::{ReadError, read_bytes, read_file, read_file_or_pipe, read_stream};
pub use escape::{printable, printable_lines, quoted, shell_word, shortened};
pub use nearest::{did_you_mean, nearest, same_name};
pub use number::whole_number;
pub use phrase::{and_list, counted, fitted, grouped, joined, or_list, ordinal, player_counts, size};
pub use save::{Replacement, folder_of, guard_saves, may_replace, save_atomically};
