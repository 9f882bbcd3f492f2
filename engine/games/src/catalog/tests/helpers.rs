//! The language: helpers on arrays, constants, printing, and the hints for common mistakes.

use crate::catalog::testing::{assert_messages, printed_by, variant, variant_with};

/// What a script prints, or else its error.
fn output(script: &str) -> String {
    let mut error = None;
    let source = format!("{script}\nlet rules = game(\"pigs\");");
    let printed = printed_by(|options| error = variant_with(&source, "", options).err());
    error.unwrap_or_else(|| printed.join("\n"))
}

#[test]
fn helpers_give_what_the_manual_says() {
    for (expression, value) in [
        ("[1, 2, 4].sum()", "7"),
        ("[1, 0.5].sum()", "1.5"),
        ("[].sum()", "0"),
        ("[3, 1, 2].min()", "1"),
        ("[3, 4.5, 2].max()", "4.5"),
        ("[1, 5, 3, 2].max_by(|n| n % 2)", "1"),
        ("[2, 1, 2].count(2)", "2"),
        (r#"["a", 1, "a"].count("a")"#, "2"),
        (
            r#"[2 in [1, 2], 3 in [1, 2], 2 in ["2", 2.0], "b" in ["a", "b"], "b" in [(), []]]"#,
            "[true, false, true, true, false]",
        ),
        ("[3, 1, 2].sorted()", "[1, 2, 3]"),
        (r#"["b", "a"].sorted()"#, r#"["a", "b"]"#),
        ("[5, 2, 5, 2, 2, 6].pattern()", "[3, 2, 1]"),
        ("[2, 5, 2, 5, 2, 6].of_a_kind(2)", "[5, 2]"),
        ("[4, 2, 1, 2, 3, 6].longest_run()", "4"),
        ("[].longest_run()", "0"),
        ("[4, 3, 2, 1].subsets_with_sum(5)", "[[1, 4], [2, 3]]"),
        ("[3, 3, 6].subsets_with_sum(6)", "[[3, 3], [6]]"),
        ("[-2, 0, 2].subsets_with_sum(0)", "[[-2, 0, 2], [-2, 2], [0]]"),
        ("[1, 3, 2].order(|a, b| b - a)", "[3, 2, 1]"),
        ("[0.2, 0.1].order(|a, b| a - b)", "[0.1, 0.2]"),
        ("[21, 10, 20].order(|a, b| a / 10 < b / 10)", "[10, 21, 20]"),
        (r#"{ let s = "a"; s.pad(4, "xy"); s }"#, "axyx"),
    ] {
        assert_eq!(output(&format!("let value = {expression}; print(value);")), value, "{expression}");
    }
}

#[test]
fn helpers_refuse_what_has_no_answer() {
    let cases = [
        ("[].max();", "`max` has nothing to choose from"),
        (r#"[1, "2"].sum();"#, "`sum` needs numbers, not `\"2\"`"),
        ("[9223372036854775807, 1].sum();", "too large"),
        ("[1].max_by(|n| ());", "`max_by` needs numbers to compare, not `()`"),
        ("[1.5].pattern();", "`pattern` needs whole numbers"),
        ("[1].count(|n| true);", "use `filter"),
        ("let a = [1, 2]; a.sort(|x, y| x.nope);", "no property `nope`"),
        ("let a = [1, 2]; a.sort(|x, y| -1);", "not an order"),
    ];
    assert_messages(&cases, output);
}

#[test]
fn constants_are_visible_in_functions_and_give_way_to_parameters() {
    let script = "const A = 1; fn f() { A } const B = f() + 1; fn g(A) { [7].map(|x| A + B + x) } print(g(10));";
    assert_eq!(output(script), "[19]");
}

#[test]
fn get_works_on_constants() {
    let script = r#"const A = [1, 2]; const M = #{ k: 3 }; fn f() { [A.get(-1), A.get(2), M.get("k"), M.get("x")] } print(f());"#;
    assert_eq!(output(script), "[2, (), 3, ()]");
}

#[test]
fn common_mistakes_get_a_hint() {
    let cases = [
        ("let total = 1; print(totl);", "no variable `totl` here; did you mean `total`?"),
        ("const GOAL = 1; fn never_called() { GAOL }", "did you mean `GOAL`?"),
        ("let goal = 1; fn f() { goal }", "a `fn` sees only its parameters and top-level `const`s"),
        ("[1].summ();", "no function `summ`; did you mean `sum`?"),
        ("[1].sum;", "did you mean `sum()`?"),
        ("[1].of_a_kind(\"2\");", "`of_a_kind` cannot be used with (array, string)"),
        ("fn f(a) { a } f(1, 2);", "it is defined as `fn f(a)`"),
        ("let dice = [1]; dice.filter(|d| dice.count(d) == 1);", "copy it first"),
        ("let dice = [1];\nlet n = dice.max_by(|d| max(d, dice));", "test.rhai:2:32"),
        ("let n = if false { 1 }; n + 1;", "an `if` without `else`"),
        ("let m = #{ total: 1 }; m.totl ?? 0;", "no key `totl`; did you mean `total`?"),
        ("let m = #{}; m.n ?? 0;", "write `\"n\" in map`"),
        ("fn f() { this.n } f();", "as `this.helper(…)`"),
        ("let new = 1;", "`new` is a reserved word"),
        ("if 1 { }", "bool"),
        ("1 / 0;", "division by zero"),
        ("throw 5;", "the script threw `5`"),
        ("rand(6);", "a variant has no randomness"),
    ];
    assert_messages(&cases, output);
}

#[test]
fn nothing_reaches_outside() {
    let scripts =
        ["eval(\"1\");", "import \"x\" as x;", "sleep(1);", "exit();", "timestamp();", "Fn(\"sleep\").call(1);"];
    assert_messages(&scripts.map(|script| (script, "is not available")), output);
    assert!(output("Fn(\"eval\").call(\"print(1)\");").contains("-->"));
}

#[test]
fn an_error_shows_its_line_with_a_caret() {
    let message = variant("let rules = game(\"tiles\");\nrules.ronds = 3;\n", "").unwrap_err();
    let expected = "\
`rules` has no `ronds`; did you mean `rounds`?
 --> test.rhai:2:7
  |
2 | rules.ronds = 3;
  |       ^^^^^";
    assert_eq!(message, expected);
}

#[test]
fn escape_characters_never_reach_the_terminal() {
    for script in
        [r#"print("\x1b[2J");"#, r#"debug("\x1b");"#, r#"throw "\x1b[2J";"#, "nope(); // \x1b[2J\u{9b}", "\x1b"]
    {
        let text = output(script);
        assert!(!text.is_empty() && !text.contains(['\x1b', '\u{9b}']), "{text:?}");
    }
}

#[test]
fn printing_stops_at_a_mebibyte_with_one_notice() {
    let text = output(r#"let line = ""; line.pad(1023, "x"); for n in 0..3000 { print(line); }"#);
    let lines: Vec<&str> = text.lines().collect();
    assert_eq!(lines.len(), 1025);
    assert!(lines[1024].contains("the limit of 1 MiB"));
}

#[test]
fn the_budget_cannot_be_dodged() {
    let scripts = [
        "loop { }",
        "loop { try { loop { print(1); } } catch { } }",
        "try { let n = 0; loop { n += 1; } } catch { }",
        "let a = []; a.pad(900, 0); a.map(|x| { let n = 0; while n < 900 { n += 1; } n });",
        "let a = [1, 1]; a.dedup(|x, y| { loop { } });",
        "let a = []; a.pad(9000, 1); for n in 0..30 { a.sum(); }",
        "let a = []; for n in 1..60 { a.push(2 * n); } a.subsets_with_sum(1001);",
    ];
    assert_messages(&scripts.map(|script| (script, "passed the limit of 200,000 operations")), output);
    assert!(output("fn f() {\n let n = 0;\n loop { n += 1; }\n}\nf();").contains("test.rhai:3:"));
}

#[test]
fn calls_nest_32_deep_and_no_deeper() {
    let nested = |depth: u32| output(&format!("fn f(n) {{ if n > 1 {{ f(n - 1) }} else {{ 7 }} }} print(f({depth}));"));
    assert_eq!(nested(32), "7");
    assert!(nested(33).contains("deeper than the limit of 32"));
}
