//! Keeps the JSON schemas in `docs/` in step with the readers.

mod adapter;
mod transcript;

use serde_json::{Value, json};

use crate::support::repo;

const VALIDATE: &str = "
import json, sys, jsonschema
schema, documents = json.load(sys.stdin)
validator = jsonschema.validators.validator_for(schema)(schema)
print(json.dumps([validator.is_valid(document) for document in documents]))
";

fn schema(name: &str) -> Value {
    serde_json::from_slice(&std::fs::read(repo(&format!("docs/{name}.schema.json"))).unwrap()).unwrap()
}

/// The text as an editor sees it, with numbers and booleans resolved.
fn to_json(text: &str) -> Value {
    // An editor takes numbers of any size, and `serde_json` only those of 64 bits.
    let runs = text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
    let shortened: Vec<u8> = runs.flat_map(|run| &run[..run.len().min(18)]).copied().collect();
    serde_yaml::from_slice(&shortened).unwrap()
}

/// Fails unless both the reader and the schema take each text that is marked as good, and no other.
fn assert_agreement(name: &str, cases: &[(String, bool)], is_read: impl Fn(&str) -> bool) {
    let documents: Vec<Value> = cases.iter().map(|(text, _)| to_json(text)).collect();
    let mut python = assert_cmd::Command::new("python3");
    let validated =
        python.args(["-c", VALIDATE]).write_stdin(json!([schema(name), documents]).to_string()).assert().success();
    let valid: Vec<bool> = serde_json::from_slice(&validated.get_output().stdout).unwrap();
    assert_eq!(valid.len(), cases.len());
    for ((text, is_good), is_valid) in cases.iter().zip(valid) {
        assert_eq!((is_read(text), is_valid), (*is_good, *is_good), "{text}");
    }
}

/// The texts of the YAML files under a folder, marked as good.
fn files_under(folder: &str) -> impl Iterator<Item = (String, bool)> {
    let paths = walkdir::WalkDir::new(repo(folder)).into_iter().map(|entry| entry.unwrap().into_path());
    let yaml = paths.filter(|path| path.extension().is_some_and(|extension| extension == "yaml"));
    yaml.map(|path| (std::fs::read_to_string(path).unwrap(), true))
}
