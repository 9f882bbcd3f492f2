//! A deterministic, scriptable engine for terminal dice games.
//!
//! This library is the engine of the `dicecup` program. With `default-features = false`, it builds without the
//! program and its terminal crates.
//!
//! | To | Use |
//! |---|---|
//! | Load a game by name or from a script, with settings | [`Game`] |
//! | Step it by dice and moves | [`Position`], [`Dice`] |
//! | Play it by typed lines | [`Session`] |
//! | Write a bot in Rust | [`Bot::new`] |
//! | Play many games | [`Game::simulate`] |
//! | Solve it, and ask what each move is worth | [`Game::solve`], [`Position::values`] |
//! | Replay a transcript | [`Transcript`] |
//! | Check a folder of transcripts in a test | [`assert_transcripts!`] |
//!
//! Scripts run under the sandbox's limits on operations and time, and what they print is dropped. The limit on their
//! memory needs the program's allocator, so use the program for scripts that you do not trust. The library writes no
//! file, and keeps solutions only in memory.

#![warn(clippy::missing_errors_doc, clippy::missing_panics_doc, clippy::must_use_candidate, missing_docs)]

mod api;

#[doc(hidden)]
pub use api::check_folder as __check_folder;
pub use api::{
    Bot, BotResult, Dice, Error, Estimate, Game, Goal, Move, Need, Player, Position, Replay, Session, Simulation,
    Transcript, Value,
};

/// Checks every transcript in a folder, at any depth, through [insta](https://insta.rs).
///
/// The folder is relative to your crate's `Cargo.toml`, and your crate must depend on `insta`. Each transcript's steps
/// must hold, and its screen must match the snapshot `NAME.snap` beside it. `cargo insta review` and
/// `dicecup check --update` both write those. The test fails after all have been tried, or if there are none.
///
/// ```
/// // In a `#[test]` function:
/// dicecup::assert_transcripts!("transcripts/tiles");
/// ```
#[macro_export]
macro_rules! assert_transcripts {
    ($folder:expr $(,)?) => {
        $crate::__check_folder(
            &::std::path::Path::new(::std::env!("CARGO_MANIFEST_DIR")).join($folder),
            &|folder, name, screen| {
                ::insta::with_settings!(
                    {snapshot_path => folder, prepend_module_to_snapshot => false, omit_expression => true},
                    { ::insta::assert_snapshot!(name, screen); }
                );
            },
        )
    };
}

#[cfg(doctest)]
#[doc = include_str!("../../docs/library.md")]
struct Manual;
