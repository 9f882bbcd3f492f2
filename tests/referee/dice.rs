//! Throws that equal the last, and throws that are not shown.

use super::{faults, kinds, referee};

const PIG: &str = "game: pig\nset: {target: 20}\nplayers: [Ann, Computer]\n";
const BOX: &str = "game: shut-the-box\nreads: ['Rolled {sum}', 'Shut {tiles}', 'Left: {open_sum}']";
const NONE: [&str; 0] = [];

#[test]
fn a_roll_that_equals_another_players_counts() {
    // The computer has 21, and so has won before its last roll.
    let adapter = format!("{PIG}reads: ['{{player}} rolls {{roll}}', 'holds': hold]");
    let game = "Computer rolls 6\nComputer rolls 6\nholds\nAnn rolls 5\nholds\nComputer rolls 5\nComputer rolls 4";
    assert_eq!(faults(&adapter, game), NONE);
    assert_eq!(faults(&adapter, &format!("{game}\nComputer rolls 6")), ["play-goes-on"]);
}

#[test]
fn a_roll_that_equals_the_last_counts_after_a_typed_hold() {
    let adapter = format!("{PIG}reads: ['{{player}} rolls {{roll}}']\nprompts: {{'Again?': {{hold: n}}}}");
    let game = r"printf 'Computer rolls 6\nComputer rolls 6\nAnn rolls 5\nAgain? '; read line
        printf 'Computer rolls 5\nComputer rolls 4\n'";
    referee(&adapter, game, &[]).exits(0);
    referee(&adapter, &format!("{game}; echo Computer rolls 6"), &[]).exits(1).prints("FAULT play-goes-on");
}

#[test]
fn a_roll_after_the_end_is_no_wrong_score_where_it_equals_the_last() {
    let adapter = format!(
        "{PIG}reads: ['{{player}} rolls {{roll}}', 'Turn {{turn_points}}', 'With a {{roll}}': {{optional: true}}]"
    );
    let turn =
        |rolls: u32| (1..=rolls).map(|n| format!("Computer rolls 5\nTurn {}\n", 5 * n)).collect::<Vec<_>>().concat();
    assert_eq!(faults(&adapter, &turn(4)), NONE);
    assert_eq!(faults(&adapter, &turn(5)), ["play-goes-on"]);
    assert_eq!(faults(&adapter, &(turn(4) + "Ann rolls 5\nTurn 5")), ["play-goes-on"]);
    assert_eq!(faults(&adapter, &(turn(4) + "With a 5\nTurn 25")), ["wrong-score"]);
}

#[test]
fn an_unseen_throw_explains_an_end_only_if_one_could() {
    assert_eq!(faults(BOX, "Rolled 3\nShut 1 2\nLeft: 42"), NONE);
    assert_eq!(faults(BOX, "Rolled 9\nShut 9\nLeft: 36"), ["ended-early"]);
    let craps = "game: craps\nreads: ['Throw {sum}', 'Out': {winner: nobody}]";
    assert_eq!(faults(craps, "Throw 4\nThrow 5\nOut"), NONE);
}

#[test]
fn an_unseen_throw_may_end_a_turn() {
    let reads = "reads: ['{player} rolls {roll}', '{player} has {score}']";
    let adapter = format!("{PIG}{reads}\nprompts: {{'Again?': {{roll: y}}}}");
    let game = |score: u32| {
        format!(r"printf 'Ann rolls 5\nAgain? '; read line; printf 'Computer rolls %d\n' 6 6 6 5; echo Ann has {score}")
    };
    referee(&adapter, &game(0), &[]).exits(0).prints("1 turn ended on a throw that the program did not show.");
    referee(&adapter, &game(5), &[]).exits(1).prints("FAULT wrong-score");
}

#[test]
fn a_program_that_shows_such_throws_elsewhere_has_ended_early() {
    let script = r"printf 'Rolled 3\nShut 1 2\n'; [ $DICECUP_GAME = 2 ] && echo Rolled 2; echo Left: 42";
    let run = referee(BOX, script, &["--games", "2", "--format", "json"]);
    assert_eq!((kinds(&run), &run.json()["faultless"]), (vec!["ended-early".to_owned()], &1.into()));
}

#[test]
fn more_unseen_ends_than_fair_dice_give_are_early() {
    // Only a 2 would end these games.
    let script = r"set -- 3 4 5 6 7 8 9; shift $((DICECUP_GAME % 7))
        printf 'Rolled %d\nShut 2 %d\nLeft: %d\n' $(($1 + 2)) $1 $((43 - $1))";
    let run = referee(BOX, script, &["--games", "7"]).exits(1);
    run.prints("FAULT ended-early").prints("7 turns ended with no throw shown");
}
