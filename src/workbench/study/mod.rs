//! Experiments: runs that are pinned, repeated or swept, and what it takes to make them again.

mod command;
mod conditions;
mod pin;
mod record;
mod repeat;
mod search;
mod sweep;

pub(crate) use conditions::Conditions;
pub(super) use pin::Pins;
pub(crate) use pin::{Pin, PinId};
pub(super) use record::RunRecord;
pub(crate) use repeat::REPEATS;
pub(crate) use search::SearchRun;
pub(crate) use sweep::{Experiment, Results, SweepTable};

use std::path::{Path, PathBuf};

use super::load::file_name;
use crate::automaton::Pattern;

/// A file that is saved beside a table, so that the table stays plain and can be made again.
pub(super) struct Companion {
    pub(super) path: PathBuf,
    pub(super) contents: Contents,
}

pub(super) enum Contents {
    Text(String),
    World(Box<Pattern>),
}

impl Companion {
    /// `counts.about.txt`, for `counts.csv`.
    fn about(table: &Path, text: &str) -> Self {
        let version = env!("CARGO_PKG_VERSION");
        let text = format!("{} was exported by casimulator {version}.\n\n{text}", file_name(table));
        Self { path: table.with_extension("about.txt"), contents: Contents::Text(text) }
    }
}
