//! `data("table.json")`.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

use rhai::{Dynamic, Engine};

use dicecup_rules::text::{quoted, size};

use crate::data_files::{DATA_BYTES, Version};
use crate::data_formats::parser_of;
use crate::{Native, Sandbox, Source, meter};

const LEAVES_FOLDER: &str = "a script reads only what is in its own folder, or below it";

/// Adds `data`, which works while `is_top_level` is set.
pub fn register_data(engine: &mut Engine, source: &Source, sandbox: &Rc<Sandbox>, is_top_level: &Rc<Cell<bool>>) {
    let (may_load, source, sandbox) = (Rc::clone(is_top_level), source.clone(), Rc::clone(sandbox));
    let sizes = RefCell::new(HashMap::<PathBuf, u64>::new());
    engine.register_fn("data", move |name: &str| -> Native<Dynamic> {
        if !may_load.get() {
            return Err("`data` belongs at the top level, as in `const TABLE = data(\"table.json\");`".into());
        }
        let load = || {
            let parse = parser_of(name)?;
            let version = locate(source.folder().ok_or("a bundled script has no folder")?, name)?;
            sizes.borrow_mut().insert(version.0.clone(), version.1);
            if sizes.borrow().values().sum::<u64>() > DATA_BYTES as u64 {
                return Err(format!("a script's data is limited to {}", size(DATA_BYTES)));
            }
            // Whichever script comes first reads it for all, so that is not charged to it.
            let own = meter::switch_to(meter::Usage::default());
            let node = sandbox.options.data_files.load(version, parse);
            meter::switch_to(own);
            node
        };
        Ok(load().map_err(|reason| format!("cannot load {}: {reason}", quoted(name)))?.to_dynamic())
    });
}

fn locate(folder: &Path, name: &str) -> Result<Version, String> {
    // Before the system is asked, so that no answer tells what lies outside.
    if !Path::new(name).components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir)) {
        return Err(LEAVES_FOLDER.to_owned());
    }
    let unreadable = |error: std::io::Error| format!("cannot read it: {error}");
    let path = folder.join(name).canonicalize().map_err(unreadable)?;
    if !path.starts_with(folder.canonicalize().map_err(unreadable)?) {
        return Err(format!("it is a link that leads elsewhere, and {LEAVES_FOLDER}"));
    }
    let metadata = path.metadata().map_err(unreadable)?;
    Ok((path, metadata.len(), metadata.modified().ok()))
}
