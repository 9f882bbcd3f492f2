//! Play in a terminal.

use crate::pty::Player;
use crate::support::{Folder, pipe};

const LEAVING: &str = "The same dice again: ";
const PIG_PROMPT: &str = "Ann, enter 'r' to roll or 'h' to hold for a total of ";

/// Waits until Ann must type, and gives what came before; `None` once the game has ended.
fn await_ann(player: &mut Player) -> Option<String> {
    let (ended, before) = player.wait_for_any(&[Player::PROMPT_MARK, LEAVING]);
    (ended == 0).then(|| before + player.wait_for(": ").as_str())
}

fn best_move(hint: &str) -> String {
    let first_row = hint.lines().skip_while(|line| !line.contains("Type")).nth(1);
    let first_row = first_row.or(hint.lines().find_map(|line| line.strip_prefix("The only move is: "))).unwrap();
    first_row.trim().split("  ").next().unwrap().to_owned()
}

/// Plays a whole game by the first move of each hint. Each move is undone once and made again, and
/// must then lead to the very same screen, the bot's moves included.
fn play_by_hints(game: &str) -> String {
    let folder = Folder::new();
    let mut player = Player::start(
        &folder,
        &format!("play {game} --players Ann,bot:random --seed 2 --fast --record game.yaml"),
        &[],
    );
    await_ann(&mut player).unwrap();
    let mut moves = 0;
    loop {
        player.enter("/hint");
        let best = &best_move(&await_ann(&mut player).unwrap());
        player.enter(best);
        moves += 1;
        let Some(first_time) = await_ann(&mut player) else { break };
        player.enter("/undo");
        assert!(await_ann(&mut player).unwrap().contains(&format!("Took back `{best}`.")));
        player.enter(best);
        assert_eq!(await_ann(&mut player).unwrap(), first_time);
    }
    player.finish();

    let recording = folder.read("game.yaml");
    let report = pipe(&["--format", "json"], &recording).exits(0).json();
    assert_eq!((report["steps"].as_array().unwrap().len(), &report["finished"]), (moves + 1, &true.into()));
    assert!(
        recording.contains("- played: ") && recording.contains("- expect: ") && !recording.contains('/'),
        "{recording}"
    );
    let screen = player.text();
    assert!(screen.contains("│   ●   │") && screen.contains("Final standings:"));
    screen
}

#[test]
fn a_whole_game_of_tiles() {
    assert!(play_by_hints("tiles --set board=own").contains("solved exactly"));
}

#[test]
#[ignore = "slow"]
fn a_whole_game_of_yahtzee() {
    assert!(play_by_hints("yahtzee --set dice=3 --set upper_threshold=20").contains("for your own score"));
}

#[test]
fn a_whole_game_of_pig() {
    assert!(play_by_hints("pig --set target=40").contains("Chance to win"));
}

#[test]
fn an_unsolved_table_gets_an_estimate_that_says_so() {
    let folder = Folder::new();
    let mut player = Player::start(&folder, "play cant-stop --players Ann,Bo --seed 2", &[]);
    player.answer("Climb which columns?", "/hint");
    assert!(player.wait_for("Chance to win").contains("as the bot `expert` estimates them"));
}

#[test]
fn bare_dicecup_opens_the_chooser_where_the_board_does_not_fit() {
    let folder = Folder::new();
    let mut player = Player::start_sized(&folder, "", &[], (80, 20));
    let list = player.answer("Which game?", "99");
    assert!(list.contains("4 shut-the-box") && list.contains("bot:optimal"), "{list}");
    assert!(player.answer("Which game?", "shu").contains("Please type 1 to 22"));
    player.wait_for(Player::PROMPT_MARK);
    player.enter("/help");
    assert!(player.answer(Player::PROMPT_MARK, "/quit").contains("Please type single, two, three or quit."));
    player.wait_for("dicecup play shut-the-box --seed ");
    player.finish();
}

#[test]
fn tab_completes_and_the_up_arrow_repeats() {
    let folder = Folder::new();
    let mut player = Player::start(&folder, "play yahtzee --seed 1 --fast --record game.yaml", &[]);
    player.answer("commas: ", "Ann, bot:gre\t");
    for keys in ["full\t", "\x1b[A", "/q\t"] {
        await_ann(&mut player).unwrap();
        player.enter(keys);
    }
    player.finish();
    let recording = folder.read("game.yaml");
    assert!(
        recording.contains("\"Ann, bot:greedy\"") && recording.matches("  - Full House\n").count() == 2,
        "{recording}"
    );
}

#[test]
fn colour_is_on_unless_it_is_turned_off() {
    let folder = Folder::new();
    let has_color = |flag: &str, environment: &[(&str, &str)]| {
        let mut player = Player::start(&folder, &format!("play pig --players Ann,Bo --seed 2 {flag}"), environment);
        player.answer(PIG_PROMPT, "/quit");
        player.finish();
        (player.raw.windows(5).any(|bytes| bytes == b"\x1b[35m"), player.text().contains('●'))
    };
    assert_eq!(has_color("", &[]), (true, true));
    assert_eq!(has_color("", &[("NO_COLOR", "1")]), (false, true));
    assert_eq!(has_color("--color never", &[("LANG", "C")]), (false, false));
    assert_eq!(has_color("--color always", &[("NO_COLOR", "1")]), (true, true));
    assert_eq!(has_color("", &[("TERM", "dumb")]), (false, false));
}

#[test]
fn ctrl_c_and_ctrl_d_leave_the_terminal_as_it_was() {
    let folder = Folder::new();
    for (game, showing, key) in [
        ("pig", "commas: ", "\x03"),
        ("pig", "commas: ", "\x04"),
        ("pigs --players A,B --set target=9000", "lands", "\x03"),
    ] {
        let mut player = Player::start(&folder, &format!("play {game} --seed 7"), &[]);
        player.wait_for(showing);
        player.press(key);
        player.wait_for(&format!("Seed 7. {LEAVING}dicecup play pig"));
        player.finish();
    }
}

#[test]
fn ctrl_c_leaves_a_dumb_terminal_too_and_an_unsaved_game_is_mentioned() {
    let folder = Folder::new();
    let mut player =
        Player::start(folder.write("no/other", ""), "play pig --seed 7 --record no/such.yaml", &[("TERM", "dumb")]);
    player.wait_for("commas: ");
    std::fs::remove_dir_all(folder.path("no")).unwrap();
    player.press("\x03");
    assert!(player.wait_for(LEAVING).contains("could not be saved in no/such.yaml"));
    player.exits(Some(2));
}

#[test]
fn a_signal_leaves_the_terminal_as_it_was() {
    use rustix::process::Signal;

    let folder = Folder::new();
    for (args, showing) in [
        ("play pig", "commas: "),
        ("play pigs --players A,B --set target=9000", "lands"),
        ("play", Player::PROMPT_MARK),
    ] {
        for signal in [Signal::TERM, Signal::HUP] {
            let mut player = Player::start(&folder, args, &[]);
            player.wait_for(showing);
            player.signal(signal);
            player.exits(None);
        }
    }
}

#[test]
fn undo_after_a_resume_leaves_the_bots_as_they_were() {
    let folder = Folder::new();
    folder.write("moody.rhai", crate::recording::MOODY_BOT);
    let args = ["play", "pig", "--players", "Ann,bot:random,bot:moody.rhai", "--seed", "4", "--record"];
    folder.pipe(&[&args[..], &["whole.yaml"]].concat(), "h\n".repeat(8)).exits(0);
    folder.pipe(&[&args[..], &["game.yaml"]].concat(), "h\n".repeat(4)).exits(0);
    let mut player = Player::start(&folder, "play --resume game.yaml --fast", &[]);
    for line in ["h", "/undo", "/undo", "h", "h", "h", "h", "h", "/quit"] {
        await_ann(&mut player).unwrap();
        player.enter(line);
    }
    player.finish();
    assert_eq!(folder.read("game.yaml"), folder.read("whole.yaml"));
}

#[test]
fn save_keeps_off_a_file_in_play_and_asks_again_once_a_file_has_changed() {
    let folder = Folder::new();
    let mut other = Player::start(&folder, "play pig --players Cy,Di --seed 2 --record theirs.yaml", &[]);
    other.wait_for("for a total of");
    let mut player = Player::start(&folder, "play pig --players Ann,Bo --seed 2 --record game.yaml", &[]);
    player.answer(PIG_PROMPT, "/save theirs.yaml");
    player.answer("Replace it? (y/n): ", "y");
    assert!(player.answer(PIG_PROMPT, "/save ./game.yaml").contains("another game is being recorded into it"));
    assert!(player.answer(PIG_PROMPT, "/save copy.yaml").contains("Saved."));
    player.wait_for(PIG_PROMPT);
    folder.write("copy.yaml", "mine");
    player.enter("/save copy.yaml");
    player.answer("Replace it? (y/n): ", "n");
    player.wait_for("Not saved.");
    assert!(folder.read("theirs.yaml").contains("[Cy, Di]") && folder.read("copy.yaml") == "mine");
}

#[test]
fn enter_hurries_the_bots_and_is_no_move() {
    let folder = Folder::new();
    let mut player = Player::start(
        &folder,
        "play yahtzee --players bot:yahtzee-basic,bot:random,bot:random,Ann --seed 1 --record game.yaml",
        &[],
    );
    player.wait_for("Round 1 of 13: yahtzee-basic");
    player.press("\r/quit\r");
    player.finish();
    let recording = folder.read("game.yaml");
    assert!(
        player.text().contains("Round 1 of 13: Ann") && recording.lines().last().unwrap().contains("played"),
        "{recording}"
    );
}

#[test]
fn a_killed_game_is_resumed_and_its_moves_can_still_be_undone() {
    let folder = Folder::new();
    let mut player =
        Player::start(&folder, "play pig --players Ann,bot:greedy --seed 2 --fast --record game.yaml", &[]);
    player.answer(PIG_PROMPT, "h");
    player.wait_for(PIG_PROMPT);
    let (after_one, shown) = (folder.read("game.yaml"), player.wait_for(": "));
    player.enter("h");
    player.wait_for(PIG_PROMPT);
    drop(player);

    let mut player = Player::start(&folder, "play --resume game.yaml --fast", &[]);
    assert_eq!(await_ann(&mut player).unwrap().matches("Ann banks").count(), 2);
    player.enter("/undo");
    assert!(await_ann(&mut player).unwrap().ends_with(&format!("{PIG_PROMPT}{shown}")));
    assert_eq!(folder.read("game.yaml"), after_one);
}

#[test]
fn save_asks_before_it_replaces_a_file() {
    let folder = Folder::new();
    let mut player = Player::start(folder.write("mine.yaml", "mine"), "play pig --players Ann,Bo --seed 2", &[]);
    player.answer(PIG_PROMPT, "/save mine.yaml");
    player.answer("Replace it? (y/n): ", "n");
    player.answer(PIG_PROMPT, "/save no/such.yaml");
    assert_eq!(folder.read("mine.yaml"), "mine");
    assert!(player.answer(PIG_PROMPT, "/save mine.yaml").contains("Cannot save no/such.yaml"));
    player.answer("Replace it? (y/n): ", "y");
    player.wait_for("Saved.");
    assert!(folder.read("mine.yaml").contains("players: [Ann, Bo]"));
}

#[test]
fn a_game_saves_itself_once_it_has_begun() {
    let folder = Folder::new();
    let mut player = Player::start(&folder, "play pig --seed 2", &[]);
    player.wait_for("commas: ");
    assert!(!folder.path("state").exists());
    player.enter("Ann, Bo");
    player.answer(PIG_PROMPT, "bank");
    player.answer("for a total of", "/quit");
    player.wait_for("Saved. To go on: dicecup play --resume ");
    player.finish();
    assert!(folder.read("state/dicecup/games/pig-1.yaml").ends_with("  - hold\n"));
}

#[test]
fn what_the_dialogue_would_refuse_is_understood_or_pointed_to_its_command() {
    let folder = Folder::new();
    let mut player = Player::start(&folder, "play yahtzee --players Ann --seed 1 --fast --record game.yaml", &[]);
    await_ann(&mut player).unwrap();
    let mut answer = |line: &str| {
        player.enter(line);
        await_ann(&mut player).unwrap()
    };
    for word in ["help", "quit", "undo"] {
        assert!(answer(word).contains(&format!("To do that, type /{word}.")));
    }
    assert!(answer("yahtzee").contains("/undo takes it back"));
    assert!(!answer("chance").contains("/undo"));
    for line in ["3 of a kind", "sm straight", "1s", "6s", "roll", "bank"] {
        answer(line);
    }
    let lines = ["chance", "three of a kind", "small straight", "ones", "sixes", "all", "bank"];
    let recording = folder.read("game.yaml");
    assert!(recording.ends_with(&lines.map(|line| format!("  - {line}\n")).concat()), "{recording}");

    let mut player = Player::start(&folder, "play tiles --seed 1 --fast", &[]);
    for line in ["help", "single", "quit", "roll", "/quit"] {
        player.answer(Player::PROMPT_MARK, line);
    }
    player.finish();
    assert!(
        ["type /help", "Welcome quit", "Sum: "].iter().all(|text| player.text().contains(text)),
        "{}",
        player.text()
    );
}
