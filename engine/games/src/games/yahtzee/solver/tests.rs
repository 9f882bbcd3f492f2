use std::hash::Hash;
use std::sync::Arc;

use rayon::prelude::*;

use dicecup_rules::game::{RulesError, Standard};
use dicecup_rules::solve::{Effort, Objective, Solutions, Solvable, Solver};

use crate::games::yahtzee::rules::{Functions, Joker, Part, Scoring, Settings, State, Yahtzee};
use crate::testing::solving::{Draw, Searchable, assert_solved, refusal, settings, solved, win};

impl Searchable for Yahtzee {
    fn key(&self, state: &State) -> impl Hash + Eq + use<> {
        let card = state.card();
        (card.open, card.upper, card.total, self.has_scored_yahtzee(card), state.hand(), state.rolls_left())
    }
}

/// Odd functions pay one fixed amount or nothing, so that jokers matter.
impl Functions for Draw {
    type Error = RulesError;

    fn points(&mut self, function: usize, _name: &str, _dice: &[u8]) -> Result<u16, RulesError> {
        Ok(self.pick(if function % 2 == 1 { &[0, 0, 7] } else { &[0, 1, 2, 5] }))
    }
}

/// A variant in which every setting but the `switches` is drawn, with at most this many categories.
pub fn random_yahtzee(seed: u64, most_categories: usize, switches: &str) -> Yahtzee {
    let mut draw = Draw::new(seed);
    let (dice, sides) = draw.pick(&[(1, 1), (1, 7), (2, 2), (2, 3), (2, 6), (3, 2), (3, 3), (4, 2), (6, 2)]);
    let mut settings = Settings {
        dice,
        sides,
        rolls: draw.between(1, 4),
        upper_threshold: draw.pick(&[0, 1, 3, 4, 6, 7, 9, 12, 10_000]),
        upper_bonus: draw.pick(&[0, 4, 35, 35]),
        yahtzee_bonus: draw.pick(&[0, 3, 100]),
        joker: draw.pick(&[Joker::None, Joker::Forced, Joker::Free]),
        ..settings(switches)
    };
    let keeps_yahtzee = settings.joker != Joker::None || settings.yahtzee_bonus > 0;
    let categories = &mut settings.categories;
    categories.define(sides, "Extra", Scoring::Function(1)).unwrap();
    let mut listed: Vec<_> = categories.in_play(sides).cloned().collect();
    while listed.len() > most_categories {
        let at = draw.0.index(listed.len());
        let spared =
            if listed[at].part == Part::Yahtzee { keeps_yahtzee } else { listed[at].is_upper() && !draw.one_in(4) };
        if !spared {
            categories.remove(sides, &listed.remove(at).name).unwrap();
        }
    }
    for (function, category) in listed.iter().enumerate() {
        if draw.one_in(2) {
            categories.define(sides, &category.name, Scoring::Function(function)).unwrap();
        }
    }
    Yahtzee::build(settings, &mut draw).unwrap()
}

fn standard(changes: &str) -> Yahtzee {
    Yahtzee::build(settings(changes), &mut Standard).unwrap()
}

#[test]
#[ignore = "slow"]
fn random_variants_match_the_search() {
    for seed in 0..120 {
        assert_solved(random_yahtzee(seed, 1 + seed as usize % 5, ""), Objective::SOLO_SCORE, &format!("seed {seed}"));
    }
}

#[test]
fn a_forced_order_and_playing_for_the_lowest_total_match_the_search() {
    for switches in ["order=forced", "winner=lowest", "order=forced winner=lowest"] {
        for seed in 0..60 {
            let game = random_yahtzee(seed, 1 + seed as usize % 5, switches);
            assert_solved(game, Objective::SOLO_SCORE, &format!("seed {seed}"));
        }
    }
}

#[test]
fn the_largest_dice_match_a_sum_worked_by_hand() {
    let mut settings: Settings = settings("dice=6 sides=10 rolls=10 upper_bonus=0");
    let names: Vec<String> = settings.categories.in_play(10).map(|category| category.name.clone()).collect();
    names.iter().filter(|&name| name != "Tens").for_each(|name| settings.categories.remove(10, name).unwrap());
    let value = solved(&Yahtzee::build(settings, &mut Standard).unwrap(), Objective::SOLO_SCORE)[0];
    assert!((value - 60.0 * (1.0 - 0.9f64.powi(10))).abs() < 1e-11, "{value}");
}

#[test]
fn subtotals_that_cannot_matter_are_left_out() {
    let positions = |changes| standard(changes).size(Objective::SOLO_SCORE).unwrap().positions;
    assert_eq!([positions("upper_bonus=0"), positions("upper_threshold=106")], [1 << 13; 2]);
    assert_eq!(positions("upper_bonus=0 order=forced"), 14);
    // Only five of each face make 105, and the last of them settles the bonus.
    assert_eq!(positions("upper_threshold=105"), (2 * 64 - 1) << 7);
}

#[test]
fn what_is_not_solved_is_refused() {
    assert!(refusal(&standard(""), win(1)).starts_with("Yahtzee is solved for one seat and the goal `score`; "));
    assert_eq!(refusal(&standard(""), win(0)), "this game is for 1 or more players, not 0");
    let huge = refusal(&standard("dice=6 sides=10 rolls=10 upper_threshold=165"), Objective::SOLO_SCORE);
    assert!(huge.starts_with("this game is too large to solve: it has ") && huge.contains(" positions"), "{huge}");
}

#[test]
fn a_shared_solution_is_computed_once_even_inside_a_busy_pool() {
    let game = |changes| Arc::new(Yahtzee::build(settings(changes), &mut Standard).unwrap());
    let solutions = Solutions::default();
    let solve = |changes| {
        Solver { solutions: &solutions, effort: &Effort::default() }
            .solve(&game(changes), Objective::SOLO_SCORE)
            .unwrap()
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(7).build().unwrap();
    let all: Vec<_> = pool.install(|| (0..200).into_par_iter().map(|_| solve("dice=3 upper_threshold=30")).collect());
    assert!(!Arc::ptr_eq(&solve("dice=3 upper_threshold=50"), &all[0]));
    assert!(all.iter().all(|solution| Arc::ptr_eq(solution, &all[0])));
}
