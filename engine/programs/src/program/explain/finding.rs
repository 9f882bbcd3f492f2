//! One thing that is wrong with a run.

use dicecup_transcripts::check::{Cause, Problem};

use crate::program::model::Model;

/// Something wrong, and the cue at which it showed.
pub struct Finding {
    pub cue: usize,
    pub problem: Problem,
}

impl Finding {
    pub fn new(model: &Model, cue: usize, message: String, details: String, causes: Vec<Cause>) -> Self {
        let line = Some(model.cues[cue].input.line).filter(|&line| line > 0);
        Self { cue, problem: Problem { line, message, details, causes } }
    }
}
