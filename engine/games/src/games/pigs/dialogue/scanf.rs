//! Reads numbers as C's `scanf("%ld")` does.

/// What one call comes to.
#[derive(Debug, PartialEq, Eq)]
pub enum Scan {
    /// A number, clamped to 64 bits.
    Number(i64),
    /// Something that is no number. It stays for the next call.
    Failed,
    /// Only white space so far: the call blocks.
    NeedsInput,
}

/// Takes white space and then a number from the front of `unread`.
pub fn scan(unread: &mut &str) -> Scan {
    *unread = unread.trim_start_matches([' ', '\t', '\n', '\x0b', '\x0c', '\r']);
    if unread.is_empty() {
        return Scan::NeedsInput;
    }
    let negative = unread.starts_with('-');
    // glibc puts back only one character, so a sign is gone even when no digit follows.
    let unsigned = unread.strip_prefix(['+', '-']).unwrap_or(unread);
    *unread = unsigned.trim_start_matches(|c: char| c.is_ascii_digit());
    match &unsigned[..unsigned.len() - unread.len()] {
        "" => Scan::Failed,
        digits if negative => Scan::Number(digits.parse().map_or(i64::MIN, i64::wrapping_neg)),
        digits => Scan::Number(digits.parse().unwrap_or(i64::MAX)),
    }
}

#[cfg(test)]
mod tests {
    use super::Scan::{Failed, NeedsInput, Number};
    use super::*;

    #[test]
    fn two_calls_read_what_c_reads() {
        let cases = [
            ("2 2022", [Number(2), Number(2022)]),
            ("3.5", [Number(3), Failed]),
            ("abc 4", [Failed, Failed]),
            ("+010-0", [Number(10), Number(0)]),
            ("- 5", [Failed, Number(5)]),
            ("0x10", [Number(0), Failed]),
            ("99999999999999999999 \r", [Number(i64::MAX), NeedsInput]),
        ];
        for (mut line, expected) in cases {
            assert_eq!([scan(&mut line), scan(&mut line)], expected);
        }
    }
}
