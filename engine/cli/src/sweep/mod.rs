//! `--sweep`: one run of `sim` or `solve` for each value of a setting or a bot's constant.

mod plot;
mod values;

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use serde_json::{Map, Value, json};

pub use self::plot::{Best, Figure};
pub use self::values::Sweep;
use self::values::{MAX_RUNS, too_many};
use super::interrupt::reporting_on_interrupt;
use super::layout::{rows_of, wide_table};
use super::options::{SetOption, TableFormat};
use super::progress::with_progress;
use super::{CliError, Outcome, output};
use dicecup_games::catalog::Catalog;
use dicecup_games::definition::Instance;
use dicecup_games::session::SessionError;
use dicecup_games::sim::MAX_SEATS;
use dicecup_rules::game::Override;
use dicecup_rules::text::{and_list, counted, csv_lines, did_you_mean, grouped, joined, printable, quoted};

#[derive(clap::Args, Clone, Default)]
pub struct SweepOption {
    /// Vary a setting, the seats, or a constant of the first bot: NAME=a,b,c or 15..30 or 10..100..10. Two make a grid
    #[arg(long = "sweep", value_name = "NAME=VALUES")]
    sweeps: Vec<Sweep>,
}

/// One run of a sweep.
#[derive(Clone)]
pub struct Point {
    /// One for each sweep.
    pub values: Vec<String>,
    /// All the settings.
    pub set: SetOption,
    /// By seat, with their parameters.
    pub bots: Vec<String>,
    /// How many play, if that is varied.
    pub seats: Option<usize>,
}

/// What a sweep varies.
#[derive(Clone, Copy, PartialEq)]
enum Varied {
    Setting,
    Seats,
    /// A constant of the bot in this seat.
    Constant(usize),
}

pub const SEATS: &str = "seats";

/// What one run has found, for each kind of report.
pub struct Found {
    pub figure: Figure,
    /// More for people to read: titles with their cells.
    pub details: Vec<(String, String)>,
    pub json: Value,
    /// Columns with their cells.
    pub cells: Vec<(String, String)>,
}

/// All the runs of a sweep.
pub struct Runs<'a> {
    sweeps: &'a [Sweep],
    pub points: Vec<Point>,
    /// Whether a bot's constant is among what is varied.
    pub varies_bot: bool,
}

impl SweepOption {
    pub fn is_given(&self) -> bool {
        !self.sweeps.is_empty()
    }

    /// The runs for a game with these settings and bots. `tuned` is the seat whose constants may be varied.
    pub fn runs(
        &self,
        game: &dyn Instance,
        settings: &SetOption,
        bots: &[String],
        tuned: Option<usize>,
        catalog: &Catalog,
    ) -> Result<Runs<'_>, CliError> {
        let count = self.sweeps.iter().map(|sweep| sweep.values.len()).fold(1, usize::saturating_mul);
        match &self.sweeps[..] {
            [_, _, _, ..] => {
                return Err(CliError::Usage("at most two `--sweep` can be given, which make a grid".to_owned()));
            }
            [a, b] if a.name.eq_ignore_ascii_case(&b.name) => {
                return Err(CliError::Usage(format!("{} is swept twice", quoted(&a.name))));
            }
            _ if count > MAX_RUNS => return Err(CliError::Usage(too_many())),
            _ => {}
        }
        let constants = tuned.map(|seat| {
            let refused = |error| SessionError::Bot { seat, name: bots[seat].clone(), error: Box::new(error) };
            Ok::<_, CliError>(game.check_bot(&catalog.bot(&bots[seat], Path::new("."))?, bots.len()).map_err(refused)?)
        });
        let constants = constants.transpose()?.unwrap_or_default();
        let mut runs = Runs {
            sweeps: &self.sweeps,
            points: vec![Point { values: Vec::new(), set: settings.clone(), bots: bots.to_vec(), seats: None }],
            varies_bot: false,
        };
        for Sweep { name, values } in &self.sweeps {
            let varied = varied(name, game, &constants, tuned.map(|seat| (seat, &*bots[seat])))?;
            runs.varies_bot |= matches!(varied, Varied::Constant(_));
            if let Some(value) = values.iter().find(|value| varied == Varied::Seats && value.parse::<usize>().is_err())
            {
                return Err(CliError::Usage(format!("{} is no number of seats", quoted(value))));
            }
            if matches!(varied, Varied::Constant(_))
                && let Some(value) = values.iter().find(|value| value.contains('@'))
            {
                return Err(CliError::Usage(format!(
                    "{} cannot be a constant's value, since it has `@`",
                    quoted(value)
                )));
            }
            runs.points = runs
                .points
                .iter()
                .flat_map(|point| values.iter().map(move |value| point.with(name, value, varied)))
                .collect();
        }
        Ok(runs)
    }
}

/// What a name stands for. `tuned` is the seat and the name of the bot that has the constants.
fn varied(
    name: &str,
    game: &dyn Instance,
    constants: &[String],
    tuned: Option<(usize, &str)>,
) -> Result<Varied, CliError> {
    let settings: Vec<String> = game.listed_settings().into_iter().map(|setting| setting.name).collect();
    let is_in = |names: &[String]| names.iter().any(|known| known == name);
    let listed = |names: &[String]| if names.is_empty() { "none".to_owned() } else { and_list(names) };
    let complaint = match (is_in(constants), is_in(&settings)) {
        (true, true) => "it is both a setting and a constant of the bot; rename the constant".to_owned(),
        (true, false) => return Ok(Varied::Constant(tuned.map_or(0, |(seat, _)| seat))),
        _ if settings.iter().any(|known| known.eq_ignore_ascii_case(name)) => return Ok(Varied::Setting),
        _ if name.eq_ignore_ascii_case(SEATS) => return Ok(Varied::Seats),
        _ => format!(
            "the game's settings are {}{}{}",
            listed(&settings),
            tuned
                .map(|(_, bot)| format!(", and the constants of {} are {}", quoted(bot), listed(constants)))
                .unwrap_or_default(),
            did_you_mean(name, constants.iter().chain(&settings).map(String::as_str).chain([SEATS]))
        ),
    };
    Err(CliError::Usage(format!("cannot sweep {}: {complaint}", quoted(name))))
}

impl Point {
    /// The same with one more value.
    fn with(&self, name: &str, value: &str, varied: Varied) -> Self {
        let mut point = self.clone();
        point.values.push(value.to_owned());
        match varied {
            Varied::Setting => point.set.overrides.push(Override { name: name.to_owned(), value: value.to_owned() }),
            Varied::Seats => point.seats = value.parse().ok(),
            Varied::Constant(seat) => point.bots[seat] = format!("{}@{name}={value}", self.bots[seat]),
        }
        point
    }

    /// Its bots for so many seats, where the command line has named `given`, which are repeated. More than fit are kept,
    /// to be refused.
    pub fn bots_for(&self, seats: usize, given: &[String]) -> Vec<String> {
        let count = seats.min(MAX_SEATS + 1).max(given.len());
        let bot = |seat: usize| self.bots.get(seat).or_else(|| given.get(seat % given.len().max(1))).cloned();
        (0..count).map_while(bot).collect()
    }
}

impl Runs<'_> {
    /// What is varied.
    pub fn names(&self) -> impl Iterator<Item = String> {
        self.sweeps.iter().map(|sweep| sweep.name.clone())
    }

    /// Refuses `--seats` beside a sweep of them.
    pub fn check_seats(&self, has_option: bool) -> Result<(), CliError> {
        if has_option && self.points[0].seats.is_some() {
            return Err(CliError::Usage("give either `--seats` or `--sweep seats=…`".to_owned()));
        }
        Ok(())
    }

    /// The most seats of any run, if they are varied.
    pub fn most_seats(&self) -> Option<usize> {
        self.points.iter().filter_map(|point| point.seats).max()
    }

    /// A run's values by their names, as JSON has them.
    pub fn values(&self, point: &Point) -> Map<String, Value> {
        self.names().zip(point.values.iter().map(|value| typed(value))).collect()
    }

    /// `ENOUGH=20 target=50`.
    pub fn label(&self, point: &Point) -> String {
        printable(&joined(self.names().zip(&point.values).map(|(name, value)| format!("{name}={value}")), " "))
            .into_owned()
    }

    /// Checks every run and then makes them, and prints the report. After Ctrl-C it has those that were finished.
    /// `run` gets the flag that Ctrl-C sets, and gives nothing if it has heeded that.
    pub fn report(
        &self,
        title: &str,
        format: TableFormat,
        check: impl Fn(&Point) -> Result<(), CliError>,
        mut run: impl FnMut(&Point, &Arc<AtomicBool>) -> Result<Option<Found>, CliError>,
    ) -> Result<Outcome, CliError> {
        let at = |point: &Point, error: CliError| CliError::Usage(format!("with {}: {error}", self.label(point)));
        self.points.iter().try_for_each(|point| check(point).map_err(|error| at(point, error)))?;
        let (found, stop) = (Mutex::new(Vec::new()), Arc::<AtomicBool>::default());
        let lock = || found.lock().unwrap_or_else(PoisonError::into_inner);
        let run_all = || {
            for point in self.points.iter().take_while(|_| !stop.load(Relaxed)) {
                let one = run(point, &stop).map_err(|error| at(point, error))?;
                lock().extend(one);
            }
            Ok(())
        };
        let work = || {
            let result = with_progress(self.points.len() as u64, "runs", || lock().len() as u64, run_all);
            if result.is_err() && !lock().is_empty() {
                self.print(title, format, &lock())?;
            }
            result
        };
        reporting_on_interrupt(&stop, work, || {
            let found = lock();
            if found.len() < self.points.len() {
                let (finished, all) = (grouped(found.len() as u64), counted(self.points.len() as u64, "run"));
                output::warning(format_args!("interrupted after {finished} of {all}"));
            }
            self.print(title, format, &found).map(|()| Outcome::Success)
        })
    }

    fn print(&self, title: &str, format: TableFormat, found: &[Found]) -> Result<(), CliError> {
        let runs = || self.points.iter().zip(found);
        match format {
            TableFormat::Human => {
                let figures: Vec<&Figure> = found.iter().map(|found| &found.figure).collect();
                let report = plot::report(title, self.sweeps, &figures, |run| self.label(&self.points[run]));
                let mut rows = self.rows(found, |found| &found.details);
                rows.iter_mut().flatten().for_each(|cell| *cell = printable(cell).into_owned());
                let details = wide_table(&rows[0], self.sweeps.len(), &rows[1..]);
                output::styled_result(&if details.is_empty() { report } else { format!("{report}\n{details}") })
            }
            TableFormat::Json => {
                let entry = |(point, found): (&Point, &Found)| {
                    let values = self.values(point);
                    let usual = found.json.as_object().cloned().unwrap_or_default();
                    [("values".to_owned(), values.into())].into_iter().chain(usual).collect::<Map<String, Value>>()
                };
                let entries: Vec<Map<String, Value>> = runs().map(entry).collect();
                output::json_result(&json!({"sweep": entries, "interrupted": found.len() < self.points.len()}))
            }
            TableFormat::Csv => output::result(&csv_lines(self.rows(found, |found| &found.cells))),
        }
    }

    /// A header, and a row for each run with its values and then its cells.
    fn rows(&self, found: &[Found], cells: fn(&Found) -> &[(String, String)]) -> Vec<Vec<String>> {
        let values = self.points.iter().map(|point| self.names().zip(point.values.iter().cloned()));
        let runs: Vec<Vec<(String, String)>> =
            values.zip(found).map(|(values, found)| values.chain(cells(found).to_vec()).collect()).collect();
        rows_of(self.names().collect(), &runs)
    }
}

/// A value as JSON has it: a number or a boolean where it is one.
fn typed(value: &str) -> Value {
    let fraction = || value.parse::<f64>().ok().filter(|number| number.is_finite()).map(Value::from);
    let flag = || value.parse::<bool>().ok().map(Value::from);
    value.parse::<i64>().ok().map(Value::from).or_else(fraction).or_else(flag).unwrap_or_else(|| value.into())
}
