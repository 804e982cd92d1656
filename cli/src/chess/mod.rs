//! The chess subcommands and what they share.

pub mod dump;
#[cfg(feature = "fuzzing")]
pub mod fuzzing;
pub mod generate;
pub mod line;
pub mod pick;
pub mod probe;
pub mod review;
pub mod solve;
pub mod tables;
pub mod uci;

mod caveats;
mod cost;
mod input;
mod oracle;
mod outlook;
mod progress;
mod schedule;
mod settings;
mod show;
mod wanted;
