use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use dicecup_bundled::{EXPERTS, OWN_GAMES};
use dicecup_rules::dice::ChaCha;
use dicecup_rules::game::{Datum, Need};

use super::features::{Feature, WHOLE};
use super::net::{CERTAIN, ONE, chance};
use super::survey::survey;
use super::{TrainedBot, Training};
use crate::catalog::testing::game;
use crate::position::{Step, Telling};

#[test]
fn a_chance_rises_with_its_output_and_doubles_the_odds() {
    let outputs = (-3000..=3000).map(|hundredths| hundredths * ONE / 100);
    assert!(outputs.clone().map(chance).is_sorted());
    for output in outputs.filter(|output| output.abs() < 12 * ONE) {
        let odds = chance(output) as f64 / (CERTAIN - chance(output)) as f64;
        assert!((odds / (output as f64 / ONE as f64).exp2() - 1.0).abs() < 0.004, "{output}");
    }
}

#[test]
fn positions_that_differ_are_read_differently() {
    let list = |numbers: &[i64]| Datum::numbers(numbers.iter().copied());
    let word = |text: String| Datum::Word(Arc::from(text));
    let kinds: [Vec<Datum>; 5] = [
        (0..200).map(|number| Datum::Number(number * 50 - 300)).collect(),
        vec![list(&[]), list(&[1]), list(&[1, 1]), list(&[1, 2]), list(&[2, 1]), list(&[2, 2, 5, 5, 1])],
        vec![Datum::Flag(false), Datum::Flag(true), word("a".into()), word("b".into()), list(&[3])],
        (100..200).map(|number| word(number.to_string())).collect(),
        (0..3)
            .flat_map(|a| (0..3).map(move |b| Datum::List([list(&[7; 2][..a]), list(&[7; 2][..b])].into())))
            .collect(),
    ];
    for values in kinds {
        let positions: Vec<Vec<Datum>> = values.iter().map(|value| vec![value.clone()]).collect();
        let (encoder, mut seen) = (survey(&positions), Vec::<Vec<Feature>>::new());
        assert!(encoder.is_sound());
        for position in &positions {
            let mut features = Vec::new();
            encoder.encode(position, &mut features);
            assert!(features.iter().all(|it| it.row < encoder.rows && (0..=WHOLE).contains(&it.amount)));
            assert!(!seen.contains(&features), "{position:?}");
            seen.push(features);
        }
    }
}

#[test]
fn every_bundled_game_starts_at_once_for_two() {
    for script in OWN_GAMES {
        assert!(game(script.name).has_ready_expert(2), "{}", script.name);
    }
    for &(name, bytes) in EXPERTS {
        let position = game(name).first_position(2, Telling::Silent).unwrap();
        assert_eq!(TrainedBot::from_bytes(bytes).unwrap().check_fit(position.rules(), 2), Ok(()), "{name}");
    }
}

/// The checksum is made right again, so that the changes reach what lies behind it.
#[test]
fn no_file_makes_a_bot_fail() {
    let (game, mut generator) = (game("zombie-dice"), ChaCha::new(1));
    let training = Training { seed: 0, effort: 0.001, threads: 1, progress: &|_| (), stop: &AtomicBool::new(false) };
    let whole = game.train(2, &training).unwrap().bot.to_bytes();
    let mut position = game.first_position(2, Telling::Silent).unwrap();
    while let Need::Roll { sides } = position.need() {
        position.apply(Step::Roll(generator.roll(sides)), Telling::Silent).unwrap();
    }
    let mut played = 0;
    for _ in 0..1500 {
        let mut bytes = whole[..whole.len() - 4].to_vec();
        bytes[14 + generator.index(900)] = generator.index(256) as u8;
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        if let Some(bot) = TrainedBot::from_bytes(&bytes).ok().filter(|bot| bot.check_fit(position.rules(), 2).is_ok())
        {
            played += usize::from(bot.rank(&*position, bot.goal()).unwrap().len() == 2);
        }
    }
    assert!((100..1400).contains(&played), "{played}");
}

#[test]
fn a_derived_property_is_in_the_view_and_is_no_input() {
    let position = game("golf").first_position(2, Telling::Silent).unwrap();
    let fields: Vec<String> = position.view(None).fields().map(|field| field.name.to_string()).collect();
    assert_eq!(fields, ["turns", "behind"]);
    assert_eq!(position.rules().input_names(), ["turns"]);
    assert!(position.rules().summary(&*position).ends_with("turns 0"));
}
