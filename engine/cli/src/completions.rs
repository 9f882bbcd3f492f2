//! `dicecup completions`.

use clap::builder::PossibleValuesParser;

use dicecup_games::catalog::{self, Entry};

use super::{CliError, Outcome, output};

const EXAMPLES: &str = "\
Examples:
  source <(dicecup completions bash)
  dicecup completions zsh > ~/.zfunc/_dicecup
  dicecup completions fish > ~/.config/fish/completions/dicecup.fish";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The shell
    shell: clap_complete::Shell,
}

pub fn run(args: &Args, mut command: clap::Command) -> Result<Outcome, CliError> {
    command.build();
    // These also take paths, so the bundled names are known only to the script, not to the parser.
    let names = |entries: Vec<Entry>| PossibleValuesParser::new(entries.iter().map(|entry| entry.name));
    let mut command = command.mut_subcommands(|subcommand| {
        subcommand.mut_args(|arg| match arg.get_id().as_str() {
            "game" => arg.value_parser(names(catalog::games())),
            "bots" => arg.value_parser(names(catalog::bots())),
            _ => arg,
        })
    });
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "dicecup", &mut script);
    output::result(&String::from_utf8_lossy(&script))?;
    Ok(Outcome::Success)
}
