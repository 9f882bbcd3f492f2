//! A game's rules, as threads share them and as one thread uses them.

use std::any::Any;
use std::fmt::Debug;
use std::ops::RangeInclusive;
use std::rc::Rc;
use std::sync::Arc;

use super::game_table::GameTable;
use super::observer::{self, Observer};
use super::runner::GameRunner;
use super::{Playable, RunError, Runner, Table};
use crate::bot::position::{GivenPosition, PositionError, place};
use crate::bot::{BotError, Lineage, Recipe, Stepper};
use crate::dialogue::{Lobby, Message, Printed, messages_of};
use crate::dice::Generator;
use crate::game::{ListedSetting, Measure, PlayError, Ranking, Rewording};
use crate::script::{ScriptError, with_large_stack};
use crate::solve::{Effort, Goal, Objective, SolveError, Solver, Worth, worth_from};

/// A game with all its settings, which any thread may hold.
pub trait Definition: Debug + Send + Sync {
    /// The game for this thread.
    fn instance(&self) -> Result<Rc<dyn Instance>, ScriptError>;

    /// Whether a script runs during play, which is quicker inside [`crate::script::with_large_stack`].
    fn is_scripted(&self) -> bool {
        false
    }
}

/// The definition of a game whose tables every thread can read.
pub fn shared<G: Playable + Send + Sync>(game: G) -> Arc<dyn Definition> {
    Arc::new(Arc::new(game))
}

impl<G: Playable + Send + Sync> Definition for Arc<G> {
    fn instance(&self) -> Result<Rc<dyn Instance>, ScriptError> {
        Ok(Rc::new(Arc::clone(self)))
    }
}

/// Why a position has no value.
#[derive(Debug, thiserror::Error)]
pub enum WorthError {
    /// It is no position of this game.
    #[error(transparent)]
    Position(#[from] PositionError),
    /// A bot or the solver has refused.
    #[error(transparent)]
    Bot(#[from] BotError),
}

/// A game on one thread. Methods without a comment are those of the traits behind [`Playable`].
pub trait Instance: Any + Debug {
    /// The name of its family.
    fn family(&self) -> &'static str;
    /// The last round that the rules state, if any.
    fn last_round(&self) -> Option<u32>;
    /// Whether play runs a script.
    fn is_scripted(&self) -> bool;
    fn listed_settings(&self) -> Vec<ListedSetting>;
    fn seats(&self) -> RangeInclusive<usize>;
    fn ranking(&self) -> Ranking;
    fn has_decisions(&self) -> bool;
    fn has_setup(&self) -> bool;
    fn most_sides(&self) -> u32;
    fn face_names(&self) -> Vec<&str>;
    fn default_generator(&self) -> Generator;
    fn measures(&self) -> Vec<Measure>;
    fn explain(&self) -> String;
    fn rewording(&self) -> &Rewording;
    fn messages(&self) -> Vec<&'static Message>;
    fn asks_for_seed(&self) -> bool;
    fn lobby(&self, seed_is_given: bool) -> Box<dyn Lobby>;
    fn usual_goal(&self, seats: usize) -> Goal;
    fn objective_at(&self, seats: usize) -> Objective;

    /// The objective for a goal at a table of this size. Without one, it is what `optimal` plays for.
    fn objective_for(&self, seats: usize, goal: Option<Goal>) -> Objective {
        let usual = self.objective_at(seats);
        goal.filter(|&goal| goal != usual.goal).map_or(usual, |goal| Objective { seats, goal })
    }

    /// What the whole game is worth under best play.
    fn solve(&self, objective: Objective, solver: Solver) -> Result<Worth, SolveError>;

    /// What it is worth between these bots, in turn order. `None` plays the best reply.
    fn solve_between(&self, objective: Objective, bots: &[Option<Recipe>], effort: &Effort) -> Result<Worth, BotError>;

    /// The same from a position, by seat. Without any bot, all play their best.
    fn solve_from(
        &self,
        position: &GivenPosition,
        objective: Objective,
        bots: &[Option<Recipe>],
        effort: &Effort,
    ) -> Result<Worth, WorthError>;

    /// Says why a bot cannot sit at a table of this size, if it cannot. Else gives the names of its constants.
    fn check_bot(&self, recipe: &Recipe, seats: usize) -> Result<Vec<String>, BotError>;

    /// Starts a game between these players, and prints its opening.
    fn table(&self, names: Vec<String>, out: &mut Printed) -> Result<Box<dyn Table>, PlayError>;

    /// The same from a position.
    fn table_at(
        &self,
        position: &GivenPosition,
        names: Vec<String>,
        out: &mut Printed,
    ) -> Result<Box<dyn Table>, PositionError>;

    /// Starts a game that is stepped without text, at its start or from a position.
    fn stepper(&self, seats: usize, position: Option<&GivenPosition>) -> Result<Box<dyn Stepper>, PositionError>;

    /// Builds these bots, to play many games at a table of this size.
    fn runner(&self, bots: &[Recipe], seats: usize) -> Result<Box<dyn Runner>, RunError>;

    /// Starts a game that is followed from outside, without text.
    fn observer(&self, seats: usize) -> Result<Rc<dyn Observer>, PlayError>;

    /// Tries the conformance suite's properties of rules on one random game.
    #[cfg(test)]
    fn check_rules(&self, seats: usize, seed: u64);
}

impl<G: Playable> Instance for Arc<G> {
    fn family(&self) -> &'static str {
        G::FAMILY
    }

    fn last_round(&self) -> Option<u32> {
        G::last_round(self)
    }

    fn is_scripted(&self) -> bool {
        G::IS_SCRIPTED
    }

    fn listed_settings(&self) -> Vec<ListedSetting> {
        G::listed_settings(self)
    }

    fn seats(&self) -> RangeInclusive<usize> {
        G::seats(self)
    }

    fn ranking(&self) -> Ranking {
        G::ranking(self)
    }

    fn has_decisions(&self) -> bool {
        G::has_decisions(self)
    }

    fn has_setup(&self) -> bool {
        G::has_setup(self)
    }

    fn most_sides(&self) -> u32 {
        G::most_sides(self)
    }

    fn face_names(&self) -> Vec<&str> {
        G::face_names(self)
    }

    fn default_generator(&self) -> Generator {
        G::default_generator(self)
    }

    fn measures(&self) -> Vec<Measure> {
        G::measures(self)
    }

    fn explain(&self) -> String {
        G::explain(self)
    }

    fn rewording(&self) -> &Rewording {
        G::rewording(self)
    }

    fn messages(&self) -> Vec<&'static Message> {
        messages_of::<G>().collect()
    }

    fn asks_for_seed(&self) -> bool {
        G::asks_for_seed(self)
    }

    fn lobby(&self, seed_is_given: bool) -> Box<dyn Lobby> {
        G::lobby(self, seed_is_given)
    }

    fn usual_goal(&self, seats: usize) -> Goal {
        G::usual_goal(self, seats)
    }

    fn objective_at(&self, seats: usize) -> Objective {
        G::objective_at(self, seats)
    }

    fn solve(&self, objective: Objective, solver: Solver) -> Result<Worth, SolveError> {
        Ok(solver.solve(self, objective)?.worth())
    }

    fn solve_between(&self, objective: Objective, bots: &[Option<Recipe>], effort: &Effort) -> Result<Worth, BotError> {
        worth_between(self, objective, None, bots, effort)
    }

    fn solve_from(
        &self,
        position: &GivenPosition,
        objective: Objective,
        bots: &[Option<Recipe>],
        effort: &Effort,
    ) -> Result<Worth, WorthError> {
        let state = place(&**self, position, objective.seats, &mut ())?;
        if bots.iter().any(Option::is_some) {
            return Ok(worth_between(self, objective, Some(&state), bots, effort)?);
        }
        Ok(worth_from(self, objective, &state, effort).map_err(BotError::from)?)
    }

    fn check_bot(&self, recipe: &Recipe, seats: usize) -> Result<Vec<String>, BotError> {
        Ok(recipe.build(self, seats)?.constants())
    }

    fn table(&self, names: Vec<String>, out: &mut Printed) -> Result<Box<dyn Table>, PlayError> {
        Ok(Box::new(GameTable::new(self, names, out)?))
    }

    fn table_at(
        &self,
        position: &GivenPosition,
        names: Vec<String>,
        out: &mut Printed,
    ) -> Result<Box<dyn Table>, PositionError> {
        Ok(Box::new(GameTable::placed(self, position, names, out)?))
    }

    fn stepper(&self, seats: usize, position: Option<&GivenPosition>) -> Result<Box<dyn Stepper>, PositionError> {
        let state = match position {
            Some(position) => place(&**self, position, seats, &mut ())?,
            None => self.start(seats, &mut ()).map_err(Into::into)?,
        };
        Ok(Lineage::new(self, position.map(|_| &state)).at(state))
    }

    fn runner(&self, bots: &[Recipe], seats: usize) -> Result<Box<dyn Runner>, RunError> {
        GameRunner::boxed(self, bots, seats)
    }

    fn observer(&self, seats: usize) -> Result<Rc<dyn Observer>, PlayError> {
        observer::start(self, seats)
    }

    #[cfg(test)]
    fn check_rules(&self, seats: usize, seed: u64) {
        crate::game::conformance::check_rules(&**self, seats, seed);
    }
}

fn worth_between<G: Playable>(
    game: &Arc<G>,
    objective: Objective,
    from: Option<&G::State>,
    bots: &[Option<Recipe>],
    effort: &Effort,
) -> Result<Worth, BotError> {
    let policy = |recipe: &Recipe| recipe.policy(game, objective.seats, from);
    with_large_stack(|| {
        let mut lineup = bots.iter().map(|bot| bot.as_ref().map(policy).transpose()).collect::<Result<Vec<_>, _>>()?;
        Ok(game.worth_between(objective, from, &mut lineup, effort)?)
    })
}
