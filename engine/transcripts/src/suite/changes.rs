//! The small changes to a script that its suite should notice: one operator or number each.

use std::ops::Range;

/// The longer of two that begin alike comes first. What has no replacement is only passed over.
const OPERATORS: [(&str, &[&str]); 27] = [
    ("..=", &[".."]),
    ("..", &["..="]),
    ("=>", &[]),
    ("==", &["!="]),
    ("!=", &["=="]),
    ("<<", &[">>"]),
    (">>", &["<<"]),
    ("<=", &["<"]),
    (">=", &[">"]),
    ("<", &["<=", ">="]),
    (">", &[">=", "<="]),
    ("&&", &["||"]),
    ("||", &["&&"]),
    ("+=", &["-=", "="]),
    ("-=", &["+="]),
    ("*=", &["+="]),
    ("/=", &["*="]),
    ("%=", &["/="]),
    ("**", &["*"]),
    ("+", &["-"]),
    ("-", &["+"]),
    ("*", &["+"]),
    ("/", &["*"]),
    ("%", &["/"]),
    ("!", &[""]),
    ("??", &[]),
    ("=", &[]),
];
const WORDS: [(&str, &str); 6] = [
    ("true", "false"),
    ("false", "true"),
    ("min", "max"),
    ("max", "min"),
    ("break", "continue"),
    ("continue", "break"),
];

/// One change.
#[derive(Debug, Clone)]
pub struct Change {
    /// From 1.
    pub line: usize,
    pub column: usize,
    pub bytes: Range<usize>,
    pub replacement: String,
}

impl Change {
    pub fn applied_to(&self, text: &str) -> String {
        [&text[..self.bytes.start], &self.replacement, &text[self.bytes.end..]].concat()
    }
}

/// Where a string that begins with this quote ends, counted from after the quote.
fn length_of_string(rest: &str, quote: char) -> usize {
    let mut is_escaped = false;
    let is_end = |&(_, letter): &(usize, char)| {
        let is_end = letter == quote && !is_escaped;
        is_escaped = letter == '\\' && !is_escaped;
        is_end
    };
    rest.char_indices().find(is_end).map_or(rest.len(), |(at, _)| at + 1)
}

/// All of them, in their order in the text. Comments and strings have none, but the code inside backticks has.
pub fn changes(text: &str) -> Vec<Change> {
    // For each `${` that is open, how many other braces are open inside it.
    let (mut all, mut at, mut line, mut column, mut braces) = (Vec::new(), 0, 1, 1, Vec::<usize>::new());
    while let Some(first) = text[at..].chars().next() {
        let (rest, mut replacements) = (&text[at..], Vec::new());
        let through = |end: &str| rest.find(end).map_or(rest.len(), |at| at + end.len());
        let length = match (first, braces.last_mut()) {
            ('/', _) if rest.starts_with("//") => through("\n"),
            ('/', _) if rest.starts_with("/*") => through("*/"),
            ('"' | '\'', _) => 1 + length_of_string(&rest[1..], first),
            ('`', _) | ('}', Some(0)) => {
                braces.pop_if(|_| first == '}');
                let (closing, code) = (rest[1..].find('`').map_or(rest.len(), |at| at + 2), through("${"));
                braces.extend((code < closing).then_some(0));
                closing.min(code)
            }
            ('{' | '}', Some(open)) => {
                *open = if first == '{' { *open + 1 } else { *open - 1 };
                1
            }
            _ if first.is_alphanumeric() || first == '_' => {
                let word = rest.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or(rest);
                let number = word.replace('_', "").parse::<u64>().into_iter();
                replacements.extend(
                    number.flat_map(|it| [it.checked_add(1), it.checked_sub(1)]).flatten().map(|it| it.to_string()),
                );
                replacements
                    .extend(WORDS.iter().filter(|(known, _)| *known == word).map(|(_, other)| (*other).to_owned()));
                word.len()
            }
            _ => OPERATORS.iter().find(|(symbol, _)| rest.starts_with(symbol)).map_or(
                first.len_utf8(),
                |(symbol, others)| {
                    replacements.extend(others.iter().map(|&other| other.to_owned()));
                    symbol.len()
                },
            ),
        };
        all.extend(replacements.into_iter().map(|replacement| Change {
            line,
            column,
            bytes: at..at + length,
            replacement,
        }));
        for letter in rest[..length].chars() {
            (line, column) = if letter == '\n' { (line + 1, 1) } else { (line, column + 1) };
        }
        at += length;
    }
    all
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_code_is_changed() {
        let text = "// 1 + 2\nlet x2 = \"3 \\\" < 4\"; /* 5 */ say(`6 ${if a <= 0 { 'é' } else { b }} - 7`) && !c";
        let changed: Vec<_> = changes(text).into_iter().map(|it| (it.line, &text[it.bytes], it.replacement)).collect();
        assert_eq!(format!("{changed:?}"), r#"[(2, "<=", "<"), (2, "0", "1"), (2, "&&", "||"), (2, "!", "")]"#);
    }
}
