//! What the standard categories pay.

use dicecup_rules::game::longest_run;

/// A standard way to score a hand.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pattern {
    /// The sum of the dice with this face.
    Face(u8),
    /// The sum of all dice, given at least this many alike.
    OfAKind(usize),
    /// 25 for at least three of one face and two of another.
    FullHouse,
    /// Fixed points for so many faces in a row.
    Straight {
        /// Faces in a row.
        length: usize,
        /// What it pays.
        points: u16,
    },
    /// 50 for all dice alike.
    AllAlike,
    /// The sum of all dice.
    Sum,
}

impl Pattern {
    /// The points for sorted `dice`.
    pub fn points(self, dice: &[u8]) -> u16 {
        let sum: u16 = dice.iter().copied().map(u16::from).sum();
        let groups_of = |size: usize| dice.chunk_by(u8::eq).filter(|group| group.len() >= size).count();
        let (fits, points) = match self {
            Self::Face(face) => (true, dice.iter().filter(|&&die| die == face).map(|&die| u16::from(die)).sum()),
            Self::OfAKind(size) => (groups_of(size) > 0, sum),
            Self::FullHouse => (groups_of(3) > 0 && groups_of(2) > 1, 25),
            Self::Straight { length, points } => (longest_run(dice.iter().map(|&die| die.into())) >= length, points),
            Self::AllAlike => (groups_of(dice.len()) > 0, 50),
            Self::Sum => (true, sum),
        };
        if fits { points } else { 0 }
    }
}

#[cfg(test)]
mod tests {
    use crate::games::yahtzee::rules::{Settings, Yahtzee};
    use dicecup_rules::game::Standard;

    /// The scorecard as the box explains it, on dice in any order.
    fn naive_points(dice: [u8; 5]) -> Vec<u16> {
        let count = |face: u8| dice.iter().filter(|&&die| die == face).fold(0, |count, _| count + 1);
        let sum: u16 = (1..=6).map(|face| u16::from(face) * count(face)).sum();
        let alike = |wanted: &[u16]| (1..=6).any(|face| wanted.contains(&count(face)));
        let has_any = |runs: &[&[u8]]| runs.iter().any(|run| run.iter().all(|face| dice.contains(face)));
        let lower = [
            (alike(&[3, 4, 5]), sum),
            (alike(&[4, 5]), sum),
            (alike(&[3]) && alike(&[2]), 25),
            (has_any(&[&[1, 2, 3, 4], &[2, 3, 4, 5], &[3, 4, 5, 6]]), 30),
            (has_any(&[&[1, 2, 3, 4, 5], &[2, 3, 4, 5, 6]]), 40),
            (alike(&[5]), 50),
            (true, sum),
        ];
        let upper = (1..=6).map(|face| u16::from(face) * count(face));
        upper.chain(lower.map(|(fits, points)| if fits { points } else { 0 })).collect()
    }

    #[test]
    fn all_7776_hands_score_as_a_naive_scorer_says() {
        let game = Yahtzee::build(Settings::default(), &mut Standard).unwrap();
        for number in 0..7776 {
            let dice = [1, 6, 36, 216, 1296].map(|place| (number / place % 6 + 1) as u8);
            let hand = game.handfuls().find(&dice).unwrap();
            let points: Vec<u16> = (0..13).map(|category| game.points(game.all_categories(), hand, category)).collect();
            assert_eq!(points, naive_points(dice), "{dice:?}");
        }
    }
}
