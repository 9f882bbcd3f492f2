//! The list of games that bare `dicecup` opens with.

use dicecup_games::catalog::{self, Entry};
use dicecup_rules::dialogue::{Role, is_script_path};
use dicecup_rules::text::did_you_mean;

use super::Terminal;
use crate::CliError;
use crate::layout::row;

const BOTS: &str = "\
To play against a bot, type bot:optimal, bot:greedy or bot:random as a player's
name. For transcripts, simulations and the solver, see dicecup --help.";
const PROMPT: &str = "Which game? (number or name, q to leave): ";

impl Terminal {
    /// The game that the player picks, or `None` if they leave.
    pub fn choose_game(&mut self) -> Result<Option<String>, CliError> {
        let games = catalog::games();
        let names = || games.iter().map(|game| game.name);
        self.show_games(&games)?;
        loop {
            let Some(line) = self.editor.ask(PROMPT, names().map(str::to_owned).collect())? else {
                return Ok(None);
            };
            let typed = line.trim().to_lowercase();
            let numbered = typed.parse::<usize>().ok().and_then(|number| names().nth(number.checked_sub(1)?));
            let begun = || names().filter(|name| name.starts_with(&typed));
            // `yah` means `yahtzee`, although `yahtzee-official` begins so too.
            let shortest = begun().find(|short| begun().all(|name| name.starts_with(short)));
            match (numbered.or(shortest), typed.as_str()) {
                (_, "q" | "quit" | "/quit") => return Ok(None),
                (_, "/help") => self.show_games(&games)?,
                (Some(name), _) => return Ok(Some(name.to_owned())),
                _ if is_script_path(&typed) => return Ok(Some(line.trim().to_owned())),
                _ => {
                    let hint = did_you_mean(&typed, names());
                    let refusal = format!(
                        "Please type 1 to {} or a game's name{}",
                        games.len(),
                        if hint.is_empty() { "." } else { &hint }
                    );
                    self.painter.say(Some(&Role::Refusal), &refusal)?;
                }
            }
        }
    }

    fn show_games(&mut self, games: &[Entry]) -> Result<(), CliError> {
        let width = games.iter().map(|game| game.name.len()).max().unwrap_or(0) + 3;
        let rows = games
            .iter()
            .zip(1..)
            .map(|(game, number)| row(&format!("{number:2} {}", game.name), width, &game.description));
        self.painter.say(Some(&Role::Heading), "dicecup")?;
        self.painter.say(None, &format!("\n{}\n{BOTS}\n", rows.collect::<String>()))
    }
}
