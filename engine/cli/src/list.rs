//! `dicecup list`.

use std::fmt::Write;
use std::path::Path;

use dicecup_games::catalog::{self, Catalog, Entry};
use dicecup_games::definition::Instance;
use dicecup_rules::dialogue::Message;
use dicecup_rules::text::{joined, printable};

use super::layout::{paragraphs, row};
use super::options::SetOption;
use super::output::{self, BOLD};
use super::{CliError, Outcome, speed};

const EXAMPLES: &str = "\
Examples:
  dicecup list                           The bundled games and bots
  dicecup list yatzy                     A game's rules and settings
  dicecup list pigs --wording            Every message, for a handout in other words
  dicecup list mine.rhai --speed         The lines that are not compiled
  dicecup list my-rule.rhai --set rounds=3";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A game's name, or the path of a .rhai script
    game: Option<String>,

    /// Show each of its messages and typed words, as the line of a script that would replace it
    #[arg(long, requires = "game")]
    wording: bool,

    /// Name each line of its script, and of these bots, that is not compiled and so is slow
    #[arg(long, requires = "game", conflicts_with = "wording", value_name = "BOT", num_args = 0..)]
    speed: Option<Vec<String>>,
    #[command(flatten)]
    set: SetOption,
}

pub fn run(args: &Args, catalog: &Catalog) -> Result<Outcome, CliError> {
    let text = match &args.game {
        None if !args.set.overrides.is_empty() => {
            return Err(CliError::Usage("`--set` needs a game to change".to_owned()));
        }
        None => format!(
            "{}\n{}\nFor a game's rules and settings:  dicecup list GAME\nTo play against a bot:            dicecup play GAME --players Ann,bot:greedy\n",
            section("Games", &catalog::games()),
            section("Bots", &catalog::bots()),
        ),
        Some(name) if let Some(bots) = &args.speed => speed::report(name, bots, &args.set, catalog)?,
        Some(name) if args.wording => wording(&*args.set.load(name, catalog)?),
        Some(name) => {
            let game = args.set.load(name, catalog)?;
            let about = catalog::script_of_game(name, Path::new("."))?.map(|source| source.description());
            describe(name, &about.unwrap_or_default(), &*game)
        }
    };
    output::styled_result(&text)?;
    Ok(Outcome::Success)
}

fn wording(game: &dyn Instance) -> String {
    let line = |message: &Message| {
        let escape = |c: char| {
            if matches!(c, '"' | '\\' | '\n' | '\t') { c.escape_default().to_string() } else { c.to_string() }
        };
        let template: String = message.template_in(game.rewording()).chars().map(escape).collect();
        let comment = match message.holes {
            _ if message.is_word() => "  // Typed by a player".to_owned(),
            [] => String::new(),
            holes => format!("  // {}", joined(holes.iter().map(|hole| format!("{{{hole}}}")), " ")),
        };
        format!("rules.text(\"{}\", \"{template}\");{comment}\n", message.key)
    };
    game.messages().into_iter().map(line).collect()
}

fn section(title: &str, entries: &[Entry]) -> String {
    let width = entries.iter().map(|entry| entry.name.len()).max().unwrap_or(0);
    let rows: String = entries.iter().map(|entry| row(entry.name, width, &entry.description)).collect();
    format!("{BOLD}{title}{BOLD:#}\n{rows}")
}

fn describe(name: &str, about: &str, game: &dyn Instance) -> String {
    let (about, rules) = (printable(about), game.explain());
    // An own game's rules are its opening comment, unless it has others.
    let (about, rules) =
        (if rules.starts_with(&*about) { String::new() } else { paragraphs(&about) }, paragraphs(&rules));
    let mut text = format!("{BOLD}{}{BOLD:#}\n{about}\n{rules}", printable(name));
    let plain = game.listed_settings();
    if !plain.is_empty() {
        let _ = writeln!(text, "\n{BOLD}Settings{BOLD:#} (change one with --set NAME=VALUE)");
    }
    let values: Vec<String> = plain.iter().map(|setting| printable(&setting.to_string()).into_owned()).collect();
    let width = values.iter().map(String::len).max().unwrap_or(0);
    for (setting, value) in plain.iter().zip(&values) {
        text.push_str(&row(value, width, format!("{} ({})", setting.about, setting.kind).trim_start()));
    }
    text
}
