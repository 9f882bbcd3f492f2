//! `after` and `outcomes`, and what else a bot is shown.

use super::{assert_near, command, json};
use crate::support::Folder;

/// What `body` prints at a position.
#[track_caller]
fn printed(game: &str, position: &str, body: &str) -> String {
    let folder = Folder::new();
    folder.write("p.rhai", format!("fn choose(game) {{ print({{ {body} }}); game.moves[0] }}"));
    folder.write(
        "g.yaml",
        format!("{{game: {game}, position: {{{position}}}, players: [bot:p.rhai, Ann], dice: typed}}"),
    );
    command(&folder, "replay g.yaml").stderr.lines().next().unwrap_or_default().to_owned()
}

#[test]
fn after_gives_the_next_position_from_the_bots_seat() {
    let pig = "scores: [41, 49], turn_points: 22";
    let describe =
        |made: &str| format!("let it = game.after({made}); [it.need, it.mover, it.seat, it.score, it.win, it.moves]");
    assert_eq!(printed("pig", pig, &describe("hold()")), r#"["roll", 1, 0, 63, (), []]"#);
    assert_eq!(printed("pig", pig, &describe("roll()")), r#"["roll", 0, 0, 41, (), []]"#);
    assert_eq!(printed("pig", pig, "[game.need, game.mover, game.score]"), r#"["move", 0, 41]"#);
    let wins = "game.after(choice(1)).outcomes().filter(|it| it.game.need == \"over\").map(|it| it.game.win)";
    assert_eq!(printed("hog", "scores: [96, 0]", wins), "[1.0, 1.0, 1.0]");
    assert!(printed("pig", pig, "game.outcomes()").contains("`outcomes` needs a position whose `need` is \"roll\""));
    assert!(printed("pig", pig, "game.after(roll()).after(roll())").contains("use `outcomes()`"));
    assert!(printed("hog", "", "game.after(choice(11))").contains("`choice(11)` is not legal"));
}

#[test]
fn outcomes_are_the_distinct_results_with_their_chances() {
    let count = |made: &str| {
        format!(
            "let all = game.after({made}).outcomes(); let chances = all.map(|it| it.chance); [all.len(), (chances.sum() * 1e9).round(), (1.0 / chances.max()).round()]"
        )
    };
    assert_eq!(printed("yahtzee", "dice: [1, 2, 3, 4, 6]", &count("keep([])")), "[252, 1000000000.0, 65.0]");
    assert_eq!(printed("hog", "", &count("choice(2)")), "[21, 1000000000.0, 18.0]");
    // Three dice of three colours, from six green, four yellow and three red: one of each is 72 of 286.
    assert_eq!(
        printed("zombie-dice", "step: counted, value: [0, 0]", &count("choice(\"roll\")")),
        "[10, 1000000000.0, 4.0]"
    );
}

#[test]
fn a_bot_that_looks_ahead_is_compiled_and_has_an_exact_result() {
    let folder = Folder::new();
    let bot = "fn choose(game) {
        let mean = 0.0;
        for it in game.after(roll()).outcomes() {
            mean += it.chance * if it.game.need == \"move\" { it.game.moves[1].points } else if it.game.need == \"over\" { 100 } else { 0 };
        }
        if mean > game.turn_points + 0.01 { roll() } else { hold() }
    }";
    folder.write("ahead.rhai", bot);
    command(&folder, "list pig --speed ahead.rhai").exits(0).prints("Everything is compiled");
    let played = |options: &str| json(&folder, &format!("sim pig ahead.rhai hold-at-20 --games 30 {options}"));
    assert_eq!(played(""), played("--no-compile"));
    // Below 20 a roll gains on average, and a game to 20 never gets past that.
    let worth =
        |bot: &str| json(&folder, &format!("solve pig --set target=20 --bots {bot},best"))["win_chance"][0].clone();
    assert_near(&worth("ahead.rhai"), worth("hold-at-20").as_f64().unwrap(), 1e-9);
    folder.write("endless.rhai", "fn choose(game) { loop { game.after(roll()).outcomes(); } }");
    command(&folder, "sim pig endless.rhai --max-operations 100000").exits(2).complains("100,000 operations");
}

#[test]
fn a_yahtzee_bot_sees_the_others_cards() {
    let folder = Folder::new();
    folder.write("p.rhai", "fn choose(game) { print(game.others.map(|it| [it.seat, it.score, it.upper, it.open.len(), it.filled])); game.moves[0] }");
    folder.write("first.rhai", "fn choose(game) { score(\"Twos\") }");
    folder.write("g.yaml", "{game: yahtzee, rolls: [2, 2, 2, 3, 4], players: [bot:first.rhai, bot:p.rhai, Ann]}");
    command(&folder, "replay g.yaml").complains(r#"[[2, 0, 0, 13, #{}], [0, 6, 6, 12, #{"Twos": 6}]]"#);
}

#[test]
fn a_new_bot_shows_each_field_with_its_comment() {
    let folder = Folder::new();
    let bot = command(&folder, "new bot cant-stop").exits(0).stdout;
    let comment = "// The columns that have a runner, and how high each runner is.\n//   game.reached is [0, 0, ";
    assert!(
        bot.contains(comment) && bot.contains("//   game.moves is [choice(") && !bot.contains("running is []"),
        "{bot}"
    );
    command(&folder, "new bot zombie-dice").prints("// The dice to roll.\n//   game.hand is [");
    let rare = "let rules = new_game(); fn turn(game) { roll(1, 20, rolled) } fn chose(game, it) { end_game() }
        fn rolled(game, die) { if die[0] == 7 { ask(\"?\", [1, 2], chose) } else { end_game() } }";
    command(folder.write("rare.rhai", rare), "new bot rare.rhai").prints("game.moves is [choice(1), choice(2)]");
    command(&folder, "new bot pig").prints("//   game.turn_points is ");
}
