//! Random games with secrets, beside a plain linear program of their sequence form.
//!
//! Each seat draws a card from one hidden deck. Seat 0 moves, then seat 1, then seat 0 again, and a table gives the result,
//! which may be another hand. The first two moves may be secret.

use dicecup::{Dice, Game, Goal};
use microlp::{ComparisonOp, OptimizationDirection, Problem};

const CARDS: usize = 3;
const DECK: [usize; 4] = [0, 0, 1, 2];
const MOVES: usize = 2;
/// A result: seat 0 loses, nobody wins, seat 0 wins, or the hand is played again.
const AGAIN: u32 = 3;

struct Random {
    are_secret: [bool; 2],
    /// By both cards and the three moves.
    results: Vec<u32>,
}

impl Random {
    fn new(seed: u64) -> Self {
        let mut dice = Dice::new(seed);
        let count = CARDS.pow(2) * MOVES.pow(3);
        // With the last card, seat 0 always ends the game.
        let results = (0..count).map(|at| dice.roll(if at < count * 2 / 3 { 4 } else { 3 }).unwrap() - 1).collect();
        Self { are_secret: [seed % 2 == 1, seed % 4 > 1], results }
    }

    fn script(&self) -> String {
        let [first, second] = self.are_secret.map(|is_secret| if is_secret { ".seen_by([])" } else { "" });
        format!(
            r#"let rules = new_game(); rules.seats = 2; rules.hidden = #{{ deck: {DECK:?}, path: 0 }};
            const RESULTS = {:?};
            fn turn(game) {{ draw(game.deck, 1, dealt).seen_by(game) }}
            fn dealt(game, card) {{ game.path = card[0]; game.deck = game.deck.without(card); draw(game.deck, 1, both).seen_by(game.others[0]) }}
            fn both(game, card) {{ game.path = game.path * {CARDS} + card[0]; ask("?", 0..{MOVES}, one){first} }}
            fn one(game, made) {{ game.path = game.path * {MOVES} + made; ask(game.others[0], "?", 0..{MOVES}, two){second} }}
            fn two(game, made) {{ game.path = game.path * {MOVES} + made; ask("?", 0..{MOVES}, three) }}
            fn three(game, made) {{
                let result = RESULTS[game.path * {MOVES} + made];
                game.path = 0;
                game.deck = {DECK:?};
                switch result {{ 0 => lose(), 1 => win([]), 2 => win(), _ => end_turn(game) }}
            }}"#,
            self.results
        )
    }

    /// What a hand is worth to seat 0, if another is worth `again`.
    fn value(&self, again: f64) -> f64 {
        let mut problem = Problem::new(OptimizationDirection::Maximize);
        // Seat 0's chance to make its last move, by its card, its first move and what it has seen of the reply.
        let mut plans = Vec::new();
        for _ in 0..CARDS {
            let firsts = [(); MOVES].map(|()| problem.add_var(0.0, (0.0, 1.0)));
            problem.add_constraint(firsts.map(|it| (it, 1.0)), ComparisonOp::Eq, 1.0);
            plans.push(firsts.map(|first| {
                [(); MOVES].map(|()| {
                    let lasts = [(); MOVES].map(|()| problem.add_var(0.0, (0.0, 1.0)));
                    problem.add_constraint(
                        lasts.map(|it| (it, 1.0)).into_iter().chain([(first, -1.0)]),
                        ComparisonOp::Eq,
                        0.0,
                    );
                    lasts
                })
            }));
        }
        let width = if self.are_secret[0] { MOVES } else { 1 };
        let seen_firsts = (0..MOVES).step_by(width).map(|first| first..first + width).collect::<Vec<_>>();
        for (theirs, firsts) in (0..CARDS).flat_map(|card| seen_firsts.iter().map(move |firsts| (card, firsts))) {
            let least = problem.add_var(1.0, (0.0, 1.0));
            for reply in 0..MOVES {
                let mut terms = vec![(least, -1.0)];
                for (mine, first) in (0..CARDS).flat_map(|card| firsts.clone().map(move |first| (card, first))) {
                    let count = |card: usize| DECK.iter().filter(|&&other| other == card).count();
                    let chance = (count(mine) * (count(theirs) - usize::from(mine == theirs))) as f64 / 12.0;
                    for (last, &plan) in
                        plans[mine][first][if self.are_secret[1] { 0 } else { reply }].iter().enumerate()
                    {
                        let result =
                            self.results[(((mine * CARDS + theirs) * MOVES + first) * MOVES + reply) * MOVES + last];
                        terms.push((plan, chance * if result == AGAIN { again } else { f64::from(result) / 2.0 }));
                    }
                }
                problem.add_constraint(terms, ComparisonOp::Ge, 0.0);
            }
        }
        problem.solve().unwrap().objective()
    }
}

#[test]
#[ignore = "slow"]
fn random_games_agree_with_a_linear_program() {
    for seed in 0..40 {
        let random = Random::new(seed);
        let expected = (0..40).fold(0.5, |again, _| random.value(again));
        let chances = Game::from_script(&random.script()).unwrap().solve(2, Goal::Win).unwrap();
        // Both play as if a game that nobody wins were half a win.
        let found = chances[0].midpoint(1.0 - chances[1]);
        assert!((found - expected).abs() < 1.1e-5, "seed {seed}: {found} is not {expected}");
    }
}
