//! `dicecup new`.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{CliError, Outcome, output};
use crate::bundled::{self, Bundled};
use crate::catalog::Catalog;
use crate::dialogue::{Entrant, is_script_path};
use crate::rules::{Family, Game, Rules, Settings, Value, with_game};
use crate::session::{Playable, Session, Setup, Waiting};
use crate::text::{or_list, printable, quoted};
use crate::transcript::yaml_scalar;

const EXAMPLES: &str = "\
Examples:
  dicecup new bot pig > mine.rhai             A bot to build on
  dicecup new bot --from keep-pace            A bundled bot's script
  dicecup new variant yahtzee > house.rhai    A variant, with every setting listed
  dicecup new variant --from shut-the-box     A bundled variant's script
  dicecup new transcript tiles > first.yaml   A transcript that passes";

/// Lines that a new transcript types.
const TYPED_LINES: usize = 3;
const SEED: u64 = 1;

/// Print a working, commented bot, variant or transcript to start from
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// What to print
    #[arg(value_enum)]
    kind: Kind,

    /// The game that it is for
    #[arg(required_unless_present = "from")]
    game: Option<String>,

    /// Print the bundled bot or variant with this name
    #[arg(long, value_name = "NAME")]
    from: Option<String>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    /// A Rhai script that plays the game
    Bot,
    /// A Rhai script that changes its rules
    Variant,
    /// A YAML file that plays a few moves and checks what is printed
    Transcript,
}

pub fn run(args: &Args, catalog: &Catalog) -> Result<Outcome, CliError> {
    let name = args.game.as_deref().unwrap_or_default();
    let load = || catalog.game(name, Path::new("."), &[]);
    let text = match (args.kind, &args.from) {
        (kind, Some(from)) => copy(kind, from, args.game.as_ref().map(|_| load()).transpose()?)?,
        (Kind::Bot, None) => bot(name, &load()?),
        (Kind::Variant, None) if is_script_path(name) => {
            return Err(CliError::Usage(
                "a variant starts from a bundled game; to change a script, copy its file".into(),
            ));
        }
        (Kind::Variant, None) => with_game!(&load()?, game => variant(&name.to_lowercase(), &**game)),
        (Kind::Transcript, None) => {
            let rules = load()?;
            with_game!(&rules, game => transcript(name, &rules, game, catalog))?
        }
    };
    output::result(&text)?;
    Ok(Outcome::Success)
}

fn copy(kind: Kind, name: &str, game: Option<Rules>) -> Result<String, CliError> {
    let (noun, found, all): (_, Option<&Bundled>, _) = match kind {
        Kind::Bot => ("bot", bundled::bot(name), bundled::BOTS),
        Kind::Variant => ("variant", bundled::variant(name), bundled::VARIANTS),
        Kind::Transcript => {
            return Err(CliError::Usage("`--from` prints a script: use it with `bot` or `variant`".into()));
        }
    };
    let script = found.ok_or_else(|| {
        let names = or_list(all.iter().map(|script| script.name));
        CliError::Usage(format!("no {noun} named {} is bundled as a script; take {names}", quoted(name)))
    })?;
    match (script.family, game) {
        (Some(family), Some(rules)) if family != rules.family().name() => {
            Err(CliError::Usage(format!("`{}` belongs to {family}, not to {}", script.name, rules.family().name())))
        }
        _ => Ok(script.text.to_owned()),
    }
}

fn bot(name: &str, rules: &Rules) -> String {
    let template = match rules {
        Rules::Tiles(_) => include_str!("templates/bot-tiles.rhai"),
        Rules::Yahtzee(_) => include_str!("templates/bot-yahtzee.rhai"),
        Rules::Pigs(_) => include_str!("templates/bot-pigs.rhai"),
    };
    // Without holding, a Pigs bot would never be asked.
    let holding = if matches!(rules, Rules::Pigs(pigs) if !pigs.settings().hold) { " --set hold=true" } else { "" };
    template.replace("GAME", &format!("{}{holding}", shell_words::quote(&printable(name))))
}

fn variant<G: Game>(name: &str, game: &G) -> String {
    let mut text = format!(
        "// A house rule for {name}.\n\n\
         // Save this as house.rhai, change it, then try it:\n\
         //   dicecup list house.rhai\n\
         //   dicecup play house.rhai\n\
         let rules = game(\"{name}\");\n"
    );
    for setting in <G::Settings as Settings>::PLAIN {
        let value = match setting.value(game.settings()) {
            Value::Word(word) => format!("\"{word}\""),
            other => other.to_string(),
        };
        let _ = writeln!(text, "\n// {}: {}.\nrules.{} = {value};", setting.about, setting.kind, setting.name);
    }
    text + "\n"
        + match G::FAMILY {
            Family::Tiles => include_str!("templates/variant-tiles.rhai"),
            Family::Yahtzee => include_str!("templates/variant-yahtzee.rhai"),
            Family::Pigs => include_str!("templates/variant-pigs.rhai"),
        }
}

/// Plays a few moves, so that the steps are right for any variant.
fn transcript<G: Playable>(name: &str, rules: &Rules, game: &Arc<G>, catalog: &Catalog) -> Result<String, CliError> {
    let generator = rules.default_generator();
    let setup = Setup {
        seed: Some(SEED),
        generator,
        forced: Vec::new(),
        players: Some(["Ann", "Bob"].map(|name| Entrant::Person(name.to_owned())).into()),
        folder: PathBuf::from("."),
        bots_are_recorded: false,
        output_limit: None,
    };
    let mut text = format!(
        "# The first moves of a game.\n\
         #\n\
         # Save this as first.yaml, then:\n\
         #   dicecup replay first.yaml          shows the screen and checks each `expect`\n\
         #   dicecup check --update first.yaml  keeps the whole screen in first.snap\n\
         game: {}\n\
         # The same seed gives the same dice. To force the first ones, add `rolls: [1, 2]`.\n\
         seed: {SEED}\n\
         rng: {generator}\n\
         # Without `players`, the inputs begin with the game's own set-up. A bot is `bot:greedy`.\n\
         players: [Ann, Bob]\n\
         # Each item is a line to type, or `expect` with text that must have been printed since the last.\n\
         inputs:\n",
        yaml_scalar(name),
    );
    let mut session = Session::new(game, &setup, catalog)?;
    session.open()?;
    for typed in 0..=TYPED_LINES {
        let printed = session.take_output().stdout();
        if let Some(line) = printed.lines().map(str::trim).rfind(|line| !line.is_empty()) {
            let _ = writeln!(text, "  - expect: {}", yaml_scalar(line));
        }
        let Some(scene) = session.scene().filter(|_| typed < TYPED_LINES && session.waiting() == Waiting::Person)
        else {
            break;
        };
        let line = game.spell(scene.state, game.nth_move(scene.state, 0));
        let _ = writeln!(text, "  - {}", yaml_scalar(&line));
        session.type_line(&line)?;
    }
    Ok(text)
}
