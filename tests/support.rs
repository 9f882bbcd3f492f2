//! Runs the real binary in a folder of its own.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;

use assert_cmd::Command;
use tempfile::TempDir;

/// A release build to test in place of the one that cargo made, such as an installed one.
static RELEASE_BINARY: LazyLock<Option<String>> = LazyLock::new(|| std::env::var("DICECUP_RELEASE_BINARY").ok());

/// The path of the program under test.
pub fn binary() -> &'static str {
    RELEASE_BINARY.as_deref().unwrap_or(env!("CARGO_BIN_EXE_dicecup"))
}

/// Whether the program under test is a release build. A debug build is several times slower.
#[cfg(unix)]
pub fn is_release() -> bool {
    RELEASE_BINARY.is_some() || !cfg!(debug_assertions)
}

/// A path in this repository.
pub fn repo(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The first block of a manual's page that is in this language and holds this text.
#[cfg(unix)]
pub fn block(page: &str, language: &str, text: &str) -> String {
    let page = fs::read_to_string(repo("docs").join(page)).unwrap();
    let opening = format!("```{language}\n");
    let mut blocks = page.split(&opening).skip(1).map(|rest| rest.split("```").next().unwrap());
    blocks.find(|block| block.contains(text)).unwrap().to_owned()
}

/// A folder in which `transcripts` is as in a clone.
#[cfg(unix)]
pub fn with_suites() -> Folder {
    let folder = Folder::new();
    std::os::unix::fs::symlink(repo("transcripts"), folder.path("transcripts")).unwrap();
    folder
}

/// What a run printed, and its exit code.
#[derive(Debug, PartialEq)]
pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    /// Asserts the exit code.
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "stdout:\n{}\nstderr:\n{}", self.stdout, self.stderr);
        self
    }

    /// Asserts that stdout holds a text.
    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        assert!(self.stdout.contains(text), "no {text:?} in stdout:\n{}\nstderr:\n{}", self.stdout, self.stderr);
        self
    }

    /// Asserts that stderr holds a text.
    #[track_caller]
    pub fn complains(self, text: &str) -> Self {
        assert!(self.stderr.contains(text), "no {text:?} in stderr:\n{}", self.stderr);
        self
    }

    /// `stdout` or `stderr`, by name.
    #[cfg(unix)]
    pub fn stream(&self, name: &str) -> &str {
        if name == "stdout" { &self.stdout } else { &self.stderr }
    }

    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:#?}"))
    }
}

/// A temporary working folder.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        #[cfg(unix)]
        let_children_hear_signals();
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn run(&self, args: &[&str]) -> Run {
        self.pipe(args, "")
    }

    pub fn pipe(&self, args: &[&str], stdin: impl AsRef<[u8]>) -> Run {
        finish(Command::new(binary()).args(args).current_dir(self.0.path()).write_stdin(stdin.as_ref()))
    }
}

/// Runs a command to its end, with a cache folder of its own. The timeout only keeps a hang from stalling the suite.
pub fn finish(command: &mut Command) -> Run {
    let cache = tempfile::tempdir().unwrap();
    for name in ["XDG_CACHE_HOME", "HOME"].into_iter().take(if cfg!(target_os = "macos") { 2 } else { 1 }) {
        if command.get_envs().all(|(given, _)| given != name) {
            command.env(name, cache.path());
        }
    }
    let output = command.env_remove("CLICOLOR_FORCE").timeout(Duration::from_mins(2)).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { code: output.status.code().unwrap_or(-1), stdout: text(output.stdout), stderr: text(output.stderr) }
}

/// Runs dicecup in an empty folder.
pub fn run(args: &[&str]) -> Run {
    Folder::new().run(args)
}

/// Runs dicecup in an empty folder, with text on stdin.
pub fn pipe(args: &[&str], stdin: impl AsRef<[u8]>) -> Run {
    Folder::new().pipe(args, stdin)
}

/// Runs a shell script in a folder, with `dicecup` on the path.
#[cfg(unix)]
pub fn shell(folder: &Folder, script: &str) -> Run {
    let path = format!("{}:{}", Path::new(binary()).parent().unwrap().display(), std::env::var("PATH").unwrap());
    finish(Command::new("sh").args(["-c", script]).env("PATH", path).current_dir(folder.path("")).write_stdin(""))
}

/// In the background or under `nohup`, the tests ignore some signals, and so would every program that they start.
/// A handler that does nothing is not inherited.
#[cfg(unix)]
fn let_children_hear_signals() {
    extern "C" fn nothing(_: libc::c_int) {}
    for signal in [libc::SIGINT, libc::SIGHUP] {
        // SAFETY: all zeros are a valid `sigaction`, the first call only fills it in, and the handler does nothing.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            if libc::sigaction(signal, std::ptr::null(), &raw mut action) == 0 && action.sa_sigaction == libc::SIG_IGN {
                libc::signal(signal, nothing as *const () as libc::sighandler_t);
            }
        }
    }
}

/// Runs a command line, whose words are split as by a shell.
pub fn command(folder: &Folder, line: &str) -> Run {
    folder.run(&shell_words::split(line).unwrap().iter().map(String::as_str).collect::<Vec<_>>())
}

#[track_caller]
pub fn json(folder: &Folder, line: &str) -> serde_json::Value {
    command(folder, &format!("{line} --format json")).exits(0).json()
}

#[track_caller]
pub fn assert_near(found: &serde_json::Value, expected: f64, within: f64) {
    assert!((found.as_f64().unwrap() - expected).abs() <= within, "{found} is not {expected}");
}
