//! What a bot is made from.

use std::sync::Arc;

use dicecup_rules::solve::SolveError;
use dicecup_rules::solve::turns::Policy;
use dicecup_script::{Options, Source};

use super::expert::{Expert, Skill, Slip};
use super::external::{ExternalBot, Program};
use super::function::{Function, FunctionBot};
use super::optimal::Optimal;
use super::scripted::{ScriptedBot, WatchedBot};
use super::{Bot, BotError, Random};
use crate::expert::Experts;
use crate::position::Playable;

/// Threads share a bot source, and each builds its own bots.
#[derive(Debug, Clone)]
pub enum BotSource {
    /// Rolls a die with a side per move.
    Random,
    /// Plays the exact solution, which it finds or leaves among these.
    Optimal(Arc<Experts>),
    /// `expert`, or a trained bot from a file.
    Expert(Skill, Slip),
    /// A Rhai script.
    Script {
        /// The script.
        source: Source,
        /// The only family that it plays, where that is known.
        family: Option<&'static str>,
        /// Its budget and its host.
        options: Options,
    },
    /// Another program.
    External(Arc<Program>),
    /// A function of the program that uses the library.
    Function(Arc<dyn Function>),
}

impl BotSource {
    /// Whether it runs a script, which is quicker inside [`dicecup_script::with_large_stack`].
    pub fn is_scripted(&self) -> bool {
        matches!(self, Self::Script { .. })
    }

    /// Whether it is `expert`, whose play may change from one release to the next.
    pub fn is_expert(&self) -> bool {
        matches!(self, Self::Expert(Skill::Bundled(_), _))
    }

    /// Whether the two are the same bot, under whatever names.
    pub fn plays_as(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Random, Self::Random) | (Self::Optimal(_), Self::Optimal(_)) => true,
            (Self::Expert(a, a_slip), Self::Expert(b, b_slip)) => a == b && a_slip == b_slip,
            (Self::Script { source: a, .. }, Self::Script { source: b, .. }) => a.does_as(b),
            (Self::External(a), Self::External(b)) => Arc::ptr_eq(a, b),
            (Self::Function(a), Self::Function(b)) => Arc::ptr_eq(a, b),
            _ => false,
        }
    }

    /// A bot for a table of `seats`.
    pub fn build<G: Playable>(&self, game: &Arc<G>, seats: usize) -> Result<Box<dyn Bot<G>>, BotError> {
        self.check_family::<G>()?;
        match self {
            Self::Optimal(experts) => Ok(Box::new(Optimal::new(game, seats, &experts.solutions)?)),
            Self::Expert(skill, slip) => Ok(Box::new(Expert::new(game, seats, skill, *slip)?)),
            Self::Random => Ok(Box::new(Random)),
            Self::Script { source, options, .. } => Ok(Box::new(ScriptedBot::load(source, Arc::clone(game), options)?)),
            Self::External(program) => Ok(Box::new(ExternalBot::new(program, &**game)?)),
            Self::Function(function) => Ok(Box::new(FunctionBot::new(function, game))),
        }
    }

    /// The same bot as the solver asks it, in a game that may begin from a given position.
    pub fn policy<G: Playable>(
        &self,
        game: &Arc<G>,
        seats: usize,
        from: Option<&G::State>,
    ) -> Result<Box<dyn Policy<G>>, BotError> {
        self.check_family::<G>()?;
        match self {
            Self::Optimal(experts) => Ok(Box::new(Optimal::new(game, seats, &experts.solutions)?.beginning(from)?)),
            Self::Expert(skill, slip) => Expert::new(game, seats, skill, *slip)?.into_policy(from),
            Self::Random => Ok(Box::new(Random)),
            Self::Script { source, options, .. } => Ok(Box::new(WatchedBot::load(source, Arc::clone(game), options)?)),
            Self::External(_) | Self::Function(_) => Err(SolveError::Unsolved {
                solved: "another program has no exact result, since what it reads and remembers cannot be known",
                instead: "`dicecup sim` measures any bot",
            }
            .into()),
        }
    }

    fn check_family<G: Playable>(&self) -> Result<(), BotError> {
        match self {
            Self::Script { family: Some(family), .. } if *family != G::FAMILY => {
                Err(BotError::Unsuited(format!("it plays only {family} and its variants")))
            }
            _ => Ok(()),
        }
    }
}
