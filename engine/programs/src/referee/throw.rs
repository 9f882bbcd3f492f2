//! The dice of one throw, and the exact chances of what they may show.

use std::collections::BTreeMap;

use dicecup_rules::game::{Die, Throw, ThrowKind};

/// The most faces of a die that are listed.
const MOST_FACES: u32 = 100;

/// Each face's name and weight.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct ListedDie(pub Vec<(String, u64)>);

impl ListedDie {
    /// A die with the faces 1 to `sides`, unless those are too many to list.
    pub fn numbered(sides: u32) -> Option<Self> {
        (sides <= MOST_FACES).then(|| Self((1..=sides).map(|face| (face.to_string(), 1)).collect()))
    }

    /// Its faces, if all are numbers.
    pub fn numbers(&self) -> Option<Vec<i64>> {
        self.0.iter().map(|(face, _)| face.parse().ok()).collect()
    }

    fn weight(&self) -> u64 {
        self.0.iter().map(|(_, weight)| weight).sum()
    }
}

/// At least one die.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct ListedThrow {
    /// In the order in which the rules take them.
    pub dice: Vec<ListedDie>,
    /// Whether they are all one bag, which loses each item that is drawn.
    pub is_draw: bool,
}

impl ListedThrow {
    /// A game's throw, unless its dice have too many faces to list.
    pub fn new(throw: &Throw) -> Option<Self> {
        let listed = |die: &Die| match &die.faces[..] {
            [] => ListedDie::numbered(die.sides),
            faces => Some(ListedDie(faces.iter().map(|face| (face.name.clone(), face.weight.into())).collect())),
        };
        let dice = throw.dice.iter().map(|die| listed(die)).collect::<Option<_>>()?;
        Some(Self { dice, is_draw: throw.kind == ThrowKind::Draw })
    }

    /// So many of one die.
    pub fn of(die: ListedDie, count: usize) -> Self {
        Self { dice: vec![die; count], is_draw: false }
    }

    /// Whether their order means nothing.
    pub fn is_of_one_kind(&self) -> bool {
        self.dice.iter().all(|die| *die == self.dice[0])
    }

    /// Each set of faces with its chance, unless there are more than `most`.
    pub fn outcomes(&self, most: usize) -> Option<Vec<(Vec<&str>, f64)>> {
        let (mut all, is_of_one_kind) = (BTreeMap::from([(Vec::new(), 1.0)]), self.is_of_one_kind());
        for die in &self.dice {
            let mut longer = BTreeMap::<Vec<usize>, f64>::new();
            for (landed, chance) in all {
                let drawn = if self.is_draw { &landed[..] } else { &[] };
                let left = (die.weight() - drawn.len() as u64) as f64;
                for (place, (_, weight)) in die.0.iter().enumerate() {
                    let weight = weight - drawn.iter().filter(|&&drawn| drawn == place).count() as u64;
                    let mut places = [&landed[..], &[place]].concat();
                    if is_of_one_kind {
                        places.sort_unstable();
                    }
                    if weight > 0 {
                        *longer.entry(places).or_default() += chance * weight as f64 / left;
                    }
                }
                if longer.len() > most {
                    return None;
                }
            }
            all = longer;
        }
        let faces = |places: Vec<usize>| places.into_iter().zip(&self.dice).map(|(at, die)| &*die.0[at].0).collect();
        Some(all.into_iter().map(|(places, chance)| (faces(places), chance)).collect())
    }

    /// Each sum with its chance, if these are dice with numbers and have no more sums than `most`.
    pub fn sums(&self, most: usize) -> Option<BTreeMap<i64, f64>> {
        let mut sums = BTreeMap::from([(0_i64, 1.0)]);
        for die in &self.dice {
            let (faces, all) = (die.numbers().filter(|_| !self.is_draw)?, die.weight() as f64);
            let mut next = BTreeMap::<i64, f64>::new();
            for (sum, chance) in sums {
                for (face, (_, weight)) in faces.iter().zip(&die.0).filter(|(_, (_, weight))| *weight > 0) {
                    *next.entry(sum.checked_add(*face)?).or_default() += chance * *weight as f64 / all;
                }
                if next.len() > most {
                    return None;
                }
            }
            sums = next;
        }
        Some(sums)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ways(chances: impl IntoIterator<Item = f64>, all: f64) -> Vec<u32> {
        chances.into_iter().map(|chance| (chance * all).round() as u32).collect()
    }

    #[test]
    fn dice_and_bags_have_their_exact_chances() {
        let die = |sides| ListedDie::numbered(sides).unwrap();
        assert_eq!(
            ways(ListedThrow::of(die(6), 2).sums(11).unwrap().into_values(), 36.0),
            [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1]
        );
        let mixed = ListedThrow { dice: vec![die(2), die(4)], is_draw: false };
        assert_eq!(ways(mixed.sums(11).unwrap().into_values(), 8.0), [1, 2, 2, 2, 1]);
        assert_eq!(ListedThrow::of(die(6), 5).outcomes(252).unwrap().len(), 252);
        assert_eq!(ListedThrow::of(die(6), 5).outcomes(251), None);

        let bag =
            ListedThrow { is_draw: true, ..ListedThrow::of(ListedDie(vec![("red".into(), 1), ("blue".into(), 3)]), 2) };
        let (faces, chances): (Vec<_>, Vec<_>) = bag.outcomes(9).unwrap().into_iter().unzip();
        assert_eq!((faces, ways(chances, 6.0)), (vec![vec!["red", "blue"], vec!["blue", "blue"]], vec![3, 3]));
    }
}
