//! The regular expressions that a pattern's text and holes stand for.

use dicecup_games::observed::Shape;
use dicecup_rules::text::joined;

use super::names::Names;

/// Digits, letters and dice. These ranges compile much faster than Unicode's classes.
const WORD_CHARS: &str = r"0-9A-Za-z⚀-⚅\x{C0}-\x{1FFF}\x{3040}-\x{D7FF}";
const GLYPH: &str = "[⚀-⚅]";
/// Words that may stand between dice whose number is not known.
const LINKS: &str = "(?:and|an|a|plus|und|et)";
pub const NUMBER: &str = "[-+]?[0-9]+(?:,[0-9]{3})*";
/// An empty place on a scorecard.
const BLANK: &str = "[-_.–—]+";
/// The edge of a word.
pub const EDGE: &str = r"(?-u:\b)";

/// Text in which a run of spaces equals any other. Beside punctuation it may be missing, as in a full column.
pub fn text(text: &str) -> String {
    let chars: Vec<char> = text.chars().collect();
    let is_word = |at: Option<usize>| at.and_then(|at| chars.get(at)).is_none_or(|c| c.is_alphanumeric());
    let mut expression = String::new();
    let mut at = 0;
    for run in chars.chunk_by(|a, b| a.is_whitespace() && b.is_whitespace()) {
        match run[0] {
            _ if run.contains(&'\n') => expression.push_str(r"[ \n]*\n *"),
            c if !c.is_whitespace() => expression.push_str(&regex::escape(&c.to_string())),
            _ if is_word(usize::checked_sub(at, 1)) && is_word(Some(at + run.len())) => expression.push_str(" +"),
            _ => expression.push_str(" *"),
        }
        at += run.len();
    }
    expression
}

/// Any of these words, in any letter case. `ends` says whether the word must end there too.
pub fn any_of<'a>(words: impl IntoIterator<Item = &'a str>, ends: bool) -> String {
    let mut words: Vec<&str> = words.into_iter().collect();
    words.sort_by_key(|word| std::cmp::Reverse(word.len()));
    let edge = |c: Option<char>| if c.is_some_and(|c| c.is_ascii_alphanumeric()) { EDGE } else { "" };
    let word = |word: &str| {
        let last = word.chars().next_back().filter(|last| ends || last.is_ascii_digit());
        format!("{}{}{}", edge(word.chars().next()), text(word), edge(last))
    };
    format!("(?i:{})", joined(words.into_iter().map(word), "|"))
}

/// One face.
pub fn face(names: &Names) -> String {
    let words = names.legend.face_words.iter().map(|(word, _)| word.as_str());
    let words: Vec<&str> = words.filter(|word| word.parse::<u32>().is_err()).collect();
    let by_name = if words.is_empty() { String::new() } else { any_of(words, true) + "|" };
    format!("(?:{by_name}[0-9]+|{GLYPH})")
}

/// What may stand before a hand: a bracket, or a new line and the top of a box.
pub fn before_hand() -> String {
    format!("[^{WORD_CHARS}]*?(?:{LINKS} +)?")
}

/// What may stand between a hand and the text after it.
pub fn after_hand() -> String {
    format!(r"[^{WORD_CHARS}\n]*?")
}

/// The faces of a hand. `may_be_part` allows fewer than the game's hand, as when only new dice are shown.
pub fn hand(names: &Names, may_be_part: bool) -> String {
    let face = face(names);
    let next = |gap: &str| format!("(?:{gap}+(?:{LINKS} {gap}*)*{face}|[^{WORD_CHARS}]*{GLYPH})");
    let on_one_line = format!("{face}{}*", next(&format!(r"[^{WORD_CHARS}=\n]")));
    let Some(size) = names.legend.hand else { return on_one_line };
    let mut forms = Vec::new();
    if size > 2 {
        let gap = "[^0-9⚀-⚅]+?";
        let labelled = joined((1..=size).map(|place| format!("{place}{gap}{face}")), gap);
        forms.push(format!("(?:[A-Za-z]+ *#?)?{labelled}"));
    }
    forms.push(format!("{face}{}{{{}}}", next(&format!("[^{WORD_CHARS}]")), size - 1));
    forms.push(format!(r"(?:[A-Za-z][=:)] *)?{face}(?:[^0-9⚀-⚅\n]+?{face}){{{}}}", size - 1));
    forms.push(if may_be_part { on_one_line } else { format!("[0-9]{{{size}}}") });
    joined(forms, "|")
}

/// One or more players, as in `Ann and Bob`.
pub fn winners(names: &Names, ends: bool) -> String {
    let name = any_of(names.player_words(), ends);
    format!("{name}(?:(?: *[,&/] *| +)(?:and +)?{name})*")
}

/// A number, or the mark of an empty place. `is_walled` allows nothing at all.
pub fn number_or_blank(is_walled: bool) -> String {
    format!("{NUMBER}|{BLANK}{}", if is_walled { "|" } else { "" })
}

/// A value of this shape. Where text follows, it takes no more than it must.
pub fn value(shape: Shape, is_last: bool) -> String {
    let lazy = if is_last { "" } else { "?" };
    match shape {
        Shape::Number => NUMBER.to_owned(),
        Shape::Word => format!("[{WORD_CHARS}_-]+"),
        Shape::List => format!(r"[^\n]*{lazy}"),
        Shape::Board => {
            // A remark in brackets, such as `(8 left)`, ends the row.
            let row = format!(r"(?:[^{WORD_CHARS}(\n]|[0-9]|{EDGE}[xX]+{EDGE}|\([ ,0-9xX_-]*\))*{lazy}");
            format!(r"{row}[0-9]{row}|[^{WORD_CHARS}]*\n{row}[0-9]{row}(?m:$)|{row}")
        }
    }
}
