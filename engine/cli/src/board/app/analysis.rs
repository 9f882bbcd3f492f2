//! What the analyst has been asked about one game, and what it has said.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use dicecup_games::position::Judgement;

use crate::board::frames::History;
use crate::board::messages::{Advice, Answer, Question, Topic};

/// No two versions of any games share a number, so a late answer is never taken for another game's.
static VERSIONS: AtomicU64 = AtomicU64::new(0);

pub struct AskedHint {
    /// How many moves came before its position.
    moves: usize,
    pub advice: Option<Result<Advice, String>>,
}

#[derive(Default)]
pub struct Analysis {
    version: u64,
    pub hint: Option<AskedHint>,
    /// One for each move, as far as they have come.
    pub judgements: Vec<Judgement>,
    /// How many moves it has been asked to judge.
    asked: usize,
    /// Why it judges none.
    pub refusal: Option<String>,
    /// Whether it has answered, so that more questions cost little.
    pub is_ready: bool,
}

impl Analysis {
    /// Forgets all about the moves from this one on.
    pub fn go_back_to(&mut self, moves: usize) {
        self.judgements.truncate(moves);
        (self.version, self.hint, self.asked) = (VERSIONS.fetch_add(1, Relaxed), None, self.judgements.len());
    }

    pub fn ask_for_hint(&mut self, history: &Arc<History>, moves: usize) -> Question {
        self.hint = Some(AskedHint { moves, advice: None });
        Question { version: self.version, history: Arc::clone(history), topic: Topic::Hint(moves) }
    }

    /// A question about the moves that are not judged yet, unless one is still open.
    pub fn ask_for_costs(&mut self, history: &Arc<History>) -> Option<Question> {
        if self.is_judging() || self.refusal.is_some() || self.asked == history.moves.len() {
            return None;
        }
        let from = std::mem::replace(&mut self.asked, history.moves.len());
        Some(Question { version: self.version, history: Arc::clone(history), topic: Topic::Costs(from) })
    }

    pub fn is_judging(&self) -> bool {
        self.refusal.is_none() && self.judgements.len() < self.asked
    }

    /// Says whether the hint has changed.
    pub fn hear(&mut self, version: u64, answer: Answer) -> bool {
        match answer {
            _ if version != self.version => {}
            Answer::Hint(moves, advice) => {
                self.is_ready |= advice.is_ok();
                if let Some(hint) = self.hint.as_mut().filter(|hint| hint.moves == moves) {
                    hint.advice = Some(advice);
                    return true;
                }
            }
            Answer::Costs(Ok(judgements)) => {
                self.judgements.extend(judgements);
                self.is_ready = true;
            }
            Answer::Costs(Err(refusal)) => self.refusal = Some(refusal),
        }
        false
    }
}
