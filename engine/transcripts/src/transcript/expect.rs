//! Looks for the text of an `expect` or a `reject` step in what was printed.

use super::window::Window;

/// An `expect` or a `reject` step.
#[derive(Debug, Clone)]
pub struct Expectation {
    /// What is looked for.
    pub text: String,
    /// Whether it must be found, as for `expect`, or must not.
    pub is_wanted: bool,
}

impl Expectation {
    /// The lines that are looked for.
    pub fn lines(&self) -> impl Iterator<Item = &str> {
        sought_lines(&self.text)
    }

    /// If it does not hold, the text at fault: the line that is missing, or all that is rejected.
    pub fn breach<const N: usize>(&self, windows: &mut [Window; N]) -> Option<&str> {
        let missing = unmet(&self.text, windows);
        if self.is_wanted { missing } else { missing.is_none().then(|| self.text.trim()) }
    }
}

/// A window as far as the end of the line in which it holds `text`, or all of it if it does not.
pub fn through_match<'w>(text: &str, window: &'w str) -> &'w str {
    let mut searched = Window::new(window, &[]);
    let end = sought_lines(text).try_fold(0, |from, line| Some(searched.find(line, from)? + line.len()));
    end.and_then(|end| Some(&window[..end + window[end..].find('\n')?])).unwrap_or(window)
}

/// The first non-blank line of `expected` that does not appear after those before it.
///
/// With several windows, a line may be in any of them, and the order is kept within each.
pub fn unmet<'e, const N: usize>(expected: &'e str, windows: &mut [Window; N]) -> Option<&'e str> {
    let mut reached = [0; N];
    sought_lines(expected).find(|line| {
        let mut places = windows.iter_mut().zip(&mut reached);
        !places.any(|(window, from)| window.find(line, *from).map(|at| *from = at + line.len()).is_some())
    })
}

fn sought_lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn unmet<'e>(expected: &'e str, window: &str) -> Option<&'e str> {
        super::unmet(expected, &mut [Window::new(window, &[])])
    }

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
