//! Some bots at one game, as a command line names them, for `sim` and `study`.

use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use dicecup_games::catalog::Catalog;
use dicecup_games::definition::{Definition, Instance, RunError};
use dicecup_games::session::{SessionError, parse_players};
use dicecup_games::sim::{Control, FailedGame, Ledger, Plan, simulate_into};
use dicecup_rules::dialogue::Entrant;
use dicecup_transcripts::transcript::Transcript;

use super::CliError;
use super::command_line::{repeat_command, transcript_of_match};
use super::options::{SetOption, max_rounds_hint, seated_bots};
use super::scripts::ScriptOption;

/// Any thread can report on it.
pub struct Matchup {
    name: String,
    set: SetOption,
    definition: Arc<dyn Definition>,
    /// By seat.
    pub bots: Vec<String>,
    pub entrants: Vec<Entrant>,
    pub plan: Plan,
}

impl Matchup {
    /// Too few bots are repeated. `plan` has all but the bots.
    pub fn new(
        name: &str,
        set: &SetOption,
        (bots, seats): (&[String], Option<usize>),
        plan: Plan,
        catalog: &Catalog,
    ) -> Result<Self, CliError> {
        let definition = catalog.definition(name, Path::new("."), &set.overrides)?;
        let game = catalog.open(&definition)?.instance;
        let bots = seated_bots(bots, &*game, seats.unwrap_or(bots.len().max(*game.seats().start())))?;
        let sources = bots.iter().map(|bot| catalog.bot(bot, Path::new("."))).collect::<Result<_, _>>()?;
        let players: Vec<String> = bots.iter().map(|bot| format!("bot:{bot}")).collect();
        let entrants = parse_players(players.iter().map(String::as_str))?;
        let (bots, plan) = (bots.into_iter().map(str::to_owned).collect(), Plan { bots: sources, ..plan }.at(&*game));
        Ok(Self { name: name.to_owned(), set: set.clone(), definition, bots, entrants, plan })
    }

    /// The game for this thread.
    pub fn game(&self, catalog: &Catalog) -> Result<Rc<dyn Instance>, CliError> {
        Ok(catalog.open(&self.definition)?.instance)
    }

    /// Says why a bot cannot play, if one cannot.
    pub fn check_bots(&self, catalog: &Catalog) -> Result<(), CliError> {
        let game = self.game(catalog)?;
        for (seat, (bot_source, entrant)) in self.plan.bots.iter().zip(&self.entrants).enumerate() {
            let refused = |error| SessionError::Bot { seat, name: entrant.shown_name(), error: Box::new(error) };
            game.check_bot(bot_source, self.bots.len()).map_err(refused)?;
        }
        Ok(())
    }

    pub fn play(
        &self,
        control: &Control,
        ledger: &Ledger,
        catalog: &Catalog,
        scripts: &ScriptOption,
    ) -> Result<(), CliError> {
        simulate_into(&catalog.open(&self.definition)?, &self.plan, control, ledger)
            .map_err(|failure| self.explain(failure, scripts))
    }

    /// One of its games, as a transcript without steps.
    pub fn transcript(&self, number: u64) -> Transcript {
        let players = self.plan.seating(number).bots.into_iter().map(|bot| &self.entrants[bot]);
        transcript_of_match(&self.name, &self.set, self.plan.seed_of(number), players)
    }

    fn explain(&self, failure: FailedGame, scripts: &ScriptOption) -> CliError {
        let name = |bot: usize| self.entrants[bot].shown_name();
        if let RunError::Seating { bot, error } = failure.error {
            return SessionError::Bot { seat: bot, name: name(bot), error }.into();
        }
        CliError::Repeatable {
            error: CliError::Usage(failure.message(name) + max_rounds_hint(failure.error.is_past_max_rounds())).into(),
            command: repeat_command(&self.transcript(failure.number), scripts),
        }
    }
}
