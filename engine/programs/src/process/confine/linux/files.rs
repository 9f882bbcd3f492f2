//! The Landlock rules.

use std::io;
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};

use landlock::{
    ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, PathBeneath, Ruleset, RulesetAttr, RulesetCreated,
    RulesetCreatedAttr, RulesetError, RulesetStatus, Scope,
};
use rustix::fs::{Mode, OFlags, open};

/// An older kernel lets a program truncate any file.
const OLDEST: ABI = ABI::V3;
/// What a kernel does not know of this one is left out.
const NEWEST: ABI = ABI::V10;
const KEPT_OPEN: usize = 128;
const HANDLE: OFlags = OFlags::PATH.union(OFlags::CLOEXEC);

pub fn is_supported() -> bool {
    Ruleset::default().set_compatibility(CompatLevel::HardRequirement).handle_access(AccessFs::from_all(OLDEST)).is_ok()
}

fn handle(path: impl rustix::path::Arg) -> Option<OwnedFd> {
    open(path, HANDLE, Mode::empty()).ok()
}

/// What every program may read.
#[derive(Debug)]
pub struct Readable {
    open: Vec<OwnedFd>,
    /// Those that are opened for each program, as there are too many to keep open.
    rest: Vec<PathBuf>,
}

impl Readable {
    pub fn new(mut paths: Vec<PathBuf>) -> Self {
        let rest = paths.split_off(paths.len().min(KEPT_OPEN));
        Self { open: paths.iter().filter_map(handle).collect(), rest }
    }

    pub fn rules(&self, built: &Path, writable: [&Path; 2]) -> io::Result<RulesetCreated> {
        let (all, read) = (AccessFs::from_all(NEWEST), AccessFs::from_read(NEWEST));
        let [files, temporary] = writable;
        let own = [(built, read), (files, all), (temporary, all), (Path::new("/dev/null"), all)];
        let own = own.map(|(path, rights)| open(path, HANDLE, Mode::empty()).map(|it| PathBeneath::new(it, rights)));
        let own = own.into_iter().collect::<Result<Vec<_>, _>>()?;
        let rest = self.rest.iter().filter_map(handle).map(|handle| PathBeneath::new(handle, read));
        let create = || -> Result<RulesetCreated, RulesetError> {
            let ruleset = Ruleset::default().handle_access(all)?.handle_access(AccessNet::from_all(NEWEST))?;
            let rules = ruleset.scope(Scope::from_all(NEWEST))?.create()?;
            let rules =
                rules.add_rules(self.open.iter().map(|it| Ok::<_, RulesetError>(PathBeneath::new(it, read))))?;
            rules.add_rules(own.into_iter().chain(rest).map(Ok))
        };
        create().map_err(io::Error::other)
    }
}

/// For the child, since only it has its terminal as `/dev/stdin`, and itself as `/proc/self`.
pub fn restrict(rules: &RulesetCreated) -> io::Result<()> {
    let mut rules = rules.try_clone()?;
    let own = [(c"/proc/self/fd/0", AccessFs::from_file(NEWEST)), (c"/proc/self", AccessFs::from_read(NEWEST))];
    for (handle, rights) in own.into_iter().filter_map(|(path, rights)| Some((handle(path)?, rights))) {
        // A pipe takes no rule, and needs none.
        let _ = (&mut rules).add_rule(PathBeneath::new(handle, rights));
    }
    match rules.restrict_self() {
        Ok(status) if status.ruleset != RulesetStatus::NotEnforced && status.no_new_privs => Ok(()),
        _ => Err(io::Error::from_raw_os_error(libc::EPERM)),
    }
}
