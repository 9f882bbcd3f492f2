//! `--game` and `--set`, for the commands that replay transcripts.

use dicecup_games::catalog::Catalog;
use dicecup_rules::game::Override;
use dicecup_transcripts::check::GameChange;

use super::CliError;
use super::options::SetOption;

#[derive(clap::Args, Default)]
pub struct GameOptions {
    /// Play this game in place of each transcript's own: a variant's .rhai file, or a bundled name
    #[arg(long = "game", value_name = "GAME")]
    pub other_game: Option<String>,

    #[command(flatten)]
    set: SetOption,
}

impl GameOptions {
    pub fn is_given(&self) -> bool {
        self.other_game.is_some() || !self.set.overrides.is_empty()
    }

    /// The settings, unless another game is named too.
    pub fn only_settings(&self) -> Option<&[Override]> {
        self.other_game.is_none().then_some(&self.set.overrides)
    }

    pub fn change(&self, catalog: &Catalog) -> Result<GameChange, CliError> {
        let change = GameChange { game: self.other_game.clone(), set: self.set.overrides.clone() };
        change.try_out(catalog)?;
        Ok(change)
    }
}
