//! A game's rules, as threads share them and as one thread uses them.

use std::any::Any;
use std::fmt::Debug;
use std::ops::RangeInclusive;
use std::rc::Rc;
use std::sync::Arc;

use dicecup_rules::dialogue::{Lobby, Message, Printed, messages_of};
use dicecup_rules::dice::{ChaCha, Generator};
use dicecup_rules::game::{ListedSetting, Measure, PlayError, Ranking, Rewording, Seats};
use dicecup_rules::solve::{Effort, Goal, Objective, Solution, SolveError, Solver, Worth, worth_from};
use dicecup_script::{ScriptError, with_large_stack};

use super::dialogue::TypedDialogue;
use super::runner::GameRunner;
use super::{Dialogue, RunError, Runner};
use crate::bot::{BotError, BotSource};
use crate::expert::{Trained, Training, goal_at, is_ready, train};
use crate::fields::{GivenPosition, PositionError, place};
use crate::observed::Legend;
use crate::position::{Origin, Playable, Position, Telling, TypedPosition};

/// A game with all its settings, which any thread may hold.
pub trait Definition: Debug + Send + Sync {
    /// The game for this thread.
    fn instance(&self) -> Result<Rc<dyn Instance>, ScriptError>;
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

/// A bot in a seat. It gets a position with more than one listed move and its seat's generator, and gives a move's place.
pub type SeatedBot = Box<dyn FnMut(&dyn Position, &mut ChaCha) -> Result<usize, BotError>>;

/// A game on one thread. Methods without a comment are those of the traits behind [`Playable`].
pub trait Instance: Any + Debug {
    /// The name of its family.
    fn family(&self) -> &'static str;
    /// The last round that the rules state, if any.
    fn last_round(&self) -> Option<u32>;
    /// Whether play runs a script, which is quicker inside [`with_large_stack`].
    fn is_scripted(&self) -> bool;
    fn listed_settings(&self) -> Vec<ListedSetting>;
    fn seats(&self) -> RangeInclusive<usize>;
    fn ranking(&self) -> Ranking;
    fn has_decisions(&self) -> bool;
    fn has_setup(&self) -> bool;
    fn has_secrets(&self) -> bool;
    fn teams(&self) -> Option<usize>;
    fn note_names(&self) -> Option<&[String]>;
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

    fn script(&self) -> Option<&str>;

    /// Whether `expert` plays at a table of this size without first learning the game.
    fn has_ready_expert(&self, seats: usize) -> bool;

    /// Learns the game at a table of this size.
    fn train(&self, seats: usize, training: &Training) -> Result<Trained, PlayError>;

    /// What the whole game is worth under best play, and how far that may be from the truth.
    fn solve(&self, objective: Objective, solver: Solver) -> Result<(Worth, f64), SolveError>;

    /// What it is worth between these bots, in turn order. `None` plays the best reply.
    fn solve_between(
        &self,
        objective: Objective,
        bots: &[Option<BotSource>],
        effort: &Effort,
    ) -> Result<Worth, BotError>;

    /// The same from a position, by seat. Without any bot, all play their best.
    fn solve_from(
        &self,
        position: &GivenPosition,
        objective: Objective,
        bots: &[Option<BotSource>],
        effort: &Effort,
    ) -> Result<Worth, WorthError>;

    /// Says why a bot cannot sit at a table of this size, if it cannot. Else gives the names of its constants.
    fn check_bot(&self, bot_source: &BotSource, seats: usize) -> Result<Vec<String>, BotError>;

    /// The position before anything is rolled.
    fn first_position(&self, seats: usize, telling: Telling) -> Result<Box<dyn Position>, PlayError>;

    /// What a program can print about a game of so many seats, and what can be typed into it.
    fn legend(&self, seats: usize) -> Result<Legend, PlayError> {
        if self.has_secrets() {
            return Err(PlayError::Secrets);
        }
        Ok(self.first_position(seats, Telling::Silent)?.rules().legend())
    }

    /// A position that a user has written.
    fn given_position(
        &self,
        given: &GivenPosition,
        seats: usize,
        telling: Telling,
    ) -> Result<Box<dyn Position>, PositionError>;

    /// Opens the dialogue of a game between these players, which shows what its audience may see.
    fn dialogue(
        &self,
        first: &dyn Position,
        names: Vec<String>,
        audience: Seats,
        out: &mut Printed,
    ) -> Box<dyn Dialogue>;

    /// A bot for one game, which may begin from a given position.
    fn seat_bot(&self, bot_source: &BotSource, seats: usize, is_placed: bool) -> Result<SeatedBot, BotError>;

    /// Builds these bots, to play many games at a table of this size.
    fn runner(&self, bots: &[BotSource], seats: usize) -> Result<Box<dyn Runner>, RunError>;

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

    fn has_secrets(&self) -> bool {
        G::has_secrets(self)
    }

    fn teams(&self) -> Option<usize> {
        G::teams(self)
    }

    fn note_names(&self) -> Option<&[String]> {
        G::note_names(self)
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

    fn script(&self) -> Option<&str> {
        G::script(self)
    }

    fn has_ready_expert(&self, seats: usize) -> bool {
        is_ready(&**self, seats)
    }

    fn train(&self, seats: usize, training: &Training) -> Result<Trained, PlayError> {
        train(&Origin::opening(self, seats), goal_at(&**self, seats), training)
    }

    fn solve(&self, objective: Objective, solver: Solver) -> Result<(Worth, f64), SolveError> {
        let summed_up = |solution: &Solution<G>| (solution.worth(), solution.bound());
        if solver.effort.bound.is_some() && G::has_secrets(self) {
            return Solution::new(&**self, objective, solver.effort).map(|solution| summed_up(&solution));
        }
        solver.solve(self, objective).map(|solution| summed_up(&solution))
    }

    fn solve_between(
        &self,
        objective: Objective,
        bots: &[Option<BotSource>],
        effort: &Effort,
    ) -> Result<Worth, BotError> {
        worth_between(self, objective, None, bots, effort)
    }

    fn solve_from(
        &self,
        position: &GivenPosition,
        objective: Objective,
        bots: &[Option<BotSource>],
        effort: &Effort,
    ) -> Result<Worth, WorthError> {
        let state = place(&**self, position, objective.seats, &mut ())?;
        if bots.iter().any(Option::is_some) {
            return Ok(worth_between(self, objective, Some(&state), bots, effort)?);
        }
        Ok(worth_from(self, objective, &state, effort).map_err(BotError::from)?)
    }

    fn check_bot(&self, bot_source: &BotSource, seats: usize) -> Result<Vec<String>, BotError> {
        Ok(bot_source.build(self, seats)?.constants())
    }

    fn first_position(&self, seats: usize, telling: Telling) -> Result<Box<dyn Position>, PlayError> {
        let mut events = Vec::new();
        let state = self
            .counting(|| self.start(seats, &mut (telling == Telling::Told).then_some(&mut events)))
            .map_err(Into::into)?;
        Ok(Origin::new(self, None).at(state, events))
    }

    fn given_position(
        &self,
        given: &GivenPosition,
        seats: usize,
        telling: Telling,
    ) -> Result<Box<dyn Position>, PositionError> {
        let mut events = Vec::new();
        let state =
            self.counting(|| place(&**self, given, seats, &mut (telling == Telling::Told).then_some(&mut events)))?;
        Ok(Origin::new(self, Some(&state)).at(state, events))
    }

    fn dialogue(
        &self,
        first: &dyn Position,
        names: Vec<String>,
        audience: Seats,
        out: &mut Printed,
    ) -> Box<dyn Dialogue> {
        Box::new(TypedDialogue::<G>::begin(first, names, audience, out))
    }

    fn seat_bot(&self, bot_source: &BotSource, seats: usize, is_placed: bool) -> Result<SeatedBot, BotError> {
        let mut bot = bot_source.build(self, seats)?;
        bot.begin();
        if is_placed {
            bot.expect_any_position();
        }
        Ok(Box::new(move |position, generator| {
            let typed = TypedPosition::<G>::of(position);
            Ok(typed.index_of(bot.choose(typed.game(), &typed.state, generator)?))
        }))
    }

    fn runner(&self, bots: &[BotSource], seats: usize) -> Result<Box<dyn Runner>, RunError> {
        GameRunner::boxed(self, bots, seats)
    }

    #[cfg(test)]
    fn check_rules(&self, seats: usize, seed: u64) {
        crate::testing::rules::check_rules(&**self, seats, seed);
    }
}

fn worth_between<G: Playable>(
    game: &Arc<G>,
    objective: Objective,
    from: Option<&G::State>,
    bots: &[Option<BotSource>],
    effort: &Effort,
) -> Result<Worth, BotError> {
    let policy = |bot_source: &BotSource| bot_source.policy(game, objective.seats, from);
    with_large_stack(|| {
        let mut lineup = bots.iter().map(|bot| bot.as_ref().map(policy).transpose()).collect::<Result<Vec<_>, _>>()?;
        Ok(game.worth_between(objective, from, &mut lineup, effort)?)
    })
}
