//! Reads a transcript's keys from YAML.

use std::path::Path;

use dicecup_rules::game::Override;
use dicecup_rules::text::whole_number;

use super::error::LinedCause;
use super::shapes::{list, scalar, unique_keys, unknown_key};
use super::yaml::{self, Node, Value};
use super::{Cause, GameSource, Lined, Transcript, VERSION, position, slips, steps};

/// Every key of a transcript.
pub const KEYS: [&str; 18] = [
    "version",
    "description",
    "game",
    "script",
    "set",
    "seed",
    "rng",
    "dice",
    "rolls",
    "players",
    "external",
    "position",
    "points",
    "group",
    "inputs",
    "source",
    "run_bots",
    "snapshot",
];

const MAX_POINTS: f64 = 1e6;

const NOT_A_MAP: Cause =
    Cause::WrongShape { what: "a transcript", wanted: "a YAML map that begins with a line such as `game: tiles`" };
const EMPTY: Cause =
    Cause::Ambiguous("the transcript is empty; begin it with a line such as `game: tiles`, or run `dicecup --help`");
const NO_GAME: Cause = Cause::Ambiguous("the transcript names no game; add a line such as `game: tiles`");
const NO_PLAYERS: Cause = Cause::Ambiguous("a `position` needs `players`, such as `players: [Ann, bot:greedy]`");
const NO_COPY: Cause = Cause::Ambiguous("`source` names the file that `script` is a copy of; without one, use `game`");
const TWO_GAMES: Cause = Cause::Ambiguous("`script` stands in place of `game`; keep one of the two");

pub fn transcript(text: &str, label: &str, folder: &Path) -> Result<Transcript, LinedCause> {
    from_root(yaml::parse(text)?, text, label, folder)
}

/// Reads a map that was parsed from `text`.
pub fn from_root(root: Node, text: &str, label: &str, folder: &Path) -> Result<Transcript, LinedCause> {
    let pairs = match root.value {
        Value::Map(pairs) => unique_keys(pairs)?,
        Value::Empty => return Err(EMPTY.at(1)),
        _ => return Err(NOT_A_MAP.at(root.line)),
    };
    // The version comes first, since a newer format explains its unknown keys.
    if let Some((_, version)) = pairs.iter().find(|(key, _)| key.value == "version") {
        check_version(version)?;
    }
    let mut values: [Option<Node>; KEYS.len()] = Default::default();
    for (key, value) in pairs {
        let at = KEYS.iter().position(|known| *known == key.value).ok_or_else(|| unknown_key(&key, &KEYS))?;
        values[at] = Some(value);
    }
    let [_, description, game, script, set, seed, rng, dice, rolls, players, external, rest @ ..] = values;
    let [position, points, group, inputs, source, run_bots, snapshot] = rest;
    if let (Some(source), None) = (&source, &script) {
        return Err(NO_COPY.at(source.line));
    }
    let doubts = match inputs.as_ref().map(|inputs| &inputs.value) {
        Some(Value::List(items)) => items.iter().filter_map(slips::doubt).collect(),
        _ => Vec::new(),
    };
    let game = match (game, script) {
        (Some(game), None) => scalar(game, "`game`", "a game's name or a script's path")?.map(GameSource::Named),
        (None, Some(script)) => {
            scalar(script, "`script`", "a variant's source; write `script: |` and indent it below")?
                .map(GameSource::Script)
        }
        (Some(game), Some(script)) => return Err(TWO_GAMES.at(game.line.max(script.line))),
        (None, None) => return Err(NO_GAME.at(root.line)),
    };
    let generator = |node| {
        let name = scalar(node, "`rng`", "`chacha8` or `libc`")?;
        name.value.parse().map_err(|error| Cause::Dice(error).at(name.line))
    };
    if let (Some(position), None) = (&position, &players) {
        return Err(NO_PLAYERS.at(position.line));
    }
    let names = |node: Node| {
        list(node, "`external`", "a list of bots' names")?
            .into_iter()
            .map(|name| Ok(scalar(name, "a bot", "a name")?.value))
            .collect()
    };
    Ok(Transcript {
        label: label.to_owned(),
        folder: folder.to_owned(),
        fallback_folder: None,
        description: match description.filter(|node| node.value != Value::Empty) {
            Some(node) => scalar(node, "`description`", "text; put it in quotes")?.value.trim().to_owned(),
            None => opening_comment(text),
        },
        script_indent: script_indent(text, &game),
        game,
        set: set.map(overrides).transpose()?.unwrap_or_default(),
        seed: seed.map(|seed| number(&seed, "seed", "0 to 18446744073709551615")).transpose()?,
        generator: rng.map(generator).transpose()?,
        rolls: rolls.map(forced_rolls).transpose()?.unwrap_or_default(),
        players: players.map(player_names).transpose()?,
        dice_are_typed: dice.as_ref().map(are_typed).transpose()?.unwrap_or_default(),
        external_bots: external.map(names).transpose()?.unwrap_or_default(),
        position: position.map(position::read).transpose()?,
        points: points.as_ref().map(weight).transpose()?,
        group: group.map(|group| scalar(group, "`group`", "a name, such as `group: bad input`")).transpose()?,
        steps: inputs.map(steps::read).transpose()?.unwrap_or_default(),
        doubts,
        source: source.map(|source| scalar(source, "`source`", "a script's path")).transpose()?,
        runs_bots: run_bots.map(|node| flag(&node, "`run_bots`")).transpose()?.unwrap_or(false),
        has_snapshot: snapshot.map(|node| flag(&node, "`snapshot`")).transpose()?.unwrap_or(true),
    })
}

fn flag(node: &Node, what: &'static str) -> Result<bool, LinedCause> {
    let word = if let Value::Scalar(word) = &node.value { word.to_ascii_lowercase() } else { String::new() };
    word.parse().map_err(|_| Cause::WrongShape { what, wanted: "true or false" }.at(node.line))
}

fn number(node: &Node, key: &'static str, range: &'static str) -> Result<Lined<u64>, LinedCause> {
    let text = if let Value::Scalar(text) = &node.value { text.trim() } else { "" };
    let value =
        whole_number(text).ok_or_else(|| Cause::NotANumber { key, range, text: text.to_owned() }.at(node.line))?;
    Ok(Lined { line: node.line, value })
}

fn weight(node: &Node) -> Result<Lined<f64>, LinedCause> {
    let text = if let Value::Scalar(text) = &node.value { text.trim() } else { "" };
    let value = text
        .parse()
        .ok()
        .or_else(|| whole_number::<u32>(text).map(f64::from))
        .filter(|points| (0.0..=MAX_POINTS).contains(points));
    let unfit = Cause::WrongShape { what: "`points`", wanted: "a number from 0 to 1000000, such as 2 or 0.5" };
    Ok(Lined { line: node.line, value: value.map(f64::abs).ok_or_else(|| unfit.at(node.line))? })
}

fn are_typed(node: &Node) -> Result<bool, LinedCause> {
    match &node.value {
        Value::Scalar(word) if word.eq_ignore_ascii_case("typed") => Ok(true),
        Value::Scalar(word) if word.eq_ignore_ascii_case("seeded") => Ok(false),
        _ => Err(Cause::WrongShape {
            what: "`dice`",
            wanted: "`typed` or `seeded`; the faces go in `rolls`, and a number of dice in `set`",
        }
        .at(node.line)),
    }
}

fn check_version(node: &Node) -> Result<(), LinedCause> {
    match number(node, "version", "1 up")?.value {
        0 => Err(Cause::NotANumber { key: "version", range: "1 up", text: "0".to_owned() }.at(node.line)),
        1..=VERSION => Ok(()),
        newer => Err(Cause::NewerVersion(newer).at(node.line)),
    }
}

fn overrides(node: Node) -> Result<Vec<Lined<Override>>, LinedCause> {
    let pairs = match node.value {
        Value::Map(pairs) => unique_keys(pairs)?,
        Value::Empty => Vec::new(),
        _ => return Err(Cause::WrongShape { what: "`set`", wanted: "a map, such as {rounds: 3}" }.at(node.line)),
    };
    let change = |(name, value): (Lined<String>, Node)| {
        let value = scalar(value, "a setting's value", "a number, a word, true or false, as in {rounds: 3}")?.value;
        Ok(name.map(|name| Override { name, value }))
    };
    pairs.into_iter().map(change).collect()
}

fn forced_rolls(node: Node) -> Result<Vec<Lined<String>>, LinedCause> {
    fn flatten(items: Vec<Node>, rolls: &mut Vec<Lined<String>>) -> Result<(), LinedCause> {
        for item in items {
            match item.value {
                Value::List(inner) => flatten(inner, rolls)?,
                _ => rolls.push(scalar(item, "a forced roll", "a number or a face's name")?),
            }
        }
        Ok(())
    }
    let mut rolls = Vec::new();
    flatten(list(node, "`rolls`", "a list, such as [3, 4]")?, &mut rolls)?;
    Ok(rolls)
}

fn player_names(node: Node) -> Result<Lined<Vec<Lined<String>>>, LinedCause> {
    let name = |mut item: Node| {
        if let Value::Map(pairs) = &item.value
            && let [(Node { value: Value::Scalar(key), .. }, Node { value: Value::Scalar(bot), .. })] = &pairs[..]
            && key.eq_ignore_ascii_case("bot")
        {
            item.value = Value::Scalar(format!("bot:{bot}"));
        }
        scalar(item, "a player", "a name or bot:NAME; put a name that has `: ` in quotes")
    };
    let line = node.line;
    let names = list(node, "`players`", "a list, such as [Ann, bot:greedy]")?;
    Ok(Lined { line, value: names.into_iter().map(name).collect::<Result<_, _>>()? })
}

fn opening_comment(text: &str) -> String {
    let lines = text.lines().map(str::trim).skip_while(|line| line.is_empty() || *line == "---");
    let comment = lines.map_while(|line| line.strip_prefix('#')).map(str::trim);
    let prose = comment.filter(|line| !line.starts_with("yaml-language-server:")).skip_while(|line| line.is_empty());
    prose.take_while(|line| !line.is_empty()).collect::<Vec<_>>().join(" ")
}

fn script_indent(text: &str, game: &Lined<GameSource>) -> Option<usize> {
    let GameSource::Script(script) = &game.value else { return None };
    let mut pairs = text.lines().skip(game.line).zip(script.lines()).filter(|(_, line)| !line.is_empty());
    let (written, line) = pairs.next()?;
    let indent = written.strip_suffix(line)?.len();
    pairs.all(|(written, line)| written.get(indent..) == Some(line)).then_some(indent)
}
