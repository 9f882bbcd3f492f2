//! What the standard categories pay.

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

/// The most consecutive numbers among sorted ones, repeats aside.
pub fn longest_run(sorted: impl IntoIterator<Item = i64>) -> usize {
    let (mut longest, mut run, mut previous) = (0, 0, None);
    for number in sorted {
        if previous != Some(number) {
            run = if previous.is_some_and(|previous| previous + 1 == number) { run + 1 } else { 1 };
        }
        longest = longest.max(run);
        previous = Some(number);
    }
    longest
}
