//! The chess subcommands and what they share.

pub mod dataset;
pub mod dump;
#[cfg(feature = "fuzzing")]
pub mod fuzzing;
pub mod generate;
pub mod line;
pub mod pick;
pub mod probe;
pub mod review;
pub mod solve;
pub mod study;
pub mod tables;
pub mod uci;

mod input;
mod order;
mod report;
mod schedule;
mod settings;
mod supply;
mod wanted;
