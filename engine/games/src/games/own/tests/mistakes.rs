//! Each way to get an own game wrong names its cause and its line.

use dicecup_script::Options;

use super::{load, load_with, play};
use crate::definition::testing::assert_messages;

#[test]
fn a_failing_step_shows_its_line_its_value_and_the_fields() {
    let body = "rules.turn = #{ kept: [2] }; rules.player = #{ lives: 3 };
fn turn(game) { game.lives -= 1; roll(1, rolled) }
fn rolled(game, dice) { if dice[0] == 1 { end_turn() } else { game.kept[1] } }";
    let expected = "\
array index 1 out of bounds: only 1 element in array
 --> test.rhai:4:73
  |
4 | fn rolled(game, dice) { if dice[0] == 1 { end_turn() } else { game.kept[1] } }
  |                                                                         ^
  |
  = note: in the step `rolled`, given [5]
  = note: the position: round 1, seat 1, kept [2], scores [0, 0, 0], lives by seat [2, 2, 3]";
    assert_eq!(play(&load(body).unwrap(), 3, &[1, 5]).unwrap_err(), expected);
}

#[test]
fn mistakes_in_a_step_name_the_cause() {
    let cases = [
        ("if false { win() }", "the step `turn` returned nothing"),
        ("7", "the step `turn` returned `7`"),
        ("got", "returned a function"),
        ("roll(1, |game, dice| win())", "not a closure"),
        ("roll(1, \"got\")", "without quotes"),
        ("next(got(game, 1))", "without `(…)`"),
        ("roll(1, turn)", "must be `fn turn(game, value)`"),
        ("next(got)", "must be `fn got(game)`"),
        ("next(got, 1.5)", "`next` takes whole numbers, booleans, words and arrays of these, not `1.5`"),
        ("roll(-1, got)", "0 to 100 dice"),
        ("roll([0], got)", "from 1 to 1,000,000, not `0`"),
        ("roll([\"coins\"], got)", "did you mean `coin`?"),
        ("roll(2)", "returns `roll(2, step)`"),
        ("draw([1], 2, got)", "0 to 1 items"),
        ("ask(\"?\", [], got)", "no options"),
        ("ask(\"?\", 3..3, got)", "no options"),
        ("ask(\"?\", 0..9223372036854775807, got)", "limit of 10,000 options"),
        ("ask(\"?\", 3, got)", "an array or a range"),
        ("ask(\"?\", [7, [7]], got)", "`7` and `[7]` would be typed alike"),
        ("ask(\"?\", [\"None\", []], got)", "typed alike"),
        ("ask(\"?\", [[\"a\", \"b\"], \"b a\"], got)", "typed alike"),
        ("ask(\"?\", [\"a\", \"/undo\"], got)", "cannot be typed"),
        ("ask(\"?\", [\" \"], got)", "cannot be typed"),
        ("ask(\"?\", [[[1]]], got)", "an option is a number, a word or an array of these"),
        ("ask(\"?\", [#{ value: 1, point: 2 }], got)", "did you mean `points`?"),
        ("ask(\"?\", [#{ points: 2 }], got)", "needs a `value`"),
        ("ask(1, \"?\", [1], got)", "such as `game.players[seat]`"),
        ("ask(\"{ponts}?\", [1], got)", "there is no hole `{ponts}`; did you mean `points`?"),
        ("game.say(\"{points\"); win()", "is not closed"),
        ("loop { game.say(\"\"); }", "1,000 calls of `say`"),
        ("end_turn().seen_by(game)", "`seen_by` belongs after"),
        ("game.ponts = 1; win()", "`game` has no field `ponts`; did you mean `points`?"),
        ("print(game.zebra); win()", "declare it in `rules.turn`"),
        ("print(game.target); win()", "the setting is `game.rules.target`"),
        ("print(game.rules.taget); win()", "did you mean `target`?"),
        ("print(game.others[0].points); win()", "write `game.points`"),
        ("game.points = game.others[0]; win()", "keep its `seat`"),
        ("game.points = #{}; win()", "the field `points` takes"),
        ("game.score = \"x\"; win()", "`score` must be a whole number"),
        ("game.score = 1000000000001; win()", "to 1,000,000,000,000"),
        ("game.scores[0] = 1; win()", "change a player's `score`"),
        ("game.round += 1; win()", "`round` cannot be changed"),
        ("game.rules.target = 1; win()", "cannot be changed during a game"),
        ("rand(6)", "no randomness"),
        ("next(turn)", "100,000 steps in a row without a roll or a decision"),
        ("end_turn()", "100,000 steps in a row"),
        ("let n = 0; loop { n += 1; }", "limit of 100,000 operations"),
    ];
    assert_messages(&cases, |turn| {
        let head = "let rules = new_game(); rules.turn = #{ points: 0 }; rules.setting(\"target\", 9); rules.die(\"coin\", [0, 1]);";
        let script = format!("{head} fn got(game, value) {{ win() }}\nfn turn(game) {{ {turn} }}");
        let mut options = Options::default();
        options.max_operations = 100_000;
        options.vocabularies = [&crate::games::own::fields::VOCABULARY].into();
        let message = play(&load_with(&script, "", options).unwrap(), 2, &[]).err().unwrap_or_default();
        assert!(message.contains("test.rhai:2:") && message.contains("the position: round"), "{turn}: {message}");
        message
    });
}

#[test]
fn a_game_that_never_ends_is_stopped_at_its_step() {
    let endless = |steps: &str, inputs: usize| play(&load(steps).unwrap(), 1, &vec![1; inputs]).unwrap_err();
    let rolling = endless("fn turn(game) { roll(100, got) }\nfn got(game, dice) { next(turn) }", 1_000_000);
    assert!(rolling.contains("limit of 1,000,000 rolls\n --> test.rhai:3:"), "{rolling}");
    let asking = "fn turn(game) { for n in 0..100000 { let more = n + 1; } ask(\"?\", 0..2, got) } fn got(game, n) { next(turn) }";
    assert!(endless(asking, 10_000).contains("1,000,000,000 operations in all its steps"));
}

#[test]
fn a_board_may_only_look() {
    let cases = [
        ("game.score = 1; \"\"", "cannot change a field"),
        ("game.say(\"x\"); \"\"", "cannot call `say`"),
        ("7", "must return a string"),
    ];
    assert_messages(&cases, |board| {
        let game = load(&format!(
            "fn turn(game) {{ ask(\"?\", 0..2, got) }} fn got(game, n) {{ win() }} fn board(game) {{ {board} }}"
        ));
        play(&game.unwrap(), 1, &[]).unwrap_err()
    });
}

#[test]
fn mistakes_in_the_definition_name_the_cause() {
    let cases = [
        ("rules.seats = 0..=2;", "from 1 to 100"),
        ("rules.seat = 2;", "did you mean `seats`?"),
        ("rules.target = 2;", "`rules.setting(name, default)` adds a setting"),
        ("rules.rounds = 0;", "from 1 to 1,000,000"),
        ("rules.winner = \"low\";", "\"highest\" or \"lowest\""),
        ("rules.turn = [];", "a map of fields"),
        ("rules.turn = #{ a: 1.5 };", "the field `a` takes"),
        ("rules.turn = #{ a: 1 }; rules.table = #{ a: 1 };", "already a field `a` in `rules.turn`"),
        ("rules.turn = #{ score: 1 };", "`score` cannot be the name of a field"),
        ("rules.player = #{ moves: 1 };", "`moves` cannot be the name of a field"),
        ("rules.table = #{ \"a b\": 1 };", "letters, digits"),
        ("rules.table = #{ \"loop\": 1 };", "Rhai reserves it"),
        ("rules.setting(\"a\", 1); rules.setting(\"A\", 2);", "already a setting `A`"),
        ("rules.setting(\"seats\", 1);", "cannot be the name of a setting"),
        ("rules.setting(\"a\", []);", "a whole number, a word or a boolean"),
        ("rules.setting(\"a\", 1); rules.a = true;", "must be a whole number, not `true`"),
        ("rules.die(\"d\", []);", "with at least one"),
        ("rules.die(\"d\", [1]); rules.die(\"d\", [2]);", "already a die `d`"),
        ("for n in 0..101 { rules.die(`d${n}`, [1]); }", "limit of 100 dice"),
        ("roll(1, turn);", "belongs in a step"),
        ("fn roll(game, dice) { win() }", "`roll` is reserved"),
        ("fn setup() { }", "`fn setup(game)`"),
        ("let n = 0; const COUNT = [|| { n += 1; n }];", "the constant `COUNT` holds a closure that captures"),
    ];
    assert_messages(&cases, |line| {
        let message = load(&format!("{line}\nfn turn(game) {{ win() }}")).unwrap_err();
        assert!(message.contains("test.rhai:2:"), "{line}: {message}");
        message
    });
    assert!(load("fn trun(game) { win() }").unwrap_err().contains("no step `turn`\n --> test.rhai:2:"));
}
