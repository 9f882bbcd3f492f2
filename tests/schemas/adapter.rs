//! `docs/adapter.schema.json`.

use std::path::Path;

use dicecup_games::catalog::{self, Catalog};
use dicecup_programs::referee::{Adapter, KEYS, starter};

use super::{assert_agreement, files_under, schema};

#[test]
fn it_names_every_key() {
    assert_eq!(schema("adapter")["properties"].as_object().unwrap().keys().collect::<Vec<_>>(), KEYS);
}

#[test]
#[ignore = "needs Python's jsonschema"]
fn it_accepts_and_refuses_what_the_reader_does() {
    let good = [
        "players: [Ann, [7, Seven]]",
        "computer: You",
        "categories: {Ones: [Aces, 1]}",
        "positions: [0, 1, 2, 3, 4]",
        "flags: [1, 0]",
        "separator: ''",
        "reads: ['{roll}', Kept: keep, Tie: {winner: tie, optional: true}]",
        "prompts: {a: , b: [x, 2], c: {keep all: 0, otherwise: }}",
    ];
    let bad = [
        "player: [Ann]",
        "players: Ann",
        "script: x",
        "flags: [y]",
        "separator: [a]",
        "categories: Ones",
        "reads: '{roll}'",
        "reads: ['{roll}', Total: {score}]",
        "reads: ['{roll}', {a: keep, b: keep}]",
        "prompts: [a]",
        "prompts: {a: {score: {number}}}",
    ];
    let lines = good.iter().map(|line| (line, true)).chain(bad.iter().map(|line| (line, false)));
    let written = lines.map(|(line, is_good)| {
        let reads = if line.starts_with("reads") { "" } else { "reads: ['{roll}']" };
        (format!("game: yahtzee\n{reads}\n{line}"), is_good)
    });
    let catalog = Catalog::default();
    let games = catalog::games().into_iter().map(|it| (it.name, catalog.game(it.name, Path::new(""), &[]).unwrap()));
    // The referee refuses secrets.
    let starters =
        games.filter(|(_, game)| !game.has_secrets()).map(|(name, game)| (starter(name, &*game).unwrap(), true));
    let cases: Vec<_> = written.chain(starters).chain(files_under("tests/referee/programs")).collect();
    assert_agreement("adapter", &cases, |yaml| {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, yaml).unwrap();
        Adapter::load(file.path(), &catalog).is_ok()
    });
}
