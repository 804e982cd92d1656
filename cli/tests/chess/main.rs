//! The chess subcommands, run as a user runs them.

mod annotation;
mod claims;
mod dataset;
mod dialects;
mod fifty;
mod files;
#[cfg(target_os = "linux")]
mod games;
mod lessons;
mod limits;
mod line;
mod mining;
#[cfg(unix)]
mod outputs;
mod packed;
mod pick;
mod probe;
mod problems;
mod proofs;
mod puzzles;
mod review;
mod run;
mod six_men;
mod solve;
mod stored;
mod study;
mod supply;
mod syzygy;
mod syzygy_probes;
mod uci;
mod usage;
mod user;
