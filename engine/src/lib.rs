//! Exact solvers for small games: chess endings and Chomp.

#![deny(missing_docs, clippy::float_arithmetic)]
#![deny(clippy::print_stdout, clippy::print_stderr, clippy::dbg_macro)]
#![cfg_attr(not(feature = "store"), allow(unused))]

pub mod chess;
#[doc(inline)]
pub use fourmen_chomp as chomp;
