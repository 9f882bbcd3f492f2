//! The names that Canvas and Moodle give to what students hand in.

use std::sync::LazyLock;

use regex::Regex;

/// `name_LATE_user_file_own.c`. Anonymous grading has `anon_id` and no name, and an entry in a box ends in `text.html`.
static CANVAS: LazyLock<Regex> = LazyLock::new(|| {
    let who = r"(?:(?:LATE_)?(?<anonymous>anon_[[:alnum:]]+)|(?<name>.+?)_(?:LATE_|late_)?(?<id>[0-9]+))";
    pattern(&format!(r"^{who}_(?:(?<number>[0-9]+)_(?<file>.+)|(?:text|link)\.html)$"))
});
/// `Name_participant_assignsubmission_file_`, where the last `_` may be missing, or a file's name may follow.
static MOODLE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"^(?<name>.*)_(?<id>[0-9]+)_assign(?<plugin>(?:submission|feedback)_[a-z]+)(?:_(?<file>.+)?)?$")
});
/// What Canvas adds to the name of a file that is handed in again.
static AGAIN: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(?<stem>[^.].*?)(?:-[1-9][0-9]?)+(?<extension>\.[^.]*)?$"));

fn pattern(text: &str) -> Regex {
    Regex::new(&format!("(?s){text}")).expect("the pattern is a constant")
}

/// What the name of a file or folder in an export says.
#[derive(Debug, PartialEq, Eq)]
pub struct Label {
    pub student: String,
    pub id: String,
    /// Whether it holds what the student uploaded, and not text that was typed into a box.
    pub is_upload: bool,
    /// A file's own name.
    pub file: Option<String>,
    /// Canvas's number for a file. A later one has a higher number.
    pub number: Option<u64>,
}

impl Label {
    pub fn read(name: &str, is_file: bool) -> Option<Self> {
        let found = MOODLE.captures(name).or_else(|| CANVAS.captures(name).filter(|_| is_file))?;
        let part = |name: &str| found.name(name).map(|part| part.as_str().to_owned());
        let id = part("id").or_else(|| part("anonymous"))?;
        Some(Self {
            student: part("name").filter(|name| !name.is_empty()).unwrap_or_else(|| id.clone()),
            id,
            is_upload: part("plugin").map_or(part("file").is_some(), |plugin| plugin == "submission_file"),
            file: part("file").filter(|file| file != "." && file != ".."),
            number: part("number").and_then(|number| number.parse().ok()),
        })
    }
}

/// `pig.c` for `pig-1.c`.
pub fn first_name(file: &str) -> String {
    AGAIN.replace(file, "$stem$extension").into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_gives_the_student_and_the_file() {
        for (name, expected) in [
            ("leeann_12_345_pig.c", "leeann 12 pig.c"),
            ("leeann_LATE_12_345_my_2_3_pig.c", "leeann 12 my_2_3_pig.c"),
            ("lee_ann_late_12_345_pig.c", "lee_ann 12 pig.c"),
            ("LATE_anon_Ab3dE_345_pig.c", "anon_Ab3dE anon_Ab3dE pig.c"),
            ("leeann_12_text.html", "leeann 12 typed"),
            ("Ann Lee_12_assignsubmission_file_", "Ann Lee 12 "),
            ("Ann_2_Lee_12_assignsubmission_file", "Ann_2_Lee 12 "),
            ("Ann Lee_12_assignsubmission_file_pig_1_2_.c", "Ann Lee 12 pig_1_2_.c"),
            ("Ann Lee_12_assignsubmission_onlinetext_", "Ann Lee 12 typed"),
        ] {
            let label = Label::read(name, true).unwrap();
            let file = if label.is_upload { label.file.unwrap_or_default() } else { "typed".to_owned() };
            assert_eq!(format!("{} {} {file}", label.student, label.id), expected);
        }
        assert_eq!((Label::read("ann_12.zip", true), Label::read("ann_12_345_hw", false)), (None, None));
    }

    #[test]
    fn only_a_small_number_at_the_end_is_taken_off() {
        let names = ["pig-1.c", "pig-2-1.c", "Makefile-12", "pig-2024.c", "a-1-b.c", "..-1"].map(first_name);
        assert_eq!(names, ["pig.c", "pig.c", "Makefile", "pig-2024.c", "a-1-b.c", "..-1"]);
    }
}
