//! Looks for an `expect` step's text in what was printed.

/// The first non-blank line of `expected` that does not appear in `window` after those before it.
pub fn unmet<'e>(expected: &'e str, window: &str) -> Option<&'e str> {
    let mut from = 0;
    for line in expected.lines().map(str::trim).filter(|line| !line.is_empty()) {
        match find_whole(line, window, from) {
            Some(at) => from = at + line.len(),
            None => return Some(line),
        }
    }
    None
}

/// The first match from `from` on that neither begins nor ends inside a word or number.
fn find_whole(line: &str, window: &str, mut from: usize) -> Option<usize> {
    loop {
        let at = from + window[from..].find(line)?;
        if !splits_word(window, at) && !splits_word(window, at + line.len()) {
            return Some(at);
        }
        from = at + line.chars().next()?.len_utf8();
    }
}

fn splits_word(text: &str, at: usize) -> bool {
    let (mut before, mut after) = (text[..at].chars().rev(), text[at..].chars());
    let is_digit = |c: Option<char>| c.is_some_and(|c| c.is_ascii_digit());
    match (before.next(), after.next()) {
        (last, Some('.')) => is_digit(last) && is_digit(after.next()),
        (Some('.'), next) => is_digit(next) && is_digit(before.next()),
        (Some(last), Some(next)) => last.is_alphanumeric() && next.is_alphanumeric(),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_match_may_not_split_a_word_or_number() {
        let window = "Sum: 12 Zoë won 1.5 games, in round 3.";
        for cut in ["Sum: 1", "um: 12", "Zo", "won 1", "5 games", "sum: 12"] {
            assert_eq!(unmet(cut, window), Some(cut));
        }
        for whole in ["Sum: 12", ": 12", "Zoë", "1.5", "round 3", "games,"] {
            assert_eq!(unmet(whole, window), None, "{whole}");
        }
        assert_eq!(unmet("1 1", "11 1 1"), None);
    }

    #[test]
    fn lines_are_trimmed_and_must_come_in_order() {
        assert_eq!(unmet("  one \n\n three\n", "one two three"), None);
        assert_eq!(unmet("three\none", "one two three"), Some("one"));
        assert_eq!(unmet("one\none", "one two three"), Some("one"));
    }
}
