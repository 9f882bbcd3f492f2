//! Compiled code changes nothing but the time.

use std::sync::Arc;

use rayon::prelude::*;

use dicecup_script::compiler::Fallbacks;
use dicecup_script::{Allowance, Options, Source, with_large_stack};

use super::{generated, history, load_source, random};
use crate::games::own::FAMILY;

/// What a comparison has covered.
#[derive(Debug, Default, Clone, Copy)]
struct Covered {
    scripts: u64,
    positions: u64,
    errors: u64,
    fallbacks: u64,
}

impl Covered {
    fn and(self, other: Self) -> Self {
        let Self { scripts, positions, errors, fallbacks } = other;
        Self {
            scripts: self.scripts + scripts,
            positions: self.positions + positions,
            errors: self.errors + errors,
            fallbacks: self.fallbacks + fallbacks,
        }
    }
}

/// Plays a script's games on both paths, unless it does not load.
fn compare(source: &Source, set: &str, games: u64) -> Covered {
    let fallbacks = Arc::<Fallbacks>::default();
    let play = |compiles| {
        let mut options = Options::default();
        (options.compiles, options.fallbacks, options.cache) =
            (compiles, Some(Arc::clone(&fallbacks)), Allowance::new(0));
        load_source(source.clone(), set, options).map(|game| history(&game, games))
    };
    let Ok((interpreted, most_operations)) = play(false) else { return Covered::default() };
    let (compiled, operations) = play(true).unwrap();
    if let Some(pair) = interpreted.iter().zip(&compiled).find(|(a, b)| a != b) {
        panic!("{}\n{}\nRhai:     {}\ncompiled: {}", source.name(), source.text(), pair.0, pair.1);
    }
    assert_eq!(interpreted.len(), compiled.len(), "{}", source.text());
    assert!(
        operations.iter().zip(&most_operations).all(|(a, b)| a <= b),
        "{}\n{operations:?}\n{most_operations:?}",
        source.text()
    );
    Covered {
        scripts: 1,
        positions: operations.len() as u64,
        errors: compiled.iter().filter(|line| line.contains("the position: ")).count() as u64,
        fallbacks: fallbacks.all().iter().map(|fallback| fallback.calls).sum(),
    }
}

fn compare_generated(count: u64) {
    let compare_one = |seed: u64| {
        let source = Source::new(&format!("seed {seed}"), &generated::script(seed));
        // A script in a recording is not refused for its slips, and most of these have one.
        compare(&if seed.is_multiple_of(4) { source } else { source.embedded() }, "", 2)
    };
    let compare_some =
        |first: u64| with_large_stack(|| (first..first + 50).map(compare_one).fold(Covered::default(), Covered::and));
    let all =
        (0..count / 50).into_par_iter().map(|part| compare_some(50 * part)).reduce(Covered::default, Covered::and);
    println!("{all:?}");
    assert!(all.scripts > count * 2 / 3 && all.positions > 5 * count && all.errors > count / 10, "{all:?}");
    assert!(all.fallbacks > 0 && all.fallbacks < all.positions / 4, "{all:?}");
}

#[test]
fn generated_scripts_do_the_same_compiled_and_in_rhai() {
    compare_generated(300);
}

#[test]
#[ignore = "slow; set DICECUP_GENERATED_SCRIPTS for another number"]
fn many_generated_scripts_do_the_same_compiled_and_in_rhai() {
    compare_generated(std::env::var("DICECUP_GENERATED_SCRIPTS").map_or(3000, |count| count.parse().unwrap()));
}

#[test]
fn small_random_games_are_the_same_and_never_fall_back() {
    for seed in 0..20 {
        let covered = compare(&Source::new("random", &random::script(seed, true, false)), "", 10);
        assert!(covered.positions > 0 && covered.fallbacks == 0, "{seed} {covered:?}");
    }
}

#[test]
fn bundled_games_are_the_same_and_never_fall_back() {
    for game in FAMILY.games {
        let covered =
            compare(&Source::new(game.name, game.text), if game.name == "farkle" { "target=1000" } else { "" }, 2);
        assert!(covered.positions > 0 && covered.errors + covered.fallbacks == 0, "{} {covered:?}", game.name);
    }
}

#[test]
fn a_copy_of_a_constant_can_be_changed_on_both_paths() {
    let script = "let rules = new_game(); rules.table = #{ all: [] }; const N = 4; const ROWS = [[1], [2]];
        fn four() { N }
        fn turn(game) {
            let all = [];
            all.pad(1, N); all.push(four()); all += ROWS;
            all[0] += 1; all[1] += 2; all[2].push(3);
            for row in ROWS { row.push(7); all.push(row); }
            game.all = all;
            end_game()
        }";
    for compiles in [false, true] {
        let mut options = Options::default();
        options.compiles = compiles;
        let game = load_source(Source::new("test", script), "", options).unwrap();
        assert_eq!(super::play(&game, 2, &[]).unwrap().0.slots[3].to_string(), "[5, 6, [1, 3], [2], [1, 7], [2, 7]]");
    }
}
