//! `dicecup study`, and notes.

use serde_json::{Value, json};

use crate::support::{Folder, assert_near, command, json, repo};

fn planted() -> Folder {
    let folder = Folder::new();
    folder.write("planted.rhai", std::fs::read(repo("tests/own/planted.rhai")).unwrap());
    folder
}

fn kinds(table: &Value) -> Vec<&str> {
    table["findings"].as_array().unwrap().iter().map(|finding| finding["kind"].as_str().unwrap()).collect()
}

#[test]
#[ignore = "slow"]
fn each_planted_fault_is_found_and_no_other() {
    let folder = planted();
    for (set, expected) in [
        ("head_start=0", None),
        ("head_start=2", Some(("unfair_seat", "Moving first wins"))),
        ("heal=true", Some(("dominated_option", "`heal` is never worth taking at `chose`, by exact values"))),
        ("luck=true", Some(("luck", "every move is as good as any other"))),
        ("snowball=9", Some(("runaway_leader", "The leader runs away"))),
    ] {
        let table = json(&folder, &format!("study planted.rhai --games 800 --set {set}"))["tables"][0].take();
        assert_eq!(kinds(&table), Vec::from_iter(expected.map(|it| it.0)), "{set}: {table}");
        assert!(
            expected.is_none_or(|(_, text)| table["findings"][0]["text"].as_str().unwrap().contains(text)),
            "{table}"
        );
    }
}

#[test]
fn skill_is_that_of_a_whole_team() {
    let folder = Folder::new();
    // The choice only breaks a tie, unless the die is left out.
    let script =
        "let rules = new_game(); rules.seats = 4; rules.teams = 2; rules.rounds = 1; rules.setting(\"die\", 0);
        fn turn(game) { ask(\"?\", [0, 1], chose) }
        fn chose(game, points) { game.score += points; roll(1, rolled) }
        fn rolled(game, dice) { game.score += game.rules.die * dice[0] * dice[0]; end_turn() }";
    folder.write("teams.rhai", script);
    let table = json(&folder, "study teams.rhai --seats 4")["tables"][0].take();
    // Two random players tie with two good ones in one game of four.
    assert_near(&table["skill"]["against_random"], 0.875, 0.02);
    assert!(!kinds(&table).contains(&"luck"));
    let table = json(&folder, "study teams.rhai --seats 4 --set die=10")["tables"][0].take();
    assert!(kinds(&table).contains(&"luck"), "{table}");
}

#[test]
#[ignore = "slow"]
fn a_sound_game_is_seldom_blamed() {
    let folder = planted();
    let blamed = (0..100).filter(|seed| {
        !kinds(&json(&folder, &format!("study planted.rhai --games 1000 --seed {seed}"))["tables"][0]).is_empty()
    });
    assert!(blamed.count() <= 5);
}

#[test]
#[ignore = "slow"]
fn faults_are_found_by_learned_play_too() {
    let folder = planted();
    let table = json(&folder, "study planted.rhai --seats 3 --set heal=true --set head_start=2")["tables"][0].take();
    assert_eq!((&table["play"], kinds(&table)), (&json!("learned"), vec!["unfair_seat", "dominated_option"]));
    let script = "let rules = new_game(); rules.seats = 2; rules.rounds = 16;
        fn turn(game) { roll(if game.score > game.others[0].score + 3 { 5 } else { 1 }, rolled) }
        fn rolled(game, dice) { game.score += dice.sum(); end_turn() }";
    let table = json(folder.write("rich.rhai", script), "study rich.rhai")["tables"][0].take();
    assert!(kinds(&table).ends_with(&["luck", "runaway_leader"]), "{table}");
}

#[test]
fn the_figures_agree_with_the_solution() {
    let folder = Folder::new();
    let exact =
        |bots: &str| json(&folder, &format!("solve pig --set target=30 {bots}"))["win_chance"][0].as_f64().unwrap();
    let table = json(&folder, "study pig --set target=30 --games 10000")["tables"][0].take();
    assert_near(&table["turn_order"][0]["win_rate"], exact(""), 0.015);
    let against_random = exact("--bots optimal,random").midpoint(1.0 - exact("--bots random,optimal"));
    assert_near(&table["skill"]["against_random"], against_random, 0.02);
    let played = json(&folder, "sim pig optimal --set target=30");
    assert_eq!((&table["length"]["mean"], &table["play"]), (&played["mean_rounds"], &json!("exact")));
    command(&folder, "study pig --set target=10 --games 1200").exits(0).prints("was offered in 1,000 games.");
    let options = table["options"].as_array().unwrap();
    assert_eq!([&options[0]["value"], &options[1]["value"]], ["hold", "roll"]);
    assert_eq!(options.iter().map(|it| it["taken"].as_u64().unwrap()).sum::<u64>(), options[0]["offered"]);
}

#[test]
#[ignore = "slow"]
fn the_reports_are_the_same_on_any_number_of_threads() {
    let folder = planted();
    let on = |threads: u32| {
        let line =
            format!("study planted.rhai --games 300 --sweep head_start=0,2 --threads {threads} --html {threads}.html");
        [
            command(&folder, &line).exits(0).stdout,
            json(&folder, &line).to_string(),
            folder.read(&format!("{threads}.html")),
        ]
    };
    let reports = on(1);
    assert_eq!(reports, on(3));
    let others = ["--set heal=true", "--format csv --sweep luck=false,true"];
    let others =
        others.map(|options| command(&folder, &format!("study planted.rhai --games 300 {options}")).exits(0).stdout);
    assert!(others[0].lines().count() <= 24);
    insta::assert_snapshot!([&reports[0], &others[0], &others[1]].map(String::as_str).join("====\n"));
}

#[test]
fn a_page_needs_nothing_else_and_keeps_text_as_text() {
    let folder = planted();
    let script = folder.read("planted.rhai").replace("\"heal\"]", "\"<b>&amp;\"]").replace("a four", "</svg><script>");
    folder.write("<i>.rhai", script).write("mine.html", "<p>Mine</p>");
    let line = "study <i>.rhai --games 200 --set heal=true --html mine.html";
    command(&folder, line).exits(2).complains("`--force` replaces it");
    command(&folder, &line.replace("mine", "no/such")).exits(2).complains("a folder that exists");
    command(&folder, &format!("{line} --force")).exits(0);
    command(&folder, line).exits(0);
    let page = folder.read("mine.html");
    let body = &page[page.find("<body>").unwrap()..page.find("</html>").unwrap()];
    let document = roxmltree::Document::parse(body).unwrap();
    let count = |tag: &str| document.descendants().filter(|node| node.tag_name().name() == tag).count();
    assert_eq!((count("svg"), ["b", "i", "script", "img", "link", "a"].map(count)), (7, [0; 6]));
    for (tag, text) in
        [("h1", "<i>.rhai"), ("li", "“<b>&amp;” is never"), ("text", "<b>&amp;"), ("td", "</svg><script>")]
    {
        let has_it =
            |node: roxmltree::Node| node.tag_name().name() == tag && node.text().is_some_and(|it| it.contains(text));
        assert!(document.descendants().any(has_it), "{tag}: {text}");
    }
}

#[test]
fn a_game_that_fails_or_does_not_end_gets_its_error() {
    let folder = planted();
    let script = folder.read("planted.rhai");
    folder.write("fails.rhai", script.replace("if points == 4 {", "if points == 4 { throw \"too high\";"));
    command(&folder, "study fails.rhai").exits(2).complains("too high").complains("fails.rhai:");
    let endless =
        "let rules = new_game(); fn turn(game) { ask(\"?\", [1, 2], chose) } fn chose(game, it) { end_turn() }";
    command(folder.write("endless.rhai", endless), "study endless.rhai").exits(2).complains("does not end");
    command(&folder, "study planted.rhai --seats 2..4").exits(2).complains("with 4 seats: ");
    command(&folder, "study planted.rhai --seats 2 --sweep seats=2,3").exits(2).complains("either `--seats` or");
}

#[test]
fn notes_are_counted_in_sim_and_in_each_game() {
    let folder = planted();
    let report = json(&folder, "sim planted.rhai --games 2000 --each-game g.csv");
    // Each of ten turns gives 1 to 4 points.
    assert_near(&report["notes"]["points"]["mean"], 25.0, 0.3);
    assert_near(&report["notes"]["a four"]["rate"], 1.0 - 0.75_f64.powi(10), 0.015);
    assert_eq!(report, json(&folder, "sim planted.rhai --games 2000 --no-compile --step-cache 0"));
    let rows = folder.read("g.csv");
    assert!(rows.lines().next().unwrap().ends_with(",seat_1_win,note_a four,note_points,other_notes"));
    let points: f64 = rows.lines().skip(1).map(|row| row.rsplit(',').nth(1).unwrap().parse::<f64>().unwrap()).sum();
    assert_near(&report["notes"]["points"]["mean"], points / 2000.0, 1e-9);

    folder.write("made.rhai", folder.read("planted.rhai").replace("\"points\", points", "`by ${game.seat}`"));
    command(&folder, "sim made.rhai --games 1 --each-game g.csv").exits(0).prints("by 1");
    assert!(folder.read("g.csv").ends_with(",by 0=5; by 1=5\n"));
}

#[test]
fn a_sweep_of_seats_shows_the_length_and_every_seat() {
    let folder = Folder::new();
    let line = "sim pig hold-at-20 --games 500 --sweep seats=2..4";
    insta::assert_snapshot!(command(&folder, &format!("{line} --each-game g.csv")).exits(0).stdout);
    assert_eq!(
        json(&folder, line)["sweep"][1]["turn_order"],
        json(&folder, "sim pig hold-at-20 --games 500 --seats 3")["turn_order"]
    );
    let rows = folder.read("g.csv");
    assert!(rows.lines().count() == 1501 && rows.lines().all(|row| row.matches(',').count() == 18));
    assert_eq!(
        json(&folder, "solve pigs --sweep seats=2,3")["sweep"][1]["win_chance"],
        json(&folder, "solve pigs --seats 3")["win_chance"]
    );
}
