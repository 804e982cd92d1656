//! The chess subcommands, run as a user runs them.

mod files;
mod line;
mod pick;
mod probe;
mod review;
mod solve;
mod stored;
mod uci;
mod usage;
mod user;
