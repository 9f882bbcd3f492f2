//! Runs another program: types into it, captures what it prints, and ends all that it started.

mod answering;
mod command;
mod confine;
mod escape_codes;
mod group;
mod launch;
mod link;
mod pipes;
mod procfs;
#[cfg(unix)]
mod pty;
mod roster;
mod running;
mod streams;
mod watch;
mod workplace;

pub use answering::Answering;
pub use command::CommandLine;
pub use confine::{Access, Confinement, Excess, Stage, check_disk, is_compiler, on_path};
pub use escape_codes::{leading_code, without_codes, without_colors};
pub use group::signal_name;
pub use link::Wiring;
pub use procfs::Strays;
pub use roster::kill_bots;
pub use running::{Running, StartError};
pub use streams::{Output, PerStream, Stream};
pub use watch::{LULL, Watch};
pub use workplace::{Workplace, make_link};
