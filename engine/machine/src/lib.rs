//! The processor, its threads and its memory, as the solvers of both games use them.

#![deny(clippy::float_arithmetic)]
#![deny(clippy::print_stdout, clippy::print_stderr, clippy::dbg_macro)]

pub mod memory;
pub mod simd;
pub mod sort;
pub mod stopwatch;
pub mod workers;
