//! `dicecup train`.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use serde_json::json;

use dicecup_games::bot::{BotSource, Skill, Slip};
use dicecup_games::catalog::Catalog;
use dicecup_games::definition::LoadedGame;
use dicecup_games::expert::{Trained, Training};
use dicecup_games::session::SessionError;
use dicecup_games::sim::{Estimate, Plan, simulate};
use dicecup_rules::dialogue::is_trained_path;
use dicecup_rules::solve::{Goal, Task};
use dicecup_rules::text::{Replacement, counted, grouped, save_atomically, shell_word};
use dicecup_transcripts::transcript::label_of;

use super::interrupt::catch_interrupt;
use super::layout::table;
use super::options::{SetOption, ThreadsOption, check_seats};
use super::output::{self, BOLD};
use super::solutions::progress_bar;
use super::solve::Format;
use super::{CliError, Outcome};

const EXAMPLES: &str = "\
Examples:
  dicecup train mine.rhai --out mine.bot
  dicecup train cant-stop --seats 3 --effort 4 --out three.bot
  dicecup sim mine.rhai mine.bot careful.rhai      A .bot file works wherever a bot is named";

const RIVALS: [&str; 2] = ["greedy", "random"];
/// The trial against each is this small a part of the games of training, within these bounds.
const TRIAL_SHARE: u64 = 50;
const TRIAL_GAMES: (u64, u64) = (20, 2000);

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A game's name, or the path of a .rhai script
    game: String,
    /// The file to write, which ends in .bot
    #[arg(long, value_name = "FILE.bot")]
    out: PathBuf,
    /// How many play [default: 2, or the nearest that the game allows]
    #[arg(long, value_name = "N")]
    seats: Option<usize>,
    /// A multiple of the usual work, which is about 30 seconds of one core
    #[arg(long, value_name = "X", default_value_t = 1.0, value_parser = effort)]
    effort: f64,
    /// The same seed gives the same file
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    set: SetOption,
    #[command(flatten)]
    threads: ThreadsOption,
    /// Replace the file if it is there
    #[arg(long)]
    force: bool,
    /// What to print
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

fn effort(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|effort| (0.001..=10_000.0).contains(effort))
        .ok_or("it must be a number from 0.001 to 10000")
}

/// How the bot did among one kind of rival, or alone beside it.
struct Trial {
    rival: &'static str,
    games: u64,
    win_rate: Estimate,
    score: f64,
    rival_win_rate: f64,
    rival_score: f64,
}

impl Args {
    /// Refuses a file that could not be written, before any work is done for it.
    fn check_out(&self) -> Result<(), CliError> {
        if !is_trained_path(&self.out.to_string_lossy()) {
            return Err(CliError::file(&self.out, "a trained bot's file must end in .bot"));
        }
        if !self.force && self.out.symlink_metadata().is_ok() {
            return Err(CliError::file(&self.out, "it is there already, so it is left alone; `--force` replaces it"));
        }
        Replacement::of(&self.out).map(drop).map_err(|error| CliError::unwritten(&self.out, &error))
    }
}

pub fn run(args: &Args, catalog: &Catalog) -> Result<Outcome, CliError> {
    args.threads.start()?;
    let game = catalog.open(&catalog.definition(&args.game, Path::new("."), &args.set.overrides)?)?;
    let allowed = game.instance.seats();
    let seats = args.seats.unwrap_or(2.clamp(*allowed.start(), *allowed.end()));
    check_seats(&*game.instance, seats)?;
    if !game.instance.has_decisions() {
        return Err(CliError::Usage("nobody has a choice in this game, so there is nothing to learn".to_owned()));
    }
    args.check_out()?;
    let (stop, progress) = (Arc::new(AtomicBool::new(false)), progress_bar(Task::Training));
    catch_interrupt(&stop);
    let threads = rayon::current_num_threads();
    let training = Training { seed: args.seed, effort: args.effort, threads, progress: &progress, stop: &stop };
    let Trained { bot, games, done } = game.instance.train(seats, &training).map_err(SessionError::from)?;
    drop(progress);
    // From here on, any Ctrl-C counts as a second one.
    let (was_interrupted, bytes, goal) = (stop.swap(true, Relaxed), bot.to_bytes(), bot.goal());
    save_atomically(&args.out, &bytes).map_err(|error| CliError::unwritten(&args.out, &error))?;
    if was_interrupted {
        output::warning(format_args!("interrupted after {:.0}% of the work; what was learned is kept", 100.0 * done));
    }
    let bot = BotSource::Expert(Skill::Trained(bot.into()), Slip::default());
    let plan = Plan::new(vec![bot; seats], (games / TRIAL_SHARE).clamp(TRIAL_GAMES.0, TRIAL_GAMES.1), args.seed)
        .at(&*game.instance);
    let unmeasured =
        |error: &CliError| output::warning(format_args!("the bot is kept, but a trial of it failed: {error}"));
    let try_against = |rival: &'static str| trial(&game, &plan, rival, catalog).inspect_err(unmeasured).ok();
    let trials: Vec<Trial> = RIVALS.into_iter().filter(|_| !was_interrupted).filter_map(try_against).collect();
    match args.format {
        Format::Human => output::styled_result(&report(args, (seats, goal), (games, bytes.len()), &trials))?,
        Format::Json => {
            let trial = |Trial { rival, games, win_rate, score, rival_win_rate, rival_score }: &Trial| {
                json!({
                    "bot": rival, "games": games, "win_rate": win_rate.mean, "win_rate_ci": win_rate.interval,
                    "mean_score": score, "rival_win_rate": rival_win_rate, "rival_mean_score": rival_score,
                })
            };
            output::json_result(&json!({
                "game": args.game, "seats": seats, "goal": goal, "seed": args.seed, "effort": args.effort * done,
                "file": args.out.to_string_lossy(), "bytes": bytes.len(), "games": games,
                "against": trials.iter().map(trial).collect::<Vec<_>>(),
            }))?;
        }
    }
    Ok(if was_interrupted { Outcome::Interrupted } else { Outcome::Success })
}

/// `plan` has the bot in every seat.
fn trial(game: &LoadedGame, plan: &Plan, rival: &'static str, catalog: &Catalog) -> Result<Trial, CliError> {
    let (mut mixed, source) = (plan.clone(), catalog.bot(rival, Path::new("."))?);
    mixed.bots[1..].fill(source.clone());
    let results = |plan: &Plan| {
        let name = |bot: usize| if plan.bots[bot].plays_as(&source) { rival } else { "trained" }.to_owned();
        simulate(game, plan).map(|tally| tally.summary().bots).map_err(|failure| CliError::Usage(failure.message(name)))
    };
    let mut bots = results(&mixed)?;
    if bots.len() == 1 {
        bots.extend(results(&Plan { bots: vec![source.clone()], ..mixed })?);
    }
    let (own, other) = (&bots[0], &bots[1]);
    let (rival_win_rate, rival_score) = (other.win_rate.mean, other.score.mean);
    Ok(Trial { rival, games: plan.games, win_rate: own.win_rate, score: own.score.mean, rival_win_rate, rival_score })
}

fn report(args: &Args, (seats, goal): (usize, Goal), (games, bytes): (u64, usize), trials: &[Trial]) -> String {
    let percent = |rate: f64| format!("{:.1}%", 100.0 * rate);
    let row = |trial: &Trial| {
        let margin = trial.win_rate.interval.map_or(0.0, |[low, high]| 50.0 * (high - low));
        let [own, other] = match goal {
            Goal::Win => [format!("{} ±{margin:.1}", percent(trial.win_rate.mean)), percent(trial.rival_win_rate)],
            Goal::Score => [trial.score, trial.rival_score].map(|score| format!("{score:.1}")),
        };
        vec![trial.rival.to_owned(), grouped(trial.games), own, other]
    };
    let header = match (seats, goal) {
        (_, Goal::Score) => ["Beside", "Games", "It scores", "That scores"],
        (1, _) => ["Beside", "Games", "It wins", "That wins"],
        (2, _) => ["Against", "Games", "It wins", "That wins"],
        _ => ["Among", "Games", "It wins", "Each of those"],
    };
    let rows = if trials.is_empty() { String::new() } else { table(&header, &[0], trials.iter().map(row)) + "\n" };
    let words = ["dicecup", "sim", &args.game, &args.out.to_string_lossy()].map(str::to_owned).into_iter();
    let seats_option = (seats > 2).then(|| ["--seats".to_owned(), seats.to_string()]).into_iter().flatten();
    let command: Vec<String> = words
        .chain((seats > 1).then(|| "greedy".to_owned()))
        .chain(seats_option)
        .chain(args.set.words())
        .map(|word| shell_word(&word).clone())
        .collect();
    format!(
        "{BOLD}{}{BOLD:#}: learned for {} from {} against itself\n\n{rows}Saved {} ({} KiB). To measure it, run: {}\n",
        args.set.title(&args.game),
        counted(seats as u64, "player"),
        counted(games, "game"),
        label_of(&args.out),
        bytes.div_ceil(1024),
        command.join(" "),
    )
}
