//! The judge as its users run it. Their programs are shell scripts here, or closures behind two named pipes.
#![cfg(unix)]

mod conventions;
mod probe;
mod programs;
mod stream;
mod uci;
mod user;
mod wrong_rules;
