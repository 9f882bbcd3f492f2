//! Holds the code to the table of layers in `docs/architecture.md`.

use std::collections::HashMap;
use std::fs;

use crate::support::repo;

#[test]
fn every_module_uses_only_the_layers_below_it() {
    let page = fs::read_to_string(repo("docs/architecture.md")).unwrap();
    let rows = page.lines().filter(|line| line.starts_with("| `")).map(|row| row.split('|').nth(1).unwrap());
    let depths: HashMap<&str, usize> = rows
        .zip(0..)
        .flat_map(|(cell, depth)| cell.split('`').skip(1).step_by(2).map(move |name| (name, depth)))
        .collect();

    let root = repo("engine/src");
    let mut upward = Vec::new();
    for path in walkdir::WalkDir::new(&root).into_iter().map(|entry| entry.unwrap().into_path()) {
        let top = path
            .strip_prefix(&root)
            .unwrap()
            .iter()
            .next()
            .unwrap_or_default()
            .to_str()
            .unwrap()
            .trim_end_matches(".rs");
        if path.extension().is_none_or(|extension| extension != "rs") || matches!(top, "lib" | "main") {
            continue;
        }
        for rest in fs::read_to_string(&path).unwrap().split("crate::").skip(1) {
            let used = rest.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap();
            if used != top && depths.get(used).is_none_or(|depth| *depth <= depths[top]) {
                upward.push(format!("{} uses `{used}`", path.display()));
            }
        }
    }
    assert!(upward.is_empty(), "{upward:#?}");
}
