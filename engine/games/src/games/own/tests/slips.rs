//! Code that does not do what it seems to is an error with its line, and its sound neighbours are none.

use super::{load, play};

const FIELDS: &str = "rules.turn = #{ pts: 0 }; rules.player = #{ kept: [1, 2, 3], name2: \"a\" }; \
                      rules.table = #{ grid: [[0, 0], [0, 0]], on: false };";

/// Plays a step that has `body` on line 4, with `rest` on line 6. Gives what it said.
fn run(body: &str, rest: &str) -> Result<String, String> {
    let said = "game.say(\"{pts} / {kept} / {grid} / {score}\")";
    let game = load(&format!("{FIELDS}\nfn turn(game) {{\n{body}\n{said}; end_game() }}\n{rest}"))?;
    Ok(play(&game, 2, &[])?.1.join("\n"))
}

#[track_caller]
fn assert_refused(line: usize, cases: &[(&str, &str, &str)]) {
    for (body, rest, message) in cases {
        let error = run(body, rest).expect_err(body);
        assert!(error.contains(message) && error.contains(&format!("test.rhai:{line}:")), "{body} {rest}: {error}");
    }
}

#[test]
fn a_method_changes_its_field_wherever_it_stands_in_a_chain() {
    let cases = [
        ("game.score += game.kept.drain(|t| t > 1).sum();", "0 / 1 / 0 0 0 0 / 5"),
        ("game.pts = game.kept.pop().abs();", "3 / 1 2 / 0 0 0 0 / 0"),
        ("game.kept.pop().abs();", "0 / 1 2 / 0 0 0 0 / 0"),
        ("game.pts = game.grid.remove(0)[0] + 1;", "1 / 1 2 3 / 0 0 / 0"),
        ("game.pts = game.players[0].grid_free();", "7 / 1 2 3 / 0 0 0 0 / 0"),
        ("game.grid[1].shift().abs();", "0 / 1 2 3 / 0 0 0 / 0"),
        ("game.kept.for_each(|| this += 1);", "0 / 2 3 4 / 0 0 0 0 / 0"),
        ("game.pts = game.others.pop().kept[1] + game.scores.shift().abs();", "2 / 1 2 3 / 0 0 0 0 / 0"),
    ];
    for (body, expected) in cases {
        assert_eq!(run(body, "fn grid_free() { 7 }").as_deref(), Ok(expected), "{body}");
    }
}

#[test]
fn a_change_that_would_not_reach_its_field() {
    let (grow, lost) = ("fn grow() { this.push(1); }", "gets a copy of the field");
    assert_refused(
        4,
        &[
            ("game.kept.grow();", grow, lost),
            ("game.grid[0].grow();", grow, lost),
            ("game.others[0].kept.grow();", grow, lost),
            ("game[\"kept\"].grow();", grow, lost),
            ("let n = game.kept.twice().len();", "fn grow() { this[0] = 1; } fn twice() { this.grow(); this }", lost),
            ("game.kept.grow();", "fn grow() { push(this, 1); }", lost),
            ("game.pts.bump();", "fn bump() { this += 1; }", lost),
            ("game.kept.call(|| this.clear());", "", lost),
            ("push(game.kept, 1);", "", "`push` gets a copy here"),
            ("game.pts = pop(game.kept);", "", "`pop` gets a copy here"),
            ("game.others.pop();", "", "`others` cannot be changed"),
            ("game.players.reverse();", "", "`players` is a copy"),
            ("SEEN.a = 1;", "const SEEN = #{};", "`SEEN` is a constant"),
            ("try { game.players.reverse(); } catch { }", "", "`players` is a copy"),
        ],
    );
}

#[test]
fn what_happens_next_must_be_returned() {
    let (unreturned, dropped) = ("is not returned", "can return what happens next");
    assert_refused(
        4,
        &[
            ("if game.pts == 9 { end_turn() }", "", "this `end_turn` is not returned"),
            ("win();", "", unreturned),
            ("if game.on { game.pts = 1; } else if game.pts > 3 { lose(); }", "", unreturned),
            ("switch game.pts { 7 => win(), _ => () }", "", unreturned),
            ("for p in game.players { if p.score > 9 { win(p) } }", "", unreturned),
            ("while game.on { next(turn) }", "", unreturned),
            ("check(game);", "fn check(game) { if game.score < 0 { return lose(); } }", dropped),
            ("game.check();", "fn check() { outer() } fn outer() { let next = lose(); next }", dropped),
            ("let next = check(game);", "fn check(game) { if game.on { lose() } }", "`next` is never returned"),
            ("game.others.map(|p| win(p));", "", "what this `map` gives is dropped"),
            ("let quit = || lose(); quit.call();", "", unreturned),
            ("Fn(\"check\").call(game);", "fn check(game) { lose() }", unreturned),
            ("game.others.for_each(|| if this.score > 9 { return win(this); });", "", "`for_each` drops"),
        ],
    );
}

#[test]
fn a_statement_must_do_something() {
    let (unused, copy) = ("is not used", "is a copy that is not used again");
    assert_refused(
        4,
        &[
            ("game.pts == 5;", "", "to assign, write `=`"),
            ("if game.on { game.score + 1; }", "", unused),
            ("game.kept.sorted();", "", "`sorted` changes nothing"),
            ("game.kept.without([1]);", "", unused),
            ("game.kept.filter(|d| d > 1);", "", unused),
            ("total(game.kept);", "fn total(dice) { let n = 0; for d in dice { n += d; } n }", unused),
            ("game.kept.sorted().reverse();", "", "`reverse` changes a copy"),
            ("game.grid.get(0).push(1);", "", "`push` changes a copy"),
            ("\"You win!\";", "", unused),
            ("if game.on { 0 }", "", unused),
            ("for row in game.grid { row[0] = 1; }", "", copy),
            ("for row in game.grid { for at in 0..2 { row[at] = 1; } }", "", copy),
            ("for row in game.grid { for at in 0..2 { if row[at] == 0 { row[at] = 1; } } }", "", copy),
            ("for row in game.grid { row[0] = 1; row[1] = row[0]; }", "", copy),
            ("for row in game.grid { row.push(1); }", "", copy),
            ("for die in game.kept { if die == 1 { die = 6; } }", "", copy),
            ("for option in [#{ worth: 1 }] { option.worth = 2; }", "", copy),
            ("let kept = game.kept; kept.push(1);", "", copy),
            ("let row = game.grid[0]; if row[0] == 0 { row[0] = 1; }", "", copy),
        ],
    );
    assert_refused(
        6,
        &[
            ("add(game.kept);", "fn add(dice) { dice.push(1); }", copy),
            ("mark(game.grid[0], 1);", "fn mark(row, at) { row[at] = 1; }", copy),
            ("reset(game);", "fn reset(game) { game.on = true; game.pts == 0; }", "to assign, write `=`"),
        ],
    );
}

#[test]
fn a_number_does_not_turn_into_a_text() {
    let joined = "`+` has joined a text to a number";
    assert_refused(
        4,
        &[
            ("game.pts += \"heads\";", "", "`pts` would hold `\"0heads\"`"),
            ("game.pts = game.pts + \"5\";", "", joined),
            ("game.pts = \"x\" + game.pts;", "", joined),
            ("game.grid[1][0] += \"x\";", "", joined),
            ("let n = game.pts; n += \"x\"; game.pts = n;", "", joined),
            ("game.on += \"x\";", "", joined),
        ],
    );
}

#[test]
fn a_function_that_is_nearly_one_that_dicecup_calls() {
    let cases = ["Setup", "set_up", "SETUP", "setpu", "Board", "boards"].map(|name| format!("fn {name}(game) {{ }}"));
    assert_refused(6, &cases.each_ref().map(|rest| ("game.say(\"Setup\");", rest.as_str(), "never runs")));
}

#[test]
fn setup_cannot_prepare_a_turn_field() {
    let reset = "`pts` is reset when the first turn begins";
    assert_refused(6, &[("", "fn setup(game) { game.pts = 3; }", reset)]);
    assert_refused(6, &[("", "fn setup(game) { game.pts += 1; end_turn(game) }", reset)]);
    assert!(run("", "fn setup(game) { game.pts = 3; next(turn) }").unwrap().starts_with("3 /"));
    assert!(run("", "fn setup(game) { game.pts = 0; }").is_ok());
}

#[test]
fn options_whose_order_differs_need_ordered() {
    let script =
        "fn turn(game) { ask(\"Move?\", [[2, 3], [3, 2], [2, 3], [4, 1]], took) } fn took(game, pair) { win() }";
    let error = play(&load(script).unwrap(), 1, &[]).unwrap_err();
    assert!(
        error.contains("`[2, 3]` and `[3, 2]` count as one") && error.contains("`rules.ordered = true`"),
        "{error}"
    );

    let (state, _) = play(&load(&format!("rules.ordered = true; {script}")).unwrap(), 1, &[]).unwrap();
    let read = |line| state.question().unwrap().read(line);
    assert_eq!(["2 3", "3,2", "32", "4 1", "1 4"].map(read), [Some(0), Some(1), Some(1), Some(2), None]);

    let own_setting =
        "rules.setting(\"ordered\", 1); rules.ordered = 2; fn turn(game) { game.say(\"{ordered}\"); win() }";
    assert_eq!(play(&load(own_setting).unwrap(), 1, &[]).unwrap().1, ["2"]);
}

#[test]
fn sound_code_that_looks_like_a_slip() {
    let cases = [
        ("for p in game.players { p.score += 1; p.kept.push(1); p[\"kept\"][0] = 2; }", ""),
        ("let all = game.players; all[0].score = 1; let other = game.others[0]; other.kept.clear();", ""),
        ("bump(game.others[0], \"score\");", "fn bump(player, field) { player[field] += 1; }"),
        (
            "game.pay(); game.others[0].pay(); game.zero(\"pts\");",
            "fn pay() { this.score -= 1; } fn zero(f) { this[f] = 0; }",
        ),
        ("bump(game.others[0], F.a);", "const F = #{ a: \"score\" }; fn bump(player, field) { player[field] += 1; }"),
        ("let kept = game.kept; kept.grow(); game.kept = kept;", "fn grow() { this.push(1); }"),
        ("let m = #{ kept: [] }; m.kept.grow(); game.pts = m.kept.len();", "fn grow() { this.push(1); }"),
        ("let best = game.kept[0]; for d in game.kept { if d > best { best = d; game.pts += 1; } }", ""),
        ("let left = game.kept; while !left.is_empty() { game.pts += 1; left.pop(); }", ""),
        ("let best = game.kept[0]; for d in game.kept { if d > best { best = d; } } game.pts = best;", ""),
        ("let p = game.others[0]; p = game.players[0]; if p.score == 0 { p.score = 1; }", ""),
        (
            "let left = game.kept; left = left.without(1); left = paid(game, left);",
            "fn paid(game, d) { game.pts = d.len(); d }",
        ),
        ("let left = game.kept; game.pts = left.pop();", ""),
        ("let n = game.pts; let show = || game.say(`${n}`); n += 1; show.call();", ""),
        (
            "game.pts = score(game.kept);",
            "fn score(d) { let n = 0; if 1 in d { d = d.without(1); } if 2 in d { d = d.without(2); n = 1; } n }",
        ),
        ("game.others.map(|p| p.score -= 1); game.kept.map(|d| game.say(`${d}`));", ""),
        ("let f = |d| game.say(`${d}`); game.kept.map(f);", ""),
        ("add(game, 1);", "fn add(game, n) { game.score += n; game.score }"),
        ("hook(game); valid(1);", "fn hook(game) { } fn valid(n) { if n < 0 { throw \"no\"; } n }"),
        ("switch game.pts { 1 => game.pts = 2, _ => 0 } if game.on { game.pts = 1 } else { () }", ""),
        ("game.on && game.kept.pop() > 1;", ""),
        ("let next = check(game); if next != () { return next; }", "fn check(game) { if game.on { lose() } }"),
        ("let next = end_turn(); if game.pts > 0 { next = win(); } if game.on { return next; }", ""),
        ("game.pts = \"heads\"; game.name2 += 1; game.on = `${game.on}!`; game.say(\"n: \" + game.score);", ""),
        ("game.pts = split(game.name2, \" \").len();", ""),
        ("", "fn set(r) { r.seats = 2; } set(rules); fn _Setup(game) { } rules"),
    ];
    for (body, rest) in cases {
        assert!(run(body, rest).is_ok(), "{body} {rest}: {}", run(body, rest).unwrap_err());
    }
}
