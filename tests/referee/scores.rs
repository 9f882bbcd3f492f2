//! Which wrong scores are reported, and where.

use super::{faults, referee};

/// Yahtzee with two turns.
const TWO_TURNS: &str = r#"script: |
  let rules = game("yahtzee");
  rules.clear_lower();
  for name in ["Ones", "Twos", "Threes", "Fours"] { rules.remove(name); }
reads: ["Dice {dice}", "Takes {category}", "#;

#[test]
fn each_category_that_scores_wrongly_is_reported() {
    let screens = [
        ("{category}: {points}", ["", "", "Fives: 11\nSixes: 13"]),
        ("Got {points}", ["Got 11", "Got 13", ""]),
        ("Total {score}", ["Total 11", "Total 24", ""]),
    ];
    for (pattern, [first, second, card]) in screens {
        let script =
            format!("printf 'Dice 5 5 1 2 3\nTakes Fives\n{first}\nDice 6 6 1 2 4\nTakes Sixes\n{second}\n{card}\n'");
        let run = referee(format!("{TWO_TURNS}'{pattern}']"), &script, &[]).exits(1);
        run.prints("After: score Fives (1), score Sixes (1)").prints("Also after score Sixes, in game 1:");
    }
}

#[test]
fn a_score_that_wrongly_stays_the_same_is_reported_where_it_does() {
    let adapter =
        "game: hog\nset: {target: 12}\nplayers: [Red, Blue]\nreads: ['{player} rolls {dice}', '{player}={score}']";
    let stays = r"printf 'Red rolls 5 1\nRed=0\nBlue rolls 2 2\nBlue=4\nRed rolls 6 6\nRed=12\n'";
    referee(adapter, stays, &[]).exits(1).prints("| Red=0\n  The program: Red=0\n  The rules:   a score of 1 for Red");

    let plays_on = "Red rolls 6 5\nRed=11\nBlue rolls 2 2\nBlue=4\nRed rolls 3 1\nRed=11\nBlue rolls 6 6";
    assert_eq!(faults(adapter, plays_on), ["wrong-score"]);
    let always_lags = "Red rolls 6 5\nRed=0\nBlue rolls 2 2\nBlue=0\nRed rolls 1 2\nRed=11";
    assert_eq!(faults(adapter, always_lags), [""; 0]);
}
