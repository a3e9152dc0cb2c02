//! From the options to a board, and the checks on where a command writes.

use std::path::Path;

use super::Failure;
use crate::base::{Error, Progress};
use crate::catalog::{Opened, Setup};
use crate::options::{BoardOptions, report};

impl BoardOptions {
    /// Each of `tables` and `others` is a flag, and the place that it writes to if it was given.
    /// Only a table is refused the place of the pattern file.
    pub(super) fn check_places_differ(
        &self,
        others: &[(&str, Option<&Path>)],
        tables: &[(&str, Option<&Path>)],
    ) -> Result<(), Failure> {
        let refuse = |text| Err(Failure::Usage(Error::Invalid(text)));
        for (nth, &(flag, path)) in tables.iter().enumerate() {
            let Some(path) = path else { continue };
            let is_here = |other: Option<&Path>| other.is_some_and(|it| is_same_place(it, path));
            if let Some((other, _)) = others.iter().chain(&tables[..nth]).find(|it| is_here(it.1)) {
                return refuse(format!("{other} and {flag} cannot both go to the same place"));
            } else if !is_standard_stream(path) && is_here(self.file.as_deref()) {
                return refuse(format!("{flag} would overwrite the pattern file"));
            }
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
