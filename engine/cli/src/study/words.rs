//! What a table has shown, in sentences.

use dicecup_games::sim::study::{Finding, MOVE, OptionSummary};
use dicecup_rules::text::{and_list, counted, grouped, joined, ordinal, printable, quoted};

use super::Report;
use super::figures::{whole_percent, with_margin};
use super::table::{RIVALS, Table};

/// The part of all games that a usual length covers.
const USUAL: f64 = 0.9;

/// What follows the game's name.
pub fn subtitle(Report { args, tables, planned }: &Report) -> String {
    let games = counted(args.games, "game");
    match tables {
        [only] if *planned == 1 => {
            format!("{games}, {}, seed {}", counted(only.name.seats as u64, "seat"), args.series.seed)
        }
        _ => format!("{games} at each of {}, seed {}", counted(*planned as u64, "table"), args.series.seed),
    }
}

/// Its key in JSON.
pub fn play_kind(table: &Table) -> &'static str {
    match table {
        _ if table.summary.decisions == 0 => "none",
        Table { other_bots: Some(_), .. } => "bots",
        _ if table.study.is_play_exact => "exact",
        _ => "learned",
    }
}

/// Who has played, and how well.
pub fn play(table: &Table) -> String {
    match (play_kind(table), &table.other_bots) {
        ("none", _) => "Nobody has a decision to make.".to_owned(),
        (_, Some(bots)) => {
            let mut names: Vec<String> = bots.iter().map(|bot| printable(bot).into_owned()).collect();
            names.dedup();
            format!("The players are {}. The values of moves are {}.", and_list(names), values_kind(table))
        }
        ("exact", _) => "The play is exact: the game is solved.".to_owned(),
        _ => "The play is learned: strong, but not perfect.".to_owned(),
    }
}

/// How a report sets a user's word apart.
pub type Quote = fn(&str) -> String;

/// Some options of one question.
fn dominated(table: &Table, options: &[&OptionSummary], quote: Quote) -> String {
    let (names, question) = (and_list(options.iter().map(|option| quote(&option.value))), &options[0].question);
    let place = if question == MOVE { String::new() } else { format!(" at {}", quote(question)) };
    let offers = grouped(options.iter().map(|option| option.offered).min().unwrap_or(0));
    let (verb, each) = if options.len() == 1 { ("is", "") } else { ("are", " or more") };
    format!("{names} {verb} never worth taking{place}, by {} values in {offers} offers{each}.", values_kind(table))
}

fn values_kind(table: &Table) -> &'static str {
    if table.study.is_play_exact { "exact" } else { "learned" }
}

/// Its kind in JSON, and its sentence.
pub fn finding(table: &Table, finding: Finding) -> (&'static str, String) {
    let Table { summary, study, .. } = table;
    let play = match play_kind(table) {
        "none" => String::new(),
        "bots" => ", with these bots".to_owned(),
        kind => format!(", in {kind} play"),
    };
    match finding {
        Finding::UnfairSeat(place) => {
            let (moving, wins) = (
                if place == 0 { "first".to_owned() } else { ordinal(place + 1) },
                with_margin(summary.turn_order[place]),
            );
            (
                "unfair_seat",
                format!("Moving {moving} wins {wins}{play}. An equal share is {}.", whole_percent(table.equal_share())),
            )
        }
        Finding::Luck if summary.decisions == 0 => {
            ("luck", "It is pure luck, since there is nothing to decide.".to_owned())
        }
        Finding::Luck if study.is_all_alike => {
            ("luck", "It is pure luck: by exact values, every move is as good as any other.".to_owned())
        }
        Finding::Luck => {
            let wins = with_margin(table.against[0].bots[0].win_rate);
            ("luck", format!("It is all but pure luck: good play wins only {wins} against random play."))
        }
        Finding::RunawayLeader => {
            let part = study.tension.as_ref().map_or(0.0, |tension| tension.decided.mean);
            (
                "runaway_leader",
                format!("The leader runs away: a game is as good as won after {} of it{play}.", whole_percent(part)),
            )
        }
        Finding::DominatedOption(at) => ("dominated_option", dominated(table, &[&study.options[at]], quoted)),
    }
}

/// Those of some tables, with one sentence for all of a question's options.
pub fn findings(tables: &[Table], are_labelled: bool, quote: Quote) -> Vec<String> {
    let of_table = |table: &Table| {
        let others = table
            .findings
            .iter()
            .filter(|it| !matches!(it, Finding::DominatedOption(_)))
            .map(|&it| finding(table, it).1);
        let options: Vec<&OptionSummary> = table.study.options.iter().filter(|option| option.is_dominated).collect();
        let texts =
            others.chain(options.chunk_by(|a, b| a.question == b.question).map(|some| dominated(table, some, quote)));
        texts.collect::<Vec<String>>()
    };
    let all: Vec<Vec<String>> = tables.iter().map(of_table).collect();
    if !are_labelled {
        return all.concat();
    }
    let is_common = |text: &&String| all.len() > 1 && all.iter().all(|texts| texts.contains(text));
    let common = all.first().into_iter().flatten().filter(is_common).map(|text| format!("Every table: {text}"));
    let others = tables.iter().zip(&all).flat_map(|(table, texts)| {
        texts.iter().filter(|text| !is_common(text)).map(|text| format!("{}: {text}", table.name.label))
    });
    common.chain(others).collect()
}

pub const NO_FINDINGS: &str = "No fault shows that chance does not explain.";

fn seats(table: &Table) -> String {
    let summary = &table.summary;
    if !table.is_contest() {
        return format!("{} of the games are won.", with_margin(summary.turn_order[0]));
    }
    let places = summary.turn_order.iter().take(summary.sides).zip(1..);
    let places = joined(places.map(|(&rate, place)| format!("{} {}", ordinal(place), with_margin(rate))), ", ");
    let rest = [(summary.tie_rate, "are ties"), (summary.no_winner_rate, "have no winner")];
    let rest = rest.iter().filter(|(rate, _)| *rate > 0.0).map(|(rate, what)| format!(" {:.1}% {what}.", 100.0 * rate));
    let caveat = if table.are_bots_equal { "" } else { " Fairness is judged only between equal bots." };
    format!("The wins in turn order: {places}.{}{caveat}", joined(rest, ""))
}

fn length(table: &Table) -> String {
    let (rounds, games) = (&table.study.rounds, table.summary.games as f64);
    let at = |part: f64| {
        let mut below = rounds.bands.iter().scan(0, |sum, band| {
            *sum += band.games;
            Some((*sum, band))
        });
        below.find(|(sum, _)| *sum as f64 >= part * games).map_or((0, 0), |(_, band)| (band.from, band.to))
    };
    let (least, most) = (at((1.0 - USUAL) / 2.0).0, at(1.0_f64.midpoint(USUAL)).1);
    let usually = if least < most { format!(", and mostly {least} to {most}") } else { String::new() };
    let decisions = Some(table.decisions_per_player())
        .filter(|&mean| mean > 0.0)
        .map(|mean| format!(" A player makes {mean:.1} decisions."));
    format!("{:.1} rounds on average{usually}.{}", rounds.mean.mean, decisions.unwrap_or_default())
}

fn scores(table: &Table) -> Option<String> {
    Some(format!("The winner has {:.1} on average.", table.study.winning_scores.as_ref()?.mean.mean))
}

/// Where the losers have nothing, it is the score again.
fn margin(Table { study, .. }: &Table) -> Option<String> {
    let (margins, scores) = (study.margins.as_ref()?, study.winning_scores.as_ref()?);
    (margins.mean != scores.mean).then(|| format!("The winner is {:.1} ahead of the next.", margins.mean.mean))
}

fn skill(table: &Table) -> Option<String> {
    let runs = RIVALS.iter().zip(&table.against).map(|((name, _), run)| (name, &run.bots[0]));
    table.against.first()?;
    Some(if table.is_contest() {
        let wins = runs.map(|(name, bot)| format!("{} against {name} ones", with_margin(bot.win_rate)));
        let side = if table.summary.sides < table.name.seats { "team" } else { "player" };
        format!("One good {side} wins {}, who err in one move of five.", and_list(wins))
    } else {
        let results = runs.map(|(name, bot)| {
            format!("{name} play wins {} and scores {:.1}", whole_percent(bot.win_rate.mean), bot.score.mean)
        });
        format!("A player scores {:.1}, where {}.", table.summary.bots[0].score.mean, joined(results, "; "))
    })
}

fn tension(table: &Table) -> Option<String> {
    let tension = table.study.tension.as_ref()?;
    Some(format!(
        "The lead changes {:.1} times. {} of the winners were once below a chance of {}. A game is decided after {} of it.",
        tension.lead_changes.mean,
        whole_percent(tension.comebacks.mean),
        whole_percent(0.5 / table.summary.sides as f64),
        whole_percent(tension.decided.mean),
    ))
}

/// Each topic that has anything to say, with that.
pub fn topics(table: &Table) -> impl Iterator<Item = (&'static str, String)> {
    let all = [
        ("Seats", Some(seats(table))),
        ("Length", Some(length(table))),
        ("Scores", scores(table)),
        ("Margin", margin(table)),
        ("Skill", skill(table)),
        ("Tension", tension(table)),
    ];
    all.into_iter().filter_map(|(topic, text)| Some((topic, text?)))
}

pub const OPTION_COLUMNS: [&str; 5] = ["Question", "Option", "Offered", "Taken", "Mean cost"];

/// What the columns of the options mean.
pub fn about_options(table: &Table) -> String {
    let unit = if table.study.is_for_win { "chance to win" } else { "points" };
    let games = counted(table.judged_games, "game");
    format!("An option's cost is the {unit} that it gives up beside the best move, whenever it was offered in {games}.")
}

/// A cost is in percentage points of the chance to win, or in points where the game is played for those.
pub fn option_cells(option: &OptionSummary, is_for_win: bool) -> Vec<String> {
    let cost =
        if is_for_win { format!("{:.1}%", 100.0 * option.mean_cost) } else { format!("{:.2}", option.mean_cost) };
    let [question, value] = [&option.question, &option.value].map(|text| printable(text).into_owned());
    vec![question, value, grouped(option.offered), whole_percent(option.taken as f64 / option.offered as f64), cost]
}
