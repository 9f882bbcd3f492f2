//! The adapters that the manual shows without running them.

use std::fs::read_to_string;

use crate::support::repo;

#[test]
fn each_is_one_that_plays_a_stand_in() {
    let page = read_to_string(repo("docs/referee.md")).unwrap();
    let blocks = page.split("```yaml\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    let shown: Vec<&str> = blocks.filter(|block| !block.starts_with('#')).collect();
    let adapter = |name| read_to_string(repo(&format!("tests/referee/programs/{name}.yaml"))).unwrap();
    assert_eq!(shown, [adapter("card")]);
}
