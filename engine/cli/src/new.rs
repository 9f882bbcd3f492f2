//! `dicecup new`.

use std::fmt::Write;
use std::path::Path;
use std::rc::Rc;

use dicecup_bundled::Bundled;
use dicecup_games::catalog::{Catalog, FAMILIES, family, scripted_bots};
use dicecup_games::definition::{Instance, Templates};
use dicecup_games::session::{Session, Setup, Waiting};
use dicecup_rules::dialogue::{Entrant, is_script_path};
use dicecup_rules::game::SettingValue;
use dicecup_rules::text::{joined, or_list, quoted, shell_word};
use dicecup_transcripts::suite::Request;
use dicecup_transcripts::transcript::yaml_scalar;

use super::field_notes::field_notes;
use super::options::ThreadsOption;
use super::{CliError, Outcome, autograder, output, suite};

const EXAMPLES: &str = "\
Examples:
  dicecup new game > mine.rhai                A whole game to build on
  dicecup new game --from farkle              A bundled game's script
  dicecup new bot pig > mine.rhai             A bot to build on
  dicecup new bot --from keep-pace            A bundled bot's script
  dicecup new variant yahtzee > house.rhai    A variant, with every setting listed
  dicecup new variant --from shut-the-box     A bundled variant's script
  dicecup new transcript tiles > first.yaml   A transcript that passes
  dicecup new transcripts mine.rhai --out transcripts
  dicecup new adapter pig > pig.adapter.yaml  An adapter for `dicecup referee`
  dicecup new autograder transcripts/pigs --build 'cc -o pig pig.c' --program ./pig";

/// Lines that a new transcript types.
const TYPED_LINES: usize = 3;
const SEED: u64 = 1;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// What to print
    #[arg(value_enum)]
    kind: Kind,

    /// The game that a bot, variant or transcript is for; for an autograder, the suite's folder
    game: Option<String>,

    /// Print the bundled game, bot or variant with this name
    #[arg(long, value_name = "NAME")]
    from: Option<String>,

    /// For `transcripts`: another seed gives another suite [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    #[command(flatten)]
    threads: ThreadsOption,

    #[command(flatten)]
    autograder: autograder::Options,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    /// A Rhai script that holds a whole game
    Game,
    /// A Rhai script that plays the game
    Bot,
    /// A Rhai script that changes its rules
    Variant,
    /// A YAML file that plays a few moves and checks what is printed
    Transcript,
    /// A whole suite with its snapshots, in the folder `--out`, which covers the game's rules
    Transcripts,
    /// A YAML file that tells `dicecup referee` how to read a program's screen
    Adapter,
    /// A folder to zip and upload to Gradescope, with a suite and this program in it
    Autograder,
}

pub fn run(args: &Args, catalog: &Catalog) -> Result<Outcome, CliError> {
    let name = args.game.as_deref().unwrap_or_default();
    let load = || catalog.game(name, Path::new("."), &[]);
    let text = match (args.kind, &args.from) {
        (Kind::Transcripts, None) if args.game.is_some() => {
            let (folder, set) = args.autograder.for_suite()?;
            args.threads.start()?;
            return suite::write(&Request { game: name, set, folder, seed: args.seed.unwrap_or(SEED) }, catalog);
        }
        _ if args.seed.is_some() && !matches!(args.kind, Kind::Transcripts) => {
            return Err(CliError::Usage("`--seed` is only for `new transcripts`".into()));
        }
        (Kind::Autograder, None) => {
            let missing = || CliError::Usage("name the SUITE to grade by, such as transcripts/pigs".into());
            autograder::write(Path::new(args.game.as_ref().ok_or_else(missing)?), &args.autograder, catalog)?;
            return Ok(Outcome::Success);
        }
        _ if args.autograder.is_given() && !matches!(args.kind, Kind::Autograder | Kind::Transcripts) => {
            return Err(CliError::Usage(
                "`--program`, `--match`, `--timeout`, `--game`, `--set`, `--out` and `--force` are only for `new autograder`, and some of them for `new transcripts`"
                    .into(),
            ));
        }
        (kind, Some(from)) => copy(kind, from, args.game.as_ref().map(|_| load()).transpose()?)?,
        (Kind::Game, None) if args.game.is_some() => {
            return Err(CliError::Usage(format!(
                "`new game` takes no game; to start from a bundled one, use `--from {}`",
                shell_word(name)
            )));
        }
        (Kind::Game, None) => FAMILIES.iter().filter_map(|family| family.templates.as_ref()?.game).collect(),
        (_, None) if args.game.is_none() => {
            return Err(CliError::Usage(
                "name the GAME that it is for, or use `--from NAME`; `dicecup list` shows them".into(),
            ));
        }
        (Kind::Bot, None) => bot(name, &*load()?)?,
        (Kind::Variant, None) if is_script_path(name) => {
            return Err(CliError::Usage(
                "a variant starts from a bundled game; to change a script, copy its file".into(),
            ));
        }
        (Kind::Variant, None) => variant(&name.to_lowercase(), &*load()?)?,
        (Kind::Adapter, None) => super::referee::adapter(name, &*load()?)?,
        (Kind::Transcript | Kind::Transcripts, None) => transcript(name, &load()?, catalog)?,
    };
    output::result(&text)?;
    Ok(Outcome::Success)
}

fn copy(kind: Kind, name: &str, game: Option<Rc<dyn Instance>>) -> Result<String, CliError> {
    let (noun, all): (_, Vec<(Option<&str>, &Bundled)>) = match kind {
        Kind::Bot => ("bot", scripted_bots().collect()),
        Kind::Game | Kind::Variant => (
            if matches!(kind, Kind::Game) { "game" } else { "variant" },
            FAMILIES.iter().flat_map(|family| family.games.iter().map(|script| (Some(family.name), script))).collect(),
        ),
        Kind::Transcript | Kind::Transcripts | Kind::Adapter | Kind::Autograder => {
            return Err(CliError::Usage("`--from` prints a script: use it with `game`, `bot` or `variant`".into()));
        }
    };
    let &(family, script) = all.iter().find(|(_, script)| script.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
        let names = or_list(all.iter().map(|(_, script)| script.name));
        CliError::Usage(format!("no {noun} named {} is bundled as a script; take {names}", quoted(name)))
    })?;
    match (family, game) {
        (Some(family), Some(game)) if family != game.family() => {
            Err(CliError::Usage(format!("`{}` belongs to {family}, not to {}", script.name, game.family())))
        }
        _ => Ok(script.text.to_owned()),
    }
}

fn templates(game: &dyn Instance) -> Result<&'static Templates, CliError> {
    let templates = family(game.family()).and_then(|family| family.templates.as_ref());
    templates.ok_or_else(|| CliError::Usage(format!("there is no script to start from for {}", game.family())))
}

fn bot(name: &str, game: &dyn Instance) -> Result<String, CliError> {
    let Templates { bot, setting_for_bots, .. } = templates(game)?;
    let is_set = |change: &str| game.listed_settings().iter().any(|setting| setting.to_string() == change);
    let change =
        setting_for_bots.filter(|change| !is_set(change)).map_or_else(String::new, |change| format!(" --set {change}"));
    let filled = |part: &str| part.replace("GAME", &format!("{}{change}", shell_word(name)));
    let notes = field_notes(game).map_err(|error| CliError::Session(error.into()))?;
    Ok(joined(bot.split("FIELDS\n").map(filled), &notes))
}

fn variant(name: &str, game: &dyn Instance) -> Result<String, CliError> {
    let mut text = format!(
        "// A house rule for {name}.\n\n\
         // Save this as house.rhai, change it, then try it:\n\
         //   dicecup list house.rhai\n\
         //   dicecup play house.rhai\n\
         let rules = game(\"{name}\");\n"
    );
    for setting in game.listed_settings() {
        let value = match &setting.value {
            SettingValue::Word(word) => format!("\"{word}\""),
            other => other.to_string(),
        };
        let _ = writeln!(text, "\n// {}: {}.\nrules.{} = {value};", setting.about, setting.kind, setting.name);
    }
    Ok(text + "\n" + templates(game)?.variant)
}

/// Plays a few moves, so that the steps are right for any variant.
fn transcript(name: &str, game: &Rc<dyn Instance>, catalog: &Catalog) -> Result<String, CliError> {
    let generator = game.default_generator();
    let seats = 2.clamp(*game.seats().start(), *game.seats().end());
    let names: Vec<String> = ["Ann", "Bob"]
        .map(str::to_owned)
        .into_iter()
        .chain((3..).map(|seat| format!("Player {seat}")))
        .take(seats)
        .collect();
    let setup = Setup {
        players: Some(names.iter().cloned().map(Entrant::Person).collect()),
        ..Setup::new(Some(SEED), generator)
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
         players: [{}]\n\
         # Each item is a line to type, or `expect` with text that must have been printed since the last.\n\
         inputs:\n",
        yaml_scalar(name),
        names.join(", "),
    );
    let mut session = Session::new(game, &setup, catalog)?;
    session.open()?;
    for typed in 0..=TYPED_LINES {
        let printed = session.take_output().stdout();
        if let Some(line) = printed.lines().map(str::trim).rfind(|line| !line.is_empty()) {
            let _ = writeln!(text, "  - expect: {}", yaml_scalar(line));
        }
        let Some(table) = session.table().filter(|_| typed < TYPED_LINES && session.waiting() == Waiting::Person)
        else {
            break;
        };
        let line = table.position().spell(0);
        let _ = writeln!(text, "  - {}", yaml_scalar(&line));
        session.type_line(&line)?;
    }
    Ok(text)
}
