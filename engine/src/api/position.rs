//! A game that is stepped by dice and moves.

use std::cell::OnceCell;
use std::fmt;

use dicecup_games::position::{self, Step, Telling};
use dicecup_rules::game::Need as GameNeed;
use dicecup_rules::game::View;
use dicecup_rules::solve::Goal as SolverGoal;
use dicecup_rules::solve::Objective;
use dicecup_rules::text::{and_list, did_you_mean, or_list, printable, quoted};
use dicecup_script::Plain;

use super::shared::with_solver;
use super::{Error, Move, Value};

/// What must happen next in a [`Position`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Need {
    /// One die must be rolled. A throw of five dice is five rolls.
    Roll {
        /// Its number of sides.
        sides: u32,
    },
    /// A player must move, even if only one move is legal.
    Move {
        /// Who, from 0.
        seat: usize,
    },
    /// The game has ended.
    Over,
}

/// What best play makes the most of.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// The chance to win. Tied players share the win.
    Win,
    /// The mean final score: the highest, or the lowest in a game where that wins.
    Score,
}

impl Goal {
    pub(super) fn inner(self) -> SolverGoal {
        match self {
            Self::Win => SolverGoal::Win,
            Self::Score => SolverGoal::Score,
        }
    }
}

/// One moment of a game, without its dialogue. It holds no dice, so it tells nothing of the rolls to come.
///
/// A clone steps by itself, which lets a bot look ahead. A step that fails changes nothing. A position stays on
/// the thread that made it.
///
/// ```
/// use dicecup::{Dice, Game, Need};
///
/// let (mut position, mut dice) = (Game::load("yahtzee")?.start(1)?, Dice::new(7));
/// loop {
///     match position.need() {
///         Need::Roll { sides } => position.roll(dice.roll(sides)?)?,
///         Need::Move { .. } => {
///             let best = position.moves().into_iter().max_by_key(|listed| listed.points());
///             position.play(&best.ok_or("no move")?)?;
///         }
///         _ => break,
///     }
/// }
/// assert_eq!(position.number("round")?, 13);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Position {
    inner: Box<dyn position::Position>,
    view: OnceCell<View>,
    /// Whether it is a bot's, in a game with secrets, so that stepping it would peek.
    is_sealed: bool,
}

impl Position {
    pub(super) fn new(inner: Box<dyn position::Position>) -> Self {
        Self { inner, view: OnceCell::new(), is_sealed: false }
    }

    pub(super) fn for_bot(inner: Box<dyn position::Position>) -> Self {
        Self { is_sealed: inner.rules().has_secrets(), ..Self::new(inner) }
    }

    /// What must happen next.
    #[must_use]
    pub fn need(&self) -> Need {
        match self.inner.need() {
            GameNeed::Roll { sides } => Need::Roll { sides },
            GameNeed::Move { seat } => Need::Move { seat },
            GameNeed::Over => Need::Over,
        }
    }

    /// Lets the die that is needed land on a side, from 1.
    ///
    /// # Errors
    ///
    /// If no roll is needed, the die has no such side, or the game's script fails.
    pub fn roll(&mut self, side: u32) -> Result<(), Error> {
        match self.need() {
            Need::Roll { sides } if (1..=sides).contains(&side) => self.apply(Step::Roll(side)),
            Need::Roll { sides } => Err(Error::new(format_args!("this die has the sides 1 to {sides}, not {side}"))),
            _ => Err(self.out_of_turn("no die is to be rolled")),
        }
    }

    /// The legal moves, in the order that Rhai bots get them. There are none unless a move is needed.
    #[must_use]
    pub fn moves(&self) -> Vec<Move> {
        let listed = self.inner.moves().into_iter().take(self.inner.move_count());
        listed.map(|position::Move { action, points }| Move { action, points }).collect()
    }

    /// The legal move that prints like this, such as `hold()`.
    ///
    /// # Errors
    ///
    /// If there is none. The message lists those that there are.
    pub fn find_move(&self, written: &str) -> Result<Move, Error> {
        let mut moves = self.moves();
        let all: Vec<String> = moves.iter().map(Move::to_string).collect();
        match all.iter().position(|listed| listed == written) {
            Some(at) => Ok(moves.swap_remove(at)),
            None if all.is_empty() => Err(self.out_of_turn("no move is to be made")),
            None => Err(Error::new(format_args!(
                "there is no move {} here, only {}",
                quoted(written),
                printable(&or_list(&all))
            ))),
        }
    }

    /// Makes a move.
    ///
    /// # Errors
    ///
    /// If no move is needed, this one is not legal here, or the game's script fails.
    pub fn play(&mut self, chosen: &Move) -> Result<(), Error> {
        self.require_move()?;
        if self.is_sealed {
            return Err(Error::new("playing ahead would peek, so a bot cannot do that in a game with secrets"));
        }
        self.apply(Step::Move(self.inner.rules().find(&*self.inner, &chosen.action).map_err(Error::new)?))
    }

    /// Each seat's score.
    #[must_use]
    pub fn scores(&self) -> Vec<i64> {
        self.view().scores.clone()
    }

    /// The seats that share the win. There are none before the end, or when a lone player loses.
    #[must_use]
    pub fn winners(&self) -> Vec<usize> {
        self.view().winners.clone()
    }

    /// What a Rhai bot reads as `game.NAME`, such as `dice`, `rules` or a field of a scripted game.
    ///
    /// A player's properties are those of the seat that must move. Where no move is needed, whose they are is not
    /// promised, so use [`scores`](Self::scores).
    ///
    /// # Errors
    ///
    /// If the game has no such property.
    pub fn get(&self, name: &str) -> Result<Value, Error> {
        match (self.view().get(name), name) {
            (Some(value), _) => Ok(Value::of(&value.to_dynamic())),
            (None, "family") => Ok(Value::Text(self.inner.rules().family().to_owned())),
            (None, "rules") => Ok(Value::of(&self.inner.rules().plain().into())),
            (None, _) => {
                let known = || self.view().properties.iter().map(|it| &*it.name).chain(["family", "rules"]);
                let near = did_you_mean(name, known());
                Err(Error::new(format_args!("a position has no {}{near}; it has {}", quoted(name), and_list(known()))))
            }
        }
    }

    /// The same for a property that is a whole number.
    ///
    /// # Errors
    ///
    /// If the game has no such property, or it is something else.
    pub fn number(&self, name: &str) -> Result<i64, Error> {
        let value = self.get(name)?;
        value.as_number().ok_or_else(|| Error::new(format_args!("{} is not a number, but {value:?}", quoted(name))))
    }

    /// Each legal move with its exact value for the player who makes it, best first. The game is solved once.
    ///
    /// ```
    /// use dicecup::{Game, Goal};
    ///
    /// let position = Game::load("pig")?.position("{scores: [41, 49], turn_points: 22}")?;
    /// let (best, chance) = &position.values(Goal::Win)?[0];
    /// assert_eq!(format!("{best} {chance:.4}"), "hold() 0.6023");
    /// # Ok::<(), dicecup::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If no move is needed, or [`Game::solve`](super::Game::solve) would fail.
    pub fn values(&self, goal: Goal) -> Result<Vec<(Move, f64)>, Error> {
        self.require_move()?;
        let objective = Objective { seats: self.view().scores.len(), goal: goal.inner() };
        let exact = with_solver(|solver| self.inner.rules().exact_values(&*self.inner, objective, solver));
        let exact = exact.map_err(Error::new)?;
        let mut moves: Vec<(Move, f64)> = self.moves().into_iter().zip(exact.values).collect();
        let merit = |value: f64| objective.goal.merit(exact.ranking, value);
        moves.sort_by(|a, b| merit(b.1).total_cmp(&merit(a.1)));
        Ok(moves)
    }

    fn view(&self) -> &View {
        self.view.get_or_init(|| self.inner.view(None))
    }

    /// A step that fails changes nothing.
    fn apply(&mut self, step: Step) -> Result<(), Error> {
        let mut next = self.inner.fork();
        next.apply(step, Telling::Silent).map_err(Error::new)?;
        *self = Self::new(next);
        Ok(())
    }

    fn require_move(&self) -> Result<(), Error> {
        if matches!(self.need(), Need::Move { .. }) { Ok(()) } else { Err(self.out_of_turn("no move is to be made")) }
    }

    fn out_of_turn(&self, refusal: &str) -> Error {
        Error::new(match self.need() {
            Need::Roll { .. } => format!("{refusal}: a die must be rolled first"),
            Need::Move { seat } => format!("{refusal}: seat {seat} must move first"),
            Need::Over => format!("{refusal}: the game is over"),
        })
    }
}

impl Clone for Position {
    fn clone(&self) -> Self {
        Self { is_sealed: self.is_sealed, ..Self::new(self.inner.fork()) }
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({:?}, {})", self.need(), self.inner.rules().summary(&*self.inner))
    }
}
