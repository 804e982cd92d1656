//! The library's errors as exceptions, with their messages.

use std::fmt::Display;
use std::io;

use fourmen_engine::chess::output::printable;
use fourmen_engine::{chess, chomp};
use pyo3::exceptions::{PyLookupError, PyMemoryError, PyOSError, PyValueError};
use pyo3::{PyErr, Python, create_exception};

create_exception!(
    fourmen,
    MissingTableError,
    PyLookupError,
    "A table is too large to be solved unasked."
);
create_exception!(
    fourmen,
    DamagedTableError,
    PyOSError,
    "A stored table cannot be trusted."
);

pub fn bad_input(error: impl Display) -> PyErr {
    PyValueError::new_err(printable(&error.to_string()))
}

/// The same exception, for the position at this `place` among many.
pub fn at(py: Python<'_>, place: usize, error: PyErr) -> PyErr {
    PyErr::from_type(
        error.get_type(py),
        format!("position {place}: {}", error.value(py)),
    )
}

pub fn of_chess(error: chess::Error) -> PyErr {
    use chess::Error::*;
    let message = printable(&error.to_string());
    match error {
        NotEnoughMemory { .. } | OutOfMemory { .. } => PyMemoryError::new_err(message),
        NotEnoughDisk { .. } | Threads { .. } => PyOSError::new_err(message),
        // The kind picks the subclass, such as PermissionError.
        Io { cause, .. } => io::Error::new(cause.kind(), message).into(),
        _ if error.is_damage() => DamagedTableError::new_err(message),
        _ => PyValueError::new_err(message),
    }
}

pub fn of_chomp(error: chomp::Error) -> PyErr {
    match error {
        chomp::Error::TooLarge { .. } => PyMemoryError::new_err(error.to_string()),
        chomp::Error::Threads { .. } => PyOSError::new_err(error.to_string()),
        _ => bad_input(error),
    }
}
