//! Syzygy's files as an outside reader sees them, and as our own does.

pub mod fathom;
pub mod judging;
pub mod prober;
pub mod questions;
