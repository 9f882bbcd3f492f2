//! Where each field stands in a position, which is one flat list seen from the player whose turn it is.
//!
//! The list holds `seats`, `seat` and `round`, the table's fields, the turn's, and then each player's,
//! beginning with the mover's. So all seats meet the same positions, and share what is remembered of them.

use std::ops::Range;

use dicecup_rules::game::Datum;

/// The slot of the number of players.
pub const SEATS: usize = 0;
/// The slot of the mover's seat.
pub const SEAT: usize = 1;
/// The slot of the round.
pub const ROUND: usize = 2;
const FIRST_FIELD: usize = 3;

/// The field that every player has.
pub const SCORE: &str = "score";

/// Fields with their first values.
pub type Fields = Vec<(String, Datum)>;

/// A field's place.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Field {
    /// One of the table or the turn, by its slot.
    Shared(usize),
    /// One of each player, by its place among them.
    Personal(usize),
}

/// The fields of a game.
#[derive(Debug, Clone, PartialEq)]
pub struct Layout {
    table: Fields,
    turn: Fields,
    /// The first is [`SCORE`].
    player: Fields,
    /// The fields of the table that nobody sees, and those of a player that only that player sees.
    concealed: Vec<Field>,
}

impl Layout {
    /// `player` may give the score another first value than 0.
    pub fn new([mut table, turn, mut player, hidden, secret]: [Fields; 5]) -> Self {
        let score = player.extract_if(.., |(name, _)| name == SCORE).next();
        player.insert(0, score.unwrap_or((SCORE.to_owned(), Datum::Number(0))));
        let of_table = (FIRST_FIELD + table.len()..).take(hidden.len()).map(Field::Shared);
        let concealed = of_table.chain((player.len()..).take(secret.len()).map(Field::Personal)).collect();
        table.extend(hidden);
        player.extend(secret);
        Self { table, turn, player, concealed }
    }

    /// Whether any field is hidden or secret.
    pub fn conceals_any(&self) -> bool {
        !self.concealed.is_empty()
    }

    /// Whether this one is.
    pub fn conceals(&self, field: Field) -> bool {
        self.concealed.contains(&field)
    }

    /// Whether a player may see a slot. Both count from the mover.
    pub fn shows(&self, slot: usize, player: usize) -> bool {
        match slot.checked_sub(self.turn_slots().end) {
            Some(at) => at / self.player.len() == player || !self.conceals(Field::Personal(at % self.player.len())),
            None => !self.conceals(Field::Shared(slot)),
        }
    }

    /// Whether all hidden and secret fields have their first values.
    pub fn are_secrets_blank(&self, slots: &[Datum]) -> bool {
        self.concealed.iter().all(|&field| match field {
            Field::Shared(slot) => slots[slot] == self.table[slot - FIRST_FIELD].1,
            Field::Personal(place) => slots[self.slot(field, 0)..]
                .iter()
                .step_by(self.player.len())
                .all(|value| *value == self.player[place].1),
        })
    }

    /// Every field, with its name.
    pub fn fields(&self) -> impl Iterator<Item = (&str, Field)> {
        let shared = self.table.iter().chain(&self.turn).zip(FIRST_FIELD..);
        let shared = shared.map(|((name, _), slot)| (name.as_str(), Field::Shared(slot)));
        shared.chain(self.player.iter().zip(0..).map(|((name, _), place)| (name.as_str(), Field::Personal(place))))
    }

    /// The fields that each player has.
    pub fn personal_fields(&self) -> impl Iterator<Item = (&str, Field)> {
        self.fields().filter(|(_, field)| matches!(field, Field::Personal(_)))
    }

    /// The field with this name.
    pub fn find(&self, name: &str) -> Option<Field> {
        self.fields().find(|(known, _)| *known == name).map(|(_, field)| field)
    }

    /// What a script calls a slot. A player's field has one name in all seats.
    pub fn name_of(&self, slot: usize) -> &str {
        let shared = self.table.iter().chain(&self.turn).map(|(name, _)| name.as_str());
        let personal = self.player.iter().map(|(name, _)| name.as_str()).cycle();
        ["seats", "seat", "round"].into_iter().chain(shared).chain(personal).nth(slot).unwrap_or_default()
    }

    /// The slots of the turn, with their first values.
    pub fn turn_fields(&self) -> impl Iterator<Item = (usize, &Datum)> {
        self.turn_slots().zip(self.turn.iter().map(|(_, value)| value))
    }

    /// The first value of every field.
    pub fn first_values(&self) -> impl Iterator<Item = &Datum> {
        self.table.iter().chain(&self.turn).chain(&self.player).map(|(_, value)| value)
    }

    /// The slot of a field, for the player so many seats after the mover.
    #[inline]
    pub fn slot(&self, field: Field, player: usize) -> usize {
        match field {
            Field::Shared(slot) => slot,
            Field::Personal(place) => self.turn_slots().end + player * self.player.len() + place,
        }
    }

    /// The score of the player so many seats after the mover.
    #[inline]
    pub fn score(&self, slots: &[Datum], player: usize) -> i64 {
        number(slots, self.slot(Field::Personal(0), player))
    }

    /// The slots that are reset at each turn.
    #[inline]
    pub fn turn_slots(&self) -> Range<usize> {
        let start = FIRST_FIELD + self.table.len();
        start..start + self.turn.len()
    }

    /// The position before anything has happened.
    pub fn start(&self, seats: usize) -> Vec<Datum> {
        let mut slots = Vec::with_capacity(self.slot(Field::Personal(0), seats));
        slots.extend([seats as i64, 0, 1].map(Datum::Number));
        let fields =
            self.table.iter().chain(&self.turn).chain(self.player.iter().cycle().take(seats * self.player.len()));
        slots.extend(fields.map(|(_, value)| value.clone()));
        slots
    }

    /// Gives the turn's fields their first values.
    #[inline]
    pub fn reset_turn(&self, slots: &mut [Datum]) {
        slots[self.turn_slots()].iter_mut().zip(&self.turn).for_each(|(slot, (_, value))| slot.clone_from(value));
    }

    /// Puts first the fields of the player so many seats after the mover.
    #[inline]
    pub fn rotate<T>(&self, slots: &mut [T], player: usize) {
        match &mut slots[self.turn_slots().end..] {
            [mover, other] if player == 1 => std::mem::swap(mover, other),
            players => players.rotate_left(player * self.player.len()),
        }
    }
}

/// The value of a slot that can only hold a number.
#[inline]
pub fn number(slots: &[Datum], slot: usize) -> i64 {
    slots[slot].as_number().unwrap_or_default()
}
