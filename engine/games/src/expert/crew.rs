//! Threads that play the tables of each round. Each keeps a game of its own, and any may take any table.

use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{Builder, Scope};

use dicecup_rules::game::PlayError;
use dicecup_script::with_large_stack;

use super::practice::{Orders, Practice};
use crate::position::{Opening, Position};

/// Tables, each with its number and the error that stopped it.
type Played = Vec<(usize, Practice, Result<(), PlayError>)>;

struct Round {
    orders: Arc<Orders>,
    waiting: Mutex<Vec<Practice>>,
}

impl Round {
    fn play(&self, opening: &dyn Position) -> Played {
        let next = || {
            let mut waiting = self.waiting.lock().unwrap_or_else(PoisonError::into_inner);
            waiting.pop().map(|table| (waiting.len(), table))
        };
        let play = |(number, mut table): (usize, Practice)| {
            let result = table.play(opening, &self.orders);
            (number, table, result)
        };
        std::iter::from_fn(next).map(play).collect()
    }
}

/// The calling thread, and its helpers. They are plain threads for the reason that a solver's are.
pub struct Crew<'a> {
    opening: &'a dyn Position,
    helpers: Vec<(Sender<Arc<Round>>, Receiver<Played>)>,
}

impl<'a> Crew<'a> {
    /// A helper that cannot be started only leaves more for the others.
    pub fn new<'s>(
        scope: &'s Scope<'s, '_>,
        (here, elsewhere): (&'a dyn Position, &'s Opening),
        threads: usize,
    ) -> Self {
        let start = |_| {
            let ((orders, rounds), (results, played)) = (mpsc::channel::<Arc<Round>>(), mpsc::channel());
            let help = move || {
                let opening = elsewhere();
                for round in rounds {
                    let _ =
                        results.send(opening.as_ref().map_or_else(|_| Vec::new(), |opening| round.play(&**opening)));
                }
            };
            Builder::new().spawn_scoped(scope, || with_large_stack(help)).ok().map(|_| (orders, played))
        };
        Self { opening: here, helpers: (1..threads).filter_map(start).collect() }
    }

    /// Plays every table, and meanwhile runs `beside`. The error is that of the first table that has one.
    pub fn play(
        &self,
        tables: &mut Vec<Practice>,
        orders: &Arc<Orders>,
        beside: impl FnOnce(),
    ) -> Result<(), PlayError> {
        let round = Arc::new(Round { orders: Arc::clone(orders), waiting: std::mem::take(tables).into() });
        self.helpers.iter().for_each(|(orders, _)| _ = orders.send(Arc::clone(&round)));
        beside();
        let mut played = round.play(self.opening);
        played.extend(self.helpers.iter().flat_map(|(_, played)| played.recv().expect("a helper answers every round")));
        played.sort_by_key(|(number, ..)| *number);
        played.into_iter().try_for_each(|(_, table, result)| result.map(|()| tables.push(table)))
    }
}
