//! The program's side of scripts: their budget, where they print and warn, and the bots that are other programs.

use std::sync::{Arc, Once};
use std::time::Duration;

use dicecup_games::catalog::SharedCatalog;
use dicecup_programs::process::{Answering, CommandLine};
use dicecup_rules::limits::MIB;
use dicecup_rules::text::quoted;
use dicecup_script::{Allowance, DEFAULT_MAX_OPERATIONS, Host, Options};

use super::program::seconds;
use super::{CliError, output};

/// The first answer includes the start of the program, which may load a model.
const ANSWER_TIME: Duration = Duration::from_secs(10);

#[derive(clap::Args, Default, Clone)]
pub struct ScriptOption {
    /// A script's budget for one load, or for one bot in one game [default: 50000000]
    #[arg(long, global = true, help_heading = "Options of every command", value_name = "N", display_order = 901, value_parser = clap::value_parser!(u64).range(1..))]
    max_operations: Option<u64>,

    /// The memory in which an own game remembers its steps, and bots their answers; 0 for none [default: 128]
    #[arg(long, global = true, help_heading = "Options of every command", value_name = "MIB", hide_short_help = true, display_order = 902, value_parser = clap::value_parser!(u16).range(..=16_384))]
    step_cache: Option<u16>,

    /// Run scripts in Rhai's interpreter alone, which is much slower and gives the same results
    #[arg(long, global = true, help_heading = "Options of every command", hide_short_help = true, display_order = 902)]
    no_compile: bool,

    /// Make NAME a bot that is another program, which is not sandboxed. May be repeated
    #[arg(long, global = true, help_heading = "Options of every command", value_name = "NAME=COMMAND", display_order = 902, value_parser = named_command)]
    external: Vec<(String, CommandLine)>,

    /// How long such a program may take over one move [default: 10]
    #[arg(long, global = true, help_heading = "Options of every command", value_name = "SECONDS", hide_short_help = true, display_order = 902, value_parser = seconds)]
    external_timeout: Option<Duration>,
}

fn named_command(text: &str) -> Result<(String, CommandLine), &'static str> {
    let (name, command) = text.split_once('=').ok_or("write it as NAME=COMMAND, such as mine='python3 bot.py'")?;
    Ok((name.trim().to_owned(), command.parse()?))
}

impl ScriptOption {
    /// A catalog with these scripts' options, and these programs among its bots.
    pub fn catalog(&self) -> Result<SharedCatalog, CliError> {
        let mut catalog = SharedCatalog::new(self.options());
        for (name, command) in &self.external {
            let launcher =
                Answering { command: command.clone(), timeout: self.external_timeout.unwrap_or(ANSWER_TIME) };
            let refused =
                |reason| CliError::Usage(format!("`--external` cannot name a bot {}: {reason}", quoted(name)));
            catalog.add_program(name, Box::new(launcher)).map_err(refused)?;
        }
        Ok(catalog)
    }

    fn options(&self) -> Options {
        let mut options = Options::new(self.max_operations.unwrap_or(DEFAULT_MAX_OPERATIONS), Arc::new(Console));
        options.compiles = !self.no_compile;
        if let Some(mebibytes) = self.step_cache {
            options.cache = Allowance::new(usize::from(mebibytes) * MIB);
        }
        options
    }

    /// The same option as words of a command.
    pub fn words(&self) -> impl Iterator<Item = String> {
        let budget = self.max_operations.map(|count| ("--max-operations", count.to_string()));
        let programs = self.external.iter().map(|(name, command)| ("--external", format!("{name}={}", command.text())));
        let timeout = self.external_timeout.map(|time| ("--external-timeout", time.as_secs_f64().to_string()));
        let pairs = budget.into_iter().chain(programs).chain(timeout);
        pairs
            .flat_map(|(flag, value)| [flag.to_owned(), value])
            .chain(self.no_compile.then(|| "--no-compile".to_owned()))
    }
}

#[derive(Debug)]
struct Console;

impl Host for Console {
    fn print(&self, line: &str) {
        output::diagnostic(&format!("{line}\n"));
    }

    fn warn(&self, warning: &str) {
        output::warning(warning);
    }

    fn prepare(&self) {
        static PREPARED: Once = Once::new();
        PREPARED.call_once(quiet_panics_in_scripts);
    }
}

/// The sandbox reports those as faults of the script.
fn quiet_panics_in_scripts() {
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if !dicecup_script::is_running() {
            usual(panic);
        }
    }));
}
