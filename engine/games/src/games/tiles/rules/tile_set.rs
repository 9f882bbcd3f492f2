//! A set of tiles: those open on a board, or those that a move covers.

use super::MAX_TILES;

/// Tile n is bit n − 1, so a board is its own index in a table.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct TileSet(u16);

impl TileSet {
    /// Tiles 1 to `tiles`.
    #[inline]
    pub fn full(tiles: u32) -> Self {
        Self((1 << tiles) - 1)
    }

    /// The set with this index.
    #[inline]
    pub fn at(index: usize) -> Self {
        Self(index as u16)
    }

    /// The set of these numbers, unless one is repeated or could be no tile on any board.
    pub fn of(numbers: impl IntoIterator<Item = i64>) -> Option<Self> {
        numbers.into_iter().try_fold(Self::default(), |set, number| {
            let bit = (1..=MAX_TILES.into()).contains(&number).then(|| 1 << (number - 1))?;
            (set.0 & bit == 0).then_some(Self(set.0 | bit))
        })
    }

    /// Its place in a table of all boards. A subset's index is never larger.
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// Whether it has no tiles.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// How many tiles it has.
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether it has the tile with this number.
    pub fn has(self, tile: u8) -> bool {
        (1..=MAX_TILES).contains(&tile.into()) && self.0 >> (tile - 1) & 1 == 1
    }

    /// Its tiles that are not in `other`.
    #[inline]
    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// Its tiles, ascending.
    pub fn iter(self) -> impl Iterator<Item = u8> {
        (1..=MAX_TILES as u8).filter(move |&tile| self.has(tile))
    }
}
