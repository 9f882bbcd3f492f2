use std::hash::Hash;
use std::sync::Arc;

use dicecup_rules::game::Game;
use dicecup_rules::solve::{Adviser, Effort, Objective, Solution, Worth};
use dicecup_script::{Options, Source};

use crate::bot::BotSource;
use crate::definition::Instance;
use crate::games::own::rules::OwnGame;
use crate::games::own::slots::ROUND;
use crate::games::own::state::State;
use crate::games::own::tests::{load, load_with, random};
use crate::testing::solving::{Searchable, assert_solved, headline, refusal, searched_between, solved, win};

impl Searchable for OwnGame {
    fn key(&self, state: &State) -> impl Hash + Eq + use<> {
        let mut slots = state.slots.clone();
        if self.blueprint().rounds.is_none() {
            slots.remove(ROUND);
        }
        (
            slots,
            state.pending.as_ref().map(|effect| effect.next.clone()),
            state.landed.clone(),
            format!("{:?}", state.need),
        )
    }
}

fn owned(game: Result<Arc<OwnGame>, String>) -> OwnGame {
    Arc::into_inner(OwnGame::on_this_thread(&game.unwrap().rules).unwrap()).unwrap()
}

fn random_game(seed: u64, asks: bool, by_score: bool) -> Result<Arc<OwnGame>, String> {
    load_with(&random::script(seed, asks, by_score), "", Options::default())
}

fn assert_close(solved: &[f64], expected: &[f64]) {
    assert_eq!(solved.len(), expected.len());
    assert!(solved.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-11), "{solved:?} and not {expected:?}");
}

#[test]
fn random_games_match_the_search() {
    for seed in 0..30 {
        for (objective, asks) in [(Objective::SOLO_SCORE, true), (win(1), true), (win(2), true), (win(3), false)] {
            let game = owned(random_game(seed, asks, seed % 3 == 0));
            assert_solved(game, objective, &format!("{objective:?} of\n{}", random::script(seed, asks, seed % 3 == 0)));
        }
    }
}

#[test]
fn bots_at_random_games_match_the_search() {
    let bot = "fn choose(game) { game.moves[(game.others[0].score + 1 + game.n) % game.moves.len()] }";
    let script = BotSource::Script { source: Source::new("bot.rhai", bot), family: None, options: Options::default() };
    for seed in 0..24 {
        let game = random_game(seed, true, false).unwrap();
        let other = (seed % 2 == 0).then_some(BotSource::Random);
        let (bot_seat, mut bots) = (seed as usize / 2 % 2, vec![other.clone(), other]);
        bots[bot_seat] = Some(script.clone());
        let Worth::WinChances(chances) = game.solve_between(win(2), &bots, &Effort::default()).unwrap() else {
            panic!()
        };

        let mut player = script.build(&game, 2).unwrap();
        let is_best: Vec<bool> = bots.iter().map(Option::is_none).collect();
        let moves = |state: &State| {
            if game.seat_to_move(state) == bot_seat {
                vec![player.choose(&game, state, &mut dicecup_rules::dice::ChaCha::new(0)).unwrap()]
            } else {
                game.moves(state).collect()
            }
        };
        assert_close(&chances, &searched_between(&*game, win(2), &is_best, moves));
    }
}

#[test]
fn a_bot_may_read_the_last_roll_and_the_round() {
    let game = load(
        r#"rules.rounds = 2; fn turn(game) { roll(2, rolled) } fn rolled(game, dice) { ask("?", 0..=12, got) }
        fn got(game, n) { game.score += n; end_turn() }"#,
    );
    let source =
        Source::new("bot.rhai", "fn choose(game) { choice(if game.round == 1 { game.dice.sum() } else { 1 }) }");
    let bot = BotSource::Script { source, family: None, options: Options::default() };
    let worth = game.unwrap().solve_between(Objective::SOLO_SCORE, &[Some(bot)], &Effort::default()).unwrap();
    assert!(matches!(worth, Worth::ExpectedScore(score) if (score - 8.0).abs() < 1e-12), "{worth:?}");
}

#[test]
fn a_round_that_a_step_reads_is_part_of_the_position() {
    let game = load(
        "fn turn(game) { roll([2], rolled) }
        fn rolled(game, dice) { if dice[0] == 1 { win() } else if game.round == 2 { lose() } else { end_turn() } }",
    );
    assert_close(&solved(&*game.unwrap(), win(2)), &[0.625, 0.375]);
}

#[test]
fn a_turn_field_that_only_some_turns_write_does_not_mislead() {
    let game = load(
        r#"rules.turn = #{ mark: 0 };
        fn turn(game) { if game.score == 0 { next(asking) } else { game.mark = 1; game.score = 0; next(asking) } }
        fn asking(game) { ask("?", 2..=3, got) } fn got(game, sides) { roll([sides], rolled) }
        fn rolled(game, dice) { if dice[0] == 1 { win() } else { game.score = dice[0] - 2; end_turn() } }"#,
    );
    assert_solved(owned(game), win(2), "marks");
}

#[test]
fn optimal_does_not_wait_where_waiting_costs_nothing() {
    for wait in ["next(turn)", "end_turn()"] {
        let game = load(&format!(
            r#"fn turn(game) {{ ask("?", ["wait", "go"], got) }}
            fn got(game, move) {{ if move == "wait" {{ {wait} }} else {{ roll(1, rolled) }} }}
            fn rolled(game, dice) {{ if dice[0] > 4 {{ win() }} else {{ lose() }} }}"#
        ))
        .unwrap();
        let solution = Solution::new(&*game, win(1), &Effort::default()).unwrap();
        assert_close(&headline(&solution), &[1.0 / 3.0]);
        let state = game.start(1, &mut ()).unwrap();
        assert_eq!(Adviser::new(&game, Arc::new(solution)).look_at(&state).unwrap().best(&state).0, 1);
        assert!(refusal(&*game, win(2)).contains("best play may never end it"), "{wait}");
    }
}

#[test]
#[ignore = "slow"]
fn what_cannot_be_solved_is_refused_with_its_cause() {
    let refused = |body: &str, objective| refusal(&*load(body).unwrap(), objective);
    let counting = |then: &str| {
        format!(
            "rules.table = #{{ pot: 0 }}; fn turn(game) {{ roll([2], got) }} fn got(game, dice) {{ if dice[0] == 1 {{ win() }} else {{ game.pot += 1; {then} }} }}"
        )
    };
    assert!(refused(&counting("next(turn)"), win(1)).contains("the field `pot` keeps growing"));
    assert!(refused("fn turn(game) { end_turn() }", win(2)).contains("never ends, however it is played"));
    assert!(
        refused("fn turn(game) { roll([1000, 999, 998], got) } fn got(game, dice) { win() }", win(1)).contains("`got`")
    );
    let asking = r#"fn turn(game) { ask("?", 1..=2, got) } fn got(game, n) { game.score = 1 / (n - 2); win() }"#;
    assert!(refused(asking, win(3)).contains("solved for one or two seats"));
    assert!(refused(asking, win(2)).contains("in the step `got`, given 2"));
}

#[test]
fn threads_change_no_digit() {
    let game =
        load_with(include_str!("../../../../../../scripts/games/hog.rhai"), "target=30", Options::default()).unwrap();
    let on = |threads| headline(&Solution::new(&*game, win(2), &Effort { threads, ..Effort::default() }).unwrap());
    assert_eq!(on(1), on(3));
}
