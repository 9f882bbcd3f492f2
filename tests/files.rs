//! Files as people save them, and disks and pipes as they fail.

use crate::support::Folder;

const TRANSCRIPT: &str = "game: règle.rhai\nseed: 7\nplayers: [Zoë, bot:my bot.rhai, bot:greedy]\ninputs:\n  - h\n  - expect: |\n      Zoë banks\n";
const VARIANT: &str = "// Short.\nlet rules = game(\"pig\");\nrules.target = 30; // règle\n";
const BOT: &str = "fn choose(game) {\n    hold()\n}\n";

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(bytes).collect()
}

fn screen(transcript: &str, save: fn(&str) -> Vec<u8>) -> String {
    let folder = Folder::new();
    for (name, text) in [("partie.yml", transcript), ("règle.rhai", VARIANT), ("my bot.rhai", BOT)] {
        folder.write(&format!("mes jeux/été/{name}"), save(text));
    }
    folder.run(&["check", "--no-snapshots", "mes jeux"]).exits(0).prints("1 passed");
    folder.run(&["replay", "mes jeux/été/partie.yml"]).exits(0).stdout
}

#[test]
fn every_way_of_saving_gives_the_same_screen() {
    let plain = screen(TRANSCRIPT, |text| text.into());
    let ways: [fn(&str) -> Vec<u8>; 5] = [
        |text| format!("\u{feff}{text}").into(),
        |text| text.replace('\n', "\r\n").into(),
        |text| text.trim_end().into(),
        |text| utf16(text, u16::to_le_bytes),
        |text| utf16(text, u16::to_be_bytes),
    ];
    for save in ways {
        assert_eq!(screen(TRANSCRIPT, save), plain);
    }
    let spellings = [
        format!("%YAML 1.2\n---\n{TRANSCRIPT}...\n"),
        format!("---\n{TRANSCRIPT}---\n"),
        TRANSCRIPT.replace("seed: 7", "seed: '7'\nversion: \"1\"\nrng: ChaCha8\nset: {TARGET: '30'}"),
        TRANSCRIPT.replace("bot:greedy", "BOT: Greedy"),
        TRANSCRIPT.replace("règle.rhai", "PIG\nset: {target: 30}"),
    ];
    for spelling in spellings {
        assert_eq!(screen(&spelling, |text| text.into()), plain, "{spelling}");
    }
}

#[test]
fn a_resumed_file_keeps_its_layout_and_comments() {
    let cases = [
        ("inputs: [2 # count\n]\ngame: pigs\n", "inputs: [2, # count\n  \"007\",\n"),
        ("game: pigs\ninputs:\n  -\n    2\n", "game: pigs\ninputs:\n  -\n    2\n  - \"007\"\n"),
        ("inputs:\n  - 2\n# The game.\ngame: pigs\n", "points!\n# The game.\ngame: pigs\n"),
    ];
    for (before, part) in cases {
        let folder = Folder::new();
        folder.write("a.yaml", before).pipe(&["play", "--resume", "a.yaml"], "007\n").exits(0);
        assert!(folder.read("a.yaml").contains(part), "{}", folder.read("a.yaml"));
        folder.run(&["check", "--no-snapshots", "a.yaml"]).exits(0);
    }
}

#[cfg(unix)]
mod failing {
    use std::os::unix::process::{CommandExt, ExitStatusExt};
    use std::process::{Command, Stdio};

    use crate::support::{Folder, binary, shell};

    #[test]
    fn a_closed_pipe_ends_every_command_quietly() {
        let folder = Folder::new();
        folder.write(
            "a.yaml",
            "{game: pig, players: [bot:random, bot:random], set: {target: 9}, inputs: [expect: wins]}",
        );
        let commands = [
            "replay a.yaml",
            "replay a.yaml --format raw",
            "check --no-snapshots .",
            "play pigs --seed 1 --players A,B",
            "sim pigs",
            "solve pigs",
            "review a.yaml",
            "list",
            "new bot pig",
            "completions zsh",
            "--help",
        ];
        for command in commands {
            let (reader, writer) = std::io::pipe().unwrap();
            drop(reader);
            let output = Command::new(binary())
                .args(command.split(' '))
                .current_dir(folder.path(""))
                .stdin(Stdio::null())
                .stdout(writer)
                .output()
                .unwrap();
            assert_eq!(
                (output.status.code(), String::from_utf8_lossy(&output.stderr).as_ref()),
                (Some(0), ""),
                "{command}"
            );
        }
    }

    /// A limit on the size of files fails a write as a full disk does, and needs no special rights.
    const FULL_DISK: &str = "trap '' XFSZ; ulimit -f 0;";

    #[test]
    fn a_full_disk_leaves_the_old_snapshot_and_recording_whole() {
        let folder = Folder::new();
        folder.write("a.yaml", "game: tiles\n").write("a.snap", "old");
        shell(&folder, &format!("{FULL_DISK} dicecup check --update a.yaml")).exits(2).prints("cannot write a.snap");
        shell(&folder, &format!("{FULL_DISK} echo quit | dicecup play --resume a.yaml"))
            .exits(2)
            .prints("Goodbye")
            .complains("cannot save a.yaml");
        assert_eq!([folder.read("a.snap"), folder.read("a.yaml")], ["old", "game: tiles\n"]);
        assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 2);
    }

    #[test]
    fn a_signal_leaves_no_temporary_file() {
        let folder = Folder::new();
        for number in 0..2000 {
            folder.write(&format!("{number}.yaml"), "game: tiles\n");
        }
        let temporary_files = || {
            let names = folder.path("").read_dir().unwrap().map(|entry| entry.unwrap().file_name());
            names.filter(|name| name.as_encoded_bytes().starts_with(b".")).count()
        };
        for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP] {
            shell(&folder, "rm -f *.snap").exits(0);
            let mut command = Command::new(binary());
            command.args(["check", "--update", ".", "--threads", "16"]).current_dir(folder.path(""));
            let heed = move || {
                // SAFETY: `signal` takes only numbers, and may be called after a fork.
                unsafe { libc::signal(signal, libc::SIG_DFL) };
                Ok(())
            };
            // SAFETY: the closure calls nothing else.
            let mut dicecup = unsafe { command.pre_exec(heed) }.stdout(Stdio::null()).spawn().unwrap();
            while temporary_files() == 0 {
                assert_eq!(dicecup.try_wait().unwrap(), None);
            }
            // SAFETY: `kill` takes only numbers, and this one is of our own child, which has not been reaped.
            unsafe { libc::kill(dicecup.id() as libc::pid_t, signal) };
            assert_eq!((dicecup.wait().unwrap().signal(), temporary_files()), (Some(signal), 0));
        }
    }

    #[test]
    fn the_signal_for_a_file_too_large_leaves_no_temporary_file() {
        let folder = Folder::new();
        let run = shell(&folder, "(ulimit -c 0; ulimit -f 0; dicecup sim pigs --games 2 --save .) > /dev/null; ls -A");
        assert_eq!(run.exits(0).stdout, "");
    }

    #[test]
    fn a_pipe_is_read_only_where_the_command_names_it() {
        let folder = Folder::new();
        folder.write("t/a.yaml", "{game: tiles, inputs: [expect: Menu]}");
        shell(&folder, "mkfifo t/p.yaml t/p.rhai; ln -s /dev/zero t/z.yml; dicecup check --no-snapshots t")
            .exits(0)
            .prints("1 passed");
        shell(&folder, "cat t/a.yaml | dicecup check /dev/stdin").exits(0);
        shell(&folder, "cat t/a.yaml > t/p.yaml & dicecup replay t/p.yaml").exits(0).prints("Menu");
        shell(&folder, "dicecup replay t/a.yaml | dicecup replay t/a.yaml --snapshot /dev/stdin").exits(0);

        folder.write("t/b.yaml", "game: p.rhai").write("t/c.yaml", "{game: pig, players: [A, bot:p.rhai]}");
        for command in ["mkfifo t/a.snap; dicecup check t", "dicecup check --update t"] {
            let report = shell(&folder, command).exits(2).stdout;
            assert_eq!(report.matches("it is not a regular file").count(), 3, "{report}");
        }
    }

    #[test]
    fn a_read_only_snapshot_is_left_alone_and_a_link_is_followed() {
        let folder = Folder::new();
        folder.write("a.yaml", "game: tiles\n").write("kept/real", "old");
        shell(&folder, "ln -s kept/real a.snap; chmod 444 kept/real; dicecup check --update a.yaml")
            .exits(2)
            .prints("read-only");
        assert_eq!(folder.read("kept/real"), "old");
        shell(&folder, "chmod 640 kept/real; dicecup check --update a.yaml && ls -l kept/real")
            .exits(0)
            .prints("-rw-r-----");
        assert!(folder.read("kept/real").contains("Main Menu"));
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn output_that_cannot_be_written_is_an_error() {
        shell(&Folder::new(), "dicecup list > /dev/full").exits(2).complains("cannot write the output");
    }
}
