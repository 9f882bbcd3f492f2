//! Turns a game into frames: one for each moment that a player should see.
//!
//! A session runs from one decision to the next without a stop, and drops its table at the end. So a second
//! table is given the same dice and moves one at a time, and is looked at after each.

mod frame;
mod history;
mod own;
mod pigs;
mod tiles;
mod yahtzee;

use std::sync::Arc;

pub use frame::{Ask, Card, Choice, Column, Die, Frame, Picture, Step, Tone};
pub use history::{History, Walk};
pub use yahtzee::kept_by;

use self::frame::{Moment, Sketcher};
use crate::definition::Instance;
use crate::dialogue::Printed;
use crate::game::{Game, Need};
use crate::games::pigs::rules::Pigs;
use crate::games::tiles::rules::Tiles;
use crate::games::yahtzee::rules::Yahtzee;
use crate::session::SessionError;

/// Follows one game as its history grows.
pub struct Follower {
    walk: Walk,
    sketcher: Box<dyn Sketcher>,
    frame: Frame,
    has_begun: bool,
    /// By seat.
    pub has_moved: Vec<bool>,
}

impl Follower {
    pub fn new(game: &dyn Instance, history: &History) -> Result<Self, SessionError> {
        let sketcher: Box<dyn Sketcher> = match game.family() {
            Yahtzee::FAMILY => Box::new(yahtzee::CardSketcher),
            Tiles::FAMILY => Box::<tiles::TilesSketcher>::default(),
            Pigs::FAMILY => Box::<pigs::RaceSketcher>::default(),
            _ => Box::<own::ScriptSketcher>::default(),
        };
        Ok(Self {
            walk: Walk::new(game, history)?,
            sketcher,
            frame: Frame::blank(history.names.len()),
            has_begun: false,
            has_moved: vec![false; history.names.len()],
        })
    }

    /// The frames of what has happened since the last call. The last one says what the game waits for.
    pub fn follow(&mut self, history: &History) -> Result<Vec<Arc<Frame>>, SessionError> {
        let mut frames = Vec::new();
        if !std::mem::replace(&mut self.has_begun, true) {
            self.look(Step::Start, history, &mut frames);
        }
        while let Some(step) = self.walk.next(history) {
            self.walk.take(step)?;
            if let Step::Move { seat, .. } = step {
                self.has_moved[seat] = true;
            }
            self.look(step, history, &mut frames);
        }
        Ok(frames)
    }

    fn look(&mut self, step: Step, history: &History, frames: &mut Vec<Arc<Frame>>) {
        let (table, frame) = (&*self.walk.table, &mut self.frame);
        (frame.scores, frame.moves, frame.is_throw) = (table.parts().scores, self.walk.moves, false);
        (frame.ask, frame.prompt, frame.choices) = Default::default();
        let moment = self.sketcher.tell(step, table, frame);
        let ask = match table.need() {
            Need::Roll { .. } if self.walk.next(history).is_some() => Ask::Nothing,
            Need::Roll { .. } => Ask::Throw,
            Need::Move { .. } => Ask::Move,
            Need::Over => Ask::Over { winners: table.finish(&mut Printed::default()).winners },
        };
        if moment == Moment::TurnEnd {
            frames.push(Arc::new(frame.clone()));
            frame.end_turn();
            frame.is_throw = false;
        }
        frame.round = table.round();
        self.sketcher.pose(table, frame);
        match table.need() {
            Need::Move { seat } => frame.seat = seat,
            Need::Roll { .. } if matches!(ask, Ask::Throw) => {
                let mut prompt = Printed::default();
                table.prompt(&mut prompt);
                prompt.stdout().trim().clone_into(&mut frame.prompt);
            }
            _ => {}
        }
        if moment == Moment::Seen || !matches!(ask, Ask::Nothing) {
            frames.push(Arc::new(Frame { ask, ..frame.clone() }));
        }
    }
}
