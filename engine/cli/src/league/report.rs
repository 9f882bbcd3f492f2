//! A league's reports.

use serde_json::{Value, json};

use dicecup_games::sim::league::{Fixture, Mishap, Pair, Results, Standing};
use dicecup_rules::text::{counted, csv_lines, defused, fitted, printable};

use crate::layout::{estimate_cells, estimate_figures, paragraphs, percent, table, wide_table};
use crate::options::max_rounds_hint;
use crate::output::{BAD, BOLD};

/// Columns of a name in the grid.
const NAME_WIDTH: usize = 24;

pub struct Report<'a> {
    pub game: &'a str,
    pub title: String,
    /// For each pair.
    pub games: u64,
    pub seed: u64,
    pub names: Vec<&'a str>,
    pub standings: Vec<Standing>,
    pub results: &'a Results,
    /// The command that plays one game again, if one can name its bots.
    pub command: &'a dyn Fn(Fixture) -> Option<String>,
}

fn to_see_again(command: Option<String>) -> String {
    command.map(|command| format!("\nTo see it again, run: {command}")).unwrap_or_default()
}

impl Report<'_> {
    /// The pairs that have ended, the better placed bot of each first.
    pub fn pairs(&self) -> impl Iterator<Item = ([usize; 2], Pair<'_>)> {
        let all = self.standings.iter().enumerate();
        let all = all.flat_map(|(at, first)| self.standings[at + 1..].iter().map(|second| [first.bot, second.bot]));
        all.filter_map(|bots| Some((bots, self.results.pair(bots)?)))
    }

    fn name(&self, bot: usize) -> String {
        printable(self.names[bot]).into_owned()
    }

    /// Why a bot has forfeited, and the command that shows it. Any game shows that one does not load.
    fn forfeit(&self, bot: usize) -> Option<(&str, Option<String>)> {
        let Mishap { error, game, .. } = self.results.forfeits[bot].as_ref()?;
        Some((error, (self.command)(game.unwrap_or(Fixture { seed: self.seed, bots: [bot, self.names.len()] }))))
    }

    fn forfeited_games(&self, standing: &Standing) -> u64 {
        if self.results.has_forfeited(standing.bot) { standing.games } else { 0 }
    }

    /// The message for a game that failed by no bot's fault, if one did.
    pub fn first_failed_game(&self) -> Option<String> {
        let mut failed = self
            .pairs()
            .filter_map(|(bots, pair)| if let Pair::Failed(mishap) = pair { Some((bots, mishap)) } else { None });
        let ([first, second], Mishap { error, game, is_past_max_rounds }) = failed.next()?;
        let (pairs, command) = (counted(1 + failed.count() as u64, "pair"), to_see_again(game.and_then(self.command)));
        Some(format!(
            "the game itself failed for {pairs}, in which both bots lose. Between {} and {}: {error}{}{command}",
            self.name(first),
            self.name(second),
            max_rounds_hint(*is_past_max_rounds)
        ))
    }

    pub fn human(&self) -> String {
        let stopped = if self.results.was_interrupted { " (interrupted)" } else { "" };
        let (bots, games) = (counted(self.names.len() as u64, "bot"), counted(self.games, "game"));
        let title =
            format!("{BOLD}{}{BOLD:#}: {bots}, {games} for each pair{stopped}, seed {}\n", self.title, self.seed);
        let row = |(standing, place): (&Standing, usize)| {
            let [rate, interval] = standing
                .win_rate
                .map_or_else(|| ["-".to_owned(), "-".to_owned()], |rate| estimate_cells(rate, percent));
            let interval = if self.results.has_forfeited(standing.bot) { "forfeits".to_owned() } else { interval };
            vec![place.to_string(), self.name(standing.bot), rate, interval]
        };
        let ranking = table(&["", "Bot", "Wins", "95% interval"], &[1], self.standings.iter().zip(1..).map(row));
        let legend = paragraphs("Each row's wins against each column, in percent. F marks a forfeit.");
        let forfeits = self.standings.iter().filter_map(|standing| {
            let (error, command) = self.forfeit(standing.bot)?;
            let command = to_see_again(command);
            Some(format!("{BAD}{} forfeits:{BAD:#} {error}{command}\n", self.name(standing.bot)))
        });
        [title, ranking, legend + self.grid().as_str()].into_iter().chain(forfeits).collect::<Vec<_>>().join("\n")
    }

    fn grid(&self) -> String {
        let cell = |bots: [usize; 2]| match self.results.pair(bots).filter(|_| bots[0] != bots[1]) {
            Some(Pair::Forfeited([true, _])) => "F".to_owned(),
            Some(pair) => format!("{:.1}", 100.0 * pair.rate(0).mean),
            None => "-".to_owned(),
        };
        let row = |(standing, place): (&Standing, usize)| {
            let cells = self.standings.iter().map(|other| cell([standing.bot, other.bot]));
            [place.to_string(), fitted(&self.name(standing.bot), NAME_WIDTH)].into_iter().chain(cells).collect()
        };
        let places = (1..=self.names.len()).map(|place| place.to_string());
        let header: Vec<String> = [String::new(), "Bot".to_owned()].into_iter().chain(places).collect();
        wide_table(&header, 2, &self.standings.iter().zip(1..).map(row).collect::<Vec<_>>())
    }

    pub fn json(&self) -> Value {
        let standing = |standing: &Standing| {
            let (error, command) = self.forfeit(standing.bot).unzip();
            json!({
                "name": self.names[standing.bot],
                "games": standing.games,
                "win_rate": standing.win_rate.map(|rate| rate.mean),
                "win_rate_ci": standing.win_rate.map(|rate| rate.interval),
                "forfeits": self.forfeited_games(standing),
                "error": error,
                "command": command.flatten(),
            })
        };
        let pair = |(bots, pair): ([usize; 2], Pair)| {
            json!({
                "bots": bots.map(|bot| self.names[bot]),
                "games": self.games,
                "win_rates": [pair.rate(0).mean, pair.rate(1).mean],
                "win_rate_cis": [pair.rate(0).interval, pair.rate(1).interval],
                "played": matches!(pair, Pair::Played(_)),
            })
        };
        json!({
            "game": self.game,
            "games": self.games,
            "seed": self.seed,
            "interrupted": self.results.was_interrupted,
            "standings": self.standings.iter().map(standing).collect::<Vec<_>>(),
            "pairs": self.pairs().map(pair).collect::<Vec<_>>(),
        })
    }

    pub fn csv(&self) -> String {
        let row = |standing: &Standing| {
            let figures = standing.win_rate.map(estimate_figures).unwrap_or_default();
            let [name, games] = [defused(&self.name(standing.bot)), standing.games.to_string()];
            [name, games].into_iter().chain(figures).chain([self.forfeited_games(standing).to_string()]).collect()
        };
        let header = ["name", "games", "win_rate", "win_rate_low", "win_rate_high", "forfeits"].map(str::to_owned);
        csv_lines([header.into()].into_iter().chain(self.standings.iter().map(row)))
    }
}
