//! A constant that is read in place behaves like one that is copied.

use crate::catalog::testing::{printed_by, variant_with};

/// What a function prints of an expression, or the first line of its error.
fn shown(constants: &str, expression: &str) -> String {
    let script = format!(
        "{constants} fn show(i) {{ print({expression}); }} fn pushed(a) {{ a.push(1); a }} show(1); let rules = game(\"pigs\");"
    );
    let mut error = None;
    let printed = printed_by(|options| error = variant_with(&script, "", options).err());
    error.map_or_else(
        || printed.into_iter().filter(|line| !line.starts_with("warning")).collect(),
        |error| error.lines().next().unwrap().to_owned(),
    )
}

#[test]
fn every_way_to_look_into_a_constant_gives_what_a_copy_gives() {
    let constants = format!(
        r#"const T = [[1, 2.5, "abc"], [true, (), [7]], {:?}]; const M = #{{ a: T, len: 3, "b c": #{{ d: 4 }} }}; const N = 1;"#,
        (0..20).collect::<Vec<_>>()
    );
    // A parameter of the same name anywhere keeps a constant from being read in place.
    let copied = format!("{constants} fn _hide(T, M, N) {{}}");
    for expression in [
        "T[i]",
        "T[0][i]",
        "T[-1][-2]",
        "T[3]",
        "T[-4]",
        "T[0][9]",
        "T[0][2][i]",
        "T[0][2].len",
        "T[N][2][0]",
        "T[T[0][0]][0]",
        "T.len()",
        "T.len",
        "T.is_empty",
        "T[2].len()",
        "T[2].is_empty()",
        "T.get(9)",
        "T.get(2).get(-1)",
        "T[1][1]?.x",
        "T[0.5]",
        "19 in T[2]",
        "20 !in T[2]",
        "1.0 in T[0]",
        "[7] in T[1]",
        "3 in T",
        r#""a" in T[0][2]"#,
        r#""x" in T[2]"#,
        "T[2].max()",
        "T[2].map(|x| T[2][x] * 2).sum()",
        "T[2].push(1)",
        "T[2].sort()",
        "pushed(T[0])",
        "{ let row = T[0]; row[0] = 5; row }",
        "[0, 1].map(|a| [2].map(|b| T[a][b]))",
        "[0].map(|a| T[a].len() + T.filter(|x| true).len())",
        "M.a[2][3]",
        r#"M["b c"].d"#,
        "M.len",
        "M.len()",
        "M.zz",
        r#"M["zz"]"#,
        r#""a" in M"#,
        r#""d" in M["b c"]"#,
        r#"M.get("zz") ?? 8"#,
        "M.keys()",
        "M[1]",
        r#"M["b c"].keys()"#,
        "type_of(T[0])",
        "T[0] + T[1]",
        "T[0] == M.a[0]",
    ] {
        assert_eq!(shown(&constants, expression), shown(&copied, expression), "{expression}");
    }
    assert_eq!(shown(&constants, "M.a[2][3] + T.len()"), "6");
}

#[test]
fn a_constant_may_be_a_larger_literal_than_an_array() {
    let constants = format!(
        "const T = {:?}; const SUM = {{ let sum = 0; for row in T {{ sum += row[1]; }} sum }};",
        vec![[1, 2]; 6000]
    );
    assert_eq!(
        shown(&constants, "[T.len(), T[5999], SUM, `${T}`]"),
        r#"[6000, [1, 2], 12000, "a table of 6,000 items"]"#
    );
    assert!(shown(&constants, "{ let t = T; t[0] = 1; }").contains("a table cannot be changed"));
    assert!(shown(&format!("let t = {:?};", vec![0; 10_001]), "1").contains("limit of 10,000 items"));
}
