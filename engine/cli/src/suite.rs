//! `dicecup new transcripts`.

use std::fmt::Write;

use dicecup_games::catalog::Catalog;
use dicecup_rules::text::{and_list, counted, shell_word};
use dicecup_script::Options;
use dicecup_transcripts::check::{Covered, GameChange, Snapshots, discover, judge_by_snapshot};
use dicecup_transcripts::suite::{Catches, Request, Suite, write_suite};
use dicecup_transcripts::transcript::label_of;

use super::{CliError, Outcome, output, report};

pub fn write(request: &Request, catalog: &Catalog) -> Result<Outcome, CliError> {
    let (files, catches) = match write_suite(request, catalog)? {
        Suite::Written { files, catches } => (files, catches),
        Suite::Failing(failures) => {
            for (path, error) in &failures {
                output::error(&error.cause);
                output::result(&format!(
                    "{} shows this, and fails `check` until the script is mended.\n",
                    label_of(path)
                ))?;
            }
            output::result("Mend the script, and run this again for the rest of its suite.\n")?;
            return Ok(Outcome::CheckFailed);
        }
    };
    let folder = label_of(request.folder);
    let mut text = match files.len() as u64 {
        0 => format!("{folder} already shows all that was found, so nothing was added.\n"),
        count => format!("Wrote {} with snapshots to {folder}:\n", counted(count, "transcript")),
    };
    files.iter().filter_map(|file| file.file_name()).for_each(|name| _ = writeln!(text, "  {}", name.display()));
    if let Some(Catches { tried, caught, left, mut unseen }) = catches {
        // What `check` would count, with the transcripts that were there.
        let coverage = std::sync::Arc::default();
        let catalog = catalog.with_options(Options::silenced).counting(&coverage);
        for path in discover(&[request.folder.to_owned()]).transcripts {
            judge_by_snapshot(&path, &GameChange::default(), &catalog, Snapshots::Ignore);
        }
        let _ = write!(text, "\n{}", report::coverage::for_people(&Covered::all(&coverage), true));
        let _ = write!(
            text,
            "Of {} to one number or operator, the suite notices {caught}.",
            counted(tried as u64, "change")
        );
        text.extend((left > 0).then(|| format!(" It has no room for {left} more.")));
        if !unseen.is_empty() {
            let count = unseen.len();
            unseen.dedup();
            let (noun, lines) =
                (if unseen.len() == 1 { "line" } else { "lines" }, and_list(unseen.iter().map(usize::to_string)));
            let _ = write!(text, "\nThe other {count} changed no game that was tried: see {noun} {lines}.");
        }
        text.push('\n');
    }
    if !files.is_empty() {
        let command = format!("dicecup check {}", shell_word(&request.folder.to_string_lossy()));
        let _ = writeln!(text, "\nThe snapshots hold what the game does now, so read them. Then: {command}");
    }
    output::styled_result(&text)?;
    Ok(Outcome::Success)
}
