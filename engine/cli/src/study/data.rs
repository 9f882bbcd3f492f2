//! A study for programs: JSON and CSV.

use serde_json::{Map, Value, json};

use dicecup_games::sim::study::{OptionSummary, Spread};
use dicecup_games::sim::{Estimate, Summary};
use dicecup_rules::text::{csv_lines, defused, joined};

use super::figures::HEADLINES;
use super::table::{RIVALS, Table};
use super::{Report, words};
use crate::layout::{estimate_figures, rows_of};
use crate::notes::notes_json;

/// A figure under its key, and its interval under that key with `_ci`.
fn with_intervals<K: ToString>(figures: impl IntoIterator<Item = (K, Estimate)>) -> Map<String, Value> {
    let both =
        |(key, it): (K, Estimate)| [(key.to_string(), json!(it.mean)), (key.to_string() + "_ci", json!(it.interval))];
    figures.into_iter().flat_map(both).collect()
}

fn spread(spread: &Spread) -> Value {
    json!({"mean": spread.mean.mean, "mean_ci": spread.mean.interval, "histogram": spread.bands})
}

fn skill(table: &Table) -> Value {
    let runs = RIVALS.iter().zip(&table.against).map(|((name, _), Summary { bots, .. })| (name, &bots[0]));
    if table.is_contest() {
        // Without decisions nobody can be better.
        let equal = Estimate { mean: table.equal_share(), interval: None };
        let rate = |at: usize| table.against.get(at).map_or(equal, |run| run.bots[0].win_rate);
        return with_intervals(RIVALS.iter().enumerate().map(|(at, (name, _))| (format!("against_{name}"), rate(at))))
            .into();
    }
    runs.map(|(name, bot)| (*name, with_intervals([("win_rate", bot.win_rate), ("mean_score", bot.score)]))).collect()
}

fn table(table: &Table) -> Value {
    let Table { name, summary, study, .. } = table;
    let places = summary.turn_order.iter().zip(&study.place_scores);
    let mut length = spread(&study.rounds);
    length["decisions"] = table.decisions_per_player().into();
    let option = |it: &OptionSummary| json!({"question": it.question, "value": it.value, "offered": it.offered, "taken": it.taken, "mean_cost": it.mean_cost});
    let findings = table.findings.iter().map(|&finding| words::finding(table, finding));
    json!({
        "seats": name.seats,
        "values": name.values,
        "play": words::play_kind(table),
        "goal": if study.is_for_win { "win" } else { "score" },
        "findings": findings.map(|(kind, text)| json!({"kind": kind, "text": text})).collect::<Value>(),
        "turn_order": places.map(|(&rate, &score)| with_intervals([("win_rate", rate), ("mean_score", score)])).collect::<Value>(),
        "tie_rate": summary.tie_rate,
        "no_winner_rate": summary.no_winner_rate,
        "length": length,
        "scores": {"winner": study.winning_scores.as_ref().map(spread), "margin": study.margins.as_ref().map(spread)},
        "skill": skill(table),
        "tension": study.tension.as_ref().map(|it| {
            with_intervals([("lead_changes", it.lead_changes), ("comebacks", it.comebacks), ("decided", it.decided)])
        }),
        "options": study.options.iter().map(option).collect::<Value>(),
        "notes": notes_json(&summary.notes),
    })
}

pub fn json(&Report { args, tables, planned }: &Report) -> Value {
    json!({
        "game": args.game,
        "games": args.games,
        "seed": args.series.seed,
        "interrupted": tables.len() < planned,
        "tables": tables.iter().map(table).collect::<Value>(),
    })
}

pub fn csv(report: &Report) -> String {
    let row = |table: &Table| {
        let values = table.name.values.iter().filter(|(name, _)| !name.eq_ignore_ascii_case(crate::sweep::SEATS));
        let values =
            values.map(|(name, value)| (name.clone(), value.as_str().map_or_else(|| value.to_string(), defused)));
        let figures = HEADLINES.iter().flat_map(|headline| {
            let cells = (headline.of)(table).map(estimate_figures).unwrap_or_default();
            ["", "_low", "_high"].map(|end| format!("{}{end}", headline.key)).into_iter().zip(cells)
        });
        let kinds = joined(table.findings.iter().map(|&finding| words::finding(table, finding).0), " ");
        let notes = table.summary.notes.iter().map(|note| (format!("note_{}", note.name), note.mean.to_string()));
        let seats = ("seats".to_owned(), table.name.seats.to_string());
        [seats].into_iter().chain(values).chain(figures).chain([("findings".to_owned(), kinds)]).chain(notes).collect()
    };
    csv_lines(rows_of(vec!["seats".to_owned()], &report.tables.iter().map(row).collect::<Vec<_>>()))
}
