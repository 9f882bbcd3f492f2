//! `dicecup check` beside cram, on the same 1,000 whole games.

mod support;

use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::process::Command;

use support::{DICECUP, best_of, dicecup, folder_for_cram, measure, python_tool, record_with_cram};

const GAMES: usize = 1000;

/// The lines that play one whole game, taken from what bots type.
fn typed_lines(game: &str, seed: usize) -> Vec<String> {
    let (set_up, players, last): (&[&str], _, _) = match game {
        "tiles" => (&["two", "Ann", "Bob"], "[bot:random, bot:random]", Some("quit")),
        "yahtzee" => (&["Ann"], "[bot:random]", None),
        _ => return vec![(2 + seed % 9).to_string()],
    };
    let transcript: dicecup::Transcript =
        format!("{{game: {game}, seed: {seed}, players: {players}}}").parse().unwrap();
    let replay = transcript.replay().unwrap();
    let moves = replay.screen().split('«').skip(1).filter_map(|rest| Some(rest.split_once('»')?.0));
    set_up.iter().copied().chain(moves).chain(last).map(str::to_owned).collect()
}

fn write_game(folder: &Path, seed: usize) {
    let game = ["tiles", "yahtzee", "pigs"][seed % 3];
    let lines = typed_lines(game, seed);
    let mut yaml = format!("game: {game}\nseed: {seed}\ninputs:\n");
    let mut cram = format!("  $ '{DICECUP}' play {game} --seed {seed} <<'END'\n");
    for line in lines {
        writeln!(yaml, "  - {line}").unwrap();
        writeln!(cram, "  > {line}").unwrap();
    }
    assert!(yaml.parse::<dicecup::Transcript>().unwrap().replay().unwrap().finished());
    fs::write(folder.join(format!("{seed}.yaml")), yaml).unwrap();
    fs::write(folder.join(format!("{seed}.t")), cram + "  > END\n").unwrap();
}

fn main() {
    let cram = python_tool("cram==0.7", "cram");
    let folder = folder_for_cram();
    let folder = folder.path();
    (0..GAMES).for_each(|seed| write_game(folder, seed));

    // Each tool records its own expected output.
    measure(dicecup(&["check", "--update"]).arg(folder));
    record_with_cram(&cram, folder, GAMES);

    let theirs = best_of(3, Command::new(&cram).arg(folder));
    println!("{GAMES} whole games, a third each of tiles, yahtzee and pigs");
    println!("cram 0.7                   {:7.3} s", theirs.wall_seconds);
    for (label, threads) in [("", &[][..]), ("--threads 1", &["--threads", "1"])] {
        let ours = best_of(5, dicecup(&["check"]).arg(folder).args(threads));
        assert!(ours.stdout.contains(&format!("{GAMES} passed")));
        let ratio = theirs.wall_seconds / ours.wall_seconds;
        println!(
            "dicecup check {label:12} {:7.3} s  {:5.1} MiB  {ratio:.0} times as fast",
            ours.wall_seconds, ours.peak_mib
        );
    }
}
