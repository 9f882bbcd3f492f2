//! Reads a script or a trained bot from its file.

use std::path::Path;

use dicecup_rules::dialogue::split_parameters;
use dicecup_rules::limits::SCRIPT_BYTES;
use dicecup_rules::text::{read_bytes, read_file};
use dicecup_script::Source;

use super::CatalogError;
use crate::expert::{BOT_BYTES, TrainedBot};

fn label_of(path: &Path) -> String {
    path.strip_prefix(".").unwrap_or(path).to_string_lossy().into_owned()
}

pub fn read_script(path: impl AsRef<Path>, folder: &Path) -> Result<Source, CatalogError> {
    let path = folder.join(path);
    match read_file(&path, SCRIPT_BYTES) {
        Ok(text) => Ok(Source::new(&label_of(&path), &text)),
        Err(error) => Err(CatalogError::Unreadable { path: label_of(&path), error }),
    }
}

pub fn read_trained(path: &Path, folder: &Path) -> Result<TrainedBot, CatalogError> {
    let path = folder.join(path);
    let bytes =
        read_bytes(&path, BOT_BYTES).map_err(|error| CatalogError::Unreadable { path: label_of(&path), error })?;
    TrainedBot::from_bytes(&bytes).map_err(|error| CatalogError::Untrained { path: label_of(&path), error })
}

/// The folder that the path of a game or a bot starts from: `folder`, unless only `fallback` has the file.
pub fn folder_for<'a>(name: &str, folder: &'a Path, fallback: Option<&'a Path>) -> &'a Path {
    let has_it = |folder: &Path| [name, split_parameters(name).0].iter().any(|path| folder.join(path).is_file());
    fallback.filter(|fallback| !has_it(folder) && has_it(fallback)).unwrap_or(folder)
}
