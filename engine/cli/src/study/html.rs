//! A study as one page. All text gets into it through [`element`].

use indexmap::IndexMap;
use quick_xml::escape::escape;
use serde_json::Value;

use dicecup_games::sim::Estimate;
use dicecup_games::sim::study::OptionSummary;
use dicecup_rules::text::{joined, ordinal, printable};

use super::figures::{HEADLINES, LEGEND, overview};
use super::table::{RIVALS, Table};
use super::{Report, plots, words};
use crate::notes::{NOTE_COLUMNS, note_cells};
use crate::sweep::SEATS;

/// What tells such a page from other files.
pub const GENERATOR: &str = r#"<meta name="generator" content="dicecup study">"#;

const METHOD: &str = "Whiskers and ± show the range that holds the true figure 95 times in 100. \
                      A game is decided when its winner's chance stays above 90%.";

fn element(tag: &str, text: &str) -> String {
    format!("<{tag}>{}</{}>\n", escape(printable(text)), tag.split(' ').next().unwrap_or(tag))
}

fn in_quotes(text: &str) -> String {
    format!("“{text}”")
}

fn figure(plot: &str, caption: &str) -> String {
    format!("<figure>{plot}{}</figure>\n", element("figcaption", caption))
}

fn grid(parts: impl Iterator<Item = String>) -> String {
    format!("<div class=\"grid\">\n{}</div>\n", joined(parts, ""))
}

/// The first row is the header.
fn table(class: &str, rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let row = |(at, cells): (usize, Vec<String>)| {
        format!("<tr>{}</tr>\n", joined(cells.iter().map(|cell| element(if at == 0 { "th" } else { "td" }, cell)), ""))
    };
    format!(
        "<div class=\"scroll\"><table class=\"{class}\">\n{}</table></div>\n",
        joined(rows.into_iter().enumerate().map(row), "")
    )
}

fn findings(all: Vec<String>) -> String {
    let all = if all.is_empty() { vec![words::NO_FINDINGS.to_owned()] } else { all };
    format!("<ul class=\"findings\">\n{}</ul>\n", joined(all.iter().map(|text| element("li", text)), ""))
}

pub fn page(report: &Report) -> String {
    let title = report.args.series.set.title(&report.args.game);
    let body = match report.tables {
        [only] if report.planned == 1 => one(only, "h2"),
        tables => {
            let each = tables.iter().map(|table| element("h2", &table.name.label) + one(table, "h3").as_str());
            let compared = [
                element("h2", "The tables compared"),
                table("", overview(tables)),
                element("p class=\"small\"", LEGEND),
            ];
            joined(
                [findings(words::findings(tables, true, in_quotes))]
                    .into_iter()
                    .chain(compared)
                    .chain([trends(tables)])
                    .chain(each),
                "",
            )
        }
    };
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n{GENERATOR}\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n{}<style>\n{}</style>\n</head>\n<body>\n{}{}{body}{}</body>\n</html>\n",
        element("title", &format!("A study of {title}")),
        include_str!("page.css"),
        element("h1", &title),
        element("p", &words::subtitle(report)),
        element("p class=\"small\"", METHOD),
    )
}

fn one(it: &Table, heading: &str) -> String {
    let topics = words::topics(it).map(|(topic, text)| {
        format!("<section>{}{}{}</section>\n", element("h3", topic), element("p", &text), plot_of(topic, it))
    });
    let mut parts = vec![
        findings(words::findings(std::slice::from_ref(it), false, in_quotes)),
        element("p", &words::play(it)),
        grid(topics),
    ];
    let (options, notes) = (&it.study.options, &it.summary.notes);
    if !notes.is_empty() {
        let rows = [NOTE_COLUMNS.map(str::to_owned).to_vec()].into_iter().chain(notes.iter().map(note_cells));
        parts.extend([element(heading, "Notes"), table("", rows)]);
    }
    if !options.is_empty() {
        let about = words::about_options(it);
        let cells = options.iter().map(|option| words::option_cells(option, it.study.is_for_win));
        let plots = options.chunk_by(|a, b| a.question == b.question).map(|options| {
            let bar = |it: &OptionSummary| {
                (
                    printable(&it.value).into_owned(),
                    Estimate { mean: it.taken as f64 / it.offered as f64, interval: None },
                )
            };
            let plot = plots::shares("Taken when offered", &options.iter().map(bar).collect::<Vec<_>>(), None);
            figure(&plot, &format!("The options at {}.", in_quotes(&options[0].question)))
        });
        let rows = [words::OPTION_COLUMNS.map(str::to_owned).to_vec()].into_iter().chain(cells);
        parts.extend([element(heading, "Options"), grid(plots), element("p", &about), table("options", rows)]);
    }
    parts.concat()
}

fn plot_of(topic: &str, it: &Table) -> String {
    let Table { summary, study, .. } = it;
    let equal = it.is_contest().then(|| it.equal_share());
    let dashes = if equal.is_some() { "The dashed line is an equal share." } else { "" };
    match (topic, &study.winning_scores, &study.tension) {
        ("Seats", ..) => {
            let bars =
                summary.turn_order.iter().take(summary.sides).zip(1..).map(|(&rate, place)| (ordinal(place), rate));
            figure(&plots::shares("Games won", &bars.collect::<Vec<_>>(), equal), dashes)
        }
        ("Length", ..) => figure(&plots::histogram("Rounds", &study.rounds.bands), ""),
        ("Scores", Some(scores), _) => figure(&plots::histogram("The winner's score", &scores.bands), ""),
        ("Margin", ..) if let Some(margins) = &study.margins => {
            figure(&plots::histogram("The winner's margin", &margins.bands), "")
        }
        ("Skill", ..) => {
            let bars =
                RIVALS.iter().zip(&it.against).map(|((name, _), run)| ((*name).to_owned(), run.bots[0].win_rate));
            let title = if it.is_contest() { "The good player's wins" } else { "Games won" };
            figure(&plots::shares(title, &bars.collect::<Vec<_>>(), equal), dashes)
        }
        ("Tension", _, Some(tension)) => figure(
            &plots::courses("Chance to win", &tension.stories),
            "The chance of whoever moves first. Each line is one game.",
        ),
        _ => String::new(),
    }
}

/// Each figure against the last thing that is varied, with a series for each value of the others.
fn trends(tables: &[Table]) -> String {
    let varied = |table: &Table| {
        let seats = (SEATS.to_owned(), Value::from(table.name.seats));
        let has_seats =
            tables.iter().any(|other| other.name.seats != table.name.seats) && !table.name.values.contains_key(SEATS);
        has_seats.then_some(seats).into_iter().chain(table.name.values.clone()).collect::<Vec<_>>()
    };
    let text = |value: &Value| printable(&value.as_str().map_or_else(|| value.to_string(), str::to_owned)).into_owned();
    let (mut series, mut across) = (IndexMap::<String, Vec<(Value, &Table)>>::new(), String::new());
    for table in tables {
        let mut values = varied(table);
        let Some((name, value)) = values.pop() else { return String::new() };
        across = printable(&name).into_owned();
        series
            .entry(joined(values.iter().map(|(name, value)| format!("{name}={}", text(value))), " "))
            .or_default()
            .push((value, table));
    }
    let are_numbers = series[0].iter().all(|(value, _)| value.is_number());
    let names: Vec<String> = series[0].iter().filter(|_| !are_numbers).map(|(value, _)| text(value)).collect();
    let series: Vec<_> = series.into_iter().collect();
    let plots =
        HEADLINES.iter().flat_map(|headline| series.chunks(plots::MARKS.len()).map(move |some| (headline, some)));
    grid(plots.filter_map(|(headline, some)| {
        let points = |(_, tables): &(String, Vec<(Value, &Table)>)| {
            let place = |at: usize, value: &Value| value.as_f64().filter(|_| are_numbers).unwrap_or(at as f64);
            let mut points: Vec<_> = tables
                .iter()
                .enumerate()
                .filter_map(|(at, (value, table))| Some((place(at, value), (headline.of)(table)?)))
                .collect();
            points.sort_by(|a, b| a.0.total_cmp(&b.0));
            points
        };
        let all: Vec<Vec<(f64, Estimate)>> = some.iter().map(points).collect();
        let key = some
            .iter()
            .zip(plots::MARKS)
            .filter(|((name, _), _)| !name.is_empty())
            .map(|((name, _), mark)| format!("{mark} {name}"));
        all.iter().any(|points| !points.is_empty()).then(|| {
            let plot = plots::against([&across, headline.column], headline.is_rate, &all, &names);
            format!("<section>{}{}</section>\n", element("h3", headline.title), figure(&plot, &joined(key, ", ")))
        })
    }))
}
