//! Scales: what one kind of throw may come to, with the exact chances.

use indexmap::IndexMap;

use dicecup_rules::text::{joined, same_name};

use super::thrown::{Shown, Thrown};
use crate::referee::throw::ListedThrow;

const MOST_OUTCOMES: usize = 1000;
/// A bag makes a new kind of throw whenever it loses an item.
const MOST_SCALES: usize = 1000;

/// The faces of one die, the sums of several, or else their sets of faces.
#[derive(Debug)]
pub struct Scale {
    /// Each outcome, as a report names it.
    pub names: Vec<String>,
    /// The chance of each.
    pub chances: Vec<f64>,
    /// The dice in a throw.
    pub dice: usize,
    /// Whether the outcomes are sums.
    pub is_of_sums: bool,
}

/// An outcome.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Point {
    /// Its scale's place among the [`Scales`].
    pub scale: usize,
    /// Its place on that scale.
    pub at: usize,
}

/// A throw on its scales.
#[derive(Debug)]
pub struct Measured {
    /// What it came to, unless it has too many outcomes or was not shown.
    pub whole: Option<Point>,
    /// Each of its faces, if it has several dice of one kind.
    pub faces: Vec<Point>,
    /// Whether it is only a guess that these dice were thrown.
    pub is_guess: bool,
    /// Whether it is known that it could not have gone unseen.
    pub had_to_be_shown: bool,
}

fn set_name(faces: &[impl AsRef<str>]) -> String {
    let mut faces: Vec<&str> = faces.iter().map(AsRef::as_ref).collect();
    faces.sort_by_cached_key(|face| face.to_lowercase());
    joined(faces, " + ")
}

impl Scale {
    fn of(throw: &ListedThrow) -> Option<Self> {
        let sums = throw.sums(MOST_OUTCOMES).filter(|_| throw.dice.len() > 1);
        let (is_of_sums, mut outcomes) = (sums.is_some(), IndexMap::<String, f64>::new());
        if let Some(sums) = sums {
            outcomes.extend(sums.into_iter().map(|(sum, chance)| (sum.to_string(), chance)));
        } else {
            for (faces, chance) in throw.outcomes(MOST_OUTCOMES)? {
                *outcomes.entry(set_name(&faces)).or_default() += chance;
            }
        }
        let (names, chances) = outcomes.into_iter().unzip();
        Some(Self { names, chances, dice: throw.dice.len(), is_of_sums })
    }

    fn place_of(&self, shown: &Shown) -> Option<usize> {
        let name = match shown {
            Shown::Faces(faces) if self.is_of_sums => {
                faces.iter().try_fold(0_i64, |sum, face| sum.checked_add(face.parse().ok()?))?.to_string()
            }
            Shown::Faces(faces) => set_name(faces),
            Shown::Sum(sum) => sum.to_string(),
            Shown::Nothing => return None,
        };
        self.names.iter().position(|known| same_name(known, &name))
    }
}

/// A scale for each kind of throw so far, unless it has too many outcomes.
#[derive(Debug, Default)]
pub struct Scales(IndexMap<ListedThrow, Option<Scale>>);

impl Scales {
    /// The scale at a place that a [`Point`] gives.
    pub fn get(&self, place: usize) -> &Scale {
        self.0[place].as_ref().expect("only a scale gives a point")
    }

    /// The chance of an outcome.
    pub fn chance(&self, point: Point) -> f64 {
        self.get(point.scale).chances[point.at]
    }

    fn point(&mut self, throw: &ListedThrow, shown: &Shown) -> Option<Point> {
        if self.0.len() < MOST_SCALES && !self.0.contains_key(throw) {
            self.0.insert(throw.clone(), Scale::of(throw));
        }
        let (place, _, scale) = self.0.get_full(throw)?;
        Some(Point { scale: place, at: scale.as_ref()?.place_of(shown)? })
    }

    /// Puts a throw on its scales, if its chances are known.
    pub fn measure(&mut self, thrown: &Thrown) -> Option<Measured> {
        let throw = thrown.throw.as_ref()?;
        let faces = match &thrown.shown {
            Shown::Faces(faces) if faces.len() > 1 && throw.is_of_one_kind() && !throw.is_draw => &faces[..],
            _ => &[],
        };
        let single = ListedThrow::of(throw.dice[0].clone(), 1);
        let faces: Vec<Point> =
            faces.iter().filter_map(|face| self.point(&single, &Shown::Faces(vec![face.clone()]))).collect();
        let whole = self.point(throw, &thrown.shown);
        Some(Measured { whole, faces, is_guess: thrown.is_guess, had_to_be_shown: thrown.unseen_chance == Some(0.0) })
    }
}
