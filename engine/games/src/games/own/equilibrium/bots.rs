//! Asks bots for their strategy in every hand.

use dicecup_rules::solve::SolveError;
use dicecup_rules::solve::turns::{Decision, Lineup};

use super::graph::{Budget, Graph};
use super::hands::Hands;
use super::stage::{Link, Stage};
use crate::fields::Described;
use crate::games::own::log::Kind;
use crate::games::own::rules::OwnGame;
use crate::games::own::state::State;

/// The work of making one state, with its past.
const STATE_STEPS: f64 = 5000.0;

/// Sets the strategies of the seats that have bots, and says which do. At a table of one, seat 1 never moves.
pub fn ask_bots(
    hands: &mut Hands,
    graph: &Graph,
    lineup: &mut Lineup<OwnGame>,
    budget: &mut Budget,
) -> Result<[bool; 2], SolveError> {
    let (stages, all) = hands.parts();
    for (state, stage, strategy) in all {
        let root = &graph.states[state as usize];
        let path = vec![(None, vec![Some(root.clone())])];
        Asker { graph, stages: &stages.all, lineup, budget, strategy, root, path }.visit(stage, 0)?;
    }
    Ok([0, 1].map(|seat| lineup.get(seat).is_none_or(Option::is_some)))
}

struct Asker<'a, 'b> {
    graph: &'a Graph<'a>,
    stages: &'a [Stage],
    lineup: &'a mut Lineup<OwnGame>,
    budget: &'a mut Budget<'b>,
    strategy: &'a mut [f64],
    root: &'a State,
    /// The stages from the root on: the link to each, and by possibility its state, once that has been needed.
    path: Vec<(Option<&'a Link>, Vec<Option<State>>)>,
}

impl Asker<'_, '_> {
    fn visit(&mut self, stage: u32, offset: usize) -> Result<(), SolveError> {
        let stage = &self.stages[stage as usize];
        if let Some(seat) = stage.mover.filter(|&seat| self.lineup[seat].is_some()) {
            for (secret, &possibility) in
                stage.examples.iter().enumerate().filter(|(secret, _)| stage.slots_of(*secret).len() > 1)
            {
                let example = self.state(self.path.len() - 1, possibility as usize)?;
                let Some(decision) = self.lineup[seat].as_mut().map(|bot| bot.decide(&example)).transpose()? else {
                    continue;
                };
                self.check(&decision, &example, seat)?;
                let strategy = &mut self.strategy[offset..][stage.slots_of(secret)];
                match decision.option {
                    Some(option) => {
                        strategy.iter_mut().zip(0..).for_each(|(chance, at)| *chance = (at == option).into());
                    }
                    None if decision.mix.is_empty() => {}
                    None => strategy.copy_from_slice(&decision.mix),
                }
                self.budget.spend(decision.steps, 0.0)?;
            }
        }
        for link in &stage.links {
            self.path.push((Some(link), vec![None; link.origins.len()]));
            self.visit(link.stage, offset + link.offset)?;
            self.path.pop();
        }
        Ok(())
    }

    fn state(&mut self, depth: usize, possibility: usize) -> Result<State, SolveError> {
        let (Some(link), None) = (self.path[depth].0, &self.path[depth].1[possibility]) else {
            return Ok(self.path[depth].1[possibility].clone().unwrap_or_else(|| self.root.clone()));
        };
        let (before, edge) = link.origins[possibility];
        let state = self.graph.follow(&self.state(depth - 1, before as usize)?, edge as usize)?;
        self.budget.spend(STATE_STEPS, 0.0)?;
        Ok(self.path[depth].1[possibility].insert(state).clone())
    }

    /// Refuses a decision that depends on how the hand was reached, since a hand has one strategy.
    fn check(&self, decision: &Decision, state: &State, seat: usize) -> Result<(), SolveError> {
        let (game, root) = (self.graph.game, self.root);
        let in_hand = state.log.entries().take(state.log.len() - root.log.len()).filter_map(|entry| entry.occurrence());
        let is_earlier = |property: &String| match property.as_str() {
            name if game.blueprint().layout.find(name).is_some() => false,
            "round" => !game.reads_round(),
            "seen" => !game.seen_by(root, seat).items().is_empty(),
            "dice" => {
                !in_hand.clone().any(|occurrence| occurrence.kind == Kind::Roll && occurrence.viewers.has(seat))
                    && root
                        .log
                        .occurrences()
                        .any(|occurrence| occurrence.kind != Kind::Text && occurrence.viewers.has(seat))
            }
            _ => false,
        };
        if decision.reads.properties.iter().any(is_earlier) {
            let reason = "it reads the round, or what happened before both seats last knew everything";
            return Err(SolveError::Inexact { bot: format!("in seat {seat}"), reason });
        }
        Ok(())
    }
}
