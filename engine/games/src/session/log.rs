//! What a session remembers of its games.

use dicecup_rules::dialogue::Entrant;

use super::{Session, Stage, StepReport};

/// One game, finished or not.
pub struct GameLog {
    /// By seat.
    pub players: Vec<Entrant>,
    /// Their names in the reports of its steps.
    pub shown_names: Vec<String>,
    /// The reports that nobody had taken when it ended.
    pub(super) reports: Vec<StepReport>,
}

impl Session {
    /// The games that have begun.
    pub fn logs(&self) -> &[GameLog] {
        &self.logs
    }

    /// The steps of one of those games since the last call, if its set-up asked for them.
    pub fn take_steps(&mut self, game: usize) -> Vec<StepReport> {
        std::mem::take(match &mut self.stage {
            Stage::Playing(seated) if game + 1 == self.logs.len() => &mut seated.table.reports,
            _ => &mut self.logs[game].reports,
        })
    }
}
