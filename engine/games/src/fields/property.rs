//! The properties of a position, and the view that they make together.

use std::sync::Arc;

use dicecup_rules::game::{Action, Datum, Game, Need, Reading, View};

use super::Described;

/// The property that lists the legal moves.
pub const MOVES: &str = "moves";

type Reader<G> = Box<dyn Fn(&G, &<G as Game>::State, usize) -> Datum>;

/// One thing that a seat sees of a position.
pub struct Property<G: Game> {
    /// Its name after `game.`.
    pub name: Arc<str>,
    is_field: bool,
    read: Reader<G>,
}

impl<G: Game> Property<G> {
    /// One of the game's own fields. `read` gets the rules, the position and the seat that is looking.
    pub fn field(name: &str, read: impl Fn(&G, &G::State, usize) -> Datum + 'static) -> Self {
        Self { name: name.into(), is_field: true, read: Box::new(read) }
    }

    /// The same for something that the board has a place of its own for, such as the scores.
    pub fn common(name: &str, read: impl Fn(&G, &G::State, usize) -> Datum + 'static) -> Self {
        Self { is_field: false, ..Self::field(name, read) }
    }

    /// Its value, as a seat sees it.
    #[inline]
    pub fn read(&self, game: &G, state: &G::State, seat: usize) -> Datum {
        (self.read)(game, state, seat)
    }
}

/// Every property that depends on the position. The value of [`MOVES`] only tells lists of moves apart.
pub fn all_properties<G: Described>(game: &G) -> Vec<Property<G>> {
    let mut all = vec![
        Property::common("seat", |_, _, seat| Datum::Number(seat as i64)),
        Property::common("score", |game: &G, state, seat| Datum::Number(game.score(state, seat))),
        Property::common("scores", |game: &G, state, _| Datum::numbers(game.scores(state))),
        Property::common("round", |game: &G, state, _| Datum::Number(game.round(state).into())),
        Property::common("dice", |game: &G, state, _| game.dice(state)),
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
        is_field: property.is_field,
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
