//! A game's rules, and what can be asked of them.

use std::fmt;
use std::ops::RangeInclusive;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use dicecup_games::catalog::{script_of_game, script_of_text};
use dicecup_games::definition::{Definition, Instance, LoadedGame};
use dicecup_games::position::Telling;
use dicecup_games::session::SessionError;
use dicecup_games::sim::{MAX_GAMES, MAX_SEATS, Plan, simulate};
use dicecup_rules::dialogue::table_names;
use dicecup_rules::game::Override;
use dicecup_rules::solve::{Objective, Worth};
use dicecup_rules::text::grouped;
use dicecup_script::Source;
use dicecup_transcripts::transcript::parse_position;

use super::shared::{with_catalog, with_solver};
use super::{Bot, Error, Goal, Position, Simulation};

/// The rules of one game, with its settings. It is cheap to clone, and threads may share it.
///
/// ```
/// let game = dicecup::Game::load("farkle")?.with_settings([("target", 2000)])?;
/// assert_eq!(game.seats(), 2..=8);
/// # Ok::<(), dicecup::Error>(())
/// ```
#[derive(Clone)]
pub struct Game {
    origin: Origin,
    overrides: Vec<Override>,
    definition: Arc<dyn Definition>,
    seats: RangeInclusive<usize>,
}

/// A script is held as it was read, so that new settings never meet a changed file.
#[derive(Clone)]
enum Origin {
    Standard(String),
    Script(Source),
}

impl Game {
    /// A bundled game, by a name that `dicecup list` shows, or the path of a `.rhai` script.
    ///
    /// # Errors
    ///
    /// If there is no such game, or its script fails.
    pub fn load(name: &str) -> Result<Self, Error> {
        let script = script_of_game(name, Path::new(".")).map_err(Error::new)?;
        Self::build(script.map_or_else(|| Origin::Standard(name.to_owned()), Origin::Script), Vec::new())
    }

    /// The game that this Rhai source describes: a variant of a bundled game, or a new one.
    ///
    /// ```
    /// let game = dicecup::Game::from_script(r#"
    ///     let rules = game("yahtzee");
    ///     rules.category("All Odd", |dice| if dice.all(|die| die % 2 == 1) { 20 } else { 0 });
    /// "#)?;
    /// assert_eq!(game.start(1)?.get("open")?.as_list().map(<[_]>::len), Some(14));
    /// # Ok::<(), dicecup::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the script fails.
    pub fn from_script(source: &str) -> Result<Self, Error> {
        Self::build(Origin::Script(script_of_text(source).map_err(Error::new)?), Vec::new())
    }

    /// The same game with settings changed, as by `--set NAME=VALUE`. Earlier changes stay, unless these replace them.
    ///
    /// # Errors
    ///
    /// If the game has no such setting, or it cannot have that value.
    pub fn with_settings<N: AsRef<str>, V: fmt::Display>(
        &self,
        settings: impl IntoIterator<Item = (N, V)>,
    ) -> Result<Self, Error> {
        let mut overrides = self.overrides.clone();
        for (name, value) in settings {
            overrides.retain(|earlier| earlier.name != name.as_ref());
            overrides.push(Override { name: name.as_ref().to_owned(), value: value.to_string() });
        }
        Self::build(self.origin.clone(), overrides)
    }

    /// How many may play.
    #[must_use]
    pub fn seats(&self) -> RangeInclusive<usize> {
        self.seats.clone()
    }

    /// The position before anything is rolled.
    ///
    /// # Errors
    ///
    /// If the game is not for so many, or its script fails.
    pub fn start(&self, seats: usize) -> Result<Position, Error> {
        self.instance_for(seats)?.first_position(seats, Telling::Silent).map(Position::new).map_err(Error::new)
    }

    /// The position that a YAML map describes, as `dicecup advise` takes it: `{scores: [41, 49], turn_points: 22}`.
    ///
    /// # Errors
    ///
    /// If it is no position of this game.
    pub fn position(&self, yaml: &str) -> Result<Position, Error> {
        let given = parse_position(yaml, "the position").map_err(Error::new)?;
        let seats = given.seats(&self.seats);
        self.instance_for(seats)?.given_position(&given, seats, Telling::Silent).map(Position::new).map_err(Error::new)
    }

    /// Plays so many games with a bot for each seat, as `dicecup sim` does. The bots take turns in the seats.
    ///
    /// It runs on the threads of the caller's `rayon` pool, by default one for each core. The result does not depend
    /// on them.
    ///
    /// ```
    /// use dicecup::{Bot, Game};
    ///
    /// let bots = [Bot::load("hold-at-20")?, Bot::load("keep-pace")?];
    /// let simulation = Game::load("pig")?.simulate(&bots, 5000, 0)?;
    /// assert_eq!(simulation.best, Some(1));
    /// # Ok::<(), dicecup::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the game is not for so many, `games` is 0 or past the limit, a bot or the game's script fails, or a game has
    /// not ended after 10,000 rounds and its `rounds` does not allow more.
    pub fn simulate(&self, bots: &[Bot], games: u64, seed: u64) -> Result<Simulation, Error> {
        self.instance_for(bots.len())?;
        if !(1..=MAX_GAMES).contains(&games) {
            return Err(Error::new(format_args!("a simulation has 1 to {} games, not {games}", grouped(MAX_GAMES))));
        }
        let names = table_names(bots.iter().map(|bot| &bot.entrant));
        let plan = Plan::new(bots.iter().map(|bot| bot.bot_source.clone()).collect(), games, seed)
            .at(&*self.instance_for(bots.len())?);
        let tally = simulate(&self.loaded()?, &plan);
        let tally = tally.map_err(|failure| Error::new(failure.message(|bot| names[bot].clone())))?;
        Ok(Simulation::of(tally.summary(), names))
    }

    /// What the game is worth to each player in turn order, exactly, when all play their best: a chance to win, or a
    /// mean final score. An own game's chances are by seat, also where its `setup` chooses who starts.
    ///
    /// The solution stays in memory for [`Position::values`] and the bot `optimal`.
    ///
    /// ```
    /// use dicecup::{Game, Goal};
    ///
    /// let chances = Game::load("pig")?.solve(2, Goal::Win)?;
    /// assert_eq!(format!("{:.6}", chances[0]), "0.530593");
    /// # Ok::<(), dicecup::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `dicecup solve` would refuse this table and goal, or the game's script fails.
    pub fn solve(&self, seats: usize, goal: Goal) -> Result<Vec<f64>, Error> {
        let (game, objective) = (self.instance_for(seats)?, Objective { seats, goal: goal.inner() });
        Ok(match with_solver(|solver| game.solve(objective, solver)).map_err(Error::new)?.0 {
            Worth::ExpectedScore(score) => vec![score],
            Worth::WinChances(chances) => chances,
        })
    }

    fn build(origin: Origin, overrides: Vec<Override>) -> Result<Self, Error> {
        let loaded = with_catalog(|catalog| match &origin {
            Origin::Standard(name) => catalog.open(&catalog.definition(name, Path::new("."), &overrides)?),
            Origin::Script(source) => catalog.open(&catalog.load(source, &overrides)?),
        });
        let LoadedGame { definition, instance } = loaded.map_err(Error::new)?;
        let seats = instance.seats();
        Ok(Self { origin, overrides, definition, seats })
    }

    pub(super) fn instance(&self) -> Result<Rc<dyn Instance>, Error> {
        Ok(self.loaded()?.instance)
    }

    fn loaded(&self) -> Result<LoadedGame, Error> {
        with_catalog(|catalog| catalog.open(&self.definition)).map_err(Error::new)
    }

    fn instance_for(&self, seats: usize) -> Result<Rc<dyn Instance>, Error> {
        if !self.seats.contains(&seats) {
            return Err(Error::new(SessionError::SeatCount { count: seats, allowed: self.seats() }));
        }
        if seats > MAX_SEATS {
            return Err(Error::new(format_args!("{seats} seats are past the limit of {MAX_SEATS}")));
        }
        self.instance()
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = match &self.origin {
            Origin::Standard(name) => name,
            Origin::Script(source) => source.name(),
        };
        f.debug_tuple("Game").field(&name).field(&self.overrides).finish()
    }
}
