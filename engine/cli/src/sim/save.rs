//! Plays a run's notable games again, and writes them as transcripts.

use std::path::Path;

use dicecup_games::catalog::Catalog;
use dicecup_games::session::Session;
use dicecup_games::sim::Summary;
use dicecup_rules::text::{counted, save_atomically};
use dicecup_transcripts::transcript::{Recording, Step, label_of};

use super::{Args, Run, check_replaceable};
use crate::command_line::as_recording;
use crate::{CliError, output};

/// Each file's name, the start of its description, and what is counted.
const FILES: [(&str, &str, &str); 3] = [
    ("highest.yaml", "The highest score", "point"),
    ("lowest.yaml", "The lowest score", "point"),
    ("longest.yaml", "The longest game", "roll"),
];

/// Makes the folder, and refuses one in which a file would be lost.
pub fn prepare(args: &Args, folder: &Path) -> Result<(), CliError> {
    std::fs::create_dir_all(folder)
        .map_err(|error| CliError::file(folder, format_args!("cannot make the folder: {error}")))?;
    FILES.iter().try_for_each(|(name, title, _)| {
        let is_description = |line: &str| line.starts_with(&format!("# {title}, ")) && line.contains(" of a run of ");
        check_replaceable(args, &folder.join(name), "--save", |head| head.lines().next().is_some_and(is_description))
    })
}

pub fn notable_games(run: &Run, summary: &Summary, folder: &Path, catalog: &Catalog) -> Result<(), CliError> {
    // Again, since the run may have been long.
    prepare(run.args, folder)?;
    let game = run.matchup.game(catalog)?;
    for ((name, title, unit), notable) in FILES.into_iter().zip([summary.highest, summary.lowest, summary.longest]) {
        let mut transcript = run.matchup.transcript(notable.game);
        let (value, games) = (
            format!("{}{}", if notable.value < 0 { "-" } else { "" }, counted(notable.value.unsigned_abs(), unit)),
            counted(summary.games, "game"),
        );
        transcript.description =
            format!("{title}, {value}: game {} of a run of {games} with seed {}.", notable.game, run.args.series.seed);

        transcript.external_bots = catalog.program_names().map(str::to_owned).collect();
        let setup = transcript.setup(&*game)?;
        let mut recording = Recording::new(as_recording(&transcript)?);
        let mut record = |_: &Session, line: &str, _| recording.push(Step::Played(line.to_owned()));
        let (replay, _) = transcript.replay_watched(&game, &setup, catalog, &mut record)?;
        recording.close_games(&replay.games);

        let path = folder.join(name);
        save_atomically(&path, recording.text_in(folder)).map_err(|error| CliError::unwritten(&path, &error))?;
        output::diagnostic(&format!("Saved {} ({value})\n", label_of(&path)));
    }
    Ok(())
}
