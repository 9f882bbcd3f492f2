//! Reads an adapter from YAML.

use std::path::Path;

use regex::Regex;

use dicecup_games::catalog::Catalog;
use dicecup_games::observed::{Legend, Shape};
use dicecup_rules::game::check_names;
use dicecup_rules::limits::SCRIPT_BYTES;
use dicecup_rules::text::{did_you_mean, folder_of, or_list, player_counts, quoted, read_file_or_pipe, same_name};
use dicecup_transcripts::transcript::shapes::{list, scalar, unique_keys, unknown_key};
use dicecup_transcripts::transcript::yaml::{self, Node, Value};
use dicecup_transcripts::transcript::{Lined, LinedCause, TranscriptError, from_root, label_of};

use super::answer::{Answer, Answers, OTHERWISE, ROLL, Spelling};
use super::expressions;
use super::model::{Adapter, Prompt};
use super::names::{NOBODY, Names, TIE};
use super::pattern::{Filled, Hole, Pattern, holes};

/// The keys that are read as a transcript's are.
const GAME_KEYS: [&str; 3] = ["game", "script", "set"];
/// Every key of an adapter.
pub const KEYS: [&str; 11] = [
    "game",
    "script",
    "set",
    "players",
    "computer",
    "categories",
    "separator",
    "positions",
    "flags",
    "reads",
    "prompts",
];
const MOST_BYTES: usize = 2 * SCRIPT_BYTES;
/// The most items under any key.
const MOST_ITEMS: usize = 100;
const IN_QUOTES: &str = "text in quotes, as in \"Total: {score}\"";
/// The only player, where the adapter names none.
const YOU: &str = "You";

/// What is wrong, and its line.
struct Flaw(Option<usize>, String);

impl From<LinedCause> for Flaw {
    fn from(cause: LinedCause) -> Self {
        Self(Some(cause.line), cause.value.to_string().replace("the transcript", "the adapter"))
    }
}

impl From<TranscriptError> for Flaw {
    fn from(error: TranscriptError) -> Self {
        Self(error.line, error.cause.to_string())
    }
}

fn at(line: usize) -> impl Fn(String) -> Flaw {
    move |message| Flaw(Some(line), message)
}

impl Adapter {
    /// Reads a file, and loads its game. The error names the file and the line.
    pub fn load(path: &Path, catalog: &Catalog) -> Result<Self, String> {
        let label = label_of(path);
        let text = read_file_or_pipe(path, MOST_BYTES).map_err(|error| Flaw(error.line(), error.to_string()));
        text.and_then(|text| read(&text, &label, folder_of(path), catalog)).map_err(|Flaw(line, message)| match line {
            Some(line) => format!("{label}:{line}: {message}"),
            None => format!("{label}: {message}"),
        })
    }
}

fn read(text: &str, label: &str, folder: &Path, catalog: &Catalog) -> Result<Adapter, Flaw> {
    let root = yaml::parse(text)?;
    let Value::Map(pairs) = root.value else {
        return Err(at(root.line)("an adapter is a YAML map; `dicecup new adapter GAME` prints one".to_owned()));
    };
    let (mut values, mut of_game): ([Option<Node>; KEYS.len()], _) = (Default::default(), Vec::new());
    for (key, value) in unique_keys(pairs)? {
        let place = KEYS.iter().position(|known| *known == key.value).ok_or_else(|| unknown_key(&key, &KEYS))?;
        if GAME_KEYS.contains(&KEYS[place]) {
            of_game.push((Node::new(key.line, Value::Scalar(key.value)), value));
        } else {
            values[place] = Some(value);
        }
    }
    let [_, _, _, players, computer, categories, separator, positions, flags, reads, prompts] = values;
    let rules = from_root(Node::new(root.line, Value::Map(of_game)), text, label, folder)?;
    let game = rules.load_game(catalog)?;

    let line = players.as_ref().map_or(root.line, |players| players.line);
    let players = players.map_or_else(|| Ok(vec![vec![YOU.to_owned()]]), read_players)?;
    if !game.seats().contains(&players.len()) {
        let seats = player_counts(&game.seats());
        return Err(at(line)(format!(
            "this game is for {seats}; list them under `players`, as the program prints them"
        )));
    }
    let legend = game.legend(players.len()).map_err(|error| at(rules.game.line)(error.to_string()))?;
    let names = Names { categories: read_categories(categories, &legend)?, legend, players };

    let player = |name: Lined<String>| player_named(&name.value, &names).map_err(at(name.line));
    let computer =
        computer.map(|node| one_or_more(node, "`computer`")?.into_iter().map(player).collect()).transpose()?;
    let reads = reads.map(|node| items(node, "`reads`", "a list of patterns")).transpose()?.unwrap_or_default();
    let adapter = Adapter {
        computer,
        reads: reads.into_iter().map(|node| read_pattern(node, &names)).collect::<Result<_, _>>()?,
        prompts: prompts.map(|node| read_prompts(node, &names)).transpose()?.unwrap_or_default(),
        spelling: read_spelling(separator, positions, flags, &names)?,
        faces: Regex::new(&expressions::face(&names)).map_err(|_| Flaw(None, "the game has too many faces".into()))?,
        names,
        rules,
    };
    if !adapter.patterns().any(Pattern::has_dice) {
        return Err(Flaw(None, "no pattern reads dice; give one under `reads` a {roll}, {dice} or {sum}".to_owned()));
    }
    Ok(adapter)
}

fn within_limit<T>(items: Vec<T>, what: &str, line: usize) -> Result<Vec<T>, Flaw> {
    if items.len() > MOST_ITEMS {
        return Err(at(line)(format!("{what} is past the limit of {MOST_ITEMS} items")));
    }
    Ok(items)
}

fn items(node: Node, what: &'static str, wanted: &'static str) -> Result<Vec<Node>, Flaw> {
    let line = node.line;
    within_limit(list(node, what, wanted)?, what, line)
}

fn pairs(node: Node, what: &str, wanted: &str) -> Result<Vec<(Lined<String>, Node)>, Flaw> {
    match node.value {
        Value::Map(pairs) => Ok(unique_keys(within_limit(pairs, what, node.line)?)?),
        Value::Empty => Ok(Vec::new()),
        _ => Err(at(node.line)(format!("{what} must be {wanted}"))),
    }
}

fn one_or_more(node: Node, what: &'static str) -> Result<Vec<Lined<String>>, Flaw> {
    const WANTED: &str = "a word, or a list of words";
    let is_list = matches!(&node.value, Value::List(items) if !items.is_empty());
    let nodes = if is_list { items(node, what, WANTED)? } else { vec![node] };
    Ok(nodes.into_iter().map(|node| scalar(node, what, WANTED)).collect::<Result<_, _>>()?)
}

fn words(node: Node, what: &'static str) -> Result<Vec<String>, Flaw> {
    Ok(one_or_more(node, what)?.into_iter().map(|word| word.value).collect())
}

fn read_players(node: Node) -> Result<Vec<Vec<String>>, Flaw> {
    let line = node.line;
    let nodes = items(node, "`players`", "a list of names as the program prints them, such as [North, South]")?;
    let mut players: Vec<Vec<String>> =
        nodes.into_iter().map(|node| words(node, "a player")).collect::<Result<_, _>>()?;
    check_names("players", players.iter().flatten().map(String::as_str))
        .map_err(|error| at(line)(error.to_string()))?;
    if let Some(names) = players.iter_mut().find(|names| same_name(&names[0], YOU)) {
        names.push("Your".to_owned());
    }
    Ok(players)
}

fn read_categories(node: Option<Node>, legend: &Legend) -> Result<Vec<Vec<String>>, Flaw> {
    let own = || legend.categories.iter().map(String::as_str);
    let mut categories: Vec<Vec<String>> = own().map(|name| vec![name.to_owned()]).collect();
    let Some(node) = node else { return Ok(categories) };
    let line = node.line;
    match node.value {
        _ if categories.is_empty() => return Err(at(line)("this game has no categories".to_owned())),
        Value::List(nodes) if nodes.len() == categories.len() => {
            categories = nodes.into_iter().map(|node| words(node, "a category")).collect::<Result<_, _>>()?;
        }
        _ => {
            let all = own().collect::<Vec<_>>().join(", ");
            let wanted = format!("a list of {} names, for {all}; or a map from some of those", categories.len());
            for (key, value) in pairs(node, "`categories`", &wanted)? {
                let unknown =
                    || format!("there is no category {}{}", quoted(&key.value), did_you_mean(&key.value, own()));
                let place =
                    own().position(|name| same_name(name, &key.value)).ok_or_else(|| at(key.line)(unknown()))?;
                categories[place] = words(value, "a category")?;
            }
        }
    }
    let names = categories.iter().flatten().map(String::as_str);
    check_names("categories", names).map_err(|error| at(line)(error.to_string()))?;
    Ok(categories)
}

fn read_spelling(
    separator: Option<Node>,
    positions: Option<Node>,
    flags: Option<Node>,
    names: &Names,
) -> Result<Spelling, Flaw> {
    let read_positions = |node: Node| {
        let (line, positions) = (node.line, words(node, "`positions`")?);
        match names.legend.hand.filter(|&dice| dice != positions.len()) {
            Some(dice) => Err(at(line)(format!("`positions` must have {dice} names, one for each die"))),
            None => Ok(positions),
        }
    };
    let read_flags = |node: Node| {
        let wrong = at(node.line)("`flags` must be two marks: for a die that is kept, and for one that is not".into());
        words(node, "`flags`")?.try_into().map_err(|_| wrong)
    };
    let separator = separator.map(|node| scalar(node, "`separator`", "text in quotes, such as \",\"")).transpose()?;
    Ok(Spelling {
        separator: separator.map_or_else(|| " ".to_owned(), |separator| separator.value),
        positions: positions.map(read_positions).transpose()?.unwrap_or_default(),
        flags: flags.map(read_flags).transpose()?.unwrap_or_else(|| ["y", "n"].map(str::to_owned)),
        categories: names.categories.iter().map(|names| names[0].clone()).collect(),
    })
}

fn player_named(name: &str, names: &Names) -> Result<usize, String> {
    let unknown = || format!("{} is not among the `players`{}", quoted(name), did_you_mean(name, names.player_words()));
    names.player(name).ok_or_else(unknown)
}

/// Refuses a key that is no kind of move, no single move, and none of `others`.
fn check_move(key: &str, others: &[&str], legend: &Legend) -> Result<(), String> {
    let Some(single) = &legend.move_names else { return Ok(()) };
    let kinds = legend.moves.iter().map(|kind| kind.name);
    let kinds: Vec<&str> = kinds.filter(|kind| !others.contains(kind)).chain(others.iter().copied()).collect();
    let all = || kinds.iter().copied().chain(single.iter().map(String::as_str));
    match did_you_mean(key, all()) {
        _ if all().any(|known| same_name(known, key)) => Ok(()),
        _ if kinds.is_empty() => Err(format!("this game has no moves, and so no {}", quoted(key))),
        hint if hint.is_empty() => Err(format!("this game has no move {}; take {}", quoted(key), or_list(&kinds))),
        hint => Err(format!("this game has no move {}{hint}", quoted(key))),
    }
}

/// A hole that the adapter fills itself.
fn given(name: &Lined<String>, text: String, names: &Names) -> Result<Filled, Flaw> {
    let known: Vec<(&str, Hole)> = holes(names).into_iter().chain([("move", Hole::Move)]).collect();
    let keys = || known.iter().map(|(name, _)| *name).chain(["optional"]).collect::<Vec<_>>();
    let &(_, hole) = known.iter().find(|(known, _)| *known == name.value).ok_or_else(|| unknown_key(name, &keys()))?;
    let checked = match hole {
        Hole::Winner if [NOBODY, TIE].contains(&text.as_str()) => Ok(()),
        Hole::Player | Hole::Winner => player_named(&text, names).map(drop),
        Hole::Category if names.category(&text).is_none() => Err(format!("there is no category {}", quoted(&text))),
        Hole::Move => check_move(&text, &[], &names.legend),
        Hole::Sum | Hole::Field(Shape::Number) if text.parse::<i64>().is_err() => {
            Err(format!("`{}` must be a whole number, not {}", name.value, quoted(&text)))
        }
        _ => Ok(()),
    };
    checked.map_err(at(name.line))?;
    Ok(Filled { name: name.value.clone(), hole, text, span: None })
}

fn read_pattern(node: Node, names: &Names) -> Result<Pattern, Flaw> {
    let line = node.line;
    let unquoted = || at(line)(format!("a pattern must be {IN_QUOTES}"));
    let (text, meaning) = match node.value {
        Value::Scalar(text) => (text, Vec::new()),
        Value::Map(_) => {
            let [(text, meaning)] = pairs(node, "a pattern", IN_QUOTES)?.try_into().map_err(|_| unquoted())?;
            match meaning.value {
                Value::Scalar(_) => (text.value, vec![(Lined { line, value: "move".to_owned() }, meaning)]),
                Value::Map(_) => (text.value, pairs(meaning, "a pattern's meaning", "a map")?),
                _ => return Err(unquoted()),
            }
        }
        _ => return Err(unquoted()),
    };
    let (mut holes, mut is_optional) = (Vec::new(), false);
    for (name, value) in meaning {
        // `Total: {score}` without quotes is a map whose value is empty.
        let Value::Scalar(value) = value.value else { return Err(unquoted()) };
        if name.value == "optional" {
            is_optional = value.parse().map_err(|_| at(name.line)("`optional` must be true or false".to_owned()))?;
        } else {
            holes.push(given(&name, value, names)?);
        }
    }
    let mut pattern = Pattern::new(&text, line, holes, false, names).map_err(at(line))?;
    pattern.is_optional = is_optional;
    Ok(pattern)
}

fn read_answer(node: Node, holes: &[&str], needs_hole: bool) -> Result<Answer, Flaw> {
    let line = node.line;
    let wanted = "text; put one with a hole in quotes, as in {score: \"{number}\"}";
    let text = if node.value == Value::Empty { String::new() } else { scalar(node, "an answer", wanted)?.value };
    Answer::new(&text, holes, needs_hole).map_err(at(line))
}

fn read_answers(node: Node, legend: &Legend) -> Result<Answers, Flaw> {
    let by_move = |(key, value): (Lined<String>, Node)| {
        check_move(&key.value, &[ROLL, OTHERWISE], legend).map_err(at(key.line))?;
        let answer = match legend.moves.iter().find(|kind| same_name(kind.name, &key.value)) {
            Some(kind) => read_answer(value, kind.holes, !kind.holes.is_empty())?,
            None if [ROLL, OTHERWISE].contains(&key.value.as_str()) => read_answer(value, &[], false)?,
            None => {
                read_answer(value, &legend.moves.iter().flat_map(|kind| kind.holes).copied().collect::<Vec<_>>(), true)?
            }
        };
        Ok((key.value, answer))
    };
    let fixed = |node: Node| {
        if matches!(&node.value, Value::Scalar(text) if text.replace("{{", "").contains('{')) {
            let message =
                "a fixed answer has no holes; put this one under its kind of move, as in {score: \"{number}\"}";
            return Err(at(node.line)(message.to_owned()));
        }
        read_answer(node, &[], false)
    };
    match &node.value {
        Value::Map(all) if !all.is_empty() => {
            pairs(node, "a prompt", "a map")?.into_iter().map(by_move).collect::<Result<_, _>>().map(Answers::ByMove)
        }
        Value::List(all) if !all.is_empty() => {
            items(node, "a prompt", "a list")?.into_iter().map(fixed).collect::<Result<_, _>>().map(Answers::Fixed)
        }
        _ => Ok(Answers::Fixed(vec![fixed(node)?])),
    }
}

fn read_prompts(node: Node, names: &Names) -> Result<Vec<Prompt>, Flaw> {
    let prompt = |(text, answers): (Lined<String>, Node)| {
        let pattern = Pattern::new(&text.value, text.line, Vec::new(), true, names).map_err(at(text.line))?;
        Ok(Prompt { pattern, answers: read_answers(answers, &names.legend)? })
    };
    pairs(node, "`prompts`", "a map from each prompt to its answer, with no `-` before them")?
        .into_iter()
        .map(prompt)
        .collect()
}
