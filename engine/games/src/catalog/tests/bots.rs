//! Bots: what they see, what they keep, and each way to get one wrong.

use std::time::Duration;

use dicecup_script::Options;

use crate::catalog::testing::{assert_messages, game, play, printed_by, variant, variant_with};

/// Two seats where the game needs them, else one.
fn table<'a>(name: &str, script: &'a str) -> Vec<&'a str> {
    vec![script; if name.contains("pig") { 2 } else { 1 }]
}

/// What `body` prints at the first decision of the game with seed 42, whose dice begin 1 3 1 2 3.
fn first_output(name: &str, body: &str) -> String {
    let script = format!("fn choose(game) {{\n{body};\nthrow \"done\"; }}");
    let printed = printed_by(|options| {
        let stop = play(&game(name), &table(name, &script), &[42], options).unwrap_err();
        assert!(stop.starts_with("done"), "{stop}");
    });
    printed.join(" | ")
}

fn failure(name: &str, body: &str) -> String {
    let script = format!("fn choose(game) {{\n{body}\n}}");
    let mut message = String::new();
    printed_by(|options| message = play(&game(name), &table(name, &script), &[42], options).err().unwrap_or_default());
    message
}

#[test]
fn a_tiles_bot_sees_the_board() {
    let body = "print([game.family, game.seat, game.score, game.scores, game.round, game.dice, game.rules.board]);
        print(game.open); print(game.moves); let m = game.moves[0]; print([m.kind, m.points, m.tiles, m.kept, m.category])";
    let expected = r#"["tiles", 0, 0, [0], 1, [1, 3], "fresh"] | [1, 2, 3, 4, 5, 6, 7, 8, 9] | [cover([1, 3]), cover(4)] | ["cover", 4, [1, 3], (), ()]"#;
    assert_eq!(first_output("shut-the-box", body), expected);
}

#[test]
fn a_yahtzee_bot_sees_its_card() {
    let body = r#"print([game.dice, game.rolls_left, game.upper, game.open.len(), game.open[12]]);
        print([game.points("threes"), game.points(13), game.points("Full House", [2, 5, 2, 5, 2]), score(3).points]);
        print(game.moves.extract(12, 7)); print([keep([3, 1]).kept, score(13).category])"#;
    let expected = r#"[[1, 1, 2, 3, 3], 2, 0, 13, "Chance"] | [6, 10, 25, 6] | [score("Chance"), keep([]), keep([1]), keep([2]), keep([3]), keep([1, 1]), keep([1, 2])] | [[1, 3], "Chance"]"#;
    assert_eq!(first_output("yahtzee", body), expected);
}

#[test]
fn a_pigs_bot_sees_its_turn() {
    let body = "print([game.seat, game.turn_points, game.score, game.dice, game.moves, hold().points, game.rules.faces.len()])";
    assert_eq!(first_output("pig", body), "[1, 3, 0, [3], [roll(), hold()], 3, 6]");
}

#[test]
fn moves_compare_whether_or_not_they_are_possible() {
    let body = "print([cover(4) in game.moves, cover([4]) == cover(4), cover(13) in game.moves, cover([3, 3]) != cover(3), roll(1) == roll(2)])";
    assert_eq!(first_output("tiles", body), "[true, true, false, true, false]");
}

#[test]
fn closures_may_use_game_while_it_is_being_read() {
    let body = "print(game.moves.map(|m| game.playouts(m, 2).keys()).len()); print(game.moves.pop()); print(game)";
    let expected = "3 | cover(4) | round 1, seat 0, scores [0], dice [1, 3], open [1, 2, 3, 4, 5, 6, 7, 8, 9]";
    assert_eq!(first_output("tiles", body), expected);
}

#[test]
fn playouts_give_the_means_for_the_seat_that_asks() {
    let script = r#"fn choose(game) {
        if game.seat == 1 && game.turn_points >= 90 { print(game.playouts(hold(), 50).win > 0.9 && game.playouts(hold(), 5).score >= 90); throw "done"; }
        if game.seat == 1 { roll() } else { hold() } }"#;
    let rules = variant(r#"let rules = game("pig"); rules.faces = [#{ name: "A", outcome: 10 }];"#, "").unwrap();
    assert_eq!(printed_by(|options| drop(play(&rules, &[script; 2], &[1], options))), ["true"]);
}

#[test]
fn keeping_every_die_asks_again_with_no_rolls_left() {
    let script =
        "fn choose(game) { print(game.rolls_left); if game.rolls_left > 0 { keep(game.dice) } else { game.moves[0] } }";
    let printed = printed_by(|options| drop(play(&game("yahtzee"), &[script], &[1], options).unwrap()));
    assert_eq!(printed[..4], ["2", "0", "2", "0"]);
}

#[test]
fn only_this_lasts_and_only_for_one_game() {
    let script = r#"let calls = 0; const COUNT = || { calls += 1; calls }; const HOLD = hold();
        fn choose(game) {
            if "first" !in this { this.first = game; print(COUNT.call()); }
            if this.first.round > game.round || HOLD.points != game.turn_points { throw "lost"; }
            HOLD
        }"#;
    let printed = printed_by(|options| drop(play(&game("pig"), &[script; 2], &[1, 2, 3], options).unwrap()));
    assert_eq!(printed, ["1"; 6]);
}

#[test]
fn each_game_has_the_whole_budget() {
    let script =
        "fn choose(game) { if this.is_empty() { this.n = 0; while this.n < 20000 { this.n += 1; } } game.moves[0] }";
    printed_by(|options| drop(play(&game("tiles"), &[script], &[1; 5], options).unwrap()));
}

#[test]
fn slow_operations_pass_the_limit_on_time_with_no_host() {
    let options = Options::default().with_max_time(Duration::from_millis(200));
    let slow = "let big = []; big.pad(9000, 1);\nloop { let copy = big; }";
    let limit = "the script has passed the limit of 0.2 seconds of processor time";
    let message = play(&game("tiles"), &[&format!("fn choose(game) {{ {slow} }}")], &[1], &options).unwrap_err();
    assert!(message.starts_with(&format!("{limit}\n --> bot.rhai:2:")), "{message}");
    let message = variant_with(slow, "", &options).unwrap_err();
    assert!(message.starts_with(&format!("{limit}\n --> test.rhai:2:")), "{message}");
}

#[test]
fn what_a_bot_draws_changes_no_roll() {
    let plain = "fn choose(game) { print(game.dice); game.moves[-1] }";
    let busy = "fn choose(game) { print(game.dice); rand(6); game.playouts(pick(game.moves), 2); game.moves[-1] }";
    for name in ["shut-the-box", "yahtzee", "two-pigs"] {
        let dice =
            |script| printed_by(|options| drop(play(&game(name), &table(name, script), &[1, 2], options).unwrap()));
        assert!(!dice(plain).is_empty());
        assert_eq!(dice(plain), dice(busy), "{name}");
    }
}

#[test]
fn what_a_bot_draws_tells_it_no_roll() {
    let mut own = dicecup_rules::dice::ChaCha::for_seat(42, 0);
    let expected: Vec<u32> = (0..12).map(|_| own.roll(6) - 1).collect();
    let drawn = first_output("yahtzee", "let all = []; for n in 0..12 { all.push(rand(6)); } print(all)");
    assert_eq!(drawn, format!("{expected:?}"));

    // A playout that used the game's dice would know exactly how a last roll turns out.
    let script = "fn choose(game) {
        if game.rolls_left > 0 { print(game.playouts(keep([]), 1).score.to_int()); keep([]) } else { game.moves[0] } }";
    let rules = r#"let rules = game("yahtzee"); rules.rolls = 2; for name in rules.categories { rules.remove(name); }
        rules.category("Sum", |dice| dice.sum());"#;
    let (rules, seeds) = (variant(rules, "").unwrap(), (0..300).collect::<Vec<_>>());
    let mut scores = Vec::new();
    let foreseen = printed_by(|options| scores = play(&rules, &[script], &seeds, options).unwrap());
    let hits = foreseen.iter().zip(&scores).filter(|(guess, score)| **guess == score[0].to_string()).count();
    // Two sums of five dice agree 7.3% of the time.
    assert!((8..=40).contains(&hits), "{hits} of 300");
}

#[test]
fn a_bots_generator_goes_on_from_one_call_to_the_next() {
    let mut own = dicecup_rules::dice::ChaCha::for_seat(7, 0);
    let script = "fn choose(game) { if game.round % 2 == 1 { print(rand(1000)); } game.moves[0] }";
    let printed = printed_by(|options| drop(play(&game("yahtzee"), &[script], &[7], options).unwrap()));
    assert_eq!(printed, (0..7).map(|_| (own.roll(1000) - 1).to_string()).collect::<Vec<_>>());
}

#[test]
fn an_illegal_move_shows_the_position_and_the_legal_moves() {
    let expected = "\
`cover(9)` is not legal: the roll does not cover that
 --> bot.rhai:2:1
  |
2 | cover(9)
  | ^^^^^
  |
  = note: the position: round 1, seat 0, scores [0], dice [1, 3], open [1, 2, 3, 4, 5, 6, 7, 8, 9]
  = note: the legal moves: cover(1), cover(3), cover(4)";
    assert_eq!(failure("tiles", "cover(9)"), expected);
}

#[test]
fn mistakes_get_their_cause() {
    let cases = [
        ("7", "`choose` must return a move, not `7`"),
        ("if false { cover(1) }", "an `if` without `else`"),
        ("game.moves", "not `[cover(1), cover(3), cover(4)]`"),
        ("roll(1)", "not the time"),
        ("cover(99)", "no such tiles"),
        ("cover(\"1\")", "needs a whole number"),
        ("hold()", "a Pigs bot's move"),
        ("game.dic", "did you mean `dice`?"),
        ("game.dice()", "`dice` is a property"),
        ("game.turn_points", "this bot cannot play a game of `tiles`"),
        ("game.rules.target", "`rules` has no `target`"),
        ("game.rules.tiles = 3;", "cannot be changed"),
        ("game.score = 3;", "cannot be changed"),
        ("game.dice.reverse();", "use `sorted()`"),
        ("game.moves.sort(|a, b| b.tiles[0] - a.tiles[0]);", "copy it into a variable first"),
        ("game.moves[0].point", "did you mean `points`?"),
        ("game.playouts(cover(9), 1)", "`cover(9)` is not legal"),
        ("game.playouts(cover(1), 0)", "at least one game"),
        ("game.playouts(cover(1), 1).wins", "did you mean `win`?"),
        ("game.playouts(cover(1), 9223372036854775807)", "200,000 operations"),
        ("rand(0)", "from 1 to"),
        ("pick([])", "empty array"),
    ];
    assert_messages(&cases, |body| failure("tiles", body));
    let cases = [
        ("score(\"Chanse\")", "did you mean `Chance`?"),
        ("score(14)", "a number from 1 to 13, not `14`"),
        ("score(1)", "Ones is already filled"),
        ("keep([6])", "does not hold those dice"),
        ("keep([])", "no rolls are left"),
        ("game.points(1, [1, 2])", "needs 5 dice from 1 to 6"),
    ];
    assert_messages(&cases, |body| failure("yahtzee", body));
}

#[test]
fn a_script_that_is_no_bot_is_refused_at_load() {
    let cases = [
        ("fn chose(game) { roll() }", "no function `choose`\n --> bot.rhai:1:"),
        ("fn choose() { roll() }", "must have one parameter"),
        ("const N = rand(6); fn choose(game) { roll() }", "only while `choose` runs"),
        ("let rules = game(\"pig\");", "no function `choose`"),
    ];
    assert_messages(&cases, |script| play(&game("pig"), &[script; 2], &[], &Options::default()).unwrap_err());
}
