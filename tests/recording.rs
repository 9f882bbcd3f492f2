//! No move of `dicecup play` is lost, and a game that could not be saved does not exit with 0.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use crate::support::{Folder, Run, binary, pipe};

const NEW_GAME: &str = "play pig --players Ann,Bob --seed 2 --record game.yaml";

/// A game on pipes that stay open.
struct Game {
    child: Child,
    stdout: BufReader<ChildStdout>,
}

impl Game {
    fn start(folder: &Folder, args: &str) -> Self {
        let mut command = Command::new(binary());
        command.args(args.split(' ')).current_dir(folder.path(""));
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        Self { stdout: BufReader::new(child.stdout.take().unwrap()), child }
    }

    fn wait_for(&mut self, text: &str) -> &mut Self {
        let mut seen = Vec::new();
        while !seen.ends_with(text.as_bytes()) {
            assert_ne!(self.stdout.read_until(text.as_bytes()[text.len() - 1], &mut seen).unwrap(), 0, "no {text}");
        }
        self
    }

    fn at_prompt(folder: &Folder, args: &str) -> Self {
        let mut game = Self::start(folder, args);
        game.wait_for("for a total of");
        game
    }

    fn hold(&mut self) {
        self.child.stdin.as_mut().unwrap().write_all(b"h\n").unwrap();
        self.wait_for("banks").wait_for("for a total of");
    }

    fn finish(mut self) -> Run {
        drop(self.child.stdin.take());
        let mut stdout = String::new();
        self.stdout.read_to_string(&mut stdout).unwrap();
        let output = self.child.wait_with_output().unwrap();
        Run { code: output.status.code().unwrap_or(-1), stdout, stderr: String::from_utf8(output.stderr).unwrap() }
    }
}

fn words(args: &str) -> Vec<&str> {
    args.split(' ').collect()
}

fn holds(folder: &Folder, name: &str) -> usize {
    folder.read(name).matches("- h\n").count()
}

#[cfg(unix)]
#[test]
fn a_file_in_play_is_refused_to_another_game() {
    let folder = Folder::new();
    folder.run(&words(NEW_GAME)).exits(0);
    std::os::unix::fs::symlink("game.yaml", folder.path("link.yaml")).unwrap();
    let mut first = Game::at_prompt(&folder, "play --resume game.yaml");
    for _ in 0..2 {
        for second in ["play --resume game.yaml", "play --resume link.yaml", "play pig --record game.yaml --force"] {
            folder.pipe(&words(second), "h\nh\n").exits(2).complains("another game is being recorded into it");
        }
        first.hold();
    }
    folder.pipe(&words("play --resume game.yaml --record copy.yaml"), "h\n").exits(0);
    first.finish().exits(0);
    assert_eq!([holds(&folder, "game.yaml"), holds(&folder, "copy.yaml")], [2, 3]);
    folder.run(&words("play --resume game.yaml --record game.yaml --force")).exits(0);
}

#[test]
fn a_file_that_is_edited_meanwhile_is_left_alone_and_the_game_is_saved_beside_it() {
    for moves_after in [0, 2] {
        let folder = Folder::new();
        let mut game = Game::at_prompt(folder.write("game-2.yaml", "taken"), NEW_GAME);
        game.hold();
        folder.write("game.yaml", "# Mine.\n");
        (0..moves_after).for_each(|_| game.hold());
        game.finish().exits(0).complains("this game is now saved in game-3.yaml");
        assert_eq!([folder.read("game.yaml"), folder.read("game-2.yaml")], ["# Mine.\n", "taken"]);
        assert_eq!(holds(&folder, "game-3.yaml"), 1 + moves_after);
    }
}

#[test]
fn a_place_that_cannot_be_written_is_refused_before_play() {
    let folder = Folder::new();
    folder.write("folder/file", "");
    for path in ["missing/game.yaml", "folder", "folder/file/game.yaml"] {
        let refused = folder.pipe(&["play", "pigs", "--force", "--record", path], "2\n2022\n").exits(2);
        assert_eq!(refused.complains(&format!("{path}: cannot record the game")).stdout, "");
    }
}

#[cfg(unix)]
#[test]
fn a_failed_save_is_told_once_and_only_the_last_one_decides_the_exit_code() {
    for recovers in [false, true] {
        let folder = Folder::new();
        let mut game = Game::at_prompt(folder.write("in/other", ""), &NEW_GAME.replace("game.yaml", "in/game.yaml"));
        std::fs::remove_dir_all(folder.path("in")).unwrap();
        (0..2).for_each(|_| game.hold());
        if recovers {
            folder.write("in/other", "");
        }
        let ended = game.finish().exits(if recovers { 0 } else { 2 });
        assert_eq!(ended.stderr.matches("cannot save in/game.yaml").count(), 1);
        assert!(!recovers || holds(&folder, "in/game.yaml") == 2);
    }
}

#[cfg(unix)]
#[test]
fn a_full_disk_is_exit_code_2_even_when_the_reader_has_left() {
    let play = "dicecup play yahtzee --players bot:random,bot:random,bot:random --seed 1 --force --record game.yaml";
    for reader in ["cat", "head -c 60000"] {
        let script = format!("trap '' XFSZ; (ulimit -f 1; {play}; echo \"exit $?\" >&2) | {reader}");
        crate::support::shell(&Folder::new(), &script).complains("could not be saved").complains("exit 2");
    }
}

/// It prints more than a pipe holds, so it cannot end until that is read.
#[cfg(unix)]
const LONG_GAME: &str = "play pig --players bot:random,bot:random --set target=10000 --seed 1 --record game.yaml";

#[cfg(unix)]
#[test]
fn a_signal_saves_what_was_shown_of_a_game_of_bots() {
    use rustix::process::{Pid, Signal, kill_process};
    use std::os::unix::process::ExitStatusExt;

    for signal in [Signal::TERM, Signal::HUP, Signal::INT] {
        let folder = Folder::new();
        let mut game = Game::start(&folder, LONG_GAME);
        game.wait_for("banks").wait_for("banks");
        kill_process(Pid::from_child(&game.child), signal).unwrap();
        assert_eq!(game.child.wait().unwrap().signal(), Some(signal.as_raw()));
        let shown = 2 + game.finish().stdout.matches("banks").count();
        assert!(folder.read("game.yaml").matches("played: h").count() >= shown);
        assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 1);
    }
}

#[test]
fn a_move_is_in_the_file_once_it_is_shown() {
    let folder = Folder::new();
    folder.write("slow.rhai", "fn choose(game) { while game.score > 0 { } hold() }");
    let players = "--players bot:slow.rhai,bot:greedy --max-operations 100000000000";
    let mut game = Game::start(&folder, &format!("play pig --seed 2 --record game.yaml {players}"));
    game.wait_for("slow banks");
    game.child.kill().unwrap();
    game.child.wait().unwrap();
    assert!(folder.read("game.yaml").contains("played: h"));
}

#[cfg(unix)]
#[test]
fn a_closed_pipe_saves_what_was_shown() {
    let folder = Folder::new();
    let shown = crate::support::shell(&folder, &format!("dicecup {LONG_GAME} | head -n 200")).exits(0).stdout;
    assert!(folder.read("game.yaml").matches("played: h").count() >= shown.matches("banks").count().max(1));
}

#[test]
fn a_broken_script_at_a_name_prompt_is_shown_and_asked_for_again() {
    let folder = Folder::new();
    folder.write("syntax.rhai", "fn choose(game) {").write("throws.rhai", "throw \"no\"; fn choose(game) {}");
    for (game, before, after) in [("pig", "Ann, ", "Ann, bot:greedy\nh\n"), ("tiles", "two\nAnn\n", "bot:greedy\nr\n")]
    {
        for script in ["syntax.rhai", "throws.rhai"] {
            let args = ["play", game, "--seed", "2", "--force", "--record", "game.yaml"];
            let played = folder.pipe(&args, format!("{before}bot:{script}\n{after}")).exits(0);
            played
                .complains(&format!("{script}:1:"))
                .prints("its script has an error")
                .prints("Welcome Ann and greedy");
            folder.run(&["replay", "game.yaml"]).exits(0).prints("Welcome Ann and greedy");
        }
    }
    folder.pipe(&["replay"], "{game: pig, inputs: ['Ann, bot:syntax.rhai']}").exits(2).complains("syntax.rhai:1:");
}

/// Its moves depend on both its memory and its generator.
pub const MOODY_BOT: &str =
    "fn choose(game) { this.n = (this.get(\"n\") ?? 0) + 1 + rand(2); game.moves[this.n % game.moves.len()] }";

#[test]
fn a_resumed_game_is_the_game_that_was_never_stopped() {
    let folder = Folder::new();
    folder.write("moody.rhai", MOODY_BOT);
    let play = |file: &str, holds: usize| {
        let args = format!("play pig --players bot:random,Ann,bot:moody.rhai --seed 4 --force --record {file}");
        folder.pipe(&words(&args), "h\n".repeat(holds)).exits(0)
    };
    let whole = play("whole.yaml", 12);
    play("game.yaml", 4);
    folder.pipe(&words("play --resume game.yaml"), "h\n".repeat(4)).exits(0);
    // As if it had been stopped in the middle of the bots' turns.
    let text = folder.read("game.yaml");
    folder.write("game.yaml", &text[..text.rfind("  - played").unwrap()]);
    assert_eq!(folder.pipe(&words("play --resume game.yaml"), "h\n".repeat(4)), whole);
    assert_eq!(folder.read("game.yaml"), folder.read("whole.yaml"));
}

#[test]
fn steps_written_for_a_plain_replay_resume_as_they_replay() {
    for seed in 0..8 {
        let transcript = format!(
            "{{game: pig, seed: {seed}, rolls: [2], players: [bot:random, Ann], inputs: [played: h, h, h, h, h]}}"
        );
        let resumed = Folder::new().write("game.yaml", &transcript).run(&words("play --resume game.yaml"));
        assert_eq!(resumed.exits(0), pipe(&["replay", "--format", "raw"], &transcript));
    }
}

#[cfg(unix)]
#[test]
fn a_line_on_which_the_rules_fail_comes_with_a_command_that_repeats_it() {
    let folder = Folder::new();
    let rules = r#"rules.dice = 3; rules.target = 10000; rules.outcome = |f| if "Side" in f { "wipeout" } else { 1 };"#;
    folder.write("endless.rhai", format!("let rules = game(\"pigs\"); {rules}"));
    let script = "printf '2\\n7\\n' | dicecup play endless.rhai --record game.yaml > /dev/null";
    let failed = crate::support::shell(&folder, script).exits(2).complains("does not end");
    failed.complains("To see it again, run: printf '%s\\n' 2 7 | dicecup play endless.rhai");
    assert!(folder.read("game.yaml").ends_with("inputs:\n  - 2\n"));
}
