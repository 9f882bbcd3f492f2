//! The scripts that are built into dicecup, each family's in the order that lists show them.
//!
//! They are a crate since a package can hold only the files in its own folder.

/// A script from this folder.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Bundled {
    /// The name that users know it by.
    pub name: &'static str,
    /// Its source.
    pub text: &'static str,
}

macro_rules! bundled {
    ($folder:literal: $($name:literal),*) => {
        &[$(Bundled { name: $name, text: include_str!(concat!($folder, "/", $name, ".rhai")) }),*]
    };
}

macro_rules! experts {
    ($($name:literal),*) => {
        &[$(($name, include_bytes!(concat!("experts/", $name, ".bot")))),*]
    };
}

/// Variants of Tiles.
pub const TILES_VARIANTS: &[Bundled] = bundled!("variants": "shut-the-box", "tiles-own-board");
/// Variants of Yahtzee.
pub const YAHTZEE_VARIANTS: &[Bundled] = bundled!("variants": "yahtzee-official", "yatzy", "yacht");
/// Variants of Pigs.
pub const PIGS_VARIANTS: &[Bundled] = bundled!("variants": "pig", "two-dice-pig", "two-pigs");
/// Games that are written wholly in Rhai, and a variant of one.
pub const OWN_GAMES: &[Bundled] = bundled!(
    "games": "farkle", "hog", "craps", "zombie-dice", "cant-stop", "qwixx", "liars-dice", "skunk", "ur", "pickomino", "ten-thousand"
);
/// Those of them that are solved in a moment.
pub const QUICKLY_SOLVED: &[&str] = &["hog"];
/// Those that the solver refuses only once it has tried.
pub const TOO_LARGE: &[&str] =
    &["zombie-dice", "cant-stop", "qwixx", "liars-dice", "skunk", "ur", "pickomino", "ten-thousand"];

/// The `.bot` file of `expert` for two seats at each of those that is not solved in a moment. `experts/train` makes them.
pub const EXPERTS: &[(&str, &[u8])] =
    experts!("farkle", "zombie-dice", "cant-stop", "qwixx", "liars-dice", "skunk", "ur", "pickomino", "ten-thousand");

/// Bots that play every game.
pub const GENERAL_BOTS: &[Bundled] = bundled!("bots": "greedy", "monte-carlo");
/// Bots that play Yahtzee and its variants.
pub const YAHTZEE_BOTS: &[Bundled] = bundled!("bots": "yahtzee-basic");
/// Bots that play Pigs and its variants.
pub const PIGS_BOTS: &[Bundled] = bundled!("bots": "hold-at-20", "keep-pace");
