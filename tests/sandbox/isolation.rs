//! A script fails alone, and leaves nothing behind.

use super::{BIG_ARRAY, MEMORY, capped};
use crate::support::{Folder, Run, shell};

/// Takes memory in few operations.
const HOARD: &str = "let all = []; loop { let copy = big; all.push(|| copy); }";

/// Two transcripts with `body` in their bots and two with it in their variants, and a sound one after each.
fn suite(body: &str) -> Folder {
    let folder = Folder::new();
    for n in 0..2 {
        folder.write(&format!("{n}.rhai"), format!("fn choose(game) {{\n{body}\nroll() }}"));
        folder.write(&format!("{n}-variant.rhai"), format!("let rules = game(\"pig\");\n{body}"));
        folder.write(&format!("{n}a.yaml"), format!("{{game: pig, players: [bot:{n}.rhai, Ann], rolls: [5]}}"));
        folder.write(&format!("{n}c.yaml"), format!("{{game: {n}-variant.rhai}}"));
        for name in ["b", "d"] {
            let sound = "{game: pig, players: [bot:hold-at-20, bot:greedy], seed: 1, inputs: [expect: wins]}";
            folder.write(&format!("{n}{name}.yaml"), sound);
        }
    }
    folder
}

#[track_caller]
fn assert_only_runaways_fail(folder: &Folder, threads: &str, limit: &str) -> Run {
    let run =
        shell(folder, &format!("ulimit -v 1048576; ulimit -t 100; dicecup check --no-snapshots . --threads {threads}"));
    assert_eq!(run.stdout.matches(limit).count(), 4, "{run:#?}");
    run.exits(2).prints("4 passed").prints("--> 1.rhai:2:").prints("--> 1-variant.rhai:2:")
}

#[test]
#[ignore = "slow"]
fn check_goes_on_past_scripts_that_hoard_memory() {
    let folder = suite(&format!("{BIG_ARRAY} {HOARD}"));
    assert_eq!(assert_only_runaways_fail(&folder, "1", MEMORY), assert_only_runaways_fail(&folder, "8", MEMORY));
}

#[test]
#[ignore = "runs scripts up to the default limits, which needs a release build"]
fn check_goes_on_past_scripts_that_take_too_long() {
    let folder = suite(&format!("{BIG_ARRAY} loop {{ let copy = big; }}"));
    assert_only_runaways_fail(&folder, "8", "limit of 5 seconds of processor time");
}

#[test]
fn the_memory_of_one_bot_does_not_count_against_another() {
    let keep = "this.all = []; for n in 0..1100 { let copy = big; this.all.push(|| copy); }";
    let folder = Folder::new();
    folder.write("bot.rhai", format!("fn choose(game) {{ if this.is_empty() {{ {BIG_ARRAY} {keep} }} hold() }}"));
    capped(&folder, &["play", "pig", "--players", "bot:bot.rhai,bot:bot.rhai"]).exits(0);
}

#[test]
fn many_threads_run_under_each_kind_of_cap() {
    for (cap, threads) in [("-d 1048576", 8), ("-v 1048576", 32), ("-v 1048576", 100), ("-d 100000", 8)] {
        let sim = |cap, threads| format!("ulimit {cap}; dicecup sim pig hold-at-20 --games 200 --threads {threads}");
        let run = shell(&Folder::new(), &sim(cap, threads)).exits(0);
        assert_eq!(run.stdout, shell(&Folder::new(), &sim("-v 1048576", 1)).stdout);
    }
}

#[test]
#[ignore = "slow"]
fn runaways_on_many_threads_fit_under_the_cap() {
    // Game 0, which is played before the threads start, does not begin with a six.
    let bot =
        format!("fn choose(game) {{ if game.scores == [0, 0] && game.dice == [6] {{ {BIG_ARRAY} {HOARD} }} hold() }}");
    let folder = Folder::new();
    folder.write("bot.rhai", bot);
    let sim = |threads| capped(&folder, &["sim", "pig", "bot.rhai", "--threads", threads]).exits(2).complains(MEMORY);
    let alone = sim("1");
    assert!(!alone.stderr.contains("in game 0"), "{}", alone.stderr);
    assert_eq!(sim("5"), alone);
}

#[test]
fn cycles_are_freed_between_games() {
    let cycle = "let held = BIG; let f = 0; f = |n| if n > 0 { let g = f; g.call(n - 1) } else { held.len() };";
    let folder = Folder::new();
    folder.write("bot.rhai", format!("{BIG_ARRAY} const BIG = big; fn choose(game) {{ {cycle} hold() }}"));
    shell(&folder, "ulimit -d 200000; dicecup sim pig bot.rhai --games 50 --threads 1").exits(0);
}

#[test]
fn cycles_are_freed_between_loads() {
    let rings = "let all = []; for n in 0..70 { let ring = big; ring.push(|| 0); let link = || ring; ring[0] = link; all.push(link); }";
    let unfinished = "let other = game(\"pigs\"); other.outcome = |faces| { other; all };";
    let folder = Folder::new();
    folder.write("a.rhai", format!("let rules = game(\"pig\"); {BIG_ARRAY} {rings} {unfinished}"));
    for target in 1..=30 {
        let transcript = format!("{{game: a.rhai, set: {{target: {target}}}, players: [A, B], inputs: [expect: A]}}");
        folder.write(&format!("{target}.yaml"), transcript);
    }
    shell(&folder, "ulimit -d 200000; dicecup check --no-snapshots . --threads 1").exits(0).prints("30 passed");
}

#[test]
fn what_no_closure_holds_any_more_does_not_count() {
    let folder = Folder::new();
    let waste = "for n in 0..1000 { let copy = big; let f = || copy; const FIXED = big; let g = || FIXED; }";
    folder.write("a.rhai", format!("let rules = game(\"pig\"); {BIG_ARRAY} {waste}"));
    shell(&folder, "ulimit -d 200000; dicecup list a.rhai").exits(0);
}
