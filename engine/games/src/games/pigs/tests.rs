//! Variants of Pigs: every setting and function, and each way to get one wrong.

use dicecup_rules::game::Game;

use super::FAMILY;
use super::rules::{Outcome, Pigs};
use crate::definition::Samples;
use crate::definition::testing::assert_messages;

pub const SAMPLES: Samples = Samples {
    settings: &[
        "target=[1-9][0-9]{0,2} hold=(true|false) default_seed=[0-9]{1,9}",
        "target=[1-9][0-9]? hold=true win=on-hold",
    ],
    scripts: &[
        concat!(
            r#"let rules = game\("(pigs|pig)"\); rules\.target = [1-9][0-9]; rules\.dice = [1-3];"#,
            r#"rules\.faces = \[#\{ name: "A", weight: [1-9] \}, #\{ name: "B", value: [0-9](, text: "flat")? \}\];"#,
            r#"rules\.outcome = \|faces\| if "A" in faces \{ [1-9] \+ faces\[-1\]\.value \} else \{ (0|"pass"|"bust") \};"#,
        ),
        r#"let rules = game\("pigs"\); rules\.target = [1-9][0-9]; rules\.win = "on-hold";"#,
    ],
    keeps_width: false,
};

#[test]
fn faces_have_defaults_and_can_be_edited_in_place() {
    let changes = r#"rules.faces[0].outcome = "wipeout"; rules.faces.push(#{ name: "Edge", weight: 3 }); rules.names = ["A", "B"];"#;
    let game = FAMILY.load::<Pigs>("pigs", changes, "");
    assert_eq!((game.face(1).outcome, game.face(1).weight), (Outcome::Wipeout, 2));
    assert_eq!((game.face(6).outcome, game.face(6).value, game.sides()), (Outcome::Points(6), 6, 10));
    assert_eq!(game.seats(), 2..=2);
}

#[test]
fn a_face_equals_its_name() {
    let changes = r#"rules.outcome = |f| if f == ["Side", "Side"] { "bust" } else if "Jowler" in f { f.count("Jowler") } else { f[1].value };"#;
    let game = FAMILY.load::<Pigs>("pigs", changes, "dice=2");
    let outcome = |faces: &[u8]| game.outcome(game.rolls().find(faces).unwrap()).unwrap();
    assert_eq!(
        [outcome(&[1, 1]), outcome(&[5, 5]), outcome(&[4, 2])],
        [Outcome::Bust, Outcome::Points(2), Outcome::Points(4)]
    );
}

#[test]
fn a_value_may_be_negative_where_a_function_reads_it() {
    let faces = r#"rules.faces = [#{ name: "Low", value: -1 }, #{ name: "High" }];"#;
    let game = FAMILY.load::<Pigs>("pigs", &format!("{faces} rules.outcome = |f| f[0].value + 1;"), "");
    assert_eq!(game.outcome_chances(), [(Outcome::Points(0), 0.5), (Outcome::Points(3), 0.5)]);
    assert!(FAMILY.refusal("pigs", faces).contains("`Low` needs an `outcome`"));
}

#[test]
fn mistakes_at_pigs_name_the_cause_and_the_case() {
    let cases = [
        ("rules.dice = 2;", "must set `rules.outcome`"),
        ("rules.win = \"later\";", "at-once or on-hold"),
        ("rules.win = \"on-hold\"; rules.faces[0].outcome = \"bust\";", "nobody could ever bank"),
        ("rules.hold = 1;", "true or false"),
        ("rules.names = [\"Ann\"];", "2 to 10 names"),
        ("rules.names = [\"Ann\", 2];", "a name must be a string"),
        ("rules.faces = [];", "1 to 32 faces"),
        ("rules.faces = [1];", "face 1: it must be a map"),
        ("rules.faces = [#{ weight: 1 }];", "it needs a `name`"),
        ("rules.faces = [#{ name: \"A\", wieght: 1 }];", "did you mean `weight`?"),
        ("rules.faces = [#{ name: \"A\", weight: 0 }];", "`weight` must be"),
        ("rules.faces = [#{ name: \"A\", weight: 1000001 }];", "1000001"),
        ("rules.faces = [#{ name: \"A\", outcome: \"lose\" }];", "\"pass\", \"bust\" or \"wipeout\""),
        ("rules.faces = [#{ name: \"A\", outcome: 0 }];", "no roll scores"),
        ("rules.outcome = |f| 10001;", "`outcome` with faces = [Side]"),
        ("rules.outcome = |f| f.sum();", "`faces.map(|face| face.value)`"),
        ("rules.outcome = |f| if f[0] == 1 { 1 } else { 2 };", "use `.value`"),
        ("rules.outcome = |f| f.count(1);", "use `.value`"),
    ];
    assert_messages(&cases, |changes| FAMILY.refusal("pigs", changes));
}
