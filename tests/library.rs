//! The public Rust API, held against the program.

use std::panic::catch_unwind;
use std::sync::Mutex;

use dicecup::{Bot, Dice, Error, Game, Goal, Need, Position, Session, Value};

use crate::support::{Folder, run};

fn game(name: &str) -> Game {
    Game::load(name).unwrap()
}

#[track_caller]
fn fails<T: std::fmt::Debug>(result: Result<T, Error>, words: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(words), "{message}");
}

fn first_move() -> Bot {
    Bot::new("first", |position, _| Ok(position.moves().remove(0))).unwrap()
}

fn bundled_games() -> Vec<&'static str> {
    "tiles shut-the-box yahtzee yatzy pigs pig two-dice-pig farkle hog craps zombie-dice cant-stop qwixx"
        .split(' ')
        .collect()
}

/// Plays with a seat's own dice, and reads everything on the way.
fn step_to_the_end(mut position: Position, seed: u64) -> Position {
    let (mut dice, mut picker) = (Dice::new(seed), Dice::new(seed + 1));
    let known = position.get("?").unwrap_err().to_string().split_once("it has ").unwrap().1.replace(" and ", ", ");
    loop {
        for name in known.split(", ") {
            position.get(name).unwrap();
        }
        assert!(format!("{position:?}").contains("scores"));
        assert_eq!(position.moves().is_empty(), !matches!(position.need(), Need::Move { .. }));
        match position.need() {
            Need::Roll { sides } => position.roll(dice.roll(sides).unwrap()).unwrap(),
            Need::Move { .. } => {
                let moves = position.moves();
                let chosen = &moves[picker.roll(moves.len() as u32).unwrap() as usize - 1];
                assert_eq!(&position.find_move(&chosen.to_string()).unwrap(), chosen);
                position.play(chosen).unwrap();
            }
            _ => return position,
        }
    }
}

#[test]
fn every_position_of_every_game_can_be_read() {
    for name in bundled_games() {
        let game = game(name);
        let end = step_to_the_end(game.start(*game.seats().start()).unwrap(), 3);
        assert_eq!(end.scores().len(), *game.seats().start(), "{name}");
    }
}

#[test]
fn stepping_by_dice_and_a_session_play_the_same_game() {
    for name in ["yahtzee", "tiles", "hog", "qwixx"] {
        let (mut position, mut dice) = (game(name).start(2).unwrap(), Dice::new(5));
        loop {
            match position.need() {
                Need::Roll { sides } => position.roll(dice.roll(sides).unwrap()).unwrap(),
                Need::Move { .. } => position.play(&position.moves()[0]).unwrap(),
                _ => break,
            }
        }
        let session = Session::new(&game(name), &[first_move().into(), first_move().into()], 5).unwrap();
        assert!(session.finished());
        assert_eq!(
            (session.scores(), session.winners().len()),
            (position.scores(), position.winners().len()),
            "{name}"
        );
    }
}

#[test]
fn a_session_prints_what_the_program_prints() {
    let printed = run(&["play", "pigs", "--players", "bot:greedy,bot:random", "--seed", "9"]).exits(0).stdout;
    let players = [Bot::load("greedy").unwrap().into(), "bot:random".into()];
    assert_eq!(Session::new(&game("pigs"), &players, 9).unwrap().take_output(), printed);

    let mut menu = Session::new(&game("tiles"), &[], 0).unwrap();
    assert!(menu.position().is_none() && !menu.type_line("no such word").unwrap());
    assert!(menu.type_line("quit\r\n").unwrap() && menu.finished());
    fails(menu.type_line("quit"), "has ended");
}

#[test]
fn a_rust_bot_has_the_results_of_the_same_script() {
    let holder = Bot::new("hold-at-20", |position, _| {
        let (points, score) = (position.number("turn_points")?, position.number("score")?);
        let target = position.get("rules")?.get("target").and_then(Value::as_number).ok_or("no target")?;
        Ok(position.find_move(if points >= 20 || score + points >= target { "hold()" } else { "roll()" })?)
    });
    let random = Bot::new("random", |position, dice| Ok(position.moves().remove(dice.roll(2)? as usize - 1)));
    let ours = game("pig").simulate(&[holder.unwrap(), random.unwrap()], 300, 4).unwrap();
    let bundled = ["hold-at-20", "random"].map(|name| Bot::load(name).unwrap());
    assert_eq!(ours, game("pig").simulate(&bundled, 300, 4).unwrap());

    let report =
        run(&["sim", "pig", "hold-at-20", "random", "--games", "300", "--seed", "4", "--format", "json"]).json();
    assert_eq!(report["bots"][0]["win_rate"], ours.bots[0].win_rate.mean);
    assert_eq!((ours.games, ours.best), (300, Some(0)));
}

#[test]
fn a_bot_remembers_within_a_game_and_forgets_after_it() {
    static FIRST_CALLS: Mutex<u32> = Mutex::new(0);
    let mut calls = 0;
    let counting = Bot::new("counting", move |position, _| {
        calls += 1;
        *FIRST_CALLS.lock().unwrap() += u32::from(calls == 1);
        Ok(position.moves().remove(0))
    });
    game("yahtzee").simulate(&[counting.unwrap()], 7, 0).unwrap();
    assert_eq!(*FIRST_CALLS.lock().unwrap(), 7);
}

#[test]
fn a_bot_that_asks_for_values_plays_as_optimal_does() {
    let short = game("hog").with_settings([("target", 15)]).unwrap();
    let asking = Bot::new("asking", |position, _| Ok(position.values(Goal::Win)?.remove(0).0)).unwrap();
    let played = short.simulate(&[asking.clone(), asking], 2000, 0).unwrap();
    let [low, high] = played.turn_order[0].interval.unwrap();
    assert!((low..high).contains(&short.solve(2, Goal::Win).unwrap()[0]), "{played:?}");
}

#[test]
fn values_are_those_of_advise_and_the_lowest_score_may_be_best() {
    let yaml = "{open: [Chance, Ones], dice: [3, 1], rolls_left: 2}";
    for winner in ["highest", "lowest"] {
        let small = game("yahtzee").with_settings([("dice", "2"), ("upper_bonus", "0"), ("winner", winner)]).unwrap();
        let (best, worth) = small.position(yaml).unwrap().values(Goal::Score).unwrap().remove(0);
        let set = format!("--set=winner={winner}");
        let report =
            run(&["advise", "yahtzee", yaml, "--set=dice=2", "--set=upper_bonus=0", &set, "--format=json"]).json();
        assert_eq!(report["moves"][0]["move"], best.to_string());
        assert!((report["moves"][0]["value"].as_f64().unwrap() - worth).abs() < 1e-9);
    }
}

#[test]
fn a_clone_steps_alone_and_a_refused_step_changes_nothing() {
    let position = game("pig").position("{scores: [10, 20], turn_points: 5}").unwrap();
    let (mut ahead, hold) = (position.clone(), position.find_move("hold()").unwrap());
    assert_eq!((hold.kind(), hold.details(), hold.points()), ("hold", Value::Nothing, 5));
    fails(ahead.roll(1), "seat 0 must move first");
    ahead.play(&position.find_move("roll()").unwrap()).unwrap();
    fails(ahead.play(&hold), "a die must be rolled first");
    fails(ahead.values(Goal::Win), "a die must be rolled first");
    for side in [0, 7] {
        fails(ahead.roll(side), "the sides 1 to 6");
    }
    ahead.roll(6).unwrap();
    ahead.play(&hold).unwrap();
    assert_eq!((position.scores(), ahead.scores(), ahead.winners()), (vec![10, 20], vec![21, 20], vec![]));

    let script = "let rules = new_game(); fn turn(game) { roll(1, rolled) }
        fn rolled(game, dice) { game.score += 6 / (dice[0] - 1); win() }";
    let mut broken = Game::from_script(script).unwrap().start(1).unwrap();
    fails(broken.roll(1), "script:2");
    broken.roll(3).unwrap();
    assert_eq!((broken.scores(), broken.winners()), (vec![3], vec![0]));
}

#[test]
fn a_later_setting_replaces_an_earlier_one_and_keeps_the_others() {
    let changed = game("yahtzee").with_settings([("rolls", 5), ("dice", 6)]).unwrap();
    let rules = changed.with_settings([("rolls", 2)]).unwrap().start(1).unwrap().get("rules").unwrap();
    assert_eq!([rules.get("rolls"), rules.get("dice")], [Some(&Value::Number(2)), Some(&Value::Number(6))]);
}

#[test]
fn mistakes_are_errors_that_name_the_cause() {
    let pig = game("pig");
    let start = pig.position("{turn_points: 3}").unwrap();
    fails(Game::load("farkel"), "did you mean `farkle`");
    fails(Game::from_script("let rules = game(;"), "script:1");
    fails(pig.with_settings([("targt", 5)]), "did you mean `target`");
    fails(pig.start(0), "not 0");
    fails(game("yahtzee").start(usize::MAX), "past the limit");
    fails(pig.position("{turn_point: 3}"), "did you mean `turn_points`");
    fails(start.get("turn_point"), "did you mean `turn_points`");
    fails(start.number("scores"), "not a number");
    fails(start.find_move("hold"), "only roll() or hold()");
    fails(pig.solve(3, Goal::Win), "two");
    fails(pig.simulate(&[], 1, 0), "not 0");
    fails(pig.simulate(&[first_move(), first_move()], 0, 0), "not 0");
    let endless = "let rules = new_game(); fn turn(game) { roll(1, got) } fn got(game, dice) { end_turn() }";
    fails(Game::from_script(endless).unwrap().simulate(&[first_move()], 1, 0), "limit of 10,000 rounds");
    fails(Dice::new(0).roll(0), "one side");
    fails(Bot::load("gredy"), "did you mean `greedy`");
    fails(Bot::new("", |position, _| Ok(position.moves().remove(0))), "1 to 64 characters");
    fails(Session::new(&pig, &["Ann".into()], 0), "not 1");

    let hold = start.find_move("hold()").unwrap();
    let stranger = Bot::new("stranger", move |_, _| Ok(hold.clone())).unwrap();
    fails(game("yahtzee").simulate(&[stranger], 1, 0), "`stranger` failed in game 0: `hold()` is not legal");
    let failing = Bot::new("failing", |_, _| Err("out of ideas".into())).unwrap();
    let mut session = Session::new(&game("yahtzee"), &["Ann".into(), failing.into()], 0).unwrap();
    for _ in 0..2 {
        fails(session.type_line("chance"), "out of ideas\n  = note: the position: round 1, seat 1");
    }
}

#[test]
fn the_check_of_a_folder_tries_every_transcript_and_fails_on_none() {
    let message = |folder: &std::path::Path| {
        let differ = |_: &std::path::Path, name: &str, _: &str| assert_ne!(name, "stale");
        *catch_unwind(|| dicecup::__check_folder(folder, &differ)).unwrap_err().downcast::<String>().unwrap()
    };
    let folder = Folder::new();
    assert!(message(&folder.path("")).contains("nothing is checked"));
    assert!(message(&folder.path("absent")).contains("cannot read it"));
    for (name, text) in [("a", "game: [x"), ("b/unmet", "{game: pig, inputs: [expect: Zebra]}"), ("good", "game: pig")]
    {
        folder.write(&format!("{name}.yaml"), text);
    }
    let message = message(&folder.write("stale.yml", "game: pig").path(""));
    assert!(message.starts_with("3 transcripts failed") && !message.contains("good"), "{message}");
    assert!(
        ["a.yaml:", "unmet.yaml:1:", "stale.yml: its snapshot"].iter().all(|part| message.contains(part)),
        "{message}"
    );
}
