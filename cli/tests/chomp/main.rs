//! `fourmen chomp` from the outside.

mod answers;
mod play;
mod refusals;
#[expect(dead_code, reason = "the chess tests use the rest")]
#[path = "../chess/run.rs"]
mod run;
#[expect(dead_code, reason = "the chess tests use the rest")]
#[path = "../chess/user.rs"]
mod user;

use user::{Run, User};

fn chomp(arguments: &str) -> Run {
    User::new().run(&format!("chomp {arguments}"))
}
