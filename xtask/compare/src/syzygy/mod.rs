//! Syzygy's files as an outside reader sees them.

pub mod fathom;
pub mod judging;
pub mod questions;
