use std::hash::Hash;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;

use dicecup_rules::game::{Game, RulesError, Standard};
use dicecup_rules::solve::{Adviser, Effort, Goal, Objective, Solution};

use crate::games::pigs::rules::{Face, Functions, Move, Outcome, Pigs, Settings, State, Win};
use crate::testing::solving::{
    Draw, Searchable, assert_solved, first_seat_wins, headline, refusal, settings, solved, win,
};

impl Searchable for Pigs {
    fn key(&self, state: &State) -> impl Hash + Eq + use<> {
        // Points past the target change nobody's chances.
        let target = i64::from(self.settings().target);
        let scores: Vec<i64> = self.scores(state).map(|score| score.min(target)).collect();
        let turn_points = i64::from(state.turn_points()).min(target - scores[state.seat()]);
        (scores, state.seat(), turn_points, state.roll(), self.move_count(state))
    }
}

impl Functions for Draw {
    type Error = RulesError;

    fn outcome(&mut self, _rolled: &[&Face]) -> Result<Outcome, RulesError> {
        let points = Outcome::Points(self.pick(&[0, 1, 2, 2, 3, 4, 10_000]));
        Ok(self.pick(&[points, points, points, points, Outcome::Pass, Outcome::Bust, Outcome::Wipeout]))
    }
}

fn faces(outcomes: &[(u32, Outcome)]) -> Vec<Face> {
    let face = |(&(weight, outcome), value): (&(u32, Outcome), i64)| Face {
        name: format!("Face {value}"),
        weight,
        value,
        outcome,
        text: None,
    };
    outcomes.iter().zip(1..).map(face).collect()
}

fn random_pigs(seed: u64, hold: bool, win: Win, highest_target: u32) -> Option<Pigs> {
    let mut draw = Draw::new(seed);
    let (dice, count) = draw.pick(&[(1, 1), (1, 3), (1, 5), (1, 6), (2, 2), (2, 3), (3, 2)]);
    let weights: Vec<_> = (0..count).map(|_| (draw.between(1, 2), Outcome::Pass)).collect();
    let target = draw.between(1, highest_target);
    Pigs::build(Settings { target, dice, hold, win, faces: faces(&weights), ..Settings::default() }, &mut draw).ok()
}

/// The search needs a pass for every turn that a game may last, which is millions under constant
/// wipeouts. Those games are compared with exact fractions instead.
fn ends_soon(game: &Pigs) -> bool {
    game.outcome_chances().iter().all(|&(outcome, chance)| outcome != Outcome::Wipeout || chance < 0.45)
}

fn with_die(changes: &str, outcomes: &[(u32, Outcome)]) -> Pigs {
    Pigs::build(Settings { faces: faces(outcomes), ..settings(changes) }, &mut Standard).unwrap()
}

#[test]
#[ignore = "slow"]
fn random_variants_match_the_search() {
    assert_random_variants_solved(
        Win::AtOnce,
        &[(true, 2, 10, 200), (false, 2, 7, 50), (false, 3, 4, 20), (false, 5, 2, 10)],
    );
}

#[test]
fn random_variants_that_must_bank_the_target_match_the_search() {
    assert_random_variants_solved(Win::OnHold, &[(true, 2, 6, 80), (false, 2, 4, 50), (false, 3, 2, 20)]);
}

/// Each table is `hold`, the seats, the highest target and the number of seeds.
fn assert_random_variants_solved(rule: Win, tables: &[(bool, usize, u32, u64)]) {
    for &(hold, seats, highest_target, seeds) in tables {
        let game = |seed| Some((seed, random_pigs(seed, hold, rule, highest_target).filter(ends_soon)?));
        let games: Vec<_> = (0..seeds).filter_map(game).collect();
        // Without holding, a game that must bank needs a roll that passes.
        let least = seeds.div_ceil(if rule == Win::OnHold && !hold { 5 } else { 2 });
        assert!(games.len() as u64 >= least, "only {} of {seeds} seeds make a game", games.len());
        for (seed, game) in games {
            assert_solved(game, win(seats), &format!("seed {seed}"));
        }
    }
}

#[test]
fn holding_after_a_roll_of_nothing_matches_the_search() {
    for ending in [Outcome::Pass, Outcome::Bust, Outcome::Wipeout] {
        let die = [
            (2, Outcome::Points(0)),
            (1, Outcome::Points(2)),
            (1, Outcome::Points(4)),
            (1, Outcome::Bust),
            (2, ending),
        ];
        assert_solved(with_die("hold=true target=13", &die), win(2), &format!("{ending:?}"));
    }
}

#[test]
fn constant_wipeouts_match_exact_fractions() {
    // Both come from policy iteration in rational numbers, the second rounded from 22 digits over 22.
    let cases = [
        (&[(1, Outcome::Points(1)), (7, Outcome::Wipeout)][..], 4096.0 / 8191.0),
        (&[(1, Outcome::Points(1)), (6, Outcome::Pass), (20, Outcome::Wipeout)], 0.500_000_988_827_468_5),
    ];
    for (die, exact) in cases {
        let chances = solved(&with_die("hold=true target=4", die), win(2));
        assert!((chances[0] - exact).abs() < 1e-13, "{chances:?}");
    }
}

#[test]
fn a_turn_that_cannot_end_wins_for_the_starter() {
    for hold in ["hold=true", "hold=false"] {
        let chances = solved(&with_die(hold, &[(1, Outcome::Points(0)), (2, Outcome::Points(3))]), win(2));
        assert!((chances[0] - 1.0).abs() < 1e-12 && chances[1] < 1e-12, "{chances:?}");
    }
}

#[test]
fn a_rare_score_keeps_its_digits() {
    for hold in ["target=1 hold=true", "target=1 hold=false"] {
        for ending in [Outcome::Pass, Outcome::Bust, Outcome::Wipeout] {
            let chances = solved(&with_die(hold, &[(999_999, ending), (1, Outcome::Points(1))]), win(2));
            assert!((chances[0] - 1.0 / (2.0 - 1e-6)).abs() < 1e-13, "{chances:?}");
        }
    }
}

#[test]
fn a_game_that_almost_never_ends_is_even() {
    let die = [(1, Outcome::Points(1)), (5, Outcome::Wipeout), (1, Outcome::Pass)];
    for (changes, seats) in [("target=10000", 10), ("target=40 hold=true", 2)] {
        let chances = solved(&with_die(changes, &die), win(seats));
        assert!(chances.iter().all(|chance| (chance - 1.0 / seats as f64).abs() < 1e-11), "{chances:?}");
    }
}

#[test]
#[ignore = "searches a million states"]
fn best_play_beats_holding_at_20_by_the_known_margin() {
    let die: Vec<_> = [(1, Outcome::Bust)].into_iter().chain((2..=6).map(|face| (1, Outcome::Points(face)))).collect();
    let game = Arc::new(with_die("hold=true", &die));
    let mut adviser = Adviser::new(&game, Solution::new(&*game, win(2), &Effort::default()).unwrap().into());
    let [starting, against_starter] = [0, 1].map(|best_seat| {
        first_seat_wins(&*game, |state| match state.turn_points() {
            _ if state.seat() == best_seat => adviser.best(state).0,
            0..20 => Move::Roll,
            _ => Move::Hold,
        })
    });
    assert_eq!(format!("{starting:.6} {:.6}", 1.0 - against_starter), "0.571498 0.508342");
}

#[test]
fn threads_change_no_bit() {
    let die: Vec<_> = (1..=30).map(|points| (1, Outcome::Points(points))).chain([(9, Outcome::Bust)]).collect();
    let game = Arc::new(with_die("hold=true target=90", &die));
    let with = |threads| headline(&Solution::new(&*game, win(2), &Effort { threads, ..Effort::default() }).unwrap());
    assert_eq!(with(1), with(7));
}

#[test]
fn what_is_not_solved_is_refused() {
    let standard = |changes| Pigs::build(settings(changes), &mut Standard).unwrap();
    assert!(refusal(&standard("hold=true"), win(3)).starts_with("Pigs with holding is solved for two seats; "));
    assert!(
        refusal(&standard(""), Objective { seats: 2, goal: Goal::Score }).starts_with("Pigs is solved for the goal")
    );
    let slow = [(999_999, Outcome::Pass), (1, Outcome::Points(1))];
    for changes in ["target=10000", "target=10000 hold=true"] {
        assert!(refusal(&with_die(changes, &slow), win(2)).starts_with("this game is too large to solve"));
    }
}

#[test]
fn force_starts_what_is_too_large() {
    let game = Arc::new(with_die("target=10000", &[(999_999, Outcome::Pass), (1, Outcome::Points(1))]));
    // The whole solve would take days, so its first report of progress ends it.
    let effort =
        Effort { threads: 1, force: true, progress: &|done| resume_unwind(Box::new(done)), ..Effort::default() };
    let stopped = catch_unwind(AssertUnwindSafe(|| Solution::new(&*game, win(2), &effort))).unwrap_err();
    assert!(stopped.downcast::<f64>().is_ok_and(|done| *done > 0.0 && *done < 0.01));
}
