//! `dicecup advise`.

use serde_json::json;

use dicecup_games::catalog::Catalog;
use dicecup_games::position::{Counsel, Patience};
use dicecup_games::session::{Hint, Session, Setup, parse_players};
use dicecup_rules::dialogue::Entrant;
use dicecup_rules::dice::Generator;
use dicecup_rules::game::Need;
use dicecup_rules::solve::Goal;
use dicecup_rules::text::{counted, printable};
use dicecup_transcripts::transcript::parse_position;

use super::figures::Figures;
use super::layout::{paragraphs, table};
use super::options::{SetOption, check_seats};
use super::output::{self, BOLD};
use super::solve::{Format, GoalWord, SolverOptions};
use super::{CliError, Outcome};

const EXAMPLES: &str = "\
Examples:
  dicecup advise pig '{scores: [41, 49], turn_points: 22}'
  dicecup advise yahtzee '{open: [Chance, Sixes], upper: 45, dice: [6, 6, 5, 2, 1], rolls_left: 2}'
  dicecup advise shut-the-box '{open: [1, 2, 3, 7], dice: [2, 4]}'
  dicecup advise pig '{scores: [90, 10], turn_points: 6}' --bot careful.rhai";

const NO_MOVE: &str = "dice must be rolled in this position, so there is no move to advise on. Give it as it stands after \
                       a roll, or ask `dicecup solve --position` what it is worth";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A game's name, or the path of a .rhai script
    game: String,
    /// A YAML map in the names that a bot reads; what is left out is as at the start
    position: String,
    /// Also show what this bot plays
    #[arg(long, value_name = "BOT")]
    bot: Option<String>,
    /// How many play [default: as the position says, or the fewest that the game allows]
    #[arg(long, value_name = "N")]
    seats: Option<usize>,
    /// What to judge the moves by [default: what the bot `optimal` plays for at that table]
    #[arg(long, value_enum)]
    goal: Option<GoalWord>,
    /// Do not wait for the solver, and give the estimates of the bot `expert`
    #[arg(long)]
    estimate: bool,
    /// The seed of the bot's random numbers
    #[arg(long, value_name = "N", default_value_t = 0, requires = "bot")]
    seed: u64,
    #[command(flatten)]
    set: SetOption,
    /// What to print
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    solver: SolverOptions,
}

pub fn run(args: &Args, catalog: &Catalog) -> Result<Outcome, CliError> {
    args.solver.threads.start()?;
    let game = args.set.load(&args.game, catalog)?;
    let position = parse_position(&args.position, "the position")?;
    let seats = args.seats.unwrap_or_else(|| position.seats(&game.seats()));
    check_seats(&*game, seats)?;
    let entrant = match &args.bot {
        Some(bot) => parse_players([&*format!("bot:{}", bot.strip_prefix("bot:").unwrap_or(bot))])?.remove(0),
        None => Entrant::Person("Player".to_owned()),
    };
    let setup = Setup {
        players: Some(vec![entrant.clone(); seats]),
        position: Some(position),
        dice_are_supplied: true,
        ..Setup::new(Some(args.seed), Generator::ChaCha8)
    };
    let mut session = Session::new(&game, &setup, catalog)?;
    let no_move = || CliError::Usage(NO_MOVE.to_owned());
    let Some(Need::Move { seat }) = session.table().map(|table| table.position().need()) else { return Err(no_move()) };
    let line = args.bot.as_ref().map(|_| session.ask_bot()).transpose()?;
    let table = session.table().ok_or_else(no_move)?;
    let hint = args.solver.with_counsel(catalog, args.goal, |counsel| {
        Hint::at(
            table.position(),
            if args.estimate { Counsel { patience: Patience::Hurried, ..counsel } } else { counsel },
        )
    })?;
    let hint = if args.estimate { hint.into_estimate() } else { hint };
    let listed = table.position().moves();
    let moves: Vec<(String, f64)> =
        hint.moves.iter().map(|&(at, value)| (listed[at].action.to_string(), value)).collect();
    let written = |line: String| table.action(&line).map_or(line, |action| action.to_string());
    let played = line.map(|line| (entrant.shown_name(), written(line)));
    match args.format {
        Format::Human => {
            let title = format!(
                "{BOLD}{}{BOLD:#}: {}, seat {seat} to move",
                args.set.title(&args.game),
                counted(seats as u64, "player")
            );
            output::styled_result(&report(&title, &hint, &moves, played.as_ref()))?;
        }
        Format::Json => {
            let moves: Vec<_> = moves.iter().map(|(written, value)| json!({"move": written, "value": value})).collect();
            output::json_result(&json!({
                "game": args.game,
                "seats": seats,
                "seat": seat,
                "goal": hint.goal,
                "exact": hint.precision.is_none(),
                "playouts": null,
                "moves": moves,
                "bot": played.map(|(_, written)| written),
            }))?;
        }
    }
    Ok(Outcome::Success)
}

fn report(title: &str, hint: &Hint, moves: &[(String, f64)], played: Option<&(String, String)>) -> String {
    let column = if hint.goal == Goal::Win { "Chance to win" } else { "Final score" };
    let figures = Figures::new(hint.goal, hint.precision, 4);
    let row = |(written, value): &(String, f64)| {
        let mark = played.filter(|(_, played)| played == written).map(|(name, _)| format!("<- {name}"));
        let change = figures.change(value - hint.moves[0].1);
        vec![printable(written).into_owned(), figures.value(*value), change, mark.unwrap_or_default()]
    };
    let rows = table(&["Move", column, "", ""], &[0, 3], moves.iter().map(row));
    let meaning = match (hint.precision, hint.goal) {
        (None, Goal::Win) => "These chances are exact, if everyone plays their best from here.".to_owned(),
        (None, Goal::Score) => {
            "These mean scores are exact, with best play for the player's own score from here.".to_owned()
        }
        (Some(_), _) => {
            let why =
                hint.refusal.as_ref().map(|error| format!(" There is no exact answer: {error}.")).unwrap_or_default();
            format!("These are estimates, by the bot `expert`.{why}")
        }
    };
    let bot = played.map(|(name, written)| format!("\n{name} plays {}.", printable(written))).unwrap_or_default();
    format!("{title}\n\n{rows}\n{}", paragraphs(&(meaning + bot.as_str())))
}
