//! `dicecup new autograder`: the folder that Gradescope wants.

use std::path::{Path, PathBuf};
use std::{fs, io};

use dicecup_games::catalog::{Catalog, script_of_game};
use dicecup_programs::process::CommandLine;
use dicecup_programs::program::Suite;
use dicecup_rules::dialogue::is_script_path;
use dicecup_rules::game::Override;
use dicecup_rules::text::{counted, folder_of, joined, quoted, shell_word};
use dicecup_transcripts::check::{GameChange, Score, Verdict};
use dicecup_transcripts::transcript::{Transcript, label_of};

use super::command_line::with_script_embedded;
use super::game_change::GameOptions;
use super::program::RunOptions;
use super::{CliError, output};

const DEFAULT_FOLDER: &str = "autograder";
const DEFAULT_BUILD: &str = "sh -c 'cc -o program ./*.c -lm'";
const DEFAULT_PROGRAM: &str = "./program";

/// Commands, and the Ubuntu packages that bring them.
const PACKAGES: [(&str, &str); 15] = [
    ("cc", "build-essential"),
    ("gcc", "build-essential"),
    ("c++", "build-essential"),
    ("g++", "build-essential"),
    ("make", "build-essential"),
    ("clang", "clang"),
    ("clang++", "clang"),
    ("java", "default-jdk-headless"),
    ("javac", "default-jdk-headless"),
    ("python", "python-is-python3"),
    ("python3", "python3"),
    ("node", "nodejs"),
    ("go", "golang-go"),
    ("rustc", "rustc"),
    ("cargo", "cargo"),
];

const RUNS_ON_GRADESCOPE: bool = cfg!(all(target_os = "linux", target_arch = "x86_64", target_feature = "crt-static"));

#[derive(clap::Args)]
#[command(next_help_heading = "For a suite or an autograder")]
pub struct Options {
    /// The command that builds a submission, as for `grade`. May be repeated
    #[arg(long, value_name = "'CMD ARGS'", requires = "program")]
    build: Vec<CommandLine>,

    /// The command that runs it [default: all its .c files, compiled together]
    #[arg(long, value_name = "'CMD ARGS'")]
    program: Option<CommandLine>,

    #[command(flatten)]
    run: RunOptions,

    #[command(flatten)]
    game: GameOptions,

    /// The folder to write. A suite is added to what is there, and an autograder's must be empty [default: transcripts, or autograder]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// Write into a folder that is not empty, in place of an earlier autograder's files
    #[arg(long)]
    force: bool,
}

impl Options {
    pub fn is_given(&self) -> bool {
        self.program.is_some()
            || self.out.is_some()
            || self.force
            || self.game.is_given()
            || !self.run.for_shell().is_empty()
    }

    /// The folder and the settings, which are all that a suite takes.
    pub fn for_suite(&self) -> Result<(&Path, &[Override]), CliError> {
        let is_plain = self.program.is_none() && !self.force && self.run.for_shell().is_empty();
        let refusal =
            || CliError::Usage("`new transcripts` takes only `--out`, `--set`, `--seed` and `--threads`".into());
        let set = self.game.only_settings().filter(|_| is_plain).ok_or_else(refusal)?;
        Ok((self.out.as_deref().unwrap_or(Path::new("transcripts")), set))
    }

    /// The commands that build, and the one that runs.
    fn commands(&self) -> (Vec<&str>, &str) {
        match &self.program {
            Some(program) => (self.build.iter().map(CommandLine::text).collect(), program.text()),
            None => (vec![DEFAULT_BUILD], DEFAULT_PROGRAM),
        }
    }
}

pub fn write(suite_path: &Path, options: &Options, catalog: &Catalog) -> Result<(), CliError> {
    let folder = options.out.as_deref().unwrap_or(Path::new(DEFAULT_FOLDER));
    // Even an earlier autograder is kept, since its `setup.sh` is there to be edited.
    if !options.force && folder.exists() && !folder.read_dir().is_ok_and(|mut entries| entries.next().is_none()) {
        return Err(CliError::file(folder, "it already exists; name another folder with `--out`, or add `--force`"));
    }
    if folder.join("transcripts").exists() && !folder.join("run_autograder").exists() {
        return Err(CliError::file(
            folder,
            "it is no autograder, and would lose its transcripts; name another with `--out`",
        ));
    }
    let mut change = options.game.change(catalog)?;
    let suite = options.run.sound_suite(&[suite_path.to_owned()], &change, catalog)?;
    let mut files = transcripts(suite_path, &suite)?;
    files.extend(take_script(&mut change)?);
    save(folder, &files, &scripts(options, &change))
        .map_err(|error| CliError::file(folder, format_args!("cannot write it: {error}")))?;

    let verdicts: Vec<Verdict> = suite.verdicts().cloned().collect();
    let (count, worth) = (counted(verdicts.len() as u64, "transcript"), Score::of(&verdicts).max_points);
    let (builds, program) = options.commands();
    output::result(&format!(
        "Wrote {}: {count}, with a total of {worth} to enter as the autograder's points.\n\
         It runs {} in each submission.\n\
         Zip the files in it, not the folder, and upload that: (cd {} && zip -r ../autograder.zip .)\n",
        label_of(folder),
        joined(builds.into_iter().chain([program]).map(quoted), " and then "),
        shell_word(&folder.to_string_lossy()),
    ))?;
    if !RUNS_ON_GRADESCOPE {
        output::warning(format_args!(
            "{} is not a static x86-64 Linux binary, and may not run on Gradescope; put one in its place (see docs/releasing.md)",
            label_of(&folder.join("dicecup"))
        ));
    }
    Ok(())
}

/// Each transcript with its place in the autograder. One that names a script gets the script's source instead.
fn transcripts(suite_path: &Path, suite: &Suite) -> Result<Vec<(PathBuf, String)>, CliError> {
    let above = suite_path.parent().filter(|_| suite_path.file_name().is_some_and(|name| name != "transcripts"));
    let copy = |verdict: &Verdict| {
        let (transcript, text) = Transcript::load_with_text(&verdict.path)?;
        let whole = with_script_embedded(&transcript)?;
        let inside = verdict.path.strip_prefix(above.unwrap_or(suite_path)).unwrap_or(&verdict.path);
        // `grade` would pass over hidden names, and over other extensions.
        let visible: PathBuf =
            inside.iter().map(|part| part.to_string_lossy().trim_start_matches('.').to_owned()).collect();
        let place = Path::new("transcripts").join(visible).with_extension("yaml");
        Ok((place, if whole.game == transcript.game { text } else { whole.to_yaml() }))
    };
    suite.verdicts().map(copy).collect()
}

/// The script that `--game` names, which the change then names by its place in the autograder.
fn take_script(change: &mut GameChange) -> Result<Option<(PathBuf, String)>, CliError> {
    let Some(game) = change.game.as_mut().filter(|game| is_script_path(game)) else {
        return Ok(None);
    };
    let source = script_of_game(game, Path::new("."))?;
    let name = Path::new(game).file_name().unwrap_or_default().to_string_lossy().into_owned();
    *game = if name.starts_with('-') { format!("./{name}") } else { name.clone() };
    Ok(source.map(|source| (name.into(), source.text().to_owned())))
}

fn scripts(options: &Options, change: &GameChange) -> [(&'static str, String); 2] {
    let (builds, program) = options.commands();
    let words = builds.iter().chain([&program]).flat_map(|command| command.split([' ', '\'', '"', ';', '&']));
    let words: Vec<&str> = words.collect();
    let needed = PACKAGES.iter().filter(|(command, _)| words.contains(command));
    let needs = joined(needed.map(|(command, package)| format!("need {command} {package}\n")), "");
    let builds = joined(builds.iter().map(|command| format!(" --build {}", shell_word(command))), "");
    let all = format!("{builds} --program {}{}{}", shell_word(program), options.run.for_shell(), change.options());
    [
        ("setup.sh", include_str!("setup.sh").replace("@NEEDS@", &needs)),
        ("run_autograder", include_str!("run_autograder").replace("@OPTIONS@", &all)),
    ]
}

/// Writes beside the folder and then renames, so that a failure leaves nothing half done.
fn save(folder: &Path, files: &[(PathBuf, String)], scripts: &[(&str, String)]) -> io::Result<()> {
    fs::create_dir_all(folder_of(folder))?;
    let scratch = tempfile::Builder::new().prefix(".dicecup-").tempdir_in(folder_of(folder))?;
    let draft = scratch.path().join(DEFAULT_FOLDER);
    for (place, text) in files {
        fs::create_dir_all(folder_of(&draft.join(place)))?;
        fs::write(draft.join(place), text)?;
    }
    fs::copy(std::env::current_exe()?, draft.join("dicecup"))?;
    for (name, text) in scripts {
        fs::write(draft.join(name), text)?;
        #[cfg(unix)]
        fs::set_permissions(draft.join(name), std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
    }
    if !folder.exists() {
        return fs::rename(draft, folder);
    }
    // The folder may be the one that the user's shell is in, so it is filled and not replaced.
    if folder.join("transcripts").exists() {
        fs::rename(folder.join("transcripts"), scratch.path().join("old"))?;
    }
    draft
        .read_dir()?
        .try_for_each(|entry| entry.and_then(|entry| fs::rename(entry.path(), folder.join(entry.file_name()))))
}
