//! Plays many games, on all threads.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError, RwLock};
use std::time::{Duration, SystemTime};

use dicecup_games::catalog::SharedCatalog;
use dicecup_script::with_large_stack;

use super::game::{GameError, Habits, Referee};
use super::observed::Observed;
use super::summary::{Games, Summary};
use crate::process::Strays;

/// After so many games that hang or never end, no more are begun: each costs a long wait.
const MOST_HANGS: u64 = 3;
/// The last games of a run, which may each wait for the clock.
const MOST_WAITS: u64 = 60;
/// The clock that a program reads may be this far behind ours.
const CLOCK_LAG: Duration = Duration::from_millis(20);

impl Referee<'_> {
    /// Sleeps until a program that is seeded by the clock gets a new seed.
    fn wait_for_clock(&self) {
        let second = || SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        let began = second();
        while second() == began && !self.interrupted.load(Relaxed) {
            std::thread::sleep(CLOCK_LAG);
        }
        std::thread::sleep(CLOCK_LAG);
    }

    /// Plays all games, or fewer if the adapter cannot go on or the program keeps hanging, or on an interruption.
    /// `played` counts them for another thread.
    pub fn run(&self, catalog: &SharedCatalog, played: &AtomicU64) -> Result<Summary, String> {
        let _strays = Strays::adopt();
        let (all, begun) = (Mutex::new(Games::default()), AtomicU64::new(0));
        let games = || all.lock().unwrap_or_else(PoisonError::into_inner);
        let (habits, is_over) = (Habits::default(), AtomicBool::new(false));
        let should_wait = || {
            let left = self.games.saturating_sub(begun.load(Relaxed));
            (1..=MOST_WAITS).contains(&left) && !is_over.load(Relaxed) && games().wants_wait(self.adapter)
        };
        // A game that waits for the clock runs alone, so that no other has its seed.
        let floor = RwLock::new(());
        let play = || {
            let game = self.adapter.rules.load_game(&catalog.for_thread()).map_err(|error| error.to_string())?;
            let start = Observed::start(&*game, self.adapter.names.players.len()).map_err(|error| error.to_string())?;
            loop {
                let alone = should_wait().then(|| floor.write()).filter(|_| should_wait());
                let _shared = alone.is_none().then(|| floor.read());
                let number = begun.fetch_add(1, Relaxed) + 1;
                if number > self.games || is_over.load(Relaxed) {
                    return Ok(());
                }
                if alone.is_some() {
                    self.wait_for_clock();
                }
                let mut record = match self.play(number, &start, &habits) {
                    Err(GameError::Interrupted) => return Ok(()),
                    record => record.map_err(|error| error.to_string())?,
                };
                record.has_waited = alone.is_some();
                let mut games = games();
                games.add(record);
                played.fetch_add(1, Relaxed);
                is_over.fetch_or(games.has_obstacle() || games.hangs() >= MOST_HANGS, Relaxed);
            }
        };
        let results = rayon::broadcast(|_| with_large_stack(play).inspect_err(|_| is_over.store(true, Relaxed)));
        results.into_iter().collect::<Result<(), String>>()?;
        Ok(all.into_inner().unwrap_or_else(PoisonError::into_inner).close())
    }
}
