//! Dice golf, which exists only in the tests, to show that a game is one module and one registration.
//!
//! On each of three holes a player rolls a die, and may roll it once more. The hole counts the face
//! less 4, so scores are often negative, and the lowest wins.

use std::convert::Infallible;
use std::ops::RangeInclusive;
use std::sync::{Arc, LazyLock};

use rhai::{Dynamic, Engine};

use dicecup_rules::dialogue::typed::trimmed;
use dicecup_rules::dialogue::wording::final_standings;
use dicecup_rules::dialogue::{
    Message, Narrated, Narrator, Printed, Scene, Sentence, names_wording, print_standings, print_winners,
};
use dicecup_rules::game::{
    Action, ActionKind, Copier, Datum, Events, Game, ListedSetting, Need, PlayError, Ranking, Rewording, Throw,
    copier_of,
};
use dicecup_rules::solve::{Effort, Objective, Size, Solvable, SolveError, Worth};

use crate::definition::{Family, Samples, StandardGame, shared};
use crate::fields::{Described, PositionError, PositionReader, Property, Scope};
use crate::observed::Observable;
use crate::sketch::Sketched;

const HOLES: u32 = 3;
const PAR: i64 = 4;
const MOVES: [&ActionKind; 2] = [&ActionKind::named("again"), &ActionKind::named("stay")];
const STAY: usize = 1;
const UNSOLVED: SolveError = SolveError::Unsolved { solved: "golf is not solved", instead: "simulate it" };

pub const FAMILY: Family = Family {
    name: Golf::FAMILY,
    standard: Some(StandardGame { description: "Dice golf.", build: |_| Ok(shared(Golf)) }),
    scripting: None,
    games: &[],
    bots: &[],
    vocabulary: None,
    templates: None,
    samples: Samples { settings: &[], scripts: &[], keeps_width: true },
};

mod wording {
    dicecup_rules::dialogue::messages! {
        roll(face) = "The die shows {face}.\n";
        ask_move() = "again or stay? ";
        move_help() = "Please enter again or stay.";
    }
}

#[derive(Debug, PartialEq)]
pub struct Golf;

#[derive(Debug, Clone, PartialEq)]
pub struct State {
    scores: Vec<i64>,
    /// Holes played by all players together.
    turns: usize,
    /// The first roll, until it is kept or rolled again.
    face: Option<i64>,
    is_last_roll: bool,
}

impl State {
    fn seat(&self) -> usize {
        self.turns % self.scores.len()
    }

    fn hole_out(&mut self, face: i64) {
        let seat = self.seat();
        self.scores[seat] += face - PAR;
        (self.turns, self.is_last_roll) = (self.turns + 1, false);
    }
}

impl Game for Golf {
    type State = State;
    type Move = usize;
    type Refusal = ();
    type Event = ();
    type Error = Infallible;

    const FAMILY: &'static str = "golf";

    fn listed_settings(&self) -> Vec<ListedSetting> {
        Vec::new()
    }

    fn seats(&self) -> RangeInclusive<usize> {
        1..=4
    }

    fn most_sides(&self) -> u32 {
        6
    }

    fn ranking(&self) -> Ranking {
        Ranking::Lowest
    }

    fn start(&self, seats: usize, _events: &mut impl Events<()>) -> Result<State, Infallible> {
        Ok(State { scores: vec![0; seats], turns: 0, face: None, is_last_roll: false })
    }

    fn need(&self, state: &State) -> Need {
        match state.face {
            _ if state.turns == HOLES as usize * state.scores.len() => Need::Over,
            Some(_) => Need::Move { seat: state.seat() },
            None => Need::Roll { sides: 6 },
        }
    }

    fn roll(&self, state: &mut State, side: u32, _events: &mut impl Events<()>) -> Result<(), Infallible> {
        if state.is_last_roll {
            state.hole_out(side.into());
        } else {
            state.face = Some(side.into());
        }
        Ok(())
    }

    fn move_count(&self, state: &State) -> usize {
        state.face.map_or(0, |_| MOVES.len())
    }

    fn nth_move(&self, _state: &State, index: usize) -> usize {
        index
    }

    fn check(&self, state: &State, chosen: usize) -> Result<(), ()> {
        if chosen < self.move_count(state) { Ok(()) } else { Err(()) }
    }

    fn play(&self, state: &mut State, chosen: usize, _events: &mut impl Events<()>) -> Result<(), Infallible> {
        match state.face.take() {
            Some(face) if chosen == STAY => state.hole_out(face),
            _ => state.is_last_roll = true,
        }
        Ok(())
    }

    fn move_points(&self, state: &State, chosen: usize) -> i64 {
        state.face.filter(|_| chosen == STAY).map_or(0, |face| face - PAR)
    }

    fn seat_count(&self, state: &State) -> usize {
        state.scores.len()
    }

    fn score(&self, state: &State, seat: usize) -> i64 {
        state.scores[seat]
    }

    fn round(&self, state: &State) -> u32 {
        HOLES.min(1 + (state.turns / state.scores.len()) as u32)
    }

    fn turn(&self, state: &State) -> usize {
        state.seat()
    }

    fn throw(&self, _state: &State) -> Throw {
        Throw::numbered(6, 1)
    }

    fn copier(&self, state: &State) -> Copier<State> {
        copier_of(state)
    }
}

#[derive(Clone)]
pub struct GolfNarrator;

impl Narrated for Golf {
    type Narrator = GolfNarrator;

    const MESSAGES: &'static [&'static [Message]] = &[wording::MESSAGES, names_wording::MESSAGES];

    fn rewording(&self) -> &Rewording {
        static NONE: LazyLock<Rewording> = LazyLock::new(Rewording::default);
        &NONE
    }

    fn explain(&self) -> String {
        "Roll low.".to_owned()
    }

    fn spell(&self, _state: &State, chosen: usize) -> String {
        MOVES[chosen].name.to_owned()
    }

    fn position_in_words(&self, state: &State) -> String {
        self.dice(state).to_string()
    }
}

impl Narrator<Golf> for GolfNarrator {
    fn begin(_scene: &Scene<Golf>, _events: &[()], _out: &mut Printed) -> Self {
        Self
    }

    fn rolled(&mut self, _scene: &Scene<Golf>, side: u32, _events: &[()], out: &mut Printed) {
        out.say(None, &wording::roll(side));
    }

    fn prompt(&self, _scene: &Scene<Golf>, out: &mut Printed) {
        out.say(None, &wording::ask_move());
    }

    fn read(&self, _scene: &Scene<Golf>, line: &str) -> Result<usize, Sentence> {
        MOVES.iter().position(|kind| kind.name.eq_ignore_ascii_case(trimmed(line))).ok_or_else(wording::move_help)
    }

    fn played(&mut self, _scene: &Scene<Golf>, _line: &str, _events: &[()], _out: &mut Printed) {}

    fn end(&self, scene: &Scene<Golf>, out: &mut Printed) {
        print_standings(scene, &final_standings(), out);
        print_winners(scene, out);
    }

    fn help(&self, _scene: &Scene<Golf>) -> Sentence {
        wording::move_help()
    }
}

impl Described for Golf {
    fn rules_for_bot(&self, _engine: &mut Engine) -> Dynamic {
        Dynamic::UNIT
    }

    fn properties(&self) -> Vec<Property<Self>> {
        vec![
            Property::field("turns", |_, state: &State, _| Datum::Number(state.turns as i64)),
            Property::of(Scope::Derived, "behind", |_, state: &State, seat| {
                Datum::Number(state.scores[seat] - state.scores.iter().min().unwrap())
            }),
        ]
    }

    fn dice(&self, state: &State) -> Datum {
        Datum::numbers(state.face)
    }

    fn action(&self, _state: &State, chosen: usize) -> Action {
        Action { kind: MOVES[chosen], argument: None }
    }

    fn meaning(&self, _state: &State, action: &Action) -> Option<usize> {
        MOVES.iter().position(|&kind| kind == action.kind)
    }

    fn reason(&self, _refusal: Option<()>) -> String {
        "there is no decision to make now".to_owned()
    }

    fn conceivable_moves(&self) -> Vec<usize> {
        vec![0, 1, 2]
    }

    fn place(&self, given: &PositionReader, _events: &mut impl Events<()>) -> Result<State, PositionError> {
        let round = given.number("round", 1..=HOLES.into())?.unwrap_or(1) as usize;
        Ok(State {
            scores: given.scores(-100..=100)?.into_iter().map(Option::unwrap_or_default).collect(),
            turns: (round - 1) * given.seats + given.seat()?,
            face: given.dice(6)?.map(|faces| faces[0].into()),
            is_last_roll: false,
        })
    }
}

impl Solvable for Golf {
    type Identity = Self;
    type Tables = Infallible;
    type Memo = ();

    fn identity(self: &Arc<Self>) -> Arc<Self> {
        Arc::clone(self)
    }

    fn of_identity(identity: &Arc<Self>) -> Result<Arc<Self>, PlayError> {
        Ok(Arc::clone(identity))
    }

    fn size(&self, _objective: Objective) -> Result<Size, SolveError> {
        Err(UNSOLVED)
    }

    fn tables(&self, _objective: Objective, _size: Size, _effort: &Effort) -> Result<Infallible, SolveError> {
        Err(UNSOLVED)
    }

    fn worth(&self, tables: &Infallible) -> Worth {
        match *tables {}
    }

    fn move_value(&self, tables: &Infallible, _memo: &mut (), _state: &State, _chosen: usize) -> f64 {
        match *tables {}
    }
}

impl Observable for Golf {}

impl Sketched for Golf {
    type Sketcher = ();
}
