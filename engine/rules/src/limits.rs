//! The limits that more than one layer enforces. `docs/limits.md` lists them all.

/// One mebibyte.
pub const MIB: usize = 1 << 20;

/// Bytes in a transcript file.
pub const TRANSCRIPT_BYTES: usize = 16 * MIB;

/// Bytes in a script.
pub const SCRIPT_BYTES: usize = MIB;

/// Items in a script's array or map, and bytes in its string.
pub const MAX_ITEMS: usize = 10_000;
/// Bytes in one typed line.
pub const LINE_BYTES: usize = 64 * 1024;

/// Single dice rolled in one game.
pub const ROLLS_PER_GAME: u32 = 1_000_000;

/// Rounds in one game, unless its rules or the user allow more.
pub const ROUNDS_PER_GAME: u32 = 10_000;

/// Decisions in one round, unless the user allows more rounds than that.
pub const DECISIONS_PER_ROUND: u32 = 100_000;

/// Bytes printed by one replay.
pub const REPLAY_OUTPUT_BYTES: usize = 64 * MIB;

/// The most that a tile, category, outcome or bonus may be worth.
pub const POINTS: u16 = 10_000;

/// Characters in the name of a player, a category or a face.
pub const NAME_CHARS: usize = 64;
