//! Turns what a program prints into the text that a person would read.

mod pips;

use crate::process::without_codes;

/// The text without escape codes, overwritten lines and trailing spaces, and with drawn dice as ⚀ to ⚅.
pub fn readable(bytes: &[u8]) -> String {
    let plain = without_codes(bytes, []);
    let plain = String::from_utf8_lossy(&plain);
    let line = |line: &str| {
        let shown = line.rsplit('\r').find(|part| !part.is_empty()).unwrap_or_default();
        let mut text = String::with_capacity(shown.len());
        for c in shown.chars() {
            match c {
                '\x08' => drop(text.pop()),
                _ if c.is_whitespace() => text.push(' '),
                _ => text.push(c),
            }
        }
        text.trim_end().to_owned()
    };
    pips::as_glyphs(&plain.split('\n').map(line).collect::<Vec<_>>()).join("\n")
}

/// The text without a first line that only repeats what was typed.
pub fn without_echo<'a>(text: &'a str, typed: &str) -> &'a str {
    text.split_once('\n').filter(|(first, _)| first.trim() == typed.trim()).map_or(text, |(_, rest)| rest)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_stays_on_the_screen_is_read() {
        let printed = b"\x1b[2J\x1b[HRolling 3\rRolled 5  \r\nA\tB\x1b[1m 7\x088\x1b[0m\n";
        assert_eq!(readable(printed), "Rolled 5\nA B 8\n");
        assert_eq!(without_echo("1 2\nDice", "1 2"), "Dice");
        assert_eq!(without_echo("1 2 3\nDice", "1 2"), "1 2 3\nDice");
    }

    #[test]
    fn drawn_dice_are_counted_and_tables_are_left() {
        let drawn = "+-----+ +-----+\n|o   o| |     |\n|  o  | |  *  | kept\n|o   o| |     |\n+-----+ +-----+";
        assert_eq!(readable(drawn.as_bytes()), "+-----+ +-----+\n⚄ ⚀ kept\n+-----+ +-----+");
        let table = "Ones |   |   |\nTwos |   |   |\nSix  |   |   |\nSum  | 0 | 0 |";
        assert_eq!(readable(table.as_bytes()), table);
    }
}
