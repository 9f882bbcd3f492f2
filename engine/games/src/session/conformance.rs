//! The properties that every game has, whatever its settings. Every game in the catalog is tried,
//! and so are the random ones that each family's samples describe.

use std::fmt::Debug;
use std::path::Path;
use std::rc::Rc;

use proptest::prelude::*;
use proptest::string::string_regex;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use unicode_width::UnicodeWidthStr;

use dicecup_rules::dialogue::{Entrant, WIDTH, table_names};
use dicecup_rules::dice::{ChaCha, ForcedRoll, Generator};
use dicecup_rules::game::{Need, View};

use super::{Detail, Session, Setup, Waiting};
use crate::catalog::testing::{game, overrides, variant};
use crate::catalog::{Catalog, FAMILIES, family, games};
use crate::definition::Instance;
use crate::position::{Position, Step, Telling};

/// Random games drawn from each sample, for each case that a bundled game gets.
const DRAWS: u32 = 4;
/// Where a game has no upper limit.
const MOST_SEATS: usize = 10;

/// Tries a property on each bundled game and on random ones, the same in every run.
fn for_every_game<T: Debug>(cases: u32, input: &impl Strategy<Value = T>, property: impl Fn(&Rc<dyn Instance>, T)) {
    let try_on = |cases: u32, pattern: &str, load: &dyn Fn(&str) -> Rc<dyn Instance>| {
        let config = Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
        let holds = |(text, input): (String, T)| {
            property(&load(&text), input);
            Ok(())
        };
        TestRunner::new(config).run(&(string_regex(pattern).unwrap(), input), holds).unwrap();
    };
    for entry in games() {
        let bundled = game(entry.name);
        try_on(cases, entry.name, &|_| Rc::clone(&bundled));
    }
    for family in FAMILIES {
        let with_settings =
            |changes: &str| Catalog::default().game(family.name, Path::new(""), &overrides(changes)).unwrap();
        for pattern in family.samples.settings {
            try_on(DRAWS * cases, pattern, &with_settings);
        }
        for pattern in family.samples.scripts {
            try_on(DRAWS * cases, pattern, &|script| variant(script, "").unwrap_or_else(|error| panic!("{error}")));
        }
    }
}

fn tables(game: &dyn Instance) -> Vec<usize> {
    game.seats().take_while(|&seats| seats <= MOST_SEATS).collect()
}

/// A session of people with awkward names, at its first prompt.
fn seated(game: &Rc<dyn Instance>, seats: usize, setup: Setup, catalog: &Catalog) -> Session {
    let names =
        ["Ann", &"W".repeat(64), "李小龍", "Zoe\u{308}", "{player}"].map(|name| Entrant::Person(name.to_owned()));
    let players =
        Some(names.into_iter().chain(std::iter::repeat(Entrant::Person("Ann".to_owned()))).take(seats).collect());
    let mut session = Session::new(game, &Setup { players, ..setup }, catalog).unwrap();
    session.open().unwrap();
    session
}

fn setup(seed: u64) -> Setup {
    Setup::new(Some(seed), Generator::ChaCha8)
}

#[test]
fn listed_moves_are_legal_others_are_refused_and_games_end() {
    for_every_game(1, &any::<u64>(), |game, seed| {
        for seats in tables(&**game) {
            game.check_rules(seats, seed);
        }
    });
}

/// Plays at random, and gives the screen. Any dice that are asked for come from the seed too.
fn play_at_random(mut session: Session, seed: u64) -> String {
    let (mut choices, mut dice) = (ChaCha::for_seat(seed, 0), ChaCha::new(seed));
    let mut screen = String::new();
    while let Some(table) = session.table() {
        if let Waiting::Roll { sides } = session.waiting() {
            assert!(
                session.supply_roll(ForcedRoll::Side(sides + 1)).is_err() && !session.type_line("r").unwrap_or(false)
            );
            session.supply_roll(ForcedRoll::Side(dice.roll(sides))).unwrap();
            continue;
        }
        for index in 0..table.position().moves().len() {
            let line = table.position().spell(index);
            assert_eq!(table.read(&format!(" {}\r", line.to_uppercase())), Some(index), "{line}");
        }
        let lines = table.completions();
        assert!(lines.iter().all(|line| table.read(line).is_some()));
        let line = &lines[choices.index(lines.len())];
        screen.extend([&session.take_output().stdout(), line, "\n"]);
        assert!(session.type_line(line).unwrap());
    }
    screen + session.take_output().stdout().as_str()
}

#[test]
fn every_move_is_read_as_it_is_spelled_and_screens_are_tidy() {
    for_every_game(1, &any::<u64>(), |game, seed| {
        let keeps_width = family(game.family()).unwrap().samples.keeps_width;
        for seats in tables(&**game) {
            for line in play_at_random(seated(game, seats, setup(seed), &Catalog::default()), seed).lines() {
                assert_eq!(line, line.trim_end());
                assert!(!keeps_width || line.width() <= WIDTH, "{line}");
            }
        }
    });
}

#[test]
fn dice_that_the_driver_supplies_give_the_same_dialogue() {
    for_every_game(1, &any::<u64>(), |game, seed| {
        let screen = |setup| play_at_random(seated(game, *game.seats().start(), setup, &Catalog::default()), seed);
        assert_eq!(screen(Setup { dice_are_supplied: true, ..setup(!seed) }), screen(setup(seed)));
    });
}

#[test]
fn any_lines_can_be_typed_and_replay_the_same_without_the_refused_ones() {
    /// Gives the accepted lines, and what they printed and rolled.
    fn converse(game: &Rc<dyn Instance>, seed: u64, lines: &[String]) -> (Vec<String>, String, Vec<u32>) {
        let catalog = Catalog::default();
        let mut session = Session::new(game, &setup(seed), &catalog).unwrap();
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
    // A bare pattern would be compiled again for each line.
    let matching = |pattern: &str| string_regex(pattern).unwrap();
    let line = prop_oneof![
        4 => matching("single|two|three|r|r|r|h|all|skip||Ann|Ann, Bob|Ann,bot:random|bot:random|bot:|[a-z]{1,2}"),
        4 => matching("(keep )?[0-9]([ ,][0-9]){0,2}|1[0-9]"),
        1 => matching("(?s).{0,12}|[-+0-9]{0,30}|(bot:|keep|/).{0,4}(\\.rhai)?"),
    ];
    // The last line is one that every bot has moved before, in both runs.
    let lines = proptest::collection::vec(line, 0..120).prop_map(|lines| [lines, vec!["\0".to_owned()]].concat());
    for_every_game(12, &(any::<u64>(), lines), |game, (seed, lines)| {
        let first = converse(game, seed, &lines);
        assert_eq!(converse(game, seed, &[&first.0[..], &["\0".to_owned()]].concat()), first);
    });
}

#[test]
fn a_saved_position_is_seen_and_goes_on_alike_on_another_thread() {
    fn views(position: &mut dyn Position, seed: u64) -> Vec<View> {
        let (mut dice, mut views) = (ChaCha::new(seed), Vec::new());
        for _ in 0..30 {
            let step = match position.need() {
                Need::Roll { sides } => Step::Roll(dice.roll(sides)),
                Need::Move { .. } => Step::Move(dice.index(position.move_count())),
                Need::Over => break,
            };
            position.apply(step, Telling::Silent).unwrap();
            views.push(position.view(None));
        }
        views
    }
    for entry in games() {
        let start = || game(entry.name).first_position(*game(entry.name).seats().start(), Telling::Silent).unwrap();
        let mut position = start();
        views(&mut *position, 1);
        let saved = position.save();
        let elsewhere = || {
            // Other steps come first, so that what this thread remembers is in other places.
            let mut position = start();
            views(&mut *position, 3);
            position.restore(&saved);
            views(&mut *position, 2)
        };
        let seen = std::thread::scope(|scope| scope.spawn(elsewhere).join().unwrap());
        assert_eq!(seen, views(&mut *position, 2), "{}", entry.name);
    }
}

#[test]
fn a_game_that_only_the_catalog_knows_is_played_and_reports_its_steps() {
    let players = Some(["Ann", "Bob"].map(|name| Entrant::Person(name.to_owned())).into());
    let (forced, detail) =
        ([1, 6, 2, 1, 3, 2, 4].map(ForcedRoll::Side).into(), Detail::Steps(|_, all| table_names(all)));
    let mut session =
        Session::new(&game("golf"), &Setup { forced, players, detail, ..setup(0) }, &Catalog::default()).unwrap();
    session.open().unwrap();
    let accepted = ["stay", "again", "x", "STAY", "stay", "stay", "stay"].map(|line| session.type_line(line).unwrap());
    assert_eq!(accepted, [true, true, false, true, true, true, true]);
    let end = "Final standings:\n 1. Ann  -8\n 2. Bob  -3\nAnn wins with -8 points!\n";
    assert!(session.take_output().stdout().ends_with(end));
    let steps = session.take_steps(0);
    let moves: Vec<usize> = steps.iter().filter_map(|step| Some(step.made.as_ref()?.index)).collect();
    assert_eq!((steps.len(), moves), (14, vec![1, 0, 1, 1, 1, 1]));
    assert_eq!((&steps[13].view.scores[..], &steps[13].view.winners[..]), (&[-8, -3][..], &[0][..]));
}
