//! Keeps users' text from acting on the terminal that shows it.

use std::borrow::Cow;

/// Characters of a user's text that a message repeats.
const QUOTED_CHARS: usize = 80;

/// One line with its control characters spelled out, as `\t` or `\u{1b}`.
pub fn printable(text: &str) -> Cow<'_, str> {
    escape(text, char::is_control)
}

/// Like [`printable`], but keeps line ends.
pub fn printable_lines(text: &str) -> Cow<'_, str> {
    escape(text, |c| c.is_control() && c != '\n')
}

/// A user's text for a message: in backticks, printable, and cut short if it is long.
pub fn quoted(text: &str) -> String {
    format!("`{}`", printable(&shortened(text, QUOTED_CHARS)))
}

/// The first so many characters of a text, with `…` if there were more.
pub fn shortened(text: &str, chars: usize) -> Cow<'_, str> {
    match text.char_indices().nth(chars) {
        Some((end, _)) => format!("{}…", &text[..end]).into(),
        None => text.into(),
    }
}

/// One word of a command that a user may paste into a shell.
pub fn shell_word(text: &str) -> String {
    if text.chars().any(char::is_control) {
        // Only this kind of quoting can spell control characters without printing them.
        let spelled = text.bytes().map(|byte| match byte {
            b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'/' | b'.' | b' ' => char::from(byte).to_string(),
            _ => format!("\\x{byte:02x}"),
        });
        return format!("$'{}'", spelled.collect::<String>());
    }
    shell_words::quote(text).into_owned()
}

fn escape(text: &str, is_unsafe: impl Fn(char) -> bool) -> Cow<'_, str> {
    if !text.chars().any(&is_unsafe) {
        return Cow::Borrowed(text);
    }
    let mut escaped = String::with_capacity(text.len() + 8);
    for c in text.chars() {
        if is_unsafe(c) {
            escaped.extend(c.escape_default());
        } else {
            escaped.push(c);
        }
    }
    Cow::Owned(escaped)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_are_spelled_out() {
        assert_eq!(printable("é\x1b[2J\t\n"), "é\\u{1b}[2J\\t\\n");
        assert_eq!(printable_lines("a\r\nb"), "a\\r\nb");
    }

    #[test]
    fn a_shell_word_is_never_run() {
        assert_eq!(shell_word("a b; $(x)"), "'a b; $(x)'");
        assert_eq!(shell_word("a\x1b'"), r"$'a\x1b\x27'");
    }

    #[test]
    fn a_long_quotation_is_cut() {
        assert_eq!(quoted(&"é".repeat(500)), format!("`{}…`", "é".repeat(80)));
    }
}
