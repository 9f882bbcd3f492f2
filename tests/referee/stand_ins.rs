//! Whole programs in C, C++, Python and Node. Each passes, and each fault that is planted in it is named.

use serde_json::Value;

use super::{kinds, python, stand_in};
use crate::support::{Folder, Run};

/// A program with its adapter.
struct Subject<'a> {
    folder: &'a Folder,
    adapter: &'a str,
    command: &'a str,
}

impl Subject<'_> {
    fn play(&self, planted: &str, games: u64, options: &[&str]) -> Run {
        assert!(self.folder.read(self.adapter).lines().count() <= 20);
        let (program, games) = (format!("{} {planted}", self.command), games.to_string());
        let args = ["referee", self.adapter, "--program", &program, "--games", &games, "--format", "json"];
        self.folder.run(&[&args, options].concat())
    }

    /// Half of these games are probed.
    fn passes(&self, games: u64) {
        let report = self.play("", games, &["--probe"]).exits(0).json();
        assert_eq!((&report["games"], &report["finished"]), (&games.into(), &games.into()));
        assert!(report["probes"].as_u64() > Some(0) && report["dice"]["judged"] == true, "{report:#}");
    }

    /// The planted fault is found, and no other.
    #[track_caller]
    fn shows(&self, planted: &str, games: u64, kind: &str) -> Value {
        let options: &[&str] = if kind == "illegal-move-accepted" { &["--probe"] } else { &[] };
        let run = self.play(planted, games, options).exits(1);
        assert_eq!(kinds(&run), [kind], "{planted}: {}", run.stdout);
        run.json()["faults"][0].take()
    }
}

fn causes(fault: &Value) -> Vec<&str> {
    fault["after"].as_object().unwrap().keys().map(String::as_str).collect()
}

fn try_pig(right_games: u64, faulty_games: u64) {
    let pig = Subject { folder: &stand_in("pig.c"), adapter: "pig.yaml", command: "./game" };
    pig.passes(right_games);
    let past = pig.shows("past-100", faulty_games, "play-goes-on");
    assert!(past["expected"].as_str().unwrap().contains("has 100"), "{past:#}");
    assert_eq!(pig.shows("last-wins", faulty_games, "wrong-winner")["printed"], "South takes the game");
    assert_eq!(causes(&pig.shows("refuses-hold", faulty_games, "legal-move-refused")), ["hold"]);
    assert_eq!(pig.shows("crash", faulty_games, "crash")["printed"], "it was ended by SIGABRT");
    pig.shows("junk-holds", faulty_games, "illegal-move-accepted");
    let die = pig.shows("no-six", faulty_games, "unfair-die");
    assert!(die["printed"].as_str().unwrap().starts_with("it never showed 6;"), "{die:#}");
}

fn try_computer(right_games: u64, faulty_games: u64) {
    let pig = Subject { folder: &stand_in("computer.c"), adapter: "computer.yaml", command: "./game" };
    pig.passes(right_games);
    assert_eq!(causes(&pig.shows("cheats", faulty_games, "wrong-score")), ["hold"]);
    pig.shows("flatters", faulty_games, "wrong-winner");
}

#[test]
fn pig_in_c_is_judged_in_a_few_games() {
    try_pig(10, 16);
}

#[test]
fn a_computer_opponent_is_followed_in_a_few_games() {
    try_computer(20, 16);
}

#[test]
#[ignore = "slow"]
fn pig_in_c_is_judged_in_many_games() {
    try_pig(1000, 100);
    try_computer(1000, 100);
}

#[test]
fn a_fixed_seed_is_unfair() {
    let pig = Subject { folder: &stand_in("pig.c"), adapter: "pig.yaml", command: "./game" };
    let die = pig.shows("no-seed", 16, "unfair-die");
    assert!(die["printed"].as_str().unwrap().starts_with("the same dice in games"), "{die:#}");
}

#[test]
#[ignore = "waits for the clock"]
fn a_seed_from_the_clock_is_right_unless_it_is_taken_for_each_throw() {
    let pig = Subject { folder: &stand_in("pig.c"), adapter: "pig.yaml", command: "./game" };
    let dice = pig.play("clock", 200, &[]).exits(0).json()["dice"].take();
    assert!(dice["judged"] == true && dice["repeated"] == true && dice["waits"].as_u64() >= Some(3), "{dice:#}");
    let fault = pig.shows("no-six,clock", 200, "unfair-die");
    assert!(fault["printed"].as_str().unwrap().starts_with("it never showed 6;"), "{fault:#}");
    pig.shows("reseeds", 200, "unfair-die");
}

#[test]
#[ignore = "needs g++"]
fn yahtzee_in_cpp_is_judged_with_each_screen() {
    let folder = &stand_in("yahtzee.cpp");
    let plain = Subject { folder, adapter: "yahtzee.yaml", command: "./game plain" };
    let card = Subject { folder, adapter: "card.yaml", command: "./game card" };
    for yahtzee in [plain, card] {
        yahtzee.passes(1000);
        assert_eq!(causes(&yahtzee.shows("straight-30", 30, "wrong-score")), ["score Large Straight"]);
        assert_eq!(causes(&yahtzee.shows("refuses-chance", 30, "legal-move-refused")), ["score Chance"]);
        yahtzee.shows("kept-changes", 30, "kept-die-changed");
        yahtzee.shows("fourth-roll", 30, "extra-roll");
        yahtzee.shows("fourteenth-round", 30, "play-goes-on");
        yahtzee.shows("last-wins", 30, "wrong-winner");
        yahtzee.shows("no-six", 30, "unfair-die");
        yahtzee.shows("fills-twice", 30, "illegal-move-accepted");
        yahtzee.shows("sixth-die", 30, "illegal-move-accepted");
        let two = yahtzee.shows("two-boxes", 100, "wrong-score");
        assert_eq!(causes(&two), ["score Full House", "score Sixes"]);
        yahtzee.shows("bonus-at-64", 100, "wrong-score");
    }
}

#[test]
#[ignore = "needs Python"]
fn shut_the_box_in_python_is_judged() {
    let folder = &stand_in("box.py");
    let command = &format!("{} box.py", python(folder));
    let game = Subject { folder, adapter: "box.yaml", command };
    game.passes(1000);
    game.shows("refuses-three", 50, "legal-move-refused");
    game.shows("counts-tiles", 10, "wrong-score");
    game.shows("no-six", 50, "unfair-die");
    assert!(game.shows("crash", 50, "crash")["screen"].to_string().contains("TypeError"));
    let twice = game.shows("shuts-twice", 200, "illegal-move-accepted");
    let is_doubled =
        |cause: &&str| matches!(cause.split(['`', ' ']).collect::<Vec<_>>()[..], [_, _, a, b, ..] if a == b);
    assert!(causes(&twice).iter().any(is_doubled), "{twice:#}");
}

#[test]
#[ignore = "needs Node"]
fn an_own_game_in_node_is_judged() {
    let farkle = Subject { folder: &stand_in("farkle.js"), adapter: "farkle.yaml", command: "node farkle.js" };
    // Node takes a tenth of a second to start.
    farkle.passes(100);
    farkle.shows("ones-100", 30, "wrong-score");
}
