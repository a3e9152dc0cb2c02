//! From the options to a board, and the checks on where a command writes.

use std::path::Path;

use super::Failure;
use crate::base::{Error, Progress};
use crate::catalog::{Opened, Setup};
use crate::options::{BoardOptions, report};

impl BoardOptions {
    pub(super) fn check_not_overwritten_by(&self, csv: &Path) -> Result<(), Failure> {
        if !is_standard_stream(csv)
            && self.file.as_deref().is_some_and(|file| is_same_place(file, csv))
        {
            return Err(Failure::Usage(Error::Invalid(
                "--csv would overwrite the pattern file".into(),
            )));
        }
        Ok(())
    }

    pub(super) fn open(&self, setup: &Setup) -> Result<Opened, Failure> {
        self.start_threads()?;
        let pattern =
            self.file.as_deref().map(|path| setup.load(path, &Progress::default())).transpose()?;
        let opened = match &pattern {
            Some(pattern) => setup.open(pattern),
            None => setup.random(),
        };
        let opened = opened.map_err(Failure::in_setup)?;
        opened.warnings.iter().for_each(|warning| report("warning", warning));
        Ok(opened)
    }
}

pub(super) fn is_same_place(one: &Path, other: &Path) -> bool {
    let real = |path: &Path| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
    real(one) == real(other) || (is_standard_stream(one) && is_standard_stream(other))
}

/// `-` stands for standard input or output. So does `/dev/stdout`, which must not be opened anew:
/// that would empty a log which the shell is adding to.
pub(super) fn is_standard_stream(path: &Path) -> bool {
    ["-", "/dev/stdout", "/dev/fd/1"].map(Path::new).contains(&path)
}
