//! What the teacher's commands, and a file's name, say about the files of a submission.

use std::path::Path;

use glob::Pattern;

use dicecup_rules::limits::MIB;
use dicecup_rules::text::read_file;

use crate::process::CommandLine;

/// The words after which a bare name is a folder.
const BEFORE_FOLDER: [&str; 8] = ["cd", "find", "-C", "-S", "-I", "-m", "-cp", "-classpath"];
const SOURCES: &str = "c cc cpp cxx cs go hs java js kt mjs pl py rb rs sh ts";
const DOCUMENTS: &str = "csv doc docx gif htm html jpeg jpg md odt pdf png rtf txt xlsx";
const ARCHIVES: &str = "7z bz2 gz rar tar tgz xz zip";

fn has_extension(name: &str, among: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(_, found)| among.split(' ').any(|known| found.eq_ignore_ascii_case(known)))
}

pub fn is_source(name: &str) -> bool {
    has_extension(name, SOURCES)
}

pub fn is_archive(name: &str) -> bool {
    has_extension(name, ARCHIVES)
}

pub fn is_zip(name: &str) -> bool {
    has_extension(name, "zip")
}

/// Whether it is hidden, or something that a system leaves in folders and zip files.
pub fn is_litter(name: &str) -> bool {
    name.starts_with('.') || ["__MACOSX", "Thumbs.db", "desktop.ini"].contains(&name)
}

/// Whether it is for people to read, and no part of a program.
pub fn is_document(name: &str) -> bool {
    has_extension(name, DOCUMENTS) && name != "CMakeLists.txt"
        || ["readme", "license"].iter().any(|known| name.eq_ignore_ascii_case(known))
}

/// The names in the teacher's commands.
pub struct Named {
    /// All of them, without a leading `./`.
    words: Vec<String>,
    /// The text of the teacher's own scripts and makefiles among them.
    scripts: String,
}

impl Named {
    /// Collects them from the builds and the program.
    pub fn by<'a>(commands: impl IntoIterator<Item = &'a CommandLine>) -> Self {
        let names = commands.into_iter().flat_map(CommandLine::names);
        let words: Vec<String> = names.map(|name| name.trim_start_matches("./").to_owned()).collect();
        let own = words.iter().map(Path::new).filter(|path| path.is_absolute());
        Self { scripts: own.filter_map(|path| read_file(path, MIB).ok()).collect(), words }
    }

    /// Each of them.
    pub fn words(&self) -> &[String] {
        &self.words
    }

    pub(super) fn spells_out(&self, file: &str) -> bool {
        self.words.iter().any(|word| word == file) || self.scripts.contains(file)
    }

    pub(super) fn has_file(&self, name: &str) -> bool {
        self.words.iter().any(|word| stands_for(word, name))
    }

    /// `pig` is a folder in `cc pig/main.c` and in `make -C pig`, and not in `cc -o pig` or `java pig`.
    pub(super) fn has_folder(&self, name: &str) -> bool {
        let leading = self.words.iter().filter_map(|word| Some(word.split_once('/')?.0));
        let bare = self.words.windows(2).filter(|pair| BEFORE_FOLDER.contains(&&*pair[0])).map(|pair| &*pair[1]);
        leading.chain(bare.flat_map(|word| word.split(['.', ':']))).any(|word| stands_for(word, name))
            || [format!(" {name}/"), format!(" ./{name}/"), format!("cd {name}")]
                .iter()
                .any(|it| self.scripts.contains(it))
    }
}

fn stands_for(word: &str, name: &str) -> bool {
    word == name || Pattern::new(word).is_ok_and(|pattern| pattern.matches(name))
}
