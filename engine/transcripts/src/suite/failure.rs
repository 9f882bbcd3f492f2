//! The errors that a search meets, and games that cannot end.

use dicecup_games::catalog::Catalog;
use dicecup_games::position::Telling;
use dicecup_games::session::{Detail, Session, SessionError, Setup, Waiting};
use dicecup_rules::dialogue::Entrant;
use dicecup_rules::dice::ChaCha;
use dicecup_rules::game::{Need, PlayError};
use dicecup_script::Fault;

use super::play::{Play, Seen, Subject, Watched};
use super::shrink::{follow, shrink};
use super::style::Style;

/// Random games that are tried for an end, and the moves after which one counts as long.
const GAMES: u64 = 30;
const LONG_GAME: usize = 3000;
/// The work of all of them together, in moves.
const MOST_MOVES: usize = 60_000;
/// A long one cannot end if so many lopsided ways to go on, each of so many acts, do not end it.
const WAYS: usize = 100;
const ACTS_PER_WAY: usize = 500;

/// Where an error is, which tells it from others.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub line: Option<usize>,
    /// Whether the script has passed one of the limits that take long to reach.
    pub is_at_limit: bool,
}

pub fn place_of(error: &SessionError) -> Place {
    let line = match error {
        SessionError::Play(PlayError::Script(cause)) => cause.downcast_ref::<Fault>().and_then(Fault::line),
        _ => None,
    };
    let message = message_of(error);
    Place { line, is_at_limit: message.contains("does not end") || message.contains("passed the limit") }
}

/// An error's first line.
pub fn message_of(error: &SessionError) -> String {
    error.to_string().lines().next().unwrap_or_default().to_owned()
}

/// A short play with the same error.
pub fn shrunk(subject: &Subject, place: &Place, play: &Play) -> Play {
    if place.is_at_limit {
        return play.clone();
    }
    let fails = |play: &Play| {
        follow(subject, play, Telling::Told, |_, _, error| error.is_some_and(|it| place_of(it) == *place))
    };
    shrink(subject, play.clone(), fails)
}

/// The seats and the seed of a game between random bots that gets to where it cannot end, if one does.
pub fn endless_game(subject: &Subject, sizes: &[usize], catalog: &Catalog) -> Option<(usize, u64)> {
    let mut moves = 0..MOST_MOVES;
    for (seed, &seats) in (1..=GAMES).zip(sizes.iter().cycle()) {
        let players = Some(vec![Entrant::Bot("random".to_owned()); seats]);
        let setup =
            Setup { players, detail: Detail::Prompts, ..Setup::new(Some(seed), subject.game.default_generator()) };
        let played = Session::new(&subject.game, &setup, catalog).and_then(|mut session| {
            session.open()?;
            for _ in moves.by_ref().take(LONG_GAME) {
                if session.waiting() != Waiting::Bot {
                    break;
                }
                let line = session.ask_bot()?;
                session.type_for_bot(&line)?;
            }
            Ok(session)
        });
        let is_endless = match &played {
            Ok(_) if moves.is_empty() => return None,
            Ok(session) => session.table().is_some_and(|table| !can_end(&subject.watch(table))),
            Err(error) => message_of(error).contains("does not end"),
        };
        if is_endless {
            return Some((seats, seed));
        }
    }
    None
}

fn can_end(from: &Watched) -> bool {
    let (chance, mut seen) = (&mut ChaCha::new(0), Seen::default());
    (0..WAYS).any(|_| {
        let (mut watched, mut style) = (from.fork(Telling::Silent), Style::any(chance));
        (0..ACTS_PER_WAY).any(|_| style.act(&mut watched, chance, &mut seen).1.is_err() || watched.need() == Need::Over)
    })
}
