//! Undo where the dice are typed, and in a resumed file.

use std::fs;

use dicecup_games::catalog::Catalog;
use dicecup_games::session::{Detail, Waiting};

use super::{LiveGame, RecordFile, SaveNews};
use crate::transcript::{Recording, Transcript};

#[test]
fn undo_takes_back_typed_throws_and_moves_one_by_one() {
    let catalog = Catalog::default();
    let named = Transcript::parse("{game: pig, dice: typed, players: [Ann, bot:greedy]}", "", ".".as_ref()).unwrap();
    let mut game =
        LiveGame::new(&named.load_game(&catalog).unwrap(), named.clone(), named, Detail::Lines, &catalog).unwrap();
    game.open().unwrap();
    let mut history = Vec::new();
    for line in ["4", "r", "5", "h", "6", "2"] {
        history.push((line, game.recording.transcript().to_yaml(), game.session.waiting()));
        game.type_line(line).unwrap();
        while game.session.waiting() == Waiting::Bot {
            game.move_bot().unwrap();
        }
    }
    for (line, recorded, waiting) in history.into_iter().rev() {
        assert_eq!(game.undo().unwrap().unwrap().0, line);
        assert_eq!((game.recording.transcript().to_yaml(), game.session.waiting()), (recorded, waiting));
    }
    assert!(game.undo().unwrap().is_none());
}

/// Resumes a file with these steps, undoes its last move, and gives the files that there are then.
fn after_undo(steps: &str) -> (String, Option<String>) {
    let (folder, catalog) = (tempfile::tempdir().unwrap(), Catalog::default());
    let (path, head) = (folder.path().join("u.yaml"), "game: pig\nplayers: [Ann, Bob]\nrolls: [2, 3, 4]\ninputs:\n");
    fs::write(&path, format!("{head}{steps}")).unwrap();
    let (transcript, text) = Transcript::load_with_text(&path).unwrap();
    let rules = transcript.load_game(&catalog).unwrap();
    let recording = Recording::resume(&text, transcript).unwrap();
    let mut file = RecordFile::claim(&path).unwrap().holding(&recording);
    let (mut game, _) = LiveGame::resume(&rules, recording, Detail::Lines, &catalog).unwrap();
    game.undo().unwrap().unwrap();
    let is_spared = matches!(file.keep(&game.recording), Some(SaveNews::Spared(_)));
    game.type_line("h").unwrap();
    assert!(file.keep(&game.recording).is_none());
    let read = |name: &str| Some(fs::read_to_string(folder.path().join(name)).ok()?.replace(head, ""));
    assert_eq!(is_spared, read("u-2.yaml").is_some());
    (read("u.yaml").unwrap(), read("u-2.yaml"))
}

#[test]
fn undo_goes_on_in_a_copy_where_it_would_cut_what_a_person_wrote() {
    for last in ["  - r\n  - expect: Ann\n", "  - r\n  - reject: Zoe\n", "  - r # why\n"] {
        let steps = format!("  - r\n{last}");
        assert_eq!(after_undo(&steps), (steps, Some("  - r\n  - h\n".to_owned())));
    }
    assert_eq!(after_undo("  - r\n  - expect: Ann\n  - r\n"), ("  - r\n  - expect: Ann\n  - h\n".to_owned(), None));
}
