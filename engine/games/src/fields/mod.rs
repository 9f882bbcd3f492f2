//! The one description of a game's fields and moves, which bots, views and given positions all follow.

mod functions;
mod given;
mod moves;
mod place;
mod property;
mod reader;

use rhai::{Dynamic, Engine, Map};

use dicecup_rules::game::{Action, ActionKind, Datum, Events, Game, PlayError, Seats, SettingValue};
use dicecup_rules::text::joined;

pub use self::functions::{BotFunction, MethodCall, sorted_argument};
pub use self::given::{Entry, Given, GivenPosition, PositionError};
pub use self::moves::{legal, meant, position_notes, summary, with_position_notes};
pub use self::place::place;
pub use self::property::{MOVES, Property, Scope, all_properties, players_with, view};
pub use self::reader::PositionReader;

/// A game that says what can be seen of it, and what its moves are called.
pub trait Described: Game + Sized {
    /// Whether one action may be different moves in different positions, and one move be written in several ways.
    const ACTIONS_VARY: bool = false;

    /// What a seat sees besides what it sees in every game. Each takes the place of a common property of its name.
    fn properties(&self) -> Vec<Property<Self>> {
        Vec::new()
    }

    /// What a position's future depends on besides its fields and scores, such as the dice that are due.
    fn awaited(&self) -> Vec<Property<Self>> {
        Vec::new()
    }

    /// Whether that future depends on the round.
    fn reads_round(&self) -> bool {
        self.last_round().is_some()
    }

    /// The operations that its script has taken to reach a position.
    fn operations(&self, _state: &Self::State) -> u64 {
        0
    }

    /// The script that has its steps, if it is an own game.
    fn script(&self) -> Option<&str> {
        None
    }

    /// The same, if nothing has changed its settings.
    fn plain_script(&self) -> Option<&str> {
        None
    }

    /// The dice on the table.
    fn dice(&self, state: &Self::State) -> Datum;

    /// The same as a seat knows them.
    fn dice_seen(&self, state: &Self::State, _seat: usize) -> Datum {
        self.dice(state)
    }

    /// Whether some seats have seen more happen in the last step than a choice. In a game with secrets, that cannot be undone.
    fn has_revealed(&self, _state: &Self::State, _audience: Seats) -> bool {
        false
    }

    /// The names that its steps note, as far as they are known beforehand, if they note any.
    fn note_names(&self) -> Option<&[String]> {
        None
    }

    /// A given position. What `given` leaves out follows from the rest, or else is as at the start of a game.
    /// A property that this does not take is compared with the result.
    fn place(
        &self,
        given: &PositionReader,
        events: &mut impl Events<Self::Event>,
    ) -> Result<Self::State, PositionError>;

    /// The functions that its bots have.
    fn functions() -> Vec<BotFunction<Self>> {
        Vec::new()
    }

    /// Registers the type of a bot's `game.rules`, and gives its value.
    fn rules_for_bot(&self, engine: &mut Engine) -> Dynamic;

    /// What `game.rules` has besides the listed settings.
    fn unlisted_rules(&self) -> Map {
        Map::new()
    }

    /// A legal move as scripts know it.
    fn action(&self, state: &Self::State, chosen: Self::Move) -> Action;

    /// The kind of that action, where that is quicker to tell.
    fn kind(&self, state: &Self::State, chosen: Self::Move) -> &'static ActionKind {
        self.action(state, chosen).kind
    }

    /// The move that a script means, unless the game could have no such move here.
    fn meaning(&self, state: &Self::State, action: &Action) -> Option<Self::Move>;

    /// Why a move is not legal, as the end of a sentence.
    fn reason(&self, refusal: Option<Self::Refusal>) -> String;

    /// The game's own properties in a position, for a message.
    fn situation(&self, state: &Self::State) -> String {
        let describe = |property: &Property<Self>| {
            let value = property.read(self, state, self.seat_to_move(state));
            let items = || joined(value.items().iter().map(Datum::typed), ", ");
            let shown = if matches!(value, Datum::List(_)) { format!("[{}]", items()) } else { items() };
            format!("{} {shown}", property.name)
        };
        joined(self.properties().iter().filter(|property| property.scope.is_primary()).map(describe), ", ")
    }

    /// Counts what `step` runs of its script toward that script's coverage. Playouts and the solver do not come here.
    fn counting<T>(&self, step: impl FnOnce() -> T) -> T {
        step()
    }

    /// The same for the cases of a variant's functions that a die is about to use.
    fn note_roll(&self, _state: &Self::State, _side: u32) {}

    /// The same for a move.
    fn note_move(&self, _state: &Self::State, _chosen: Self::Move) {}

    /// How far a position is from each setting at which the rules change, so that a suite can try both sides of it.
    fn margins(&self, _state: &Self::State) -> Vec<(&'static str, i64)> {
        Vec::new()
    }

    /// Refuses a position that breaks one of its script's invariants.
    fn check_invariants(&self, _state: &Self::State) -> Result<(), PlayError> {
        Ok(())
    }

    /// Moves to try on [`Game::check`] in the conformance suite, legal or not.
    #[cfg(test)]
    fn conceivable_moves(&self) -> Vec<Self::Move>;
}

/// The settings and the other rules, as plain data.
pub fn plain_rules<G: Described>(game: &G) -> Map {
    let plain = |value: SettingValue| -> Dynamic {
        match value {
            SettingValue::Number(number) => number.into(),
            SettingValue::Word(word) => word.into(),
            SettingValue::Flag(flag) => flag.into(),
        }
    };
    let listed = game.listed_settings().into_iter().map(|setting| (setting.name.into(), plain(setting.value)));
    listed.chain(game.unlisted_rules()).collect()
}
