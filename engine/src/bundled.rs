//! The scripts that are built into the program.

/// A script from the `scripts` folder.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Bundled {
    /// The name that users know it by.
    pub name: &'static str,
    /// Its source.
    pub text: &'static str,
    /// The standard game whose family it belongs to; `None` for a bot that plays them all.
    pub family: Option<&'static str>,
}

macro_rules! bundled {
    ($folder:literal, $name:literal, $family:expr) => {
        Bundled {
            name: $name,
            text: include_str!(concat!("../../scripts/", $folder, "/", $name, ".rhai")),
            family: $family,
        }
    };
}

/// The variants, in the order that lists show them.
pub const VARIANTS: &[Bundled] = &[
    bundled!("variants", "shut-the-box", Some("tiles")),
    bundled!("variants", "tiles-own-board", Some("tiles")),
    bundled!("variants", "yahtzee-official", Some("yahtzee")),
    bundled!("variants", "yatzy", Some("yahtzee")),
    bundled!("variants", "yacht", Some("yahtzee")),
    bundled!("variants", "pig", Some("pigs")),
    bundled!("variants", "two-dice-pig", Some("pigs")),
    bundled!("variants", "two-pigs", Some("pigs")),
];

/// The scripted bots, in the order that lists show them.
pub const BOTS: &[Bundled] = &[
    bundled!("bots", "greedy", None),
    bundled!("bots", "monte-carlo", None),
    bundled!("bots", "hold-at-20", Some("pigs")),
    bundled!("bots", "keep-pace", Some("pigs")),
    bundled!("bots", "yahtzee-basic", Some("yahtzee")),
];

/// The variant with this name, in any letter case.
pub fn variant(name: &str) -> Option<&'static Bundled> {
    VARIANTS.iter().find(|script| script.name.eq_ignore_ascii_case(name))
}

/// The scripted bot with this name, in any letter case.
pub fn bot(name: &str) -> Option<&'static Bundled> {
    BOTS.iter().find(|script| script.name.eq_ignore_ascii_case(name))
}
