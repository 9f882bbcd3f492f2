//! The verdicts on fair and unfair dice, with no program in between.

use dicecup_rules::dice::ChaCha;

use super::{DiceFinding, Evidence, Shown, Thrown};
use crate::referee::throw::{ListedDie, ListedThrow};

type Dice = fn(&mut ChaCha) -> u32;
/// Plays a game. The second generator makes its moves.
type Play = fn(&mut dyn FnMut() -> u32, &mut ChaCha) -> Vec<Thrown>;

const FAIR: Dice = |dice| dice.roll(6);

fn thrown(count: usize, shown: Shown) -> Thrown {
    let throw = ListedDie::numbered(6).map(|die| ListedThrow::of(die, count));
    Thrown { throw, shown, is_guess: false, ending: None, unseen_chance: None, situation: Vec::new() }
}

fn faces(count: usize, die: &mut dyn FnMut() -> u32) -> Thrown {
    thrown(count, Shown::Faces((0..count).map(|_| die().to_string()).collect()))
}

fn craps_by(sum: &mut dyn FnMut() -> u32) -> Vec<Thrown> {
    let mut sums = vec![sum()];
    while ![2, 3, 7, 11, 12].contains(&sums[0]) && (sums.len() == 1 || ![sums[0], 7].contains(&sums[sums.len() - 1])) {
        sums.push(sum());
    }
    sums.into_iter().map(|sum| thrown(2, Shown::Sum(sum.into()))).collect()
}

const CRAPS: Play = |die, _| craps_by(&mut || die() + die());
const FLAT_CRAPS: Play = |sum, _| craps_by(sum);
const PIG: Play = |die, moves| (0..20 + moves.roll(40)).map(|_| faces(1, die)).collect();
const HOG: Play = |die, moves| (0..8).map(|_| faces(moves.roll(6) as usize, die)).collect();
const YAHTZEE: Play =
    |die, moves| (0..12).map(|at| faces(if at % 3 == 0 { 5 } else { moves.roll(5) as usize }, die)).collect();

/// A run in which so many games begin in each second, and share its seed. The last 60 may wait for the clock.
fn run(seed: u64, games: u64, per_second: f64, play: Play, face: Dice) -> DiceFinding {
    let (mut evidence, mut moves, mut clock) = (Evidence::default(), ChaCha::new(!seed), 0.0_f64);
    for number in 1..=games {
        let waits = number + 60 > games && !evidence.needs_no_wait() && evidence.judge(false).wants_wait;
        clock = if waits && per_second.is_finite() { clock.floor() + 1.0 } else { clock + 1.0 / per_second };
        let mut dice = ChaCha::new(seed << 20 | clock as u64);
        evidence.add(number, &play(&mut || face(&mut dice), &mut moves), waits);
    }
    evidence.judge(false)
}

fn complaint(judgement: DiceFinding) -> String {
    judgement.fault.map(|fault| fault.printed).unwrap_or_default()
}

/// The runs that blame fair dice, out of so many for each game and each pace.
fn false_alarms(runs: u64) -> usize {
    let paces = [1.0, 1.2, 1.5, 4.0, 300.0];
    let cases = [CRAPS, PIG, HOG, YAHTZEE].into_iter().flat_map(|play| paces.map(|pace| (play, pace)));
    let seeded = cases.flat_map(|case| (0..runs).map(move |_| case)).zip(0..);
    seeded.filter(|&((play, pace), seed)| run(seed, 200, pace, play, FAIR).fault.is_some()).count()
}

#[test]
fn fair_dice_pass_however_often_they_repeat() {
    assert_eq!(false_alarms(1), 0);
}

#[test]
#[ignore = "slow"]
fn fair_dice_are_blamed_in_at_most_one_run_of_1000() {
    assert!(false_alarms(50) <= 1);
}

#[test]
fn a_seed_from_the_clock_is_waited_for_and_then_judged() {
    let craps = run(1, 200, 300.0, CRAPS, FAIR);
    assert!(craps.repeats && craps.is_enough && (20..60).contains(&craps.waits), "{craps:?}");
    let own_seeds = run(1, 200, 1.0, CRAPS, FAIR);
    assert!(!own_seeds.repeats && own_seeds.waits == 0 && own_seeds.independent_rolls > 600, "{own_seeds:?}");
}

#[test]
fn uneven_dice_are_found_with_and_without_the_clock() {
    for pace in [1.0, 300.0] {
        let says = |play, face, words: &str| {
            let complaint = complaint(run(2, 200, pace, play, face));
            assert!(complaint.starts_with(words), "{pace}: {complaint}");
        };
        says(FLAT_CRAPS, |dice| 1 + dice.roll(11), "some throws come up too often;");
        says(PIG, |dice| dice.roll(5), "it never showed 6;");
        says(YAHTZEE, |dice| dice.roll(8).min(6), "some faces come up too often;");
        says(PIG, |_| 4, "it always showed 4;");
    }
    assert!(complaint(run(2, 200, 1.0, CRAPS, |dice| dice.roll(5))).starts_with("it never showed 11 or 12;"));
}

#[test]
fn a_fixed_seed_and_a_seed_before_each_throw_are_found() {
    for play in [CRAPS, PIG, HOG, YAHTZEE] {
        assert!((0..5).all(|seed| run(seed, 200, f64::INFINITY, play, FAIR).fault.is_some()));
    }
    assert!(complaint(run(3, 200, f64::INFINITY, PIG, FAIR)).starts_with("the same dice in games"));
    let reseeded: Play = |die, _| vec![faces(2, die); 5];
    assert!(complaint(run(3, 200, 1.0, reseeded, FAIR)).contains("throws repeated the one before"));
}

#[test]
fn dice_that_are_fair_alone_must_be_fair_together() {
    let doubles: Play = |die, _| (0..5).map(|_| thrown(2, Shown::Faces(vec![die().to_string(); 2]))).collect();
    assert!(complaint(run(4, 200, 1.0, doubles, FAIR)).starts_with("it never showed 3, 5, 7, 9 or 11;"));
}

#[test]
fn a_first_throw_that_hardly_depends_on_the_seed_is_no_fault() {
    let slow_start: Play = |die, moves| [vec![faces(1, &mut || 2)], PIG(die, moves)].concat();
    let judgement = run(5, 200, 1.0, slow_start, FAIR);
    assert!(judgement.fault.is_none() && !judgement.repeats && judgement.waits == 0, "{judgement:?}");
}
