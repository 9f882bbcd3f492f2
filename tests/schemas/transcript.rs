//! `docs/transcript.schema.json`.

use std::collections::BTreeSet;
use std::path::Path;

use dicecup_games::catalog::{self, Catalog, FAMILIES};
use dicecup_transcripts::transcript::{KEYS, STEP_KEYS, Transcript, VERSION};
use serde_json::Value;

use super::{assert_agreement, files_under, schema};

fn keys_at(pointer: &str) -> BTreeSet<String> {
    schema("transcript").pointer(pointer).unwrap().as_object().unwrap().keys().cloned().collect()
}

fn set<'a>(names: impl IntoIterator<Item = &'a str>) -> BTreeSet<String> {
    names.into_iter().map(str::to_owned).collect()
}

#[test]
fn it_names_every_key_step_setting_and_game() {
    assert_eq!(keys_at("/properties"), set(KEYS));
    assert_eq!(keys_at("/definitions/step/anyOf/1/properties"), set(STEP_KEYS));
    let game = |name| Catalog::default().game(name, Path::new(""), &[]).unwrap();
    let standard = FAMILIES.iter().filter(|family| family.standard.is_some());
    let settings = standard.flat_map(|family| game(family.name).listed_settings()).map(|setting| setting.name);
    assert_eq!(keys_at("/properties/set/properties"), settings.collect());
    let games: Value = catalog::games().iter().map(|game| game.name).collect();
    assert_eq!(schema("transcript")["properties"]["game"]["examples"], games);
    assert_eq!(schema("transcript")["properties"]["version"]["enum"][0], VERSION);
}

#[test]
#[ignore = "needs Python's jsonschema"]
fn it_accepts_and_refuses_what_the_reader_does() {
    let good = [
        "seed: '7'",
        "rng: LIBC",
        "rolls: [[1, [2]], Side]",
        "players: [Ann, 7, {bot: greedy}]",
        "set: ",
        "points: 0.5",
        "dice: typed",
        "external: [mine]",
        "players: [Ann, Bob]\nposition: {scores: [1, 2], players: [{a: [x]}]}",
        "group: bad input",
        "inputs: [no, ~, {eof: true}]",
        "inputs: [{reject: a}, 'reject:x', {eof: 'TRUE'}]",
        "seed: 0x10",
        "seed: '0x10'",
        "seed: 0o20",
        "seed: 16.0",
        "seed: 1e3",
        "version: 0x1",
        "points: '2'",
        "points: ' 0.5'",
        "points: 0x2",
        "dice: Typed",
        "players: [{Bot: greedy}]",
        "snapshot: False\nrun_bots: 'true'",
    ];
    let bad = [
        "sead: 1",
        "seed: -1",
        "seed: x",
        "version: 2",
        "rng: mt",
        "script: x",
        "rolls: 3",
        "players: Ann",
        "set: [a]",
        "points: -1",
        "dice: [1, 2]",
        "external: mine",
        "position: {seat: 1}",
        "players: [Ann]\nposition: [1]",
        "players: [Ann]\nposition: {seat: }",
        "points: many",
        "group: [a]",
        "inputs: [[r]]",
        "inputs: [{eof: false}]",
        "inputs: ['expect:x']",
        "inputs: [{expect: [1]}]",
        "inputs: [{reject: [1]}]",
        "inputs: [{reject: }]",
        "inputs: [{expect: ''}]",
        "inputs: [{reject: ' '}]",
        "inputs: [{eof: 'false'}]",
        "inputs: ['Expect:x']",
        "inputs: ['eof:true']",
        "inputs: [\"a\\nb\"]",
        "inputs: [{played: \"a\\nb\"}]",
        "seed: 1.5",
        "points: '-1'",
        "points: '2000000'",
        "snapshot: no",
        "source: cup.rhai",
        "inputs: [{expect: a, played: b}]",
    ];
    let lines = good.iter().map(|line| (line, true)).chain(bad.iter().map(|line| (line, false)));
    let written = lines.map(|(line, is_good)| (format!("game: pig\n{line}"), is_good));
    let cases: Vec<_> = written.chain(files_under("transcripts")).collect();
    assert_agreement("transcript", &cases, |yaml| Transcript::parse(yaml, "", Path::new("")).is_ok());
}
