//! A transcript that grows as a game is played.

use std::path::Path;

use dicecup_games::session::GameResult;
use dicecup_rules::dialogue::{Entrant, is_bot_in_file, is_script_path};
use dicecup_rules::text::{joined, same_name};

use super::splice::Splice;
use super::write::list;
use super::{Cause, GameSource, Lined, Step, Transcript, TranscriptError, VERSION};

const NO_PLACE_FOR_ROLLS: Cause =
    Cause::Ambiguous("typed rolls cannot be added to this file; write them on one line, as `rolls: [3, 4]`");

/// The steps of a game so far, which can be saved, replayed and taken back.
#[derive(Debug, Clone)]
pub struct Recording {
    transcript: Transcript,
    /// The file that it goes on from, and how many of the steps stand in it.
    resumed: Option<(Splice, usize)>,
    /// That file's line of `rolls`, which grows where the dice are typed.
    rolls_line: String,
    /// How many finished games have their `expect` step.
    closed_games: usize,
    /// Whether an undo has cut more than moves from that file.
    has_cut_writing: bool,
}

impl Recording {
    /// A recording of a new game.
    pub fn new(transcript: Transcript) -> Self {
        Self { transcript, resumed: None, rolls_line: String::new(), closed_games: 0, has_cut_writing: false }
    }

    /// A recording that adds to the `text` from which `transcript` was read.
    pub fn resume(text: &str, transcript: Transcript) -> Result<Self, TranscriptError> {
        let (resumed, rolls_line) =
            (Some((Splice::find(text, &transcript)?, transcript.steps.len())), rolls_line(&transcript));
        if transcript.dice_are_typed && !text.contains(&rolls_line) {
            return Err(transcript.error(transcript.rolls.first().map(|roll| roll.line), NO_PLACE_FOR_ROLLS));
        }
        Ok(Self { transcript, resumed, rolls_line, closed_games: 0, has_cut_writing: false })
    }

    /// Adds a step.
    pub fn push(&mut self, step: Step) {
        self.transcript.steps.push(Lined::unplaced(step));
    }

    /// Adds the steps and the typed rolls that a copy of it has gained.
    pub fn extend(&mut self, steps: Vec<Lined<Step>>, rolls: Vec<Lined<String>>) {
        self.transcript.steps.extend(steps);
        self.transcript.rolls.extend(rolls);
    }

    /// Makes these the rolls so far, where the dice are typed. The earlier ones stay as they are written.
    pub fn set_typed_rolls(&mut self, sides: &[u32]) {
        let rolls = &mut self.transcript.rolls;
        if self.transcript.dice_are_typed {
            rolls.truncate(sides.len());
            rolls.extend(sides[rolls.len()..].iter().map(|side| Lined::unplaced(side.to_string())));
        }
    }

    /// All that it holds.
    pub fn transcript(&self) -> &Transcript {
        &self.transcript
    }

    /// The recording with only so many steps, all of which it had since it was opened.
    pub fn with_steps(&self, count: usize) -> Self {
        let mut shorter = self.clone();
        shorter.transcript.steps.truncate(count);
        shorter
    }

    /// Adds a line that a person typed, and says whether it did. A refused script or program is left out,
    /// since a replay takes recorded ones on trust and would seat it.
    pub fn push_typed(&mut self, line: &str, accepted: bool) -> bool {
        let is_external = |name: &str| matches!(Entrant::parse(name), Ok(Entrant::Bot(bot)) if bot.contains('@') || self.transcript.external_bots.iter().any(|it| same_name(it, &bot)));
        let is_kept = accepted || !names_in(line).any(|name| script_of(name).is_some() || is_external(name));
        if is_kept {
            self.push(Step::Type(line.to_owned()));
        }
        is_kept
    }

    /// Adds an `expect` for the result of each game that has ended since the last call.
    pub fn close_games(&mut self, results: &[GameResult]) {
        // A script may have left the result unsaid.
        for result in results.iter().skip(self.closed_games).filter(|result| !result.announcement.trim().is_empty()) {
            self.push(Step::Expect(result.announcement.clone()));
        }
        self.closed_games = results.len();
    }

    /// The recording as it was before a typed line, counted from 0, and that line. `None` if the
    /// line cannot be taken out of the resumed file. [`Recording::count_closed_games`] must follow.
    pub fn before_typed_line(&self, number: usize) -> Option<(Self, String)> {
        let typed = self.transcript.steps.iter().enumerate().filter_map(|(at, step)| match &step.value {
            Step::Type(text) => Some((at, step.line, text)),
            _ => None,
        });
        let (at, line, text) = typed.into_iter().nth(number)?;
        let mut shorter = self.clone();
        shorter.transcript.steps.truncate(at);
        if let Some((splice, given)) = shorter.resumed.as_mut().filter(|(_, given)| at < *given) {
            let cut = splice.cut(line, &shorter.transcript)?;
            let moves = self.transcript.steps[at..*given].iter().map(|step| &step.value);
            let moves = moves.filter(|step| !matches!(step, Step::Expect(_) | Step::Reject(_)));
            // Only what recording those moves would write again is no loss.
            shorter.has_cut_writing |= cut.with_steps(moves) != splice.with_steps([].into_iter());
            (*splice, *given) = (cut, at);
        }
        Some((shorter, text.clone()))
    }

    /// Whether it lacks something that a person may have written in the file that it goes on from.
    pub fn has_cut_writing(&self) -> bool {
        self.has_cut_writing
    }

    /// Says how many finished games need no `expect` from [`Recording::close_games`].
    pub fn count_closed_games(&mut self, count: usize) {
        self.closed_games = count;
    }

    /// The transcript with the bots' moves of this run left out. Replaying it runs those bots again,
    /// which brings their memory and their generators back to where they were.
    pub fn with_live_bots(&self) -> Transcript {
        let mut transcript = self.transcript.clone();
        transcript.steps.retain(|step| step.line > 0 || !matches!(step.value, Step::Played(_)));
        transcript
    }

    /// Whether `check` is to run its bots: one of them is a file, and a resumed one does not already take any on trust.
    fn runs_bots(&self) -> bool {
        let seats_file = |steps: &[Lined<Step>]| {
            steps
                .iter()
                .any(|step| matches!(&step.value, Step::Type(line) if names_in(line).any(|it| script_of(it).is_some())))
        };
        let mut players = self.transcript.players.iter().flat_map(|players| &players.value);
        let (old, new) = self.transcript.steps.split_at(self.resumed.as_ref().map_or(0, |(_, given)| *given));
        let is_seated = self.resumed.is_none() && players.any(|name| script_of(&name.value).is_some());
        self.transcript.runs_bots || is_seated || (seats_file(new) && !seats_file(old))
    }

    /// The text of a file in `folder`. Beside a resumed file, that is its text with the new steps
    /// added. Anywhere else it is written anew, with its paths changed to start from there.
    pub fn text_in(&self, folder: &Path) -> String {
        let stays = folder.canonicalize().ok() == self.transcript.folder.canonicalize().ok();
        if let Some((splice, given)) = self.resumed.as_ref().filter(|_| stays) {
            let text = splice.with_steps(self.transcript.steps[*given..].iter().map(|step| &step.value));
            let version = format!("version: {VERSION}\n");
            // The keys of a file that dicecup began stand one to a line, with this first.
            let gains_key = self.runs_bots() && !self.transcript.runs_bots && text.starts_with(&version);
            let text = if gains_key { text.replacen(&version, &format!("{version}run_bots: true\n"), 1) } else { text };
            return text.replacen(&self.rolls_line, &rolls_line(&self.transcript), 1);
        }
        let mut moved = Transcript { runs_bots: self.runs_bots(), ..self.transcript.clone() };
        let move_path = |path: &str| moved_path(path, &self.transcript.folder, folder).filter(|_| !stays);
        let rebase = |name: &str| Some(Entrant::Bot(move_path(&script_of(name)?)?).to_string());
        if let GameSource::Named(name) = &mut moved.game.value
            && is_script_path(name)
            && let Some(path) = move_path(name)
        {
            *name = path;
        }
        if let Some(source) = &mut moved.source
            && let Some(path) = move_path(&source.value)
        {
            source.value = path;
        }
        for name in moved.players.iter_mut().flat_map(|players| &mut players.value) {
            name.value = rebase(&name.value).unwrap_or_else(|| name.value.clone());
        }
        for step in &mut moved.steps {
            if let Step::Type(line) = &mut step.value {
                let names = line
                    .split(',')
                    .map(|name| rebase(name).filter(|new| !new.contains(',')).unwrap_or_else(|| name.to_owned()));
                *line = joined(names, ",");
            }
        }
        moved.to_yaml()
    }
}

fn rolls_line(transcript: &Transcript) -> String {
    format!("\nrolls: {}", list(&transcript.rolls))
}

/// What a typed line may name: one player, or several.
fn names_in(line: &str) -> impl Iterator<Item = &str> {
    line.split(',').chain([line])
}

fn script_of(name: &str) -> Option<String> {
    match Entrant::parse(name) {
        Ok(Entrant::Bot(path)) if is_bot_in_file(&path) => Some(path),
        _ => None,
    }
}

/// A relative path as seen from another folder.
pub fn moved_path(path: &str, from: &Path, to: &Path) -> Option<String> {
    let file = from.canonicalize().ok()?.join(path);
    let moved = pathdiff::diff_paths(file, to.canonicalize().ok()?).filter(|_| Path::new(path).is_relative())?;
    Some(joined(moved.iter().map(|part| part.to_string_lossy()), "/"))
}
