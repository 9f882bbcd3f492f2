//! Reads a script from its file.

use std::path::Path;

use dicecup_rules::dialogue::split_parameters;
use dicecup_rules::limits::SCRIPT_BYTES;
use dicecup_rules::text::read_file;
use dicecup_script::Source;

use super::CatalogError;

pub fn read_script(path: impl AsRef<Path>, folder: &Path) -> Result<Source, CatalogError> {
    let path = folder.join(path);
    let label = path.strip_prefix(".").unwrap_or(&path).to_string_lossy();
    match read_file(&path, SCRIPT_BYTES) {
        Ok(text) => Ok(Source::new(&label, &text)),
        Err(error) => Err(CatalogError::Unreadable { path: label.into_owned(), error }),
    }
}

/// The folder that the path of a game or a bot starts from: `folder`, unless only `fallback` has the file.
pub fn folder_for<'a>(name: &str, folder: &'a Path, fallback: Option<&'a Path>) -> &'a Path {
    let has_it = |folder: &Path| [name, split_parameters(name).0].iter().any(|path| folder.join(path).is_file());
    fallback.filter(|fallback| !has_it(folder) && has_it(fallback)).unwrap_or(folder)
}
