//! The variables that a confined program gets. Any other may hold a secret of the user's.

use std::env;
use std::ffi::OsString;

/// Those that name where a toolchain is, which may then be read.
pub const TOOLCHAINS: [&str; 8] =
    ["JAVA_HOME", "GOROOT", "RUSTUP_HOME", "PYENV_ROOT", "RBENV_ROOT", "PYTHONHOME", "PYTHONUSERBASE", "CONDA_PREFIX"];
/// Lists of folders that hold libraries, which may be read too.
pub const LIBRARIES: [&str; 8] = [
    "LD_LIBRARY_PATH",
    "LIBRARY_PATH",
    "CPATH",
    "C_INCLUDE_PATH",
    "CPLUS_INCLUDE_PATH",
    "CLASSPATH",
    "PYTHONPATH",
    "NODE_PATH",
];
const SETTINGS: &str = "PATH LANG LANGUAGE LC_ALL LC_COLLATE LC_CTYPE LC_MESSAGES LC_NUMERIC LC_TIME TZ USER LOGNAME \
    CC CXX CFLAGS CXXFLAGS CPPFLAGS LDFLAGS LDLIBS ASAN_OPTIONS UBSAN_OPTIONS \
    PYENV_VERSION PYTHONDONTWRITEBYTECODE PYTHONIOENCODING PYTHONUNBUFFERED PYTHONUTF8 RBENV_VERSION RUSTUP_TOOLCHAIN";
/// What a toolchain would look for in the home folder, which is another for the program.
const UNDER_HOME: [(&str, &str); 2] = [("RUSTUP_HOME", ".rustup"), ("PYTHONUSERBASE", ".local")];

pub fn passed_on() -> Vec<(OsString, OsString)> {
    let value_of = |name: &str| {
        env::var_os(name).or_else(|| {
            let (_, folder) = UNDER_HOME.iter().find(|(known, _)| *known == name)?;
            Some(env::home_dir()?.join(folder)).filter(|path| path.is_dir()).map(OsString::from)
        })
    };
    let names = SETTINGS.split(' ').chain(TOOLCHAINS).chain(LIBRARIES);
    names.filter_map(|name| Some((name.into(), value_of(name)?))).collect()
}
