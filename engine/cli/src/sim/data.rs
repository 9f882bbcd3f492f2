//! A simulation's report for programs: JSON and CSV.

use serde_json::{Value, json};

use dicecup_games::sim::{BotSummary, Estimate, Notable};
use dicecup_rules::game::Measure;
use dicecup_rules::text::{csv_lines, defused};

use super::{Report, Run};
use crate::layout::estimate_figures;
use crate::notes::notes_json;

pub fn json(report: &Report) -> Value {
    let Report { args, names, summary, .. } = report;
    let bot = |(name, bot): (&String, &BotSummary)| {
        let mut entry = json!({
            "name": name,
            "win_rate": bot.win_rate.mean,
            "win_rate_ci": bot.win_rate.interval,
            "mean_score": bot.score.mean,
            "mean_score_ci": bot.score.interval,
            "sd_score": bot.score_deviation,
            "histogram": bot.bands,
        });
        for (Measure { group, key, .. }, &mean) in report.measures.iter().zip(&bot.measures) {
            match group {
                Some(group) => entry[group][key] = mean.into(),
                None => entry[key] = mean.into(),
            }
        }
        entry
    };
    let place = |rate: &Estimate| json!({"win_rate": rate.mean, "win_rate_ci": rate.interval});
    let notable = |key: &str, notable: Notable| json!({"game": notable.game, key: notable.value});
    let comparisons = summary.ranking.iter().map(|&(ahead, behind, gap)| {
        json!({"ahead": names[ahead], "behind": names[behind], "gap": gap.size, "margin": gap.margin, "real": gap.is_real()})
    });
    json!({
        "game": args.game,
        "games": summary.games,
        "interrupted": report.was_interrupted(),
        "seed": args.series.seed,
        "seats": names.len(),
        "rolls": summary.rolls,
        "decisions": summary.decisions,
        "mean_rounds": summary.mean_rounds,
        "tie_rate": summary.tie_rate,
        "no_winner_rate": summary.no_winner_rate,
        "bots": names.iter().zip(&summary.bots).map(bot).collect::<Vec<_>>(),
        "comparisons": comparisons.collect::<Vec<_>>(),
        "turn_order": summary.turn_order.iter().map(place).collect::<Vec<_>>(),
        "notes": notes_json(&summary.notes),
        "highest": notable("score", summary.highest),
        "lowest": notable("score", summary.lowest),
        "longest": notable("rolls", summary.longest),
    })
}

/// The keys that have a value before any game is finished.
pub fn json_without_games(run: &Run) -> Value {
    json!({
        "game": run.args.game,
        "games": 0,
        "interrupted": true,
        "seed": run.args.series.seed,
        "seats": run.layout.seats,
        "rolls": 0,
        "decisions": 0,
        "bots": [],
        "comparisons": [],
        "turn_order": [],
    })
}

fn columns(measures: &[Measure]) -> impl Iterator<Item = String> {
    let common = "name,games,win_rate,win_rate_low,win_rate_high,mean_score,mean_score_low,mean_score_high,sd_score";
    common.split(',').chain(measures.iter().map(|measure| &*measure.column)).chain(["tie_rate"]).map(str::to_owned)
}

fn row(report: &Report, at: usize) -> Vec<String> {
    let bot = &report.summary.bots[at];
    let rest = [&bot.score_deviation].into_iter().chain(&bot.measures).chain([&report.summary.tie_rate]);
    let figures = [bot.win_rate, bot.score].into_iter().flat_map(estimate_figures).chain(rest.map(f64::to_string));
    [defused(&report.names[at]), report.summary.games.to_string()].into_iter().chain(figures).collect()
}

/// One bot's row, as columns with their cells.
pub fn cells(report: &Report, at: usize) -> Vec<(String, String)> {
    columns(&report.measures).zip(row(report, at)).collect()
}

pub fn csv(measures: &[Measure], report: Option<&Report>) -> String {
    let rows = report.into_iter().flat_map(|report| (0..report.names.len()).map(|bot| row(report, bot)));
    csv_lines([columns(measures).collect()].into_iter().chain(rows))
}
