//! Turns a position that a user has written, in the names that a bot reads, into a state.

use dicecup_rules::game::{Datum, Events, Need};
use dicecup_rules::text::{and_list, nearest, quoted};

use super::{Described, Entry, GivenPosition, MOVES, PositionError, PositionReader, all_properties};

/// The state for a position at a table of so many seats.
pub fn place<G: Described>(
    game: &G,
    position: &GivenPosition,
    seats: usize,
    events: &mut impl Events<G::Event>,
) -> Result<G::State, PositionError> {
    let reader = PositionReader::new(position, seats)?;
    let state = game.place(&reader, events)?;
    let properties = all_properties(game);
    for Entry { key, value, .. } in reader.untaken() {
        let actual = match (key.as_str(), properties.iter().find(|property| *property.name == **key)) {
            ("rules", _) => {
                return Err(PositionError::at(key, "is no part of a position; change a setting with `set`"));
            }
            (MOVES, _) => return Err(PositionError::at(key, "follows from the rest, so leave it out")),
            ("family", _) => Datum::Word(G::FAMILY.into()),
            (_, Some(property)) => property.read(game, &state, game.seat_to_move(&state)),
            (_, None) => {
                let known = reader.asked_for();
                let hint = nearest(key, known.iter().map(String::as_str)).map_or_else(
                    || format!("a position has {}", and_list(&known)),
                    |near| format!("did you mean `{near}`?"),
                );
                return Err(PositionError::at(key, &format!("means nothing in this game; {hint}")));
            }
        };
        if value.datum_like(&actual).as_ref() != Some(&actual) {
            return Err(PositionError::at(
                key,
                &format!("is {}, but the rest makes it {actual}", quoted(&value.to_string())),
            ));
        }
    }
    if game.need(&state) == Need::Over {
        return Err(PositionError::Unsound { key: None, message: "the game is over in this position".to_owned() });
    }
    Ok(state)
}
