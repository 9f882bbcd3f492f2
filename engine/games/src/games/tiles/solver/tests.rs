use std::hash::Hash;
use std::sync::Arc;

use dicecup_rules::game::{Game, RulesError, Standard};
use dicecup_rules::solve::turns::Lineup;
use dicecup_rules::solve::{Effort, Goal, Objective, Solvable, Worth, worth_from};

use crate::bot::Random;
use crate::fields::{Entry, Given, GivenPosition, place};
use crate::games::tiles::rules::{BoardKind, Functions, Settings, State, TileSet, Tiles};
use crate::testing::solving::{Draw, Searchable, assert_solved, refusal, searched_between, settings, solved, win};

impl Searchable for Tiles {
    fn key(&self, state: &State) -> impl Hash + Eq + use<> {
        format!("{state:?}")
    }
}

impl Functions for Draw {
    type Error = RulesError;

    fn points(&mut self, _tile: u8) -> Result<u16, RulesError> {
        Ok(self.pick(&[0, 1, 1, 2, 3, 10_000]))
    }

    fn dice_for(&mut self, _open: TileSet, dice: u8) -> Result<Vec<u8>, RulesError> {
        Ok((0..2).map(|_| self.between(1, dice.into()) as u8).collect())
    }

    fn moves(&mut self, open: TileSet, _dice: &[u8]) -> Result<Vec<TileSet>, RulesError> {
        Ok((0..self.between(0, 3)).map(|_| TileSet::at(self.0.index(16) & self.0.index(16) & open.index())).collect())
    }
}

fn random_tiles(seed: u64, boards: &[BoardKind]) -> Tiles {
    let mut draw = Draw::new(seed);
    let (dice, sides) = draw.pick(&[(1, 1), (1, 4), (2, 2), (2, 3), (3, 2)]);
    let settings = Settings {
        tiles: draw.between(1, 4),
        rounds: draw.between(1, 3),
        dice,
        sides,
        board: draw.pick(boards),
        ..Settings::default()
    };
    if draw.one_in(5) { Tiles::build(settings, &mut Standard) } else { Tiles::build(settings, &mut draw) }.unwrap()
}

fn standard(changes: &str) -> Tiles {
    Tiles::build(settings(changes), &mut Standard).unwrap()
}

#[test]
fn random_variants_for_one_match_the_search() {
    for seed in 0..60 {
        for objective in [win(1), Objective::SOLO_SCORE] {
            let game = random_tiles(seed, &[BoardKind::Shared, BoardKind::Own, BoardKind::Fresh]);
            assert_solved(game, objective, &format!("seed {seed}"));
        }
    }
}

#[test]
fn random_variants_for_two_match_the_search() {
    for seed in 0..50 {
        assert_solved(random_tiles(seed, &[BoardKind::Shared]), win(2), &format!("seed {seed}"));
    }
}

#[test]
fn random_variants_for_two_on_separate_boards_match_the_search() {
    let games = (0..60).map(|seed| (seed, random_tiles(seed, &[BoardKind::Own, BoardKind::Fresh])));
    // The search is slow on many boards, and tiles of 10,000 points make too many leads.
    let is_small = |game: &Tiles| {
        game.settings().tiles + game.settings().rounds <= 5 && game.size(win(2)).unwrap().positions < 10_000
    };
    let games: Vec<_> = games.filter(|(_, game)| is_small(game)).collect();
    assert!(games.len() > 25, "{}", games.len());
    for (seed, game) in games {
        assert_solved(game, win(2), &format!("seed {seed}"));
    }
}

#[test]
fn the_best_reply_to_random_play_matches_the_search() {
    for seed in 0..20 {
        let game = random_tiles(seed, &[BoardKind::Shared, BoardKind::Own, BoardKind::Fresh]);
        if game.settings().tiles + game.settings().rounds <= 5 {
            let searched = searched_between(&game, win(2), &[false, true], |state| game.moves(state).collect());
            let lineup: &mut Lineup<Tiles> = &mut [Some(Box::new(Random)), None];
            let Ok(Worth::WinChances(chances)) = game.worth_between(win(2), None, lineup, &Effort::default()) else {
                panic!()
            };
            assert!((chances[0] - searched[0]).abs() < 1e-12, "seed {seed}: {chances:?} and not {searched:?}");
        }
    }
}

#[test]
fn a_thousand_rounds_match_a_sum_worked_by_hand() {
    // Only a 1 covers the one tile, and the players roll in turn until one does.
    let chances = solved(&standard("tiles=1 dice=1 sides=12 rounds=1000"), win(2));
    assert!((chances[0] - 12.0 / 23.0).abs() < 1e-12, "{chances:?}");
}

#[test]
fn what_is_not_solved_is_refused() {
    let instead = |changes, objective| refusal(&standard(changes), objective).split_once("; ").unwrap().1.to_owned();
    assert!(instead("", win(3)).starts_with("for three"));
    assert!(instead("board=own", win(3)).starts_with("for three"));
    assert!(instead("", Objective { seats: 2, goal: Goal::Score }).starts_with("ask for the goal `win`"));
    assert!(instead("", win(10)).starts_with("for three or more"));
    assert_eq!(refusal(&standard(""), win(11)), "this game is for 1 to 10 players, not 11");
}

#[test]
fn a_given_position_has_the_value_that_playing_the_rules_gives() {
    let mut undecided = 0;
    for seed in 0..60 {
        let game = Arc::new(random_tiles(seed, &[BoardKind::Shared, BoardKind::Own, BoardKind::Fresh]));
        let (mut draw, &Settings { tiles, rounds, .. }) = (Draw::new(seed + 1000), game.settings());
        let number = |number: u32| Given::Scalar(number.to_string());
        let open = (1..=tiles).filter(|&tile| tile == tiles || draw.one_in(2)).map(number).collect();
        let scores = Given::List([(); 2].map(|()| number(draw.between(0, 2))).into());
        let entries = [
            ("open", Given::List(open)),
            ("scores", scores),
            ("seat", number(draw.between(0, 1))),
            ("round", number(draw.between(1, rounds))),
        ];
        let position = GivenPosition(entries.map(|(key, value)| Entry { key: key.to_owned(), line: 1, value }).into());
        let (state, effort) = (place(&*game, &position, 2, &mut ()).unwrap(), Effort::default());
        let worths =
            [worth_from(&game, win(2), &state, &effort), game.worth_between(win(2), Some(&state), &mut [], &effort)];
        let [Ok(Worth::WinChances(solved)), Ok(Worth::WinChances(played))] = worths else { panic!("{seed}") };
        assert!((solved[0] - played[0]).abs() < 1e-9, "{seed}: {solved:?} {played:?}");
        undecided += usize::from(solved[0] > 0.01 && solved[0] < 0.99);
    }
    assert!(undecided >= 15, "{undecided}");
}
