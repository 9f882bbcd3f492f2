//! What a folder's transcripts already show of a game.

use std::path::Path;

use dicecup_games::catalog::Catalog;
use dicecup_games::session::SessionError;
use dicecup_rules::dialogue::is_script_path;
use dicecup_rules::game::Need;

use super::Request;
use super::failure::{Place, place_of};
use super::play::{Act, Play, Seen, Subject};
use crate::check::discover;
use crate::transcript::{Cause, GameSource, Input, Transcript};

/// The transcripts of one game, with one choice of settings.
#[derive(Default)]
pub struct Present {
    pub files: usize,
    /// The first game of each.
    pub plays: Vec<Play>,
    /// All that is typed in each that goes through set-up.
    pub typed: Vec<Vec<String>>,
    /// Those that end in an error, with where that is.
    pub failing: Vec<(Place, Transcript)>,
}

fn is_for(request: &Request, transcript: &Transcript) -> bool {
    let GameSource::Named(name) = &transcript.game.value else { return false };
    let file = |folder: &Path, name: &str| folder.join(name).canonicalize().ok().filter(|_| is_script_path(name));
    let is_same = match (file(&transcript.folder, name.trim()), file(Path::new("."), request.game)) {
        (None, None) => name.trim().eq_ignore_ascii_case(request.game),
        (one, other) => one == other,
    };
    is_same
        && transcript.set.len() == request.set.len()
        && transcript.set.iter().all(|it| request.set.contains(&it.value))
}

/// Reads a folder. What is no transcript is for `check` to complain of.
pub fn read(request: &Request, subject: &Subject, catalog: &Catalog) -> Present {
    let mut present = Present::default();
    for path in discover(&[request.folder.to_owned()]).transcripts {
        let Ok(mut transcript) = Transcript::load(&path) else { continue };
        transcript.use_source();
        if !is_for(request, &transcript) {
            continue;
        }
        present.files += 1;
        let mut lines = Vec::new();
        let replayed = transcript.load_game(catalog).and_then(|game| {
            transcript.replay_watched(&game, &transcript.setup(&*game)?, catalog, &mut |session, line, _| {
                lines.extend((session.table().is_some() && session.logs().len() == 1).then(|| line.to_owned()));
            })
        });
        match replayed {
            Ok((replay, session)) if transcript.has_snapshot && transcript.position.is_none() => {
                let seats = session.logs().first().map(|log| log.players.len());
                present.plays.extend(seats.and_then(|seats| play_of(subject, seats, &replay.rolls, lines).ok()));
                let typed = replay
                    .exchanges
                    .into_iter()
                    .filter_map(|it| if let Input::Line(line) = it.input.value { Some(line) } else { None });
                present.typed.extend(transcript.players.is_none().then(|| typed.collect()));
            }
            Ok(_) => {}
            Err(error) => {
                if let Cause::Session(error) = &*error.cause {
                    present.failing.push((place_of(error), transcript));
                }
            }
        }
    }
    present
}

fn play_of(subject: &Subject, seats: usize, rolls: &[u32], lines: Vec<String>) -> Result<Play, SessionError> {
    let (mut seen, mut acts, mut rolls, mut lines) =
        (Seen::default(), Vec::new(), rolls.iter().copied().peekable(), lines.into_iter());
    let mut watched = subject.start(seats, &mut seen)?;
    loop {
        let (act, taken) = match watched.need() {
            Need::Roll { sides } if sides == 1 || rolls.peek().is_some() => {
                watched.throw(|_, die| rolls.next_if(|_| die.sides > 1).unwrap_or(1), &mut seen)
            }
            Need::Move { .. } if let Some(act) = lines.next().map(Act::Line) => {
                (act.clone(), watched.take(&act, &mut seen))
            }
            _ => return Ok(Play { seats, seed: None, acts }),
        };
        acts.push(taken.map(|()| act)?);
    }
}
