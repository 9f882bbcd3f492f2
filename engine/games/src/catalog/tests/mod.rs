//! Scripts as their authors meet them, below the command line.

mod bots;
mod bundled_bots;
mod helpers;
mod loading;
mod remembering;
mod tables;
mod variants;
