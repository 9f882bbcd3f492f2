//! What a learner reads of a position, and how it takes the game to its threads.

use std::sync::Arc;

use dicecup_rules::dice::ChaCha;
use dicecup_rules::game::{Counts, Datum, Need, PlayError, Ranking, play_randomly};

use super::{Origin, Playable, Position};
use crate::fields::{Property, Scope};

/// The place of the round among a position's inputs.
pub const ROUND_INPUT: usize = 3;

/// Gives the position before anything is rolled, on whichever thread calls it.
pub type Opening = Box<dyn Fn() -> Result<Box<dyn Position>, PlayError> + Send + Sync>;

/// Rules that can be learned.
pub trait Learning {
    /// What a position's inputs stand for, whatever the number of seats.
    fn input_names(&self) -> Vec<String>;
    /// All that a seat sees and that the future depends on, with the players counted from that seat.
    fn inputs(&self, position: &dyn Position, seat: usize, into: &mut Vec<Datum>);
    /// Whether anybody can have a choice.
    fn has_decisions(&self) -> bool;
    /// Whether the future depends on the round.
    fn reads_round(&self) -> bool;
    /// The operations that the game's script has taken to reach a position.
    fn operations(&self, position: &dyn Position) -> u64;
    /// Which score is the best.
    fn ranking(&self) -> Ranking;
    /// Plays on from a position at random, within the usual limits.
    fn play_randomly(&self, position: &dyn Position, generator: &mut ChaCha) -> Result<Counts, PlayError>;
}

/// The properties that a learner reads once, and those that it reads for each player.
pub(super) struct Inputs<G: Playable> {
    shared: Vec<Property<G>>,
    personal: Vec<Property<G>>,
    /// Those that it reads only for itself.
    secret: Vec<Property<G>>,
}

impl<G: Playable> Origin<G> {
    /// The start of a game of so many seats.
    pub fn opening(game: &Arc<G>, seats: usize) -> Opening {
        let identity = game.identity();
        Box::new(move || {
            let game: Arc<G> = G::of_identity(&identity)?;
            let state = game.start(seats, &mut ()).map_err(Into::into)?;
            Ok(Self::new(&game, None).at(state, Vec::new()))
        })
    }

    fn learned(&self) -> &Inputs<G> {
        self.inputs.get_or_init(|| {
            let fields = self.game.awaited().into_iter().chain(self.game.properties());
            let (shared, rest): (_, Vec<_>) =
                fields.filter(|field| field.scope.is_primary()).partition(|field| field.scope == Scope::Shared);
            let (personal, secret) = rest.into_iter().partition(|field| field.scope == Scope::Personal);
            Inputs { shared, personal, secret }
        })
    }
}

impl<G: Playable> Learning for Origin<G> {
    fn input_names(&self) -> Vec<String> {
        let Inputs { shared, personal, secret } = self.learned();
        let personal = personal.iter().map(|field| format!("each player's {}", field.name));
        let secret = secret.iter().map(|field| format!("the secret {}", field.name));
        shared.iter().map(|field| field.name.to_string()).chain(personal).chain(secret).collect()
    }

    fn inputs(&self, position: &dyn Position, seat: usize, into: &mut Vec<Datum>) {
        let (game, state, Inputs { shared, personal, secret }) = (&*self.game, Self::state(position), self.learned());
        let seats = game.seat_count(state);
        let after = |other: usize| (if other < seat { other + seats } else { other } - seat) as i64;
        let asked = if let Need::Move { seat } = game.need(state) { 1 + after(seat) } else { 0 };
        let round = game.round(state);
        let others = || (seat + 1..seats).chain(0..seat);
        let best_other =
            others().map(|other| game.score(state, other)).min_by(|&a, &b| game.ranking().best_first(a, b));
        let lead = best_other.map_or(0, |best| game.score(state, seat) - best);
        into.clear();
        into.extend([seat as i64, after(game.turn(state)), asked, round.into(), lead].map(Datum::Number));
        into.extend(shared.iter().chain(secret).map(|field| field.read(game, state, seat)));
        for player in [seat].into_iter().chain(others()) {
            into.push(Datum::Number(game.score(state, player)));
            into.extend(personal.iter().map(|field| field.read(game, state, player)));
        }
    }

    fn has_decisions(&self) -> bool {
        self.game.has_decisions()
    }

    fn reads_round(&self) -> bool {
        self.game.reads_round()
    }

    fn operations(&self, position: &dyn Position) -> u64 {
        self.game.operations(Self::state(position))
    }

    fn ranking(&self) -> Ranking {
        self.game.ranking()
    }

    fn play_randomly(&self, position: &dyn Position, generator: &mut ChaCha) -> Result<Counts, PlayError> {
        play_randomly(&*self.game, &mut Self::state(position).clone(), generator)
    }
}
