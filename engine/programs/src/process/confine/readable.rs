//! What a confined program may read and run, beside its own folder.

use std::collections::BTreeSet;
use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use dicecup_rules::text::folder_of;

use super::environment::{LIBRARIES, TOOLCHAINS};

/// Of `/proc`, only what is about the machine: the rest shows other processes' arguments.
const SYSTEM: &str = "/usr /bin /sbin /lib /lib32 /lib64 /snap /nix/store /gnu/store /var/lib/ghc /var/lib/gems \
    /dev/zero /dev/random /dev/urandom /proc/cpuinfo /proc/meminfo /proc/stat /proc/sys/vm \
    /sys/devices/system/cpu /sys/fs/cgroup /sys/kernel/mm";
/// Root owns the secrets of `/etc`, so only what toolchains need is named.
const SETTINGS: &str = "ld.so.* ld-musl* localtime timezone locale.alias passwd group nsswitch.conf os-release terminfo \
    mime.types gitconfig ssl/openssl.cnf pki/tls/openssl.cnf pki/tls/openssl.d crypto-policies clang* fpc* groovy java* \
    maven/m2.conf maven/logging mono perl php* python* R";
/// What a build may call without the user's commands naming it.
const COMPILERS: &str = "cc c++ gcc g++ clang clang++ ld make cmake java javac kotlinc mvn python python3 node tsc \
    go rustc cargo ruby perl ghc dotnet";
const PROGRAM_FOLDERS: [&str; 3] = ["bin", "sbin", "shims"];
/// The parts of any installation. Beside them may be credentials, as in `~/.cargo`, or the user's own work.
const PARTS: &str = "bin lib lib64 libexec include";
/// Those of one that has a folder to itself.
const OWN_PARTS: &str = "share conf boot release jmods pyvenv.cfg *-linux-* ssl/openssl.cnf pkg/tool pkg/include go.env \
    VERSION shims version versions plugins pyenv.d rbenv.d toolchains settings.toml";

/// What the user's options say about reading.
#[derive(Debug, Default)]
pub struct Access {
    /// The words of the commands, of which some are programs and some paths.
    pub words: Vec<String>,
    /// Files and folders that may be read too.
    pub allowed: Vec<PathBuf>,
    /// Those that may not, even inside a folder that may.
    pub hidden: Vec<PathBuf>,
}

/// Whether this is the name of a well-known compiler, interpreter or build tool.
pub fn is_compiler(name: &str) -> bool {
    COMPILERS.split(' ').any(|known| known == name)
}

fn search_path() -> Vec<PathBuf> {
    env::split_paths(&env::var_os("PATH").unwrap_or_default()).filter(|folder| folder.is_absolute()).collect()
}

/// Where the program of this name is.
pub fn on_path(name: &str) -> Option<PathBuf> {
    search_path().into_iter().map(|folder| folder.join(name)).find(|path| path.is_file())
}

/// Files and folders without links in their paths, none of which is inside another.
pub fn paths(access: &Access, variables: &[(OsString, OsString)]) -> Vec<PathBuf> {
    let values = |names: &'static [&str]| {
        let set = variables.iter().filter(move |(name, _)| names.iter().any(|known| name == known));
        set.flat_map(|(_, value)| env::split_paths(value)).filter(|path| path.is_absolute())
    };
    // `/dev/stderr` would be our own terminal.
    let is_path = |word: &&String| {
        word.starts_with('/')
            && word.contains(char::is_alphanumeric)
            && !word.starts_with("/dev/")
            && !word.starts_with("/proc/")
            || word.starts_with("/dev/shm/")
    };
    let named = access.words.iter().filter(is_path).flat_map(|word| matching(word));
    let bare = access.words.iter().map(String::as_str).filter(|word| !word.contains('/'));
    let tools: Vec<PathBuf> = bare.chain(COMPILERS.split(' ')).filter_map(on_path).chain(named).collect();
    let real_tools = real(tools.iter().cloned());
    let folders = tools.iter().chain(&real_tools).map(|tool| folder_of(tool).to_owned()).chain(search_path());
    let folders: BTreeSet<PathBuf> =
        folders.filter(|folder| PROGRAM_FOLDERS.iter().any(|name| folder.ends_with(name))).collect();
    let home = real(env::home_dir());
    let installations = real(folders.iter().map(|folder| folder_of(folder).to_owned()).chain(values(&TOOLCHAINS)));
    let parts = installations.iter().flat_map(|root| parts_of(root, home.first()));

    let system = SYSTEM.split(' ').map(PathBuf::from).chain(inside(Path::new("/etc"), SETTINGS));
    let libraries = values(&LIBRARIES).flat_map(|path| matching(&path.to_string_lossy()));
    let found = real(system.chain(folders).chain(parts).chain(libraries));
    let hidden = real(access.hidden.iter().cloned());
    let private: BTreeSet<PathBuf> =
        hidden.iter().cloned().chain(home.into_iter().filter(|it| it.parent().is_some())).collect();
    let mut readable = BTreeSet::new();
    for path in found.into_iter().chain(real_tools) {
        add_without(path, &private, &mut readable);
    }
    for path in real(access.allowed.iter().cloned()) {
        add_without(path, &hidden, &mut readable);
    }
    readable.iter().filter(|path| !path.ancestors().skip(1).any(|above| readable.contains(above))).cloned().collect()
}

fn real(paths: impl IntoIterator<Item = PathBuf>) -> BTreeSet<PathBuf> {
    paths.into_iter().filter_map(|path| path.canonicalize().ok()).collect()
}

/// The path itself, or else what it stands for in a shell.
fn matching(pattern: &str) -> Vec<PathBuf> {
    if Path::new(pattern).exists() {
        return vec![pattern.into()];
    }
    glob::glob(pattern).into_iter().flatten().flatten().collect()
}

fn inside(folder: &Path, patterns: &str) -> Vec<PathBuf> {
    let folder = glob::Pattern::escape(&folder.to_string_lossy());
    patterns.split(' ').flat_map(|pattern| matching(&format!("{folder}/{pattern}"))).collect()
}

fn parts_of(installation: &Path, home: Option<&PathBuf>) -> Vec<PathBuf> {
    let mut parts = inside(installation, PARTS);
    let is_shared = home.is_some_and(|home| home.starts_with(installation))
        || installation.file_name() == Some(OsStr::new(".local"));
    if !is_shared {
        parts.extend(inside(installation, OWN_PARTS));
        // Go compiles its library from source.
        parts.extend(installation.join("pkg/tool").is_dir().then(|| installation.join("src")));
    }
    parts
}

/// A right to a folder holds for all inside it, so one that holds something hidden is given a part at a time.
fn add_without(path: PathBuf, hidden: &BTreeSet<PathBuf>, readable: &mut BTreeSet<PathBuf>) {
    match hidden.range(path.clone()..).next().filter(|next| next.starts_with(&path)) {
        None => drop(readable.insert(path)),
        Some(next) if *next == path => {}
        Some(_) => {
            let entries = path.read_dir().into_iter().flatten().flatten();
            for entry in entries.filter(|entry| entry.file_type().is_ok_and(|kind| !kind.is_symlink())) {
                add_without(entry.path(), hidden, readable);
            }
        }
    }
}
