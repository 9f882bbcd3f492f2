//! Plays a run's notable games again, and writes them as transcripts.

use std::path::Path;

use super::Run;
use crate::catalog::Catalog;
use crate::cli::command_line::as_recording;
use crate::cli::{CliError, output};
use crate::session::Session;
use crate::sim::Summary;
use crate::text::{counted, save_atomically};
use crate::transcript::{Recording, Step, label_of};

pub fn notable_games(run: &Run, summary: &Summary, folder: &Path, catalog: &Catalog) -> Result<(), CliError> {
    let notable = [
        ("highest", summary.highest, "The highest score", "point"),
        ("lowest", summary.lowest, "The lowest score", "point"),
        ("longest", summary.longest, "The longest game", "roll"),
    ];
    for (name, notable, title, unit) in notable {
        let mut transcript = run.transcript(notable.game);
        let (value, games) = (
            format!("{}{}", if notable.value < 0 { "-" } else { "" }, counted(notable.value.unsigned_abs(), unit)),
            counted(summary.games, "game"),
        );
        transcript.description =
            format!("{title}, {value}: game {} of a run of {games} with seed {}.", notable.game, run.plan.seed);

        transcript.external_bots = catalog.program_names().map(str::to_owned).collect();
        let setup = transcript.setup(&*run.game)?;
        let mut recording = Recording::new(as_recording(&transcript)?);
        let mut record = |_: &Session, line: &str, _| recording.push(Step::Played(line.to_owned()));
        let (replay, _) = transcript.replay_watched(&run.game, &setup, catalog, &mut record)?;
        recording.close_games(&replay.games);

        let path = folder.join(name).with_extension("yaml");
        save_atomically(&path, &recording.text_in(folder))
            .map_err(|error| CliError::file(&path, format_args!("cannot write it: {error}")))?;
        output::diagnostic(&format!("Saved {} ({value})\n", label_of(&path)));
    }
    Ok(())
}
