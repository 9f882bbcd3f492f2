//! What is an error in a file, and stays as it was in a transcript's own copy.

use crate::support::{Folder, Run, pipe};

/// Replays a transcript that holds a script.
fn embedded(script: &str) -> Run {
    pipe(&["replay"], format!("players: [Ann, Bob]\nscript: {}", serde_json::json!(script)))
}

fn in_file(script: &str) -> Run {
    Folder::new().write("a.rhai", script).pipe(&["replay"], "{players: [Ann, Bob], game: a.rhai}")
}

#[test]
fn a_slip_in_an_embedded_game_is_a_warning() {
    let game = "let rules = new_game();\nfn turn(game) { win(); game.say(\"On we go.\"); lose() }";
    in_file(game).exits(2).complains("a.rhai:2:").complains("this `win` is not returned");
    embedded(game).exits(0).prints("Bob wins").complains("warning: this `win` is not returned");
    assert!(dicecup::Game::from_script(game).unwrap_err().to_string().contains("this `win` is not returned"));
}

#[test]
fn any_other_unused_function_of_a_game_is_a_warning() {
    let game = "let rules = new_game(); fn turn(game) { win() }\nfn draw_board(game) { \"\" }";
    in_file(game).exits(0).complains("warning: nothing calls `fn draw_board(game)`").complains("a.rhai:2:");
}

#[test]
fn different_types_have_no_order() {
    for (test, values) in [
        ("[3, 4] >= 1", "`[3, 4]` with `1`"),
        ("\"1,200\" >= 5", "`\"1,200\"` with `5`"),
        ("1 < ()", "`1` with `()`"),
        ("true > 0", "`true` with `0`"),
        ("[1].some(|n| 1.5 <= \"2\")", "`1.5` with `\"2\"`"),
    ] {
        let variant = format!("let rules = game(\"pig\");\nprint({test});");
        in_file(&variant).exits(2).complains(&format!("cannot compare {values}")).complains("a.rhai:2:");
        assert_eq!(embedded(&variant).exits(0).stderr, "false\n");
    }
    let bot = "fn choose(game) { if game.scores >= 20 { hold() } else { roll() } }";
    Folder::new().write("b.rhai", bot).run(&["sim", "pig", "b.rhai"]).exits(2).complains("`>=` cannot compare");
}

#[test]
fn values_that_have_an_order_compare_as_in_rhai() {
    let script = r#"let rules = game("pig");
        let numbers = [0, 1, -1, 9007199254740993, 0.0, 1e-17, 0.3, 0.1 + 0.2, 1.0, -1e300, 1.0 / 0.0, -1.0 / 0.0, 0.0 / 0.0];
        for all in [numbers, ["", "a", "ab", 'a', 'b', "é"], [false, true]] {
            for a in all { for b in all { print([a, b, a < b, a <= b, a > b, a >= b, a == b]); } }
        }
        print([1 == "1", [1] != 1]);"#;
    let (ours, rhais) = (in_file(script).exits(0), embedded(script).exits(0));
    assert_eq!(ours.stderr.lines().collect::<Vec<_>>(), rhais.stderr.lines().collect::<Vec<_>>());
    ours.complains("[1, 1.0, false, true, false, true, true]").complains("[false, true]");
}

#[test]
fn a_constant_can_be_looked_into() {
    let script = "const SAFE = 0..20; const TABLE = [1, 2, 3]; let rules = game(\"pig\");
        fn look(x) { [x in SAFE, TABLE.extract(1), TABLE.get(-9)] } print(look(3));";
    assert_eq!(in_file(script).exits(0).stderr, "[true, [2, 3], ()]\n");
}

#[test]
fn closures_that_a_loop_keeps_need_a_copy_of_its_variable() {
    let script = |body: &str| {
        format!("let rules = game(\"pig\"); let all = [];\nfor n in 1..=2 {{ {body} }} print(all.map(|f| f.call()));")
    };
    for body in ["all.push(|| n);", "all += [|| n];", "let f = || n; all.insert(9, f);"] {
        in_file(&script(body)).exits(2).complains("would see the last value of `n`").complains("a.rhai:2:");
        assert_eq!(embedded(&script(body)).exits(0).stderr, "[2, 2]\n");
        assert_eq!(in_file(&script(&format!("let n = n; {body}"))).exits(0).stderr, "[1, 2]\n");
    }
    in_file(&script("let found = []; found.push([1].map(|k| k + n)); found = [2].filter(|k| k > n);")).exits(0);
}

#[test]
fn a_new_key_in_a_constant_goes_into_a_copy_where_that_is_only_a_warning() {
    let game = "const SEEN = #{ old: 1 }; const TOP = #{}; TOP.a = 5; let rules = new_game(); rules.table = TOP;
        fn turn(game) { SEEN.fresh = 1; game.say(`{a} ${SEEN.len()}`); win() }";
    embedded(game).exits(0).prints("5 1\n").complains("warning: `SEEN` is a constant");
    in_file(game).exits(2).complains("`SEEN` is a constant");
    embedded(&game.replace("SEEN.fresh", "SEEN.old")).exits(2).complains("cannot modify constant");
}

#[test]
fn a_word_in_a_constant_map_can_be_a_forced_draw() {
    let game = "let rules = new_game(); const BAGS = #{ small: [\"red\", \"blue\"] };
        fn turn(game) { draw(BAGS.small, 1, drawn) } fn drawn(game, items) { win() }";
    let transcript = "{game: a.rhai, players: [Ann], rolls: [blue]}";
    Folder::new().write("a.rhai", game).pipe(&["replay"], transcript).exits(0).prints("blue");
}
