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
pub mod study;
pub mod tables;
pub mod uci;

mod caveats;
mod cost;
mod epd;
mod gap;
mod heading;
mod input;
mod oracle;
mod order;
mod outlook;
mod progress;
mod schedule;
mod settings;
mod show;
mod supply;
mod wanted;

/// For the judge and the Python package, so that all three take the same flags and say the same things.
pub mod shared {
    pub use super::caveats::CASTLING;
    pub use super::cost::describe as describe_cost;
    pub use super::epd::Epd;
    pub use super::input::{is_same_file, open};
    pub use super::oracle::{Oracle, missing_table};
    pub use super::outlook::verdict;
    pub use super::settings::{Fresh, Lookup};
    pub use super::show::{alternatives, draw};
}
