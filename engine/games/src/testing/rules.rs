//! The properties that the rules of every game have. `session::conformance` tries them on the whole catalog.

use dicecup_rules::dice::ChaCha;
use dicecup_rules::game::{Game, Need, Outcome};

use crate::fields::Described;

/// Plays one random game, in which listed moves must be legal, others refused, and the end must come.
pub fn check_rules<G: Described>(game: &G, seats: usize, seed: u64) {
    let (mut state, mut dice) = (game.start(seats, &mut ()).unwrap(), ChaCha::new(seed));
    let conceivable = game.conceivable_moves();
    for _ in 0..100_000 {
        let listed: Vec<G::Move> = game.moves(&state).collect();
        let legal: Vec<G::Move> = listed.iter().copied().chain(game.unlisted_move(&state)).collect();
        let accepted: Vec<&G::Move> =
            conceivable.iter().filter(|&&chosen| game.check(&state, chosen).is_ok()).collect();
        assert!(accepted.len() == legal.len() && accepted.iter().all(|chosen| legal.contains(chosen)), "{state:?}");

        assert_eq!(matches!(game.need(&state), Need::Move { .. }), !listed.is_empty());
        match game.need(&state) {
            Need::Roll { sides } => {
                assert!((1..=game.most_sides().max(seats as u32)).contains(&sides));
                game.roll(&mut state, dice.roll(sides), &mut ()).unwrap();
            }
            Need::Move { seat } => {
                assert!(seat < seats);
                game.play(&mut state, legal[dice.index(legal.len())], &mut ()).unwrap();
            }
            Need::Over => return check_outcome(game, &state, seats),
        }
    }
    panic!("the game does not end");
}

fn check_outcome<G: Game>(game: &G, state: &G::State, seats: usize) {
    let mut outcome = Outcome::default();
    outcome.fill(game, state);
    assert_eq!((outcome.scores.len(), outcome.measures.len()), (seats, seats * game.measures().len()));
    assert!(outcome.winners.is_sorted_by(|a, b| a < b) && outcome.winners.iter().all(|&seat| seat < seats));
    let shares: f64 = (0..seats).map(|seat| game.win_share(state, seat)).sum();
    assert!((shares - 1.0).abs() < 1e-9 || seats == 1);
}
