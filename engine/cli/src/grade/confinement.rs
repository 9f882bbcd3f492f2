//! The options that say what submissions may reach.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use dicecup_programs::class::Named;
use dicecup_programs::process::{Access, Confinement};
use dicecup_rules::limits::MIB;

use crate::CliError;

const MOST_MIB: i64 = 1 << 20;

#[derive(clap::Args)]
#[command(next_help_heading = "Confinement")]
pub struct ConfinementOptions {
    /// The memory that a run may take, in all its processes. A build may take 2048, or this if it is more
    #[arg(long, value_name = "MIB", default_value_t = 512, value_parser = clap::value_parser!(u32).range(1..=MOST_MIB))]
    memory: u32,

    /// Let submissions read and run this file or folder too. May be repeated
    #[arg(long, value_name = "PATH")]
    allow: Vec<PathBuf>,

    /// Run submissions with all your rights, and no limit on memory. Only for a container that you throw away
    #[arg(long, conflicts_with_all = ["memory", "allow"])]
    unconfined: bool,
}

impl ConfinementOptions {
    /// What keeps submissions from `hidden` and from each other's copies in `scratch`, unless the user wants nothing.
    pub fn set_up(
        &self,
        named: &Named,
        mut hidden: Vec<PathBuf>,
        scratch: &Path,
    ) -> Result<Option<Arc<Confinement>>, CliError> {
        if self.unconfined {
            return Ok(None);
        }
        for path in &self.allow {
            let real =
                path.canonicalize().map_err(|error| CliError::file(path, format_args!("cannot allow it: {error}")))?;
            if hidden.iter().any(|hidden| hidden.canonicalize().is_ok_and(|hidden| hidden == real)) {
                return Err(CliError::file(path, "cannot allow it: it is the suite, a submission or a report"));
            }
        }
        hidden.push(scratch.to_owned());
        let access = Access { words: named.words().to_vec(), allowed: self.allow.clone(), hidden };
        let confinement = Confinement::new(&access, (self.memory as usize).saturating_mul(MIB), scratch);
        confinement.map(|confinement| Some(Arc::new(confinement))).map_err(|reason| {
            CliError::Usage(format!(
                "cannot confine the submissions: {reason}. `--unconfined` runs them with all your rights; \
                 use it only in a container or a virtual machine that you throw away"
            ))
        })
    }
}
