//! Finds hints, the costs of moves and a script's pictures, in positions that the session has saved.

use std::sync::Arc;

use dicecup_games::catalog::Catalog;
use dicecup_games::position::{Counsel, Judgement, Position, SavedPosition, Telling, judge};
use dicecup_games::session::{Hint, SessionError};
use dicecup_games::sketch::Line;
use dicecup_transcripts::transcript::Transcript;

use super::frames::History;
use super::messages::{Advice, Answer, Question, Topic};
use crate::CliError;

pub const MOVES_SHOWN: usize = 5;

/// This thread's copy of a game, which keeps the solution that it has used.
struct Opened {
    origin: Arc<Transcript>,
    position: Box<dyn Position>,
}

/// Answers questions on one thread.
#[derive(Default)]
pub struct Analyst(Option<Opened>);

impl Analyst {
    pub fn answer(&mut self, Question { history, topic, .. }: &Question, catalog: &Catalog) -> Answer {
        let (opened, counsel) = (self.open(history, catalog), Counsel::hurried(catalog.experts()));
        match *topic {
            Topic::Hint(moves) => {
                Answer::Hint(moves, opened.and_then(|it| it.advice(history, moves, counsel)).map_err(reason))
            }
            Topic::Costs(from) => {
                Answer::Costs(opened.and_then(|it| it.judgements(history, from, counsel)).map_err(reason))
            }
        }
    }

    /// What a script's `screen` draws of a position, or its error.
    pub fn screen(
        &mut self,
        history: &History,
        (saved, seat): (&SavedPosition, usize),
        size: [usize; 2],
        catalog: &Catalog,
    ) -> Result<Vec<Line>, String> {
        let Opened { position, .. } = self.open(history, catalog).map_err(reason)?;
        position.restore(saved);
        position.rules().screen(&**position, seat, &history.names, size).map_err(|error| error.to_string())
    }

    fn open(&mut self, History { origin, names, .. }: &History, catalog: &Catalog) -> Result<&mut Opened, CliError> {
        if let Some(opened) = self.0.take().filter(|opened| Arc::ptr_eq(&opened.origin, origin)) {
            return Ok(self.0.insert(opened));
        }
        let game = origin.load_game(catalog)?;
        let position = match &origin.position {
            Some(given) => game.given_position(&given.value, names.len(), Telling::Silent).map_err(SessionError::from),
            None => game.first_position(names.len(), Telling::Silent).map_err(SessionError::from),
        };
        Ok(self.0.insert(Opened { origin: Arc::clone(origin), position: position? }))
    }
}

/// The cause alone, without advice on other commands' options.
fn reason(error: CliError) -> String {
    let text = if let CliError::Solve(error) = error { error.to_string() } else { error.to_string() };
    text.split(['\n', ';']).next().unwrap_or_default().to_owned()
}

impl Opened {
    fn advice(&mut self, history: &History, moves: usize, counsel: Counsel) -> Result<Advice, CliError> {
        let no_move = || CliError::Usage("there is no move to make".to_owned());
        self.position.restore(history.positions.get(moves).ok_or_else(no_move)?);
        let position = &*self.position;
        let Hint { goal, precision, moves, mix, .. } = Hint::at(position, counsel)?;
        let best = position.moves().swap_remove(moves[0].0).action;
        Ok(Advice {
            goal,
            precision,
            mix: moves.iter().take(MOVES_SHOWN).filter_map(|&(index, _)| mix.get(index).copied()).collect(),
            best_line: position.spell(moves[0].0),
            best_kept: best.argument.filter(|_| best.kind.property == Some("kept")),
            moves: moves.iter().take(MOVES_SHOWN).map(|&(index, value)| (position.in_words(index), value)).collect(),
        })
    }

    fn judgements(&mut self, history: &History, from: usize, counsel: Counsel) -> Result<Vec<Judgement>, CliError> {
        let mut judgements = Vec::new();
        for (before, made) in history.positions.iter().zip(&history.moves).skip(from) {
            self.position.restore(before);
            judgements.push(judge(&*self.position, made.index, counsel)?);
        }
        Ok(judgements)
    }
}
