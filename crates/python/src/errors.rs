//! Turns the core's errors into the package's exceptions.

use casimulator_core::base::Error;
use pyo3::PyErr;

mod python {
    pyo3::import_exception!(casimulator._errors, Error);
    pyo3::import_exception!(casimulator._errors, FileError);
    pyo3::import_exception!(casimulator._errors, LimitError);
}

/// What `?` makes of either kind of error.
pub(crate) struct Failure(PyErr);

pub(crate) type Outcome<T> = Result<T, Failure>;

pub(crate) fn invalid<T>(cause: impl Into<String>) -> Result<T, Error> {
    Err(Error::Invalid(cause.into()))
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let message = error.to_string();
        Self(match error {
            Error::File { file, line, columns, .. } => {
                python::FileError::new_err((message, file, line, columns.map(|it| it.start + 1)))
            }
            Error::Limit(_) => python::LimitError::new_err(message),
            _ => python::Error::new_err(message),
        })
    }
}

impl From<PyErr> for Failure {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> Self {
        failure.0
    }
}
