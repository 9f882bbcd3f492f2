//! Variants of Tiles: every setting and function, and each way to get one wrong.

use dicecup_rules::game::Settings as _;

use super::FAMILY;
use super::rules::{BoardKind, Settings, TileSet, Tiles};
use crate::definition::Samples;
use crate::definition::testing::assert_messages;

pub const SAMPLES: Samples = Samples {
    settings: &["tiles=[1-9] rounds=[1-5] dice=[1-3] sides=([1-8]|12) board=(shared|own|fresh)"],
    scripts: &[concat!(
        r#"let rules = game\("tiles"\); rules\.tiles = [1-7]; rules\.dice = [23]; rules\.sides = [1-4];"#,
        r#"rules\.board = "(shared|own|fresh)"; rules\.points = \|tile\| (0|tile|tile % 2|10000);"#,
        r"rules\.dice_for = \|open\| (1|\[1, 2\]|\[rules\.dice, 1\]|1 \+ open\.len\(\) % 2);",
        r"rules\.moves = \|open, dice\| (\[\]|open|\[open\]|\[dice, dice\.max\(\)\]|open\.subsets_with_sum\(dice\.sum\(\)\));",
    )],
    keeps_width: false,
};

fn tiles(numbers: &[i64]) -> TileSet {
    TileSet::of(numbers.iter().copied()).unwrap()
}

#[test]
fn shut_the_box_covers_any_tiles_that_add_up() {
    let game = FAMILY.load::<Tiles>("Shut-The-Box", "", "");
    let roll = game.rolls().find(&[2, 4]).unwrap();
    assert_eq!(game.covers(tiles(&[1, 2, 3, 5, 6]), roll), [tiles(&[1, 2, 3]), tiles(&[1, 5]), tiles(&[6])]);
    assert_eq!([game.dice_counts(tiles(&[6])), game.dice_counts(tiles(&[1, 7]))], [&[1, 2][..], &[2]]);
    assert_eq!(game.points(game.full_board()), 45);
}

#[test]
fn moves_with_a_number_that_is_no_open_tile_are_dropped() {
    let game = FAMILY.load::<Tiles>(
        "tiles",
        "rules.moves = |open, dice| [0, -1, 99, [], [1, 1], [1, 2], 3, [3], [4, 1]];",
        "tiles=4",
    );
    assert_eq!(game.covers(tiles(&[1, 3, 4]), game.rolls().find(&[1, 1]).unwrap()), [tiles(&[1, 4]), tiles(&[3])]);
}

#[test]
fn functions_see_the_final_settings() {
    let game = FAMILY.load::<Tiles>(
        "tiles",
        "rules.points = |tile| rules.tiles - tile; rules.tiles = 5; rules.rounds += 1;",
        "tiles=7",
    );
    assert_eq!((game.points(tiles(&[1])), game.settings().rounds), (6, 11));
}

#[test]
fn a_named_function_or_a_helper_can_stand_in() {
    let game = FAMILY.load::<Tiles>(
        "tiles",
        "rules.points = double; fn double(n) { 2 * n } fn shorten(it) { it.rounds = 2; } shorten(rules);",
        "",
    );
    assert_eq!((game.points(tiles(&[4])), game.settings().rounds), (8, 2));
}

#[test]
fn mistakes_at_tiles_name_the_cause_and_the_case() {
    let cases = [
        ("rules.tiles = 13;", "`tiles` must be a whole number from 1 to 12, not `13`"),
        ("rules.tiles = \"9\";", "not `\"9\"`"),
        ("rules.tiles = 9.0;", "not `9.0`"),
        ("rules.board = \"mine\";", "shared, own or fresh, not `mine`"),
        ("rules.hold = true;", "`rules` has no `hold`; it has tiles, rounds"),
        ("rules.points = 3;", "`points` needs a function `|tile| …`, not `3`"),
        ("rules.moves = |dice| dice;", "another number of parameters"),
        ("let old = rules.moves;", "can be set but not read"),
        ("rules.points = |t| 4 - t;", "0 to 10,000, not `-1`"),
        ("rules.points = |t| 9 / (4 - t);", "in the case of `points` with tile = 4"),
        ("rules.points = |t| if t > 1 { t };", "an `if` without `else`"),
        ("rules.points = |t| { rules.tiles = 3; t };", "`tiles` of `rules` cannot be changed here"),
        ("rules.dice_for = |open| 3;", "from 1 to `rules.dice`, which is 2"),
        ("rules.dice_for = |open| [];", "`dice_for` with open = [1]"),
        ("rules.moves = |open, dice| dice.sum();", "with open = [1] and dice = [1, 1]"),
        ("rules.moves = |open, dice| [[1.5]];", "each a tile or an array of tiles"),
        ("rules.tiles = 12; rules.sides = 12; rules.dice = 3; rules.moves = |o, d| { throw 1; };", "1,490,580 cases"),
        ("rules = 5;", "`rules` is `5`, not a game"),
        ("game(\"tils\");", "did you mean `tiles`?"),
        ("loop { game(\"shut-the-box\"); }", "100 calls of `game`"),
    ];
    assert_messages(&cases, |changes| FAMILY.refusal("tiles", changes));
}

fn apply(change: &str) -> Result<Settings, String> {
    let mut settings = Settings::default();
    settings.apply(&[change.parse().unwrap()]).map_err(|error| error.to_string())?;
    Ok(settings)
}

#[test]
fn values_are_read_in_any_letter_case() {
    assert_eq!(apply("Rounds = 3").unwrap().rounds, 3);
    assert_eq!(apply("board=OWN").unwrap().board, BoardKind::Own);
}

#[test]
fn a_refusal_says_what_is_allowed() {
    let refusal = |change| apply(change).unwrap_err();
    assert_eq!(refusal("rounds=0"), "`rounds` must be a whole number from 1 to 1,000, not `0`");
    assert_eq!(refusal("board=3"), "`board` must be shared, own or fresh, not `3`");
    assert_eq!(refusal("round=3"), "this game has no setting `round`; did you mean `rounds`?");
    assert_eq!(refusal("moves=3"), "`moves` can only be set in a script");
}
