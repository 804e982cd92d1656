//! The distance to zeroing: beside its reference, beside the distance to mate, and in play.

pub mod metrics;
pub mod play;
pub mod probes;
pub mod solvers;
