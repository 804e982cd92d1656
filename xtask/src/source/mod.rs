//! Checks on the source itself.

pub mod cargo;
pub mod layers;
pub mod python;
pub mod testing;
