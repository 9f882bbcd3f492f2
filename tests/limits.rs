//! Every limit refuses at once, under a cap of 1 GiB and 5 seconds of processor time.

use crate::support::{Folder, Run, is_release, shell};

fn capped(file: &str, command: &str) -> Run {
    let seconds = if is_release() { 5 } else { 30 };
    shell(Folder::new().write("big", file), &format!("ulimit -v 1048576; ulimit -t {seconds}; {command}"))
}

#[track_caller]
fn assert_refused(transcript: &str, limit: &str) {
    capped(transcript, "dicecup replay big").exits(2).complains("error: big").complains(limit);
}

#[test]
#[ignore = "slow"]
fn the_size_of_a_transcript() {
    assert_refused(&"# comment\n".repeat(1_700_000), "limit of 16 MiB");
    capped("", "dicecup < /dev/zero").exits(2).complains("limit of 16 MiB");
    assert_refused(&format!("game: tiles\ninputs: [{}]", "r,".repeat(8_000_000)), "2,000,000 values");
}

#[test]
fn nesting() {
    let nested = |depth: usize| format!("game: tiles\nrolls: {}1{}", "[".repeat(depth), "]".repeat(depth));
    capped(&nested(63), "dicecup replay big").exits(0);
    assert_refused(&nested(64), "big:2: it is past the limit of 64 levels");
    for opening in ["[", "{a: ", "[\"]\", ", "[\n", "- ", "? "] {
        assert_refused(&format!("game: tiles\nrolls:\n {}", opening.repeat(1_000_000)), "64 levels");
    }
    let deepened = (1..100).map(|level| format!("  - &a{level} [*a{}]\n", level - 1)).collect::<Vec<_>>().concat();
    assert_refused(&format!("game: tiles\nrolls:\n  - &a0 1\n{deepened}"), "64 levels");
}

#[test]
fn aliases() {
    capped("{game: tiles, rolls: [&pair [1, 2], *pair], inputs: [&x single, *x, r]}", "dicecup replay big")
        .exits(0)
        .prints("Sum: 3");
    let long = format!("game: tiles\ninputs:\n  - &a {}\n{}", "x".repeat(60_000), "  - *a\n".repeat(20_000));
    assert_refused(&long, "64 MiB of text after aliases");
    let doubled =
        (1..50).map(|level| format!("  - &a{level} [*a{0}, *a{0}]\n", level - 1)).collect::<Vec<_>>().concat();
    assert_refused(&format!("game: tiles\nrolls:\n  - &a0 []\n{doubled}"), "2,000,000 values");
}

#[test]
fn the_size_of_a_script() {
    let script = "// comment\n".repeat(100_000);
    capped(&script, "mv big big.rhai; dicecup list big.rhai").exits(2).complains("limit of 1 MiB");
    assert_refused(&format!("script: |\n  {}", script.replace('\n', "\n  ")), "limit of 1 MiB");
}

#[test]
fn the_length_of_a_typed_line() {
    capped(&"x".repeat(65_536), "dicecup play tiles < big").exits(0).prints("not on the menu");
    capped("", "dicecup play tiles < /dev/zero").exits(2).complains("limit of 64 KiB");
    assert_refused(&format!("game: tiles\ninputs:\n  - {}", "x".repeat(65_537)), "big:3: a typed line is longer");
}

#[test]
#[ignore = "slow"]
fn the_rolls_in_a_game_in_every_command() {
    let endless = "let rules = game(\"pigs\"); rules.target = 10000;
        rules.faces = [#{name: \"a\", weight: 999999, outcome: \"pass\"}, #{name: \"b\"}];";
    for command in ["play big.rhai --players A,B > /dev/null", "sim big.rhai --max-rounds 1000000", "< a.yaml"] {
        let script = format!("mv big big.rhai; echo '{{game: big.rhai, players: [A, B]}}' > a.yaml; dicecup {command}");
        capped(endless, &script).exits(2).complains("limit of 1,000,000 rolls");
    }
}

#[test]
fn a_replay_in_which_bots_get_nowhere() {
    let game = |end: &str| {
        format!(
            "players: [bot:random]\nscript: |\n  let rules = new_game(); fn turn(game) {{ ask(\"?\", 0..2, got) }}\n  \
             fn got(game, n) {{ {end} end_turn() }}"
        )
    };
    let endless = game("");
    capped(&endless, "dicecup replay big").exits(2).complains("the game does not end: no score has changed");
    let long = game("game.score += 1; if game.score == 15000 { return win(); }");
    capped(&long, "dicecup replay big").exits(0).prints("random wins");
}

#[test]
fn the_output_of_a_replay() {
    assert_refused(&format!("game: tiles\ninputs: [{}]", "x,".repeat(400_000)), "limit of 64 MiB for one replay");
}

#[test]
#[ignore = "slow"]
fn the_json_of_the_longest_transcript_fits_under_the_cap() {
    let steps = format!("game: pigs\ninputs:\n{}", "-\n".repeat(1_999_990));
    capped(&steps, "dicecup replay big --format json | grep -c input").exits(0).prints("1999991");
}

#[test]
#[ignore = "slow"]
fn large_inputs_below_the_limits_fit_under_the_cap() {
    let steps = format!("game: tiles\nplayers: [Ann]\ninputs:\n{}", "  - x\n  - expect: Ann\n".repeat(200_000));
    capped(&steps, "dicecup replay big | tail -n 1").prints("[waiting for input]");
    capped(&steps.replace("expect: Ann", "expect: Bob"), "dicecup check big").exits(1).prints("big:5: expected `Bob`");
    let players =
        format!("game: yahtzee\nplayers: [{}]\ninputs: [{}]", "Ann,".repeat(30_000), "chance,".repeat(30_000));
    capped(&players, "dicecup replay big | tail -n 30050").prints("Ann 30000");
}

#[test]
fn the_limits_of_an_own_game() {
    for (top, turn, limit) in [
        ("", "next(turn)", "100,000 steps in a row"),
        ("", "roll(1, got)", "limit of 1,000,000 rolls"),
        ("", "ask(\"?\", [1, 2], got)", "1,000,000,000 operations in all its steps"),
        ("", "roll(101, got)", "0 to 100 dice"),
        ("", "roll(1, 1000001, got)", "1 to 1,000,000"),
        ("", "draw((0..200).to_array(), 101, got)", "0 to 100 items"),
        ("", "ask(\"?\", 0..1000000000, got)", "limit of 10,000 options"),
        ("", "loop { game.say(\"a\") }", "limit of 1,000 calls of `say`"),
        ("", "game.score = 1000000000001; end_game()", "to 1,000,000,000,000"),
        ("for n in 0..101 { rules.setting(`s${n}`, 1) }", "end_game()", "limit of 100 settings"),
        ("for n in 0..101 { rules.die(`s${n}`, [1]) }", "end_game()", "limit of 100 dice"),
        ("let all = #{}; for n in 0..101 { all[`s${n}`] = 0 } rules.turn = all;", "end_game()", "limit of 100 fields"),
        ("rules.turn = #{a: [[[[[[[[[1]]]]]]]]]};", "end_game()", "the field `a`"),
        ("rules.seats = 101;", "end_game()", "from 1 to 100"),
    ] {
        let script =
            format!("let rules = new_game(); {top} fn turn(game) {{ {turn} }} fn got(game, it) {{ end_turn() }}");
        capped(&script, "mv big big.rhai; dicecup sim big.rhai --games 1 --max-rounds 100000000")
            .exits(2)
            .complains(limit);
    }
}

#[test]
fn sweeps_leagues_positions_and_answers() {
    let bot = "fn choose(game) { hold() }";
    for (command, limit) in [
        ("dicecup sim pig --sweep target=1..1000000000000", "at most 10,000 runs"),
        ("dicecup sim pig hold-at-20 --sweep target=1..101 --sweep ENOUGH=1..100", "at most 10,000 runs"),
        ("tee $(seq -f %g.rhai 501) < big; dicecup league pig .", "2 to 500 different bots"),
        ("dicecup advise yahtzee '{seats: 1000000000}'", "limit of 100"),
        (&format!("dicecup advise pig '{{scores: {}}}'", "[".repeat(50_000)), "64 levels"),
        ("dicecup sim pig x --games 1 --external 'x=head -c 1G /dev/zero'", "a move's index"),
    ] {
        capped(bot, command).exits(2).complains(limit);
    }
}

#[test]
fn the_size_of_a_submission() {
    let command = "mkdir -p class/ann; truncate -s 513M class/ann/a; dicecup grade big --each 'class/*' --program ./a";
    capped("{game: pigs, inputs: [2, 1]}", command).exits(0).prints("limit of 512 MiB");
}

#[test]
#[ignore = "reads 4 million rows, so it needs a release build"]
fn the_size_of_a_bots_data() {
    for (make, name, limit) in [
        ("truncate -s 65M d.csv", "d.csv", "limited to 64 MiB"),
        ("yes 1 | head -c 60M > d.csv", "d.csv", "limit of 512 MiB"),
        ("yes '1,5;2' | head -c 60M > d.csv", "d.csv", "limit of 512 MiB"),
        ("(echo [; yes '[1],' | head -c 60M) > d.json", "d.json", "limit of 512 MiB"),
    ] {
        let bot = format!("const DATA = data(\"{name}\"); fn choose(game) {{ hold() }}");
        capped(&bot, &format!("{make}; mv big big.rhai; dicecup sim pig big.rhai --games 1")).exits(2).complains(limit);
    }
}
