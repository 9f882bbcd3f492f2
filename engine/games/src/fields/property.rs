//! The properties of a position, and the view that they make together.

use std::rc::Rc;
use std::sync::Arc;

use dicecup_rules::game::{Action, Datum, Game, Need, Reading, View};

use super::Described;

/// The property that lists the legal moves.
pub const MOVES: &str = "moves";

type Reader<G> = Box<dyn Fn(&G, &<G as Game>::State, usize) -> Datum>;

/// Whose a property is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    /// Every game has it, or the board has a place of its own for it, as for the scores.
    Common,
    /// A field that follows from the others. No learner reads it, so a new one leaves stored bots as they are.
    Derived,
    /// One of the game's own fields, which is the same from every seat.
    Shared,
    /// One that each player has.
    Personal,
    /// One that each player has, and only that player sees.
    Secret,
}

impl Scope {
    /// Whether such a property tells what no other does about the game's own state.
    pub fn is_primary(self) -> bool {
        !matches!(self, Self::Common | Self::Derived)
    }
}

/// One thing that a seat sees of a position.
pub struct Property<G: Game> {
    /// Its name after `game.`.
    pub name: Arc<str>,
    /// Whose it is.
    pub scope: Scope,
    read: Reader<G>,
}

impl<G: Game> Property<G> {
    /// One of the game's own fields. `read` gets the rules, the position and the seat that is looking.
    pub fn field(name: &str, read: impl Fn(&G, &G::State, usize) -> Datum + 'static) -> Self {
        Self { name: name.into(), scope: Scope::Shared, read: Box::new(read) }
    }

    /// The same with another scope.
    pub fn of(scope: Scope, name: &str, read: impl Fn(&G, &G::State, usize) -> Datum + 'static) -> Self {
        Self { scope, ..Self::field(name, read) }
    }

    /// One of [`Scope::Common`].
    pub fn common(name: &str, read: impl Fn(&G, &G::State, usize) -> Datum + 'static) -> Self {
        Self::of(Scope::Common, name, read)
    }

    /// Its value, as a seat sees it.
    #[inline]
    pub fn read(&self, game: &G, state: &G::State, seat: usize) -> Datum {
        (self.read)(game, state, seat)
    }
}

/// `players` and `others`, which have a map for each player: its `seat` and `score`, and these properties,
/// of which only the player who is looking has the secret ones.
pub fn players_with<G: Game>(mut keys: Vec<Property<G>>) -> [Property<G>; 2] {
    keys.extend([seat(), score()]);
    keys.sort_by(|a, b| a.name.cmp(&b.name));
    let player = Rc::new(move |game: &G, state: &G::State, seat: usize, viewer: usize| {
        let shown = keys.iter().filter(|key| key.scope != Scope::Secret || seat == viewer);
        Datum::Map(shown.map(|key| (Arc::clone(&key.name), key.read(game, state, seat))).collect())
    });
    let other = Rc::clone(&player);
    [
        Property::common("players", move |game: &G, state, viewer| {
            Datum::List((0..game.seat_count(state)).map(|seat| player(game, state, seat, viewer)).collect())
        }),
        Property::common("others", move |game: &G, state, seat| {
            Datum::List(
                (seat + 1..game.seat_count(state)).chain(0..seat).map(|at| other(game, state, at, seat)).collect(),
            )
        }),
    ]
}

fn seat<G: Game>() -> Property<G> {
    Property::common("seat", |_, _, seat| Datum::Number(seat as i64))
}

fn score<G: Game>() -> Property<G> {
    Property::common("score", |game: &G, state, seat| Datum::Number(game.score(state, seat)))
}

/// Every property that depends on the position. The value of [`MOVES`] only tells lists of moves apart.
pub fn all_properties<G: Described>(game: &G) -> Vec<Property<G>> {
    let mut all = vec![
        seat(),
        score(),
        Property::common("scores", |game: &G, state, _| Datum::numbers(game.scores(state))),
        Property::common("round", |game: &G, state, _| Datum::Number(game.round(state).into())),
        Property::common("dice", |game: &G, state, seat| game.dice_seen(state, seat)),
        Property::common(MOVES, |game: &G, state, _| {
            let parts = |listed: G::Move| {
                let Action { kind, argument } = game.action(state, listed);
                let [kind, points] = [kind.name.as_ptr().addr() as i64, game.move_points(state, listed)];
                [Datum::Number(kind), argument.unwrap_or(Datum::Flag(false)), Datum::Number(points)]
            };
            Datum::List(game.moves(state).flat_map(parts).collect())
        }),
    ];
    let own = game.properties();
    all.retain(|common| own.iter().all(|property| property.name != common.name));
    all.extend(own);
    all
}

/// What a seat sees. `properties` are the game's [`all_properties`].
pub fn view<G: Game>(game: &G, properties: &[Property<G>], state: &G::State, seat: usize) -> View {
    let reading = |property: &Property<G>| Reading {
        name: Arc::clone(&property.name),
        value: property.read(game, state, seat),
        is_field: property.scope != Scope::Common,
    };
    let need = game.need(state);
    View {
        seat,
        need,
        turn: game.turn(state),
        round: game.round(state),
        scores: game.scores(state).collect(),
        winners: if need == Need::Over { game.winners(state).collect() } else { Vec::new() },
        properties: properties.iter().filter(|property| *property.name != *MOVES).map(reading).collect(),
    }
}
