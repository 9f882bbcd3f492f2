//! `dicecup solve`.

mod lineup;
mod swept;

use std::rc::Rc;

use serde_json::{Value, json};

use dicecup_games::bot::BotError;
use dicecup_games::catalog::Catalog;
use dicecup_games::definition::{Instance, WorthError};
use dicecup_games::fields::GivenPosition;
use dicecup_games::position::{Counsel, Patience};
use dicecup_rules::game::Ranking;
use dicecup_rules::solve::{Effort, Goal, Objective, Solver, Task, Worth};
use dicecup_rules::text::{counted, csv_lines, joined, ordinal, printable};
use dicecup_transcripts::transcript::parse_position;

use self::lineup::{Lineup, chance};
use super::layout::paragraphs;
use super::options::{SetOption, TableFormat, ThreadsOption, check_seats};
use super::output::{self, BOLD};
use super::solutions::progress_bar;
use super::sweep::SweepOption;
use super::{CliError, Outcome};

const EXAMPLES: &str = "\
Examples:
  dicecup solve yahtzee-official --set joker=free
  dicecup solve tiles --seats 2                    How much is going first worth?
  dicecup solve shut-the-box --goal score
  dicecup solve house-rules.rhai --format json
  dicecup solve pig --bots best,hold-at-20         How badly can this bot be beaten?
  dicecup solve pig --position '{scores: [0, 4]}'  Does this head start make it fair?
  dicecup solve pig --sweep target=20..100..20

Solved: one seat for the score or the win, two seats for the win, one or two teams, and more where nobody
has a choice.
Yahtzee is solved only for one seat's score.";

const SETUP_NOTE: &str = "This game's `setup` may choose who starts. If it does, these chances do not say what moving \
    first is worth, but `dicecup sim` with the bot `optimal` does.";

#[derive(clap::Args, Clone)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A game's name, or the path of a .rhai script
    game: String,

    /// How many play [default: the number of bots, or the fewest that the game allows]
    #[arg(long, value_name = "N")]
    seats: Option<usize>,

    /// What to play for [default: score for one seat in a game that names no winner, otherwise win]
    #[arg(long, value_enum)]
    goal: Option<GoalWord>,

    /// Give these bots' exact result, in turn order; `best` is the best reply, and too few are repeated
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    bots: Vec<String>,

    /// Solve from this position: a YAML map in the names that a bot reads
    #[arg(long, value_name = "YAML")]
    position: Option<String>,
    #[command(flatten)]
    set: SetOption,
    #[command(flatten)]
    sweep: SweepOption,

    /// How far the chances in a game with secrets may be off, from 0.0000001 to 0.01; more is quicker [default: 0.00001]
    #[arg(long, value_name = "X", value_parser = bound)]
    bound: Option<f64>,

    /// What to print
    #[arg(long, value_enum, default_value_t)]
    format: TableFormat,

    #[command(flatten)]
    solver: SolverOptions,
}

fn bound(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|bound| (1e-7..=0.01).contains(bound)).ok_or("it must be a number from 0.0000001 to 0.01")
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum GoalWord {
    /// The highest chance to win
    Win,
    /// The best mean score
    Score,
}

impl From<GoalWord> for Goal {
    fn from(word: GoalWord) -> Self {
        match word {
            GoalWord::Win => Self::Win,
            GoalWord::Score => Self::Score,
        }
    }
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub enum Format {
    /// A report to read
    #[default]
    Human,
    /// The same for programs, with every digit
    Json,
}

#[derive(clap::Args, Default, Clone)]
pub struct SolverOptions {
    #[command(flatten)]
    pub threads: ThreadsOption,

    /// Solve even a game that needs over 4 GiB or 2 minutes of one core
    #[arg(long)]
    force: bool,
}

impl SolverOptions {
    /// Lends the means to solve.
    pub fn with_solver<T>(&self, catalog: &Catalog, work: impl FnOnce(Solver) -> T) -> T {
        work(Solver {
            solutions: &catalog.experts().solutions,
            effort: &Effort { force: self.force, ..Effort::default() },
        })
    }

    /// The same for values that are estimated where the solver refuses.
    pub fn with_counsel<T>(&self, catalog: &Catalog, goal: Option<GoalWord>, work: impl FnOnce(Counsel) -> T) -> T {
        let (experts, goal) = (catalog.experts(), goal.map(Goal::from));
        self.with_solver(catalog, |solver| work(Counsel { experts, patience: Patience::Solving(solver.effort), goal }))
    }
}

/// One game at one table.
struct Problem<'a> {
    args: &'a Args,
    game: Rc<dyn Instance>,
    seats: usize,
    position: Option<GivenPosition>,
    lineup: Option<Lineup>,
    goals: Vec<Goal>,
}

pub fn run(args: &Args, catalog: &Catalog) -> Result<Outcome, CliError> {
    args.solver.threads.start()?;
    let problem = Problem::new(args, catalog)?;
    if args.sweep.is_given() {
        return swept::run(&problem, catalog);
    }
    let (worths, bound) = problem.solve(catalog)?;
    let order = if problem.position.is_some() || problem.game.has_setup() { "by seat" } else { "in turn order" };
    let note = if problem.position.is_none() && problem.game.has_setup() && problem.seats > 1 {
        format!("\n{}", paragraphs(SETUP_NOTE))
    } else {
        String::new()
    };
    let note = if problem.game.has_secrets() && problem.lineup.is_none() {
        let proof = format!(
            "Best play mixes its moves. By the best replies to it, the true value is within {:.6} of this.",
            bound.max(1e-6)
        );
        format!("\n{}{note}", paragraphs(&proof))
    } else {
        note
    };
    match (args.format, &problem.lineup) {
        (TableFormat::Human, Some(lineup)) => {
            output::styled_result(&(lineup.report(&problem.title(), order, &worths) + note.as_str()))?;
        }
        (TableFormat::Human, None) => output::styled_result(&(report(&problem, order, &worths[0]) + note.as_str()))?,
        (TableFormat::Json, _) => output::json_result(&problem.json(&worths, bound))?,
        (TableFormat::Csv, _) => {
            let (header, row) = cells(&worths).into_iter().unzip();
            output::result(&csv_lines([header, row]))?;
        }
    }
    Ok(Outcome::Success)
}

impl<'a> Problem<'a> {
    fn new(args: &'a Args, catalog: &Catalog) -> Result<Self, CliError> {
        let game = args.set.load(&args.game, catalog)?;
        let position = args.position.as_ref().map(|text| parse_position(text, "--position")).transpose()?;
        let fewest = position.as_ref().map_or(*game.seats().start(), |position| position.seats(&game.seats()));
        let seats = args.seats.unwrap_or(args.bots.len().max(fewest));
        if position.is_some() {
            check_seats(&*game, seats)?;
        }
        let lineup = (!args.bots.is_empty()).then(|| Lineup::new(&args.bots, &*game, seats, catalog)).transpose()?;
        let usual = game.usual_goal(seats);
        let goals = match args.goal {
            Some(goal) => vec![goal.into()],
            None if seats == 1 && usual == Goal::Win && lineup.as_ref().is_some_and(|lineup| !lineup.has_best()) => {
                vec![Goal::Score, Goal::Win]
            }
            None => vec![usual],
        };
        Ok(Self { args, game, seats, position, lineup, goals })
    }

    /// A worth for each goal, and how far they may be from the truth.
    fn solve(&self, catalog: &Catalog) -> Result<(Vec<Worth>, f64), CliError> {
        let bots = self.lineup.as_ref().filter(|lineup| lineup.has_bot()).map_or(&[][..], |lineup| &lineup.bots);
        let solve = |&goal: &Goal| {
            let objective = Objective { seats: self.seats, goal };
            if bots.is_empty() && self.position.is_none() {
                let solve = |solver: Solver| {
                    self.game.solve(
                        objective,
                        Solver { effort: &Effort { bound: self.args.bound, ..*solver.effort }, ..solver },
                    )
                };
                return Ok(self.args.solver.with_solver(catalog, solve)?);
            }
            let effort =
                Effort { force: self.args.solver.force, progress: &progress_bar(Task::Solving), ..Effort::default() };
            let worth = match &self.position {
                Some(position) => self.game.solve_from(position, objective, bots, &effort),
                None => self.game.solve_between(objective, bots, &effort).map_err(WorthError::from),
            };
            worth.map(|worth| (worth, 0.0)).map_err(|error| match error {
                WorthError::Bot(BotError::Solve(error)) => CliError::from(error),
                error => CliError::Usage(error.to_string()),
            })
        };
        let (worths, bounds): (Vec<Worth>, Vec<f64>) = self.goals.iter().map(solve).collect::<Result<_, CliError>>()?;
        Ok((worths, bounds.into_iter().fold(0.0, f64::max)))
    }

    fn title(&self) -> String {
        let game = joined([self.args.game.clone()].into_iter().chain(self.args.set.words()), " ");
        let from = if self.position.is_some() { ", from the position" } else { "" };
        format!("{}: {}{from}", printable(&game), counted(self.seats as u64, "player"))
    }

    fn json(&self, worths: &[Worth], bound: f64) -> Value {
        let mut report = json!({"game": self.args.game, "seats": self.seats, "goal": self.goals[0]});
        if let Some(lineup) = &self.lineup {
            report["bots"] = json!(lineup.names);
        }
        for worth in worths {
            match worth {
                Worth::ExpectedScore(score) => report["expected_score"] = json!(score),
                Worth::WinChances(chances) => report["win_chance"] = json!(chances),
            }
        }
        report["bound"] = json!(bound);
        report
    }
}

/// Columns with their cells.
fn cells(worths: &[Worth]) -> Vec<(String, String)> {
    let of_worth = |worth: &Worth| match worth {
        Worth::ExpectedScore(score) => vec![("expected_score".to_owned(), score.to_string())],
        Worth::WinChances(chances) => chances
            .iter()
            .zip(0..)
            .map(|(chance, seat)| (format!("seat_{seat}_win_chance"), chance.to_string()))
            .collect(),
    };
    worths.iter().flat_map(of_worth).collect()
}

fn report(problem: &Problem, order: &str, value: &Worth) -> String {
    let (game, seats) = (&problem.game, problem.seats);
    let (goal, figures, meaning) = match value {
        Worth::ExpectedScore(score) if game.ranking() == Ranking::Lowest => (
            "for the lowest mean score",
            format!("Expected score: {BOLD}{score:.6}{BOLD:#}"),
            "That is the mean final score, bonuses included, when every decision is the best one for it. \
             No way of playing averages less.",
        ),
        Worth::ExpectedScore(score) => (
            "for the highest mean score",
            format!("Expected score: {BOLD}{score:.6}{BOLD:#}"),
            "That is the mean final score, bonuses included, when every decision is the best one for it. \
             No way of playing averages more.",
        ),
        Worth::WinChances(chances) if seats == 1 => (
            "to win",
            format!("Chance to win: {}", chance(chances[0])),
            "That is how often the game is won when every decision is the best one for it. \
             No way of playing wins more often.",
        ),
        Worth::WinChances(chances) => {
            let line = |(&value, place)| format!("  {:>4}  {}", ordinal(place), chance(value));
            (
                "to win",
                format!("Chance to win, {order}:\n{}", joined(chances.iter().zip(1..).map(line), "\n")),
                if game.teams() == Some(1) {
                    "That is how often they win together when every decision is the best one."
                } else {
                    "That is how often each player wins when any decisions are all the best ones, with a tie counted as \
                     half a win. In a fair game the chances would be equal."
                },
            )
        }
    };
    format!("{}, playing {goal}\n\n{figures}\n\n{}", problem.title(), paragraphs(meaning))
}
