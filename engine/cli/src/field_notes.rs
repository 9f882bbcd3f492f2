//! Explains a game's fields to whoever writes a bot for it.

use std::fmt::Write;

use dicecup_games::definition::Instance;
use dicecup_games::position::{Position, Step, Telling};
use dicecup_rules::dice::ChaCha;
use dicecup_rules::game::{Datum, Need, PlayError, View};
use dicecup_rules::text::{joined, printable, shortened};

/// The steps of a random game that are looked at.
const MOST_STEPS: usize = 5000;
/// The games that are tried, since one may pass without a choice.
const MOST_GAMES: usize = 100;
const VALUE_CHARS: usize = 90;
const FIELD_MAPS: [&str; 4] = [".table", ".turn", ".player", ".secret"];

/// How much of a value is in use.
fn fullness(value: &Datum) -> usize {
    match value {
        Datum::List(items) => items.iter().any(|item| fullness(item) > 0).into(),
        _ => (!matches!(value, Datum::Number(0) | Datum::Flag(false))).into(),
    }
}

/// The positions of a random game in which there is a choice.
fn choices_in(first: &dyn Position, generator: &mut ChaCha) -> Result<Vec<Box<dyn Position>>, PlayError> {
    let (mut position, mut choices) = (first.fork(), Vec::new());
    for _ in 0..MOST_STEPS {
        choices.extend((position.move_count() > 1).then(|| position.fork()));
        let step = match position.need() {
            Need::Roll { sides } => Step::Roll(generator.roll(sides)),
            Need::Move { .. } => Step::Move(generator.index(position.move_count())),
            Need::Over => break,
        };
        position.apply(step, Telling::Silent)?;
    }
    Ok(choices)
}

/// A choice from the middle of a random game: of those in its middle third, one with the most fields in use.
fn mid_game(game: &dyn Instance) -> Result<Box<dyn Position>, PlayError> {
    let seats = 2.clamp(*game.seats().start(), *game.seats().end());
    let (first, mut generator) = (game.first_position(seats, Telling::Silent)?, ChaCha::new(1));
    let in_use = |view: View| view.fields().map(|reading| fullness(&reading.value)).sum::<usize>();
    for _ in 0..if game.has_decisions() { MOST_GAMES } else { 0 } {
        let mut choices = choices_in(&*first, &mut generator)?;
        let middle = choices.len() / 3..choices.len() - choices.len() / 3;
        if let Some(choice) = choices.drain(middle).max_by_key(|choice| in_use(choice.view(None))) {
            return Ok(choice);
        }
    }
    Ok(first)
}

/// The line of a script that declares a field, with the comments above it and the one at its end.
fn declaration<'a>(script: &'a str, field: &str) -> Option<(usize, Vec<&'a str>)> {
    let (mut above, mut is_in_map) = (Vec::new(), false);
    for (number, line) in script.lines().enumerate() {
        let (code, comment) =
            line.split_once("//").map_or((line, None), |(code, comment)| (code, Some(comment.trim())));
        above.extend(comment);
        is_in_map |= code
            .split_once('=')
            .is_some_and(|(target, _)| FIELD_MAPS.iter().any(|map| target.trim_end().ends_with(map)));
        let mut before_colons = code.rsplit(':').skip(1);
        let is_named =
            |text: &str| text.trim_end().rsplit(|c: char| !c.is_alphanumeric() && c != '_').next() == Some(field);
        if is_in_map && before_colons.any(is_named) {
            return Some((number, above));
        }
        is_in_map &= !code.contains(';');
        if !code.trim().is_empty() || comment.is_none() {
            above.clear();
        }
    }
    None
}

/// Lines of comment, which show what a bot reads at one decision.
pub fn field_notes(game: &dyn Instance) -> Result<String, PlayError> {
    let position = mid_game(game)?;
    let (view, mut text, mut last_line) = (position.view(None), String::new(), None);
    let shown =
        |name: &str, value: &str| format!("//   game.{name} is {}\n", printable(&shortened(value, VALUE_CHARS)));
    for reading in
        view.properties.iter().filter(|it| !it.is_field && ["question", "dice", "scores"].contains(&&*it.name))
    {
        text += &shown(&reading.name, &reading.value.to_string());
    }
    text += &shown("moves", &format!("[{}]", joined(position.moves().iter().map(|listed| &listed.action), ", ")));
    let mut fields: Vec<_> =
        view.fields().map(|field| (game.script().and_then(|it| declaration(it, &field.name)), field)).collect();
    // Those without a comment come first, so that no comment seems to be theirs.
    fields.sort_by_key(|(declared, _)| {
        declared.as_ref().filter(|(_, comments)| !comments.is_empty()).map(|(line, _)| *line)
    });
    for (declared, field) in fields {
        for comment in
            declared.filter(|(line, _)| last_line.replace(*line) != Some(*line)).into_iter().flat_map(|(_, it)| it)
        {
            let _ = writeln!(text, "// {}", printable(comment));
        }
        text += &shown(&field.name, &field.value.to_string());
    }
    Ok(text)
}
