//! The properties that every game has, whatever its settings. A new game passes by being listed in
//! [`any_rules`] and implementing [`Probe`].

use std::fmt::Debug;
use std::path::PathBuf;
use std::sync::Arc;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use unicode_width::UnicodeWidthStr;

use super::{Playable, Session, Setup, Waiting};
use crate::bundled::VARIANTS;
use crate::catalog::Catalog;
use crate::dialogue::{Entrant, WIDTH};
use crate::dice::{ChaCha, Generator};
use crate::rules::{Family, Game, Multiset, Need, Override, Rules, pigs, tiles, with_game, yahtzee};

/// Every move that can be written, legal or not.
trait Probe: Playable {
    fn conceivable_moves(&self) -> Vec<Self::Move>;

    fn unlisted_legal_move(&self, _state: &Self::State) -> Option<Self::Move> {
        None
    }
}

impl Probe for tiles::Tiles {
    fn conceivable_moves(&self) -> Vec<tiles::Move> {
        let covers = (0..(2 * self.full_board().index() + 2).min(1 << 12)).map(tiles::TileSet::at);
        covers.map(tiles::Move::Cover).chain((0..5).map(tiles::Move::Roll)).collect()
    }
}

impl Probe for yahtzee::Yahtzee {
    fn conceivable_moves(&self) -> Vec<yahtzee::Move> {
        let keeps = (0..self.handfuls().count()).map(Multiset::at);
        keeps.map(yahtzee::Move::Keep).chain((0..40).map(yahtzee::Move::Score)).collect()
    }

    fn unlisted_legal_move(&self, state: &yahtzee::State) -> Option<yahtzee::Move> {
        (self.move_count(state) > 0 && state.rolls_left() > 0).then_some(yahtzee::Move::Keep(state.hand()))
    }
}

impl Probe for pigs::Pigs {
    fn conceivable_moves(&self) -> Vec<pigs::Move> {
        vec![pigs::Move::Roll, pigs::Move::Hold]
    }
}

fn with_settings(family: Family, settings: impl Strategy<Value = String>) -> impl Strategy<Value = Rules> {
    settings.prop_map(move |settings| {
        let overrides: Vec<Override> = settings.split(' ').map(|change| change.parse().unwrap()).collect();
        Rules::standard(family, &overrides).unwrap()
    })
}

/// Variants whose script is drawn from a pattern.
fn with_script(script: impl Strategy<Value = String>) -> impl Strategy<Value = Rules> {
    script.prop_map(|script| Catalog::default().embedded_game(&script, &[]).unwrap_or_else(|error| panic!("{error}")))
}

fn any_scripted_rules() -> impl Strategy<Value = Rules> {
    prop_oneof![
        with_script(concat!(
            r#"let rules = game\("tiles"\); rules\.tiles = [1-7]; rules\.dice = [23]; rules\.sides = [1-4];"#,
            r#"rules\.board = "(shared|own|fresh)"; rules\.points = \|tile\| (0|tile|tile % 2|10000);"#,
            r"rules\.dice_for = \|open\| (1|\[1, 2\]|\[rules\.dice, 1\]|1 \+ open\.len\(\) % 2);",
            r"rules\.moves = \|open, dice\| (\[\]|open|\[open\]|\[dice, dice\.max\(\)\]|open\.subsets_with_sum\(dice\.sum\(\)\));",
        )),
        with_script(concat!(
            r#"let rules = game\("yahtzee"\); rules\.dice = [1-5]; rules\.sides = [2-6]; rules\.upper_threshold = [0-9];"#,
            r#"(rules\.remove\("Ones"\);)?(rules\.rename\("Twos", "(Aces|É{1,24})"\);)?"#,
            r#"(rules\.clear_lower\(\);|rules\.joker = "(forced|free)"; rules\.yahtzee_bonus = (0|100);)"#,
            r#"(rules\.category\("(Threes|Yahtzee|Chance|Cha|Odd [a-c])", \|dice\| (0|7|dice\.sum\(\)|dice\[0\] % 2 \* 10000)\);){0,5}"#,
        )),
        with_script(concat!(
            r#"let rules = game\("(pigs|pig)"\); rules\.target = [1-9][0-9]; rules\.dice = [1-3];"#,
            r#"rules\.faces = \[#\{ name: "A", weight: [1-9] \}, #\{ name: "B", value: [0-9](, text: "flat")? \}\];"#,
            r#"rules\.outcome = \|faces\| if "A" in faces \{ [1-9] \+ faces\[-1\]\.value \} else \{ (0|"pass"|"bust") \};"#,
        )),
    ]
}

fn any_rules() -> impl Strategy<Value = Rules> {
    prop_oneof![
        with_settings(Family::Tiles, "tiles=[1-9] rounds=[1-5] dice=[1-3] sides=([1-8]|12) board=(shared|own|fresh)"),
        with_settings(
            Family::Yahtzee,
            "dice=[1-6] sides=([1-6]|10) rolls=[1-4] upper_threshold=[0-3][0-9] upper_bonus=(0|35|10000) \
             yahtzee_bonus=(0|100) joker=(none|forced|free)"
        ),
        with_settings(Family::Pigs, "target=[1-9][0-9]{0,2} hold=(true|false) default_seed=[0-9]{1,9}"),
    ]
}

fn bundled_rules() -> Vec<Rules> {
    let catalog = Catalog::default();
    let variants = VARIANTS.iter().map(|variant| catalog.embedded_game(variant.text, &[]).unwrap());
    Family::ALL.into_iter().map(|family| Rules::standard(family, &[]).unwrap()).chain(variants).collect()
}

/// Tries a property on each bundled game and on random settings, the same ones in every run.
fn for_every_game<T: Debug>(cases: u32, input: &impl Strategy<Value = T>, property: impl Fn(&Rules, T)) {
    let runner = |cases| {
        TestRunner::new(Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })
    };
    let holds = |rules: &Rules, input: T| {
        property(rules, input);
        Ok(())
    };
    for rules in bundled_rules() {
        runner(cases).run(input, |input| holds(&rules, input)).unwrap();
    }
    runner(10 * cases).run(&(any_rules(), input), |(rules, input)| holds(&rules, input)).unwrap();
    runner(10 * cases).run(&(any_scripted_rules(), input), |(rules, input)| holds(&rules, input)).unwrap();
}

fn some_table<G: Game>(game: &G, seed: u64) -> usize {
    (game.seats().start() + seed as usize % 4).min(*game.seats().end())
}

fn setup(seed: u64, players: Option<Vec<Entrant>>) -> Setup {
    Setup {
        seed: Some(seed),
        generator: Generator::ChaCha8,
        forced: Vec::new(),
        players,
        folder: PathBuf::new(),
        bots_are_recorded: false,
        output_limit: None,
    }
}

#[test]
fn listed_moves_are_legal_others_are_refused_and_games_end() {
    fn check<G: Probe>(game: &G, seed: u64) {
        let (mut state, mut dice) = (game.start(some_table(game, seed)), ChaCha::new(seed));
        let conceivable = game.conceivable_moves();
        for _ in 0..100_000 {
            let listed: Vec<G::Move> = game.moves(&state).collect();
            let legal: Vec<G::Move> = listed.iter().copied().chain(game.unlisted_legal_move(&state)).collect();
            let accepted: Vec<&G::Move> =
                conceivable.iter().filter(|&&chosen| game.check(&state, chosen).is_ok()).collect();
            assert!(accepted.len() == legal.len() && accepted.iter().all(|chosen| legal.contains(chosen)), "{state:?}");

            assert_eq!(matches!(game.need(&state), Need::Move { .. }), !listed.is_empty());
            match game.need(&state) {
                Need::Roll { sides } => game.roll(&mut state, dice.roll(sides)),
                Need::Move { .. } => game.play(&mut state, legal[dice.index(legal.len())]),
                Need::Over => {
                    let shares: f64 = (0..game.seat_count(&state)).map(|seat| game.win_share(&state, seat)).sum();
                    assert!((shares - 1.0).abs() < 1e-9 || game.seat_count(&state) == 1);
                    return;
                }
            };
        }
        panic!("the game does not end");
    }
    for_every_game(4, &any::<u64>(), |rules, seed| with_game!(rules, game => check(&**game, seed)));
}

#[test]
fn every_move_is_read_as_it_is_spelled_and_screens_are_tidy() {
    fn check<G: Probe>(game: &Arc<G>, seed: u64) {
        let names =
            ["Ann", &"W".repeat(64), "李小龍", "Zoe\u{308}", "Ann"].map(|name| Entrant::Person(name.to_owned()));
        let catalog = Catalog::default();
        let mut session =
            Session::new(game, &setup(seed, Some(names[..some_table(&**game, seed)].to_vec())), &catalog).unwrap();
        let mut choices = ChaCha::for_seat(seed, 0);
        let mut screen = String::new();
        session.open().unwrap();
        while let Some(scene) = session.scene() {
            let legal: Vec<G::Move> = game.moves(scene.state).chain(game.unlisted_legal_move(scene.state)).collect();
            let lines: Vec<String> = legal.iter().map(|&chosen| game.spell(scene.state, chosen)).collect();
            for (line, chosen) in lines.iter().zip(&legal) {
                assert_eq!(session.move_for(&format!(" {}\r", line.to_uppercase())), Some(*chosen), "{line}");
            }
            assert!(session.completions().iter().all(|line| session.move_for(line).is_some()));
            let line = &lines[choices.index(lines.len())];
            screen.extend([&session.take_output().stdout(), line, "\n"]);
            assert!(session.type_line(line).unwrap());
        }
        screen.push_str(&session.take_output().stdout());
        for line in screen.lines() {
            assert_eq!(line, line.trim_end());
            assert!(G::FAMILY != Family::Yahtzee || line.width() <= WIDTH, "{line}");
        }
    }
    for_every_game(4, &any::<u64>(), |rules, seed| with_game!(rules, game => check(game, seed)));
}

#[test]
fn any_lines_can_be_typed_and_replay_the_same_without_the_refused_ones() {
    /// Gives the accepted lines, and what they printed and rolled.
    fn converse<G: Probe>(game: &Arc<G>, seed: u64, lines: &[String]) -> (Vec<String>, String, Vec<u32>) {
        let catalog = Catalog::default();
        let mut session = Session::new(game, &setup(seed, None), &catalog).unwrap();
        session.open().unwrap();
        let (mut accepted, mut printed) = (Vec::new(), session.take_output().stdout());
        for line in lines {
            while session.waiting() == Waiting::Bot {
                let line = session.ask_bot().unwrap();
                session.type_for_bot(&line).unwrap();
                printed.push_str(&session.take_output().stdout());
            }
            let is_accepted = session.type_line(line).unwrap();
            let answer = session.take_output().stdout();
            assert!(!answer.chars().any(|c| c.is_control() && c != '\n'), "{answer:?}");
            if is_accepted {
                accepted.push(line.clone());
                printed.push_str(&answer);
            }
        }
        (accepted, printed, session.rolls().to_vec())
    }
    let line = prop_oneof![
        4 => "single|two|three|r|r|r|h|all|skip||Ann|Ann, Bob|Ann,bot:random|bot:random|bot:|[a-z]{1,2}",
        4 => "(keep )?[0-9]([ ,][0-9]){0,2}|1[0-9]",
        1 => "(?s).{0,12}|[-+0-9]{0,30}|(bot:|keep|/).{0,4}(\\.rhai)?",
    ];
    // The last line is one that every bot has moved before, in both runs.
    let lines = proptest::collection::vec(line, 0..120).prop_map(|lines| [lines, vec!["\0".to_owned()]].concat());
    for_every_game(12, &(any::<u64>(), lines), |rules, (seed, lines)| {
        with_game!(rules, game => {
            let first = converse(game, seed, &lines);
            assert_eq!(converse(game, seed, &[&first.0[..], &["\0".to_owned()]].concat()), first);
        });
    });
}
