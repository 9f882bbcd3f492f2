//! Goes between a game as a command line names it and as a transcript holds it.

use std::path::Path;

use dicecup_games::catalog::script_of_game;
use dicecup_rules::dialogue::{Entrant, is_script_path};
use dicecup_rules::dice::Generator;
use dicecup_rules::text::{joined, shell_word};
use dicecup_transcripts::transcript::{GameSource, Lined, Step, Transcript};

use super::CliError;
use super::options::SetOption;
use super::scripts::ScriptOption;

/// A transcript, as yet without steps, of the game that a command line names.
pub fn transcript_of(game: &str, set: &SetOption) -> Transcript {
    let name = if is_script_path(game) { game.to_owned() } else { game.to_lowercase() };
    let mut transcript = Transcript::new(GameSource::Named(name));
    set.overrides.iter().for_each(|change| transcript.change_setting(change));
    transcript
}

/// The same for one game between bots, with the dice that a simulation gives it.
pub fn transcript_of_match<'a>(
    game: &str,
    set: &SetOption,
    seed: u64,
    players: impl Iterator<Item = &'a Entrant>,
) -> Transcript {
    let mut transcript = transcript_of(game, set);
    (transcript.seed, transcript.generator) = (Some(Lined::unplaced(seed)), Some(Generator::ChaCha8));
    transcript.players = Some(Lined::unplaced(players.map(|player| Lined::unplaced(player.to_string())).collect()));
    transcript
}

/// The same with a variant's source in place of its path, so that it needs no other file.
pub fn with_script_embedded(transcript: &Transcript) -> Result<Transcript, CliError> {
    let mut whole = transcript.clone();
    if let GameSource::Named(name) = &transcript.game.value
        && is_script_path(name)
        && let Some(source) = script_of_game(name, &transcript.folder)?
    {
        whole.game.value = GameSource::Script(source.text().to_owned());
    }
    Ok(whole)
}

/// The same as a recording, which also names the file, so that `check` can test that.
pub fn as_recording(transcript: &Transcript) -> Result<Transcript, CliError> {
    let mut recorded = with_script_embedded(transcript)?;
    if let (GameSource::Named(path), GameSource::Script(_)) = (&transcript.game.value, &recorded.game.value) {
        recorded.source = Some(Lined::unplaced(path.clone()));
    }
    Ok(recorded)
}

/// The `dicecup play` command for a transcript's game, dice and players, if flags can say all that.
pub fn play_command(transcript: &Transcript, scripts: &ScriptOption) -> Option<String> {
    let GameSource::Named(game) = &transcript.game.value else { return None };
    let players: Vec<&str> =
        transcript.players.iter().flat_map(|players| &players.value).map(|name| name.value.as_str()).collect();
    if !transcript.rolls.is_empty()
        || transcript.dice_are_typed
        || transcript.position.is_some()
        || transcript.folder != Path::new(".")
        || players.iter().any(|name| name.contains(','))
    {
        return None;
    }
    let mut words = vec!["dicecup".to_owned(), "play".to_owned(), game.clone()];
    let mut flag = |name: &str, value: Option<String>| match value {
        Some(value) if value.starts_with('-') => words.push(format!("{name}={value}")),
        Some(value) => words.extend([name.to_owned(), value]),
        None => {}
    };
    flag("--players", (!players.is_empty()).then(|| players.join(",")));
    flag("--seed", transcript.seed.as_ref().map(|seed| seed.value.to_string()));
    flag("--rng", transcript.generator.map(|generator| generator.to_string()));
    transcript.set.iter().for_each(|change| flag("--set", Some(change.value.to_string())));
    Some(joined(words.into_iter().chain(scripts.words()).map(|word| shell_word(&word)), " "))
}

/// A command that plays a transcript's game again, with its typed lines and with its bots running.
pub fn repeat_command(transcript: &Transcript, scripts: &ScriptOption) -> String {
    let typed =
        transcript.steps.iter().filter_map(|step| if let Step::Type(line) = &step.value { Some(line) } else { None });
    match (play_command(transcript, scripts), typed.map(String::as_str).collect::<Vec<_>>()) {
        (Some(command), lines) if lines.is_empty() => command,
        (Some(command), lines) => piped(lines) + command.as_str(),
        (None, _) => {
            piped(transcript.to_yaml().lines())
                + joined(
                    ["dicecup replay".to_owned()].into_iter().chain(scripts.words().map(|word| shell_word(&word))),
                    " ",
                )
                .as_str()
        }
    }
}

/// The start of a command that is given these lines on stdin.
pub fn piped<'a>(lines: impl IntoIterator<Item = &'a str>) -> String {
    format!("printf '%s\\n' {} | ", joined(lines.into_iter().map(shell_word), " "))
}
