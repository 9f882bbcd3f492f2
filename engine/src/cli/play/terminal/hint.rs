//! `/hint`: the best moves from the solver, or an estimate where it has no solution.

use crate::cli::layout::{paragraphs, table};
use crate::cli::play::sitting::Sitting;
use crate::cli::solve::SolverOptions;
use crate::dialogue::Scene;
use crate::dice::ChaCha;
use crate::rules::{Playouts, play_randomly_after};
use crate::session::Playable;
use crate::solve::{Adviser, Goal};
use crate::text::counted;

const MOVES_SHOWN: usize = 5;
const PLAYOUTS: u64 = 10_000;
/// Dice that an estimate may roll in all, which takes well under a second.
const ROLLS: u64 = 20_000_000;
/// A seat that no table has, so that its generator tells nothing about any game.
const NOBODY: usize = u32::MAX as usize;

/// The title, and each listed move's value.
type Advice<G> = (String, Goal, Vec<(<G as crate::rules::Game>::Move, f64)>);

pub fn text<G: Playable>(sitting: &Sitting<G>) -> String {
    let Some(scene) = sitting.session.scene() else {
        return format!("There is no move to make yet.\n{}", sitting.session.help());
    };
    if scene.game.move_count(scene.state) == 1 {
        return format!("The only move is: {}", scene.game.spell(scene.state, scene.game.nth_move(scene.state, 0)));
    }
    let Some((title, goal, mut values)) = exact(sitting, &scene).or_else(|| estimated(&scene)) else {
        return "There is no hint: this game is not solved, and random games of it do not end.".to_owned();
    };
    values.sort_by(|a, b| b.1.total_cmp(&a.1));
    let (column, scale, unit) = match goal {
        Goal::Win => ("Chance to win", 100.0, "%"),
        Goal::Score => ("Final score", 1.0, ""),
    };
    let row = |&(chosen, value): &(G::Move, f64)| {
        let cost = scale * (values[0].1 - value);
        let cost = if cost < 0.005 { String::new() } else { format!("-{cost:.2}") };
        vec![format!("  {}", scene.game.spell(scene.state, chosen)), format!("{:.2}{unit}", scale * value), cost]
    };
    let rows = table(&["  Type", column, ""], &[0], values.iter().take(MOVES_SHOWN).map(row));
    format!("{}{}", paragraphs(&title), anstream::adapter::strip_str(&rows))
}

fn exact<G: Playable>(sitting: &Sitting<G>, scene: &Scene<G>) -> Option<Advice<G>> {
    let problem = scene.game.problem_at(scene.names.len());
    let mut adviser = Adviser::new(SolverOptions::default().solve(sitting.game, problem, sitting.catalog).ok()?);
    let title = match problem.goal {
        Goal::Win => "The best moves, solved exactly, if everyone plays their best from here:",
        Goal::Score => "The best moves for your own score, solved exactly, with its mean from here:",
    };
    Some((title.to_owned(), problem.goal, adviser.values(scene.state).to_vec()))
}

fn estimated<G: Playable>(scene: &Scene<G>) -> Option<Advice<G>> {
    let mut generator = ChaCha::for_seat(0, NOBODY);
    let mut tried: Vec<(G::Move, Playouts)> =
        scene.game.moves(scene.state).map(|chosen| (chosen, Playouts::default())).collect();
    while tried[0].1.games < PLAYOUTS && tried.iter().map(|(_, playouts)| playouts.rolls).sum::<u64>() < ROLLS {
        for (chosen, playouts) in &mut tried {
            play_randomly_after(scene.game, scene.state, *chosen, &mut generator, playouts).ok()?;
        }
    }
    let goal = if scene.names.len() > 1 { Goal::Win } else { Goal::Score };
    let title = format!(
        "This table is not solved. An estimate from {} after each move:",
        counted(tried[0].1.games, "random playout")
    );
    let mean = |playouts: &Playouts| if goal == Goal::Win { playouts.mean_win() } else { playouts.mean_score() };
    Some((title, goal, tried.iter().map(|(chosen, playouts)| (*chosen, mean(playouts))).collect()))
}
