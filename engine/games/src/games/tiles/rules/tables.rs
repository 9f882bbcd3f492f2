//! The tables of a Tiles game: for every board, the dice that may be rolled and what they cover.

use dicecup_rules::game::{Cases, Multiset, Multisets, RulesError, Standard};

use super::{Settings, TileSet};

/// The rules that a variant gives as functions. Each is called once per case, never for an empty
/// board, and the defaults are the standard game.
pub trait Functions {
    /// How a function fails.
    type Error: From<RulesError>;

    /// What a tile is worth, at most [`dicecup_rules::limits::POINTS`].
    fn points(&mut self, _tile: u8) -> Result<u16, Self::Error> {
        Ok(1)
    }

    /// The numbers of dice that the player picks from: at least one, each from 1 to `dice`.
    fn dice_for(&mut self, _open: TileSet, dice: u8) -> Result<Vec<u8>, Self::Error> {
        Ok(vec![dice])
    }

    /// The moves for sorted `dice`. Repeats, and moves with a tile that is not open, are dropped.
    fn moves(&mut self, _open: TileSet, dice: &[u8]) -> Result<Vec<TileSet>, Self::Error> {
        Ok(standard_moves(dice))
    }
}

impl Functions for Standard {
    type Error = RulesError;
}

/// Each die, and their sum.
fn standard_moves(dice: &[u8]) -> Vec<TileSet> {
    let numbers = dice.iter().copied().chain([dice.iter().sum()]);
    numbers.filter_map(|number| TileSet::of([number.into()])).collect()
}

/// A Tiles game, ready to play.
#[derive(Debug, Clone, PartialEq)]
pub struct Tiles {
    pub(super) settings: Settings,
    /// Whom to tell of the cases of a variant's functions that play uses.
    pub cases: Cases,
    rolls: Multisets,
    /// By set of tiles.
    points: Vec<u32>,
    /// By board.
    dice_counts: Vec<Box<[u8]>>,
    /// By board and roll, where its moves begin in `covers`; one more marks the end.
    first_cover: Vec<u32>,
    covers: Vec<TileSet>,
    moves_are_standard: bool,
    covers_several: bool,
}

impl Tiles {
    /// Fills the tables.
    pub fn build<F: Functions>(settings: Settings, functions: &mut F) -> Result<Self, F::Error> {
        let boards = || (0..1usize << settings.tiles).map(TileSet::at);
        let tile_points: Vec<u16> =
            (1..=settings.tiles as u8).map(|tile| functions.points(tile)).collect::<Result<_, _>>()?;
        let points_of = |tile: u8| u32::from(tile_points[usize::from(tile) - 1]);
        let points = boards().map(|tiles| tiles.iter().map(points_of).sum()).collect();

        let rolls = Multisets::new(settings.dice as usize, settings.sides as usize);
        let mut dice_counts = Vec::new();
        let mut first_cover = vec![0];
        let mut covers = Vec::new();
        let mut moves_are_standard = true;
        for open in boards() {
            let mut counts =
                if open.is_empty() { Vec::new() } else { functions.dice_for(open, settings.dice as u8)? };
            counts.sort_unstable();
            counts.dedup();
            for dice in (0..rolls.count()).map(|roll| rolls.faces(Multiset::at(roll))) {
                if counts.contains(&(dice.len() as u8)) {
                    let moves = legal_in_order(functions.moves(open, dice)?, open);
                    moves_are_standard = moves_are_standard && moves == legal_in_order(standard_moves(dice), open);
                    covers.extend(moves);
                }
                first_cover.push(covers.len() as u32);
            }
            dice_counts.push(counts.into());
        }
        let covers_several = covers.iter().any(|tiles| tiles.len() > 1);
        Ok(Self {
            settings,
            cases: Cases::default(),
            rolls,
            points,
            dice_counts,
            first_cover,
            covers,
            moves_are_standard,
            covers_several,
        })
    }

    /// The settings that the tables were built from.
    #[inline]
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The numbering of rolls.
    #[inline]
    pub fn rolls(&self) -> &Multisets {
        &self.rolls
    }

    /// A board with every tile open.
    #[inline]
    pub fn full_board(&self) -> TileSet {
        TileSet::full(self.settings.tiles)
    }

    /// What these tiles of the board are worth together.
    #[inline]
    pub fn points(&self, tiles: TileSet) -> u32 {
        self.points[tiles.index()]
    }

    /// The numbers of dice that may be rolled on this board, ascending.
    #[inline]
    pub fn dice_counts(&self, open: TileSet) -> &[u8] {
        &self.dice_counts[open.index()]
    }

    /// The moves for a roll on this board, in their listed order.
    #[inline]
    pub fn covers(&self, open: TileSet, roll: Multiset) -> &[TileSet] {
        let case = open.index() * self.rolls.count() + roll.index();
        &self.covers[self.first_cover[case] as usize..self.first_cover[case + 1] as usize]
    }

    /// Whether the moves are always each die and the sum, however the rules were written.
    pub fn moves_are_standard(&self) -> bool {
        self.moves_are_standard
    }

    /// Whether any move covers more than one tile.
    pub fn covers_several(&self) -> bool {
        self.covers_several
    }
}

fn legal_in_order(mut moves: Vec<TileSet>, open: TileSet) -> Vec<TileSet> {
    moves.retain(|tiles| !tiles.is_empty() && tiles.without(open).is_empty());
    moves.sort_unstable_by(|a, b| a.iter().cmp(b.iter()));
    moves.dedup();
    moves
}
