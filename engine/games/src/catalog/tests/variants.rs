//! Loading scripts as games.

use std::path::Path;

use dicecup_script::{ScriptError, Source};

use crate::catalog::testing::{assert_messages, game, overrides, variant};
use crate::catalog::{Catalog, CatalogError, FAMILIES};

#[test]
fn each_bundled_variant_is_described_and_of_its_family() {
    for (family, script) in FAMILIES.iter().flat_map(|family| family.games.iter().map(move |script| (family, script))) {
        assert_eq!(game(script.name).family(), family.name);
        assert!((10..=60).contains(&Source::new(script.name, script.text).description().len()), "{}", script.name);
    }
}

#[test]
fn a_refused_override_is_not_the_fault_of_the_script() {
    let loaded = Catalog::default().game("shut-the-box", Path::new(""), &overrides("rounds=0"));
    assert!(matches!(loaded, Err(CatalogError::Script(ScriptError::Override(_)))));
}

#[test]
fn a_fault_in_a_base_shows_the_base_and_the_overrides() {
    let message = variant("let rules = game(\"shut-the-box\");", "dice=1").unwrap_err();
    assert!(message.contains("--> shut-the-box:") && message.contains("with dice=1"), "{message}");
}

#[test]
fn a_script_without_rules_is_told_how_to_begin() {
    let cases = [("", "a variant begins with"), ("fn choose(game) { roll() }", "this is a bot, not a game")];
    assert_messages(&cases, |script| variant(script, "").unwrap_err());
}
