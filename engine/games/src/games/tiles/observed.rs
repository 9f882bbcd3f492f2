//! What a referee can check at Tiles.

use dicecup_rules::game::{Datum, Game, Multiset};

use crate::games::tiles::rules::{BoardKind, Move, State, TileSet, Tiles};
use crate::observed::{Field, Legend, Miss, Moment, MoveKind, Observable, Offer, Shape, Values};

const ROLL: MoveKind = MoveKind { name: "roll", holes: &["number"], items: None };
const COVER: MoveKind = MoveKind { name: "cover", holes: &["tiles", "count"], items: Some("tiles") };

const EXAMPLE: &str = r#"reads:
  - "Open tiles: {open}"
  - "{player} rolls {dice}"
  - "{player} has {score}"
  - "{winner} wins"
prompts:
  "Press Enter to roll": ""
  "Which tiles?": {cover: "{tiles}"}
"#;
const DICE_COUNT: &str = "  \"How many dice?\": {roll: \"{number}\"}\n";

fn roll(count: u8) -> Offer {
    Offer { kind: ROLL.name, name: Some(format!("roll {count}")), number: count.into(), ..Offer::default() }
}

fn cover(tiles: impl IntoIterator<Item = u8>) -> Offer {
    Offer { kind: COVER.name, items: tiles.into_iter().map(|tile| tile.to_string()).collect(), ..Offer::default() }
}

fn sum(tiles: TileSet) -> u32 {
    tiles.iter().map(u32::from).sum()
}

impl Tiles {
    fn always_rolls_all_dice(&self) -> bool {
        let all = [self.settings().dice as u8];
        (1..=self.full_board().index()).all(|board| self.dice_counts(TileSet::at(board)) == all)
    }

    /// The boards that may be shown as a seat's.
    fn boards_of(&self, moment: &Moment<Self>, seat: usize) -> Vec<TileSet> {
        let state = moment.state;
        let is_in_play = seat == state.seat() || self.settings().board == BoardKind::Shared;
        let just_left = moment.events.iter().filter(|end| end.seat == seat).map(|end| end.open);
        just_left.chain([if is_in_play { state.open() } else { state.board_of(seat) }]).collect()
    }
}

impl Observable for Tiles {
    fn legend(&self) -> Legend {
        let (dice, is_fixed) = (self.settings().dice, self.always_rolls_all_dice());
        Legend {
            moves: vec![ROLL, COVER],
            move_names: Some((1..=dice as u8).filter_map(|count| roll(count).name).collect()),
            fields: vec![
                Field { name: "open".to_owned(), shape: Shape::Board, about: "the open tiles" },
                Field::number("open_sum", "their sum, for a program that scores what is left"),
                Field::number("open_count", "how many they are"),
                Field::number("turn_points", "the points of this turn"),
                Field::number("total", "the same as the score"),
            ],
            hand: is_fixed.then_some(dice as usize),
            example: [EXAMPLE, if is_fixed { "" } else { DICE_COUNT }].concat(),
            ..Legend::default()
        }
    }

    fn offer(&self, _state: &State, chosen: Move) -> Offer {
        match chosen {
            Move::Roll(count) => roll(count),
            Move::Cover(tiles) => cover(tiles.iter()),
        }
    }

    fn illegal_offers(&self, state: &State) -> Vec<Offer> {
        let is_illegal = |chosen| self.check(state, chosen).is_err();
        if state.roll() == Multiset::EMPTY {
            let counts = (1..=self.settings().dice as u8 + 1).filter(|&count| is_illegal(Move::Roll(count)));
            return counts.map(|count| roll(count).illegal(Miss::PastRange)).collect();
        }
        // What the roll would cover on a full board, and each single tile.
        let fitting = self.covers(self.full_board(), state.roll()).iter().map(|&tiles| (tiles, Miss::Used));
        let singles = self.full_board().iter().filter_map(|tile| Some((TileSet::of([tile.into()])?, Miss::Other)));
        let wrong = fitting.chain(singles).filter(|&(tiles, _)| is_illegal(Move::Cover(tiles)));
        let wrong = wrong.map(|(tiles, miss)| cover(tiles.iter()).illegal(miss));

        let total = self.rolls().faces(state.roll()).iter().fold(0, |sum: u8, &face| sum.saturating_add(face));
        let past_range = cover([total.max(self.full_board().len() as u8 + 1)]).illegal(Miss::PastRange);
        // A legal move with one tile again, for a program that drops repeats.
        let legal = self.covers(state.open(), state.roll()).iter();
        let repeated = legal.map(|tiles| cover(tiles.iter().take(1).chain(tiles.iter())));
        // Tiles that add up to the roll only because one is counted twice, for a program that does not.
        let counted_twice = state.open().iter().filter_map(|tile| {
            let rest = total.checked_sub(2 * tile)?;
            (rest == 0 || state.open().iter().any(|open| open == rest))
                .then(|| cover([tile, tile].into_iter().chain((rest > 0).then_some(rest))))
        });
        let doubled = repeated.chain(counted_twice).filter(|_| self.covers_several());
        wrong.chain([past_range]).chain(doubled.map(|offer| offer.illegal(Miss::Doubled))).collect()
    }

    /// The highest tiles are the hardest to cover, so they go first.
    fn good_move(&self, state: &State) -> Option<Move> {
        self.moves(state).max_by_key(|&chosen| match chosen {
            Move::Cover(tiles) => tiles.index(),
            Move::Roll(count) if sum(state.open()) <= self.settings().sides => usize::from(u8::MAX - count),
            Move::Roll(count) => count.into(),
        })
    }

    fn values(&self, moment: &Moment<Self>, field: &str, seat: usize) -> Values {
        let (state, boards) = (moment.state, self.boards_of(moment, seat).into_iter());
        match field {
            "open" => {
                let listed_or_summed = |open: TileSet| [Datum::numbers(open.iter()), Datum::Number(sum(open).into())];
                Values::any_of(boards.flat_map(listed_or_summed))
            }
            "open_sum" => Values::numbers(boards.map(sum)),
            "open_count" => Values::numbers(boards.map(|open| open.len() as u32)),
            "turn_points" => {
                let just_ended = moment.events.iter().filter(|end| end.seat == seat).map(|end| end.points);
                Values::numbers(just_ended.chain([if seat == state.seat() { state.turn_points() } else { 0 }]))
            }
            _ => Values::numbers([self.score(state, seat)]),
        }
    }
}
