//! A soup search, whose parts come as the texts of saved searches.

use std::sync::{Mutex, PoisonError};

use casimulator_core::base::Error;
use casimulator_core::catalog::Setup;
use casimulator_core::experiments::search::{self, Haul};
use casimulator_core::interface::Format;
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::errors::Outcome;
use crate::work::{Bar, Threads};

#[pyclass(frozen, module = "casimulator._core")]
pub(crate) struct Search(search::Search);

#[pymethods]
impl Search {
    #[new]
    fn new(py: Python<'_>, rule: &str, root: &str, symmetry: &str) -> Outcome<Self> {
        let search = || search::Search::new(rule, root, symmetry.parse()?, &Setup::new());
        Threads::default().run(py, search).map(Self)
    }

    #[staticmethod]
    fn fresh_root(bits: u64) -> String {
        search::Search::fresh_root(bits)
    }

    /// The rule as a string, which needs no file.
    fn rule(&self) -> &str {
        &self.0.rule
    }

    /// The soup of this number, as RLE.
    fn soup(&self, number: u64) -> Outcome<Vec<u8>> {
        let mut text = Vec::new();
        let written = self.0.soup(number)?.write(&mut text, Format::Rle);
        Ok(written.map(|()| text).map_err(|error| Error::io("the soup", &error))?)
    }

    /// Searches so many soups from the `first` on, and adds the haul to `done`, however far it came.
    fn part(
        &self,
        first: u64,
        soups: u64,
        threads: Option<u16>,
        done: &Bound<'_, PyList>,
        bar: Bar<'_, '_>,
    ) -> Outcome<()> {
        let (mut search, haul) = (self.0.clone(), Mutex::default());
        // A later part cannot tell whether the search as a whole has met too many explosions.
        (search.first, search.gives_up) = (first, first == 0);
        let outcome = Threads(threads).watch(done.py(), bar, |it| search.run(&haul, soups, it));
        done.append(search.text_with(&haul.into_inner().unwrap_or_else(PoisonError::into_inner)))?;
        outcome.map(drop)
    }

    /// The table of `casim search`, for parts that follow each other.
    fn census(&self, py: Python<'_>, parts: Vec<String>) -> Outcome<String> {
        Threads::default().run(py, || {
            let mut haul = Haul::default();
            for part in parts {
                let read = search::Search::read(&part, &Setup::new());
                let read = read
                    .map_err(|(line, cause)| Error::in_file("a worker's haul", Some(line), cause));
                self.0.join(&mut haul, read?.1)?;
            }
            Ok(self.0.csv_lines(&haul).concat())
        })
    }
}
