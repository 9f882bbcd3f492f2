//! The third argument of `rules.die`: how the board draws a die.

use rhai::Dynamic;

use dicecup_rules::game::Datum;
use dicecup_rules::text::{did_you_mean, printable, quoted};
use dicecup_script::Native;
use dicecup_script::values::describe;

use crate::games::own::blueprint::NamedDie;
use crate::games::own::paint::paint_of;

const KEYS: [&str; 2] = ["colour", "symbols"];
const SYMBOL_CHARS: usize = 8;

pub fn with_looks(mut die: NamedDie, looks: &Dynamic) -> Native<NamedDie> {
    let unfit = || format!("a die's looks are a map such as `#{{ colour: \"green\" }}`, not {}", describe(looks));
    for (key, value) in looks.as_map_ref().map_err(|_| unfit())?.iter() {
        match key.as_str() {
            "colour" => die.paint = paint_of(&text("a die's `colour`", value)?)?,
            "symbols" => die.symbols = symbols(&die, value)?,
            _ => {
                let near = did_you_mean(key, KEYS);
                return Err(format!("a die has a `colour` and `symbols`, but no {}{near}", quoted(key)).into());
            }
        }
    }
    Ok(die)
}

fn text(what: &str, value: &Dynamic) -> Native<String> {
    Ok(value
        .as_immutable_string_ref()
        .map_err(|_| format!("{what} must be a string, not {}", describe(value)))?
        .to_string())
}

/// From a map by face, or from an array with one for each side or for each face.
fn symbols(die: &NamedDie, given: &Dynamic) -> Native<Vec<(Datum, String)>> {
    let with = |face: &Datum, symbol: &Dynamic| -> Native<(Datum, String)> {
        let symbol = Some(text("a symbol", symbol)?).filter(|symbol| symbol.chars().count() <= SYMBOL_CHARS);
        Ok((face.clone(), printable(&symbol.ok_or("a symbol has at most 8 characters")?).into_owned()))
    };
    if let Ok(map) = given.as_map_ref() {
        let named = |name: &str| {
            die.faces
                .iter()
                .find(|face| face.typed() == name)
                .ok_or_else(|| format!("this die has no face {}", quoted(name)))
        };
        return map.iter().map(|(name, symbol)| with(named(name)?, symbol)).collect();
    }
    match given.as_array_ref() {
        Ok(all) if all.len() == die.faces.len() => {
            die.faces.iter().zip(all.iter()).map(|(face, symbol)| with(face, symbol)).collect()
        }
        Ok(all) if all.len() == die.sides.len() => {
            die.sides.iter().zip(all.iter()).map(|(&place, symbol)| with(&die.faces[place as usize], symbol)).collect()
        }
        _ => {
            Err(format!("`symbols` must be a map by face, or an array with one for each face, not {}", describe(given))
                .into())
        }
    }
}
