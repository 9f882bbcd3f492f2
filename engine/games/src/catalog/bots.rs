//! Turns a bot's name into its bot source.

use std::path::Path;
use std::sync::Arc;

use dicecup_rules::dialogue::{is_bot_path, is_trained_path, split_parameters};
use dicecup_rules::game::check_name;
use dicecup_rules::text::{folder_of, same_name};
use dicecup_script::{Source, parse_parameters};

use super::file::{read_script, read_trained};
use super::list::{EXPERT, FAMILIES, bots, scripted_bots};
use super::{CatalogError, SharedCatalog};
use crate::bot::{BotSource, Launcher, Program, Skill, Slip};

impl SharedCatalog {
    /// Makes a name stand for another program. The error says what such a name must be like.
    pub fn add_program(&mut self, name: &str, launcher: Box<dyn Launcher>) -> Result<(), &'static str> {
        check_name(name)?;
        if bots()
            .iter()
            .map(|bot| bot.name)
            // A user's own name wins over a bot that is newer than `--external`.
            .filter(|&bundled| bundled != EXPERT)
            .chain(["best"])
            .chain(self.program_names())
            .any(|taken| same_name(taken, name))
        {
            return Err("another bot has that name");
        }
        if is_bot_path(name) || name.contains([',', '@', ':']) {
            return Err("its name has no `,`, `@` or `:`, and does not end in .rhai or .bot");
        }
        let kinds = FAMILIES.iter().filter_map(|family| family.vocabulary).flat_map(|words| words.actions);
        let program = Program::new(launcher, kinds.filter_map(|kind| kind.property).collect());
        self.programs.push((name.to_owned(), Arc::new(program)));
        Ok(())
    }

    /// The names that stand for other programs.
    pub fn program_names(&self) -> impl Iterator<Item = &str> {
        self.programs.iter().map(|(name, _)| name.as_str())
    }

    /// Ends the copies of those programs that no bot is using.
    pub fn dismiss_programs(&self) {
        self.programs.iter().for_each(|(_, program)| program.dismiss());
    }

    /// The bot whose file is at a path from `folder`. That need not be UTF-8.
    pub fn bot_in_file(&self, path: &Path, folder: &Path) -> Result<BotSource, CatalogError> {
        if is_trained_path(&path.to_string_lossy()) {
            return Ok(BotSource::Expert(Skill::Trained(read_trained(path, folder)?.into()), Slip::default()));
        }
        let source = read_script(path, folder)?.in_folder(folder_of(&folder.join(path)));
        Ok(BotSource::Script { source, family: None, options: self.options.clone() })
    }

    /// The bot with this name, or at this path from `folder`, with any `@NAME=VALUE` after it.
    pub fn bot(&self, bot: &str, folder: &Path) -> Result<BotSource, CatalogError> {
        let script = |source: Source, family| BotSource::Script { source, family, options: self.options.clone() };
        let (name, parameters) = split_parameters(bot);
        if !parameters.is_empty() && folder.join(bot).is_file() {
            return self.bot_in_file(Path::new(bot), folder);
        }
        let bot_source = if name.eq_ignore_ascii_case("random") {
            BotSource::Random
        } else if name.eq_ignore_ascii_case("optimal") {
            BotSource::Optimal(Arc::clone(&self.experts))
        } else if let Some((family, bundled)) = scripted_bots().find(|(_, bot)| bot.name.eq_ignore_ascii_case(name)) {
            script(Source::new(bundled.name, bundled.text), family)
        } else if let Some((_, program)) = self.programs.iter().find(|(known, _)| same_name(known, name)) {
            BotSource::External(Arc::clone(program))
        } else if name.eq_ignore_ascii_case(EXPERT) {
            BotSource::Expert(Skill::Bundled(Arc::clone(&self.experts)), Slip::default())
        } else if is_bot_path(name) {
            self.bot_in_file(Path::new(name), folder)?
        } else {
            return Err(CatalogError::UnknownBot(name.to_owned()).with_script_in(folder));
        };
        let refused = |reason: String| CatalogError::Parameters { bot: bot.to_owned(), reason };
        let parsed = || parse_parameters(parameters).map_err(refused);
        match bot_source {
            _ if parameters.is_empty() => Ok(bot_source),
            BotSource::Script { source, family, .. } => Ok(script(source.with_parameters(parsed()?), family)),
            BotSource::Expert(skill, _) => Ok(BotSource::Expert(skill, Slip::parse(&parsed()?).map_err(refused)?)),
            _ => Err(refused("it is no script, so it has no constants to set".to_owned())),
        }
    }
}
