//! The position while a step runs, with a record of what the step reads and writes.

use std::cell::{OnceCell, RefCell, RefMut};
use std::hash::BuildHasher;
use std::sync::Arc;

use rhai::Position;
use rustc_hash::{FxBuildHasher, FxHashSet};

use dicecup_rules::game::{Datum, Note};
use dicecup_script::Native;

use crate::games::own::blueprint::Blueprint;
use crate::games::own::slots::{SEAT, SEATS};
use crate::games::own::template::Template;

/// Lines that one step may say, and notes that it may make.
pub const MAX_SAYS: usize = 1000;

/// What the functions of one engine share.
#[derive(Default)]
pub struct Stage {
    /// Known once the top level has run.
    pub blueprint: OnceCell<Arc<Blueprint>>,
    pub frame: RefCell<RunningStep>,
}

impl Stage {
    /// The game, for a function that only steps may call.
    pub fn blueprint(&self, function: &str) -> Native<&Arc<Blueprint>> {
        self.blueprint
            .get()
            .ok_or_else(|| format!("`{function}` belongs in a step of an own game, such as `fn turn(game)`").into())
    }

    /// Refuses a function of games with secrets, if the game could not be told to be one when it was loaded.
    pub fn secrets(&self, function: &str) -> Native<()> {
        if self.blueprint(function)?.has_secrets {
            return Ok(());
        }
        Err(format!("`{function}` must be called by its name, which no function of the script may have too").into())
    }

    pub fn frame(&self) -> RefMut<'_, RunningStep> {
        self.frame.borrow_mut()
    }
}

#[derive(Clone, Copy, Default)]
struct Touch {
    /// Its value from before the step was read.
    is_read: bool,
    is_written: bool,
    written_at: Position,
}

#[derive(Default)]
pub struct RunningStep {
    slots: Vec<Datum>,
    touches: Vec<Touch>,
    /// In the order read.
    pub reads: Vec<usize>,
    pub says: Vec<Template>,
    pub notes: Vec<Note>,
    /// What else `game` has, if it is seen from one seat. That is then the first player, and only its secrets can be read.
    pub extras: Option<Vec<(&'static str, Datum)>>,
    /// Each number or boolean to which `+` has joined a text, hashed with the result.
    joins: FxHashSet<u64>,
    /// What it is, if it is no step and so may only look.
    onlooker: Option<&'static str>,
}

impl RunningStep {
    pub fn new(slots: &[Datum], onlooker: Option<&'static str>) -> Self {
        Self { slots: slots.to_vec(), touches: vec![Touch::default(); slots.len()], onlooker, ..Self::default() }
    }

    pub fn read(&mut self, slot: usize) -> &Datum {
        let touch = &mut self.touches[slot];
        if !touch.is_read && !touch.is_written {
            touch.is_read = true;
            self.reads.push(slot);
        }
        &self.slots[slot]
    }

    pub fn seats(&mut self) -> usize {
        self.read(SEATS).as_number().unwrap_or(1) as usize
    }

    /// The seat of the player so many seats after the mover.
    pub fn seat_of(&mut self, player: usize) -> usize {
        (self.read(SEAT).as_number().unwrap_or(0) as usize + player) % self.seats()
    }

    /// How many seats after the mover a seat is.
    pub fn player_in(&mut self, seat: usize) -> usize {
        (seat + self.seats() - self.seat_of(0)) % self.seats()
    }

    /// Notes that `+` has made a text of a number or a boolean.
    pub fn note_join(&mut self, value: &Datum, text: &str) {
        self.joins.insert(FxBuildHasher.hash_one((value, text)));
    }

    /// The text that a slot would get in place of a number, if it is that number with something joined to it.
    pub fn joined_text<'v>(&self, slot: usize, value: &'v Datum) -> Option<&'v Datum> {
        fn find<'v>(old: &Datum, new: &'v Datum, joins: &FxHashSet<u64>) -> Option<&'v Datum> {
            match (old, new) {
                (Datum::List(old), Datum::List(new)) => {
                    old.iter().zip(&**new).find_map(|(old, new)| find(old, new, joins))
                }
                (Datum::Number(_) | Datum::Flag(_), Datum::Word(text)) => {
                    joins.contains(&FxBuildHasher.hash_one((old, &**text))).then_some(new)
                }
                _ => None,
            }
        }
        // What a step does must not depend on a slot that it has not read.
        let Touch { is_read, is_written, .. } = self.touches[slot];
        ((is_read || is_written) && !self.joins.is_empty()).then(|| find(&self.slots[slot], value, &self.joins))?
    }

    /// Where a slot was last written, and what it holds, if it was.
    pub fn last_write(&self, slot: usize) -> Option<(Position, &Datum)> {
        self.touches[slot].is_written.then(|| (self.touches[slot].written_at, &self.slots[slot]))
    }

    pub fn write(&mut self, slot: usize, value: Datum, position: Position) -> Native<()> {
        // Rhai writes a property back after calling any method on it, changed or not.
        if self.touches[slot].is_read && self.slots[slot] == value {
            return Ok(());
        }
        self.refuse_onlooker("change a field")?;
        self.slots[slot] = value;
        self.touches[slot] = Touch { is_written: true, written_at: position, ..self.touches[slot] };
        Ok(())
    }

    pub fn say(&mut self, line: Template) -> Native<()> {
        self.refuse_onlooker("call `say`")?;
        if self.says.len() == MAX_SAYS {
            return Err("this step has passed the limit of 1,000 calls of `say`".into());
        }
        self.says.push(line);
        Ok(())
    }

    pub fn note(&mut self, note: Note) -> Native<()> {
        self.refuse_onlooker("call `note`")?;
        if self.notes.len() == MAX_SAYS {
            return Err("this step has passed the limit of 1,000 calls of `note`".into());
        }
        self.notes.push(note);
        Ok(())
    }

    /// The slots that were written, with their values.
    pub fn writes(&self) -> Vec<(usize, Datum)> {
        let written = (0..self.slots.len()).filter(|&slot| self.touches[slot].is_written);
        written.map(|slot| (slot, self.slots[slot].clone())).collect()
    }

    fn refuse_onlooker(&self, what: &str) -> Native<()> {
        if let Some(onlooker) = self.onlooker {
            Err(format!("{onlooker} cannot {what}, since it runs only when someone is looking").into())
        } else {
            Ok(())
        }
    }
}
