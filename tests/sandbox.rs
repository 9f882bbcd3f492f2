//! Runaway scripts end with a message and exit code 2, as a variant and as a bot.

#![cfg(unix)]

mod isolation;
mod values;

use assert_cmd::Command;

use crate::support::{Folder, Run, binary, finish, is_release};

const OPERATIONS: &str = "operations";
const TOO_LARGE: &str = "limit of 10,000 items";
const TOO_DEEP: &str = "deeper than the limit";
const MEMORY: &str = "limit of 256 MiB of memory";
/// Which limit comes first depends on the machine.
const ANY_LIMIT: &str = "passed the limit of";

const BIG_ARRAY: &str = "let big = []; big.pad(9000, 1);";
const LONG_TEXT: &str = r#"let long = ""; long.pad(9000, "x");"#;

/// Runs dicecup with 1 GiB of address space and, if it is optimized, 10 seconds of processor time.
fn capped(folder: &Folder, args: &[&str]) -> Run {
    let seconds = if is_release() { 10 } else { 100 };
    let caps = format!("ulimit -v 1048576; ulimit -t {seconds}; exec \"$0\" \"$@\"");
    finish(Command::new("sh").args(["-c", &caps, binary()]).args(args).current_dir(folder.path("")).write_stdin(""))
}

/// Runs `body` at the top level of a variant and in a bot's `choose`, beside `functions`.
#[track_caller]
fn assert_stopped(options: &[&str], functions: &str, body: &str, message: &str) {
    assert!(!message.is_empty(), "any output holds an empty message");
    let folder = Folder::new();
    folder.write("variant.rhai", format!("let rules = game(\"pig\");\n{body}\n{functions}"));
    folder.write("bot.rhai", format!("fn choose(game) {{\n{body}\nroll() }}\n{functions}"));
    let commands =
        [&["list", "variant.rhai"][..], &["play", "pig", "--seed", "1", "--players", "bot:bot.rhai,bot:random"]];
    for (command, file) in commands.into_iter().zip(["variant.rhai", "bot.rhai"]) {
        let run = capped(&folder, &[command, options].concat());
        let is_clean = run.stderr.contains(message) && run.stderr.contains(file) && !run.stderr.contains("panicked");
        assert!(run.code == 2 && is_clean, "{file}: {body}\nexit code {}\n{}", run.code, run.stderr);
    }
}

/// Those that only the count of operations stops.
fn endless_scripts() -> Vec<String> {
    vec![
        "let n = 0; loop { n += 1; }".to_owned(),
        "loop { try { let n = 0; loop { n += 1; } } catch { } }".to_owned(),
        format!("{BIG_ARRAY} big.map(|item| {{ let n = 0; while n < 9000 {{ n += 1; }} n }});"),
        "let pair = [1, 2]; pair.sort(|a, b| { let n = 0; loop { n += 1; } });".to_owned(),
        "let evens = []; for n in 1..200 { evens.push(2 * n); } evens.subsets_with_sum(10001);".to_owned(),
        format!("{BIG_ARRAY} loop {{ big.sum(); }}"),
    ]
}

#[test]
fn endless_work_passes_the_budget() {
    for body in endless_scripts() {
        assert_stopped(&["--max-operations", "100000"], "", &body, "limit of 100,000 operations");
    }
}

#[test]
fn growing_values_pass_the_limit_on_items() {
    for body in [
        "let all = [1]; loop { all += all; }",
        "let all = [1]; loop { all = [all, all]; }",
        r#"let text = "x"; loop { text += text; }"#,
        "let all = []; all.pad(9000000000000, 1);",
        r#"let text = ""; text.pad(9000000000000, "x");"#,
        "let all = []; for n in 1..40 { all.push(n); } all.subsets_with_sum(300);",
    ] {
        assert_stopped(&[], "", body, TOO_LARGE);
    }
}

#[test]
fn deep_nesting_passes_its_limits() {
    assert_stopped(&[], "fn down(n) { down(n + 1) }", "down(0);", TOO_DEEP);
    assert_stopped(&[], "fn down(n) { [n].map(|item| down(item)) }", "down(0);", TOO_DEEP);
    assert_stopped(&[], &format!("fn down(n) {{ down(n){} }}", " + n".repeat(200)), "down(0);", TOO_DEEP);
    assert_stopped(&[], "", &"[".repeat(500_000), TOO_DEEP);
    assert_stopped(&[], "", &format!("let n = 1{};", "+1".repeat(400_000)), TOO_DEEP);
    assert_stopped(&[], "", &format!("let n = []{};", ".a".repeat(400_000)), TOO_DEEP);
}

#[test]
fn library_calls_that_would_hang_or_panic_are_refused() {
    assert_stopped(&[], "", r#"let text = ""; text.pad(5, "");"#, "empty padding");
    let ring = "let ring = 0; let link = || ring; ring = #{ link: link }; ring.to_json();";
    assert_stopped(&[], "", ring, "a closure that holds itself");
    let shuffled = "let all = []; for n in 0..500 { all.push(n * 37 % 101); } all.sort(|a, b| (a * 7 + b) % 3 - 1);";
    assert_stopped(&[], "", shuffled, "not an order");
}

#[test]
#[ignore = "slow"]
fn memory_that_no_limit_on_items_sees_is_stopped() {
    assert_stopped(&[], "", r#"let f = Fn("max"); loop { f = f.curry(f, f); }"#, MEMORY);
}

#[test]
fn a_script_past_the_limit_on_size_is_not_read() {
    assert_stopped(&[], "", &" ".repeat(1 << 20), "limit of 1 MiB");
}

#[test]
#[ignore = "runs scripts up to the default limits, which needs a release build"]
fn endless_work_passes_the_default_budget() {
    for body in endless_scripts() {
        assert_stopped(&[], "", &body, ANY_LIMIT);
    }
    let folder = Folder::new();
    folder.write("bot.rhai", "fn choose(game) { game.playouts(roll(), 9000000000000); roll() }");
    capped(&folder, &["play", "pig", "--players", "bot:bot.rhai,bot:random"]).exits(2).complains(OPERATIONS);
}

#[test]
#[ignore = "runs scripts up to the default limits, which needs a release build"]
fn hoarded_memory_is_stopped() {
    for body in [
        format!("{LONG_TEXT} let map = #{{}}; for n in 0..1000000000 {{ map[long + n] = 1; }}"),
        format!("{BIG_ARRAY} let other = big; big.map(|item| other);"),
        format!("{BIG_ARRAY} let all = []; loop {{ let copy = big; all.push(|| copy); }}"),
        "let chain = || 0; loop { let link = chain; chain = || link; }".to_owned(),
        format!("let chain = || 0; loop {{ let link = {}chain{}; chain = || link; }}", "[".repeat(40), "]".repeat(40)),
        format!("{BIG_ARRAY} loop {{ let ring = 0; let link = || ring; ring = [big, link]; }}"),
    ] {
        assert_stopped(&[], "", &body, ANY_LIMIT);
    }
}

#[test]
#[ignore = "runs scripts up to the default limits, which needs a release build"]
fn slow_operations_are_stopped() {
    for body in [
        format!("{BIG_ARRAY} loop {{ let copy = big; }}"),
        format!("{BIG_ARRAY} loop {{ big.sorted(); }}"),
        format!("{LONG_TEXT} loop {{ print(long); }}"),
    ] {
        assert_stopped(&[], "", &body, ANY_LIMIT);
    }
}

#[test]
#[ignore = "runs scripts up to the default limits, which needs a release build"]
fn a_slow_step_is_stopped_although_both_paths_try_it() {
    let folder = Folder::new();
    let turn = format!("fn turn(game) {{ {BIG_ARRAY} loop {{ let copy = big.sorted(); }} end_turn() }}");
    folder.write("slow.rhai", format!("let rules = new_game(); {turn}"));
    capped(&folder, &["play", "slow.rhai", "--players", "Ann,Bob"]).exits(2).complains(ANY_LIMIT);
}

#[test]
fn a_long_chain_of_closures_is_dropped_without_overflowing_the_stack() {
    let chain = "let chain = || 0; for n in 0..120000 { let link = chain; chain = || link; }";
    assert_stopped(&[], "", &format!("{chain} throw chain;"), "the script threw a function");
    let folder = Folder::new();
    folder.write(
        "bot.rhai",
        format!("fn choose(game) {{ if this.is_empty() {{ {chain} this.chain = chain; }} hold() }}"),
    );
    capped(&folder, &["play", "pig", "--players", "bot:bot.rhai,bot:random"]).exits(0);
}

#[test]
#[ignore = "runs scripts up to the default limits, which needs a release build"]
fn cycles_of_closures_kept_in_this_are_stopped() {
    let ring = "let ring = 0; let link = || ring; ring = [big, link]; this.rings.push(link);";
    let folder = Folder::new();
    folder.write("bot.rhai", format!("fn choose(game) {{ {BIG_ARRAY} this.rings = []; loop {{ {ring} }} }}"));
    capped(&folder, &["play", "pig", "--players", "bot:bot.rhai,bot:random"]).exits(2).complains(ANY_LIMIT);
}

#[test]
fn a_cycle_of_closures_can_be_printed_and_thrown() {
    assert_stopped(
        &[],
        "",
        "let ring = 0; let link = || ring; ring = [link]; debug(link); print(ring); throw ring;",
        "the script threw `[…]`",
    );
}

#[test]
fn many_threads_run_scripts_under_a_cap_on_memory() {
    let folder = Folder::new();
    capped(&folder, &["sim", "pig", "hold-at-20", "--games", "2000", "--threads", "7"]).exits(0);
    folder.write("bot.rhai", r#"fn choose(game) { let f = Fn("max"); loop { f = f.curry(f, f); } }"#);
    capped(&folder, &["sim", "pig", "bot.rhai", "--threads", "2"]).exits(2).complains(MEMORY);
}
