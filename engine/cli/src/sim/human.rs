//! A simulation's report for people.

use dicecup_games::sim::{BotSummary, Estimate, Gap};
use dicecup_rules::game::{Measure, Shown, Unit};
use dicecup_rules::text::{counted, grouped, ordinal};

use super::{Args, Report, Run};
use crate::layout::{estimate_cells as cells, paragraphs, percent, table};
use crate::notes::notes_table;
use crate::output::BOLD;

/// Bots whose histograms fit side by side. With more, they are added together.
const HISTOGRAMS_SHOWN: usize = 3;
const BOTS_PER_MEASURE_TABLE: usize = 4;
/// Where chance explains more than this, an unfair game could well go unnoticed.
const FAIR_MARGIN: f64 = 0.02;
/// The same as a part of an equal share, which is small at a large table.
const FAIR_MARGIN_OF_SHARE: f64 = 0.25;
const BAR_COLUMNS: usize = 42;

fn title(args: &Args, games: u64, seats: usize) -> String {
    let game = args.series.set.title(&args.game);
    let stopped = if games < args.games { format!(" of {} (interrupted)", grouped(args.games)) } else { String::new() };
    let (games, seats) = (counted(games, "game"), counted(seats as u64, "seat"));
    format!("{BOLD}{game}{BOLD:#}: {games}{stopped}, {seats}, seed {}\n", args.series.seed)
}

pub fn without_games(run: &Run) -> String {
    title(run.args, 0, run.layout.seats) + "\nNo game was finished.\n"
}

pub fn report(report: &Report) -> String {
    let Report { args, names, summary, .. } = report;
    let mut parts = vec![title(args, summary.games, names.len()), bots(report)];
    if summary.sides > 1 {
        parts.extend([verdicts(report), turn_order(report), fairness(report)]);
    }
    parts.extend([length(report), histogram(report)]);
    parts.extend(notes_table(&summary.notes));
    if !report.measures.is_empty() {
        let numbered: Vec<usize> = (0..names.len()).collect();
        parts.extend(numbered.chunks(BOTS_PER_MEASURE_TABLE).map(|bots| measures(report, bots)));
    }
    parts.join("\n")
}

fn points(score: f64) -> String {
    format!("{score:.2}")
}

fn bots(report: &Report) -> String {
    let row = |(name, bot): (&String, &BotSummary)| {
        let figures = cells(bot.win_rate, percent).into_iter().chain(cells(bot.score, points));
        [name.clone()].into_iter().chain(figures).chain([format!("{:.1}", bot.score_deviation)]).collect()
    };
    let header = ["Bot", "Wins", "95% interval", "Score", "95% interval", "SD"];
    table(&header, &[0], report.names.iter().zip(&report.summary.bots).map(row))
}

fn verdicts(report: &Report) -> String {
    if report.summary.decisions == 0 {
        return paragraphs("Nobody had a decision to make, so the bots differ only by chance.");
    }
    if report.is_one_bot {
        return paragraphs("The same bot has every seat, so its rows differ only by chance.");
    }
    let verdict = |&(ahead, behind, gap): &(usize, usize, Gap)| {
        let (ahead, behind) = (&report.names[ahead], &report.names[behind]);
        let (size, margin) = (points(100.0 * gap.size), points(100.0 * gap.margin.min(1.0)));
        paragraphs(&if gap.is_real() {
            format!(
                "{ahead} is better than {behind}. The difference is real: {size} percentage points (margin of error {margin})."
            )
        } else {
            format!(
                "No real difference shows between {ahead} and {behind}: {size} percentage points (margin of error {margin})."
            )
        })
    };
    report.summary.ranking.iter().map(verdict).collect()
}

fn turn_order(report: &Report) -> String {
    let row = |(rate, place): (&Estimate, usize)| [ordinal(place)].into_iter().chain(cells(*rate, percent)).collect();
    table(&["Turn order", "Wins", "95% interval"], &[0], report.summary.turn_order.iter().zip(1..).map(row))
}

fn fairness(report: &Report) -> String {
    if !report.is_one_bot && report.summary.decisions > 0 {
        return paragraphs(
            "Fairness is judged only between equal bots, since a better one may win from any seat. To judge it, name just one bot.",
        );
    }
    let share = 1.0 / report.summary.sides as f64;
    let margin = report.summary.turn_advantage.iter().map(|gap| gap.margin).fold(0.0, f64::max).min(1.0);
    let is_vague = margin > FAIR_MARGIN.min(FAIR_MARGIN_OF_SHARE * share);
    let share = percent(share);
    let unproven = || {
        let start = if is_vague { "There are too few games to call it fair" } else { "The game looks fair" };
        let margin = points(100.0 * margin);
        format!(
            "{start}: no place in the turn order shows a real difference from an equal share of {share} (margin of error {margin} percentage points)."
        )
    };
    let real = report.summary.turn_advantage.iter().zip(1..).filter(|(gap, _)| gap.is_real());
    let verdict = |(gap, place): (&Gap, usize)| {
        let (effect, direction) = if gap.size > 0.0 { ("an advantage", "above") } else { ("a disadvantage", "below") };
        let size = points(100.0 * gap.size.abs());
        format!(
            "The game is not fair. Moving {} is {effect}: {size} percentage points {direction} an equal share of {share}.",
            ordinal(place)
        )
    };
    paragraphs(&real.max_by(|a, b| a.0.size.total_cmp(&b.0.size)).map_or_else(unproven, verdict))
}

fn length(report: &Report) -> String {
    let summary = &report.summary;
    let mean = |total: u64| total as f64 / summary.games as f64;
    let ties = match summary.tie_rate {
        0.0 => String::new(),
        rate => format!(" {} of the games were ties.", percent(rate)),
    };
    let ties = match summary.no_winner_rate {
        rate if rate > 0.0 && summary.sides > 1 => format!("{ties} Nobody won {}.", percent(rate)),
        _ => ties,
    };
    paragraphs(&format!(
        "A game has {:.1} rounds, {:.1} rolls of a die and {:.1} decisions on average; the longest had {}. Scores ran from {} to {}.{ties}",
        summary.mean_rounds,
        mean(summary.rolls),
        mean(summary.decisions),
        counted(summary.longest.value.unsigned_abs(), "roll"),
        summary.lowest.value,
        summary.highest.value,
    ))
}

fn histogram(report: &Report) -> String {
    let bots = &report.summary.bots;
    let columns: Vec<(&str, &[BotSummary])> = if bots.len() > HISTOGRAMS_SHOWN {
        vec![("All bots", bots)]
    } else {
        report.names.iter().map(String::as_str).zip(bots.chunks(1)).collect()
    };
    let share = |bots: &[BotSummary], band: usize| {
        bots.iter().map(|bot| bot.bands[band].games as f64).sum::<f64>()
            / (report.summary.games as f64 * bots.len() as f64)
    };
    let bands = &bots[0].bands;
    let tallest =
        columns.iter().flat_map(|(_, bots)| (0..bands.len()).map(|band| share(bots, band))).fold(0.0, f64::max);
    let row = |band: usize| {
        let (from, to) = (bands[band].from, bands[band].to);
        let bars = columns.iter().map(|(_, bots)| {
            let length = (share(bots, band) / tallest * (BAR_COLUMNS / columns.len()) as f64).round() as usize;
            format!("{:5.1}% {}", 100.0 * share(bots, band), "█".repeat(length))
        });
        let dash = if bands[0].from < 0 { " to " } else { "-" };
        [if from == to { from.to_string() } else { format!("{from}{dash}{to}") }].into_iter().chain(bars).collect()
    };
    let header: Vec<&str> = ["Score"].into_iter().chain(columns.iter().map(|(name, _)| *name)).collect();
    table(&header, &[1, 2, 3], (0..bands.len()).map(row))
}

fn measures(report: &Report, bots: &[usize]) -> String {
    let means = |at: usize| report.summary.bots.iter().map(move |bot| bot.measures[at]);
    let is_shown = |&(at, measure): &(usize, &Measure)| match measure.shown {
        Shown::Always => true,
        Shown::IfAny => means(at).any(|mean| mean > 0.0),
        Shown::Never => false,
    };
    let mut shown: Vec<(usize, &Measure)> = report.measures.iter().enumerate().filter(is_shown).collect();
    // The header speaks of points, so rates come last.
    shown.sort_by_key(|(_, measure)| measure.unit == Unit::Games);
    let row = |(at, measure): (usize, &Measure)| {
        let show = if measure.unit == Unit::Games { percent } else { points };
        [measure.label.clone()]
            .into_iter()
            .chain(bots.iter().map(|&bot| show(report.summary.bots[bot].measures[at])))
            .collect()
    };
    let header: Vec<&str> =
        ["Mean points"].into_iter().chain(bots.iter().map(|&bot| report.names[bot].as_str())).collect();
    table(&header, &[0], shown.into_iter().map(row))
}
