//! Writes a play as a transcript that a person can read.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use dicecup_rules::dialogue::is_script_path;
use dicecup_rules::game::{Die, Need};
use dicecup_rules::text::{joined, printable, whole_number};

use super::Request;
use super::play::{Act, Play, Seen, Subject, names};
use crate::transcript::{Step, VERSION, moved_path, snapshot, yaml_scalar};

const WIDTH: usize = 90;
const NAME_CHARS: usize = 48;
/// Of the things that a transcript shows, so many are named.
const MOST_SENTENCES: usize = 4;

/// A transcript's keys and inputs, after those that all of a suite share.
#[derive(Default)]
pub struct Body {
    keys: String,
    /// Rows of throws and of steps, with a row for each turn.
    rolls: Vec<Vec<String>>,
    inputs: Vec<Vec<String>>,
}

impl Body {
    /// An own game names its players. Others type them, as a program that is checked against the suite will ask.
    pub fn of_play(subject: &Subject, play: &Play) -> Self {
        let (mut body, lobby, names) = (Self::default(), subject.game.lobby(false), names(play.seats));
        let set_up = lobby.lines_for(&names, play.seed.unwrap_or(0)).filter(|_| !subject.game.is_scripted());
        match &set_up {
            Some(lines) => body = Self::of_lines(lines),
            None => body.keys = format!("players: [{}]\n", names.join(", ")),
        }
        let (mut seen, mut turn) = (Seen::default(), None);
        let Ok(mut watched) = subject.start(play.seats, &mut seen) else { return body };
        for act in play.acts.iter().filter(|_| play.seed.is_none()) {
            let view = watched.position().view(None);
            if turn.replace((view.round, view.turn)) != Some((view.round, view.turn)) {
                body.rolls.push(Vec::new());
                body.inputs.push(Vec::new());
            }
            let (row, item) = match act {
                Act::Line(line) => {
                    let _ = watched.take(act, &mut seen);
                    (body.inputs.last_mut(), Some(Step::Type(line.clone()).to_flow_item()))
                }
                Act::Throw(sides) => {
                    let mut faces = Vec::new();
                    let _ = watched.throw(
                        |at, die| {
                            faces.extend((die.sides > 1).then(|| spelled(subject, die, sides[at])));
                            sides[at]
                        },
                        &mut seen,
                    );
                    (
                        body.rolls.last_mut(),
                        if faces.len() > 1 { Some(format!("[{}]", faces.join(", "))) } else { faces.pop() },
                    )
                }
            };
            if let Some(row) = row {
                row.extend(item.clone());
            }
        }
        let last_line = lobby.last_line().filter(|_| set_up.is_some() && watched.need() == Need::Over);
        body.inputs.extend(last_line.map(|line| vec![Step::Type(line).to_flow_item()]));
        body
    }

    pub fn of_lines(lines: &[String]) -> Self {
        Self {
            inputs: vec![lines.iter().map(|line| Step::Type(line.clone()).to_flow_item()).collect()],
            ..Self::default()
        }
    }

    pub fn of_random_bots(seats: usize, seed: u64) -> Self {
        Self {
            keys: format!("seed: {seed}\nplayers: [{}]\n", joined(vec!["bot:random"; seats], ", ")),
            ..Self::default()
        }
    }

    /// The same for a game that fails, and so has no snapshot. Once it is mended, it passes by printing its opening.
    pub fn failing(mut self, opening: &str) -> Self {
        self.keys.push_str("snapshot: false\n");
        self.inputs.insert(0, vec![Step::Expect(opening.to_owned()).to_flow_item()]);
        self
    }

    pub fn to_yaml(&self, request: &Request, about: &[String]) -> String {
        let moved =
            is_script_path(request.game).then(|| moved_path(request.game, Path::new("."), request.folder)).flatten();
        let mut yaml = description(about);
        let _ = writeln!(yaml, "version: {VERSION}\ngame: {}", yaml_scalar(moved.as_deref().unwrap_or(request.game)));
        let set =
            request.set.iter().map(|change| format!("{}: {}", yaml_scalar(&change.name), yaml_scalar(&change.value)));
        yaml.extend((!request.set.is_empty()).then(|| format!("set: {{{}}}\n", joined(set, ", "))));
        [yaml, self.keys.clone(), list("rolls", &self.rolls), list("inputs", &self.inputs)].concat()
    }
}

/// A face's name, where a transcript can use that, and else its side.
fn spelled(subject: &Subject, die: &Die, side: u32) -> String {
    let is_name = |name: &&str| {
        whole_number::<i64>(name).is_none()
            && die.side_named(name) == Some(side)
            && subject.game.face_names().contains(name)
    };
    die.faces.iter().map(|face| face.name.as_str()).find(is_name).map_or_else(|| side.to_string(), yaml_scalar)
}

fn description(about: &[String]) -> String {
    let sentences: Vec<String> = about
        .iter()
        .take(MOST_SENTENCES)
        .map(|it| printable(it).replace(['\u{2028}', '\u{2029}', '\u{feff}', '\u{fffe}', '\u{ffff}'], "?"))
        .collect();
    match &sentences[..] {
        [only] => format!("description: {}\n", yaml_scalar(only)),
        _ => format!("description: |\n  {}\n", sentences.join("\n  ")),
    }
}

/// On as few lines as it fits, with no row broken.
fn list(key: &str, rows: &[Vec<String>]) -> String {
    let mut lines: Vec<String> = Vec::new();
    for row in rows.iter().filter(|row| !row.is_empty()).map(|row| row.join(", ")) {
        match lines.last_mut().filter(|line| line.len() + row.len() <= WIDTH) {
            Some(line) => line.extend([", ", &row]),
            None => lines.push(row),
        }
    }
    let indent = " ".repeat(key.len() + 3);
    if lines.is_empty() { String::new() } else { format!("{key}: [{}]\n", lines.join(&format!(",\n{indent}"))) }
}

/// A path for a transcript with these words in its name, which neither it nor its snapshot has yet.
pub fn free_path(folder: &Path, words: &str) -> PathBuf {
    let mut name = String::new();
    for word in words.to_lowercase().split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()) {
        if name.len() + word.len() < NAME_CHARS {
            name.extend([if name.is_empty() { "" } else { "-" }, word]);
        }
    }
    let name = if name.is_empty() { "play" } else { &name };
    let paths = (1..)
        .map(|number| folder.join(if number == 1 { format!("{name}.yaml") } else { format!("{name}-{number}.yaml") }));
    let is_free = |path: &PathBuf| {
        [path.clone(), path.with_extension("yml"), snapshot::path_for(path)]
            .iter()
            .all(|it| it.symlink_metadata().is_err())
    };
    paths.into_iter().find(is_free).expect("there is no last number")
}
