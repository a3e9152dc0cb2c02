//! Reads the board options, and the files that they name.

use std::path::PathBuf;

use casimulator_core::base::{Error, Progress};
use casimulator_core::catalog::{Opened, Setup};
use casimulator_core::formats::data::{DataFormat, Input};
use casimulator_core::interface::{DataPart, Pattern};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

/// The attributes of `casimulator._start.Start`.
#[derive(FromPyObject)]
pub(crate) struct Start {
    rule: Option<String>,
    file: Option<File>,
    size: Option<String>,
    density: Option<f64>,
    seed: Option<u64>,
    settings: Vec<(String, String)>,
    /// Each is a part of the board, its file, and which edges of that are labels.
    inputs: Vec<(String, File, Option<String>)>,
    rule_dirs: Vec<PathBuf>,
    max_memory: Option<u32>,
    pub(crate) threads: Option<u16>,
}

/// A file on the disk, or a name for messages with the bytes that such a file would have.
#[derive(FromPyObject)]
pub(crate) struct File {
    path: PathBuf,
    contents: Option<PyBackedBytes>,
    /// Whether the package wrote the bytes itself, of a board that was within its budget.
    is_own: bool,
}

impl Start {
    /// The setup, and the pattern unless the start is random.
    pub(crate) fn read(&self, progress: &Progress) -> Result<(Setup, Option<Pattern>), Error> {
        let settings = self.settings.clone();
        let Self { density, seed, .. } = *self;
        let mut setup = Setup { rule: self.rule.clone(), density, seed, settings, ..Setup::new() };
        setup = match self.size.as_deref() {
            Some(size) if size.eq_ignore_ascii_case("unbounded") => setup.unbounded(),
            Some(size) => setup.size(size.parse()?),
            None => setup,
        };
        setup = self.rule_dirs.iter().fold(setup, Setup::rule_dir);
        setup = self.max_memory.into_iter().fold(setup, Setup::max_memory);
        for (part, file, labels) in &self.inputs {
            if file.contents.is_none() {
                setup.rule_sources.files_read.add(&file.path);
            }
            setup = setup.input(file.input(part, labels.as_deref())?);
        }
        let pattern = self.file.as_ref().map(|file| match &file.contents {
            Some(bytes) => {
                // Reading a board can take more memory than running it did.
                let budget = setup.budget().saturating_mul(if file.is_own { 64 } else { 1 });
                Pattern::read_within(&file.name(), &**bytes, budget, progress)
            }
            None => setup.load(&file.path, progress),
        });
        Ok((setup.clone(), pattern.transpose()?))
    }
}

impl File {
    fn name(&self) -> String {
        self.path.display().to_string()
    }

    fn input(&self, part: &str, labels: Option<&str>) -> Result<Input, Error> {
        let (part, labels) = (DataPart::named(part), labels.map(str::parse).transpose()?);
        let Some(bytes) = &self.contents else { return Input::load(&part, &self.path, labels) };
        let format = DataFormat::for_saving(&part, &self.path)?;
        Input::read(&part, (&self.name(), format), &**bytes, labels)
    }
}

pub(crate) fn open(setup: &Setup, pattern: Option<&Pattern>) -> Result<Opened, Error> {
    pattern.map_or_else(|| setup.random(), |pattern| setup.open(pattern))
}
