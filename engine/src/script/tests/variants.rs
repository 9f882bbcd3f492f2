//! Variants: every setting and function, and each way to get one wrong.

use super::{assert_messages, game, overrides, variant};
use crate::bundled;
use crate::rules::pigs::Outcome;
use crate::rules::tiles::TileSet;
use crate::rules::{Game, Rules};
use crate::script::{Options, ScriptError, Source, load_variant};

/// Loads changes to a base game, as the kind of rules that it must give.
macro_rules! load {
    ($family:ident, $base:literal, $changes:expr, $set:literal) => {{
        let rules = variant(&format!("let rules = game(\"{}\");\n{}", $base, $changes), $set);
        let Rules::$family(game) = rules.unwrap_or_else(|error| panic!("{error}")) else { panic!("another family") };
        game
    }};
}

fn refusal(base: &str, changes: &str) -> String {
    variant(&format!("let rules = game(\"{base}\");\n{changes}"), "").err().unwrap_or_default()
}

fn tiles(numbers: &[i64]) -> TileSet {
    TileSet::of(numbers.iter().copied()).unwrap()
}

#[test]
fn each_bundled_variant_is_described_and_of_its_family() {
    for script in bundled::VARIANTS {
        assert_eq!(Some(game(script.name).family().name()), script.family);
        assert!((10..=60).contains(&Source::from(script).description().len()), "{}", script.name);
    }
}

#[test]
fn shut_the_box_covers_any_tiles_that_add_up() {
    let game = load!(Tiles, "Shut-The-Box", "", "");
    let roll = game.rolls().find(&[2, 4]).unwrap();
    assert_eq!(game.covers(tiles(&[1, 2, 3, 5, 6]), roll), [tiles(&[1, 2, 3]), tiles(&[1, 5]), tiles(&[6])]);
    assert_eq!([game.dice_counts(tiles(&[6])), game.dice_counts(tiles(&[1, 7]))], [&[1, 2][..], &[2]]);
    assert_eq!(game.points(game.full_board()), 45);
}

#[test]
fn moves_with_a_number_that_is_no_open_tile_are_dropped() {
    let game =
        load!(Tiles, "tiles", "rules.moves = |open, dice| [0, -1, 99, [], [1, 1], [1, 2], 3, [3], [4, 1]];", "tiles=4");
    assert_eq!(game.covers(tiles(&[1, 3, 4]), game.rolls().find(&[1, 1]).unwrap()), [tiles(&[1, 4]), tiles(&[3])]);
}

#[test]
fn functions_see_the_final_settings() {
    let game = load!(
        Tiles,
        "tiles",
        "rules.points = |tile| rules.tiles - tile; rules.tiles = 5; rules.rounds += 1;",
        "tiles=7"
    );
    assert_eq!((game.points(tiles(&[1])), game.settings().rounds), (6, 11));
}

#[test]
fn a_named_function_or_a_helper_can_stand_in() {
    let game = load!(
        Tiles,
        "tiles",
        "rules.points = double; fn double(n) { 2 * n } fn shorten(it) { it.rounds = 2; } shorten(rules);",
        ""
    );
    assert_eq!((game.points(tiles(&[4])), game.settings().rounds), (8, 2));
}

#[test]
fn a_variant_keeps_its_own_functions_apart_from_those_of_its_base() {
    let game =
        load!(Yahtzee, "yatzy", "fn best_group(a, b) { 1 } rules.category(\"Chance\", |dice| best_group(0, 0));", "");
    let hand = game.handfuls().find(&[2, 2, 5, 5, 5]).unwrap();
    let points: Vec<u16> = (6..15).map(|category| game.points(game.all_categories(), hand, category)).collect();
    assert_eq!(points, [10, 14, 15, 0, 0, 0, 19, 1, 0]);
}

#[test]
fn categories_are_replaced_added_renamed_and_removed() {
    let changes = r#"rules.rename("yahtzee", "Five"); rules.remove("Ones"); rules.category("Twos", |d| 1);
        rules.category("Rows", |d| rules.categories.len());"#;
    let game = load!(Yahtzee, "yahtzee-official", changes, "");
    let hand = game.handfuls().find(&[1, 1, 1, 1, 3]).unwrap();
    let row = |at: usize| (game.categories()[at].name.as_str(), game.points(game.all_categories(), hand, at));
    assert_eq!([row(0), row(10), row(12)], [("Twos", 1), ("Five", 0), ("Rows", 13)]);
    assert!(game.upper_categories().has(0) && game.yahtzee_category() == Some(10));
}

#[test]
fn faces_have_defaults_and_can_be_edited_in_place() {
    let changes = r#"rules.faces[0].outcome = "wipeout"; rules.faces.push(#{ name: "Edge", weight: 3 }); rules.names = ["A", "B"];"#;
    let game = load!(Pigs, "pigs", changes, "");
    assert_eq!((game.face(1).outcome, game.face(1).weight), (Outcome::Wipeout, 2));
    assert_eq!((game.face(6).outcome, game.face(6).value, game.sides()), (Outcome::Points(6), 6, 10));
    assert_eq!(game.seats(), 2..=2);
}

#[test]
fn a_face_equals_its_name() {
    let changes = r#"rules.outcome = |f| if f == ["Side", "Side"] { "bust" } else if "Jowler" in f { f.count("Jowler") } else { f[1].value };"#;
    let game = load!(Pigs, "pigs", changes, "dice=2");
    let outcome = |faces: &[u8]| game.outcome(game.rolls().find(faces).unwrap()).unwrap();
    assert_eq!(
        [outcome(&[1, 1]), outcome(&[5, 5]), outcome(&[4, 2])],
        [Outcome::Bust, Outcome::Points(2), Outcome::Points(4)]
    );
}

#[test]
fn a_value_may_be_negative_where_a_function_reads_it() {
    let faces = r#"rules.faces = [#{ name: "Low", value: -1 }, #{ name: "High" }];"#;
    let game = load!(Pigs, "pigs", format!("{faces} rules.outcome = |f| f[0].value + 1;"), "");
    assert_eq!(game.outcome_chances(), [(Outcome::Points(0), 0.5), (Outcome::Points(3), 0.5)]);
    assert!(refusal("pigs", faces).contains("`Low` needs an `outcome`"));
}

#[test]
fn a_refused_override_is_not_the_fault_of_the_script() {
    let loaded = load_variant(&Source::from(&bundled::VARIANTS[0]), &overrides("rounds=0"), &Options::default());
    assert!(matches!(loaded, Err(ScriptError::Override(_))));
}

#[test]
fn a_fault_in_a_base_shows_the_base_and_the_overrides() {
    let message = variant("let rules = game(\"shut-the-box\");", "dice=1").unwrap_err();
    assert!(message.contains("--> shut-the-box:") && message.contains("with dice=1"), "{message}");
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
        ("loop { game(\"pig\"); }", "100 calls of `game`"),
    ];
    assert_messages(&cases, |changes| refusal("tiles", changes));
}

#[test]
fn mistakes_at_yahtzee_name_the_cause_and_the_case() {
    let cases = [
        ("rules.remove(\"Chanse\");", "did you mean `Chance`?"),
        ("rules.rename(\"Ones\", \"twos\");", "two categories are named `twos`"),
        ("rules.category(\"skip\", |d| 0);", "`skip` cannot be a name"),
        ("rules.category(\"Big\", 5);", "needs a function `|dice| …`"),
        ("rules.category(\"Big\", |d| d.sum() * 2000);", "`Big` with dice = [1, 1, 1, 1, 2]"),
        ("rules.category(\"Big\", |d| { rules.clear_lower(); 0 });", "cannot be changed here"),
        ("for n in 0..12 { rules.category(`C${n}`, |d| 0); }", "1 to 24 categories"),
        ("rules.categories.pop();", "change the categories with"),
        ("rules.clear_lower();\nrules.joker = \"free\";", "test.rhai:3:7"),
    ];
    assert_messages(&cases, |changes| refusal("yahtzee", changes));
}

#[test]
fn mistakes_at_pigs_name_the_cause_and_the_case() {
    let cases = [
        ("rules.dice = 2;", "must set `rules.outcome`"),
        ("rules.hold = 1;", "true or false"),
        ("rules.names = [\"Ann\"];", "2 to 10 names"),
        ("rules.names = [\"Ann\", 2];", "a name must be a string"),
        ("rules.faces = [];", "1 to 32 faces"),
        ("rules.faces = [1];", "face 1: it must be a map"),
        ("rules.faces = [#{ weight: 1 }];", "it needs a `name`"),
        ("rules.faces = [#{ name: \"A\", wieght: 1 }];", "did you mean `weight`?"),
        ("rules.faces = [#{ name: \"A\", weight: 0 }];", "`weight` must be"),
        ("rules.faces = [#{ name: \"A\", weight: 1000001 }];", "1000001"),
        ("rules.faces = [#{ name: \"A\", outcome: \"lose\" }];", "\"pass\", \"bust\" or \"wipeout\""),
        ("rules.faces = [#{ name: \"A\", outcome: 0 }];", "no roll scores"),
        ("rules.outcome = |f| 10001;", "`outcome` with faces = [Side]"),
        ("rules.outcome = |f| f.sum();", "`faces.map(|face| face.value)`"),
        ("rules.outcome = |f| if f[0] == 1 { 1 } else { 2 };", "use `.value`"),
        ("rules.outcome = |f| f.count(1);", "use `.value`"),
    ];
    assert_messages(&cases, |changes| refusal("pigs", changes));
}

#[test]
fn a_script_without_rules_is_told_how_to_begin() {
    let cases = [("", "a variant begins with"), ("fn choose(game) { roll() }", "this is a bot, not a game")];
    assert_messages(&cases, |script| variant(script, "").unwrap_err());
}
