//! `dicecup review`.

use std::path::PathBuf;

use serde_json::json;

use dicecup_games::catalog::Catalog;
use dicecup_rules::solve::Goal;
use dicecup_rules::text::{counted, joined};
use dicecup_transcripts::check::Problem;
use dicecup_transcripts::review::{Decision, PlayerTotals, Review, ReviewError, Reviewed, review};

use super::figures::Figures;
use super::output::{self, BAD, BOLD};
use super::replay::{read_transcript, report};
use super::solve::{Format, GoalWord, SolverOptions};
use super::{CliError, Outcome, layout};

const EXAMPLES: &str = "\
Examples:
  dicecup play yahtzee --record game.yaml
  dicecup review game.yaml
  dicecup review box.yaml --goal score --format json
  echo '{game: pig, players: [bot:hold-at-20, bot:keep-pace]}' | dicecup review -";

const WORST_MARK: &str = "!!";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The transcript; `-` for stdin
    file: PathBuf,

    /// What to judge the moves by [default: what the bot `optimal` plays for at that table]
    #[arg(long, value_enum)]
    goal: Option<GoalWord>,

    /// What to print
    #[arg(long, value_enum, default_value_t)]
    format: Format,

    #[command(flatten)]
    solver: SolverOptions,
}

pub fn run(args: &Args, catalog: &Catalog) -> Result<Outcome, CliError> {
    args.solver.threads.start()?;
    let transcript = read_transcript(Some(&args.file))?;
    let judged = args.solver.with_counsel(catalog, args.goal, |counsel| review(&transcript, catalog, counsel));
    let Reviewed { replay, games: reviews, is_unfinished } = judged.map_err(|error| match error {
        ReviewError::Transcript(error) => CliError::from(error),
        ReviewError::Value(error) => error.into(),
    })?;
    match args.format {
        Format::Human if reviews.is_empty() && is_unfinished => output::result("No decision has been made yet.\n")?,
        Format::Human if reviews.is_empty() => output::result("Nobody had a decision to make.\n")?,
        Format::Human => output::styled_result(&joined(reviews.iter().map(describe), "\n"))?,
        Format::Json => output::json_result(&json!({ "games": reviews }))?,
    }
    let problems: Vec<Problem> = replay.failures.iter().map(Problem::from).collect();
    Ok(report(&transcript, &replay, &problems))
}

fn describe(review: &Review) -> String {
    let measure = match review.goal {
        Goal::Score => "points of the player's expected final score",
        Goal::Win => "percentage points of the player's chance to win",
    };
    let source = if review.exact { "" } else { ", as the bot `expert` estimates it" };
    let legend = format!("Costs are in {measure}{source}. {WORST_MARK} marks each player's worst decisions.");
    let totals = review.players.iter().map(|PlayerTotals { name, decisions, mistakes, total_cost }| {
        let (mistakes, decisions) = (counted(*mistakes as u64, "mistake"), counted(*decisions as u64, "decision"));
        format!("{name}: {mistakes} in {decisions}, total cost {BOLD}{}{BOLD:#}\n", figures(review).cost(*total_cost))
    });
    format!(
        "{BOLD}Game {}{BOLD:#}\n{}\n{}\n{}",
        review.game,
        layout::paragraphs(&legend),
        table(review),
        joined(totals, "")
    )
}

fn table(review: &Review) -> String {
    let row = |decision: &Decision| {
        let mistake = decision.judgement.cost > 0.0;
        vec![
            decision.judgement.round.to_string(),
            decision.player.clone(),
            decision.judgement.position.clone(),
            decision.judgement.played.clone(),
            decision.judgement.best.clone(),
            if mistake { figures(review).cost(decision.judgement.cost) } else { "-".to_owned() },
        ]
    };
    let header = ["Round", "Player", "Position", "Played", "Best", "Cost"];
    let table = layout::table(&header, &[1, 2, 3, 4], review.decisions.iter().map(row));
    let worst = [false].into_iter().chain(review.decisions.iter().map(|decision| decision.worst));
    let line = |(line, worst)| if worst { format!("{BAD}{line} {WORST_MARK}{BAD:#}\n") } else { format!("{line}\n") };
    table.lines().zip(worst).map(line).collect()
}

fn figures(review: &Review) -> Figures {
    Figures::new(review.goal, review.decisions.iter().find_map(|decision| decision.judgement.precision), 2)
}
