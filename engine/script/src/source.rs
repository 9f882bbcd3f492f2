//! A script's text, and the name that messages give it.

use std::path::Path;
use std::sync::Arc;

use super::Parameter;

/// A script that has not been compiled. Cheap to clone.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Source {
    name: Arc<str>,
    text: Arc<str>,
    /// Where its `data` files are.
    folder: Option<Arc<Path>>,
    parameters: Arc<[Parameter]>,
    is_embedded: bool,
}

impl Source {
    /// A script that messages call `name`, which is usually its path.
    pub fn new(name: &str, text: &str) -> Self {
        Self {
            name: name.into(),
            text: text.trim_start_matches('\u{feff}').into(),
            folder: None,
            parameters: Arc::default(),
            is_embedded: false,
        }
    }

    /// The same as a transcript's own copy. Recordings must replay, so its slips are only warnings.
    #[must_use]
    pub fn embedded(self) -> Self {
        Self { is_embedded: true, ..self }
    }

    /// See [`Source::embedded`].
    pub fn is_embedded(&self) -> bool {
        self.is_embedded
    }

    /// The same with a folder to read `data` from.
    #[must_use]
    pub fn in_folder(self, folder: &Path) -> Self {
        Self { folder: Some(folder.into()), ..self }
    }

    /// The same with other values for some of its constants.
    #[must_use]
    pub fn with_parameters(self, parameters: Vec<Parameter>) -> Self {
        Self { parameters: parameters.into(), ..self }
    }

    pub(super) fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    pub(super) fn parameters(&self) -> &[Parameter] {
        &self.parameters
    }

    /// Whether the two surely do the same, whatever they are called.
    pub fn does_as(&self, other: &Self) -> bool {
        (&self.text, &self.parameters) == (&other.text, &other.parameters)
            && (self.folder == other.folder || !self.text.contains("data("))
    }

    /// What messages call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The script itself.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The comment that it opens with, as one line.
    pub fn description(&self) -> String {
        let comment = self.text.trim_start().lines().map_while(|line| line.trim().strip_prefix("//"));
        let words: Vec<&str> = comment.flat_map(|line| line.trim_start_matches('/').split_whitespace()).collect();
        words.join(" ")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_description_is_the_leading_comment() {
        let description = |text| Source::new("a.rhai", text).description();
        assert_eq!(description("\u{feff}\n// One,\r\n//  two.\n\n// Three."), "One, two.");
        assert_eq!(description("let x = 1; // No."), "");
    }
}
