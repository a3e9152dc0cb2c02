//! The module `casimulator._core`. It takes and gives plain values, and `python/casimulator` makes
//! arrays, frames and friendly arguments of them.

mod board;
mod errors;
mod pattern;
mod search;
mod start;
mod sweep;
mod work;

#[pyo3::pymodule]
mod _core {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{board::Board, pattern::Pattern, search::Search, sweep::Sweep};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Writes a file. If that fails, any former one stays as it was.
    #[pyfunction]
    fn save(path: std::path::PathBuf, contents: &[u8]) -> crate::errors::Outcome<()> {
        Ok(casimulator_core::base::disk::save_with(&path, |out| out.write_all(contents))?)
    }

    #[pymodule_init]
    fn init(_module: &Bound<'_, PyModule>) -> PyResult<()> {
        crate::work::note_the_first_process();
        Ok(())
    }
}
