//! An adapter to start from.

use std::fmt::Write;

use dicecup_games::definition::Instance;
use dicecup_rules::game::PlayError;
use dicecup_rules::text::joined;
use dicecup_transcripts::transcript::yaml_scalar;

const OPENING: &str = "\
# Tells the referee how to read a program's screen and answer its prompts.
#
# Save this as game.adapter.yaml, put the program's own words into it, then:
#   dicecup referee game.adapter.yaml --program ./game --show    shows one game, with the matches marked
#   dicecup referee game.adapter.yaml --program ./game           plays many
";

const COMMON_HOLES: [(&str, &str); 8] = [
    ("roll", "one die"),
    ("dice", "the whole hand"),
    ("sum", "the sum of a throw"),
    ("player", "the player that the pattern's dice or score belong to; alone, whose turn it is"),
    ("winner", "who has won"),
    ("score", "a player's score"),
    ("_", "skips text"),
    ("...", "skips lines"),
];

/// A commented adapter for the game with this name.
pub fn starter(name: &str, game: &dyn Instance) -> Result<String, PlayError> {
    let seats = 2.clamp(*game.seats().start(), *game.seats().end());
    let legend = game.legend(seats)?;
    let players = joined((1..=seats).map(|seat| format!("Player {seat}")), ", ");
    let mut text =
        format!("{OPENING}game: {}\n# As the program prints them.\nplayers: [{players}]\n", yaml_scalar(name));
    if !legend.categories.is_empty() {
        let names = joined(legend.categories.iter().map(|name| yaml_scalar(name)), ", ");
        let _ = writeln!(text, "# The program's names for these, in this order.\ncategories: [{names}]");
    }
    text.push_str(
        "# What stands between the items of a list that is typed.\nseparator: \" \"\n\n# Holes in a pattern:\n",
    );
    let category = (!legend.categories.is_empty()).then_some(("category", "a row of the scorecard"));
    let fields = legend.fields.iter().map(|field| (field.name.as_str(), field.about));
    for (hole, about) in COMMON_HOLES.into_iter().chain(category).chain(fields) {
        let _ = writeln!(text, "#   {:15} {about}", format!("{{{hole}}}"));
    }
    for kind in legend.moves.iter().filter(|kind| !kind.holes.is_empty()) {
        let holes = joined(kind.holes.iter().map(|hole| format!("{{{hole}}}")), " ");
        let _ = writeln!(text, "# Holes in an answer for `{}`: {holes}", kind.name);
    }
    Ok(text + legend.example.as_str())
}
