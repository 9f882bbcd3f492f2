//! Compares names, and finds the one that was probably meant.

use crate::limits::NAME_CHARS;

/// Whether two names differ at most in letter case.
pub fn same_name(a: &str, b: &str) -> bool {
    a.eq_ignore_ascii_case(b) || (!a.is_ascii() && a.to_lowercase() == b.to_lowercase())
}

/// The name most like `typed`, if any is alike enough to be a slip. Ties go to the first.
pub fn nearest<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let length = typed.chars().count();
    if length == 0 || length > 2 * NAME_CHARS {
        return None;
    }
    let typed = typed.to_lowercase();
    let slips = |name: &str| {
        let name = name.to_lowercase();
        let distance = strsim::osa_distance(&typed, &name);
        let overlaps = length.min(name.len()) >= 3 && (name.contains(&typed) || typed.contains(&name));
        (overlaps || distance <= length.max(name.len()).max(3) / 3).then_some(distance)
    };
    let alike = names.into_iter().filter_map(|name| Some((slips(name)?, name)));
    alike.min_by_key(|(distance, _)| *distance).map(|(_, name)| name)
}

/// The end of a message about an unknown name: `; did you mean …?`, or nothing.
pub fn did_you_mean<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> String {
    nearest(typed, names).map_or_else(String::new, |name| format!("; did you mean `{name}`?"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slips_are_matched_and_strangers_are_not() {
        let names = ["seed", "set", "inputs", "description"];
        assert_eq!(nearest("inptus", names), Some("inputs"));
        assert_eq!(nearest("SEEDS", names), Some("seed"));
        assert_eq!(nearest("desc", names), Some("description"));
        assert_eq!(nearest("colour", names), None);
    }

    #[test]
    fn letter_case_is_ignored_in_any_alphabet() {
        assert!(same_name("ÉCLAIR", "éclair"));
        assert!(!same_name("eclair", "éclair"));
    }
}
