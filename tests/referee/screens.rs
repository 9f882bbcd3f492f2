//! The ways in which programs print and ask, each in a game of a few lines.

use super::{faults, kinds, referee};

/// Yahtzee with one turn, for Chance.
const ONE_TURN: &str = r#"script: |
  let rules = game("yahtzee");
  rules.clear_lower();
  for name in ["Ones", "Twos", "Threes", "Fours", "Fives", "Sixes"] { rules.remove(name); }
  rules.category("Chance", |dice| dice.sum());
"#;

/// A program with fixed dice passes several games, each in a run of its own.
#[track_caller]
fn passes_with_other_moves(adapter: &str, script: &str) {
    for seed in 0..10 {
        referee(adapter, script, &["--seed", &seed.to_string()]).exits(0);
    }
}

#[test]
fn a_hand_is_read_with_anything_between_its_faces() {
    let adapter = format!("{ONE_TURN}reads: ['Dice: {{dice}}', 'Sum {{sum}}', 'Total {{score}}']");
    let hands = [
        "[2, 6, 3, 3, 5] (2 rolls left)",
        "26335",
        "⚁⚅⚂⚂⚄",
        "a 2, a 6, a 3, a 3 and a 5",
        "A=2 B=6 C=3 D=3 E=5",
        "1:[2] 2:[6] 3:[3] 4:[3] 5:[5]",
        "\n2\n6\n3\n3\n5\n1) Ones",
        "\nDie 1: 2\nDie 2: 6\nDie 3: 3\nDie 4: 3\nDie 5: 5",
        "\n┌───┐┌───┐┌───┐┌───┐┌───┐\n│ 2 ││ 6 ││ 3 ││ 3 ││ 5 │\n└───┘└───┘└───┘└───┘└───┘\n  1    2    3    4    5",
    ];
    for hand in hands {
        assert_eq!(faults(&adapter, &format!("Dice: {hand}\nSum 19\nTotal 19")), [""; 0], "{hand}");
    }
    assert_eq!(faults(&adapter, "Dice: 2 6 3 3 5\nSum 18\nTotal 19"), ["wrong-value"]);
    assert_eq!(faults(&adapter, "Dice: 2 6 3 3 5\nSum 19\nTotal 18"), ["wrong-score"]);
    assert_eq!(faults(&adapter, "Dice: 2 6 3 3 0\nSum 14\nTotal 14"), ["impossible-roll"]);
}

#[test]
fn values_find_their_players() {
    let adapter = "game: pig\nset: {target: 10, win: on-hold}\nplayers: [[Ann, Her], Bob]\nreads:
      - '{player} rolls {roll}'
      - Pig out: {roll: 1}
      - 'Turn total: {turn_points}'
      - 'total: {score}'
      - '{score} to {player}, {score} to {player}'
      - 'Card of {player} {...} Sum {score}'
      - '{player} {_} leads with {score}'";
    let game = |[first, total, card, lead]: [u32; 4]| {
        format!(
            "Her rolls 4\nTurn total: 4\nBob rolls 2\nPig out\n{first} to Ann, 0 to Bob\nAnn rolls 6\ntotal: {total}\n\
             Card of Bob\nnothing\nSum {card}\nBob trails, and Ann now leads with {lead}"
        )
    };
    assert_eq!(faults(adapter, &game([4, 10, 0, 10])), [""; 0]);
    for wrong in [[0, 10, 0, 10], [4, 9, 0, 10], [4, 10, 10, 10], [4, 10, 0, 0]] {
        assert_eq!(faults(adapter, &game(wrong)), ["wrong-score"], "{wrong:?}");
    }
}

#[test]
fn a_pattern_may_be_tied_to_the_edges_of_a_line() {
    let adapter = "game: pig\nset: {target: 9}\nplayers: [Ann, Bob]\nreads: [\"\\n{roll}\\n\", '{winner} wins']";
    assert_eq!(faults(adapter, "Round 1\n  4\n1 die\n5\nAnn wins"), [""; 0]);
}

#[test]
fn a_pattern_stops_at_the_edges_of_words() {
    let adapter = "game: pig\nset: {target: 9}\nplayers: [Ann, Bob]\nreads: ['rolls {roll}', 'Well done {winner}']";
    assert_eq!(faults(adapter, "rolls 4\nscrolls 9\nWell done Bobby\nrolls 5\nWell done Ann"), [""; 0]);
}

#[test]
fn a_turn_that_does_not_pass_is_found() {
    let adapter = "game: pig\nset: {target: 5}\nplayers: [Ann, Bob]\nreads: ['{player} rolls {roll}']";
    assert_eq!(faults(adapter, "Bob rolls 1\nAnn rolls 5"), [""; 0]);
    assert_eq!(faults(adapter, "Bob rolls 1\nBob rolls 5"), ["wrong-player"]);
}

#[test]
fn a_wrong_score_does_not_pass_for_another_player_having_begun() {
    let adapter = "game: hog\nset: {target: 12}\nplayers: [Red, Blue]\nreads: ['Dice {dice}', '{player}={score}']";
    let game = |scores: [(u32, u32); 3]| {
        let throws = ["5 1", "4 6", "6 6"].iter().zip(scores);
        throws.map(|(dice, (red, blue))| format!("Dice {dice}\nRed={red} Blue={blue}\n")).collect::<Vec<_>>().concat()
    };
    let blamed = |scores| {
        let run = referee(adapter, &format!("printf '{}'", game(scores)), &["--format", "json"]);
        let all = run.json()["faults"].as_array().unwrap().clone();
        all.iter().map(|fault| format!("{} {}", fault["printed"], fault["expected"])).collect::<Vec<_>>()
    };
    assert_eq!(blamed([(1, 0), (1, 10), (13, 10)]), [""; 0]);
    assert_eq!(blamed([(0, 1), (10, 1), (10, 13)]), [""; 0]);
    assert_eq!(blamed([(0, 0), (0, 1), (10, 13)]), [""; 0], "Blue begins, and the scores lag");
    assert_eq!(blamed([(0, 1), (10, 1), (10, 14)]), [r#""Blue=14" "a score of 13 for Blue""#]);
    assert_eq!(blamed([(0, 0), (0, 10), (12, 10)]), [r#""Red=0" "a score of 1 for Red""#]);
}

#[test]
fn a_computer_must_announce_legal_moves() {
    let adapter = "game: shut-the-box\nreads: ['Rolled {sum}', 'Shut {tiles}', 'Left: {open_sum}']";
    assert_eq!(faults(adapter, "Rolled 3\nShut [1, 2]\nRolled 9\nShut 4 and 5\nRolled 2\nLeft: 33"), [""; 0]);
    assert_eq!(faults(adapter, "Rolled 3\nShut [1, 2]\nRolled 4\nShut 1 3\nLeft: 35"), ["illegal-move-accepted"]);
}

#[test]
fn open_tiles_are_read_among_marks_or_as_their_sum() {
    let adapter = "game: shut-the-box\nreads: ['Rolled {sum}', 'Shut {tiles}', 'Open: {open}']";
    let game = |open: &str| format!("Rolled 2\nShut 2\nOpen: {open}\nRolled 2");
    for open in ["[1, 0, 3, 4, 5, 6, 7, 8, 9]", "\n+--+\n|1|X|3|4|5|6|7|8|9|\n+--+", "9 8 7 6 5 4 3 _ 1 (8 left)", "43"]
    {
        assert_eq!(faults(adapter, &game(open)), [""; 0], "{open}");
    }
    assert_eq!(faults(adapter, &game("1 2 3 4 5 6 7 8 9")), ["wrong-value"]);
}

#[test]
fn a_hand_may_come_one_die_to_a_line_or_as_only_the_new_dice() {
    let adapter = format!(
        "{ONE_TURN}reads: ['Die {{_}}: {{roll}}', 'Total {{score}}']
prompts: {{'Again?': {{keep: '{{rerolled}}', score: ''}}, 'Box?': {{score: '{{number}}'}}}}"
    );
    let script = |shown: &str, new: &str| {
        format!(
            r#"d1=1 d2=2 d3=3 d4=4 d5=4
            show() {{ for at in $*; do eval echo "Die $at: \$d$at"; done; }}
            show 1 2 3 4 5
            for roll in 2 3; do
                printf 'Again? '; read line; [ -z "$line" ] && break
                for at in {new}; do eval d$at=$((3 + roll)); done; show {shown}
            done
            printf 'Box? '; read line; echo "Total $((d1 + d2 + d3 + d4 + d5))""#
        )
    };
    for shown in ["1 2 3 4 5", "$line"] {
        passes_with_other_moves(&adapter, &script(shown, "$line"));
    }
    let changed = referee(&adapter, &script("1 2 3 4 5", "1 2 3 4 5"), &["--games", "10", "--format", "json"]);
    assert_eq!(kinds(&changed), ["kept-die-changed"]);
}

#[test]
fn a_score_that_is_another_value_says_which() {
    let adapter = "game: shut-the-box\nreads: ['Rolled {sum}', 'Shut {tiles}', 'Score: {score}']";
    let run = referee(adapter, "printf 'Rolled 2\\nShut 2\\nRolled 2\\nScore: 43\\n'", &[]);
    run.exits(1).prints("a score of 2 (the adapter would read 43 as {open_sum})");
}

#[test]
fn a_move_is_typed_as_the_adapter_spells_it() {
    // With this seed the referee plays well, and so keeps the sixes.
    let script = "echo 'Dice: 6 1 6 2 6'; printf 'Keep? '; read line";
    let cases = [
        ("", "{rerolled}|{kept}|{count}", "2 4|1 3 5|2"),
        ("separator: ','\npositions: [a, b, c, d, e]", "r {rerolled} {kept_faces}", "r b,d 6,6,6"),
        ("separator: ''\nflags: [1, 0]", "{flags} {rerolled_faces}", "10101 12"),
    ];
    for (keys, answer, typed) in cases {
        let adapter =
            format!("{ONE_TURN}{keys}\nreads: ['Dice: {{dice}}']\nprompts: {{'Keep?': {{keep: '{answer}'}}}}");
        referee(adapter, script, &["--show", "--seed", "1"]).exits(1).prints(&format!("Keep? «{typed}»"));
    }
}

#[test]
fn a_move_may_take_a_line_for_each_die() {
    let adapter = format!(
        "{ONE_TURN}separator: \"\\n\"\nreads: ['Dice: {{dice}}', 'Total {{score}}']\nprompts:
           'Name?': [Ann, Bob]
           'Keep die {{_}}?': {{keep: '{{flags}}'}}
           'Box?': {{score: '{{category}}'}}"
    );
    let script = r#"for name in Ann Bob; do printf 'Name? '; read line; [ $line = $name ] || exit 1; done
        set -- 1 2 3 4 5
        for roll in 1 2; do
            echo "Dice: $*"
            for die in "$@"; do printf "Keep die $die? "; read line; shift; [ $line = y ] || die=6; set -- "$@" $die; done
        done
        echo "Dice: $*"; printf 'Box? '; read line; [ $line = Chance ] && echo "Total $(($1 + $2 + $3 + $4 + $5))""#;
    passes_with_other_moves(&adapter, script);
}

#[test]
fn a_third_roll_must_be_offered() {
    let adapter = format!(
        "{ONE_TURN}reads: ['Dice: {{dice}}']\nprompts: {{'Again?': {{keep: '{{rerolled}}'}}, 'Box?': {{score: '{{number}}'}}}}"
    );
    let script = r#"d1=1 d2=2 d3=3 d4=4 d5=4
        echo "Dice: $d1 $d2 $d3 $d4 $d5"; printf 'Again? '; read line; for at in $line; do eval d$at=6; done
        echo "Dice: $d1 $d2 $d3 $d4 $d5"; printf 'Box? '; read line"#;
    referee(adapter, script, &["--games", "2"]).exits(1).prints("The rules:   the offer of another roll");
}
