//! `fourmen._native`: the library in plain Python values. `python/fourmen` gives them names and types.

mod array;
mod chomp;
mod errors;
mod interrupt;
mod jobs;
mod position;
mod room;
mod tablebase;

#[pyo3::pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        array::Array,
        chomp::Chomp,
        errors::{DamagedTableError, MissingTableError},
        jobs::Jobs,
        tablebase::Tablebase,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pyfunction]
    fn run_fourmen(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        py.detach(|| fourmen::run(arguments))
    }

    #[pyfunction]
    fn run_judge(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        py.detach(|| fourmen_judge::run(arguments))
    }
}
