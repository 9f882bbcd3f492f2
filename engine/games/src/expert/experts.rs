//! What `expert` knows of each game in a run: that it is solved in a moment, or else a trained bot.

use std::collections::HashMap;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use dicecup_bundled::{EXPERTS, OWN_GAMES, QUICKLY_SOLVED, TOO_LARGE};
use dicecup_rules::game::PlayError;
use dicecup_rules::solve::{Effort, Goal, Objective, Solution, Solutions, Task};

use super::{TrainedBot, Training, train};
use crate::position::{Origin, Playable};

/// The most work of a solve that `expert` waits for, in the steps of [`dicecup_rules::solve::Size`].
const QUICK_STEPS: f64 = 3e9;
/// So that a sweep of many games needs no more memory than a few.
const KEPT: usize = 32;

/// By key, what the first thread to need it works out, while any others wait.
#[derive(Debug)]
struct OncePerKey<T>(Mutex<HashMap<String, Arc<OnceLock<T>>>>);

impl<T> Default for OncePerKey<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T: Clone> OncePerKey<T> {
    fn get(&self, key: &str, make: impl FnOnce() -> T) -> T {
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if all.len() >= KEPT && !all.contains_key(key) {
            all.clear();
        }
        let slot = Arc::clone(all.entry(key.to_owned()).or_default());
        drop(all);
        slot.get_or_init(make).clone()
    }
}

/// A game without decisions is learned only for its chances, which takes less.
const LUCK_EFFORT: f64 = 0.1;

/// The solutions and the trained bots that the threads of one run share.
#[derive(Debug, Default)]
pub struct Experts {
    /// The solutions, whose cache keeps the bots too.
    pub solutions: Solutions,
    are_quick: OncePerKey<bool>,
    bots: OncePerKey<Result<Arc<TrainedBot>, PlayError>>,
}

/// The name of a bundled own game whose script and settings are unchanged.
fn bundled_name<G: Playable>(game: &G) -> Option<&'static str> {
    game.plain_script().and_then(|text| OWN_GAMES.iter().find(|script| script.text == text)).map(|script| script.name)
}

fn shipped<G: Playable>(game: &G, seats: usize) -> Option<&'static [u8]> {
    let name = bundled_name(game).filter(|_| seats == 2)?;
    EXPERTS.iter().find(|(game, _)| *game == name).map(|(_, bytes)| *bytes)
}

fn key_of<G: Playable>(game: &G, what: std::fmt::Arguments) -> String {
    format!("{what}\n{}", game.cache_key().unwrap_or_else(|| format!("{game:?}")))
}

/// What a trained bot plays for.
pub fn goal_at<G: Playable>(game: &G, seats: usize) -> Goal {
    if seats > 1 { Goal::Win } else { game.usual_goal(seats) }
}

/// Whether the solver is known to refuse a game from its start.
pub fn is_known_too_large<G: Playable>(game: &G) -> bool {
    bundled_name(game).is_some_and(|name| TOO_LARGE.contains(&name))
}

/// Whether a game is solved in a moment, if that can be told without trying.
fn is_surely_quick<G: Playable>(game: &G, objective: Objective) -> Option<bool> {
    match game.size(objective) {
        Err(_) => Some(false),
        Ok(size) if !G::IS_SCRIPTED => Some(size.steps <= QUICK_STEPS),
        Ok(_) => bundled_name(game).map(|name| objective.seats <= 2 && QUICKLY_SOLVED.contains(&name)),
    }
}

/// Whether `expert` plays at a table without first learning the game.
pub fn is_ready<G: Playable>(game: &G, seats: usize) -> bool {
    !game.has_decisions()
        || shipped(game, seats).is_some()
        || is_surely_quick(game, game.objective_at(seats)) == Some(true)
}

impl Experts {
    /// Those of a run that has these solutions.
    pub fn new(solutions: Solutions) -> Self {
        Self { solutions, ..Self::default() }
    }

    /// Whether an objective is solved in a moment. That is counted, so it does not depend on what has been solved.
    pub fn is_quickly_solved<G: Playable>(&self, game: &Arc<G>, objective: Objective) -> bool {
        is_surely_quick(&**game, objective).unwrap_or_else(|| {
            let key = key_of(&**game, format_args!("quick {objective:?}"));
            self.are_quick.get(&key, || {
                let cache = self.solutions.cache();
                cache.and_then(|cache| cache.load(&key)).map_or_else(
                    || {
                        let is_quick = self.try_solving(game, objective).is_some();
                        cache.inspect(|cache| cache.save(&key, &[is_quick.into()]));
                        is_quick
                    },
                    |kept| kept == [1],
                )
            })
        })
    }

    fn try_solving<G: Playable>(&self, game: &Arc<G>, objective: Objective) -> Option<()> {
        // What this thread's game remembers of its steps would count as less work.
        let fresh = G::of_identity(&game.identity()).ok()?;
        let solution =
            Solution::new(&*fresh, objective, &Effort { most_steps: QUICK_STEPS, ..Effort::default() }).ok()?;
        self.solutions.prepare(game, objective).ok()?.keep(|| Ok(solution)).ok().map(drop)
    }

    /// The bot for a table: one that is shipped or cached, or else one that is trained now.
    pub fn trained<G: Playable>(&self, game: &Arc<G>, seats: usize) -> Result<Arc<TrainedBot>, PlayError> {
        let (key, cache) = (key_of(&**game, format_args!("expert {seats}")), self.solutions.cache());
        self.bots.get(&key, || {
            let kept = shipped(&**game, seats).map(<[u8]>::to_vec).or_else(|| cache?.load(&key));
            if let Some(bot) = kept.and_then(|bytes| TrainedBot::from_bytes(&bytes).ok()) {
                return Ok(bot.into());
            }
            let (progress, usual) = (cache.map(|cache| cache.watch(Task::Training)), Effort::default());
            let (progress, stop) = (progress.as_deref().unwrap_or(usual.progress), &AtomicBool::new(false));
            let training = Training {
                seed: 0,
                effort: if game.has_decisions() { 1.0 } else { LUCK_EFFORT },
                threads: usual.threads,
                progress,
                stop,
            };
            let bot = train(&Origin::opening(game, seats), goal_at(&**game, seats), &training)?.bot;
            cache.inspect(|cache| cache.save(&key, &bot.to_bytes()));
            Ok(bot.into())
        })
    }
}
