//! Variants of Tiles.

use rhai::Dynamic;

use dicecup_rules::game::{Multisets, Rewording, Standard};
use dicecup_script::values::{as_points, number_array, number_or_numbers, points_range, spelled};
use dicecup_script::variant::{BuildError, Editable, Functions, Signature};

use crate::games::tiles::rules::{self, Settings, TileSet, Tiles};

const MOVES: Signature = Signature { name: "moves", parameters: &["open", "dice"] };
const POINTS: Signature = Signature { name: "points", parameters: &["tile"] };
const DICE_FOR: Signature = Signature { name: "dice_for", parameters: &["open"] };

impl Editable for Settings {
    type Game = Tiles;

    const FUNCTIONS: &'static [Signature] = &[MOVES, POINTS, DICE_FOR];

    fn rewording_mut(&mut self) -> &mut Rewording {
        &mut self.rewording
    }

    fn cases(&self, functions: &Functions) -> usize {
        let has = |signature: Signature| usize::from(functions.named.contains_key(signature.name));
        let (tiles, dice) = (self.tiles as usize, self.dice as usize);
        let fewest_dice = if has(DICE_FOR) == 1 { 1 } else { dice };
        let rolls: usize = (fewest_dice..=dice).map(|dice| Multisets::count_of(dice, self.sides as usize)).sum();
        has(POINTS) * tiles + ((1 << tiles) - 1) * (has(DICE_FOR) + has(MOVES) * rolls)
    }

    fn build(self, functions: &mut Functions) -> Result<Tiles, BuildError> {
        let mut game = Tiles::build(self, functions)?;
        game.cases = functions.take_cases();
        Ok(game)
    }
}

impl rules::Functions for Functions {
    type Error = BuildError;

    fn points(&mut self, tile: u8) -> Result<u16, BuildError> {
        let Some(function) = self.named.get_mut(POINTS.name) else { return Ok(Standard.points(tile)?) };
        let read = |value: &Dynamic| as_points(value).ok_or_else(points_range);
        Ok(function.call([i64::from(tile)], read, || points_case(tile))?)
    }

    fn dice_for(&mut self, open: TileSet, dice: u8) -> Result<Vec<u8>, BuildError> {
        let Some(function) = self.named.get_mut(DICE_FOR.name) else { return Ok(Standard.dice_for(open, dice)?) };
        let read = |value: &Dynamic| match number_or_numbers(value) {
            Some(counts) if !counts.is_empty() && counts.iter().all(|count| (1..=dice.into()).contains(count)) => {
                Ok(counts.into_iter().map(|count| count as u8).collect())
            }
            _ => Err(format!("a number of dice from 1 to `rules.dice`, which is {dice}, or an array of them")),
        };
        let case = || dice_case(open);
        Ok(function.call([number_array(open.iter())], read, case)?)
    }

    fn moves(&mut self, open: TileSet, dice: &[u8]) -> Result<Vec<TileSet>, BuildError> {
        let Some(function) = self.named.get_mut(MOVES.name) else { return Ok(Standard.moves(open, dice)?) };
        let read = |value: &Dynamic| {
            read_moves(value).ok_or_else(|| "an array of moves, each a tile or an array of tiles".to_owned())
        };
        let case = || moves_case(open, dice);
        Ok(function.call([number_array(open.iter()), number_array(dice.iter().copied())], read, case)?)
    }
}

pub fn points_case(tile: u8) -> String {
    format!("`points` with tile = {tile}")
}

pub fn dice_case(open: TileSet) -> String {
    format!("`dice_for` with open = {}", spelled(open.iter()))
}

pub fn moves_case(open: TileSet, dice: &[u8]) -> String {
    format!("`moves` with open = {} and dice = {}", spelled(open.iter()), spelled(dice))
}

fn read_moves(value: &Dynamic) -> Option<Vec<TileSet>> {
    let mut moves = Vec::new();
    for item in value.as_array_ref().ok()?.iter() {
        moves.extend(TileSet::of(number_or_numbers(item)?));
    }
    Some(moves)
}
