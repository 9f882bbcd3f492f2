//! Writes a release's results and recordings, with that release's binary.

use std::fs;
use std::path::Path;

use super::case::{self, Format};
use super::stage::{Stage, copy_file, copy_folder};

pub fn freeze(release: &Path, binary: &Path) {
    assert!(!release.join("results").exists(), "{} is frozen already", release.display());
    let stage = Stage::new(release, binary);
    let staged = |path: &str| stage.folder.path(path);
    fs::create_dir(staged("results")).unwrap();
    for case in case::read_all(release) {
        let run = stage.run_case(&case);
        assert_eq!(run.code, case.exit, "{}: {}", case.name, run.stderr);
        for (stream, format) in case.streams() {
            let text = match format {
                // On one line and without its wording, a report is half the size.
                Format::Json => format!("{}\n", case.outcome(&run)[stream]),
                Format::Text | Format::Csv => run.stream(stream).to_owned(),
            };
            fs::write(case.result_file(&staged(""), stream), text).unwrap();
        }
        for name in case.recordings(&staged("out")) {
            let recording = format!("recordings/{name}");
            copy_file(&staged("out").join(name), &staged(&recording));
            stage.run(&["check", "--update", &recording], "").exits(0);
        }
    }
    // Only now, so that a failed case leaves nothing half frozen.
    for name in ["recordings", "results"] {
        copy_folder(&staged(name), release);
    }
    fs::write(release.join("corrections.yaml"), "# Results that this release got wrong: see docs/releasing.md.\n")
        .unwrap();
}
