//! Scripts that run and yet do nothing get a warning, and sound ones get none.

use super::bundled;
use crate::support::{Folder, Run, run};

fn sim(bot: &str) -> Run {
    Folder::new().write("a.rhai", bot).run(&["sim", "pig", "a.rhai", "--games", "40", "--threads", "3"])
}

fn list(variant: &str) -> Run {
    Folder::new().write("a.rhai", variant).run(&["list", "a.rhai"])
}

/// A bot with `body` on line 2 and `rest` on line 3.
fn bot(body: &str, rest: &str) -> Run {
    sim(&format!("fn choose(game) {{\n{body} hold() }}\n{rest}"))
}

#[track_caller]
fn assert_warns_once(run: Run, line: usize, message: &str, help: &str) {
    let run = run.exits(0).complains(&format!("--> a.rhai:{line}:")).complains(message).complains(help);
    assert_eq!(run.stderr.matches("warning: ").count(), 1, "{}", run.stderr);
}

#[track_caller]
fn assert_silent(run: Run) {
    assert_eq!(run.exits(0).stderr, "");
}

#[test]
fn a_change_to_a_constant_is_lost() {
    let lost = "`SEEN` is a constant, so this change is lost";
    for body in ["SEEN[\"a\"] = 1;", "SEEN.inner.a = 1;", "[1].for_each(|| { SEEN.a = 1; });"] {
        assert_warns_once(bot(body, "const SEEN = #{inner: #{}};"), 2, lost, "`this.seen = #{}`");
    }
    assert_warns_once(bot("SEEN.len();", "const SEEN = #{}; SEEN.a = 1;"), 3, lost, "fill a `let` first");
    assert_silent(bot("let SEEN = SEEN; SEEN.a = 1; [1].for_each(|| { SEEN.b = 1; });", "const SEEN = #{};"));
    assert_silent(list("const rules = game(\"pig\"); fn shorten() { rules.target = 5; } shorten();"));
}

#[test]
fn a_change_to_a_property_is_lost() {
    for body in [
        "game.moves.retain(|m| m.points > 0);",
        "game.moves = [];",
        "game[\"moves\"] = game.moves.filter(|m| m.points > 0);",
        "game.moves.pop();",
        "if game.score > 9 { game.moves.remove(0); }",
        "for n in 0..1 { switch n { 0 => game.moves.shift() } }",
        "let cut = || game.moves.truncate(1); cut.call();",
    ] {
        assert_warns_once(bot(body, ""), 2, "`moves` of `game` is a copy, so this change is lost", "`let moves = …;`");
    }
    assert_warns_once(bot("game.rules.faces.clear();", ""), 2, "`faces` of `rules` is a copy", "`let faces");
    assert_warns_once(bot("retain(game.moves, |m| false);", ""), 2, "`retain` gets a copy", "`items.retain(…)`");
}

#[test]
fn a_move_that_is_not_returned_is_never_made() {
    assert_warns_once(bot("if game.turn_points > 5 { roll() }", ""), 2, "this `roll` is not returned", "put `return`");
    assert_warns_once(bot("bold(game);", "fn bold(game) { roll() }"), 2, "`bold` can return", "return it");
    assert_warns_once(bot("let n = 0; n == 1;", ""), 2, "this only compares", "write `=`");
    assert_silent(bot("if game.turn_points < 5 { return roll(); } let next = roll(); game.after(next);", ""));
    assert_silent(bot("score(game);", "fn score(game) { game.score }"));
}

#[test]
fn a_method_that_is_used_for_its_value_is_no_mistake() {
    assert_silent(sim("fn choose(game) { game.moves.pop() }"));
    assert_silent(sim(
        "fn choose(game) { if game.score > 9 { game.moves.pop() } else { return game.moves.remove(1); } }",
    ));
    assert_silent(bot("let all = []; all.push(game.moves.pop()); game.moves.shift().to_string();", ""));
    assert_silent(bot("this.all = game.moves; this.all.pop(); this.all = []; game.moves.len();", ""));
    assert_silent(list("let rules = game(\"pig\"); rules.faces.pop(); rules.target = 9;"));
}

#[test]
fn a_new_value_does_not_change_what_a_face_scores() {
    let pig = |changes: &str| list(&format!("let rules = game(\"pig\");\n{changes}"));
    for changes in [
        "rules.faces[5].value = 60;",
        "let faces = rules.faces; faces[5].value *= 10; rules.faces = faces;",
        "rules.faces[5].value = 60; rules.faces[1].weight = 2;",
    ] {
        assert_warns_once(pig(changes), 2, "has the `value` 60, but still scores 6", "`outcome`");
    }
    assert_silent(pig("rules.faces[5].value = 60; rules.faces[5].outcome = 60;"));
    assert_silent(pig("rules.faces[5].outcome = 60; rules.faces[4].outcome = rules.faces[3].outcome;"));
    assert_silent(pig("rules.faces[5].value = 60; rules.outcome = |faces| faces[0].value;"));
    assert_silent(pig("rules.faces[5] = #{name: \"6\", value: 60, outcome: 6};"));
}

#[test]
fn a_function_of_a_bot_that_nothing_calls() {
    let help = "dicecup calls only `fn choose(game)`";
    assert_warns_once(bot("", "fn game_over(game) { tidy() } fn tidy() {}"), 3, "nothing calls `fn game_over(", help);
    assert_warns_once(bot("", "fn down(n) { down(n - 1) }"), 3, "nothing calls `fn down(n)`", help);
    assert_warns_once(bot("", "fn choose(game, seat) {}"), 3, "nothing calls `fn choose(game, seat)`", help);
    for body in [
        "[1].map(twice);",
        "[1].map(|n| twice(n));",
        "Fn(\"twice\").call(1);",
        "Fn(\"tw\" + \"ice\").call(1);",
        "loop { break twice(1); }",
    ] {
        assert_silent(bot(body, "fn twice(n) { 2 * n } fn _spare() {}"));
    }
    assert_silent(list("let rules = game(\"pig\"); fn spare() {}"));
}

#[test]
fn parameters_in_the_wrong_order() {
    let tiles =
        |moves: &str| list(&format!("let rules = game(\"tiles\"); rules.tiles = 4; let n = 1;\nrules.moves = {moves}"));
    for moves in ["|dice, open| [n];", "|dice, tiles| [1];", "legal; fn legal(roll, open) { [1] }"] {
        assert_warns_once(tiles(moves), 2, "not in the order that `moves` gives them", "write `|open, dice| …`");
    }
    assert_silent(tiles("|open, dice| [n];"));
    assert_silent(tiles("|a, b| [1];"));
}

#[test]
fn bundled_scripts_and_starting_points_get_no_warning() {
    for game in bundled("variants") {
        assert_silent(run(&["list", &game]));
        let folder = Folder::new();
        folder.write("a.rhai", run(&["new", "bot", &game]).stdout);
        assert_silent(folder.run(&["sim", &game, "a.rhai", "greedy", "--games", "2"]));
    }
    for name in bundled("bots") {
        let game = if name.contains("yahtzee") { "yahtzee" } else { "pig" };
        assert_silent(run(&["sim", game, &name, "--games", "1"]));
    }
}

#[test]
fn a_path_is_told_to_go() {
    bot("if game.score > global::ENOUGH { }", "const ENOUGH = 1;").exits(2).complains("drop `global::`");
    bot("let n = math::abs(1);", "").exits(2).complains("there are no modules here");
}

#[test]
fn only_a_property_of_the_same_type_is_suggested() {
    bot("game.value(hold());", "").exits(2).complains("there is no function `value` here").complains("`.points`");
    bot("game.kind();", "").exits(2).complains("there is no function `kind`");
    bot("hold().kind();", "").exits(2).complains("`kind` is a property");
}

#[test]
fn list_says_how_many_outcomes_it_leaves_out() {
    let faces = "let faces = []; for n in 0..20 { faces.push(#{name: `f${n}`}); } rules.faces = faces;";
    let outcome = "rules.dice = 2; rules.outcome = |faces| faces[0].value + faces[1].value;";
    let run = list(&format!("let rules = game(\"pig\"); {faces} {outcome}"));
    run.exits(0).prints("1.5%  3 other outcomes, not listed");
}
