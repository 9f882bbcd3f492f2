//! The one implementation of a [`Position`].

use std::any::Any;
use std::cell::{OnceCell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use dicecup_rules::game::{Copier, Need, PlayError, Throw, View};
use dicecup_rules::solve::{Adviser, Objective, SolveError};

use super::learning::Inputs;
use super::{Move, Playable, Position, Rules, SavedPosition, Step, Telling};
use crate::fields::{Property, all_properties, view};

type Solved<G> = Result<Adviser<G>, SolveError>;

/// What all the positions that follow from one have in common.
pub struct Origin<G: Playable> {
    pub game: Arc<G>,
    /// The first of them, if play need not reach it.
    pub(super) given: Option<G::State>,
    properties: OnceCell<Vec<Property<G>>>,
    pub(super) inputs: OnceCell<Inputs<G>>,
    /// One for each objective that has been asked about.
    pub(super) advisers: RefCell<Vec<(Objective, Solved<G>)>>,
    pub(super) endgame: RefCell<G::Memo>,
}

impl<G: Playable> Origin<G> {
    pub fn new(game: &Arc<G>, given: Option<&G::State>) -> Rc<Self> {
        let (properties, inputs, advisers, endgame) = Default::default();
        Rc::new(Self { game: Arc::clone(game), given: given.cloned(), properties, inputs, advisers, endgame })
    }

    /// One of its positions, with what the step that led there brought about.
    pub fn at(self: &Rc<Self>, state: G::State, events: Vec<G::Event>) -> Box<dyn Position> {
        Box::new(TypedPosition { origin: Rc::clone(self), state, events })
    }

    /// The state of one of its positions.
    pub(super) fn state(position: &dyn Position) -> &G::State {
        &TypedPosition::<G>::of(position).state
    }
}

/// A position whose game is known.
pub struct TypedPosition<G: Playable> {
    origin: Rc<Origin<G>>,
    pub state: G::State,
    /// What the last step brought about, if it was told.
    pub events: Vec<G::Event>,
}

impl<G: Playable> TypedPosition<G> {
    /// A position of `G`.
    pub fn of(position: &dyn Position) -> &Self {
        (position as &dyn Any).downcast_ref().expect("a position is only handed to its own game")
    }

    pub fn game(&self) -> &G {
        &self.origin.game
    }

    /// The move at a place among [`Position::moves`].
    pub fn move_at(&self, index: usize) -> G::Move {
        if index < self.move_count() {
            self.game().nth_move(&self.state, index)
        } else {
            self.game().unlisted_move(&self.state).expect("the place is that of a legal move")
        }
    }

    /// The place of a legal move.
    pub fn index_of(&self, chosen: G::Move) -> usize {
        self.game().moves(&self.state).take_while(|&listed| listed != chosen).count()
    }
}

impl<G: Playable> Position for TypedPosition<G> {
    fn need(&self) -> Need {
        self.game().need(&self.state)
    }

    fn round(&self) -> u32 {
        self.game().round(&self.state)
    }

    fn turn(&self) -> usize {
        self.game().turn(&self.state)
    }

    fn seats(&self) -> usize {
        self.game().seat_count(&self.state)
    }

    fn score(&self, seat: usize) -> i64 {
        self.game().score(&self.state, seat)
    }

    fn win_share(&self, seat: usize) -> f64 {
        self.game().win_share(&self.state, seat)
    }

    fn throw(&self) -> Option<Throw> {
        matches!(self.need(), Need::Roll { .. }).then(|| self.game().throw(&self.state))
    }

    fn move_count(&self) -> usize {
        self.game().move_count(&self.state)
    }

    fn moves(&self) -> Vec<Move> {
        let (game, state) = (self.game(), &self.state);
        let described =
            |legal: G::Move| Move { action: game.action(state, legal), points: game.move_points(state, legal) };
        game.legal_moves(state).map(described).collect()
    }

    fn apply(&mut self, step: Step, telling: Telling) -> Result<(), PlayError> {
        self.events.clear();
        let chosen = if let Step::Move(index) = step { Some(self.move_at(index)) } else { None };
        let (game, state) = (&*self.origin.game, &mut self.state);
        let events = &mut (telling == Telling::Told).then_some(&mut self.events);
        let applied = game.counting(|| match (step, chosen) {
            (Step::Roll(side), _) => {
                game.note_roll(state, side);
                game.roll(state, side, events)
            }
            (_, chosen) => chosen.map_or(Ok(()), |chosen| {
                game.note_move(state, chosen);
                game.play(state, chosen, events)
            }),
        });
        applied.map_err(Into::into)
    }

    fn view(&self, seat: Option<usize>) -> View {
        let (game, state) = (self.game(), &self.state);
        let properties = self.origin.properties.get_or_init(|| all_properties(game));
        view(game, properties, state, seat.unwrap_or_else(|| game.seat_to_move(state)))
    }

    fn fork(&self) -> Box<dyn Position> {
        self.origin.at(self.state.clone(), Vec::new())
    }

    fn save(&self) -> SavedPosition {
        SavedPosition(Arc::new(self.game().copier(&self.state)))
    }

    fn restore(&mut self, saved: &SavedPosition) {
        let copier: &Copier<G::State> = saved.0.downcast_ref().expect("a position is only restored in its own game");
        (self.state, self.events) = (copier(), Vec::new());
    }

    fn rules(&self) -> &dyn Rules {
        &*self.origin
    }
}
