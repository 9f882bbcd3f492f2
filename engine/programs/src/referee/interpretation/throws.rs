//! The throws of a game, and the outcomes that a program may leave out because they end the turn.

use std::rc::Rc;

use dicecup_games::observed::{Legend, Shape};
use dicecup_games::position::Step;
use dicecup_rules::game::Need;

use crate::referee::fairness::{Ending, Shown, Thrown};
use crate::referee::observed::Observed;

/// The throws of a game that are kept.
const MOST_THROWS: usize = 2000;
/// The most outcomes of a throw that may go unseen, which allows for six dice.
pub(super) const MOST_OUTCOMES: usize = 500;

struct Landed {
    from: Rc<Observed>,
    shown: Shown,
    is_guess: bool,
    ending: Option<Ending>,
}

/// The throws of one interpretation.
#[derive(Clone, Default)]
pub struct Throws {
    all: Rc<Vec<Rc<Landed>>>,
    /// Whether a throw that lost a turn in progress was shown, so that none need be left out.
    pub(super) has_shown_bust: bool,
    has_unseen: bool,
    /// Whether one that was not shown is only assumed, and no fact has called for it yet.
    pub has_assumed: bool,
}

/// Tells one turn from the next.
pub(super) fn turn_of(position: &Observed) -> Option<(u32, usize)> {
    (position.need() != Need::Over).then(|| (position.view().round, position.view().turn))
}

/// All that a program shows of a throw which it leaves out.
pub(super) fn result_of(position: &Observed) -> impl PartialEq + use<> {
    (turn_of(position), position.view().scores.clone(), position.view().winners.clone())
}

/// The position after each outcome that ends the turn and so may go unseen, with its chance.
///
/// Where they differ, one that gains points must be shown. `may_gain` lifts that, unless the turn ends in any case.
pub(super) fn endings(from: &Rc<Observed>, most_outcomes: usize, may_gain: bool) -> Vec<(Rc<Observed>, f64)> {
    let throw = from.has_busts().then(|| from.throw()).flatten();
    let outcomes = throw.as_ref().and_then(|throw| throw.outcomes(most_outcomes)).unwrap_or_default();
    // A script that fails on dice which nobody has thrown is no reason to stop.
    let land = |position: Rc<Observed>, face: &&str| position.after(Step::Roll(position.side_showing(face)?)).ok();
    let landed =
        outcomes.iter().filter_map(|(faces, chance)| Some((faces.iter().try_fold(Rc::clone(from), land)?, *chance)));
    let mut endings: Vec<_> = landed.filter(|(after, _)| turn_of(after) != turn_of(from)).collect();
    let is_alike = |pair: &[(Rc<Observed>, f64)]| result_of(&pair[0].0) == result_of(&pair[1].0);
    if (!may_gain || endings.len() == outcomes.len()) && !endings.windows(2).all(is_alike) {
        endings.retain(|(after, _)| after.view().scores[from.view().turn] <= from.view().scores[from.view().turn]);
    }
    endings
}

/// The numbers that describe a game before a throw, of which so many came before in the turn.
fn situation(position: &Observed, earlier: i64, legend: &Legend) -> Vec<(String, i64)> {
    let fields = legend.fields.iter().filter(|field| field.shape == Shape::Number).map(|field| field.name.as_str());
    let value =
        |name| Some((format!("{{{name}}}"), position.values(name, position.view().turn).right.first()?.as_number()?));
    let values = ["score", "round"].into_iter().chain(fields).filter_map(value);
    values.chain([("the turn's throws".to_owned(), earlier)]).collect()
}

impl Throws {
    /// How many there are.
    pub fn count(&self) -> usize {
        self.all.len()
    }

    /// Whether one of them was not shown.
    pub fn has_unseen(&self) -> bool {
        self.has_unseen
    }

    /// Adds the throw that led from one position to another.
    pub(super) fn add(&mut self, from: &Rc<Observed>, to: &Observed, shown: Shown, is_guess: bool) {
        let ending = (turn_of(to) != turn_of(from)).then(|| Ending {
            is_win: to.need() == Need::Over && to.view().winners.contains(&from.view().turn),
            is_first: self.all.last().is_none_or(|last| turn_of(&last.from) != turn_of(from)),
        });
        let is_unseen = shown == Shown::Nothing;
        self.has_unseen |= is_unseen;
        self.has_assumed |= is_unseen;
        self.has_shown_bust |= !is_unseen && ending == Some(Ending { is_win: false, is_first: false });
        if self.all.len() < MOST_THROWS {
            Rc::make_mut(&mut self.all).push(Rc::new(Landed { from: Rc::clone(from), shown, is_guess, ending }));
        }
    }

    /// The throws as evidence. `weighs_unseen` also works out each one's chance of going unseen, which is slow.
    pub fn finish(&self, weighs_unseen: bool, legend: &Legend) -> Vec<Thrown> {
        let (mut mixed_turn, mut last) = (None, (None, 0));
        let thrown = |landed: &Rc<Landed>| {
            let (throw, turn) = (landed.from.throw(), turn_of(&landed.from));
            last = (turn, if last.0 == turn { last.1 + 1 } else { 0 });
            // The screen does not say which kind of die showed which face, so it may be others that are thrown next.
            let is_guess = landed.is_guess || mixed_turn == turn;
            if throw.as_ref().is_some_and(|throw| !throw.is_of_one_kind()) {
                mixed_turn = turn;
            }
            let unseen_chance = || endings(&landed.from, MOST_OUTCOMES, true).iter().map(|(_, chance)| chance).sum();
            let unseen_chance = weighs_unseen.then(unseen_chance);
            let situation = if weighs_unseen { situation(&landed.from, last.1, legend) } else { Vec::new() };
            Thrown { throw, shown: landed.shown.clone(), is_guess, ending: landed.ending, unseen_chance, situation }
        };
        self.all.iter().map(thrown).collect()
    }
}
