//! The forms that typed lines share.

/// A line without the white space around it, or the byte order mark that a piped file begins with.
pub fn trimmed(line: &str) -> &str {
    line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}')
}

/// Reads `1,3`, `1 3` or `3, 1`. A number too large to mean anything becomes 255.
pub fn numbers(line: &str) -> Option<Vec<u8>> {
    let words = line.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty());
    let number = |word: &str| word.bytes().all(|c| c.is_ascii_digit()).then(|| word.parse().unwrap_or(u8::MAX));
    words.map(number).collect::<Option<Vec<u8>>>().filter(|numbers| !numbers.is_empty())
}

/// The first number that appears twice.
pub fn repeated(numbers: &[u8]) -> Option<u8> {
    let mut seen = [false; 256];
    numbers.iter().copied().find(|&number| std::mem::replace(&mut seen[usize::from(number)], true))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_digits_and_separators_are_numbers() {
        assert_eq!(numbers("3, 1\t02"), Some(vec![3, 1, 2]));
        assert_eq!(numbers("99999999999999999999"), Some(vec![255]));
        for line in ["", ",", "+3", "-1", "3.0", "3x", "٣"] {
            assert_eq!(numbers(line), None, "{line}");
        }
    }
}
