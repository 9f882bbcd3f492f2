//! Finds a league's bots, and gives each a name of its own.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::str::Utf8Chunk;

use walkdir::WalkDir;

use dicecup_games::bot::BotSource;
use dicecup_games::catalog::{Catalog, CatalogError};
use dicecup_games::definition::Instance;
use dicecup_games::sim::league::MAX_BOTS;
use dicecup_rules::dialogue::{Entrant, is_bot_in_file, is_bot_path, split_parameters};
use dicecup_rules::text::{joined, quoted};

use crate::CliError;

/// One bot of a league.
pub struct Entry {
    /// What reports call it. It may hold any character.
    pub name: String,
    /// `None` if its path is not UTF-8, which no other command takes.
    pub entrant: Option<Entrant>,
    /// The bot, or why it does not load.
    pub bot_source: Result<BotSource, String>,
}

/// The bots that these words name, sorted by name. One that is named twice is there once.
pub fn entries(words: &[OsString], game: &dyn Instance, catalog: &Catalog) -> Result<Vec<Entry>, CliError> {
    let mut bots: Vec<(OsString, bool)> = Vec::new();
    for word in words {
        let word = word.to_str().and_then(|word| word.strip_prefix("bot:")).map_or(&**word, OsStr::new);
        if Path::new(word).is_dir() && load(word, catalog).is_err() {
            bots.extend(scripts_in(Path::new(word))?.into_iter().map(|path| (path, false)));
        } else {
            bots.push((word.to_owned(), true));
        }
    }
    bots.sort();
    let mut seen = std::collections::HashSet::new();
    bots.retain(|(bot, _)| seen.insert(identity(bot)));
    if !(2..=MAX_BOTS).contains(&bots.len()) {
        return Err(CliError::Usage(format!(
            "a league has 2 to {MAX_BOTS} different bots, and this one has {}",
            bots.len()
        )));
    }
    let texts: Vec<String> = bots.iter().map(|(bot, _)| as_text(bot)).collect();
    let mut entries: Vec<Entry> = Vec::new();
    for (((bot, is_named), text), name) in bots.iter().zip(&texts).zip(names(texts.iter().map(String::as_str))) {
        let bot_source = match load(bot, catalog) {
            Err(error) if *is_named && error.is_not_found() => return Err(error.into()),
            Err(error) => Err(error.to_string()),
            Ok(bot_source) => game.check_bot(&bot_source, 2).map(|_| bot_source).map_err(|error| error.to_string()),
        };
        // A parameter is the organiser's slip, and no fault of the bot.
        if let (Err(error), (plain, true)) = (&bot_source, (split_parameters(text).0, split_parameters(text).0 != text))
            && catalog.bot(plain, Path::new(".")).is_ok_and(|bot_source| game.check_bot(&bot_source, 2).is_ok())
        {
            return Err(CliError::Usage(format!("the bot {} cannot play: {error}", quoted(text))));
        }
        entries.push(Entry { name, entrant: bot.to_str().map(|bot| Entrant::Bot(bot.to_owned())), bot_source });
    }
    entries.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(entries)
}

fn load(bot: &OsStr, catalog: &Catalog) -> Result<BotSource, CatalogError> {
    bot.to_str()
        .map_or_else(|| catalog.bot_in_file(Path::new(bot), Path::new(".")), |bot| catalog.bot(bot, Path::new(".")))
}

/// Each byte that is not UTF-8 is written as `%E9`, so that names which differ only there stay apart.
fn as_text(bot: &OsStr) -> String {
    let text = |chunk: Utf8Chunk| {
        chunk.valid().to_owned() + joined(chunk.invalid().iter().map(|byte| format!("%{byte:02X}")), "").as_str()
    };
    bot.as_encoded_bytes().utf8_chunks().map(text).collect()
}

/// What is the same however a bot is spelled: its file or its name, and its parameters.
fn identity(bot: &OsStr) -> (PathBuf, String) {
    let file = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let Some(bot) = bot.to_str() else { return (file(Path::new(bot)), String::new()) };
    let (name, parameters) = split_parameters(bot);
    (if is_bot_in_file(bot) { file(Path::new(name)) } else { name.to_lowercase().into() }, parameters.to_owned())
}

/// Every script below a folder, but for hidden ones, such as those that macOS adds to an archive.
fn scripts_in(folder: &Path) -> Result<Vec<OsString>, CliError> {
    let is_shown =
        |entry: &walkdir::DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
    let mut scripts = Vec::new();
    for entry in WalkDir::new(folder).into_iter().filter_entry(is_shown) {
        let entry = entry.map_err(|error| CliError::file(folder, format_args!("cannot read it: {error}")))?;
        if !entry.file_type().is_dir() && is_bot_path(&entry.path().to_string_lossy()) {
            scripts.push(entry.into_path().into());
        }
    }
    if scripts.is_empty() {
        Err(CliError::file(folder, "this folder has no .rhai file, and no .bot file"))
    } else {
        Ok(scripts)
    }
}

/// Each bot's bare name, with as many of its folders as it takes to tell it from the others.
fn names<'a>(bots: impl Iterator<Item = &'a str>) -> Vec<String> {
    let name = |bot: &str, folders: usize| {
        let path: Vec<&str> = split_parameters(bot).0.split(['/', '\\']).collect();
        let bare = Entrant::Bot(bot.to_owned()).shown_name();
        match path.len().checked_sub(folders + 1) {
            Some(first) => [&path[first..path.len() - 1], &[&*bare]].concat().join("/"),
            None => bot.to_owned(),
        }
    };
    let mut bots: Vec<(&str, usize)> = bots.map(|bot| (bot, 0)).collect();
    loop {
        let names: Vec<String> = bots.iter().map(|&(bot, folders)| name(bot, folders)).collect();
        let mut counts: HashMap<&String, usize> = HashMap::new();
        for name in &names {
            *counts.entry(name).or_default() += 1;
        }
        let alike = bots.iter_mut().zip(&names).filter(|((bot, _), name)| counts[name] > 1 && bot != name);
        if alike.map(|((_, folders), _)| *folders += 1).count() == 0 {
            return names;
        }
    }
}
