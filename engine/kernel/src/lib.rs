//! The solver of one chess ending, and the table that it gives.

#![deny(missing_docs, clippy::float_arithmetic)]
#![deny(clippy::print_stdout, clippy::print_stderr, clippy::dbg_macro)]

// Each uses only those above it. The blank lines keep rustfmt from sorting them.
#[doc(hidden)]
pub mod layout;

#[doc(hidden)]
pub mod solver;

pub mod table;

pub mod report;
