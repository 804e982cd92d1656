//! The judge as its users run it. Their programs are shell scripts here, or closures behind two named pipes.
#![cfg(unix)]

mod conventions;
mod outputs;
mod probe;
mod programs;
#[expect(dead_code, reason = "the command's tests use the rest")]
#[path = "../../../cli/tests/chess/run.rs"]
mod run;
mod signals;
mod stream;
mod uci;
mod user;
mod wrong_rules;
