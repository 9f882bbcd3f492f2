//! Sets of seats, and the sides that they play on.

/// Who sees something. Only a game of at most 100 seats has secrets.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Seats([u64; 2]);

impl Seats {
    /// Everybody, at a table of any size.
    pub const ALL: Self = Self([u64::MAX; 2]);
    /// Nobody.
    pub const NONE: Self = Self([0; 2]);

    /// Whether it has a seat.
    #[inline]
    pub fn has(self, seat: usize) -> bool {
        self.0.get(seat / 64).map_or(self == Self::ALL, |word| word >> (seat % 64) & 1 == 1)
    }

    /// Whether the two have a seat in common.
    pub fn meets(self, other: Self) -> bool {
        self.0[0] & other.0[0] != 0 || self.0[1] & other.0[1] != 0
    }

    /// Those that the other does not have.
    pub fn without(self, other: Self) -> Self {
        Self([self.0[0] & !other.0[0], self.0[1] & !other.0[1]])
    }
}

impl Default for Seats {
    fn default() -> Self {
        Self::ALL
    }
}

impl FromIterator<usize> for Seats {
    fn from_iter<I: IntoIterator<Item = usize>>(seats: I) -> Self {
        let mut all = Self::NONE;
        for seat in seats {
            all.0.get_mut(seat / 64).into_iter().for_each(|word| *word |= 1 << (seat % 64));
        }
        all
    }
}

/// How many sides play at a table: its teams that have a seat, or else its seats.
#[inline]
pub fn side_count(seats: usize, teams: Option<usize>) -> usize {
    teams.map_or(seats, |teams| teams.min(seats))
}

/// How many sides share a win. Seat s is in team s mod `teams`, and without teams each seat is a side.
#[inline]
pub fn winning_sides(winners: impl Iterator<Item = usize>, teams: Option<usize>) -> usize {
    // A team wins whole, so its first seat stands for it.
    winners.filter(|&seat| teams.is_none_or(|teams| seat < teams)).count()
}
