//! The plain dialogue, for when stdin or stdout is not a terminal.

use std::io::{self, BufRead, BufReader, Read};
use std::sync::mpsc::{self, Receiver, Sender};

use dicecup_games::session::Waiting;
use dicecup_rules::dialogue::Printed;
use dicecup_rules::limits::LINE_BYTES;
use dicecup_script::with_large_stack;
use dicecup_transcripts::live::{LiveGame, RecordFile};
use dicecup_transcripts::transcript::{Lined, Recording, Step};

use super::driver::{Driver, tell};
use crate::{CliError, output};

/// How far the game may be ahead of its file.
const MOST_UNSAVED: usize = 4096;

/// What one input or move has added to the recording, and printed.
struct Progress {
    steps: Vec<Lined<Step>>,
    rolls: Vec<Lined<String>>,
    printed: Printed,
    /// Told once it has been shown.
    receipt: Sender<()>,
}

/// Plays the game. Each move is saved before it is shown, by another thread, so that one save can serve many.
pub fn play(driver: &mut Driver) -> Result<(), CliError> {
    let Some(mut file) = driver.file.take() else {
        return converse(driver, &mut |_, printed, _| output::dialogue(&printed));
    };
    let copy = driver.game.recording.clone();
    let mut sent = (copy.transcript().steps.len(), copy.transcript().rolls.len());
    let (sender, unsaved) = mpsc::sync_channel(MOST_UNSAVED);
    let result = std::thread::scope(|scope| {
        let mut saver = Some(scope.spawn(|| save_and_show(unsaved, copy, &mut file)));
        let mut outcome = move || saver.take().and_then(|saver| saver.join().ok()).unwrap_or(Ok(()));
        let played = converse(driver, &mut |recording, printed, must_wait| {
            let (all, (receipt, shown)) = (recording.transcript(), mpsc::channel());
            let (steps, rolls) = (all.steps[sent.0..].to_vec(), all.rolls[sent.1..].to_vec());
            sent = (all.steps.len(), all.rolls.len());
            let is_taken = sender.send(Progress { steps, rolls, printed, receipt }).is_ok();
            // The saver stops only if it cannot show.
            if is_taken && (!must_wait || shown.recv().is_ok()) { Ok(()) } else { outcome() }
        });
        drop(sender);
        outcome().and(played)
    });
    driver.file = Some(file);
    result
}

#[expect(clippy::needless_pass_by_value, reason = "dropping the receiver tells the game to stop")]
fn save_and_show(unsaved: Receiver<Progress>, mut saved: Recording, file: &mut RecordFile) -> Result<(), CliError> {
    while let Ok(first) = unsaved.recv() {
        let mut batch: Vec<Progress> = std::iter::once(first).chain(unsaved.try_iter().take(MOST_UNSAVED)).collect();
        for progress in &mut batch {
            saved.extend(std::mem::take(&mut progress.steps), std::mem::take(&mut progress.rolls));
        }
        tell(file.keep(&saved), &file.path);
        for Progress { printed, receipt, .. } in batch {
            output::dialogue(&printed)?;
            let _ = receipt.send(());
        }
    }
    Ok(())
}

/// Gets the recording, what is new to show, and whether that must be out before the game can go on.
type Show<'a> = &'a mut dyn FnMut(&Recording, Printed, bool) -> Result<(), CliError>;

fn converse(driver: &mut Driver, show: Show) -> Result<(), CliError> {
    let mut input = BufReader::with_capacity(LINE_BYTES, io::stdin().lock());
    let history = std::mem::take(&mut driver.history);
    history.iter().try_for_each(|exchange| output::dialogue(&exchange.printed))?;
    with_large_stack(|| {
        let mut result = driver.step(LiveGame::open);
        loop {
            let (waiting, printed) = (driver.game.session.waiting(), driver.game.session.take_output());
            let may_block =
                matches!(waiting, Waiting::Person | Waiting::Roll { .. }) && !input.buffer().contains(&b'\n');
            show(&driver.game.recording, printed, may_block)?;
            result?;
            result = match waiting {
                Waiting::Ended => return Ok(()),
                Waiting::Bot => driver.step(LiveGame::move_bot),
                Waiting::Person | Waiting::Roll { .. } => match read_line(&mut input)? {
                    Some(line) => driver.step(|game| game.type_line(&line)),
                    None => driver.step(LiveGame::end_input),
                },
            };
        }
    })
}

/// Reads no more of a line than the session needs to see that it is too long.
fn read_line(input: &mut impl BufRead) -> Result<Option<String>, CliError> {
    let mut bytes = Vec::new();
    input.take(LINE_BYTES as u64 + 2).read_until(b'\n', &mut bytes).map_err(CliError::Input)?;
    let line = bytes.strip_suffix(b"\n").map_or(&bytes[..], |line| line.strip_suffix(b"\r").unwrap_or(line));
    Ok((!bytes.is_empty()).then(|| String::from_utf8_lossy(line).into_owned()))
}
