//! A slow search that knows nothing of any game: it lists every state and improves their values
//! until they stop changing.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Arc;

use dicecup_rules::game::{Game, Need};
use dicecup_rules::solve::{Adviser, Effort, Goal, Objective, Solution, Solvable};

use super::solving::headline;

/// What the search must be told about a family.
pub trait Searchable: Solvable {
    /// Equal for states that differ only in their history.
    fn key(&self, state: &Self::State) -> impl Hash + Eq + use<Self>;
}

struct Node<G: Game> {
    state: G::State,
    /// By side of the die, or by legal move.
    next: Vec<usize>,
}

/// Every state that can be reached with the moves that `moves` gives.
fn explore<G: Searchable>(game: &G, seats: usize, mut moves: impl FnMut(&G::State) -> Vec<G::Move>) -> Vec<Node<G>> {
    let mut nodes = vec![Node { state: game.start(seats, &mut ()).unwrap(), next: Vec::new() }];
    let mut numbers = HashMap::from([(game.key(&nodes[0].state), 0)]);
    let mut at = 0;
    while let Some(state) = nodes.get(at).map(|node: &Node<G>| node.state.clone()) {
        let after = |step: &dyn Fn(&mut G::State)| {
            let mut next = state.clone();
            step(&mut next);
            next
        };
        let successors: Vec<G::State> = match game.need(&state) {
            Need::Roll { sides } => {
                (1..=sides).map(|side| after(&|next| game.roll(next, side, &mut ()).unwrap())).collect()
            }
            Need::Move { .. } => {
                let legal = moves(&state).into_iter();
                legal.map(|chosen| after(&|next| game.play(next, chosen, &mut ()).unwrap())).collect()
            }
            Need::Over => Vec::new(),
        };
        for state in successors {
            let number = *numbers.entry(game.key(&state)).or_insert(nodes.len());
            if number == nodes.len() {
                nodes.push(Node { state, next: Vec::new() });
            }
            nodes[at].next.push(number);
        }
        at += 1;
    }
    nodes
}

/// What each state is worth to one seat. With two seats that choose, one's gain is the other's loss.
fn values_for<G: Game>(game: &G, nodes: &[Node<G>], seat: usize, goal: Goal) -> Vec<f64> {
    values_between(game, nodes, seat, goal, &|_| true)
}

fn values_between<G: Game>(
    game: &G,
    nodes: &[Node<G>],
    seat: usize,
    goal: Goal,
    is_best: &dyn Fn(usize) -> bool,
) -> Vec<f64> {
    let mut values = vec![0.0; nodes.len()];
    let more_is_better = goal.merit(game.ranking(), 1.0) > 0.0;
    loop {
        let mut change: f64 = 0.0;
        for (at, Node { state, next }) in nodes.iter().enumerate().rev() {
            let next = next.iter().map(|&next| values[next]);
            let value = match (game.need(state), goal) {
                (Need::Roll { sides }, _) => next.sum::<f64>() / f64::from(sides),
                (Need::Move { seat: mover }, _) if !is_best(mover) => next.clone().sum::<f64>() / next.len() as f64,
                (Need::Move { seat: mover }, _) if (mover == seat) == more_is_better => next.reduce(f64::max).unwrap(),
                (Need::Move { .. }, _) => next.reduce(f64::min).unwrap(),
                (Need::Over, Goal::Win) => game.win_share(state, seat),
                (Need::Over, Goal::Score) => game.score(state, seat) as f64,
            };
            change = change.max((value - values[at]).abs());
            values[at] = value;
        }
        if change < 1e-15 {
            return values;
        }
    }
}

/// The first of two seats' chance to win when every move is the one that `choose` gives.
pub fn first_seat_wins<G: Searchable>(game: &G, mut choose: impl FnMut(&G::State) -> G::Move) -> f64 {
    values_for(game, &explore(game, 2, |state| vec![choose(state)]), 0, Goal::Win)[0]
}

/// Each seat's value when the seats that `choose` gives moves for pick evenly among those, and the others play their best.
pub fn searched_between<G: Searchable>(
    game: &G,
    Objective { seats, goal }: Objective,
    is_best: &[bool],
    choose: impl FnMut(&G::State) -> Vec<G::Move>,
) -> Vec<f64> {
    let nodes = explore(game, seats, choose);
    (0..seats)
        .map(|seat| values_between(game, &nodes, seat, goal, &|mover| is_best[mover])[start_of(game, &nodes)])
        .collect()
}

/// Where a die picks the starter, its first side picks seat 0. What a `setup` picks is counted by seat.
fn start_of<G: Game>(game: &G, nodes: &[Node<G>]) -> usize {
    nodes[0].next.last().filter(|&&last| !game.has_setup() && game.starter(&nodes[last].state) > 0).map_or(0, |_| 1)
}

/// Compares the value of the game, and of every legal move in every state, with the search's.
pub fn assert_solved<G: Searchable>(game: G, objective: Objective, case: &str) {
    let game = Arc::new(game);
    let nodes = explore(&*game, objective.seats, |state| game.legal_moves(state).collect());
    let values: Vec<Vec<f64>> =
        (0..objective.seats).map(|seat| values_for(&*game, &nodes, seat, objective.goal)).collect();
    let assert_close = |solved: f64, searched: f64, what: &dyn Fn() -> String| {
        let close = (solved - searched).abs() <= 1e-11 * searched.max(1.0);
        assert!(close, "{case}: {solved} and not {searched} for {} in {:?}", what(), game.listed_settings());
    };

    let solution = Solution::new(&*game, objective, &Effort::default()).unwrap();
    let start = start_of(&*game, &nodes);
    assert_eq!(headline(&solution).len(), objective.seats);
    for (seat, value) in headline(&solution).into_iter().enumerate() {
        assert_close(value, values[seat][start], &|| format!("seat {seat}"));
    }

    let mut adviser = Adviser::new(&game, Arc::new(solution));
    for (at, Node { state, next }) in nodes.iter().enumerate() {
        let Need::Move { seat } = game.need(state) else { continue };
        adviser.look_at(state).unwrap();
        for (chosen, &next) in game.legal_moves(state).zip(next) {
            assert_close(adviser.value(state, chosen), values[seat][next], &|| format!("{chosen:?} at {state:?}"));
        }
        let (best, value) = adviser.best(state);
        assert!(
            objective.goal.merit(game.ranking(), value - values[seat][at]) > -2e-9,
            "{case}: {best:?} is not best at {state:?}"
        );
    }
}
