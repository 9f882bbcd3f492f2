//! The few figures by which tables are compared.

use dicecup_games::sim::Estimate;

use super::table::Table;

/// One of them.
pub struct Headline {
    /// Its column in CSV, and in a table for people.
    pub key: &'static str,
    pub column: &'static str,
    pub title: &'static str,
    pub is_rate: bool,
    pub of: fn(&Table) -> Option<Estimate>,
}

pub const HEADLINES: [Headline; 7] = [
    Headline {
        key: "starter_win_rate",
        column: "1st wins",
        title: "Wins of whoever moves first",
        is_rate: true,
        of: |it| it.summary.turn_order.first().copied(),
    },
    Headline {
        key: "mean_rounds",
        column: "Rounds",
        title: "Rounds in a game",
        is_rate: false,
        of: |it| Some(it.study.rounds.mean),
    },
    Headline {
        key: "winning_score",
        column: "Score",
        title: "The winner's score",
        is_rate: false,
        of: |it| Some(it.study.winning_scores.as_ref()?.mean),
    },
    Headline {
        key: "against_random",
        column: "Skill",
        title: "Wins against random play",
        is_rate: true,
        of: |it| Some(it.against.first().filter(|_| it.is_contest())?.bots[0].win_rate),
    },
    Headline {
        key: "lead_changes",
        column: "Leads",
        title: "Changes of the lead",
        is_rate: false,
        of: |it| Some(it.study.tension.as_ref()?.lead_changes),
    },
    Headline {
        key: "comebacks",
        column: "Comebacks",
        title: "Comebacks",
        is_rate: true,
        of: |it| Some(it.study.tension.as_ref()?.comebacks),
    },
    Headline {
        key: "decided",
        column: "Decided",
        title: "Played when it is decided",
        is_rate: true,
        of: |it| Some(it.study.tension.as_ref()?.decided),
    },
];

/// What the short columns mean.
pub const LEGEND: &str = "More games may show a fault where these show none. Score is the winner's. Skill is a good player's wins against random play. Leads are changes of the lead. \
                          Decided is how much of a game has been played when its winner is 90% sure for good.";

/// A rate in whole percent.
pub fn whole_percent(rate: f64) -> String {
    format!("{:.0}%", 100.0 * rate)
}

/// The same with its margin of error.
pub fn with_margin(rate: Estimate) -> String {
    let margin = rate.interval.map_or(1.0, |[low, high]| (high - rate.mean).max(rate.mean - low));
    let decimals = usize::from(margin < 0.01);
    format!("{:.decimals$}% (±{:.decimals$})", 100.0 * rate.mean, 100.0 * margin)
}

/// A header, and a row for each table.
pub fn overview(tables: &[Table]) -> Vec<Vec<String>> {
    let shown = || HEADLINES.iter().filter(|headline| tables.iter().any(|table| (headline.of)(table).is_some()));
    let cell = |headline: &Headline, table: &Table| match (headline.of)(table) {
        // Fairness turns on a few points, so chance must not pass for a difference.
        Some(rate) if headline.key == HEADLINES[0].key => with_margin(rate),
        Some(rate) if headline.is_rate => whole_percent(rate.mean),
        other => other.map_or_else(|| "-".to_owned(), |it| format!("{:.1}", it.mean)),
    };
    let row = |table: &Table| [table.name.label.clone()].into_iter().chain(shown().map(|it| cell(it, table))).collect();
    let header = ["Table"].into_iter().chain(shown().map(|headline| headline.column)).map(str::to_owned).collect();
    [header].into_iter().chain(tables.iter().map(row)).collect()
}
