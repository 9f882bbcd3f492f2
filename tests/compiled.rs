//! Compiled scripts: `--no-compile`, and `list --speed`.

use crate::support::{Folder, repo, run};

fn path(name: &str) -> String {
    repo(name).to_str().unwrap().to_owned()
}

/// Every script in the repository that runs during play, as a game, its settings and its bots.
fn tables() -> Vec<(Vec<String>, Vec<String>)> {
    let table = |game: &str, bots: &str| {
        let words = |text: &str| {
            text.split(' ').map(|word| if word.contains('/') { path(word) } else { word.to_owned() }).collect()
        };
        (words(game), words(bots))
    };
    let own =
        std::fs::read_dir(repo("tests/own")).unwrap().map(|file| file.unwrap().file_name().into_string().unwrap());
    let mut tables: Vec<_> = own.map(|file| table(&format!("tests/own/{file}"), "greedy random")).collect();
    tables.extend([
        table("cant-stop", "tests/bots/weighted-climber.rhai greedy"),
        table("qwixx", "tests/bots/few-skips.rhai greedy"),
        table("farkle --set target=1000", "greedy random"),
        table("hog --set target=15", "monte-carlo greedy"),
        table("zombie-dice", "greedy random"),
        table("craps", "greedy"),
        table("pig", "hold-at-20 keep-pace"),
        table("pig --set target=10", "monte-carlo greedy"),
        table("pigs", "hold-at-20 keep-pace greedy"),
        table("shut-the-box", "monte-carlo greedy"),
        table("tiles", "greedy random"),
        table("yahtzee", "yahtzee-basic greedy"),
        table("yatzy", "yahtzee-basic greedy"),
        table("yahtzee --set winner=lowest", "yahtzee-basic greedy"),
        table("yahtzee --set order=forced", "yahtzee-basic greedy"),
    ]);
    tables
}

fn words<'a>(parts: &[&'a [String]], rest: &[&'a str], command: &'a str) -> Vec<&'a str> {
    [command]
        .into_iter()
        .chain(parts.iter().flat_map(|part| part.iter().map(String::as_str)))
        .chain(rest.iter().copied())
        .collect()
}

#[test]
fn every_script_plays_the_same_with_no_compile() {
    for (game, bots) in tables() {
        let command =
            words(&[&game, &bots], &["--games", "2", "--seed", "3", "--threads", "1", "--format", "json"], "sim");
        let interpreted = run(&[&command[..], &["--no-compile"]].concat()).exits(0);
        assert_eq!(run(&command).exits(0).stdout, interpreted.stdout, "{command:?}");
    }
}

#[test]
fn no_script_in_the_repository_falls_back() {
    for (game, bots) in tables() {
        run(&words(&[&game, &["--speed".to_owned()], &bots], &[], "list")).exits(0).prints("Everything is compiled");
    }
}

#[test]
fn speed_names_each_line_that_is_left_to_rhai_and_why() {
    let folder = Folder::new();
    let game = "let rules = new_game(); rules.rounds = 1; rules.seats = 1;
        fn turn(game) {
            let double = |number| 2 * number;
            game.score = double.call(2);
            ask(\"?\", [1, 2], chosen)
        }
        fn chosen(game, value) {
            try { game.score = [1][value]; } catch { game.score = 0; }
            if value == 3 { print(value); }
            end_turn()
        }";
    folder.write("slow.rhai", game).write("bot.rhai", "fn choose(game) {\n    Fn(\"pick\").call(game.moves)\n}");
    insta::assert_snapshot!(folder.run(&["list", "slow.rhai", "--speed", "bot.rhai"]).exits(0).stdout);
    run(&["list", "pig", "--speed"]).exits(0).prints("nothing to compile");
    run(&["list", "pig", "--speed", "nobody"]).exits(2).complains("nobody");
}

#[test]
fn a_bot_keeps_its_memory_and_its_dice_when_a_call_falls_back() {
    let folder = Folder::new();
    let bot = "fn choose(game) {
        if \"seen\" !in this { this.seen = []; }
        this.seen.push(rand(100));
        if this.seen.len() % 3 == 0 { print(this.seen); }
        if this.seen.len() == 4 { this.stored = game; }
        game.moves[(this.seen.sum() + game.rules.target) % game.moves.len()]
    }";
    folder.write("bot.rhai", bot);
    let command = ["play", "pig", "--set", "target=30", "--players", "bot:bot.rhai,bot:bot.rhai", "--seed", "4"];
    let [compiled, interpreted] =
        [&command[..], &[&command[..], &["--no-compile"]].concat()].map(|words| folder.run(words).exits(0));
    assert!(compiled.stderr.lines().count() >= 3 && compiled.stderr.contains(", 68, 84, 40]"), "{}", compiled.stderr);
    assert_eq!((compiled.stdout, compiled.stderr), (interpreted.stdout, interpreted.stderr));
}
