//! What is made from a copy of a board: files, pictures and findings.

use std::io;
use std::path::PathBuf;

use casimulator_core::base::{Error, Generation, Progress};
use casimulator_core::catalog::Setup;
use casimulator_core::experiments::Summary;
use casimulator_core::experiments::export::{self, Animation, Look};
use casimulator_core::experiments::identify::{Depth, identify};
use casimulator_core::interface::{CellularAutomaton, Format, Pattern};
use pyo3::prelude::*;

use super::Board;
use crate::errors::Outcome;
use crate::work::Bar;

/// The JSON of `casim identify` without its objects, and then those with their counts.
pub(crate) type Identity = (String, Vec<(String, u64)>);

pub(super) fn json_of(summary: &Summary) -> String {
    let mut text = Vec::new();
    // Writing to memory cannot fail.
    let _ = summary.print(true, &mut text);
    String::from_utf8_lossy(&text).into_owned()
}

pub(crate) fn identity_of(
    automaton: &dyn CellularAutomaton,
    is_full: bool,
    setup: &Setup,
    progress: &Progress,
) -> Result<Identity, Error> {
    let (depth, mut summary) =
        (if is_full { Depth::Full } else { Depth::Brief }, Summary::default());
    let identity = identify(automaton, None, depth, setup, progress)?;
    summary.identity(&identity, depth);
    Ok((json_of(&summary), identity.objects.into_iter().map(|it| (it.name, it.count)).collect()))
}

fn in_memory(
    what: &str,
    write: impl FnOnce(&mut Vec<u8>) -> io::Result<()>,
) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    write(&mut bytes).map(|()| bytes).map_err(|error| Error::io(what, &error))
}

impl Board {
    fn with_notes(&self, automaton: &dyn CellularAutomaton) -> Result<Pattern, Error> {
        Ok(Pattern { notes: self.notes.clone(), ..automaton.to_pattern()? })
    }
}

#[pymethods]
impl Board {
    /// Returns what the user should know, such as what the format cannot hold.
    fn save(
        &self,
        py: Python<'_>,
        path: PathBuf,
        format: Option<&str>,
        keeps_studies: bool,
        bar: Bar<'_, '_>,
    ) -> Outcome<Vec<String>> {
        let format = format.map_or_else(|| Format::for_path(&path), str::parse)?;
        let (mut pattern, info) =
            self.with(py, |it| Ok((self.with_notes(&**it)?, it.info().clone())))?;
        pattern.studies = self.studies.clone().filter(|_| keeps_studies);
        self.threads.watch(py, bar, |progress| {
            let pattern = pattern.ready_for(format, &self.setup)?;
            pattern.save_watched(&path, format, progress)?;
            let caution = format.caution(&pattern, &info, &path).map(String::from);
            Ok(format.describe_losses(&pattern).into_iter().chain(caution).collect())
        })
    }

    /// The bytes of a file in this format.
    fn written(&self, py: Python<'_>, format: &str) -> Outcome<Vec<u8>> {
        let (format, pattern) = (format.parse()?, self.with(py, |it| self.with_notes(&**it))?);
        self.threads.watch(py, None, |progress| {
            in_memory("the board", |out| pattern.write_watched(out, format, progress))
        })
    }

    fn picture(&self, py: Python<'_>, cell_size: Option<u32>) -> Outcome<Vec<u8>> {
        self.with(py, |automaton| {
            let look = Look { cell_size, ..Look::default() };
            in_memory("the picture", |out| export::write_png(&**automaton, look, out))
        })
    }

    fn animate(
        &self,
        py: Python<'_>,
        steps: Generation,
        cell_size: Option<u32>,
        speed: Option<u32>,
        bar: Bar<'_, '_>,
    ) -> Outcome<Vec<u8>> {
        let (start, can_end) =
            self.with(py, |it| Ok((it.snapshot(), it.info().capabilities.can_end)))?;
        let steps = if can_end { self.steps_to_the_end(py, steps)? } else { steps };
        self.threads.watch(py, bar, |progress| {
            let mut animation = Animation::new(&*start, steps);
            (animation.speed, animation.look.cell_size) = (speed, cell_size);
            in_memory("the animation", |out| animation.write(out, progress))
        })
    }

    fn identify(&self, py: Python<'_>, is_full: bool, bar: Bar<'_, '_>) -> Outcome<Identity> {
        let copy = self.with(py, |it| Ok(it.snapshot()))?;
        self.threads.watch(py, bar, |it| identity_of(&*copy.resume()?, is_full, &self.setup, it))
    }

    fn pattern(&self, py: Python<'_>) -> Outcome<crate::pattern::Pattern> {
        self.with(py, |it| crate::pattern::Pattern::of(&**it, &self.setup))
    }
}

impl Board {
    fn steps_to_the_end(&self, py: Python<'_>, most: Generation) -> Outcome<Generation> {
        let copy = self.copy(py)?;
        let first = copy.generation(py)?;
        copy.step(py, most, None)?;
        Ok(copy.generation(py)? - first)
    }
}
