//! Finds hints and the costs of moves, on a table of its own.

use super::frames::{History, Step, kept_by};
use super::levels::NOT_SOLVED;
use super::messages::{Advice, Answer, Question, Topic, Verdict};
use crate::catalog::Catalog;
use crate::cli::CliError;
use crate::session::Hint;
use crate::solve::Solver;

pub const MOVES_SHOWN: usize = 5;

/// Without a `solver`, a hint is an estimate and no move is judged.
pub fn answer(question: &Question, catalog: &Catalog, solver: Option<Solver>) -> Answer {
    match question.topic {
        Topic::Hint(moves) => Answer::Hint(moves, advice(&question.history, moves, catalog, solver).map_err(reason)),
        Topic::Costs(from) => {
            let solver = solver.ok_or_else(|| CliError::Usage(NOT_SOLVED.to_owned()));
            let verdicts = solver.and_then(|solver| verdicts(&question.history, from, catalog, solver));
            Answer::Costs(verdicts.map_err(reason))
        }
    }
}

/// The cause alone, without advice on other commands' options.
fn reason(error: CliError) -> String {
    let text = if let CliError::Solve(error) = error { error.to_string() } else { error.to_string() };
    text.split(['\n', ';']).next().unwrap_or_default().to_owned()
}

fn advice(history: &History, moves: usize, catalog: &Catalog, solver: Option<Solver>) -> Result<Advice, CliError> {
    let (game, mut walk) = history.walk(catalog)?;
    while let Some(step) = walk.next(history).filter(|step| walk.moves < moves || matches!(step, Step::Roll(_))) {
        walk.take(step)?;
    }
    let Hint { goal, playouts, moves, .. } = Hint::at(&*game, &*walk.table, None, solver)
        .map_err(|_| CliError::Usage("this game is not solved, and random games of it do not end".to_owned()))?;
    let in_words = |(line, value): (String, f64)| (walk.table.in_words(&line).unwrap_or(line), value);
    let best_line = moves.first().map(|(line, _)| line.clone()).unwrap_or_default();
    let best_kept = kept_by(&*walk.table, &best_line);
    Ok(Advice {
        goal,
        playouts,
        best_line,
        best_kept,
        moves: moves.into_iter().take(MOVES_SHOWN).map(in_words).collect(),
    })
}

fn verdicts(history: &History, from: usize, catalog: &Catalog, solver: Solver) -> Result<Vec<Verdict>, CliError> {
    let (game, mut walk) = history.walk(catalog)?;
    let (objective, mut verdicts) = (game.objective_at(history.names.len()), Vec::new());
    while let Some(step) = walk.next(history) {
        if let (Step::Move { seat, line }, true) = (step, walk.moves >= from) {
            let (round, had_choice, goal) = (walk.table.round(), walk.table.has_choice(), objective.goal);
            let judgement = walk.table.judge(line, objective, solver)?;
            verdicts.extend(judgement.map(|judgement| Verdict { seat, round, goal, had_choice, judgement }));
        }
        walk.take(step)?;
    }
    Ok(verdicts)
}
