//! The bot `expert`, and trained bots from files.

use std::rc::Rc;
use std::sync::Arc;

use dicecup_rules::dice::ChaCha;
use dicecup_rules::solve::SolveError;
use dicecup_rules::solve::turns::{Decision, Policy, Reads};
use dicecup_rules::text::{did_you_mean, quoted};
use dicecup_script::Parameter;

use super::optimal::Optimal;
use super::{Bot, BotError};
use crate::expert::{Experts, Restlessness, TrainedBot};
use crate::position::{Origin, Playable};

const SLIP: &str = "SLIP";
const SLIP_SIDES: u32 = 1_000_000;
/// About the work of valuing one move, in the steps of [`dicecup_rules::solve::Size`].
const MOVE_STEPS: f64 = 1000.0;

/// The share of its moves that a bot makes less well, in millionths.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Slip(u32);

impl Slip {
    /// The nearest to a share from 0 to 1.
    pub fn of(share: f64) -> Self {
        Self((share * f64::from(SLIP_SIDES)).round() as u32)
    }

    /// What the parameters after a bot's name say.
    pub fn parse(parameters: &[Parameter]) -> Result<Self, String> {
        parameters.iter().try_fold(Self::default(), |_, Parameter { name, value }| {
            if name != SLIP {
                return Err(format!(
                    "its only parameter is `{SLIP}`, not {}{}",
                    quoted(name),
                    did_you_mean(name, [SLIP])
                ));
            }
            let share = value.parse().ok().filter(|share| (0.0..=1.0).contains(share));
            share
                .map(Self::of)
                .ok_or_else(|| format!("`{SLIP}` is a share from 0 to 1, such as 0.2, not {}", quoted(value)))
        })
    }

    /// Which of so many moves to make, counted from the best. In a slip each is half as likely as the one before it.
    fn rank(self, moves: usize, generator: &mut ChaCha) -> usize {
        if self.0 == 0 || generator.roll(SLIP_SIDES) > self.0 {
            return 0;
        }
        (1..moves - 1).find(|_| generator.roll(2) == 1).unwrap_or(moves - 1)
    }
}

/// Where such a bot has its skill from.
#[derive(Debug, Clone)]
pub enum Skill {
    /// It is `expert`, and finds or leaves it among these.
    Bundled(Arc<Experts>),
    /// A file.
    Trained(Arc<TrainedBot>),
}

impl PartialEq for Skill {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Trained(one), Self::Trained(other)) => one == other,
            _ => matches!((self, other), (Self::Bundled(_), Self::Bundled(_))),
        }
    }
}

/// Nothing is solved or trained until it must choose.
pub struct Expert<G: Playable> {
    origin: Rc<Origin<G>>,
    seats: usize,
    skill: Skill,
    slip: Slip,
    /// It plays as this where the game is solved in a moment.
    optimal: Option<Optimal<G>>,
    is_placed: bool,
    endgame: G::Memo,
    restlessness: Restlessness,
}

impl<G: Playable> Expert<G> {
    pub fn new(game: &Arc<G>, seats: usize, skill: &Skill, slip: Slip) -> Result<Self, BotError> {
        let origin = Origin::new(game, None);
        if let Skill::Trained(bot) = skill {
            bot.check_fit(&*origin, seats).map_err(BotError::Unsuited)?;
        }
        let (optimal, is_placed, endgame, restlessness) = Default::default();
        Ok(Self { origin, seats, skill: skill.clone(), slip, optimal, is_placed, endgame, restlessness })
    }

    /// The same for the solver, in a game that may begin from a given position.
    pub fn into_policy(mut self, from: Option<&G::State>) -> Result<Box<dyn Policy<G>>, BotError> {
        if self.slip != Slip::default() {
            return Err(SolveError::Inexact { bot: format!("with `{SLIP}`"), reason: "it slips at random" }.into());
        }
        self.prepare()?;
        Ok(match self.optimal.take() {
            Some(optimal) => Box::new(optimal.beginning(from)?),
            None => Box::new(self),
        })
    }

    fn prepare(&mut self) -> Result<(), BotError> {
        if let (Skill::Bundled(experts), None, game) = (&self.skill, &self.optimal, &self.origin.game) {
            if experts.is_quickly_solved(game, game.objective_at(self.seats)) {
                let optimal = self.optimal.insert(Optimal::new(game, self.seats, &experts.solutions)?);
                if self.is_placed {
                    optimal.expect_any_position();
                }
            } else {
                self.skill = Skill::Trained(experts.trained(game, self.seats)?);
            }
        }
        Ok(())
    }
}

impl<G: Playable> Bot<G> for Expert<G> {
    fn begin(&mut self) {
        self.restlessness = Restlessness::default();
    }

    fn expect_any_position(&mut self) {
        self.is_placed = true;
    }

    fn constants(&self) -> Vec<String> {
        vec![SLIP.to_owned()]
    }

    fn choose(&mut self, game: &G, state: &G::State, generator: &mut ChaCha) -> Result<G::Move, BotError> {
        let rank = self.slip.rank(game.move_count(state), generator);
        if matches!(self.skill, Skill::Bundled(_))
            && rank == 0
            && let Some((_, best)) = game.endgame(&mut self.endgame, state)
        {
            return Ok(best);
        }
        self.prepare()?;
        match (&mut self.optimal, &self.skill) {
            (Some(optimal), _) => Ok(optimal.ranked(state, rank, generator)?),
            (None, Skill::Trained(bot)) => {
                let position = self.origin.at(state.clone(), Vec::new());
                Ok(game.nth_move(state, bot.preferences(&*position, &mut self.restlessness, generator)?[rank]))
            }
            (None, Skill::Bundled(_)) => unreachable!("`prepare` leaves a solution or a trained bot"),
        }
    }
}

impl<G: Playable> Policy<G> for Expert<G> {
    fn decide(&mut self, state: &G::State) -> Result<Decision, SolveError> {
        let (game, Skill::Trained(bot)) = (&self.origin.game, &self.skill) else { return Ok(Decision::default()) };
        let ranked = bot.rank(&*self.origin.at(state.clone(), Vec::new()), bot.goal());
        let ranked = ranked.map_err(|error| SolveError::Failed(error.to_string()))?;
        let read = [("round", game.reads_round()), ("seat", true), ("dice", game.has_secrets())];
        let properties = read.into_iter().filter(|(_, is_read)| *is_read).map(|(name, _)| name.to_owned()).collect();
        let (reads, mix) = (Reads { properties, is_whole: true }, bot.mix(&ranked));
        Ok(Decision {
            option: mix.is_empty().then(|| ranked[0].index),
            mix,
            reads,
            steps: MOVE_STEPS * ranked.len() as f64,
        })
    }
}
