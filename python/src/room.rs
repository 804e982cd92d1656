//! A failed allocation in Rust ends the process, so work first makes sure that it has the room.

use std::ops::Deref;

use fourmen_machine::memory;
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;

/// The most that reading a byte of text, or quoting it in an error, may take.
const TEXT_FACTOR: u64 = 64;
/// No shorter text is worth asking the system about.
const LONG_TEXT: usize = 1 << 14;

/// Raises `MemoryError` unless `bytes` are left, beside the few megabytes kept for small allocations.
pub fn require(bytes: u64) -> PyResult<()> {
    match memory::address_space_left() {
        Some(left) if left <= bytes => Err(shortage()),
        _ => Ok(()),
    }
}

pub fn shortage() -> PyErr {
    PyMemoryError::new_err("not enough memory: the process is at the limit of its address space")
}

pub fn require_for(text: &str) -> PyResult<()> {
    match text.len() {
        ..LONG_TEXT => Ok(()),
        bytes => require(TEXT_FACTOR * bytes as u64),
    }
}

/// An argument that there is room to read.
pub struct Text(PyBackedStr);

impl FromPyObject<'_, '_> for Text {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, '_, PyAny>) -> PyResult<Text> {
        let text = given.extract::<PyBackedStr>()?;
        require_for(&text)?;
        Ok(Text(text))
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}
