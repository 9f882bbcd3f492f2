//! The distinct results of a throw, in any game.

use indexmap::{IndexMap, IndexSet};

use dicecup_rules::game::{Die, Game, ThrowKind};
use dicecup_rules::limits::MAX_ITEMS;
use dicecup_script::Native;

/// Each face by its name, with a side that shows it and the number of sides that do.
fn faces(die: &Die) -> Vec<(String, u32, u32)> {
    match &die.faces[..] {
        [] => (1..=die.sides).map(|side| (side.to_string(), side, 1)).collect(),
        faces => faces.iter().map(|face| (face.name.clone(), face.side, face.weight)).collect(),
    }
}

/// Each position that the throw which is due can lead to, with its chance. Results that differ only in the order of
/// like dice are one. `charge` is told of the work as it is done.
pub fn outcomes<G: Game>(
    game: &G,
    state: &G::State,
    charge: impl Fn(usize) -> Native<()>,
) -> Native<Vec<(G::State, f64)>> {
    let too_many = || "this throw has more than 10,000 results, which is the most that `outcomes` lists".into();
    let (throw, mut landings) = (game.throw(state), IndexSet::new());
    let mut results = IndexMap::<Vec<usize>, (G::State, f64)>::from([(Vec::new(), (state.clone(), 1.0))]);
    for due in &throw.dice {
        if due.faces.is_empty() && due.sides as usize > MAX_ITEMS {
            return Err(too_many());
        }
        let kind = throw.dice.iter().position(|die| die == due);
        let mut list = |die: &Die| -> Vec<(usize, u32, f64)> {
            let chance = |weight: u32| f64::from(weight) / f64::from(die.sides);
            faces(die)
                .into_iter()
                .map(|(name, side, weight)| (landings.insert_full((kind, name)).0, side, chance(weight)))
                .collect()
        };
        let mut faces = list(due);
        for (landed, (before, chance)) in std::mem::take(&mut results) {
            if throw.kind == ThrowKind::Draw {
                // A bag has lost what was drawn from it.
                faces = list(&game.throw(&before).dice[0]);
            }
            charge(faces.len() + game.seat_count(state))?;
            for &(landing, side, share) in &faces {
                let mut key = landed.clone();
                key.insert(key.partition_point(|&earlier| earlier < landing), landing);
                if !results.contains_key(&key) {
                    let mut after = before.clone();
                    game.roll(&mut after, side, &mut ()).map_err(|error| format!("a roll failed: {}", error.into()))?;
                    results.insert(key.clone(), (after, 0.0));
                }
                results[&key].1 += chance * share;
            }
            if results.len() > MAX_ITEMS {
                return Err(too_many());
            }
        }
    }
    Ok(results.into_values().collect())
}
