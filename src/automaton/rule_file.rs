//! Rule files as data, and what an automaton asks when it needs one. The catalog does the search.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use crate::base::Error;

/// The text of a rule file or a model, and where it is from.
#[derive(Clone, Debug, PartialEq)]
pub struct RuleText {
    pub(crate) name: String,
    pub(crate) file: String,
    /// The lines above it, where it stands at the end of a pattern file. It is -1 where its first
    /// line is none of the file's.
    pub(crate) lines_before: isize,
    pub(crate) text: Arc<str>,
    pub(crate) is_a_model: bool,
}

impl RuleText {
    /// A rule file that stands alone, under its usual file name.
    pub(crate) fn of_rule_file(name: &str, text: &str) -> Self {
        let (name, file) = (name.into(), format!("{name}.rule"));
        Self { name, file, lines_before: 0, text: text.into(), is_a_model: false }
    }

    /// The number in the file of a line of the text.
    pub(crate) fn line_in_file(&self, line: usize) -> usize {
        line.saturating_add_signed(self.lines_before).max(1)
    }

    /// Whether it was made from a `.table` or `.tree` file, by putting a title above that.
    pub(crate) fn is_of_an_old_file(&self) -> bool {
        self.lines_before < 0
    }
}

/// The places that go with one board. The user's rules folder and Golly's always count too.
#[derive(Clone, Debug, Default)]
pub(crate) struct RuleSources {
    pub(crate) embedded: Option<RuleText>,
    /// The pattern's own folder, and those of `--rule-dir`.
    pub(crate) folders: Vec<PathBuf>,
    /// A name that means our own rule here, whatever files there are.
    pub(crate) built_in: Option<String>,
    pub(crate) files_read: FilesRead,
}

/// The files that boards have been made from, so that no output replaces one. Clones share the list.
#[derive(Clone, Debug, Default)]
pub(crate) struct FilesRead(Arc<Mutex<BTreeSet<PathBuf>>>);

impl FilesRead {
    pub(crate) fn add(&self, path: &Path) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).insert(path.into());
    }

    pub(crate) fn paths(&self) -> BTreeSet<PathBuf> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

pub(crate) trait RuleFinder: Send + Sync {
    /// The user's own: inside the pattern, beside it, in a chosen folder or in the rules folder.
    fn own(&self, name: &str) -> Result<Option<RuleText>, Error>;

    /// The one inside the pattern, which takes no search.
    fn embedded(&self, _name: &str) -> Option<RuleText> {
        None
    }

    /// One that came with Golly.
    fn installed(&self, name: &str) -> Result<Option<RuleText>, Error>;

    /// What to tell the user when no file was found, if `name` could be one's.
    fn missing(&self, name: &str) -> Option<Error>;
}
