//! The files that are saved beside a table.

use std::path::{Path, PathBuf};

use crate::files::file_name;
use casimulator_core::interface::Pattern;

/// A file that is saved beside a table, so that the table stays plain and can be made again.
pub(crate) struct Companion {
    pub(crate) path: PathBuf,
    pub(crate) contents: Contents,
}

pub(crate) enum Contents {
    Text(String),
    World(Box<Pattern>),
}

impl Companion {
    /// The note on how a table was made: `counts.about.txt` for `counts.csv`.
    pub(super) fn about(table: &Path, text: &str) -> Self {
        let version = env!("CARGO_PKG_VERSION");
        let text = format!("{} was exported by casimulator {version}.\n\n{text}", file_name(table));
        Self { path: table.with_extension("about.txt"), contents: Contents::Text(text) }
    }
}
