//! What each part of the definition, and each thing that a step returns, does.

use dicecup_rules::game::{Game, Need, Ranking};
use dicecup_script::Options;

use super::{load, load_with, play};

fn said(body: &str, seats: usize, inputs: &[u32]) -> String {
    let game = load(body).unwrap_or_else(|error| panic!("{error}"));
    play(&game, seats, inputs).unwrap_or_else(|error| panic!("{error}")).1.join(" | ")
}

/// What a step is given by this action, after these sides or options.
fn given(action: &str, inputs: &[u32]) -> String {
    let steps = format!("fn turn(game) {{ {action} }} fn got(game, value) {{ game.say(`${{value}}`); end_game() }}");
    said(&format!("rules.die(\"d\", [\"z\", 7, \"a\", \"z\"]); {steps}"), 2, inputs)
}

#[test]
fn faces_come_in_each_dies_order_at_the_places_of_its_kind() {
    assert_eq!(given("roll(3, got)", &[6, 1, 4]), "[1, 4, 6]");
    assert_eq!(given("roll([8, \"d\", 8, \"d\", 4, \"d\"], got)", &[8, 3, 2, 4, 1, 2]), r#"[2, "z", 8, 7, 1, "a"]"#);
    assert_eq!(given("roll(2, \"d\", got)", &[3, 2]), r#"[7, "a"]"#);
    assert_eq!(given("roll(2, 20, got)", &[19, 7]), "[7, 19]");
    assert_eq!(given("roll(0, got)", &[]), "[]");
    assert_eq!(given("roll([1000000, 1000000, 1000000, 1000000], got)", &[9, 1_000_000, 7, 8]), "[7, 8, 9, 1000000]");
}

#[test]
fn a_draw_has_a_side_for_each_item_left() {
    assert_eq!(given(r#"draw(["c", "a", "c", "b"], 3, got)"#, &[2, 3, 2]), r#"["c", "a", "b"]"#);
    assert_eq!(given(r#"draw(["c", "a", "c", "b"], 2, got)"#, &[3, 1]), r#"["c", "c"]"#);
    let game = load(r#"fn turn(game) { draw(["c", "a", "c"], 2, got) } fn got(game, items) { win() }"#).unwrap();
    let state = play(&game, 1, &[1]).unwrap().0;
    assert_eq!(
        (game.need(&state), game.throw(&state).dice[0].side_named("C"), game.throw(&state).dice[0].side_named("b")),
        (Need::Roll { sides: 2 }, Some(2), None)
    );
}

#[test]
fn options_keep_their_order_and_equal_ones_count_once() {
    let ask = r#"ask("?", [[5, 1], "x", #{ value: [5, 1], points: 9 }, 3, "x", []], got)"#;
    assert_eq!([0, 1, 2, 3].map(|chosen| given(ask, &[chosen])), ["[5, 1]", "x", "3", "[]"]);
    assert_eq!([given("ask(\"?\", 2..4, got)", &[1]), given("ask(\"?\", [7, 7], got)", &[])], ["3", "7"]);
}

#[test]
fn an_option_is_typed_as_its_value() {
    let options = r#"[[5, 1, 1], [], "Roll", "red or blue", "blue or red", ["green", -4], 15]"#;
    let game =
        load(&format!("fn turn(game) {{ ask(\"?\", {options}, got) }} fn got(game, value) {{ win() }}")).unwrap();
    let state = play(&game, 1, &[]).unwrap().0;
    let read = |line: &str| state.question().unwrap().read(line);
    let typed = ["1,5 , 1", "NONE", "ro", "red  or Blue", "b", "-4 GREEN", "+015"];
    assert_eq!(typed.map(read), [0, 1, 2, 3, 4, 5, 6].map(Some));
    assert_eq!(["", "1 5", "r", "or red blue", "1", "green", "n"].map(read), [None; 7]);
}

#[test]
fn dice_may_be_run_together_unless_that_could_be_a_slip() {
    let read = |options: &str, line: &str| {
        let game = load(&format!("fn turn(game) {{ ask(\"?\", {options}, got) }} fn got(game, value) {{ win() }}"));
        play(&game.unwrap(), 1, &[]).unwrap().0.question().unwrap().read(line)
    };
    assert_eq!(read("[[1], [1, 1, 5]]", " 151"), Some(1));
    assert_eq!(read("[[10], [1, 1]]", "11"), None);
}

#[test]
fn holes_take_the_values_that_the_step_leaves() {
    let body = r#"rules.turn = #{ kept: [] }; rules.player = #{ score: 5 }; rules.setting("goal", 9);
        fn turn(game) {
            game.say("{player} {score} {kept} {goal} {round} {{kept}} }"); game.say(game.others[-1], "{player} {score}");
            game.kept = [1, "a"]; game.others[1].score -= 7; win()
        }"#;
    assert_eq!(said(body, 3, &[]), "P0 5 1 a 9 1 {kept} } | P2 -2");
}

#[test]
fn each_field_lasts_as_long_as_its_map_says() {
    let body = r#"rules.turn = #{ a: 0 }; rules.player = #{ b: 0 }; rules.table = #{ c: [] }; rules.rounds = 2;
        fn setup(game) { for player in game.players { player.b = 10 * player.seat; } }
        fn turn(game) { game.a += 1; game.b += 1; game.c.push(game.seat); game.say("{a} {b} {c}"); end_turn() }"#;
    assert_eq!(said(body, 2, &[]), "1 1 0 | 1 11 0 1 | 1 2 0 1 0 | 1 12 0 1 0 1");
}

#[test]
fn a_round_ends_when_the_turn_goes_to_an_earlier_seat() {
    let body = r#"rules.rounds = 2;
        fn turn(game) { game.say("{player}:{round}"); roll([3], to) } fn to(game, dice) { end_turn(game.players[dice[0] - 1]) }"#;
    assert_eq!(said(body, 3, &[1, 3, 2, 2, 3, 1, 1]), "P0:1 | P0:1 | P2:1 | P1:2 | P1:2 | P2:2");
    assert_eq!(said(body, 1, &[1, 1, 1]), "P0:1 | P0:2");
}

#[test]
fn another_player_answers_in_the_movers_turn() {
    let game = load(
        r#"fn turn(game) { ask(game.others[1], "?", 1..=2, got) } fn got(game, n) { game.score += n; end_turn() }"#,
    )
    .unwrap();
    assert_eq!(game.need(&play(&game, 3, &[]).unwrap().0), Need::Move { seat: 2 });
    let state = play(&game, 3, &[1]).unwrap().0;
    assert_eq!((game.scores(&state).collect::<Vec<_>>(), game.need(&state)), (vec![2, 0, 0], Need::Move { seat: 0 }));
}

#[test]
fn each_ending_names_its_winners() {
    let winners = |rule: &str, ending: &str, seats: usize| {
        let scores = "fn setup(game) { for p in game.players { p.score = [3, -1, 3][p.seat]; } }";
        let game = load(&format!(
            "{rule} {scores} fn turn(game) {{ if game.seat == game.seats / 2 {{ {ending} }} else {{ end_turn() }} }}"
        ))
        .unwrap();
        let state = play(&game, seats, &[]).unwrap().0;
        game.winners(&state).collect::<Vec<_>>()
    };
    assert_eq!(winners("", "end_game()", 3), [0, 2]);
    assert_eq!(winners("rules.winner = \"lowest\";", "end_game()", 3), [1]);
    assert_eq!(winners("rules.winner = \"lowest\"; rules.rounds = 1;", "end_turn()", 3), [1]);
    assert_eq!([winners("", "win()", 3), winners("", "win(game.others[0])", 3)], [[1], [2]]);
    assert_eq!([winners("", "win([game, game.others[1]])", 3), winners("", "lose()", 3)], [[0, 1], [0, 2]]);
    assert_eq!([winners("", "lose()", 1), winners("", "end_game()", 1)], [vec![], vec![0]]);
}

#[test]
fn closures_and_helpers_may_use_game_and_its_players() {
    let body = r"rules.player = #{ rows: [[], [1]] }; const DOUBLE = |n| 2 * n;
        fn mark(player) { player.rows[0].push(DOUBLE.call(2)); }
        fn turn(game) {
            mark(game.others[0]); game.players.for_each(|| this.score += game.seats);
            game.say(`${game.players.map(|p| [p == game, p.rows, p.score, game.family])}`); win()
        }";
    assert_eq!(said(body, 2, &[]), r#"[[true, [[], [1]], 2, "own"], [false, [[4], [1]], 2, "own"]]"#);
}

#[test]
fn the_top_level_sees_a_setting_with_its_change() {
    let script = r#"let rules = new_game(); rules.rounds = 3; rules.setting("mode", "a"); rules.setting("on", false);
        rules.turn = #{ dice: rules.setting("count", 2) + rules.rounds };
        fn turn(game) { game.say(`{dice} ${game.rules.mode} ${game.rules.on} ${game.rules.rounds}`); win() }"#;
    let game = load_with(script, "COUNT=-7 mode=12 on=true rounds=10", Options::default()).unwrap();
    assert_eq!(play(&game, 1, &[]).unwrap().1, ["3 12 true 10"]);
    let refusal = |set| load_with(script, set, Options::default()).unwrap_err();
    assert_eq!(refusal("count=x"), "`count` must be a whole number, not `x`");
    assert_eq!(refusal("rounds=0"), "`rounds` must be a whole number from 1 to 1,000,000, not `0`");
    assert_eq!(refusal("cont=1"), "this game has no setting `cont`; did you mean `count`?");
}

#[test]
fn a_variant_changes_a_bundled_games_definition_but_not_its_steps() {
    let variant =
        |changes: &str, set| load_with(&format!("let rules = game(\"hog\"); {changes}"), set, Options::default());
    let game = variant("rules.target = 5; rules.seats = 1; rules.winner = \"lowest\";", "").unwrap();
    assert_eq!(
        (game.seats(), game.ranking(), game.need(&play(&game, 1, &[0, 5]).unwrap().0)),
        (1..=1, Ranking::Lowest, Need::Over)
    );
    assert_eq!(variant("rules.target = 5;", "target=7").unwrap().listed_settings()[0].to_string(), "target=7");
    assert!(variant("fn scored(game, points) { win() }", "").unwrap_err().starts_with("`scored` would never run"));
}
