//! Rule files as data, and what an automaton asks when it needs one. The catalog does the search.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use crate::base::Error;

/// The text of a rule file, a model or materials, and where it is from.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RuleText {
    /// The name of the rule.
    pub name: String,
    /// The file that error messages name.
    pub file: String,
    /// How many lines of the file stand above the text, as when it follows a pattern. It is -1 if a
    /// title line was added above the file's own first line.
    pub lines_before: isize,
    /// The text itself.
    pub text: Arc<str>,
    pub(crate) format: TextFormat,
}

/// The sorts of text that a pattern file can hold. It tags each differently.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TextFormat {
    /// One of Golly's rule files.
    RuleFile,
    /// A model, or the text of an automaton from another crate.
    Model,
    /// Materials for sand.
    Materials,
}

impl RuleText {
    /// The text of a model, or of another automaton whose rule is called `name`.
    pub fn new(name: impl Into<String>, text: &str) -> Self {
        let name = name.into();
        Self {
            file: name.clone(),
            name,
            lines_before: 0,
            text: text.into(),
            format: TextFormat::Model,
        }
    }

    /// A rule file that stands alone, under its usual file name.
    pub(crate) fn of_rule_file(name: &str, text: &str) -> Self {
        let (name, file) = (name.into(), format!("{name}.rule"));
        Self { name, file, lines_before: 0, text: text.into(), format: TextFormat::RuleFile }
    }

    /// Converts a line number in the text into one in the file.
    pub(crate) fn line_in_file(&self, line: usize) -> usize {
        line.saturating_add_signed(self.lines_before).max(1)
    }

    /// Whether the text was made from a `.table` or `.tree` file by adding a title line.
    pub(crate) fn is_of_an_old_file(&self) -> bool {
        self.lines_before < 0
    }
}

/// Where one board's rule files are looked for, besides the user's rules folder and Golly's.
#[derive(Clone, Debug, Default)]
pub struct RuleSources {
    /// The rule file or model that came inside the pattern.
    pub embedded: Option<RuleText>,
    /// The pattern's own folder, and those of `--rule-dir`.
    pub folders: Vec<PathBuf>,
    /// A name that means the built-in rule, even if there is a rule file of that name.
    pub built_in: Option<String>,
    /// The files that have been read for this board.
    pub files_read: FilesRead,
}

/// The files that boards were made from, so that no output replaces one. Clones share the
/// list.
#[derive(Clone, Debug, Default)]
pub struct FilesRead(Arc<Mutex<BTreeSet<PathBuf>>>);

impl FilesRead {
    /// Notes that `path` has been read.
    pub fn add(&self, path: &Path) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).insert(path.into());
    }

    /// All the paths noted so far.
    pub fn paths(&self) -> BTreeSet<PathBuf> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

pub(crate) trait RuleFinder: Send + Sync {
    /// Finds the user's rule: in the pattern, beside it, in a chosen folder or the rules
    /// folder.
    fn own(&self, name: &str) -> Result<Option<RuleText>, Error>;

    /// The rule inside the pattern, if it has this name. No folder is searched.
    fn embedded(&self, _name: &str) -> Option<RuleText> {
        None
    }

    /// Finds a rule file that was installed with Golly.
    fn installed(&self, name: &str) -> Result<Option<RuleText>, Error>;

    /// The error for a rule file that was not found, or `None` if `name` cannot be a file's name.
    fn missing(&self, name: &str) -> Option<Error>;
}
