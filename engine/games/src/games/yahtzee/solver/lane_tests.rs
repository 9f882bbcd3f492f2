use super::lanes::Path;
use super::tests::random_yahtzee;
use super::*;

fn bits(game: &Yahtzee, threads: usize, path: Path) -> Vec<u64> {
    let size = game.size(Objective::SOLO_SCORE).unwrap();
    let tables =
        Tables::new(game, super::Subtotals::new(game, false), size, &Effort { threads, ..Effort::default() }, path)
            .unwrap();
    assert_eq!(tables.turn.layout.layers().last().unwrap().end as u64, size.positions);
    tables.values.into_iter().map(f64::to_bits).collect()
}

#[test]
fn every_path_and_any_number_of_threads_give_the_same_bits() {
    let switched = (16..22).zip(["order=forced", "winner=lowest"].into_iter().cycle());
    for (seed, switches) in (0..16).map(|seed| (seed, "")).chain(switched) {
        let game = random_yahtzee(seed, 12, switches);
        let portable = bits(&game, 1, Path::all()[0]);
        for (path, threads) in Path::all().into_iter().zip([7, 1, 2, 3]) {
            assert!(bits(&game, threads, path) == portable, "seed {seed}, {path:?} on {threads} threads");
        }
    }
}
