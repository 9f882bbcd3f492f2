//! Variants of Yahtzee: every setting and function, and each way to get one wrong.

use super::FAMILY;
use super::rules::Yahtzee;
use crate::definition::Samples;
use crate::definition::testing::assert_messages;

pub const SAMPLES: Samples = Samples {
    settings: &["dice=[1-6] sides=([1-6]|10) rolls=[1-4] upper_threshold=[0-3][0-9] upper_bonus=(0|35|10000) \
                 yahtzee_bonus=(0|100) joker=(none|forced|free) order=(free|forced) winner=(highest|lowest)"],
    scripts: &[concat!(
        r#"let rules = game\("yahtzee"\); rules\.dice = [1-5]; rules\.sides = [2-6]; rules\.upper_threshold = [0-9];"#,
        r#"(rules\.remove\("Ones"\);)?(rules\.rename\("Twos", "(Aces|É{1,24})"\);)?"#,
        r#"(rules\.clear_lower\(\);|rules\.joker = "(forced|free)"; rules\.yahtzee_bonus = (0|100);)"#,
        r#"(rules\.category\("(Threes|Yahtzee|Chance|Cha|Odd [a-c])", \|dice\| (0|7|dice\.sum\(\)|dice\[0\] % 2 \* 10000)\);){0,5}"#,
    )],
    keeps_width: true,
};

#[test]
fn a_variant_keeps_its_own_functions_apart_from_those_of_its_base() {
    let game = FAMILY.load::<Yahtzee>(
        "yatzy",
        "fn best_group(a, b) { 1 } rules.category(\"Chance\", |dice| best_group(0, 0));",
        "",
    );
    let hand = game.handfuls().find(&[2, 2, 5, 5, 5]).unwrap();
    let points: Vec<u16> = (6..15).map(|category| game.points(game.all_categories(), hand, category)).collect();
    assert_eq!(points, [10, 14, 15, 0, 0, 0, 19, 1, 0]);
}

#[test]
fn categories_are_replaced_added_renamed_and_removed() {
    let changes = r#"rules.rename("yahtzee", "Five"); rules.remove("Ones"); rules.category("Twos", |d| 1);
        rules.category("Rows", |d| rules.categories.len());"#;
    let game = FAMILY.load::<Yahtzee>("yahtzee-official", changes, "");
    let hand = game.handfuls().find(&[1, 1, 1, 1, 3]).unwrap();
    let row = |at: usize| (game.categories()[at].name.as_str(), game.points(game.all_categories(), hand, at));
    assert_eq!([row(0), row(10), row(12)], [("Twos", 1), ("Five", 0), ("Rows", 13)]);
    assert!(game.upper_categories().has(0) && game.yahtzee_category() == Some(10));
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
    assert_messages(&cases, |changes| FAMILY.refusal("yahtzee", changes));
}
