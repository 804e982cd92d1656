//! The gate's machinery: what a check is, and how checks are run, remembered and reported.

mod check;
mod context;
pub mod junit;
mod memory;
mod progress;
mod report;
mod run;
pub mod summary;
#[cfg(test)]
mod tests;

pub use self::check::{Check, Lane};
pub use self::context::{Context, Tier, catch_panic};
pub use self::memory::Memory;
pub use self::run::Request;
