//! From the options to a board.

use super::Failure;
use crate::automaton::Pattern;
use crate::base::Progress;
use crate::catalog::{Opened, Setup};
use crate::options::{BoardOptions, report};

impl BoardOptions {
    pub(super) fn open(&self, setup: &Setup) -> Result<Opened, Failure> {
        open(self.load(setup)?.as_ref(), setup)
    }

    /// The file's pattern, if there is a file.
    pub(super) fn load(&self, setup: &Setup) -> Result<Option<Pattern>, Failure> {
        self.start_threads()?;
        Ok(self.file.as_deref().map(|path| setup.load(path, &Progress::default())).transpose()?)
    }
}

/// Without a pattern, the board starts random.
pub(super) fn open(pattern: Option<&Pattern>, setup: &Setup) -> Result<Opened, Failure> {
    let opened = pattern.map_or_else(|| setup.random(), |pattern| setup.open(pattern));
    let opened = opened.map_err(Failure::in_setup)?;
    opened.warnings.iter().for_each(|warning| report("warning", warning));
    Ok(opened)
}
