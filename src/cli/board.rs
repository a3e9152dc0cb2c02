//! Opens the board that the command line's options describe.

use super::Failure;
use crate::options::{BoardOptions, report};
use casimulator_core::base::{Error, Progress};
use casimulator_core::catalog::{Opened, Setup};
use casimulator_core::interface::Pattern;

impl BoardOptions {
    pub(super) fn open(&self, setup: &Setup) -> Result<Opened, Failure> {
        open(self.load(setup)?.as_ref(), setup)
    }

    /// The file's pattern, if there is a file.
    pub(super) fn load(&self, setup: &Setup) -> Result<Option<Pattern>, Failure> {
        self.start_threads()?;
        if let Some(file) = self.file.as_deref().filter(|it| self.pick.is_some() && !it.is_file()) {
            let cause = format!("--pick chooses within a file, and {} is none", file.display());
            return Err(Failure::in_setup(Error::Invalid(cause)));
        }
        Ok(self.path().map(|path| setup.load(&path, &Progress::default())).transpose()?)
    }
}

/// Opens the pattern, or makes a random start if there is none.
pub(super) fn open(pattern: Option<&Pattern>, setup: &Setup) -> Result<Opened, Failure> {
    let opened = pattern.map_or_else(|| setup.random(), |pattern| setup.open(pattern));
    let opened = opened.map_err(Failure::in_setup)?;
    opened.warnings.iter().for_each(|warning| report("warning", warning));
    Ok(opened)
}
