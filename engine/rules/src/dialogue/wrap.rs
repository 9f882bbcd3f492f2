//! Breaks text into lines, the same way in every release.

use std::borrow::Cow;

/// The lines of a text, broken between words where they are wider than so many columns.
pub fn wrapped(text: &str, width: usize) -> Vec<Cow<'_, str>> {
    let options = textwrap::Options::new(width).break_words(false).word_splitter(textwrap::WordSplitter::NoHyphenation);
    // Named, since another crate could turn on the features that change these defaults.
    let options =
        options.word_separator(textwrap::WordSeparator::AsciiSpace).wrap_algorithm(textwrap::WrapAlgorithm::FirstFit);
    textwrap::wrap(text, options)
}
