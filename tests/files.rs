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
    folder.run(&["check", "mes jeux"]).exits(0).prints("1 passed");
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

#[cfg(unix)]
mod failing {
    use std::process::{Command, Stdio};

    use crate::support::{DICECUP, Folder, shell};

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
            "check .",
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
            let output = Command::new(DICECUP)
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
            .exits(0)
            .prints("Goodbye")
            .complains("cannot save a.yaml");
        assert_eq!([folder.read("a.snap"), folder.read("a.yaml")], ["old", "game: tiles\n"]);
        assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 2);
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
